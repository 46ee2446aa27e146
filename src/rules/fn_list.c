/* The functions of lists and records. None changes its argument. */
#include "machine.h"

static size_t mark_of(const RuleCall *call)
{
    return call->machine->pile.count;
}

static bool gives_pile(RuleCall *call, size_t mark)
{
    return machine_list(call->machine, mark, &call->result);
}

static bool len_run(RuleCall *call)
{
    Value value = call->args[0];
    if (value.type < VALUE_TEXT)
        return rule_fail(call, "%s has no length", machine_type_name(value));
    int64_t length = (int64_t)value_count(value);
    for (const char *at = value_as_text(value); *at; at++)
        length += (*at & 0xc0) != 0x80;
    return rule_gives(call, value_int(length)) &&
           rule_pay(call, value.type == VALUE_TEXT ? value.text->length / 2 : 0);
}

static bool range_run(RuleCall *call)
{
    int64_t at = call->count > 1 ? call->args[0].integer : 0,
            end = call->args[call->count > 1].integer;
    int64_t step = call->count > 2 ? call->args[2].integer : 1;
    if (step == 0)
        return rule_fail(call, "a step cannot be 0");
    size_t mark = mark_of(call);
    for (bool more = true; more && (step > 0 ? at < end : at > end);
         more = !__builtin_add_overflow(at, step, &at))
        if (!machine_push(call->machine, value_int(at)))
            return false;
    return gives_pile(call, mark);
}

static bool read_bound(RuleCall *call, size_t index, int64_t count, int64_t step, int64_t *bound)
{
    if (call->args[index].type == VALUE_NULL)
        return true;
    if (!machine_convert(call->machine, 'i', &call->args[index], "a slice"))
        return false;
    int64_t given = call->args[index].integer, back = step < 0;
    *bound = max_int(-back, min_int(given < 0 ? given + count : given, count - back));
    return true;
}

static bool slice_run(RuleCall *call)
{
    Machine *machine = call->machine;
    Value items, stride = call->args[3].type == VALUE_NULL ? value_int(1) : call->args[3];
    if (!machine_items(machine, call->args[0], &items) ||
        !machine_convert(machine, 'i', &stride, "a slice"))
        return false;
    if (stride.integer == 0)
        return rule_fail(call, "a step cannot be 0");
    int64_t count = items.list->count,
            step = max_int(-count - 1, min_int(stride.integer, count + 1));
    int64_t at = step > 0 ? 0 : count - 1, end = step > 0 ? count : -1;
    if (!read_bound(call, 1, count, step, &at) || !read_bound(call, 2, count, step, &end))
        return false;
    size_t mark = mark_of(call);
    for (; step > 0 ? at < end : at > end; at += step)
        if (!machine_push(machine, items.list->items[at]))
            return false;
    return call->args[0].type == VALUE_TEXT ? machine_join(machine, mark, "", &call->result)
                                            : gives_pile(call, mark);
}

static bool reversed_run(RuleCall *call)
{
    call->args[1] = call->args[2] = NULL_VALUE;
    call->args[3] = value_int(-1);
    return slice_run(call);
}

typedef struct {
    Value key, item;
} Keyed;

/* A merge sort: it is stable, and may stop when a comparison fails or the fuel runs out. */
static bool sort(Machine *machine, Keyed *items, Keyed *spare, size_t count)
{
    size_t half = count / 2;
    if (count < 2)
        return true;
    if (!sort(machine, items, spare, half) || !sort(machine, items + half, spare, count - half))
        return false;
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half;) {
        int order = 0;
        if (right < count && !machine_order(machine, items[right].key, spare[left].key, &order))
            return false;
        items[out++] = order < 0 ? items[right++] : spare[left++];
    }
    return true;
}

static bool sorted_run(RuleCall *call)
{
    Machine *machine = call->machine;
    size_t count = value_count(call->args[0]), mark = mark_of(call);
    Keyed *items = mem_new((2 * count + 1) * sizeof *items);
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        items[i].key = items[i].item = value_at(call->args[0], i);
        done =
            call->count == 1 || machine_index(machine, items[i].item, call->args[1], &items[i].key);
    }
    done = done && sort(machine, items, items + count, count);
    for (size_t i = 0; done && i < count; i++)
        done = machine_push(machine, items[i].item);
    free(items);
    return done && gives_pile(call, mark);
}

static bool first_run(RuleCall *call)
{
    return rule_gives(call, value_count(call->args[0]) ? value_at(call->args[0], 0) : NULL_VALUE);
}

static bool last_run(RuleCall *call)
{
    size_t count = value_count(call->args[0]);
    return rule_gives(call, count ? value_at(call->args[0], count - 1) : NULL_VALUE);
}

