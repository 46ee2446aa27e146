#include "profile.h"

#include "loam/base/clock.h"
#include "loam/base/file.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <jansson.h>

enum { LARGEST_PROFILE = 65536, HEAVIEST = 1000000 };

static const char text_game[] = "expect create\n"
                                "send create {name} benchmark-pass\n"
                                "expect [Exits:\n"
                                "cmd 30 | look | [Exits:\n"
                                "cmd 25 | {dir} | [Exits: | You cannot go | is closed.\n"
                                "cmd 15 | say {token} | You say, \"{token}\"\n"
                                "cmd 15 | score | Level\n"
                                "cmd 15 | inventory | You are carrying\n";

/* The last `width` decimal digits of a number. Consonants only, so that it is never a real word. */
static void spell(char *out, uint64_t number, size_t width)
{
    for (; width > 0; number /= 10)
        out[--width] = "bdghjmnrvz"[number % 10];
}

static void add_spelled(Buf *out, uint64_t number, size_t width)
{
    spell(buf_reserve(out, width), number, width);
    buf_set_length(out, out->length + width);
}

static bool skip(const char **text, const char *word)
{
    bool begins = strncmp(*text, word, strlen(word)) == 0;
    *text += begins ? strlen(word) : 0;
    return begins;
}

void profile_fill_in(const Profile *profile, Buf *out, const char *text, Blanks blanks)
{
    static const char *const directions[DIRECTIONS] = {"north", "south", "east", "west"};
    for (const char *brace; (brace = strchr(text, '{'));) {
        buf_add_bytes(out, text, (size_t)(brace - text));
        text = brace + 1;
        if (skip(&text, "name}")) {
            buf_add(out, profile->prefix);
            add_spelled(out, blanks.serial, 6);
        } else if (skip(&text, "token}")) {
            add_spelled(out, blanks.token, 10);
        } else if (skip(&text, "dir}")) {
            buf_add(out, directions[blanks.dir]);
        } else if (skip(&text, "heading}")) {
            buf_add(out, directions[blanks.heading]);
        } else {
            buf_add_char(out, '{');
        }
    }
    buf_add(out, text);
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static const char *check_text(const char *text, bool may_be_empty)
{
    Buf filled = {0};
    profile_fill_in(&(Profile){.prefix = "LongestNames"}, &filled, text, (Blanks){0});
    size_t length = filled.length;
    buf_free(&filled);
    return length > LONGEST_TEXT      ? "a text is longer than 200 bytes"
           : !length && !may_be_empty ? "a text is empty"
                                      : NULL;
}

static const char *add_step(Profile *profile, const char *text, bool is_send)
{
    array_push(&profile->steps, (LoginStep){is_send, mem_copy_text(text)});
    return check_text(text, is_send);
}

static const char *check_arguments(const char *text)
{
    json_t *json = json_loads(text, 0, NULL);
    bool is_object = json_is_object(json);
    json_decref(json);
    return is_object ? NULL : "the arguments are a JSON object, such as {\"dir\":\"{dir}\"}";
}

static const char *add_command(Profile *profile, char *rest)
{
    BotCommand command = {0};
    const char *weight = trim(strsep(&rest, "|"));
    char *text = strsep(&rest, "|");
    if (!text_to_int(weight, &command.weight) || command.weight < 1 || command.weight > HEAVIEST ||
        !rest)
        return profile->web ? "expected: ask WEIGHT | NAME | ARGUMENTS"
                            : "expected: cmd WEIGHT | COMMAND | EXPECTED";
    command.text = mem_copy_text(trim(text));
    const char *fault = check_text(command.text, false);
    while (rest && !fault) {
        const char *part = trim(strsep(&rest, profile->web ? "" : "|"));
        array_push(&command.parts, mem_copy_text(part));
        fault = profile->web ? check_arguments(part) : check_text(part, false);
    }
    profile->total_weight += command.weight;
    array_push(&profile->commands, command);
    return fault;
}

static const char *set_prefix(Profile *profile, const char *prefix)
{
    size_t length = 0;
    while (isalpha((unsigned char)prefix[length]))
        length++;
    if (length == 0 || length > LONGEST_PREFIX || prefix[length])
        return "a prefix is 1 to 12 letters";
    memcpy(profile->prefix, prefix, length + 1);
    return NULL;
}

const char *profile_add_line(Profile *profile, char *line)
{
    char *rest = trim(line);
    const char *word = strsep(&rest, " \t");
    rest = rest ? trim(rest) : line + strlen(line);
    if (!*word || *word == '#')
        return NULL;
    if (text_equal(word, "names"))
        return set_prefix(profile, rest);
    if (text_equal(word, profile->web ? "ask" : "cmd"))
        return add_command(profile, rest);
    if (profile->web)
        return "for the JSON protocol, a line starts with ask or names";
    if (text_equal(word, "expect") || text_equal(word, "send"))
        return add_step(profile, rest, text_equal(word, "send"));
    return "for telnet, a line starts with expect, send, cmd or names";
}

bool profile_read(Profile *profile, const char *path, bool web, Buf *error)
{
    /* Unless the profile sets a prefix, each run has its own, so that runs can share a server. */
    *profile = (Profile){.web = web, .prefix = "Bo"};
    spell(profile->prefix + strlen("Bo"), (uint64_t)clock_micros(), 7);
    Buf text = {0};
    bool read = !path || file_read(path, LARGEST_PROFILE, &text, error);
    if (!path && !web)
        buf_add(&text, text_game);
    char *rest = text.data ? text.data + text_bom_length(text.data) : NULL;
    for (int number = 1; read && rest; number++) {
        const char *fault = profile_add_line(profile, strsep(&rest, "\n"));
        read = !fault || buf_fail(error, "%s:%d: %s", path, number, fault);
    }
    buf_free(&text);
    return read && (!path || profile->commands.count > 0 ||
                    buf_fail(error, "%s: there is no %s line", path, web ? "ask" : "cmd"));
}

void profile_free(Profile *profile)
{
    array_each (step, &profile->steps)
        free(step->text);
    array_each (command, &profile->commands) {
        free(command->text);
        array_each (part, &command->parts)
            free(*part);
        array_free(&command->parts);
    }
    array_free(&profile->steps);
    array_free(&profile->commands);
}

const BotCommand *profile_pick(const Profile *profile, Random *random)
{
    const BotCommand *command = profile->commands.items;
    for (int64_t roll = random_between(random, 0, profile->total_weight - 1);
         roll >= command->weight; command++)
        roll -= command->weight;
    return command;
}
