/* Staff commands that move, make and unmake. */
#include "comfort_parts.h"

enum { MOST_LOADED = 10000 };

Outcome staff_find_template(Call *call, const Kind *kind, const char *name, Template **found)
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

Object *staff_find_player(const Call *call, const char *name)
{
    if (text_equal(name, "me") || text_equal(name, "self"))
        return call->actor;
    Object *player = world_player_named(call->world, name);
    return player && !is_cloaked_from(player, call->actor) ? player : NULL;
}

/* Only what is in the world: an account has an id too. */
static Object *find_by_id(const Call *call, int64_t id)
{
    Object *object = store_object(call->store, (ObjectId)id);
    return object && world_room_of(object) && !staff_is_hidden(object, call->actor) ? object : NULL;
}

bool staff_is_hidden(const Object *object, const Object *reader)
{
    for (; object; object = object->holder)
        if (is_cloaked_from(object, reader))
            return true;
    return false;
}

Object *staff_find_any(const Call *call, const char *phrase)
{
    int64_t id;
    if (*phrase == '#' && text_to_int(phrase + 1, &id))
        return find_by_id(call, id);
    if (text_equal(phrase, "here") || text_equal(phrase, "room"))
        return call->room;
    Object *player = staff_find_player(call, phrase);
    return player ? player : find_one(call, phrase, AMONG_PEOPLE | AMONG_CARRIED | AMONG_FLOOR);
}

Outcome staff_check_rank(Call *call, const Object *target)
{
    while (target && !is_player(target))
        target = target->holder;
    return !target || target == call->actor || role_of(target) < role_of(call->actor)
               ? DONE
               : refuse(call, "You do not outrank %s.", name_of(call, target));
}

/* A room, or where a player or an object is. */
static Outcome find_room(Call *call, const char *name, Object **room)
{
    *room = world_room_named(call->world, name, call->room->template);
    Object *there = *room          ? NULL
                    : *name == '#' ? staff_find_any(call, name)
                                   : staff_find_player(call, name);
    Template *elsewhere;
    if (there)
        *room = world_room_of(there);
    else if (!*room && staff_find_template(call, call->world->rooms, name, &elsewhere) == REFUSED)
        return REFUSED;
    else if (!*room)
        *room = room_object(elsewhere);
    return DONE;
}

static Outcome goto_run(Call *call)
{
    Object *room;
    if (find_room(call, call->args, &room) == REFUSED)
        return REFUSED;
    move_end_travel(call->world, call->actor);
    act(call->world, "$actor vanishes.", .actor = call->actor, .audience = TO_OTHERS);
    world_put(call->world, call->actor, room);
    act(call->world, "$actor appears.", .actor = call->actor, .audience = TO_OTHERS);
    look_around(call->game, call->actor);
    return DONE;
}

/* Reads the name of a player or a mob whom the actor may command. */
static Outcome find_subject(Call *call, const char **rest, Object **subject)
{
    char name[PHRASE_SIZE];
    *subject = text_next_word(rest, name, sizeof name) ? staff_find_any(call, name) : call->actor;
    if (!*subject || !(is_player(*subject) || object_is(*subject, &mob_schema)))
        return refuse(call, "You find no player or mob of that name.");
    return staff_check_rank(call, *subject);
}

static Outcome transfer_run(Call *call)
{
    const char *rest = call->args;
    Object *mover, *room = call->room;
    if (find_subject(call, &rest, &mover) == REFUSED ||
        (*rest && find_room(call, rest, &room) == REFUSED))
        return REFUSED;
    if (mover->holder == room)
        return refuse(call, "%s is there already.", name_of(call, mover));
    reply(call, "You transfer %s to %s.", name_of(call, mover), name_of(call, room));
    if (mover != call->actor)
        act(call->world, "The staff have transferred you.", .actor = mover, .audience = TO_ACTOR);
    queue_clear(call->game, mover);
    travel_at_once(call->game, mover, room, "$actor vanishes.", "$actor appears.");
    return DONE;
}

static Outcome force_run(Call *call)
{
    const char *line = call->args;
    Object *subject;
    if (find_subject(call, &line, &subject) == REFUSED)
        return REFUSED;
    if (!*line || !is_player(subject) || subject == call->actor)
        return refuse_with_usage(call);
    reply(call, "You force %s to: %s", name_of(call, subject), line);
    act(call->world, "The staff force you to: $text", .actor = subject, .text = line,
        .audience = TO_ACTOR);
    if (game_run_line(call->game, subject, line) == DONE)
        return DONE;
    char *why = mem_copy_text(buf_text(&call->game->reply));
    refuse(call, "%s cannot, and would be told: %s", name_of(call, subject), why);
    free(why);
    return REFUSED;
}

