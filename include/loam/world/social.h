/* What players do together: chat, parties and trades. Each change is news to those it concerns.
 * A refusal appends its reason, for the player, to `why`; roll back after one. */
#ifndef LOAM_WORLD_SOCIAL_H
#define LOAM_WORLD_SOCIAL_H

#include "loam/world.h"

/* One member of a record that is being made. */
typedef struct {
    const char *key;
    Value value;
} Member;

/* Takes the values. */
Value social_new_record(const Member *members, size_t count);
#define NEW_RECORD(...)                                                                            \
    social_new_record((Member[]){__VA_ARGS__}, sizeof((Member[]){__VA_ARGS__}) / sizeof(Member))

/* ---- Chat. A line is the news "chat": {channel, who, text}. ---- */

/* `channels` reads "say:7, yell:30, party, help". `filter` has the words to star, one a line, and
 * may be NULL. False, with the cause, if either cannot be read. */
bool chat_open(World *world, const char *channels, Rate limit, const char *filter, Buf *error);
/* Accepts NULL. */
void chat_free(Chat *chat);
/* The words of filter="moderate". */
extern const char chat_moderate_filter[];
/* NULL past the last. */
const char *chat_channel_at(const World *world, size_t index);

enum { LONGEST_CHAT_LINE = 200 };

/* Appends text from outside: cleaned, cut at `most` characters and, after chat_open, filtered. */
void chat_add_fit_line(Buf *out, const World *world, const char *text, size_t most);
/* The text is made fit in that way. */
bool chat_say(World *world, Object *speaker, const char *channel, const char *text, Buf *why);
/* Both hear it, on the channel "whisper", with the hearer's id as `to`. */
bool chat_whisper(World *world, Object *speaker, Object *hearer, const char *text, Buf *why);
/* A line of the world's own, to one player or with NULL to all. It needs no chat_open. */
void chat_announce(World *world, const char *channel, Object *to, const char *text);

/* ---- Parties. The news is "party-invite": {from}, and "party": {id, members}. ---- */

/* Invitations that a player has sent, and that it has been sent. Past this many of either, or the
 * size of a party if that is more, the oldest lapses. */
enum { MOST_INVITATIONS = 20 };

bool party_invite(World *world, Object *host, Object *guest, Buf *why);
bool party_accept(World *world, Object *guest, Object *host, Buf *why);
bool party_decline(World *world, Object *guest, Object *host, Buf *why);
/* Whose invitation it has had last, of those that are open; or NULL. */
Object *party_last_host(const World *world, const Object *guest);
/* One who is left with no party is told {id: "", members: []}. */
bool party_leave(World *world, Object *member, Buf *why);
/* Appends its party in the order they joined, or it alone. */
void party_members(const World *world, Object *member, Objects *members);

/* ---- Trades. The news is "trade": {state, by, with, offers, accepted}. ---- */

/* Both get the same news. `state` is "offered", "accepted", "done" or "cancelled"; `by` did it, and
 * `with` is the other; `offers` has {gold, items} by id; `accepted` lists ids. */

enum { MOST_TRADES = 8, MOST_KINDS_OFFERED = 64 };

/* `gold` is of the first currency, and `items` a record of counts; both are checked here. Null is
 * nothing. */
bool trade_offer(World *world, Object *from, Object *to, Value gold, Value items, Buf *why);

/* Where two things of one kind can differ, an offer names the very things. It is void once any of
 * them has changed, inside or out, or has left. */
typedef struct {
    Object *thing;
    int64_t count;
} Parcel;

typedef struct {
    int64_t gold;
    ARRAY(Parcel) parcels; /* Each thing at most once. */
    bool accepted, is_void;
} Offer;

bool trade_offer_things(World *world, Object *from, Object *to, const Offer *offer, Buf *why);
/* With the things that are still as they were offered. The caller frees `parcels`. */
Offer trade_offer_of(const World *world, const Object *from, const Object *to);
/* Appends those with whom it has a trade. */
void trade_find_partners(const World *world, const Object *player, Objects *partners);

bool trade_accept(World *world, Object *who, Object *partner, Buf *why);
bool trade_cancel(World *world, Object *who, Object *partner, Buf *why);
/* Cancels all of its trades. The player itself is told nothing. */
void trade_dismiss(World *world, Object *player);

#endif
