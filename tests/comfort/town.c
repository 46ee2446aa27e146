#include "town.h"

Play *town_new(void)
{
    Play *play = play_new(
        "'rooms': {"
        " 'square': {'num': 1, 'name': 'The Square', 'description': 'Cobbles shine.', 'exits': {"
        "   'north': 'north', 'east': 'east', 'west': 'maze', 'up': 'loft', 'northeast': 'hill',"
        "   'south': {'to': 'cache', 'hidden': true}}},"
        " 'north': {'num': 2, 'name': 'North Street', 'description': 'It is long.',"
        "   'exits': {'south': 'square', 'north': 'tower', 'west': 'crypt'}},"
        " 'tower': {'num': 3, 'name': 'The Tower', 'exits': {'south': 'north', 'east': 'loft'}},"
        " 'east': {'num': 4, 'name': 'East Street',"
        "   'exits': {'west': 'square', 'east': {'to': 'shop', 'door': 'closed'}}},"
        " 'shop': {'num': 5, 'name': 'The Shop',"
        "   'exits': {'west': {'to': 'east', 'door': 'closed'}}},"
        " 'crypt': {'num': 6, 'name': 'The Crypt', 'dark': true, 'warded': true,"
        "   'exits': {'east': 'north', 'north': 'cache'}},"
        " 'maze': {'num': 7, 'name': 'The Maze', 'unmappable': true, 'exits': {'east': 'square'}},"
        " 'loft': {'num': 8, 'name': 'The Loft', 'exits': {'down': 'square'}},"
        " 'hill': {'num': 9, 'name': 'The Hill', 'exits': {'southwest': 'square'}},"
        " 'cache': {'num': 10, 'name': 'The Cache', 'exits': {'north': 'square'}}},"
        "'items': {'lamp': {'name': 'a lamp'}, 'bag': {'name': 'a bag', 'capacity': 10}},"
        "'mobs': {'gull': {'name': 'a gull'}},"
        "'spawns': [{'item': 'lamp', 'in': 'square'}, {'item': 'bag', 'in': 'square'},"
        "  {'mob': 'gull', 'in': 'square'}],"
        "'help': {'darts': {'keywords': ['games'], 'description': 'Three each. Aim high.'},"
        "  'plot': {'staff_only': true, 'description': 'The gull did it.'}}");
    play->game->wall_time = 1000000;
    return play;
}

Seat *town_join_staff(Play *play, const char *name, Role role)
{
    return play_join_as(play, name, (Player){.role = role});
}

const char *place_of_seat(const Seat *seat)
{
    return object_text(seat->character, F_PLACE);
}
