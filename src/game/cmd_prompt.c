/* A prompt of the player's own. It is markup, since only its writer sees it. */
#include "comfort_parts.h"

enum { LONGEST_PROMPT = 200 };

typedef void Part(Buf *out, Game *game, const Object *character);

static void add_percent_sign(Buf *out, Game *game, const Object *character)
{
    (void)game, (void)character;
    buf_add_char(out, '%');
}

static void add_experience_needed(Buf *out, Game *game, const Object *character)
{
    (void)game;
    buf_add_int(out, max_int(0, object_int(character, F_EXPERIENCE_TO_LEVEL) -
                                    object_int(character, F_EXPERIENCE)));
}

static void add_roundtime(Buf *out, Game *game, const Object *character)
{
    buf_add_int(out, combat_seconds_left(game, character, F_ROUNDTIME_AT));
}

static void add_room(Buf *out, Game *game, const Object *character)
{
    if (room_is_dark_to(game, character->holder, character))
        buf_add(out, "darkness");
    else
        markup_strip(out, object_text(character->holder, F_NAME));
}

static void add_opponent(Buf *out, Game *game, const Object *character)
{
    const Object *opponent = combat_opponent(game, character);
    if (opponent)
        markup_strip(out, can_see(game, character, opponent) ? object_text(opponent, F_NAME)
                                                             : "someone");
}

static const struct {
    char letter;
    FieldId field;
    Part *add;
} codes[] = {
    {'h', .field = F_VITALITY},     {'H', .field = F_VITALITY_MAX},
    {'e', .field = F_ESSENCE},      {'E', .field = F_ESSENCE_MAX},
    {'s', .field = F_STAMINA},      {'S', .field = F_STAMINA_MAX},
    {'w', .field = F_WILLPOWER},    {'W', .field = F_WILLPOWER_MAX},
    {'g', .field = F_GOLD},         {'l', .field = F_LEVEL},
    {'x', .field = F_EXPERIENCE},   {'X', .add = add_experience_needed},
    {'n', .field = F_NAME},         {'p', .field = F_POSTURE},
    {'c', .field = F_STANCE},       {'t', .add = add_roundtime},
    {'r', .add = add_room},         {'o', .add = add_opponent},
    {'%', .add = add_percent_sign},
};

static int code_index(char letter)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (codes[i].letter == letter)
            return (int)i;
    return -1;
}

void prompt_add_own(Buf *out, Game *game, const Object *character)
{
    Buf format = {0};
    markup_render(&format, object_text(character, F_PROMPT));
    for (const char *at = buf_text(&format); *at; at++) {
        int index = *at == '%' ? code_index(at[1]) : -1;
        if (index < 0) {
            buf_add_char(out, *at);
            continue;
        }
        at++;
        Value value = object_get(character, codes[index].field);
        if (codes[index].add)
            codes[index].add(out, game, character);
        else if (value.type == VALUE_TEXT)
            buf_add(out, value_as_text(value));
        else
            buf_add_int(out, value_as_int(value));
    }
    buf_free(&format);
}

static Outcome set_prompt(Call *call, const char *format)
{
    if (strlen(format) > LONGEST_PROMPT)
        return refuse(call, "A prompt has at most %d bytes.", LONGEST_PROMPT);
    for (const char *at = format; (at = strchr(at, '%')); at += 2)
        if (code_index(at[1]) < 0)
            return refuse(call, "After each %% comes one of the letters in \"help prompt\", or "
                                "another %%.");
    store_set_text(call->store, call->actor, F_PROMPT, format);
    return DONE;
}

static Outcome prompt_run(Call *call)
{
    static const char all[] = "<%h/%Hhp %e/%Eep %s/%Ssp %w/%Wwp %gg %Xxp>";
    if (text_equal(call->args, "default"))
        store_set(call->store, call->actor, F_PROMPT, NULL_VALUE);
    else if (text_equal(call->args, "off") || text_equal(call->args, "none"))
        store_set_text(call->store, call->actor, F_PROMPT, "");
    else if (*call->args &&
             set_prompt(call, text_equal(call->args, "all") ? all : call->args) == REFUSED)
        return REFUSED;
    Value prompt = object_get(call->actor, F_PROMPT);
    if (prompt.type == VALUE_NULL)
        return reply(call, "You have the usual prompt.");
    return *value_as_text(prompt) ? reply(call, "Your prompt is: %s", value_as_text(prompt))
                                  : reply(call, "You have no prompt.");
}

const Command prompt_commands[] = {
    {"prompt", NULL, "[default | all | off | TEXT]", "Settings",
     "Chooses what your prompt shows. The usual one has your vitality (hp), essence (ep) and "
     "stamina (sp). In one of your own, these are filled in:\n"
     "  %h %e %s %w   vitality, essence, stamina, willpower\n"
     "  %H %E %S %W   the most that you can have of each\n"
     "  %x %X         experience, and what the next level still takes\n"
     "  %n %l %g      your name, level and gold\n"
     "  %p %c %t      posture, combat stance, seconds of roundtime\n"
     "  %r %o %%      the room, your opponent, a percent sign\n"
     "<red>, <green>, <bold> and the like begin a colour, and </> ends it.\n"
     "Example: prompt <red>%h/%H</> %s sp>",
     prompt_run, .needs = NEEDS_NOTHING},
    {0},
};
