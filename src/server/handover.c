#include "handover.h"

#include "admin.h"
#include "login.h"
#include "pass.h"
#include "recording.h"
#include "remote.h"

void handover_prepare(Server *server)
{
    static const char notice[] = "The game is restarting. Connect again in a moment.";
    map_each (entry, &server->sessions) {
        Session *session = entry->value;
        if (session->closing)
            continue;
        if (conn_survives_reboot(session->conn)) {
            login_suspend(session);
            continue;
        }
        pass_settle(session, true);
        if (session->remote && session->remote->role != REMOTE_TEXT)
            remote_send(session, json_pack("{ss ss}", "type", "error", "reason", notice));
        else
            session_say(session, notice);
        conn_close_for_reboot(session->conn);
        session_close(session);
    }
}

static json_t *new_id(const Object *object)
{
    return json_integer(object ? (json_int_t)object->id : 0);
}

/* NULL if it has none. */
static json_t *new_unsaved_fields(Server *server, const Object *object)
{
    json_t *fields = NULL;
    for (const Slot *slot = object->fields.items;
         slot != object->fields.items + object->fields.count; slot++) {
        if (object_saves(object, slot->field))
            continue;
        fields = fields ? fields : json_object();
        json_object_set_new(fields, store_field_name(server->store, slot->field),
                            value_to_json(slot->value));
    }
    return fields;
}

static json_t *new_objects(Server *server)
{
    json_t *objects = json_array();
    Objects roots = {0};
    core_find_roots(server->core, &roots);
    array_each (root, &roots) {
        for (const Object *object = *root; object; object = object_walk(object, *root)) {
            json_t *fields = new_unsaved_fields(server, object);
            const Object *holder = is_player(object) ? object->holder : NULL;
            if (fields || holder)
                json_array_append_new(objects,
                                      json_pack("{so so so*}", "id", new_id(object), "player_in",
                                                new_id(holder), "fields", fields));
        }
    }
    array_free(&roots);
    return objects;
}

static json_t *new_pager(const Pager *pager)
{
    return pager_is_open(pager) ? json_pack("{ss sI sI si}", "text", pager->text.data, "page",
                                            (json_int_t)pager->page, "rest",
                                            (json_int_t)pager->rest, "rows", pager->rows)
                                : NULL;
}

static json_t *new_session(Session *session)
{
    return json_pack("{so* ss so* so so so* sb sb sb sb sb sb sb}", "pager",
                     new_pager(&session->pager), "last_command", buf_text(&session->last_command),
                     "conn", conn_hand_over(session->conn), "character", new_id(session->character),
                     "account", new_id(session->account), "login", login_hand_over(session),
                     "lists_ul", session->gmcp.lists_ul, "lists_composer",
                     session->gmcp.lists_composer, "omits_discord", session->gmcp.omits_discord,
                     "screen_reader", session->screen_reader, "at_prompt", session->at_prompt,
                     "input_hidden", session->input_hidden, "asked_reboot", session->asked_reboot);
}

json_t *handover_new(Server *server)
{
    sessions_send_prompts(server);
    json_t *sessions = json_array();
    map_each (entry, &server->sessions)
        if (!((Session *)entry->value)->closing)
            json_array_append_new(sessions, new_session(entry->value));
    return json_pack(
        "{so so so so so s[iii] sI sI ss}", "objects", new_objects(server), "sessions", sessions,
        "net", net_hand_over(server->net), "admin", admin_hand_over(server->admin), "passes",
        passes_hand_over(server), "ports", server->ports[PORT_TELNET], server->ports[PORT_WEB],
        server->ports[PORT_TLS], "started", (json_int_t)server->started_unix, "shutdown_at",
        (json_int_t)server->shutdown_at, "shutdown_reason", buf_text(&server->shutdown_reason));
}

/* ---- The new program ---- */

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed
#define entries_each(entry, state, key)                                                            \
    for (json_t *list_ = json_object_get(state, key), *entry, **once_ = &list_; once_;             \
         once_ = NULL)                                                                             \
        for (size_t index_ = 0; (entry = json_array_get(list_, index_)); index_++)
// NOLINTEND(bugprone-macro-parentheses)

static Object *object_at(const Server *server, const json_t *entry, const char *key)
{
    return store_object(server->store, (ObjectId)json_int_at(entry, key));
}

