/* The stock world: played through, and played at random. */
#include "play.h"

#include "loam/base/random.h"

static void follow(Seat *seat, const char *const steps[][2])
{
    for (; (*steps)[0]; steps++)
        shows(seat, (*steps)[0], (*steps)[1]);
}

static const char *const to_the_lamp_room[][2] = {
    {"read sign", "Try the heron."},
    {"ladder", "Under the Jetty"},
    {"e", "The Reed Bed"},
    {"get all nest", "You get a brass key from the heron's nest."},
    {"w", "Under the Jetty"},
    {"ladder", "The Ferry Jetty"},
    {"n", "A grey goose considers your ankles. (x3)"},
    {"ne", "The Chalk Path"},
    {"open door", "You open the oak door."},
    {"n", "The Foot of the Lighthouse"},
    {"unlock hatch", "You unlock the iron hatch."},
    {"open hatch", "You open the iron hatch."},
    {"u", "A small tin key hangs on a nail."},
    {0},
};

TEST(the_spyglass_can_be_won)
{
    static const char *const onwards[][2] = {
        {"get key", "You get a small tin key."},
        {"chain", "The Chalk Path"},
        {"sw", "The Village Green"},
        {"w", "The Wick and Whistle"},
        {"open trapdoor", "You open the trapdoor."},
        {"d", "[Exits: up]"},
        {"look rack", "It might open."},
        {"open rack", "You open the bottle rack."},
        {"s", "The Smugglers' Cave"},
        {"unlock chest", "You unlock a sea chest."},
        {"open chest", "You open a sea chest."},
        {"get spyglass chest", "You get a dented spyglass from a sea chest."},
        {"look spyglass", "build a world of your own"},
        {0},
    };
    Play *play = play_open("areas");
    Seat *ana = play_join(play, "Ana");
    follow(ana, to_the_lamp_room);
    follow(ana, onwards);
    play_free(play);
}

TEST(a_newcomer_can_earn_a_living)
{
    static const char *const to_the_pit[][2] = {
        {"n", "The Village Green"},
        {"drink", "You drink water from the village pump."},
        {"nw", "The Drill Yard"},
        {"train weapons", "You now have rank 1 in weapons."},
        {"get cudgel rack", "You get an ash cudgel"},
        {"wield cudgel", "You wield an ash cudgel."},
        {"se", "The Village Green"},
        {"ne", "The Chalk Path"},
        {"e", "The Mouth of the Chalk Pit"},
        {"kill rat", "You attack a chalk rat!"},
        {0},
    };
    static const char *const to_market[][2] = {
        {"get all corpse", "You get a chalky rat pelt"},
        {"score", "Experience 400/500"},
        {"w", "The Chalk Path"},
        {"sw", "The Village Green"},
        {"e", "The Chandler's"},
        {"sell pelt", "for 2 gold."},
        {"w", "The Village Green"},
        {"n", "The Counting House"},
        {"deposit 1", "and have 1 in the bank."},
        {0},
    };
    Play *play = play_open("areas");
    Seat *ana = play_join(play, "Ana");
    follow(ana, to_the_pit);
    play_wait(play, 4 * MINUTE);
    follow(ana, to_market);
    play_free(play);
}

TEST(a_reset_shuts_nobody_in_the_lamp_room)
{
    Play *play = play_open("areas");
    Seat *ana = play_join(play, "Ana");
    follow(ana, to_the_lamp_room);
    play_wait(play, 10 * MINUTE);
    answers(ana, "unlock hatch", "You unlock the iron hatch.");
    play_type(ana, "drop all");
    shows(ana, "chain", "The Chalk Path");
    play_free(play);
}

#define any_of(random, words) (words)[random_between(random, 0, COUNT_OF(words) - 1)]

static void add_random_line(Buf *line, Random *random)
{
    static const char *const moves[] = {"n", "s", "s", "e", "w", "w", "ladder", "stand"};
    static const char *const passes[] = {"get", "get", "drop", "put", "give"};
    static const char *const others[] = {"open", "open", "close", "lock", "unlock", "look", "go",
                                         "tell", "'",    "help",  "who",  "sit",    "i",    "é"};
    static const char *const things[] = {
        "all", "all",  "all.coin", "2.bag", "2 candles",
        "key", "coin", "bag",      "bag",   "door",
        "in",  "%n",   "0.",       "日本",  "99999999999999999999 coin"};
    static const char *const places[] = {"",         "",        "",      "",       "bag", "in bag",
                                         "from bag", "all.bag", "2.bag", "basket", "ana", "to bo",
                                         "cy",       "goose",   "me",    "n"};
    int64_t sort = random_between(random, 0, 39);
    const char *verb = sort == 0   ? any_of(random, moves)
                       : sort < 10 ? any_of(random, others)
                                   : any_of(random, passes);
    const char *thing = any_of(random, things);
    buf_clear(line);
    buf_format(line, "%s %s %s", verb, thing, any_of(random, places));
}

static Seat *join_laden(Play *play, const char *name)
{
    Seat *seat = play_join_as(play, name, (Player){.role = ROLE_BUILDER});
    const char *loads[] = {"satchel 2", "coin 9", "candle 40", "tin-key"};
    for (size_t i = 0; i < COUNT_OF(loads); i++)
        shows(seat, test_format("load item %s", loads[i]), "You conjure");
    return seat;
}

/* Those that are somewhere. */
static int64_t count_items(const Play *play)
{
    int64_t count = 0;
    array_each (item, &play->game->items->templates) {
        for (Object *thing = (*item)->first_instance; thing; thing = thing->next_instance)
            count += world_room_of(thing) ? object_count(thing) : 0;
    }
    return count;
}

static bool is_refusal(const char *reply)
{
    static const char *const signs[] = {
        "You cannot",  "You see no",  "You are not", "There is no",  "Type it",        "Nobody",
        " is closed.", " is already", " only ",      "will not fit", "not a container"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(reply, signs[i]))
            return !strchr(reply, '\n');
    return false;
}

TEST(random_play_makes_and_loses_nothing)
{
    int refused = 0, passed = 0;
    Buf line = {0};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        Random random = {seed, 0};
        Play *play = play_open("areas");
        Seat *seats[] = {join_laden(play, "Ana"), join_laden(play, "Bo"), join_laden(play, "Cy")};
        int64_t items = count_items(play);
        for (int turn = 1; turn <= 3000; turn++) {
            add_random_line(&line, &random);
            const char *reply = play_ask(any_of(&random, seats), line.data);
            bool is_refused = is_refusal(reply);
            if (!*reply || (is_refused && play->changes) || count_items(play) != items)
                ck_abort_msg("seed %d, turn %d: %s\n%s", (int)seed, turn, line.data, reply);
            refused += is_refused;
            passed += strpbrk(buf_text(&play->events),
                              (char[]){EVENT_GET, EVENT_DROP, EVENT_PUT, EVENT_GIVE, 0}) != NULL;
            if (turn % 500 == 0) {
                play_wait(play, 20 * MINUTE);
                items = count_items(play);
            }
        }
        play_free(play);
    }
    buf_free(&line);
    ck_assert_int_gt(refused, 5000);
    ck_assert_int_gt(passed, 1000);
}
