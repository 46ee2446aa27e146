/* Blocks, and the statements that steer them. */
#include "compiler.h"

static void compile_children(Compiler *compiler, const Node *node);

static Expr *parse_attribute(Compiler *compiler, const char *name)
{
    return compiler_parse(compiler, name, node_text(compiler->node, name), FORM_EXPRESSION);
}

static void compile_given(Compiler *compiler, const char *name, Register to)
{
    compile_form(compiler, tag_attribute(compiler->node->tag, name),
                 node_text(compiler->node, name), to);
}

static void compile_condition(Compiler *compiler, bool when, Jumps *jumps)
{
    size_t first = compiler->code->instructions.count;
    compile_jump(compiler, parse_attribute(compiler, "condition"), when, jumps);
    compiler_note_span(compiler, first, "condition", node_text(compiler->node, "condition"));
}

static void jump_into(Compiler *compiler, Jumps *jumps)
{
    size_t jump = compiler_emit(compiler, (Instruction){.operation = OP_JUMP});
    array_push(jumps, jump);
}

static void compile_end(Compiler *compiler)
{
    Register result = compiler_reserve(compiler);
    compiler_load(compiler, result, NULL_VALUE);
    EMIT(compiler, OP_RETURN, .b = result);
}

/* ---- q:set ---- */

static void assign_name(Compiler *compiler, const char *name, Register value)
{
    const RuleFile *source = compiler->reading->source;
    const Variable *variable = compiler_variable(compiler, name);
    const Property *shared = source_find(source, NAME_VARIABLE, name);
    if (variable && variable->at != value) {
        EMIT(compiler, OP_MOVE, variable->at, .b = value);
    } else if (!variable && shared) {
        Register holder = compiler_reserve(compiler);
        EMIT(compiler, OP_VARIABLES, holder, .variables = source->variables->template);
        EMIT(compiler, OP_SET, holder, value, (uint16_t)shared->number, .jump = 1,
             .member = shared);
    }
}

/* Records and lists never change, so setting a part makes a copy, which is then set where the
 * original was. That goes outwards until it meets an entity or a variable. */
static void assign(Compiler *compiler, Expr *target, Register value, Jumps *done)
{
    if (target->type == EXPR_NAME)
        assign_name(compiler, value_as_text(target->value), value);
    if (target->type != EXPR_MEMBER && target->type != EXPR_INDEX)
        return;
    Expr *owner = target->parts.items[0];
    Instruction set = {OP_SET_INDEX, compile_operand(compiler, owner), .b = value};
    if (target->type == EXPR_INDEX) {
        set.c = compile_operand(compiler, target->parts.items[1]);
    } else {
        set.operation = OP_SET;
        set.member = compile_member(compiler, target);
        set.c = (uint16_t)set.member->number;
        if (set.member->changed_by && compile_is_entity(compiler, owner))
            reading_warning(compiler->reading, compiler->node, "setting \"%s\" will be refused: %s",
                            value_as_text(target->value), set.member->changed_by);
    }
    size_t jump = compiler_emit(compiler, set);
    array_push(done, jump);
    assign(compiler, owner, set.a, done);
}

static void compile_set(Compiler *compiler)
{
    Expr *target = parse_attribute(compiler, "name");
    bool is_name = target && target->type == EXPR_NAME;
    const Variable *variable =
        is_name ? compiler_variable(compiler, value_as_text(target->value)) : NULL;
    Register value = variable ? variable->at : compiler_reserve(compiler);
    compile_given(compiler, "value", value);
    if (target && !is_name && target->type != EXPR_MEMBER && target->type != EXPR_INDEX)
        compiler_error(compiler, "name= of q:set must be a variable or a field, such as me.level");
    Jumps done = {0};
    if (target)
        assign(compiler, target, value, &done);
    compiler_land(compiler, &done);
}

/* ---- Conditions ---- */

static void compile_branch(Compiler *compiler, const Node *node, bool is_last, Jumps *done)
{
    Jumps otherwise = {0};
    compiler->node = node;
    compile_condition(compiler, false, &otherwise);
    compile_children(compiler, node);
    if (!is_last)
        jump_into(compiler, done);
    compiler_land(compiler, &otherwise);
}

static void compile_if(Compiler *compiler)
{
    const Node *node = compiler->node, *branch = node, *otherwise = node_child(node, "q:else");
    Jumps done = {0};
    nodes_each (next, node, "q:elseif") {
        compile_branch(compiler, branch, false, &done);
        branch = next;
    }
    compile_branch(compiler, branch, !otherwise, &done);
    if (otherwise)
        compile_children(compiler, otherwise);
    compiler_land(compiler, &done);
}

