/* Parties, as the text game has them. The member who has been in one longest leads it. */
#include "society_parts.h"

bool party_is_shared(const Object *one, const Object *other)
{
    const char *party = object_text(one, F_PARTY);
    return *party && strcmp(party, object_text(other, F_PARTY)) == 0;
}

void party_find_present(Game *game, Object *earner, Objects *present)
{
    Objects members = {0};
    party_members(game->world, earner, &members);
    array_push(present, earner);
    array_each (member, &members)
        if (*member != earner && are_together(*member, earner) && !object_int(*member, F_LEAVE_AT))
            array_push(present, *member);
    array_free(&members);
}

int64_t party_share(const Objects *present, const Object *member, int64_t experience)
{
    int64_t levels = 0;
    array_each (other, present)
        levels += max_int(1, object_int(*other, F_LEVEL));
    if (experience <= 0 || levels == 0)
        return 0;
    int64_t whole = min_int(experience, INT32_MAX) * (9 + (int64_t)present->count) / 10;
    return max_int(1, whole * max_int(1, object_int(member, F_LEVEL)) / levels);
}

/* To the others of its party who do not block it. */
static void tell_party(Game *game, Object *member, const char *format)
{
    Objects members = {0};
    party_members(game->world, member, &members);
    array_each (other, &members)
        if (*other != member && !blocks_person(*other, member))
            act(game->world, format, .actor = *other, .text = object_text(member, F_NAME),
                .audience = TO_ACTOR);
    array_free(&members);
}

void party_tell_leaving(Game *game, Object *member)
{
    tell_party(game, member,
               value_count(object_get(member, F_PARTY_MEMBERS)) > 2
                   ? "$text has left the party."
                   : "$text has left the party, and that is the end of it.");
}

static Outcome check_member(Call *call)
{
    return *object_text(call->actor, F_PARTY)
               ? DONE
               : refuse(call, "You are not in a party. \"party invite NAME\" starts one.");
}

static Outcome list_members(Call *call)
{
    if (check_member(call) == REFUSED)
        return REFUSED;
    Objects members = {0};
    party_members(call->world, call->actor, &members);
    Buf *out = reply_begin(call);
    buf_add(out, "Your party:\n");
    array_each (member, &members) {
        buf_format(out, "  %s%s, level %d, vitality %d/%d", object_text(*member, F_NAME),
                   member == members.items ? " (leader)" : "", (int)object_int(*member, F_LEVEL),
                   (int)object_int(*member, F_VITALITY), (int)object_int(*member, F_VITALITY_MAX));
        if (!are_together(*member, call->actor) && !is_cloaked_from(*member, call->actor))
            buf_format(out, ", at %s", name_of(call, (*member)->holder));
        buf_add_char(out, '\n');
    }
    array_free(&members);
    return reply_send(call);
}

static Outcome invite(Call *call, const char *name)
{
    Object *guest = player_named(call, name);
    if (!guest || spend_voice(call, LIMIT_TALK) == REFUSED ||
        check_welcome(call, guest, "party") == REFUSED ||
        !party_invite(call->world, call->actor, guest, reply_begin(call)))
        return REFUSED;
    reply(call, "You invite %s to your party.", name_of(call, guest));
    act(call->world, "$text invites you to a party. Type \"party accept $text\".", .actor = guest,
        .text = object_text(call->actor, F_NAME), .audience = TO_ACTOR);
    return DONE;
}

/* NULL after a refusal. */
static Object *host_named(Call *call, const char *name)
{
    if (*name)
        return player_named(call, name);
    Object *host = party_last_host(call->world, call->actor);
    if (!host)
        refuse(call, "Nobody has invited you.");
    return host;
}

static Outcome accept_invitation(Call *call, const char *name)
{
    Object *host = host_named(call, name);
    if (!host || check_welcome(call, host, "party") == REFUSED ||
        !party_accept(call->world, call->actor, host, reply_begin(call)))
        return REFUSED;
    reply(call, "You join %s's party.", name_of(call, host));
    tell_party(call->game, call->actor, "$text joins the party.");
    deed_note_first(call->game, call->actor, "party");
    deed_note_first(call->game, host, "party");
    return DONE;
}

static Outcome decline_invitation(Call *call, const char *name)
{
    Object *host = host_named(call, name);
    if (!host || !party_decline(call->world, call->actor, host, reply_begin(call)))
        return REFUSED;
    if (!blocks_person(host, call->actor))
        act(call->world, "$text declines your invitation.", .actor = host,
            .text = object_text(call->actor, F_NAME), .audience = TO_ACTOR);
    return reply(call, "You decline %s's invitation.", name_of(call, host));
}

static Outcome part(Call *call, Object *member, const char *farewell)
{
    party_tell_leaving(call->game, member);
    act(call->world, farewell, .actor = member, .audience = TO_ACTOR);
    return party_leave(call->world, member, reply_begin(call)) ? DONE : REFUSED;
}

static Outcome dismiss(Call *call, const char *name)
{
    if (check_member(call) == REFUSED)
        return REFUSED;
    if (value_as_int(value_at(object_get(call->actor, F_PARTY_MEMBERS), 0)) !=
        (int64_t)call->actor->id)
        return refuse(call, "Only the party's leader can do that.");
    Object *member = world_player_named(call->world, name);
    if (!member || member == call->actor || !party_is_shared(member, call->actor))
        return refuse(call, "Nobody else in your party has that name.");
    return part(call, member, "You have been dismissed from the party.");
}

static Outcome speak_to_party(Call *call, const char *words)
{
    if (check_member(call) == REFUSED || spend_voice(call, LIMIT_TALK) == REFUSED)
        return REFUSED;
    Objects members = {0};
    party_members(call->world, call->actor, &members);
    Talk talk = {"party", .act = {SGR_GREEN "$actor $(tell) the party, \"$text\"" SGR_RESET,
                                  .actor = call->actor, .text = words}};
    talk_send(call->game, &talk, &members);
    array_free(&members);
    return DONE;
}

static Outcome gsay_run(Call *call)
{
    return speak_to_party(call, call->args);
}

static Outcome party_run(Call *call)
{
    enum { INVITE, ACCEPT, DECLINE, LEAVE, KICK, SAY, CREATE };
    static const char *const verbs[] = {
        "invite",       "accept join", "decline",         "leave quit",
        "kick dismiss", "say tell",    "create new form", NULL};
    const char *rest = call->args;
    int verb = take_verb(&rest, verbs);
    if (!*call->args)
        return list_members(call);
    if (verb == ACCEPT || verb == DECLINE)
        return (verb == ACCEPT ? accept_invitation : decline_invitation)(call, rest);
    if (verb == CREATE)
        return refuse(call, "A party forms when someone accepts your \"party invite NAME\".");
    if (verb == LEAVE)
        return check_member(call) == REFUSED ? REFUSED
                                             : part(call, call->actor, "You leave the party.");
    if (!*rest || (verb < 0 && strchr(rest, ' ')))
        return refuse_with_usage(call);
    return (verb == KICK ? dismiss : verb == SAY ? speak_to_party : invite)(call, rest);
}

const Command party_commands[] = {
    {"party", "group", "[invite NAME | accept | decline | leave | kick NAME]", "Company",
     "Shows your party, of up to eight, or changes it. Any member can invite, and the leader can "
     "kick. Members who are there for a kill share its experience by their levels, with a tenth "
     "more for each companion, and it counts for the quests of them all.",
     party_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"gsay", "gtell gt psay", "WORDS", "Company", "Speaks to your party, wherever they are.",
     gsay_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING, .needs_args = true},
    {0},
};
