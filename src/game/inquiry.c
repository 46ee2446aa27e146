#include "inquiry.h"

/* A command needs four at most, unless what it asks about keeps changing. */
enum { MOST_ROUNDS = 8 };

/* Takes the values. */
static void send_out(Game *game, Object *asker, const char *line, Value questions, int64_t round)
{
    Value inquiry = NEW_RECORD({"line", value_new_text(line)}, {"round", value_int(round)},
                               {"questions", questions});
    store_emit(game->store, (Event){EVENT_INQUIRY, asker, .detail = inquiry});
    value_release(inquiry);
}

/* Takes the question. */
static bool ask(Call *call, const char *topic, Value question, Value *answer)
{
    Value facts =
        call->game->society->asker == call->actor ? call->game->society->facts : NULL_VALUE;
    Value questions = value_member(facts, "questions");
    bool known = value_equal(value_member(questions, topic), question);
    int64_t round = member_int(facts, "round") + 1;
    *answer = value_member(value_member(facts, "answers"), topic);
    if (!known && round > MOST_ROUNDS) {
        reply(call, "Too much is changing just now. Try again.");
    } else if (!known) {
        char *line = mem_format("%s %s", call->command->name, call->args);
        send_out(call->game, call->actor, line, value_with(questions, topic, question), round);
        free(line);
    }
    value_release(question);
    return known;
}

void inquiry_answer(Game *game, Object *asker, Value facts)
{
    game->society->asker = asker;
    game->society->facts = facts;
    game_run_line(game, asker, member_text(facts, "line"));
    game->society->asker = NULL;
}

bool inquiry_find_person(Call *call, const char *name, Person *person)
{
    const Object *playing = world_player_named(call->world, name);
    Value found;
    if (playing)
        *person =
            (Person){playing->id, object_int(playing, F_ACCOUNT), object_text(playing, F_NAME)};
    else if (ask(call, "person", value_new_text(name), &found))
        *person = (Person){(ObjectId)member_int(found, "id"), member_int(found, "account"),
                           member_text(found, "name")};
    else
        return false;
    return true;
}

bool inquiry_list(Call *call, ObjectId owner, Value *shelf)
{
    return ask(call, "shelf", value_int((int64_t)owner), shelf);
}

bool inquiry_list_own(Call *call, Value *box)
{
    return ask(call, "box", value_int((int64_t)call->actor->id), box);
}

bool inquiry_open(Call *call, Value shelf, size_t first, size_t count, Value *papers)
{
    ARRAY(Value) ids = {0};
    for (size_t i = first; i < first + count; i++)
        array_push(&ids, value_member(value_at(shelf, i), "id"));
    bool known = ask(call, "papers", value_new_list(ids.items, ids.count), papers);
    array_free(&ids);
    return known && value_count(*papers) == count;
}

void inquiry_if_owner(Game *game, Object *character, const char *line)
{
    send_out(game, character, line, NEW_RECORD({"box", value_int((int64_t)character->id)}), 0);
}

bool inquiry_is_unasked(const Call *call)
{
    const Society *society = call->game->society;
    return society->asker == call->actor && member_int(society->facts, "round") == 0;
}
