#include "society_parts.h"

enum { FLUENT = 12, LEARNT_ALONE = 1, LEARNT_WITH_TEACHER = 4, WILLPOWER_TO_STUDY = 20 };

static const Rate study_pace = {1, MINUTE};

static const Template *language_typed(Call *call)
{
    const Template *best = catalog_match(call->game, call->game->society->languages, call->args);
    if (!best)
        refuse(call, "There is no such language. \"languages\" lists them.");
    return best;
}

static const char *title_of(Call *call, const Template *language)
{
    return rendered(call, template_text(language, F_NAME));
}

static int64_t progress_in(const Object *student, const Template *language)
{
    return member_int(object_get(student, F_STUDIES), template_id(language));
}

static Outcome languages_run(Call *call)
{
    const char *spoken = language_spoken(call->game, call->actor);
    Buf *out = reply_begin(call);
    array_each (language, &catalog_of(call->game, call->game->society->languages)->all) {
        buf_format(out, "  %s (", title_of(call, *language));
        if (language_is_known(call->game, call->actor, *language))
            buf_add(out, strcmp(spoken, template_id(*language)) == 0 ? "speaking" : "known");
        else
            buf_format(out, "%d%% learnt",
                       (int)(100 * progress_in(call->actor, *language) / FLUENT));
        buf_format(out, "): %s\n", rendered(call, template_text(*language, F_DESCRIPTION)));
    }
    return out->length ? reply_send(call) : reply(call, "Everyone here speaks alike.");
}

static Outcome speak_run(Call *call)
{
    if (!*call->args)
        return languages_run(call);
    const Template *language = language_typed(call);
    if (!language)
        return REFUSED;
    if (!language_is_known(call->game, call->actor, language))
        return refuse(call, "You do not know %s. You could \"study\" it.",
                      title_of(call, language));
    store_set_text(call->store, call->actor, F_LANGUAGE, template_id(language));
    return reply(call, "You now speak %s.", title_of(call, language));
}

static Object *teacher_of(const Call *call, const Template *language)
{
    contents_each (mob, call->room)
        if (list_find(object_get(mob, F_TEACHES_LANGUAGES), template_id(language)) >= 0)
            return mob;
    return NULL;
}

static Outcome pay_for_study(Call *call, const Template *language, const Object *teacher)
{
    int64_t tuition = teacher ? template_int(language, F_TUITION) : 0;
    if (!points_spend(call->game, call->actor, F_WILLPOWER, WILLPOWER_TO_STUDY))
        return refuse(call, "You have too little willpower left to study.");
    Millis wait = world_use(call->world, call->actor, "study", study_pace);
    if (wait) {
        refuse(call, "Your head is still full. Wait ");
        duration_add_words(&call->game->reply, wait);
        buf_add_char(&call->game->reply, '.');
        return REFUSED;
    }
    if (tuition && !gold_take(call->game, call->actor, tuition, "study", reply_begin(call)))
        return refuse(call, "%s asks %d gold for a session.", name_of(call, teacher), (int)tuition);
    if (!teacher)
        return reply(call, "You puzzle over %s by yourself.", title_of(call, language));
    return reply(call, "You pay %d gold, and study %s with %s.", (int)tuition,
                 title_of(call, language), name_of(call, teacher));
}

static Outcome study_run(Call *call)
{
    const Template *language = language_typed(call);
    if (!language)
        return REFUSED;
    if (language_is_known(call->game, call->actor, language))
        return refuse(call, "You know %s already.", title_of(call, language));
    const Object *teacher = teacher_of(call, language);
    if (!teacher && value_as_bool(template_get(language, F_SECRET)))
        return refuse(call, "%s can be learnt only from a teacher.", title_of(call, language));
    if (pay_for_study(call, language, teacher) == REFUSED)
        return REFUSED;
    const char *id = template_id(language);
    int64_t progress =
        progress_in(call->actor, language) + (teacher ? LEARNT_WITH_TEACHER : LEARNT_ALONE);
    keep_member(call->store, call->actor, F_STUDIES, id,
                progress < FLUENT ? value_int(progress) : NULL_VALUE);
    if (progress < FLUENT)
        return reply(call, "You have learnt %d%% of it.", (int)(100 * progress / FLUENT));
    keep_last(call->store, call->actor, F_LANGUAGES, value_new_text(id), SIZE_MAX);
    reply(call, "You now know %s. To use it: speak %s", title_of(call, language), id);
    deed_note(call->game, call->actor, "languages");
    return DONE;
}

const Command language_commands[] = {
    {"speak", NULL, "[LANGUAGE]", "Talking",
     "Chooses the language in which you say, whisper and shout. Those who do not know it hear only "
     "its sounds.\nExample: speak elvish",
     speak_run, .needs = NEEDS_NOTHING},
    {"languages", NULL, NULL, "Talking", "Lists the languages, and how much you know of each.",
     languages_run, .needs = NEEDS_NOTHING},
    {"study", NULL, "LANGUAGE", "Talking",
     "Spends 20 willpower on a language, at most once a minute. It takes twelve sessions by "
     "yourself, or three beside a teacher, who asks for gold.",
     study_run, .needs = NEEDS_PLAYER | NEEDS_PEACE | NEEDS_TURN, .needs_args = true},
    {0},
};
