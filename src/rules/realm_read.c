/* From a rule world's file to a Realm. Its entities are read in realm_entities.c. */
#include "expr.h"
#include "realm_parts.h"

#include "loam/world/social.h"

#include <libgen.h>

typedef struct {
    WholeRealm *whole;
    Reading reading;
    const Node *world;
    char *folder;
} Reader;

Template *realm_add_template(WholeRealm *whole, Kind *kind, const char *id, const Slot *fields,
                             size_t count)
{
    Template *area = whole->source->area;
    char *key = mem_format("%s:%s", template_key(area), id);
    Template *template = store_add_template(whole->realm.store, kind, key, area, fields, count);
    free(key);
    return template;
}

static void read_settings(Reader *reader)
{
    Realm *realm = &reader->whole->realm;
    const Node *world = reader->world, *clock = node_child(world, "q:clock");
    const char *name = node_text(world, "name"), *client = node_text(world, "client");
    realm->name = rules_word(realm->rules, name ? name : "world");
    realm->client = client ? rules_word(realm->rules, client) : NULL;
    realm->most_players = node_int(world, "players");
    realm->site_accounts = node_int(world, "accounts");
    store_set_tick_rate(realm->store, (int)node_int(world, "tick"));
    reader->whole->source->area =
        store_add_template(realm->store, realm->world->areas, realm->name, NULL,
                           &(Slot){F_NAME, value_new_text(realm->name)}, 1);
    if (clock) {
        realm->world->day = node_int(clock, "day");
        realm->world->night = node_value(clock, "night").real;
    }
}

/* ---- The map ---- */

static bool read_tile_file(void *folder, const char *path, Buf *bytes, Buf *error)
{
    return rules_read_file(folder, path, bytes, error);
}

static void read_map(Reader *reader)
{
    Realm *realm = &reader->whole->realm;
    Reading *reading = &reader->reading;
    const Node *node = node_child(reader->world, "q:map");
    const char *name = node ? node_text(node, "name") : NULL,
               *path = node ? node_text(node, "tiled") : NULL;
    realm->map_name = name ? rules_word(realm->rules, name) : realm->name;
    Faults faults = {0};
    TileMap *tiles =
        path ? tiles_read(path, node_text(node, "walls"), read_tile_file, reader->folder, &faults)
             : NULL;
    array_each (error, &faults.errors)
        reading_error(reading, node, "%s", *error);
    array_each (warning, &faults.warnings)
        reading_warning(reading, node, "%s", *warning);
    faults_free(&faults);
    reading->map_unread = node && !tiles;
    realm->world->tiles = tiles ? tiles : mem_new(sizeof *tiles);
    array_each (zone, &realm->world->tiles->zones)
        reading_declare(reading, NULL, NAME_ZONE, zone->name, zone);
}

/* ---- Goods ---- */

static void read_currency(Reader *reader, const Node *node)
{
    Reading *reading = &reader->reading;
    Rules *rules = reading->rules;
    const char *name = node_text(node, "name");
    if (!name || !reading_declare(reading, node, NAME_CURRENCY, name, rules))
        return;
    const Property *member = rules_member(rules, name);
    if (member->changed_by || member->field == F_FACING || member == rules->target ||
        member == rules->state) {
        reading_error(reading, node, "the world keeps the field \"%s\" itself", name);
        return;
    }
    rules_lock_currency(rules, ledger_add_currency(rules->world, name));
    array_push(&reader->whole->starts, node_int(node, "start"));
}

static void read_item(Reader *reader, const Node *node)
{
    Reading *reading = &reader->reading;
    Rules *rules = reading->rules;
    const char *name = node_text(node, "name");
    Ware *ware = rules_own(rules, mem_new(sizeof *ware));
    if (!name || !reading_declare(reading, node, NAME_ITEM, name, ware))
        return;
    ARRAY(Value) pairs = {0};
    array_each (attribute, &node->attributes) {
        Value value;
        if (attribute->wrong || strcmp(attribute->name, "name") == 0)
            continue;
        if (!compile_constant(rules, attribute->text, &value))
            reading_error(reading, node, "%s= of q:item must be a constant", attribute->name);
        array_push(&pairs, value_retain(rules_text(rules, attribute->name)));
        array_push(&pairs, value_retain(value));
    }
    ware->attributes = rules_constant(rules, value_new_record(pairs.items, pairs.count / 2));
    ware->template =
        realm_add_template(reader->whole, store_kind(rules->store, "item"), name, NULL, 0);
    array_free(&pairs);
}

