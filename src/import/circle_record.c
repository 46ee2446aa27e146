/* The records of rooms, items, mobs and triggers. Once its fixed part is read a record arrives, and
 * a fault in what follows loses only the rest. */
#include "circle.h"
#include "programs.h"
#include "script.h"

#include "loam/base/text.h"

enum { NOVICE_THAC0 = 20 };

/* An enhanced mob goes on with `Name: value` lines, up to an E. */
static void read_ability(Lexer *lexer, DraftRecord *mob, const char *line)
{
    if (text_begins(line, "BareHandAttack"))
        lexer_name(lexer, "attack", lexer->dialect->attacks,
                   strtoll(strchr(line, ':') + 1, NULL, 10), mob->mob->attack);
    else
        report_tally(lexer->report, lexer_origin(lexer), "Mob abilities and saving throws");
}

static bool read_other(Lexer *lexer, DraftRecord *record, void *context)
{
    (void)context;
    bool is_sound;
    if (programs_read_part(lexer, record, &is_sound))
        return is_sound;
    if (lexer_take_mark(lexer, 'T')) {
        Fields fields;
        if (!lexer_fields(lexer, &fields, 1))
            return false;
        array_push(&record->attachments,
                   (DraftAttachment){lexer_origin(lexer), field_number(&fields, 0), NULL, NULL});
    } else if (record->mob && strchr(lexer_peek(lexer), ':')) {
        read_ability(lexer, record, lexer_take_line(lexer));
    } else if (!record->mob || !lexer_take_mark(lexer, 'E')) {
        lexer_report_line(lexer, lexer_take_line(lexer));
    }
    return true;
}

static bool finish(Circle *circle, DraftRecord *record, bool is_sound)
{
    if (!is_sound) {
        draft_record_free(record);
        return false;
    }
    parts_read_rest(&circle->lexer, record, read_other, NULL);
    const CircleZone *zone = circle_zone_of(circle, record->number);
    bool is_outside = record->number < zone->bottom || record->number > zone->top;
    if (is_outside && record->kind == DRAFT_ROOM)
        report_fault(circle->lexer.report, "A room lies in no zone, and joins the next one",
                     record->origin, "room %" PRId64 " joins zone %" PRId64, record->number,
                     zone->area->number);
    draft_take_record(circle->lexer.draft, zone->area, record);
    return true;
}

/* tbaMUD has four words for each set of flags, and still reads records that have one. */
static size_t count_words(const Fields *fields)
{
    return fields->count > 2 * CIRCLE_FLAG_WORDS ? CIRCLE_FLAG_WORDS : 1;
}

static void add_affects(Lexer *lexer, DraftRecord *record, const Fields *fields, size_t first)
{
    size_t words = count_words(fields);
    lexer_flags(lexer, &record->affects, (words > 1 ? dialect_tba : dialect_circle).affects, fields,
                first, words);
}

bool circle_read_room(Circle *circle)
{
    Lexer *lexer = &circle->lexer;
    Fields fields;
    if (!lexer_strings(lexer, 2) || !lexer_fields(lexer, &fields, 1))
        return false;
    if (fields.count < 3)
        return lexer_fail(lexer, "its line of zone, flags and terrain is too short");
    DraftRecord *room = parts_record_new(lexer, DRAFT_ROOM);
    size_t words = fields.count >= 2 + CIRCLE_FLAG_WORDS ? CIRCLE_FLAG_WORDS : 1;
    parts_set_terrain(lexer, room, field_number(&fields, 1 + words));
    lexer_flags(lexer, &room->flags, lexer->dialect->room_flags, &fields, 1, words);
    lexer_report_surplus(lexer, &fields, 2 + words);
    return finish(circle, room, true);
}

static bool read_item_numbers(Lexer *lexer, DraftRecord *item)
{
    ItemFacts *facts = item->item;
    Fields fields;
    if (!lexer_fields(lexer, &fields, 1))
        return false;
    size_t words = count_words(&fields);
    lexer_name(lexer, "item type", lexer->dialect->item_types, field_number(&fields, 0),
               facts->type);
    lexer_flags(lexer, &item->flags, lexer->dialect->item_flags, &fields, 1, words);
    lexer_flags(lexer, &facts->wear, lexer->dialect->wear_flags, &fields, 1 + words, words);
    add_affects(lexer, item, &fields, 1 + 2 * words);
    lexer_report_surplus(lexer, &fields, 1 + 3 * words);
    if (strcmp(facts->type, "note") == 0)
        draft_set_prose(lexer->draft, item->origin, item->fields, "description",
                        lexer_text(lexer, 3));
    else if (lexer->texts[3].length > 0)
        report_tally(lexer->report, item->origin, "Item messages on use");

    if (!lexer_fields(lexer, &fields, 1))
        return false;
    parts_set_values(lexer, item, &fields, 0, 4);
    lexer_report_surplus(lexer, &fields, 4);

    if (!lexer_fields(lexer, &fields, 1))
        return false;
    facts->weight = field_number(&fields, 0);
    facts->cost = field_number(&fields, 1);
    facts->level = field_number(&fields, 3);
    facts->timer = field_number(&fields, 4);
    if (field_number(&fields, 2) > 0)
        tags_add(&item->flags, "rent");
    lexer_report_surplus(lexer, &fields, 5);
    return true;
}

