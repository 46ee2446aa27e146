#include "describe.h"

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

static void add_sentence_about(Buf *out, const Object *object, const char *rest)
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
    return !slots_find(&object->fields, F_NAME) && !slots_find(&object->fields, F_PRESENCE);
}

/* What a holder has of one kind and does not wear, with those that read alike counted together. */
static Groups group_contents(const Object *holder, const Schema *kind)
{
    Groups groups = {0};
    Map by_template = {0}; /* To a group's index plus one. */
    contents_each (object, holder) {
        if (!object_is(object, kind) || *object_text(object, F_SLOT))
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

void describe_items(Buf *out, const Object *holder)
{
    Groups groups = group_contents(holder, &item_schema);
    array_each (group, &groups) {
        buf_add(out, "  ");
        act_add_name(out, group->first, group->count);
        buf_add_char(out, '\n');
    }
    if (groups.count == 0)
        buf_add(out, "  nothing\n");
    array_free(&groups);
}

static void describe_presences(Buf *out, const Object *room, const Schema *kind, const char *colour)
{
    Groups groups = group_contents(room, kind);
    array_each (group, &groups) {
        buf_add(out, colour);
        const char *presence = object_text(group->first, F_PRESENCE);
        if (*presence)
            describe_prose(out, presence);
        else
            add_sentence_about(out, group->first,
                               kind == &item_schema ? " lies here." : " is here.");
        if (out->data[out->length - 1] == '\n')
            buf_set_length(out, out->length - 1);
        if (group->count > 1)
            buf_format(out, " (x%lld)", (long long)group->count);
        buf_add(out, SGR_RESET "\n");
    }
    array_free(&groups);
}

static void describe_player_presence(Buf *out, const Object *player)
{
    static const char *const postures[] = {[STANDING] = " is here.",
                                           [SITTING] = " is sitting here.",
                                           [RESTING] = " is resting here.",
                                           [SLEEPING] = " is asleep here."};
    add_sentence_about(out, player, postures[posture_of(player)]);
    buf_add(out, object_int(player, F_LEAVE_AT) ? " (link-dead)\n" : "\n");
}

/* Mappers read this line, so it is never wrapped and a closed door adds no mark but colour. */
static void describe_exits(Buf *out, const Ways *ways)
{
    buf_add(out, NO_WRAP SGR_CYAN "[Exits:");
    size_t start = out->length;
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        if (!exit_is_obvious(exit))
            continue;
        bool closed = door_state(exit) > DOOR_OPEN;
        buf_add(out, closed ? " " SGR_YELLOW : " ");
        buf_add(out, exit->name);
        if (closed)
            buf_add(out, SGR_CYAN);
    }
    buf_add(out, out->length > start ? "]" SGR_RESET "\n" : " none]" SGR_RESET "\n");
}

void look_around(Game *game, Object *reader)
{
    const Object *room = reader->holder;
    Buf *out = &game->reply;
    buf_clear(out);
    buf_add(out, NO_WRAP SGR_BOLD SGR_CYAN);
    act_add_name(out, room, 1);
    buf_add(out, SGR_RESET "\n");
    describe_prose(out, object_text(room, F_DESCRIPTION));
    describe_exits(out, world_ways(game->world, room));
    describe_presences(out, room, &item_schema, SGR_GREEN);
    describe_presences(out, room, &mob_schema, SGR_YELLOW);
    records_each (other, room)
        if (other != reader)
            describe_player_presence(out, other);
    store_send(game->store, reader, out);
}

HookResult look_on_arrival(void *game, const Event *action)
{
    if (action->kind == EVENT_MOVED && is_player(action->actor))
        look_around(game, action->actor);
    return HOOK_PASS;
}

void describe_container(Buf *out, const Object *container)
{
    bool closed = lid_state(container) > DOOR_OPEN;
    add_sentence_about(out, container, closed ? " is closed.\n" : " holds:\n");
    if (!closed)
        describe_items(out, container);
}

static void describe_equipment(Buf *out, const Object *person)
{
    bool headed = false;
    for (const char *const *slot = slot_names; *slot; slot++) {
        contents_each (thing, person) {
            if (strcmp(object_text(thing, F_SLOT), *slot) != 0)
                continue;
            if (!headed)
                add_sentence_about(out, person, " is using:\n");
            headed = true;
            buf_add(out, "  ");
            act_add_name(out, thing, object_count(thing));
            buf_format(out, " (%s)\n", *slot);
        }
    }
}

void describe_object(Buf *out, const Object *object)
{
    const char *description = object_text(object, F_DESCRIPTION);
    if (is_player(object)) {
        add_sentence_about(out, object, " is ");
        const char *race = object_text(object, F_RACE);
        buf_format(out, "%s %s %s.\n", *race && strchr("aeiou", *race) ? "an" : "a", race,
                   object_text(object, F_PROFESSION));
    } else if (*description) {
        describe_prose(out, description);
    } else if (!is_container(object)) {
        buf_add(out, "You see nothing special about ");
        act_add_name(out, object, 1);
        buf_add(out, ".\n");
    }
    if (is_container(object))
        describe_container(out, object);
    else
        describe_equipment(out, object);
}
