/* Runs each area's resets once, in the order and with the limits that its booting server has. */
#include "placed.h"

#include <inttypes.h>

/* ROM reads a limit above the first as the second. */
enum { ROM_OLD_LIMIT = 50, ROM_USUAL_LIMIT = 6 };
enum { MOST_AT_ONCE = 100, LEVELS_BELOW_OWNER = 2 };

typedef ARRAY(Placed *) Pile;

typedef struct {
    Draft *draft;
    DraftArea *area;
    const DraftReset *reset;
    Placed *mob;   /* The area's last, which G and E give to. */
    Placed *item;  /* The last that is not in a container, which SMAUG's P may leave unnamed. */
    uint64_t worn; /* The mob's slots that are taken. */
    int64_t level; /* Of the last mob, from which Merc takes that of the items after it. */
    Map by_item;   /* Piles of the copies of each item, oldest first. */
    Map by_room[DRAFT_KINDS]; /* The same, of the items and the mobs in each room. */
} Run;

static bool refuse(Run *run, ReportPart part, const char *reason)
{
    const DraftReset *reset = run->reset;
    report_add(&run->draft->report, part, reason, reset->origin,
               "%c %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64, reset->letter, reset->flag,
               reset->args[0], reset->args[1], reset->args[2]);
    return false;
}

static DraftRecord *find(Run *run, DraftKind kind, size_t argument)
{
    static const char *const reasons[DRAFT_KINDS] = {
        "A reset names a room that does not exist, and is left out",
        "A reset names an item that does not exist, and is left out",
        "A reset names a mob that does not exist, and is left out"};
    DraftRecord *record = draft_find(run->draft, kind, run->reset->args[argument]);
    if (!record)
        refuse(run, REPORT_FAULT, reasons[kind]);
    return record;
}

/* How many of what the reset makes may exist. 0 is any number. */
static int64_t limit_of(const DraftReset *reset)
{
    int64_t limit = max_int(0, reset->args[1]);
    if (reset->dialect->is_circle || reset->letter == 'M')
        return limit;
    if (reset->dialect != &dialect_rom || reset->letter == 'O')
        return 0;
    return limit > ROM_OLD_LIMIT ? ROM_USUAL_LIMIT : limit;
}

/* What the reset makes, if it exists and there are not too many already. ROM gives a mob its items
 * past their limit too, now and then. */
static DraftRecord *find_product(Run *run, DraftKind kind)
{
    const DraftReset *reset = run->reset;
    DraftRecord *record = find(run, kind, 0);
    bool is_bound = reset->dialect->is_circle || (kind == DRAFT_MOB && limit_of(reset) > 0);
    if (record && is_bound && record->population >= limit_of(reset)) {
        refuse(run, REPORT_FAULT, "A reset makes nothing at boot, as its limit is already reached");
        return NULL;
    }
    if (record && record->item && record->item->follows_level && record->population == 0 &&
        !record->item->level)
        record->item->level = run->level;
    return record;
}

/* ---- Piles ---- */

static uint64_t room_key(const DraftRecord *room, const DraftRecord *thing)
{
    return (uint64_t)room->number << 32 | (uint64_t)thing->number;
}

static void pile_up(Map *piles, uint64_t key, Placed *placed)
{
    Pile *pile = map_get_id(piles, key);
    if (!pile)
        map_put_id(piles, key, pile = mem_new(sizeof *pile));
    array_push(pile, placed);
}

static Placed *newest(const Map *piles, uint64_t key)
{
    Pile *pile = map_get_id(piles, key);
    while (pile && pile->count > 0 && pile->items[pile->count - 1]->removed)
        pile->count--;
    return pile && pile->count > 0 ? pile->items[pile->count - 1] : NULL;
}

static void free_piles(Map *piles)
{
    map_each (entry, piles) {
        array_free((Pile *)entry->value);
        free(entry->value);
    }
    map_free(piles);
}

/* ---- The commands. Each returns whether it ran. ---- */

