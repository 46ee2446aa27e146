/* What needs the disk or a socket: letters, posts, reboots and GMCP. */
#include "server.h"
#include "village.h"

#define says(client, line, part) assert_has(client_command(client, "%s", line), part)
#define omits(client, line, part) assert_lacks(client_command(client, "%s", line), part)

static const char *world(void)
{
    test_write_json(
        "areas/test.json",
        test_format("{'format': 1, 'id': 'test', 'name': 'The Test', %s}", village_area));
    return test_path("areas");
}

static void quit(Client *client)
{
    client_line(client, "quit");
    client_wait_close(client);
}

/* Takes in what others have caused. */
static void settle(Client *client)
{
    client_line(client, "follow");
    client_wait_text(client, "You are following");
    client_wait_prompt(client);
}

static const char *query(const char *sql)
{
    return program_run("sqlite3", test_path("data/loam.db"), sql).out;
}

TEST(a_letter_waits_for_one_who_is_away_and_outlasts_a_kill)
{
    Loam *loam = loam_start(.world = world());
    quit(loam_create(loam, "Bo", NULL));
    Client *ana = loam_create(loam, "Ana", NULL);
    says(ana, "mail", "You have no letters.");
    says(ana, "mail nobody hi", "No character has that name.");
    says(ana, "mail bo The key is under the mat, %n.", "You send a letter to Bo.");
    says(ana, "mail bo", "Writing to Bo. Type a subject");
    says(ana, "Plans", "Subject: Plans");
    says(ana, "north", "1: north");
    says(ana, "/look", "The Green");
    says(ana, "chat unsaved-words", "2: chat");
    loam_kill(loam);

    loam = loam_start(.world = world());
    ana = loam_connect(loam, "Ana", NULL);
    assert_has(buf_text(&ana->text), "You are still writing to Bo.");
    says(ana, ".", "You send a letter to Bo.");
    Client *bo = loam_connect(loam, "Bo", NULL);
    assert_has(buf_text(&bo->text), "You have 2 unread letters.");
    says(bo, "mail", "1. (new) The key is under the mat, %n. (Ana, just now)");
    says(bo, "mail read 2", "Letter 2, from Ana, just now: Plans\r\nnorth\r\nchat unsaved-words");
    says(bo, "mail check", "You have 1 unread letter.");
    says(bo, "mail read", "under the mat");
    says(bo, "mail read", "You have no unread letters.");
    says(bo, "mail read 3", "Give a letter's number, from 1 to 2.");
    says(bo, "mail reply 2 Agreed.", "You send a letter to Ana.");
    client_wait_text(ana, "A letter from Bo has come.");
    settle(ana);
    says(ana, "mail", "Re: Plans (Bo");
    says(bo, "mail delete 1", "You burn letter 1.");
    loam_kill(loam);

    loam = loam_start(.world = world());
    bo = loam_connect(loam, "Bo", NULL);
    assert_lacks(buf_text(&bo->text), "unread");
    says(bo, "mail", "1. Plans");
    loam_stop(loam);
    ck_assert_str_eq(query("SELECT name, author, subject FROM letters ORDER BY id"),
                     "Bo|Ana|Plans\nAna|Bo|Re: Plans\n");
}

TEST(lines_typed_ahead_wait_for_the_disk_and_a_box_has_a_limit)
{
    Loam *loam = loam_start(.world = world());
    Client *ana = loam_create(loam, "Ana", NULL);
    for (int i = 0; i < 50; i++)
        says(ana, "mail ana note", "You send");
    says(ana, "mail ana note", "Ana's mailbox is full.");
    client_send_literal(ana, "mail read 50\r\nsay next\r\n");
    assert_has(client_wait_prompt(ana), "Letter 50");
    assert_has(client_wait_prompt(ana), "You say");
    says(ana, "mail delete all", "You burn 50 letters.");
    says(ana, "mail ana note", "You send");
    client_send_literal(ana, "mail\r\n");
    loam_hang_up(loam, ana);
    loam_stop(loam);
}