static Outcome restore_run(Call *call)
{
    const char *rest = call->args;
    Object *subject;
    if (find_subject(call, &rest, &subject) == REFUSED)
        return REFUSED;
    for (size_t i = 0; i < COUNT_OF(vitals); i++)
        if (object_int(subject, vitals[i].field + 1))
            store_set_int(call->store, subject, vitals[i].field,
                          object_int(subject, vitals[i].field + 1));
    if (subject != call->actor)
        act(call->world, "You feel whole and fresh.", .actor = subject, .audience = TO_ACTOR);
    return reply(call, "You restore %s.",
                 subject == call->actor ? "yourself" : name_of(call, subject));
}

static Outcome invis_run(Call *call)
{
    Role role = role_of(call->actor);
    int64_t cloak = object_int(call->actor, F_CLOAK) ? ROLE_PLAYER : role;
    if (text_equal(call->args, "on"))
        cloak = role;
    else if (text_equal(call->args, "off"))
        cloak = ROLE_PLAYER;
    else if (text_equal(call->args, "players"))
        cloak = ROLE_BUILDER;
    else if (*call->args)
        return refuse_with_usage(call);
    store_set(call->store, call->actor, F_CLOAK, cloak ? value_int(cloak) : NULL_VALUE);
    return reply(call, "You are %s.",
                 cloak == ROLE_ADMIN     ? "invisible to all but admins"
                 : cloak == ROLE_BUILDER ? "invisible to players"
                                         : "visible");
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
    if (staff_find_template(call, is_mob ? call->game->mobs : call->game->items, name, &template) ==
        REFUSED)
        return REFUSED;
    if (!world_may_make(call->world, template) ||
        (count > 1 && value_as_bool(template_get(template, F_UNIQUE))))
        return refuse(call, "There can be only one of those. \"where\" may find it.");
    bool stays_here = is_mob || value_as_bool(template_get(template, F_FIXED));
    Object *made = world_make(call->world, template, count, stays_here ? call->room : call->actor);
    act(call->world, "$actor $(conjure) $thing.", .actor = call->actor, .thing = made,
        .count = count);
    if (made->life == OBJECT_LIVE && object_bool(made, F_STACKS))
        store_merge(call->store, made);
    return DONE;
}

static Outcome purge_run(Call *call)
{
    if (*call->args) {
        Object *thing = staff_find_any(call, call->args);
        if (!thing || is_player(thing) || is_room(thing))
            return refuse(call, "You see no such mob or item here.");
        if (staff_check_rank(call, thing) == REFUSED)
            return REFUSED;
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
     goto_run, FOR_BUILDERS, .needs_args = true},
    {"load", NULL, "item | mob ID [COUNT]", "Staff",
     "Makes an item in your hands, or a mob beside you.\nExamples: load item pearl, load mob gull",
     load_run, FOR_BUILDERS, .needs_args = true},
    {"purge", NULL, "[THING]", "Staff",
     "Destroys a mob or an item or, by itself, all of them in the room. Spawns bring theirs back.",
     purge_run, FOR_BUILDERS, .in_full = true},
    {"zreset", NULL, "[AREA]", "Staff",
     "Resets this area, or the one named, and fills all its spawns at once.", zreset_run,
     FOR_BUILDERS},
    {"transfer", NULL, "PLAYER | MOB [ROOM]", "Staff",
     "Brings someone of a lower role to you, or sends them to a room.\n"
     "Examples: transfer bo, transfer gull harbor:quay",
     transfer_run, FOR_BUILDERS, .needs_args = true},
    {"restore", NULL, "[PLAYER | MOB]", "Staff", "Fills your vitals, or someone else's.",
     restore_run, FOR_BUILDERS},
    {"invis", "wizinvis", "[on | players | off]", "Staff",
     "Hides you from all of a lower role, or only from players: from their rooms, their lists and "
     "their tells. It lasts until you turn it off, so you can enter the game unseen.",
     invis_run, FOR_BUILDERS},
    {"force", NULL, "PLAYER COMMAND", "Keeping order",
     "Has a player of a lower role do something. It cannot be a staff command, or concern their "
     "account.\nExample: force bo drop lamp",
     force_run, FOR_ADMINS, .needs_args = true, .in_full = true},
    {0},
};
