#include "parts.h"

#include "loam/base/text.h"

#include <ctype.h>
#include <inttypes.h>

enum { SOMEWHERE = 10, NOTHING = 65535 };

DraftRecord *parts_record_new(Lexer *lexer, DraftKind kind)
{
    Draft *draft = lexer->draft;
    DraftRecord *record = draft_record_new(kind, lexer->number, lexer->origin, lexer->dialect);
    if (kind == DRAFT_ROOM) {
        draft_set_line(draft, lexer->origin, record->fields, "name", lexer_text(lexer, 0));
        draft_set_prose(draft, lexer->origin, record->fields, "description", lexer_text(lexer, 1));
        return record;
    }
    char *name = lexer->texts[1].data;
    if (name && (text_begins(name, "a ") || text_begins(name, "an ") || text_begins(name, "the ")))
        *name = (char)tolower((unsigned char)*name);
    draft_set_line(draft, lexer->origin, record->fields, "name", lexer_text(lexer, 1));
    draft_set_keywords(draft, lexer->origin, record->fields, lexer_text(lexer, 0));
    text_capitalize(&lexer->texts[2], 0);
    draft_set_prose(draft, lexer->origin, record->fields, "presence", lexer_text(lexer, 2));
    if (kind == DRAFT_MOB)
        draft_set_prose(draft, lexer->origin, record->fields, "description", lexer_text(lexer, 3));
    return record;
}

/* ---- Rooms ---- */

void parts_set_terrain(Lexer *lexer, DraftRecord *room, int64_t number)
{
    static const char renamed[] = "water_swim=water water_noswim=deep-water dunno=field "
                                  "oceanfloor=underwater underground=cave lava=desert swamp=marsh";
    char old[WORD_SIZE], word[WORD_SIZE];
    lexer_name(lexer, "terrain", lexer->dialect->terrains, number, old);
    /* The terrains that servers add are roads, deserts and the like. */
    if (number > 0 && !terms_get(lexer->dialect->terrains, number, old))
        terms_get("field", 0, old);
    json_object_set_new(room->fields, "terrain",
                        json_string(terms_translate(renamed, old, word) ? word : old));
}

DraftExit parts_exit_new(Lexer *lexer, Origin origin)
{
    DraftExit exit = {origin, NO_DIRECTION, NO_NUMBER, NO_NUMBER, .details = json_object()};
    draft_set_keywords(lexer->draft, origin, exit.details, lexer_text(lexer, 1));
    draft_set_prose(lexer->draft, origin, exit.details, "description", lexer_text(lexer, 0));
    return exit;
}

void parts_take_exit(Lexer *lexer, DraftRecord *room, DraftExit exit)
{
    /* Editors write 0 for a lock that has no key, and all but CircleMUD for no room. */
    if (exit.key <= 0 || exit.key == NOTHING)
        exit.key = NO_NUMBER;
    if (exit.to == 0 && lexer->dialect != &dialect_circle)
        exit.to = NO_NUMBER;
    bool is_door = tags_take(&exit.flags, "isdoor"), is_locked = tags_take(&exit.flags, "locked");
    if (tags_take(&exit.flags, "closed"))
        exit.door = is_locked ? DOOR_LOCKED : DOOR_CLOSED;
    else
        exit.door = is_door ? DOOR_OPEN : DOOR_NONE;
    draft_take_exit(lexer->draft, room, exit);
}

static void add_door_flags(const Lexer *lexer, Tags *flags, const Fields *fields)
{
    char kind[WORD_SIZE];
    if (!terms_get(lexer->dialect->door_kinds, field_number(fields, 0), kind)) {
        if (!strchr(lexer->dialect->exit_flags, ' '))
            tags_add(flags, "isdoor");
        lexer_flags(lexer, flags, lexer->dialect->exit_flags, fields, 0, 1);
    }
    for (char *comma = kind; (comma = strchr(comma, ','));)
        *comma = ' ';
    tags_add(flags, kind);
}

