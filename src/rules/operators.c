/* What the operators mean, for every type. They follow Python. */
#include "rules.h"

#include "loam/base/text.h"

/* ---- Arithmetic ---- */

static const char *sign_of(Operation operation)
{
    static const char *const signs[] = {"+", "-", "*", "/", "//", "%"};
    return signs[(operation - OP_ADD) / 2];
}

static double floored(Operation operation, double a, double b)
{
    double rest = fmod(a, b);
    if (rest != 0 && (rest < 0) != (b < 0))
        rest += b;
    return operation == OP_MODULO ? rest : nearbyint((a - rest) / b);
}

static bool operate_on_numbers(Machine *machine, Operation operation, Value left, Value right,
                               Value *result)
{
    double a = value_to_real(left), b = value_to_real(right);
    if (operation >= OP_DIVIDE && b == 0)
        return machine_fail(machine, "division by zero");
    if (operation > OP_DIVIDE && (left.type == VALUE_REAL || right.type == VALUE_REAL))
        /* fmod takes a step for each bit between the two exponents. */
        return machine_pay(machine, fabs(a / b) < 0x1p64 ? 30 : 1000) &&
               machine_real(machine, floored(operation, a, b), result);
    if (operation == OP_DIVIDE || left.type == VALUE_REAL || right.type == VALUE_REAL)
        return machine_real(machine, real_operate(operation, a, b), result);
    int64_t whole;
    if (!whole_operate(operation, left.integer, right.integer, &whole))
        return machine_fail(machine, "the number is too large");
    *result = value_int(whole);
    return true;
}

static bool push_all(Machine *machine, Value sequence)
{
    if (sequence.type <= VALUE_TEXT)
        return machine_push(machine, sequence);
    for (uint32_t i = 0; i < sequence.list->count; i++)
        if (!machine_push(machine, sequence.list->items[i]))
            return false;
    return true;
}

static bool is_text_like(Value value)
{
    return value.type == VALUE_TEXT || value.type == VALUE_OBJECT;
}

bool machine_operate(Machine *machine, Operation operation, Value left, Value right, Value *result)
{
    if (value_is_number(left) && value_is_number(right))
        return machine_pay(machine, 4) &&
               operate_on_numbers(machine, operation, left, right, result);
    size_t mark = machine->pile.count;
    Value sequence = operation == OP_MULTIPLY && left.type == VALUE_INT ? right : left;
    Value other = operation == OP_MULTIPLY && left.type == VALUE_INT ? left : right;
    if (operation == OP_ADD &&
        (is_text_like(left) ? is_text_like(right)
                            : left.type > VALUE_TEXT && left.type == right.type)) {
        if (!push_all(machine, left) || !push_all(machine, right))
            return false;
    } else if (operation == OP_MULTIPLY && other.type == VALUE_INT &&
               (sequence.type == VALUE_TEXT || sequence.type == VALUE_LIST)) {
        for (int64_t i = 0; i < other.integer && value_is_true(sequence); i++)
            if (!push_all(machine, sequence))
                return false;
    } else {
        return machine_fail(machine, "cannot work out %s %s %s", machine_type_name(left),
                            sign_of(operation), machine_type_name(right));
    }
    return sequence.type == VALUE_LIST     ? machine_list(machine, mark, result)
           : sequence.type == VALUE_RECORD ? machine_record(machine, mark, result)
                                           : machine_join(machine, mark, "", result);
}

/* ---- Comparison ---- */

/* Exact, though a double cannot hold every whole number. */
static int order_mixed(int64_t whole, double real)
{
    if (real >= 0x1p63 || real < -0x1p63)
        return real > 0 ? -1 : 1;
    int64_t below = (int64_t)floor(real);
    return whole != below ? (whole < below ? -1 : 1) : -(real > floor(real));
}

static int order_numbers(Value a, Value b)
{
    if (a.type == VALUE_REAL && b.type == VALUE_REAL)
        return (a.real > b.real) - (a.real < b.real);
    if (a.type == VALUE_REAL)
        return -order_mixed(b.integer, a.real);
    return b.type == VALUE_REAL ? order_mixed(a.integer, b.real)
                                : (a.integer > b.integer) - (a.integer < b.integer);
}

static const char *text_or_id(Machine *machine, Value value, Buf *label)
{
    machine->fuel -= value.type == VALUE_TEXT ? value.text->length / 32 : 20;
    if (value.type == VALUE_TEXT)
        return value.text->bytes;
    buf_clear(label);
    world_add_label(label, machine->world, value.object);
    return buf_text(label);
}

static int order_texts(Machine *machine, Value a, Value b)
{
    return strcmp(text_or_id(machine, a, &machine->labels[0]),
                  text_or_id(machine, b, &machine->labels[1]));
}

static bool may_descend(Machine *machine, int depth)
{
    if (depth > DEEPEST_VALUE)
        return machine_fail(machine, "a value is nested more than %d deep", DEEPEST_VALUE);
    return machine_pay(machine, 4);
}

static bool equal(Machine *machine, Value a, Value b, int depth, bool *same)
{
    if (!may_descend(machine, depth))
        return false;
    if (value_is_number(a) && value_is_number(b))
        *same = order_numbers(a, b) == 0;
    else if (a.type == VALUE_OBJECT && b.type == VALUE_OBJECT)
        *same = a.object == b.object;
    else if (is_text_like(a) && is_text_like(b))
        *same = order_texts(machine, a, b) == 0;
    else
        *same = a.type == b.type && value_count(a) == value_count(b);
    for (size_t i = 0; *same && i < value_count(a); i++) {
        int64_t at = (int64_t)i;
        if (a.type == VALUE_RECORD && !machine_find(machine, b, a.list->items[2 * i], &at))
            return false;
        *same = at >= 0;
        if (*same && !equal(machine, value_at(a, i), value_at(b, (size_t)at), depth + 1, same))
            return false;
    }
    return true;
}

