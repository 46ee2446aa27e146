#include "terrain.h"

#include "loam/room.h"

enum { LONGEST_EXIT_NAME = 40, MOST_EXITS = 100 };

const char *const room_terrain_names[] = {TERRAINS(TERRAIN_NAME), NULL};
const char *const door_state_names[] = {"open", "closed", "locked", NULL};

static const FieldSpec gate_fields[] = {
    {0, "level", FIELD_INT, .min = 1, .max = 1000, .help = "The lowest level that passes."},
    {0, "max_level", FIELD_INT, .min = 1, .max = 1000, .help = "The highest level that passes."},
    {0, "item", FIELD_REFERENCE, .refers_to = "item", .help = "What must be carried or worn."},
    {0, "quest", FIELD_REFERENCE, .refers_to = "quest", .help = "What must have been finished."},
    {0, "achievement", FIELD_REFERENCE, .refers_to = "achievement",
     .help = "What must have been earned."},
    {0, "deed", FIELD_WORD, .help = "What must have been done."},
    {0, "count", FIELD_INT, .min = 1, .max = INT32_MAX,
     .help = "How many of the item, and how often the deed. Without it: one."},
    {0, "refusal", FIELD_TEXT, .help = "What those who fail read. Without one: what they lack."},
    {0, "hides", FIELD_BOOL, .help = "To those who fail, the exit or the quest is not there."},
};

const Schema gate_schema = {"gate", SCHEMA_FIELDS(gate_fields)};

static const FieldSpec wall_fields[] = {
    {0, "description", FIELD_PROSE, FIELD_REQUIRED | FIELD_SHORTHAND,
     .help = "What a look or a step that way shows."},
};

static const Schema wall_schema = {"wall", SCHEMA_FIELDS(wall_fields)};

static const FieldSpec extra_fields[] = {
    {0, "keywords", FIELD_WORDS, FIELD_REQUIRED, .help = "What players type after `look`."},
    {0, "description", FIELD_PROSE, FIELD_REQUIRED, .help = "What they then read."},
    GATES_FIELD(0, "It is there only for those who pass them all."),
    {0, "deed", FIELD_WORD, .help = "The deed of first reading it."},
};

const Schema extra_schema = {"extra", SCHEMA_FIELDS(extra_fields)};

static const FieldSpec exit_fields[] = {
    {0, "to", FIELD_REFERENCE, FIELD_REQUIRED | FIELD_SHORTHAND | FIELD_TAKES_TILE,
     .refers_to = "room", .help = "Where it leads."},
    {0, "door", FIELD_WORD, .choices = door_state_names,
     .help = "Gives it a door, and says how a reset leaves it. The two sides of a door share one "
             "state; where they disagree, the stricter holds."},
    {0, "key", FIELD_REFERENCE, .refers_to = "item", .help = "What locks and unlocks the door."},
    {0, "pickproof", FIELD_BOOL, .help = "Its lock cannot be picked."},
    {0, "name", FIELD_TEXT, .help = "What the door is called, with no article. Without one: door."},
    {0, "keywords", FIELD_WORDS, .help = "Other words for the door."},
    {0, "description", FIELD_PROSE, .help = "What a look in that direction shows."},
    {0, "hidden", FIELD_BOOL, .help = "It is not listed, unless it has a door that is open."},
    {0, "window", FIELD_BOOL, .help = "It is seen through, and not taken. Its door is a shutter."},
    {0, "pick", FIELD_INT, .min = 0, .max = 100,
     .help = "How hard its lock is to pick; 100 cannot be. Without it: 30."},
    GATES_FIELD(0, "Only those who pass them all can take it."),
};

static const Schema exit_schema = {"exit", SCHEMA_FIELDS(exit_fields)};

