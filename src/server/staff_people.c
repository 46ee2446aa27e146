/* Staff requests that concern a character, an account or an address. */
#include "account.h"
#include "bans.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/world/social.h"

static const char unreadable[] = "That record cannot be read just now. The log says why.";

/* ---- Finding the subject ---- */

static void on_account(void *context, const SavedRecord *record)
{
    Errand *errand = context;
    Server *server = errand->server;
    store_begin(server->store);
    errand->account = server->stopping ? NULL : account_hold(server, record);
    store_commit(server->store);
    /* Staff may rename their own characters, and pardon their equals. */
    RequestKind kind = errand->request.kind;
    bool own = errand->account && errand->account->id == errand->asker.account;
    bool free_of_rank = kind == REQUEST_RENAME ? own : !errand->request.until;
    if (!errand->account)
        errand_finish(errand, false, "%s", unreadable);
    else if (!free_of_rank && (int)account_role(errand->account) >= errand->asker.rank)
        errand_finish(errand, false, "%s",
                      own ? "That is your own account." : "You do not outrank that account.");
    else
        errand->then(errand);
}

/* Goes on with the account held, if the asker outranks it. */
static void fetch_account(Errand *errand, ObjectId account, void (*then)(Errand *))
{
    errand->then = then;
    persist_fetch(errand->server->persist, account, on_account, errand);
}

static const RecordName *find_subject(const Errand *errand)
{
    return persist_find(errand->server->persist, character_schema.name, errand->request.subject);
}

static void fetch_owner(Errand *errand, void (*then)(Errand *))
{
    const RecordName *character = find_subject(errand);
    if (!character) {
        errand_finish(errand, false, "There is no character of that name.");
        return;
    }
    errand->subject = character->id;
    fetch_account(errand, character->owner, then);
}

/* Gives the answer, if the fetch has come to nothing. */
static bool is_usable(Errand *errand, const SavedRecord *record)
{
    if (record && !errand->server->stopping)
        return true;
    errand_finish(errand, false, "%s", unreadable);
    return false;
}

/* ---- Kicking ---- */

void errand_kick(Errand *errand)
{
    Server *server = errand->server;
    const char *reason = errand->request.text;
    Object *character = world_player_named(server->core->world, errand->request.subject);
    if (!character) {
        errand_finish(errand, false, "Nobody of that name is in the game.");
        return;
    }
    buf_add(&errand->text, object_text(character, F_NAME));
    if (object_int(character, F_RANK) >= errand->asker.rank) {
        errand_finish(errand, false, " is not below you in rank.");
        return;
    }
    char *why =
        mem_format("The staff have put you out of the game%s%s", *reason ? ": " : ".", reason);
    log_info("%s kicked %s", errand->asker.name, errand->text.data);
    staff_put_out(server, character, why);
    free(why);
    errand_finish(errand, true, " is out of the game.");
}

/* ---- Bans ---- */

static bool aim(Errand *errand, Ban *ban)
{
    if (ban_aim(errand->server, errand->request.subject, ban))
        return true;
    errand_finish(errand, false,
                  "That is no character, and no address or range such as 192.0.2.0/24.");
    return false;
}

static void impose(Errand *errand, Ban ban)
{
    Server *server = errand->server;
    ban.author = (char *)errand->asker.name;
    ban.reason = (char *)errand->request.text;
    ban.until = errand->request.until;
    for (size_t i = server->bans->all.count; i-- > 0;)
        if (bans_are_alike(&server->bans->all.items[i], &ban) ||
            server->bans->all.items[i].until <= clock_unix_seconds())
            bans_remove(server, i, NULL, NULL);
    size_t count = bans_add(server, ban);
    log_info("%s banned %s", ban.author, ban.name);
    buf_format(&errand->text, "The %s %s is ", ban.account ? "account" : "address", ban.name);
    ban_add_terms(&errand->text, &ban);
    errand_finish(errand, true, "\nConnections closed: %zu.", count);
}

static void ban_account(Errand *errand)
{
    impose(errand, (Ban){.account = errand->account->id,
                         .name = (char *)object_text(errand->account, F_NAME)});
}

