/* Players pass things around while the server is killed, again and again. The test keeps its own
 * record of who holds what, from the answers alone, and compares it with what players then see. */
#include "server.h"
#include "test.h"

#include "loam/base/clock.h"
#include "loam/base/file.h"
#include "loam/base/random.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLS = 100, PLAYERS = 5, COINS = 30 };
/* The holders, after the players. */
enum { FLOOR = PLAYERS, IN_CHEST, IN_BAG, HOLDERS };
enum { BAG, COIN, THINGS = 10 };

static const char *const names[PLAYERS] = {"Ana", "Bo", "Cy", "Di", "Ed"};
static const char *const things[THINGS] = {"bag",  "coin",  "drum",    "fiddle", "gong",
                                           "harp", "kazoo", "marimba", "oboe",   "tuba"};

typedef struct {
    int count[THINGS][HOLDERS];
} Holdings;

typedef struct {
    int thing, from, to, count; /* The count is 0 where nothing moves. */
} Move;

/* Each has one line under way at most, and no two lines concern the same thing. So the order in
 * which the server takes them does not matter. */
typedef struct {
    Client *client;
    const char *awaited; /* The answer to that line, or NULL. */
    Move move;
    bool has_quit;
} Player;

typedef struct {
    Random random;
    Loam *loam;
    Player players[PLAYERS];
    Holdings answered;
    int moves, unanswered_kept, unanswered_lost, kills_in_checkpoints;
} Trial;

static void write_world(void)
{
    Buf items = {0}, spawns = {0};
    for (int i = 0; i < THINGS; i++) {
        const char *nature = i == BAG ? ", 'capacity': 999" : i == COIN ? ", 'stacks': true" : "";
        buf_format(&items, ", '%s': {'name': 'a %s'%s}", things[i], things[i], nature);
        buf_format(&spawns, ", {'item': '%s', 'in': 'hall', 'count': %d}", things[i],
                   i == COIN ? COINS : 1);
    }
    test_write_json(
        "world/hall.json",
        test_format("{'format': 1, 'id': 'hall', 'name': 'Hall', 'reset': 'never',"
                    " 'rooms': {'hall': {'num': 1, 'name': 'The Hall', 'storage': true}},"
                    " 'items': {'chest': {'name': 'a chest', 'fixed': true, 'capacity': 999}%s},"
                    " 'spawns': [{'item': 'chest', 'in': 'hall'}%s]}",
                    items.data, spawns.data));
    buf_free(&items);
    buf_free(&spawns);
}

static int draw(Trial *trial, int count)
{
    return (int)random_between(&trial->random, 0, count - 1);
}

static void apply(Holdings *holdings, Move move)
{
    holdings->count[move.thing][move.from] -= move.count;
    holdings->count[move.thing][move.to] += move.count;
}

/* ---- Playing ---- */

static bool is_in_use(const Trial *trial, int thing)
{
    for (const Player *player = trial->players; player < trial->players + PLAYERS; player++) {
        Move move = player->move;
        if (move.count &&
            (move.thing == thing || (thing == BAG && (move.from == IN_BAG || move.to == IN_BAG))))
            return true;
    }
    return false;
}

static bool is_possible(const Trial *trial, int who, Move move)
{
    const int *bag = trial->answered.count[BAG];
    bool needs_bag = move.from == IN_BAG || move.to == IN_BAG;
    if (needs_bag && (move.thing == BAG || is_in_use(trial, BAG) || !(bag[who] || bag[FLOOR])))
        return false;
    return !is_in_use(trial, move.thing) && trial->answered.count[move.thing][move.from] > 0 &&
           (move.from == who ? move.to != who : move.from >= FLOOR) &&
           !(move.thing == BAG && move.to == IN_CHEST);
}

static void send_move(Player *player, int who, Move move)
{
    const char *thing =
        move.thing == COIN ? test_format("%d coin", move.count) : things[move.thing];
    const char *container = move.from == IN_BAG || move.to == IN_BAG ? "bag" : "chest";
    player->move = move;
    if (move.to == who) {
        client_line(player->client, "get %s %s %s", thing, move.from == FLOOR ? "" : "from",
                    move.from == FLOOR ? "" : container);
        player->awaited = "You get ";
    } else if (move.to == FLOOR) {
        client_line(player->client, "drop %s", thing);
        player->awaited = "You drop ";
    } else if (move.to > FLOOR) {
        client_line(player->client, "put %s in %s", thing, container);
        player->awaited = "You put ";
    } else {
        client_line(player->client, "give %s to %s", thing, names[move.to]);
        player->awaited = "You give ";
    }
}

