/* What quests and achievements give. Experience and fame are the text game's own. */
#include "society_parts.h"

#include <inttypes.h>

static bool is_experience(const RewardPart *part)
{
    return text_equal(part->field, "xp") || text_equal(part->field, "experience");
}

void reward_add_words(Buf *out, Game *game, const Template *giver)
{
    Reward reward = {0};
    Buf error = {0};
    quest_read_reward(game->world, template_text(giver, F_REWARD), giver, &reward, &error);
    array_each (part, &reward) {
        buf_add(out, part == reward.items ? "" : ", ");
        if (part->good.item)
            markup_render(out, template_text(part->good.item, F_NAME));
        else
            buf_format(out, "%" PRId64 " %s", part->amount,
                       part->good.currency   ? part->good.currency->name
                       : is_experience(part) ? "experience"
                                             : part->field);
        if (part->good.item && part->amount != 1)
            buf_format(out, " (x%" PRId64 ")", part->amount);
    }
    array_free(&reward);
    buf_free(&error);
}

bool reward_give(Game *game, Object *player, const Template *giver, Buf *why)
{
    Reward reward = {0};
    bool given =
        quest_read_reward(game->world, template_text(giver, F_REWARD), giver, &reward, why);
    array_each (part, &reward) {
        if (is_experience(part))
            experience_grant(game, player, part->amount);
        else if (text_equal(part->field, "fame"))
            fame_grant(game, player, part->amount);
        else
            given = given && quest_give_part(game->world, player, part, why);
    }
    if (given && reward.count) {
        Buf words = {0};
        reward_add_words(&words, game, giver);
        act(game->world, "You receive $text.", .actor = player, .text = buf_text(&words),
            .audience = TO_ACTOR);
        buf_free(&words);
    }
    array_free(&reward);
    return given;
}
