/* Three players and an admin play at random. After each command, and each wait, every display must
 * agree with the store. */
#include "hud.h"

#include "loam/base/random.h"

/* @ stands for a thing, and & for a person. */
// clang-format off
static const char *const plays[] = {
    "north", "south", "east", "west", "up", "down", "south", "west", "up", "recall", "1n1s",
    "open door", "close door", "get @", "get @", "get all", "drop @", "drop all", "put @ bag",
    "get all bag", "get 2 nail", "drop 1 nail", "give @ &", "wear @", "wear all", "wield sword",
    "hold @", "hold torch", "remove @", "remove all", "swap", "eat bun", "quaff potion",
    "quaff tonic", "sit", "sleep", "wake", "stand", "stand", "stand", "kill rat", "kill ogre",
    "kill &", "flee", "stance parry", "stance offensive", "loot", "prepare spark", "prepare glow",
    "cast", "release", "learn ember", "learn crane", "style crane", "style none", "train dodging",
    "title the Bold", "surname Vale", "truename Ash", "choose hand left", "choose hand right",
    "choose race elf", "choose profession mage", "speak elvish", "speak common", "follow &",
    "unfollow", "party invite &", "party accept &", "party leave", "say hi", "tell & hi", "afk",
};
// clang-format on

// clang-format off
static const char *const rulings[] = {
    "invis", "load item @", "load item @", "load mob rat", "purge @", "zreset", "transfer &",
    "goto &", "restore &", "set & level 7", "set & arcana 50", "set & fame 9", "set here dark on",
    "set here dark default", "set here name The Den", "set @ name a thing", "set @ unseen on",
    "force & drop all", "force & stand",
    "transfer & 1,1", "transfer & hall", "transfer & hall",
};
// clang-format on

static const char *const things[] = {"token", "nail", "torch", "sword",  "ring",  "band",
                                     "bag",   "bun",  "wisp",  "potion", "tonic", "corpse"};
static const char *const names[] = {"Ana", "Bo", "Cy", "Di"};

#define pick(random, words) (words)[random_between(random, 0, (int64_t)COUNT_OF(words) - 1)]

static void add_line(Buf *line, Random *random, bool by_admin)
{
    for (const char *at = by_admin ? pick(random, rulings) : pick(random, plays); *at; at++) {
        if (*at == '@' || *at == '&')
            buf_add(line, *at == '@' ? pick(random, things) : pick(random, names));
        else
            buf_add_char(line, *at);
    }
}

static void play_at_random(Random random, json_t *heard)
{
    enum { TURNS = 600 };
    Play *play = manor_new();
    Hud *huds[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(huds); i++)
        huds[i] = hud_join(play, names[i], i ? ROLE_PLAYER : ROLE_ADMIN);
    Buf line = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        Hud *hud = pick(&random, huds);
        buf_clear(&line);
        if (random_between(&random, 0, 7) == 0) {
            buf_add(&line, "a wait");
            hud_wait(hud, random_between(&random, 1, 60) * TICK_MILLIS);
        } else {
            add_line(&line, &random, hud == huds[0] && random_between(&random, 0, 1));
            hud_type(hud, line.data);
        }
        buf_format(&line, " (%s, turn %d)", hud->name, turn);
        for (size_t i = 0; i < COUNT_OF(huds); i++) {
            hud_check(huds[i], line.data);
            for (const char *at = hud_heard(huds[i]); *at; at = strchr(at, '\n') + 1)
                json_object_setn_new(heard, at, strcspn(at, " "), json_true());
        }
    }
    buf_free(&line);
    manor_free(play);
}

TEST(what_a_client_puts_together_equals_the_store)
{
    /* Each must come up after the login, or the play has not tried it. */
    // clang-format off
    static const char *const changing[] = {
        "Room.Info", "Room.Players", "Room.AddPlayer", "Room.RemovePlayer", "Room.WrongDir",
        "Char.Info", "Char.Status", "Char.Vitals", "Char.Stats", "Char.Affects.Set",
        "Char.Affects.Add", "Char.Affects.Remove", "Char.Items.List", "Char.Items.Add",
        "Char.Items.Remove", "Char.Items.Update", "Char.Skills.Groups", "UL.Equipment.Set",
        "UL.Equipment.Add", "UL.Equipment.Remove", "UL.Languages.Set", "UL.Spells.Set",
        "UL.Spells.PreparedSpell", "UL.MartialArt.Active", "UL.MartialArts.Set", "UL.Timers",
        "External.Discord.Status", "Comm.Channel.Text",
    };
    // clang-format on
    json_t *heard = json_object();
    for (uint64_t seed = 1; seed <= 3; seed++)
        play_at_random((Random){.state = seed}, heard);
    for (size_t i = 0; i < COUNT_OF(changing); i++)
        ck_assert_msg(json_object_get(heard, changing[i]), "%s never came", changing[i]);
    json_decref(heard);
}
