/* Profiles: how a bot logs in, and what it types. */
#include "mudload.h"

#include <ctype.h>
#include <errno.h>

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t n = strlen(text); n > 0 && isspace((unsigned char)text[n - 1]); n--)
        text[n - 1] = '\0';
    return text;
}

size_t fill_in(Load *load, char *out, const char *text, const Bot *bot, const Pending *pending)
{
    static const char *const directions[] = {"north", "south", "east", "west"};
    size_t length = 0;
    while (*text && length < MAX_TEXT) {
        if (*text != '{') {
            out[length++] = *text++;
            continue;
        }
        char word[MAX_PREFIX + 8] = "{";
        size_t skip = 1;
        if (strncmp(text, "{name}", 6) == 0) {
            spell(stpcpy(word, load->profile.prefix), bot->serial, 6);
            skip = 6;
        } else if (pending && strncmp(text, "{token}", 7) == 0) {
            spell(word, pending->token, 10);
            skip = 7;
        } else if (pending && strncmp(text, "{dir}", 5) == 0) {
            stpcpy(word, directions[pending->dir]);
            skip = 5;
        }
        text += skip;
        for (const char *c = word; *c && length < MAX_TEXT; c++)
            out[length++] = *c;
    }
    return length;
}

/* Each of the parse functions returns what is wrong, or NULL. */
static const char *parse_text(Load *load, char **kept, char *text, bool may_be_empty)
{
    static const Bot any_bot;
    static const Pending any_pending;
    char filled[MAX_TEXT];
    text = trim(text);
    if (!*text && !may_be_empty)
        return "a text is empty";
    if (fill_in(load, filled, text, &any_bot, &any_pending) > MAX_TEXT - 2 * MAX_PREFIX)
        return "a text is too long";
    *kept = need(strdup(text));
    return NULL;
}

static const char *parse_step(Load *load, char *text, bool is_send)
{
    if (load->profile.step_count == MAX_STEPS)
        return "too many login lines";
    Step *step = &load->profile.steps[load->profile.step_count++];
    step->is_send = is_send;
    return parse_text(load, &step->text, text, is_send);
}

static const char *parse_command(Load *load, char *rest)
{
    if (load->profile.command_count == MAX_COMMANDS)
        return "too many commands";
    Command *command = &load->profile.commands[load->profile.command_count++];
    command->weight = parse_count(trim(strsep(&rest, "|")), 1000000);
    char *text = strsep(&rest, "|");
    if (!command->weight || !rest)
        return "expected: cmd WEIGHT | COMMAND | EXPECTED";
    load->profile.total_weight += command->weight;

    const char *fault = parse_text(load, &command->text, text, false);
    while (rest && !fault) {
        if (command->expected_count == MAX_EXPECTED)
            return "too many expected texts";
        fault = parse_text(load, &command->expected[command->expected_count++], strsep(&rest, "|"),
                           false);
    }
    return fault;
}

static const char *parse_prefix(Load *load, const char *prefix)
{
    size_t length = 0;
    while (isalpha((unsigned char)prefix[length]))
        length++;
    if (length == 0 || length > MAX_PREFIX || prefix[length])
        return "a prefix is 1 to 12 letters";
    memcpy(load->profile.prefix, prefix, length + 1);
    return NULL;
}

static const char *parse_line(Load *load, char *line)
{
    if (*line == '\0' || *line == '#')
        return NULL;
    char *rest = line + strcspn(line, " \t");
    if (*rest)
        *rest++ = '\0';
    if (strcmp(line, "expect") == 0)
        return parse_step(load, rest, false);
    if (strcmp(line, "send") == 0)
        return parse_step(load, rest, true);
    if (strcmp(line, "cmd") == 0)
        return parse_command(load, rest);
    if (strcmp(line, "names") == 0)
        return parse_prefix(load, trim(rest));
    return "a line starts with expect, send, cmd or names";
}

void load_profile(Load *load, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        die("%s: %s", path, strerror(errno));

    /* Unless the profile sets a prefix, each run has its own, so that runs can share a server. */
    spell(stpcpy(load->profile.prefix, "Bo"), (uint64_t)now() / 1000, 7);

    char *line = NULL;
    size_t capacity = 0;
    for (int number = 1; getline(&line, &capacity, file) >= 0; number++) {
        const char *fault = parse_line(load, trim(line));
        if (fault)
            die("%s:%d: %s", path, number, fault);
    }
    free(line);
    fclose(file);
    if (load->profile.command_count == 0)
        die("%s: no cmd line", path);
}

const Command *pick_command(Load *load)
{
    const Command *command = load->profile.commands;
    for (long roll = random() % load->profile.total_weight; roll >= command->weight; command++)
        roll -= command->weight;
    return command;
}
