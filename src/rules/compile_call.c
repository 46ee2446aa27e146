/* Calls of functions and statements, with their arguments held to the rows of their tables. */
#include "compiler.h"

#include <ctype.h>

#define ID_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-:, "

/* ---- Finding functions ---- */

static bool is_open_to(const Compiler *compiler, const RuleFile *source)
{
    return source == compiler->reading->source || source_is_base(source);
}

Code *compile_find_function(const Compiler *compiler, const char *name)
{
    Code *code = source_find(compiler->reading->source, NAME_FUNCTION, name);
    array_each (source, &compiler->rules->sources)
        if (!code && is_open_to(compiler, *source))
            code = source_find(*source, NAME_FUNCTION, name);
    return code;
}

static const RuleFunction *find_built_in(const Compiler *compiler, const char *name,
                                         Suggestion *suggestion)
{
    array_each (group, &compiler->rules->function_groups) {
        for (const RuleFunction *function = group->functions; function->name; function++) {
            if (function->only && function->only != compiler->reading->world)
                continue;
            if (strcmp(function->name, name) == 0)
                return function;
            if (suggestion)
                suggestion_offer(suggestion, function->name);
        }
    }
    return NULL;
}

/* An author's function hides a built-in one, so that a new built-in breaks no world. */
const RuleFunction *compile_find_built_in(const Compiler *compiler, const Expr *call)
{
    const char *name = value_as_text(call->value);
    return !call->built_in && compile_find_function(compiler, name)
               ? NULL
               : find_built_in(compiler, name, NULL);
}

static void report_unknown_function(Compiler *compiler, const char *name)
{
    if (strcmp(name, "now") == 0) {
        compiler_error(compiler, "now() is refused: it is the machine's clock, and a world is "
                                 "replayed. Use tick() or seconds()");
        return;
    }
    Suggestion suggestion = {.typed = name};
    array_each (source, &compiler->rules->sources)
        if (is_open_to(compiler, *source))
            reading_offer_names(compiler->reading, *source, NAME_FUNCTION, &suggestion);
    if (!reading_is_full(compiler->reading))
        find_built_in(compiler, name, &suggestion);
    reading_unknown(compiler->reading, compiler->node, true, "function", &suggestion);
}

/* ---- Arguments ---- */

/* A function that is given an unknown name has an answer for it, and a statement has none. */
static void check_argument(Compiler *compiler, const Expr *expr, char letter, const char *who,
                           bool is_statement)
{
    if (!expr || expr->type != EXPR_CONSTANT || !letter)
        return;
    Value value = expr->value;
    if (isupper((unsigned char)letter)) {
        if (value.type == VALUE_TEXT && value.text->length > 0)
            reading_expect(compiler->reading, compiler->node, is_statement, letter,
                           value.text->bytes);
        return;
    }
    Machine *machine = &compiler->rules->machine;
    machine->fuel = FUEL;
    bool may_be_id = value.type == VALUE_TEXT && (letter == 'e' || letter == 'o');
    if (!may_be_id && !machine_convert(machine, letter, &value, who))
        compiler_error(compiler, "%s", buf_text(&machine->why));
}

static void check_arguments(Compiler *compiler, const RuleFunction *function, const Expr *call)
{
    const char *letter = function->takes;
    size_t least = strcspn(letter, "|*"), most = strlen(letter) - (strchr(letter, '|') != NULL);
    if (call->parts.count < least || (call->parts.count > most && !strchr(letter, '*'))) {
        compiler_error(compiler, "%s(%s) is given %zu argument%s", function->name, function->params,
                       call->parts.count, call->parts.count == 1 ? "" : "s");
        return;
    }
    array_each (part, &call->parts) {
        letter += *letter == '|';
        check_argument(compiler, *part, *letter, function->name, false);
        letter += letter[1] != '*';
    }
    if (function->draws && compiler->code->flags & CODE_READS)
        compiler_error(compiler, "a view may change nothing, so it cannot use %s", function->name);
}

void compile_call(Compiler *compiler, Expr *call, Register to)
{
    const char *name = value_as_text(call->value);
    const RuleFunction *function =
        call->function ? call->function : compile_find_built_in(compiler, call);
    Code *code = function ? NULL : compile_find_function(compiler, name);
    size_t top = compiler->top;
    Register first = compiler_reserve(compiler);
    for (size_t i = 0; i < call->parts.count; i++)
        compile_into(compiler, call->parts.items[i], i ? compiler_reserve(compiler) : first);
    compiler->top = top;
    uint16_t count = (uint16_t)call->parts.count;
    if (function) {
        check_arguments(compiler, function, call);
        EMIT(compiler, OP_FUNCTION, to, first, count, .function = function);
    } else if (!code) {
        report_unknown_function(compiler, name);
    } else if (code->parameters != call->parts.count) {
        compiler_error(compiler, "%s takes %zu argument%s, not %zu", name, code->parameters,
                       code->parameters == 1 ? "" : "s", call->parts.count);
    } else {
        EMIT(compiler, OP_CALL, to, first, count, .code = code);
    }
}

