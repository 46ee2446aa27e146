/* Moments at which something is due, the earliest first. Empty when zeroed. */
#ifndef NET_ALARMS_H
#define NET_ALARMS_H

#include "loam/base/duration.h"

/* It must not move while it is set. */
typedef struct {
    Millis at;
    size_t place; /* In the heap, from 1. It is 0 while the alarm is not set. */
} Alarm;

typedef ARRAY(Alarm *) Alarms;

void net_alarm_set(Alarms *alarms, Alarm *alarm, Millis at);
void net_alarm_clear(Alarms *alarms, Alarm *alarm);

static inline Alarm *alarms_first(const Alarms *alarms)
{
    return alarms->count ? alarms->items[0] : NULL;
}

#endif
