/* Expressions to instructions. */
#include "compiler.h"

/* ---- Names ---- */

void compile_unknown_name(Compiler *compiler, const char *name)
{
    Suggestion suggestion = {.typed = name};
    array_each (variable, &compiler->variables)
        suggestion_offer(&suggestion, variable->name);
    reading_offer_names(compiler->reading, compiler->reading->source, NAME_VARIABLE, &suggestion);
    if (strcmp(name, "me") == 0 || strcmp(name, "self") == 0)
        compiler_error(compiler, "there is no \"%s\" in a %s. Name the entity some other way", name,
                       compiler->code->tag);
    else
        reading_unknown(compiler->reading, compiler->node, true, "variable", &suggestion);
}

static void compile_name(Compiler *compiler, const char *name, Register to)
{
    const RuleFile *source = compiler->reading->source;
    const Variable *variable = compiler_variable(compiler, name);
    const Property *shared = source_find(source, NAME_VARIABLE, name);
    bool is_called = compiler->code->flags & CODE_CALLED;
    if (variable) {
        if (variable->at != to)
            EMIT(compiler, OP_MOVE, to, variable->at);
    } else if (shared) {
        EMIT(compiler, OP_VARIABLES, to, .variables = source->variables->template);
        EMIT(compiler, OP_GET, to, to, (uint16_t)shared->number, .member = shared);
    } else if (is_called && strcmp(name, "me") == 0) {
        EMIT(compiler, OP_ME, .a = to);
    } else if (is_called && strcmp(name, "self") == 0 && compiler->reading->world == IN_AREAS) {
        EMIT(compiler, OP_SELF, .a = to);
    } else {
        compile_unknown_name(compiler, name);
    }
}

static const Variable *variable_of(const Compiler *compiler, const Expr *expr)
{
    return expr && expr->type == EXPR_NAME ? compiler_variable(compiler, value_as_text(expr->value))
                                           : NULL;
}

static bool gives(const Compiler *compiler, const Expr *expr, unsigned what)
{
    const RuleFunction *function =
        expr && expr->type == EXPR_CALL ? compile_find_built_in(compiler, expr) : NULL;
    return function && function->gives == what;
}

bool compile_is_entity(const Compiler *compiler, const Expr *expr)
{
    const Variable *variable = variable_of(compiler, expr);
    return variable ? variable->is_entity : gives(compiler, expr, GIVES_ENTITY);
}

const Property *compile_member(Compiler *compiler, const Expr *expr)
{
    Reading *reading = compiler->reading;
    const Expr *owner = expr->parts.items[0];
    const Property *member = rules_member(compiler->rules, value_as_text(expr->value));
    if (reading->world != IN_REALM || !compile_is_entity(compiler, owner))
        return member;
    const Breed *breed = owner->type == EXPR_NAME ? variable_of(compiler, owner)->breed : NULL;
    Suggestion suggestion = {.typed = value_as_text(expr->value)};
    if (breed ? member->get || breed_field(breed, member)
              : member->get || source_find(reading->source, NAME_FIELD, suggestion.typed))
        return member;
    if (breed)
        array_each (field, &breed->fields)
            suggestion_offer(&suggestion, value_as_text(field->member->key));
    else
        reading_offer_names(reading, reading->source, NAME_FIELD, &suggestion);
    reading_unknown(reading, compiler->node, true, "field", &suggestion);
    return member;
}

/* ---- Operators ---- */

Register compile_operand(Compiler *compiler, Expr *expr)
{
    const Variable *variable = variable_of(compiler, expr);
    if (variable)
        return variable->at;
    Register at = compiler_reserve(compiler);
    compile_into(compiler, expr, at);
    return at;
}

/* Fills in the right operand, as a constant if it is one. */
static size_t emit_with(Compiler *compiler, Instruction instruction, Expr *right)
{
    if (right->type == EXPR_CONSTANT) {
        instruction.operation++;
        instruction.constant = rules_constant(compiler->rules, value_retain(right->value));
    } else {
        instruction.c = compile_operand(compiler, right);
    }
    return compiler_emit(compiler, instruction);
}

static bool is_number(const Expr *expr)
{
    return expr->type == EXPR_CONSTANT && value_is_number(expr->value);
}

/* Whether it is `a * 3 + b`. */
static bool is_scaled_sum(const Expr *expr)
{
    const Expr *left = expr->parts.items[0];
    return expr->operation == OP_ADD && expr->parts.items[1]->type != EXPR_CONSTANT &&
           left->type == EXPR_ARITHMETIC && left->operation == OP_MULTIPLY &&
           is_number(left->parts.items[1]);
}

