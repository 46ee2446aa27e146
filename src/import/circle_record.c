/* The records of rooms, items and mobs. Once its fixed part is read a record arrives, and a fault
 * in what follows loses only the rest. */
#include "circle.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <ctype.h>

enum {
    ROOM_SOUNDPROOF = 1 << 5,
    ROOM_HOUSE = 1 << 11,
    ROOM_RUNTIME = 1 << 12 | 1 << 14 | 1 << 15, /* The server's own marks, saved by accident. */
    MOB_RUNTIME = 1 << 3 | 1 << 19,
    WEAR_TAKE = 1 << 0,
    LID_CLOSEABLE = 1 << 0,
    LID_PICKPROOF = 1 << 1,
    LID_CLOSED = 1 << 2,
    LID_LOCKED = 1 << 3,
};
enum { DOOR_PICKPROOF = 2, DOOR_HIDDEN = 3, DOOR_HIDDEN_PICKPROOF = 4 };
enum { TYPE_CONTAINER = 15, TYPE_NOTE = 16, TYPE_KEY = 18, TYPE_OTHER = 12 };
enum { NOTHING = 65535, HEAVIEST = 1000000000, HIGHEST_LEVEL = 1000 };

const Direction circle_directions[CIRCLE_DIRECTIONS] = {
    NORTH, EAST, SOUTH, WEST, UP, DOWN, NORTHWEST, NORTHEAST, SOUTHEAST, SOUTHWEST};

static const char *const terrains[] = {"inside",   "city",  "field",      "forest", "hills",
                                       "mountain", "water", "deep-water", "air",    "underwater"};
static const char *const genders[] = {"neuter", "male", "female"};
static const char *const item_types[] = {
    "undefined", "light",  "scroll", "wand", "staff", "weapon", "furniture", "missile",
    "treasure",  "armour", "potion", "worn", "other", "trash",  "trap",      "container",
    "note",      "drink",  "key",    "food", "money", "pen",    "boat",      "fountain"};

static const char room_flags[] = "dark death no-mob indoors peaceful soundproof no-track no-magic "
                                 "tunnel private god-room house - atrium - - world-map";
static const char item_flags[] =
    "glow hum no-rent no-donate no-invisible invisible magic no-drop bless anti-good anti-evil "
    "anti-neutral anti-mage anti-cleric anti-thief anti-warrior no-sell quest";
static const char wear_flags[] =
    "take finger neck body head legs feet hands arms shield about waist wrist wield hold";
static const char mob_flags[] =
    "special sentinel scavenger - aware aggressive stay-zone wimpy aggressive-to-evil "
    "aggressive-to-good aggressive-to-neutral memory helper no-charm no-summon no-sleep no-bash "
    "no-blind no-kill";

/* ---- What the three kinds share ---- */

static const char *text_at(const Circle *circle, size_t index)
{
    return buf_text(&circle->texts[index]);
}

static void set_word(json_t *fields, const char *name, const char *word)
{
    json_object_set_new(fields, name, json_string(word));
}

static void tally(Circle *circle, const char *reason)
{
    report_tally(circle->report, source_origin(&circle->source), "%s", reason);
}

static int64_t within(Circle *circle, const char *what, int64_t value, int64_t highest)
{
    int64_t kept = value < 0 ? 0 : min_int(value, highest);
    if (kept != value)
        report_fault(circle->report, "A number is out of range, and the nearest is used",
                     source_origin(&circle->source), "%s %" PRId64, what, value);
    return kept;
}

static const char *word_for(Circle *circle, const char *what, const char *const *words,
                            size_t count, int64_t index)
{
    if (index >= 0 && index < (int64_t)count)
        return words[index];
    report_fault(circle->report, "A kind that the stock server lacks gives way to the default",
                 source_origin(&circle->source), "%s %" PRId64, what, index);
    return words[0];
}

/* Editors write 0 for a lock that has no key. */
static int64_t key_number(int64_t number)
{
    return number <= 0 || number == NOTHING ? NO_NUMBER : number;
}

