/* A server that is started for the bots, with a folder of its own that lasts as long as it does. */
#ifndef LOAM_BOTS_HOST_H
#define LOAM_BOTS_HOST_H

#include "loam/bots.h"

#include <sys/types.h>

typedef struct {
    char *folder, *data;
    pid_t pid;
    int port;
} Host;

/* Waits until it is ready. Its warnings go to our log. Call host_stop even after a failure. */
bool host_start(Host *host, const BotsPlan *plan, Buf *error);
/* False if it did not stop cleanly. */
bool host_stop(Host *host, Buf *error);

#endif
