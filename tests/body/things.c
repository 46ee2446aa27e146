/* Wearing, carrying, eating and using things. */
#include "means.h"

#include "loam/game/combat.h"

static const char store[] =
    "'reset': '1m', 'rooms': {'hall': {'num': 1, 'name': 'The Hall', 'exits': {'up': 'loft'}},"
    " 'loft': {'num': 2, 'name': 'The Loft', 'exits': {'down': 'hall'}}},"
    "'items': {"
    " 'pearl': {'name': 'a pearl', 'stacks': true},"
    " 'cloak': {'name': 'a cloak', 'wear': 'about waist'},"
    " 'ring': {'name': 'a ring', 'wear': 'finger', 'bonuses': {'vitality': 20}},"
    " 'crown': {'name': 'a crown', 'wear': 'head', 'level': 9},"
    " 'sword': {'name': 'a sword', 'damage': '1d8'},"
    " 'pike': {'name': 'a pike', 'damage': '2d8', 'two_handed': true},"
    " 'shield': {'name': 'a shield', 'wear': 'shield'},"
    " 'stone': {'name': 'a stone', 'weight': 40}, 'sack': {'name': 'a sack', 'capacity': 500},"
    " 'bun': {'name': 'a bun', 'nourishes': 30, 'stacks': true},"
    " 'toadstool': {'name': 'a toadstool', 'nourishes': 1, 'taint': 'poison'},"
    " 'well': {'name': 'a well', 'fixed': true, 'liquid': 'water'},"
    " 'cup': {'name': 'a cup', 'sips_max': 2, 'liquid': 'hemlock', 'taint': 'poison'},"
    " 'jug': {'name': 'a jug', 'sips_max': 5},"
    " 'potion': {'name': 'a red potion', 'category': 'potion', 'spells': 'heal', 'stacks': true},"
    " 'scroll': {'name': 'a scroll', 'category': 'scroll', 'spells': 'glow'},"
    " 'wand': {'name': 'a wand', 'category': 'wand', 'spells': 'spark', 'charges': 2},"
    " 'staff': {'name': 'a staff', 'category': 'staff', 'spells': 'bless'},"
    " 'mirror': {'name': 'a mirror', 'portal': 'loft', 'fixed': true},"
    " 'grail': {'name': 'the grail', 'unique': true, 'nourishes': 1}},"
    "'mobs': {'dummy': {'name': 'a dummy', 'hit_dice': '9999', 'damage': '0'},"
    " 'king': {'name': 'the king', 'unique': true}},"
    "'spawns': [{'item': 'well', 'in': 'hall'}, {'item': 'mirror', 'in': 'hall'},"
    " {'mob': 'dummy', 'in': 'hall'}, {'item': 'grail', 'in': 'loft', 'count': 2},"
    " {'mob': 'king', 'in': 'loft', 'count': 2}]";

static Seat *join_with(Play *play, const char *name, const char *ids)
{
    Seat *seat = play_join(play, name);
    for (char *rest = test_keep(mem_copy_text(ids)); rest;)
        grant_item(seat, strsep(&rest, " "), 1);
    return seat;
}

TEST(things_are_worn_and_removed)
{
    Play *play = play_new(store);
    Seat *ana = join_with(play, "Ana", "cloak ring ring ring crown pearl");
    Seat *bo = play_join(play, "Bo");
    play_type(ana, "choose gender female");
    answers(ana, "eq", "You are using:\n  nothing");
    refuses(ana, "wear hat", "You are not carrying that.");
    refuses(ana, "wear pearl", "You cannot wear a pearl, though you could hold it.");
    refuses(ana, "wear crown", "You must be level 9 to use a crown.");
    refuses(ana, "wear cloak on feet", "You cannot wear a cloak there.");
    answers(ana, "wear cloak on waist", "You wear a cloak around your waist.");
    reads(bo, "Ana wears a cloak around her waist.");
    refuses(ana, "wear cloak", "You are already using a cloak.");
    answers(ana, "wear all", "You slip a ring on a finger.\nYou slip a ring on a finger.");
    refuses(ana, "wear ring", "You must remove a ring first.");
    has(ana, F_VITALITY_MAX, 140);
    shows(bo, "look ana", "Ana is using:\n  a ring (finger)\n  a ring (finger)\n  a cloak (waist)");
    refuses(ana, "drop cloak", "You must remove a cloak first.");
    answers(ana, "drop all", "You drop a ring.\nYou drop a crown.\nYou drop a pearl.");
    answers(ana, "remove all.ring", "You stop using a ring.\nYou stop using a ring.");
    has(ana, F_VITALITY_MAX, 100);
    refuses(ana, "remove ring", "You are not using that.");
    answers(ana, "hold ring", "You hold a ring.");
    has(ana, F_VITALITY_MAX, 100);
    play_free(play);
}

