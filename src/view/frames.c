/* Each tick, what came into each view, what changed in it and what left. */
#include "touched.h"

typedef struct {
    ObjectId id;
    Value label; /* Kept, because one that has left can no longer be asked. */
} Member;

typedef ARRAY(Member) Members; /* By rising id. */

struct Viewer {
    Object *hero;
    void *owner;
    size_t index;
    bool is_new;
    Buf acks, refusals, news; /* Each holds the items of a list. */
    Members seen[];           /* By view. */
};

struct Views {
    Realm *realm;
    Touches touches;
    ARRAY(Viewer *) viewers;
    /* Scratch space. */
    Objects candidates;
    Members next, left;
    Buf frame, entered, updated, gone, changed_views;
};

Views *views_new(Realm *realm)
{
    Views *views = mem_new(sizeof *views);
    views->touches.realm = views->realm = realm;
    store_listen(realm->store, touches_note, &views->touches);
    return views;
}

void views_free(Views *views)
{
    if (!views)
        return;
    touches_free(&views->touches);
    array_free(&views->viewers);
    array_free(&views->candidates);
    array_free(&views->next);
    array_free(&views->left);
    Buf *bufs[] = {&views->frame, &views->entered, &views->updated, &views->gone,
                   &views->changed_views};
    for (size_t i = 0; i < COUNT_OF(bufs); i++)
        buf_free(bufs[i]);
    free(views);
}

Viewer *views_add(Views *views, Object *hero, void *owner)
{
    Viewer *viewer = mem_new(sizeof *viewer + views->realm->views.count * sizeof(Members));
    *viewer = (Viewer){hero, owner, views->viewers.count, .is_new = true};
    array_push(&views->viewers, viewer);
    return viewer;
}

void views_remove(Views *views, Viewer *viewer)
{
    Viewer *last = views->viewers.items[--views->viewers.count];
    views->viewers.items[last->index = viewer->index] = last;
    for (size_t view = 0; view < views->realm->views.count; view++) {
        array_each (member, &viewer->seen[view])
            value_release(member->label);
        array_free(&viewer->seen[view]);
    }
    buf_free(&viewer->acks);
    buf_free(&viewer->refusals);
    buf_free(&viewer->news);
    free(viewer);
}

void viewer_ack(Viewer *viewer, int64_t seq)
{
    json_add_comma(&viewer->acks);
    buf_add_int(&viewer->acks, seq);
}

void viewer_refuse(Viewer *viewer, int64_t seq, const char *name, const char *reason)
{
    Buf *out = &viewer->refusals;
    json_add_comma(out);
    buf_add_char(out, '{');
    json_add_int_member(out, "seq", seq);
    json_add_text_member(out, "name", name);
    json_add_text_member(out, "reason", reason);
    buf_add_char(out, '}');
}

void viewer_hear(Viewer *viewer, const Buf *news_json)
{
    json_add_comma(&viewer->news);
    buf_add_bytes(&viewer->news, news_json->data, news_json->length);
}

static void add_if_in_world(Views *views, ObjectId id)
{
    Object *entity = store_object(views->realm->store, id);
    if (entity && entity->holder == views->realm->world->map)
        array_push(&views->candidates, entity);
}

/* Sorted, and perhaps with repeats. */
static void gather(Views *views, const Viewer *viewer, size_t view, bool asks_anew)
{
    const ViewRule *rule = &views->realm->views.items[view];
    views->candidates.count = 0;
    if (rule->reach >= 0 || viewer->is_new || (asks_anew && rule->asks_more)) {
        view_find_candidates(views->realm, rule, viewer->hero, &views->candidates);
    } else {
        array_each (member, &viewer->seen[view])
            add_if_in_world(views, member->id);
        array_each (touch, &views->touches.list)
            add_if_in_world(views, touch->id);
    }
    objects_sort(&views->candidates);
}

