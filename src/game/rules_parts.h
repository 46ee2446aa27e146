/* What the text game's side of area rules shares. */
#ifndef LOAM_GAME_RULES_PARTS_H
#define LOAM_GAME_RULES_PARTS_H

#include "internal.h"

extern const Command rulelog_command;
/* The command `ask`, and the voice of the mobs that answer it. */
void ask_setup(Game *game);
extern const Tag area_statements[], quest_statements[];
extern const RuleFunction area_functions[], quest_functions[];

/* By its direction or its name. The room may be NULL. */
const Exit *exit_named(const World *world, const Object *room, const char *name);

static inline bool is_person(const Object *object)
{
    return is_player(object) || object_is(object, &mob_schema);
}

#endif
