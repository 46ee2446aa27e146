/* Making values while rules run. Each is paid for, and held to the limits. */
#include "machine.h"

#include "loam/base/json.h"
#include "loam/base/text.h"

enum { ALLOCATION_FUEL = 16, LABEL_FUEL = 40, REAL_FUEL = 400 };

const char *machine_type_name(Value value)
{
    static const char *const names[] = {"null",       "true or false", "a whole number",
                                        "a fraction", "an entity",     "a text",
                                        "a list",     "a record"};
    return names[value.type];
}

Value machine_keep(Machine *machine, Value value)
{
    if (value.type >= VALUE_TEXT)
        array_push(&machine->made, value);
    return value;
}

static bool text_fits(Machine *machine, size_t length)
{
    return length <= LONGEST_TEXT ||
           machine_fail(machine, "ran out of fuel: a text has at most %d bytes", LONGEST_TEXT);
}

static bool depth_fits(Machine *machine, int depth)
{
    return depth <= DEEPEST_VALUE ||
           machine_fail(machine, "a value is nested more than %d deep", DEEPEST_VALUE);
}

bool machine_text(Machine *machine, const char *bytes, size_t length, Value *text)
{
    if (!text_fits(machine, length) || !machine_pay(machine, ALLOCATION_FUEL + length / 4))
        return false;
    *text = machine_keep(machine, value_new_bytes(bytes, length));
    return true;
}

bool machine_real(Machine *machine, double real, Value *result)
{
    if (!isfinite(real))
        return machine_fail(machine, "the number is too large");
    *result = value_real(real);
    return true;
}

bool machine_push(Machine *machine, Value item)
{
    if (machine->pile.count >= LONGEST_LIST)
        return machine_fail(machine, "ran out of fuel: a list has at most %d items", LONGEST_LIST);
    array_push(&machine->pile, item);
    return machine_pay(machine, 3);
}

bool machine_list(Machine *machine, size_t mark, Value *list)
{
    size_t count = machine->pile.count - mark;
    for (size_t i = mark; i < machine->pile.count; i++)
        value_retain(machine->pile.items[i]);
    *list = machine_keep(machine, value_new_list(count ? &machine->pile.items[mark] : NULL, count));
    machine->pile.count = mark;
    return machine_pay(machine, ALLOCATION_FUEL);
}

bool machine_record(Machine *machine, size_t mark, Value *record)
{
    Value *pile = machine->pile.items;
    size_t end = mark;
    for (size_t i = mark; i < machine->pile.count; i += 2) {
        Value key = pile[i], value = pile[i + 1];
        if (!machine_convert(machine, 't', &key, "a record's key") ||
            !machine_pay(machine, (end - mark) * (1 + key.text->length / 64)))
            return false;
        size_t at = mark;
        while (at < end && !value_equal(pile[at], key))
            at += 2;
        pile[at] = key;
        pile[at + 1] = value;
        end += at == end ? 2 : 0;
    }
    machine->pile.count = end;
    if (!machine_list(machine, mark, record))
        return false;
    record->type = VALUE_RECORD;
    return true;
}

/* Texts within lists and records are quoted, as in JSON. */
static bool add_shown(Machine *machine, Buf *out, Value value, int depth)
{
    size_t before = out->length;
    if (value.type == VALUE_OBJECT && !machine_storable(machine, value, &value))
        return false;
    if (value.type == VALUE_TEXT && depth == 0) {
        buf_add_bytes(out, value.text->bytes, value.text->length);
    } else if (value.type <= VALUE_TEXT) {
        value_add_json(out, value);
    } else {
        bool is_list = value.type == VALUE_LIST;
        buf_add_char(out, is_list ? '[' : '{');
        for (uint32_t i = 0; i < value.list->count; i++) {
            buf_add(out, i == 0 ? "" : !is_list && i % 2 ? ": " : ", ");
            if (!depth_fits(machine, depth + 1) ||
                !add_shown(machine, out, value.list->items[i], depth + 1))
                return false;
        }
        before = out->length;
        buf_add_char(out, is_list ? ']' : '}');
    }
    return text_fits(machine, out->length) &&
           machine_pay(machine,
                       value.type == VALUE_REAL ? REAL_FUEL : 8 + (out->length - before) / 2);
}

bool machine_join(Machine *machine, size_t mark, const char *between, Value *text)
{
    Buf *out = &machine->text;
    buf_clear(out);
    for (size_t i = mark; i < machine->pile.count; i++) {
        if (i > mark)
            buf_add(out, between);
        if (!add_shown(machine, out, machine->pile.items[i], 0))
            return false;
    }
    machine->pile.count = mark;
    return machine_text(machine, out->data, out->length, text);
}

/* Counts a shared part each time it appears, as writing it out will. */
static bool weigh(Machine *machine, Value value, int depth, size_t *bytes, bool *has_entity)
{
    *bytes += sizeof value + (value.type == VALUE_TEXT ? value.text->length : 0);
    *has_entity |= value.type == VALUE_OBJECT;
    if (*bytes > LARGEST_STORED)
        return machine_fail(machine,
                            "ran out of fuel: a value that is kept or sent has at most %d bytes",
                            LARGEST_STORED);
    for (uint32_t i = 0; value.type > VALUE_TEXT && i < value.list->count; i++)
        if (!depth_fits(machine, depth + 1) ||
            !weigh(machine, value.list->items[i], depth + 1, bytes, has_entity))
            return false;
    return true;
}

static Value new_without_entities(Machine *machine, Value value, bool marked)
{
    if (value.type == VALUE_OBJECT) {
        machine->fuel -= LABEL_FUEL;
        return marked ? value_with(NULL_VALUE, RULES_NULL, value_int((int64_t)value.object->id))
                      : world_new_label(machine->world, value.object);
    }
    if (value.type <= VALUE_TEXT)
        return value_retain(value);
    Value copy = value_new_list(value.list->items, value.list->count);
    copy.type = value.type;
    for (uint32_t i = 0; i < value.list->count; i++)
        copy.list->items[i] = new_without_entities(machine, value.list->items[i], marked);
    return copy;
}

static bool detach(Machine *machine, Value value, bool marked, Value *stored)
{
    size_t bytes = 0;
    bool has_entity = false;
    if (!weigh(machine, value, 0, &bytes, &has_entity))
        return false;
    *stored =
        has_entity ? machine_keep(machine, new_without_entities(machine, value, marked)) : value;
    return machine_pay(machine, bytes / (has_entity ? 1 : 2));
}

bool machine_storable(Machine *machine, Value value, Value *stored)
{
    return detach(machine, value, false, stored);
}

bool machine_keepable(Machine *machine, Value value, Value *kept)
{
    return detach(machine, value, true, kept);
}

bool machine_items(Machine *machine, Value value, Value *list)
{
    size_t mark = machine->pile.count;
    if (value.type == VALUE_LIST) {
        *list = value;
        return true;
    }
    if (value.type != VALUE_RECORD && value.type != VALUE_TEXT)
        return machine_fail(machine, "%s has no items to go through", machine_type_name(value));
    for (size_t i = 0; i < value_count(value); i++)
        if (!machine_push(machine, value.list->items[2 * i]))
            return false;
    for (size_t at = 0, length; value.type == VALUE_TEXT && at < value.text->length; at += length) {
        int32_t character;
        Value item;
        length = text_decode(value.text->bytes + at, value.text->length - at, &character);
        if (!machine_text(machine, value.text->bytes + at, length, &item) ||
            !machine_push(machine, item))
            return false;
    }
    return machine_list(machine, mark, list);
}
