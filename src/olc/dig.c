/* Exits, which are edited from both of their sides at once. */
#include "internal.h"

#include "loam/wilderness/ground.h"

typedef struct {
    Edit edit;
    Call *call;
    Template *room;
    Direction direction;
    const Exit *exit; /* NULL if there is none that way yet. */
    const char *rest;
    Outcome outcome;
} Work;

/* Each step does nothing once one has been refused. */
static Work begin(Call *call, const char *args)
{
    char word[WORD_ROOM];
    Work work = {{.olc = call->context}, call, call->room->template, .rest = args};
    text_next_word(&work.rest, word, sizeof word);
    work.direction = direction_typed(word);
    if (work.direction == NO_DIRECTION)
        work.outcome = refuse(call, "Begin with a direction, such as north or sw.");
    else if (work.room->schema != &room_schema || work.room->missing)
        work.outcome = refuse(
            call, "Only a room has exits of its own. To build one on this tile: redit ID at here");
    else
        work.exit = room_exit(call->store, work.room, work.direction);
    return work;
}

PRINTF_LIKE(3, 4) static void change(Work *work, const char *room_key, const char *format, ...)
{
    if (work->outcome == REFUSED)
        return;
    Buf line = {0};
    Cursor cursor = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&line, format, args);
    va_end(args);
    Part *part = edit_part_made(&work->edit, work->call, work->call->world->rooms, room_key);
    work->outcome = form_apply(work->call, &room_schema, &part->now.json, line.data, &cursor);
    buf_free(&cursor.path);
    buf_free(&line);
}

static Outcome finish(Work *work, const char *verb, const char *args)
{
    if (work->outcome == REFUSED) {
        edit_free(&work->edit);
        return REFUSED;
    }
    char *line = mem_format("%s %s, in %s", verb, args, template_key(work->room));
    Outcome outcome = edit_finish(&work->edit, work->call, line);
    free(line);
    return outcome;
}

static void join(Work *work, const char *key, bool both_ways)
{
    Call *call = work->call;
    const char *here = template_key(work->room);
    Template *there = kind_template(call->world->rooms, key);
    Direction opposite = directions[work->direction].opposite;
    const Exit *back = there ? room_exit(call->store, there, opposite) : NULL;
    if (work->exit)
        work->outcome = refuse(call, "There is an exit that way already. \"unlink\" removes it.");
    else if (both_ways && back && back->built != work->room)
        work->outcome =
            refuse(call, "The room %s has an exit %s already. For one way only: link %s %s oneway",
                   key, directions[opposite].name, directions[work->direction].name, key);
    if (!there && both_ways && *template_text(work->room, F_TERRAIN))
        change(work, key, "terrain %s", template_text(work->room, F_TERRAIN));
    if (both_ways && !back)
        change(work, key, "exits %s to %s", directions[opposite].name, here);
    change(work, here, "exits %s to %s", directions[work->direction].name, key);
}

static Outcome dig(Call *call, const char *args)
{
    char key[WORD_ROOM], id[WORD_ROOM];
    Work work = begin(call, args);
    if (work.outcome == REFUSED)
        return REFUSED;
    if ((text_next_word(&work.rest, id, sizeof id)
             ? key_read(call, call->world->rooms, id, key)
             : key_make_up(call, call->world->rooms, "room", key)) == REFUSED)
        return REFUSED;
    if (*work.rest && !kind_template(call->world->rooms, key))
        change(&work, key, "name %s", work.rest);
    join(&work, key, true);
    if (finish(&work, "dig", args) == REFUSED)
        return REFUSED;
    builder_go(call, key);
    return DONE;
}

static Outcome dig_run(Call *call)
{
    return dig(call, call->args);
}

static Outcome link_run(Call *call)
{
    char name[WORD_ROOM];
    Work work = begin(call, call->args);
    if (work.outcome == REFUSED)
        return REFUSED;
    text_next_word(&work.rest, name, sizeof name);
    const Object *there = world_room_named(call->world, name, work.room);
    if (!there)
        return refuse(call, "There is no such room. \"dig\" makes a new one.");
    Value key = world_new_room_key(there);
    join(&work, value_as_text(key), !is_wild_tile(there) && !text_equal(work.rest, "oneway"));
    value_release(key);
    return finish(&work, "link", call->args);
}

/* Changes the exit, and the one that is its other side if the builder may. */
static void change_both(Work *work, const char *before, const char *after, bool both_ways)
{
    if (work->outcome == DONE && !work->exit)
        work->outcome = refuse(work->call, "There is no exit that way.");
    if (work->outcome == REFUSED || !work->exit)
        return;
    Template *there = work->exit->built;
    const Exit *back = both_ways ? exit_back(work->call->store, work->room, work->exit) : NULL;
    change(work, template_key(work->room), "%s exits %s %s", before,
           directions[work->direction].name, after);
    if (back)
        change(work, template_key(there), "%s exits \"%s\" %s", before, back->name, after);
}

