#include "village.h"

#include "loam/area.h"
#include "loam/game/catalog.h"
#include "loam/game/command.h"

TEST(a_whisper_is_seen_by_all_and_heard_by_one)
{
    Village v = village_new();
    answers(v.ana, "whisper bo 100%n $actor", "You whisper to Bo, \"100%n $actor\"");
    reads(v.bo, "Ana whispers to you, \"100%n $actor\"");
    reads(v.cy, "Ana whispers something to Bo.");
    refuses(v.ana, "whisper me psst", "Nobody else here has that name.");
    refuses(v.ana, "whisper bo", "Type it like this: whisper PERSON WORDS");
    play_free(v.play);
}

TEST(the_last_twenty_tells_can_be_read_again)
{
    Village v = village_new();
    answers(v.bo, "tells", "You have had no tells since you entered the game.");
    play_type(v.ana, "tell bo Are you there?");
    play_wait(v.play, 61 * SECOND);
    play_type(v.bo, "reply Yes.");
    answers(v.bo, "tells",
            "  (1 minute ago) Ana to Bo: Are you there?\n  (just now) Bo to Ana: Yes.");
    hides(v.cy, "tells", "Ana");
    for (int i = 0; i < 19; i++)
        play_type(v.ana, "tell bo again");
    hides(v.bo, "tells", "Are you there?");
    shows(v.bo, "tells", "Yes.");
    play_free(v.play);
}

TEST(one_who_is_away_says_so_until_the_next_command)
{
    Village v = village_new();
    answers(v.bo, "afk Tea.", "You are marked as away, until you type another command.");
    play_type(v.bo, "");
    answers(v.ana, "tell bo hi", "You tell Bo, \"hi\"\nBo is away from the keyboard: Tea.");
    answers(v.bo, "nod", "You are back. \"tells\" shows your last tells.\nYou nod.");
    answers(v.ana, "tell bo hi", "You tell Bo, \"hi\"");
    play_type(v.bo, "afk");
    shows(v.ana, "tell bo hi", "Bo is away from the keyboard.");
    play_free(v.play);
}

TEST(a_channel_reaches_all_who_have_it_on_and_keeps_its_last_lines)
{
    Village v = village_new();
    play_type(v.cy, "down");
    answers(v.ana, "chat", "Nothing has been said on chat lately.");
    answers(v.bo, "channel gossip off", "You turn chat off.");
    answers(v.ana, "chat <red>Hello", "[chat] Ana: <red>Hello");
    reads(v.cy, "[chat] Ana: <red>Hello");
    reads(v.bo, "");
    refuses(v.bo, "chat hi", "You have turned chat off. Type \"channel chat on\".");
    shows(v.bo, "channels", "  chat       off  Talk of any kind.");
    answers(v.bo, "channel chat on", "You turn chat on.");
    answers(v.bo, "channel chat history", "  (just now) Ana: <red>Hello");
    answers(v.bo, "channel ooc on my way", "[ooc] Bo: on my way");
    refuses(v.bo, "channel opera off", "There is no such channel. \"channel\" lists them.");
    refuses(v.bo, "channel shouts", "Type \"channel shout on\" or \"channel shout off\".");
    play_free(v.play);
}

TEST(the_staff_have_a_channel_of_their_own_and_can_announce)
{
    Village v = village_new();
    Seat *dot = play_join_as(v.play, "Dot", (Player){.role = ROLE_ADMIN});
    answers(dot, "staff Quiet night.", "[staff] Dot: Quiet night.");
    reads(v.ana, "");
    hides(v.ana, "channel staff history", "Quiet");
    hides(v.ana, "channels", "staff");
    play_type(v.ana, "ignore dot");
    play_type(v.ana, "down");
    answers(dot, "announce Back in five.", "Announcement: Back in five.");
    reads(v.ana, "Announcement: Back in five.");
    play_free(v.play);
}

TEST(channels_have_a_limit_of_their_own)
{
    Play *play = play_new(village_area);
    Seat *ana = play_join(play, "Ana");
    play_set(play, "limits.channels", "1/m");
    play_type(ana, "chat one");
    refuses(ana, "ooc two", "You are talking too fast. Wait 60 seconds.");
    answers(ana, "say three", "You say, \"three\"");
    play_free(play);
}