void errand_ban(Errand *errand)
{
    Ban ban = {.name = (char *)errand->request.subject};
    if (!errand->request.until)
        errand->request.until = NEVER_ENDS;
    if (!aim(errand, &ban))
        return;
    if (ban.account)
        fetch_account(errand, ban.account, ban_account);
    else
        impose(errand, ban);
}

static void on_unbanned(void *errand, bool deleted)
{
    errand_finish(errand, deleted, "%s",
                  deleted ? "The ban is ended." : "The ban is ended, but only until a restart.");
}

void errand_unban(Errand *errand)
{
    Server *server = errand->server;
    Ban wanted = {0};
    if (!aim(errand, &wanted))
        return;
    size_t left = 0;
    array_each (ban, &server->bans->all)
        left += bans_are_alike(ban, &wanted);
    if (left == 0) {
        errand_finish(errand, false, "There is no such ban.");
        return;
    }
    log_info("%s ended the ban of %s", errand->asker.name, errand->request.subject);
    for (size_t i = server->bans->all.count; i-- > 0;)
        if (bans_are_alike(&server->bans->all.items[i], &wanted))
            bans_remove(server, i, --left ? NULL : on_unbanned, errand);
}

void errand_list_bans(Errand *errand)
{
    size_t count = 0;
    array_each (ban, &errand->server->bans->all) {
        if (ban->until <= clock_unix_seconds())
            continue;
        count++;
        buf_format(&errand->text, "  %s, by %s, ", ban->name, *ban->author ? ban->author : "hand");
        ban_add_terms(&errand->text, ban);
        buf_add_char(&errand->text, '\n');
    }
    errand_finish(errand, true, "Bans in force: %zu.", count);
}

/* ---- Muting and freezing one who is away ---- */

static void sanction_account(Errand *errand)
{
    StaffRequest request = errand->request;
    const RecordName *character = find_subject(errand);
    if (!character) {
        errand_finish(errand, false, "There is no character of that name.");
        return;
    }
    buf_format(&errand->text, "%s, who is not in the game, is %s%s%s", character->name,
               request.until ? "" : "not ", request.kind == REQUEST_MUTE ? "muted" : "frozen",
               request.until ? " " : "");
    if (request.until)
        sanction_add_term(&errand->text, request.until, clock_unix_seconds());
    Value args = NEW_RECORD({"account", value_int((int64_t)errand->account->id)},
                            {"freeze", value_bool(request.kind == REQUEST_FREEZE)},
                            {"until", value_int(request.until)});
    server_apply(errand->server, (Input){INPUT_SANCTION, .text = request.text, .args = args}, NULL);
    value_release(args);
    errand_finish(errand, true, ".");
}

void errand_sanction(Errand *errand)
{
    fetch_owner(errand, sanction_account);
}

/* ---- Renaming. Much in the world knows a player by name, so one who is in it leaves and comes
 * back. ---- */

static void rename_fetched(void *context, const SavedRecord *record)
{
    Errand *errand = context;
    Server *server = errand->server;
    Store *store = server->store;
    if (!is_usable(errand, record))
        return;
    char name[NAME_SIZE];
    const char *fault = name_read(errand->request.text, name);
    if (fault || (fault = name_check_free(server, name))) {
        errand_finish(errand, false, "%s", fault);
        return;
    }
    Object *character = store_object(store, errand->subject);
    Session *session = character ? character->observer : NULL;
    if (session)
        session_part(session);
    if (character)
        server_apply(server, (Input){INPUT_LEAVE, .who = character}, NULL);
    store_begin(store);
    character = persist_restore(server->persist, record);
    buf_add(&errand->text, object_text(character, F_NAME));
    store_set_text(store, character, F_NAME, name);
    if (text_equal(object_text(errand->account, F_NAME), errand->text.data))
        store_set_text(store, errand->account, F_NAME, name);
    if (!session)
        store_unload(store, character);
    store_commit(store);
    log_info("%s renamed %s to %s", errand->asker.name, errand->text.data, name);
    if (session) {
        session_say(session, "The staff have renamed you. From now on, connect as %s.\n", name);
        session_play(session, character);
    }
    errand_finish(errand, true, " is now called %s.", name);
}

static void fetch_to_rename(Errand *errand)
{
    persist_fetch(errand->server->persist, errand->subject, rename_fetched, errand);
}

void errand_rename(Errand *errand)
{
    fetch_owner(errand, fetch_to_rename);
}
