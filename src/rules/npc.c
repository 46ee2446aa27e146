/* Questions to NPCs. Each is kept with its player, as {id, npc} and, once a mind has taken it up,
 * `taken`. The player's timer answers all the others with a fallback line. */
#include "npc.h"
#include "expr.h"

#include "loam/world/news.h"
#include "loam/world/social.h"

enum {
    THINKING_TIME = 300,
    MOST_OPEN_QUESTIONS = 100,
    LONGEST_SPEECH = 500, /* Of a question, and of an answer in the text game. */
    NOTED_EXCHANGES = 3,
};

typedef struct {
    int64_t id;
    Value record; /* Null if the question is closed. */
    Object *player, *npc;
    const Persona *persona; /* NULL if it is closed, or the NPC has gone. */
} Question;

void npc_set_voice(Rules *rules, NpcVoice *voice)
{
    rules->voice = voice;
}

void npc_set_folder(Rules *rules, const char *folder)
{
    rules->folder = rules_word(rules, folder);
}

static const Persona *persona_of(const Rules *rules, const Object *npc)
{
    if (!npc || npc->life != OBJECT_LIVE)
        return NULL;
    array_each (source, &rules->sources)
        if ((*source)->area == npc->template->area &&
            npc->template->kind == store_kind(rules->store, "mob"))
            return source_find(*source, NAME_NPC, template_key(npc->template));
    return NULL;
}

bool npc_can_be_asked(const Rules *rules, const Object *npc)
{
    return persona_of(rules, npc) != NULL;
}

static int64_t int_member(Value record, const char *key)
{
    return value_as_int(value_member(record, key));
}

/* ---- The player's open questions ---- */

static Question find_question(const Rules *rules, Object *player, int64_t id)
{
    Question question = {id, .player = player};
    Value open = object_get(player, F_QUESTIONS);
    for (size_t i = 0; i < value_count(open); i++)
        if (int_member(value_at(open, i), "id") == id)
            question.record = value_at(open, i);
    question.npc = store_object(rules->store, (ObjectId)int_member(question.record, "npc"));
    question.persona = persona_of(rules, question.npc);
    return question;
}

typedef enum { QUESTION_WAITS, QUESTION_TAKEN, QUESTION_CLOSED } QuestionState;

static void put_question(Rules *rules, const Question *question, QuestionState state)
{
    Value open = object_get(question->player, F_QUESTIONS);
    ARRAY(Value) kept = {0};
    for (size_t i = 0; i < value_count(open); i++)
        if (int_member(value_at(open, i), "id") != question->id)
            array_push(&kept, value_retain(value_at(open, i)));
    if (state != QUESTION_CLOSED)
        array_push(&kept, NEW_RECORD({"id", value_int(question->id)},
                                     {"npc", value_int((int64_t)question->npc->id)},
                                     {"taken", value_bool(state == QUESTION_TAKEN)}));
    Value list = kept.count ? value_new_list(kept.items, kept.count) : NULL_VALUE;
    store_set(rules->store, question->player, F_QUESTIONS, list);
    value_release(list);
    array_free(&kept);
    if (state == QUESTION_WAITS && !object_int(question->player, F_ANSWER_AT))
        store_start_timer(rules->store, question->player, F_ANSWER_AT, THINKING_TIME);
}

static bool is_taken(Value record)
{
    return value_as_bool(value_member(record, "taken"));
}

/* ---- Speech ---- */

/* With no words, it is seen thinking. */
static void speak(Rules *rules, const Question *question, const char *words)
{
    World *world = rules->world;
    if (rules->voice) {
        rules->voice(rules->host.context, question->npc, question->player, words);
        return;
    }
    Member members[] = {{"npc", world_new_label(world, question->npc)},
                        {"who", world_new_label(world, question->player)},
                        {"text", words ? value_new_text(words) : NULL_VALUE}};
    News news = {words ? "npc-says" : "npc-thinking", social_new_record(members, words ? 3 : 2),
                 place_of(question->npc), .of = question->npc};
    int64_t distance = place_distance(world, news.at, place_of(question->player), 0);
    news_emit(world, news);
    news.to = question->player;
    if (rules->earshot >= 0 && news.at.space && (distance < 0 || distance > rules->earshot))
        news_emit(world, news);
    value_release(news.value);
}

static const char *fallback_line(Rules *rules, const Question *question)
{
    const Persona *persona = question->persona;
    if (persona->line_count == 0)
        return "...";
    Code *line = persona->lines[store_random(rules->store, 0, (int64_t)persona->line_count - 1)];
    Ending ending = rules_attempt(
        rules, line, (Value[]){value_object(question->player), value_object(question->npc)});
    return ending.outcome == RUN_DONE ? value_as_text(ending.result) : "...";
}

