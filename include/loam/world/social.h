/* What players do together: chat, parties and trades. Each change is news to those it concerns.
 * A refusal appends its reason, for the player, to `why`; roll back after one. */
#ifndef LOAM_WORLD_SOCIAL_H
#define LOAM_WORLD_SOCIAL_H

#include "loam/world.h"

/* ---- Chat. A line is the news "chat": {channel, who, text}. ---- */

/* `channels` reads "say:7, yell:30, party, help". `filter` has the words to star, one a line, and
 * may be NULL. False, with the cause, if the channels cannot be read. */
bool chat_open(World *world, const char *channels, Rate limit, const char *filter, Buf *error);
/* The words of filter="moderate". */
extern const char chat_moderate_filter[];
/* NULL past the last. */
const char *chat_channel_at(const World *world, size_t index);

/* Text from outside is cleaned, cut at 200 characters and filtered. */
bool chat_say(World *world, Object *speaker, const char *channel, const char *text, Buf *why);
bool chat_whisper(World *world, Object *speaker, Object *hearer, const char *text, Buf *why);
/* A line of the world's own, to one player or with NULL to all. It needs no chat_open. */
void chat_announce(World *world, const char *channel, Object *to, const char *text);

/* ---- Parties. The news is "party-invite": {from}, and "party": {id, members}. ---- */

bool party_invite(World *world, Object *host, Object *guest, Buf *why);
bool party_accept(World *world, Object *guest, Object *host, Buf *why);
bool party_leave(World *world, Object *member, Buf *why);
/* Appends its party in the order they joined, or it alone. */
void party_members(const World *world, Object *member, Objects *members);

/* ---- Trades. The news is "trade": {state, by, with, offers, accepted}. ---- */

/* `gold` is of the first currency, and `items` a record of counts; both are checked here. */
bool trade_offer(World *world, Object *from, Object *to, Value gold, Value items, Buf *why);
bool trade_accept(World *world, Object *who, Object *partner, Buf *why);
bool trade_cancel(World *world, Object *who, Object *partner, Buf *why);

#endif
