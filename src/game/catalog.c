#include "loam/game/catalog.h"

#include "find.h"

#include "loam/game/combat_fields.h"

bool template_is_base(const Template *template)
{
    return text_begins(template_key(template), "loam-");
}

static bool is_replaced(const Game *game, const Kind *kind)
{
    array_each (area, &game->world->areas->templates) {
        Value sections = template_get(*area, F_REPLACES);
        for (size_t i = 0; i < value_count(sections); i++)
            if (strcmp(value_as_text(value_at(sections, i)), kind->schema->section) == 0)
                return true;
    }
    return false;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(template_id(*(Template *const *)a), template_id(*(Template *const *)b));
}

static void fill(const Game *game, Catalog *catalog)
{
    bool with_base = !is_replaced(game, catalog->kind);
    map_free(&catalog->by_id);
    /* The base areas are read first, so the world's own overwrite theirs. */
    array_each (template, &catalog->kind->templates)
        if (!(*template)->missing && (with_base || !template_is_base(*template)))
            map_put(&catalog->by_id, template_id(*template), *template);
    catalog->all.count = 0;
    map_each (entry, &catalog->by_id)
        array_push(&catalog->all, entry->value);
    array_sort(&catalog->all, compare_ids);
    catalog->edition = store_edition(game->store);
}

const Catalog *catalog_of(Game *game, const Kind *kind)
{
    Catalog *catalog = NULL;
    array_each (known, &game->catalogs)
        catalog = (*known)->kind == kind ? *known : catalog;
    if (!catalog) {
        catalog = mem_new(sizeof *catalog);
        catalog->kind = kind;
        array_push(&game->catalogs, catalog);
    }
    if (catalog->edition != store_edition(game->store))
        fill(game, catalog);
    return catalog;
}

Template *catalog_find(Game *game, const Kind *kind, const char *id)
{
    return map_get(&catalog_of(game, kind)->by_id, id);
}

Template *catalog_match(Game *game, const Kind *kind, const char *phrase)
{
    Template *best = NULL;
    Match best_match = NO_MATCH;
    array_each (each, &catalog_of(game, kind)->all) {
        const char *name = template_text(*each, F_NAME);
        if (text_equal(phrase, template_id(*each)) || text_equal(phrase, name) ||
            (*phrase && text_equal(phrase, template_text(*each, F_SHORT_NAME))))
            return *each;
        Match match = match_words(phrase, NULL_VALUE, name);
        if (match > best_match) {
            best = *each;
            best_match = match;
        }
    }
    return best;
}

void catalogs_free(Game *game)
{
    array_each (catalog, &game->catalogs) {
        array_free(&(*catalog)->all);
        map_free(&(*catalog)->by_id);
        free(*catalog);
    }
    array_free(&game->catalogs);
}
