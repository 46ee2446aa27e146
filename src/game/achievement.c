#include "society_parts.h"

#include <inttypes.h>

static bool has_earned(const Object *character, const Template *achievement)
{
    return list_find(object_get(character, F_ACHIEVEMENTS), template_id(achievement)) >= 0;
}

static const Template *next_earned(Game *game, const Object *character)
{
    array_each (achievement, &catalog_of(game, game->society->achievements)->all)
        if (!has_earned(character, *achievement) &&
            gate_failed(character, template_get(*achievement, F_GATES)).type == VALUE_NULL)
            return *achievement;
    return NULL;
}

void achievements_review(Game *game, Object *character)
{
    /* One may be the gate of another. */
    for (const Template *earned; (earned = next_earned(game, character));) {
        keep_last(game->store, character, F_ACHIEVEMENTS, value_new_text(template_id(earned)),
                  SIZE_MAX);
        act(game->world, SGR_BOLD "Achievement: $markup" SGR_RESET, .actor = character,
            .markup = template_text(earned, F_NAME), .audience = TO_ACTOR);
        Savepoint unrewarded = store_savepoint(game->store);
        Buf why = {0};
        if (!reward_give(game, character, earned, &why)) {
            store_rollback_to(game->store, unrewarded);
            store_send(game->store, character, &why);
        }
        buf_free(&why);
    }
}

static void add_progress(Buf *out, const Object *character, const Template *achievement)
{
    Value gate = gate_failed(character, template_get(achievement, F_GATES));
    int64_t count = member_int(gate, "count"),
            done = deed_count(character, member_text(gate, "deed"));
    if (count > 1 && done > 0 && done < count)
        buf_format(out, " (%" PRId64 " of %" PRId64 ")", done, count);
}

static void add_section(Call *call, const char *heading, bool earned)
{
    Buf *out = &call->game->reply;
    array_each (achievement, &catalog_of(call->game, call->game->society->achievements)->all) {
        if (has_earned(call->actor, *achievement) != earned ||
            (!earned && value_as_bool(template_get(*achievement, F_SECRET))))
            continue;
        buf_format(out, "%s  %s: %s", heading, rendered(call, template_text(*achievement, F_NAME)),
                   rendered(call, template_text(*achievement, F_DESCRIPTION)));
        if (!earned)
            add_progress(out, call->actor, *achievement);
        buf_add_char(out, '\n');
        heading = "";
    }
}

static Outcome achievements_run(Call *call)
{
    achievements_review(call->game, call->actor);
    Buf *out = reply_begin(call);
    add_section(call, "Earned:\n", true);
    add_section(call, "Still to earn:\n", false);
    return out->length ? reply_send(call) : reply(call, "This world has no achievements.");
}

const Command achievement_commands[] = {
    {"achievements", NULL, NULL, "Quests",
     "Lists what you have achieved, and what there is still to earn. Some are secret until you "
     "earn them, and some open ways that were closed.",
     achievements_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {0},
};
