#include "loading.h"

#include "loam/game.h"

Store *loading_store(void)
{
    Game *game = test_keep(game_new(test_keep(settings_new()), 1));
    return game->store;
}

static const char *join(char *const *lines, size_t count, const char *folder)
{
    Buf text = {0};
    const char *prefix = test_format("%s/", folder);
    buf_reserve(&text, 0);
    for (size_t i = 0; i < count; i++) {
        const char *line = lines[i];
        for (const char *found; (found = strstr(line, prefix)); line = found + strlen(prefix))
            buf_add_bytes(&text, line, (size_t)(found - line));
        buf_format(&text, "%s\n", line);
    }
    return test_keep(text.data);
}

Loaded load_into(Store *store, const char *folder)
{
    Faults faults = {0};
    Loaded world = {store, .loaded = area_load_folder(store, folder, &faults)};
    world.errors = join(faults.errors.items, faults.errors.count, folder);
    world.warnings = join(faults.warnings.items, faults.warnings.count, folder);
    world.error_count = faults.errors.count;
    ck_assert(world.loaded == (world.error_count == 0));
    faults_free(&faults);
    return world;
}

Loaded load_world(void)
{
    return load_into(loading_store(), test_path("world"));
}

void write_area(const char *id, const char *members)
{
    test_write_json(test_format("world/%s.json", id),
                    test_format("{'format': 1, 'id': '%s', 'name': 'An Area'%s%s}\n", id,
                                *members ? ",\n" : "", members));
}

Loaded load_members(const char *members)
{
    write_area("a", members);
    return load_world();
}

const char *field_json(Loaded world, const char *kind, const char *key, const char *field)
{
    const Template *template = kind_template(store_kind(world.store, kind), key);
    ck_assert_msg(template, "no %s %s", kind, key);
    Buf json = {0};
    value_add_json(&json, template_get(template, store_field(world.store, field)));
    for (char *quote = json.data; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return test_keep(json.data);
}
