/* What one address, or one client, may take. */
#include "fixture.h"

#include "loam/base/clock.h"

#include <sys/resource.h>

#define FROM(address) (&(ClientOptions){.source = (address)})

TEST(wrong_guesses_slow_their_address_and_the_account_but_not_its_owner)
{
    Loam *loam = start_farm(.limited = true, .args = WORDS(SET("limits.guesses=2/h")));
    loam_create(loam, "Ana", NULL);
    loam_create(loam, "Bo", NULL);
    Client *guesser = loam_dial(loam, FROM("127.0.0.2"));
    Millis began = clock_millis();
    ask(guesser, "connect Ana guessone", "Wrong password.");
    ask(guesser, "connect Ana guesstwo", "Wrong password.");
    ck_assert_int_ge(clock_millis() - began, 2 * SECOND - 100);

    Client *same_address = loam_dial(loam, FROM("127.0.0.2"));
    Client *same_account = loam_dial(loam, FROM("127.0.0.3"));
    client_line(same_address, "connect Bo " TEST_PASSWORD);
    client_line(same_account, "connect Ana " TEST_PASSWORD);
    assert_lacks(client_wait_text(same_address, "too many wrong passwords"), "Welcome");
    assert_lacks(client_wait_text(same_account, "too many wrong passwords"), "Welcome");
    for (int i = 0; i < 5; i++)
        loam_connect(loam, "Ana", NULL);
    loam_connect(loam, "Bo", FROM("127.0.0.3"));
    loam_stop(loam);
}

TEST(guesses_sent_together_gain_nothing)
{
    Loam *loam = start_farm(.args = WORDS(SET("limits.guesses=3/h")));
    loam_create(loam, "Ana", NULL);
    Client *guessers[10];
    for (size_t i = 0; i < COUNT_OF(guessers); i++)
        guessers[i] = loam_dial(loam, FROM("127.0.0.2"));
    for (size_t i = 0; i < COUNT_OF(guessers); i++)
        client_line(guessers[i], "connect Ana guess%zu", i);
    for (size_t i = 0; i < COUNT_OF(guessers); i++)
        client_wait_text(guessers[i], " password");
    ck_assert_int_eq(count_of(loam_stop(loam), "wrong password for Ana from 127.0.0.2"), 3);
}

TEST(a_slowed_login_goes_on_by_itself)
{
    Loam *loam = start_farm(.args = WORDS(SET("limits.guesses=1/2s")));
    loam_create(loam, "Ana", NULL);
    Client *ana = loam_dial(loam, FROM("127.0.0.2"));
    ask(ana, "connect Ana mistyped", "Wrong password.");
    ask(ana, "connect Ana " TEST_PASSWORD, "Welcome back");
    loam_stop(loam);
}

TEST(an_address_makes_only_so_many_accounts_and_connections_unless_exempt)
{
    Loam *loam = start_farm(.args = WORDS(SET("limits.accounts=1/h"), SET("limits.connections=2")));
    loam_create(loam, "Ana", FROM("127.0.0.2"));
    Client *second = loam_dial(loam, FROM("127.0.0.2"));
    ask(second, "create Bo " TEST_PASSWORD, "Too many new accounts");
    Client *third = client_connect(loam->port, FROM("127.0.0.2"));
    assert_has(client_wait_close(third), "too many connections");
    client_free(third);
    loam_create(loam, "Bo", FROM("127.0.0.3"));
    loam_create(loam, "Cy", NULL);
    loam_create(loam, "Di", NULL);
    loam_create(loam, "Ed", NULL);
    ck_assert_int_eq(loam_stat(loam, "connections_refused"), 1);
    loam_stop(loam);
}

TEST(a_full_game_still_takes_staff_and_those_who_are_in_it)
{
    Loam *loam = start_farm(.limited = false);
    loam_create(loam, "Ana", NULL);
    loam_create(loam, "Bo", NULL);
    loam_stop(loam);
    loam = start_farm(.args = WORDS(SET("limits.players=1")));
    loam_connect(loam, "Ana", NULL);
    Client *late = loam_dial(loam, NULL);
    ask(late, "connect Bo " TEST_PASSWORD, "The game is full.");
    ask(late, "create Cy " TEST_PASSWORD, "The game is full.");
    loam_connect(loam, "Ana", NULL);
    ck_assert_int_eq(loam_admin(loam, "grant", "Bo", "builder").status, 0);
    ask(late, "connect Bo " TEST_PASSWORD, "Welcome back");
    loam_stop(loam);
}

