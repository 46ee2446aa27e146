/* A binary heap. */
#include "alarms.h"

static Alarm *alarm_in(const Alarms *alarms, size_t place)
{
    return alarms->items[place - 1];
}

static void put(Alarms *alarms, size_t place, Alarm *alarm)
{
    alarms->items[place - 1] = alarm;
    alarm->place = place;
}

/* Moves the hole at `place` up or down to where the alarm belongs. */
static void settle(Alarms *alarms, size_t place, Alarm *alarm)
{
    for (; place > 1 && alarm_in(alarms, place / 2)->at > alarm->at; place /= 2)
        put(alarms, place, alarm_in(alarms, place / 2));
    for (size_t child; (child = 2 * place) <= alarms->count; place = child) {
        if (child < alarms->count && alarm_in(alarms, child + 1)->at < alarm_in(alarms, child)->at)
            child++;
        if (alarm_in(alarms, child)->at >= alarm->at)
            break;
        put(alarms, place, alarm_in(alarms, child));
    }
    put(alarms, place, alarm);
}

void net_alarm_set(Alarms *alarms, Alarm *alarm, Millis at)
{
    alarm->at = at;
    if (!alarm->place) {
        array_push(alarms, alarm);
        alarm->place = alarms->count;
    }
    settle(alarms, alarm->place, alarm);
}

void net_alarm_clear(Alarms *alarms, Alarm *alarm)
{
    if (!alarm->place)
        return;
    Alarm *last = alarms->items[--alarms->count];
    if (last != alarm)
        settle(alarms, alarm->place, last);
    alarm->place = 0;
}