static bool order_within(Machine *machine, Value a, Value b, int depth, int *order)
{
    if (!may_descend(machine, depth))
        return false;
    *order = 0;
    if (value_is_number(a) && value_is_number(b)) {
        *order = order_numbers(a, b);
    } else if (is_text_like(a) && is_text_like(b)) {
        *order = order_texts(machine, a, b);
    } else if (a.type == VALUE_LIST && b.type == VALUE_LIST) {
        for (size_t i = 0; *order == 0 && i < a.list->count && i < b.list->count; i++)
            if (!order_within(machine, value_at(a, i), value_at(b, i), depth + 1, order))
                return false;
        if (*order == 0)
            *order = (a.list->count > b.list->count) - (a.list->count < b.list->count);
    } else {
        return machine_fail(machine, "cannot compare %s with %s", machine_type_name(a),
                            machine_type_name(b));
    }
    return true;
}

bool machine_order(Machine *machine, Value left, Value right, int *order)
{
    return order_within(machine, left, right, 0, order);
}

bool machine_find(Machine *machine, Value within, Value wanted, int64_t *at)
{
    size_t count = value_count(within), stride = within.type == VALUE_RECORD ? 2 : 1;
    const Value *items = within.list->items;
    for (size_t i = 0; stride == 2 && wanted.type == VALUE_TEXT && i < count; i++) {
        if (value_equal(items[2 * i], wanted)) {
            *at = (int64_t)i;
            return machine_pay(machine, (i + 1) * (1 + wanted.text->length / 128));
        }
    }
    *at = -1;
    for (size_t i = 0; *at < 0 && i < count; i++) {
        bool same;
        if (!equal(machine, items[i * stride], wanted, 0, &same))
            return false;
        *at = same ? (int64_t)i : -1;
    }
    return true;
}

static bool test_within(Machine *machine, Value wanted, Value within, bool *holds)
{
    int64_t at;
    if (within.type == VALUE_TEXT) {
        if (!machine_convert(machine, 't', &wanted, "looking in a text"))
            return false;
        *holds = strstr(within.text->bytes, wanted.text->bytes) != NULL;
        return machine_pay(machine, within.text->length);
    }
    if (within.type < VALUE_TEXT)
        return machine_fail(machine, "cannot look in %s", machine_type_name(within));
    if (!machine_find(machine, within, wanted, &at))
        return false;
    *holds = at >= 0;
    return true;
}

bool machine_test(Machine *machine, Operation operation, Value left, Value right, bool *holds)
{
    if (operation == OP_EQUAL)
        return equal(machine, left, right, 0, holds);
    if (operation == OP_WITHIN)
        return test_within(machine, left, right, holds);
    int order;
    if (!machine_order(machine, left, right, &order))
        return false;
    *holds = operation == OP_LESS ? order < 0 : order <= 0;
    return true;
}

/* ---- Items ---- */

static bool read_position(Machine *machine, Value list, Value key, int64_t *at)
{
    if (key.type == VALUE_TEXT)
        return machine_fail(machine, "a list has no member \"%.40s\"", key.text->bytes);
    if (!machine_convert(machine, 'i', &key, "an index"))
        return false;
    *at = key.integer + (key.integer < 0 ? (int64_t)list.list->count : 0);
    return (*at >= 0 && *at < list.list->count) ||
           machine_fail(machine, "there is no item %lld among %u", (long long)key.integer,
                        list.list->count);
}

bool machine_index(Machine *machine, Value within, Value key, Value *item)
{
    int64_t at = -1;
    if (is_text_like(within) && key.type == VALUE_TEXT) {
        const Property *member = map_get(&machine->rules->members, key.text->bytes);
        machine_settle(machine);
        *item = NULL_VALUE;
        return machine_pay(machine, 20 + key.text->length) &&
               (!member || machine_get(machine, within, member, item));
    }
    if (within.type < VALUE_TEXT)
        return machine_fail(machine, "%s has no items", machine_type_name(within));
    if (within.type == VALUE_RECORD
            ? !machine_find(machine, within, key, &at)
            : !machine_items(machine, within, &within) || !read_position(machine, within, key, &at))
        return false;
    *item = at < 0 ? NULL_VALUE : value_at(within, (size_t)at);
    return true;
}

bool machine_put(Machine *machine, Value *within, Value key, Value item)
{
    ValueType type = within->type;
    size_t mark = machine->pile.count;
    int64_t at = -1;
    if (type <= VALUE_TEXT)
        return machine_fail(machine, "nothing can be set in %s", machine_type_name(*within));
    if (type == VALUE_LIST ? !read_position(machine, *within, key, &at)
                           : !machine_convert(machine, 't', &key, "a record's key") ||
                                 !machine_find(machine, *within, key, &at))
        return false;
    if (at < 0 && value_count(*within) >= LARGEST_RECORD)
        return machine_fail(machine, "a record has at most %d members", LARGEST_RECORD);
    if (!push_all(machine, *within))
        return false;
    if (at >= 0)
        machine->pile.items[mark + (size_t)(type == VALUE_LIST ? at : 2 * at + 1)] = item;
    else if (!machine_push(machine, key) || !machine_push(machine, item))
        return false;
    if (!machine_list(machine, mark, within))
        return false;
    within->type = type;
    return true;
}
