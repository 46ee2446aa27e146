#include "ring.h"

#include "loam/game/catalog.h"
#include "loam/world/move.h"

Play *ring_with(const char *mobs, const char *spawns, const char *more)
{
    return play_new(test_format(
        "'rooms': {"
        "'yard': {'num': 1, 'name': 'Yard', 'exits': {'east': 'lane', 'north': {'to': 'chapel', "
        "  'door': 'closed'}, 'south': {'to': 'arena', 'door': 'closed'}}},"
        "'lane': {'num': 2, 'name': 'Lane', 'exits': {'west': 'yard', 'east': 'field'}},"
        "'field': {'num': 3, 'name': 'Field', 'exits': {'west': 'lane', 'east': 'ridge'}},"
        "'ridge': {'num': 4, 'name': 'Ridge', 'exits': {'west': 'field', 'east': 'hill'}},"
        "'hill': {'num': 5, 'name': 'Hill', 'exits': {'west': 'ridge', 'east': 'peak'}},"
        "'peak': {'num': 6, 'name': 'Peak', 'exits': {'west': 'hill', 'east': 'far'}},"
        "'far': {'num': 7, 'name': 'Far', 'exits': {'west': 'peak'}},"
        "'chapel': {'num': 8, 'name': 'Chapel', 'peaceful': true, 'warded': true,"
        "  'no_magic': true, 'exits': {'south': {'to': 'yard', 'door': 'closed'}}},"
        "'arena': {'num': 9, 'name': 'Arena', 'arena': true, 'no_mobs': true,"
        "  'exits': {'north': {'to': 'yard', 'door': 'closed'}}},"
        "'pit': {'num': 10, 'name': 'Pit'}},"
        "'items': {"
        "'sword': {'name': 'a sword', 'damage': '10', 'value': 30, 'attack': 'slash', 'wear': "
        "'wield'},"
        "'shield': {'name': 'a shield', 'armour': 50, 'wear': 'shield'},"
        "'helm': {'name': 'a helm', 'armour': 500, 'wear': 'head', 'affects': 'night-sight'}},"
        "'mobs': {%s},"
        "'spawns': [{'item': 'sword', 'in': 'yard'}, {'item': 'shield', 'in': 'yard'},"
        "  {'item': 'helm', 'in': 'yard'}%s%s]%s",
        mobs, *spawns ? ", " : "", spawns, more));
}

Play *ring_new(const char *fields, const char *room)
{
    return ring_with(test_format("'dummy': {'name': 'a dummy', %s}", fields),
                     test_format("{'mob': 'dummy', 'in': '%s'}", room), "");
}

Object *ring_mob(Play *play, const char *id)
{
    Object *oldest = NULL;
    for (Object *mob = kind_template(play->game->mobs, test_format("test:%s", id))->first_instance;
         mob; mob = mob->next_instance)
        oldest = !oldest || mob->id < oldest->id ? mob : oldest;
    return oldest;
}

const char *ring_room(const Object *who)
{
    Value key = world_new_room_key(who->holder);
    const char *id = test_format("%s", strchr(value_as_text(key), ':') + 1);
    value_release(key);
    return id;
}

void ring_set(Play *play, Object *object, FieldId field, int64_t number)
{
    store_begin(play->game->store);
    if (field == F_VITALITY)
        combat_vitality(play->game, object);
    store_set_int(play->game->store, object, field, number);
    store_commit(play->game->store);
}

void ring_put(Play *play, Object *who, const char *room)
{
    World *world = play->game->world;
    Buf why = {0};
    store_begin(world->store);
    Object *place = world_room_named(world, test_format("test:%s", room), NULL);
    ck_assert(move_to(world, who, place_of(place), &why));
    store_commit(world->store);
}

static void fill_vitals(Seat *seat)
{
    for (size_t i = 0; i < COUNT_OF(vitals); i++)
        ring_set(seat->play, seat->character, vitals[i].field,
                 object_int(seat->character, vitals[i].field + 1));
}

static void teach_all(Game *game, Object *character, const char *kind, FieldId field)
{
    ARRAY(Value) ids = {0};
    array_each (each, &catalog_of(game, store_kind(game->store, kind))->all)
        array_push(&ids, value_new_text(template_id(*each)));
    Value list = value_new_list(ids.items, ids.count);
    store_set(game->store, character, field, list);
    value_release(list);
    array_free(&ids);
}

void ring_master(Seat *seat, int64_t level)
{
    Game *game = seat->play->game;
    store_begin(game->store);
    store_set_int(game->store, seat->character, F_LEVEL, level);
    teach_all(game, seat->character, "circle", F_CIRCLES);
    teach_all(game, seat->character, "style", F_STYLES);
    figures_refresh(game, seat->character);
    store_commit(game->store);
    fill_vitals(seat);
}

const char *ring_do(Seat *seat, const char *line)
{
    const char *answer = test_format("%s", play_ask(seat, line));
    while (is_busy(seat->character))
        play_wait(seat->play, TICK_MILLIS);
    return answer;
}

const char *ring_until(Seat *seat, const char *line, const char *part)
{
    for (int tries = 0; tries < 50; tries++) {
        while (is_busy(seat->character))
            play_wait(seat->play, TICK_MILLIS);
        fill_vitals(seat);
        if (strstr(play_ask(seat, line), part))
            return play_reply(seat);
    }
    ck_abort_msg("\"%s\" never gave \"%s\", but: %s", line, part, play_reply(seat));
    return "";
}

const char *ring_await(Seat *seat, const char *part, Millis longest)
{
    for (; longest > 0; longest -= TICK_MILLIS) {
        play_wait(seat->play, TICK_MILLIS);
        if (strstr(play_reply(seat), part))
            return play_reply(seat);
    }
    ck_abort_msg("\"%s\" never came", part);
    return "";
}
