/* DG's texts and expressions, as expressions of rules. */
#include "dg.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <inttypes.h>

enum { DEEPEST = 24, MOST_PIECES = 40 };

DgValue dg_value(DgType type, const char *code)
{
    return (DgValue){type, code, RANK_WHOLE, NULL, NULL, false};
}

static DgValue ranked(DgType type, DgRank rank, const char *code)
{
    return (DgValue){type, code, rank, NULL, NULL, false};
}

const char *dg_code(Dg *dg, DgValue value, DgRank least)
{
    return value.rank < least ? dg_format(dg, "(%s)", value.code) : value.code;
}

const char *dg_quote(Dg *dg, const char *text)
{
    Buf clean = {0}, quoted = {0};
    text_add_clean(&clean, text, strlen(text));
    for (const char *at = buf_text(&clean); *at; at++)
        buf_format(&quoted, "%s%c", *at == '\'' || *at == '\\' ? "\\" : "", *at);
    const char *code = dg_format(dg, "'%s'", buf_text(&quoted));
    buf_free(&clean);
    buf_free(&quoted);
    return code;
}

/* ---- Types ---- */

static bool is_entity(DgValue value)
{
    return value.type >= DG_PERSON;
}

static DgValue as_truth(DgValue value)
{
    if (value.literal)
        return dg_value(DG_TRUTH, *value.literal && *value.literal != '0' ? "true" : "false");
    value.type = DG_TRUTH;
    return value;
}

DgValue dg_as(Dg *dg, DgType type, DgValue value)
{
    if (type == DG_TRUTH)
        return as_truth(value);
    if (value.type == type || (type == DG_SAVED && value.type < DG_TRUTH))
        return value;
    if (is_entity(value))
        return dg_refuse(dg, "it takes an entity for a text or a number");
    if (value.type == DG_TRUTH)
        return dg_as(dg, type, dg_value(DG_NUMBER, dg_format(dg, "(1 if %s else 0)", value.code)));
    if (type == DG_TEXT && value.literal)
        return (DgValue){DG_TEXT, dg_quote(dg, value.literal), RANK_WHOLE, value.literal, NULL,
                         true};
    if (type == DG_TEXT)
        return dg_value(
            DG_TEXT, dg_format(dg, value.type == DG_SAVED ? "text_of(%s)" : "str(%s)", value.code));
    if (value.literal && *value.literal)
        return dg_refuse(dg, "it reckons with a word");
    return dg_value(DG_NUMBER,
                    value.literal ? "0" : dg_format(dg, "(number(%s) or 0)", value.code));
}

/* ---- Texts with variables ---- */

/* The percent sign that ends a variable. One may stand within another's brackets. */
static const char *find_variable_end(const char *start)
{
    int depth = 0;
    for (const char *at = start + 1; *at; at++) {
        depth += (*at == '(') - (*at == ')' && depth > 0);
        if (*at == '%' && depth == 0)
            return at;
    }
    return NULL;
}

/* `%%saying[%n%]%%` is DG's way to an array: filled in once it names a variable, and an `eval`
 * fills it in again. */
static DgValue read_lookup(Dg *dg, const char **text)
{
    const char *name = *text + strlen("%%"), *open = strchr(name, '%');
    const char *close = open ? strchr(open + 1, '%') : NULL,
               *end = close ? strstr(close + 1, "%%") : NULL;
    *text = end ? end + strlen("%%") : name + strlen(name);
    if (!end || open == name)
        return dg_refuse(dg, "it makes up the name of a variable");
    return dg_look_up(dg, dg_copy(dg, name, (size_t)(open - name)),
                      dg_variable(dg, dg_copy(dg, open + 1, (size_t)(close - open) - 1)),
                      dg_copy(dg, close + 1, (size_t)(end - close) - 1));
}

/* A value is plain text, with no colour. */
static const char *quote_plain(Dg *dg, const char *words)
{
    Buf markup = {0}, plain = {0};
    codes_add_markup(dg->draft->colour, &markup, words, strlen(words));
    markup_strip(&plain, buf_text(&markup));
    const char *code = dg_quote(dg, buf_text(&plain));
    buf_free(&markup);
    buf_free(&plain);
    return code;
}

/* Reads a variable, or the words up to the next one. */
static DgValue read_piece(Dg *dg, const char **text)
{
    const char *start = *text, *end = *start == '%' ? find_variable_end(start) : NULL;
    if (end && end > start + 1) {
        *text = end + 1;
        return dg_variable(dg, dg_copy(dg, start + 1, (size_t)(end - start) - 1));
    }
    if (end && dg->script->language == SCRIPT_DG && isalpha((unsigned char)end[1]))
        return read_lookup(dg, text);
    if (*start == '%' && !end)
        dg_refuse(dg, "it has a stray %%");
    size_t length = *start == '%' ? 1 : strcspn(start, "%");
    *text += length + (end != NULL);
    DgValue words = dg_value(DG_TEXT, NULL);
    words.literal = dg_copy(dg, start, length);
    words.code = quote_plain(dg, words.literal);
    return words;
}