static void load_record(void *context, const SavedRecord *record)
{
    Server *server = context;
    store_begin(server->store);
    if (record)
        persist_restore(server->persist, record);
    store_commit(server->store);
}

static void fetch_at(Server *server, const json_t *entry, const char *key)
{
    if (json_int_at(entry, key))
        persist_fetch(server->persist, (ObjectId)json_int_at(entry, key), load_record, server);
}

void handover_load_players(Server *server, const json_t *state)
{
    entries_each(entry, state, "objects") if (json_int_at(entry, "player_in"))
        fetch_at(server, entry, "id");
    persist_await_fetches(server->persist);
    store_begin(server->store);
    entries_each(entry, state, "objects") if (object_at(server, entry, "id") &&
                                              object_at(server, entry, "player_in"))
        store_move(server->store, object_at(server, entry, "id"),
                   object_at(server, entry, "player_in"));
    store_commit(server->store);
}

static void set_fields(Store *store, Object *object, json_t *fields)
{
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        FieldId field = store_field(store, json_object_iter_key(at));
        /* The new version may have dropped the field, or begun to save it. */
        if (object_saves(object, field))
            continue;
        Value value = value_new_from_json(json_object_iter_value(at));
        store_set(store, object, field, value);
        value_release(value);
    }
}

void handover_set_fields(Server *server, const json_t *state)
{
    World *world = server->core->world;
    entries_each(entry, state, "objects")
    {
        Object *object = object_at(server, entry, "id");
        if (!object)
            continue;
        set_fields(server->store, object, json_object_get(entry, "fields"));
        if (server->game && json_int_at(entry, "player_in") &&
            (!object->holder || object->holder->template->missing))
            world_put(world, object, world_start_room(world));
    }
}

static void resume_session(Server *server, const json_t *entry)
{
    const json_t *state = json_object_get(entry, "conn");
    Conn *conn = state ? net_take_over_conn(server->net, state) : NULL;
    Object *character = object_at(server, entry, "character");
    if (!conn) {
        if (character)
            server_apply(server, (Input){INPUT_LOSE_LINK, .who = character}, NULL);
        return;
    }
    Session *session = session_new(server, conn);
    session->screen_reader = json_bool_at(entry, "screen_reader");
    session->at_prompt = json_bool_at(entry, "at_prompt");
    session->input_hidden = json_bool_at(entry, "input_hidden");
    buf_add(&session->last_command, json_text_at(entry, "last_command"));
    const json_t *pager = json_object_get(entry, "pager");
    session->pager = (Pager){.page = (size_t)json_int_at(pager, "page"),
                             .rest = (size_t)json_int_at(pager, "rest"),
                             .rows = (int)json_int_at(pager, "rows")};
    buf_add(&session->pager.text, json_text_at(pager, "text"));
    session->account = object_at(server, entry, "account");
    store_begin(server->store);
    if (session->account)
        account_hold_loaded(server, session->account);
    store_commit(server->store);
    if ((session->character = character))
        character->observer = session;
    session->gmcp.lists_ul = json_bool_at(entry, "lists_ul");
    session->gmcp.lists_composer = json_bool_at(entry, "lists_composer");
    session->gmcp.omits_discord = json_bool_at(entry, "omits_discord");
    if (character && conn_terminal(conn)->gmcp)
        session_greet_gmcp(session);
    if ((json_int_at(entry, "character") && !character) ||
        (json_int_at(entry, "account") && !session->account))
        session_dismiss(session, "Your character cannot be loaded. Please tell the staff.");
    else
        login_take_over(session, json_object_get(entry, "login"));
    if (json_bool_at(entry, "asked_reboot"))
        session_say(session, "The game has rebooted.");
}

void handover_resume_sessions(Server *server, const json_t *state)
{
    server->started_unix = json_int_at(state, "started");
    server->shutdown_at = json_int_at(state, "shutdown_at");
    buf_add(&server->shutdown_reason, json_text_at(state, "shutdown_reason"));
    passes_take_over(server, json_object_get(state, "passes"));
    entries_each(entry, state, "sessions") if (json_object_get(entry, "conn"))
        fetch_at(server, entry, "account");
    persist_await_fetches(server->persist);
    entries_each(entry, state, "sessions") resume_session(server, entry);
}