static void compile_require(Compiler *compiler)
{
    Jumps holds = {0};
    compile_condition(compiler, true, &holds);
    Register reason = compiler_reserve(compiler);
    compile_given(compiler, "else", reason);
    EMIT(compiler, OP_UNMET, .b = reason);
    compiler_land(compiler, &holds);
}

/* ---- Loops ---- */

static void compile_body(Compiler *compiler, Loop *loop, size_t body, Instruction next)
{
    const Node *node = compiler->node;
    Loop *outer = compiler->loop;
    compiler->loop = loop;
    compile_children(compiler, node);
    compiler->loop = outer;
    compiler->node = node;
    compiler_land(compiler, &loop->continues);
    compiler_repeat(compiler, body, next);
    compiler_land(compiler, &loop->breaks);
}

static Variable *named_variable(const Compiler *compiler, const char *attribute)
{
    const char *name = node_text(compiler->node, attribute);
    return name ? compiler_variable(compiler, name) : NULL;
}

static void compile_loop(Compiler *compiler)
{
    const Node *node = compiler->node;
    Variable *variable = named_variable(compiler, "var"),
             *index = named_variable(compiler, "index");
    Variable item = variable ? *variable : (Variable){0};
    Register state = compiler_reserve(compiler), end = compiler_reserve(compiler);
    Loop loop = {0};
    size_t begin, first = compiler->code->instructions.count;
    bool counts = !node_attribute(node, "items");
    if (counts != (node_attribute(node, "to") != NULL) || (counts && index))
        compiler_error(compiler, "q:loop takes items= with index=, or from= with to=");
    if (counts) {
        compile_given(compiler, "from", state);
        compile_given(compiler, "to", end);
        begin = EMIT(compiler, OP_COUNT, state, .b = item.at);
        item.is_entity = false;
    } else {
        Register position = index ? index->at : 0;
        begin = compile_each(compiler, parse_attribute(compiler, "items"), state, &item);
        compiler_note_span(compiler, first, "items", node_text(node, "items"));
        if (index)
            EMIT(compiler, OP_MOVE, position, .b = end);
    }
    array_push(counts ? &loop.breaks : &loop.continues, begin);
    if (variable)
        named_variable(compiler, "var")->is_entity = item.is_entity;
    compile_body(compiler, &loop, begin + 1,
                 (Instruction){counts ? OP_COUNT_NEXT : OP_EACH_NEXT, state, .b = item.at});
    if (variable)
        named_variable(compiler, "var")->is_entity = false;
}

static void compile_while(Compiler *compiler)
{
    Loop loop = {0};
    size_t begin = compiler->code->instructions.count;
    compile_condition(compiler, false, &loop.breaks);
    compile_body(compiler, &loop, begin, (Instruction){.operation = OP_AGAIN});
}

static void compile_leap(Compiler *compiler)
{
    const char *name = compiler->node->tag->name;
    Loop *loop = compiler->loop;
    if (loop)
        jump_into(compiler, strcmp(name, "q:break") == 0 ? &loop->breaks : &loop->continues);
    else
        compiler_error(compiler, "%s goes inside a q:loop or a q:while", name);
}

/* ---- Calls and endings ---- */

static void compile_call_tag(Compiler *compiler)
{
    const char *name = node_text(compiler->node, "function"),
               *args = node_text(compiler->node, "args");
    size_t first = compiler->code->instructions.count;
    Expr *call = compiler_parse(compiler, "args", args ? args : "", FORM_ARGUMENTS);
    if (!call || !name)
        return;
    call->type = EXPR_CALL;
    call->value = value_new_text(name);
    compile_into(compiler, call, compiler_reserve(compiler));
    compiler_note_span(compiler, first, "args", args);
}

static void compile_return(Compiler *compiler)
{
    Register result = compiler_reserve(compiler);
    compile_given(compiler, "value", result);
    EMIT(compiler, OP_RETURN, .b = result);
}

static bool is_in_trigger(Compiler *compiler)
{
    bool inside = strcmp(compiler->code->tag, "q:on") == 0;
    if (!inside)
        compiler_error(compiler, "%s goes inside a q:on", compiler->node->tag->name);
    return inside;
}

static void compile_pass(Compiler *compiler)
{
    if (is_in_trigger(compiler))
        compiler_emit(compiler, (Instruction){.operation = OP_PASS});
    if (node_int(compiler->node, "end"))
        compile_end(compiler);
}

static void compile_veto(Compiler *compiler)
{
    if (is_in_trigger(compiler))
        compiler_emit(compiler, (Instruction){.operation = OP_VETO});
}

