/* Reads expressions, by recursive descent. After the first fault the text reads as ended. */
#include "expr.h"

#include "loam/base/text.h"

#include <math.h>

enum { DEEPEST_NESTING = 60, TALLEST_EXPRESSION = 200 };

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define BLANKS " \t\r\n"

typedef struct {
    ExprPool *pool;
    const char *at;
    int depth;
    bool failed;
    Buf *error;
} Parser;

static const char *const keywords[] = {"and",   "or",   "not",  "in",    "is",
                                       "if",    "else", "for",  "null",  "true",
                                       "false", "None", "True", "False", NULL};

bool expr_is_keyword(const char *word)
{
    return choice_index(keywords, word) >= 0;
}

static Expr *new_expr(ExprPool *pool, ExprType type, Value value)
{
    Expr *expr = mem_new(sizeof *expr);
    *expr = (Expr){.type = type, .value = value};
    array_push(pool, expr);
    return expr;
}

Expr *expr_constant(ExprPool *pool, Value value)
{
    return new_expr(pool, EXPR_CONSTANT, value);
}

void expr_pool_free(ExprPool *pool)
{
    array_each (expr, pool) {
        value_release((*expr)->value);
        array_free(&(*expr)->parts);
        free(*expr);
    }
    array_free(pool);
}

static Expr *fail(Parser *parser, const char *problem, const char *detail)
{
    if (!parser->failed) {
        buf_format(parser->error, "%s%s", problem, detail);
        if (*parser->at)
            buf_format(parser->error, " at `%.20s`", parser->at);
        else
            buf_add(parser->error, " at the end");
        if (*parser->at && strchr("&|!=", *parser->at))
            buf_add(parser->error, ". Write and, or, not and == as in Python");
    }
    parser->failed = true;
    parser->at = "";
    return expr_constant(parser->pool, NULL_VALUE);
}

static Expr *add(Parser *parser, Expr *expr, Expr *part)
{
    array_push(&expr->parts, part);
    expr->height = (int)max_int(expr->height, part->height + 1);
    if (expr->height > TALLEST_EXPRESSION)
        fail(parser, "the expression is too long", "");
    return expr;
}

static Expr *around(Parser *parser, ExprType type, Expr *first)
{
    return add(parser, new_expr(parser->pool, type, NULL_VALUE), first);
}

static Expr *built_in(Parser *parser, const char *function, Expr *first)
{
    Expr *call = around(parser, EXPR_CALL, first);
    call->value = value_new_text(function);
    call->built_in = true;
    return call;
}

/* ---- Words and signs ---- */

static char peek(Parser *parser)
{
    parser->at += strspn(parser->at, BLANKS);
    return *parser->at;
}

static bool take(Parser *parser, const char *token)
{
    size_t length = strlen(token);
    peek(parser);
    if (strncmp(parser->at, token, length) != 0 ||
        (strchr(LETTERS, *token) && strspn(parser->at, LETTERS DIGITS) != length))
        return false;
    parser->at += length;
    return true;
}

static void expect(Parser *parser, const char *token)
{
    if (!take(parser, token))
        fail(parser, "expected ", token);
}

static Value new_word(Parser *parser)
{
    peek(parser);
    const char *word = parser->at;
    size_t length = strspn(word, LETTERS) ? strspn(word, LETTERS DIGITS) : 0;
    parser->at += length;
    if (length == 0)
        fail(parser, "expected a name", "");
    return value_new_bytes(word, length);
}

/* Returns its length, or 0 if there is none. One that is too large is null. */
static size_t scan_number(const char *text, Value *number)
{
    size_t sign = *text == '-' || *text == '+', whole = sign + strspn(text + sign, DIGITS);
    size_t length = whole + (text[whole] == '.' ? 1 + strspn(text + whole + 1, DIGITS) : 0);
    if (whole == sign && length <= whole + 1)
        return 0;
    if (text[length] == 'e' || text[length] == 'E') {
        size_t digits = length + 1 + (text[length + 1] == '-' || text[length + 1] == '+');
        length = strspn(text + digits, DIGITS) ? digits + strspn(text + digits, DIGITS) : length;
    }
    char *copy = mem_copy(text + (*text == '+'), length - (*text == '+'));
    int64_t integer;
    double real = strtod(copy, NULL);
    if (length == whole)
        *number = text_to_int(copy, &integer) ? value_int(integer) : NULL_VALUE;
    else
        *number = isfinite(real) ? value_real(real) : NULL_VALUE;
    free(copy);
    return length;
}

