/* Expressions, as trees. */
#ifndef RULES_EXPR_H
#define RULES_EXPR_H

#include "code.h"

/* With what its parts are. */
typedef enum {
    EXPR_CONSTANT,
    EXPR_NAME,
    EXPR_MEMBER,     /* What it is a member of. */
    EXPR_INDEX,      /* What is indexed, and the index. */
    EXPR_CALL,       /* The arguments. */
    EXPR_ARITHMETIC, /* Two. */
    EXPR_COMPARISON, /* Two or more, each after the first with its `relation` to the one before. */
    EXPR_NOT,        /* One. */
    EXPR_AND,        /* Two or more. */
    EXPR_OR,
    EXPR_CHOICE, /* `a if c else b`: a, c and b. */
    EXPR_LIST,
    EXPR_RECORD, /* Key, value, key, value. */
    EXPR_TEXT,
    EXPR_EACH /* `[a for name in b if c]`: a, b and perhaps c. */
} ExprType;

typedef struct {
    const char *sign;
    Operation operation;
    bool negated;
} Relation;

typedef struct Expr {
    ExprType type;
    Value value; /* A constant, or a name. */
    Operation operation;
    const Relation *relation;
    bool built_in;                /* A call that an operator stands for. */
    const RuleFunction *function; /* What a call means, if it has no name. */
    bool bracketed;
    ARRAY(struct Expr *) parts;
    int height;
} Expr;

typedef ARRAY(Expr *) ExprPool;

typedef enum {
    FORM_EXPRESSION,
    FORM_ARGUMENTS, /* Expressions and commas, as an EXPR_LIST. */
    FORM_TEXT,      /* With expressions in braces. */
    FORM_VALUE      /* A number, true, false, null, one expression in braces, or a text. */
} ExprForm;

/* The pool owns what is made. NULL, with the cause in `error`, if it cannot be read. */
Expr *expr_parse(ExprPool *pool, const char *text, ExprForm form, Buf *error);
/* Takes the value. */
Expr *expr_constant(ExprPool *pool, Value value);
void expr_pool_free(ExprPool *pool);
/* Reads all of `text` as a number, with or without a sign. */
bool expr_read_number(const char *text, Value *number);
bool expr_is_keyword(const char *word);

static inline bool expr_is(const Expr *expr, ExprType type, const char *name)
{
    return expr->type == type && strcmp(value_as_text(expr->value), name) == 0;
}

#endif
