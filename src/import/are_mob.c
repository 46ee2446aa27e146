/* A mob's record. Modified servers add fields all through it, so its parts are found by their
 * distance from the dice, which nothing else looks like. */
#include "are.h"

#include "loam/base/text.h"

#include <ctype.h>

enum { MERC_FIELDS = 14, ROM_FIELDS = 26 };
enum { ROM_DICE = 6, MERC_DICE = 7 };

static const char removable[] = "act aff off imm res vul for par";

/* ROM's `F aff H` takes flags away from those of the mob's race. */
static bool is_removal(const Fields *fields)
{
    char what[4];
    const char *word = field_text(fields, 1);
    text_next_word(&word, what, sizeof what);
    return fields->count == 3 && strcmp(fields->text[0], "F") == 0 &&
           islower((unsigned char)*what) && terms_find(removable, what) >= 0;
}

static void read_lines(Lexer *lexer, Fields *fields)
{
    for (const char *line; (line = lexer_peek(lexer)) && *line != '>';) {
        Fields own;
        fields_split(&own, line);
        if (is_removal(&own) || (strchr(line, '~') && !field_is_number(&own, 0)))
            return;
        fields_add_line(fields, lexer_take_line(lexer));
    }
}

static size_t find_dice(const Fields *fields)
{
    OldDice dice;
    size_t at = 0;
    while (at < fields->count && !field_dice(fields, at, &dice))
        at++;
    return at;
}

static void set_gender(Lexer *lexer, MobFacts *facts, const Fields *fields, size_t index)
{
    const char *word = field_text(fields, index);
    int64_t number = field_is_number(fields, index) ? field_number(fields, index)
                                                    : max_int(0, terms_find(dialect_genders, word));
    lexer_name(lexer, "sex", dialect_genders, number, facts->gender);
}

/* ---- ROM ---- */

/* What ROM's races give that Loam has a use for. */
static void add_race(DraftRecord *mob, const char *race)
{
    static const char affects[] = "bat=flying dragon=flying song-bird=flying water-fowl=flying "
                                  "wyvern=flying troll=regeneration";
    char name[WORD_SIZE], affect[WORD_SIZE];
    Buf slug = {0};
    draft_add_slug(&slug, race);
    const char *rest = buf_text(&slug);
    if (text_next_word(&rest, name, sizeof name) && terms_translate(affects, name, affect))
        tags_add(&mob->affects, affect);
    buf_free(&slug);
}

static void set_rom_position(MobFacts *facts, const Fields *fields, size_t index)
{
    static const char shortened[] = "sleep=sleeping rest=resting sit=sitting";
    if (field_is_number(fields, index))
        terms_get(dialect_rom.positions, field_number(fields, index), facts->position);
    else if (!terms_translate(shortened, field_text(fields, index), facts->position))
        terms_get(dialect_rom.positions,
                  terms_find(dialect_rom.positions, field_text(fields, index)), facts->position);
}

static void set_rom_numbers(Lexer *lexer, DraftRecord *mob, const Fields *fields, size_t dice)
{
    static const char habits[] = "area_attack backstab bash berserk disarm dodge fade fast kick "
                                 "kick_dirt parry rescue tail trip crush helper assist_align "
                                 "assist_race assist_players assist_guard assist_vnum";
    MobFacts *facts = mob->mob;
    size_t second = fields_next_line(fields, 0);
    bool is_stock = dice == ROM_DICE;
    size_t level = is_stock || fields->begins_line[dice - 2] ? dice - 2 : second;
    lexer_flags(lexer, &mob->flags, dialect_rom.mob_flags, fields, 0, 1);
    if (is_stock || second <= 4)
        lexer_flags(lexer, &mob->affects, dialect_rom.affects, fields, 1, 1);
    if (is_stock || second >= 4)
        facts->alignment = field_number(fields, is_stock ? 2 : second - 2);
    facts->level = field_number(fields, level);
    facts->accuracy = field_number(fields, level + 1);
    field_dice(fields, dice, &facts->vitality);
    field_dice(fields, dice + 2, &facts->damage);
    if (field_is_number(fields, dice + 3))
        terms_get(dialect_rom.attacks, field_number(fields, dice + 3), facts->attack);
    else
        memcpy(facts->attack, field_text(fields, dice + 3),
               strlen(field_text(fields, dice + 3)) + 1);

    bool by_line = fields->count != ROM_FIELDS;
    size_t armour = by_line ? fields_next_line(fields, dice + 3) : dice + 4;
    size_t flags = by_line ? fields_next_line(fields, armour) : armour + 4;
    size_t position = by_line ? fields_next_line(fields, flags) : flags + 4;
    for (size_t i = 0; i < 3; i++)
        facts->armour_class += field_number(fields, armour + i);
    facts->armour_class /= 3;
    lexer_flags(lexer, &mob->flags, habits, fields, flags, 1);
    lexer_flags(lexer, &facts->immunities, dialect_rom.immunities, fields, flags + 1, 1);
    if (field_flags(fields, flags + 2, UPPER_FIRST) || field_flags(fields, flags + 3, UPPER_FIRST))
        report_tally(lexer->report, mob->origin, "Mobs' resistances and weaknesses");
    set_rom_position(facts, fields, position);
    set_gender(lexer, facts, fields, position + 2);
    facts->gold = field_number(fields, position + 3);
    report_tally(lexer->report, mob->origin, "Mobs' race, mana, size and body");
    lexer_report_surplus(lexer, fields, ROM_FIELDS);
}

