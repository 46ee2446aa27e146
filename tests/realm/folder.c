/* A map's own files are held to the world's folder too. */
#include "village.h"

#include <unistd.h>

TEST(a_tileset_cannot_be_outside_the_worlds_folder)
{
    const char *world = village_write("village", NULL);
    const char *layers = strchr(test_read(test_path("village/village.tmx")), '\n');
    const char *outside = test_write("outside.tsx", "<tileset name='plain'/>");
    test_write("village/art/inside.tsx", "<tileset name='plain'/>");
    ck_assert_int_eq(symlink(outside, test_path("village/link.tsx")), 0);
    for (const char *const *source = WORDS("art/inside.tsx", "../outside.tsx", outside, "link.tsx");
         *source; source++) {
        test_write("village/village.tmx",
                   test_format("<map width='24' height='5' tilewidth='10' tileheight='10'>\n"
                               "<tileset firstgid='1' source='%s'/>%s",
                               *source, layers));
        Ran ran = loam_run("check", world);
        bool inside = strstr(*source, "inside");
        ck_assert_msg(ran.status == !inside, "%s: %s", *source, ran.errors);
        if (!inside) {
            assert_has(ran.errors, "village.tmx:2: ");
            assert_has(ran.errors, "folder");
        }
    }
}
