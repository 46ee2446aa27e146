/* Whether a command may run now, and the queue in which it waits if it is too soon. */
#include "dispatch.h"

#include "loam/game/combat.h"

enum { LONGEST_QUEUE = 50 };

static Outcome enqueue(Call *call, const char *line)
{
    Value queue = object_get(call->actor, F_QUEUE);
    size_t count = value_count(queue);
    if (count >= LONGEST_QUEUE)
        return refuse(call, "You have %d commands waiting already. \"stop\" drops them.",
                      LONGEST_QUEUE);
    Value lines[LONGEST_QUEUE];
    for (size_t i = 0; i < count; i++)
        lines[i] = value_retain(value_at(queue, i));
    lines[count] = value_new_text(line);
    Value longer = value_new_list(lines, count + 1);
    store_set(call->store, call->actor, F_QUEUE, longer);
    value_release(longer);

    int64_t seconds = max_int(combat_seconds_left(call->game, call->actor, F_ROUNDTIME_AT),
                              combat_seconds_left(call->game, call->actor, F_STUN_AT));
    Buf *out = reply_begin(call);
    buf_add(out, "...in ");
    duration_add_words(out, max_int(1, seconds) * SECOND);
    if (count > 0)
        buf_format(out, ", after %zu more", count);
    buf_add_char(out, '.');
    return reply_send(call);
}

Outcome command_admit(Call *call, unsigned needs, const char *line)
{
    const Object *actor = call->actor;
    const char *cannot = (needs & NEEDS_WAY) == NEEDS_WAY ? "go anywhere" : "do that";
    if ((needs & NEEDS_PLAYER) && !is_player(actor))
        return refuse(call, "Only a player can do that.");
    if (!(needs & NEEDS_NOTHING)) {
        if (is_unconscious(actor))
            return refuse(call, "You cannot %s while you are unconscious.", cannot);
        /* A line that waits may well come after a `wake` that waits too. */
        if (is_asleep(actor) && !((needs & NEEDS_TURN) && is_busy(actor)))
            return refuse(call, "You cannot %s while you are asleep.", cannot);
    }
    if ((needs & NEEDS_TURN) && is_busy(actor))
        return is_player(actor) ? enqueue(call, line) : refuse(call, "You are busy.");
    if ((needs & NEEDS_PEACE) && is_fighting(actor))
        return refuse(call, "You cannot %s in the middle of a fight. Try \"flee\".", cannot);
    if ((needs & NEEDS_FEET) && posture_of(actor) != STANDING)
        return refuse(call, "You cannot %s until you stand up.", cannot);
    return PASSED;
}

static Value new_tail(Value queue)
{
    Value lines[LONGEST_QUEUE];
    size_t count = 0;
    for (size_t i = 1; i < value_count(queue) && count < LONGEST_QUEUE; i++)
        lines[count++] = value_retain(value_at(queue, i));
    return count ? value_new_list(lines, count) : NULL_VALUE;
}

void queue_run(Game *game, Object *character)
{
    /* Counted, since a line may queue others. */
    for (int run = 0; run < LONGEST_QUEUE && character->life == OBJECT_LIVE; run++) {
        Value queue = object_get(character, F_QUEUE);
        if (value_count(queue) == 0 || is_busy(character))
            return;
        Value line = value_retain(value_at(queue, 0)), tail = new_tail(queue);
        store_set(game->store, character, F_QUEUE, tail);
        dispatch_queued(game, character, value_as_text(line));
        value_release(tail);
        value_release(line);
    }
}

size_t queue_clear(Game *game, Object *character)
{
    size_t count = value_count(object_get(character, F_QUEUE));
    store_set(game->store, character, F_QUEUE, NULL_VALUE);
    return count;
}
