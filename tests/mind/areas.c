/* Minds for the mobs of areas. */
#include "model.h"

#include <unistd.h>

static const char *write_forge(const char *source)
{
    test_write_json("forge/forge.json",
                    "{'format':1,'id':'forge','name':'The forge','start':'shop',"
                    "'rooms':{'shop':{'num':1,'name':'The shop','description':'Hot.'}},"
                    "'mobs':{'smith':{'name':'the smith'},'cat':{'name':'a cat'}},"
                    "'spawns':[{'mob':'smith','in':'shop'},{'mob':'cat','in':'shop'}]}");
    test_write("forge/mine.md", "The mine flooded.\n\nApples are dear.\n");
    test_write(
        "forge/forge.q",
        test_format("<q:rules><q:knowledge name='k'><q:source type='file' path='%s'/>"
                    "</q:knowledge><q:npc mob='smith'><q:agent knowledge='k'>"
                    "<q:instruction>Be gruff.</q:instruction><q:tool command='bless'/>"
                    "</q:agent><q:fallback><q:line text='Busy, {me.name}.'/></q:fallback>"
                    "</q:npc><q:command name='bless' by='npc'>"
                    "<q:echo to='{me}' text='Blessed by {npc.name}.'/></q:command></q:rules>",
                    source));
    return test_path("forge");
}

TEST(a_mob_thinks_uses_a_tool_and_answers)
{
    model_open();
    const char *world = write_forge("mine.md"), *recording = test_path("forge.rec");
    Loam *loam = loam_start(.world = world, .args = WORDS("--record", recording));
    Client *ana = loam_create(loam, "Ana", NULL);
    assert_has(client_command(ana, "help ask"), "language model");
    assert_lacks(client_command(ana, "bless"), "Blessed");
    assert_lacks(client_command(ana, "ask cat anything"), "thinking");
    assert_has(client_command(ana, "ask smith what of the mine?"), "The smith is thinking.");
    Request request = model_take(NULL);
    assert_has(request_prompt(request), "The mine flooded.");
    assert_lacks(request.body, "Apples");
    assert_has(client_command(ana, "look"), "The shop");
    model_call(request, "bless", "");
    model_say(model_take(NULL), "Go {rwell, $actor.");
    assert_has(client_wait_text(ana, "The smith says, \"Go {rwell, $actor.\""),
               "Blessed by the smith.");

    client_line(ana, "ask smith are you still there?");
    request = model_take(NULL);
    ck_assert_int_eq(loam_admin(loam, "reboot").status, 0);
    client_wait_text(ana, "The smith says, \"Busy, Ana.\"");
    close(request.fd);
    loam_stop(loam);
    Ran ran = loam_run("conform", world, recording);
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
}

TEST(a_mind_is_edited_while_it_thinks)
{
    model_open();
    Loam *loam = loam_start(.world = write_forge("mine.md"));
    Client *ana = loam_create(loam, "Ana", NULL);
    ck_assert_int_eq(loam_admin(loam, "grant", "Ana", "admin").status, 0);
    client_line(ana, "ruledit show");
    client_wait_text(ana, "instruction Be gruff.");
    client_line(ana, "ask smith bless me");
    Request request = model_take(NULL);
    client_line(ana,
                "ruledit\r\n/c\r\nknowledge k\r\nsource mine.md type=file\r\nend\r\nnpc smith\r\n"
                "agent knowledge=k\r\ninstruction Be <kind> & brief.\r\nend\r\nend\r\n/s");
    client_line(ana, "ruledit show");
    client_wait_text(ana, "    instruction Be <kind> & brief.");
    model_call(request, "bless", "{}");
    request = model_take(NULL);
    assert_has(request_last_message(request), "no such tool");
    model_say(request, "I cannot.");
    client_wait_text(ana, "I cannot.");
    client_line(ana, "ask smith and the mine?");
    request = model_take(NULL);
    assert_has(request_prompt(request), "Be <kind> & brief.");
    assert_has(request_prompt(request), "flooded");
    loam_stop(loam);
    close(request.fd);
}

TEST(with_no_model_a_mob_says_a_fallback_line)
{
    unsetenv("LOAM_LLM_BASE_URL");
    Loam *loam = loam_start(.world = write_forge("mine.md"));
    Client *ana = loam_create(loam, "Ana", NULL);
    client_line(ana, "ask smith hello");
    client_wait_text(ana, "The smith says, \"Busy, Ana.\"");
    loam_stop(loam);
}

TEST(an_areas_knowledge_is_only_in_text_files)
{
    Ran ran = loam_run("check", write_forge("forge.json"));
    assert_has(test_format("%s%s", ran.out, ran.errors), "end in .md or .txt");
    ck_assert_int_eq(ran.status, 1);
}
