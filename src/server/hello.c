/* From a hello to a hero in the world. */
#include "login.h"
#include "remote.h"
#include "spent_tickets.h"
#include "staff.h"
#include "step.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/server/ticket.h"

#include <ctype.h>

enum { LONGEST_GUEST_NAME = 32 };

static void greet(Session *session)
{
    const Server *server = session->server;
    const Realm *realm = server->core->realm;
    const char *accounts = !realm ? "password" : realm->site_accounts ? "site" : "guest";
    remote_send(session, json_pack("{ss ss* ss si sb}", "type", "greeting", "accounts",
                                   session->remote->role == REMOTE_TEXT ? accounts : NULL, "world",
                                   realm ? realm->name : server->settings->game.name, "rate",
                                   store_tick_rate(server->store), "step", server->steps != NULL));
}

void remote_welcome(Session *session)
{
    Server *server = session->server;
    const Realm *realm = server->core->realm;
    json_t *views = json_array(), *commands = json_array();
    array_each (view, &realm->views)
        json_array_append_new(views, json_string(view->name));
    array_each (command, &realm->commands) {
        json_t *params = json_array();
        array_each (param, &command->params)
            json_array_append_new(params, json_string(*param));
        json_array_append_new(commands, json_pack("{ss so sb}", "name", command->name, "params",
                                                  params, "predict", command->predict));
    }
    Buf you = {0};
    world_add_label(&you, realm->world, session->character);
    remote_send(session, json_pack("{ss ss sI si ss ss? ss so so}", "type", "welcome", "you",
                                   you.data, "tick", (json_int_t)store_tick(server->store), "rate",
                                   store_tick_rate(server->store), "world", realm->name, "client",
                                   realm->client, "map", realm->map_name, "views", views,
                                   "commands", commands));
    buf_free(&you);
    session->remote->viewer = views_add(server->views, session->character, session);
}

static const RecordName *find_hero(const Session *session)
{
    const Server *server = session->server;
    return persist_find(server->persist, server->core->character->schema->name,
                        session->remote->record_name);
}

/* `coming` counts those who will have joined by then. Says why not. */
static bool may_join(Session *session, int64_t coming)
{
    const Server *server = session->server;
    const RecordName *hero = find_hero(session);
    Buf why = {0};
    if (!staff_admit(session, &why))
        remote_fail(session, "%s", why.data);
    else if (account_named(server, session->remote->record_name))
        remote_fail(session, "That name has a password, so a guest cannot take it.");
    else if (!(hero && store_object(server->store, hero->id)) &&
             server_places_left(server) <= coming)
        remote_fail(session, "The world is full.");
    buf_free(&why);
    return !session->closing;
}

static void enter(Session *session, const SavedRecord *record)
{
    Server *server = session->server;
    const RecordName *saved = find_hero(session);
    store_begin(server->store);
    Object *hero = record  ? persist_restore(server->persist, record)
                   : saved ? store_object(server->store, saved->id)
                           : server_create_character(server, session->remote->record_name, 0);
    store_commit(server->store);
    login_end(session);
    session_log(session, "playing", session->remote->account_id);
    session_play(session, hero);
}

typedef struct {
    Server *server;
    SessionId session;
    ObjectId hero;
} Fetch;

static void on_fetched(void *context, const SavedRecord *record)
{
    Fetch fetch = *(Fetch *)context;
    free(context);
    Session *session = session_find(fetch.server, fetch.session);
    const RecordName *saved = session ? find_hero(session) : NULL;
    /* A hero that is not kept may have been removed meanwhile. */
    if (session && (!saved || saved->id != fetch.hero)) {
        if (!remote_join(session))
            return;
    } else if (session && !record) {
        remote_fail(session, "Your hero cannot be loaded. Please tell the staff.");
    } else if (session && may_join(session, 0)) {
        enter(session, record);
    }
    steps_resume(fetch.server);
}

bool remote_join(Session *session)
{
    Server *server = session->server;
    if (!may_join(session, 0))
        return true;
    const RecordName *saved = find_hero(session);
    if (!saved || store_object(server->store, saved->id)) {
        enter(session, NULL);
        return true;
    }
    Fetch *fetch = mem_new(sizeof *fetch);
    *fetch = (Fetch){server, session->id, saved->id};
    persist_fetch(server->persist, saved->id, on_fetched, fetch);
    return false;
}

