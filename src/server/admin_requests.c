/* What `loam admin` can ask for. */
#include "account.h"
#include "admin.h"

#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/base/version.h"
#include "loam/world/ledger.h"

#include <sys/resource.h>

static const char *word_at(const json_t *words, size_t index)
{
    const char *word = json_string_value(json_array_get(words, index));
    return word ? word : "";
}

typedef struct {
    Server *server;
    AdminCall *call;
    char name[NAME_SIZE];
    Role role;
    bool grants;
} RoleChange;

static void change_role(void *context, const SavedRecord *record)
{
    RoleChange *change = context;
    Server *server = change->server;
    store_begin(server->store);
    Object *account = account_hold(server, record);
    if (!account) {
        store_rollback(server->store);
        admin_answer(change->call, ANSWER_ERROR, "the account of %s cannot be read; see the log",
                     change->name);
        free(change);
        return;
    }
    /* An admin is a builder too: granting the lesser role takes nothing away, and revoking it
     * leaves neither. */
    Role had = account_role(account), role = had;
    if (change->grants && change->role > had)
        role = change->role;
    else if (!change->grants && change->role <= had)
        role = ROLE_PLAYER;
    if (role != had)
        account_set_role(server, account, role);
    account_release(server, account);
    store_commit(server->store);
    log_info("the role of %s was %s, and is %s", change->name, role_names[had], role_names[role]);
    admin_answer(change->call, ANSWER_OK_ONCE_SAVED, "The role of %s is %s %s.", change->name,
                 role == had ? "still" : "now", role_names[role]);
    free(change);
}

static void request_role(Server *server, AdminCall *call, const json_t *words)
{
    RoleChange change = {server, call, .grants = text_equal(word_at(words, 0), "grant")};
    for (Role role = ROLE_BUILDER; role <= ROLE_ADMIN; role++)
        change.role = text_equal(word_at(words, 2), role_names[role]) ? role : change.role;
    ObjectId account =
        name_read(word_at(words, 1), change.name) ? 0 : account_named(server, change.name);
    if (change.role == ROLE_PLAYER)
        admin_answer(call, ANSWER_ERROR, "the role is builder or admin");
    else if (!account)
        admin_answer(call, ANSWER_ERROR, "there is no character of that name");
    else
        persist_fetch(server->persist, account, change_role, mem_copy(&change, sizeof change));
}

static void on_checkpoint(void *call, const char *failure)
{
    admin_answer(call, failure ? ANSWER_ERROR : ANSWER_OK, "%s",
                 failure ? failure : "The database is up to date.");
}

static void request_checkpoint(Server *server, AdminCall *call, const json_t *words)
{
    (void)words;
    persist_checkpoint(server->persist, on_checkpoint, call);
}

static void set_int(json_t *object, const char *key, int64_t number)
{
    json_object_set_new(object, key, json_integer(number));
}

static void request_stats(Server *server, AdminCall *call, const json_t *words)
{
    (void)words;
    NetStats net = net_stats(server->net);
    PersistStats saving = persist_stats(server->persist, server->now);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    json_t *stats = json_pack("{ss sb}", "version", LOAM_VERSION, "frozen", server->frozen);
    set_int(stats, "uptime_s", (server->now - server->started) / SECOND);
    set_int(stats, "tick", store_tick(server->store));
    set_int(stats, "players", server->game->character->instance_count);
    set_int(stats, "connections", net.open);
    set_int(stats, "connections_refused", net.refused);
    set_int(stats, "commands", server->commands);
    set_int(stats, "bytes_in", net.bytes_in);
    set_int(stats, "bytes_out", net.bytes_out);
    set_int(stats, "objects", (int64_t)store_object_count(server->store));
    set_int(stats, "peak_memory_kb", usage.ru_maxrss);
    set_int(stats, "journal_bytes", saving.journal_bytes);
    set_int(stats, "journal_lag_ms", saving.sync_lag);
    set_int(stats, "checkpoints", saving.checkpoints);
    set_int(stats, "last_checkpoint_ms", saving.last_checkpoint_took);
    set_int(stats, "records_awaiting_checkpoint", saving.resting_records);
    json_object_set_new(stats, "ledger", ledger_new_json(server->game->world));
    char *text = json_dumps(stats, JSON_SORT_KEYS);
    admin_answer(call, ANSWER_OK, "%s", text);
    free(text);
    json_decref(stats);
}

static void request_shutdown(Server *server, AdminCall *call, const json_t *words)
{
    (void)call, (void)words;
    log_info("an admin asked for a shutdown");
    server->stopping = true;
}

static const struct {
    const char *name;
    void (*run)(Server *server, AdminCall *call, const json_t *words);
} requests[] = {
    {"grant", request_role},  {"revoke", request_role},       {"checkpoint", request_checkpoint},
    {"stats", request_stats}, {"shutdown", request_shutdown},
};

void admin_run(Server *server, AdminCall *call, const json_t *words)
{
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (text_equal(word_at(words, 0), requests[i].name)) {
            requests[i].run(server, call, words);
            return;
        }
    }
    admin_answer(call, ANSWER_ERROR, "the running server knows no such request");
}
