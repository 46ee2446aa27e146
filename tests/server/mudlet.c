/* Mudlet's package, as the web port serves it, run on the GMCP that the server sent. */
#include "fixture.h"

#include "loam/base/json.h"

#define TRICKS "<b>x</b><a href=a>y</a> <255,0,0> #ff0000 ]] os.exit() --"

static const char *manor(void)
{
    test_write_json(
        "manor/manor.json",
        "{'format': 1, 'id': 'manor', 'name': 'The <i>Manor', 'start': 'hall', 'rooms': {"
        " 'hall': {'num': 2000000000, 'name': 'The Hall', 'exits': {"
        "  'north': {'to': 'study', 'door': 'locked'}, 'east': {'to': 'yard', 'door': 'closed'},"
        "  'up': 'loft'}},"
        " 'study': {'num': 2, 'name': 'The Study'},"
        " 'yard': {'num': 3, 'name': '<img src=a>Yard', 'terrain': 'field', 'exits': {"
        "  'west': {'to': 'hall', 'door': 'closed'}, 'rope': 'loft', 'south': 'maze',"
        "  'a;;quit': 'hall', 'script:error()': 'hall', 'east': 'gate'}},"
        " 'gate': {'num': 6, 'name': 'The Gate', 'at': 'moor:3,-3', 'exits': {'west': 'yard'}},"
        " 'loft': {'num': 4, 'name': 'The Loft', 'dark': true, 'exits': {'down': 'hall'}},"
        " 'maze': {'num': 5, 'name': 'The Maze', 'unmappable': true, 'exits': {'north': 'yard'}}},"
        " 'mobs': {'cat': {'name': 'a cat " TRICKS "'}},"
        " 'items': {'tonic': {'name': 'a tonic', 'category': 'potion', 'spells': ['bless']}},"
        " 'spawns': [{'mob': 'cat', 'in': 'hall'}, {'item': 'tonic', 'in': 'hall'}]}");
    test_write_json("manor/moor.json", "{'format': 1, 'id': 'moor', 'name': 'The Moor',"
                                       " 'wilderness': {'num': 1000000, 'size': 64, 'seed': 1}}");
    return test_path("manor");
}

typedef struct {
    Loam *loam;
    Client *ana;
    size_t passed; /* How many of her messages the script has. */
    Buf script;
} Mudlet;

static const char *offered(Client *client, const char *key)
{
    client->gmcp_read = 0;
    json_t *offer = json_loads(client_wait_gmcp(client, "Client.GUI"), 0, NULL);
    const char *text = test_format("%s", json_text_at(offer, key));
    json_decref(offer);
    return text;
}

static Mudlet mudlet_open(void)
{
    Loam *loam = loam_start(.world = manor(), .args = WORDS("--web-port", "0"));
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.gmcp = true});
    const char *url = offered(ana, "url"), *zip = test_path("loam.mpackage");
    ck_assert_str_eq(url, test_format("http://127.0.0.1:%d/loam.mpackage", loam->web_port));
    ck_assert_int_eq(program_run("curl", "-q", "-fs", "--noproxy", "*", "-o", zip, url).status, 0);
    ck_assert_int_eq(program_run("unzip", "-q", zip, "-d", test_path("package")).status, 0);
    return (Mudlet){loam, .ana = ana};
}

/* The stand-in gets what Ana has been sent, and then does this. See tests/mudlet/play.lua. */
static void then(Mudlet *mudlet, const char *actions)
{
    catch_up(mudlet->ana);
    for (; mudlet->passed < mudlet->ana->gmcp.count; mudlet->passed++) {
        const GmcpMessage *message = &mudlet->ana->gmcp.items[mudlet->passed];
        buf_format(&mudlet->script, "gmcp %s %s\n", message->name, message->body);
    }
    buf_add(&mudlet->script, actions);
}

static const char *shown_after(Mudlet *mudlet, const char *actions)
{
    then(mudlet, actions);
    Ran ran = program_run("lua5.1", "tests/mudlet/play.lua", test_path("package"),
                          test_write("script", test_format("%sshow\n", mudlet->script.data)));
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
    return ran.out;
}

static void mudlet_close(Mudlet *mudlet)
{
    buf_free(&mudlet->script);
    loam_stop(mudlet->loam);
}

#define INSTALL "load\nraise sysInstall loam\n"

TEST(mudlets_panel_follows_the_game_and_shows_tricks_as_text)
{
    Mudlet mudlet = mudlet_open();
    Client *ana = mudlet.ana;
    assert_has(test_read(test_path("package/config.lua")),
               test_format("version = \"%s\"", offered(ana, "version")));
    const char *shown = shown_after(&mudlet, INSTALL);
    static const char *const vitals[] = {"Vitality", "Essence", "Stamina", "Willpower"};
    for (size_t i = 0; i < COUNT_OF(vitals); i++)
        assert_has(shown, test_format("[%s ", vitals[i]));
    assert_has(shown, "loam.vitality.fill 176 ");
    assert_has(shown, "[Ready]");
    assert_has(shown, "sent [GMCP Char.Items.Room]");

    client_send_gmcp(ana, "Char.Items.Room");
    Client *bo = loam_create(mudlet.loam, "Bo", NULL);
    then(&mudlet, "click loam.tab.Near\n");
    ask(bo, "say " TRICKS, "You say");
    ask(bo, "tell ana psst", "You tell");
    shown = shown_after(&mudlet, "");
    assert_has(shown, "[Here|Bo|a cat " TRICKS "]");
    assert_has(shown, "loam.chat.Near 356 [Bo says, \"" TRICKS "\"|]");
    assert_has(shown, "[Tells *]");
    assert_lacks(shown, "psst");
    ask(bo, "up", "dark");
    shown = shown_after(&mudlet, "click loam.tab.Tells\n");
    assert_has(shown, "[Here|a cat");
    assert_has(shown, "[Bo tells you, \"psst\"|]");
    assert_has(shown, "[Tells]");

    ask(ana, "get tonic", "You get");
    ask(ana, "quaff tonic", "tonic");
    while (!strstr(client_wait_gmcp(ana, "UL.Timers"), "\"roundtime\":2"))
        continue;
    buf_format(&mudlet.script, "gmcp UL.Timers %s\nshow\n",
               ana->gmcp.items[ana->gmcp_read - 1].body);
    assert_has(shown_after(&mudlet, ""), "[Roundtime 2 s]");
    assert_has(shown_after(&mudlet, ""), "[Affects|+ Bless ");
    shown = shown_after(&mudlet, "gmcp UL.Timers {\"roundtime\":1,\"stun\":4}\nwait 1\n");
    assert_has(shown, "[Stunned 3 s]");
    assert_has(shown, "loam.timer.fill 267 ");
    shown = shown_after(&mudlet, "wait 9000\n");
    assert_has(shown, "[Ready]");
    assert_has(shown, "timers 0;");
    mudlet_close(&mudlet);
}

