/* Small work on the values of fields: lists of words and ids, tallies and dice. */
#include "fight.h"

typedef ARRAY(Value) Values;

/* Takes the value. An empty one clears the field. */
static void set_taking(Store *store, Object *object, FieldId field, Value value)
{
    store_set(store, object, field, value_count(value) ? value : NULL_VALUE);
    value_release(value);
}

static bool list_holds(Value list, Value item)
{
    for (size_t i = 0; i < value_count(list); i++)
        if (value_equal(value_at(list, i), item))
            return true;
    return false;
}

/* Takes `added`, which may be null. */
static void rewrite_list(Store *store, Object *object, FieldId field, Value removed, Value added,
                         size_t most)
{
    Value old = object_get(object, field);
    Values items = {0};
    for (size_t i = value_count(old) >= most; i < value_count(old); i++)
        if (!value_equal(value_at(old, i), removed))
            array_push(&items, value_retain(value_at(old, i)));
    if (added.type != VALUE_NULL)
        array_push(&items, added);
    set_taking(store, object, field, value_new_list(items.items, items.count));
    array_free(&items);
}

bool words_hold(Value words, const char *word)
{
    for (size_t i = 0; i < value_count(words); i++)
        if (strcmp(value_as_text(value_at(words, i)), word) == 0)
            return true;
    return false;
}

void words_add(Store *store, Object *object, FieldId field, const char *word)
{
    if (!words_hold(object_get(object, field), word))
        rewrite_list(store, object, field, NULL_VALUE, value_new_text(word), SIZE_MAX);
}

bool ids_hold(Value ids, const Object *object)
{
    return list_holds(ids, value_int((int64_t)object->id));
}

void ids_add(Store *store, Object *object, FieldId field, const Object *added, size_t most)
{
    if (!ids_hold(object_get(object, field), added))
        rewrite_list(store, object, field, NULL_VALUE, value_int((int64_t)added->id), most);
}

void ids_remove(Store *store, Object *object, FieldId field, const Object *removed)
{
    if (ids_hold(object_get(object, field), removed))
        rewrite_list(store, object, field, value_int((int64_t)removed->id), NULL_VALUE, SIZE_MAX);
}

void tally_set(Store *store, Object *object, FieldId field, const char *key, int64_t number)
{
    Value old = object_get(object, field);
    if (number != 0) {
        set_taking(store, object, field, value_with(old, key, value_int(number)));
        return;
    }
    Values pairs = {0};
    for (size_t i = 0; old.type == VALUE_RECORD && i < value_count(old); i++) {
        if (strcmp(value_key_at(old, i), key) != 0) {
            array_push(&pairs, value_new_text(value_key_at(old, i)));
            array_push(&pairs, value_retain(value_at(old, i)));
        }
    }
    set_taking(store, object, field, value_new_record(pairs.items, pairs.count / 2));
    array_free(&pairs);
}

Dice dice_in(const char *text)
{
    Dice dice;
    dice_parse(text, &dice);
    return dice;
}

int64_t roll(Game *game, Dice dice)
{
    int64_t total = dice.bonus;
    for (int64_t i = 0; dice.sides > 0 && i < dice.count; i++)
        total += store_random(game->store, 1, dice.sides);
    return max_int(0, total);
}

bool happens(Game *game, int64_t percent)
{
    return store_random(game->store, 1, 100) <= percent;
}

void tell_markup(Game *game, Object *reader, const char *markup)
{
    if (*markup)
        act(game->world, "$markup", .actor = reader, .markup = markup, .audience = TO_ACTOR);
}
