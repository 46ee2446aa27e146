/* A shop's record. Before CircleMUD 3 its lists had fixed lengths; since then they end with -1. */
#include "circle.h"

#include "loam/base/text.h"

enum { OLD_LIST = 5, MESSAGES = 7, LONGEST_LIST = 10000, DEAREST = 1000000 };

static bool read_number(Lexer *lexer, int64_t *number)
{
    Fields fields;
    if (!lexer_fields(lexer, &fields, 1))
        return false;
    *number = field_number(&fields, 0);
    return true;
}

static bool read_percentage(Lexer *lexer, int64_t *percentage)
{
    const char *line = lexer_peek(lexer);
    char *end = NULL;
    double factor = line ? strtod(line, &end) : 0;
    if (!line || end == line)
        return lexer_fail(lexer, "a rate is missing");
    lexer_take_line(lexer);
    *percentage = factor > 0 ? factor < DEAREST ? (int64_t)(factor * 100 + 0.5) : DEAREST : 0;
    return true;
}

typedef void Adder(Lexer *lexer, DraftShop *shop, const char *line);

static void add_good(Lexer *lexer, DraftShop *shop, const char *line)
{
    (void)lexer;
    array_push(&shop->goods, strtoll(line, NULL, 10));
}

static void add_room(Lexer *lexer, DraftShop *shop, const char *line)
{
    (void)lexer;
    array_push(&shop->rooms, strtoll(line, NULL, 10));
}

/* A number or a name, and then perhaps the keywords that an item must have. */
static void add_type(Lexer *lexer, DraftShop *shop, const char *line)
{
    char type[WORD_SIZE], *end;
    int64_t number = strtoll(line, &end, 10);
    const char *rest = end;
    if (rest == line) {
        text_next_word(&rest, type, sizeof type);
        bool is_drink = text_equal(type, "liq"); /* LIQ CONTAINER */
        tags_add(&shop->buys, is_drink ? "drinkcon" : type);
        rest = is_drink ? "" : rest;
    } else if (number > 0) {
        tags_add(&shop->buys,
                 terms_get(lexer->dialect->item_types, number, type) ? type : "unknown");
    }
    rest += strspn(rest, " \t");
    if (*rest && *rest != ';')
        report_tally(lexer->report, lexer_origin(lexer),
                     "Shops that buy only items with certain keywords; they buy the whole type");
}

static bool read_list(Circle *circle, DraftShop *shop, Adder *add, int old_length)
{
    Lexer *lexer = &circle->lexer;
    for (int i = 0; i < (circle->has_new_shops ? LONGEST_LIST : old_length); i++) {
        const char *line = lexer_peek(lexer);
        if (!line || strchr(line, '~'))
            return lexer_fail(lexer, "a list lacks its closing -1");
        lexer_take_line(lexer);
        if (*line != '-')
            add(lexer, shop, line);
        else if (circle->has_new_shops)
            break;
    }
    return true;
}

static bool read_shop(Circle *circle, DraftShop *shop)
{
    Lexer *lexer = &circle->lexer;
    if (!read_list(circle, shop, add_good, OLD_LIST) || !read_percentage(lexer, &shop->asks) ||
        !read_percentage(lexer, &shop->pays) || !read_list(circle, shop, add_type, OLD_LIST))
        return false;
    for (int i = 0; i < MESSAGES; i++)
        if (!lexer_raw_string(lexer, &lexer->texts[0]))
            return false;
    report_tally(lexer->report, shop->origin, "Shopkeepers' own sayings and temper");
    int64_t temper, flags, refused;
    if (!read_number(lexer, &temper) || !read_number(lexer, &flags) ||
        !read_number(lexer, &shop->keeper) || !read_number(lexer, &refused))
        return false;
    if (refused)
        report_tally(lexer->report, lexer_origin(lexer),
                     "Shops that refuse an alignment or a class");
    if (!read_list(circle, shop, add_room, 1))
        return false;
    for (size_t i = 0; i < COUNT_OF(shop->hours) && lexer_peek(lexer); i++)
        if (!read_number(lexer, &shop->hours[i]))
            return false;
    return true;
}

bool circle_read_shop(Circle *circle)
{
    DraftShop *shop = mem_new(sizeof *shop);
    *shop = (DraftShop){.origin = circle->lexer.origin,
                        .number = circle->lexer.number,
                        .area = circle_zone_of(circle, circle->lexer.number)->area};
    bool read = read_shop(circle, shop);
    if (read)
        draft_take_shop(circle->lexer.draft, shop);
    else
        draft_shop_free(shop);
    return read;
}
