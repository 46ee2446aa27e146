#include "village.h"

/* Each way in which one player reaches Bo, but for letters and posts, and its class. */
static const struct {
    const char *line, *class;
} routes[] = {
    {"say hi", "say"},
    {"emote waves.", "emote"},
    {"smile", "socials"},
    {"poke bo", "emote"},
    {"whisper bo hi", "whisper"},
    {"whisper cy hi", "emote"},
    {"tell bo hi", "tells"},
    {"shout hi", "shout"},
    {"chat hi", "chat"},
    {"follow bo", "follow"},
    {"party invite bo", "party"},
    {"trade bo", "trade"},
    {"trade bo add 1 gold", "trade"},
};

static void check_talk_events(void *seat, const ChangeSet *changes)
{
    array_each (event, &changes->events) {
        Heard heard = event->kind == EVENT_TALK ? talk_heard(changes, event) : (Heard){0};
        for (size_t i = 0; i < heard.count; i++)
            ck_assert_ptr_ne(heard.messages[i].reader, ((Seat *)seat)->character);
    }
}

static void try_all_routes(Seat *speaker, Seat *bo)
{
    give_gold(speaker, 1);
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        ck_assert(*play_ask(speaker, routes[i].line));
        reads(bo, "");
    }
}

TEST(turning_a_class_off_stops_that_class)
{
    Village v = village_new();
    give_gold(v.ana, 1);
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        shows(v.bo, test_format("channel %s off", routes[i].class), "You turn");
        play_type(v.ana, routes[i].line);
        reads(v.bo, "");
        play_type(v.bo, test_format("channel %s on", routes[i].class));
        play_type(v.ana, routes[i].line);
        assert_has(play_reply(v.bo), "Ana");
    }
    play_type(v.bo, "channel tell off");
    refuses(v.ana, "tell bo hi", "Bo has turned \"tell\" off.");
    play_free(v.play);
}

TEST(ignoring_covers_every_route_and_both_accounts)
{
    Village v = village_new();
    Seat *annie = join_as_twin(v.ana, "Annie");
    play_type(v.ana, "chat early");
    play_type(v.ana, "tell bo early");
    answers(v.bo, "ignore", "You are ignoring nobody.");
    answers(v.bo, "ignore ANA", "You are now ignoring Ana.");
    hides(v.bo, "chat", "early");
    hides(v.bo, "tells", "early");
    Seat *bob = join_as_twin(v.bo, "Bob");
    answers(bob, "ignore", "You are ignoring Ana.");
    store_listen(v.play->game->store, check_talk_events, v.bo);
    try_all_routes(v.ana, v.bo);
    try_all_routes(annie, v.bo);
    play_type(annie, "look bo");
    reads(v.bo, "");
    give_item(annie, "pearl", 1);
    refuses(annie, "give pearl bo", "Bo will take nothing from you.");
    play_type(annie, "say hi");
    reads(bob, "");
    reads(v.cy, "Annie says, \"hi\"");
    refuses(v.ana, "tell bo hi", "Bo is ignoring you.");
    refuses(v.bo, "tell ana hi", "You are ignoring Ana.");
    play_free(v.play);
}

TEST(a_block_can_be_lifted)
{
    Village v = village_new();
    refuses(v.bo, "ignore bo", "You cannot ignore yourself.");
    refuses(v.bo, "unignore ana", "You are ignoring nobody of that name.");
    play_type(v.bo, "ignore ana");
    refuses(v.bo, "ignore ana", "You are ignoring Ana already. \"unignore Ana\" ends that.");
    answers(v.bo, "unignore ana", "You are no longer ignoring Ana.");
    play_type(v.ana, "say hi");
    reads(v.bo, "Ana says, \"hi\"");
    play_free(v.play);
}

TEST(a_block_ends_what_is_under_way)
{
    Village v = village_new();
    play_type(v.ana, "follow bo");
    play_type(v.ana, "trade bo");
    play_type(v.ana, "party invite bo");
    play_type(v.bo, "party accept");
    answers(v.bo, "ignore ana",
            "You are now ignoring Ana.\nYour trade with Ana is off.\nAna stops following you.");
    play_type(v.ana, "gsay hi");
    reads(v.bo, "");
    play_free(v.play);
}

TEST(a_mute_holds_on_every_route_until_it_ends)
{
    Village v = village_new();
    play_type(v.ana, "party invite cy");
    play_type(v.cy, "party accept");
    play_type(v.bo, "tell ana hi");
    put(v.ana, F_MUTED_UNTIL, value_int(100));
    const char *const more[] = {"reply hi", "gsay hi", "afk rude", "mail bo hi", "post general hi"};
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        refuses(v.ana, routes[i].line, "You have been muted by the staff.");
    for (size_t i = 0; i < COUNT_OF(more); i++)
        refuses(v.ana, more[i], "You have been muted by the staff.");
    v.play->game->wall_time = 100;
    answers(v.ana, "say hi", "You say, \"hi\"");
    play_free(v.play);
}
