/* The JSON protocol, which programs and pages speak over a WebSocket. */
#ifndef LOAM_SERVER_REMOTE_H
#define LOAM_SERVER_REMOTE_H

#include "internal.h"

#include "loam/view/outlook.h"

struct Remote {
    enum { REMOTE_NEW, REMOTE_TEXT, REMOTE_CONTROL, REMOTE_PLAYER } role;
    char *account_id, *account_name; /* A player's. */
    char *record_name;               /* What its hero is saved under. */
    Viewer *viewer;                  /* Once its hero is in the world. */
    Outlook *outlook;                /* If its hello asked for tiles. */
    bool wants_pass;
    int64_t last_seq;
    int64_t syncs_owed; /* Answered after the next tick's frames. */
};

void remote_open(Session *session);
void remote_free(Session *session);
void remote_frame(Session *session, const char *text, size_t length);

/* Takes the message. */
void remote_send(Session *session, json_t *message);
/* Sends an error, and closes. */
PRINTF_LIKE(2, 3) void remote_fail(Session *session, const char *format, ...);

void remote_hello(Session *session, const json_t *hello);
/* Brings its hero into the world. False if that waits for a record: steps_resume follows. */
bool remote_join(Session *session);
/* Its hero is about to enter the world, or to be taken over. */
void remote_welcome(Session *session);
void remote_peek(Session *session);

/* After each tick's work: the frames of all who play through the protocol. */
void remotes_send_frames(Server *server);

#endif