bool circle_read_item(Circle *circle)
{
    if (!lexer_strings(&circle->lexer, 4))
        return false;
    DraftRecord *item = parts_record_new(&circle->lexer, DRAFT_ITEM);
    return finish(circle, item, read_item_numbers(&circle->lexer, item));
}

static bool read_mob_numbers(Lexer *lexer, DraftRecord *mob)
{
    MobFacts *facts = mob->mob;
    Fields fields;
    if (!lexer_fields(lexer, &fields, 0))
        return false;
    size_t words = count_words(&fields);
    lexer_flags(lexer, &mob->flags, lexer->dialect->mob_flags, &fields, 0, words);
    add_affects(lexer, mob, &fields, words);
    facts->alignment = field_number(&fields, 2 * words);
    lexer_report_surplus(lexer, &fields, 2 * words + 2);

    if (!lexer_fields(lexer, &fields, 3))
        return false;
    facts->level = field_number(&fields, 0);
    facts->accuracy = NOVICE_THAC0 - field_number(&fields, 1);
    facts->armour_class = field_number(&fields, 2);
    field_dice(&fields, 3, &facts->vitality);
    field_dice(&fields, 4, &facts->damage);
    lexer_report_surplus(lexer, &fields, 5);

    if (!lexer_fields(lexer, &fields, 1))
        return false;
    facts->gold = field_number(&fields, 0);
    if (field_number(&fields, 1) > 0)
        report_tally(lexer->report, lexer_origin(lexer),
                     "Mobs' experience; it follows their level");
    lexer_report_surplus(lexer, &fields, 2);
    if (!lexer_fields(lexer, &fields, 3))
        return false;
    terms_get(lexer->dialect->positions, field_number(&fields, 0), facts->position);
    lexer_name(lexer, "sex", dialect_genders, field_number(&fields, 2), facts->gender);
    lexer_report_surplus(lexer, &fields, 3);
    return true;
}

bool circle_read_mob(Circle *circle)
{
    if (!lexer_strings(&circle->lexer, 4))
        return false;
    DraftRecord *mob = parts_record_new(&circle->lexer, DRAFT_MOB);
    return finish(circle, mob, read_mob_numbers(&circle->lexer, mob));
}

bool circle_read_trigger(Circle *circle)
{
    static const struct {
        DraftKind kind;
        const char *events;
    } owners[] = {
        {DRAFT_MOB, "global random command speech act death greet greet-all entry receive fight "
                    "hitprcnt bribe load memory cast leave door ? time damage"},
        {DRAFT_ITEM, "global random command ? ? timer get drop give wear ? remove ? load ? cast "
                     "leave ? consume time"},
        {DRAFT_ROOM, "global random command speech ? reset enter drop ? ? ? ? ? ? ? cast leave "
                     "door login time"},
    };
    Lexer *lexer = &circle->lexer;
    Fields fields;
    if (!lexer_raw_string(lexer, &lexer->texts[0]) || !lexer_fields(lexer, &fields, 1) ||
        !lexer_raw_string(lexer, &lexer->texts[1]))
        return false;
    Origin origin = {lexer->source.name, lexer->line + 1};
    if (!lexer_raw_string(lexer, &lexer->texts[2]))
        return false;
    size_t owner = (size_t)field_number(&fields, 0);
    bool is_known = owner < COUNT_OF(owners);
    Script *script =
        script_new(SCRIPT_DG, is_known ? owners[owner].kind : DRAFT_MOB, origin,
                   mem_format("trigger %" PRId64 " \"%s\"", lexer->number, lexer_text(lexer, 0)),
                   lexer_text(lexer, 1), lexer_text(lexer, 2));
    lexer_flags(lexer, &script->events, is_known ? owners[owner].events : "", &fields, 1, 1);
    script->figure = field_number(&fields, 2);
    script_file_numbered(lexer->draft, script, circle_zone_of(circle, lexer->number)->area,
                         lexer->number);
    return true;
}