bool expr_read_number(const char *text, Value *number)
{
    size_t length = scan_number(text, number);
    return length > 0 && !text[length] && number->type != VALUE_NULL;
}

static Expr *parse_quoted(Parser *parser)
{
    Buf text = {0};
    char quote = *parser->at++;
    for (; *parser->at && *parser->at != quote; parser->at++) {
        bool escaped = *parser->at == '\\' && parser->at[1] && strchr("n\\'\"", parser->at[1]);
        parser->at += escaped;
        buf_add_char(&text, escaped && *parser->at == 'n' ? '\n' : *parser->at);
    }
    Expr *expr = expr_constant(parser->pool, value_new_text(buf_text(&text)));
    buf_free(&text);
    if (!*parser->at)
        return fail(parser, "a quoted text is not closed", "");
    parser->at++;
    return expr;
}

/* ---- Operands ---- */

static Expr *parse_expression(Parser *parser);
static Expr *parse_or(Parser *parser);

/* What has only constant parts is a constant, and is made once. */
static Expr *folded(Parser *parser, Expr *expr)
{
    Map keys = {0};
    bool constant = true;
    for (size_t i = 0; i < expr->parts.count; i++) {
        Expr *part = expr->parts.items[i];
        constant &= part->type == EXPR_CONSTANT;
        if (expr->type != EXPR_RECORD || i % 2 || part->type != EXPR_CONSTANT)
            continue;
        if (part->value.type != VALUE_TEXT)
            fail(parser, "a record's key must be a text", "");
        else if (map_get(&keys, value_as_text(part->value)))
            fail(parser, "a record has twice the key ", value_as_text(part->value));
        map_put(&keys, value_as_text(part->value), part);
    }
    map_free(&keys);
    if (!constant || parser->failed)
        return expr;
    ARRAY(Value) items = {0};
    array_each (part, &expr->parts)
        array_push(&items, value_retain((*part)->value));
    Value value = expr->type == EXPR_LIST ? value_new_list(items.items, items.count)
                                          : value_new_record(items.items, items.count / 2);
    array_free(&items);
    return expr_constant(parser->pool, value);
}

static Expr *parse_item(Parser *parser)
{
    Expr *item = parse_expression(parser);
    if (!take(parser, "for"))
        return item;
    Expr *each = around(parser, EXPR_EACH, item);
    each->value = new_word(parser);
    expect(parser, "in");
    add(parser, each, parse_or(parser));
    return take(parser, "if") ? add(parser, each, parse_or(parser)) : each;
}

/* Returns whether there was a comma. */
static bool parse_items(Parser *parser, Expr *into, char end)
{
    bool comma = false;
    while (peek(parser) != end && !parser->failed) {
        add(parser, into, parse_item(parser));
        if (!take(parser, ","))
            break;
        comma = true;
    }
    if (end)
        expect(parser, (char[]){end, '\0'});
    return comma;
}

static Expr *parse_brackets(Parser *parser, char end)
{
    Expr *list = new_expr(parser->pool, EXPR_LIST, NULL_VALUE);
    if (parse_items(parser, list, end) || list->parts.count != 1)
        return folded(parser, list);
    Expr *only = list->parts.items[0];
    if (end == ')' || (only->type == EXPR_EACH && !only->bracketed)) {
        only->bracketed = true;
        return only;
    }
    return folded(parser, list);
}

/* Braces hold a record or, with no colon, any one expression. */
static Expr *parse_braces(Parser *parser)
{
    Expr *record = new_expr(parser->pool, EXPR_RECORD, NULL_VALUE);
    while (peek(parser) != '}' && !parser->failed) {
        Expr *key = parse_expression(parser);
        if (record->parts.count == 0 && peek(parser) != ':') {
            expect(parser, "}");
            return key;
        }
        expect(parser, ":");
        add(parser, add(parser, record, key), parse_expression(parser));
        if (!take(parser, ","))
            break;
    }
    expect(parser, "}");
    return folded(parser, record);
}

