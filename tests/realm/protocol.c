/* Each message of the JSON protocol, and what is no message. */
#include "village.h"

static Loam *start_ticking(const char *const *args)
{
    return loam_start(.world = village_write("village", WORDS("tick='10'", "tick='50'")),
                      .args = args ? args : WORDS("--web-port=0"));
}

TEST(a_player_is_greeted_at_once_and_welcomed_with_the_tick)
{
    Table *table = village_open();
    WebClient *ana = web_connect(table->loam->web_port);
    web_send(ana, "{'type':'hello','name':'Ana'}");
    assert_json(web_next(ana), "{'type':'greeting','world':'village','rate':10,'step':true}");
    web_send(ana, "{'type':'cmd','seq':3,'name':'step','args':" NORTH "}");
    web_send(ana, "{'type':'cmd','seq':4,'name':'step','args':" NORTH "}");
    web_send(ana, "{'type':'ping','t':12.5}");
    assert_json(web_next(ana), "{'type':'pong','t':12.5,'tick':0}");
    assert_json(table_peek(table, "connected"), "{'ana':4}");
    assert_json(table_peek(table, "players"), "{}");

    web_send(ana, "{'type':'step','ticks':2}");
    json_t *welcome = web_next(ana);
    assert_json(json_at(welcome, "commands/0"), "{'name':'step','params':['dir'],'predict':false}");
    json_object_del(welcome, "commands");
    assert_json(welcome, "{'type':'welcome','you':'hero:ana','tick':1,'rate':10,'world':'village',"
                         "'client':'page.q','map':'green','views':['around']}");
    assert_json(web_next(ana),
                "{'type':'tick','tick':1,'ack':[3],"
                "'refused':[{'seq':4,'name':'step','reason':'A fence.'}],"
                "'views':{'around':{'enter':[{'id':'hero:ana','kind':'Hero','at':{'x':2,'y':1},"
                "'facing':'north','name':'Ana','secret':'','target':'','party':'','gold':20,"
                "'bag':{}}],'update':[],'leave':[]}},'events':[]}");
    assert_json(web_next(ana),
                "{'type':'tick','tick':2,'ack':[],'refused':[],'views':{},'events':[]}");
    assert_json(web_next(ana), "{'type':'stepped','tick':2}");
    web_send(ana, "{'type':'sync'}");
    assert_json(web_next(ana), "{'type':'synced','tick':2}");

    json_t *peeked = table_peek(table, "");
    ck_assert_str_eq(keys_of(peeked), "connected entities errors ledger players tick type vars");
    assert_json(json_at(peeked, "players"), "{'ana':'hero:ana'}");
    assert_json(json_at(peeked, "vars"), "{'left':0}");
    ck_assert_uint_eq(json_object_size(json_at(peeked, "entities")), 3);
    web_free(ana);
    table_close(table);
}

TEST(a_world_that_ticks_by_itself_sends_only_frames_that_hold_something)
{
    Loam *loam = start_ticking(NULL);
    WebClient *ana = web_connect(loam->web_port);
    web_send(ana, "{'type':'hello','name':'ana'}");
    web_send(ana, "{'type':'cmd','seq':1,'name':'wave'}");
    web_send(ana, "{'type':'sync'}");
    assert_json(web_next(ana), "{'type':'greeting','world':'village','rate':50,'step':false}");
    assert_json(json_at(web_next(ana), "type"), "'welcome'");
    json_t *frame = web_next(ana);
    if (json_array_size(json_at(frame, "ack")) == 0)
        frame = web_next(ana);
    assert_json(json_at(frame, "ack"), "[1]");
    int64_t first = int_of(json_at(web_next(ana), "tick"));
    for (int i = 0; i < 3; i++) {
        web_send(ana, "{'type':'sync'}");
        assert_json(json_at(frame = web_next(ana), "type"), "'synced'");
    }
    ck_assert_int_ge(int_of(json_at(frame, "tick")), first + 3);
    web_free(ana);
    loam_stop(loam);
}

