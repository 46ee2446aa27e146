/* A player's own words for commands. An alias is never looked for in what an alias stands for, so
 * none can run away. */
#include "comfort_parts.h"

enum { MOST_ALIASES = 100, LONGEST_NAME = 20, LONGEST_MEANING = 300 };

static const char separator[] = "&&";

static void add_argument(Buf *out, const char *args, int number)
{
    char word[PHRASE_SIZE];
    while (text_next_word(&args, word, sizeof word))
        if (--number == 0)
            buf_add(out, word);
}

/* Fills in one command's $1 to $9, $* and $$. Returns whether it asked for any argument. */
static bool add_filled(Buf *out, const char *at, const char *end, const char *args)
{
    bool asked = false;
    for (; at < end; at++) {
        char code = *at == '$' ? at[1] : '\0';
        bool is_argument = code == '*' || (code >= '1' && code <= '9');
        if (!is_argument)
            buf_add_char(out, *at);
        else if (code == '*')
            buf_add(out, args);
        else
            add_argument(out, args, code - '0');
        asked |= is_argument;
        at += is_argument || code == '$';
    }
    return asked;
}

/* Where the command that begins at `at` ends, and where the next begins, or NULL. */
static const char *command_end(const char *at, const char **next)
{
    const char *end = strstr(at, separator);
    *next = end ? end + strlen(separator) : NULL;
    return end ? end : at + strlen(at);
}

static void plan(Sequel *sequel, const char *meaning, const char *args)
{
    bool asked = false;
    for (const char *at = meaning, *next; at && sequel->line_count < COUNT_OF(sequel->lines);
         at = next) {
        Buf line = {0};
        asked |= add_filled(&line, at, command_end(at, &next), args);
        buf_format(&line, " %s", next || asked ? "" : args);
        sequel->lines[sequel->line_count++] = line.data;
    }
}

/* Reads the next word in lower case, into a buffer that the caller frees. */
static Buf read_name(const char **text)
{
    char word[PHRASE_SIZE];
    Buf name = {0};
    if (text_next_word(text, word, sizeof word))
        text_add_lower(&name, word);
    return name;
}

Outcome alias_expand(Call *call, const char *line)
{
    const Slot *aliases = slots_find(&call->actor->fields, F_ALIASES);
    if (!aliases)
        return PASSED;
    Buf name = read_name(&line);
    Value meaning = value_member(aliases->value, buf_text(&name));
    buf_free(&name);
    if (meaning.type != VALUE_TEXT)
        return PASSED;
    plan(&call->game->comfort->sequel, value_as_text(meaning), line);
    call->off_record = true; /* Unless one of its commands is on it. */
    return DONE;
}

void sequel_run(Game *game, ObjectId actor, bool *on_record)
{
    Sequel *sequel = &game->comfort->sequel;
    int64_t steps_left = LONGEST_WALK;
    speedwalk_run(game, actor, &steps_left, on_record);
    for (size_t i = 0; i < sequel->line_count; i++) {
        dispatch_implied(game, actor, sequel->lines[i], on_record);
        speedwalk_run(game, actor, &steps_left, on_record);
        free(sequel->lines[i]);
    }
    sequel->line_count = 0;
}

static Outcome list_aliases(Call *call, Value aliases)
{
    Buf *out = reply_begin(call);
    for (size_t i = 0; aliases.type == VALUE_RECORD && i < value_count(aliases); i++)
        buf_format(out, "  %s: %s\n", value_key_at(aliases, i),
                   value_as_text(value_at(aliases, i)));
    return out->length ? reply_send(call) : reply(call, "You have no aliases. See \"help alias\".");
}

static Outcome check_meaning(Call *call, const char *meaning)
{
    size_t count = 0, length = strlen(meaning);
    for (const char *at = meaning, *next; at; at = next, count++) {
        char word[COMMAND_WORD_SIZE];
        if (at + strspn(at, " ") == command_end(at, &next))
            return refuse(call, "There must be a command on each side of %s.", separator);
        text_next_word(&at, word, sizeof word);
        const CommandEntry *entry = command_find(call->game, call->actor, word, false);
        entry = entry ? entry : command_find(call->game, call->actor, word, true);
        if (entry && entry->command->off_record) {
            call->off_record = true;
            return refuse(call, "An alias cannot hold \"%s\".", entry->command->name);
        }
    }
    if (length > LONGEST_MEANING || count > MOST_COMMANDS_IN_ALIAS)
        return refuse(call, "An alias stands for at most %d commands, and %d bytes.",
                      MOST_COMMANDS_IN_ALIAS, LONGEST_MEANING);
    return DONE;
}

static Outcome define(Call *call, const char *name, const char *meaning)
{
    Value aliases = object_get(call->actor, F_ALIASES), former = value_member(aliases, name);
    if (!*name)
        return list_aliases(call, aliases);
    if (!*meaning)
        return former.type ? reply(call, "\"%s\" stands for: %s", name, value_as_text(former))
                           : refuse(call, "You have no such alias.");
    if (check_meaning(call, meaning) == REFUSED)
        return REFUSED;
    if (strlen(name) > LONGEST_NAME)
        return refuse(call, "An alias's name has at most %d bytes.", LONGEST_NAME);
    if (strcmp(name, "alias") == 0 || strcmp(name, "unalias") == 0 || strcmp(name, "!") == 0)
        return refuse(call, "That word must keep its meaning.");
    if (!former.type && value_count(aliases) >= MOST_ALIASES)
        return refuse(call, "You have %d aliases already. \"unalias\" removes one.", MOST_ALIASES);
    keep_member(call->store, call->actor, F_ALIASES, name, value_new_text(meaning));
    return reply(call, "\"%s\" now stands for: %s", name, meaning);
}

static Outcome forget(Call *call, const char *name)
{
    if (!value_member(object_get(call->actor, F_ALIASES), name).type)
        return refuse(call, "You have no such alias.");
    keep_member(call->store, call->actor, F_ALIASES, name, NULL_VALUE);
    return reply(call, "\"%s\" is no longer an alias.", name);
}

enum { DEFINES, FORGETS };

static Outcome alias_run(Call *call)
{
    const char *rest = call->args;
    Buf name = read_name(&rest);
    Outcome outcome = call->command->variant == DEFINES ? define(call, buf_text(&name), rest)
                                                        : forget(call, buf_text(&name));
    buf_free(&name);
    return outcome;
}

/* The connection remembers the last line, and sends that in place of this one. */
static Outcome repeat_run(Call *call)
{
    return refuse(call, "%s",
                  *call->args ? "Type ! by itself, to repeat your last command."
                              : "There is no command to repeat.");
}

const Command alias_commands[] = {
    {"alias", "aliases", "[WORD [COMMANDS]]", "Settings",
     "Makes a word of your own stand for commands, or lists those that you have. What you type "
     "after the word is added at the end, or where you put $* (all of it) or $1 to $9 (one word of "
     "it); $$ is a dollar sign. Put && between commands. An alias cannot use another.\n"
     "Examples: alias gc get all corpse, alias stow get $1 && put $1 bag",
     alias_run, DEFINES, .needs = NEEDS_NOTHING},
    {"unalias", NULL, "WORD", "Settings", "Removes one of your aliases.", alias_run, FORGETS,
     .needs = NEEDS_NOTHING, .needs_args = true},
    {"!", NULL, NULL, "The game", "Repeats your last command.", repeat_run, .needs = NEEDS_NOTHING},
    {0},
};