DgValue dg_filled(Dg *dg, const char *text)
{
    size_t length = strlen(text += strspn(text, " \t"));
    while (length > 0 && isblank((unsigned char)text[length - 1]))
        length--;
    const char *rest = text = dg_copy(dg, text, length);
    int64_t number;
    if (text_to_int(text, &number) && number > INT32_MIN && number < INT32_MAX)
        return (DgValue){DG_NUMBER,
                         dg_format(dg, "%" PRId64, number),
                         number < 0 ? RANK_SUM : RANK_WHOLE,
                         text,
                         NULL,
                         true};
    DgValue whole = read_piece(dg, &rest);
    for (int count = 1; *rest; count++) {
        if (count == MOST_PIECES)
            return dg_refuse(dg, "a text has too many parts");
        DgValue left = dg_as(dg, DG_TEXT, whole), right = dg_as(dg, DG_TEXT, read_piece(dg, &rest));
        whole = ranked(DG_TEXT, RANK_SUM,
                       dg_format(dg, "%s + %s", dg_code(dg, left, RANK_SUM),
                                 dg_code(dg, right, RANK_PRODUCT)));
    }
    return whole;
}

static void add_words(Dg *dg, Buf *out, const char *words, size_t length, bool is_typed)
{
    Buf markup = {0}, plain = {0};
    codes_add_markup(dg->draft->colour, &markup, words, length);
    markup_strip(&plain, buf_text(&markup));
    for (const char *at = buf_text(is_typed ? &plain : &markup); *at; at++) {
        if (*at == '{' || *at == '}')
            buf_format(out, "{'%c'}", *at);
        else
            buf_add_char(out, *at);
    }
    buf_free(&markup);
    buf_free(&plain);
}

/* In an echo, a sign before a name makes a form of it: ~ the name, | its owner's, and ^, & and *
 * the pronouns. */
static const char *show(Dg *dg, DgValue value, char sign, bool is_typed)
{
    const char *entity = is_entity(value) ? value.code : value.entity;
    if (entity && sign && strchr("^&*", sign))
        return dg_format(dg, "{%s(%s)}",
                         sign == '^'   ? "their"
                         : sign == '&' ? "they"
                                       : "them",
                         entity);
    if (entity && (is_typed || sign || is_entity(value)))
        return dg_format(dg, "{%s}%s", entity, sign == '|' ? "'s" : "");
    return dg_format(dg, "{%s}",
                     value.type == DG_NUMBER ? value.code : dg_as(dg, DG_TEXT, value).code);
}

static const char *fill_in(Dg *dg, const char *text, bool is_typed)
{
    Buf out = {0};
    char sign = '\0';
    for (int count = 0; *text; count++) {
        if (count == MOST_PIECES)
            dg_refuse(dg, "a text has too many parts");
        DgValue piece = read_piece(dg, &text);
        if (!piece.literal) {
            buf_add(&out, show(dg, piece, sign, is_typed));
            sign = '\0';
            continue;
        }
        size_t length = strlen(piece.literal);
        bool is_before_name = length > 0 && dg->script->language == SCRIPT_DG &&
                              (text_begins(text, "%actor") || text_begins(text, "%self"));
        sign = is_before_name && strchr("~|^&*", piece.literal[length - 1])
                   ? piece.literal[length - 1]
                   : '\0';
        add_words(dg, &out, piece.literal, length - (sign != '\0'), is_typed);
    }
    const char *filled = dg_format(dg, "%s", buf_text(&out));
    buf_free(&out);
    return filled;
}

const char *dg_message(Dg *dg, const char *text)
{
    return fill_in(dg, text, false);
}

const char *dg_typed(Dg *dg, const char *text)
{
    return fill_in(dg, text, true);
}

/* ---- Operators ---- */

/* DG compares texts in any letter case. */
static const char *lowered(Dg *dg, DgValue value)
{
    value = dg_as(dg, DG_TEXT, value);
    if (!value.literal)
        return value.is_lower ? dg_code(dg, value, RANK_SUM)
                              : dg_format(dg, "lower(%s)", value.code);
    Buf lower = {0};
    text_add_lower(&lower, value.literal);
    const char *code = dg_quote(dg, buf_text(&lower));
    buf_free(&lower);
    return code;
}