static void assert_ends_in_error(int port, const char *hello, const char *message, const char *why)
{
    WebClient *client = web_connect(port);
    if (hello)
        web_send(client, "{'type':'hello',%s}", hello);
    web_send(client, "%s", message);
    assert_has(text_of(json_at(web_wait(client, "error"), "reason")), why);
    ck_assert_ptr_null(web_try_next(client));
    web_free(client);
}

TEST(control_step_and_peek_are_only_for_a_test_world)
{
    Loam *loam = start_ticking(NULL);
    assert_ends_in_error(loam->web_port, NULL, "{'type':'hello','control':true}", "--step");
    assert_ends_in_error(loam->web_port, "'name':'ana'", "{'type':'step','ticks':1}", "--step");
    assert_ends_in_error(loam->web_port, "'name':'ana'", "{'type':'peek'}", "--step");
    loam_stop(loam);
}

TEST(what_is_no_message_closes_its_own_connection_only)
{
    static const char *const cases[][3] = {
        {NULL, "hello", "JSON object"},
        {NULL, "", "JSON object"},
        {NULL, "[1]", "JSON object"},
        {NULL, "{'type':'dance'}", "that the protocol has"},
        {NULL, "{'type':'hello'}", "\"name\""},
        {NULL, "{'type':'hello','name':'a b'}", "\"name\""},
        {NULL, "{'type':'hello','name':'a\\u0000b'}", "\"name\""},
        {NULL, "{'type':'hello','name':'World'}", "not \"world\""},
        {NULL, "{'type':'cmd','seq':1,'name':'wave'}", "after its hello"},
        {NULL, "{'type':'peek'}", "control"},
        {"'name':'bo'", "{'type':'peek'}", "control"},
        {"'name':'bo'", "{'type':'hello','name':'cy'}", "said once"},
        {"'name':'bo'", "{'type':'cmd','name':'wave'}", "\"seq\""},
        {"'name':'bo'", "{'type':'cmd','seq':1,'name':7}", "\"name\""},
        {"'name':'bo'", "{'type':'line','text':'look'}", "text play"},
        {"'control':true", "{'type':'cmd','seq':1,'name':'wave'}", "a player's"},
        {"'control':true", "{'type':'step','ticks':-1}", "\"ticks\""},
    };
    Table *table = village_open();
    Seat *ana = table_join(table, "ana");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_ends_in_error(table->loam->web_port, cases[i][0], cases[i][1], cases[i][2]);
    assert_done(ana, "wave", "{}");
    assert_json(table_peek(table, "players"), "{'ana':'hero:ana'}");
    table_close(table);
}