static bool read_extra(Circle *circle, DraftRecord *record)
{
    Origin origin = source_origin(&circle->source);
    if (!circle_read_strings(circle, 2))
        return false;
    json_t *extra = json_object();
    draft_set_keywords(circle->draft, origin, extra, text_at(circle, 0));
    draft_set_prose(circle->draft, origin, extra, "description", text_at(circle, 1));
    if (json_object_size(extra) == 2)
        draft_take_extra(record, json_incref(extra));
    else
        report_fault(circle->report, "An extra description lacks keywords or text, and is left out",
                     origin, "%s %" PRId64, draft_kind_names[record->kind], record->number);
    json_decref(extra);
    return true;
}

/* Of two extras with one keyword the old servers show the later, and Loam the earlier. */
static void reverse_extras(DraftRecord *record)
{
    json_t *extras = json_object_get(record->fields, "extras"), *reversed = json_array();
    for (size_t i = json_array_size(extras); i-- > 0;)
        json_array_append(reversed, json_array_get(extras, i));
    if (extras)
        json_object_set(record->fields, "extras", reversed);
    json_decref(reversed);
}

/* Whether the line is this letter, alone or before a number. */
static bool is_mark(const char *line, char letter)
{
    return toupper((unsigned char)*line) == letter && !line[1 + strspn(line + 1, " \t0123456789")];
}

/* Reads what begins at a line that only this kind of record has. False if that is broken. */
typedef bool PartReader(Circle *circle, DraftRecord *record, const char *line);

static void finish_record(Circle *circle, DraftRecord *record, PartReader *read_part)
{
    const char *kind = draft_kind_names[record->kind];
    for (const char *line; (line = circle_peek(circle));) {
        circle->source.next++;
        Origin origin = source_origin(&circle->source);
        if (is_mark(line, 'T'))
            report_gap(circle->report, "Triggers: where they are attached", origin,
                       "%s %" PRId64 " has trigger %s", kind, record->number,
                       line + 1 + strspn(line + 1, " \t"));
        else if (!read_part(circle, record, line))
            report_fault(circle->report, "Part of a record cannot be read, and is left out", origin,
                         "%s %" PRId64 ": %s", kind, record->number, circle->problem);
    }
    reverse_extras(record);
}

/* ---- Rooms ---- */

static void name_door(json_t *details)
{
    const char *first = json_string_value(json_array_get(json_object_get(details, "keywords"), 0));
    if (!first || text_equal(first, "door"))
        return;
    Buf name = {0};
    markup_escape(&name, first);
    set_word(details, "name", name.data);
    buf_free(&name);
}

static bool read_exit(Circle *circle, DraftRecord *room, int64_t number)
{
    Origin origin = source_origin(&circle->source);
    LineFields fields;
    if (!circle_read_strings(circle, 2) || !circle_read_fields(circle, &fields, 3))
        return false;
    circle_report_surplus(circle, &fields, 3);
    if (number >= CIRCLE_DIRECTIONS) {
        circle->problem = "an exit's direction is not one of 0 to 9";
        return false;
    }
    int64_t kind = line_number(&fields, 0), to = line_number(&fields, 2);
    DraftExit exit = {
        .origin = origin,
        .direction = circle_directions[number],
        .to = circle->is_tba && to == 0 ? NO_NUMBER : to,
        .key = key_number(line_number(&fields, 1)),
        .door = kind > 0 ? DOOR_OPEN : DOOR_NONE,
        .details = json_object(),
    };
    draft_set_keywords(circle->draft, origin, exit.details, text_at(circle, 1));
    name_door(exit.details);
    draft_set_prose(circle->draft, origin, exit.details, "description", text_at(circle, 0));
    if (kind == DOOR_HIDDEN || kind == DOOR_HIDDEN_PICKPROOF)
        json_object_set_new(exit.details, "hidden", json_true());
    if (kind == DOOR_PICKPROOF || kind == DOOR_HIDDEN_PICKPROOF)
        tally(circle, "Locks that cannot be picked");
    if (kind > DOOR_HIDDEN_PICKPROOF)
        tally(circle, "Doors of a kind that the stock server lacks, which are now plain doors");

    DraftExit *earlier = draft_find_exit(room, exit.direction);
    if (earlier) {
        report_fault(circle->report, "A room has two exits one way; the earlier is left out",
                     earlier->origin, "room %" PRId64 " %s", room->number,
                     directions[exit.direction].name);
        json_decref(earlier->details);
        *earlier = exit;
    } else {
        array_push(&room->exits, exit);
    }
    return true;
}