static bool index_run(RuleCall *call)
{
    call->result = value_int(0);
    return machine_find(call->machine, call->args[0], call->args[1], &call->result.integer);
}

/* Piles the items that are equal to the second argument, or those that are not. */
static bool pile_alike(RuleCall *call, bool wanted)
{
    for (size_t i = 0; i < value_count(call->args[0]); i++) {
        Value item = value_at(call->args[0], i);
        bool same;
        if (!machine_test(call->machine, OP_EQUAL, item, call->args[1], &same) ||
            (same == wanted && !machine_push(call->machine, item)))
            return false;
    }
    return true;
}

static bool count_run(RuleCall *call)
{
    size_t mark = mark_of(call);
    bool done = pile_alike(call, true);
    call->result = value_int((int64_t)(mark_of(call) - mark));
    call->machine->pile.count = mark;
    return done;
}

static bool without_run(RuleCall *call)
{
    size_t mark = mark_of(call);
    return pile_alike(call, false) && gives_pile(call, mark);
}

static bool unique_run(RuleCall *call)
{
    size_t mark = mark_of(call);
    for (size_t i = 0; i < value_count(call->args[0]); i++) {
        Value item = value_at(call->args[0], i);
        int64_t first;
        if (!machine_find(call->machine, call->args[0], item, &first) ||
            ((size_t)first == i && !machine_push(call->machine, item)))
            return false;
    }
    return gives_pile(call, mark);
}

static bool append_run(RuleCall *call)
{
    size_t mark = mark_of(call);
    Value more;
    return machine_push(call->machine, call->args[1]) && machine_list(call->machine, mark, &more) &&
           machine_operate(call->machine, OP_ADD, call->args[0], more, &call->result);
}

static bool any_is(RuleCall *call, bool truth)
{
    size_t count = value_count(call->args[0]), at = 0;
    while (at < count && value_is_true(value_at(call->args[0], at)) != truth)
        at++;
    return rule_gives(call, value_bool((at < count) == truth)) && rule_pay(call, at);
}

static bool any_run(RuleCall *call)
{
    return any_is(call, true);
}

static bool all_run(RuleCall *call)
{
    return any_is(call, false);
}

static bool keys_run(RuleCall *call)
{
    return machine_items(call->machine, call->args[0], &call->result);
}

static bool values_run(RuleCall *call)
{
    size_t mark = mark_of(call);
    for (size_t i = 0; i < value_count(call->args[0]); i++)
        if (!machine_push(call->machine, value_at(call->args[0], i)))
            return false;
    return gives_pile(call, mark);
}

static bool get_run(RuleCall *call)
{
    Value within = call->args[0], key = call->args[1];
    int64_t count = (int64_t)value_count(within);
    bool is_outside = within.type == VALUE_LIST && key.type == VALUE_INT &&
                      (key.integer >= count || key.integer < -count);
    if (within.type != VALUE_NULL && !is_outside &&
        !machine_index(call->machine, within, key, &call->result))
        return false;
    return call->result.type != VALUE_NULL || rule_gives(call, call->args[2]);
}

const RuleFunction rules_list_functions[] = {
    {"len", "x", "v", len_run, .help = "How many items, members or characters it has."},
    {"range", "from, to, step", "i|ii", range_run,
     .help = "The whole numbers up to `to`, which is left out. `range(3)` is `[0, 1, 2]`."},
    {"slice", "x, from, to, step", "vv|vv", slice_run, .help = "The same as `x[from:to:step]`."},
    {"reversed", "x", "v", reversed_run, .help = "A list or a text, backwards."},
    {"sorted", "list, key", "l|v", sorted_run,
     .help = "In rising order; with a key, by that member or field of each item."},
    {"first", "list", "l", first_run, .help = "Its first item, or null."},
    {"last", "list", "l", last_run, .help = "Its last item, or null."},
    {"index", "list, item", "lv", index_run, .help = "Where the item first stands, or -1."},
    {"count", "list, item", "lv", count_run, .help = "How often the item stands in it."},
    {"append", "list, item", "lv", append_run, .help = "A list that has the item at its end."},
    {"without", "list, item", "lv", without_run, .help = "A list that lacks the item."},
    {"unique", "list", "l", unique_run, .help = "A list that has each item once."},
    {"any", "list", "l", any_run, .help = "Whether some item is true."},
    {"all", "list", "l", all_run, .help = "Whether each item is true."},
    {"keys", "record", "r", keys_run, .help = "Its keys, as a list."},
    {"values", "record", "r", values_run, .help = "Its values, as a list."},
    {"get", "x, key, otherwise", "vv|v", get_run,
     .help = "`x[key]`, or the third argument if that is null or missing, or if x is null."},
    {0},
};
