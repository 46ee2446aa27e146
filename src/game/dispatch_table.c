/* The table of commands, and what a word means in it. */
#include "dispatch.h"

#include <ctype.h>

void dispatcher_setup(Game *game)
{
    game->dispatcher = mem_new(sizeof *game->dispatcher);
}

void dispatcher_free(Game *game)
{
    Dispatcher *dispatcher = game->dispatcher;
    array_each (word, &dispatcher->words)
        free(word->text);
    array_free(&dispatcher->words);
    for (LineStage stage = 0; stage < LINE_STAGES; stage++)
        array_free(&dispatcher->hooks[stage]);
    free(dispatcher);
    array_free(&game->commands);
}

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

/* The index of the first word that does not come before this one. */
static size_t word_index(const Dispatcher *dispatcher, const char *text)
{
    size_t low = 0, high = dispatcher->words.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(dispatcher->words.items[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool command_is_taken(const Game *game, const char *word)
{
    const Dispatcher *dispatcher = game->dispatcher;
    size_t at = word_index(dispatcher, word);
    return at < dispatcher->words.count && strcmp(dispatcher->words.items[at].text, word) == 0;
}

static void add_word(Game *game, const char *text, bool is_alias)
{
    Dispatcher *dispatcher = game->dispatcher;
    CommandWord word = {mem_copy_text(text), game->commands.count, is_alias};
    size_t at = word_index(dispatcher, text), later = dispatcher->words.count - at;
    array_push(&dispatcher->words, word);
    memmove(&dispatcher->words.items[at + 1], &dispatcher->words.items[at], later * sizeof word);
    dispatcher->words.items[at] = word;
}

void game_add_command(Game *game, const Command *command, void *context)
{
    add_word(game, command->name, false);
    char alias[COMMAND_WORD_SIZE];
    for (const char *rest = command->aliases; rest && text_next_word(&rest, alias, sizeof alias);)
        add_word(game, alias, true);
    array_push(&game->commands, (CommandEntry){command, context});
}

void dispatcher_remove_command(Game *game, const void *context)
{
    Dispatcher *dispatcher = game->dispatcher;
    size_t entry = 0, kept = 0;
    while (entry < game->commands.count && game->commands.items[entry].context != context)
        entry++;
    if (entry == game->commands.count)
        return;
    memmove(&game->commands.items[entry], &game->commands.items[entry + 1],
            (--game->commands.count - entry) * sizeof(CommandEntry));
    array_each (word, &dispatcher->words) {
        if (word->entry == entry) {
            free(word->text);
        } else {
            word->entry -= word->entry > entry;
            dispatcher->words.items[kept++] = *word;
        }
    }
    dispatcher->words.count = kept;
}

/* The beginning of an alias yields to that of any name: "t" is tell, not take. */
static bool outranks(const CommandWord *word, const CommandWord *other, bool abbreviated)
{
    if (abbreviated && word->is_alias != other->is_alias)
        return other->is_alias;
    return word->entry < other->entry;
}

const CommandEntry *command_find(const Game *game, const Object *actor, const char *typed,
                                 bool abbreviated)
{
    char text[COMMAND_WORD_SIZE];
    size_t length = 0;
    for (; typed[length] && length + 1 < sizeof text; length++)
        text[length] = (char)tolower((unsigned char)typed[length]);
    text[length] = '\0';
    const Dispatcher *dispatcher = game->dispatcher;
    const CommandWord *best = NULL;
    for (size_t i = word_index(dispatcher, text); length > 0 && i < dispatcher->words.count; i++) {
        const CommandWord *word = &dispatcher->words.items[i];
        if (strncmp(word->text, text, length) != 0 || (!abbreviated && word->text[length]))
            break;
        if ((!best || outranks(word, best, abbreviated)) &&
            command_is_open_to(game->commands.items[word->entry].command, actor))
            best = word;
    }
    return best ? &game->commands.items[best->entry] : NULL;
}
