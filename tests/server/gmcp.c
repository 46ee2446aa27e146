/* What GMCP clients are told. */
#include "fixture.h"

#define GMCP (&(ClientOptions){.gmcp = true})

static json_t *parse(const char *text)
{
    json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    ck_assert_msg(json, "this is not JSON: %s", text);
    return json;
}

/* The next message of this name must be this JSON, which is written with ' for ". */
static void expect(Client *client, const char *name, const char *body)
{
    const char *text = client_wait_gmcp(client, name);
    json_t *got = parse(text), *wanted = parse(test_read(test_write_json("wanted", body)));
    ck_assert_msg(json_equal(got, wanted), "%s is %s, not %s", name, text, body);
    json_decref(got);
    json_decref(wanted);
}

static int count_messages(Client *client, const char *name)
{
    catch_up(client);
    int count = 0;
    array_each (message, &client->gmcp)
        count += strcmp(message->name, name) == 0;
    return count;
}

static void stop_and_check_all_bodies(Loam *loam)
{
    array_each (client, &loam->clients)
        if (*client)
            array_each (message, &(*client)->gmcp)
                json_decref(parse(message->body));
    loam_stop(loam);
}

TEST(the_handshake_and_a_ping_need_no_login)
{
    Loam *loam = start_farm(.args = WORDS(SET("game.name=The \"Mud\" \\ Café")));
    Client *client = loam_dial(loam, GMCP);
    assert_has(client_wait_gmcp(client, "Core.Hello"),
               "{\"client\":\"The \\\"Mud\\\" \\\\ Café\",\"version\":\"");
    assert_has(client_wait_gmcp(client, "Core.Supports.Set"), "[\"Core 1\",\"Char 1\",\"Room 1\",");
    static const char *const odd[] = {
        "Core.Hello {\"client\":\"Mudlet\",\"version\":\"4.18.5\"}",
        "External.Discord.Hello",
        "Core.Supports.Set",
        "Core.Supports.Set [1,null,{}",
        "Core.Supports.Add [1,null,{}]",
        "Core.Supports.Add \"\xc3\"",
        "",
    };
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        client_send_gmcp(client, odd[i]);
        client_send_gmcp(client, i % 2 ? "core.ping 120" : "Core.Ping");
        expect(client, "Core.Ping", "{}");
    }
    client_send_gmcp(client, test_format("Core.Supports.Set %s", repeat("[", 16000)));
    ask(client, "create Ana " TEST_PASSWORD, "The Yard");
    ck_assert_int_eq(count_messages(client, "Core.Hello"), 1);
    stop_and_check_all_bodies(loam);
}

TEST(a_login_brings_the_snapshot)
{
    Loam *loam = start_farm(.limited = false);
    Client *bo = loam_create(loam, "Bo", NULL), *ana = loam_create(loam, "Ana", GMCP);
    expect(ana, "Room.Info",
           "{'num': 10, 'id': 'farm:yard', 'name': 'The Yard', 'area': 'Home Farm', 'zone': 'farm',"
           " 'terrain': 'field', 'environment': 'field', 'details': [],"
           " 'desc': 'A rusty pump is marked \\'dry\\'.', 'exits': {'n': 11, 'e': -1},"
           " 'idexits': {'n': 'farm:barn'}, 'doors': {'e': 'closed'}, 'coord': {'id': 0, 'x': -1, "
           "'y': -1, 'cont': 0}}");
    expect(ana, "Room.Players", "[{'name': 'Bo', 'fullname': 'Bo'}]");
    expect(ana, "Char.Info",
           "{'pretitlename': '', 'name': 'Ana', 'lastname': '', 'truename': 'Ana', 'posttitle': '',"
           " 'race': 'human', 'subrace': 'cityborn', 'gender': 'neuter', 'age': 20, 'level': 1,"
           " 'profession': 'adventurer', 'deity': 'none', 'patronmoon': 'ember', 'dominant_hand': "
           "'right'}");
    expect(ana, "Char.Status", "{'position': 'standing', 'stance': 'neutral'}");
    expect(ana, "Char.Vitals",
           "{'vitality': 100, 'vitality_max': 100, 'essence': 100, 'essence_max': 100, 'hp': 100,"
           " 'stamina': 200, 'stamina_max': 200, 'willpower': 100, 'willpower_max': 100,"
           " 'maxhp': 100}");
    ck_assert_int_eq(count_messages(bo, "Room.Info"), 0);
    client_send_literal(bo, "\xff\xfd\xc9");
    expect(bo, "Room.Players", "[{'name': 'Ana', 'fullname': 'Ana'}]");
    /* With nothing typed, only the pulse can send these. */
    assert_has(client_wait_gmcp(ana, "Char.Vitals"), "\"hp\":100");
    stop_and_check_all_bodies(loam);
}

