/* What `loam admin` can ask for. */
#include "account.h"
#include "admin.h"
#include "stats.h"

#include "loam/base/log.h"
#include "loam/base/text.h"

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
    store_set_text(server->store, account, F_ROLE, role_names[role]);
    account_release(server, account);
    store_commit(server->store);
    if (role != had)
        account_spread_role(server, account->id, role);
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

static void request_stats(Server *server, AdminCall *call, const json_t *words)
{
    int64_t ticks;
    json_t *stats =
        stats_new_json(server, text_to_int(word_at(words, 1), &ticks) ? ticks : INT64_MAX);
    char *text = json_dumps(stats, JSON_SORT_KEYS | JSON_REAL_PRECISION(6));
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
