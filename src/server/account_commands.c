/* The commands that concern an account. What they ask of the session comes last, when nothing can
 * refuse them any more. */
#include "login.h"

#include "loam/base/text.h"
#include "loam/game/command.h"

static Outcome password_run(Call *call)
{
    const char *fault = login_change_password(call->actor->observer, call->args);
    return fault ? refuse(call, "%s", fault) : DONE;
}

static const RecordName *first_character(const Call *call)
{
    const Server *server = call->context;
    return persist_first_owned(server->persist, (ObjectId)object_int(call->actor, F_ACCOUNT));
}

static Outcome list_characters(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "The characters on your account:\n");
    for (const RecordName *owned = first_character(call); owned; owned = owned->next_owned)
        buf_format(out, "  %s%s\n", owned->name, owned->id == call->actor->id ? " (you)" : "");
    buf_add(out, "Type \"character new NAME\" to make one, or \"character play NAME\" to change.");
    return reply_send(call);
}

static Outcome make_character(Call *call, const char *name)
{
    const Server *server = call->context;
    const char *fault = name_check_free(server, name);
    if (fault)
        return refuse(call, "%s", fault);
    int64_t count = 0;
    for (const RecordName *owned = first_character(call); owned; owned = owned->next_owned)
        count++;
    if (count >= server->settings->limits.characters)
        return refuse(call, "Your account has as many characters as it may.");
    store_unload(call->store, game_create_character(call->game, name,
                                                    (ObjectId)object_int(call->actor, F_ACCOUNT)));
    return reply(call, "%s is ready, and has the same password as you. To play: character play %s",
                 name, name);
}

static Outcome play_character(Call *call, const char *name)
{
    const RecordName *owned = first_character(call);
    while (owned && !text_equal(owned->name, name))
        owned = owned->next_owned;
    if (!owned)
        return refuse(call, "Your account has no character of that name.");
    if (owned->id == call->actor->id)
        return refuse(call, "You are %s already.", owned->name);
    entry_play(call->actor->observer, owned->id);
    return DONE;
}

static Outcome character_run(Call *call)
{
    char verb[8], name[NAME_SIZE];
    const char *typed = call->args;
    if (!text_next_word(&typed, verb, sizeof verb) || text_equal(verb, "list"))
        return list_characters(call);
    bool makes = text_equal(verb, "new") || text_equal(verb, "create");
    if (!*typed || !(makes || text_equal(verb, "play")))
        return refuse_with_usage(call);
    const char *fault = name_read(typed, name);
    if (fault)
        return refuse(call, "%s", fault);
    return makes ? make_character(call, name) : play_character(call, name);
}

static const Command commands[] = {
    {"password", NULL, "[OLD NEW]", "Your account",
     "Changes your account's password. By itself it asks for the old and the new, and hides what "
     "you type.",
     password_run, .in_full = true, .off_record = true},
    {"character", "characters", "[new NAME | play NAME]", "Your account",
     "Lists your account's characters, makes another, or changes to one. Each of them can also log "
     "in by its own name, with the account's password.",
     .run = character_run, .off_record = true},
};

void account_add_commands(Server *server)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        game_add_command(server->game, &commands[i], server);
}