static const FieldSpec room_fields[] = {
    {F_NUM, "num", FIELD_INT, FIELD_REQUIRED, .min = 0, .max = INT32_MAX,
     .help = "Unique in the world. Players' maps key on it, so never change or reuse one."},
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, "\"A Forgotten Place\"", .help = "Its title."},
    {F_DESCRIPTION, "description", FIELD_PROSE,
     .help = "What players see. Write a paragraph as one line: it is wrapped for each reader."},
    {F_TERRAIN, "terrain", FIELD_WORD, FIELD_OPEN_CHOICES, "\"inside\"",
     .choices = room_terrain_names,
     .help = "Decides the stamina that a step into it takes. `deep-water` needs a boat, swimming "
             "or flight; `underwater` needs swimming, and drowns; `air` needs flight."},
    {F_EXITS, "exits", FIELD_MAP, .members = &exit_schema,
     .help = "By direction (north, east, south, west, up, down, northeast, northwest, southeast, "
             "southwest) or by a name of your own, which players type to take it."},
    {F_AT, "at", FIELD_REFERENCE, FIELD_TAKES_TILE, .refers_to = "wilderness",
     .help = "It stands in a wilderness, in place of that tile, and gains the tile's exits."},
    {F_ZOOMED, "zoomed", FIELD_BOOL, .help = "Though it is at a tile, it shows no minimap."},
    {F_LANDMARK, "landmark", FIELD_BOOL,
     .help = "Whether it is seen from other tiles. Without it: if it has exits or is zoomed, "
             "unless it is an encounter."},
    {F_EXTRAS, "extras", FIELD_LIST, .members = &extra_schema,
     .help = "Details that can be looked at."},
    {F_WALLS, "walls", FIELD_MAP, .members = &wall_schema,
     .help = "By direction: what stands where there is no exit."},
    GATES_FIELD(F_GATES, "Only those who pass them all can walk in."),
    {F_DEED, "deed", FIELD_WORD, .help = "The deed of first coming here."},
    {F_SOUNDPROOF, "soundproof", FIELD_BOOL, .help = "Shouts neither enter nor leave."},
    {F_UNMAPPABLE, "unmappable", FIELD_BOOL, .help = "GMCP gives its number as -1, and no exits."},
    {F_STORAGE, "storage", FIELD_BOOL, .help = "What is dropped here never decays."},
    {F_DARK, "dark", FIELD_BOOL, .help = "Nothing can be seen here without a light."},
    {F_BANK, "bank", FIELD_BOOL, .help = "Players can use the bank here."},
    {F_RECOVERY, "recovery", FIELD_INT, .fallback = "100", .max = 1000,
     .help = "How fast vitals come back here, as a percentage."},
    {F_PEACEFUL, "peaceful", FIELD_BOOL, .help = "Nobody can fight here."},
    {F_ARENA, "arena", FIELD_BOOL, .help = "Players may fight each other here, to a knockout."},
    {F_NO_MAGIC, "no_magic", FIELD_BOOL, .help = "No spell works here."},
    {F_NO_MOBS, "no_mobs", FIELD_BOOL, .help = "Mobs do not walk in by themselves."},
    {F_WARDED, "warded", FIELD_BOOL, .help = "No spell carries anyone in or out."},
    {F_DEADLY, "deadly", FIELD_BOOL,
     .help = "A player who comes in dies. The corpse is left where they came from."},
};

static void check_exit(const char *name, Value exit, const char *path, Complaints *complaints)
{
    if (strlen(name) > LONGEST_EXIT_NAME || strpbrk(name, "[]<>"))
        complain(complaints, true, path, "an exit's name has at most %d bytes, and no brackets",
                 LONGEST_EXIT_NAME);
    bool has_door = value_member(exit, "door").type != VALUE_NULL;
    if (!has_door && value_member(exit, "key").type != VALUE_NULL)
        complain(complaints, false, path, "it has a key but no \"door\", so it is always open");
}

static void check_room(Store *store, Template *room, Complaints *complaints)
{
    (void)store;
    Value exits = template_get(room, F_EXITS);
    if (value_count(exits) > MOST_EXITS)
        complain(complaints, true, "exits", "a room has at most %d exits", MOST_EXITS);
    bool taken[NO_DIRECTION + 1] = {false};
    Buf path = {0};
    for (size_t i = 0; i < value_count(exits); i++) {
        const char *name = value_key_at(exits, i);
        buf_clear(&path);
        buf_add(&path, "exits.");
        buf_add(&path, name);
        Direction direction = direction_named(name);
        if (direction != NO_DIRECTION && taken[direction])
            complain(complaints, true, path.data, "the room has another exit %s",
                     directions[direction].name);
        taken[direction] = true;
        check_exit(name, value_at(exits, i), path.data, complaints);
    }
    Value walls = template_get(room, F_WALLS);
    for (size_t i = 0; i < value_count(walls); i++) {
        Direction direction = direction_named(value_key_at(walls, i));
        buf_clear(&path);
        buf_format(&path, "walls.%s", value_key_at(walls, i));
        if (direction == NO_DIRECTION)
            complain(complaints, true, path.data, "a wall is named by a direction, such as north");
        else if (taken[direction])
            complain(complaints, false, path.data, "there is an exit that way, so it never shows");
    }
    buf_free(&path);
}

const Schema room_schema = {"room", SCHEMA_FIELDS(room_fields), .section = "rooms",
                            .check = check_room, .unique = F_NUM};
