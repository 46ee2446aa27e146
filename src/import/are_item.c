/* An item's record. The servers read its numbers one by one, however they are laid out; so where
 * there are just as many as in the stock format they are taken in order, and otherwise by line. */
#include "are.h"

#include <ctype.h>

enum { MERC_FIELDS = 10, ROM_FIELDS = 12, LINES = 3 };

/* Where each of the three groups of fields begins. */
typedef struct {
    size_t values, costs;
} Layout;

static bool is_at_part(const char *line)
{
    return *line == '>' || (isalpha((unsigned char)*line) && (!line[1] || strchr(line, '~')));
}

static size_t read_lines(Lexer *lexer, Fields *fields, size_t wanted)
{
    size_t lines = 0;
    for (const char *line; (line = lexer_peek(lexer)) && !is_at_part(line); lines++) {
        bool may_go_on = lexer->dialect != &dialect_smaug && fields->count < wanted;
        if (lines >= LINES ? !may_go_on || isalpha((unsigned char)*line)
                           : lexer->dialect != &dialect_smaug && fields->count == wanted &&
                                 !isdigit((unsigned char)*line))
            break;
        /* Envy has its values as strings, so that a spell can be named. */
        (lines == 1 && strchr(line, '~') ? fields_add_strings : fields_add_line)(fields, line);
        lexer_take_line(lexer);
    }
    return lines;
}

/* ROM 2.4 names the type, and ends with a letter for the condition, as 2.3 already does. */
static bool is_rom(const Fields *fields, size_t costs)
{
    return !field_is_number(fields, 0) ||
           (fields->count > costs + 3 && !field_is_number(fields, costs + 3));
}

static void set_type(Lexer *lexer, ItemFacts *facts, const Fields *fields)
{
    static const char renamed[] = "drink=drinkcon npc_corpse=corpse pc_corpse=corpse";
    const char *types = lexer->dialect->item_types, *word = field_text(fields, 0);
    if (field_is_number(fields, 0))
        lexer_name(lexer, "item type", types, field_number(fields, 0), facts->type);
    else if (!terms_translate(renamed, word, facts->type) &&
             !terms_get(types, terms_find(types, word), facts->type)) {
        report_tally(lexer->report, lexer->origin, "Item type: one that the stock server lacks");
        terms_get(types, 0, facts->type);
    }
}

/* Modified servers add words of flags on either side of it; nearly every item can be taken. */
static size_t find_wear(const Lexer *lexer, const Fields *fields, size_t end)
{
    for (size_t i = 2; i < end && lexer->dialect != &dialect_smaug; i++)
        if (field_flags(fields, i, UPPER_FIRST) & 1)
            return i;
    return 2;
}

static void set_rom_figures(DraftRecord *item, const Fields *fields, size_t costs)
{
    ItemFacts *facts = item->item;
    facts->level = field_number(fields, costs);
    facts->weight = field_number(fields, costs + 1);
    facts->cost = field_number(fields, costs + 2);
    /* ROM 2.4 weighs in tenths of a pound. */
    if (!field_is_number(fields, 0))
        facts->weight = (facts->weight + 9) / 10;
    if (strcmp(facts->type, "weapon") == 0) {
        tags_add_bits(&item->flags,
                      "flaming frost vampiric sharp vorpal twohands shocking poisoned",
                      (uint64_t)facts->values[4] & INT32_MAX);
    } else if (strcmp(facts->type, "money") == 0) {
        facts->values[0] += 100 * facts->values[1];
    } else if (strcmp(facts->type, "portal") == 0) {
        facts->values[0] = facts->values[3];
    }
}

void are_settle_smaug_item(DraftRecord *item)
{
    ItemFacts *facts = item->item;
    if (strcmp(facts->type, "weapon") == 0 && facts->values[1] > 0 && facts->values[2] > 0)
        facts->damage = (OldDice){1, facts->values[2] - facts->values[1] + 1, facts->values[1] - 1};
    else if (strcmp(facts->type, "weapon") == 0)
        facts->follows_level = true;
    if (strcmp(facts->type, "armor") == 0 && facts->values[0] == 0)
        facts->follows_level = true;
    if (strcmp(facts->type, "portal") == 0)
        facts->values[0] = NO_NUMBER;
}

