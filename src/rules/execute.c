/* The interpreter. Whatever is not a number or a cached field is left to the other files. */
#include "rules.h"

/* Jumping through a table of labels is GNU C, and gives each operation its own predicted jump. */
#pragma GCC diagnostic ignored "-Wpedantic"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define OFTEN(condition) __builtin_expect_with_probability(!!(condition), 1, 0.6)
#define AT(offset) ((Value *)((char *)frame + (offset)))
#define A AT(at->a)
#define B AT(at->b)
#define C AT(at->c)
#define K (&at->constant)

// NOLINTBEGIN(bugprone-macro-parentheses): labels and statements cannot be bracketed
#define GO(distance)                                                                               \
    do {                                                                                           \
        at += (distance);                                                                          \
        goto *labels[at->operation];                                                               \
    } while (0)

/* The fuel stays in the processor, but for the calls that these make. */
#define MUST(succeed)                                                                              \
    do {                                                                                           \
        machine->fuel = fuel;                                                                      \
        if (!LIKELY(succeed))                                                                      \
            goto stopped;                                                                          \
        fuel = machine->fuel;                                                                      \
    } while (0)

#define PAY_FOR_TURN()                                                                             \
    if (!LIKELY((fuel -= at->cost) >= 0))                                                          \
    MUST(machine_starve(machine))

#define ARITHMETIC_WITH(label, operation, right)                                                   \
    label:                                                                                         \
    if (LIKELY(calculate(operation, B, right, A)))                                                 \
        GO(1);                                                                                     \
    MUST(machine_operate(machine, operation, *B, *right, A));                                      \
    GO(1)

#define COMPARISON_WITH(label, operation, right)                                                   \
    label:                                                                                         \
    if (LIKELY(operation != OP_WITHIN && B->type == VALUE_INT && right->type == VALUE_INT)) {      \
        if (compare(operation, B->integer, right->integer) == at->a)                               \
            GO(at->jump);                                                                          \
        GO(1);                                                                                     \
    }                                                                                              \
    MUST(machine_test(machine, operation, *B, *right, &holds));                                    \
    GO(holds == at->a ? at->jump : 1)

