/* Minds in a rule world: what is sent, what may come back, and what is kept. */
#include "model.h"

#include "loam/base/clock.h"

#include <unistd.h>

#define FALLBACK "Not now, hero:ana."

static const char *write_inn(const char *budget)
{
    test_write("inn/inn.tmx",
               "<map orientation='orthogonal' width='3' height='1' tilewidth='10' tileheight='10'>"
               "<layer name='walls' width='3' height='1'><data encoding='csv'>0,0,0</data></layer>"
               "<objectgroup><object name='bar' type='zone' x='0' y='0' width='30' height='10'/>"
               "</objectgroup></map>");
    test_write("inn/lore/town.md",
               "\xEF\xBB\xBF# The mill\r\nIt burned in the year of\r\nthe comet.\r\n\r\n"
               "# Wolves\r\nThey den under the old bridge.\r\n");
    test_write("inn/lore/draft.txt", "The mill is haunted.\n");
    return test_write(
        "inn/inn.q",
        test_format(
            "<q:application id='inn' type='gameserver'><q:gameserver name='inn' tick='10'>"
            "<q:map name='m' tiled='inn.tmx' walls='walls'/><q:currency name='gold' start='0'/>"
            "<q:clock day='10m'/><q:entity name='hero' kind='Hero' per-player='true' "
            "persist='true'/>"
            "<q:knowledge name='town'><q:source path='lore'/></q:knowledge>"
            "<q:npc name='tam' kind='Keeper' at='bar'>"
            "<q:agent knowledge='town' budget='%s' maxIterations='2'>"
            "<q:instruction>You keep the inn.</q:instruction>"
            "<q:tool command='lend' description='Lends gold.'/></q:agent>"
            "<q:fallback><q:line text='Not now, {me.id}.'/></q:fallback></q:npc>"
            "<q:command name='ask' params='text'><q:ask npc=\"{'tam'}\" text='{text}'/></q:command>"
            "<q:command name='lend' params='n' by='npc'><q:give to='{me}' amount='{n}'/>"
            "<q:require condition=\"{n == 5 and npc.id == 'tam'}\" else='Only five.'/></q:command>"
            "<q:command name='crown' by='npc'><q:give to='{me}' amount='1000'/></q:command>"
            "</q:gameserver></q:application>",
            budget));
}

static void ask(Seat *seat, const char *text)
{
    assert_done(seat, "ask", test_format("{'text':'%s'}", text));
}

static const char *hear(Seat *seat)
{
    json_t *said;
    for (Millis began = 0; json_array_size(said = seat_events(seat, "npc-says")) == 0;
         wait_a_moment(&began, "an answer"))
        table_step(seat->table, 1);
    ck_assert_uint_eq(json_array_size(said), 1);
    return text_of(json_at(said, "0/value/text"));
}

static void assert_hears(Seat *seat, const char *words)
{
    const char *heard = hear(seat);
    ck_assert_str_eq(heard, words);
}

static Request put(Seat *seat, const char *text)
{
    ask(seat, text);
    return model_take(seat->table);
}

TEST(the_model_gets_what_bears_on_the_question_and_its_words_are_said)
{
    model_open();
    Table *table = table_open(.world = write_inn("40/day"));
    Seat *ana = table_join(table, "ana");
    Request request = put(ana, "What do you know of the mills? NEAR( * -");
    assert_json(json_at(seat_events(ana, "npc-thinking"), "0/value"),
                "{'npc':'tam','who':'hero:ana'}");
    assert_has(request.head, "POST /v1/chat/completions HTTP/1.1");
    assert_has(request.head, "Authorization: Bearer " TEST_KEY);
    assert_json(json_at(request.json, "model"), "'tiny'");
    assert_json(json_at(request.json, "tools"),
                "[{'type':'function','function':{'name':'lend','description':'Lends gold.',"
                "'parameters':{'type':'object','properties':{'n':{'type':'string'}},"
                "'required':['n']}}}]");
    assert_has(request_prompt(request), "You keep the inn.");
    assert_has(request_prompt(request), "The mill: It burned in the year of the comet.");
    assert_lacks(request.body, "bridge");
    assert_lacks(request.body, "haunted");
    table_step(table, 300);
    model_say(request, "<think>Hm.</think>\nIt \033[31mburned.\n\nSadly.");
    assert_hears(ana, "It burned. Sadly.");
    model_say(put(ana, "Go on."), test_format("%0900d", 0));
    assert_hears(ana, test_format("%0200d", 0));
    table_close(table);
}

TEST(the_rules_decide_on_tools_and_a_replay_asks_no_model)
{
    model_open();
    const char *world = write_inn("40/day"), *recording = test_path("inn.rec");
    Table *table = table_open(.world = world, .args = WORDS("--record", recording));
    Seat *ana = table_join(table, "ana");
    assert_refused(ana, "lend", "{'n':5}", "Only an NPC can do that.");
    static const char *const calls[][3] = {{"lend", "{'n':500}", "Refused: Only five."},
                                           {"crown", "{}", "no such tool"},
                                           {"ask", "{'text':'x'}", "no such tool"},
                                           {"lend", "{'m':5}", "n is missing"},
                                           {"lend", "{'n':", "one short JSON object"},
                                           {"lend", "{'n':[]}", "Refused"},
                                           {"lend", "{'n':'5'}", "Done."}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        model_call(put(ana, "Gold, please."), calls[i][0], calls[i][1]);
        Request second = model_take(table);
        assert_json(json_at(second.json, "messages/2/tool_calls/0/id"), "'call_7'");
        assert_json(json_at(second.json, "messages/3/tool_call_id"), "'call_7'");
        assert_has(request_last_message(second), calls[i][2]);
        model_say(second, "There.");
        assert_hears(ana, "There.");
    }
    assert_json(seat_sees(ana, "world/hero:ana/gold"), "5");

    ask(ana, "And again, for ever.");
    for (int i = 0; i < 3; i++)
        model_call(model_take(table), "lend", "{'n':5}");
    assert_hears(ana, FALLBACK);
    assert_json(seat_sees(ana, "world/hero:ana/gold"), "15");
    table_close(table);
    Ran ran = loam_run("conform", world, recording);
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
    ck_assert(!model_is_asked());
    assert_lacks(test_read(recording), TEST_KEY);
}