/* ---- Attributes ---- */

static bool is_variable(const Compiler *compiler, const char *text)
{
    return compiler_variable(compiler, text) ||
           source_find(compiler->reading->source, NAME_VARIABLE, text) ||
           (compiler->code->flags & CODE_CALLED && (!strcmp(text, "me") || !strcmp(text, "self")));
}

/* Whether it is a bare name, such as `gate`, where an expression could stand too. */
static bool is_written_name(Compiler *compiler, const Attribute *attribute, const char *text)
{
    if (!isupper((unsigned char)attribute->takes) || strchr(text, '{'))
        return false;
    if (is_variable(compiler, text))
        return attribute->type == ATTRIBUTE_NAME && attribute->takes != 'D' &&
               reading_knows(compiler->reading, attribute->takes, text);
    if (attribute->type == ATTRIBUTE_EXPR && strchr(text, ' '))
        return false;
    return !text[strspn(text, ID_CHARACTERS)] ||
           (attribute->takes == 'Z' && source_find(compiler->reading->source, NAME_ZONE, text));
}

static Expr *pass_parts_through(Compiler *compiler, Expr *text, const RuleFunction *function)
{
    for (size_t i = 0; text && text->type == EXPR_TEXT && i < text->parts.count; i++) {
        Expr *part = text->parts.items[i];
        if (part->type != EXPR_CONSTANT) {
            Expr *call = text->parts.items[i] = expr_constant(&compiler->pool, NULL_VALUE);
            call->type = EXPR_CALL;
            call->function = function;
            array_push(&call->parts, part);
        }
    }
    return text;
}

static Expr *parse_form(Compiler *compiler, const Attribute *attribute, const char *text)
{
    if (is_written_name(compiler, attribute, text))
        return expr_constant(&compiler->pool, value_new_text(text));
    const char *name = attribute->name;
    switch (attribute->type) {
    case ATTRIBUTE_EXPR:
        return compiler_parse(compiler, name, text, FORM_EXPRESSION);
    case ATTRIBUTE_NAME:
        return compiler_parse(
            compiler, name, text,
            strchr(text, '{') && *text != '{' && !strchr(text, '(') ? FORM_TEXT : FORM_EXPRESSION);
    case ATTRIBUTE_VALUE:
        return compiler_parse(compiler, name, text, FORM_VALUE);
    case ATTRIBUTE_TEXT:
        return compiler_parse(compiler, name, text, FORM_TEXT);
    case ATTRIBUTE_MARKUP:
    case ATTRIBUTE_LINE:
        return pass_parts_through(compiler, compiler_parse(compiler, name, text, FORM_TEXT),
                                  attribute->type == ATTRIBUTE_LINE ? &rules_as_words
                                                                    : &rules_as_markup);
    default:
        return expr_constant(&compiler->pool, attribute->type >= ATTRIBUTE_INT
                                                  ? node_value(compiler->node, name)
                                                  : value_new_text(text));
    }
}

void compile_form(Compiler *compiler, const Attribute *attribute, const char *text, Register to)
{
    size_t first = compiler->code->instructions.count;
    Expr *expr = text ? parse_form(compiler, attribute, text) : NULL;
    check_argument(compiler, expr, attribute->takes, compiler->node->tag->name, true);
    compile_into(compiler, expr, to);
    if (attribute->type < ATTRIBUTE_PLAIN)
        compiler_note_span(compiler, first, attribute->name, text);
}

/* What a row cannot say, of a rule world's statements. */
static void check_statement(Compiler *compiler)
{
    const Node *node = compiler->node;
    if (compiler->reading->world != IN_REALM)
        return;
    if (node_child(node, "q:drop"))
        compiler_error(compiler, "q:drop goes in the q:loot of a q:entity, not in that of a block");
    if (node_attribute(node, "amount") && compiler->rules->world->currencies.count == 0)
        compiler_error(compiler, "the world has no q:currency for %s", node->tag->name);
    if (strcmp(node->tag->name, "q:spawn") == 0)
        reading_spawned_breed(compiler->reading, node);
}

void compile_statement(Compiler *compiler)
{
    const Node *node = compiler->node;
    check_statement(compiler);
    size_t top = compiler->top;
    Register first = (Register)(top * REGISTER);
    Instruction call = {OP_STATEMENT, first, first, .tag = node->tag};
    attributes_each (attribute, node->tag) {
        const char *text = node_text(node, attribute->name);
        Register at = compiler_reserve(compiler);
        bool unsaid = text && attribute->flags & ATTRIBUTE_UNSAID &&
                      strcmp(text, attribute->fallback) == 0 && !is_variable(compiler, text);
        if (text && attribute->flags & ATTRIBUTE_RESULT) {
            const Variable *variable = compiler_variable(compiler, text);
            call.a = variable ? variable->at : first;
        } else if (text && !unsaid) {
            compile_form(compiler, attribute, text, at);
            call.given |= 1U << call.c;
        }
        call.c++;
    }
    compiler_reserve(compiler); /* One with no attributes still has a result. */
    compiler_emit(compiler, call);
    compiler->top = top;
}