/* ---- Company ---- */

static void add_built_in(Reading *reading, const Node *node, const BuiltInCommand *rows)
{
    for (; rows->name; rows++) {
        RuleCommand *command = declare_command(reading, node, rows->name, rows->params);
        if (command) {
            command->required = rows->required;
            command->built_in = rows->run;
        }
    }
}

static void read_chat(Reader *reader, const Node *node)
{
    Reading *reading = &reader->reading;
    const char *filter = node_text(node, "filter");
    Buf words = {0}, error = {0};
    if (strcmp(filter, "moderate") == 0)
        buf_add(&words, chat_moderate_filter);
    else if (strcmp(filter, "none") != 0)
        rules_read_file(reader->folder, filter, &words, &error);
    if (error.length > 0 || !chat_open(reading->rules->world, node_text(node, "channels"),
                                       node_rate(node, "limit"), buf_text(&words), &error))
        reading_error(reading, node, "%s", error.data);
    buf_free(&words);
    buf_free(&error);
    add_built_in(reading, node, rules_chat_commands);
    if (node_int(node, "whisper"))
        add_built_in(reading, node, rules_whisper_commands);
}

static void read_company(Reader *reader)
{
    nodes_each (node, reader->world, "q:chat")
        read_chat(reader, node);
    nodes_each (node, reader->world, "q:party") {
        reader->whole->realm.world->party_size = node_int(node, "size");
        add_built_in(&reader->reading, node, rules_party_commands);
    }
    nodes_each (node, reader->world, "q:trade")
        add_built_in(&reader->reading, node, rules_trade_commands);
}

/* ---- Views ---- */

/* The n of near(it, me, n), or -1. */
static int64_t reach_of(const Expr *expr)
{
    if (!expr_is(expr, EXPR_CALL, "near") || expr->parts.count < 2)
        return -1;
    Expr *const *parts = expr->parts.items;
    if (!(expr_is(parts[0], EXPR_NAME, "it") && expr_is(parts[1], EXPR_NAME, "me")) &&
        !(expr_is(parts[0], EXPR_NAME, "me") && expr_is(parts[1], EXPR_NAME, "it")))
        return -1;
    if (expr->parts.count == 2)
        return 1;
    bool is_fixed = parts[2]->type == EXPR_CONSTANT && value_is_number(parts[2]->value);
    return is_fixed ? (int64_t)floor(fmax(-1, fmin(value_to_real(parts[2]->value), INT32_MAX)))
                    : -1;
}

static int64_t least_reach(const Expr *expr)
{
    int64_t least = reach_of(expr);
    for (size_t i = 0; expr->type == EXPR_AND && i < expr->parts.count; i++) {
        int64_t reach = least_reach(expr->parts.items[i]);
        least = reach >= 0 && (least < 0 || reach < least) ? reach : least;
    }
    return least;
}

static void read_view(Reader *reader, const Node *node)
{
    Reading *reading = &reader->reading;
    const char *name = node_text(node, "name"), *where = node_text(node, "where");
    if (!name || !reading_declare(reading, node, NAME_VIEW, name, reader->whole))
        return;
    ViewRule view = {rules_word(reading->rules, name), -1, where != NULL};
    Code *condition = compile_attribute(
        reading, node, "where",
        (Scope){"it, me", 2, .name = name, .flags = CODE_READS | CODE_BRIEF | CODE_MANY});
    ExprPool pool = {0};
    Buf error = {0};
    const Expr *expr = where ? expr_parse(&pool, where, FORM_EXPRESSION, &error) : NULL;
    if (expr && !source_find(reading->source, NAME_FUNCTION, "near")) {
        view.reach = least_reach(expr);
        view.asks_more = reach_of(expr) < 0;
    }
    expr_pool_free(&pool);
    buf_free(&error);
    array_push(&reader->whole->realm.views, view);
    array_push(&reader->whole->conditions, condition);
}

