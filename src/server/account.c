#include "account.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <inttypes.h>

static const FieldSpec account_fields[] = {
    {F_NAME, "name", FIELD_WORD, .help = "That of its first character."},
    {F_PASSWORD_HASH, "password_hash", FIELD_TEXT, .help = "Argon2id, in the usual encoding."},
    {F_ROLE, "role", FIELD_WORD, .fallback = "\"player\"", .choices = role_names,
     .help = "What its characters may do."},
    {F_CREATED, "created", FIELD_INT, .max = INT64_MAX, .help = "In Unix time."},
    {F_LAST_LOGIN, "last_login", FIELD_INT, .max = INT64_MAX, .help = "In Unix time."},
    {F_LAST_SUBSCRIBER, "last_subscriber", FIELD_INT, .min = INT64_MIN, .max = INT64_MAX,
     .help = "The address of its last login, which others' wrong guesses do not slow."},
    {F_HOLDS, "holds", FIELD_INT, FIELD_UNSAVED, .max = INT64_MAX, .help = "How many need it."},
};

const Schema account_schema = {"account", SCHEMA_FIELDS(account_fields), .on_demand = true};

/* Words that mean something else where a name is typed, or that would pass for the game's own. */
static const char *const reserved_names[] = {
    "all",  "everything", "me",  "self", "you",   "someone", "somebody",     "nobody",
    "here", "the",        "to",  "from", "in",    "at",      "create",       "connect",
    "quit", "help",       "who", "new",  "admin", "system",  "screenreader",
};

const char *name_read(const char *typed, char name[NAME_SIZE])
{
    size_t length = 0;
    for (; length + 1 < NAME_SIZE && isalpha((unsigned char)typed[length]); length++)
        name[length] = (char)(length ? tolower : toupper)((unsigned char)typed[length]);
    name[length] = '\0';
    return length < 2 || typed[length] ? "A name is 2 to 20 letters, from A to Z." : NULL;
}

ObjectId account_named(const Server *server, const char *name)
{
    const RecordName *character = persist_find(server->persist, character_schema.name, name);
    if (character)
        return character->owner;
    const RecordName *account = persist_find(server->persist, account_schema.name, name);
    return account ? account->id : 0;
}

const char *name_check_free(const Server *server, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(reserved_names); i++)
        if (text_equal(name, reserved_names[i]))
            return "That name would be confusing. Choose another.";
    if (persist_find(server->persist, character_schema.name, name) ||
        persist_find(server->persist, account_schema.name, name))
        return "That name is already taken.";
    return NULL;
}

Object *account_hold_loaded(Server *server, Object *account)
{
    store_set_int(server->store, account, F_HOLDS, object_int(account, F_HOLDS) + 1);
    return account;
}

Object *account_create(Server *server, const char *name, const char *password_hash)
{
    Object *account = store_create(server->store, server->account, NULL);
    store_set_text(server->store, account, F_NAME, name);
    store_set_text(server->store, account, F_PASSWORD_HASH, password_hash);
    store_set_int(server->store, account, F_CREATED, clock_unix_seconds());
    return account_hold_loaded(server, account);
}

Object *account_hold(Server *server, const SavedRecord *record)
{
    if (!record)
        return NULL;
    Savepoint before = store_savepoint(server->store);
    Object *account = persist_restore(server->persist, record);
    if (object_is(account, &account_schema))
        return account_hold_loaded(server, account);
    log_error("a character has the account %" PRIu64 ", which is no row of accounts", account->id);
    store_rollback_to(server->store, before);
    return NULL;
}

void account_release(Server *server, Object *account)
{
    int64_t holds = object_int(account, F_HOLDS) - 1;
    store_set_int(server->store, account, F_HOLDS, holds);
    if (holds == 0)
        store_unload(server->store, account);
}

Role account_role(const Object *account)
{
    return (Role)max_int(ROLE_PLAYER, choice_index(role_names, object_text(account, F_ROLE)));
}

void account_spread_role(Server *server, ObjectId account, Role role)
{
    Objects playing = {0};
    for (const RecordName *owned = persist_first_owned(server->persist, account); owned;
         owned = owned->next_owned)
        if (store_object(server->store, owned->id))
            array_push(&playing, store_object(server->store, owned->id));
    array_each (character, &playing)
        server_apply(server, (Input){INPUT_ROLE, *character, .player.role = role}, NULL);
    array_free(&playing);
}