static bool read_exit(Lexer *lexer, DraftRecord *room)
{
    Origin origin = lexer_origin(lexer);
    const char *line = lexer_peek(lexer);
    if (!line || !isdigit((unsigned char)*line))
        return lexer_fail(lexer, "an exit has no direction");
    char *end;
    int64_t number = strtoll(line, &end, 10);
    lexer_take(lexer, (size_t)(end - line));
    Fields fields;
    if (!lexer_strings(lexer, 2))
        return false;
    /* Some editors write the kind of door as letters. */
    line = lexer_peek(lexer);
    line = line ? line : "";
    fields_split(&fields, line);
    if (field_is_number(&fields, 1) && field_is_number(&fields, 2) && !strchr(line, '~'))
        lexer_take_line(lexer);
    else if (!lexer_fields(lexer, &fields, 3))
        return false;
    if (fields.count > 3 && !field_is_number(&fields, 3) && *fields.text[3] == 'S')
        fields.count = 3;
    lexer_report_surplus(lexer, &fields, lexer->dialect == &dialect_smaug ? 6 : 3);
    if (number >= OLD_DIRECTIONS && (number != SOMEWHERE || lexer->dialect != &dialect_smaug))
        return lexer_fail(lexer, "an exit's direction is not one of 0 to 9");

    DraftExit exit = parts_exit_new(lexer, origin);
    if (number < OLD_DIRECTIONS)
        exit.direction = lexer->dialect->directions[number];
    exit.key = field_number(&fields, 1);
    exit.to = field_number(&fields, 2);
    add_door_flags(lexer, &exit.flags, &fields);
    if (!field_is_number(&fields, 0))
        lexer_flags(lexer, &exit.flags, lexer->dialect->exit_flags, &fields, 0, 1);
    if (lexer->dialect == &dialect_smaug && field_number(&fields, 5))
        tags_add(&exit.flags, "current");
    parts_take_exit(lexer, room, exit);
    return true;
}

/* ---- Items ---- */

static void copy_name(char word[WORD_SIZE], const char *name)
{
    size_t length = 0;
    for (; name[length] && length < WORD_SIZE - 1; length++)
        word[length] = isalnum((unsigned char)name[length]) && (unsigned char)name[length] < 0x80
                           ? (char)tolower(name[length])
                           : '-';
    word[length] = '\0';
}

void parts_add_spell(Lexer *lexer, DraftRecord *item, const char *number_or_name)
{
    char name[WORD_SIZE];
    int64_t number;
    if (!text_to_int(number_or_name, &number))
        copy_name(name, number_or_name);
    else if (number <= 0)
        return;
    else if (!dialect_spell(lexer->dialect, number, name))
        copy_name(name, "unknown");
    if (strcmp(name, "none") != 0 && strcmp(name, "reserved") != 0)
        tags_add(&item->item->spells, name);
}

static void set_substance(Lexer *lexer, ItemFacts *facts, const char *what, const char *names,
                          const Fields *fields, size_t index)
{
    if (field_is_number(fields, index))
        lexer_name(lexer, what, names, field_number(fields, index), facts->substance);
    else
        copy_name(facts->substance, field_text(fields, index));
}

void parts_set_values(Lexer *lexer, DraftRecord *item, const Fields *fields, size_t first,
                      size_t count)
{
    ItemFacts *facts = item->item;
    for (size_t i = 0; i < count && i < ITEM_VALUES; i++)
        facts->values[i] =
            field_is_number(fields, first + i)
                ? field_number(fields, first + i)
                : (int64_t)(field_flags(fields, first + i, lexer->dialect->letters) & INT32_MAX);
    if (terms_find("potion pill scroll", facts->type) >= 0) {
        for (size_t i = 1; i < count && i < (lexer->dialect == &dialect_rom ? 5 : 4); i++)
            parts_add_spell(lexer, item, field_text(fields, first + i));
    } else if (terms_find("wand staff", facts->type) >= 0 && count > 3) {
        parts_add_spell(lexer, item, field_text(fields, first + 3));
    } else if (terms_find("drinkcon fountain", facts->type) >= 0 && count > 2) {
        set_substance(lexer, facts, "liquid", dialect_liquids, fields, first + 2);
    } else if (strcmp(facts->type, "weapon") == 0 && count > 3) {
        facts->damage = (OldDice){facts->values[1], facts->values[2], 0};
        set_substance(lexer, facts, "attack", lexer->dialect->attacks, fields, first + 3);
    }
}