static void read_views(Reader *reader)
{
    Realm *realm = &reader->whole->realm;
    nodes_each (node, reader->world, "q:view")
        read_view(reader, node);
    if (realm->views.count == 0) {
        array_push(&realm->views, (ViewRule){"world", -1, false});
        array_push(&reader->whole->conditions, NULL);
    }
    /* A view that picks entities by their fields, wherever they are, shows no places. So it
     * carries no news, unless it is all that a player has. */
    bool everywhere = false;
    int64_t reach = -1;
    array_each (view, &realm->views) {
        everywhere |= view->reach < 0 && !view->asks_more;
        reach = max_int(reach, view->reach);
    }
    realm->news_reach = realm->rules->earshot = everywhere ? -1 : reach;
}

/* ---- The whole ---- */

static void check_prediction(Reading *reading, const Node *command)
{
    size_t moves = 0, others = 0;
    array_each (child, &command->children) {
        const char *name = (*child)->tag ? (*child)->tag->name : "q:require";
        moves += strcmp(name, "q:move") == 0;
        others += strcmp(name, "q:move") != 0 && strcmp(name, "q:require") != 0;
    }
    if (moves != 1 || others > 0)
        reading_error(reading, command,
                      "a command with predict=\"true\" holds q:require tags and one q:move, and "
                      "nothing else");
}

static void offer_commands(Reader *reader)
{
    Realm *realm = &reader->whole->realm;
    nodes_each (node, reader->world, "q:command")
        if (node_int(node, "predict"))
            check_prediction(&reader->reading, node);
    /* The author's first, since a beginning that is typed means the first that it fits. */
    for (int built_in = 0; built_in < 2; built_in++) {
        array_each (command, &realm->rules->commands) {
            if ((*command)->by_npc || ((*command)->built_in != NULL) != built_in)
                continue;
            OfferedCommand offered = {(*command)->name, .predict = (*command)->predict};
            array_each (param, &(*command)->params)
                array_push(&offered.params, *param);
            array_push(&realm->commands, offered);
        }
    }
}

static void read_world(Reader *reader)
{
    Reading *reading = &reader->reading;
    const Node *world = reader->world;
    read_settings(reader);
    read_map(reader);
    nodes_each (node, world, "q:currency")
        read_currency(reader, node);
    nodes_each (node, world, "q:item")
        read_item(reader, node);
    realm_declare_entities(reader->whole, reading, world);
    declare_names(reading, world);
    read_company(reader);
    realm_compile_entities(reader->whole, reading, world);
    declare_blocks(reading, world);
    rules_index(reading->rules);
    read_views(reader);
    offer_commands(reader);
    declare_npcs(reading, world);
}

Realm *realm_read(const char *path, const Settings *settings, uint64_t seed, Faults *faults)
{
    Reader reader = {.whole = realm_new(settings, seed)};
    Realm *realm = &reader.whole->realm;
    Reading *reading = &reader.reading;
    bool read = reading_open(reading, realm->rules, path, IN_REALM, faults);
    if (read) {
        char *copy = mem_copy_text(path);
        reader.folder = dirname(copy);
        reader.whole->source = reading->source;
        check_tree(reading, "q:application");
        reader.world = node_child(reading->root, "q:gameserver");
        store_begin(realm->store);
        if (reader.world)
            read_world(&reader);
        else if (reading->errors == 0)
            reading_error(reading, reading->root, "q:application needs a q:gameserver");
        store_commit(realm->store);
        free(copy);
        read = reading_close(reading, faults);
    }
    if (!read)
        realm_free(realm);
    return read ? realm : NULL;
}
