#include "internal.h"

/* By the letters of Char.Items. */
static const char attribute_letters[] = "wWlLgcfetmdx";

enum {
    WORN = 1 << 0,
    WEARABLE = 1 << 1,
    IN_LEFT_HAND = 1 << 2,
    IN_RIGHT_HAND = 1 << 3,
    GROUPABLE = 1 << 4,
    CONTAINER = 1 << 5,
    FLUID = 1 << 6,
    EDIBLE = 1 << 7,
    TAKEABLE = 1 << 8,
    MONSTER = 1 << 9,
    DEAD = 1 << 10,
    NO_TARGET = 1 << 11,
};

/* Things past this many in one holder are not listed. */
enum { MOST_THINGS = 300 };

void entry_add_attributes(Buf *out, const Entry *entry)
{
    for (unsigned i = 0; attribute_letters[i]; i++)
        if (entry->attributes & 1U << i)
            buf_add_char(out, attribute_letters[i]);
}

static unsigned use_of(Gmcp *gmcp, const Object *item)
{
    if (!is_worn(item))
        return value_count(object_get(item, F_WEAR)) ? WEARABLE : 0;
    buf_clear(&gmcp->text);
    worn_add_place(&gmcp->text, item);
    return strcmp(gmcp->text.data, "left") == 0    ? IN_LEFT_HAND
           : strcmp(gmcp->text.data, "right") == 0 ? IN_RIGHT_HAND
                                                   : WORN;
}

static unsigned attributes_of(Gmcp *gmcp, const Object *thing)
{
    if (!object_is(thing, &item_schema))
        return MONSTER | (object_bool(thing, F_PROTECTED) ? NO_TARGET : 0);
    return use_of(gmcp, thing) | (object_bool(thing, F_STACKS) ? GROUPABLE : 0) |
           (object_int(thing, F_CAPACITY) ? CONTAINER : 0) |
           (*object_text(thing, F_LIQUID) ? FLUID : 0) |
           (strcmp(item_category(thing), "food") == 0 ? EDIBLE : 0) |
           (is_room(thing->holder) && !object_bool(thing, F_FIXED) ? TAKEABLE : 0) |
           (object_int(thing, F_ROT_AT) ? DEAD : 0);
}

Entry entry_of(Gmcp *gmcp, const Object *object)
{
    Entry entry = {object->id, object_get(object, F_NAME), .veil = veil_of(gmcp->game, object)};
    if (is_player(object)) {
        buf_clear(&gmcp->text);
        game_add_full_name(&gmcp->text, object);
        entry.detail = hash_bytes(gmcp->text.data, gmcp->text.length);
    } else {
        entry.detail = (uint64_t)object_count(object);
        entry.attributes = attributes_of(gmcp, object);
    }
    return entry;
}

static void forget(Entries *entries)
{
    array_each (entry, entries)
        value_release(entry->name);
    array_free(entries);
}

static void scan(Gmcp *gmcp, Scene *scene)
{
    contents_each (object, scene->holder) {
        if (scene->things.now.count == MOST_THINGS)
            break;
        Entry entry = entry_of(gmcp, object);
        value_retain(entry.name);
        array_push(is_player(object) ? &scene->players.now : &scene->things.now, entry);
    }
    if (is_room(scene->holder)) {
        scene->lit = room_is_lit(gmcp->game, scene->holder);
        scene->services = services_in(gmcp->game, scene->holder);
    }
}

Scene *scene_watch(Gmcp *gmcp, const Object *holder)
{
    Scene *scene = map_get_id(&gmcp->scenes, holder->id);
    if (!scene) {
        scene = mem_new(sizeof *scene);
        *scene = (Scene){holder, .id = holder->id};
        map_put_id(&gmcp->scenes, holder->id, scene);
        scan(gmcp, scene);
    }
    scene->watchers++;
    return scene;
}

void scene_leave(Gmcp *gmcp, Scene *scene)
{
    if (!scene || --scene->watchers > 0)
        return;
    map_remove_id(&gmcp->scenes, scene->id);
    forget(&scene->players.now);
    forget(&scene->things.now);
    free(scene);
}

static bool reads_alike(const Entry *a, const Entry *b)
{
    return a->id == b->id && a->detail == b->detail && a->attributes == b->attributes &&
           value_equal(a->name, b->name);
}

static bool is_same(const Entry *a, const Entry *b)
{
    return reads_alike(a, b) && memcmp(&a->veil, &b->veil, sizeof a->veil) == 0;
}

static void compare(Roster *roster)
{
    const Entries *before = &roster->before, *now = &roster->now;
    size_t most = before->count < now->count ? before->count : now->count, start = 0, end = 0;
    while (start < most && is_same(&before->items[start], &now->items[start]))
        start++;
    while (start + end < most &&
           is_same(&before->items[before->count - 1 - end], &now->items[now->count - 1 - end]))
        end++;
    roster->same_at_start = start;
    roster->same_at_end = end;
}

void scene_rescan(Gmcp *gmcp, Scene *scene)
{
    scene->players = (Roster){.before = scene->players.now};
    scene->things = (Roster){.before = scene->things.now};
    scan(gmcp, scene);
    compare(&scene->players);
    compare(&scene->things);
}

void scene_settle(Scene *scene)
{
    forget(&scene->players.before);
    forget(&scene->things.before);
    scene->touched = false;
}

static void find_shown(Shown *shown, const Entries *entries, size_t start, size_t end, Eyes eyes)
{
    shown->count = 0;
    for (size_t i = start; i + end < entries->count; i++)
        if (eyes_see(eyes, &entries->items[i]))
            array_push(shown, &entries->items[i]);
}

Delta roster_delta(Gmcp *gmcp, const Roster *roster, bool touched, Eyes before, Eyes now)
{
    bool same_eyes = memcmp(&before.vision, &now.vision, sizeof now.vision) == 0;
    if (same_eyes && !touched)
        return (Delta){UNCHANGED, NULL};
    size_t start = same_eyes ? roster->same_at_start : 0, end = same_eyes ? roster->same_at_end : 0;
    Shown *was = &gmcp->shown[0], *is = &gmcp->shown[1];
    find_shown(was, touched ? &roster->before : &roster->now, start, end, before);
    find_shown(is, &roster->now, start, end, now);
    size_t first = 0, gone = was->count, come = is->count;
    for (; gone && come && reads_alike(was->items[first], is->items[first]); first++)
        gone--, come--;
    while (gone && come && reads_alike(was->items[first + gone - 1], is->items[first + come - 1]))
        gone--, come--;
    if (gone + come == 0)
        return (Delta){UNCHANGED, NULL};
    if (gone + come == 1)
        return come ? (Delta){ONE_ADDED, is->items[first]}
                    : (Delta){ONE_REMOVED, was->items[first]};
    if (gone == 1 && come == 1 && was->items[first]->id == is->items[first]->id)
        return (Delta){ONE_UPDATED, is->items[first]};
    return (Delta){SEVERAL_CHANGED, NULL};
}
