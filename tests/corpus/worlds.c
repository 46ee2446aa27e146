/* What the specification says of its three worlds, over real WebSockets. */
#include "table.h"

#define NORTH "{'dir':'north'}"
#define EAST "{'dir':'east'}"
#define WEST "{'dir':'west'}"

static Table *open_world(const char *name)
{
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    return table_open(.world = test_format("%s/%s/%s.server.q", getenv("LOAM_CORPUS"), name, name));
}

static void close_world(Table *table)
{
    assert_json(table_peek(table, "errors"), "[]");
    table_close(table);
}

/* One of its own fields, as it is told them. */
static json_t *own(const Seat *seat, const char *field)
{
    return seat_sees(seat, test_format("%s/%s/%s", text_of(json_at(seat->welcome, "views/0")),
                                       text_of(json_at(seat->welcome, "you")), field));
}

static void go(Seat *seat, int x, int y)
{
    assert_done(seat, "go", test_format("{'to':{'x':%d,'y':%d}}", x, y));
}

static void step_to(Table *table, int64_t tick)
{
    ck_assert_int_ge(tick, table->tick);
    table_step(table, tick - table->tick);
}

/* ---- The yard ---- */

TEST(a_player_comes_in_at_the_gate_and_a_fourth_is_told_it_is_full)
{
    Table *table = open_world("yard");
    Seat *ana = table_join(table, "ana");
    assert_json(json_at(ana->welcome, "you"), "'hero:ana'");
    assert_json(json_at(ana->welcome, "views"), "['world']");
    assert_json(own(ana, "at"), "{'x':2,'y':3}");
    assert_json(own(ana, "kind"), "'Hero'");
    assert_json(own(ana, "name"), "'ana'");
    table_join(table, "bo");
    table_join(table, "cy");
    assert_json(table_peek(table, "vars"), "{'visits':3}");
    assert_has(seat_wait_error(table_hello(table, "'name':'di'")), "full");
    seat_leave(ana);
    table_join(table, "di");
    close_world(table);
}

TEST(a_hero_steps_a_tile_at_a_time_at_four_steps_a_second_and_never_into_a_wall)
{
    Table *table = open_world("yard");
    Seat *ana = table_join(table, "ana");
    assert_done(ana, "step", EAST);
    assert_json(own(ana, "at"), "{'x':3,'y':3}");
    assert_json(own(ana, "facing"), "'east'");
    assert_has(seat_do(ana, "step", EAST), "last step");
    assert_has(seat_do(ana, "step", EAST), "last step");
    assert_done(ana, "step", EAST);
    table_step(table, 10);
    assert_refused(ana, "step", EAST, "A wall.");
    assert_refused(ana, "step", "{'dir':'sideways'}", "A wall.");
    assert_done(ana, "step", NORTH);
    assert_json(own(ana, "at"), "{'x':4,'y':2}");
    assert_json(own(ana, "steps"), "3");
    table_step(table, 10);
    assert_done(ana, "step", "{'dir':'northeast'}");
    table_step(table, 10);
    assert_refused(ana, "step", NORTH, "A wall.");
    assert_json(own(ana, "at"), "{'x':5,'y':1}");
    close_world(table);
}

TEST(a_move_to_the_pen_and_back_is_not_a_step)
{
    Table *table = open_world("yard");
    Seat *ana = table_join(table, "ana");
    assert_done(ana, "go", "{'to':'pen'}");
    assert_json(own(ana, "at"), "{'x':9,'y':5}");
    assert_done(ana, "go", "{'to':'gate'}");
    assert_done(ana, "step", NORTH);
    assert_json(own(ana, "at"), "{'x':2,'y':2}");
    ck_assert_str_ne(seat_do(ana, "go", "{'to':'moon'}"), "");
    ck_assert_str_ne(seat_do(ana, "go", "{'to':{'x':5,'y':3}}"), "");
    assert_json(own(ana, "at"), "{'x':2,'y':2}");
    table_close(table);
}

