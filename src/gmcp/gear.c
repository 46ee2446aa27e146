/* UL.Equipment and Char.Affects. Each is kept as a record, and told by how it differs from the
 * last. */
#include "internal.h"

/* Counts the members that `from` has and `other` lacks or, with `by_value`, has otherwise. */
static size_t count_apart(Value from, Value other, bool by_value, size_t *last)
{
    size_t count = 0;
    for (size_t i = 0; i < value_count(from); i++) {
        Value theirs = value_member(other, value_key_at(from, i));
        if (by_value ? !value_equal(value_at(from, i), theirs) : theirs.type == VALUE_NULL) {
            *last = i;
            count++;
        }
    }
    return count;
}

static void put(Value *record, const char *key, Value value)
{
    Value with = value_with(*record, key, value);
    value_release(*record);
    *record = with;
}

/* ---- Equipment: from each place to the name of what is there, or false. A place that has been
 * told is never dropped, since clients may merge. ---- */

static Value new_bare(Value before)
{
    ARRAY(Value) pairs = {0};
    for (size_t i = 0; i < value_count(before); i++) {
        array_push(&pairs, value_retain(before.list->items[2 * i]));
        array_push(&pairs, value_bool(false));
    }
    for (const char *const *slot = slot_names; !before.type && *slot; slot++) {
        array_push(&pairs, value_new_text(strcmp(*slot, "wield") == 0  ? "right"
                                          : strcmp(*slot, "hold") == 0 ? "left"
                                                                       : *slot));
        array_push(&pairs, value_bool(false));
    }
    Value bare = value_new_record(pairs.items, pairs.count / 2);
    array_free(&pairs);
    return bare;
}

static void send_slot(Gmcp *gmcp, const GmcpWatch *watch, const char *name, const char *place,
                      Value item)
{
    Buf *out = message_begin(gmcp);
    buf_add_char(out, '{');
    json_add_text_member(out, "slot", place);
    message_add_plain(gmcp, "item", value_as_text(item));
    buf_add_char(out, '}');
    message_send(gmcp, watch->client, name);
}

/* Tells of the one place that holds something in `has` and not that in `lacks`, if there is one. */
static size_t tell_slot(Gmcp *gmcp, const GmcpWatch *watch, const char *name, Value has,
                        Value lacks)
{
    size_t count = 0, last = 0;
    for (size_t i = 0; i < value_count(has); i++) {
        if (value_at(has, i).type == VALUE_TEXT &&
            !value_equal(value_at(has, i), value_member(lacks, value_key_at(has, i)))) {
            last = i;
            count++;
        }
    }
    if (count == 1)
        send_slot(gmcp, watch, name, value_key_at(has, last), value_at(has, last));
    return count;
}

void gear_tell_equipment(Gmcp *gmcp, GmcpWatch *watch, bool whole)
{
    Value before = watch->equipment, now = watch->equipment = new_bare(before);
    contents_each (thing, watch->character) {
        if (is_worn(thing)) {
            buf_clear(&gmcp->text);
            worn_add_place(&gmcp->text, thing);
            put(&now, gmcp->text.data, object_get(thing, F_NAME));
        }
    }
    watch->equipment = now;
    if (!whole) {
        whole = tell_slot(gmcp, watch, "UL.Equipment.Remove", before, now) > 0;
        whole |= tell_slot(gmcp, watch, "UL.Equipment.Add", now, before) > 0;
    }
    value_release(before);
    if (!whole)
        return;
    buf_add(message_begin(gmcp), "{\"slots\":{");
    for (size_t i = 0; i < value_count(now); i++)
        message_add_plain(gmcp, value_key_at(now, i),
                          value_at(now, i).type == VALUE_TEXT ? value_as_text(value_at(now, i))
                                                              : "none");
    buf_add(&gmcp->json, "}}");
    message_send(gmcp, watch->client, "UL.Equipment.Set");
}

/* ---- Affects: from each id to the tick at which it ends, or 0 ---- */

typedef struct {
    Value timed, all;
} Gathering;

static void gather(void *context, Template *affect)
{
    Gathering *gathering = context;
    const char *id = template_id(affect);
    put(&gathering->all, id, value_int(value_as_int(value_member(gathering->timed, id))));
}

static void add_affect(Gmcp *gmcp, Value affects, size_t index, bool with_time)
{
    const Store *store = gmcp->game->store;
    const Template *affect = affect_named(gmcp->game, value_key_at(affects, index));
    int64_t end = value_as_int(value_at(affects, index)), rate = store_tick_rate(store);
    Buf *out = &gmcp->json;
    json_add_comma(out);
    buf_add_char(out, '{');
    json_add_text_member(out, "id", value_key_at(affects, index));
    if (affect) {
        message_add_plain(gmcp, "name", template_text(affect, F_NAME));
        message_add_plain(gmcp, "desc", template_text(affect, F_DESCRIPTION));
        buf_add(out, value_as_bool(template_get(affect, F_HARMFUL)) ? ",\"harmful\":true"
                                                                    : ",\"harmful\":false");
    }
    if (with_time && end)
        json_add_int_member(out, "seconds", max_int(0, end - store_tick(store) + rate - 1) / rate);
    buf_add_char(out, '}');
}

void gear_tell_affects(Gmcp *gmcp, GmcpWatch *watch, bool whole)
{
    Gathering gathering = {.timed = object_get(watch->character, F_AFFECTED)};
    affects_each(gmcp->game, watch->character, gather, &gathering);
    Value before = watch->affects, now = watch->affects = gathering.all;
    size_t last_gone = 0, last_come = 0;
    size_t gone = count_apart(before, now, false, &last_gone);
    size_t come = count_apart(now, before, true, &last_come);
    if (whole || gone > 1 || come > 1) {
        buf_add(message_begin(gmcp), "{\"affects\":[");
        for (size_t i = 0; i < value_count(now); i++)
            add_affect(gmcp, now, i, true);
        buf_add(&gmcp->json, "]}");
        message_send(gmcp, watch->client, "Char.Affects.Set");
        gone = come = 0;
    }
    if (gone) {
        message_begin(gmcp);
        add_affect(gmcp, before, last_gone, false);
        message_send(gmcp, watch->client, "Char.Affects.Remove");
    }
    if (come) {
        message_begin(gmcp);
        add_affect(gmcp, now, last_come, true);
        message_send(gmcp, watch->client, "Char.Affects.Add");
    }
    value_release(before);
}
