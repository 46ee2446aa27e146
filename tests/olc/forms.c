/* One-line forms, exits, and what is done with whole templates. */
#include "yard.h"

TEST(an_edit_shows_at_once_except_where_an_instance_differs)
{
    Yard *yard = yard_new();
    answers(yard->bo, "oedit spade name a rusty spade", "test items spade name: a rusty spade");
    shows(yard->cy, "look", "A rusty spade");
    play_type(yard->ana, "set spade name a named spade");
    play_type(yard->bo, "oedit test:spade name a new spade");
    shows(yard->cy, "look", "A named spade");
    answers(yard->bo, "redit description One.\\nTwo.",
            "test rooms yard description: added One. ...");
    shows(yard->cy, "look", "One.\nTwo.");
    play_type(yard->bo, "redit extras add keywords old sign description It is faded.");
    shows(yard->cy, "look sign", "It is faded.");
    play_type(yard->bo, "redit extras.1.description It is new.");
    shows(yard->cy, "look sign", "It is new.");
    play_type(yard->bo, "redit extras remove 1");
    hides(yard->cy, "look sign", "It is new.");
    shows(yard->bo, "medit hen level", "It takes a whole number from 0 to 1000.\nNow: 1");
    shows(yard->cy, "redit name Mine", "There is no such command.");
    yard_free(yard);
}

TEST(a_wrong_edit_says_what_is_allowed_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"medit hen level lots", "must be a whole number from 0 to 1000, not \"lots\""},
        {"medit hen levl 3", "Did you mean \"level\"?"},
        {"redit exits east nowhere", "there is no room \"nowhere\""},
        {"redit exits north door ajar", "one of open, closed, locked"},
        {"redit num 7", "never changes"},
        {"redit remove name", "name: is missing"},
        {"redit new num 2", "is also the num of"},
        {"oedit ../../etc name x", "An id is"},
        {"zedit a/b name x", "An id is"},
        {"oedit nowhere:pin name x", "There is no such area"},
        {"edit race loam-origins:elf name x", "base set"},
        {"zedit spawns add count 2", "either an \"item\" or a \"mob\""},
        {"zedit spawns 9 count 2", "there are 2"},
        {"zedit delete", "still has"},
        {"oedit spade weight 2", "That is so already"},
        {"dig north", "There is an exit that way already"},
        {"link east attic", "no such room"},
    };
    Yard *yard = yard_new();
    const char *before = yard_formatted(yard, "test");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(play_ask_in_vain(yard->ana, cases[i][0]), cases[i][1]);
    ck_assert_str_eq(yard_formatted(yard, "test"), before);
    yard_free(yard);
}

TEST(digging_makes_both_sides_and_never_reuses_a_number)
{
    Yard *yard = yard_new();
    shows(yard->bo, "dig west shed The Shed", "The Shed\n[Exits: east]");
    play_type(yard->bo, "door east locked key key name oak door");
    answers(yard->cy, "west", "The oak door is closed.");
    play_type(yard->bo, "door east none");
    shows(yard->cy, "west", "The Shed");
    play_type(yard->bo, "link up barn");
    shows(yard->cy, "up", "[Exits: south down]");
    play_type(yard->bo, "unlink up");
    shows(yard->cy, "look", "[Exits: south]");
    play_type(yard->bo, "redit delete");
    play_type(yard->bo, "buildwalk");
    shows(yard->bo, "east", "rooms room-1: added num 4");
    shows(yard->bo, "n", "rooms room-2: added num 5");
    hides(yard->bo, "s", "added");
    yard_free(yard);
}

TEST(deleting_lists_what_refers_and_leaves_nobody_stranded)
{
    Yard *yard = yard_new();
    refuses(yard->bo, "medit delete hen",
            "These refer to test:hen:\n  area test: spawns.2.mob\nTo remove them with it, end the "
            "line with \"all\".");
    play_type(yard->bo, "qedit eggs goal bring:key:1");
    assert_has(play_ask_in_vain(yard->bo, "oedit key delete"), "there is no item \"key\"");
    play_type(yard->cy, "get spade");
    play_type(yard->cy, "north");
    play_type(yard->cy, "drop spade");
    shows(yard->bo, "redit barn delete",
          "room test:yard: exits.north.to\n  area test: spawns.2.in");
    assert_has(play_reply(yard->cy), "The place where you were is no more.\nThe Yard");
    shows(yard->cy, "get spade", "You get a spade");
    ck_assert_int_eq(play_count(yard->play, "test:hen"), 0);
    play_type(yard->bo, "undo");
    shows(yard->cy, "north", "A hen");
    play_type(yard->bo, "medit hen delete all");
    hides(yard->cy, "look", "hen");
    yard_free(yard);
}

TEST(a_renamed_thing_stays_where_it_is)
{
    Yard *yard = yard_new();
    play_type(yard->cy, "get spade");
    play_type(yard->bo, "oedit rename spade shovel");
    play_type(yard->ana, "redit rename yard court");
    play_type(yard->bo, "oedit shovel name a shovel");
    shows(yard->cy, "inventory", "a shovel");
    ck_assert_str_eq(object_text(yard->cy->character, F_PLACE), "test:court");
    assert_lacks(yard_file(yard, "test"), "\"yard\"");
    shows(yard->bo, "oedit copy shovel scoop", "test items scoop: added name a shovel, weight 2");
    answers(yard->bo, "oedit find SHOVEL", "test:shovel  a shovel\ntest:scoop  a shovel");
    answers(yard->bo, "medit list", "test:hen  a hen");
    shows(yard->bo, "redit uses barn", "room test:court: exits.north.to");
    yard_free(yard);
}

TEST(every_field_of_every_kind_can_be_reached)
{
    Yard *yard = yard_new();
    const Kind *kind;
    int fields = 0;
    for (size_t i = 0; (kind = store_kind_at(yard->play->game->store, i)); i++) {
        const Schema *schema = kind->schema;
        if (!schema->section || schema->derive_id)
            continue;
        const char *editor =
            test_format("edit %s %s", schema->name, schema->single ? "test" : "new");
        const char *needed = strcmp(schema->name, "achievement") == 0 ? "gates add level 2"
                             : strcmp(schema->name, "subrace") == 0   ? "race elf"
                                                                      : "";
        shows(yard->ana, test_format("%s %s", editor, needed), ": added");
        for (const FieldSpec *field = schema->fields; field < schema->fields + schema->field_count;
             field++) {
            if (field->flags & FIELD_STATE)
                continue;
            shows(yard->ana, test_format("%s %s", editor, field->name),
                  field->id == F_SHAPE         ? "no vertex"
                  : field->type == FIELD_PROSE ? "/s saves"
                                               : field->help);
            play_type(yard->ana, field->type == FIELD_PROSE ? "/a" : "q");
            fields++;
        }
    }
    ck_assert_int_gt(fields, 200);
    yard_free(yard);
}
