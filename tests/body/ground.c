/* Darkness, sight, water, air and deadly rooms. */
#include "means.h"

#include "loam/game/combat.h"

static const char coast[] =
    "'rooms': {'shore': {'num': 1, 'name': 'The Shore', 'description': 'Sand.', 'exits':"
    "  {'down': 'cave', 'south': 'sea', 'up': 'sky', 'east': 'ledge', 'west': 'peak'}},"
    " 'cave': {'num': 2, 'name': 'The Cave', 'dark': true, 'exits': {'up': 'shore'}},"
    " 'sea': {'num': 3, 'name': 'The Sea', 'terrain': 'deep-water',"
    "  'exits': {'north': 'shore', 'down': 'bed'}},"
    " 'bed': {'num': 4, 'name': 'The Sea Bed', 'terrain': 'underwater', 'exits': {'up': 'sea'}},"
    " 'sky': {'num': 5, 'name': 'The Sky', 'terrain': 'air', 'exits': {'down': 'shore'}},"
    " 'ledge': {'num': 6, 'name': 'The Ledge', 'exits': {'west': 'shore', 'down': 'lava'}},"
    " 'lava': {'num': 7, 'name': 'The Lava', 'deadly': true},"
    " 'peak': {'num': 8, 'name': 'The Peak', 'terrain': 'mountain', 'exits': {'east': 'shore'}}},"
    "'items': {'torch': {'name': 'a torch', 'burns': '3m', 'stacks': true},"
    " 'bone': {'name': 'a bone'}, 'wisp': {'name': 'a wisp', 'unseen': true},"
    " 'raft': {'name': 'a raft', 'category': 'boat'}, 'anvil': {'name': 'an anvil', 'weight': 60}},"
    "'spawns': [{'item': 'bone', 'in': 'cave'}, {'item': 'wisp', 'in': 'shore'}]";

TEST(darkness_hides_all_but_the_ways_out)
{
    Play *play = play_new(coast);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    grant_item(ana, "torch", 2);
    shows(ana, "exits", "down  - darkness");
    answers(bo, "down",
            "Darkness\nIt is too dark to see without a light. You feel your way.\n[Exits: up]");
    refuses(bo, "get bone", "You see no such thing here.");
    refuses(bo, "look bone", "It is too dark to see.");
    play_type(ana, "down");
    reads(bo, "Someone arrives from above.");
    answers(ana, "light torch",
            "You light a torch.\nThe Cave\n[Exits: up]\nA bone lies here.\nBo is here.");
    reads(bo, "Ana lights a torch.");
    answers(bo, "get bone", "You get a bone.");
    play_wait(play, 3 * MINUTE);
    reads(ana, "A torch begins to flicker.\nA torch gutters and is spent.");
    refuses(bo, "give bone ana", "Nobody else here has that name.");
    answers(bo, "drop bone", "You drop a bone.");
    reads(ana, "Someone drops something.");
    shows(ana, "hold torch", "The Cave");
    shows(ana, "look torch", "It will burn for 3 minutes.");
    play_free(play);
}

TEST(the_invisible_are_found_only_by_true_sight)
{
    Play *play = play_new(coast);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo"), *cy = play_join(play, "Cy");
    grant_affect(ana, "invisibility");
    grant_affect(cy, "true-sight");
    hides(bo, "look", "Ana");
    refuses(bo, "get all", "You see nothing to take here.");
    refuses(bo, "look ana", "You see no such thing here.");
    play_type(ana, "sit");
    reads(bo, "Someone sits down.");
    reads(cy, "Ana sits down.");
    answers(cy, "get wisp", "You get a wisp.");
    reads(bo, "Cy gets something.");
    grant_affect(bo, "blindness");
    shows(bo, "look", "You are blind");
    play_free(play);
}

TEST(cloaked_staff_leave_no_trace)
{
    Play *play = play_new(coast);
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_ADMIN}),
         *bo = play_join(play, "Bo");
    type_each(ana, "invis;down;up");
    reads(bo, "");
    hides(bo, "look", "Ana");
    play_free(play);
}

TEST(deep_water_needs_a_boat_or_a_swimmer)
{
    Play *play = play_new(coast);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "south", "You cannot go there without a boat, or the skill of swimming.");
    grant_item(ana, "raft", 1);
    shows(ana, "south", "The Sea");
    has(ana, F_STAMINA, 196);
    refuses(ana, "down", "You cannot go under water without the skill of swimming.");
    type_each(ana, "north;drop raft;choose subrace seaborn");
    grant_item(ana, "anvil", 1);
    refuses(ana, "south", "You cannot go swimming with so heavy a load.");
    type_each(ana, "drop anvil;south");
    has(ana, F_STAMINA, 184);
    refuses(ana, "rest", "You cannot rest with nothing to bear you.");
    play_wait(play, 10 * SECOND);
    has(ana, F_STAMINA, 180);
    play_free(play);
}

TEST(a_diver_drowns_when_stamina_runs_out)
{
    Play *play = play_new(coast);
    Seat *ana = play_join(play, "Ana");
    type_each(ana, "choose subrace seaborn;south;down");
    set_number(ana, F_STAMINA, 30);
    play_wait(play, 10 * SECOND);
    reads(ana, "You fight for breath.\nYou are drowning!");
    has(ana, F_VITALITY, 85);
    play_wait(play, 2 * MINUTE);
    shows(ana, "look", "The Shore");
    play_free(play);
}

TEST(air_bears_only_those_who_fly)
{
    Play *play = play_new(coast);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "up", "You cannot go there unless you can fly.");
    type_each(ana, "west;east");
    has(ana, F_STAMINA, 193);
    grant_affect(ana, "flight");
    type_each(ana, "west;east;south;north;up");
    has(ana, F_STAMINA, 188);
    play_wait(play, MINUTE + 10 * SECOND);
    assert_has(play_reply(ana), "With nothing to bear your weight, you fall.\nThe Shore");
    play_free(play);
}

TEST(a_deadly_room_leaves_the_corpse_within_reach)
{
    Play *play = play_new(coast);
    Seat *ana = play_join(play, "Ana");
    grant_item(ana, "raft", 1);
    grant_gold(ana, 40);
    play_type(ana, "east");
    shows(ana, "down", "This place is death to you.");
    play_wait(play, MINUTE);
    shows(ana, "look", "The Shore");
    shows(ana, "east", "corpse");
    shows(ana, "get all corpse", "You get a raft from");
    has(ana, F_GOLD, 40);
    assert_ledger_balances(play);
    play_free(play);
}

TEST(the_spared_go_anywhere)
{
    Play *play = play_new(coast);
    play_set(play, "world.spare", "on");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "down", "A bone lies here.");
    type_each(ana, "up;up;down;south;down");
    play_wait(play, 3 * HOUR);
    reads(ana, "");
    type_each(ana, "up;north;east;down");
    has(ana, F_STAMINA, 200);
    play_wait(play, MINUTE);
    shows(ana, "look", "The Lava");
    play_free(play);
}