static void send_any_move(Trial *trial, int who)
{
    Player *player = &trial->players[who];
    for (int tries = 0; tries < 200 && !player->awaited; tries++) {
        Move move = {draw(trial, 4) ? draw(trial, THINGS) : COIN, .from = draw(trial, HOLDERS)};
        move.to = move.from == who ? draw(trial, HOLDERS) : who;
        if (is_possible(trial, who, move)) {
            move.count = 1 + draw(trial, trial->answered.count[move.thing][move.from]);
            send_move(player, who, move);
        }
    }
}

static void send_something(Trial *trial, int who)
{
    Player *player = &trial->players[who];
    if (player->has_quit || draw(trial, 40) == 0) {
        loam_hang_up(trial->loam, player->client);
        *player = (Player){loam_dial(trial->loam, NULL), .awaited = "Welcome back"};
        client_line(player->client, "connect %s " TEST_PASSWORD, names[who]);
    } else if (draw(trial, 15) == 0) {
        client_line(player->client, "quit");
        *player = (Player){player->client, "Goodbye", .has_quit = true};
    } else {
        send_any_move(trial, who);
    }
}

static bool take_answer(Trial *trial, Player *player)
{
    client_poll(player->client);
    const char *text = buf_text(&player->client->text) + player->client->text_read;
    bool done = player->awaited && strstr(text, player->awaited);
    if (!done && !strstr(text, "Nobody else here"))
        return false;
    if (done) {
        apply(&trial->answered, player->move);
        trial->moves += player->move.count > 0;
    }
    player->client->text_read = player->client->text.length;
    player->awaited = NULL;
    player->move = (Move){0};
    return true;
}

static void play(Trial *trial, int lines)
{
    while (lines > 0) {
        struct pollfd sockets[PLAYERS];
        for (int who = 0; who < PLAYERS; who++) {
            Player *player = &trial->players[who];
            if (!player->awaited)
                send_something(trial, who);
            sockets[who] = (struct pollfd){player->awaited ? player->client->fd : -1, POLLIN, 0};
        }
        ck_assert_msg(poll(sockets, PLAYERS, 60 * SECOND) > 0, "a line had no answer");
        for (Player *player = trial->players; player < trial->players + PLAYERS; player++) {
            lines -= take_answer(trial, player);
            if (player->client->closed && player->awaited)
                ck_abort_msg("a connection closed:\n%.5000s", loam_log(trial->loam));
        }
    }
}

/* The server is quicker than the test, and would mostly be killed while idle. So it is held until
 * it has work, and killed some way into that. */
static void kill_at_work(Trial *trial)
{
    Program *server = trial->loam->program;
    kill(server->pid, SIGSTOP);
    ck_assert_int_eq(waitpid(server->pid, NULL, WUNTRACED), server->pid);
    for (int who = 0; who < PLAYERS; who++)
        if (!trial->players[who].has_quit)
            send_any_move(trial, who);
    int micros = draw(trial, 1 << (4 + draw(trial, 7)));
    kill(server->pid, SIGCONT);
    for (int64_t end = clock_micros() + micros; clock_micros() < end;)
        continue;
    program_end(server, SIGKILL);
}

/* An answer that was sent before the kill counts, even if it is read only afterwards. */
static void kill_server(Trial *trial)
{
    kill_at_work(trial);
    for (Player *player = trial->players; player < trial->players + PLAYERS; player++) {
        size_t read = player->client->text_read;
        client_wait_close(player->client);
        player->client->text_read = read;
        take_answer(trial, player);
    }
    assert_lacks(loam_kill(trial->loam), " error: ");

    /* A checkpoint starts a second segment when it begins, and removes the first when it ends. */
    FileNames segments = {0};
    Buf error = {0};
    ck_assert(folder_list(test_path("data/journal"), ".log", &segments, &error));
    trial->kills_in_checkpoints += segments.count > 1;
    file_names_free(&segments);
}

/* ---- Counting ---- */