static void compile_wait(Compiler *compiler)
{
    if (!(compiler->code->flags & CODE_WAITS))
        compiler_error(compiler,
                       "q:wait goes inside a q:on, q:command, q:every or q:on-join, not a %s",
                       compiler->code->tag);
    Register time = compiler_reserve(compiler);
    if (node_attribute(compiler->node, "for")) {
        compile_given(compiler, "for", time);
    } else {
        compile_given(compiler, "seconds", time);
        EMIT(compiler, OP_MULTIPLY_K, time, time, .constant = value_int(SECOND));
    }
    EMIT(compiler, OP_WAIT, time, .b = time);
    compiler->code->hash = 1;
}

static void compile_children(Compiler *compiler, const Node *node)
{
    static const struct {
        const char *name;
        void (*compile)(Compiler *compiler);
    } steering[] = {
        {"q:set", compile_set},       {"q:if", compile_if},         {"q:require", compile_require},
        {"q:loop", compile_loop},     {"q:while", compile_while},   {"q:break", compile_leap},
        {"q:continue", compile_leap}, {"q:call", compile_call_tag}, {"q:return", compile_return},
        {"q:pass", compile_pass},     {"q:veto", compile_veto},     {"q:wait", compile_wait},
    };
    array_each (child, &node->children) {
        if (!node_is_statement(*child))
            continue;
        size_t top = compiler->top;
        compiler->node = *child;
        if ((*child)->tag->run)
            compile_statement(compiler);
        for (size_t i = 0; i < COUNT_OF(steering); i++)
            if (strcmp((*child)->tag->name, steering[i].name) == 0)
                steering[i].compile(compiler);
        compiler->top = top;
    }
}

/* ---- Whole blocks ---- */

/* A variable of the block, unless it is one of the file that is only being set. */
static void note_variable(Compiler *compiler, const char *name, bool hides)
{
    Variable *known = compiler_variable(compiler, name);
    bool is_fixed = strcmp(name, "me") == 0 || strcmp(name, "self") == 0;
    if (is_fixed && (known || compiler->code->flags & CODE_CALLED))
        compiler_error(compiler, "\"%s\" cannot be set, though its fields can", name);
    else if (known)
        *known = (Variable){known->name, .at = known->at};
    else if (hides || !source_find(compiler->reading->source, NAME_VARIABLE, name))
        compiler_add_variable(compiler, name, compiler_reserve(compiler));
}

/* Variables belong to the whole block, wherever they are first set. */
static void find_variables(Compiler *compiler, const Node *node)
{
    array_each (each, &node->children) {
        const Node *child = compiler->node = *each;
        if (!child->tag || !(node_is_statement(child) || child->tag->flags & TAG_BLOCK))
            continue;
        attributes_each (attribute, child->tag) {
            const char *text = node_text(child, attribute->name);
            if (text && attribute->flags & ATTRIBUTE_RESULT && name_is_ident(text))
                note_variable(compiler, text, attribute->type == ATTRIBUTE_IDENT);
        }
        find_variables(compiler, child);
    }
}

static void add_shape(Buf *out, const Node *node)
{
    buf_format(out, "<%s", node->name);
    array_each (attribute, &node->attributes)
        buf_format(out, " %s=%zu:%s", attribute->name, strlen(attribute->text), attribute->text);
    array_each (child, &node->children)
        add_shape(out, *child);
    buf_add_char(out, '>');
}

/* What waits is saved, and goes on only in code that is written and compiled the same. */
static void name_for_waits(Compiler *compiler, const Node *node)
{
    Code *code = compiler->code;
    Buf shape = {0};
    buf_add(&shape, code->source->file);
    add_shape(&shape, node);
    array_each (at, &code->instructions)
        buf_format(&shape, " %u %u %u", at->operation, at->a, at->b);
    code->hash = hash_bytes(shape.data, shape.length) >> 1 | 1;
    buf_free(&shape);
}

void compile_block_into(Reading *reading, Code *code, const Node *node, Scope scope)
{
    Compiler compiler;
    compiler_open(&compiler, reading, code, node, scope);
    find_variables(&compiler, node);
    code->variables = compiler.top;
    compiler.node = node;
    if (scope.guard) {
        Jumps holds = {0};
        compile_jump(&compiler,
                     compiler_parse(&compiler, "condition", scope.guard, FORM_EXPRESSION), true,
                     &holds);
        compiler_emit(&compiler, (Instruction){.operation = OP_PASS});
        compile_end(&compiler);
        compiler.top = code->variables;
        compiler_land(&compiler, &holds);
    }
    compile_children(&compiler, node);
    compiler.node = node;
    compile_end(&compiler);
    if (code->hash)
        name_for_waits(&compiler, node);
    compiler_close(&compiler);
}

Code *compile_block(Reading *reading, const Node *node, Scope scope)
{
    Code *code = compile_declare(reading, node, scope);
    compile_block_into(reading, code, node, scope);
    return code;
}
