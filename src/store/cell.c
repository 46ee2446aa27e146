/* The index of objects on tiles. */
#include "internal.h"

Value store_new_tile(Store *store, int32_t x, int32_t y)
{
    Value pairs[] = {value_retain(store->tile_keys[0]), value_int(x),
                     value_retain(store->tile_keys[1]), value_int(y)};
    return value_new_record(pairs, 2);
}

bool value_as_tile(Value value, int32_t *x, int32_t *y)
{
    Value across = value_member(value, "x"), down = value_member(value, "y");
    *x = (int32_t)value_as_int(across);
    *y = (int32_t)value_as_int(down);
    return across.type == VALUE_INT && down.type == VALUE_INT && *x == across.integer &&
           *y == down.integer;
}

/* Rounds down, also below zero. */
static int64_t cell_of(int64_t coordinate)
{
    return (coordinate - (coordinate < 0 ? CELL_SIZE - 1 : 0)) / CELL_SIZE;
}

/* Cells that share a key share a list, so whoever reads one checks holder and tile. */
static uint64_t key_of(const Object *holder, int64_t column, int64_t row, bool records)
{
    return holder->id << 41 | (uint64_t)records << 40 | ((uint64_t)column & 0xfffff) << 20 |
           ((uint64_t)row & 0xfffff);
}

static uint64_t key_for(const Object *object)
{
    return key_of(object->holder, cell_of(object->x), cell_of(object->y), object_is_record(object));
}

void cell_enter(Store *store, Object *object)
{
    const Slot *at = slots_find(&object->fields, F_AT);
    if (object->on_tile || !at || !object->holder || object->life != OBJECT_LIVE ||
        !value_as_tile(at->value, &object->x, &object->y))
        return;
    object->on_tile = true;
    object->next_in_cell = map_get_id(&store->cells, key_for(object));
    if (object->next_in_cell)
        object->next_in_cell->previous_in_cell = object;
    map_put_id(&store->cells, key_for(object), object);
}

void cell_leave(Store *store, Object *object)
{
    if (!object->on_tile)
        return;
    Object *previous = object->previous_in_cell, *next = object->next_in_cell;
    if (next)
        next->previous_in_cell = previous;
    if (previous)
        previous->next_in_cell = next;
    else if (next)
        map_put_id(&store->cells, key_for(object), next);
    else
        map_remove_id(&store->cells, key_for(object));
    object->previous_in_cell = object->next_in_cell = NULL;
    object->on_tile = false;
}

Object *store_cell(const Store *store, const Object *holder, int32_t x, int32_t y, bool records)
{
    return map_get_id(&store->cells, key_of(holder, cell_of(x), cell_of(y), records));
}

static bool is_near(const Object *object, const Object *holder, int64_t x, int64_t y, int64_t reach)
{
    return llabs(object->x - x) <= reach && llabs(object->y - y) <= reach &&
           object->holder == holder;
}

void store_find_near(const Store *store, const Object *holder, int32_t x, int32_t y, int64_t reach,
                     unsigned which, Objects *found)
{
    /* Past this, there are more cells to ask for than there are cells in use. */
    int64_t span = 2 * (min_int(reach, INT32_MAX) / CELL_SIZE);
    if (span * span > (int64_t)store->cells.count) {
        contents_each (object, holder)
            if (object->on_tile && is_near(object, holder, x, y, reach) &&
                (which & (object_is_record(object) ? NEAR_RECORDS : NEAR_OTHERS)))
                array_push(found, object);
        return;
    }
    for (int64_t row = cell_of(y - reach); reach >= 0 && row <= cell_of(y + reach); row++)
        for (int64_t column = cell_of(x - reach); column <= cell_of(x + reach); column++)
            for (unsigned sort = NEAR_RECORDS; sort <= NEAR_OTHERS; sort++) {
                uint64_t key = key_of(holder, column, row, sort == NEAR_RECORDS);
                for (Object *object = which & sort ? map_get_id(&store->cells, key) : NULL; object;
                     object = object->next_in_cell)
                    if (is_near(object, holder, x, y, reach))
                        array_push(found, object);
            }
}
