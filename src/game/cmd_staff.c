#include "find.h"

enum { MOST_LOADED = 10000 };

/* Also finds a bare id in another area, if only one has it. */
static Outcome find_template(Call *call, const Kind *kind, const char *name, Template **found)
{
    if ((*found = world_template(kind, name, call->room->template)))
        return DONE;
    Suggestion suggestion = {.typed = name};
    array_each (template, &kind->templates) {
        if ((*template)->missing)
            continue;
        if (text_equal(template_id(*template), name) && *found)
            return refuse(call, "Say which: %s, or %s.", template_key(*found),
                          template_key(*template));
        if (text_equal(template_id(*template), name))
            *found = *template;
        else if ((*template)->area == call->room->template->area)
            suggestion_offer(&suggestion,
                             strchr(name, ':') ? template_key(*template) : template_id(*template));
    }
    if (*found)
        return DONE;
    refuse(call, "There is no such %s.", kind->schema->name);
    suggestion_add(&call->game->reply, &suggestion);
    return REFUSED;
}

static Outcome goto_run(Call *call)
{
    Object *room = world_room_named(call->world, call->args, call->room->template);
    const Object *player = room ? NULL : world_player_named(call->world, call->args);
    Template *elsewhere;
    if (player)
        room = player->holder;
    else if (!room && find_template(call, call->world->rooms, call->args, &elsewhere) == REFUSED)
        return REFUSED;
    else if (!room)
        room = room_object(elsewhere);
    act(call->world, "$actor vanishes.", .actor = call->actor, .audience = TO_OTHERS);
    world_put(call->world, call->actor, room);
    act(call->world, "$actor appears.", .actor = call->actor, .audience = TO_OTHERS);
    look_around(call->game, call->actor);
    return DONE;
}

static Outcome load_run(Call *call)
{
    char kind_name[16], name[PHRASE_SIZE];
    const char *rest = call->args;
    int64_t count = 1;
    text_next_word(&rest, kind_name, sizeof kind_name);
    bool is_mob = text_begins("mobile", kind_name);
    if (!text_next_word(&rest, name, sizeof name) ||
        !(is_mob || text_begins("item", kind_name) || text_begins("object", kind_name)))
        return refuse_with_usage(call);
    if (*rest && (!text_to_int(rest, &count) || count < 1 || count > MOST_LOADED))
        return refuse(call, "The count is from 1 to %d.", MOST_LOADED);
    Template *template;
    if (find_template(call, is_mob ? call->game->mobs : call->game->items, name, &template) ==
        REFUSED)
        return REFUSED;
    bool stays_here = is_mob || value_as_bool(template_get(template, F_FIXED));
    Object *made = world_make(call->world, template, count, stays_here ? call->room : call->actor);
    act(call->world, "$actor $(conjure) $thing.", .actor = call->actor, .thing = made,
        .count = count);
    if (object_bool(made, F_STACKS))
        store_merge(call->store, made);
    return DONE;
}

static Outcome purge_run(Call *call)
{
    if (*call->args) {
        Object *thing = find_one(call, call->args, AMONG_PEOPLE | AMONG_CARRIED | AMONG_FLOOR);
        if (!thing || is_player(thing))
            return refuse(call, "You see no such mob or item here.");
        act(call->world, "$actor $(unmake) $thing.", .actor = call->actor, .thing = thing,
            .count = object_count(thing));
        world_remove(call->world, thing);
        return DONE;
    }
    for (Object *thing = call->room->first, *next; thing; thing = next) {
        next = thing->next;
        if (!is_player(thing))
            world_remove(call->world, thing);
    }
    act(call->world, "$actor $(sweep) the place clean.", .actor = call->actor);
    return DONE;
}

static Outcome zreset_run(Call *call)
{
    Template *area = *call->args ? world_template(call->world->areas, call->args, NULL)
                                 : call->room->template->area;
    if (!area)
        return refuse(call, "There is no such area. \"areas\" lists their ids.");
    world_reset_area(call->world, area, true);
    return reply(call, "You reset %s.", rendered(call, template_text(area, F_NAME)));
}

const Command staff_commands[] = {
    {"goto", NULL, "ROOM | NUMBER | PLAYER", "Staff",
     "Takes you anywhere at once. A room is area:id, or its id alone.\n"
     "Examples: goto harbor:quay, goto 3001, goto bo",
     goto_run, .role = ROLE_BUILDER, .needs_args = true},
    {"load", NULL, "item | mob ID [COUNT]", "Staff",
     "Makes an item in your hands, or a mob beside you.\nExamples: load item pearl, load mob gull",
     load_run, .role = ROLE_BUILDER, .needs_args = true},
    {"purge", NULL, "[THING]", "Staff",
     "Destroys a mob or an item or, by itself, all of them in the room. Spawns bring theirs back.",
     purge_run, .role = ROLE_BUILDER, .in_full = true},
    {"zreset", NULL, "[AREA]", "Staff",
     "Resets this area, or the one named, and fills all its spawns at once.", zreset_run,
     .role = ROLE_BUILDER},
    {0},
};
