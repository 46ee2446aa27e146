#include "town.h"

#include "loam/area.h"
#include "loam/base/text.h"

enum { LENGTH = 10 };

static const FieldSpec hero_fields[] = {PLAYER_FIELDS, MOVER_FIELDS};
static const FieldSpec thing_fields[] = {
    {F_STACKS, "stacks", FIELD_BOOL, .fallback = "true"},
};
static const Schema hero_schema = {"character", SCHEMA_FIELDS(hero_fields), .on_demand = true};
static const Schema thing_schema = {"item", SCHEMA_FIELDS(thing_fields)};
static const FieldSpec beast_fields[] = {MOVER_FIELDS};
static const Schema beast_schema = {"mob", SCHEMA_FIELDS(beast_fields)};

static bool read_rows(void *context, const char *path, Buf *bytes, Buf *error)
{
    (void)path, (void)error;
    const char *rows = context;
    size_t width = strcspn(rows, "\n");
    buf_format(
        bytes,
        "<map width='%zu' height='%zu' tilewidth='1' tileheight='1'>"
        "<objectgroup><object name='pen' type='zone' x='1' width='2' height='1'/></objectgroup>"
        "<layer name='walls'><data>",
        width, strlen(rows) / (width + 1));
    for (; *rows; rows++)
        buf_add(bytes, *rows == '#' ? "<tile gid='1'/>" : *rows == '.' ? "<tile/>" : "");
    buf_add(bytes, "</data></layer></map>");
    return true;
}

static void build_on_tiles(Town *town, const char *rows, Faults *faults)
{
    Store *store = town->store = store_new(1);
    World *world = town->world = world_new(store, town->settings);
    Kind *items = store_define_kind(store, &thing_schema);
    Kind *beasts = store_define_kind(store, &beast_schema);
    store_begin(store);
    world_define_builtin(store, &hero_schema);
    Template *area = store_add_template(store, world->areas, "town", NULL, NULL, 0);
    store_add_template(store, items, "town:sword", area, NULL, 0);
    store_add_template(store, items, "town:fur", area, NULL, 0);
    store_add_template(store, beasts, "town:rat", area, NULL, 0);
    store_commit(store);
    ledger_add_currency(world, "gold");
    world->tiles = tiles_read("town.tmx", "walls", read_rows, (void *)rows, faults);
}

static void build_in_rooms(Town *town, Faults *faults)
{
    Buf rooms = {0};
    for (int i = 0; i < LENGTH; i++)
        buf_format(&rooms,
                   "%s'r%d':{'num':%d,'name':'A street','exits':{'east':'r%d','west':'r%d'%s}}",
                   i ? "," : "", i, i + 1, (int)min_int(i + 1, LENGTH - 1), (int)max_int(i - 1, 0),
                   i ? "" : ",'north':{'to':'cellar','door':'closed'}");
    buf_add(&rooms,
            ",'cellar':{'num':99,'name':'A cellar','exits':{'south':{'to':'r0','door':'closed'}}}");
    test_write_json("areas/town.json",
                    test_format("{'format':1,'id':'town','name':'Town','rooms':{%s},"
                                "'mobs':{'rat':{'name':'a rat'}},'items':{"
                                "'sword':{'name':'a sword'},'fur':{'name':'a fur','stacks':true}}}",
                                rooms.data));
    buf_free(&rooms);
    town->game = game_new(town->settings, 1);
    town->store = town->game->store;
    town->world = town->game->world;
    area_load_folder(town->store, test_path("areas"), faults);
}

/* In rooms, if there are no rows. */
Town *town_new_on(const char *rows)
{
    Town *town = mem_new(sizeof *town);
    Faults faults = {0};
    town->settings = settings_new();
    if (rows)
        build_on_tiles(town, rows, &faults);
    else
        build_in_rooms(town, &faults);
    ck_assert_msg(faults.errors.count == 0, "%s", faults.errors.items[0]);
    faults_free(&faults);

    World *world = town->world;
    world->player_label = "hero";
    world->party_size = 3;
    town->area = kind_template(world->areas, "town");
    town->gold.currency = ledger_currency(world, NULL);
    town->sword.item = ledger_item(world, "town:sword", NULL);
    town->fur.item = ledger_item(world, "town:fur", NULL);
    store_begin(town->store);
    world_boot(world);
    static const char *const names[TOWN_PLAYERS] = {"Ana", "Bo", "Cy", "Di", "Ed"};
    for (size_t i = 0; i < TOWN_PLAYERS; i++)
        town->players[i] = town_join(town, names[i]);
    return town;
}