TEST(coins_are_private_and_come_only_in_the_pen)
{
    Table *table = open_world("yard");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    assert_refused(ana, "pick", "{}", "No coin here.");
    assert_json(table_peek(table, "entities/hero:ana/coins"), "0");
    assert_done(ana, "go", "{'to':'pen'}");
    assert_done(ana, "pick", "{}");
    ck_assert_str_ne(seat_do(ana, "pick", "{}"), "");
    step_to(table, 9);
    assert_json(own(ana, "coins"), "1");
    step_to(table, 10);
    assert_json(own(ana, "coins"), "2");
    step_to(table, 30);
    assert_done(ana, "pick", "{}");
    assert_done(ana, "tally", "{'n':4}");
    assert_json(own(ana, "coins"), "15");
    assert_json(own(bo, "coins"), "0");
    ck_assert_str_eq(keys_of(seat_sees(bo, "world/hero:ana")),
                     "at facing id kind name steps target");
    close_world(table);
}

TEST(a_command_with_other_arguments_or_no_end_leaves_nothing)
{
    static const char *const wrong[] = {"{}", "{'n':1,'m':2}", "{'n':'x'}", "{'n':1000000000000}"};
    Table *table = open_world("yard");
    Seat *ana = table_join(table, "ana");
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_str_ne(seat_do(ana, "tally", wrong[i]), "");
    ck_assert_str_ne(seat_do(ana, "dance", "{}"), "");
    assert_has(test_keep(json_dumps(table_peek(table, "errors"), 0)), "yard.server.q:");
    assert_done(ana, "tally", "{'n':1}");
    assert_json(own(ana, "coins"), "1");
    table_close(table);
}

TEST(a_player_who_leaves_is_kept_through_a_stop_and_a_kill)
{
    Table *table = open_world("yard");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    assert_done(ana, "step", NORTH);
    seat_leave(ana);
    table_step(table, 1);
    ck_assert_str_eq(keys_of(seat_sees(bo, "world")), "hero:bo");
    ana = table_join(table, "ana");
    assert_json(own(ana, "at"), "{'x':2,'y':2}");
    close_world(table);

    table = open_world("yard");
    ana = table_join(table, "ana");
    assert_json(own(ana, "steps"), "1");
    assert_done(ana, "tally", "{'n':3}");
    table_kill(table);

    table = open_world("yard");
    assert_json(table_peek(table, "entities"), "{}");
    assert_json(own(table_join(table, "ana"), "coins"), "6");
    assert_json(table_peek(table, "vars/visits"), "5");
    close_world(table);
}

/* ---- The meadow ---- */

TEST(a_view_holds_the_tiles_within_five_and_sends_only_what_changed)
{
    Table *table = open_world("meadow");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    assert_json(json_at(ana->welcome, "views"), "['around','loud']");
    assert_json(json_at(ana->welcome, "client"), "'meadow.q'");
    assert_json(own(ana, "at"), "{'x':5,'y':16}");
    go(bo, 10, 11);
    assert_json(json_at(ana->frame, "views"),
                "{'around':{'enter':[],'update':[{'id':'hero:bo','at':{'x':10,'y':11}}],"
                "'leave':[]}}");
    assert_done(bo, "step", NORTH);
    assert_json(json_at(ana->frame, "views/around/leave"), "['hero:bo']");
    assert_json(json_at(bo->frame, "views/around/leave"), "['hero:ana']");
    assert_done(bo, "step", WEST);
    assert_json(json_at(ana->frame, "views"), "{}");
    assert_done(ana, "step", NORTH);
    assert_json(json_at(ana->frame, "views/around/enter/0/at"), "{'x':9,'y':10}");
    go(ana, 15, 16);
    assert_refused(ana, "step", EAST, "A wall.");
    close_world(table);
}

TEST(a_purse_is_private_and_is_not_kept)
{
    Table *table = open_world("meadow");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    assert_done(ana, "earn", "{}");
    assert_json(json_at(ana->frame, "views/around/update"), "[{'id':'hero:ana','purse':1}]");
    assert_json(json_at(bo->frame, "views"), "{}");
    assert_done(ana, "shout", "{'text':'hi'}");
    ck_assert_ptr_null(seat_sees(bo, "around/hero:ana/purse"));
    assert_json(seat_sees(bo, "loud/hero:ana/mood"), "'loud'");
    ck_assert_ptr_null(seat_sees(bo, "loud/hero:ana/purse"));
    seat_leave(ana);
    assert_json(own(table_join(table, "ana"), "purse"), "0");
    close_world(table);
}