static bool has_room_for(Run *run, const DraftRecord *room, const DraftRecord *thing)
{
    const DraftReset *reset = run->reset;
    const Pile *here = map_get_id(&run->by_room[thing->kind], room_key(room, thing));
    int64_t most = reset->dialect->is_circle ? 0 : thing->item ? 1 : reset->args[3];
    if (here && most > 0 && (int64_t)here->count >= most)
        return refuse(run, REPORT_FAULT, "A reset makes nothing at boot, as its room has enough");
    return true;
}

static bool load_in_room(Run *run, DraftKind kind)
{
    const DraftRecord *room = find(run, DRAFT_ROOM, 2);
    DraftRecord *record = room ? find_product(run, kind) : NULL;
    if (kind == DRAFT_MOB && !run->reset->dialect->is_circle)
        run->mob = NULL;
    if (!record || !has_room_for(run, room, record))
        return false;
    Placed *placed = placed_in_room(run->draft, run->area, room, record, limit_of(run->reset));
    pile_up(&run->by_room[kind], room_key(room, record), placed);
    if (kind == DRAFT_MOB) {
        run->mob = placed;
        run->worn = 0;
        run->level = max_int(0, record->mob->level - LEVELS_BELOW_OWNER);
    } else {
        run->item = placed;
        pile_up(&run->by_item, (uint64_t)record->number, placed);
    }
    return true;
}

static Placed *load_in_holder(Run *run, Placed *holder)
{
    DraftRecord *item = find_product(run, DRAFT_ITEM);
    Placed *placed =
        item ? placed_in_holder(run->draft, run->reset->origin, holder, item, limit_of(run->reset))
             : NULL;
    if (placed)
        pile_up(&run->by_item, (uint64_t)item->number, placed);
    return placed;
}

static bool sells(const DraftShop *shop, int64_t number)
{
    array_each (good, &shop->goods)
        if (*good == number)
            return true;
    return false;
}

/* A CircleMUD keeper carries one of each thing that it makes. The others make all that they are
 * given. */
static bool stocks(Run *run)
{
    DraftShop *shop = map_get_id(&run->draft->shop_by_keeper, (uint64_t)run->mob->record->number);
    DraftRecord *item = draft_find(run->draft, DRAFT_ITEM, run->reset->args[0]);
    if (!shop || !item || shop->goods.count > MOST_AT_ONCE * MOST_AT_ONCE)
        return false;
    if (!run->reset->dialect->is_circle && !sells(shop, item->number)) {
        array_push(&shop->goods, item->number);
        tags_add(&item->flags, "stock");
    }
    return sells(shop, item->number);
}

static bool give(Run *run, bool is_worn)
{
    if (!run->mob)
        return refuse(run, REPORT_FAULT, "A reset gives an item to no mob, and is left out");
    if (!is_worn && stocks(run))
        return true;
    char slot[WORD_SIZE] = "";
    int64_t number = run->reset->args[2];
    if (is_worn &&
        (!terms_get(run->reset->dialect->slots, number, slot) || run->worn >> number & 1)) {
        refuse(run, REPORT_FAULT, "A reset's wear slot is taken or unknown; the item is carried");
        *slot = '\0';
    }
    Placed *placed = load_in_holder(run, run->mob);
    if (!placed)
        return false;
    run->item = placed;
    run->worn |= *slot ? (uint64_t)1 << number : 0;
    memcpy(placed->slot, slot, sizeof slot);
    return true;
}

static bool put(Run *run)
{
    const DraftReset *reset = run->reset;
    Placed *holder = newest(&run->by_item, (uint64_t)reset->args[2]);
    if (!holder && reset->dialect == &dialect_smaug)
        holder = run->item;
    if (!holder)
        return find(run, DRAFT_ITEM, 2) &&
               refuse(run, REPORT_FAULT, "A reset fills a container that no reset has made");
    if (terms_find("container corpse quiver keyring", holder->record->item->type) < 0) {
        /* The old server does it all the same, and goes on to the resets that depend on it. */
        refuse(run, REPORT_FAULT,
               "A reset puts an item into what is no container, and is left out");
        return true;
    }
    bool ran = load_in_holder(run, holder);
    int64_t count = reset->dialect == &dialect_rom ? min_int(reset->args[3], MOST_AT_ONCE) : 1;
    while (ran && --count > 0 && load_in_holder(run, holder))
        ;
    return ran;
}

