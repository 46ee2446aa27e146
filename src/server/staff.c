/* The way of a staff request, from a commit to its answer. */
#include "bans.h"
#include "login.h"

#include "loam/base/text.h"

void row_add_text(Buf *out, const json_t *row, const char *column)
{
    const json_t *text = json_object_get(row, column);
    if (json_is_string(text))
        text_add_clean(out, json_string_value(text), json_string_length(text));
}

int64_t row_int(const json_t *row, const char *column)
{
    return json_integer_value(json_object_get(row, column));
}

static Errand *errand_new(Server *server, Asker asker, StaffRequest request)
{
    Errand *errand = mem_new(sizeof *errand);
    asker.name = mem_copy_text(asker.name);
    request.subject = mem_copy_text(request.subject ? request.subject : "");
    request.text = mem_copy_text(request.text ? request.text : "");
    *errand = (Errand){server, asker, .request = request};
    return errand;
}

void errand_finish(Errand *errand, bool done, const char *format, ...)
{
    Store *store = errand->server->store;
    if (errand->account) {
        store_begin(store);
        account_release(errand->server, errand->account);
        store_commit(store);
    }
    va_list args;
    va_start(args, format);
    buf_vformat(&errand->text, format, args);
    va_end(args);
    errand->asker.answer(errand->asker.context, done, errand->text.data);
    free((char *)errand->asker.name);
    free((char *)errand->request.subject);
    free((char *)errand->request.text);
    buf_free(&errand->text);
    free(errand);
}

static void begin(Errand *errand)
{
    static void (*const ways[])(Errand *) = {
        [REQUEST_KICK] = errand_kick,         [REQUEST_BAN] = errand_ban,
        [REQUEST_UNBAN] = errand_unban,       [REQUEST_LIST_BANS] = errand_list_bans,
        [REQUEST_RENAME] = errand_rename,     [REQUEST_MUTE] = errand_sanction,
        [REQUEST_FREEZE] = errand_sanction,   [REQUEST_READ_AUDIT] = errand_read,
        [REQUEST_READ_REPORTS] = errand_read, [REQUEST_CLOSE_REPORT] = errand_close_report,
    };
    ways[errand->request.kind](errand);
}

void staff_request(Server *server, Asker asker, StaffRequest request)
{
    begin(errand_new(server, asker, request));
}

/* ---- Requests from the game ---- */

typedef struct {
    Server *server;
    SessionId session;
    uint64_t serial;
} Caller;

static void answer_session(void *context, bool done, const char *text)
{
    (void)done;
    Caller *caller = context;
    Session *session = session_find(caller->server, caller->session);
    if (session)
        session_say(session, "%s", text);
    if (session && session->login && session->login->awaited == caller->serial)
        login_end(session);
    free(caller);
}

void staff_on_commit(void *context, const ChangeSet *changes)
{
    Server *server = context;
    array_each (event, &changes->events) {
        if (event->kind != EVENT_STAFF_REQUEST)
            continue;
        const Object *actor = event->actor;
        const Session *session = actor->observer;
        Caller *caller = mem_new(sizeof *caller);
        *caller = (Caller){server, session ? session->id : 0, ++server->last_fetch};
        Asker asker = {object_text(actor, F_NAME), (int)object_int(actor, F_RANK),
                       (ObjectId)object_int(actor, F_ACCOUNT), answer_session, caller};
        array_push(&server->errands, errand_new(server, asker, staff_request_of(event)));
    }
}

void staff_begin_requests(Server *server)
{
    for (size_t i = 0; i < server->errands.count; i++) {
        Errand *errand = server->errands.items[i];
        const Caller *caller = errand->asker.context;
        Session *session = session_find(server, caller->session);
        if (session) {
            login_ask(session, WORKING);
            session->login->awaited = caller->serial;
        }
        begin(errand);
    }
    array_free(&server->errands);
}

/* ---- Entering and leaving ---- */

bool staff_admit(const Session *session, Buf *why)
{
    const char *reason = "";
    const Object *account = session->account;
    GameLock lock = session->server->game ? game_lock(session->server->game, &reason) : LOCK_NOBODY;
    if (!bans_admit(session, why))
        return false;
    if (account ? lock != LOCK_PLAYERS || account_role(account) > ROLE_PLAYER : lock == LOCK_NOBODY)
        return true;
    return buf_fail(why, "%s%s%s",
                    lock == LOCK_PLAYERS ? "The game is locked for now"
                                         : "The game takes no new accounts for now",
                    *reason ? ": " : ".", reason);
}

void staff_put_out(Server *server, Object *character, const char *why)
{
    Session *session = character->observer;
    if (session) {
        session_part(session);
        session_dismiss(session, why);
    }
    server_apply(server, (Input){INPUT_LEAVE, .who = character}, NULL);
}

typedef struct {
    Server *server;
    Deleted *done;
    void *context;
} Deletion;

static void delete_fetched(void *context, const SavedRecord *record)
{
    Deletion *deletion = context;
    Server *server = deletion->server;
    if (record) {
        store_begin(server->store);
        store_destroy(server->store, persist_restore(server->persist, record));
        store_commit(server->store);
    }
    if (deletion->done)
        deletion->done(deletion->context, record != NULL);
    free(deletion);
}

void staff_delete_record(Server *server, ObjectId id, Deleted *done, void *context)
{
    Deletion deletion = {server, done, context};
    persist_fetch(server->persist, id, delete_fetched, mem_copy(&deletion, sizeof deletion));
}
