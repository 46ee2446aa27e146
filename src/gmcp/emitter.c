/* From a commit's changes and events to the topics that each client is owed. */
#include "internal.h"

/* Those of a character or a mob that change how it is listed, or the light that it gives. */
static const FieldId outward_fields[] = {
    F_NAME,  F_PRETITLE, F_LAST_NAME, F_POSTTITLE, F_AFFECTED,
    F_CLOAK, F_AFFECTS,  F_PROTECTED, F_BANK,      F_TRAINS,
};

static GmcpWatch *watch_of(const Gmcp *gmcp, const Object *object)
{
    return is_player(object) ? map_get_id(&gmcp->watches, object->id) : NULL;
}

static void owe(Gmcp *gmcp, GmcpWatch *watch, unsigned topics)
{
    if (!watch || !topics)
        return;
    if (!watch->due)
        array_push(&gmcp->owed, watch);
    watch->due |= topics;
}

/* For a change to the character itself. */
static void owe_own(Gmcp *gmcp, GmcpWatch *watch, unsigned topics)
{
    owe(gmcp, watch, topics);
    if (watch && (topics & 1U << ROOM_LISTS))
        watch->looks_again = true;
}

static void force(Gmcp *gmcp, GmcpWatch *watch, unsigned topics)
{
    owe_own(gmcp, watch, topics);
    if (watch)
        watch->forced |= topics;
}

static void touch(Gmcp *gmcp, Scene *scene)
{
    if (!scene || scene->touched)
        return;
    /* It must outlast those who leave it in this commit. */
    scene->watchers++;
    scene->touched = true;
    array_push(&gmcp->touched, scene);
}

/* Something has come, gone or changed in a holder. */
static void touch_holder(Gmcp *gmcp, const Object *holder)
{
    for (; holder && !is_room(holder); holder = holder->holder) {
        GmcpWatch *watch = watch_of(gmcp, holder);
        owe_own(gmcp, watch, ON_CARRYING);
        touch(gmcp, watch ? watch->carried : NULL);
    }
    if (holder)
        touch(gmcp, map_get_id(&gmcp->scenes, holder->id));
}

static void owe_room_info(Gmcp *gmcp, const Object *room)
{
    if (room)
        records_each (player, room)
            owe(gmcp, watch_of(gmcp, player), 1U << ROOM_INFO);
}

/* One room keeps the state of a door for both its sides, and a hidden door shows when it is open.
 */
static void note_room(Gmcp *gmcp, const Object *room)
{
    touch_holder(gmcp, room);
    owe_room_info(gmcp, room);
    const Ways *ways = world_ways(gmcp->game->world, room);
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++)
        if (exit->door_room == room->template && exit->built)
            owe_room_info(gmcp, room_object(exit->built));
}

static void note_change(Gmcp *gmcp, const Change *change)
{
    const Object *object = change->object;
    if (is_room(object)) {
        if (change->fields && object->life == OBJECT_LIVE)
            note_room(gmcp, object);
        return;
    }
    bool shows = change->what || object_is(object, &item_schema);
    unsigned topics = change->what & CHANGE_MOVED ? 1U << ROOM_INFO | 1U << ROOM_LISTS : 0;
    GmcpWatch *watch = watch_of(gmcp, object);
    force(gmcp, watch, topics);
    for (const FieldChange *field = change->fields; field; field = field->next) {
        if (field->field < GAME_FIELDS_END) {
            topics |= gmcp->shown_in[field->field];
            shows |= gmcp->seen_by_others[field->field];
        }
    }
    owe_own(gmcp, watch, topics);
    if (watch && (topics & 1U << CHAR_INVENTORY))
        touch(gmcp, watch->carried);
    if (!shows)
        return;
    touch_holder(gmcp, object->holder);
    if (change->old_holder != object->holder)
        touch_holder(gmcp, change->old_holder);
}

