#include "ring.h"

#include "loam/game/catalog.h"

#define TOUGH "'hit_dice': '100000', 'damage': '1', 'sentinel': true"

TEST(a_spell_is_prepared_then_cast_or_released)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    Object *her = ana->character;
    int64_t essence = object_int(her, F_ESSENCE), willpower = object_int(her, F_WILLPOWER);
    shows(ana, "spells", "  Spark (he01), level 1, 6 essence. Stings a foe with a spark.\n");
    shows(ana, "spells ember", "Fireball (em03), level 8");
    shows(ana, "spells fireball", "Burns a foe badly.");
    refuses(ana, "spells cake", "There is no such circle or spell.");
    refuses(ana, "release", "You have no spell ready.");
    refuses(ana, "cast", "You have no spell ready. Type \"prepare SPELL\" or \"cast SPELL\".");
    refuses(ana, "prepare cake", "You know no such spell. \"spells\" lists yours.");
    refuses(ana, "prepare fireball", "Fireball is of no circle that you know.");
    refuses(ana, "prepare identify", "Identify needs level 3.");

    answers(ana, "prepare he01", "You prepare Spark.");
    reads(bo, "Ana murmurs the words of a spell.");
    has(her, F_WILLPOWER, willpower - 3);
    answers(ana, "release", "You release Spark.");
    has(her, F_WILLPOWER, willpower - 2);
    play_wait(play, SECOND);
    ring_do(ana, "prepare spark");
    refuses(ana, "prepare glow", "You hold Spark ready. Cast or release it first.");
    refuses(ana, "cast glow", "You hold Spark ready. Cast or release it first.");
    refuses(ana, "cast", "Name your target.");
    refuses(ana, "cast dragon", "Nobody here has that name.");
    shows(ana, "cast dummy", "You cast Spark at a dummy.\nYou ");
    assert_has(play_reply(bo), "a dummy with a spark for ");
    has(her, F_ESSENCE, essence - 6);
    ck_assert_str_eq(object_text(her, F_PREPARED), "");
    ck_assert(is_fighting(her));
    play_free(play);
}

TEST(casting_needs_essence_willpower_and_a_place_for_magic)
{
    Play *play = ring_new(TOUGH, "far");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    ring_set(play, bo->character, F_VITALITY, 10);
    shows(ana, "cast 'mend light' bo", "You cast Mend Light at Bo.\nBo regains ");
    assert_has(play_reply(bo), "Ana casts Mend Light at you.\nYou regain ");
    play_wait(play, 3 * SECOND);
    ring_set(play, ana->character, F_ESSENCE, 13);
    refuses(ana, "cast mend light on bo", "Mend Light takes 14 essence, and you have too little.");
    ring_set(play, ana->character, F_WILLPOWER, 2);
    refuses(ana, "cast glow", "Glow takes 3 willpower to prepare, and you have too little.");
    ring_put(play, bo->character, "chapel");
    refuses(bo, "cast glow", "No magic works in this place.");
    play_free(play);
}

TEST(an_affect_lasts_its_time)
{
    Play *play = ring_new(TOUGH, "far");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    answers(ana, "cast glow", "You cast Glow.\nA warm light gathers about you.");
    reads(bo, "Ana casts Glow.\nAna sheds a warm light.");
    shows(bo, "look ana", "Ana sheds a warm light.");
    play_wait(play, 14 * MINUTE);
    play_type(ana, "get helm");
    ring_do(ana, "wear helm");
    shows(ana, "affects", "You are affected by:\n  Glow, for ");
    shows(ana, "affects", "\n  Night sight: You see in the dark.");
    ck_assert_uint_eq(traits_of(play->game, ana->character), TRAIT_GLOWING | TRAIT_SEES_IN_DARK);
    ring_await(ana, "Your light gutters out.", MINUTE);
    ck_assert_uint_eq(traits_of(play->game, ana->character), TRAIT_SEES_IN_DARK);
    play_free(play);
}

TEST(poison_wears_down_but_never_kills)
{
    Play *play = ring_new(TOUGH, "far");
    Seat *ana = play_join(play, "Ana");
    ring_master(ana, 5);
    ring_set(play, ana->character, F_VITALITY, 5);
    store_begin(play->game->store);
    ck_assert(affect_give(play->game, ana->character, "poison", 2 * MINUTE));
    ck_assert(!affect_give(play->game, ana->character, "nonsense", MINUTE));
    store_commit(play->game->store);
    play_wait(play, MINUTE);
    assert_has(play_reply(ana), "Poison takes ");
    has(ana->character, F_VITALITY, 1);
    answers(ana, "cast cure poison", "You cast Cure Poison.\nThe sickness passes.");
    play_free(play);
}

