/* Rooms and their exits. */
#include "convert.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

enum { LAST_NEWBIE_LEVEL = 5, MOST_NAMED_EXITS = 50 };

static const char *first_keyword(const DraftExit *exit)
{
    return json_string_value(json_array_get(json_object_get(exit->details, "keywords"), 0));
}

static void name_door(json_t *fields, const DraftExit *exit)
{
    if (!first_keyword(exit) || text_equal(first_keyword(exit), "door"))
        return;
    Buf name = {0};
    markup_escape(&name, first_keyword(exit));
    convert_set_word(fields, "name", name.data);
    buf_free(&name);
}

/* Builders use these for what a look in that direction shows. */
static void drop_exit(Draft *draft, DraftRecord *room, const DraftExit *exit, const char *name)
{
    json_t *description = json_object_get(exit->details, "description");
    bool is_wall = description && exit->direction != NO_DIRECTION;
    if (is_wall && !json_object_get(room->fields, "walls"))
        json_object_set_new(room->fields, "walls", json_object());
    if (is_wall)
        json_object_set(json_object_get(room->fields, "walls"), name, description);
    report_fault(&draft->report, "An exit leads to no room, and is left out", exit->origin,
                 "room %" PRId64 " %s to %" PRId64 "%s", room->number, name, exit->to,
                 is_wall ? "; its description is now a wall's" : "");
}

static json_t *exit_new(Draft *draft, const DraftRecord *room, DraftExit *exit,
                        const DraftRecord *to)
{
    json_t *fields = json_pack("{so}", "to", draft_reference_new(room->area, to));
    if (exit->door != DOOR_NONE) {
        convert_set_word(fields, "door", door_state_names[exit->door]);
        convert_set_key(draft, room, exit->origin, fields, "key", exit->key);
        convert_set_flag(fields, "pickproof", &exit->flags, "pickproof");
        name_door(fields, exit);
    } else if (exit->key != NO_NUMBER) {
        report_fault(&draft->report, "An exit has a key and no door; the key is left out",
                     exit->origin, "room %" PRId64 ", key %" PRId64, room->number, exit->key);
    }
    convert_set_flag(fields, "hidden", &exit->flags, "secret hidden");
    convert_set_flag(fields, "window", &exit->flags, "window");
    if (exit->direction == NO_DIRECTION)
        tags_take(&exit->flags, "auto can_enter can_climb can_leave");
    tags_take(&exit->flags, "pickproof can_look");
    tags_report(&exit->flags, &draft->report, exit->origin, "Exit flag");
    json_object_update(fields, exit->details);
    if (json_object_size(fields) > 1)
        return fields;
    json_t *shorthand = json_incref(json_object_get(fields, "to"));
    json_decref(fields);
    return shorthand;
}

/* SMAUG's exit to `somewhere` is taken by a keyword. */
static void add_exit_name(Buf *name, const DraftExit *exit, const json_t *exits)
{
    if (exit->direction != NO_DIRECTION) {
        buf_add(name, directions[exit->direction].name);
        return;
    }
    draft_add_slug(name, first_keyword(exit) ? first_keyword(exit) : "");
    bool is_direction = false;
    for (Direction way = 0; way < NO_DIRECTION; way++)
        is_direction |= text_equal(buf_text(name), directions[way].name) ||
                        text_equal(buf_text(name), directions[way].short_name);
    if (name->length == 0 || name->length >= WORD_SIZE / 2 || is_direction) {
        buf_clear(name);
        buf_add(name, "somewhere");
    }
    if (json_object_get(exits, name->data))
        buf_format(name, "-%zu", json_object_size(exits));
}

static void convert_exits(Draft *draft, DraftRecord *room)
{
    json_t *exits = json_object();
    Buf name = {0};
    array_each (exit, &room->exits) {
        const DraftRecord *to = draft_find(draft, DRAFT_ROOM, exit->to);
        buf_clear(&name);
        add_exit_name(&name, exit, exits);
        if (!to)
            drop_exit(draft, room, exit, name.data);
        else if (exit->direction != NO_DIRECTION || json_object_size(exits) < MOST_NAMED_EXITS)
            json_object_set_new(exits, name.data, exit_new(draft, room, exit, to));
        else
            report_tally(&draft->report, exit->origin, "Exits past the most that a room can have");
        draft_exit_free(exit);
    }
    array_free(&room->exits);
    draft->counts.exits += json_object_size(exits);
    if (json_object_size(exits) > 0)
        json_object_set(room->fields, "exits", exits);
    json_decref(exits);
    buf_free(&name);
}

void convert_room(Draft *draft, DraftRecord *room)
{
    static const char *const by_flags[][2] = {
        {"dark", "dark"},
        {"deadly", "death"},
        {"no_mobs", "nomob"},
        {"peaceful", "safe"},
        {"soundproof", "silence noyell"},
        {"no_magic", "nomagic"},
        {"storage", "house clanstoreroom donation"},
        {"warded", "norecall nosummon noastral"},
        {"arena", "arena"},
        {"bank", "bank"},
    };
    for (size_t i = 0; i < COUNT_OF(by_flags); i++)
        convert_set_flag(room->fields, by_flags[i][0], &room->flags, by_flags[i][1]);
    if (tags_take(&room->flags, "gods_only"))
        json_object_set_new(room->fields, "gates",
                            json_pack("[{siss}]", "level", TOP_LEVEL, "refusal",
                                      "You cannot go there. It is no place for mortals."));
    else if (tags_take(&room->flags, "newbies_only"))
        json_object_set_new(room->fields, "gates",
                            json_pack("[{si}]", "max_level", LAST_NEWBIE_LEVEL));
    if (strcmp(json_string_value(json_object_get(room->fields, "terrain")), "inside") == 0)
        tags_take(&room->flags, "indoors");
    tags_report(&room->flags, &draft->report, room->origin, "Room flag");
    convert_exits(draft, room);
}