static void compile_scaled_sum(Compiler *compiler, const Expr *expr, Register to)
{
    Expr *const *factors = expr->parts.items[0]->parts.items;
    Register scaled = compile_operand(compiler, factors[0]);
    Register added = compile_operand(compiler, expr->parts.items[1]);
    EMIT(compiler, OP_SCALE_ADD, to, scaled, added, .constant = factors[1]->value);
}

static void compile_arithmetic(Compiler *compiler, const Expr *expr, Register to)
{
    Expr *left = expr->parts.items[0], *right = expr->parts.items[1];
    if (expr->operation == OP_MULTIPLY && is_number(left)) {
        left = right;
        right = expr->parts.items[0];
    }
    array_each (part, &expr->parts)
        if ((*part)->type == EXPR_CONSTANT && !value_is_number((*part)->value) &&
            ((*part)->value.type == VALUE_NULL ||
             (expr->operation != OP_ADD && expr->operation != OP_MULTIPLY)))
            compiler_error(compiler, "arithmetic needs a number, not %s",
                           machine_type_name((*part)->value));
    if (expr->operation == OP_DIVIDE && right->type == EXPR_CONSTANT &&
        right->value.type == VALUE_INT)
        right->value = value_real((double)right->value.integer);
    Register first = compile_operand(compiler, left);
    emit_with(compiler, (Instruction){(uint16_t)expr->operation, to, .b = first}, right);
}

static void compile_comparison(Compiler *compiler, const Expr *expr, bool when, Jumps *jumps)
{
    Jumps past = {0};
    Register left = compile_operand(compiler, expr->parts.items[0]);
    for (size_t i = 1; i < expr->parts.count; i++) {
        Expr *right = expr->parts.items[i];
        bool is_last = i + 1 == expr->parts.count;
        Instruction test = {(uint16_t)right->relation->operation,
                            (is_last && when) != right->relation->negated, .b = left};
        if (!is_last)
            left = test.c = compile_operand(compiler, right);
        size_t jump = is_last ? emit_with(compiler, test, right) : compiler_emit(compiler, test);
        array_push(when && !is_last ? &past : jumps, jump);
    }
    compiler_land(compiler, &past);
}

void compile_jump(Compiler *compiler, Expr *expr, bool when, Jumps *jumps)
{
    size_t top = compiler->top;
    if (!expr)
        return;
    if (expr->type == EXPR_NOT) {
        compile_jump(compiler, expr->parts.items[0], !when, jumps);
    } else if (expr->type == EXPR_COMPARISON) {
        compile_comparison(compiler, expr, when, jumps);
    } else if (expr->type == EXPR_AND || expr->type == EXPR_OR) {
        Jumps past = {0};
        bool decides = expr->type == EXPR_OR;
        for (size_t i = 0; i + 1 < expr->parts.count; i++)
            compile_jump(compiler, expr->parts.items[i], decides, decides == when ? jumps : &past);
        compile_jump(compiler, expr->parts.items[expr->parts.count - 1], when, jumps);
        compiler_land(compiler, &past);
    } else {
        Register tested = compile_operand(compiler, expr);
        size_t jump = EMIT(compiler, OP_TEST, when, .b = tested);
        array_push(jumps, jump);
    }
    compiler->top = top;
}

static void compile_choice(Compiler *compiler, Expr *condition, Expr *first, Expr *second,
                           Register to)
{
    Jumps otherwise = {0};
    compile_jump(compiler, condition, false, &otherwise);
    compile_into(compiler, first, to);
    size_t done = compiler_emit(compiler, (Instruction){.operation = OP_JUMP});
    compiler_land(compiler, &otherwise);
    compile_into(compiler, second, to);
    compiler_land_one(compiler, done);
}

/* As in Python, the value is that of the part which decides. */
static void compile_series(Compiler *compiler, const Expr *expr, Register to)
{
    Jumps done = {0};
    Register value = compiler_reserve(compiler);
    for (size_t i = 0; i < expr->parts.count; i++) {
        compile_into(compiler, expr->parts.items[i], value);
        if (i + 1 < expr->parts.count) {
            size_t jump = EMIT(compiler, OP_TEST, expr->type == EXPR_OR, .b = value);
            array_push(&done, jump);
        }
    }
    compiler_land(compiler, &done);
    EMIT(compiler, OP_MOVE, to, .b = value);
}

