/* From a typed line to the command that runs, and from its outcome to a commit. */
#include "internal.h"

#include <ctype.h>

enum { WORD_SIZE = 41 };

bool command_is_open_to(const Command *command, const Object *actor)
{
    return command->role == ROLE_PLAYER || object_int(actor, F_RANK) >= command->role;
}

void command_add_usage(Buf *out, const Command *command)
{
    buf_add(out, command->name);
    if (command->usage)
        buf_format(out, " %s", command->usage);
}

/* Whether the word is one of these, which have spaces between them, or else begins one. */
static bool is_named(const char *names, const char *word, size_t length, bool abbreviated)
{
    for (const char *name = names; name && *name;) {
        const char *end = strchrnul(name, ' ');
        if (*name == *word && strncmp(name, word, length) == 0 &&
            (abbreviated || name + length == end))
            return true;
        name = end + (*end != '\0');
    }
    return false;
}

const CommandEntry *command_find(const Game *game, const Object *actor, const char *typed,
                                 bool abbreviated)
{
    char word[WORD_SIZE];
    size_t length = 0;
    for (; typed[length] && length + 1 < sizeof word; length++)
        word[length] = (char)tolower((unsigned char)typed[length]);
    word[length] = '\0';
    const CommandEntry *by_alias = NULL;
    array_each (entry, &game->commands) {
        const Command *command = entry->command;
        if (command->name[0] == word[0] && is_named(command->name, word, length, abbreviated) &&
            command_is_open_to(command, actor))
            return entry;
        if (by_alias || !is_named(command->aliases, word, length, abbreviated) ||
            !command_is_open_to(command, actor))
            continue;
        if (!abbreviated)
            return entry;
        /* The beginning of an alias yields to that of any name: "t" is tell, not take. */
        by_alias = entry;
    }
    return by_alias;
}

Buf *reply_begin(Call *call)
{
    buf_clear(&call->game->reply);
    return &call->game->reply;
}

Outcome reply_send(Call *call)
{
    store_send(call->store, call->actor, &call->game->reply);
    return DONE;
}

PRINTF_LIKE(2, 0) static void word_reply(Call *call, const char *format, va_list args)
{
    Buf *out = reply_begin(call);
    buf_vformat(out, format, args);
    text_capitalize(out, 0);
}

Outcome refuse(Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    word_reply(call, format, args);
    va_end(args);
    return REFUSED;
}

Outcome reply(Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    word_reply(call, format, args);
    va_end(args);
    return reply_send(call);
}

Outcome refuse_with_usage(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "Type it like this: ");
    command_add_usage(out, call->command);
    return REFUSED;
}

const char *rendered(Call *call, const char *markup)
{
    Game *game = call->game;
    Buf *out = &game->names[game->next_name++ % COUNT_OF(game->names)];
    buf_clear(out);
    markup_render(out, markup);
    return buf_text(out);
}

const char *name_of(Call *call, const Object *object)
{
    return rendered(call, object_text(object, F_NAME));
}

/* The word is not repeated: it may be a password typed in the wrong window. */
static Outcome refuse_unknown(Call *call, const char *word)
{
    Suggestion suggestion = {.typed = word};
    array_each (entry, &call->game->commands)
        if (command_is_open_to(entry->command, call->actor))
            suggestion_offer(&suggestion, entry->command->name);
    const Ways *ways = world_ways(call->world, call->room);
    for (size_t i = 0; i < ways->count; i++)
        if (exit_is_obvious(&ways->exits[i]))
            suggestion_offer(&suggestion, ways->exits[i].name);
    Buf *out = reply_begin(call);
    buf_add(out, "There is no such command.");
    suggestion_add(out, &suggestion);
    if (!suggestion.best)
        buf_add(out, " Type \"help\" for the list.");
    return REFUSED;
}

static Outcome take_exit(Call *call, const Exit *exit)
{
    call->means_exit = true;
    return move_through(call, exit);
}

static Outcome dispatch(Call *call, const char *line)
{
    char word[WORD_SIZE] = {*line};
    call->args = line;
    /* Say and emote have marks for aliases, which need no space after them. */
    if (ispunct((unsigned char)*line))
        call->args += 1 + strspn(line + 1, " ");
    else
        text_next_word(&call->args, word, sizeof word);

    const CommandEntry *entry = command_find(call->game, call->actor, word, false);
    const Exit *exit = !entry || *call->args ? move_find_named(call, line, false) : NULL;
    if (exit)
        return take_exit(call, exit);
    if (!entry)
        entry = command_find(call->game, call->actor, word, true);
    if (!entry) {
        exit = move_find_named(call, line, true);
        return exit ? take_exit(call, exit) : refuse_unknown(call, word);
    }
    const Command *command = call->command = entry->command;
    call->context = entry->context;
    if (command->in_full && !command_find(call->game, call->actor, word, false))
        return refuse(call, "To be sure, type \"%s\" in full.", command->name);
    return command->needs_args && !*call->args ? refuse_with_usage(call) : command->run(call);
}

bool game_command(Game *game, Object *character, const char *line)
{
    char trimmed[PHRASE_SIZE];
    line += strspn(line, " ");
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    if (length == 0)
        return false;

    Store *store = game->store;
    Call call = {game, game->world, store, .actor = character, .room = character->holder};
    store_begin(store);
    Savepoint beginning = store_savepoint(store);
    Outcome outcome = REFUSED;
    if (length < sizeof trimmed) {
        memcpy(trimmed, line, length);
        trimmed[length] = '\0';
        outcome = dispatch(&call, trimmed);
    } else {
        refuse(&call, "That line is too long.");
    }
    if (outcome == REFUSED) {
        store_rollback_to(store, beginning);
        reply_send(&call);
        if (call.on_refusal.kind)
            store_emit(store, call.on_refusal);
    }
    value_release(call.on_refusal.detail);
    store_commit(store);
    return call.command ? !call.command->off_record : call.means_exit;
}