TEST(cloaked_staff_are_someone_and_cannot_be_found)
{
    Village v = village_new();
    Seat *dot = play_join_as(v.play, "Dot", (Player){.role = ROLE_ADMIN});
    put(dot, F_CLOAK, value_int(ROLE_BUILDER));
    refuses(v.ana, "tell dot hi", "Nobody of that name is in the game.");
    refuses(v.ana, "tell do hi", "Nobody of that name is in the game.");
    refuses(v.ana, "hug dot", "Nobody else here has that name.");
    const char *const lines[] = {"say boo",  "emote looms.", "scratch bo",
                                 "chat boo", "shout boo",    "tell ana boo"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        play_type(dot, lines[i]);
        assert_has(play_reply(v.ana), "omeone");
        assert_lacks(play_reply(v.ana), "Dot");
    }
    answers(v.ana, "reply who?", "You tell someone, \"who?\"");
    hides(v.ana, "tells", "Dot");
    hides(v.ana, "chat", "Dot");
    play_free(v.play);
}

TEST(a_social_is_worded_for_each_who_sees_it)
{
    Village v = village_new();
    put(v.ana, F_GENDER, value_new_text("female"));
    answers(v.ana, "scratch", "You scratch your head.");
    reads(v.bo, "Ana scratches her head.");
    answers(v.ana, "pat bo", "You pat Bo's arm.");
    reads(v.bo, "Ana pats your arm.");
    reads(v.cy, "Ana pats Bo's arm.");
    answers(v.bo, "hug me", "You wrap your arms about yourself.");
    reads(v.ana, "Bo wraps their arms about themselves.");
    answers(v.ana, "SMI at cy", "You smile at Cy.");
    refuses(v.ana, "hug", "Hug whom?");
    refuses(v.ana, "bow me", "You cannot do that to yourself.");
    refuses(v.ana, "hug ghost", "Nobody else here has that name.");
    shows(v.ana, "socials", "agree apologize applaud");
    play_free(v.play);
}

TEST(every_social_answers_to_its_name)
{
    Village v = village_new();
    Game *game = v.play->game;
    const Catalog *socials = catalog_of(game, store_kind(game->store, "social"));
    ck_assert_uint_ge(socials->all.count, 60);
    array_each (social, &socials->all) {
        bool aimed = *template_text(*social, F_AT_OTHER);
        const char *line = test_format("%s%s", template_id(*social), aimed ? " bo" : "");
        play_type(v.ana, line);
        ck_assert_msg(strncmp(play_reply(v.cy), "Ana ", 4) == 0, "%s: %s", line, play_reply(v.ana));
        assert_lacks(play_reply(v.bo), "you's");
    }
    play_free(v.play);
}

#define WITH_NOD "'rooms': {'a': {'num': 1, 'name': 'A'}}, 'socials': {'nod': {'alone': '%s'}}"

TEST(a_world_adds_and_replaces_socials_and_is_told_of_bad_ones)
{
    Play *play = play_new(test_format(WITH_NOD, "$actor $(dip) $their <red>horns</>."));
    answers(play_join(play, "Ana"), "nod", "You dip your horns.");

    test_write_json("bad/bad.json", test_format("{'format': 1, 'id': 'bad', 'name': 'Bad', %s}",
                                                test_format(WITH_NOD, "$actor nods to $target.")));
    Faults faults = {0};
    ck_assert(!area_load_folder(play->game->store, test_path("bad"), &faults));
    bool named = false;
    array_each (error, &faults.errors)
        named |= strstr(*error, "\"$target.\" means nothing") != NULL;
    ck_assert(named);
    faults_free(&faults);
    play_free(play);
}

