/* How rooms and lists of things read. */
#include "body_parts.h"

#include "loam/game/wild.h"

void describe_prose(Buf *out, const char *markup)
{
    size_t start = out->length;
    markup_render(out, markup);
    /* The reset that ends a colour may follow the text's own last newline. */
    size_t reset = strlen(SGR_RESET), end = out->length;
    if (end - start > reset && strcmp(out->data + end - reset - 1, "\n" SGR_RESET) == 0) {
        buf_set_length(out, end - reset - 1);
        buf_add(out, SGR_RESET);
    }
    if (out->length > start && out->data[out->length - 1] != '\n')
        buf_add_char(out, '\n');
}

void describe_subject(Buf *out, const Object *object, const char *rest)
{
    size_t start = out->length;
    if (is_player(object))
        game_add_full_name(out, object);
    else
        act_add_name(out, object, 1);
    text_capitalize(out, start);
    buf_add(out, rest);
}

typedef struct {
    const Object *first;
    int64_t count;
} Group;

typedef ARRAY(Group) Groups;

static bool reads_as_its_template(const Object *object)
{
    return !slots_find(&object->fields, F_NAME) && !slots_find(&object->fields, F_PRESENCE) &&
           !is_embroiled(object);
}

/* What a holder has of one kind and does not wear, with those that read alike counted together. */
static Groups group_contents(const Object *holder, const Schema *kind, const Sight *sight)
{
    Groups groups = {0};
    Map by_template = {0}; /* To a group's index plus one. */
    contents_each (object, holder) {
        if (!object_is(object, kind) || is_worn(object) || (sight && !sight_shows(sight, object)))
            continue;
        uint64_t key = (uintptr_t)object->template;
        bool plain = reads_as_its_template(object);
        size_t found = plain ? (uintptr_t)map_get_id(&by_template, key) : 0;
        if (found && groups.items) {
            groups.items[found - 1].count += object_count(object);
            continue;
        }
        array_push(&groups, (Group){object, object_count(object)});
        if (plain && object->next)
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds an index, never followed
            map_put_id(&by_template, key, (void *)(uintptr_t)groups.count);
    }
    map_free(&by_template);
    return groups;
}

void describe_items(Buf *out, const Object *holder, const Sight *sight)
{
    Groups groups = group_contents(holder, &item_schema, sight);
    array_each (group, &groups) {
        buf_add(out, "  ");
        act_add_name(out, group->first, group->count);
        buf_add_char(out, '\n');
    }
    if (groups.count == 0)
        buf_add(out, "  nothing\n");
    array_free(&groups);
}

static void describe_fighter(Buf *out, const Sight *sight, const Object *fighter)
{
    describe_subject(out, fighter, "");
    combat_add_presence(out, sight->game, fighter, sight->viewer);
}

static void describe_presences(Buf *out, const Sight *sight, const Schema *kind, const char *colour)
{
    Groups groups = group_contents(sight->viewer->holder, kind, sight);
    array_each (group, &groups) {
        buf_add(out, colour);
        const char *presence = object_text(group->first, F_PRESENCE);
        if (is_embroiled(group->first))
            describe_fighter(out, sight, group->first);
        else if (*presence)
            describe_prose(out, presence);
        else
            describe_subject(out, group->first,
                             kind == &item_schema
                                 ? (money_in(group->first, 1) > 1 && is_heap(group->first)
                                        ? " lie here."
                                        : " lies here.")
                                 : " is here.");
        if (out->data[out->length - 1] == '\n')
            buf_set_length(out, out->length - 1);
        if (group->count > 1)
            buf_format(out, " (x%lld)", (long long)group->count);
        buf_add(out, SGR_RESET "\n");
    }
    array_free(&groups);
}

static void describe_player_presence(Buf *out, const Sight *sight, const Object *player)
{
    static const char *const postures[] = {[STANDING] = " is here.",
                                           [SITTING] = " is sitting here.",
                                           [RESTING] = " is resting here.",
                                           [SLEEPING] = " is asleep here."};
    if (is_embroiled(player))
        describe_fighter(out, sight, player);
    else
        describe_subject(out, player, postures[posture_of(player)]);
    if (object_get(player, F_AWAY).type != VALUE_NULL)
        buf_add(out, " (AFK)");
    buf_add(out, object_int(player, F_LEAVE_AT) ? " (link-dead)\n" : "\n");
}

/* Mappers read this line, so it is never wrapped and a closed door adds no mark but colour. */
static void describe_exits(Buf *out, const Ways *ways, const Object *viewer)
{
    buf_add(out, NO_WRAP SGR_CYAN "[Exits:");
    size_t start = out->length;
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        if (!exit_is_obvious_to(exit, viewer))
            continue;
        bool closed = door_state(exit) > DOOR_OPEN;
        buf_add(out, closed ? " " SGR_YELLOW : " ");
        buf_add(out, exit->name);
        if (closed)
            buf_add(out, SGR_CYAN);
    }
    buf_add(out, out->length > start ? "]" SGR_RESET "\n" : " none]" SGR_RESET "\n");
}

static void describe_occupants(Buf *out, const Sight *sight)
{
    describe_presences(out, sight, &item_schema, SGR_GREEN);
    describe_presences(out, sight, &mob_schema, SGR_YELLOW);
    records_each (other, sight->viewer->holder)
        if (other != sight->viewer && sight_shows(sight, other))
            describe_player_presence(out, sight, other);
}

static void show_room(Game *game, Object *reader, bool brief)
{
    const Object *room = reader->holder;
    Sight sight = sight_of(game, reader);
    Buf *out = &game->reply;
    buf_clear(out);
    buf_add(out, NO_WRAP SGR_BOLD SGR_CYAN);
    if (sight.vision.dark)
        buf_add(out, "Darkness");
    else
        act_add_name(out, room, 1);
    buf_add(out, SGR_RESET "\n");
    if (sight.vision.dark)
        buf_add(out, sight.vision.blind
                         ? "You are blind, and must feel your way.\n"
                         : "It is too dark to see without a light. You feel your way.\n");
    else if (!wild_add_view(game, out, reader, brief) && !brief)
        describe_prose(out, object_text(room, F_DESCRIPTION));
    describe_exits(out, world_ways(game->world, room), reader);
    if (!sight.vision.dark)
        describe_occupants(out, &sight);
    store_send(game->store, reader, out);
}

void look_around(Game *game, Object *reader)
{
    show_room(game, reader, false);
}

HookResult look_on_arrival(void *game, const Event *action)
{
    if (action->kind == EVENT_MOVED && is_player(action->actor))
        show_room(game, action->actor, is_brief(action->actor));
    return HOOK_PASS;
}
