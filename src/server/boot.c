/* Starting and stopping. */
#include "admin.h"
#include "bans.h"
#include "handover.h"
#include "inquiries.h"
#include "login.h"
#include "pass.h"
#include "questions.h"
#include "reboot.h"
#include "schedule.h"
#include "scribe.h"
#include "service.h"
#include "stats.h"
#include "step.h"
#include "tally.h"

#include "loam/base/clock.h"
#include "loam/base/file.h"
#include "loam/base/log.h"
#include "loam/persist/backup.h"
#include "loam/world/ledger.h"

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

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

/* A free port is picked for the first address, and the others take the same. */
static bool listen_on_all(Server *server, PortKind kind, int64_t wanted, Buf *error)
{
    int *port = &server->ports[kind];
    *port = (int)wanted;
    array_each (bind, &server->settings->net.bind)
        if (*port != PORT_OFF &&
            (*port = net_listen(server->net, kind, bind->base, *port, error)) < 0)
            return false;
    return true;
}

static bool open_ports(Server *server, const json_t *handover, Buf *error)
{
    const Settings *settings = server->settings;
    net_watch(server->net, mailbox_fd(server->mailbox), on_mail, server->mailbox);
    site_open(server);
    packages_open(server);
    if (!handover)
        return listen_on_all(server, PORT_TELNET, settings->net.port, error) &&
               listen_on_all(server, PORT_WEB, settings->net.web_port, error) &&
               listen_on_all(server, PORT_TLS, settings->net.tls_port, error);
    for (size_t kind = 0; kind < PORT_KINDS; kind++)
        server->ports[kind] =
            (int)json_integer_value(json_array_get(json_object_get(handover, "ports"), kind));
    return net_take_over(server->net, json_object_get(handover, "net"), error);
}

static void add_port(Buf *out, const Server *server, const char *label, int port)
{
    array_each (bind, &server->settings->net.bind) {
        char text[ADDRESS_TEXT_SIZE];
        if (port != PORT_OFF)
            buf_format(out, address_is_v4(bind->base) ? ", %s%s:%d" : ", %s[%s]:%d", label,
                       address_format(bind->base, text), port);
    }
}

void server_add_ports(Buf *out, const Server *server)
{
    add_port(out, server, "telnet ", server->ports[PORT_TELNET]);
    add_port(out, server, "web http://", server->ports[PORT_WEB]);
    add_port(out, server, "tls ", server->ports[PORT_TLS]);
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

static int64_t gold_in_store(const Store *store)
{
    int64_t sum = 0;
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++)
        array_each (template, &kind->templates)
            for (const Object *object = (*template)->first_instance; object;
                 object = object->next_instance)
                sum += object_int(object, F_GOLD);
    return sum;
}

/* Whatever is held beyond the ledger's balance, an admin gave. */
static int64_t gold_from_admin(Server *server)
{
    const World *world = server->core->world;
    if (!persist_was_edited(server->persist) || !ledger_currency(world, "gold"))
        return 0;
    int64_t amount = persist_total(server->persist, character_schema.name, "gold") +
                     gold_in_store(server->store) - ledger_balance(world, "gold");
    if (amount)
        log_info("booked %lld gold to the admin, for edits to the database", (long long)amount);
    return amount;
}

static bool bring_up_world(Server *server, const json_t *handover, Buf *error)
{
    ServerOptions options = server->options;
    World *world = server->core->world;
    if (options.fresh_world && !back_up(server, error))
        return false;
    int64_t gold = gold_from_admin(server);
    if (handover)
        handover_load_players(server, handover);
    store_begin(server->store);
    if (server->game)
        scribe_catch_up(server);
    if (options.fresh_world)
        world_clear(world);
    core_boot(server->core);
    if (handover)
        handover_set_fields(server, handover);
    ledger_book(world, "gold", "admin", gold);
    store_commit(server->store);
    const char *failure = persist_flush(server->persist, clock_millis());
    return !failure || buf_fail(error, "%s", failure);
}

static bool can_admit_safely(const Server *server, Buf *error)
{
    const Realm *realm = server->core->realm;
    if (realm && realm->site_accounts && !(server->options.secret && *server->options.secret))
        return buf_fail(error, "this world has accounts=\"site\", and needs the secret that its "
                               "tickets are signed with: set LOAM_WORLD_SECRET.");
    if (realm && !realm->site_accounts && realm->keeps_heroes &&
        !server->settings->accounts.open_guests &&
        !addresses_are_loopback(&server->settings->net.bind))
        return buf_fail(error,
                        "this world keeps its guests' heroes, and anyone can give a guest's name, "
                        "so it listens only on loopback. Use accounts=\"site\", or accept that "
                        "with --set accounts.open_guests=on.");
    return true;
}

static void listen_to_store(Server *server)
{
    if (server->game) {
        /* GMCP first, so that the text and its prompt come last. */
        server->gmcp = gmcp_new(server->game, gmcp_client_of, conn_send_gmcp);
        store_listen(server->store, staff_on_commit, server);
    } else {
        server->views = views_new(server->core->realm);
        store_listen(server->store, sessions_on_news, server);
    }
    store_listen(server->store, sessions_on_commit, server);
}

