/* What makes typing easy, and what staff can do to a game and its players. */
#ifndef LOAM_GAME_COMFORT_H
#define LOAM_GAME_COMFORT_H

#include "loam/game.h"

enum {
    /* Characters */
    F_BRIEF = COMFORT_FIELDS,
    F_PROMPT,
    F_PAGE_LENGTH,
    F_ALIASES,
    F_RECALL_READY,
    F_CLOAK,
    F_MUTED_UNTIL,
    F_FROZEN_UNTIL,
    /* Rooms */
    F_NO_RECALL,
    /* The noticeboard, reports, bans and the audit log */
    F_MOTD,
    F_GAME_LOCK,
    F_LOCK_REASON,
    F_LAST_REPORT,
    F_NOTE_NUMBER,
    F_NOTE_TIME,
    F_NOTE_TOPIC,
    F_NOTE_TEXT,
    F_BAN_UNTIL,
    F_BAN_AUTHOR,
    F_BAN_REASON,
    COMFORT_FIELDS_END
};

_Static_assert((int)COMFORT_FIELDS_END <= GAME_FIELDS_END, "the game's fields must move up");

enum {
    /* `actor` asks for what lies outside the world. `detail` is a StaffRequest's record. */
    EVENT_STAFF_REQUEST = COMFORT_EVENTS,
};

/* Whether a room that it walks into is shown without its description. */
static inline bool is_brief(const Object *character)
{
    return object_bool(character, F_BRIEF);
}

/* Staff have taken its voice: nothing that it types may reach another player. */
static inline bool is_muted(const Game *game, const Object *character)
{
    return object_int(character, F_MUTED_UNTIL) > game->wall_time;
}

/* Whether `who` is staff, and invisible to this reader: it is then in no list, room or message,
 * and cannot be named. A NULL reader, like a mob, has no rank. */
static inline bool is_cloaked_from(const Object *who, const Object *reader)
{
    const Slot *cloak = who != reader ? slots_find(&who->fields, F_CLOAK) : NULL;
    return cloak && value_as_int(cloak->value) > (reader ? object_int(reader, F_RANK) : 0);
}

#endif
