/* The admin requests that concern one account. */
#include "admin.h"
#include "login.h"

#include "loam/base/log.h"
#include "loam/base/text.h"

#include <sodium.h>

enum { NEW_PASSWORD_LENGTH = 14 };

typedef struct {
    Server *server;
    AdminCall *call;
    char name[NAME_SIZE];
    ObjectId account;
    Role role;
    bool grants;
    char password[NEW_PASSWORD_LENGTH + 1], *hash;
    ARRAY(ObjectId) records; /* Those still to visit, with each before what it owns. */
    json_t *exported;
} AccountJob;

/* NULL, after answering, if there is no such account. */
static AccountJob *job_new(Server *server, AdminCall *call, const char *name)
{
    AccountJob job = {.server = server, .call = call};
    job.account = name_read(name, job.name) ? 0 : account_named(server, job.name);
    if (!job.account)
        admin_answer(call, ANSWER_ERROR, "there is no character of that name");
    return job.account ? (AccountJob *)mem_copy(&job, sizeof job) : NULL;
}

static void job_free(AccountJob *job)
{
    array_free(&job->records);
    json_decref(job->exported);
    free(job->hash);
    free(job);
}

static void fail_unreadable(AccountJob *job)
{
    admin_answer(job->call, ANSWER_ERROR, "a record of %s cannot be read; see the log", job->name);
    job_free(job);
}

/* Begins a transaction in which the account is held; or fails the job, and returns NULL. */
static Object *open_account(AccountJob *job, const SavedRecord *record)
{
    store_begin(job->server->store);
    Object *account = account_hold(job->server, record);
    if (!account) {
        store_rollback(job->server->store);
        fail_unreadable(job);
    }
    return account;
}

static void close_account(Server *server, Object *account)
{
    account_release(server, account);
    store_commit(server->store);
}

static void dismiss_account(const AccountJob *job, const char *reason)
{
    map_each (entry, &job->server->sessions) {
        Session *session = entry->value;
        if (!session->account || session->account->id != job->account)
            continue;
        if (!session->closing)
            session_dismiss(session, reason);
        session_drop_account(session);
    }
}

/* ---- Roles ---- */

static void change_role(void *context, const SavedRecord *record)
{
    AccountJob *job = context;
    Server *server = job->server;
    Object *account = open_account(job, record);
    if (!account)
        return;
    /* An admin is a builder too: granting the lesser role takes nothing away, and revoking it
     * leaves neither. */
    Role had = account_role(account), role = had;
    if (job->grants && job->role > had)
        role = job->role;
    else if (!job->grants && job->role <= had)
        role = ROLE_PLAYER;
    store_set_text(server->store, account, F_ROLE, role_names[role]);
    close_account(server, account);
    if (role != had)
        account_spread_role(server, job->account, role);
    log_info("the role of %s was %s, and is %s", job->name, role_names[had], role_names[role]);
    admin_answer(job->call, ANSWER_OK_ONCE_SAVED, "The role of %s is %s %s.", job->name,
                 role == had ? "still" : "now", role_names[role]);
    job_free(job);
}

void request_role(Server *server, AdminCall *call, const Request *request)
{
    AccountJob *job = job_new(server, call, request->words[1]);
    if (!job)
        return;
    job->grants = text_equal(request->words[0], "grant");
    job->role = text_equal(request->words[2], role_names[ROLE_ADMIN]) ? ROLE_ADMIN : ROLE_BUILDER;
    persist_fetch(server->persist, job->account, change_role, job);
}

/* ---- Passwords ---- */

static void set_password(void *context, const SavedRecord *record)
{
    AccountJob *job = context;
    Object *account = open_account(job, record);
    if (!account)
        return;
    store_set_text(job->server->store, account, F_PASSWORD_HASH, job->hash);
    close_account(job->server, account);
    dismiss_account(job, "The staff have reset your password. Connect again with the new one.");
    log_info("an admin reset the password of %s", job->name);
    admin_answer(job->call, ANSWER_OK_ONCE_SAVED, "%s", job->password);
    job_free(job);
}

static void on_hashed(void *context, PasswordResult result)
{
    AccountJob *job = context;
    if (result.hash) {
        job->hash = mem_copy_text(result.hash);
        persist_fetch(job->server->persist, job->account, set_password, job);
    } else {
        admin_answer(job->call, ANSWER_ERROR, "the game is too busy to hash a password. Try again");
        job_free(job);
    }
}

