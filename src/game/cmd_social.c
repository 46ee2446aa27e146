/* Socials: emotes that are ready-made, and worded for each who sees them. */
#include "society_parts.h"

/* Shorter beginnings are more often mistyped commands. */
enum { SHORTEST_ABBREVIATION = 3 };

static Outcome perform(Call *call, const Template *social, const char *line)
{
    Outcome outcome = command_admit(call, 0, line);
    if (outcome != PASSED)
        return outcome;
    const char *phrase = call->args;
    take_verb(&phrase, (const char *const[]){"at to with", NULL});
    Object *target = *phrase ? find_one(call, phrase, AMONG_PEOPLE) : NULL;
    if (*phrase && target != call->actor && !other_here(call, phrase))
        return REFUSED;
    FieldId field = !target ? F_ALONE : target == call->actor ? F_AT_SELF : F_AT_OTHER;
    const char *text = template_text(social, field);
    if (!*text && field == F_ALONE)
        return refuse(call, "%s whom?", template_id(social));
    if (!*text || talk_format_fault(text, field == F_AT_OTHER))
        return refuse(call, "You cannot do that to %s.",
                      field == F_AT_OTHER ? "another" : "yourself");
    if (spend_voice(call, LIMIT_TALK) == REFUSED ||
        (field == F_AT_OTHER && check_welcome(call, target, "emote") == REFUSED))
        return REFUSED;
    Talk talk = {
        "emote", {rendered(call, text), .actor = call->actor, .target = target}, .personal = true};
    talk_send(call->game, &talk, players_with(call->game, call->actor));
    return DONE;
}

static Outcome try_social(Call *call, const char *line, bool abbreviated)
{
    char word[WORD_SIZE];
    text_next_word(&(const char *){line}, word, sizeof word);
    if (abbreviated && strlen(word) < SHORTEST_ABBREVIATION)
        return PASSED;
    array_each (social, &catalog_of(call->game, call->game->society->socials)->all)
        if ((abbreviated ? text_begins : text_equal)(template_id(*social), word))
            return perform(call, *social, line);
    return PASSED;
}

Outcome social_on_word(Call *call, const char *line)
{
    return try_social(call, line, false);
}

Outcome social_on_unknown(Call *call, const char *line)
{
    return try_social(call, line, true);
}

static Outcome socials_run(Call *call)
{
    Buf *out = reply_begin(call);
    array_each (social, &catalog_of(call->game, call->game->society->socials)->all)
        buf_format(out, "%s%s", out->length ? " " : "", template_id(*social));
    return out->length ? reply_send(call) : reply(call, "This world has no socials.");
}

const Command social_commands[] = {
    {"socials", "social", NULL, "Talking",
     "Lists the ready-made emotes. Type one alone, with a person's name, or with \"me\".\n"
     "Examples: smile, wink bo, pinch me",
     socials_run, .needs = NEEDS_NOTHING},
    {0},
};