TEST(those_who_shout_are_seen_wherever_they_are_and_heard_only_nearby)
{
    Table *table = open_world("meadow");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo"),
         *cy = table_join(table, "cy");
    go(bo, 10, 16);
    assert_done(cy, "go", "{'to':'east'}");
    assert_done(ana, "shout", "{'text':'hello {me.purse}'}");
    const char *shout =
        "[{'name':'shout','value':'ana: hello {me.purse}','at':{'x':5,'y':16},'of':'hero:ana'}]";
    assert_json(seat_events(ana, NULL), shout);
    assert_json(seat_events(bo, NULL), shout);
    assert_json(seat_events(cy, NULL), "[]");
    ck_assert_str_eq(keys_of(seat_sees(cy, "loud")), "hero:ana");
    assert_done(ana, "step", WEST);
    assert_json(seat_sees(cy, "loud/hero:ana/at"), "{'x':4,'y':16}");
    assert_done(ana, "shout", "{'text':'further'}");
    assert_json(seat_events(bo, NULL), "[]");
    assert_done(ana, "hush", "{}");
    assert_json(seat_sees(cy, "loud"), "{}");
    close_world(table);
}

TEST(a_whisper_reaches_one_the_bell_all_and_a_refused_boast_nobody)
{
    Table *table = open_world("meadow");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo"),
         *cy = table_join(table, "cy");
    assert_done(cy, "go", "{'to':'east'}");
    assert_done(ana, "whisper", "{'to':'hero:cy','text':'psst'}");
    assert_refused(ana, "whisper", "{'to':'hero:di','text':'psst'}", "Nobody of that name.");
    assert_refused(ana, "boast", "{}", "Not rich enough.");
    assert_json(seat_events(cy, NULL), "[{'name':'whisper','value':{'from':'ana','text':'psst'}}]");
    assert_done(ana, "ring", "{}");
    array_each (seat, &table->seats)
        assert_json(seat_events(*seat, NULL),
                    test_format("[{'name':'bell','value':%lld}]", (long long)table->tick));
    for (int i = 0; i < 100; i++)
        seat_send(ana, "earn", "{}");
    assert_done(ana, "boast", "{}");
    assert_json(json_at(seat_events(bo, NULL), "0/value"), "'I have 100'");
    close_world(table);
}

/* ---- The den ---- */

/* The nth of them, or NULL. */
static json_t *rat(Table *table, int nth)
{
    const char *id;
    json_t *entity, *entities = table_peek(table, "entities");
    json_object_foreach (entities, id, entity)
        if (strcmp(text_of(json_at(entity, "kind")), "Rat") == 0 && nth-- == 0)
            return entity;
    return NULL;
}

static int count_rats(Table *table)
{
    int count = 0;
    while (rat(table, count))
        count++;
    return count;
}

static int64_t distance(json_t *a, json_t *b)
{
    return max_int(llabs(int_of(json_at(a, "x")) - int_of(json_at(b, "x"))),
                   llabs(int_of(json_at(a, "y")) - int_of(json_at(b, "y"))));
}

