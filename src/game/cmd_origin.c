/* Choosing who one is, a thing at a time or by answering questions. */
#include "body_parts.h"

/* Below this level, choices are free. */
enum { SETTLED_LEVEL = 3 };

typedef struct {
    const char *word, *question;
    FieldId field;
    Origin origin;            /* ORIGINS where it is none. */
    const char *const *words; /* What else it may be. With neither, it is an age. */
} Aspect;

/* In the order in which they are asked. */
static const Aspect aspects[] = {
    {"race", "Of what people are you?", F_RACE, ORIGIN_RACE, NULL},
    {"subrace", "Of which branch of them?", F_SUBRACE, ORIGIN_SUBRACE, NULL},
    {"profession", "What is your calling?", F_PROFESSION, ORIGIN_PROFESSION, NULL},
    {"gender", "What is your gender?", F_GENDER, ORIGINS, gender_names},
    {"age", "How old are you? The young have more stamina, and the old more willpower.", F_AGE,
     ORIGINS, NULL},
    {"hand",
     "Which is your better hand? Left-handers have an edge with weapons, but shields suit them "
     "ill.",
     F_DOMINANT_HAND, ORIGINS, hand_names},
    {"deity", "Whom do you worship? You may answer \"none\".", F_DEITY, ORIGIN_DEITY, NULL},
    {"moon", "Under which moon were you born? It favours you while it is full.", F_PATRON_MOON,
     ORIGIN_MOON, NULL},
};

static const Aspect *const aspects_end = aspects + COUNT_OF(aspects);

void add_choice(Buf *out, const Template *choice)
{
    buf_format(out, SGR_BOLD "%s" SGR_RESET ": ", template_id(choice));
    const char *description = template_text(choice, F_DESCRIPTION);
    markup_render(out, *description ? description : template_text(choice, F_NAME));
    add_bonuses_in_words(out, template_get(choice, F_BONUSES));
    buf_add_char(out, '\n');
}

/* The option that has this number, from 1; or NULL. */
static const Template *option_at(const Call *call, Origin origin, int64_t number)
{
    array_each (choice, &catalog_of(call->game, call->game->body->origins[origin])->all)
        if (origin_is_open_to(call->actor, origin, *choice) && --number == 0)
            return *choice;
    return NULL;
}

static int64_t youngest(const Call *call)
{
    return lifespan_of(call->game, call->actor) / 5;
}

static void add_question(Buf *out, const Call *call, const Aspect *aspect)
{
    buf_format(out, "%s\n", aspect->question);
    const Template *choice;
    for (int i = 1; aspect->origin < ORIGINS && (choice = option_at(call, aspect->origin, i));
         i++) {
        buf_format(out, "%3d. ", i);
        add_choice(out, choice);
    }
    for (int i = 0; aspect->words && aspect->words[i]; i++)
        buf_format(out, "%3d. %s\n", i + 1, aspect->words[i]);
    if (aspect->field == F_AGE)
        buf_format(out, "  From %lld to %lld.\n", (long long)youngest(call),
                   (long long)lifespan_of(call->game, call->actor));
}

static void add_answer(Buf *out, const Object *character, const Aspect *aspect)
{
    const char *word = object_text(character, aspect->field);
    if (aspect->field == F_AGE)
        buf_add_int(out, object_int(character, F_AGE));
    else
        buf_add(out, *word ? word : "none");
}

typedef struct {
    bool valid;
    const Template *choice;
    const char *word;
    int64_t age;
} Answer;

static Answer read_answer(const Call *call, const Aspect *aspect, const char *words)
{
    int64_t number = 0;
    text_to_int(words, &number);
    if (aspect->field == F_AGE)
        return (Answer){number >= youngest(call) && number <= lifespan_of(call->game, call->actor),
                        .age = number};
    for (int i = 0; aspect->words && aspect->words[i]; i++)
        if (number == i + 1 || text_equal(words, aspect->words[i]))
            return (Answer){true, .word = aspect->words[i]};
    if (aspect->origin == ORIGIN_DEITY && text_equal(words, "none"))
        return (Answer){true, .word = "none"};
    const Template *choice;
    for (int i = 1; aspect->origin < ORIGINS && (choice = option_at(call, aspect->origin, i)); i++)
        if (number == i || text_equal(words, template_id(choice)) ||
            text_equal(words, template_text(choice, F_NAME)))
            return (Answer){true, choice, .word = template_id(choice)};
    return (Answer){0};
}

static Outcome pay_for_change(Call *call, const Aspect *aspect)
{
    if (object_int(call->actor, F_LEVEL) < SETTLED_LEVEL || aspect->field == F_GENDER)
        return DONE;
    if (!find_trainer(call, NULL))
        return refuse(call, "From level %d on, it takes a trainer and a lesson to change your %s.",
                      SETTLED_LEVEL, aspect->word);
    if (!points_spend(call->game, call->actor, F_LESSONS, 1))
        return refuse(call, "That takes a lesson, and you can take in no more for now.");
    return DONE;
}

