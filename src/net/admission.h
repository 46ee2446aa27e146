/* The caps on open and new connections from one address. Empty when zeroed. */
#ifndef NET_ADMISSION_H
#define NET_ADMISSION_H

#include "loam/base/map.h"
#include "loam/base/settings.h"

typedef struct {
    Map subscribers;
    size_t sweep_at;
} Admission;

typedef enum { ADMITTED, TOO_MANY_OPEN, TOO_MANY_NEW, SERVER_FULL } Verdict;

/* Each that is admitted must leave once. A page takes a request for each of its files, so a web
 * request counts as only a part of a new connection until it is upgraded. */
Verdict net_admission_enter(Admission *admission, const Settings *settings, Address address,
                            bool web, Millis now);
void net_admission_upgrade(Admission *admission, const Settings *settings, Address address,
                           Millis now);
/* For one that was admitted before a reboot. */
void net_admission_count(Admission *admission, Address address, Millis now);
void net_admission_leave(Admission *admission, Address address);
void net_admission_free(Admission *admission);

#endif
