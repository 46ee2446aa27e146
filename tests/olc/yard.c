#include "yard.h"

#include "loam/area.h"
#include "loam/area/patch.h"
#include "loam/area/revise.h"
#include "loam/rules/revise.h"

const char *yard_rule_file(const Yard *yard, const char *area)
{
    return test_format("%s", json_text_at(yard->files, test_format("%s.q", area)));
}

const char *yard_rules(const Yard *yard, const char *area)
{
    Buf text = {0};
    rules_add_text(&text, yard->play->game->rules, area);
    return text.data ? test_keep(text.data) : "";
}

const char *yard_type(Seat *seat, const char *lines)
{
    for (char *rest = test_keep(mem_copy_text(lines)); rest;)
        play_type(seat, strsep(&rest, "\n"));
    return play_reply(seat);
}

void assert_saved(const char *reply)
{
    ck_assert_msg(strstr(reply, "\n      + ") || strstr(reply, "\n      - "), "%s", reply);
}

static void write_rules(Yard *yard, const char *area, const json_t *step)
{
    Buf text = {0};
    buf_add(&text, yard_rule_file(yard, area));
    ck_assert(rule_step_apply(&text, step));
    json_object_set_new(yard->files, test_format("%s.q", area), json_string(buf_text(&text)));
    buf_free(&text);
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Yard *yard = context;
    array_each (event, &changes->events) {
        json_t *steps = event->kind == EVENT_EDIT
                            ? json_loads(value_as_text(event->detail), 0, NULL)
                            : NULL,
               *step;
        for (size_t i = 0; (step = json_array_get(steps, i)); i++) {
            const char *area = json_text_at(step, "area");
            if (rule_step_is(step)) {
                write_rules(yard, area, step);
                continue;
            }
            json_t *file = json_incref(json_object_get(yard->files, area));
            ck_assert_msg(patch_apply(&file, step, true), "%s", value_as_text(event->detail));
            if (file)
                json_object_set_new(yard->files, area, file);
            else
                json_object_del(yard->files, area);
        }
        json_decref(steps);
    }
}

Yard *yard_new(void)
{
    Yard *yard = test_keep(mem_new(sizeof *yard));
    Play *play = yard->play =
        play_new("'start': 'yard', 'builders': ['bo', 'di'],"
                 "'rooms': {'yard': {'num': 1, 'name': 'The Yard', 'exits': {'north': 'barn'}},"
                 " 'barn': {'num': 2, 'name': 'The Barn', 'description': 'Hay.', 'exits': "
                 "{'south': 'yard'}}},"
                 "'items': {'spade': {'name': 'a spade', 'weight': 2}, 'key': {'name': 'a key'}},"
                 "'mobs': {'hen': {'name': 'a hen', 'level': 1}},"
                 "'spawns': [{'item': 'spade', 'in': 'yard'}, {'mob': 'hen', 'in': 'barn'}]");
    yard->olc = olc_new(play->game);
    yard->files =
        json_pack("{so}", "test", area_new_whole(kind_template(play->game->world->areas, "test")));
    json_object_set_new(yard->files, "test.q", json_string(yard_rules(yard, "test")));
    store_listen(play->game->store, on_commit, yard);
    yard->ana = play_join_as(play, "Ana", (Player){.role = ROLE_ADMIN});
    yard->bo = play_join_as(play, "Bo", (Player){.role = ROLE_BUILDER});
    yard->di = play_join_as(play, "Di", (Player){.role = ROLE_BUILDER});
    yard->cy = play_join(play, "Cy");
    return yard;
}

static const char *laid_out(const json_t *json)
{
    Buf text = {0};
    if (json)
        area_format(&text, json);
    return json ? test_keep(text.data) : NULL;
}

const char *yard_formatted(const Yard *yard, const char *area)
{
    const Template *template = kind_template(yard->play->game->world->areas, area);
    json_t *json = template ? area_new_whole(template) : NULL;
    const char *text = laid_out(json);
    json_decref(json);
    return text;
}

const char *yard_file(const Yard *yard, const char *area)
{
    return laid_out(json_object_get(yard->files, area));
}

void yard_free(Yard *yard)
{
    play_free(yard->play);
    olc_free(yard->olc);
    json_decref(yard->files);
}