TEST(logins_past_the_hash_queue_are_told_to_try_again)
{
    Loam *loam =
        start_farm(.args = WORDS(SET("accounts.hash_cost=normal"), SET("limits.password_queue=2")));
    Client *crowd[20], *refused = NULL;
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = loam_dial(loam, NULL);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        client_line(crowd[i], "create Guest%c " TEST_PASSWORD, (int)('a' + i));
    int entered = 0;
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        const char *reply = client_wait_prompt(crowd[i]);
        entered += count_of(reply, "The Yard");
        refused = strstr(reply, "busy with other logins") ? crowd[i] : refused;
    }
    ck_assert_int_ge(entered, 2);
    ck_assert_ptr_nonnull(refused);
    ask(refused, "create Ana " TEST_PASSWORD, "The Yard");
    loam_stop(loam);
}

TEST(a_login_may_take_only_so_long)
{
    Loam *loam = start_farm(.args = WORDS(SET("limits.login_time=2s")));
    Client *ana = loam_create(loam, "Ana", NULL), *idler = loam_dial(loam, NULL);
    client_command(ana, "password");
    assert_has(client_wait_close(idler), "too long");
    hear(ana, "Nothing has changed.");
    ck_assert(!ana->hidden);
    ask(ana, "look", "The Yard");
    loam_stop(loam);
}

TEST_BOTH_LOOPS(a_paste_is_handled_once_and_in_order_while_others_play)
{
    enum { LINES = 100 };
    Loam *loam =
        start_farm(.program = program, .limited = true, .args = WORDS(SET("limits.commands=30/s")));
    Client *bo = loam_create(loam, "Bo", NULL), *ana = loam_create(loam, "Ana", NULL);
    Buf paste = {0};
    for (int i = 0; i < LINES; i++)
        buf_format(&paste, "say line %d.\r\n", i);
    client_send(ana, paste.data, paste.length);
    buf_free(&paste);
    ask(bo, "score", "Level");
    int said = 0;
    for (int i = 0; i < LINES; i++) {
        const char *reply = client_wait_prompt(ana);
        if (strstr(reply, "talking too fast"))
            continue;
        assert_has(reply, test_format("You say, \"line %d.\"", i));
        said++;
    }
    ck_assert_int_ge(said, 30);
    assert_lacks(catch_up(ana), "You");
    catch_up(bo);
    ck_assert_int_eq(count_of(bo->text.data, "Ana says"), said);
    loam_stop(loam);
}

TEST_BOTH_LOOPS(a_client_that_never_reads_loses_its_link_and_nobody_else_suffers)
{
    Loam *loam = start_farm(.program = program, .args = WORDS(SET("limits.output_bytes=16000")));
    loam_create(loam, "Ana", &(ClientOptions){.receive_buffer = 2048});
    Client *bo = loam_create(loam, "Bo", NULL);
    const char *speech = test_format("say %s", repeat("words ", 150));
    for (int i = 0; !strstr(ask(bo, speech, "You say"), "Ana has lost the link."); i++)
        ck_assert_int_lt(i, 5000);
    ask(loam_connect(loam, "Ana", NULL), "look", "Bo");
    assert_has(loam_stop(loam), "limits.output_bytes");
}

TEST_BOTH_LOOPS(with_descriptors_running_out_the_game_goes_on_and_saves)
{
    enum { DESCRIPTORS = 90 };
    Loam *loam = start_farm(.program = program);
    Client *ana = loam_create(loam, "Ana", NULL), *crowd[2 * DESCRIPTORS];
    struct rlimit few = {DESCRIPTORS, DESCRIPTORS};
    ck_assert_int_eq(prlimit(loam->program->pid, RLIMIT_NOFILE, &few, NULL), 0);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = client_connect(loam->port, &(ClientOptions){.silent = true});
    assert_has(client_wait_close(crowd[COUNT_OF(crowd) - 1]), "The server is full.");
    ask(ana, "get spade", "You get");
    ck_assert_int_eq(loam_admin(loam, "checkpoint").status, 0);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        client_free(crowd[i]);
    wait_for_stat(loam, "connections", 1);
    loam_create(loam, "Bo", NULL);
    assert_has(loam_stop(loam), "descriptors are running out");
}

TEST(with_no_descriptor_at_all_an_admin_request_waits_its_turn)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    struct rlimit usual;
    ck_assert_int_eq(prlimit(loam->program->pid, RLIMIT_NOFILE, NULL, &usual), 0);
    struct rlimit none = {8, usual.rlim_max};
    ck_assert_int_eq(prlimit(loam->program->pid, RLIMIT_NOFILE, &none, NULL), 0);
    Program *request = program_start(WORDS(LOAM_ASAN, "admin", "--data", loam->data, "stats"),
                                     (ProgramOptions){0});
    loam_wait_log(loam, "an admin request must wait");
    ask(ana, "get spade", "You get");
    ck_assert_int_eq(prlimit(loam->program->pid, RLIMIT_NOFILE, &usual, NULL), 0);
    ck_assert_int_eq(program_wait(request).status, 0);
    loam_stop(loam);
}