/* With no words, by a fallback line. */
static void answer(Rules *rules, const Question *question, const char *words)
{
    put_question(rules, question, QUESTION_CLOSED);
    if (question->persona && question->player->holder)
        speak(rules, question, *words ? words : fallback_line(rules, question));
}

void rules_answer(void *context, Object *player)
{
    Rules *rules = context;
    Value open = value_retain(object_get(player, F_QUESTIONS));
    for (size_t i = 0; i < value_count(open); i++) {
        Question question = find_question(rules, player, int_member(value_at(open, i), "id"));
        if (!is_taken(question.record))
            answer(rules, &question, "");
    }
    value_release(open);
}

void npc_cut_off(Rules *rules, Object *player)
{
    Value open = value_retain(object_get(player, F_QUESTIONS));
    for (size_t i = 0; i < value_count(open); i++) {
        Question question = find_question(rules, player, int_member(value_at(open, i), "id"));
        put_question(rules, &question, question.persona ? QUESTION_WAITS : QUESTION_CLOSED);
    }
    value_release(open);
}

/* ---- Asking ---- */

static Value new_fit_text(const Rules *rules, const char *text, size_t most)
{
    Buf line = {0};
    chat_add_fit_line(&line, rules->world, text, most);
    Value fit = value_new_text(buf_text(&line));
    buf_free(&line);
    return fit;
}

bool npc_ask(Rules *rules, Object *npc, Object *player, const char *words, Buf *why)
{
    Value open = object_get(player, F_QUESTIONS);
    if (!npc_can_be_asked(rules, npc))
        return buf_fail(why, "There is nobody of that name to ask.");
    if (value_count(open) >= MOST_OPEN_QUESTIONS)
        return buf_fail(why, "Wait for the answers to what you have asked.");
    /* No id comes twice, so a late reply can never be taken for another question's. */
    Question question = {store_tick(rules->store) * MOST_OPEN_QUESTIONS, .player = player,
                         .npc = npc};
    for (size_t i = 0; i < value_count(open); i++)
        question.id = max_int(question.id, int_member(value_at(open, i), "id") + 1);
    put_question(rules, &question, QUESTION_WAITS);
    Value detail = NEW_RECORD({"id", value_int(question.id)},
                              {"text", new_fit_text(rules, words, LONGEST_SPEECH)});
    store_emit(rules->store, (Event){EVENT_QUESTION, player, .detail = detail});
    value_release(detail);
    speak(rules, &question, NULL);
    return true;
}

bool npc_ask_run(RuleCall *call)
{
    Object *player = call->machine->run.me;
    Value text = call->args[1];
    if (!player || !is_player(player))
        return rule_fail(call, "q:ask needs a player who asks, so it goes in a command");
    if (text.type != VALUE_TEXT && text.type != VALUE_INT && text.type != VALUE_REAL)
        return rule_refuse(call, "A question is a text.");
    Buf words = {0}, why = {0};
    if (text.type == VALUE_TEXT)
        buf_add(&words, value_as_text(text));
    else
        value_add_json(&words, text);
    bool asked =
        npc_ask(call->machine->rules, call->args[0].object, player, buf_text(&words), &why) ||
        rule_refuse(call, "%s", why.data);
    buf_free(&words);
    buf_free(&why);
    return asked;
}

/* ---- What a player keeps for each NPC: {day, asked, note} ---- */

static Value acquaintance(const Question *question)
{
    return value_member(object_get(question->player, F_ACQUAINTANCES),
                        template_key(question->npc->template));
}

static void set_acquaintance(Rules *rules, const Question *question, const char *key, Value value)
{
    Value one = value_with(acquaintance(question), key, value);
    Value all = value_with(object_get(question->player, F_ACQUAINTANCES),
                           template_key(question->npc->template), one);
    store_set(rules->store, question->player, F_ACQUAINTANCES, all);
    value_release(all);
    value_release(one);
}

static void note_exchange(Rules *rules, const Question *question, const char *asked,
                          const char *said)
{
    Value note = value_member(acquaintance(question), "note"), kept[NOTED_EXCHANGES];
    size_t count = 0;
    for (size_t i = 0; i < value_count(note); i++)
        if (value_count(note) - i < NOTED_EXCHANGES)
            kept[count++] = value_retain(value_at(note, i));
    kept[count++] = NEW_RECORD({"asked", new_fit_text(rules, asked, LONGEST_CHAT_LINE)},
                               {"said", new_fit_text(rules, said, LONGEST_CHAT_LINE)});
    note = value_new_list(kept, count);
    set_acquaintance(rules, question, "note", note);
    value_release(note);
}

