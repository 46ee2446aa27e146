/* Compiled rules: instructions for a register machine. */
#ifndef RULES_CODE_H
#define RULES_CODE_H

#include "loam/rules/verbs.h"

typedef struct Code Code;
typedef struct Property Property;

/* Each row is an operation and how a listing shows it: A, B and C are its registers, K its
 * constant, S the truth on which it jumps, J where to, and N what it names. An operation whose
 * name ends in _K follows its twin, and has K in place of C. */
#define OPERATIONS(X)                                                                              \
    X(MOVE, "A = B")                                                                               \
    X(CONSTANT, "A = K")                                                                           \
    X(ADD, "A = B + C")                                                                            \
    X(ADD_K, "A = B + K")                                                                          \
    X(SUBTRACT, "A = B - C")                                                                       \
    X(SUBTRACT_K, "A = B - K")                                                                     \
    X(MULTIPLY, "A = B * C")                                                                       \
    X(MULTIPLY_K, "A = B * K")                                                                     \
    X(DIVIDE, "A = B / C")                                                                         \
    X(DIVIDE_K, "A = B / K")                                                                       \
    X(FLOOR_DIVIDE, "A = B // C")                                                                  \
    X(FLOOR_DIVIDE_K, "A = B // K")                                                                \
    X(MODULO, "A = B % C")                                                                         \
    X(MODULO_K, "A = B % K")                                                                       \
    X(SCALE_ADD, "A = B * K + C")                                                                  \
    X(EQUAL, "if SB == C, go to J")                                                                \
    X(EQUAL_K, "if SB == K, go to J")                                                              \
    X(LESS, "if SB < C, go to J")                                                                  \
    X(LESS_K, "if SB < K, go to J")                                                                \
    X(AT_MOST, "if SB <= C, go to J")                                                              \
    X(AT_MOST_K, "if SB <= K, go to J")                                                            \
    X(WITHIN, "if SB in C, go to J")                                                               \
    X(WITHIN_K, "if SB in K, go to J")                                                             \
    X(TEST, "if SB, go to J")                                                                      \
    X(JUMP, "go to J")                                                                             \
    X(AGAIN, "go back to J")                                                                       \
    X(GET, "A = B.N")                                                                              \
    X(SET, "A.N = B; for an entity, go to J")                                                      \
    X(INDEX, "A = B[C]")                                                                           \
    X(SET_INDEX, "A[C] = B; for an entity, go to J")                                               \
    X(ME, "A = me")                                                                                \
    X(SELF, "A = self")                                                                            \
    X(VARIABLES, "A = the world")                                                                  \
    X(MARK, "A = the top of the pile")                                                             \
    X(PUSH, "pile B")                                                                              \
    X(LIST, "A = a list of the pile from B")                                                       \
    X(RECORD, "A = a record of the pile from B")                                                   \
    X(TEXT, "A = a text of the pile from B")                                                       \
    X(COUNT, "B = A; if that is past the register after A, go to J")                               \
    X(COUNT_NEXT, "unless A is at its end, B = A = A + 1 and go to J")                             \
    X(EACH, "begin on the items of A, and go to J")                                                \
    X(EACH_NEXT, "unless A is at its end, B = its next item and go to J")                          \
    X(CALL, "A = N(B...)")                                                                         \
    X(FUNCTION, "A = N(B...)")                                                                     \
    X(STATEMENT, "N(B...)")                                                                        \
    X(UNMET, "refuse with B")                                                                      \
    X(PASS, "pass the line on")                                                                    \
    X(VETO, "veto")                                                                                \
    X(WAIT, "wait for B, keeping the registers before A")                                          \
    X(RETURN, "return B")

#define OPERATION_CONSTANT(name, shown) OP_##name,
typedef enum { OPERATIONS(OPERATION_CONSTANT) } Operation;

/* A register is named by its offset in bytes, which spares the machine a shift. */
typedef uint16_t Register;
enum { REGISTER = sizeof(Value), MOST_REGISTERS = 1000 };

typedef struct {
    uint16_t operation;
    Register a, b, c; /* A conditional jump has its truth in `a`, a call its count in `c`. */
    union {
        int32_t jump;   /* From this instruction. */
        uint32_t given; /* A statement's: a bit for each attribute that has a value. */
    };
    int32_t line;
    union {
        Value constant; /* The rules keep it. */
        int64_t cost;   /* The fuel for one turn of a loop. */
        const Property *member;
        Code *code;
        const RuleFunction *function;
        const Tag *tag;
        Template *variables;
    };
} Instruction;

/* The instructions of one attribute, for listings. */
typedef struct {
    const char *tag, *attribute, *text;
    int line;
    size_t first, end;
} Span;

enum {
    CODE_BRIEF = 1 << 0,   /* It runs thousands of times a tick, on little fuel. */
    CODE_READS = 1 << 1,   /* It runs outside a transaction, and may change nothing. */
    CODE_ANSWERS = 1 << 2, /* A refusal goes to a player, and so is no error. */
    CODE_WAITS = 1 << 3,   /* It may hold a q:wait. */
    CODE_MANY = 1 << 5,    /* It runs for each of many entities in a tick. */
    CODE_CALLED = 1 << 4,  /* It runs within other code, whose `me` and `self` it has. */
};

/* A block, or an expression that stands alone. Between two statements all of its state is in its
 * registers: the parameters, the other variables, and two for each loop that it is in. */
struct Code {
    RuleFile *source;
    const char *tag;
    const char *name; /* One word. The ledger books what it makes and spends under this. */
    int line;
    unsigned flags;
    const char *builder; /* Who has signed it, or NULL. */
    size_t parameters, variables, registers;
    int me_at, self_at; /* Among the parameters, or -1. */
    uint64_t hash;      /* Of one that waits. It changes when the rule does. */
    int64_t cost;       /* The fuel for one pass through it. */
    ARRAY(Instruction) instructions;
    ARRAY(Span) spans; /* Only in a rule world. */

    int64_t quiet_until;             /* The tick before which it logs no more failures. */
    int64_t starved_at, starvations; /* How often it ran out of fuel in that tick. */
};

/* Appends each of its expressions or, with `whole`, all of it. */
void code_add_listing(Buf *out, const Code *code, bool whole);

#endif
