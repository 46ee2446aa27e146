#include "pen.h"

#include "loam/base/log.h"

enum { WIDTH = 100, HEIGHT = 10 };

static void write_map(void)
{
    Buf map = {0};
    buf_format(&map,
               "<map orientation='orthogonal' width='%d' height='%d' tilewidth='1' "
               "tileheight='1'><objectgroup>"
               "<object name='west' class='zone' x='1' y='1' width='1' height='1'/>"
               "<object name='den' class='zone' x='10' y='1' width='3' height='3'/>"
               "<object name='far' class='zone' x='90' y='1' width='3' height='3'/>"
               "</objectgroup><layer name='walls'><data encoding='csv'>",
               WIDTH, HEIGHT);
    for (int tile = 0; tile < WIDTH * HEIGHT; tile++)
        buf_format(&map, "%s%d", tile ? "," : "", tile % WIDTH == 5 && tile / WIDTH < HEIGHT - 1);
    buf_add(&map, "</data></layer></map>");
    test_write("pen/pen.tmx", map.data);
    buf_free(&map);
}

static const char *whole_file(const char *rules)
{
    return test_format(
        "<q:application type=`gameserver`><q:gameserver name=`pen`>"
        "<q:map name=`pen` tiled=`pen.tmx` walls=`walls`/>%s</q:gameserver></q:application>",
        rules);
}

static Realm *read_realm(const char *file, const Settings *settings, Faults *faults)
{
    write_map();
    Realm *realm = realm_read(test_write("pen/pen.q", with_quotes(file)), settings, 1, faults);
    ck_assert_int_eq(realm == NULL, faults->errors.count > 0);
    return realm;
}

const char *pen_file_faults(const char *file)
{
    Settings *settings = settings_new();
    Faults faults = {0};
    Realm *realm = read_realm(file, settings, &faults);
    if (realm)
        realm_free(realm);
    settings_free(settings);
    return fault_lines(&faults);
}

const char *pen_faults(const char *rules)
{
    return pen_file_faults(whole_file(rules));
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Pen *pen = context;
    pen->changes += changes->changes.count;
    array_each (event, &changes->events) {
        if (event->kind == EVENT_NEWS) {
            value_add_json(&pen->news, event->detail);
            buf_add_char(&pen->news, '\n');
        }
    }
}

Object *pen_join(Pen *pen, const char *name)
{
    Store *store = pen->realm->store;
    store_begin(store);
    Object *hero = store_create(store, pen->realm->hero, NULL);
    store_set_text(store, hero, F_NAME, name);
    store_commit(store);
    realm_join(pen->realm, hero, name, name);
    return hero;
}

Pen *pen_new(const char *rules)
{
    Pen *pen = mem_new(sizeof *pen);
    Faults faults = {0};
    log_set_level(LOG_ERROR);
    pen->settings = settings_new();
    pen->realm = read_realm(whole_file(rules), pen->settings, &faults);
    const char *found = fault_lines(&faults);
    ck_assert_msg(pen->realm, "%s", found);
    store_listen(pen->realm->store, on_commit, pen);
    store_begin(pen->realm->store);
    realm_boot(pen->realm);
    store_commit(pen->realm->store);
    pen->ana = pen_join(pen, "Ana");
    return pen;
}

void pen_free(Pen *pen)
{
    realm_free(pen->realm);
    settings_free(pen->settings);
    buf_free(&pen->news);
    free(pen);
}

const char *pen_do(Pen *pen, const char *command, const char *args)
{
    char *text = test_keep(mem_copy_text(args ? args : "null"));
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    ck_assert_msg(json, "%s", text);
    Value value = value_new_from_json(json);
    json_decref(json);
    Buf reason = {0};
    buf_clear(&pen->news);
    pen->changes = 0;
    StoreState before = store_state(pen->realm->store);
    bool done = realm_command(pen->realm, pen->ana, command, value, &reason);
    value_release(value);
    ck_assert_int_eq(done, reason.length == 0);
    StoreState after = store_state(pen->realm->store);
    if (!done)
        ck_assert_msg(!pen->changes && !pen->news.length && after.random == before.random &&
                          after.next_id == before.next_id,
                      "%s left something behind", command);
    return reason.data ? test_keep(reason.data) : "";
}

void pen_wait(Pen *pen, int ticks)
{
    buf_clear(&pen->news);
    pen->changes = 0;
    for (int i = 0; i < ticks; i++) {
        store_advance(pen->realm->store);
        world_tick(pen->realm->world);
        realm_tick(pen->realm);
    }
}

const char *pen_field(Pen *pen, const Object *entity, const char *name)
{
    array_each (field, &realm_looks(pen->realm, entity)->fields) {
        if (strcmp(field->name, name) == 0) {
            Value value = field->field ? value_retain(rules_get(entity, field->field))
                                       : ledger_new_bag(entity);
            Buf json = {0};
            value_add_json(&json, value);
            value_release(value);
            for (char *at = json.data; (at = strchr(at, '"'));)
                *at = '\'';
            return test_keep(json.data);
        }
    }
    return "no such field";
}

Object *pen_first(Pen *pen, const char *name)
{
    contents_each (entity, pen->realm->world->map)
        if (strcmp(template_id(entity->template), name) == 0)
            return entity;
    return NULL;
}

const char *pen_errors(Pen *pen)
{
    return lines_of(realm_new_errors(pen->realm));
}

void pen_check_sums(const char *rules, const Sum *sums, size_t count)
{
    Buf all = {0};
    buf_add(&all, rules);
    for (size_t i = 0; i < count; i++)
        buf_format(&all,
                   "<q:command name=`sum%zu`><q:set name=`me.note` value=`{ %s }`/></q:command>", i,
                   sums[i][0]);
    Pen *pen = pen_new(test_keep(all.data));
    for (size_t i = 0; i < count; i++) {
        const char *why = pen_do(pen, test_format("sum%zu", i), NULL),
                   *value = pen_field(pen, pen->ana, "note");
        ck_assert_msg(*why ? strlen(sums[i][1]) > 7 && strstr(why, sums[i][1])
                           : strcmp(value, sums[i][1]) == 0,
                      "%s gives %s, not %s", sums[i][0], *why ? why : value, sums[i][1]);
    }
    pen_free(pen);
}
