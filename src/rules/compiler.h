/* The compiler: one pass from a checked tree to instructions. It reports the faults of names and
 * types as it goes, and what it makes after one is never run. */
#ifndef RULES_COMPILER_H
#define RULES_COMPILER_H

#include "expr.h"
#include "reading.h"

typedef struct {
    const char *name;
    Register at;
    bool is_entity;
    const Breed *breed; /* If it is sure to be of this one. */
} Variable;

/* Jumps that do not yet know where to. */
typedef ARRAY(size_t) Jumps;

typedef struct {
    Jumps breaks, continues;
} Loop;

typedef struct {
    Reading *reading;
    Rules *rules;
    Code *code;
    const Node *node; /* What is being compiled. */
    ARRAY(Variable) variables;
    size_t top; /* The registers in use. */
    Loop *loop;
    ExprPool pool;
} Compiler;

/* ---- compiler.c ---- */

void compiler_open(Compiler *compiler, Reading *reading, Code *code, const Node *node, Scope scope);
void compiler_close(Compiler *compiler);

#define compiler_error(compiler, ...)                                                              \
    reading_error((compiler)->reading, (compiler)->node, __VA_ARGS__)

Register compiler_reserve(Compiler *compiler);
/* The innermost of that name, or NULL. It lasts until another is added. */
Variable *compiler_variable(const Compiler *compiler, const char *name);
void compiler_add_variable(Compiler *compiler, const char *name, Register at);

/* Returns its index. */
size_t compiler_emit(Compiler *compiler, Instruction instruction);
#define EMIT(compiler, ...) compiler_emit(compiler, (Instruction){.operation = __VA_ARGS__})
void compiler_load(Compiler *compiler, Register to, Value constant);
/* Makes the jumps lead to the next instruction, and frees them. */
void compiler_land(Compiler *compiler, Jumps *jumps);
void compiler_land_one(Compiler *compiler, size_t jump);
/* Ends a loop whose body begins at `body`. */
void compiler_repeat(Compiler *compiler, size_t body, Instruction instruction);

/* NULL if `text` is, or after an error. */
Expr *compiler_parse(Compiler *compiler, const char *attribute, const char *text, ExprForm form);
/* Notes for listings that the instructions from `first` on are those of an attribute. */
void compiler_note_span(Compiler *compiler, size_t first, const char *attribute, const char *text);

/* ---- compile_expr.c. Each accepts a NULL expression, which has been reported. ---- */

void compile_into(Compiler *compiler, Expr *expr, Register to);
/* Into a new register, unless it is a variable. The caller restores `top`. */
Register compile_operand(Compiler *compiler, Expr *expr);
/* Jumps if its truth is `when`. */
void compile_jump(Compiler *compiler, Expr *expr, bool when, Jumps *jumps);
/* Gives each item of a list to `item`. Returns the jump to land on the loop's OP_EACH_NEXT. */
size_t compile_each(Compiler *compiler, Expr *items, Register state, Variable *item);
/* Reports a name that is nothing. */
void compile_unknown_name(Compiler *compiler, const char *name);
/* The member that `expr` names, after checking that its owner can have it. */
const Property *compile_member(Compiler *compiler, const Expr *expr);
bool compile_is_entity(const Compiler *compiler, const Expr *expr);

/* ---- compile_call.c ---- */

/* One of the file's or of the base set's, or NULL. */
Code *compile_find_function(const Compiler *compiler, const char *name);
/* What a call means, if it is none of those; or NULL. */
const RuleFunction *compile_find_built_in(const Compiler *compiler, const Expr *call);
void compile_call(Compiler *compiler, Expr *call, Register to);
/* An attribute's text, as its row says. */
void compile_form(Compiler *compiler, const Attribute *attribute, const char *text, Register to);
/* A tag that has a `run`. */
void compile_statement(Compiler *compiler);

#endif