TEST(messages_follow_what_changed_and_nothing_else)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", GMCP);
    ask(ana, "southwest", "You cannot go");
    expect(ana, "Room.WrongDir", "'sw'");
    ask(ana, "east", "The gate is closed.");
    ask(ana, "get spade", "You get");
    ck_assert_int_eq(count_messages(ana, "Room.WrongDir"), 1);
    ck_assert_int_eq(count_messages(ana, "Room.Info"), 1);
    ask(ana, "sit", "You sit");
    expect(ana, "Char.Status", "{'position': 'sitting', 'stance': 'neutral'}");
    ask(ana, "stand", "You stand");
    ask(ana, "open hatch", "You open");
    assert_has(client_wait_gmcp(ana, "Room.Info"), "\"exits\":{\"n\":11,\"e\":-1,\"d\":13}");
    ask(ana, "open gate", "You open");
    assert_has(client_wait_gmcp(ana, "Room.Info"), "\"doors\":{\"e\":\"open\",\"d\":\"open\"}");
    ask(ana, "east", "The Maze");
    const char *maze = client_wait_gmcp(ana, "Room.Info");
    assert_has(maze, "\"num\":-1,");
    assert_has(maze, "\"exits\":{},\"idexits\":{}");
    assert_lacks(client_wait_gmcp(ana, "Char.Vitals"), "\"stamina\":200");
    ck_assert_int_eq(count_messages(ana, "Char.Info"), 1);
    stop_and_check_all_bodies(loam);
}

TEST(a_client_that_lists_ul_gets_exits_as_long_names)
{
    static const char *const steps[][3] = {
        {"Core.Supports.Add [\"ul 1\"]", "north", "\"exits\":[\"south\",\"ladder\"]"},
        {"Core.Supports.Remove [\"UL\"]", "south", "\"exits\":{\"n\":11,"},
        {"Core.Supports.Set [\"Room 1\"]", "north", "\"exits\":{\"s\":10,\"ladder\":13}"},
        {"core.supports.set [\"UL 1\"]", "south", "\"exits\":[\"north\",\"east\"]"},
    };
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", GMCP);
    client_wait_gmcp(ana, "Room.Info");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        client_send_gmcp(ana, steps[i][0]);
        client_command(ana, "%s", steps[i][1]);
        assert_has(client_wait_gmcp(ana, "Room.Info"), steps[i][2]);
    }
    stop_and_check_all_bodies(loam);
}

TEST(a_room_hears_who_comes_and_goes)
{
    static const char entry[] = "[{'name': 'Bo', 'fullname': 'Sir Bo, the \\'Bold\\''}]";
    Loam *loam = start_farm(.limited = false);
    loam_create(loam, "Bo", NULL);
    loam_stop(loam);
    sql("UPDATE characters SET fields = json_set(fields, '$.pretitle', 'Sir',"
        " '$.posttitle', ', the \"Bold\"')");
    loam = start_farm(.args = WORDS(SET("world.link_dead=100ms")));
    Client *ana = loam_create(loam, "Ana", GMCP), *bo = loam_connect(loam, "Bo", NULL);
    expect(ana, "Room.Players", "[]");
    expect(ana, "Room.AddPlayer", entry);
    client_line(bo, "north");
    expect(ana, "Room.RemovePlayer", "'Bo'");
    client_line(ana, "north");
    expect(ana, "Room.Players", entry);
    loam_hang_up(loam, loam_connect(loam, "Bo", NULL));
    expect(ana, "Room.RemovePlayer", "'Bo'");
    ck_assert_int_eq(count_messages(ana, "Room.AddPlayer"), 1);
    stop_and_check_all_bodies(loam);
}

TEST(a_client_can_log_in_by_gmcp)
{
    Loam *loam = start_farm(.args = WORDS(SET("log.level=debug")));
    loam_create(loam, "Ana", NULL);
    Client *client = loam_dial(loam, GMCP);
    expect(client, "Char.Login.Default", "{'type': ['password-credentials']}");
    client_send_gmcp(client, "Char.Login.Credentials {}");
    client_send_gmcp(client, "Char.Login.Credentials {\"account\":\"\",\"password\":\"\"}");
    client_send_gmcp(client, "Char.Login.Credentials {\"account\":\"bo\",\"password\":\"x\"}");
    expect(client, "Char.Login.Result",
           "{'success': false, 'message': 'There is no character of that name.'}");
    client_send_gmcp(client, "Char.Login.Credentials {\"account\":\"ana\",\"password\":\"x\"}");
    expect(client, "Char.Login.Result", "{'success': false, 'message': 'Wrong password.'}");
    for (int times = 0; times < 2; times++)
        client_send_gmcp(client,
                         "char.login.credentials {\"account\":\"ana\",\"password\":\"" TEST_PASSWORD
                         "\"}");
    expect(client, "Char.Login.Result", "{'success': true}");
    assert_has(client_wait_gmcp(client, "Char.Info"), "\"name\":\"Ana\"");
    hear(client, "The Yard");
    ck_assert_int_eq(count_messages(client, "Char.Login.Result"), 3);
    assert_lacks(loam_log(loam), TEST_PASSWORD);
    stop_and_check_all_bodies(loam);
}