/* Steps until the condition holds, and fails the test if that takes so many ticks. */
#define step_until(table, ticks, condition)                                                        \
    for (int64_t limit = (table)->tick + (ticks); !(condition); table_step(table, 1))              \
    ck_assert_msg((table)->tick < limit, "still not: " #condition)

static const char *who(const char *id)
{
    return test_format("{'who':'%s'}", id);
}

/* The hero stands still, and the rat comes. Returns once it is dead. */
static void kill_the_rat(Seat *seat)
{
    Table *table = seat->table;
    int64_t kills = int_of(own(seat, "kills"));
    step_until(table, 400, rat(table, 0));
    assert_done(seat, "go", "{'to':'square'}");
    step_until(table, 100,
               *text_of(json_at(rat(table, 0), "target")) &&
                   distance(json_at(rat(table, 0), "at"), own(seat, "at")) <= 1);
    assert_done(seat, "attack", who(text_of(json_at(rat(table, 0), "id"))));
    step_until(table, 100, int_of(own(seat, "kills")) > kills);
}

TEST(a_rat_lives_in_the_square_and_roams_near_where_it_was_made_once_a_hero_is_near)
{
    Table *table = open_world("den");
    table_step(table, 1);
    json_t *home = json_at(rat(table, 0), "at");
    ck_assert(llabs(int_of(json_at(home, "x")) - 24) <= 2);
    ck_assert(llabs(int_of(json_at(home, "y")) - 16) <= 2);
    assert_json(json_at(rat(table, 0), "max_hp"), "10");
    table_step(table, 300);
    ck_assert_int_eq(distance(json_at(rat(table, 0), "at"), home), 0);

    table_join(table, "ana");
    int64_t furthest = 0;
    for (int i = 0; i < 60; i++) {
        table_step(table, 10);
        furthest = max_int(furthest, distance(json_at(rat(table, 0), "at"), home));
    }
    ck_assert(furthest >= 1 && furthest <= 2);
    assert_json(json_at(rat(table, 0), "state"), "'roam'");
    ck_assert_int_eq(count_rats(table), 1);
    close_world(table);
}

TEST(a_hero_travels_around_the_wall_a_step_at_a_time)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana");
    assert_refused(ana, "attack", who(text_of(json_at(rat(table, 0), "id"))), "You cannot see it.");
    assert_done(ana, "go", "{'to':'square'}");
    int steps = 0;
    for (json_t *last = table_peek(table, "entities/hero:ana/at");
         int_of(json_at(last, "x")) != 24 || int_of(json_at(last, "y")) != 16; steps++) {
        table_step(table, 1);
        json_t *at = table_peek(table, "entities/hero:ana/at");
        ck_assert_int_eq(distance(at, last), 1);
        ck_assert(int_of(json_at(at, "x")) != 16 || llabs(int_of(json_at(at, "y")) - 16) > 8);
        last = at;
    }
    ck_assert(steps >= 19 && steps <= 22);

    assert_done(ana, "go", "{'to':'east'}");
    table_step(table, 3);
    seat_send(ana, "step", NORTH);
    table_step(table, 1);
    json_t *stopped = table_peek(table, "entities/hero:ana/at");
    assert_answer(seat_answer(ana, ana->seq), "");
    table_step(table, 10);
    ck_assert_int_eq(distance(own(ana, "at"), stopped), 0);
    close_world(table);
}

TEST(a_step_is_predicted_and_a_loud_hero_stands)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana");
    assert_json(json_at(ana->welcome, "commands/0"),
                "{'name':'step','params':['dir'],'predict':true}");
    assert_done(ana, "shout", "{}");
    assert_refused(ana, "step", NORTH, "You are shouting.");
    assert_done(ana, "hush", "{}");
    assert_done(ana, "step", NORTH);
    close_world(table);
}

TEST(the_rat_dies_of_two_blows_leaves_its_loot_and_is_back_in_thirty_seconds)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana");
    const char *first = text_of(json_at(rat(table, 0), "id"));
    kill_the_rat(ana);
    int64_t died = table->tick, blows = 0;
    size_t i;
    json_t *hit, *hits = seat_events(ana, "hit");
    json_array_foreach (hits, i, hit) {
        bool on_rat = strcmp(text_of(json_at(hit, "of")), first) == 0;
        assert_json(json_at(hit, "value"), on_rat ? "5" : "1");
        blows += on_rat;
    }
    ck_assert_int_eq(blows, 2);
    ck_assert_int_lt(int_of(own(ana, "hp")), 30);
    assert_json(own(ana, "bag"), "{'cheese':1}");
    assert_json(own(ana, "target"), "''");
    ck_assert(int_of(own(ana, "gold")) >= 11 && int_of(own(ana, "gold")) <= 13);
    ck_assert_str_eq(keys_of(seat_sees(ana, "around")), "hero:ana");
    assert_done(ana, "eat", "{'item':'cheese'}");
    assert_json(own(ana, "hp"), "30");
    step_to(table, died + 299);
    ck_assert_int_eq(count_rats(table), 0);
    step_to(table, died + 300);
    ck_assert_str_ne(text_of(json_at(rat(table, 0), "id")), first);
    close_world(table);
}

TEST(a_hero_who_is_bitten_until_it_falls_wakes_at_the_west_whole)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana");
    assert_done(ana, "go", "{'to':'square'}");
    step_until(table, 100, int_of(own(ana, "hp")) == 29);
    assert_json(json_at(rat(table, 0), "state"), "'bite'");
    assert_json(json_at(rat(table, 0), "target"), "'hero:ana'");
    table_step(table, 280);
    assert_json(own(ana, "hp"), "1");
    table_step(table, 10);
    assert_json(own(ana, "hp"), "30");
    assert_json(seat_events(ana, "fallen"),
                "[{'name':'fallen','value':null,'at':{'x':5,'y':16},'of':'hero:ana'}]");
    table_step(table, 3);
    assert_json(json_at(rat(table, 0), "state"), "'roam'");
    close_world(table);
}

