/* The stock world of tbaMUD, imported and booted. */
#include "test.h"

#include "loam/area.h"
#include "loam/game.h"
#include "loam/import.h"

typedef struct {
    Settings *settings;
    Game *game;
} Imported;

static Imported boot_tbamud(void)
{
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    const char *source = test_format("%s/open/tbamud/world", getenv("LOAM_CORPUS"));
    Buf summary = {0}, error = {0};
    ck_assert_msg(import_world(source, test_path("areas"), &summary, &error), "%s", error.data);
    buf_free(&summary);

    Settings *settings = settings_new();
    Game *game = game_new(settings, 1);
    Faults faults = {0};
    area_load_folder(game->store, test_path("areas"), &faults);
    faults_print(&faults);
    ck_assert_uint_eq(faults.errors.count + faults.warnings.count, 0);
    ck_assert(world_choose_start(game->world, &error));
    store_begin(game->store);
    world_boot(game->world);
    store_commit(game->store);
    return (Imported){settings, game};
}

static Template *room_numbered(const Game *game, int64_t number)
{
    array_each (room, &game->world->rooms->templates)
        if (template_int(*room, F_NUM) == number)
            return *room;
    ck_abort_msg("there is no room %lld", (long long)number);
}

static int64_t number_towards(const Game *game, int64_t from, Direction direction)
{
    const Exit *exit = room_exit(game->store, room_numbered(game, from), direction);
    return exit ? template_int(exit->built, F_NUM) : -1;
}

static void assert_locked(const Game *game, int64_t room, Direction direction, const char *door,
                          const char *key_name)
{
    const Exit *exit = room_exit(game->store, room_numbered(game, room), direction);
    ck_assert_int_eq(door_state(exit), DOOR_LOCKED);
    ck_assert_str_eq(door_name(exit), door);
    Template *key = kind_template(game->items, value_as_text(value_member(exit->record, "key")));
    ck_assert_str_eq(template_text(key, F_NAME), key_name);
}

static void check_counts(const Game *game)
{
    size_t exits = 0;
    int64_t highest = 0;
    array_each (room, &game->world->rooms->templates) {
        exits += room_ways(game->store, *room)->count;
        highest = max_int(highest, template_int(*room, F_NUM));
    }
    ck_assert_uint_eq(game->world->areas->templates.count, 189);
    ck_assert_uint_eq(game->world->rooms->templates.count, 12700);
    ck_assert_uint_eq(exits, 29327 - 108);
    ck_assert_uint_eq(game->mobs->templates.count, 3705);
    ck_assert_uint_eq(game->items->templates.count, 4765);
    ck_assert_int_eq(highest, 65499);
}

static void check_rooms_and_doors(const Game *game)
{
    ck_assert_str_eq(template_key(game->world->start), "northern-midgaard:3001");
    ck_assert_str_eq(template_text(game->world->start, F_NAME), "The Temple Of Midgaard");
    static const int64_t from_temple[] = {3054, 3063, 3005, 3000, -1, 3005};
    for (Direction direction = NORTH; direction <= DOWN; direction++)
        ck_assert_int_eq(number_towards(game, 3001, direction), from_temple[direction]);
    ck_assert_str_eq(template_text(room_numbered(game, 0), F_NAME), "The Void");
    ck_assert_str_eq(template_text(room_numbered(game, 2815), F_NAME), "Welcors ~~~ ~~~ furnace");

    ck_assert_int_eq(number_towards(game, 3110, EAST), 3111);
    assert_locked(game, 3110, EAST, "door", "an iron key");
    assert_locked(game, 3111, WEST, "door", "an iron key");
    ck_assert_int_eq(number_towards(game, 3129, SOUTH), 3150);
    assert_locked(game, 3129, SOUTH, "grate", "a rusty key");
}

static void check_population(const Game *game)
{
    int armed_guards = 0;
    contents_each (mob, room_object(room_numbered(game, 3027)))
        contents_each (thing, mob)
            armed_guards += strcmp(object_text(mob, F_NAME), "the cityguard") == 0 &&
                            strcmp(template_key(thing->template), "northern-midgaard:3022") == 0 &&
                            strcmp(object_text(thing, F_SLOT), "wield") == 0;
    ck_assert_int_ge(armed_guards, 1);

    /* No limit has left a spawn short, and a reset of the untouched world adds nothing. */
    array_each (spawn, &game->world->spawns->templates)
        ck_assert_msg(!(*spawn)->first_instance, "%s has a vacancy", template_key(*spawn));
    size_t at_boot = store_object_count(game->store);
    store_begin(game->store);
    array_each (area, &game->world->areas->templates)
        world_reset_area(game->world, *area, true);
    store_commit(game->store);
    ck_assert_uint_eq(store_object_count(game->store), at_boot);
}

TEST(tbamud_imports_with_its_counts_and_its_landmarks)
{
    Imported imported = boot_tbamud();
    check_counts(imported.game);
    check_rooms_and_doors(imported.game);
    check_population(imported.game);
    game_free(imported.game);
    settings_free(imported.settings);

    const char *report = test_read(test_path("areas/import-report.txt"));
    assert_has(report, " 108  An exit leads to no room");

    assert_has(report, "shp/12.shp: records in it: 4\n");
    assert_lacks(report, "cannot be read");
}
