/* The messages that tell a state, and how each is written from the store. */
#ifndef LOAM_GMCP_MESSAGES_H
#define LOAM_GMCP_MESSAGES_H

#include "loam/base/json.h"
#include "loam/gmcp.h"

/* In the order they are sent. */
enum { ROOM_INFO, ROOM_PLAYERS, CHAR_INFO, CHAR_STATUS, CHAR_VITALS, MESSAGE_COUNT };

/* Sets of messages. */
enum {
    SNAPSHOT = (1U << MESSAGE_COUNT) - 1,
    ON_ARRIVAL = 1U << ROOM_INFO | 1U << ROOM_PLAYERS,
    ON_PULSE = 1U << CHAR_VITALS,
};

typedef struct {
    Store *store;
    Buf json;
    Buf text; /* Scratch space. */
} Writer;

/* A member that shows a field of the character. A change of the field sends the message. */
typedef struct {
    const char *key;
    FieldId field;
    FieldId otherwise; /* Shown where the field has no value. With neither: "". */
} Member;

typedef void Body(Writer *writer, const GmcpClient *client, const Object *character);

/* It has either members, which end with one that has no key, or a body. */
typedef struct {
    const char *name;
    const Member *members;
    Body *body;
} GmcpMessage;

extern const GmcpMessage gmcp_messages[MESSAGE_COUNT];

void gmcp_write(Writer *writer, const GmcpMessage *message, const GmcpClient *client,
                const Object *character);

Body gmcp_room_info, gmcp_room_players;
/* Appends one entry of Room.Players. */
void gmcp_add_player(Writer *writer, const Object *player);

#endif