/* A hero that is not kept, and has left and come back within a tick, enters under its old id. */
static void add_leavers(Views *views)
{
    array_each (member, &views->left) {
        const Object *namesake = world_labelled(views->realm->world, value_as_text(member->label));
        bool replaced = false;
        if (namesake && namesake->id != member->id)
            array_each (now, &views->next)
                replaced |= now->id == namesake->id;
        if (!replaced) {
            json_add_comma(&views->gone);
            value_add_json(&views->gone, member->label);
        }
        value_release(member->label);
    }
}

/* Walks what it saw and what it might see side by side. */
static void compare(Views *views, Viewer *viewer, size_t view, bool asks_anew)
{
    Realm *realm = views->realm;
    const Members *seen = &viewer->seen[view];
    size_t at = 0;
    views->next.count = views->left.count = 0;
    array_each (candidate, &views->candidates) {
        Object *entity = *candidate;
        if ((candidate > views->candidates.items && candidate[-1] == entity) ||
            !realm_looks(realm, entity))
            continue;
        while (at < seen->count && seen->items[at].id < entity->id)
            array_push(&views->left, seen->items[at++]);
        bool was_seen = at < seen->count && seen->items[at].id == entity->id;
        Touch *touch = touches_find(&views->touches, entity->id);
        if (realm->views.items[view].asks_more &&
            !(asks_anew || touch ? realm_view_holds(realm, view, entity, viewer->hero) : was_seen))
            continue;
        if (was_seen) {
            array_push(&views->next, seen->items[at++]);
            if (touch)
                touches_add_update(&views->touches, &views->updated, touch, entity,
                                   entity == viewer->hero);
        } else {
            array_push(&views->next, (Member){entity->id, world_new_label(realm->world, entity)});
            json_add_comma(&views->entered);
            view_add_entity(&views->entered, realm, entity, entity == viewer->hero);
        }
    }
    while (at < seen->count)
        array_push(&views->left, seen->items[at++]);
    add_leavers(views);
    Members before = *seen;
    viewer->seen[view] = views->next;
    views->next = before;
}

/* Empties the items. */
static void add_list(Buf *out, const char *key, Buf *items)
{
    json_add_key(out, key);
    buf_add_char(out, '[');
    buf_add_bytes(out, items->data, items->length);
    buf_add_char(out, ']');
    buf_clear(items);
}

static void add_changed_views(Views *views, Viewer *viewer)
{
    Buf *out = &views->changed_views;
    bool asks_anew = viewer->is_new || touches_find(&views->touches, viewer->hero->id);
    for (size_t view = 0; view < views->realm->views.count; view++) {
        gather(views, viewer, view, asks_anew);
        compare(views, viewer, view, asks_anew);
        if (views->entered.length + views->updated.length + views->gone.length == 0)
            continue;
        json_add_key(out, views->realm->views.items[view].name);
        buf_add_char(out, '{');
        add_list(out, "enter", &views->entered);
        add_list(out, "update", &views->updated);
        add_list(out, "leave", &views->gone);
        buf_add_char(out, '}');
    }
    viewer->is_new = false;
}

void views_send(Views *views, bool even_empty, FrameReady *ready)
{
    Buf *out = &views->frame, *changed = &views->changed_views;
    array_each (entry, &views->viewers) {
        Viewer *viewer = *entry;
        buf_clear(changed);
        if (viewer->is_new || views->touches.list.count > 0)
            add_changed_views(views, viewer);
        if (!even_empty &&
            changed->length + viewer->acks.length + viewer->refusals.length + viewer->news.length ==
                0)
            continue;
        buf_clear(out);
        buf_add(out, "{\"type\":\"tick\"");
        json_add_int_member(out, "tick", store_tick(views->realm->store));
        add_list(out, "ack", &viewer->acks);
        add_list(out, "refused", &viewer->refusals);
        buf_add(out, ",\"views\":{");
        buf_add_bytes(out, changed->data, changed->length);
        buf_add_char(out, '}');
        add_list(out, "events", &viewer->news);
        buf_add_char(out, '}');
        ready(viewer->owner, out);
    }
    touches_clear(&views->touches);
}