void parts_add_apply(Lexer *lexer, DraftRecord *item, int64_t location, int64_t amount)
{
    ItemApply apply = {lexer_origin(lexer), .amount = amount};
    if (!terms_get(lexer->dialect->applies, location, apply.what))
        copy_name(apply.what, "other");
    if (strcmp(apply.what, "affected") == 0)
        tags_add_bits(&item->affects, lexer->dialect->affects, (uint32_t)amount);
    else if (amount != 0 && location != 0)
        array_push(&item->item->applies, apply);
}

/* ---- Resets ---- */

/* How many numbers follow the flag of a reset that is understood; otherwise -1. */
static int count_arguments(const Dialect *dialect, char letter)
{
    if (strchr(dialect->is_circle ? "TV" : dialect == &dialect_smaug ? "THB" : "", letter))
        return 1;
    return strchr("MOEPD", letter) ? 3 : strchr("GR", letter) ? 2 : -1;
}

void parts_add_reset(Lexer *lexer, DraftArea *area, const char *line)
{
    Fields fields;
    fields_split(&fields, line + 1);
    DraftReset reset = {lexer_origin(lexer),
                        lexer->dialect,
                        (char)toupper((unsigned char)*line),
                        field_number(&fields, 0),
                        {0}};
    size_t numbers = fields_count_numbers(&fields);
    for (size_t i = 0; i < COUNT_OF(reset.args) && i + 1 < numbers; i++)
        reset.args[i] = field_number(&fields, i + 1);
    int arguments = count_arguments(lexer->dialect, reset.letter);
    if (arguments < 0 || (int)numbers <= arguments) {
        report_fault(lexer->report, "A reset cannot be read, and is left out", reset.origin, "%s",
                     line);
        reset.letter = '\0';
    }
    lexer->draft->counts.resets++;
    array_push(&area->resets, reset);
}

/* ---- The rest of a record ---- */

static bool read_part(Lexer *lexer, DraftRecord *record, PartReader *read_other, void *context)
{
    if (record->kind == DRAFT_ROOM && lexer_take_mark(lexer, 'D'))
        return read_exit(lexer, record);
    if (record->kind == DRAFT_ROOM && lexer_take_mark(lexer, 'S'))
        return true;
    if (record->kind != DRAFT_MOB && lexer_take_mark(lexer, 'E')) {
        Origin origin = lexer_origin(lexer);
        if (!lexer_strings(lexer, 2))
            return false;
        draft_add_extra(lexer->draft, origin, record, lexer_text(lexer, 0), lexer_text(lexer, 1));
        return true;
    }
    if (record->kind == DRAFT_ITEM && lexer_take_mark(lexer, 'A')) {
        Fields fields;
        if (!lexer_fields(lexer, &fields, 2))
            return false;
        parts_add_apply(lexer, record, field_number(&fields, 0), field_number(&fields, 1));
        return true;
    }
    return read_other(lexer, record, context);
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

void parts_read_rest(Lexer *lexer, DraftRecord *record, PartReader *read_other, void *context)
{
    while (lexer_peek(lexer)) {
        Origin origin = {lexer->source.name, lexer->source.next + 1};
        if (!read_part(lexer, record, read_other, context))
            report_fault(lexer->report, "Part of a record cannot be read, and is left out", origin,
                         "%s %" PRId64 ": %s", draft_kind_names[record->kind], record->number,
                         lexer->problem);
    }
    if (lexer->dialect != &dialect_smaug)
        reverse_extras(record);
}