TEST(mudlets_mapper_draws_doors_areas_and_the_wilderness_and_walks)
{
    Mudlet mudlet = mudlet_open();
    Client *ana = mudlet.ana;
    assert_has(shown_after(&mudlet, INSTALL),
               "room 1 The Hall at 0,0,0 in The ‹i›Manor: n=?(closed) e=?(closed) u=?\n");
    for (const char *const *line = WORDS("up", "down", "open east", "east", "south", "north",
                                         "close west", "rope", "down");
         *line; line++)
        client_line(ana, "%s", *line);
    const char *shown = shown_after(&mudlet, "walk e=3,go rope=2\n");
    assert_has(shown, "room 1 The Hall at 0,0,0 in The ‹i›Manor: n=?(closed) e=3(closed) u=2\n"
                      "room 2 Darkness at 0,0,1 in The ‹i›Manor:\n"
                      "room 3 ‹img src=a›Yard at 1,0,0 in The ‹i›Manor: e=? s=? w=1(closed) "
                      "go rope=2\n"
                      "centre 1; sent [GMCP Char.Items.Room|open e|e]");
    client_line(ana, "open e\r\ne");
    assert_has(shown_after(&mudlet, ""), "centre 3; sent [GMCP Char.Items.Room|open e|e|go rope]");
    client_line(ana, "east\r\nnorth\r\nnorth");
    shown = shown_after(&mudlet, "");
    assert_has(shown, " at 3,-2,0 in The Moor [grid]: n=6 ");
    assert_has(shown, " at 3,-1,0 in The Moor [grid]: n=? ");
    assert_has(shown, "centre 6; sent [GMCP Char.Items.Room|open e|e|go rope]");
    mudlet_close(&mudlet);
}

TEST(mudlets_package_upgrades_hides_and_leaves_nothing_behind)
{
    Mudlet mudlet = mudlet_open();
    const char *first = shown_after(&mudlet, INSTALL "raise sysUninstall another\n");
    const char *tally = strstr(first, "border 364; map 356; ");
    ck_assert_ptr_nonnull(tally);
    const char *gone = shown_after(&mudlet, "raise sysUninstall loam\n");
    assert_has(gone, "border 0; map 0; handlers 0; timers 0; aliases 0; globals []");
    assert_lacks(gone, "loam.");
    assert_has(shown_after(&mudlet, INSTALL), tally);
    assert_has(shown_after(&mudlet, "load\nraise sysLoadEvent\n"), tally);
    gone = shown_after(&mudlet, "type loam panel\n");
    assert_has(gone, "border 0; map 0; ");
    assert_lacks(gone, "loam.");
    const char *docked = shown_after(&mudlet, "dock\ntype loam panel\n");
    assert_has(docked, "border 364; map 0; ");
    assert_lacks(docked, "room 2");
    mudlet_close(&mudlet);
}

TEST(the_package_is_offered_at_a_host_that_the_player_can_reach)
{
    const ClientOptions gmcp = {.gmcp = true};
    Loam *loam = start_farm(.args = WORDS("--web-port", "0", SET("net.bind=127.0.0.2,::1")));
    Client *client = loam_dial(loam, &(ClientOptions){.host = "127.0.0.2", .gmcp = true});
    assert_has(offered(client, "url"), "http://127.0.0.2:");
    const char *version = offered(client, "version");
    client = loam_dial(loam, &(ClientOptions){.host = "::1", .gmcp = true});
    assert_has(offered(client, "url"), "http://[::1]:");
    loam_stop(loam);

    loam = start_farm(.args = WORDS("--web-port", "0", SET("game.host=mud.example.org")));
    client = loam_create(loam, "Ana", &(ClientOptions){.gmcp = true, .mssp = true});
    ck_assert_str_eq(offered(client, "url"),
                     test_format("http://mud.example.org:%d/loam.mpackage", loam->web_port));
    ck_assert_str_eq(offered(client, "version"), version);
    assert_has(client->mssp.data, "\1HOSTNAME\2mud.example.org\1");
    loam_stop(loam);

    loam = start_farm(.limited = false);
    client = loam_connect(loam, "Ana", &gmcp);
    array_each (message, &client->gmcp)
        ck_assert_str_ne(message->name, "Client.GUI");
    loam_stop(loam);
    assert_has(loam_refusal(.args = WORDS(SET("game.host=http://a/"))).errors, "mud.example.org");
}