static Expr *parse_primary(Parser *parser)
{
    char first = peek(parser);
    if (first == '\'' || first == '"')
        return parse_quoted(parser);
    if (take(parser, "(") || take(parser, "["))
        return parse_brackets(parser, first == '(' ? ')' : ']');
    if (take(parser, "{"))
        return parse_braces(parser);
    if (take(parser, "null") || take(parser, "None"))
        return expr_constant(parser->pool, NULL_VALUE);
    if (take(parser, "true") || take(parser, "True") || take(parser, "false") ||
        take(parser, "False"))
        return expr_constant(parser->pool, value_bool(first == 't' || first == 'T'));
    Value number;
    size_t length = scan_number(parser->at, &number);
    if (length > 0 && number.type == VALUE_NULL)
        return fail(parser, "the number is too large", "");
    parser->at += length;
    if (length > 0)
        return expr_constant(parser->pool, number);
    const char *word = parser->at;
    if (!strspn(word, LETTERS))
        return fail(parser, "expected a value", "");
    Expr *name = new_expr(parser->pool, EXPR_NAME, new_word(parser));
    if (!expr_is_keyword(value_as_text(name->value)))
        return name;
    parser->at = word;
    return fail(parser, "expected a value", "");
}

static Expr *parse_bound(Parser *parser)
{
    return peek(parser) == ':' || peek(parser) == ']' ? expr_constant(parser->pool, NULL_VALUE)
                                                      : parse_expression(parser);
}

static Expr *parse_subscript(Parser *parser, Expr *within)
{
    Expr *first = peek(parser) == ':' ? parse_bound(parser) : parse_expression(parser);
    Expr *expr = peek(parser) == ':' ? built_in(parser, "slice", within)
                                     : around(parser, EXPR_INDEX, within);
    add(parser, expr, first);
    while (expr->parts.count < 4 && take(parser, ":"))
        add(parser, expr, parse_bound(parser));
    expect(parser, "]");
    return expr;
}

static Expr *parse_postfix(Parser *parser)
{
    for (Expr *expr = parse_primary(parser);;) {
        if (take(parser, ".")) {
            expr = around(parser, EXPR_MEMBER, expr);
            expr->value = new_word(parser);
        } else if (take(parser, "[")) {
            expr = parse_subscript(parser, expr);
        } else if ((expr->type == EXPR_NAME || expr->type == EXPR_MEMBER) && take(parser, "(")) {
            expr->type = EXPR_CALL; /* So a.f(b) is f(a, b). */
            parse_items(parser, expr, ')');
        } else {
            return expr;
        }
    }
}

/* ---- Operators, the tightest first ---- */

static Expr *nested(Parser *parser, Expr *(*parse)(Parser *parser))
{
    if (parser->depth == DEEPEST_NESTING)
        return fail(parser, "the expression is nested too deep", "");
    parser->depth++;
    Expr *expr = parse(parser);
    parser->depth--;
    return expr;
}

static Expr *arithmetic(Parser *parser, Operation operation, Expr *left, Expr *right)
{
    Expr *expr = add(parser, around(parser, EXPR_ARITHMETIC, left), right);
    expr->operation = operation;
    return expr;
}

static Expr *parse_signed(Parser *parser)
{
    bool minus = take(parser, "-");
    if (!minus && !take(parser, "+")) {
        Expr *base = parse_postfix(parser);
        if (!take(parser, "**"))
            return base;
        Expr *power = built_in(parser, "pow", base);
        return add(parser, power, nested(parser, parse_signed));
    }
    Expr *operand = nested(parser, parse_signed);
    Value value = operand->type == EXPR_CONSTANT && minus ? operand->value : NULL_VALUE;
    if (value.type == VALUE_INT || value.type == VALUE_REAL)
        return expr_constant(parser->pool, value.type == VALUE_INT ? value_int(-value.integer)
                                                                   : value_real(-value.real));
    return arithmetic(parser, minus ? OP_SUBTRACT : OP_ADD,
                      expr_constant(parser->pool, value_int(0)), operand);
}

static Expr *parse_product(Parser *parser)
{
    for (Expr *expr = parse_signed(parser);;) {
        Operation operation = take(parser, "*")    ? OP_MULTIPLY
                              : take(parser, "//") ? OP_FLOOR_DIVIDE
                              : take(parser, "/")  ? OP_DIVIDE
                              : take(parser, "%")  ? OP_MODULO
                                                   : OP_MOVE;
        if (operation == OP_MOVE)
            return expr;
        expr = arithmetic(parser, operation, expr, parse_signed(parser));
    }
}

