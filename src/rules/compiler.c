/* Registers, variables and instructions, for the rest of the compiler. */
#include "compiler.h"

/* Past those in use, a call pads its arguments. */
enum { SPARE_REGISTERS = 20 };

Register compiler_reserve(Compiler *compiler)
{
    if (compiler->top >= MOST_REGISTERS - SPARE_REGISTERS) {
        compiler_error(compiler, "too many variables or arguments. Move some into a q:function");
        return 0;
    }
    compiler->code->registers =
        (size_t)max_int((int64_t)compiler->code->registers, (int64_t)compiler->top + 1);
    return (Register)(compiler->top++ * REGISTER);
}

Variable *compiler_variable(const Compiler *compiler, const char *name)
{
    for (size_t i = compiler->variables.count; i-- > 0;)
        if (strcmp(compiler->variables.items[i].name, name) == 0)
            return &compiler->variables.items[i];
    return NULL;
}

void compiler_add_variable(Compiler *compiler, const char *name, Register at)
{
    if (expr_is_keyword(name) || strchr(name, '-'))
        compiler_error(compiler, "an expression could not read a variable named \"%s\"", name);
    if (compiler->variables.count < (size_t)2 * MOST_REGISTERS)
        array_push(&compiler->variables, (Variable){rules_word(compiler->rules, name), .at = at});
}

static void add_parameter(Compiler *compiler, char *names, Scope scope)
{
    int index = (int)compiler->top;
    Register at = compiler_reserve(compiler);
    for (const char *name; (name = strsep(&names, "|"));) {
        if (compiler_variable(compiler, name))
            compiler_error(compiler, "the name \"%s\" is taken here", name);
        compiler_add_variable(compiler, name, at);
        Variable *variable = &compiler->variables.items[compiler->variables.count - 1];
        variable->is_entity = (size_t)index < scope.entities;
        if (variable->is_entity && strcmp(name, "it") == 0)
            variable->breed = scope.it;
        if (strcmp(name, "me") == 0) {
            compiler->code->me_at = index;
            variable->breed = variable->is_entity ? compiler->reading->hero : NULL;
        }
        if (strcmp(name, "self") == 0)
            compiler->code->self_at = index;
    }
}

Code *compile_declare(Reading *reading, const Node *node, Scope scope)
{
    const char *builder = node_builder(node);
    Code *code = mem_new(sizeof *code);
    *code =
        (Code){reading->source,
               node->tag->name,
               rules_word(reading->rules, scope.name ? scope.name : node->tag->name + strlen("q:")),
               node->line,
               scope.flags,
               builder ? rules_word(reading->rules, builder) : NULL,
               .me_at = -1,
               .self_at = -1};
    Buf item = {0};
    while (list_next(&scope.params, &item))
        code->parameters++;
    buf_free(&item);
    array_push(&reading->source->codes, code);
    return code;
}

void compiler_open(Compiler *compiler, Reading *reading, Code *code, const Node *node, Scope scope)
{
    *compiler = (Compiler){reading, reading->rules, code, .node = node};
    Buf item = {0};
    for (const char *rest = scope.params; list_next(&rest, &item);)
        add_parameter(compiler, item.data, scope);
    buf_free(&item);
    code->variables = compiler->top;
}

void compiler_close(Compiler *compiler)
{
    Code *code = compiler->code;
    code->cost = (int64_t)(code->instructions.count + code->variables) + 4;
    code->instructions.capacity = code->instructions.count;
    code->instructions.items =
        mem_resize(code->instructions.items, code->instructions.count * sizeof(Instruction));
    array_free(&compiler->variables);
    expr_pool_free(&compiler->pool);
}

size_t compiler_emit(Compiler *compiler, Instruction instruction)
{
    instruction.line = compiler->node->line;
    array_push(&compiler->code->instructions, instruction);
    return compiler->code->instructions.count - 1;
}

void compiler_load(Compiler *compiler, Register to, Value constant)
{
    EMIT(compiler, OP_CONSTANT, to,
         .constant = rules_constant(compiler->rules, value_retain(constant)));
}

void compiler_land_one(Compiler *compiler, size_t jump)
{
    compiler->code->instructions.items[jump].jump =
        (int32_t)(compiler->code->instructions.count - jump);
}

void compiler_land(Compiler *compiler, Jumps *jumps)
{
    array_each (jump, jumps)
        compiler_land_one(compiler, *jump);
    array_free(jumps);
}

void compiler_repeat(Compiler *compiler, size_t body, Instruction instruction)
{
    size_t length = compiler->code->instructions.count - body;
    instruction.jump = -(int32_t)length;
    instruction.cost = (int64_t)length + 1;
    compiler_emit(compiler, instruction);
}

Expr *compiler_parse(Compiler *compiler, const char *attribute, const char *text, ExprForm form)
{
    if (!text)
        return NULL;
    Buf error = {0};
    Expr *expr = expr_parse(&compiler->pool, text, form, &error);
    if (!expr)
        compiler_error(compiler, "in %s=: %s", attribute, error.data);
    buf_free(&error);
    return expr;
}

void compiler_note_span(Compiler *compiler, size_t first, const char *attribute, const char *text)
{
    Rules *rules = compiler->rules;
    if (text && compiler->reading->world == IN_REALM)
        array_push(&compiler->code->spans,
                   (Span){compiler->node->tag->name, rules_word(rules, attribute),
                          rules_word(rules, text), compiler->node->line, first,
                          compiler->code->instructions.count});
}

Code *compile_text(Reading *reading, const Node *node, const char *attribute, const char *text,
                   AttributeType type, Scope scope)
{
    if (!text)
        return NULL;
    Compiler compiler;
    compiler_open(&compiler, reading, compile_declare(reading, node, scope), node, scope);
    Register result = compiler_reserve(&compiler);
    compile_form(&compiler, &(Attribute){attribute, .type = type}, text, result);
    EMIT(&compiler, OP_RETURN, .b = result);
    compiler_close(&compiler);
    return compiler.code;
}

Code *compile_attribute(Reading *reading, const Node *node, const char *attribute, Scope scope)
{
    return compile_text(reading, node, attribute, node_text(node, attribute),
                        tag_attribute(node->tag, attribute)->type, scope);
}

bool compile_constant(Rules *rules, const char *text, Value *value)
{
    ExprPool pool = {0};
    Buf error = {0};
    const Expr *expr = expr_parse(&pool, text, FORM_VALUE, &error);
    bool constant = expr && expr->type == EXPR_CONSTANT;
    *value = constant ? rules_constant(rules, value_retain(expr->value)) : NULL_VALUE;
    expr_pool_free(&pool);
    buf_free(&error);
    return constant;
}