static Value new_name(const Rules *rules, const Object *who)
{
    const char *name = object_text(who, F_NAME);
    return value_new_text(*name && (is_player(who) || rules->voice) ? name
                                                                    : template_id(who->template));
}

Value npc_new_briefing(Rules *rules, Object *player, int64_t id)
{
    Question question = find_question(rules, player, id);
    Value agent = question.persona ? question.persona->agent : NULL_VALUE;
    if (agent.type == VALUE_NULL)
        return NULL_VALUE;
    ARRAY(Member) members = {0};
    for (size_t i = 0; i < value_count(agent); i++)
        array_push(&members, (Member){value_key_at(agent, i), value_retain(value_at(agent, i))});
    array_push(&members, (Member){"npc", new_name(rules, question.npc)});
    array_push(&members, (Member){"player", new_name(rules, player)});
    if (question.persona->remembers)
        array_push(&members,
                   (Member){"note", value_retain(value_member(acquaintance(&question), "note"))});
    Value briefing = social_new_record(members.items, members.count);
    array_free(&members);
    return briefing;
}

/* ---- A mind's steps ---- */

static bool begin(Rules *rules, const Question *question, Buf *reason)
{
    Store *store = rules->store;
    int64_t day =
        store_tick(store) / store_ticks_in(store, rules->world->day ? rules->world->day : DAY);
    Value known = acquaintance(question);
    int64_t asked = int_member(known, "day") == day ? int_member(known, "asked") : 0;
    if (asked >= question->persona->budget)
        return buf_fail(reason, "The budget for today is spent.");
    set_acquaintance(rules, question, "day", value_int(day));
    set_acquaintance(rules, question, "asked", value_int(asked + 1));
    put_question(rules, question, QUESTION_TAKEN);
    return true;
}

/* A model is told that each argument is a text. As in a typed line, one may read as a number. */
static Value new_arguments(Value given)
{
    if (given.type != VALUE_RECORD)
        return value_retain(given);
    ARRAY(Member) members = {0};
    for (size_t i = 0; i < value_count(given); i++) {
        Value value = value_at(given, i), number;
        bool is_number = value.type == VALUE_TEXT && expr_read_number(value.text->bytes, &number);
        array_push(&members,
                   (Member){value_key_at(given, i), is_number ? number : value_retain(value)});
    }
    Value args = social_new_record(members.items, members.count);
    array_free(&members);
    return args;
}

static bool run_tool(Rules *rules, const Question *question, Value step, Buf *reason)
{
    Value tools = value_member(question->persona->agent, "tools"),
          name = value_member(step, "tool");
    for (size_t i = 0; i < value_count(tools); i++) {
        if (!value_equal(value_member(value_at(tools, i), "name"), name))
            continue;
        const RuleCommand *command =
            source_find(question->persona->source, NAME_COMMAND, value_as_text(name));
        Value args = new_arguments(value_member(step, "args"));
        bool done = rules_command_by(rules, command, question->player, question->npc, args, reason);
        value_release(args);
        return done;
    }
    return buf_fail(reason, "There is no such tool.");
}

static void say(Rules *rules, const Question *question, Value step)
{
    Value said = new_fit_text(rules, value_as_text(value_member(step, "text")),
                              rules->voice ? LONGEST_SPEECH : LONGEST_CHAT_LINE);
    if (*value_as_text(said) && question->persona && question->persona->remembers)
        note_exchange(rules, question, value_as_text(value_member(step, "asked")),
                      value_as_text(said));
    answer(rules, question, value_as_text(said));
    value_release(said);
}

bool npc_take_step(Rules *rules, Object *player, const char *step, Value args, Buf *reason)
{
    Question question = find_question(rules, player, int_member(args, "id"));
    bool begins = strcmp(step, NPC_BEGIN) == 0, says = strcmp(step, NPC_SAY) == 0, done = true;
    if (is_taken(question.record) == begins || (!question.persona && !says))
        return buf_fail(reason, "The conversation is over.");
    store_begin(rules->store);
    if (says)
        say(rules, &question, args);
    else
        done = begins ? begin(rules, &question, reason) : run_tool(rules, &question, args, reason);
    if (done)
        store_commit(rules->store);
    else
        store_rollback(rules->store);
    return done;
}
