#include "admission.h"

enum { FIRST_SWEEP = 256, MOST_REMEMBERED = 50000, REQUESTS_A_CONNECT = 30 };

typedef struct {
    int64_t open;
    Allowance connects;
} Subscriber;

/* Forgets those with no connection and a full allowance. So that the table stays bounded, it
 * forgets the allowances too when there are very many. */
static void sweep(Admission *admission, Millis now)
{
    Map kept = {0};
    size_t remembered = 0;
    map_each (entry, &admission->subscribers) {
        Subscriber *subscriber = entry->value;
        if (subscriber->open ||
            (subscriber->connects > now * 1000 && remembered++ < MOST_REMEMBERED))
            map_put_id(&kept, entry->id, subscriber);
        else
            free(subscriber);
    }
    map_free(&admission->subscribers);
    admission->subscribers = kept;
    admission->sweep_at = 2 * kept.count + FIRST_SWEEP;
}

static Subscriber *subscriber_at(Admission *admission, Address address, Millis now)
{
    uint64_t id = address_subscriber(address);
    Subscriber *subscriber = map_get_id(&admission->subscribers, id);
    if (!subscriber) {
        if (admission->subscribers.count >= admission->sweep_at)
            sweep(admission, now);
        subscriber = mem_new(sizeof *subscriber);
        map_put_id(&admission->subscribers, id, subscriber);
    }
    return subscriber;
}

void net_admission_count(Admission *admission, Address address, Millis now)
{
    subscriber_at(admission, address, now)->open++;
}

static Rate request_rate(const Settings *settings)
{
    Rate rate = settings->limits.connects;
    rate.count *= REQUESTS_A_CONNECT;
    return rate;
}

void net_admission_upgrade(Admission *admission, const Settings *settings, Address address,
                           Millis now)
{
    Subscriber *subscriber = subscriber_at(admission, address, now);
    subscriber->connects =
        rate_spend(request_rate(settings), subscriber->connects, REQUESTS_A_CONNECT - 1, now);
}

Verdict net_admission_enter(Admission *admission, const Settings *settings, Address address,
                            bool web, Millis now)
{
    Subscriber *subscriber = subscriber_at(admission, address, now);
    Rate rate = settings->limits.connects;
    if (subscriber->open >= settings->limits.connections)
        return TOO_MANY_OPEN;
    if (rate_wait(rate, rate.count, subscriber->connects, 1, now))
        return TOO_MANY_NEW;
    subscriber->connects =
        rate_spend(web ? request_rate(settings) : rate, subscriber->connects, 1, now);
    subscriber->open++;
    return ADMITTED;
}

void net_admission_leave(Admission *admission, Address address)
{
    Subscriber *subscriber = map_get_id(&admission->subscribers, address_subscriber(address));
    subscriber->open--;
}

void net_admission_free(Admission *admission)
{
    map_each (entry, &admission->subscribers)
        free(entry->value);
    map_free(&admission->subscribers);
}
