#include "loam/area/patch.h"

#include "loam/base/text.h"

typedef struct {
    json_t *steps;
    const char *area;
    json_t *path, *next;
} Walk;

static void add_step(const Walk *walk, json_t *before, json_t *after)
{
    json_array_append_new(walk->steps,
                          json_pack("{ss so so* so* so*}", "area", walk->area, "path",
                                    json_copy(walk->path), "before", json_deep_copy(before),
                                    "after", json_deep_copy(after), "next",
                                    before && after ? NULL : json_copy(walk->next)));
}

static void compare(const Walk *walk, json_t *before, json_t *after);

/* An entry of a list is replaced whole, so that it can be found again when others have moved it. */
static void compare_at(const Walk *walk, json_t *name, const char *next, json_t *before,
                       json_t *after)
{
    json_array_append_new(walk->path, name);
    json_array_append_new(walk->next, next ? json_string(next) : json_null());
    if (json_is_string(name))
        compare(walk, before, after);
    else if (!json_equal(before, after))
        add_step(walk, before, after);
    json_array_remove(walk->path, json_array_size(walk->path) - 1);
    json_array_remove(walk->next, json_array_size(walk->next) - 1);
}

static void compare_objects(const Walk *walk, json_t *before, json_t *after)
{
    for (void *at = json_object_iter(before); at; at = json_object_iter_next(before, at))
        if (!json_object_get(after, json_object_iter_key(at)))
            compare_at(walk, json_string(json_object_iter_key(at)),
                       json_object_iter_key(json_object_iter_next(before, at)),
                       json_object_iter_value(at), NULL);
    for (void *at = json_object_iter(after); at; at = json_object_iter_next(after, at)) {
        json_t *old = json_object_get(before, json_object_iter_key(at));
        void *next = old ? NULL : at;
        while (next && !json_object_get(before, json_object_iter_key(next)))
            next = json_object_iter_next(after, next);
        if (!json_equal(old, json_object_iter_value(at)))
            compare_at(walk, json_string(json_object_iter_key(at)), json_object_iter_key(next), old,
                       json_object_iter_value(at));
    }
}

static json_t *index_of(size_t index)
{
    return json_integer((json_int_t)index);
}

/* What stays is found greedily, which is exact where entries were only removed, or only added. */
static void compare_lists(const Walk *walk, const json_t *before, const json_t *after)
{
    size_t olds = json_array_size(before), news = json_array_size(after), old = 0;
    for (size_t at = 0; old < olds || at < news;) {
        json_t *was = json_array_get(before, old), *is = json_array_get(after, at);
        bool differs = !json_equal(was, is);
        if (differs && olds - old > news - at)
            is = NULL;
        else if (differs && olds - old < news - at)
            was = NULL;
        compare_at(walk, index_of(at), NULL, was, is);
        old += was != NULL;
        at += is != NULL;
    }
}

/* A file may spell a list of words as one text, so only a list of records is looked into. */
static bool holds_records(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_object(json_array_get(list, i)))
            return true;
    return false;
}

static void compare(const Walk *walk, json_t *before, json_t *after)
{
    if (json_is_object(before) && json_is_object(after))
        compare_objects(walk, before, after);
    else if (holds_records(before) && holds_records(after))
        compare_lists(walk, before, after);
    else if ((before || after) && !json_equal(before, after))
        add_step(walk, before, after);
}

void patch_add_difference(json_t *steps, const char *area, json_t *path, json_t *next,
                          json_t *before, json_t *after)
{
    compare(&(Walk){steps, area, path, next}, before, after);
}

json_t *patch_new_inverse(const json_t *step)
{
    return json_pack("{sO sO sO* sO* sO*}", "area", json_object_get(step, "area"), "path",
                     json_object_get(step, "path"), "before", json_object_get(step, "after"),
                     "after", json_object_get(step, "before"), "next",
                     json_object_get(step, "next"));
}

/* ---- Applying ---- */

/* As the object spells it, which in a file may be in another letter case. */
static const char *name_in(json_t *object, const char *name)
{
    if (!name || json_object_get(object, name))
        return name;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (text_equal(json_object_iter_key(at), name))
            return json_object_iter_key(at);
    return name;
}

void json_object_insert(json_t *object, const char *name, json_t *value, const char *next)
{
    void *at = next && !json_object_get(object, name)
                   ? json_object_iter_at(object, name_in(object, next))
                   : NULL;
    json_t *later = json_object();
    for (; at; at = json_object_iter_next(object, at))
        json_object_set(later, json_object_iter_key(at), json_object_iter_value(at));
    for (at = json_object_iter(later); at; at = json_object_iter_next(later, at))
        json_object_del(object, json_object_iter_key(at));
    json_object_set_new(object, name, value);
    json_object_update_new(object, later);
}

static bool apply_to_list(json_t *list, size_t index, const json_t *before, const json_t *after,
                          bool exactly)
{
    /* The reader passes over these. */
    for (size_t i = json_array_size(list); i-- > 0;)
        if (json_is_null(json_array_get(list, i)))
            json_array_remove(list, i);
    size_t count = json_array_size(list);
    if (exactly && before && !json_equal(json_array_get(list, index), before))
        for (index = 0; index < count && !json_equal(json_array_get(list, index), before);)
            index++;
    if (!before)
        return json_array_insert_new(list, index < count ? index : count, json_deep_copy(after)) ==
               0;
    return (after ? json_array_set_new(list, index, json_deep_copy(after))
                  : json_array_remove(list, index)) == 0;
}

static bool is_as_expected(const json_t *found, const json_t *before)
{
    return before ? json_equal(found, before) : !found;
}

static bool apply_within(json_t *holder, const json_t *step, size_t depth, bool exactly)
{
    const json_t *path = json_object_get(step, "path"), *place = json_array_get(path, depth);
    const json_t *before = json_object_get(step, "before"), *after = json_object_get(step, "after");
    if (json_is_integer(place))
        return json_is_array(holder) &&
               apply_to_list(holder, (size_t)json_integer_value(place), before, after, exactly);
    if (!json_is_object(holder) || !json_is_string(place))
        return false;
    const char *name = name_in(holder, json_string_value(place));
    const char *next = json_string_value(json_array_get(json_object_get(step, "next"), depth));
    json_t *found = json_object_get(holder, name);
    if (depth + 1 == json_array_size(path)) {
        if (exactly && !is_as_expected(found, before))
            return false;
        if (after)
            json_object_insert(holder, name, json_deep_copy(after), next);
        else
            json_object_del(holder, name);
        return true;
    }
    /* A section comes with its first entry, and goes with its last. */
    bool is_entry = depth == 0 && json_array_size(path) == 2;
    if (is_entry && !before && (!found || json_is_null(found)))
        json_object_insert(
            holder, name,
            found = json_is_integer(json_array_get(path, 1)) ? json_array() : json_object(), next);
    bool applied = apply_within(found, step, depth + 1, exactly);
    if (is_entry && applied && json_object_size(found) + json_array_size(found) == 0)
        json_object_del(holder, name);
    return applied;
}

bool patch_apply(json_t **area, const json_t *step, bool exactly)
{
    if (json_array_size(json_object_get(step, "path")) > 0)
        return apply_within(*area, step, 0, exactly);
    if (exactly && !is_as_expected(*area, json_object_get(step, "before")))
        return false;
    json_decref(*area);
    *area = json_deep_copy(json_object_get(step, "after"));
    return true;
}