static void count_listed(Holdings *seen, int holder, Client *client, const char *command)
{
    client_line(client, "%s", command);
    client_line(client, "score");
    const char *text = client_wait_text(client, "Level");
    for (int thing = 0; thing < THINGS; thing++) {
        const char *line =
            test_format(holder == FLOOR ? "\nA %s lies here." : "\n  a %s", things[thing]);
        for (const char *at = text; (at = strstr(at, line));) {
            at += strlen(line);
            seen->count[thing][holder] += strncmp(at, " (x", 3) ? 1 : (int)strtol(at + 3, NULL, 10);
        }
    }
}

static Holdings count_everything(Trial *trial)
{
    Holdings seen = {0};
    Client *by_the_bag = trial->players[0].client;
    for (int who = 0; who < PLAYERS; who++) {
        count_listed(&seen, who, trial->players[who].client, "inventory");
        by_the_bag = seen.count[BAG][who] ? trial->players[who].client : by_the_bag;
    }
    count_listed(&seen, FLOOR, by_the_bag, "look");
    count_listed(&seen, IN_CHEST, by_the_bag, "look in chest");
    count_listed(&seen, IN_BAG, by_the_bag, "look in bag");
    return seen;
}

static bool agree_on(const Holdings *a, const Holdings *b, int thing)
{
    return memcmp(a->count[thing], b->count[thing], sizeof a->count[thing]) == 0;
}

static void compare(Trial *trial, const Move unanswered[PLAYERS], int kills)
{
    Holdings seen = count_everything(trial);
    for (const Move *move = unanswered; move < unanswered + PLAYERS; move++) {
        if (move->count && agree_on(&seen, &trial->answered, move->thing)) {
            trial->unanswered_lost++;
        } else if (move->count) {
            apply(&trial->answered, *move);
            trial->unanswered_kept++;
        }
    }
    for (int thing = 0; thing < THINGS; thing++)
        for (int holder = 0; holder < HOLDERS; holder++)
            ck_assert_msg(seen.count[thing][holder] == trial->answered.count[thing][holder],
                          "after kill %d, holder %d has %d of the %s, not %d", kills, holder,
                          seen.count[thing][holder], things[thing],
                          trial->answered.count[thing][holder]);
}

static void start_and_compare(Trial *trial, int kills)
{
    LoamOptions options = {
        kills % 4 == 3 ? LOAM_POLL : LOAM_ASAN, test_path("world"),
        .args = WORDS("--set", "data.journal_bytes=1000", "--set", "data.checkpoint_every=100ms")};
    /* Some recoveries are killed too. */
    if (kills > 0 && draw(trial, 4) == 0) {
        Program *recovering = loam_launch(options);
        usleep((useconds_t)draw(trial, 40000));
        ck_assert_int_eq(program_end(recovering, SIGKILL).status, 128 + SIGKILL);
    }
    trial->loam = loam_start_with(options);
    Move unanswered[PLAYERS];
    for (int who = 0; who < PLAYERS; who++) {
        unanswered[who] = trial->players[who].move;
        trial->players[who] =
            (Player){.client = (kills ? loam_connect : loam_create)(trial->loam, names[who], NULL)};
    }
    compare(trial, unanswered, kills);
}

TEST(a_hundred_kills_lose_no_answered_command_and_double_nothing)
{
    Trial trial = {.random.state = 1};
    write_world();
    for (int thing = 0; thing < THINGS; thing++)
        trial.answered.count[thing][FLOOR] = thing == COIN ? COINS : 1;
    for (int kills = 0; kills < KILLS; kills++) {
        start_and_compare(&trial, kills);
        play(&trial, draw(&trial, 400));
        kill_server(&trial);
    }
    start_and_compare(&trial, KILLS);
    loam_stop(trial.loam);

    /* Nothing is left where no player could see it. */
    Ran ran = program_run("sqlite3", "-init", "/dev/null", test_path("data/loam.db"),
                          "SELECT sum(count) FROM objects WHERE kind = 'item'");
    ck_assert_str_eq(ran.out, test_format("%d\n", THINGS + COINS));
    printf("%d kills, %d of them in a checkpoint; %d moves answered; of those unanswered, %d kept "
           "and %d not\n",
           KILLS, trial.kills_in_checkpoints, trial.moves, trial.unanswered_kept,
           trial.unanswered_lost);
    ck_assert_int_gt(trial.moves, 50 * KILLS);
    ck_assert_int_gt(trial.kills_in_checkpoints, 0);
}
