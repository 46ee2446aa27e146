/* The machine that runs compiled rules, and what functions and statements written in C see of it.
 * Registers only borrow. Whatever a run makes, the machine keeps until the next run begins, and
 * fuel bounds how much that can be. */
#ifndef RULES_MACHINE_H
#define RULES_MACHINE_H

#include "code.h"

#include "loam/world/move.h"

#include <math.h>

enum {
    FUEL = 5000000, /* A unit is about one simple instruction. */
    BRIEF_FUEL = 50000,
    DEEPEST_CALLS = 200,
    DEEPEST_RUNS = 10,
    LONGEST_TEXT = 256 << 10,
    LONGEST_LIST = 250000,
    LARGEST_RECORD = 4096,
    DEEPEST_VALUE = 32,
    LARGEST_STORED = 512 << 10, /* Bytes, with 16 for each value within. */
    FIELD_CACHE_SIZE = 1024,
};

typedef enum {
    RUN_DONE,
    RUN_UNMET,   /* A q:require did not hold. */
    RUN_REFUSED, /* The world said no: a wall, or too little gold. */
    RUN_FAILED   /* The rule is at fault. */
} RunOutcome;

/* A field that was read or written lately. Numbers are written here alone, and reach the store
 * before anything but the machine can look. */
typedef struct {
    Object *object;
    const Property *member;
    Object *writable; /* The object again, once this field of it has been set the long way. */
    Value value;
} CachedField;

/* What one run knows. A statement may set off another run, which has its own. */
typedef struct {
    const Code *entry; /* What it began with. */
    Object *me, *self, *here;
    int nesting;
    bool vetoed, passed;
} Run;

struct Machine {
    int64_t fuel;
    Rules *rules;
    World *world;
    Value *stack, *top;
    int depth;
    Run run;
    ARRAY(Value) made;
    ARRAY(Value) pile; /* Borrowed items of lists, records and texts in the making. */
    size_t cached;     /* How many entries are in use, */
    uint16_t in_use[FIELD_CACHE_SIZE]; /* and which. */
    CachedField cache[FIELD_CACHE_SIZE];
    Objects dying;

    RunOutcome outcome;
    Buf why;
    Code *stopped_in;
    int stopped_at;

    Objects found; /* Scratch space, which running other code may overwrite. */
    Buf text, labels[2];
};

void machine_open(Machine *machine, Rules *rules, World *world);
void machine_close(Machine *machine);

/* How a run ended. Unless it is done, the caller rolls back, and `why` has the reason. */
typedef struct {
    RunOutcome outcome;
    Value result; /* It lasts until the next run. */
    bool vetoed, passed;
    bool is_answer; /* `why` is for the player who set it off. */
} Ending;

/* Runs it with its parameters, and reports a failure. */
Ending machine_run(Machine *machine, Code *code, const Value *args);
/* The same from after a q:wait, with the `count` registers that were kept there. */
Ending machine_resume(Machine *machine, Code *code, size_t start, const Value *kept, size_t count);
/* From a statement: runs other code as part of this run. */
bool machine_call(Machine *machine, Code *code, const Value *args, Value *result);
/* The interpreter itself. The frame holds the parameters or, past the start, all that it needs. */
bool machine_execute(Machine *machine, Code *code, size_t start, Value *frame, Value *result);
/* Arranges for the code to go on from `start` after a time in milliseconds. */
bool machine_suspend(Machine *machine, Code *code, size_t start, const Value *kept, size_t count,
                     Value time);

/* Both return false, which stops the run. False with only `why` filled in is a refusal. */
PRINTF_LIKE(2, 3) bool machine_fail(Machine *machine, const char *format, ...);
bool machine_starve(Machine *machine);

static inline bool machine_pay(Machine *machine, size_t fuel)
{
    machine->fuel -= (int64_t)fuel;
    return machine->fuel >= 0 || machine_starve(machine);
}

/* ---- Functions and statements ---- */

/* The tables of functions. Each ends with a row that has no name. */
extern const RuleFunction rules_number_functions[], rules_list_functions[], rules_text_functions[],
    rules_place_functions[], rules_world_functions[];
/* What the parts of an ATTRIBUTE_MARKUP and of an ATTRIBUTE_LINE go through. */
extern const RuleFunction rules_as_markup, rules_as_words;

bool machine_call_function(Machine *machine, RuleFile *source, const Instruction *at, Value *args,
                           Value *result);
bool machine_call_statement(Machine *machine, RuleFile *source, const Instruction *at, Value *args,
                            Value *result);