static bool read_numbers(Lexer *lexer, DraftRecord *item)
{
    ItemFacts *facts = item->item;
    Fields fields = {0};
    size_t lines =
        read_lines(lexer, &fields, lexer->dialect == &dialect_rom ? ROM_FIELDS : MERC_FIELDS);
    Layout at = {fields_next_line(&fields, 0), 0};
    at.costs = fields_next_line(&fields, at.values);
    if (lines != LINES && (fields.count == MERC_FIELDS || fields.count == ROM_FIELDS))
        at = (Layout){3, fields.count == ROM_FIELDS ? 8 : 7};
    if (at.costs == fields.count)
        return lexer_fail(lexer, "its lines of numbers are short or missing");

    set_type(lexer, facts, &fields);
    lexer_flags(lexer, &item->flags, lexer->dialect->item_flags, &fields, 1, 1);
    lexer_flags(lexer, &facts->wear, lexer->dialect->wear_flags, &fields,
                find_wear(lexer, &fields, at.values), 1);
    parts_set_values(lexer, item, &fields, at.values, at.costs - at.values);
    if (is_rom(&fields, at.costs)) {
        set_rom_figures(item, &fields, at.costs);
        lexer_report_surplus(lexer, &fields, ROM_FIELDS);
        return true;
    }
    facts->weight = field_number(&fields, at.costs);
    facts->cost = field_number(&fields, at.costs + 1);
    if (lexer->dialect == &dialect_smaug) {
        facts->level = at.values > 4 ? field_number(&fields, 4) : 0;
        are_settle_smaug_item(item);
    } else {
        facts->follows_level = true;
        lexer_report_surplus(lexer, &fields, MERC_FIELDS);
    }
    return true;
}

/* ROM's `F`, and then what it changes, an apply, and flags. */
static bool read_flag_apply(Lexer *lexer, DraftRecord *item)
{
    Fields fields;
    if (!lexer_fields(lexer, &fields, 0))
        return false;
    parts_add_apply(lexer, item, field_number(&fields, 1), field_number(&fields, 2));
    if (*field_text(&fields, 0) == 'A')
        lexer_flags(lexer, &item->affects, lexer->dialect->affects, &fields, 3, 1);
    else
        report_tally(lexer->report, lexer_origin(lexer), "Items that give immunity or weakness");
    return true;
}

static bool read_other(Lexer *lexer, DraftRecord *item, void *context)
{
    (void)context;
    bool is_sound;
    if (programs_read_part(lexer, item, &is_sound))
        return is_sound;
    if (lexer->dialect == &dialect_rom && lexer_take_mark(lexer, 'F'))
        return read_flag_apply(lexer, item);
    const char *line = lexer_take_line(lexer);
    if (*line != '\'') {
        lexer_report_line(lexer, line);
        return true;
    }
    /* SMAUG names the spells on a line of their own, and the numbers then mean nothing. */
    Fields names;
    fields_split(&names, line);
    buf_clear(&item->item->spells);
    for (size_t i = 0; i < names.count; i++)
        parts_add_spell(lexer, item, names.text[i]);
    return true;
}

bool are_read_item(Are *are)
{
    Lexer *lexer = &are->lexer;
    if (!lexer_strings(lexer, 3))
        return false;
    /* ROM's material, or the others' message on use. Some servers have neither. */
    const char *line = lexer_peek(lexer);
    line = line ? line : "";
    Fields fields;
    fields_split(&fields, line);
    buf_clear(&lexer->texts[3]);
    if ((fields_count_numbers(&fields) < 3 || strchr(line, '~')) &&
        !lexer_string(lexer, &lexer->texts[3]))
        return false;
    DraftRecord *item = parts_record_new(lexer, DRAFT_ITEM);
    if (lexer->texts[3].length > 0)
        report_tally(lexer->report, item->origin,
                     lexer->dialect == &dialect_rom ? "Item materials" : "Item messages on use");
    if (!read_numbers(lexer, item)) {
        draft_record_free(item);
        return false;
    }
    parts_read_rest(lexer, item, read_other, are);
    draft_take_record(lexer->draft, are_area(are), item);
    return true;
}
