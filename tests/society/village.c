#include "village.h"

#include "loam/world/ledger.h"

const char village_area[] =
    "'rooms': {"
    "  'green': {'num': 1, 'name': 'The Green', 'exits': {'north': 'hall', 'east': 'barn',"
    "            'down': 'cellar', 'south': {'to': 'barn', 'gates': [{'level': 5}]}}},"
    "  'hall': {'num': 2, 'name': 'The Hall', 'exits': {'south': 'green'}},"
    "  'barn': {'num': 3, 'name': 'The Barn', 'deed': 'saw-the-barn', 'exits': {'west': 'green'}},"
    "  'cellar': {'num': 4, 'name': 'The Cellar', 'soundproof': true, 'exits': {'up': 'green'}}},"
    "'items': {"
    "  'sword': {'name': 'a sword', 'damage': '1d6'},"
    "  'cap': {'name': 'a cap', 'wear': ['head']},"
    "  'bag': {'name': 'a bag', 'capacity': 50},"
    "  'pearl': {'name': 'a pearl', 'stacks': true, 'weight': 0},"
    "  'anvil': {'name': 'an anvil', 'weight': 70},"
    "  'slate': {'name': 'a slate', 'fixed': true, 'board': 'parish'}},"
    "'mobs': {"
    "  'reeve': {'name': 'the reeve', 'gender': 'male', 'teaches_languages': ['old-tongue']},"
    "  'rat': {'name': 'a rat', 'deed': 'ratcatching'}},"
    "'spawns': [{'mob': 'reeve', 'in': 'hall'}, {'item': 'slate', 'in': 'barn'}],"
    "'boards': {'parish': {'description': 'Village business.'}}";

Village village_new(void)
{
    Play *play = play_new(village_area);
    Player unlimited = {.exempt = true};
    Seat *ana = play_join_as(play, "Ana", unlimited), *bo = play_join_as(play, "Bo", unlimited);
    return (Village){play, ana, bo, play_join_as(play, "Cy", unlimited)};
}

static Game *begin(Seat *seat)
{
    play_wait(seat->play, 0);
    store_begin(seat->play->game->store);
    return seat->play->game;
}

Seat *join_as_twin(Seat *first, const char *name)
{
    Seat *twin = play_join(first->play, name);
    put(twin, F_ACCOUNT, object_get(first->character, F_ACCOUNT));
    play_reconnect(twin);
    return twin;
}

void put(Seat *seat, FieldId field, Value value)
{
    Store *store = begin(seat)->store;
    store_set(store, seat->character, field, value);
    store_commit(store);
    value_release(value);
}

void give_gold(Seat *seat, int64_t amount)
{
    Game *game = begin(seat);
    ck_assert(gold_give(game, seat->character, amount, "test", &(Buf){0}));
    store_commit(game->store);
}

void give_item(Seat *seat, const char *id, int64_t count)
{
    Game *game = begin(seat);
    Good good = {.item = ledger_item(game->world, id, game->world->start)};
    ck_assert(ledger_give(game->world, seat->character, good, count, "test", &(Buf){0}));
    store_commit(game->store);
}

void slay(Seat *seat, const char *id)
{
    Game *game = begin(seat);
    Object *mob = world_make(game->world, world_template(game->mobs, id, game->world->start), 1,
                             seat->character->holder);
    world_happened(game->world, (Event){EVENT_DEATH, seat->character, .target = mob});
    world_remove(game->world, mob);
    store_commit(game->store);
}
