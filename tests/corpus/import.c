/* The stock worlds of tbaMUD and ROM: imported, counted, walked and played. */
#include "play.h"

#include "loam/game/combat.h"
#include "loam/import.h"
#include "loam/rules.h"

typedef struct {
    Play *play;
    Game *game;
    Seat *bot;
    Map rooms; /* Templates by their numbers. */
    const char *summary, *report;
} Imported;

static Imported import_stock(const char *world)
{
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    const char *source = test_format("%s/open/%s", getenv("LOAM_CORPUS"), world);
    Buf summary = {0}, error = {0};
    ck_assert_msg(import_world(source, test_path("areas"), &summary, &error), "%s", error.data);
    Imported it = {.play = play_open(test_path("areas")),
                   .summary = test_keep(summary.data),
                   .report = test_read(test_path("areas/import-report.txt"))};
    it.game = it.play->game;
    array_each (room, &it.game->world->rooms->templates)
        map_put_id(&it.rooms, (uint64_t)template_int(*room, F_NUM), *room);
    assert_lacks(it.report, "cannot be read");
    return it;
}

static void finish(Imported *it)
{
    map_free(&it->rooms);
    play_free(it->play);
}

/* ---- Facts ---- */

static Template *room_at(const Imported *it, int64_t number)
{
    Template *room = map_get_id(&it->rooms, (uint64_t)number);
    ck_assert_msg(room, "there is no room %lld", (long long)number);
    return room;
}

/* What the game has loaded, beside what the importer says that it wrote. */
static void assert_counts(const Imported *it, size_t rooms, size_t exits, const char *summary)
{
    size_t found = 0;
    array_each (room, &it->game->world->rooms->templates)
        found += room_ways(it->game->store, *room)->count;
    ck_assert_uint_eq(it->rooms.count, rooms);
    ck_assert_uint_eq(found, exits);
    assert_has(it->summary, summary);
}

/* North, east, south, west, up and down. */
static void assert_room(const Imported *it, int64_t number, const char *name, const int64_t *ways)
{
    ck_assert_str_eq(template_text(room_at(it, number), F_NAME), name);
    for (Direction direction = NORTH; ways && direction <= DOWN; direction++) {
        const Exit *exit = room_exit(it->game->store, room_at(it, number), direction);
        ck_assert_int_eq(exit ? template_int(exit->built, F_NUM) : -1, ways[direction]);
    }
}

static Template *key_of(const Imported *it, const Exit *exit)
{
    return kind_template(it->game->items, value_as_text(value_member(exit->record, "key")));
}

static const Exit *assert_locked(const Imported *it, int64_t room, Direction direction, int64_t to,
                                 const char *door, const char *key)
{
    const Exit *exit = room_exit(it->game->store, room_at(it, room), direction);
    ck_assert_int_eq(template_int(exit->built, F_NUM), to);
    ck_assert_int_eq(door_state(exit), DOOR_LOCKED);
    ck_assert_str_eq(door_name(exit), door);
    ck_assert_str_eq(template_id(key_of(it, exit)), key);
    return exit;
}

static void assert_equipped(const Imported *it, int64_t room, const char *mob_name,
                            const char *item_name, const char *slot)
{
    int found = 0;
    contents_each (mob, room_object(room_at(it, room)))
        contents_each (thing, mob)
            found += strcmp(object_text(mob, F_NAME), mob_name) == 0 &&
                     strcmp(object_text(thing, F_NAME), item_name) == 0 &&
                     strcmp(object_text(thing, F_SLOT), slot) == 0;
    ck_assert_msg(found > 0, "%s lacks %s", mob_name, item_name);
}

/* No limit has left a spawn short. */
static void assert_populated(const Imported *it)
{
    array_each (spawn, &it->game->world->spawns->templates)
        ck_assert_msg(!(*spawn)->first_instance, "%s has a vacancy", template_key(*spawn));
}

/* ---- Play ---- */

static void leave(Imported *it, Seat *seat)
{
    store_begin(it->game->store);
    game_leave(it->game, seat->character);
    store_commit(it->game->store);
}

/* Where a script has set a mob on the bot, or stunned it, another takes over. */
static void put_bot(Imported *it, int64_t room)
{
    const Object *her = it->bot->character;
    if (is_fighting(her) || object_int(her, F_ROUNDTIME_AT) || object_int(her, F_STUN_AT)) {
        leave(it, it->bot);
        it->bot = play_join(it->play, "Ana");
    }
    store_begin(it->game->store);
    world_put(it->game->world, it->bot->character, room_object(room_at(it, room)));
    store_commit(it->game->store);
}