TEST(at_night_there_are_two_rats_and_called_ones_stay_five_seconds)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana");
    assert_done(ana, "call-rats", "{}");
    ck_assert_int_eq(count_rats(table), 4);
    table_step(table, 49);
    ck_assert_int_eq(count_rats(table), 4);
    table_step(table, 1);
    ck_assert_int_eq(count_rats(table), 1);
    seat_leave(ana);
    step_to(table, 4499);
    ck_assert_int_eq(count_rats(table), 1);
    step_to(table, 4501);
    ck_assert_int_eq(count_rats(table), 2);
    step_to(table, 6001);
    ck_assert_int_eq(count_rats(table), 1);
    close_world(table);
}

TEST(things_are_bought_sold_and_eaten_and_gold_is_given_and_counted)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    assert_json(own(ana, "gold"), "10");
    assert_done(ana, "buy", "{'item':'sword'}");
    assert_refused(ana, "buy", "{'item':'sword'}", "Not enough gold.");
    assert_refused(ana, "buy", "{'item':'moon'}", "No such thing.");
    assert_done(ana, "buy", "{'item':'cheese'}");
    assert_json(own(ana, "bag"), "{'cheese':1,'sword':1}");
    assert_refused(ana, "eat", "{'item':'sword'}", "Not to eat.");
    assert_done(ana, "eat", "{'item':'cheese'}");
    assert_refused(ana, "eat", "{'item':'cheese'}", "Not enough cheese.");
    assert_done(ana, "sell", "{'item':'sword'}");
    assert_json(own(ana, "bag"), "{}");
    assert_done(ana, "tip", "{'who':'hero:bo','amount':3}");
    assert_refused(ana, "tip", "{'who':'hero:ana','amount':1}", "Nobody to tip.");
    static const char *const amounts[] = {"2", "-1", "0.5", "1e30", "'1'", "null", "true", "[1]"};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        ck_assert_str_ne(
            seat_do(ana, "tip", test_format("{'who':'hero:bo','amount':%s}", amounts[i])), "");
    assert_json(own(ana, "gold"), "1");
    assert_json(own(bo, "gold"), "13");
    ck_assert_str_eq(keys_of(seat_sees(bo, "around/hero:ana")),
                     "at attack defense facing hp id kills kind max_hp mood name party target");
    assert_json(table_peek(table, "ledger/gold"),
                "{'start':{'made':20,'spent':0},'buy':{'made':0,'spent':10},"
                "'sell':{'made':4,'spent':0}}");
    table_close(table);
}

static void chat(Seat *seat, const char *channel, const char *text)
{
    assert_done(seat, "chat", test_format("{'channel':'%s','text':'%s'}", channel, text));
}

/* Those who have heard chat since the last call. */
static const char *hearers(Table *table)
{
    const char *names = "";
    array_each (seat, &table->seats)
        if (json_array_size(seat_events(*seat, "chat")) > 0)
            names = test_format("%s%s%s", names, *names ? " " : "", text_of(own(*seat, "name")));
    return names;
}

TEST(chat_is_near_far_the_partys_or_everyones_and_is_cut_filtered_and_limited)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo"),
         *cy = table_join(table, "cy"), *di = table_join(table, "di");
    assert_json(seat_events(ana, NULL), "[{'name':'chat','value':{'channel':'system',"
                                        "'who':'world','text':'Welcome to the den, ana.'}}]");
    go(bo, 12, 16);
    go(cy, 13, 16);
    go(di, 36, 3);
    table_step(table, 40);
    hearers(table);
    chat(ana, "say", "near");
    ck_assert_str_eq(hearers(table), "ana bo");
    chat(ana, "yell", "far");
    ck_assert_str_eq(hearers(table), "ana bo cy");
    chat(ana, "help", "all");
    ck_assert_str_eq(hearers(table), "ana bo cy di");
    assert_has(seat_do(ana, "chat", "{'channel':'say','text':'fourth'}"), "too fast");
    assert_done(bo, "whisper", "{'to':'hero:di','text':'one'}");
    ck_assert_str_eq(hearers(table), "bo di");
    assert_done(cy, "party-invite", who("hero:di"));
    assert_done(di, "party-accept", who("hero:cy"));
    chat(cy, "party", "ours");
    ck_assert_str_eq(hearers(table), "cy di");

    table_step(table, 50);
    chat(ana, "say", "oh Shit");
    assert_json(json_at(seat_events(bo, "chat"), "0/value"),
                "{'channel':'say','who':'ana','text':'oh ****'}");
    chat(ana, "say", test_format("%0300d", 0));
    ck_assert_uint_eq(json_string_length(json_at(seat_events(bo, "chat"), "0/value/text")), 200);
    close_world(table);
}

