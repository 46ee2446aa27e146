/* What the files behind comfort.h share. */
#ifndef LOAM_GAME_COMFORT_PARTS_H
#define LOAM_GAME_COMFORT_PARTS_H

#include "describe.h"
#include "dispatch.h"
#include "society_parts.h"

#include "loam/game/body.h"
#include "loam/game/combat.h"

enum { MOST_COMMANDS_IN_ALIAS = 10, LONGEST_WALK = 50 };

/* The commands that a typed line stands for. */
typedef struct {
    char *lines[MOST_COMMANDS_IN_ALIAS];
    size_t line_count;
    char route[PHRASE_SIZE];
} Sequel;

struct Comfort {
    Template *noticeboard, *report, *audit, *sanctions;
    Sequel sequel;
};

extern const Command alias_commands[], travel_commands[], help_commands[], map_commands[],
    prompt_commands[], notice_commands[], inspect_commands[], discipline_commands[];

extern const char *const lock_names[];

LineHook alias_expand, speedwalk_recognise, discipline_bar_frozen;

/* Outside a transaction: takes the sequel's route, as far as `steps_left` allows. */
void speedwalk_run(Game *game, ObjectId walker, int64_t *steps_left, bool *on_record);

/* Moves someone at once, with a line for each of the two rooms. Hooks hear that it has moved. */
void travel_at_once(Game *game, Object *mover, Object *room, const char *going, const char *coming);

/* The one object that holds the message of the day and the lock. It is made if need be. */
Object *noticeboard_of(Game *game);
/* A record of a kind with NOTE_FIELDS, about the actor and its place. Unload it when it is done. */
Object *note_create(Call *call, Template *template, const char *name, const char *text);
void audit_note(Call *call);
void discipline_join(Game *game, Object *character);
void discipline_end_lapsed(Game *game, Object *character);
Outcome staff_ask(Call *call, StaffRequest request);

#define FOR_BUILDERS .role = ROLE_BUILDER, .needs = NEEDS_NOTHING
#define FOR_ADMINS .role = ROLE_ADMIN, .needs = NEEDS_NOTHING

static inline Role role_of(const Object *who)
{
    return (Role)object_int(who, F_RANK);
}

/* In the game and not cloaked from the actor, by its whole name or as "me"; or NULL. */
Object *staff_find_player(const Call *call, const char *name);
/* What is here, as players name it; a player anywhere; "here"; or "#" and an id. */
Object *staff_find_any(const Call *call, const char *phrase);
/* Also finds a bare id in another area, if only one has it. */
Outcome staff_find_template(Call *call, const Kind *kind, const char *name, Template **found);
/* Whether it is cloaked from the reader, or is carried by one who is. */
bool staff_is_hidden(const Object *object, const Object *reader);
/* Refuses another player whose role is not lower, and what such a one carries. */
Outcome staff_check_rank(Call *call, const Object *target);

#endif
