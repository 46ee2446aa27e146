#include "table.h"

json_t *json_at(json_t *json, const char *path)
{
    char *rest = test_keep(mem_copy_text(path));
    for (const char *step; *path && (step = strsep(&rest, "/"));)
        json = json_is_array(json) ? json_array_get(json, strtoul(step, NULL, 10))
                                   : json_object_get(json, step);
    return json;
}

static const char *dump(const json_t *json)
{
    return json ? test_keep(json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY))
                : "nothing";
}

int64_t int_of(const json_t *json)
{
    if (!json_is_integer(json))
        ck_abort_msg("%s is no whole number", dump(json));
    return json_integer_value(json);
}

const char *text_of(const json_t *json)
{
    if (!json_is_string(json))
        ck_abort_msg("%s is no text", dump(json));
    return json_string_value(json);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *keys_of(json_t *json)
{
    ARRAY(const char *) keys = {0};
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        array_push(&keys, json_object_iter_key(at));
    array_sort(&keys, compare_texts);
    const char *joined = "";
    array_each (key, &keys)
        joined = test_format("%s%s%s", joined, *joined ? " " : "", *key);
    array_free(&keys);
    return joined;
}

void test_assert_json(const json_t *json, const char *expected, const char *file, int line)
{
    char *text = test_keep(mem_copy_text(expected));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json_equal(json, wanted))
        ck_abort_msg("%s:%d: expected %s, but there is %.3000s", file, line, text, dump(json));
    json_decref(wanted);
}

/* ---- What a player hears ---- */

static void apply_delta(json_t *view, json_t *delta)
{
    size_t i;
    json_t *item;
    json_array_foreach (json_at(delta, "leave"), i, item)
        if (json_object_del(view, text_of(item)) != 0)
            ck_abort_msg("%s left a view that it was not in", text_of(item));
    json_array_foreach (json_at(delta, "enter"), i, item)
        json_object_set_new(view, text_of(json_at(item, "id")), json_deep_copy(item));
    json_array_foreach (json_at(delta, "update"), i, item) {
        json_t *entity = json_object_get(view, text_of(json_at(item, "id")));
        if (!entity || json_object_size(item) < 2)
            ck_abort_msg("the update %s is empty, or of nothing in the view", dump(item));
        json_object_update(entity, item);
    }
}

static void note_answer(Seat *seat, const json_t *seq, const char *answer)
{
    const char *key = test_format("%lld", (long long)int_of(seq));
    if (json_object_get(seat->answers, key))
        ck_abort_msg("the command %s was answered twice", key);
    json_object_set_new(seat->answers, key, json_string(answer));
}

static void hear_tick(Seat *seat, json_t *frame)
{
    size_t i;
    const char *name;
    json_t *item;
    seat->frame = frame;
    json_object_foreach (json_at(frame, "views"), name, item) {
        if (!json_object_get(seat->views, name))
            json_object_set_new(seat->views, name, json_object());
        apply_delta(json_object_get(seat->views, name), item);
    }
    json_array_foreach (json_at(frame, "ack"), i, item)
        note_answer(seat, item, "");
    json_array_foreach (json_at(frame, "refused"), i, item)
        note_answer(seat, json_at(item, "seq"), text_of(json_at(item, "reason")));
    json_array_extend(seat->events, json_at(frame, "events"));
}

static void catch_up(Seat *seat)
{
    web_send(seat->web, "{'type':'sync'}");
    for (;;) {
        json_t *message = web_next(seat->web);
        const char *type = text_of(json_at(message, "type"));
        if (strcmp(type, "synced") == 0)
            return;
        if (strcmp(type, "tick") == 0)
            hear_tick(seat, message);
        else if (strcmp(type, "welcome") == 0)
            seat->welcome = message;
    }
}

/* ---- The table ---- */

