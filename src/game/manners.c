/* What every command that reaches another player asks first: may the actor speak, so soon, to
 * whom, and is it welcome? */
#include "society_parts.h"

Outcome check_voice(Call *call)
{
    return is_muted(call->game, call->actor) ? refuse(call, "You have been muted by the staff.")
                                             : DONE;
}

Outcome spend_voice(Call *call, TalkLimit limit)
{
    static const char *const names[] = {"limits.talk", "limits.shouts", "limits.channels",
                                        "limits.mail"};
    if (check_voice(call) == REFUSED)
        return REFUSED;
    if (!is_player(call->actor) || object_bool(call->actor, F_EXEMPT))
        return DONE;
    const Settings *settings = call->world->settings;
    const Rate rates[] = {settings->limits.talk, settings->limits.shouts, settings->limits.channels,
                          settings->limits.mail};
    Millis wait = world_use(call->world, call->actor, names[limit], rates[limit]);
    if (!wait)
        return DONE;
    refuse(call, "You are %s too fast. Wait ", limit == LIMIT_MAIL ? "writing" : "talking");
    duration_add_words(&call->game->reply, wait);
    buf_add_char(&call->game->reply, '.');
    return REFUSED;
}

Outcome check_blocks(Call *call, Value blocks, const char *name, const char *class)
{
    if (blocks_account(blocks, object_int(call->actor, F_ACCOUNT)))
        return refuse(call, "%s is ignoring you.", name);
    if (blocks_class(blocks, class))
        return refuse(call, "%s has turned \"%s\" off.", name, class);
    return DONE;
}

Outcome check_welcome(Call *call, const Object *other, const char *class)
{
    /* Otherwise one could talk at someone who cannot answer. */
    if (blocks_person(call->actor, other))
        return refuse(call, "You are ignoring %s.", name_of(call, other));
    return check_blocks(call, object_get(other, F_BLOCKS), name_of(call, other), class);
}

Object *player_named(Call *call, const char *name)
{
    /* Only a whole name will do: "tell ann" must not reach Anna when Ann has just left. */
    Object *player = world_player_named(call->world, name);
    if (player && !is_cloaked_from(player, call->actor))
        return player;
    Suggestion suggestion = {.typed = name};
    for (Object *other = call->game->character->first_instance; other;
         other = other->next_instance) {
        const char *other_name = object_text(other, F_NAME);
        if (other != call->actor && text_begins(other_name, name) &&
            !is_cloaked_from(other, call->actor) &&
            (!suggestion.best || strcmp(other_name, suggestion.best) < 0))
            suggestion.best = other_name;
    }
    refuse(call, "Nobody of that name is in the game.");
    suggestion_add(&call->game->reply, &suggestion);
    return NULL;
}

Object *other_here(Call *call, const char *phrase)
{
    Object *other = find_one(call, phrase, AMONG_PEOPLE);
    if (other && other != call->actor && !is_cloaked_from(other, call->actor))
        return other;
    refuse(call, "Nobody else here has that name.");
    return NULL;
}

int take_verb(const char **args, const char *const *verbs)
{
    char typed[WORD_SIZE], word[WORD_SIZE];
    const char *rest = *args;
    if (!text_next_word(&rest, typed, sizeof typed))
        return -1;
    for (int i = 0; verbs[i]; i++) {
        for (const char *words = verbs[i]; text_next_word(&words, word, sizeof word);) {
            if (text_equal(word, typed)) {
                *args = rest;
                return i;
            }
        }
    }
    return -1;
}

bool has_role_for(const Object *who, const Template *place, FieldId role)
{
    return object_int(who, F_RANK) >= choice_index(role_names, template_text(place, role));
}