static bool read_room_part(Circle *circle, DraftRecord *room, const char *line)
{
    if (is_mark(line, 'D') && line[1])
        return read_exit(circle, room, strtoll(line + 1, NULL, 10));
    if (is_mark(line, 'E'))
        return read_extra(circle, room);
    if (!is_mark(line, 'S'))
        circle_report_line(circle, line);
    return true;
}

bool circle_read_room(Circle *circle)
{
    LineFields fields;
    if (!circle_read_strings(circle, 2) || !circle_read_fields(circle, &fields, 1))
        return false;
    if (fields.count < 3) {
        circle->problem = "its line of zone, flags and terrain is too short";
        return false;
    }
    DraftRecord *room = draft_record_new(DRAFT_ROOM, circle->number, circle->origin);
    draft_set_line(circle->draft, room->origin, room->fields, "name", text_at(circle, 0));
    draft_set_prose(circle->draft, room->origin, room->fields, "description", text_at(circle, 1));

    size_t words = fields.count >= 2 + CIRCLE_FLAG_WORDS ? CIRCLE_FLAG_WORDS : 1;
    set_word(
        room->fields, "terrain",
        word_for(circle, "terrain", terrains, COUNT_OF(terrains), line_number(&fields, 1 + words)));
    if (line_flags(&fields, 1) & ROOM_SOUNDPROOF)
        json_object_set_new(room->fields, "soundproof", json_true());
    if (line_flags(&fields, 1) & ROOM_HOUSE)
        json_object_set_new(room->fields, "storage", json_true());
    circle_report_flags(circle, "Room flag", room_flags, &fields, 1, words,
                        ROOM_SOUNDPROOF | ROOM_HOUSE | ROOM_RUNTIME);
    circle_report_surplus(circle, &fields, 2 + words);
    finish_record(circle, room, read_room_part);
    circle_take_record(circle, room);
    return true;
}

/* ---- Items and mobs ---- */

/* Both begin with their keywords, their name and their line in a room. */
static DraftRecord *thing_new(Circle *circle, DraftKind kind)
{
    Draft *draft = circle->draft;
    DraftRecord *thing = draft_record_new(kind, circle->number, circle->origin);
    char *name = circle->texts[1].data;
    if (name && (text_begins(name, "a ") || text_begins(name, "an ") || text_begins(name, "the ")))
        *name = (char)tolower((unsigned char)*name);
    draft_set_line(draft, thing->origin, thing->fields, "name", text_at(circle, 1));
    draft_set_keywords(draft, thing->origin, thing->fields, text_at(circle, 0));
    if (kind == DRAFT_ITEM)
        text_capitalize(&circle->texts[2], 0);
    draft_set_prose(draft, thing->origin, thing->fields, "presence", text_at(circle, 2));
    return thing;
}

static void make_container(Circle *circle, DraftRecord *item, const LineFields *values)
{
    int64_t capacity = line_number(values, 0);
    json_object_set_new(item->fields, "capacity",
                        json_integer(capacity > 0 ? min_int(capacity, HEAVIEST) : HEAVIEST));
    uint64_t lid = line_flags(values, 1);
    if (!(lid & (LID_CLOSEABLE | LID_CLOSED)))
        return;
    DoorState state = !(lid & LID_CLOSED) ? DOOR_OPEN
                      : lid & LID_LOCKED  ? DOOR_LOCKED
                                          : DOOR_CLOSED;
    set_word(item->fields, "lid", door_state_names[state]);
    item->lid_key = key_number(line_number(values, 2));
    if (lid & LID_PICKPROOF)
        tally(circle, "Locks that cannot be picked");
}

