/* What each player is told, over the protocol and as text. */
#include "village.h"

TEST(no_byte_of_a_private_field_reaches_another_player)
{
    Table *table = village_open();
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    Client *cy = loam_create(table->loam, "Cy", NULL);
    assert_done(ana, "hide", "{'what':'xyzzy'}");
    assert_json(seat_sees(ana, "around/hero:ana/secret"), "'xyzzy'");
    seat_send(ana, "hide", "{'what':'xyzzy, moving'}");
    assert_done(ana, "step", EAST);
    assert_has(client_command(cy, "look"), "hero:ana (Hero, 1 east)");
    assert_done(bo, "jump", "{'to':'barn'}");
    assert_done(ana, "jump", "{'to':'barn'}");
    assert_done(ana, "buy", "{'what':'egg','n':1}");
    ck_assert_uint_eq(json_object_size(seat_sees(bo, "around")), 4);
    ck_assert_str_eq(keys_of(seat_sees(bo, "around/hero:ana")),
                     "at facing id kind name party target");

    const Buf *wires[] = {&bo->web->socket->wire, &cy->wire};
    static const char *const secrets[] = {"xyzzy", "under the cart", "egg"};
    for (size_t wire = 0; wire < COUNT_OF(wires); wire++)
        for (size_t i = 0; i < COUNT_OF(secrets); i++)
            ck_assert_ptr_null(
                memmem(wires[wire]->data, wires[wire]->length, secrets[i], strlen(secrets[i])));
    table_close(table);
}

TEST(an_event_reaches_as_far_as_the_views_do)
{
    Table *table = village_open();
    Seat *ana = table_join(table, "ana"), *bo = table_join(table, "bo");
    assert_done(bo, "jump", "{'to':{'x':6,'y':1}}");
    assert_done(ana, "wave", "{}");
    assert_json(seat_events(bo, NULL),
                "[{'name':'wave','value':'ana','at':{'x':2,'y':2},'of':'hero:ana'}]");
    assert_done(bo, "step", EAST);
    assert_done(ana, "wave", "{}");
    assert_done(ana, "ring", "{'at':'barn'}");
    assert_done(ana, "ring", "{'at':{'x':11,'y':3}}");
    assert_json(seat_events(bo, NULL), "[{'name':'bell','value':null,'at':{'x':11,'y':3}}]");
    assert_json(seat_events(ana, "bell"), "[]");
    table_close(table);

    table = table_open(.world = village_write("open", WORDS(" where='{near(it, me, 4)}'", "")));
    ana = table_join(table, "ana");
    assert_done(ana, "ring", "{'at':'barn'}");
    assert_json(json_at(seat_events(ana, NULL), "0/at"), "{'x':20,'y':2}");
    ck_assert_uint_eq(json_object_size(seat_sees(ana, "around")), 3);
    table_close(table);
}

/* Its line has arrived once the prompt is back; the command runs with the step. */
static void type(Table *table, Client *client, const char *line, const char *answer)
{
    client_line(client, "%s\r\nwho", line);
    client_wait_text(client, "in the game.");
    table_step(table, 1);
    client_wait_text(client, answer);
}

TEST(a_telnet_player_plays_beside_websocket_players)
{
    Table *table = village_open();
    Seat *ana = table_join(table, "ana");
    assert_done(ana, "step", EAST);
    Client *bo = loam_create(table->loam, "Bo", NULL);
    const char *look = client_command(bo, "look");
    assert_has(look, "green, well (2,2)");
    assert_has(look, "# . @ H . . .");
    assert_has(client_command(bo, "help"), "buy <what> <n>");
    assert_has(client_command(bo, "buy egg"), "Type it like this: buy <what> <n>");

    type(table, bo, "step north", "green (2,1)");
    assert_json(seat_sees(ana, "around/hero:bo/at"), "{'x':2,'y':1}");
    type(table, bo, "step north", "A fence.");
    type(table, bo, "buy egg 2", "Done.");
    type(table, bo, "chat say good day", "[say] Bo: good day");
    assert_json(json_at(seat_events(ana, "chat"), "0/value/text"), "'good day'");
    assert_done(ana, "wave", "{}");
    client_wait_text(bo, "[wave] ana (hero:ana)");

    type(table, bo, "trade-offer hero:ana 1 egg:2", "Trade offered");
    assert_done(ana, "trade-accept", "{'who':'hero:bo'}");
    type(table, bo, "trade-accept hero:ana", "Trade done");
    assert_json(seat_sees(ana, "around/hero:ana/bag"), "{'egg':2}");
    client_line(bo, "quit");
    client_wait_close(bo);
    table_step(table, 1);
    ck_assert_str_eq(keys_of(seat_sees(ana, "around")), "hero:ana");
    table_close(table);
}

TEST(a_players_words_carry_no_escape_to_a_terminal)
{
    Table *table = table_open(.world = village_write(
                                  "village", WORDS(" value='' private='true'", " value=''")));
    Seat *ana = table_join(table, "ana");
    Client *bo = loam_create(table->loam, "Bo", NULL);
    assert_done(ana, "hide", "{'what':{'key':'<red>\\u001b[2J\\r\\n%n'}}");
    assert_done(ana, "chat", "{'channel':'say','text':'<red>\\u001b[2J%n'}");
    client_wait_text(bo, "[say] ana: <red>%n");
    client_line(bo, "look");
    client_wait_text(bo, "<red>%n");
    assert_lacks(buf_text(&bo->text), "\033[2J");
    table_close(table);
}
