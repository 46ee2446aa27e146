/* Whatever players send, and whenever the server is killed. */
#include "village.h"

#include "loam/base/random.h"

#include <signal.h>

#define PICK(random, ...)                                                                          \
    WORDS(__VA_ARGS__)[random_next(random) % (COUNT_OF(WORDS(__VA_ARGS__)) - 1)]

static const char *const names[] = {"ana", "bo", "cy"};

static const char *any_amount(Random *random)
{
    return random_next(random) % 3
               ? PICK(random, "0", "1", "1", "2", "3", "2.0")
               : PICK(random, "-1", "0.5", "40", "1e18", "9223372036854775807", "1e308",
                      "-9223372036854775808", "'2'", "null", "true", "[1]", "{'x':1}");
}

static void send_any(Random *random, Seat *seat)
{
    const char *name =
        PICK(random, "buy", "sell", "pay", "trade-offer", "trade-offer", "trade-accept",
             "trade-accept", "trade-accept", "trade-cancel", "party-invite", "party-accept",
             "party-leave", "dig", "hunt", "step", "walk");
    const char *who =
        PICK(random, "hero:ana", "hero:bo", "hero:cy", "hero:ana", "hero:bo", "hen-1", "");
    const char *what = PICK(random, "egg", "egg", "pan", "gold"), *amount = any_amount(random);
    const char *args = test_format("{'who':'%s'}", who);
    if (strcmp(name, "buy") == 0 || strcmp(name, "sell") == 0)
        args = test_format("{'what':'%s','n':%s}", what, amount);
    else if (strcmp(name, "pay") == 0)
        args = test_format("{'who':'%s','n':%s}", who, amount);
    else if (strcmp(name, "trade-offer") == 0)
        args = test_format("{'who':'%s','gold':%s,'items':{'%s':%s}}", who, amount, what,
                           any_amount(random));
    else if (strcmp(name, "step") == 0)
        args = PICK(random, NORTH, EAST, "{'dir':'southwest'}");
    else if (strcmp(name, "walk") == 0)
        args = PICK(random, "{'to':'barn'}", "{'to':'well'}");
    else if (strstr("party-leave dig hunt", name))
        args = "{}";
    seat_send(seat, name, args);
}

static void assert_ledger_holds(json_t *world, const char *good)
{
    const char *key;
    json_t *item;
    int64_t booked = 0, held = 0;
    bool is_item = strcmp(good, "gold") != 0;
    json_object_foreach (
        json_at(world, test_format("ledger/%s%s", is_item ? "village:" : "", good)), key, item)
        booked += int_of(json_at(item, "made")) - int_of(json_at(item, "spent"));
    json_object_foreach (json_at(world, "entities"), key, item) {
        json_t *amount = json_at(item, is_item ? test_format("bag/%s", good) : good);
        ck_assert(!amount || int_of(amount) >= 0);
        held += json_integer_value(amount);
    }
    ck_assert_msg(held == booked, "%lld %s is held, and %lld booked", (long long)held, good,
                  (long long)booked);
}

/* What the deltas add up to is what is near, but for others' private fields. */
static void assert_view_is_true(json_t *world, const Seat *seat)
{
    const char *id, *you = text_of(json_at(seat->welcome, "you"));
    json_t *entity, *near = json_object(), *entities = json_at(world, "entities");
    json_t *me = json_object_get(entities, you);
    json_object_foreach (entities, id, entity) {
        if (llabs(int_of(json_at(entity, "at/x")) - int_of(json_at(me, "at/x"))) > 4)
            continue;
        json_t *seen = json_copy(entity);
        for (const char *const *field = WORDS("secret", "nest", "gold", "bag"); *field; field++)
            if (entity != me)
                json_object_del(seen, *field);
        json_object_set_new(near, id, seen);
    }
    assert_json(seat_sees(seat, "around"), test_keep(json_dumps(near, 0)));
    json_decref(near);
}

TEST(random_commands_conserve_the_ledger_keep_views_true_and_replay_to_the_same_digests)
{
    Random random = {.state = 1};
    const char *recording = test_path("village.rec"), *world = village_write("village", NULL);
    Table *table =
        table_open(.world = world, .args = WORDS("--record", recording, "--digest-every", "1"));
    Seat *seats[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        seats[i] = table_join(table, names[i]);
    size_t done = 0, refused = 0;
    for (int round = 0; round < 150; round++) {
        for (int i = 0; i < 12; i++)
            send_any(&random, seats[random_next(&random) % COUNT_OF(seats)]);
        table_step(table, 1);
        size_t chosen = random_next(&random) % COUNT_OF(seats);
        done += json_array_size(json_at(seats[chosen]->frame, "ack"));
        refused += json_array_size(json_at(seats[chosen]->frame, "refused"));
        if (round % 16 == 0) {
            seat_leave(seats[chosen]);
            table_step(table, round / 16 % 2);
            seats[chosen] = table_join(table, names[chosen]);
        }
        json_t *peeked = table_peek(table, "");
        for (const char *const *good = WORDS("gold", "egg", "pan"); *good; good++)
            assert_ledger_holds(peeked, *good);
        array_each (seat, &table->seats)
            assert_view_is_true(peeked, *seat);
    }
    ck_assert(done > 100 && refused > 100);
    table_close(table);
    Ran ran = loam_run("conform", world, recording);
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
}

/* Each command hides its seq and buys an egg, so half of one would show. */
TEST(a_kill_loses_no_acknowledged_command_and_keeps_no_half_of_one)
{
    const char *buying = "<q:take from='{me}' amount='1' /><q:give to='{me}' item='egg' />"
                         "<q:set name='me.secret'";
    const char *world =
        village_write("village", WORDS("tick='10'", "tick='100'", "start='20'", "start='100000'",
                                       "<q:set name='me.secret'", buying));
    Random random = {.state = 1};
    int64_t acked = 0;
    for (int run = 0; run < 6; run++) {
        Loam *loam = loam_start(.world = world,
                                .args = WORDS("--web-port=0", "--set", "data.journal_bytes=4000"));
        WebClient *ana = web_connect(loam->web_port);
        web_send(ana, "{'type':'hello','name':'ana'}");
        json_t *me = json_at(web_wait(ana, "tick"), "views/around/enter/0");
        int64_t kept = json_integer_value(json_at(me, "secret")), sent = kept;
        ck_assert_int_ge(kept, acked);
        ck_assert_int_eq(json_integer_value(json_at(me, "bag/egg")), kept);
        ck_assert_int_eq(int_of(json_at(me, "gold")), 100000 - kept);

        json_t *frame;
        for (int64_t bursts = random_between(&random, 2, 8); bursts > 0; bursts--) {
            for (int i = 0; i < 40; i++, sent++)
                web_send(ana, "{'type':'cmd','seq':%lld,'name':'hide','args':{'what':%lld}}",
                         (long long)sent + 1, (long long)sent + 1);
            if (bursts == 1)
                kill(loam->program->pid, SIGKILL);
            while ((frame = web_try_wait(ana, "tick"))) {
                json_t *acks = json_at(frame, "ack");
                acked = max_int(
                    acked, json_integer_value(json_array_get(acks, json_array_size(acks) - 1)));
                if (bursts > 1)
                    break;
            }
        }
        ck_assert_int_gt(acked, kept);
        web_free(ana);
        loam_kill(loam);
    }
}