static bool load(Server *server, const char *data, Buf *error)
{
    if (!can_admit_safely(server, error) || !(server->mailbox = mailbox_new(error)) ||
        !(server->net = net_new(server->settings, &session_handlers, server, error)) ||
        !(server->persist = persist_open(data, server->settings, server->options.bench,
                                         server->mailbox, error)) ||
        !persist_load(server->persist, server->store, error) || !bans_open(server, error))
        return false;
    return !world_is_foreign(server->core->world) ||
           buf_fail(error,
                    "%s holds another world: it has no area in common with this one. "
                    "Give this world a folder of its own with --data.",
                    server->options.data);
}

static bool start(Server *server, const json_t *handover, Buf *error)
{
    ServerOptions options = server->options;
    if (handover)
        close((int)json_int_at(handover, "lock"));
    if (!questions_open(server, error) || !load(server, options.data, error) ||
        !open_ports(server, handover, error) ||
        !backup_note_world(options.data, options.world, error) ||
        !bring_up_world(server, handover, error) ||
        !(server->hasher = worker_new(server->mailbox, WORKER_BACKGROUND, error)) ||
        !schedule_open(server, error) || !scribe_open(server, error) ||
        !(server->admin = admin_open(server, json_object_get(handover, "admin"), error)))
        return false;
    listen_to_store(server);
    if (options.record && !(server->recorder = recorder_open(options.record, server->core,
                                                             options.digest_every, error)))
        return false;
    if (server->game) {
        account_add_commands(server);
        server->inquiries = inquiries_new(server);
        power_add_commands(server);
    }
    if (handover)
        handover_resume_sessions(server, handover);

    /* The boot's huge transaction keeps its tables until the next one begins. */
    store_begin(server->store);
    store_commit(server->store);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return true;
}

static Server *server_new(Core *core, const Settings *settings, ServerOptions options)
{
    Server *server = mem_new(sizeof *server);
    *server = (Server){
        .settings = settings,
        .core = core,
        .game = core->game,
        .store = core->store,
        .account = world_builtin(core->store, &account_schema),
        .steps = options.step ? steps_new() : NULL,
        .options = options,
        .size = core_measure(core),
        .started_unix = clock_unix_seconds(),
    };
    server->now = server->started = clock_millis();
    server->stats = stats_new(options.stats_every, server->now);
    return server;
}

static void abandon(Server *server)
{
    Buf later_error = {0};
    server_close(server, &later_error);
    buf_free(&later_error);
}

Server *server_open(Core *core, const Settings *settings, ServerOptions options, Buf *error)
{
    Server *server = server_new(core, settings, options);
    json_t *handover = options.handover ? reboot_read_handover(options.handover, error) : NULL;
    bool started = (handover || !options.handover) && start(server, handover, error);
    json_decref(handover);
    if (!started)
        abandon(server);
    return started ? server : NULL;
}

bool server_try(Core *core, const Settings *settings, ServerOptions options, Buf *verdict)
{
    Server *server = server_new(core, settings, options);
    char *copy = mem_format("%s/trial", options.data);
    server->is_trial = true;
    folder_remove(copy);
    bool fit = backup_make(options.data, copy, false, verdict) && load(server, copy, verdict) &&
               bring_up_world(server, NULL, verdict);
    if (fit)
        reboot_add_verdict(verdict, server);
    abandon(server);
    folder_remove(copy);
    free(copy);
    return fit;
}

static void say_goodbye(Server *server)
{
    map_each (entry, &server->sessions) {
        session_part(entry->value);
        session_dismiss(entry->value, "The game is shutting down. Everything is saved.");
    }
    /* A rule world has rules for a player's leaving. A character just stays as it is. */
    const Object *map = server->core->world->map;
    while (map && map->first && is_player(map->first))
        server_apply(server, (Input){INPUT_LEAVE, .who = map->first}, NULL);
    if (!persist_flush(server->persist, clock_millis()))
        net_thaw(server->net);
    else
        net_freeze(server->net, "The game is shutting down.");
}

bool server_close(Server *server, Buf *error)
{
    server->stopping = true;
    if (server->admin)
        service_notify("STOPPING=1");
    reboot_abandon(server);
    admin_stop_listening(server->admin);
    if (server->admin)
        scribe_finish(server);
    /* After a failed start there is nobody to tell, and a flush would mark an admin's edits as
     * taken in. */
    if (server->sessions.count > 0 || server->core->character->instance_count > 0)
        say_goodbye(server);
    net_free(server->net);
    map_each (entry, &server->sessions)
        session_free(entry->value);
    map_free(&server->sessions);
    passes_free(server);
    worker_free(server->hasher);
    schedule_close(server);
    bool saved = !server->persist || persist_close(server->persist, error);
    admin_close(server->admin, saved ? NULL : buf_text(error));
    inquiries_free(server->inquiries);
    questions_close(server);
    scribe_close(server);
    mailbox_free(server->mailbox);
    gmcp_free(server->gmcp);
    bans_close(server);
    recorder_close(server->recorder);
    if (server->views)
        views_free(server->views);
    steps_free(server->steps);
    free(server->stats);
    core_free(server->core);
    tally_free(&server->new_accounts);
    tally_free(&server->address_guesses);
    tally_free(&server->account_guesses);
    array_free(&server->owing_prompts);
    array_free(&server->lobby);
    array_free(&server->owed_syncs);
    array_free(&server->drawing);
    buf_free(&server->text);
    buf_free(&server->shutdown_reason);
    free(server);
    return saved;
}