/* Converts by one letter of `takes`. A failure names `who` as having wanted it. */
bool machine_convert(Machine *machine, char letter, Value *value, const char *who);

/* ---- Values ---- */

/* Takes it, and lends it for the rest of the run. */
Value machine_keep(Machine *machine, Value value);
/* Each of these pays for what it makes, and holds it to the limits. */
bool machine_text(Machine *machine, const char *bytes, size_t length, Value *text);
bool machine_push(Machine *machine, Value item);
/* These three use up the pile from `mark`. Of a record's equal keys, the last value holds. */
bool machine_list(Machine *machine, size_t mark, Value *list);
bool machine_record(Machine *machine, size_t mark, Value *record);
bool machine_join(Machine *machine, size_t mark, const char *between, Value *text);
bool machine_real(Machine *machine, double real, Value *result);
/* The value as it may be stored or sent: with each entity as its id, and within the limits. */
bool machine_storable(Machine *machine, Value value, Value *stored);
/* The same for a rule that waits: an entity is a record whose one key is RULES_NULL. */
bool machine_keepable(Machine *machine, Value value, Value *kept);
/* A list's items, a record's keys or a text's characters, as a list. */
bool machine_items(Machine *machine, Value value, Value *list);
/* "a text", for messages. */
const char *machine_type_name(Value value);

bool machine_operate(Machine *machine, Operation operation, Value left, Value right, Value *result);
/* `operation` is OP_EQUAL, OP_LESS, OP_AT_MOST or OP_WITHIN. */
bool machine_test(Machine *machine, Operation operation, Value left, Value right, bool *holds);
bool machine_order(Machine *machine, Value left, Value right, int *order);
/* Where an item first stands in a list, or a key among a record's members; or -1. */
bool machine_find(Machine *machine, Value within, Value wanted, int64_t *at);
bool machine_index(Machine *machine, Value within, Value key, Value *item);
/* Makes `within` a copy that has the item. */
bool machine_put(Machine *machine, Value *within, Value key, Value item);

static inline bool value_is_true(Value value)
{
    if (value.type == VALUE_REAL)
        return value.real != 0;
    if (value.type == VALUE_TEXT)
        return value.text->length > 0;
    return value.type > VALUE_TEXT ? value.list->count > 0
                                   : value.type != VALUE_NULL && value.integer != 0;
}

static inline bool value_is_number(Value value)
{
    return value.type >= VALUE_BOOL && value.type <= VALUE_REAL;
}

static inline double value_to_real(Value number)
{
    return number.type == VALUE_REAL ? number.real : (double)number.integer;
}

/* Whether it holds the words, whole and in any letter case. */
bool text_mentions(const char *text, const char *words);

/* ---- Entities ---- */

/* As rule_entity. */
Object *machine_entity(Machine *machine, Value value);
/* Where an entity, an id, a tile or a zone's name is. */
Place machine_place(Machine *machine, const RuleFile *source, Value value);
bool machine_get(Machine *machine, Value from, const Property *member, Value *value);
/* `within` is an entity or its id. */
bool machine_set(Machine *machine, Value within, const Property *member, Value value);
/* The object that holds a file's variables, made if it must be. */
Object *machine_variables(Machine *machine, Template *variables);
/* Empties the cache of fields, with `write` into the store. */
void machine_empty_cache(Machine *machine, bool write);

static inline void machine_settle(Machine *machine)
{
    if (machine->cached)
        machine_empty_cache(machine, true);
}

/* ---- Arithmetic, which the interpreter wants inline ---- */

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE bool whole_operate(Operation operation, int64_t a, int64_t b, int64_t *result)
{
    if (operation == OP_ADD)
        return !__builtin_add_overflow(a, b, result);
    if (operation == OP_SUBTRACT)
        return !__builtin_sub_overflow(a, b, result);
    if (operation == OP_MULTIPLY)
        return !__builtin_mul_overflow(a, b, result);
    if (b == 0)
        return false;
    if (b == -1)
        return !__builtin_sub_overflow(0, operation == OP_MODULO ? 0 : a, result);
    int64_t rest = a % b;
    bool rounded_up = (rest ^ b) < 0 && rest != 0;
    *result = operation == OP_MODULO ? rest + (rounded_up ? b : 0) : a / b - rounded_up;
    return true;
}

/* For +, -, * and /. */
ALWAYS_INLINE double real_operate(Operation operation, double a, double b)
{
    return operation == OP_ADD        ? a + b
           : operation == OP_SUBTRACT ? a - b
           : operation == OP_MULTIPLY ? a * b
                                      : a / b;
}

#endif
