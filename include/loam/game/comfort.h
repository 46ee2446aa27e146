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
    F_CLOAK,
    F_MUTED_UNTIL,
    F_FROZEN_UNTIL,
    /* Help */
    F_STAFF_ONLY,
    /* The noticeboard */
    F_MOTD,
    F_GAME_LOCK,
    F_LOCK_REASON,
    F_LAST_REPORT,
    /* Reports, bans and the audit log */
    F_NOTE,
    F_NOTED_BY,
    F_NOTED_AT,
    F_NOTE_TOPIC,
    F_NOTE_ENDS_AT,
    COMFORT_FIELDS_END
};

_Static_assert((int)COMFORT_FIELDS_END <= GAME_FIELDS_END, "the game's fields must move up");

enum { EVENT_STAFF_REQUEST = COMFORT_EVENTS }; /* News. See staff_request_of. */

enum { SHORTEST_PAGE = 5, LONGEST_PAGE = 1000 };

/* As a time in Unix seconds. */
#define NEVER_ENDS (((int64_t)1 << 53) - 1)

// clang-format off
#define COMFORT_CHARACTER_FIELDS                                                                   \
    {F_BRIEF, "brief", FIELD_BOOL, .help = "Rooms that it walks into have no description."},       \
    {F_PROMPT, "prompt", FIELD_TEXT, .help = "Its own prompt, as `prompt` takes it."},             \
    {F_PAGE_LENGTH, "page_length", FIELD_INT, .max = LONGEST_PAGE,                                 \
     .help = "The lines of a page, in place of the client's height. 0 is no paging."},             \
    {F_ALIASES, "aliases", FIELD_ANY, .help = "From its own words to what they stand for."},       \
    {F_CLOAK, "cloak", FIELD_INT, .min = ROLE_BUILDER, .max = ROLE_ADMIN,                          \
     .help = "The least Role that can see it."},                                                   \
    SANCTION_FIELDS

/* An account has them, and those of its characters that are in the game have copies. */
#define SANCTION_FIELDS                                                                            \
    {F_MUTED_UNTIL, "muted_until", FIELD_INT, .max = NEVER_ENDS, .help = "In Unix time."},         \
    {F_FROZEN_UNTIL, "frozen_until", FIELD_INT, .max = NEVER_ENDS, .help = "In Unix time."}

#define NOTE_FIELDS                                                                                \
    {F_NOTE, "note", FIELD_TEXT, .help = "What was typed."},                                       \
    {F_NOTED_BY, "noted_by", FIELD_TEXT, .help = "Who typed it."},                                 \
    {F_NOTED_AT, "noted_at", FIELD_INT, .max = INT64_MAX, .help = "In Unix time."}
// clang-format on

/* Records that are written here, and read by the server. */
extern const Schema report_schema, audit_schema;

/* For game_new, after all other commands and line hooks, and for game_free. */
void comfort_open(Game *game);
void comfort_close(Game *game);
/* For game_join before the place is shown, and for game_set_role. */
void comfort_join(Game *game, Object *character);
void comfort_fit_role(Game *game, Object *character);

/* Appends its F_PROMPT with the values filled in, in its colours. */
void prompt_add_own(Buf *out, Game *game, const Object *character);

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

/* ---- What lies outside the world ---- */

/* Whom the game keeps out. In the order of lock_names. */
typedef enum { LOCK_NOBODY, LOCK_NEWCOMERS, LOCK_PLAYERS } GameLock;

/* `reason` lasts until the next transaction, and may be "". */
GameLock game_lock(const Game *game, const char **reason);

typedef enum {
    REQUEST_KICK,
    REQUEST_BAN,
    REQUEST_UNBAN,
    REQUEST_LIST_BANS,
    REQUEST_RENAME, /* `text` is the new name. */
    REQUEST_MUTE,   /* These two concern a character that is not in the game. */
    REQUEST_FREEZE,
    REQUEST_READ_AUDIT, /* `text` is what to look for. */
    REQUEST_READ_REPORTS,
    REQUEST_CLOSE_REPORT
} RequestKind;

/* The event's actor asks for it, and is owed the answer. */
typedef struct {
    RequestKind kind;
    const char *subject; /* A name, an address or a number, as it was typed. */
    const char *text;
    int64_t until; /* Unix seconds. 0 ends a mute or a freeze. */
} StaffRequest;

/* Its texts are the event's. */
StaffRequest staff_request_of(const Event *event);

/* Takes `until` from the front of a `text` of "[TIME] [REASON]". Returns what is wrong, or NULL. */
const char *sanction_read_terms(StaffRequest *request, int64_t now);
/* Begins or ends a mute or a freeze of all the account's characters, and tells those in the game.
 */
void sanction_impose(Game *game, int64_t account, StaffRequest request);
/* Adds an entry to the audit log for what was asked from outside the game. */
void audit_note_outside(Game *game, const char *name, const char *line, int64_t now);
/* Appends "for 3 hours", or "until further notice". */
void sanction_add_term(Buf *out, int64_t until, int64_t now);

#endif
