/* The functions of numbers. */
#include "expr.h"
#include "machine.h"

static bool gives_whole(RuleCall *call, double real)
{
    return fabs(real) < 0x1p63 ? rule_gives(call, value_int((int64_t)real))
                               : rule_fail(call, "the number is too large");
}

static bool rounded_by(RuleCall *call, double (*rounding)(double))
{
    return call->args[0].type == VALUE_REAL ? gives_whole(call, rounding(call->args[0].real))
                                            : rule_gives(call, call->args[0]);
}

static bool floor_run(RuleCall *call)
{
    return rounded_by(call, floor);
}

static bool ceil_run(RuleCall *call)
{
    return rounded_by(call, ceil);
}

static bool round_run(RuleCall *call)
{
    enum { MOST_DIGITS = 15 };
    if (call->count == 1)
        return rounded_by(call, nearbyint);
    int64_t digits = max_int(-MOST_DIGITS, min_int(call->args[1].integer, MOST_DIGITS));
    double scale = 1, real = value_to_real(call->args[0]);
    for (int64_t i = 0; i < llabs(digits); i++)
        scale *= 10;
    bool is_whole = call->args[0].type == VALUE_INT;
    if (digits >= 0 && (is_whole || fabs(real) >= 0x1p52))
        return rule_gives(call, call->args[0]);
    real = digits < 0 ? nearbyint(real / scale) * scale : nearbyint(real * scale) / scale;
    return is_whole ? gives_whole(call, real) : machine_real(call->machine, real, &call->result);
}

static bool abs_run(RuleCall *call)
{
    return value_to_real(call->args[0]) < 0
               ? machine_operate(call->machine, OP_SUBTRACT, value_int(0), call->args[0],
                                 &call->result)
               : rule_gives(call, call->args[0]);
}

static bool extreme(RuleCall *call, int sign)
{
    const Value *items = call->args;
    size_t count = call->count;
    if (count == 1) {
        if (!machine_items(call->machine, call->args[0], &call->args[0]))
            return false;
        count = call->args[0].list->count;
        items = call->args[0].list->items;
    }
    if (count == 0)
        return rule_fail(call, "an empty list has no %s", sign < 0 ? "min" : "max");
    call->result = items[0];
    for (size_t i = 1; i < count; i++) {
        int order;
        if (!machine_order(call->machine, items[i], call->result, &order))
            return false;
        if (sign < 0 ? order < 0 : order > 0)
            call->result = items[i];
    }
    return true;
}

static bool min_run(RuleCall *call)
{
    return extreme(call, -1);
}

static bool max_run(RuleCall *call)
{
    return extreme(call, 1);
}

static bool clamp_run(RuleCall *call)
{
    double real = value_to_real(call->args[0]);
    return rule_gives(call, call->args[real < value_to_real(call->args[1])   ? 1
                                       : real > value_to_real(call->args[2]) ? 2
                                                                             : 0]);
}

static bool sum_run(RuleCall *call)
{
    call->result = value_int(0);
    for (size_t i = 0; i < value_count(call->args[0]); i++)
        if (!machine_operate(call->machine, OP_ADD, call->result, value_at(call->args[0], i),
                             &call->result))
            return false;
    return true;
}

static bool sqrt_run(RuleCall *call)
{
    double real = value_to_real(call->args[0]);
    return real >= 0 ? rule_gives(call, value_real(sqrt(real)))
                     : rule_fail(call, "a negative number has no square root");
}

static bool pow_run(RuleCall *call)
{
    Value base = call->args[0], power = call->args[1];
    if (base.type == VALUE_REAL || power.type == VALUE_REAL || power.integer < 0)
        return rule_pay(call, 30) &&
               machine_real(call->machine, pow(value_to_real(base), value_to_real(power)),
                            &call->result);
    call->result = value_int(1);
    for (int64_t left = power.integer; left > 0; left /= 2)
        if ((left % 2 &&
             !machine_operate(call->machine, OP_MULTIPLY, call->result, base, &call->result)) ||
            (left > 1 && !machine_operate(call->machine, OP_MULTIPLY, base, base, &base)))
            return false;
    return true;
}

static bool number_run(RuleCall *call)
{
    Value value = call->args[0];
    if (value.type != VALUE_TEXT)
        return rule_gives(call, value.type == VALUE_BOOL ? value_int(value.integer)
                                : value_is_number(value) ? value
                                                         : NULL_VALUE);
    if (!expr_read_number(value.text->bytes + strspn(value.text->bytes, " "), &call->result))
        call->result = NULL_VALUE;
    return rule_pay(call, 50 + value.text->length);
}

static bool read_number(RuleCall *call)
{
    if (!number_run(call))
        return false;
    if (call->result.type == VALUE_NULL)
        return rule_fail(call, "%s does not read as a number", machine_type_name(call->args[0]));
    call->args[0] = call->result;
    return true;
}

static bool int_run(RuleCall *call)
{
    return read_number(call) && rounded_by(call, trunc);
}

static bool float_run(RuleCall *call)
{
    return read_number(call) && rule_gives(call, value_real(value_to_real(call->result)));
}

const RuleFunction rules_number_functions[] = {
    {"abs", "x", "n", abs_run, .help = "Its size, with no sign."},
    {"min", "a, ...", "v*", min_run, .help = "The least of several values, or of one list."},
    {"max", "a, ...", "v*", max_run, .help = "The greatest."},
    {"clamp", "x, low, high", "nnn", clamp_run, .help = "x, held between the two."},
    {"sum", "list", "l", sum_run, .help = "Its items, added up."},
    {"round", "x, digits", "n|i", round_run,
     .help = "The nearest whole number, or with so many decimals. A half goes to the even side."},
    {"floor", "x", "n", floor_run, .help = "Rounded down."},
    {"ceil", "x", "n", ceil_run, .help = "Rounded up."},
    {"sqrt", "x", "n", sqrt_run, .help = "Its square root."},
    {"pow", "x, y", "nn", pow_run, .help = "The same as `x ** y`."},
    {"int", "x", "v", int_run, .help = "A number or a text as a whole number, cut towards 0."},
    {"float", "x", "v", float_run, .help = "A number or a text as a fraction."},
    {"number", "x", "v", number_run, .help = "The number that it is or reads as; otherwise null."},
    {0},
};