static bool is_numeric(DgValue value)
{
    return value.type == DG_NUMBER || value.type == DG_TRUTH;
}

static DgValue compare(Dg *dg, const char *sign, DgValue left, DgValue right)
{
    bool is_equality = strchr("=!", *sign);
    const char *a, *b;
    if (is_equality && is_entity(left) && is_entity(right)) {
        a = left.code;
        b = right.code;
    } else if (is_equality && !(is_numeric(left) && is_numeric(right))) {
        a = lowered(dg, left);
        b = lowered(dg, right);
    } else {
        a = dg_code(dg, dg_as(dg, DG_NUMBER, left), RANK_SUM);
        b = dg_code(dg, dg_as(dg, DG_NUMBER, right), RANK_SUM);
    }
    return ranked(DG_TRUTH, RANK_TEST, dg_format(dg, "%s %s %s", a, sign, b));
}

static DgValue operate(Dg *dg, const char *sign, DgValue left, DgValue right)
{
    if (strcmp(sign, "!") == 0)
        return left.literal && !*left.literal
                   ? ranked(DG_TRUTH, RANK_NOT,
                            dg_format(dg, "not %s", dg_code(dg, as_truth(right), RANK_NOT)))
                   : dg_refuse(dg, "it reckons with a word");
    if (*sign == '|' || *sign == '&') {
        DgRank rank = *sign == '|' ? RANK_OR : RANK_AND;
        return ranked(DG_TRUTH, rank,
                      dg_format(dg, "%s %s %s", dg_code(dg, as_truth(left), rank),
                                rank == RANK_OR ? "or" : "and",
                                dg_code(dg, as_truth(right), rank)));
    }
    if (strcmp(sign, "/=") == 0) {
        const char *test = dg_format(dg, "%s in %s", lowered(dg, right), lowered(dg, left));
        if (right.literal && *right.literal)
            return ranked(DG_TRUTH, RANK_TEST, test);
        return ranked(
            DG_TRUTH, RANK_AND,
            dg_format(dg, "%s and %s", dg_code(dg, dg_as(dg, DG_TEXT, right), RANK_AND), test));
    }
    if (strchr("=!<>", *sign))
        return compare(dg, sign, left, right);
    left = dg_as(dg, DG_NUMBER, left);
    right = dg_as(dg, DG_NUMBER, right);
    if (*sign == '/')
        return dg_value(DG_NUMBER,
                        right.literal && strtoll(right.literal, NULL, 10)
                            ? dg_format(dg, "int(%s / %s)", dg_code(dg, left, RANK_PRODUCT),
                                        dg_code(dg, right, RANK_WHOLE))
                            : dg_format(dg, "quotient(%s, %s)", left.code, right.code));
    DgRank rank = *sign == '*' ? RANK_PRODUCT : RANK_SUM;
    return ranked(
        DG_NUMBER, rank,
        dg_format(dg, "%s %s %s", dg_code(dg, left, rank), sign, dg_code(dg, right, rank + 1)));
}

/* Past the brackets or quotes that open here, or else past one byte. */
static const char *skip_token(const char *at)
{
    if (*at == '"')
        return strchr(at + 1, '"') ? strchr(at + 1, '"') + 1 : at + strlen(at);
    for (int depth = 0; *at; at++)
        if ((depth += (*at == '(') - (*at == ')')) <= 0)
            return at + 1;
    return at;
}

/* DG splits at the first of the loosest operator, so `a - b - c` is `a - (b - c)`. */
static DgValue read_expression(Dg *dg, const char *text, int depth)
{
    static const char *const signs[] = {"||", "&&", "==", "!=", "<=", ">=", "<",
                                        ">",  "/=", "-",  "+",  "/",  "*",  "!"};
    text += strspn(text, " \t");
    if (depth > DEEPEST || dg->script->obstacle.length > 0)
        return dg_refuse(dg, "an expression is too long");
    int64_t number;
    if (text_to_int(text, &number))
        return dg_filled(dg, text);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        for (const char *at = text; *at; at = skip_token(at)) {
            if (strncmp(at, signs[i], strlen(signs[i])) != 0)
                continue;
            DgValue left = read_expression(dg, dg_copy(dg, text, (size_t)(at - text)), depth + 1);
            return operate(dg, signs[i], left,
                           read_expression(dg, at + strlen(signs[i]), depth + 1));
        }
    }
    if (*text != '(')
        return dg_filled(dg, text);
    size_t length = (size_t)(skip_token(text) - text);
    return read_expression(dg, dg_copy(dg, text + 1, length - 1 - (text[length - 1] == ')')),
                           depth + 1);
}

DgValue dg_expression(Dg *dg, const char *text)
{
    return read_expression(dg, text, 0);
}