void request_password(Server *server, AdminCall *call, const Request *request)
{
    static const char unmistakable[] = "abcdefghjkmnpqrstuvwxyz23456789";
    AccountJob *job = job_new(server, call, request->words[1]);
    if (!job)
        return;
    for (size_t i = 0; i < NEW_PASSWORD_LENGTH; i++)
        job->password[i] = unmistakable[randombytes_uniform(sizeof unmistakable - 1)];
    if (!password_submit(server, (PasswordTask){.chosen = job->password}, on_hashed, job))
        on_hashed(job, (PasswordResult){0});
}

/* ---- All that an account has ---- */

static void list_records(AccountJob *job)
{
    array_push(&job->records, job->account);
    for (size_t i = 0; i < job->records.count; i++)
        for (const RecordName *owned =
                 persist_first_owned(job->server->persist, job->records.items[i]);
             owned; owned = owned->next_owned)
            array_push(&job->records, owned->id);
}

/* From the last, so that an erasure which is cut short leaves nothing without its owner. */
static bool fetch_next(AccountJob *job, FetchDone *visit)
{
    if (job->records.count == 0)
        return false;
    persist_fetch(job->server->persist, job->records.items[--job->records.count], visit, job);
    return true;
}

static json_t *new_exported(Server *server, const Object *object)
{
    json_t *fields = json_object(), *contents = object->first ? json_array() : NULL;
    for (uint32_t i = 0; i < object->fields.count; i++) {
        Slot slot = object->fields.items[i];
        if (slot.field == F_PASSWORD_HASH || !object_saves(object, slot.field))
            continue;
        json_object_set_new(fields, store_field_name(server->store, slot.field),
                            value_to_json(slot.value));
    }
    contents_each (thing, object)
        json_array_append_new(contents, new_exported(server, thing));
    return json_pack("{ss ss* so so*}", "kind", object->template->schema->name, "template",
                     object_is_record(object) ? NULL : template_key(object->template), "fields",
                     fields, "contents", contents);
}

static void export_record(void *context, const SavedRecord *record)
{
    AccountJob *job = context;
    Server *server = job->server;
    if (!record) {
        fail_unreadable(job);
        return;
    }
    store_begin(server->store);
    json_array_insert_new(job->exported, 0,
                          new_exported(server, persist_restore(server->persist, record)));
    store_rollback(server->store);
    if (fetch_next(job, export_record))
        return;
    char *text = json_dumps(job->exported, JSON_INDENT(1));
    log_info("an admin exported the account of %s", job->name);
    admin_answer(job->call, ANSWER_OK, "%s", text);
    free(text);
    job_free(job);
}

void request_export(Server *server, AdminCall *call, const Request *request)
{
    AccountJob *job = job_new(server, call, request->words[1]);
    if (!job)
        return;
    job->exported = json_array();
    list_records(job);
    fetch_next(job, export_record);
}

static void erase_record(void *context, const SavedRecord *record)
{
    AccountJob *job = context;
    Server *server = job->server;
    if (!record) {
        fail_unreadable(job);
        return;
    }
    dismiss_account(job, "Your account has been erased. Goodbye.");
    Object *playing = store_object(server->store, job->records.items[job->records.count]);
    if (playing && playing->holder)
        server_apply(server, (Input){INPUT_LEAVE, .who = playing}, NULL);
    /* A rule world that keeps no heroes has just removed it. */
    if (!playing || playing->template != server->core->character || !server->core->realm ||
        server->core->realm->keeps_heroes) {
        store_begin(server->store);
        Object *erased = persist_restore(server->persist, record);
        bool is_character = erased->template == server->core->character;
        if (!is_character)
            store_destroy(server->store, erased);
        store_commit(server->store);
        if (is_character)
            server_apply(server, (Input){INPUT_ERASE, .who = erased}, NULL);
    }
    if (fetch_next(job, erase_record))
        return;
    log_info("an admin erased the account of %s", job->name);
    admin_answer(job->call, ANSWER_OK_ONCE_SAVED, "The account of %s is erased.", job->name);
    job_free(job);
}

void request_erase(Server *server, AdminCall *call, const Request *request)
{
    AccountJob *job = job_new(server, call, request->words[1]);
    if (!job)
        return;
    list_records(job);
    fetch_next(job, erase_record);
}
