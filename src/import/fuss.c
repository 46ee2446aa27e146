/* SMAUG's keyed format, which SmaugFUSS brought: each line of a record is a key and its value, and
 * exits, extras and programs are blocks within it. */
#include "are.h"

#include "loam/base/text.h"

/* The values of a block by their keys in lower case, and the blocks and repeated keys within it. */
typedef struct Block Block;
struct Block {
    char name[WORD_SIZE];
    Origin origin;
    json_t *values;
    ARRAY(Block) parts;
};

static void free_block(Block *block)
{
    array_each (part, &block->parts)
        free_block(part);
    array_free(&block->parts);
    json_decref(block->values);
}

/* ---- Reading ---- */

static void read_value(Lexer *lexer, Block *block)
{
    static const char prose[] = "name short long desc action exdesc keywords exdesckey";
    char word[WORD_SIZE];
    lexer_word(lexer, word);
    Origin origin = lexer_origin(lexer);
    Buf key = {0}, *value = &lexer->texts[0];
    text_add_lower(&key, word);
    buf_clear(value);
    if (terms_find(prose, word) >= 0) {
        lexer_string(lexer, value);
    } else if (terms_find("comlist arglist", word) >= 0) {
        lexer_raw_string(lexer, value);
    } else if (lexer->source.next < lexer->line) {
        const char *line = lexer_take_line(lexer);
        buf_add_bytes(value, line, strcspn(line, "~"));
    }
    json_t *values = block->values;
    if (terms_find("reset affect affectdata", word) >= 0) {
        Block part = {.origin = origin, .values = values = json_object()};
        memcpy(part.name, word, sizeof word);
        array_push(&block->parts, part);
    } else if (text_equal(word, "comlist")) {
        block->origin = origin;
    }
    json_object_set_new_nocheck(values, buf_text(&key), json_string_nocheck(buf_text(value)));
    buf_free(&key);
}

/* Up to its end mark or, where that is missing, the next record. */
static Block read_block(Lexer *lexer, const char *name, bool is_record)
{
    Block block = {.origin = lexer_origin(lexer), .values = json_object()};
    text_next_word(&name, block.name, sizeof block.name);
    for (const char *line; (line = lexer_peek_any(lexer));) {
        if (*line == '$') {
            lexer_report_line(lexer, lexer_take_line(lexer));
        } else if (*line != '#') {
            read_value(lexer, &block);
        } else if (is_record && terms_find("#exit #exdesc #mudprog", line) >= 0) {
            Block part = read_block(lexer, lexer_take_line(lexer), false);
            array_push(&block.parts, part);
        } else {
            bool is_own_end = is_record ? terms_find("#endroom #endobject #endmobile", line) >= 0
                                        : terms_find("#endexit #endexdesc #endprog", line) >= 0;
            if (is_own_end)
                lexer_take_line(lexer);
            break;
        }
    }
    return block;
}

/* Each value is used once; those that are left are reported. */
static const char *take(Lexer *lexer, Block *block, const char *key, size_t slot)
{
    const char *value = json_string_value(json_object_get(block->values, key));
    buf_clear(&lexer->texts[slot]);
    buf_add(&lexer->texts[slot], value ? value : "");
    json_object_del(block->values, key);
    return lexer_text(lexer, slot);
}

static const Fields *take_fields(Lexer *lexer, Block *block, const char *key, Fields *fields)
{
    fields_split(fields, take(lexer, block, key, 0));
    return fields;
}

static int64_t take_number(Lexer *lexer, Block *block, const char *key)
{
    Fields fields;
    return field_number(take_fields(lexer, block, key, &fields), 0);
}

static void take_flags(Lexer *lexer, Block *block, const char *key, Tags *tags)
{
    tags_add(tags, take(lexer, block, key, 0));
    tags_take(tags, "npc inventory _dual_ _track_");
}

/* ---- The blocks within a record ---- */

static void add_exit(Lexer *lexer, DraftRecord *room, Block *block)
{
    int64_t number = terms_find("north east south west up down northeast northwest southeast "
                                "southwest somewhere",
                                take(lexer, block, "direction", 0));
    if (number < 0) {
        report_fault(lexer->report, "Part of a record cannot be read, and is left out",
                     block->origin, "room %" PRId64 ": an exit has no direction", room->number);
        return;
    }
    take(lexer, block, "desc", 0);
    take(lexer, block, "keywords", 1);
    DraftExit exit = parts_exit_new(lexer, block->origin);
    if (number < OLD_DIRECTIONS)
        exit.direction = dialect_smaug.directions[number];
    exit.to = take_number(lexer, block, "toroom");
    exit.key = take_number(lexer, block, "key");
    take_flags(lexer, block, "flags", &exit.flags);
    parts_take_exit(lexer, room, exit);
}

static void add_part(Are *are, DraftRecord *record, Block *part)
{
    Lexer *lexer = &are->lexer;
    Fields fields;
    lexer->line = part->origin.line;
    if (text_equal(part->name, "#exit") && record->kind == DRAFT_ROOM) {
        add_exit(lexer, record, part);
    } else if (text_equal(part->name, "#exdesc") && record->kind != DRAFT_MOB) {
        draft_add_extra(lexer->draft, part->origin, record, take(lexer, part, "exdesckey", 0),
                        take(lexer, part, "exdesc", 1));
    } else if (text_equal(part->name, "#mudprog")) {
        programs_add(lexer, record, part->origin, take(lexer, part, "progtype", 0),
                     take(lexer, part, "arglist", 1), take(lexer, part, "comlist", 2));
    } else if (text_equal(part->name, "reset") && *take(lexer, part, "reset", 0)) {
        parts_add_reset(lexer, are_area(are), lexer_text(lexer, 0));
    } else if (text_equal(part->name, "affect") && record->item) {
        take_fields(lexer, part, "affect", &fields);
        parts_add_apply(lexer, record, field_number(&fields, 3), field_number(&fields, 2));
    }
}

