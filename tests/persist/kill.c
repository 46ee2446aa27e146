/* A game that passes coins around, killed at any moment: in a boot, a write or a checkpoint. */
#include "saved.h"

#include "loam/base/random.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLS = 40, PLAYERS = 3, COINS = 12, LAST_TURN = 1000000 };

/* The hall is object 1, and its weight counts the turns. The players follow it. */
enum { HALL = 1, FIRST_PLAYER };

static void set_up(const char *folder)
{
    Game *game = game_open(folder);
    Object *hall = game_add(game, "t:hall", NULL);
    for (int i = 0; i < PLAYERS; i++)
        game_add_record(game, "character", test_format("Player%c", 'a' + i), 0);
    for (int i = 0; i < COINS; i++)
        game_add(game, "t:coin", hall);
    game_close(game);
}

static Object *any_holder(Game *game, Random *random)
{
    ObjectId id = (ObjectId)random_between(random, HALL, HALL + PLAYERS);
    Object *holder = store_object(game->store, id);
    return holder ? holder : game_fetch(game, id);
}

static void play(const char *folder, Random random, atomic_llong *answered)
{
    Game *game = game_open(folder);
    game->settings->data.journal_bytes = 2000;
    Object *hall = store_object(game->store, HALL);
    for (int64_t turn = object_int(hall, F_WEIGHT) + 1; turn < LAST_TURN; turn++) {
        Object *giver = any_holder(game, &random), *taker = any_holder(game, &random);
        store_begin(game->store);
        if (giver->first && turn % 3) {
            store_move(game->store, giver->first, taker);
        } else if (giver->first) {
            store_destroy(game->store, giver->first);
            game_create(game, "t:coin", taker);
        }
        store_set_int(game->store, hall, F_WEIGHT, turn);
        if (taker != hall && turn % 7 == 0)
            store_unload(game->store, taker);
        store_commit(game->store);
        mailbox_deliver(game->mailbox);
        while (persist_flush(game->persist, game->now += 5))
            game_turn(game, 5);
        *answered = turn;
    }
}

static void assert_whole(const char *folder, int64_t answered)
{
    Game *game = game_open(folder);
    int64_t turn = object_int(store_object(game->store, HALL), F_WEIGHT);
    ck_assert_int_ge(turn, answered);
    ck_assert_int_le(turn, answered + KILLS);
    for (ObjectId id = FIRST_PLAYER; id < FIRST_PLAYER + PLAYERS; id++) {
        ck_assert_ptr_null(store_object(game->store, id));
        ck_assert_ptr_nonnull(game_fetch(game, id));
    }
    ck_assert_uint_eq(store_object_count(game->store), 1 + PLAYERS + COINS);
    ck_assert_str_eq(sqlite(folder, "SELECT count(*) FROM objects"),
                     test_format("%d\n", 1 + COINS));
    game_close(game);
}

TEST(a_killed_game_loses_and_doubles_nothing)
{
    const char *folder = test_path("data");
    set_up(folder);
    take_log();
    atomic_llong *answered =
        mmap(NULL, sizeof *answered, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(answered, MAP_FAILED);
    Random random = {.state = 3};
    for (int kills = 0; kills < KILLS; kills++) {
        /* Every fourth dies while it recovers from the one before. */
        int64_t target = *answered + (kills % 4 == 3 ? 0 : random_between(&random, 1, 600));
        pid_t child = fork();
        ck_assert_int_ge(child, 0);
        if (child == 0) {
            play(folder, random, answered);
            _exit(EXIT_FAILURE);
        }
        int status;
        while (*answered < target && waitpid(child, &status, WNOHANG) == 0)
            usleep(200);
        usleep((useconds_t)random_between(&random, 0, 8000));
        ck_assert_int_ge(*answered, target);
        kill(child, SIGKILL);
        ck_assert_int_eq(waitpid(child, &status, 0), child);
        ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        assert_whole(copy_folder(folder), *answered);
    }
}
