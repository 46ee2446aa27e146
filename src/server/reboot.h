/* A hot reboot. The program at our path first runs as a trial, on a copy of the data, while play
 * goes on. If that works, this process saves and execs it, with the sockets still open. */
#ifndef LOAM_SERVER_REBOOT_H
#define LOAM_SERVER_REBOOT_H

#include "admin.h"

/* The outcome goes to the call, if there is one, and to each session that has `asked_reboot`.
 * False if it cannot even begin. */
bool reboot_begin(Server *server, AdminCall *call, Buf *error);
/* With the chores. */
void reboot_tick(Server *server);
/* Between turns. It returns only if the time has not come. */
void reboot_if_ready(Server *server, const volatile sig_atomic_t *stop);
/* Before a shutdown. */
void reboot_abandon(Server *server);

/* Appends the line with which a trial says that it can take over from a server like this. */
void reboot_add_verdict(Buf *out, const Server *server);
/* In the new program: reads and closes what options.handover names. */
json_t *reboot_read_handover(int fd, Buf *error);

#endif