static Outcome unlink_run(Call *call)
{
    Work work = begin(call, call->args);
    change_both(&work, "remove", "", !text_equal(work.rest, "oneway"));
    return finish(&work, "unlink", call->args);
}

static Outcome door_run(Call *call)
{
    static const char *const parts[] = {"door", "key", "name", "keywords", "pickproof", "pick"};
    char word[WORD_ROOM], key[WORD_ROOM] = "";
    Work work = begin(call, call->args);
    if (work.outcome == REFUSED)
        return REFUSED;
    text_next_word(&work.rest, word, sizeof word);
    bool removes = text_equal(word, "none");
    for (size_t i = 0; removes && i < COUNT_OF(parts); i++)
        change_both(&work, "remove", parts[i], true);
    char *state = mem_format("door %s", *word ? word : "closed");
    if (!removes)
        change_both(&work, "", state, true);
    free(state);
    /* The far side may be in another area, so the key is spelled in full. */
    if (text_begins(work.rest, "key ") && work.outcome == DONE) {
        work.rest += strlen("key ");
        text_next_word(&work.rest, word, sizeof word);
        work.outcome = key_read(call, call->game->items, word, key);
    }
    char *rest = mem_format("%s%s %s", *key ? "key " : "", key, work.rest);
    if (*key || *work.rest)
        change_both(&work, "", rest, true);
    free(rest);
    if (finish(&work, "door", call->args) == REFUSED)
        return REFUSED;
    const Exit *exit = room_exit(call->store, work.room, work.direction);
    if (exit->at_reset != DOOR_NONE)
        door_set(call->store, exit, exit->at_reset);
    return DONE;
}

static Outcome buildwalk_run(Call *call)
{
    FieldId field = ((const Olc *)call->context)->field.buildwalk;
    int terrain = choice_index(ground_names, call->args);
    bool on =
        *call->args ? !text_equal(call->args, "off") : !slots_find(&call->actor->fields, field);
    if (on && *call->args && terrain < 0 && !text_equal(call->args, "on"))
        return refuse_with_usage(call);
    if (terrain >= 0)
        store_set_text(call->store, call->actor, field, ground_names[terrain]);
    else
        store_set(call->store, call->actor, field, on ? value_bool(true) : NULL_VALUE);
    return reply(call, on ? "Buildwalk is on: a step where there is no exit digs a room, and one "
                            "onto a tile paints a room there."
                          : "Buildwalk is off.");
}

Outcome buildwalk_take_line(Call *call, const char *line)
{
    const Olc *olc = call->context;
    if (!slots_find(&call->actor->fields, olc->field.buildwalk) || call->source != FROM_PLAYER ||
        object_int(call->actor, F_RANK) < ROLE_BUILDER)
        return PASSED;
    Direction direction = direction_named(line);
    if (direction == NO_DIRECTION)
        return PASSED;
    const Exit *exit = world_exit(call->world, call->room, direction);
    if (exit)
        return exit->built ? PASSED : paint_step(call, direction);
    return is_wild_tile(call->room) ? PASSED : dig(call, line);
}

const Command dig_commands[] = {
    {"dig", NULL, "DIRECTION [ID [NAME]]", BUILDING,
     "Makes a room that way, with an exit to it and one back, and takes you there. With the id of "
     "a "
     "room that exists, it joins the two.\nExample: dig west chandlery The Chandlery",
     dig_run, FOR_BUILDERS, .needs_args = true, .in_full = true},
    {"link", NULL, "DIRECTION ROOM [oneway]", BUILDING,
     "Makes an exit to a room or a tile, and from a room one back.", link_run, FOR_BUILDERS,
     .needs_args = true, .in_full = true},
    {"unlink", NULL, "DIRECTION [oneway]", BUILDING, "Removes an exit, and the one back.",
     unlink_run, FOR_BUILDERS, .needs_args = true, .in_full = true},
    {"door", NULL, "DIRECTION [open | closed | locked | none] [key ITEM] [FIELD VALUE]", BUILDING,
     "Gives both sides of an exit a door, as a reset will leave it.\nExample: door west locked key "
     "brass-key name oak door",
     door_run, FOR_BUILDERS, .needs_args = true, .in_full = true},
    {"buildwalk", NULL, "[on | off | TERRAIN]", BUILDING,
     "While it is on, a step where there is no exit digs a room. In a wilderness each step makes a "
     "room of its tile, of the same terrain or of the one that you name.\nExample: buildwalk city",
     buildwalk_run, FOR_BUILDERS},
    {0},
};