static Expr *parse_sum(Parser *parser)
{
    Expr *expr = parse_product(parser);
    for (char sign; (sign = peek(parser)) == '+' || sign == '-';) {
        parser->at++;
        expr = arithmetic(parser, sign == '+' ? OP_ADD : OP_SUBTRACT, expr, parse_product(parser));
    }
    return expr;
}

static const Relation *parse_relation(Parser *parser)
{
    /* No value is unordered, so `a > b` is `not a <= b`. */
    static const Relation relations[] = {
        {"==", OP_EQUAL, false},  {"!=", OP_EQUAL, true},   {"<=", OP_AT_MOST, false},
        {">=", OP_LESS, true},    {"<", OP_LESS, false},    {">", OP_AT_MOST, true},
        {"in", OP_WITHIN, false}, {"not", OP_WITHIN, true},
    };
    if (take(parser, "is"))
        return &relations[take(parser, "not")];
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (!take(parser, relations[i].sign))
            continue;
        if (relations[i].operation == OP_WITHIN && relations[i].negated)
            expect(parser, "in");
        return &relations[i];
    }
    return NULL;
}

static Expr *parse_not(Parser *parser)
{
    if (take(parser, "not"))
        return around(parser, EXPR_NOT, nested(parser, parse_not));
    Expr *first = parse_sum(parser), *chain = NULL;
    for (const Relation *relation; (relation = parse_relation(parser));) {
        chain = chain ? chain : around(parser, EXPR_COMPARISON, first);
        Expr *next = parse_sum(parser);
        next->relation = relation;
        add(parser, chain, next);
    }
    return chain ? chain : first;
}

static Expr *parse_series(Parser *parser, ExprType type, const char *word,
                          Expr *(*parse)(Parser *parser))
{
    Expr *first = parse(parser), *series = NULL;
    while (take(parser, word)) {
        series = series ? series : around(parser, type, first);
        add(parser, series, parse(parser));
    }
    return series ? series : first;
}

static Expr *parse_and(Parser *parser)
{
    return parse_series(parser, EXPR_AND, "and", parse_not);
}

static Expr *parse_or(Parser *parser)
{
    return parse_series(parser, EXPR_OR, "or", parse_and);
}

static Expr *parse_choice(Parser *parser)
{
    Expr *expr = parse_or(parser);
    if (!take(parser, "if"))
        return expr;
    Expr *choice = around(parser, EXPR_CHOICE, expr);
    add(parser, choice, parse_or(parser));
    expect(parser, "else");
    return add(parser, choice, parse_expression(parser));
}

static Expr *parse_expression(Parser *parser)
{
    return nested(parser, parse_choice);
}

/* ---- Attributes ---- */

static Expr *parse_text(Parser *parser, bool as_value)
{
    Expr *text = new_expr(parser->pool, EXPR_TEXT, NULL_VALUE);
    if (!strchr(parser->at, '{')) {
        Expr *plain = expr_constant(parser->pool, value_new_text(parser->at));
        parser->at = "";
        return plain;
    }
    as_value &= parser->at[strspn(parser->at, BLANKS)] == '{';
    while (*parser->at) {
        size_t length = strcspn(parser->at, "{");
        if (length > 0) {
            add(parser, text, expr_constant(parser->pool, value_new_bytes(parser->at, length)));
            parser->at += length;
            continue;
        }
        Expr *part = parse_primary(parser);
        if (as_value && !parser->at[strspn(parser->at, BLANKS)])
            return part;
        as_value = false;
        add(parser, text, part);
    }
    return text;
}

static Expr *parse_form(Parser *parser, ExprForm form)
{
    if (form == FORM_ARGUMENTS) {
        Expr *list = new_expr(parser->pool, EXPR_LIST, NULL_VALUE);
        parse_items(parser, list, '\0');
        return list;
    }
    Value number;
    if (form == FORM_VALUE && expr_read_number(parser->at, &number)) {
        parser->at = "";
        return expr_constant(parser->pool, number);
    }
    static const char *const literals[] = {"true", "false", "null", NULL};
    if (form == FORM_EXPRESSION || (form == FORM_VALUE && choice_index(literals, parser->at) >= 0))
        return parse_expression(parser);
    return parse_text(parser, form == FORM_VALUE);
}

Expr *expr_parse(ExprPool *pool, const char *text, ExprForm form, Buf *error)
{
    Parser parser = {pool, text, .error = error};
    Expr *expr = parse_form(&parser, form);
    if (peek(&parser))
        fail(&parser, "expected an operator or the end", "");
    return parser.failed ? NULL : expr;
}