Table *table_open_with(LoamOptions options)
{
    ARRAY(const char *) args = {0};
    array_push(&args, "--step");
    array_push(&args, "--web-port=0");
    for (const char *const *arg = options.args; arg && *arg; arg++)
        array_push(&args, *arg);
    array_push(&args, NULL);
    options.args = test_keep(args.items);
    Table *table = test_keep(mem_new(sizeof *table));
    table->loam = loam_start_with(options);
    table->control = web_connect(table->loam->web_port);
    web_send(table->control, "{'type':'hello','control':true}");
    table->tick = int_of(table_peek(table, "tick"));
    return table;
}

static void remove_seat(Seat *seat)
{
    Table *table = seat->table;
    size_t kept = 0;
    array_each (other, &table->seats)
        if (*other != seat)
            table->seats.items[kept++] = *other;
    table->seats.count = kept;
    web_free(seat->web);
    json_decref(seat->views);
    json_decref(seat->events);
    json_decref(seat->answers);
}

static const char *clear(Table *table, const char *log)
{
    while (table->seats.count > 0)
        remove_seat(table->seats.items[0]);
    array_free(&table->seats);
    web_free(table->control);
    return log;
}

const char *table_close(Table *table)
{
    return clear(table, loam_stop(table->loam));
}

const char *table_kill(Table *table)
{
    return clear(table, loam_kill(table->loam));
}

Seat *table_hello(Table *table, const char *members)
{
    Seat *seat = test_keep(mem_new(sizeof *seat));
    *seat = (Seat){table, web_connect(table->loam->web_port), .views = json_object(),
                   .events = json_array(), .answers = json_object()};
    array_push(&table->seats, seat);
    web_send(seat->web, "{'type':'hello',%s}", members);
    return seat;
}

Seat *table_join(Table *table, const char *name)
{
    Seat *seat = table_hello(table, test_format("'name':'%s'", name));
    table_step(table, 1);
    ck_assert_msg(seat->welcome, "%s was not welcomed", name);
    return seat;
}

void table_step(Table *table, int64_t ticks)
{
    array_each (seat, &table->seats)
        catch_up(*seat);
    web_send(table->control, "{'type':'step','ticks':%lld}", (long long)ticks);
    table->tick += ticks;
    ck_assert_int_eq(int_of(json_at(web_wait(table->control, "stepped"), "tick")), table->tick);
    array_each (seat, &table->seats)
        catch_up(*seat);
}

json_t *table_peek(Table *table, const char *path)
{
    web_send(table->control, "{'type':'peek'}");
    return json_at(web_wait(table->control, "peeked"), path);
}

void seat_leave(Seat *seat)
{
    Table *table = seat->table;
    size_t before = json_object_size(table_peek(table, "connected"));
    remove_seat(seat);
    for (Millis began = 0; json_object_size(table_peek(table, "connected")) == before;)
        wait_a_moment(&began, "the server to notice a close");
}

const char *seat_wait_error(Seat *seat)
{
    const char *reason =
        test_format("%s", text_of(json_at(web_wait(seat->web, "error"), "reason")));
    ck_assert_int_ne(web_wait_close(seat->web), WEB_NO_CLOSE_FRAME);
    remove_seat(seat);
    return reason;
}

int64_t seat_send(Seat *seat, const char *name, const char *args)
{
    web_send(seat->web, "{'type':'cmd','seq':%lld,'name':'%s','args':%s}", (long long)++seat->seq,
             name, args);
    return seat->seq;
}

const char *seat_answer(const Seat *seat, int64_t seq)
{
    return text_of(json_object_get(seat->answers, test_format("%lld", (long long)seq)));
}

const char *seat_do(Seat *seat, const char *name, const char *args)
{
    int64_t seq = seat_send(seat, name, args);
    table_step(seat->table, 1);
    return seat_answer(seat, seq);
}

json_t *seat_sees(const Seat *seat, const char *path)
{
    return json_at(seat->views, path);
}

json_t *seat_events(Seat *seat, const char *name)
{
    json_t *taken = json_array(), *event;
    size_t i;
    json_array_foreach (seat->events, i, event)
        if (!name || strcmp(text_of(json_at(event, "name")), name) == 0)
            json_array_append(taken, event);
    json_array_clear(seat->events);
    json_array_append_new(seat->web->kept, taken);
    return taken;
}
