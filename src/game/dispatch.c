/* From a line to the command that runs, and from its outcome to a commit. */
#include "dispatch.h"

#include <ctype.h>

/* Far more than a chain of followers needs. */
enum { DEEPEST_LINE = 64 };

void game_add_line_hook(Game *game, LineStage stage, LineHook *hook, void *context)
{
    array_push(&game->dispatcher->hooks[stage], (LineHookEntry){hook, context});
}

static Outcome run_hooks(Call *call, LineStage stage, const char *line)
{
    array_each (entry, &call->game->dispatcher->hooks[stage]) {
        call->context = entry->context;
        Outcome outcome = entry->hook(call, line);
        if (stage == LINE_AFTER)
            continue;
        if (outcome != PASSED)
            return outcome;
        /* A hook that lets the line go on may still have moved its actor. */
        if (call->actor->life != OBJECT_LIVE)
            return DONE;
        call->room = call->actor->holder;
    }
    return PASSED;
}

/* The word is not repeated: it may be a password typed in the wrong window. */
static Outcome refuse_unknown(Call *call, const char *word)
{
    call->off_record = true;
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

static Outcome take_exit(Call *call, const Exit *exit, const char *line)
{
    Outcome outcome = command_admit(call, NEEDS_WAY, line);
    return outcome == PASSED ? move_through(call, exit) : outcome;
}

static Outcome run_command(Call *call, const CommandEntry *entry, const char *word,
                           const char *line)
{
    const Command *command = call->command = entry->command;
    call->context = entry->context;
    call->off_record = command->off_record;
    if (((command->off_record || command->role > ROLE_PLAYER) && call->source != FROM_PLAYER) ||
        (command->off_record && call->implied))
        return refuse(call, "\"%s\" works only when you type it yourself.", command->name);
    if (command->in_full && !command_find(call->game, call->actor, word, false))
        return refuse(call, "To be sure, type \"%s\" in full.", command->name);
    if (command->needs_args && !*call->args)
        return refuse_with_usage(call);
    /* What is off the record must never wait in the queue, which is part of the world. */
    Outcome outcome = command->off_record ? PASSED : command_admit(call, command->needs, line);
    if (outcome != PASSED)
        return outcome;
    outcome = command->run(call);
    if (outcome == DONE && !call->off_record)
        run_hooks(call, LINE_AFTER, line);
    return outcome;
}

static Outcome dispatch(Call *call, const char *line)
{
    char word[COMMAND_WORD_SIZE] = {*line};
    call->args = line;
    /* Say and emote have marks for aliases, which need no space after them. */
    if (ispunct((unsigned char)*line))
        call->args += 1 + strspn(line + 1, " ");
    else
        text_next_word(&call->args, word, sizeof word);

    Outcome outcome = run_hooks(call, LINE_BEFORE, line);
    if (outcome != PASSED)
        return outcome;

    const CommandEntry *entry = command_find(call->game, call->actor, word, false);
    const Exit *exit = !entry || *call->args ? move_find_named(call, line, false) : NULL;
    if (exit)
        return take_exit(call, exit, line);
    call->context = entry ? entry->context : NULL;
    if (!entry || (entry->command->yields && entry->command->yields(call))) {
        outcome = run_hooks(call, LINE_WORD, line);
        if (outcome != PASSED)
            return outcome;
        entry = command_find(call->game, call->actor, word, true);
    }
    if (entry)
        return run_command(call, entry, word, line);
    exit = move_find_named(call, line, true);
    if (exit)
        return take_exit(call, exit, line);
    outcome = run_hooks(call, LINE_UNKNOWN, line);
    return outcome == PASSED ? refuse_unknown(call, word) : outcome;
}

static Outcome trim_and_dispatch(Call *call, const char *line)
{
    if (strlen(line) >= PHRASE_SIZE) {
        call->off_record = true;
        return refuse(call, "That line is too long.");
    }
    call->args = "";
    bool is_typed = call->source == FROM_PLAYER && !call->implied;
    Outcome outcome = is_typed ? run_hooks(call, LINE_RAW, line) : PASSED;
    if (is_typed && outcome == PASSED)
        outcome = run_hooks(call, LINE_TYPED, line);
    if (outcome != PASSED)
        return outcome;

    line += strspn(line, " ");
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    if (length == 0) {
        call->off_record = true;
        return DONE;
    }
    char trimmed[PHRASE_SIZE];
    memcpy(trimmed, line, length);
    trimmed[length] = '\0';
    return dispatch(call, trimmed);
}

static Outcome run_line(Call *call, const char *line)
{
    Dispatcher *dispatcher = call->game->dispatcher;
    Savepoint beginning = store_savepoint(call->store);
    Outcome outcome = ++dispatcher->depth > DEEPEST_LINE
                          ? refuse(call, "Too many commands have set each other off.")
                          : trim_and_dispatch(call, line);
    dispatcher->depth--;
    if (outcome == REFUSED) {
        store_rollback_to(call->store, beginning);
        reply_send(call);
        if (call->on_refusal.kind)
            store_emit(call->store, call->on_refusal);
    }
    value_release(call->on_refusal.detail);
    return outcome;
}

static Call call_of(Game *game, Object *actor, LineSource source)
{
    return (Call){game,           game->world,           game->store,
                  .actor = actor, .room = actor->holder, .source = source};
}

static Outcome run_within(Game *game, Object *actor, const char *line, LineSource source)
{
    if (actor->life != OBJECT_LIVE || !actor->holder)
        return REFUSED;
    Call call = call_of(game, actor, source);
    return run_line(&call, line);
}

Outcome game_run_line(Game *game, Object *actor, const char *line)
{
    return run_within(game, actor, line, FROM_GAME);
}

Outcome dispatch_queued(Game *game, Object *actor, const char *line)
{
    return run_within(game, actor, line, FROM_QUEUE);
}

static Outcome run_alone(Call call, const char *line, bool *on_record)
{
    store_begin(call.store);
    Outcome outcome = run_line(&call, line);
    store_commit(call.store);
    *on_record |= !call.off_record;
    return outcome;
}

Outcome dispatch_implied(Game *game, ObjectId actor, const char *line, bool *on_record)
{
    Object *character = store_object(game->store, actor);
    if (!character)
        return REFUSED;
    Call call = call_of(game, character, FROM_PLAYER);
    call.implied = true;
    return run_alone(call, line, on_record);
}

bool game_command(Game *game, Object *character, const char *line)
{
    ObjectId id = character->id;
    bool on_record = false;
    run_alone(call_of(game, character, FROM_PLAYER), line, &on_record);
    sequel_run(game, id, &on_record);
    return on_record;
}
