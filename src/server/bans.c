#include "bans.h"

#include "account.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"

static const FieldSpec ban_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "An account's name, an address or a range."},
    {F_ACCOUNT, "account", FIELD_INT, .min = 1, .max = INT64_MAX, .help = "The account's id."},
    {F_NOTE_ENDS_AT, "ends_at", FIELD_INT, .max = INT64_MAX, .help = "In Unix time."},
    NOTE_FIELDS,
};

const Schema ban_schema = {"ban", SCHEMA_FIELDS(ban_fields), .on_demand = true};

bool ban_aim(const Server *server, const char *name, Ban *ban)
{
    AddressRanges ranges = {0};
    ban->account = account_named(server, name);
    bool is_range = !ban->account && address_ranges_parse(name, &ranges) && ranges.count == 1;
    if (is_range)
        ban->range = ranges.items[0];
    array_free(&ranges);
    return is_range || ban->account;
}

static bool holds(AddressRange range, Address address)
{
    return address_ranges_hold(&(AddressRanges){&range, 1, 1}, address);
}

bool bans_are_alike(const Ban *a, const Ban *b)
{
    return a->account || b->account
               ? a->account == b->account
               : a->range.bits == b->range.bits && holds(a->range, b->range.base);
}

static void keep(Server *server, Ban ban)
{
    ban.name = mem_copy_text(ban.name);
    ban.author = mem_copy_text(ban.author);
    ban.reason = mem_copy_text(ban.reason);
    array_push(&server->bans->all, ban);
}

static void ban_free(Ban *ban)
{
    free(ban->name);
    free(ban->author);
    free(ban->reason);
}

static void load(Server *server, const json_t *row)
{
    Buf texts[3] = {{0}};
    row_add_text(&texts[0], row, "name");
    row_add_text(&texts[1], row, "noted_by");
    row_add_text(&texts[2], row, "note");
    Ban ban = {(ObjectId)row_int(row, "id"),
               (ObjectId)row_int(row, "account"),
               .name = (char *)buf_text(&texts[0]),
               (char *)buf_text(&texts[1]),
               (char *)buf_text(&texts[2]),
               json_object_get(row, "ends_at") ? row_int(row, "ends_at") : NEVER_ENDS};
    if (ban.account || ban_aim(server, ban.name, &ban))
        keep(server, ban);
    else
        log_warning("bans %llu: \"%s\" is no account, address or range, so it keeps nobody out",
                    (unsigned long long)ban.record, ban.name);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buf_free(&texts[i]);
}

bool bans_open(Server *server, Buf *error)
{
    server->bans = mem_new(sizeof *server->bans);
    json_t *rows = persist_new_rows(server->persist, ban_schema.name, error);
    for (size_t i = json_array_size(rows); i > 0; i--)
        load(server, json_array_get(rows, i - 1));
    json_decref(rows);
    return rows != NULL;
}

void bans_close(Server *server)
{
    if (!server->bans)
        return;
    array_each (ban, &server->bans->all)
        ban_free(ban);
    array_free(&server->bans->all);
    free(server->bans);
}

void ban_add_terms(Buf *out, const Ban *ban)
{
    buf_add(out, "banned ");
    sanction_add_term(out, ban->until, clock_unix_seconds());
    buf_format(out, "%s%s", *ban->reason ? ": " : ".", ban->reason);
}

/* An address may be shared, and staff must be able to undo a mistake. */
static bool covers(const Ban *ban, const Session *session)
{
    const Object *account = session->account;
    if (ban->account)
        return account && account->id == ban->account;
    return holds(ban->range, conn_address(session->conn)) &&
           !(account && account_role(account) > ROLE_PLAYER);
}

static void add_refusal(Buf *out, const Ban *ban)
{
    buf_add(out, ban->account ? "This account is " : "Your address is ");
    ban_add_terms(out, ban);
}

bool bans_admit(const Session *session, Buf *why)
{
    array_each (ban, &session->server->bans->all) {
        if (covers(ban, session) && ban->until > clock_unix_seconds()) {
            add_refusal(why, ban);
            return false;
        }
    }
    return true;
}

static size_t enforce(Server *server, const Ban *ban)
{
    Buf why = {0};
    add_refusal(&why, ban);
    size_t count = 0;
    map_each (entry, &server->sessions) {
        Session *session = entry->value;
        if (session->closing || !covers(ban, session))
            continue;
        count++;
        if (session->character)
            staff_put_out(server, session->character, why.data);
        else
            session_dismiss(session, why.data);
    }
    /* Those that have lost their link. */
    for (const RecordName *owned = ban->account ? persist_first_owned(server->persist, ban->account)
                                                : NULL;
         owned; owned = owned->next_owned) {
        Object *character = store_object(server->store, owned->id);
        if (character && character->holder)
            staff_put_out(server, character, why.data);
    }
    buf_free(&why);
    return count;
}

size_t bans_add(Server *server, Ban ban)
{
    Store *store = server->store;
    store_begin(store);
    Object *record = store_create(store, world_builtin(store, &ban_schema), NULL);
    store_set_text(store, record, F_NAME, ban.name);
    store_set_text(store, record, F_NOTE, ban.reason);
    store_set_text(store, record, F_NOTED_BY, ban.author);
    store_set_int(store, record, F_NOTED_AT, clock_unix_seconds());
    if (ban.account)
        store_set_int(store, record, F_ACCOUNT, (int64_t)ban.account);
    if (ban.until < NEVER_ENDS)
        store_set_int(store, record, F_NOTE_ENDS_AT, ban.until);
    ban.record = record->id;
    store_unload(store, record);
    store_commit(store);
    keep(server, ban);
    return enforce(server, &ban);
}

void bans_remove(Server *server, size_t index, Deleted *done, void *context)
{
    Ban *ban = &server->bans->all.items[index];
    staff_delete_record(server, ban->record, done, context);
    ban_free(ban);
    memmove(ban, ban + 1, (--server->bans->all.count - index) * sizeof *ban);
}