TEST(a_frame_over_64_kb_or_a_malformed_one_takes_only_its_own_hero_away)
{
    Table *table = village_open();
    Seat *ana = table_join(table, "ana");
    const char *largest = test_format("%-65536s", "{\"type\":\"ping\",\"t\":1}");
    const struct {
        int first_byte, code;
        const char *payload;
    } cases[] = {
        {WEB_FINAL | WEB_TEXT, 1009, test_format("%s ", largest)},
        {WEB_FINAL | WEB_TEXT, 1007, "{\"type\":\"\xff\"}"},
        {WEB_FINAL | WEB_BINARY, 1003, "{}"},
        {WEB_FINAL | WEB_MORE, 1002, "{}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WebClient *bo = web_connect(table->loam->web_port);
        web_send(bo, "{'type':'hello','name':'bo'}");
        web_send_frame(bo, WEB_FINAL | WEB_TEXT, largest, strlen(largest));
        web_wait(bo, "pong");
        table_step(table, 1);
        ck_assert_str_eq(keys_of(seat_sees(ana, "around")), "hero:ana hero:bo");
        web_send_frame(bo, cases[i].first_byte, cases[i].payload, strlen(cases[i].payload));
        ck_assert_int_eq(web_wait_close(bo), cases[i].code);
        web_free(bo);
        for (Millis began = 0; table_peek(table, "connected/bo");)
            wait_a_moment(&began, "the close");
        assert_done(ana, "wave", "{}");
        ck_assert_str_eq(keys_of(seat_sees(ana, "around")), "hero:ana");
    }
    assert_json(table_peek(table, "vars/left"), "4");
    table_close(table);
}

TEST(arguments_of_the_wrong_shape_are_refused_and_the_player_stays)
{
    Table *table = village_open();
    Seat *ana = table_join(table, "ana");
    Buf deep = {0};
    for (int i = 0; i < 2000; i++)
        buf_add_char(&deep, i < 1000 ? '[' : ']');
    const char *const args[] = {
        "[1]", "'x'", "7", "null", "{'what':1,'more':2}", test_format("{'what':%s}", deep.data)};
    buf_free(&deep);
    for (size_t i = 0; i < COUNT_OF(args); i++)
        ck_assert_msg(*seat_do(ana, "hide", args[i]), "%.50s was taken", args[i]);
    assert_json(seat_sees(ana, "around/hero:ana/secret"), "''");
    table_close(table);
}

TEST(a_page_of_another_origin_plays_only_if_it_is_listed)
{
    Loam *loam = start_ticking(WORDS("--web-port=0", "--set", "net.origins=https://play.example"));
    const struct {
        const char *origin;
        int status;
    } cases[] = {{"https://play.example", 101},
                 {test_format("http://127.0.0.1:%d", loam->web_port), 101},
                 {"https://other.example", 403},
                 {"null", 403}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WebClient *page = web_request(loam->web_port, &(WebOptions){.origin = cases[i].origin});
        ck_assert_int_eq(page->status, cases[i].status);
        if (page->status == 101) {
            web_send(page, "{'type':'hello','name':'ana'}");
            web_wait(page, "welcome");
        }
        web_free(page);
    }
    loam_stop(loam);
}

TEST(a_browser_plays_a_world_of_areas_as_text_with_gmcp)
{
    Loam *loam = loam_start(.args = WORDS("--web-port=0"));
    assert_ends_in_error(loam->web_port, NULL, "{'type':'hello','name':'ana'}", "played as text");
    WebClient *ana = web_connect(loam->web_port);
    web_send(ana, "{'type':'hello','text':true}");
    assert_has(text_of(json_at(web_wait(ana, "text"), "text")), "create");
    web_send(ana, "{'type':'line','text':'create Ana " TEST_PASSWORD "'}");
    json_t *message;
    while (strcmp(text_of(json_at(message = web_wait(ana, "gmcp"), "name")), "Room.Info") != 0)
        continue;
    ck_assert_int_gt(int_of(json_at(message, "data/num")), 0);
    web_send(ana, "{'type':'line','text':'say hi'}");
    while (!strstr(text_of(json_at(web_wait(ana, "text"), "text")), "You say, \"hi\""))
        continue;
    web_free(ana);
    loam_stop(loam);
}

TEST(a_player_hears_the_admin_and_finds_its_hero_again_after_a_reboot)
{
    Loam *loam = start_ticking(NULL);
    WebClient *ana = web_connect(loam->web_port);
    web_send(ana, "{'type':'hello','name':'ana'}");
    web_send(ana, "{'type':'cmd','seq':1,'name':'hide','args':{'what':'kept'}}");
    web_send(ana, "{'type':'sync'}");
    web_wait(ana, "synced");
    loam_admin(loam, "broadcast", "Back soon.");
    assert_has(text_of(json_at(web_wait(ana, "notice"), "text")), "Back soon.");
    ck_assert_int_eq(loam_admin(loam, "reboot").status, 0);
    assert_has(text_of(json_at(web_wait(ana, "error"), "reason")), "Connect again");
    ck_assert_int_eq(web_wait_close(ana), 1012);
    web_free(ana);

    ana = web_connect(loam->web_port);
    web_send(ana, "{'type':'hello','name':'ana'}");
    assert_json(json_at(web_wait(ana, "tick"), "views/around/enter/0/secret"), "'kept'");
    web_free(ana);
    loam_stop(loam);
}
