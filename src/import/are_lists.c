/* The sections that are lists of lines: resets, shops, special procedures and help. */
#include "are.h"

#include <ctype.h>

enum { TRADES = 5, SHOP_FIELDS = TRADES + 4 };

void are_read_resets(Are *are)
{
    Lexer *lexer = &are->lexer;
    while (lexer_peek(lexer) && !lexer_take_mark(lexer, 'S'))
        parts_add_reset(lexer, are_area(are), lexer_take_line(lexer));
}

void are_add_shop(Are *are, int64_t keeper, const Fields *fields, size_t first)
{
    Lexer *lexer = &are->lexer;
    size_t end = fields_count_numbers(fields);
    if (end < first + SHOP_FIELDS) {
        report_fault(lexer->report, "A record cannot be read, and is left out", lexer_origin(lexer),
                     "the shop of mob %" PRId64 ": its line of numbers is short", keeper);
        return;
    }
    if (end > first + SHOP_FIELDS)
        lexer_report_surplus(lexer, fields, first + SHOP_FIELDS);
    size_t rates = first + TRADES;
    DraftShop *shop = mem_new(sizeof *shop);
    *shop = (DraftShop){
        lexer_origin(lexer), keeper, keeper, are_area(are), .asks = field_number(fields, rates),
        .pays = field_number(fields, rates + 1),
        /* It is open through the whole of its last hour. */
        .hours = {field_number(fields, rates + 2), field_number(fields, rates + 3) + 1}};
    for (size_t i = first; i < rates; i++) {
        char type[WORD_SIZE];
        if (field_number(fields, i) <= 0)
            continue;
        bool is_known = terms_get(lexer->dialect->item_types, field_number(fields, i), type);
        tags_add(&shop->buys, is_known ? type : "unknown");
    }
    draft_take_shop(lexer->draft, shop);
}

void are_read_shops(Are *are)
{
    Lexer *lexer = &are->lexer;
    while (lexer_peek(lexer)) {
        Fields fields;
        const char *line = lexer_take_line(lexer);
        fields_split(&fields, line);
        if (!field_is_number(&fields, 0))
            lexer_report_line(lexer, line);
        else if (field_number(&fields, 0) == 0)
            return;
        else
            are_add_shop(are, field_number(&fields, 0), &fields, 1);
    }
}

bool are_read_claim(Are *are, AreClaim *claim)
{
    Lexer *lexer = &are->lexer;
    while (lexer_peek(lexer) && !lexer_take_mark(lexer, 'S')) {
        const char *line = lexer_take_line(lexer);
        Fields fields;
        fields_split(&fields, line + 1);
        if (toupper((unsigned char)*line) == 'M' && field_is_number(&fields, 0) &&
            fields.count > 1) {
            *claim = (AreClaim){lexer_origin(lexer), field_number(&fields, 0),
                                draft_take_text(lexer->draft, mem_copy_text(fields.text[1]))};
            return true;
        }
        lexer_report_line(lexer, line);
    }
    return false;
}

void are_read_specials(Are *are)
{
    for (AreClaim claim; are_read_claim(are, &claim);)
        array_push(&are->specials, claim);
}

/* An entry is a level, its keywords and its text. */
static bool read_help_entry(Are *are, int64_t level)
{
    Lexer *lexer = &are->lexer;
    Origin origin = lexer_origin(lexer);
    if (!lexer_raw_string(lexer, &lexer->texts[0]))
        return false;
    if (*lexer_text(lexer, 0) == '$')
        return false;
    if (!lexer_string(lexer, &lexer->texts[1]))
        return false;
    /* A first full stop protects the spaces after it. A level below zero hides the keywords. */
    const char *text = lexer_text(lexer, 1) + (*lexer_text(lexer, 1) == '.');
    DraftArea stray = {.help = are->stray_help};
    draft_add_help(lexer->draft, origin, are->area ? are->area : &stray, lexer_text(lexer, 0), text,
                   (level < 0 ? -1 - level : level) >= lexer->dialect->staff_level);
    return true;
}

void are_read_help(Are *are)
{
    Lexer *lexer = &are->lexer;
    for (const char *line; (line = lexer_peek(lexer));) {
        char *end;
        int64_t level = strtoll(line, &end, 10);
        if (end == line) {
            lexer_report_line(lexer, lexer_take_line(lexer));
            continue;
        }
        lexer_take(lexer, (size_t)(end - line));
        lexer->origin = lexer_origin(lexer);
        lexer->number = level;
        lexer->problem = NULL;
        if (read_help_entry(are, max_int(level, INT32_MIN)))
            continue;
        if (lexer->problem)
            lexer_report_record(lexer, "help entry of level");
        return;
    }
}
