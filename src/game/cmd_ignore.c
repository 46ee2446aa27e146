#include "inquiry.h"

enum { MOST_IGNORED = 100 };

static Value ignored_by(const Object *character)
{
    return value_member(object_get(character, F_BLOCKS), "people");
}

/* As it is spelled in the list, or NULL. */
static const char *listed_name(const Call *call)
{
    Value people = ignored_by(call->actor);
    for (size_t i = 0; people.type == VALUE_RECORD && i < value_count(people); i++)
        if (text_equal(value_key_at(people, i), call->args))
            return value_key_at(people, i);
    return NULL;
}

static Outcome list_ignored(Call *call)
{
    Value people = ignored_by(call->actor);
    if (people.type != VALUE_RECORD)
        return reply(call, "You are ignoring nobody.");
    Buf *out = reply_begin(call);
    for (size_t i = 0; i < value_count(people); i++)
        buf_format(out, "%s%s", i ? ", " : "You are ignoring ", value_key_at(people, i));
    buf_add_char(out, '.');
    return reply_send(call);
}

static Outcome ignore_run(Call *call)
{
    if (!*call->args)
        return list_ignored(call);
    const char *listed = listed_name(call);
    if (listed)
        return refuse(call, "You are ignoring %s already. \"unignore %s\" ends that.", listed,
                      listed);
    if (value_count(ignored_by(call->actor)) >= MOST_IGNORED)
        return refuse(call, "You cannot ignore more than %d people.", MOST_IGNORED);
    Person person;
    if (!inquiry_find_person(call, call->args, &person))
        return DONE;
    if (!person.account)
        return refuse(call, "No character has that name.");
    if (person.account == object_int(call->actor, F_ACCOUNT))
        return refuse(call, "You cannot ignore yourself.");
    blocks_set(call->game, call->actor, "people", person.name, value_int(person.account));
    reply(call, "You are now ignoring %s.", person.name);
    society_shun(call->game, call->actor);
    return DONE;
}

static Outcome unignore_run(Call *call)
{
    const char *listed = listed_name(call);
    if (!listed)
        return refuse(call, "You are ignoring nobody of that name.");
    reply(call, "You are no longer ignoring %s.", listed);
    blocks_set(call->game, call->actor, "people", listed, NULL_VALUE);
    return DONE;
}

const Command ignore_commands[] = {
    {"ignore", "block", "[NAME]", "Talking",
     "Blocks a person, in the game or not: their words, emotes, socials, letters and posts, and "
     "their asking to trade, follow or make a party. It holds between all the characters of your "
     "account and all of theirs. By itself, it lists whom you ignore.",
     ignore_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"unignore", "unblock", "NAME", "Talking", "Hears a person again.", unignore_run,
     .needs = NEEDS_PLAYER | NEEDS_NOTHING, .needs_args = true},
    {0},
};
