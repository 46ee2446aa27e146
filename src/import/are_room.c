/* A room's record. */
#include "are.h"

#include <ctype.h>

enum { USUAL_RATE = 100, FASTEST_RATE = 1000 };

/* ROM's `H 110 M 110`, for health and mana. Loam has one rate for both. */
static bool read_rate(Lexer *lexer, DraftRecord *room)
{
    const char *line = lexer_peek(lexer);
    char *end = NULL;
    int64_t rate = line ? strtoll(line, &end, 10) : 0;
    if (end == line)
        return lexer_fail(lexer, "a rate of healing has no number");
    lexer_take(lexer, (size_t)(end - line));
    if (rate != USUAL_RATE && !json_object_get(room->fields, "recovery"))
        json_object_set_new(room->fields, "recovery",
                            json_integer(max_int(0, min_int(rate, FASTEST_RATE))));
    return true;
}

static bool read_other(Lexer *lexer, DraftRecord *room, void *context)
{
    Are *are = context;
    bool is_rom = lexer->dialect == &dialect_rom, is_sound;
    if (programs_read_part(lexer, room, &is_sound))
        return is_sound;
    if (is_rom && (lexer_take_mark(lexer, 'H') || lexer_take_mark(lexer, 'M')))
        return read_rate(lexer, room);
    if (is_rom && strchr(lexer_peek(lexer), '~') &&
        (lexer_take_mark(lexer, 'C') || lexer_take_mark(lexer, 'O'))) {
        report_tally(lexer->report, lexer_origin(lexer), "Rooms that belong to a clan or a player");
        return lexer_raw_string(lexer, &lexer->texts[0]);
    }
    if (lexer->dialect == &dialect_smaug && lexer_take_mark(lexer, 'R') && lexer_peek(lexer))
        parts_add_reset(lexer, are_area(are), lexer_take_line(lexer));
    else if (lexer_peek(lexer))
        lexer_report_line(lexer, lexer_take_line(lexer));
    return true;
}

bool are_read_room(Are *are)
{
    Lexer *lexer = &are->lexer;
    if (!lexer_strings(lexer, 2))
        return false;
    /* Its area's number, its flags and its terrain. */
    Fields fields = {0};
    for (const char *line; fields.count < 3 && (line = lexer_peek(lexer));) {
        if (strchr(line, '~') || (isalpha((unsigned char)*line) && fields.count != 1))
            break;
        fields_add_line(&fields, lexer_take_line(lexer));
    }
    if (fields.count < 2)
        return lexer_fail(lexer, "its line of flags and terrain is short or missing");
    size_t flags = fields.count > 2;
    DraftRecord *room = parts_record_new(lexer, DRAFT_ROOM);
    lexer_flags(lexer, &room->flags, lexer->dialect->room_flags, &fields, flags, 1);
    /* A second word of flags may have come between. */
    size_t terrain = flags + 1;
    while (!field_is_number(&fields, terrain) && terrain + 1 < fields.count)
        terrain++;
    parts_set_terrain(lexer, room, field_number(&fields, terrain));
    lexer_report_surplus(lexer, &fields, lexer->dialect == &dialect_smaug ? 7 : 3);
    parts_read_rest(lexer, room, read_other, are);
    draft_take_record(lexer->draft, are_area(are), room);
    return true;
}