#define TWINS(form, name)                                                                          \
    form(name, OP_##name, C);                                                                      \
    form(name##_K, OP_##name, K)

#define LABEL_ADDRESS(name, shown) &&name,
// NOLINTEND(bugprone-macro-parentheses)

/* In two parts, as a value is written: one wide load would stall on the two narrow stores. */
ALWAYS_INLINE void copy(Value *to, const Value *from)
{
    to->type = from->type;
    to->integer = from->integer;
}

ALWAYS_INLINE bool read_real(const Value *value, double *real)
{
    if (LIKELY(value->type == VALUE_REAL))
        *real = value->real;
    else if (LIKELY(value->type == VALUE_INT))
        *real = (double)value->integer;
    else
        return false;
    return true;
}

/* False, with nothing written, for all that is rare or wrong. */
ALWAYS_INLINE bool calculate(Operation operation, const Value *left, const Value *right, Value *out)
{
    if (operation != OP_DIVIDE && OFTEN(left->type == VALUE_INT) &&
        LIKELY(right->type == VALUE_INT)) {
        int64_t whole;
        if (!LIKELY(whole_operate(operation, left->integer, right->integer, &whole)))
            return false;
        out->type = VALUE_INT;
        out->integer = whole;
        return true;
    }
    double a, b;
    if (operation > OP_DIVIDE || !read_real(left, &a) || !read_real(right, &b))
        return false;
    double real = real_operate(operation, a, b);
    if (!LIKELY(isfinite(real)))
        return false;
    out->type = VALUE_REAL;
    out->real = real;
    return true;
}

/* As one instruction, so that the product stays in the processor. */
ALWAYS_INLINE bool scale_and_add(const Value *left, const Value *scale, const Value *right,
                                 Value *out)
{
    Value product;
    return calculate(OP_MULTIPLY, left, scale, &product) && calculate(OP_ADD, &product, right, out);
}

ALWAYS_INLINE bool compare(Operation operation, int64_t a, int64_t b)
{
    return operation == OP_EQUAL ? a == b : operation == OP_LESS ? a < b : a <= b;
}

/* An instruction that names a member has the member's number in `c`. */
ALWAYS_INLINE CachedField *cached(Machine *machine, const Instruction *at, const Object *object)
{
    return &machine->cache[(object->id * 8 + at->c) % FIELD_CACHE_SIZE];
}

ALWAYS_INLINE void remember(Machine *machine, const Instruction *at, Object *object, Value value,
                            bool writable)
{
    CachedField *entry = cached(machine, at, object);
    if (!entry->object)
        machine->in_use[machine->cached++] = (uint16_t)(entry - machine->cache);
    else if (entry->writable && (entry->object != object || entry->member != at->member))
        store_set(machine->world->store, entry->object, entry->member->field, entry->value);
    *entry = (CachedField){object, at->member, writable ? object : NULL, value};
}

/* Keys that are written in the rules are one text each, so most are found by address. It pays as
 * machine_find does, since a record that was loaded must cost the same. */
ALWAYS_INLINE const Value *find_key(int64_t *fuel, const List *record, const Text *key)
{
    for (uint32_t i = 0; i < record->count; i += 2) {
        if (record->items[i].text == key) {
            *fuel -= i / 2 + 1;
            return &record->items[i + 1];
        }
    }
    return NULL;
}

static bool get_member(Machine *machine, const Instruction *at, Value from, Value *value)
{
    const Property *member = at->member;
    if (from.type == VALUE_RECORD)
        return machine_index(machine, from, member->key, value);
    if (from.type != VALUE_OBJECT) {
        machine_settle(machine);
        return machine_get(machine, from, member, value);
    }
    if (LIKELY(!member->get && !member->own))
        *value = rules_get(from.object, member->field);
    else if (!machine_get(machine, from, member, value))
        return false;
    remember(machine, at, from.object, *value, false);
    return machine_pay(machine, 2);
}

static bool set_field(Machine *machine, const Instruction *at, Value within, Value value)
{
    if (!machine_pay(machine, 20))
        return false;
    if (within.type != VALUE_OBJECT || !value_is_number(value) || at->member->field == F_GOLD ||
        at->member->own) {
        machine_settle(machine);
        return machine_set(machine, within, at->member, value);
    }
    if (!machine_set(machine, within, at->member, value))
        return false;
    remember(machine, at, within.object, value, true);
    return true;
}

static bool is_entity_or_id(const Value *value)
{
    return value->type == VALUE_OBJECT || value->type == VALUE_TEXT;
}

static bool set_field_named(Machine *machine, Value within, Value key, Value value)
{
    const Property *member = map_get(&machine->rules->members, value_as_text(key));
    machine_settle(machine);
    return member ? machine_set(machine, within, member, value)
                  : machine_fail(machine, "there is no field \"%.40s\" to set", value_as_text(key));
}

static bool enter(Machine *machine, const Code *code, size_t start, Value *frame)
{
    if (machine->depth > DEEPEST_CALLS)
        return machine_fail(machine, "ran out of fuel: calls are nested more than %d deep",
                            DEEPEST_CALLS);
    for (size_t i = code->parameters; start == 0 && i < code->variables; i++)
        frame[i] = NULL_VALUE;
    machine->top = frame + code->registers;
    return machine_pay(machine, (size_t)code->cost);
}

bool machine_execute(Machine *machine, Code *code, size_t start, Value *frame, Value *result)
{
    static const void *const labels[] = {OPERATIONS(LABEL_ADDRESS)};
    const Instruction *at = code->instructions.items + start;
    Value *outer_top = machine->top;
    Value product;
    int64_t fuel = machine->fuel;
    bool holds;
    machine->depth++;
    MUST(enter(machine, code, start, frame));
    GO(0);

MOVE:
    copy(A, B);
    GO(1);
CONSTANT:
    copy(A, K);
    GO(1);

    TWINS(ARITHMETIC_WITH, ADD);
    TWINS(ARITHMETIC_WITH, SUBTRACT);
    TWINS(ARITHMETIC_WITH, MULTIPLY);
    TWINS(ARITHMETIC_WITH, DIVIDE);
    TWINS(ARITHMETIC_WITH, FLOOR_DIVIDE);
    TWINS(ARITHMETIC_WITH, MODULO);
SCALE_ADD:
    if (!LIKELY(scale_and_add(B, K, C, A)))
        MUST(machine_operate(machine, OP_MULTIPLY, *B, *K, &product) &&
             machine_operate(machine, OP_ADD, product, *C, A));
    GO(1);

    TWINS(COMPARISON_WITH, EQUAL);
    TWINS(COMPARISON_WITH, LESS);
    TWINS(COMPARISON_WITH, AT_MOST);
    TWINS(COMPARISON_WITH, WITHIN);

TEST:
    GO(value_is_true(*B) == at->a ? at->jump : 1);
JUMP:
    GO(at->jump);
AGAIN:
    PAY_FOR_TURN();
    GO(at->jump);

GET:
    if (LIKELY(B->type == VALUE_OBJECT)) {
        const CachedField *entry = cached(machine, at, B->object);
        if (LIKELY(entry->object == B->object && entry->member == at->member)) {
            copy(A, &entry->value);
            GO(1);
        }
    }
    if (B->type == VALUE_RECORD) {
        const Value *found = find_key(&fuel, B->list, at->member->key.text);
        if (LIKELY(found)) {
            copy(A, found);
            GO(1);
        }
    }
    MUST(get_member(machine, at, *B, A));
    GO(1);
SET:
    if (LIKELY(A->type == VALUE_OBJECT && value_is_number(*B))) {
        CachedField *entry = cached(machine, at, A->object);
        if (LIKELY(entry->writable == A->object && entry->member == at->member)) {
            copy(&entry->value, B);
            GO(at->jump);
        }
    }
    holds = is_entity_or_id(A);
    MUST(holds ? set_field(machine, at, *A, *B) : machine_put(machine, A, at->member->key, *B));
    GO(holds ? at->jump : 1);
INDEX:
    if (B->type == VALUE_LIST && C->type == VALUE_INT && (uint64_t)C->integer < B->list->count)
        copy(A, &B->list->items[C->integer]);
    else
        MUST(machine_index(machine, *B, *C, A));
    GO(1);
SET_INDEX:
    holds = is_entity_or_id(A);
    MUST(holds ? set_field_named(machine, *A, *C, *B) : machine_put(machine, A, *C, *B));
    GO(holds ? at->jump : 1);
ME:
    *A = value_object(machine->run.me);
    GO(1);
SELF:
    *A = value_object(machine->run.self);
    GO(1);
VARIABLES:
    *A = value_object(machine_variables(machine, at->variables));
    GO(1);

MARK:
    *A = value_int((int64_t)machine->pile.count);
    GO(1);
PUSH:
    MUST(machine_push(machine, *B));
    GO(1);
LIST:
    MUST(machine_list(machine, (size_t)B->integer, A));
    GO(1);
RECORD:
    MUST(machine_record(machine, (size_t)B->integer, A));
    GO(1);
TEXT:
    MUST(machine_join(machine, (size_t)B->integer, "", A));
    GO(1);

COUNT:
    MUST(machine_convert(machine, 'i', A, "q:loop") &&
         machine_convert(machine, 'i', A + 1, "q:loop"));
    copy(B, A);
    GO(A->integer > A[1].integer ? at->jump : 1);
COUNT_NEXT:
    if (!LIKELY(A->integer < A[1].integer))
        GO(1);
    PAY_FOR_TURN();
    B->integer = ++A->integer;
    B->type = VALUE_INT;
    GO(at->jump);
EACH:
    MUST(machine_items(machine, *A, A));
    A[1] = value_int(-1);
    GO(at->jump);
EACH_NEXT:
    if ((uint64_t)++A[1].integer >= value_count(*A))
        GO(1);
    PAY_FOR_TURN();
    copy(B, &A->list->items[A[1].integer]);
    GO(at->jump);

CALL:
    MUST(machine_execute(machine, at->code, 0, B, A));
    GO(1);
FUNCTION:
    MUST(machine_call_function(machine, code->source, at, B, A));
    GO(1);
STATEMENT:
    MUST(machine_call_statement(machine, code->source, at, B, A));
    GO(1);
UNMET:
    machine->fuel = fuel;
    machine_fail(machine, "%s", value_as_text(*B));
    machine->outcome = RUN_UNMET;
    goto stopped;
PASS:
    machine->run.passed = true;
    GO(1);
VETO:
    machine->run.vetoed = true;
    GO(1);
WAIT:
    MUST(machine_suspend(machine, code, (size_t)(at + 1 - code->instructions.items), frame,
                         at->a / REGISTER, *B));
    *B = NULL_VALUE;
RETURN:
    copy(result, B);
    machine->fuel = fuel;
    machine->top = outer_top;
    machine->depth--;
    return true;

stopped:
    if (!machine->stopped_in) {
        machine->stopped_in = code;
        machine->stopped_at = at->line;
    }
    machine->top = outer_top;
    machine->depth--;
    return false;
}