static void remove_flags(Lexer *lexer, DraftRecord *mob, const Fields *fields)
{
    Tags removed = {0};
    lexer_flags(lexer, &removed, dialect_rom.affects, fields, 2, 1);
    if (text_begins(fields->text[1], "aff"))
        tags_take(&mob->affects, buf_text(&removed));
    buf_free(&removed);
}

/* ---- Merc and SMAUG ---- */

/* SMAUG's newer positions are written with 100 added. */
static void set_smaug_position(MobFacts *facts, int64_t number)
{
    enum { NEWER = 100 };
    terms_get(number < NEWER ? dialect_smaug.positions : "? ? ? ? sleeping ? resting ? sitting",
              number % NEWER, facts->position);
}

/* `first` is the field after the sex. */
static void set_complex_numbers(Lexer *lexer, DraftRecord *mob, const Fields *fields, size_t first)
{
    MobFacts *facts = mob->mob;
    size_t last = first;
    for (int line = 0; line < 3; line++)
        last = fields_next_line(fields, last);
    facts->accuracy += field_number(fields, last);
    facts->damage.plus += field_number(fields, last + 1);
    lexer_flags(lexer, &facts->immunities, dialect_smaug.immunities, fields, last + 4, 1);
    report_tally(lexer->report, mob->origin, "Mob abilities and saving throws");
}

static void set_merc_numbers(Lexer *lexer, DraftRecord *mob, const Fields *fields, size_t dice)
{
    MobFacts *facts = mob->mob;
    size_t second = fields_next_line(fields, 0), letter = 2;
    while (letter < second && field_is_number(fields, letter))
        letter++;
    lexer_flags(lexer, &mob->flags, lexer->dialect->mob_flags, fields, 0, 1);
    lexer_flags(lexer, &mob->affects, lexer->dialect->affects, fields, 1, 1);
    facts->alignment = field_number(fields, dice == MERC_DICE ? 2 : letter - 1);
    facts->level = field_number(fields, dice == MERC_DICE ? 4 : second);
    facts->armour_class = NO_ARMOUR_CLASS;
    if (dice == fields->count) {
        lexer_report_surplus(lexer, fields, 0);
        return;
    }
    size_t gold = dice + 2, position = gold + 2;
    if (fields->count > gold && fields->begins_line[gold] && fields->count != MERC_FIELDS)
        position = fields_next_line(fields, gold);
    facts->gold = field_number(fields, gold);
    set_gender(lexer, facts, fields, position + 2);
    if (lexer->dialect != &dialect_smaug) {
        lexer_report_surplus(lexer, fields, MERC_FIELDS);
        return;
    }
    /* Where Merc ignores these, SMAUG takes those that are not zero. */
    if (field_number(fields, dice - 1))
        facts->armour_class = field_number(fields, dice - 1) / 10;
    field_dice(fields, dice, &facts->vitality);
    field_dice(fields, dice + 1, &facts->damage);
    set_smaug_position(facts, field_number(fields, position));
    if (fields->count > position + 3)
        set_complex_numbers(lexer, mob, fields, position + 3);
}

/* ---- The record ---- */

static bool read_other(Lexer *lexer, DraftRecord *mob, void *context)
{
    (void)context;
    bool is_sound;
    if (programs_read_part(lexer, mob, &is_sound))
        return is_sound;
    const char *line = lexer_take_line(lexer);
    Fields fields;
    fields_split(&fields, line);
    if (is_removal(&fields))
        remove_flags(lexer, mob, &fields);
    else
        lexer_report_line(lexer, line);
    return true;
}

bool are_read_mob(Are *are)
{
    Lexer *lexer = &are->lexer;
    if (!lexer_strings(lexer, 4))
        return false;
    DraftRecord *mob = parts_record_new(lexer, DRAFT_MOB);
    for (bool is_race = true; lexer_peek(lexer) && strchr(lexer_peek(lexer), '~');
         is_race = false) {
        if (!lexer_raw_string(lexer, &lexer->texts[0]))
            break;
        if (is_race)
            add_race(mob, lexer_text(lexer, 0));
        else
            lexer_report_line(lexer, lexer_text(lexer, 0));
    }
    Fields fields = {0};
    read_lines(lexer, &fields);
    if (fields.count < ROM_DICE) {
        draft_record_free(mob);
        return lexer_fail(lexer, "its lines of numbers are short or missing");
    }
    size_t dice = find_dice(&fields);
    OldDice third;
    if (dice >= 2 && field_dice(&fields, dice + 2, &third))
        set_rom_numbers(lexer, mob, &fields, dice);
    else
        set_merc_numbers(lexer, mob, &fields, dice < 2 ? fields.count : dice);
    parts_read_rest(lexer, mob, read_other, are);
    draft_take_record(lexer->draft, are_area(are), mob);
    return true;
}
