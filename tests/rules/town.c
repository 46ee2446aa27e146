#include "town.h"

#include "loam/area.h"

static const char sections[] =
    "'rooms': {"
    " 'gate': {'num': 1, 'name': 'The Gate', 'exits': {'north': 'yard'}},"
    " 'yard': {'num': 2, 'name': 'The Yard', 'exits': {'south': 'gate', 'north': 'lane',"
    "          'east': {'to': 'shed', 'door': 'closed'}}},"
    " 'shed': {'num': 3, 'name': 'The Shed', 'exits': {'west': {'to': 'yard', 'door': 'closed'}}},"
    " 'lane': {'num': 4, 'name': 'The Lane', 'exits': {'south': 'yard', 'north': 'field'}},"
    " 'field': {'num': 5, 'name': 'The Field', 'exits': {'south': 'lane', 'north': 'hill'}},"
    " 'hill': {'num': 6, 'name': 'The Hill', 'exits': {'south': 'field'}}},"
    "'items': {"
    " 'bell': {'name': 'a <yellow>brass</> bell'},"
    " 'chest': {'name': 'a chest', 'capacity': 10, 'lid': 'closed', 'fixed': true},"
    " 'bread': {'name': 'a loaf', 'nourishes': 1},"
    " 'hat': {'name': 'a hat', 'wear': ['head']}},"
    "'mobs': {"
    " 'guard': {'name': 'a guard', 'gender': 'female', 'hit_dice': '50', 'damage': '1'},"
    " 'rat': {'name': 'a rat', 'hit_dice': '1', 'scavenger': true}},"
    "'spawns': [{'mob': 'guard', 'in': 'gate'}, {'item': 'bell', 'in': 'gate'},"
    " {'item': 'chest', 'in': 'gate'}]";

const char *with_quotes(const char *text)
{
    char *copy = test_keep(mem_copy_text(text));
    for (char *at = copy; (at = strchr(at, '`'));)
        *at = '"';
    return copy;
}

const char *lines_of(Value list)
{
    Buf out = {0};
    for (size_t i = 0; i < value_count(list); i++)
        buf_format(&out, "%s%s", i ? "\n" : "", value_as_text(value_at(list, i)));
    value_release(list);
    return out.data ? test_keep(out.data) : "";
}

static void add_fault(Buf *out, const char *prefix, const char *fault)
{
    const char *file = memrchr(fault, '/', strcspn(fault, ":"));
    buf_format(out, "%s%s%s", out->length ? "\n" : "", prefix, file ? file + 1 : fault);
}

const char *fault_lines(Faults *faults)
{
    Buf out = {0};
    array_each (line, &faults->warnings)
        add_fault(&out, "warning: ", *line);
    array_each (line, &faults->errors)
        add_fault(&out, "", *line);
    faults_free(faults);
    return out.data ? test_keep(out.data) : "";
}

static void write_rules(const char *rules)
{
    test_write("areas/test.q", with_quotes(test_format("<q:rules>%s</q:rules>", rules)));
}

Play *town_new(const char *rules)
{
    write_rules(rules);
    return play_new(sections);
}

void town_restart(Play *play, const char *rules)
{
    write_rules(rules);
    play_restart(play, sections);
}

const char *town_faults(const char *rules)
{
    write_rules(rules);
    test_write_json("areas/test.json",
                    test_format("{'format': 1, 'id': 'test', 'name': 'The Test', %s}", sections));
    Settings *settings = settings_new();
    Game *game = game_new(settings, 1);
    Faults faults = {0};
    ck_assert(area_load_folder(game->store, "lib/base", &faults));
    ck_assert(area_load_folder(game->store, test_path("areas"), &faults));
    ck_assert(area_load_rules(game->rules, "lib/base", &faults));
    bool loaded = area_load_rules(game->rules, test_path("areas"), &faults);
    ck_assert_int_eq(loaded, faults.errors.count == 0);
    game_free(game);
    settings_free(settings);
    return fault_lines(&faults);
}

const char *town_errors(const Play *play)
{
    return lines_of(rules_new_errors(play->game->rules));
}
