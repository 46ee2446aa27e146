#include "questions.h"

#include "loam/base/log.h"
#include "loam/rules/npc.h"
#include "loam/world/social.h"

struct Questions {
    Server *server;
    Mind *mind;
    ARRAY(MindQuestion) asked; /* Since the last tick. They have no briefing yet. */
    Allowance allowance;
    Millis quiet_until;
};

static void on_commit(void *context, const ChangeSet *changes)
{
    Questions *questions = context;
    array_each (event, &changes->events)
        if (event->kind == EVENT_QUESTION)
            array_push(&questions->asked,
                       (MindQuestion){event->actor->id,
                                      value_as_int(value_member(event->detail, "id")),
                                      .text = value_retain(value_member(event->detail, "text"))});
}

static Object *asker_of(const Server *server, const MindQuestion *question)
{
    Object *asker = store_object(server->store, question->asker);
    return asker && asker->holder ? asker : NULL;
}

/* Takes `args`. `reason` may be NULL. */
static bool take_step(Server *server, const MindQuestion *question, const char *step, Value args,
                      Buf *reason)
{
    Buf why = {0};
    Input input = {INPUT_MIND, asker_of(server, question), step,
                   .args = value_with(args, "id", value_int(question->id))};
    bool done = input.who ? server_apply(server, input, &why) == INPUT_DONE
                          : buf_fail(&why, "The player has left.");
    if (reason)
        buf_add(reason, buf_text(&why));
    value_release(input.args);
    value_release(args);
    buf_free(&why);
    return done;
}

static bool run_tool(void *server, const MindQuestion *question, const char *name, Value args,
                     Buf *reason)
{
    return take_step(server, question, NPC_TOOL,
                     NEW_RECORD({"tool", value_new_text(name)}, {"args", value_retain(args)}),
                     reason);
}

static void answer(void *server, const MindQuestion *question, const char *words)
{
    take_step(server, question, NPC_SAY,
              NEW_RECORD({"asked", value_retain(question->text)}, {"text", value_new_text(words)}),
              NULL);
}

static bool has_room(Questions *questions)
{
    const Server *server = questions->server;
    Rate budget = server->settings->minds.budget;
    bool is_spent = rate_wait(budget, budget.count, questions->allowance, 1, server->now) > 0;
    if (!is_spent && (int64_t)mind_count_waiting(questions->mind) < server->settings->minds.waiting)
        return true;
    if (server->now >= questions->quiet_until) {
        log_warning("NPCs say fallback lines, since minds.%s is reached",
                    is_spent ? "budget" : "waiting");
        questions->quiet_until = server->now + MINUTE;
    }
    return false;
}

static void begin(Questions *questions, MindQuestion question)
{
    Server *server = questions->server;
    Object *asker = asker_of(server, &question);
    if (asker && *value_as_text(question.text))
        question.briefing = npc_new_briefing(core_rules(server->core), asker, question.id);
    if (question.briefing.type != VALUE_NULL && has_room(questions) &&
        take_step(server, &question, NPC_BEGIN, NULL_VALUE, NULL)) {
        questions->allowance =
            rate_spend(server->settings->minds.budget, questions->allowance, 1, server->now);
        mind_ask(questions->mind, &question);
    }
    value_release(question.briefing);
    value_release(question.text);
}

void questions_tick(Questions *questions)
{
    mind_deliver(questions->mind, &(MindHandlers){run_tool, answer}, questions->server);
    for (size_t i = 0; i < questions->asked.count; i++)
        begin(questions, questions->asked.items[i]);
    questions->asked.count = 0;
}

bool questions_open(Server *server, Buf *error)
{
    MindAccess access = server->options.minds;
    if (server->options.no_minds || !access.base_url || !*access.base_url)
        return true;
    Mind *mind = mind_open(access, server->settings, error);
    if (!mind)
        return false;
    server->questions = mem_new(sizeof *server->questions);
    *server->questions = (Questions){server, .mind = mind};
    store_listen(server->store, on_commit, server->questions);
    log_info("what players ask NPCs goes to the language model at " MIND_URL_VARIABLE);
    return true;
}

void questions_close(Server *server)
{
    Questions *questions = server->questions;
    if (!questions)
        return;
    mind_close(questions->mind);
    array_each (question, &questions->asked)
        value_release(question->text);
    array_free(&questions->asked);
    free(questions);
    server->questions = NULL;
}