TEST(each_failure_ends_in_a_fallback_line_and_the_key_reaches_no_log)
{
    model_open();
    Table *table =
        table_open(.world = write_inn("40/day"),
                   .args = WORDS("--set", "log.level=debug", "--set", "minds.patience=2s"));
    Seat *ana = table_join(table, "ana");
    const char *const replies[][2] = {
        {"401 Unauthorized", "{\"error\":{\"message\":\"Incorrect API key: " TEST_KEY "\"}}"},
        {"500 Internal Server Error", "{\"choices\":[{\"message\":{\"content\":\"No.\"}}]}"},
        {"200 OK", ""},
        {"200 OK", "{\"choices\":[{\"mess"},
        {"200 OK", "{\"choices\":[]}"},
        {"200 OK", "{\"choices\":[{\"message\":{\"content\":\" \\n\\u0007\"}}]}"},
        {"200 OK", "{\"choices\":[{\"message\":{\"content\":7,\"tool_calls\":7}}]}"},
        {"200 OK", "{\"choices\":[{\"message\":{\"content\":\"" TEST_KEY "\"}}]}"},
        {"200 OK", test_format("{\"choices\":[{\"message\":{\"content\":\"%0300000d\"}}]}", 0)},
    };
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        model_send(put(ana, "Well?"), replies[i][0], replies[i][1]);
        assert_hears(ana, FALLBACK);
    }
    close(put(ana, "Are you there?").fd);
    assert_hears(ana, FALLBACK);
    Request slow = put(ana, "Take your time.");
    assert_hears(ana, FALLBACK);
    close(slow.fd);
    const char *log = table_close(table);
    assert_has(log, "HTTP status 401");
    assert_has(log, "too long");
    assert_lacks(log, TEST_KEY);
}

TEST(retry_after_is_obeyed)
{
    model_open();
    Table *table = table_open(.world = write_inn("40/day"));
    Seat *ana = table_join(table, "ana");
    Request first = put(ana, "Well?");
    Millis refused = clock_millis();
    model_send(first, "429 Too Many Requests\r\nRetry-After: 2", "{}");
    model_say(model_take(table), "At last.");
    ck_assert_int_ge(clock_millis() - refused, 2000);
    assert_hears(ana, "At last.");
    model_send(put(ana, "More?"), "429 Too Many Requests\r\nRetry-After: 300", "{}");
    assert_hears(ana, FALLBACK);
    ask(ana, "And now?");
    assert_hears(ana, FALLBACK);
    ck_assert(!model_is_asked());
    table_close(table);
}

TEST(notes_and_budgets_are_each_players_own_and_outlast_a_kill)
{
    model_open();
    const char *world = write_inn("3/day");
    Table *table = table_open(.world = world);
    Seat *ana = table_join(table, "ana");
    model_say(put(ana, "My cat is Pickle."), "A fine name.");
    assert_hears(ana, "A fine name.");
    Request cut = put(ana, "Are you well?");
    table_step(table, 1);
    table_kill(table);
    close(cut.fd);

    table = table_open(.world = world, .args = WORDS("--set", "minds.budget=3/1d"));
    ana = table_join(table, "ana");
    assert_hears(ana, FALLBACK);
    Request request = put(ana, "Remember me?");
    assert_has(request_prompt(request), "Pickle");
    model_say(request, "Yes.");
    assert_hears(ana, "Yes.");
    ask(ana, "One too many.");
    assert_hears(ana, FALLBACK);

    Seat *bob = table_join(table, "bob");
    request = put(bob, "What is the name of her cat?");
    assert_lacks(request.body, "Pickle");
    model_say(request, "Whose?");
    assert_hears(bob, "Whose?");
    assert_hears(ana, "Whose?");
    table_step(table, 6000);
    model_say(put(ana, "A new day."), "So it is.");
    assert_hears(ana, "So it is.");
    ask(ana, "One too many for the server.");
    assert_hears(ana, FALLBACK);
    ck_assert(!model_is_asked());
    assert_has(table_close(table), "minds.budget");
}

TEST(with_no_minds_nothing_is_sent)
{
    model_open();
    Table *table = table_open(.world = write_inn("40/day"), .args = WORDS("--no-minds"));
    Seat *ana = table_join(table, "ana");
    ask(ana, "Well?");
    assert_hears(ana, FALLBACK);
    table_close(table);
    ck_assert(!model_is_asked());
    setenv("LOAM_LLM_BASE_URL", "localhost/v1", 1);
    assert_has(loam_refusal(.world = write_inn("40/day")).errors, "must begin with http://");
}
