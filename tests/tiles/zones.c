#include "folder.h"

/* Eight by four tiles of open ground. */
#define FIELD "|........|........|........|........"

static const char *field_with(const char *objects)
{
    return outcome(bounded(8, 4, test_format("<objectgroup>%s</objectgroup>", objects)));
}

TEST(a_zone_is_the_tiles_that_it_covers)
{
    static const char *const cases[][2] = {
        {"class='zone' x='32' y='16' width='48' height='16'>", "2,1 3x1 at 3,1"},
        {"type='Zone' width='32' height='32' rotation='360'>", "0,0 2x2 at 1,1"},
        {"type='zone' x='8' y='8' width='16' height='16'>", "0,0 2x2 at 1,1"},
        {"type='zone' x='31.6' y='15.5' width='17.1' height='16.9'>", "2,1 1x1 at 2,1"},
        {"type='zone' x='15.5' y='31' width='2' height='1.5'>", "1,1 1x1 at 1,1"},
        {"type='zone' x='-32' y='48' width='64' height='64'>", "0,3 2x1 at 1,3"},
        {"type='zone' x='47.9' y='16' rotation='45'><point/>", "2,1 1x1 at 2,1"},
        {"type='zone' x='16' y='16'>", "1,1 1x1 at 1,1"},
        {"type='zone' gid='2147483649' x='16' y='48' width='16' height='32'>", "1,1 1x2 at 1,2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(field_with(test_format("<object name='a' %s</object>", cases[i][0])),
                         test_format(FIELD " a %s", cases[i][1]));
}

TEST(other_objects_are_left_alone)
{
    ck_assert_str_eq(field_with("<object name='a' type='warp' rotation='9'><ellipse/></object>"
                                "<object name='a' x='9999'/>"),
                     FIELD);
}

TEST(a_zone_moves_with_its_layer_and_its_groups)
{
    ck_assert_str_eq(outcome(bounded(8, 4,
                                     "<group offsetx='40' offsety='16'><objectgroup offsetx='8'>"
                                     "<object name='a' type='zone' x='16' width='16' height='16'/>"
                                     "</objectgroup></group>")),
                     FIELD " a 4,1 1x1 at 4,1");
}

TEST(a_zone_that_cannot_be_used_is_named)
{
    static const char *const cases[][2] = {
        {"rotation='90'>", "is rotated"},
        {"><ellipse/>", "has the shape \"ellipse\""},
        {"><polygon points='0,0 9,9 0,9'/>", "has the shape \"polygon\""},
        {"><text>hi</text>", "has the shape \"text\""},
        {"width='-4'>", "has a negative size"},
        {"x='128' y='0' width='16' height='16'>", "is off the map, at column 8, row 0"},
        {"x='-1e9' width='16'>", "is off the map"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(field_with(test_format("<object name='a' type='zone' %s</object>", cases[i][0])),
                   test_format("map.tmx:3: the zone \"a\" %s", cases[i][1]));
    assert_has(field_with("<object name='a' type='zone' x='nan'/>"), "x= of <object> must be");
    assert_has(field_with("<object name='a' type='zone' y='1,5'/>"), "not \"1,5\"");
    ck_assert_str_eq(field_with("<object name='a' type='zone'/>\n<object name='a' type='zone'/>"),
                     "map.tmx:4: there is a zone \"a\" on line 3 already; rename one of them\n");
    ck_assert_str_eq(field_with("<object type='zone'/>"),
                     "map.tmx:3: a zone has no name, so no rule can use it (warning)\n" FIELD);
}

static const char *zone_among_walls(const char *size, const char *csv)
{
    return outcome(
        bounded(5, 3,
                test_format("%s<objectgroup><object name='a' type='zone' %s/></objectgroup>",
                            layer(">" COLLISION, csv), size)));
}

TEST(a_walled_middle_gives_way_to_the_nearest_open_tile)
{
    assert_has(zone_among_walls("width='80' height='48'", "0,0,1,1,1, 1,1,1,1,1, 1,1,0,1,1"),
               " a 0,0 5x3 at 2,2");
    /* Its own tiles come before nearer ones outside it. */
    assert_has(zone_among_walls("width='80' height='16'", "1,1,1,1,0, 0,0,0,0,0, 0,0,0,0,0"),
               " a 0,0 5x1 at 4,0");
    ck_assert_str_eq(zone_among_walls("", "1,1,1,1,1, 1,1,1,1,1, 1,1,1,1,0"),
                     "map.tmx:3: the zone \"a\" has no tile that can be walked on (warning)\n"
                     "|#####|#####|####. a 0,0 1x1 at 4,2");
}

TEST(templates_and_tiles_lend_what_an_object_lacks)
{
    const char *inside = "<tileset firstgid='1' tilewidth='16' tileheight='16'/>"
                         "<tileset firstgid='9' source='../art/./signs.tsx'/><objectgroup>"
                         "<object template='t/pen.tx' x='16'/>"
                         "<object template='t/pen.tx' name='b' width='16' height='16'/>"
                         "<object template='t/pen.tx' type='warp'/>"
                         "<object gid='11' name='c' x='64' y='32'/>"
                         "<object gid='2' name='plain'/>"
                         "<object template='t/sign.tx' name='d' x='120' y='56'/></objectgroup>";
    File files[] = {
        {"maps/map.tmx", bounded(8, 4, inside)},
        {"maps/t/pen.tx",
         "<template><object name='a' type='zone' width='48' height='32'/></template>"},
        {"maps/t/sign.tx", "<template><tileset firstgid='1' source='../../art/signs.tsx'/>"
                           "<object gid='3' width='16' height='16'/></template>"},
        {"art/signs.tsx", "<tileset tilewidth='32' tileheight='32' objectalignment='center'>"
                          "<tile id='2' type='zone'/></tileset>"},
        {0},
    };
    ck_assert_str_eq(folder_outcome(files, NULL), FIELD " a 1,0 3x2 at 2,1 b 0,0 1x1 at 0,0"
                                                        " c 3,1 2x2 at 4,2 d 7,3 1x1 at 7,3");
}

TEST(too_many_zones_are_refused)
{
    Buf objects = {0};
    for (int i = 0; i <= 100000; i++)
        buf_format(&objects, "<object name='z%d' type='zone'/>", i);
    ck_assert_str_eq(field_with(objects.data), "map.tmx:3: the map has more than 100000 zones\n");
    buf_free(&objects);
}
