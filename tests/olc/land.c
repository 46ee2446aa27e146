/* The editors in a wilderness. */
#include "yard.h"

#include "loam/world/wilds.h"

static Yard *on_a_moor(void)
{
    Yard *yard = yard_new();
    play_type(yard->bo, "wedit size 256");
    play_type(yard->bo, "goto test:0,0");
    return yard;
}

static Spot spot_of(const Seat *seat)
{
    return world_spot_of(seat->play->game->world, seat->character->holder);
}

TEST(a_shape_is_drawn_vertex_by_vertex_and_shows_at_once)
{
    Yard *yard = on_a_moor();
    Seat *bo = yard->bo;
    play_type(bo, "regedit mere name Black Mere");
    shows(bo, "reglist", "test:mere  Black Mere (geographic, priority 0): no shape yet");
    shows(bo, "regedit mere shape", "It has no vertex yet.");
    play_type(bo, "a here");
    play_type(bo, "a 4 4");
    play_type(bo, "a 4,0");
    shows(bo, "a 0 4", "Vertex 4 of 4: 0 4");
    shows(bo, "q", "Nothing was changed");
    shows(bo, "p", "Vertex 3 of 4: 4 0");
    play_type(bo, "x");
    refuses(bo, "e far", "Give it two whole numbers, or \"here\" in a wilderness.");
    play_type(bo, "e -4 4");
    answers(bo, "d", "POLYGON((0 0, 4 4, -4 4, 0 0))");
    shows(bo, "q", "shape: added POLYGON((0 0, 4 4, -4 4, 0 0))");
    shows(bo, "look", "Black Mere");
    shows(bo, "regedit mere shape", "Vertex 1 of 3: 0 0");
    play_type(bo, "/a");

    play_type(bo, "pathedit lane shape LINESTRING(-3 -2, 3 -2)");
    hides(bo, "map 5", "a region's edge");
    play_type(bo, "minimap marks");
    shows(bo, "map 5", "#########");
    assert_has(play_reply(bo), "+++++++");
    shows(yard->cy, "minimap marks", "Type it like this");
    play_type(bo, "deletepath lane");
    refuses(bo, "pathlist", "There are no such paths.");
    play_type(bo, "undo");
    play_type(bo, "regedit mere delete");
    hides(bo, "look", "Black Mere");
    yard_free(yard);
}

TEST(a_river_runs_from_its_source_to_water_that_lies_lower)
{
    Yard *yard = on_a_moor();
    int rivers = 0;
    for (int x = -100; x <= 100; x += 25) {
        play_type(yard->bo, test_format("goto test:%d,10", x));
        Spot source = spot_of(yard->bo);
        if (spot_tile(source).ground <= GROUND_WATER) {
            shows(yard->bo, "genriver", "on dry land");
            continue;
        }
        shows(yard->bo, "genriver run The Run",
              test_format("type river, shape LINESTRING(%d 10, ", x));
        const char *last = strrchr(
            template_text(kind_template(store_kind(yard->play->game->store, "path"), "test:run"),
                          F_SHAPE),
            ',');
        char *y;
        Spot mouth = {source.land, .x = (int32_t)strtol(last + 1, &y, 10)};
        mouth.y = (int32_t)strtol(y, NULL, 10);
        shows(yard->bo, "look", "The Run");
        play_type(yard->bo, "undo");
        ck_assert_int_le(spot_tile(mouth).ground, GROUND_WATER);
        ck_assert_int_lt(spot_tile(mouth).height, spot_tile(source).height);
        rivers++;
    }
    ck_assert_int_gt(rivers, 2);
    yard_free(yard);
}

TEST(painting_makes_rooms_of_tiles_and_keeps_what_lay_there)
{
    Yard *yard = on_a_moor();
    play_type(yard->bo, "goto test:1,0");
    play_type(yard->bo, "load item spade");
    play_type(yard->bo, "drop spade");
    play_type(yard->bo, "goto test:0,0");
    play_type(yard->bo, "buildwalk city");
    shows(yard->bo, "east", "rooms at_1_0: added");
    shows(yard->bo, "look", "A spade");
    shows(yard->bo, "south", "terrain city, at 1 -1");
    hides(yard->bo, "north", "added");
    play_type(yard->bo, "redit name The Square");
    play_type(yard->ana, "goto test:1,1");
    shows(yard->ana, "south", "The Square");
    yard_free(yard);
}

TEST(a_wildernesss_parameters_change_under_those_who_stand_in_it)
{
    Yard *yard = on_a_moor();
    const char *before = test_format("%s", play_ask(yard->bo, "map"));
    play_type(yard->bo, "wedit seed 99");
    ck_assert_str_ne(play_ask(yard->bo, "map"), before);
    play_type(yard->bo, "undo");
    answers(yard->bo, "map", before);
    refuses(yard->bo, "wedit size 512", "Players' maps rest on that, so it never changes.");
    shows(yard->bo, "wedit delete", "The place where you were is no more.");
    yard_free(yard);
}