static void buy_from_baker(Imported *it, const char *word, const char *name, int64_t price)
{
    Object *her = it->bot->character;
    put_bot(it, 3009);
    store_begin(it->game->store);
    store_set_int(it->game->store, her, F_GOLD, 1000);
    store_commit(it->game->store);
    shows(it->bot, "list", "a bread");
    shows(it->bot, test_format("buy %s", word), name);
    shows(it->bot, "inventory", name);
    ck_assert_int_eq(object_int(her, F_GOLD), 1000 - price);
}

static void unlock(Imported *it, int64_t room, Direction direction, const char *beyond)
{
    const char *way = directions[direction].name;
    put_bot(it, room);
    shows(it->bot, way, "is closed");
    hides(it->bot, test_format("unlock %s", way), "You unlock");
    store_begin(it->game->store);
    world_make(it->game->world,
               key_of(it, room_exit(it->game->store, room_at(it, room), direction)), 1,
               it->bot->character);
    store_commit(it->game->store);
    shows(it->bot, test_format("unlock %s", way), "You unlock");
    shows(it->bot, test_format("open %s", way), "You open");
    shows(it->bot, way, beyond);
}

/* Whether a new character with bare hands kills a new mob, in a quiet room. */
static bool beats(Imported *it, const char *mob_key, int64_t room)
{
    Store *store = it->game->store;
    Seat *seat = play_join(it->play, "Bo");
    Object *place = room_object(room_at(it, room));
    store_begin(store);
    world_put(it->game->world, seat->character, place);
    Template *kind = kind_template(it->game->mobs, mob_key);
    ObjectId mob = world_make(it->game->world, kind, 1, place)->id;
    store_commit(store);
    play_type(seat,
              test_format("kill %s", value_as_text(value_at(template_get(kind, F_KEYWORDS), 0))));
    assert_has(play_reply(seat), "You attack");
    for (int second = 0; second < 600 && is_fighting(seat->character); second++)
        play_wait(it->play, SECOND);
    /* A wimpy mob runs for its life. */
    bool has_won = seat->character->holder == place && !is_fighting(seat->character);
    store_begin(store);
    if (store_object(store, mob))
        world_remove(it->game->world, store_object(store, mob));
    store_commit(store);
    leave(it, seat);
    return has_won;
}

static void kill_for_a_corpse(Imported *it, const char *mob_key, int64_t room)
{
    ck_assert(beats(it, mob_key, room));
    put_bot(it, room);
    shows(it->bot, "look", "corpse");
}

/* ---- The walk ---- */

typedef struct {
    size_t steps, gated, diverted;
} Walk;

/* The bot opens each door as staff would. A script may bar its way, or carry it off. */
static void step(Imported *it, Template *from, const Exit *exit, Walk *walk)
{
    put_bot(it, template_int(from, F_NUM));
    if (exit->at_reset != DOOR_NONE) {
        store_begin(it->game->store);
        door_set(it->game->store, exit, DOOR_OPEN);
        store_commit(it->game->store);
    }
    play_type(it->bot, "stand");
    play_type(it->bot, directions[exit->direction].name);
    if (it->bot->character->holder == room_object(exit->built))
        walk->steps++;
    else if (exit->gated)
        walk->gated++;
    else
        walk->diverted++;
    if (!exit->gated)
        assert_lacks(play_reply(it->bot), "You cannot go");
    play_wait(it->play, SECOND / 10);
}

/* It steps once into each room that exits lead to from this one, and that it has not seen. */
static void walk_from(Imported *it, Template *first, Map *seen, Walk *walk)
{
    ARRAY(Template *) found = {0};
    array_push(&found, first);
    map_put_id(seen, (uintptr_t)first, first);
    put_bot(it, template_int(first, F_NUM));
    play_type(it->bot, "look");
    for (size_t next = 0; next < found.count; next++) {
        for (Direction direction = 0; direction < NO_DIRECTION; direction++) {
            const Exit *exit = room_exit(it->game->store, found.items[next], direction);
            if (!exit || map_get_id(seen, (uintptr_t)exit->built))
                continue;
            map_put_id(seen, (uintptr_t)exit->built, exit->built);
            array_push(&found, exit->built);
            step(it, found.items[next], exit, walk);
        }
    }
    array_free(&found);
}

/* From the start, and then from each room that only a script or a spell leads to. */
static Walk walk_world(Imported *it)
{
    Walk walk = {0};
    Map seen = {0};
    play_set(it->play, "world.spare", "on");
    walk_from(it, it->game->world->start, &seen, &walk);
    array_each (room, &it->game->world->rooms->templates)
        if (!map_get_id(&seen, (uintptr_t)*room))
            walk_from(it, *room, &seen, &walk);
    map_free(&seen);
    Value errors = rules_new_errors(it->game->rules);
    ck_assert_msg(value_count(errors) == 0, "%s", value_as_text(value_at(errors, 0)));
    value_release(errors);
    return walk;
}