static bool read_guest(Session *session, const json_t *name)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const char *text = json_string_value(name);
    size_t length = json_string_length(name);
    /* The chat's own lines are from "world". */
    if (length == 0 || length > LONGEST_GUEST_NAME || strspn(text, allowed) != length ||
        text_equal(text, "world")) {
        remote_fail(session,
                    "A hello has a \"name\": 1 to %d letters, digits, - and _, and not \"world\".",
                    LONGEST_GUEST_NAME);
        return false;
    }
    Remote *remote = session->remote;
    Buf lower = {0};
    text_add_lower(&lower, text);
    remote->account_id = lower.data;
    remote->record_name = mem_copy_text(lower.data);
    remote->account_name = mem_copy_text(text);
    return true;
}

/* Heroes are found in any letter case, but a site's "Ana" and "ana" are two accounts. */
static char *new_record_name(const char *account)
{
    Buf name = {0};
    for (const unsigned char *at = (const unsigned char *)account; *at; at++)
        buf_format(&name, isupper(*at) || *at == '%' || *at == ' ' || *at >= 0x80 ? "%%%02x" : "%c",
                   *at);
    return name.data;
}

static bool read_ticket(Session *session, const json_t *given)
{
    Server *server = session->server;
    Ticket ticket;
    Buf why = {0};
    int64_t now = clock_unix_seconds();
    if (!json_is_string(given))
        remote_fail(session,
                    "This world takes only tickets: a hello has a \"ticket\" from its site.");
    else if (!ticket_read(json_string_value(given), server->options.secret, now, &ticket, &why))
        remote_fail(session, "%s", why.data);
    else if (!ticket_spend(server->store, ticket.nonce, ticket.expires, now))
        remote_fail(session, "That ticket has been used.");
    else {
        session->remote->account_id = mem_copy_text(ticket.account);
        session->remote->account_name = mem_copy_text(ticket.name);
        session->remote->record_name = new_record_name(ticket.account);
    }
    buf_free(&why);
    return !session->closing;
}

static void hello_player(Session *session, const json_t *hello)
{
    Server *server = session->server;
    const Realm *realm = server->core->realm;
    if (!realm) {
        remote_fail(session,
                    "This world is played as text: say {\"type\":\"hello\",\"text\":true}.");
        return;
    }
    if (!(realm->site_accounts ? read_ticket(session, json_object_get(hello, "ticket"))
                               : read_guest(session, json_object_get(hello, "name"))) ||
        !may_join(session, steps_count_coming(server, session)))
        return;
    if (session->remote->role == REMOTE_NEW) {
        session->remote->role = REMOTE_PLAYER;
        greet(session);
    }
    /* In a test world it goes on talking until the step; elsewhere its commands need the hero. */
    if (server->steps)
        login_end(session);
    else
        login_ask(session, WORKING);
    order_give(session, (Order){ORDER_JOIN});
}

static void hello_text(Session *session, const json_t *hello)
{
    Server *server = session->server;
    Terminal terminal = {.colour = json_bool_at(hello, "colour") ? COLOUR_TRUE : COLOUR_NONE,
                         .screen_reader = json_bool_at(hello, "screen_reader"),
                         .tiles = json_bool_at(hello, "tiles")};
    session->remote->role = REMOTE_TEXT;
    session->remote->wants_pass = json_object_get(hello, "pass") != NULL;
    conn_begin_text(session->conn, terminal);
    if (terminal.tiles) {
        session->remote->outlook = outlook_new();
        array_push(&server->drawing, session->id);
        greet(session);
    }
    session_greet_gmcp(session);
    if (!server->game && (json_object_get(hello, "name") || json_object_get(hello, "ticket")))
        hello_player(session, hello);
    else if (!entry_redeem(session, json_text_at(hello, "pass")))
        login_greet(session);
}

void remote_hello(Session *session, const json_t *hello)
{
    if (json_is_true(json_object_get(hello, "text"))) {
        hello_text(session, hello);
    } else if (!json_is_true(json_object_get(hello, "control"))) {
        hello_player(session, hello);
    } else if (session->server->steps) {
        session->remote->role = REMOTE_CONTROL;
        login_end(session);
        greet(session);
    } else {
        remote_fail(session, "\"control\" is only for a test world, which is run with --step.");
    }
}
