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

/* Cells that share a key are one, so whoever reads one checks holder and tile. */
static uint64_t key_of(const Object *holder, int64_t column, int64_t row, bool records)
{
    return holder->id << 41 | (uint64_t)records << 40 | ((uint64_t)column & 0xfffff) << 20 |
           ((uint64_t)row & 0xfffff);
}

static uint64_t key_for(const Object *object)
{
    return key_of(object->holder, store_cell_of(object->x), store_cell_of(object->y),
                  object_is_record(object));
}

/* A cell's first items lie right behind it, which spares a search one wait for memory. */
enum { ITEMS_WITHIN = 14 };

static CellItem *items_within(Cell *cell)
{
    return (CellItem *)(cell + 1);
}

static Cell *cell_new(void)
{
    Cell *cell = mem_new(sizeof *cell + ITEMS_WITHIN * sizeof(CellItem));
    *cell = (Cell){{items_within(cell), 0, ITEMS_WITHIN}};
    return cell;
}

static void cell_add(Cell *cell, CellItem item)
{
    if (cell->objects.count == ITEMS_WITHIN && cell->objects.items == items_within(cell))
        cell->objects.items = (CellItem *)mem_copy(items_within(cell), ITEMS_WITHIN * sizeof item);
    array_push(&cell->objects, item);
}

void cell_enter(Store *store, Object *object)
{
    const Slot *at = slots_find(&object->fields, F_AT);
    if (object->on_tile || !at || !object->holder || object->life != OBJECT_LIVE ||
        !value_as_tile(at->value, &object->x, &object->y))
        return;
    Cell *cell = map_get_id(&store->cells, key_for(object));
    if (!cell) {
        cell = cell_new();
        map_put_id(&store->cells, key_for(object), cell);
    }
    object->on_tile = true;
    object->cell = cell;
    object->cell_index = cell->objects.count;
    cell_add(cell, (CellItem){object, object->x, object->y});
}

void cell_free(Cell *cell)
{
    if (cell->objects.items != items_within(cell))
        free(cell->objects.items);
    free(cell);
}

void cell_leave(Store *store, Object *object)
{
    if (!object->on_tile)
        return;
    Cell *cell = object->cell;
    CellItem last = cell->objects.items[--cell->objects.count];
    last.object->cell_index = object->cell_index;
    cell->objects.items[object->cell_index] = last;
    if (cell->objects.count == 0)
        cell_free(map_remove_id(&store->cells, key_for(object)));
    object->on_tile = false;
}

void cell_follow(Store *store, Object *object, Value at)
{
    int32_t x, y;
    if (object->on_tile && value_as_tile(at, &x, &y) &&
        store_cell_of(x) == store_cell_of(object->x) &&
        store_cell_of(y) == store_cell_of(object->y)) {
        object->cell->objects.items[object->cell_index] = (CellItem){object, x, y};
        object->x = x;
        object->y = y;
    } else {
        cell_leave(store, object);
        cell_enter(store, object);
    }
}

const Cell *store_cell(const Store *store, const Object *holder, int32_t x, int32_t y, bool records)
{
    return map_get_id(&store->cells, key_of(holder, store_cell_of(x), store_cell_of(y), records));
}

Object *store_on_tile(const Store *store, const Object *holder, int32_t x, int32_t y, bool records)
{
    const Cell *cell = store_cell(store, holder, x, y, records);
    if (cell)
        array_each (item, &cell->objects)
            if (item->x == x && item->y == y && item->object->holder == holder)
                return item->object;
    return NULL;
}

static bool is_near(int64_t across, int64_t down, int64_t reach)
{
    return max_int(llabs(across), llabs(down)) <= reach;
}

/* Who is near cannot be predicted, so this keeps or drops each without a branch. */
static void add_near(const Cell *cell, int64_t x, int64_t y, int64_t reach, Objects *found)
{
    while (found->capacity < found->count + cell->objects.count)
        found->items = mem_grow(found->items, &found->capacity, sizeof(Object *));
    Object **next = found->items + found->count;
    array_each (item, &cell->objects) {
        *next = item->object;
        next += is_near(item->x - x, item->y - y, reach);
    }
    found->count = (size_t)(next - found->items);
}

void store_find_near(const Store *store, const Object *holder, int32_t x, int32_t y, int64_t reach,
                     unsigned which, Objects *found)
{
    /* Past this, there are more cells to ask for than there are cells in use. */
    int64_t span = 2 * (min_int(reach, INT32_MAX) / CELL_SIZE);
    if (span * span > (int64_t)store->cells.count) {
        contents_each (object, holder)
            if (object->on_tile && is_near((int64_t)object->x - x, (int64_t)object->y - y, reach) &&
                (which & (object_is_record(object) ? NEAR_RECORDS : NEAR_OTHERS)))
                array_push(found, object);
        return;
    }
    size_t kept = found->count;
    for (unsigned sort = NEAR_RECORDS; reach >= 0 && sort <= NEAR_OTHERS; sort++)
        for (int64_t row = store_cell_of(y - reach);
             which & sort && row <= store_cell_of(y + reach); row++)
            for (int64_t column = store_cell_of(x - reach); column <= store_cell_of(x + reach);
                 column++) {
                const Cell *cell =
                    map_get_id(&store->cells, key_of(holder, column, row, sort == NEAR_RECORDS));
                if (cell)
                    add_near(cell, x, y, reach, found);
            }
    for (size_t i = kept; i < found->count; i++)
        if (found->items[i]->holder == holder)
            found->items[kept++] = found->items[i];
    found->count = kept;
}