Town *town_new(Ground ground)
{
    return town_new_on(ground == ON_TILES ? "..........\n" : NULL);
}

void town_free(Town *town)
{
    store_rollback(town->store);
    if (town->game) {
        game_free(town->game);
    } else {
        world_free(town->world);
        store_free(town->store);
    }
    settings_free(town->settings);
    buf_free(&town->why);
    buf_free(&town->outcome);
    free(town);
}

Object *town_join(Town *town, const char *name)
{
    Store *store = town->store;
    Template *hero = kind_template(store_kind(store, "character"), "character");
    Object *player = store_create(store, hero, NULL);
    store_set_text(store, player, F_NAME, name);
    world_admit(town->world, player);
    town_put(town, player, 0);
    town_give(town, player, town->gold, 100);
    return player;
}

void town_put(Town *town, Object *player, int east)
{
    if (town->game) {
        Template *room = kind_template(town->world->rooms, test_format("town:r%d", east));
        world_put(town->world, player, room_object(room));
    } else {
        Value at = store_new_tile(town->store, east, 0);
        store_set(town->store, player, F_AT, at);
        value_release(at);
    }
    town_wait(town, 0);
}

void town_give(Town *town, Object *player, Good good, int64_t amount)
{
    ck_assert(ledger_give(town->world, player, good, amount, "start", &town->why));
    town_wait(town, 0);
}

void town_wait(Town *town, Millis duration)
{
    store_commit(town->store);
    for (; duration > 0; duration -= TICK_MILLIS) {
        store_advance(town->store);
        world_tick(town->world);
    }
    store_begin(town->store);
}

static void add_news(Buf *out, const ChangeSet *changes)
{
    array_each (event, &changes->events) {
        if (event->kind != EVENT_NEWS)
            continue;
        buf_format(out, "%s %s ", event->target ? object_text(event->target, F_NAME) : "all",
                   value_as_text(value_member(event->detail, "name")));
        value_add_json(out, value_member(event->detail, "value"));
        buf_add_char(out, '\n');
    }
    for (size_t i = 0; i < out->length; i++)
        if (out->data[i] == '"')
            out->data[i] = '\'';
}

const char *town_settle(Town *town, bool done)
{
    ck_assert(done == (town->why.length == 0));
    buf_clear(&town->outcome);
    if (done) {
        add_news(&town->outcome, store_commit(town->store));
    } else {
        store_rollback(town->store);
        buf_format(&town->outcome, "refused: %s", buf_text(&town->why));
    }
    buf_clear(&town->why);
    store_begin(town->store);
    return buf_text(&town->outcome);
}

const char *town_heard(const Town *town, const char *name)
{
    for (const char *line = buf_text(&town->outcome), *end; (end = strchr(line, '\n'));
         line = end + 1) {
        const char *news = strchr(line, ' ') + 1;
        if (text_begins(line, test_format("%s ", name)))
            return test_format("%.*s", (int)(end - news), news);
    }
    return "";
}

const char *town_hearers(const Town *town)
{
    const char *names = "";
    for (const char *line = buf_text(&town->outcome), *end; (end = strchr(line, '\n'));
         line = end + 1)
        names = test_format("%s%.*s ", names, (int)strcspn(line, " "), line);
    return names;
}

Value town_new_value(const char *json)
{
    char *text = mem_copy_text(json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *parsed = json_loads(text, JSON_DECODE_ANY, NULL);
    ck_assert_msg(parsed, "%s is not JSON", text);
    Value value = value_new_from_json(parsed);
    json_decref(parsed);
    free(text);
    return value;
}