/* Builders put this before an O, so that copies do not pile up. Spawns never do. */
static bool remove_from_room(Run *run)
{
    const DraftRecord *room = find(run, DRAFT_ROOM, 0);
    const DraftRecord *item = room ? find(run, DRAFT_ITEM, 1) : NULL;
    Placed *placed = item ? newest(&run->by_room[DRAFT_ITEM], room_key(room, item)) : NULL;
    if (placed)
        placed_remove(placed);
    return item != NULL;
}

static bool set_door(Run *run)
{
    const DraftRecord *room = find(run, DRAFT_ROOM, 0);
    if (!room)
        return false;
    int64_t direction = run->reset->args[1], state = run->reset->args[2];
    DraftExit *exit = direction >= 0 && direction < OLD_DIRECTIONS
                          ? draft_find_exit(room, run->reset->dialect->directions[direction])
                          : NULL;
    if (!exit || state < DOOR_OPEN || state > DOOR_LOCKED) {
        refuse(run, REPORT_FAULT, "A door reset names no exit or no state, and is left out");
        return true;
    }
    if (exit->door == DOOR_NONE && state == DOOR_OPEN)
        return true;
    if (exit->door == DOOR_NONE)
        refuse(run, REPORT_FAULT, "A reset shuts an exit that has no door; it is given one");
    exit->door = (DoorState)state;
    return true;
}

static bool run_reset(Run *run)
{
    bool is_circle = run->reset->dialect->is_circle;
    switch (run->reset->letter) {
    case '\0':
        return false;
    case 'M':
        return load_in_room(run, DRAFT_MOB);
    case 'O':
        return load_in_room(run, DRAFT_ITEM);
    case 'G':
        return give(run, false);
    case 'E':
        return give(run, true);
    case 'P':
        return put(run);
    case 'D':
        return set_door(run);
    case 'R':
        return is_circle ? remove_from_room(run)
                         : refuse(run, REPORT_GAP, "Resets that shuffle a room's exits");
    default:
        refuse(run, REPORT_GAP,
               is_circle ? "Resets that attach a trigger or set its variable"
                         : "Resets that set a trap, hide an item or change a flag");
        return true;
    }
}

/* Each later reset of the old server would add one of these, until the limit is reached. */
static void report_growth(Draft *draft, const DraftArea *area)
{
    array_each (reset, &area->resets) {
        const DraftRecord *mob = draft_find(draft, DRAFT_MOB, reset->args[0]);
        if (reset->letter == 'M' && mob && mob->population < reset->args[1] && reset->args[3] != 1)
            report_tally(&draft->report, reset->origin,
                         "Mobs that multiply with each reset; they keep their number at boot");
    }
}

void draft_run_resets(Draft *draft)
{
    Run run = {.draft = draft};
    array_each (area, &draft->areas) {
        run.area = *area;
        run.mob = run.item = NULL;
        run.level = 0;
        bool last_ran = false;
        array_each (reset, &(*area)->resets) {
            run.reset = reset;
            bool lacks_cause = reset->dialect->is_circle
                                   ? reset->flag && !last_ran
                                   : reset->letter && strchr("GE", reset->letter) && !run.mob;
            if (!lacks_cause)
                last_ran = run_reset(&run);
            else if (reset->letter)
                refuse(&run, REPORT_FAULT, "A reset depends on one that does nothing at boot");
        }
    }
    array_each (area, &draft->areas)
        report_growth(draft, *area);
    free_piles(&run.by_item);
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++)
        free_piles(&run.by_room[kind]);
}