TEST(a_block_holds_for_the_absent_and_talk_reaches_no_disk)
{
    Loam *loam = loam_start(.world = world());
    Client *ana = loam_create(loam, "Ana", NULL);
    says(ana, "character new Annie", "Annie is ready");
    says(ana, "post general Buy my eels.", "Your post is number 1 on general.");
    Client *bo = loam_create(loam, "Bo", NULL);
    says(bo, "chat hushword", "hushword");
    says(bo, "tell ana hushword", "hushword");
    says(bo, "ignore nobody", "No character has that name.");
    says(bo, "ignore annie", "You are now ignoring Annie.");
    omits(bo, "board general", "eels");
    says(bo, "board general 1", "Post 1 is by someone whom you ignore.");
    says(bo, "afk hushword", "away");
    loam_admin(loam, "checkpoint");
    quit(bo);
    loam_kill(loam);
    ck_assert_int_eq(program_run("grep", "-r", "hushword", test_path("data")).status, 1);

    loam = loam_start(.world = world(), .args = WORDS("--fresh-world"));
    ana = loam_connect(loam, "Ana", NULL);
    says(ana, "mail bo Eels!", "Bo is ignoring you.");
    says(ana, "board general 1", "Buy my eels.");
    loam_stop(loam);
}

TEST(boards_are_read_written_and_replayed)
{
    const char *recording = test_path("recording");
    Loam *loam = loam_start(.world = world(), .args = WORDS("--record", recording));
    Client *ana = loam_create(loam, "Ana", NULL);
    says(ana, "board general", "There are no posts on general.");
    says(ana, "post news hi", "Only the staff post on news.");
    says(ana, "board staff", "There is no such board here.");
    says(ana, "post parish hi", "There is no such board here.");
    says(ana, "post general", "Writing to general.");
    says(ana, "~", "You drop your draft");
    for (int i = 1; i <= 202; i++)
        assert_has(client_command(ana, "post general Notice %d.", i), "Your post");
    says(ana, "east", "The Barn");
    says(ana, "boards", "parish: Village business.");
    says(ana, "post parish Lost: a cow.", "number 1 on parish");
    says(ana, "board 1", "Lost: a cow.");
    says(ana, "board remove 1", "You remove post 1.");
    says(ana, "board parish 1", "There is no post 1 on parish.");

    Client *bo = loam_create(loam, "Bo", NULL);
    assert_has(buf_text(&bo->text), "There are new posts. Type \"board general\".");
    says(bo, "board general",
         "202. (new) Notice 202. (Ana, just now)\r\n"
         "For earlier ones: board general list 163");
    says(bo, "board general next", "Post 3, from Ana, just now\r\nNotice 3.");
    says(bo, "board general next", "Notice 4.");
    says(bo, "board general remove 4", "Only its author or an admin can remove a post.");
    says(bo, "board general catchup", "nothing new");
    omits(bo, "boards", "new posts");
    says(bo, "mail ana Enough.", "You send");
    loam_stop(loam);
    ck_assert_int_eq(loam_run("conform", world(), recording).status, 0);
}

TEST(a_party_a_trade_and_a_history_outlast_a_hot_reboot)
{
    Loam *loam = loam_start(.world = world());
    Client *ana = loam_create(loam, "Ana", NULL), *bo = loam_create(loam, "Bo", NULL);
    settle(ana);
    says(ana, "party invite bo", "You invite");
    says(ana, "chat Back soon.", "Back soon.");
    says(ana, "trade bo", "You open a trade");
    says(ana, "mail bo Before.", "You send");
    settle(bo);
    says(bo, "party accept", "You join");
    ck_assert_int_eq(loam_admin(loam, "reboot").status, 0);
    settle(bo);
    says(bo, "party", "Ana (leader)");
    says(bo, "chat", "Ana: Back soon.");
    says(bo, "trade", "Ana offers: nothing");
    says(bo, "mail read", "Before.");
    loam_stop(loam);
}

TEST(gmcp_carries_neither_blocked_words_nor_those_of_an_unknown_language)
{
    Loam *loam = loam_start(.world = world());
    Client *ana = loam_create(loam, "Ana", NULL);
    says(ana, "choose race orc", "orc");
    Client *bo = loam_create(loam, "Bo", &(ClientOptions){.gmcp = true});
    client_send_gmcp(bo, "Core.Supports.Set [\"Comm.Channel 1\"]");
    settle(bo);
    settle(ana);
    says(ana, "say plainword", "plainword");
    assert_has(client_wait_gmcp(bo, "Comm.Channel.Text"), "plainword");
    says(ana, "speak orcish", "You now speak");
    says(ana, "say hushword", "hushword");
    assert_has(client_wait_gmcp(bo, "Comm.Channel.Text"), "in Orcish");
    says(ana, "speak common", "You now speak");
    settle(bo);
    says(bo, "ignore ana", "You are now ignoring");
    const char *const verbs[] = {"say",     "emote",      "shout",  "chat",
                                 "tell bo", "whisper bo", "mail bo"};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        client_command(ana, "%s hushword", verbs[i]);
    settle(bo);
    ck_assert(!memmem(bo->raw.data, bo->raw.length, "hushword", strlen("hushword")));
    loam_stop(loam);
}