TEST(there_are_only_two_hands)
{
    Play *play = play_new(store);
    Seat *ana = join_with(play, "Ana", "sword pike shield");
    grant_item(ana, "pearl", 3);
    refuses(ana, "wield pearl", "A pearl is no weapon, though you could hold it.");
    answers(ana, "hold pearl", "You hold a pearl.");
    shows(ana, "i", "a pearl (x2)");
    refuses(ana, "wield pike", "You must remove a pearl first.");
    answers(ana, "wield sword", "You wield a sword.");
    answers(ana, "eq",
            "You are using:\n  a sword (wielded, right hand)\n  a pearl (held, left hand)");
    play_type(ana, "choose hand left");
    shows(ana, "eq", "a sword (wielded, left hand)");
    answers(ana, "drop sword", "You drop a sword.");
    play_type(ana, "remove pearl");
    shows(ana, "i", "a pearl (x3)");
    answers(ana, "wield pike", "You wield a pike.");
    refuses(ana, "wear shield", "You must remove a pike first.");
    refuses(ana, "hold pearl", "You must remove a pike first.");
    play_free(play);
}

TEST(weight_limits_and_tires)
{
    Play *play = play_new(store);
    Seat *ana = join_with(play, "Ana", "stone stone sack"), *bo = join_with(play, "Bo", "stone");
    refuses(bo, "give stone ana", "Ana cannot carry the weight of a stone.");
    play_type(bo, "drop stone");
    refuses(ana, "get stone", "You cannot carry the weight of a stone.");
    play_type(ana, "put all.stone sack");
    answers(ana, "get stone sack", "You get a stone from a sack.");
    shows(ana, "score", "Load 81/100");
    type_each(ana, "up;down");
    has(ana, F_STAMINA, 196);
    type_each(ana, "put stone sack;drop sack;get stone");
    refuses(ana, "get sack", "You cannot carry the weight of a sack.");
    play_free(play);
}

TEST(hunger_and_thirst_slow_recovery)
{
    Play *play = play_new(store);
    Seat *ana = play_join(play, "Ana");
    Seat *bo = play_join_as(play, "Bo", (Player){.role = ROLE_BUILDER});
    grant_item(ana, "bun", 2);
    play_wait(play, 2 * HOUR + 5 * SECOND);
    reads(ana, "You are hungry.\nYou are thirsty.");
    reads(bo, "");
    shows(ana, "score", "standing, hungry, thirsty");
    set_number(ana, F_STAMINA, 0);
    play_wait(play, 5 * SECOND);
    has(ana, F_STAMINA, 2);
    refuses(ana, "eat well", "You are not carrying that.");
    answers(ana, "eat bun", "You eat a bun.\nYou are no longer hungry.");
    answers(ana, "drink", "You drink water from a well.\nYou are no longer thirsty.");
    shows(ana, "i", "  a bun");
    play_wait(play, 5 * SECOND);
    has(ana, F_STAMINA, 12);
    play_free(play);
}

static bool is_poisoned(Seat *seat)
{
    return traits_of(seat->play->game, seat->character) & TRAIT_POISONED;
}

