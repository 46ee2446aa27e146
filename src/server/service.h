/* The process as its supervisor sees it. */
#ifndef LOAM_SERVER_SERVICE_H
#define LOAM_SERVER_SERVICE_H

#include <stdbool.h>

/* Tells systemd, if it listens, a state such as "READY=1". */
void service_notify(const char *state);
/* Makes the signals that stop the game wait, through an exec too, or lets them in again. */
void service_hold_signals(bool held);

#endif