/* ---- Lists, records and texts ---- */

static void compile_push(Compiler *compiler, Expr *item)
{
    size_t top = compiler->top;
    Register value = compile_operand(compiler, item);
    EMIT(compiler, OP_PUSH, .b = value);
    compiler->top = top;
}

size_t compile_each(Compiler *compiler, Expr *items, Register state, Variable *item)
{
    compile_into(compiler, items, state);
    if (items && items->type == EXPR_CONSTANT && items->value.type < VALUE_TEXT)
        compiler_error(compiler, "%s has no items to go through", machine_type_name(items->value));
    item->is_entity = gives(compiler, items, GIVES_ENTITIES);
    item->breed = NULL;
    return EMIT(compiler, OP_EACH, .a = state);
}

static void compile_comprehension(Compiler *compiler, const Expr *expr)
{
    Register state = compiler_reserve(compiler);
    compiler_reserve(compiler);
    Variable item = {.at = compiler_reserve(compiler)};
    Jumps next = {0};
    size_t begin = compile_each(compiler, expr->parts.items[1], state, &item);
    array_push(&next, begin);
    size_t outer = compiler->variables.count;
    compiler_add_variable(compiler, value_as_text(expr->value), item.at);
    compiler->variables.items[compiler->variables.count - 1].is_entity = item.is_entity;
    if (expr->parts.count > 2)
        compile_jump(compiler, expr->parts.items[2], false, &next);
    compile_push(compiler, expr->parts.items[0]);
    compiler_land(compiler, &next);
    compiler_repeat(compiler, begin + 1, (Instruction){OP_EACH_NEXT, state, .b = item.at});
    compiler->variables.count = outer;
}

static void compile_gathering(Compiler *compiler, const Expr *expr, Operation operation,
                              Register to)
{
    Register mark = compiler_reserve(compiler);
    EMIT(compiler, OP_MARK, .a = mark);
    if (expr->type == EXPR_EACH)
        compile_comprehension(compiler, expr);
    else
        array_each (part, &expr->parts)
            compile_push(compiler, *part);
    EMIT(compiler, (uint16_t)operation, to, .b = mark);
}

static void compile_lookup(Compiler *compiler, const Expr *expr, Register to)
{
    Register within = compile_operand(compiler, expr->parts.items[0]);
    if (expr->type == EXPR_MEMBER) {
        const Property *member = compile_member(compiler, expr);
        EMIT(compiler, OP_GET, to, within, (uint16_t)member->number, .member = member);
    } else {
        Register key = compile_operand(compiler, expr->parts.items[1]);
        EMIT(compiler, OP_INDEX, to, within, .c = key);
    }
}

/* `to` is written last, so it may be a variable that the expression reads. */
void compile_into(Compiler *compiler, Expr *expr, Register to)
{
    size_t top = compiler->top;
    switch (expr ? expr->type : EXPR_CONSTANT) {
    case EXPR_CONSTANT:
        compiler_load(compiler, to, expr ? expr->value : NULL_VALUE);
        break;
    case EXPR_NAME:
        compile_name(compiler, value_as_text(expr->value), to);
        break;
    case EXPR_MEMBER:
    case EXPR_INDEX:
        compile_lookup(compiler, expr, to);
        break;
    case EXPR_CALL:
        compile_call(compiler, expr, to);
        break;
    case EXPR_ARITHMETIC:
        (is_scaled_sum(expr) ? compile_scaled_sum : compile_arithmetic)(compiler, expr, to);
        break;
    case EXPR_COMPARISON:
    case EXPR_NOT:
        compile_choice(compiler, expr, expr_constant(&compiler->pool, value_bool(true)),
                       expr_constant(&compiler->pool, value_bool(false)), to);
        break;
    case EXPR_CHOICE:
        compile_choice(compiler, expr->parts.items[1], expr->parts.items[0], expr->parts.items[2],
                       to);
        break;
    case EXPR_AND:
    case EXPR_OR:
        compile_series(compiler, expr, to);
        break;
    case EXPR_LIST:
    case EXPR_EACH:
        compile_gathering(compiler, expr, OP_LIST, to);
        break;
    case EXPR_RECORD:
        compile_gathering(compiler, expr, OP_RECORD, to);
        break;
    case EXPR_TEXT:
        compile_gathering(compiler, expr, OP_TEXT, to);
        break;
    }
    compiler->top = top;
}
