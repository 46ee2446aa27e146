/* Who may come in: guests, tickets and passwords. */
#include "village.h"

#include "loam/base/clock.h"
#include "loam/server/ticket.h"

#define SECRET "a secret that is long enough for a test"

static const char *site_world(void)
{
    setenv(TICKET_SECRET_VARIABLE, SECRET, true);
    return village_write("site", WORDS("'guest'", "'site'"));
}

static const char *ticket(const char *account, const char *secret, int64_t age)
{
    Buf text = {0};
    ck_assert(ticket_issue(account, "Ana B", secret, clock_unix_seconds() - age, &text));
    return test_format("'ticket':'%s'", (char *)test_keep(text.data));
}

static Seat *come_in(Table *table, const char *hello)
{
    Seat *seat = table_hello(table, hello);
    table_step(table, 1);
    return seat;
}

TEST(a_ticket_comes_in_once_even_across_a_kill)
{
    Table *table = table_open(.world = site_world());
    const char *printed = loam_run("ticket", "--account", "ana@site", "--name", "Ana").out;
    const char *hello = test_format("'ticket':'%.*s'", (int)strcspn(printed, "\n"), printed);
    Seat *ana = come_in(table, hello);
    assert_json(seat_sees(ana, "around/hero:ana@site/name"), "'Ana'");
    assert_has(seat_wait_error(table_hello(table, hello)), "has been used");
    assert_done(ana, "hide", "{'what':'mine'}");
    assert_lacks(table_kill(table), SECRET);

    table = table_open(.world = site_world());
    assert_has(seat_wait_error(table_hello(table, hello)), "has been used");
    assert_json(
        seat_sees(come_in(table, ticket("ana@site", SECRET, 0)), "around/hero:ana@site/secret"),
        "'mine'");
    table_close(table);
}

TEST(a_sites_world_takes_no_name_no_password_and_no_old_or_foreign_ticket)
{
    Table *table = table_open(.world = site_world());
    assert_has(seat_wait_error(table_hello(table, "'name':'ana'")), "only tickets");
    assert_has(seat_wait_error(table_hello(table, ticket("ana", SECRET, 61))), "expired");
    assert_has(seat_wait_error(table_hello(table, ticket("ana", "not " SECRET, 0))), "ticket");
    Client *typed = client_connect(table->loam->port, NULL);
    client_line(typed, "create Ana " TEST_PASSWORD);
    assert_has(client_wait_close(typed), "ticket");
    client_free(typed);
    table_step(table, 1);
    assert_json(table_peek(table, "players"), "{}");

    come_in(table, ticket("ana", SECRET, 0));
    come_in(table, ticket("Ana", SECRET, 0));
    ck_assert_str_eq(keys_of(table_peek(table, "players")), "Ana ana");
    table_close(table);

    const char *world = site_world();
    unsetenv(TICKET_SECRET_VARIABLE);
    assert_has(loam_refusal(.world = world).errors, TICKET_SECRET_VARIABLE);
}

TEST(an_account_that_signs_in_again_takes_its_hero_over_with_its_party_and_trade)
{
    Table *table = table_open(.world = site_world());
    Seat *old = come_in(table, ticket("ana", SECRET, 0)),
         *bo = come_in(table, ticket("bo", SECRET, 0));
    assert_done(old, "step", EAST);
    assert_done(old, "party-invite", "{'who':'hero:bo'}");
    assert_done(bo, "party-accept", "{'who':'hero:ana'}");
    assert_done(old, "trade-offer", "{'who':'hero:bo','gold':5,'items':{}}");
    assert_done(bo, "trade-accept", "{'who':'hero:ana'}");

    Seat *ana = table_hello(table, ticket("ana", SECRET, 0));
    web_send(ana->web, "{'type':'step'}");
    table->tick++;
    assert_has(seat_wait_error(old), "taken over");
    table_step(table, 1);
    assert_json(seat_sees(ana, "around/hero:ana/at"), "{'x':3,'y':2}");
    ck_assert_str_ne(text_of(seat_sees(ana, "around/hero:ana/party")), "");
    assert_done(ana, "trade-accept", "{'who':'hero:bo'}");
    assert_json(seat_sees(bo, "around/hero:bo/gold"), "25");
    assert_json(table_peek(table, "vars/left"), "0");
    table_close(table);
}

TEST(a_guest_never_takes_a_name_that_has_a_password_nor_a_password_a_guests_hero)
{
    Table *table = village_open();
    Client *typed = loam_create(table->loam, "Ana", NULL);
    assert_has(seat_wait_error(table_hello(table, "'name':'aNA'")), "has a password");
    client_line(typed, "quit");
    client_wait_close(typed);
    table_step(table, 1);
    assert_has(seat_wait_error(table_hello(table, "'name':'ana'")), "has a password");

    seat_leave(table_join(table, "bo"));
    table_step(table, 1);
    assert_lacks(client_command(loam_dial(table->loam, NULL), "create Bo " TEST_PASSWORD),
                 "Welcome");
    table_close(table);
}

/* Both ports are off, so that nothing listens beyond loopback whatever the server decides. */
#define EVERYWHERE "--bind", "0.0.0.0", "--port", "off"

TEST(a_world_that_keeps_its_guests_goes_beyond_loopback_only_when_told_to)
{
    const char *world = village_write("village", NULL);
    Ran refused = loam_refusal(.world = world, .args = WORDS(EVERYWHERE));
    ck_assert_int_eq(refused.status, 1);
    assert_has(refused.errors, "accounts.open_guests=on");
    loam_stop(
        loam_start(.world = world, .args = WORDS(EVERYWHERE, "--set", "accounts.open_guests=on")));
    loam_stop(loam_start(.world = site_world(), .args = WORDS(EVERYWHERE)));
    world = village_write("inn", WORDS("persist='true'", ""));
    loam_stop(loam_start(.world = world, .args = WORDS(EVERYWHERE)));
    assert_has(loam_refusal(.world = world, .args = WORDS(EVERYWHERE, "--step")).errors,
               "only on loopback");
}
