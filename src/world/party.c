/* Each member holds its party's id and the ids of its members. An invitation is in the F_INVITED
 * of both players, {to: [ids], from: [ids]}, so that either can end it without a search. */
#include "social_parts.h"

#include <inttypes.h>

typedef enum { SENT, RECEIVED } Side;

static const char *const side_keys[] = {[SENT] = "to", [RECEIVED] = "from"};

static void read_players(const World *world, Value ids, Objects *players)
{
    for (size_t i = 0; i < value_count(ids); i++) {
        Object *player = store_object(world->store, (ObjectId)value_as_int(value_at(ids, i)));
        if (player)
            array_push(players, player);
    }
}

static Value new_ids(const Objects *players)
{
    ARRAY(Value) ids = {0};
    array_each (player, players)
        array_push(&ids, value_int((int64_t)(*player)->id));
    Value list = value_new_list(ids.items, ids.count);
    array_free(&ids);
    return list;
}

/* False if it was not among them. */
static bool drop_player(Objects *players, const Object *dropped)
{
    size_t kept = 0, before = players->count;
    array_each (player, players)
        if (*player != dropped)
            players->items[kept++] = *player;
    players->count = kept;
    return kept < before;
}

/* ---- Invitations ---- */

static Objects invitations_of(const World *world, const Object *player, Side side)
{
    Objects others = {0};
    read_players(world, value_member(object_get(player, F_INVITED), side_keys[side]), &others);
    return others;
}

/* Puts the other last in one of the player's lists, or takes it out. Returns whether it was in. */
static bool note(World *world, Object *player, Side side, Object *other, bool open)
{
    Objects others = invitations_of(world, player, side);
    bool was_open = drop_player(&others, other);
    if (open)
        array_push(&others, other);
    if (open || was_open) {
        Value ids = new_ids(&others);
        Value both = value_with(object_get(player, F_INVITED), side_keys[side], ids);
        store_set(world->store, player, F_INVITED, both);
        value_release(both);
        value_release(ids);
    }
    array_free(&others);
    return was_open;
}

static bool set_invitation(World *world, Object *host, Object *guest, bool open)
{
    note(world, guest, RECEIVED, host, open);
    return note(world, host, SENT, guest, open);
}

static void keep_newest(World *world, Object *player, Side side, int64_t most)
{
    Objects others = invitations_of(world, player, side);
    array_each (other, &others)
        if (other - others.items < (int64_t)others.count - most)
            set_invitation(world, side == SENT ? player : *other, side == SENT ? *other : player,
                           false);
    array_free(&others);
}

/* ---- Membership ---- */

void party_members(const World *world, Object *member, Objects *members)
{
    if (*object_text(member, F_PARTY))
        read_players(world, object_get(member, F_PARTY_MEMBERS), members);
    else
        array_push(members, member);
}

/* The store never gives an object's id twice, and takes it back on a rollback. */
static Value new_party_id(World *world)
{
    Object *token = store_create(world->store, world->ledger, NULL);
    char *text = mem_format("party-%" PRIu64, token->id);
    store_destroy(world->store, token);
    Value id = value_new_text(text);
    free(text);
    return id;
}

/* Takes the id. */
static void set_party(World *world, Value id, const Objects *members)
{
    ARRAY(Value) labels = {0};
    array_each (member, members)
        array_push(&labels, world_new_label(world, *member));
    Value news = NEW_RECORD({"id", id}, {"members", value_new_list(labels.items, labels.count)});
    Value ids = new_ids(members);
    array_each (member, members) {
        store_set(world->store, *member, F_PARTY, id);
        store_set(world->store, *member, F_PARTY_MEMBERS, ids);
        social_tell(world, *member, "party", news);
    }
    value_release(ids);
    value_release(news);
    array_free(&labels);
}

static void clear_party(World *world, Object *member, bool tell)
{
    store_set(world->store, member, F_PARTY, NULL_VALUE);
    store_set(world->store, member, F_PARTY_MEMBERS, NULL_VALUE);
    if (!tell)
        return;
    Value news = NEW_RECORD({"id", value_new_text("")}, {"members", value_new_list(NULL, 0)});
    social_tell(world, member, "party", news);
    value_release(news);
}

static void part(World *world, Object *member, bool tell)
{
    Objects rest = {0};
    party_members(world, member, &rest);
    drop_player(&rest, member);
    if (rest.count == 1)
        clear_party(world, rest.items[0], true);
    else if (rest.count > 1)
        set_party(world, value_retain(object_get(member, F_PARTY)), &rest);
    clear_party(world, member, tell);
    /* They were to the party that it has left. */
    keep_newest(world, member, SENT, 0);
    array_free(&rest);
}

static bool check_pair(const World *world, const Object *who, const Object *other, Buf *why)
{
    if (world->party_size == 0)
        return buf_fail(why, "This world has no parties.");
    return social_check_player(who, why) && social_check_player(other, why) &&
           (who != other || buf_fail(why, "You cannot make a party with yourself."));
}

static bool check_room(const World *world, const Object *host, Buf *why)
{
    int64_t size = max_int(1, (int64_t)value_count(object_get(host, F_PARTY_MEMBERS)));
    return size < world->party_size || buf_fail(why, "The party is full.");
}

bool party_invite(World *world, Object *host, Object *guest, Buf *why)
{
    if (!check_pair(world, host, guest, why))
        return false;
    if (*object_text(guest, F_PARTY))
        return buf_fail(why, "They are in a party already.");
    if (!check_room(world, host, why))
        return false;
    set_invitation(world, host, guest, true);
    int64_t most = max_int(MOST_INVITATIONS, world->party_size);
    keep_newest(world, host, SENT, most);
    keep_newest(world, guest, RECEIVED, most);
    Value news = NEW_RECORD({"from", world_new_label(world, host)});
    social_tell(world, guest, "party-invite", news);
    value_release(news);
    return true;
}

bool party_accept(World *world, Object *guest, Object *host, Buf *why)
{
    if (!check_pair(world, guest, host, why))
        return false;
    if (*object_text(guest, F_PARTY))
        return buf_fail(why, "You are in a party already.");
    if (!check_room(world, host, why))
        return false;
    if (!set_invitation(world, host, guest, false))
        return buf_fail(why, "They have not invited you.");
    Objects members = {0};
    party_members(world, host, &members);
    array_push(&members, guest);
    bool is_new = !*object_text(host, F_PARTY);
    set_party(world, is_new ? new_party_id(world) : value_retain(object_get(host, F_PARTY)),
              &members);
    array_free(&members);
    return true;
}

bool party_decline(World *world, Object *guest, Object *host, Buf *why)
{
    return set_invitation(world, host, guest, false) || buf_fail(why, "They have not invited you.");
}

Object *party_last_host(const World *world, const Object *guest)
{
    Objects hosts = invitations_of(world, guest, RECEIVED);
    Object *last = hosts.count ? hosts.items[hosts.count - 1] : NULL;
    array_free(&hosts);
    return last;
}

bool party_leave(World *world, Object *member, Buf *why)
{
    if (!*object_text(member, F_PARTY))
        return buf_fail(why, "You are not in a party.");
    part(world, member, true);
    return true;
}

void party_dismiss(World *world, Object *player)
{
    part(world, player, false);
    keep_newest(world, player, RECEIVED, 0);
    store_set(world->store, player, F_INVITED, NULL_VALUE);
}
