/* Giving a character its origins, and what follows from each. */
#include "body_parts.h"

bool origin_is_open_to(const Object *character, Origin origin, const Template *choice)
{
    return origin != ORIGIN_SUBRACE ||
           value_equal(template_get(choice, F_RACE), object_get(character, F_RACE));
}

static const Template *first_open(Game *game, const Object *character, Origin origin)
{
    const Template *first = NULL;
    array_each (choice, &catalog_of(game, game->body->origins[origin])->all) {
        if (!origin_is_open_to(character, origin, *choice))
            continue;
        /* One is born under the newest moon. */
        if (!first ||
            (origin == ORIGIN_MOON && moon_phase(game, *choice) < moon_phase(game, first)))
            first = *choice;
    }
    return first;
}

static void take_back(Store *store, Object *character, FieldId known, const char *id)
{
    int at = list_find(object_get(character, known), id);
    if (at >= 0)
        keep(store, character, known, list_new_without(object_get(character, known), (size_t)at));
}

/* A profession lends its circles and styles. What a character has paid to learn, it keeps. */
static void endow(Game *game, Object *character, const Template *profession)
{
    static const FieldId gifts[] = {F_CIRCLES, F_STYLES};
    Store *store = game->store;
    Value lent = value_retain(object_get(character, F_ENDOWED));
    store_set(store, character, F_ENDOWED, NULL_VALUE);
    for (const FieldId *known = gifts; known < gifts + COUNT_OF(gifts); known++) {
        for (size_t i = 0; i < value_count(lent); i++)
            take_back(store, character, *known, value_as_text(value_at(lent, i)));
        Value ids = profession ? template_get(profession, *known) : NULL_VALUE;
        for (size_t i = 0; i < value_count(ids); i++) {
            if (list_find(object_get(character, *known), value_as_text(value_at(ids, i))) >= 0)
                continue;
            keep_last(store, character, *known, value_retain(value_at(ids, i)), SIZE_MAX);
            keep_last(store, character, F_ENDOWED, value_retain(value_at(ids, i)), SIZE_MAX);
        }
    }
    if (value_count(lent))
        store_set(store, character, F_PREPARED, NULL_VALUE);
    if (list_find(lent, object_text(character, F_STYLE)) >= 0 &&
        list_find(object_get(character, F_STYLES), object_text(character, F_STYLE)) < 0)
        store_set(store, character, F_STYLE, NULL_VALUE);
    value_release(lent);
}

void origin_set(Game *game, Object *character, Origin origin, const Template *choice)
{
    Store *store = game->store;
    int64_t lifespan = lifespan_of(game, character);
    if (choice)
        store_set_text(store, character, origin_fields[origin], template_id(choice));
    else
        store_set(store, character, origin_fields[origin], NULL_VALUE);
    if (origin == ORIGIN_PROFESSION)
        endow(game, character, choice);
    if (origin != ORIGIN_RACE)
        return;
    origin_set(game, character, ORIGIN_SUBRACE, first_open(game, character, ORIGIN_SUBRACE));
    int64_t age = object_int(character, F_AGE) * lifespan_of(game, character) / lifespan;
    store_set_int(store, character, F_AGE, max_int(1, min_int(age, OLDEST)));
}

void origins_begin(Game *game, Object *character)
{
    for (Origin origin = 0; origin < ORIGINS; origin++) {
        const Template *usual = origin_of(game, character, origin);
        if (origin == ORIGIN_PROFESSION && usual)
            endow(game, character, usual);
        else if (!usual && origin != ORIGIN_DEITY)
            origin_set(game, character, origin, first_open(game, character, origin));
    }
    store_set_int(game->store, character, F_BIRTHDAY,
                  store_tick(game->store) + store_ticks_in(game->store, YEAR));
    figures_refresh(game, character);
    vitals_fill(game, character);
}

void origins_refresh_affects(Game *game, Object *character)
{
    ARRAY(Value) ids = {0};
    for (Origin origin = ORIGIN_RACE; origin <= ORIGIN_SUBRACE; origin++) {
        const Template *its = origin_of(game, character, origin);
        Value affects = its ? template_get(its, F_AFFECTS) : NULL_VALUE;
        for (size_t i = 0; i < value_count(affects); i++)
            array_push(&ids, value_retain(value_at(affects, i)));
    }
    keep(game->store, character, F_AFFECTS,
         ids.count ? value_new_list(ids.items, ids.count) : NULL_VALUE);
    array_free(&ids);
}