TEST(tbamud_has_its_counts_and_landmarks_and_can_be_played)
{
    Imported it = import_stock("tbamud/world");
    assert_counts(&it, 12700, 29327 - 108, "tbaMUD world");
    assert_has(
        it.summary,
        "areas 189, rooms 12700, exits 29219, mobs 3705, items 4765, shops 330\n  resets 18514,");
    assert_has(it.summary, "scripts 1461,");
    ck_assert_int_gt(strtol(strstr(it.summary, "to rules ") + strlen("to rules "), NULL, 10),
                     1461 / 2);
    assert_has(it.report, " 108  An exit leads to no room");
    assert_has(it.report, "shp/12.shp: records in it: 4\n");
    assert_has(test_read(test_path("areas/northern-midgaard.scripts.txt")),
               "\"Mortal Greet\", from trg/30.trg:");
    assert_has(test_read(test_path("areas/northern-midgaard.scripts.txt")),
               "Owner: room 3001, The Temple Of Midgaard\n");

    ck_assert_ptr_eq(it.game->world->start, room_at(&it, 3001));
    assert_room(&it, 3001, "The Temple Of Midgaard", (int64_t[]){3054, 3063, 3005, 3000, -1, 3005});
    assert_room(&it, 0, "The Void", NULL);
    assert_room(&it, 2815, "Welcors ~~~ ~~~ furnace", NULL);
    room_at(&it, 65499);
    assert_locked(&it, 3110, EAST, 3111, "door", "3105");
    assert_locked(&it, 3111, WEST, 3110, "door", "3105");
    const Exit *grate = assert_locked(&it, 3129, SOUTH, 3150, "grate", "3106");
    ck_assert(value_as_bool(value_member(grate->record, "pickproof")));
    assert_equipped(&it, 3027, "the cityguard", "a long sword", "wield");
    assert_populated(&it);

    it.bot = play_join(it.play, "Ana");
    buy_from_baker(&it, "pastry", "a danish pastry", 7);
    unlock(&it, 3110, EAST, "Park Road");
    kill_for_a_corpse(&it, "newbie-zone:18602", 18600);
    Walk walk = walk_world(&it);
    ck_assert_uint_gt(walk.steps, 11900);
    ck_assert_uint_lt(walk.gated + walk.diverted, 60);
    finish(&it);
}

TEST(rom_has_its_counts_and_landmarks_and_can_be_played)
{
    Imported it = import_stock("rom24/area");
    assert_counts(&it, 3126, 7320 - 25, "ROM 2.4 world");
    assert_has(it.summary,
               "areas 48, rooms 3126, exits 7295, mobs 986, items 1266, shops 62\n  resets 5096,");
    assert_has(it.report, " 25  An exit leads to no room");

    ck_assert_ptr_eq(it.game->world->start, room_at(&it, 3001));
    assert_room(&it, 3001, "The Temple Of Mota", (int64_t[]){3054, -1, 3005, -1, 3700, -1});
    assert_room(&it, 3700, "Entrance to Mud School", NULL);
    assert_locked(&it, 3110, WEST, 3142, "door", "3120");
    assert_locked(&it, 3142, EAST, 3110, "door", "3120");
    assert_locked(&it, 3142, SOUTH, 3143, "door", "3137");
    assert_equipped(&it, 3001, "Hassan", "Hassan's scimitar", "wield");
    assert_equipped(&it, 3004, "the cityguard", "a standard issue sword", "wield");
    assert_equipped(&it, 3004, "the cityguard", "a standard issue vest", "body");
    assert_populated(&it);

    it.bot = play_join(it.play, "Ana");
    buy_from_baker(&it, "pie", "a big pot pie", 24);
    unlock(&it, 3142, SOUTH, "The Jail");
    kill_for_a_corpse(&it, "mud-school:3704", 3143);
    static const int pupils[] = {3702, 3703, 3705, 3706, 3709, 3710, 3711, 3712, 3713, 3720};
    for (size_t i = 0; i < COUNT_OF(pupils); i++)
        ck_assert_msg(beats(&it, test_format("mud-school:%d", pupils[i]), 3143), "mob %d won",
                      pupils[i]);
    ck_assert(!beats(&it, "midgaard:3060", 3143));
    Walk walk = walk_world(&it);
    ck_assert_uint_gt(walk.steps, 3000);
    ck_assert_uint_eq(walk.diverted, 0);
    finish(&it);
}