TEST(liquids_keep_their_nature)
{
    Play *play = play_new(store);
    Seat *ana = join_with(play, "Ana", "cup jug pearl"), *bo = join_with(play, "Bo", "toadstool");
    refuses(ana, "eat pearl", "You cannot eat a pearl.");
    refuses(ana, "drink pearl", "You cannot drink from a pearl.");
    refuses(ana, "drink jug", "A jug is empty.");
    refuses(ana, "fill pearl", "A pearl is not made to be filled.");
    refuses(ana, "fill cup", "A cup is full.");
    refuses(ana, "pour cup into cup", "You cannot pour a cup into itself.");
    answers(ana, "pour cup into jug", "You fill a jug with hemlock from a cup.");
    answers(ana, "look in jug", "A jug holds 2 sips of hemlock.");
    refuses(ana, "fill jug", "A jug has something else in it. Pour that out first.");
    answers(ana, "fill cup from well", "You fill a cup with water from a well.");
    answers(ana, "drink from cup", "You drink water from a cup.");
    ck_assert(!is_poisoned(ana));
    shows(ana, "drink hemlock", "You drink hemlock from a jug.");
    ck_assert(is_poisoned(ana));
    answers(ana, "pour jug out", "You pour the hemlock out of a jug.");
    refuses(ana, "empty jug", "You cannot empty a jug.");
    play_type(bo, "eat toadstool");
    ck_assert(is_poisoned(bo));
    play_free(play);
}

TEST(potions_and_scrolls_are_used_up)
{
    Play *play = play_new(store);
    Seat *ana = join_with(play, "Ana", "scroll pearl"), *bo = play_join(play, "Bo");
    grant_item(ana, "potion", 2);
    set_number(ana, F_VITALITY, 1);
    refuses(ana, "quaff", "Type it like this: quaff POTION");
    refuses(ana, "quaff scroll", "A scroll is not a potion.");
    shows(ana, "quaff red potion", "You swallow a red potion.");
    ck_assert_int_gt(object_int(ana->character, F_VITALITY), 30);
    ck_assert_int_eq(play_count(play, "test:potion"), 1);
    play_wait(play, 5 * SECOND);
    play_ask_in_vain(ana, "recite scroll at nobody");
    shows(ana, "recite scroll bo", "You recite a scroll, which falls to dust.");
    ck_assert(traits_of(play->game, bo->character) & TRAIT_GLOWING);
    ck_assert_int_eq(play_count(play, "test:scroll"), 0);
    play_wait(play, 5 * SECOND);
    answers(ana, "use pearl", "You try a pearl.");
    play_free(play);
}

TEST(wands_and_staves_have_charges)
{
    Play *play = play_new(store);
    Seat *ana = join_with(play, "Ana", "wand staff");
    refuses(ana, "recharge wand", "A wand can hold no more.");
    shows(ana, "brandish staff", "You brandish a staff.");
    play_wait(play, 5 * SECOND);
    refuses(ana, "use staff", "A staff has no charges left.");
    answers(ana, "recharge staff", "You breathe power into a staff.");
    has(ana, F_ARCANA, 4);
    has(ana, F_ESSENCE, 70);
    shows(ana, "look staff", "Charges left: 1.");
    play_type(ana, "hold wand");
    shows(ana, "zap dummy", "You point a wand.");
    shows(ana, "look wand", "Charges left: 1.");
    ck_assert(is_fighting(ana->character));
    play_free(play);
}

TEST(a_portal_is_entered)
{
    Play *play = play_new(store);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "enter well", "You cannot go that way.");
    shows(ana, "enter mirror", "You step into a mirror.\nThe Loft");
    reads(bo, "Ana steps into a mirror.");
    play_free(play);
}

TEST(there_is_one_of_a_unique_thing_even_when_it_is_away)
{
    Play *play = play_new(store);
    Seat *ana = play_join(play, "Ana");
    ck_assert_int_eq(play_count(play, "test:king"), 1);
    type_each(ana, "up;get grail");
    play_wait(play, 3 * MINUTE);
    ck_assert_int_eq(play_count(play, "test:grail"), 1);
    play_type(ana, "eat grail");
    play_wait(play, 3 * MINUTE);
    answers(ana, "get all", "You get the grail.");
    play_restart(play, store);
    play_wait(play, 3 * MINUTE);
    ck_assert_int_eq(play_count(play, "test:grail"), 0);
    play_free(play);
}