/* Each vital stays as full as it was, so a change neither hurts nor heals. */
static void refresh_in_proportion(Game *game, Object *character)
{
    int64_t now[COUNT_OF(vitals)], most[COUNT_OF(vitals)];
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        now[i] = object_int(character, vitals[i].field);
        most[i] = max_int(1, object_int(character, vitals[i].field + 1));
    }
    figures_refresh(game, character);
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        int64_t new_most = object_int(character, vitals[i].field + 1);
        if (new_most != most[i])
            store_set_int(game->store, character, vitals[i].field,
                          max_int(now[i] > 0, min_int(now[i], most[i]) * new_most / most[i]));
    }
}

static Outcome take_answer(Call *call, const Aspect *aspect, Answer answer)
{
    Object *actor = call->actor;
    bool same = answer.word ? strcmp(answer.word, object_text(actor, aspect->field)) == 0
                            : answer.age == object_int(actor, F_AGE);
    if (!same) {
        if (pay_for_change(call, aspect) == REFUSED)
            return REFUSED;
        if (aspect->origin < ORIGINS)
            origin_set(call->game, actor, aspect->origin, answer.choice);
        else if (answer.word)
            store_set_text(call->store, actor, aspect->field, answer.word);
        else
            store_set_int(call->store, actor, F_AGE, answer.age);
        refresh_in_proportion(call->game, actor);
    }
    Buf *out = reply_begin(call);
    buf_format(out, "Your %s is %s ", aspect->word, same ? "still" : "now");
    add_answer(out, actor, aspect);
    buf_add_char(out, '.');
    return reply_send(call);
}

static Outcome show_choices(Call *call)
{
    Buf *out = reply_begin(call);
    for (const Aspect *aspect = aspects; aspect < aspects_end; aspect++) {
        buf_format(out, "  %-11s ", aspect->word);
        add_answer(out, call->actor, aspect);
        buf_add_char(out, '\n');
    }
    buf_add(out, "\"choose race\" lists the races, and so on. \"begin\" asks about each in turn.");
    return reply_send(call);
}

static Outcome choose_run(Call *call)
{
    char word[PHRASE_SIZE];
    const char *rest = call->args;
    if (!text_next_word(&rest, word, sizeof word))
        return show_choices(call);
    const Aspect *aspect = aspects;
    while (aspect < aspects_end && !text_begins(aspect->word, word))
        aspect++;
    if (aspect == aspects_end)
        return refuse(call, "You can choose your race, subrace, profession, gender, age, hand, "
                            "deity or moon.");
    if (!*rest) {
        add_question(reply_begin(call), call, aspect);
        return reply_send(call);
    }
    Answer answer = read_answer(call, aspect, rest);
    return answer.valid
               ? take_answer(call, aspect, answer)
               : refuse(call, "That is not a choice. \"choose %s\" lists them.", aspect->word);
}

/* ---- The guided creation. F_QUESTION counts from 1. ---- */

static bool is_worth_asking(const Call *call, const Aspect *aspect)
{
    return aspect->origin == ORIGINS ||
           option_at(call, aspect->origin, aspect->origin == ORIGIN_DEITY ? 1 : 2);
}

static Outcome ask_from(Call *call, const Aspect *aspect)
{
    while (aspect < aspects_end && !is_worth_asking(call, aspect))
        aspect++;
    if (aspect == aspects_end) {
        store_set(call->store, call->actor, F_QUESTION, NULL_VALUE);
        return reply(call, "That is all. \"choose\" changes any of it, and \"surname\", \"title\", "
                           "\"truename\" and \"describe\" add the rest.");
    }
    store_set_int(call->store, call->actor, F_QUESTION, aspect - aspects + 1);
    Buf *out = reply_begin(call);
    add_question(out, call, aspect);
    buf_add(out, "Type your answer, \"skip\" to stay ");
    add_answer(out, call->actor, aspect);
    buf_add(out, ", or \"done\".");
    return reply_send(call);
}

static Outcome begin_run(Call *call)
{
    if (object_int(call->actor, F_LEVEL) >= SETTLED_LEVEL)
        return refuse(call, "You are well begun. \"choose\" still changes one thing at a time.");
    return ask_from(call, aspects);
}

/* It hears only words that are no command, so the questions are never in the way of play. */
Outcome origins_on_word(Call *call, const char *line)
{
    int64_t question = object_int(call->actor, F_QUESTION), number;
    if (question < 1 || question > (int64_t)COUNT_OF(aspects) || is_fighting(call->actor))
        return PASSED;
    const Aspect *aspect = &aspects[question - 1];
    if (text_equal(line, "done") || text_equal(line, "skip"))
        return ask_from(call, text_equal(line, "done") ? aspects_end : aspect + 1);
    Answer answer = read_answer(call, aspect, line);
    if (!answer.valid)
        return text_to_int(line, &number) ? refuse(call, "That is not one of the answers.")
                                          : PASSED;
    return take_answer(call, aspect, answer) == DONE ? ask_from(call, aspect + 1) : REFUSED;
}

const Command origin_commands[] = {
    {"begin", NULL, NULL, "Yourself",
     "Asks you a few questions about who you are. You can play on between your answers.", begin_run,
     .needs = NEEDS_PLAYER | NEEDS_PEACE},
    {"choose", NULL, "[race | subrace | profession | gender | age | hand | deity | moon [CHOICE]]",
     "Yourself",
     "Shows or changes who you are. It is free until level 3; after that, all but gender take a "
     "trainer and a lesson.\nExamples: choose race, choose race elf, choose hand left",
     choose_run, .needs = NEEDS_PLAYER | NEEDS_PEACE},
    {0},
};
