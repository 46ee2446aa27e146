/* Starting and stopping. */
#include "admin.h"
#include "login.h"
#include "tally.h"

#include "loam/area.h"
#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/world/ledger.h"

#include <sodium.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

Game *server_read_world(const Settings *settings, const char *folder, const char *lib,
                        Faults *faults)
{
    uint64_t seed;
    randombytes_buf(&seed, sizeof seed);
    Game *game = game_new(settings, seed);
    store_begin(game->store);
    world_define_builtin(game->store, &account_schema);
    store_commit(game->store);

    char *base = lib ? mem_format("%s/base", lib) : NULL;
    Buf error = {0};
    if ((!base || area_load_folder(game->store, base, faults)) &&
        area_load_folder(game->store, folder, faults) && !world_choose_start(game->world, &error))
        faults_error(faults, "%s: %s", folder, error.data);
    buf_free(&error);
    free(base);
    return game;
}

static GmcpClient *gmcp_client_of(const Object *character)
{
    Session *session = character->observer;
    return session && conn_terminal(session->conn)->gmcp ? &session->gmcp : NULL;
}

static void on_mail(void *mailbox, int fd)
{
    (void)fd;
    mailbox_deliver(mailbox);
}

static bool open_ports(Server *server, Buf *error)
{
    const Settings *settings = server->settings;
    server->net = net_new(settings, &session_handlers, server, error);
    if (!server->net)
        return false;
    net_watch(server->net, mailbox_fd(server->mailbox), on_mail, server->mailbox);
    server->port = (int)settings->net.port;
    /* A free port is picked for the first address, and the others take the same. */
    array_each (bind, &settings->net.bind)
        if (settings->net.port != PORT_OFF &&
            (server->port = net_listen(server->net, bind->base, server->port, error)) < 0)
            return false;
    if (settings->net.web_port != PORT_OFF)
        log_warning("net.web_port is set, but this version has no web client");
    return true;
}

void server_add_ports(Buf *out, const Server *server)
{
    array_each (bind, &server->settings->net.bind) {
        char text[ADDRESS_TEXT_SIZE];
        if (server->port != PORT_OFF)
            buf_format(out, address_is_v4(bind->base) ? ", telnet %s:%d" : ", telnet [%s]:%d",
                       address_format(bind->base, text), server->port);
    }
}

static bool back_up(Server *server, Buf *error)
{
    Buf path = {0};
    bool copied = persist_backup(server->persist, &path, error);
    if (copied)
        log_info("starting the world anew; the old one is in %s", path.data);
    buf_free(&path);
    return copied;
}

/* Whatever the characters hold beyond the ledger's balance, an admin gave them. */
static int64_t gold_from_admin(Server *server)
{
    if (!persist_was_edited(server->persist))
        return 0;
    int64_t amount = persist_total(server->persist, character_schema.name, "gold") -
                     ledger_balance(server->game->world, "gold");
    if (amount)
        log_info("booked %lld gold to the admin, for edits to the database", (long long)amount);
    return amount;
}

static bool bring_up_world(Server *server, ServerOptions options, Buf *error)
{
    World *world = server->game->world;
    if (options.fresh_world && !back_up(server, error))
        return false;
    int64_t gold = gold_from_admin(server);
    store_begin(server->store);
    if (options.fresh_world)
        world_clear(world);
    world_boot(world);
    ledger_book(world, "gold", "admin", gold);
    store_commit(server->store);
    const char *failure = persist_flush(server->persist, clock_millis());
    return !failure || buf_fail(error, "%s", failure);
}

static bool start(Server *server, ServerOptions options, Buf *error)
{
    if (!(server->mailbox = mailbox_new(error)) ||
        !(server->persist = persist_open(options.data, server->settings, options.bench,
                                         server->mailbox, error)) ||
        !persist_load(server->persist, server->store, error))
        return false;
    if (world_is_foreign(server->game->world))
        return buf_fail(error,
                        "%s holds another world: it has no area in common with this one. "
                        "Give this world a folder of its own with --data.",
                        options.data);
    if (!open_ports(server, error) || !bring_up_world(server, options, error) ||
        !(server->hasher = worker_new(server->mailbox, WORKER_BACKGROUND, error)) ||
        !(server->admin = admin_open(server, options.data, error)))
        return false;
    /* GMCP first, so that the text and its prompt come last. */
    server->gmcp = gmcp_new(server->game, gmcp_client_of);
    store_listen(server->store, sessions_on_commit, server);
    account_add_commands(server);

    /* The boot's huge transaction keeps its tables until the next one begins. */
    store_begin(server->store);
    store_commit(server->store);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return true;
}

Server *server_open(Game *game, const Settings *settings, ServerOptions options, Buf *error)
{
    Server *server = mem_new(sizeof *server);
    *server = (Server){
        .settings = settings,
        .game = game,
        .store = game->store,
        .account = kind_template(store_kind(game->store, account_schema.name), account_schema.name),
        .size = server_measure_world(game),
        .started_unix = clock_unix_seconds(),
    };
    server->now = server->started = clock_millis();
    if (start(server, options, error))
        return server;
    Buf later_error = {0};
    server_close(server, &later_error);
    buf_free(&later_error);
    return NULL;
}

static void say_goodbye(Server *server)
{
    map_each (entry, &server->sessions) {
        session_say(entry->value, "The game is shutting down. Everything is saved.");
        session_close(entry->value);
    }
    if (!persist_flush(server->persist, clock_millis()))
        net_thaw(server->net);
    else
        net_freeze(server->net, "The game is shutting down.");
}

bool server_close(Server *server, Buf *error)
{
    admin_stop_listening(server->admin);
    /* After a failed start there is nobody to tell, and a flush would mark an admin's edits as
     * taken in. */
    if (server->sessions.count > 0)
        say_goodbye(server);
    net_free(server->net);
    map_each (entry, &server->sessions)
        session_free(entry->value);
    map_free(&server->sessions);
    worker_free(server->hasher);
    bool saved = !server->persist || persist_close(server->persist, error);
    admin_close(server->admin, saved ? NULL : buf_text(error));
    mailbox_free(server->mailbox);
    gmcp_free(server->gmcp);
    game_free(server->game);
    tally_free(&server->new_accounts);
    tally_free(&server->address_guesses);
    tally_free(&server->account_guesses);
    array_free(&server->owing_prompts);
    array_free(&server->lobby);
    buf_free(&server->text);
    free(server);
    return saved;
}