TEST(a_party_is_of_three)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo"),
         *cy = table_join(table, "cy"), *di = table_join(table, "di");
    assert_json(own(ana, "party"), "''");
    assert_refused(bo, "party-accept", who("hero:ana"), "They have not invited you.");
    assert_done(ana, "party-invite", who("hero:bo"));
    assert_done(ana, "party-invite", who("hero:cy"));
    assert_done(ana, "party-invite", who("hero:di"));
    assert_done(bo, "party-accept", who("hero:ana"));
    assert_done(cy, "party-accept", who("hero:ana"));
    assert_refused(di, "party-accept", who("hero:ana"), "The party is full.");
    ck_assert_str_ne(text_of(own(ana, "party")), "");
    ck_assert_str_eq(text_of(seat_sees(di, "around/hero:cy/party")), text_of(own(ana, "party")));
    assert_done(bo, "party-leave", "{}");
    assert_json(own(bo, "party"), "''");
    assert_done(di, "party-accept", who("hero:ana"));
    close_world(table);
}

TEST(a_trade_is_done_whole_and_a_new_offer_takes_back_both_acceptances)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo"),
         *cy = table_join(table, "cy");
    assert_done(ana, "buy", "{'item':'sword'}");
    assert_done(ana, "trade-offer", "{'who':'hero:bo','gold':0,'items':{'sword':1}}");
    assert_done(bo, "trade-offer", "{'who':'hero:ana','gold':9,'items':{}}");
    assert_done(ana, "trade-accept", who("hero:bo"));
    assert_done(bo, "trade-offer", "{'who':'hero:ana','gold':5,'items':{}}");
    assert_done(bo, "trade-accept", who("hero:ana"));
    assert_json(own(ana, "bag"), "{'sword':1}");
    assert_done(ana, "trade-accept", who("hero:bo"));
    assert_json(own(ana, "gold"), "7");
    assert_json(own(ana, "bag"), "{}");
    assert_json(own(bo, "bag"), "{'sword':1}");
    ck_assert_uint_eq(json_array_size(seat_events(ana, "trade")), 6);
    assert_json(json_at(seat_events(bo, "trade"), "5/value/state"), "'done'");
    assert_json(seat_events(cy, "trade"), "[]");

    assert_done(bo, "trade-offer", "{'who':'hero:ana','gold':0,'items':{'sword':1}}");
    assert_done(ana, "trade-cancel", who("hero:bo"));
    assert_refused(bo, "trade-accept", who("hero:ana"), "You have no trade with them.");
    close_world(table);
}

TEST(a_quest_is_taken_done_and_turned_in)
{
    Table *table = open_world("den");
    Seat *ana = table_join(table, "ana");
    assert_refused(ana, "take-quest", "{'name':'bats'}", "No such quest.");
    assert_done(ana, "take-quest", "{'name':'rats'}");
    assert_refused(ana, "take-quest", "{'name':'rats'}", "One quest at a time.");
    kill_the_rat(ana);
    assert_json(own(ana, "quest"), "{'name':'rats','done':1}");
    assert_refused(ana, "turn-in", "{}", "It is not done.");
    table_step(table, 290);
    kill_the_rat(ana);
    int64_t gold = int_of(own(ana, "gold"));
    assert_done(ana, "turn-in", "{}");
    ck_assert_int_eq(int_of(own(ana, "gold")), gold + 20);
    assert_json(own(ana, "xp"), "50");
    assert_json(own(ana, "bag"), "{'cheese':2,'sword':1}");
    assert_json(own(ana, "quest"), "{}");
    assert_refused(ana, "turn-in", "{}", "It is not done.");
    close_world(table);
}
