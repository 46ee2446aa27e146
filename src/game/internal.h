#ifndef LOAM_GAME_INTERNAL_H
#define LOAM_GAME_INTERNAL_H

#include "loam/base/colour.h"
#include "loam/base/text.h"
#include "loam/game/body.h"
#include "loam/game/command.h"
#include "loam/world/act.h"

/* Room for any part of a typed line. */
enum { PHRASE_SIZE = 1024 };

/* Each family of commands, ending with one that has no name. */
extern const Command move_commands[], look_commands[], item_commands[], talk_commands[],
    door_commands[], self_commands[], info_commands[], option_commands[], staff_commands[];

void body_setup(Game *game);
void body_add_commands(Game *game);
void body_free(Game *game);
/* Makes game->rules, to which other parts may then add verbs. */
void area_rules_open(Game *game);
/* After the game's own hooks, so that a trigger runs once the game has had its say. */
void area_rules_listen(Game *game);
void dispatcher_setup(Game *game);
void dispatcher_free(Game *game);
/* The command that a word means to this character, or NULL. */
const CommandEntry *command_find(const Game *game, const Object *actor, const char *typed,
                                 bool abbreviated);
/* Whether it is the name or an alias of any command. */
bool command_is_taken(const Game *game, const char *word);
bool command_is_open_to(const Command *command, const Object *actor);
/* Appends "give ITEM PERSON". */
void command_add_usage(Buf *out, const Command *command);

/* Takes an exit of the actor's room. */
Outcome move_through(Call *call, const Exit *exit);
/* A named exit of the actor's room, by its whole name or else by words of it. */
const Exit *move_find_named(Call *call, const char *phrase, bool abbreviated);

/* What one sees by, worked out once for many things. */
typedef struct {
    Game *game;
    const Object *viewer;
    Vision vision;
} Sight;

Sight sight_of(Game *game, const Object *viewer);
/* As can_see. */
bool sight_shows(const Sight *sight, const Object *object);

/* Shows a character the room that it is in. */
void look_around(Game *game, Object *reader);

/* An after-hook: whoever comes into a room sees it. */
HookResult look_on_arrival(void *game, const Event *action);

Posture posture_of(const Object *character);
void character_on_pulse(void *context, Object *character);
void character_on_leave(void *game, Object *character);

/* A door of the actor's room. Among equals, one in the preferred state. */
const Exit *door_find(const Call *call, const char *phrase, DoorState preferred);
DoorState lid_state(const Object *container);

static inline bool is_container(const Object *object)
{
    return object_int(object, F_CAPACITY) > 0;
}

static inline bool is_item(const Object *object)
{
    return object_is(object, &item_schema);
}

#endif