static void report_rest(Lexer *lexer, const Block *block, const char *what)
{
    for (void *at = json_object_iter(block->values); at;
         at = json_object_iter_next(block->values, at))
        report_tally(lexer->report, block->origin, "%s setting: %s", what,
                     json_object_iter_key(at));
}

/* ---- Records ---- */

typedef void Filler(Are *are, DraftRecord *record, Block *block);

static void read_record(Are *are, DraftKind kind, Filler *fill)
{
    static const char *const titles[DRAFT_KINDS] = {"Room", "Item", "Mob"};
    static const char *const keys[DRAFT_KINDS][4] = {{"name", "desc", "", ""},
                                                     {"keywords", "short", "long", ""},
                                                     {"keywords", "short", "long", "desc"}};
    Lexer *lexer = &are->lexer;
    Block block = read_block(lexer, "", true);
    lexer->origin = block.origin;
    lexer->number = take_number(lexer, &block, "vnum");
    if (lexer->number <= 0) {
        lexer_fail(lexer, "it has no Vnum");
        lexer_report_record(lexer, draft_kind_names[kind]);
        free_block(&block);
        return;
    }
    lexer->line = block.origin.line;
    for (size_t i = 0; i < COUNT_OF(keys[kind]); i++)
        take(lexer, &block, keys[kind][i], i);
    DraftRecord *record = parts_record_new(lexer, kind);
    fill(are, record, &block);
    report_rest(lexer, &block, titles[kind]);
    array_each (part, &block.parts) {
        add_part(are, record, part);
        report_rest(lexer, part, titles[kind]);
    }
    draft_take_record(lexer->draft, are_area(are), record);
    free_block(&block);
}

static void fill_room(Are *are, DraftRecord *room, Block *block)
{
    Lexer *lexer = &are->lexer;
    const char *sector = take(lexer, block, "sector", 0);
    parts_set_terrain(lexer, room, *sector ? terms_find(dialect_smaug.terrains, sector) : 0);
    take_flags(lexer, block, "flags", &room->flags);
}

static void fill_item(Are *are, DraftRecord *item, Block *block)
{
    Lexer *lexer = &are->lexer;
    ItemFacts *facts = item->item;
    Fields fields;
    const char *types = dialect_smaug.item_types;
    if (!terms_get(types, terms_find(types, take(lexer, block, "type", 0)), facts->type)) {
        terms_get(types, 0, facts->type);
        report_tally(lexer->report, item->origin, "Item type: %s", lexer_text(lexer, 0));
    }
    take_flags(lexer, block, "flags", &item->flags);
    take_flags(lexer, block, "wflags", &facts->wear);
    parts_set_values(lexer, item, take_fields(lexer, block, "values", &fields), 0, ITEM_VALUES);
    if (take_fields(lexer, block, "spells", &fields)->count > 0)
        buf_clear(&facts->spells);
    for (size_t i = 0; i < fields.count; i++)
        parts_add_spell(lexer, item, fields.text[i]);
    facts->weight = field_number(take_fields(lexer, block, "stats", &fields), 0);
    facts->cost = field_number(&fields, 1);
    facts->level = field_number(&fields, 3);
    are_settle_smaug_item(item);
}

static OldDice take_dice(Lexer *lexer, Block *block, const char *key)
{
    Fields fields;
    take_fields(lexer, block, key, &fields);
    return (OldDice){field_number(&fields, 0), field_number(&fields, 1), field_number(&fields, 2)};
}

static void fill_mob(Are *are, DraftRecord *mob, Block *block)
{
    Lexer *lexer = &are->lexer;
    MobFacts *facts = mob->mob;
    Fields fields;
    take_flags(lexer, block, "actflags", &mob->flags);
    take_flags(lexer, block, "affected", &mob->affects);
    take_flags(lexer, block, "immune", &facts->immunities);
    take_flags(lexer, block, "specfun", &facts->specials);
    terms_get(dialect_genders,
              max_int(0, terms_find(dialect_genders, take(lexer, block, "gender", 0))),
              facts->gender);
    terms_get(dialect_smaug.positions,
              terms_find(dialect_smaug.positions, take(lexer, block, "position", 0)),
              facts->position);
    take(lexer, block, "defpos", 0);
    facts->alignment = field_number(take_fields(lexer, block, "stats1", &fields), 0);
    facts->level = field_number(&fields, 1);
    facts->armour_class =
        field_number(&fields, 3) ? field_number(&fields, 3) / 10 : NO_ARMOUR_CLASS;
    facts->gold = field_number(&fields, 4);
    facts->vitality = take_dice(lexer, block, "stats2");
    facts->damage = take_dice(lexer, block, "stats3");
    facts->accuracy = field_number(take_fields(lexer, block, "stats4", &fields), 3);
    facts->damage.plus += field_number(&fields, 4);
    if (take_fields(lexer, block, "shopdata", &fields)->count > 0)
        are_add_shop(are, mob->number, &fields, 0);
}

void fuss_read_room(Are *are)
{
    read_record(are, DRAFT_ROOM, fill_room);
}

void fuss_read_item(Are *are)
{
    read_record(are, DRAFT_ITEM, fill_item);
}

void fuss_read_mob(Are *are)
{
    read_record(are, DRAFT_MOB, fill_mob);
}