/* Any message may depend on a template, and an edit is rare. */
static void note_edit(Gmcp *gmcp)
{
    map_each (entry, &gmcp->watches)
        owe_own(gmcp, entry->value, ALL_TOPICS & ~(1U << UL_TIMERS));
    map_each (entry, &gmcp->scenes)
        touch(gmcp, entry->value);
}

static void note_event(Gmcp *gmcp, const ChangeSet *changes, const Event *event)
{
    if (event->kind == EVENT_TALK) {
        talk_tell_hearers(gmcp, changes, event);
    } else if (event->kind == EVENT_PULSE) {
        force(gmcp, watch_of(gmcp, event->actor), ON_PULSE);
    } else if (event->kind == EVENT_WRONG_WAY && watch_of(gmcp, event->actor)) {
        value_add_json(message_begin(gmcp), event->detail);
        message_send(gmcp, watch_of(gmcp, event->actor)->client, "Room.WrongDir");
    }
}

/* False for a room that its last watcher has just left. */
static bool is_watched(const Gmcp *gmcp, const Scene *scene)
{
    if (scene->holder->life != OBJECT_LIVE)
        return false;
    records_each (player, scene->holder)
        if (watch_of(gmcp, player))
            return true;
    return is_player(scene->holder);
}

static void rescan(Gmcp *gmcp, Scene *scene)
{
    if (!is_watched(gmcp, scene))
        return;
    bool lit = scene->lit;
    unsigned services = scene->services;
    scene_rescan(gmcp, scene);
    records_each (player, scene->holder) {
        GmcpWatch *watch = watch_of(gmcp, player);
        if (lit != scene->lit || services != scene->services)
            owe_own(gmcp, watch, 1U << ROOM_INFO | 1U << ROOM_LISTS);
        else
            owe(gmcp, watch, 1U << ROOM_LISTS);
    }
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Gmcp *gmcp = context;
    array_each (event, &changes->events) {
        GmcpClient *client = event->kind == EVENT_JOIN ? gmcp->client_of(event->actor) : NULL;
        if (client && event->actor->life == OBJECT_LIVE)
            force(gmcp, watch_open(gmcp, client, event->actor), ALL_TOPICS);
    }
    if (gmcp->watches.count == 0)
        return;
    if (changes->templates.count)
        note_edit(gmcp);
    array_each (change, &changes->changes)
        note_change(gmcp, change);
    array_each (event, &changes->events)
        note_event(gmcp, changes, event);
    array_each (scene, &gmcp->touched)
        rescan(gmcp, *scene);
    array_each (watch, &gmcp->owed)
        watch_tell(*watch);
    array_each (scene, &gmcp->touched) {
        scene_settle(*scene);
        scene_leave(gmcp, *scene);
    }
    gmcp->owed.count = gmcp->touched.count = 0;
}

Gmcp *gmcp_new(Game *game, GmcpClientOf *client_of, GmcpSend *send)
{
    Gmcp *gmcp = mem_new(sizeof *gmcp);
    gmcp->game = game;
    gmcp->client_of = client_of;
    gmcp->send = send;
    for (unsigned id = 0; id < TOPIC_COUNT; id++) {
        const Topic *topic = &gmcp_topics[id];
        for (const Member *member = topic->members; member && member->key; member++)
            gmcp->shown_in[member->field] |= 1U << id;
        for (size_t i = 0; i < COUNT_OF(topic->follows); i++)
            gmcp->shown_in[topic->follows[i]] |= 1U << id;
    }
    for (size_t i = 0; i < COUNT_OF(outward_fields); i++)
        gmcp->seen_by_others[outward_fields[i]] = true;
    store_listen(game->store, on_commit, gmcp);
    return gmcp;
}

void gmcp_free(Gmcp *gmcp)
{
    if (!gmcp)
        return;
    map_free(&gmcp->watches);
    map_free(&gmcp->scenes);
    array_free(&gmcp->owed);
    array_free(&gmcp->touched);
    array_free(&gmcp->shown[0]);
    array_free(&gmcp->shown[1]);
    buf_free(&gmcp->json);
    buf_free(&gmcp->text);
    buf_free(&gmcp->markup);
    free(gmcp);
}
