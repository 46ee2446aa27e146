/* The text editor in Mudlet's composer and in the web page's. */
#include "fixture.h"
#include "web_client.h"

#include "loam/base/json.h"

static Client *builder_of(Loam *loam, const char *packages)
{
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.gmcp = true});
    client_send_gmcp(ana, test_format("Core.Supports.Set [%s]", packages));
    loam_admin(loam, "grant", "Ana", "admin");
    hear(ana, "Your role");
    return ana;
}

static const char *compose(Client *ana)
{
    ask(ana, "redit description", "Editing");
    return client_wait_gmcp(ana, "IRE.Composer.Edit");
}

static int count_composers(const Client *client)
{
    int count = 0;
    array_each (message, &client->gmcp)
        count += strcmp(message->name, "IRE.Composer.Edit") == 0;
    return count;
}

TEST(mudlets_composer_saves_and_cancels_and_a_replay_agrees)
{
    const char *recording = test_path("game.rec");
    Loam *loam = start_farm(.args = WORDS("--record", recording));
    Client *ana = builder_of(loam, "\"IRE.Composer 1\"");
    ck_assert_str_eq(compose(ana), "{\"title\":\"farm:yard description\",\"text\":\"A "
                                   "<#ff8800>rusty</> pump is marked \\\"dry\\\".\"}");
    client_send_gmcp(ana,
                     "IRE.Composer.SetBuffer \"One\ttwo\\u001b[2J\\u0000\xc3\\r\\n/c\\n.\\n\"");
    ask(ana, "*s", "description");
    assert_has(compose(ana), "\"text\":\"One two\uFFFD\\n/c\\n.\"}");

    /* The "no" that follows a cancel would otherwise lead north. */
    ask(ana, "*q\nno", "stays as it was");
    client_line(ana, "*q\nno");
    assert_lacks(ask(ana, "score", "Ana"), "Barn");
    client_send_gmcp(ana, "IRE.Composer.SetBuffer \"Late\"");
    assert_has(ask(ana, "*s\nlook", "The Yard"), "the text editor is not open");

    compose(ana);
    client_send_gmcp(ana, "IRE.Composer.SetBuffer {\"broken\"");
    assert_has(ask(ana, "*s\n/l", " 3: ."), "JSON string");
    client_send_gmcp(ana, "IRE.Composer.SetBuffer");
    ask(ana, "*s", "description");
    assert_has(compose(ana), "\"text\":\"\"}");

    client_send_gmcp(ana, test_format("IRE.Composer.SetBuffer \"%s\"", repeat("word ", 2500)));
    ask(ana, "*s", "description");
    int offers = count_composers(ana);
    ask(ana, "redit description", "Editing");
    ck_assert_int_eq(count_composers(ana), offers);
    loam_stop(loam);
    assert_has(loam_run("conform", farm(), recording).out, "conforms");
}

TEST(only_a_client_with_a_composer_is_sent_one)
{
    Loam *loam = start_farm(.args = WORDS("--web-port", "0"));
    Client *ana = builder_of(loam, "\"Char 1\"");
    ask(ana, "redit description", "Editing");
    ask(ana, "/a", "stays as it was");
    ck_assert_int_eq(count_composers(ana), 0);

    WebClient *page = web_connect(loam->web_port);
    web_send(page, "{'type':'hello','text':true}");
    web_send(page, "{'type':'line','text':'connect Ana " TEST_PASSWORD "'}");
    web_send(page, "{'type':'line','text':'redit description'}");
    while (strcmp(json_text_at(web_wait(page, "gmcp"), "name"), "IRE.Composer.Edit") != 0)
        continue;
    web_send(page, "{'type':'gmcp','name':'IRE.Composer.SetBuffer','data':'Mud.\\n\\nMore.'}");
    web_send(page, "{'type':'line','text':'***save'}");
    web_send(page, "{'type':'line','text':'look'}");
    while (!strstr(web_next_text(page), "The Yard\\nMud.\\n\\nMore."))
        continue;
    web_free(page);
    loam_stop(loam);
}