TEST(slumber_holds_until_a_wound_and_some_are_immune)
{
    Play *play = ring_new(TOUGH ", 'immune': 'blindness'", "yard");
    Seat *ana = play_join(play, "Ana");
    ring_master(ana, 20);
    ring_until(ana, "cast blindness dummy", "A dummy is unaffected.");
    ring_until(ana, "cast slumber", "A dummy falls unconscious.");
    play_wait(play, 10 * SECOND);
    reads(ana, "");
    shows(ana, "kill dummy", "A dummy comes round.");
    play_free(play);
}

TEST(sanctuary_halves_harm_and_dispel_ends_it)
{
    Play *play = ring_new("'hit_dice': '100000', 'damage': '20', 'sentinel': true", "yard");
    Seat *ana = play_join(play, "Ana");
    ring_master(ana, 20);
    ring_until(ana, "cast sanctuary", "stillness");
    ring_until(ana, "cast haste dummy", "A dummy moves in a blur.");
    ring_until(ana, "cast dispel dummy", "You cast Dispel at a dummy.");
    ck_assert_uint_eq(traits_of(play->game, ring_mob(play, "dummy")), 0);
    ring_await(ana, "A dummy hits you for 10.", MINUTE);
    play_free(play);
}

TEST(a_storm_strikes_every_mob_and_no_player)
{
    Play *play = ring_with("'rat': {'name': 'a rat', 'hit_dice': '1'}",
                           "{'mob': 'rat', 'in': 'yard', 'count': 5}", "");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    ring_master(ana, 20);
    ring_do(ana, "cast firestorm");
    ck_assert_int_eq(play_count(play, "test:rat"), 0);
    has(bo->character, F_VITALITY, object_int(bo->character, F_VITALITY_MAX));
    refuses(ana, "cast firestorm", "There is nobody here to harm.");
    play_free(play);
}

TEST(spells_carry_only_the_willing)
{
    Play *play = ring_new(TOUGH, "far");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    ring_master(ana, 20);
    refuses(ana, "cast teleport bo", "That spell carries only you and those of your party.");
    refuses(ana, "cast summon bo", "That spell carries only you and those of your party.");
    refuses(ana, "cast summon zed", "Nobody in the game has that name.");
    ring_until(ana, "cast teleport", "You vanish.");
    ck_assert_ptr_ne(ana->character->holder, bo->character->holder);
    ring_until(ana, "cast recall", "Yard");
    reads(bo, "Ana appears.");
    ring_until(ana, "cast identify sword", "A sword (weapon)\n  damage 10\n");
    play_free(play);
}

TEST(every_base_spell_can_be_cast)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    ring_master(ana, 30);
    size_t cast = 0;
    array_each (spell, &catalog_of(play->game, store_kind(play->game->store, "spell"))->all) {
        const char *aim = template_text(*spell, F_AIM);
        if (!*template_text(*spell, F_CIRCLE) || strcmp(aim, "afar") == 0)
            continue;
        ring_put(play, ana->character, "yard");
        const char *name = template_text(*spell, F_NAME);
        const char *target = strcmp(aim, "foe") == 0    ? "dummy"
                             : strcmp(aim, "item") == 0 ? "sword"
                                                        : "";
        ring_until(ana, test_format("cast %s %s", name, target), test_format("You cast %s", name));
        cast++;
    }
    ck_assert_uint_ge(cast, 40);
    play_free(play);
}

TEST(potions_and_wands_cast_their_spells)
{
    Play *play = play_new("'rooms': {'lab': {'num': 1, 'name': 'Lab'}},"
                          "'items': {'vial': {'name': 'a vial', 'category': 'potion',"
                          "  'spells': 'fireball haste'},"
                          "'wand': {'name': 'a wand', 'category': 'wand', 'charges': 1,"
                          "  'spells': 'fireball'}},"
                          "'mobs': {'rat': {'name': 'a rat'}},"
                          "'spawns': [{'item': 'vial', 'in': 'lab'}, {'item': 'wand', 'in': 'lab'},"
                          "  {'mob': 'rat', 'in': 'lab'}]");
    Seat *ana = play_join(play, "Ana");
    play_join(play, "Bo");
    play_type(ana, "get all");
    ring_do(ana, "hold wand");
    refuses(ana, "zap bo", "Players fight only in an arena, or when both have typed \"duel\".");
    assert_has(ring_do(ana, "zap rat"), "a rat with a ball of fire");
    play_wait(play, 10 * SECOND);
    shows(ana, "quaff vial", "Everything else slows down.");
    assert_has(play_reply(ana), "You are struck by a ball of fire for ");
    play_free(play);
}

TEST(a_world_adds_and_replaces_spells)
{
    Play *play =
        ring_with("'dummy': {'name': 'a dummy', " TOUGH "}", "{'mob': 'dummy', 'in': 'yard'}",
                  ", 'spells': {'spark': {'name': 'Fizz', 'circle': 'hearth',"
                  "'aim': 'foe', 'damage': '40', 'wording': 'a fizz'}}");
    Seat *ana = play_join(play, "Ana");
    hides(ana, "spells", "Spark");
    ring_until(ana, "cast fizz dummy", "You strike a dummy with a fizz for 40.");
    play_free(play);
}