TEST(a_language_is_noise_to_those_who_do_not_know_it)
{
    Village v = village_new();
    refuses(v.ana, "speak orc", "You do not know Orcish. You could \"study\" it.");
    refuses(v.ana, "speak martian", "There is no such language. \"languages\" lists them.");
    put(v.ana, F_LANGUAGES, value_new_list((Value[]){value_new_text("orcish")}, 1));
    put(v.bo, F_LANGUAGES, value_retain(object_get(v.ana->character, F_LANGUAGES)));
    answers(v.ana, "speak orcish", "You now speak Orcish.");
    shows(v.ana, "languages", "Orcish (speaking)");
    answers(v.ana, "say Gold, much gold!", "You say in Orcish, \"Gold, much gold!\"");
    reads(v.bo, "Ana says in Orcish, \"Gold, much gold!\"");
    const char *noise = test_format("%s", play_reply(v.cy));
    assert_has(noise, "Ana says in Orcish, \"");
    assert_lacks(noise, "much");
    play_type(v.ana, "say Gold, much gold!");
    reads(v.cy, noise);
    play_type(v.ana, "shout much");
    assert_lacks(play_reply(v.cy), "much");
    play_type(v.ana, "whisper cy much");
    assert_lacks(play_reply(v.cy), "much");
    play_type(v.ana, "tell cy much");
    reads(v.cy, "Ana tells you, \"much\"");
    play_type(v.ana, "speak common");
    answers(v.ana, "say hi", "You say, \"hi\"");
    play_free(v.play);
}

TEST(a_language_is_learnt_slowly_alone_and_quickly_for_gold)
{
    Village v = village_new();
    answers(v.ana, "study orcish",
            "You puzzle over Orcish by yourself.\nYou have learnt 8% of it.");
    refuses(v.ana, "study orcish", "Your head is still full. Wait 60 seconds.");
    refuses(v.bo, "study old tongue", "Old Tongue can be learnt only from a teacher.");
    play_type(v.bo, "north");
    put(v.bo, F_GOLD, value_int(0));
    refuses(v.bo, "study old", "The reeve asks 100 gold for a session.");
    give_gold(v.bo, 350);
    for (int i = 0; i < 2; i++) {
        shows(v.bo, "study old", "You pay 100 gold, and study Old Tongue with the reeve.");
        play_wait(v.play, MINUTE);
    }
    shows(v.bo, "study old", "You now know Old Tongue. To use it: speak old-tongue");
    ck_assert_int_eq(object_int(v.bo->character, F_GOLD), 50);
    refuses(v.bo, "study old", "You know Old Tongue already.");
    answers(v.bo, "speak old-tongue", "You now speak Old Tongue.");
    play_free(v.play);
}

static void count_words(void *length, const ChangeSet *changes)
{
    *(size_t *)length = changes->words.length;
}

TEST(a_line_is_worded_once_however_many_hear_it)
{
    Village v = village_new();
    size_t length, among_three[3];
    store_listen(v.play->game->store, count_words, &length);
    const char *const lines[] = {"say hello", "shout hello", "pat bo"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        play_type(v.ana, lines[i]);
        among_three[i] = length;
    }
    Seat *last = NULL;
    for (int i = 0; i < 20; i++)
        last = play_join(v.play, test_format("Extra%c", 'a' + i));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        play_type(v.ana, lines[i]);
        ck_assert_uint_eq(length, among_three[i]);
        assert_has(play_reply(last), "Ana ");
    }
    play_free(v.play);
}

TEST(a_sleeper_misses_the_room_but_not_a_tell)
{
    Village v = village_new();
    play_type(v.bo, "sleep");
    play_type(v.ana, "say hi");
    reads(v.bo, "");
    refuses(v.ana, "whisper bo hi", "Bo is in no state to hear you.");
    refuses(v.bo, "smile", "You cannot do that while you are asleep.");
    play_type(v.ana, "tell bo hi");
    reads(v.bo, "Ana tells you, \"hi\"");
    play_free(v.play);
}

TEST(a_mob_can_be_made_to_talk_but_not_to_act_as_a_player)
{
    Village v = village_new();
    play_type(v.ana, "north");
    Game *game = v.play->game;
    Object *reeve = kind_template(game->mobs, "test:reeve")->first_instance;
    play_wait(v.play, 0);
    store_begin(game->store);
    ck_assert_int_eq(game_run_line(game, reeve, "scratch"), DONE);
    ck_assert_int_eq(game_run_line(game, reeve, "tell ana Welcome."), DONE);
    ck_assert_int_eq(game_run_line(game, reeve, "follow ana"), DONE);
    ck_assert_int_eq(game_run_line(game, reeve, "trade ana"), REFUSED);
    ck_assert_int_eq(game_run_line(game, reeve, "mail ana hi"), REFUSED);
    store_commit(game->store);
    reads(v.ana, "The reeve scratches his head.\nThe reeve tells you, \"Welcome.\"\n"
                 "The reeve now follows you.");
    shows(v.ana, "south", "The reeve arrives from the north.");
    play_free(v.play);
}