static bool read_item_numbers(Circle *circle, DraftRecord *item)
{
    LineFields fields;
    if (!circle_read_fields(circle, &fields, 1))
        return false;
    int64_t type = line_number(&fields, 0);
    size_t words = fields.count > 2 * CIRCLE_FLAG_WORDS ? CIRCLE_FLAG_WORDS : 1;
    if (!(line_flags(&fields, 1 + words) & WEAR_TAKE))
        json_object_set_new(item->fields, "fixed", json_true());
    circle_report_flags(circle, "Item flag", item_flags, &fields, 1, words, 0);
    circle_report_flags(circle, "Item worn on", wear_flags, &fields, 1 + words, words, WEAR_TAKE);
    if (line_flags(&fields, 1 + 2 * words))
        tally(circle, "Item affects");
    circle_report_surplus(circle, &fields, 1 + 3 * words);

    if (!circle_read_fields(circle, &fields, 1))
        return false;
    circle_report_surplus(circle, &fields, 4);
    if (type == TYPE_CONTAINER)
        make_container(circle, item, &fields);
    else if (type != TYPE_KEY && type != TYPE_OTHER)
        report_tally(circle->report, source_origin(&circle->source), "Item type and values: %s",
                     word_for(circle, "item type", item_types, COUNT_OF(item_types), type));
    if (type == TYPE_NOTE)
        draft_set_prose(circle->draft, item->origin, item->fields, "description",
                        text_at(circle, 3));
    else if (circle->texts[3].length > 0)
        report_tally(circle->report, item->origin, "Item messages on use");

    if (!circle_read_fields(circle, &fields, 1))
        return false;
    circle_report_surplus(circle, &fields, 5);
    json_object_set_new(item->fields, "weight",
                        json_integer(within(circle, "weight", line_number(&fields, 0), HEAVIEST)));
    if (line_number(&fields, 1) || line_number(&fields, 2) || line_number(&fields, 3) ||
        line_number(&fields, 4))
        tally(circle, "Item cost, rent, level and timer");
    return true;
}

static bool read_item_part(Circle *circle, DraftRecord *item, const char *line)
{
    if (is_mark(line, 'E'))
        return read_extra(circle, item);
    if (is_mark(line, 'A')) {
        tally(circle, "Item affects");
        LineFields fields;
        return circle_read_fields(circle, &fields, 2);
    }
    circle_report_line(circle, line);
    return true;
}

bool circle_read_item(Circle *circle)
{
    if (!circle_read_strings(circle, 4))
        return false;
    DraftRecord *item = thing_new(circle, DRAFT_ITEM);
    if (!read_item_numbers(circle, item)) {
        draft_record_free(item);
        return false;
    }
    finish_record(circle, item, read_item_part);
    draft_describe_by_extra(item);
    circle_take_record(circle, item);
    return true;
}

static bool read_mob_numbers(Circle *circle, DraftRecord *mob)
{
    LineFields fields;
    if (!circle_read_fields(circle, &fields, 0))
        return false;
    size_t words = fields.count > 2 * CIRCLE_FLAG_WORDS ? CIRCLE_FLAG_WORDS : 1;
    circle_report_flags(circle, "Mob flag", mob_flags, &fields, 0, words, MOB_RUNTIME);
    if (line_flags(&fields, words) || line_number(&fields, 2 * words))
        tally(circle, "Mob affects and alignment");
    circle_report_surplus(circle, &fields, 2 * words + 2);

    if (!circle_read_fields(circle, &fields, 3))
        return false;
    json_object_set_new(
        mob->fields, "level",
        json_integer(within(circle, "level", line_number(&fields, 0), HIGHEST_LEVEL)));
    tally(circle, "Mob combat values, gold, experience and position");
    if (!circle_read_fields(circle, &fields, 2) || !circle_read_fields(circle, &fields, 3))
        return false;
    set_word(mob->fields, "gender",
             word_for(circle, "sex", genders, COUNT_OF(genders), line_number(&fields, 2)));
    circle_report_surplus(circle, &fields, 3);
    return true;
}

/* An enhanced mob goes on with `Name: value` lines, up to an E. */
static bool read_mob_part(Circle *circle, DraftRecord *mob, const char *line)
{
    (void)mob;
    if (strchr(line, ':'))
        tally(circle, "Mob abilities, saving throws and attack types");
    else if (!is_mark(line, 'E'))
        circle_report_line(circle, line);
    return true;
}

bool circle_read_mob(Circle *circle)
{
    if (!circle_read_strings(circle, 4))
        return false;
    DraftRecord *mob = thing_new(circle, DRAFT_MOB);
    draft_set_prose(circle->draft, mob->origin, mob->fields, "description", text_at(circle, 3));
    if (!read_mob_numbers(circle, mob)) {
        draft_record_free(mob);
        return false;
    }
    finish_record(circle, mob, read_mob_part);
    circle_take_record(circle, mob);
    return true;
}
