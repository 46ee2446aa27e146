#include "convert.h"

enum { MOST_DICE = 1000, MOST_SIDES = 50000, MOST_PLUS = 50000000, FIRST_REAL_ROOM = 100 };

void convert_set_word(json_t *fields, const char *name, const char *word)
{
    json_object_set_new(fields, name, json_string(word));
}

void convert_set_number(json_t *fields, const char *name, int64_t number)
{
    if (number)
        json_object_set_new(fields, name, json_integer(number));
}

void convert_set_flag(json_t *fields, const char *name, Tags *tags, const char *flags)
{
    if (tags_take(tags, flags))
        json_object_set_new(fields, name, json_true());
}

void convert_add_word(json_t *fields, const char *name, const char *word)
{
    if (!json_object_get(fields, name))
        json_object_set_new(fields, name, json_array());
    json_t *list = json_object_get(fields, name);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(json_string_value(json_array_get(list, i)), word) == 0)
            return;
    json_array_append_new(list, json_string(word));
}

void convert_set_dice(json_t *fields, const char *name, OldDice dice)
{
    int64_t count = min_int(dice.count, MOST_DICE), sides = min_int(dice.sides, MOST_SIDES);
    int64_t plus = max_int(-MOST_PLUS, min_int(dice.plus, MOST_PLUS));
    if (count > 0 && sides > 1 && plus != 0) {
        json_object_set_new(fields, name,
                            json_sprintf("%" PRId64 "d%" PRId64 "%+" PRId64, count, sides, plus));
    } else if (count > 0 && sides > 1) {
        json_object_set_new(fields, name, json_sprintf("%" PRId64 "d%" PRId64, count, sides));
    } else {
        plus += count > 0 && sides == 1 ? count : 0;
        if (plus > 0)
            json_object_set_new(fields, name, json_sprintf("%" PRId64, plus));
    }
}

OldDice convert_dice_between(int64_t least, int64_t most)
{
    return (OldDice){1, max_int(1, most - least + 1), least - 1};
}

int64_t convert_within(Draft *draft, const DraftRecord *record, const char *what, int64_t value,
                       int64_t highest)
{
    int64_t kept = value < 0 ? 0 : min_int(value, highest);
    if (kept != value)
        report_fault(&draft->report, "A number is out of range, and the nearest is used",
                     record->origin, "%s %" PRId64 ": %s %" PRId64, draft_kind_names[record->kind],
                     record->number, what, value);
    return kept;
}

void convert_set_key(Draft *draft, const DraftRecord *owner, Origin origin, json_t *fields,
                     const char *name, int64_t number)
{
    const DraftRecord *key = draft_find(draft, DRAFT_ITEM, number);
    if (key)
        json_object_set_new(fields, name, draft_reference_new(owner->area, key));
    else if (number != NO_NUMBER)
        report_fault(&draft->report, "A lock's key is no item, so nothing unlocks it", origin,
                     "%s %" PRId64 " needs key %" PRId64, draft_kind_names[owner->kind],
                     owner->number, number);
}

/* ---- The start ---- */

/* The lowest numbers are the servers' own limbo. */
static int fitness(const DraftRecord *room)
{
    bool is_fit =
        json_object_get(room->fields, "exits") && !json_object_get(room->fields, "deadly");
    return 2 * is_fit + (room->number >= FIRST_REAL_ROOM);
}

static const DraftRecord *choose_start(const Draft *draft)
{
    const DraftRecord *start = draft->start ? draft_find(draft, DRAFT_ROOM, draft->start) : NULL;
    start = start ? start : draft_find(draft, DRAFT_ROOM, draft->dialect->start_room);
    start = start ? start : draft_find(draft, DRAFT_ROOM, dialect_merc.start_room);
    if (start)
        return start;
    map_each (entry, &draft->records[DRAFT_ROOM]) {
        const DraftRecord *room = entry->value;
        if (!start || fitness(room) > fitness(start) ||
            (fitness(room) == fitness(start) && room->number < start->number))
            start = room;
    }
    return start;
}

void draft_convert(Draft *draft)
{
    static void (*const mappers[DRAFT_KINDS])(Draft *, DraftRecord *) = {convert_room, convert_item,
                                                                         convert_mob};
    array_each (area, &draft->areas)
        for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++)
            array_each (record, &(*area)->records[kind])
                mappers[kind](draft, *record);
    array_each (shop, &draft->shops)
        convert_shop(draft, *shop);
    const DraftRecord *start = choose_start(draft);
    json_object_set_new(start->area->fields, "start", draft_reference_new(start->area, start));
}
