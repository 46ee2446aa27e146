/* Runs each zone's resets once, in the order and with the limits that a booting server has. */
#include "circle.h"
#include "placed.h"

static const char *const slots[] = {"light", "finger", "finger", "neck",  "neck",  "body",
                                    "head",  "legs",   "feet",   "hands", "arms",  "shield",
                                    "about", "waist",  "wrist",  "wrist", "wield", "hold"};

typedef ARRAY(Placed *) Pile;

typedef struct {
    Draft *draft;
    DraftArea *area;
    const CircleReset *reset;
    Placed *mob;   /* The zone's last, which G and E give to. */
    uint32_t worn; /* Its slots that are taken. */
    Map by_item;   /* Piles of the copies of each item, oldest first. */
    Map by_room;   /* The same, of those that lie in each room. */
} Run;

static bool refuse(Run *run, ReportPart part, const char *reason)
{
    const CircleReset *reset = run->reset;
    report_add(&run->draft->report, part, reason, reset->origin,
               "%c %d %" PRId64 " %" PRId64 " %" PRId64, reset->letter, reset->conditional,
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

/* What the reset makes, if it exists and there are not too many already. */
static DraftRecord *find_product(Run *run, DraftKind kind)
{
    DraftRecord *record = find(run, kind, 0);
    if (!record || record->population < run->reset->args[1])
        return record;
    refuse(run, REPORT_FAULT, "A reset makes nothing at boot, as its limit is already reached");
    return NULL;
}

/* ---- Piles ---- */

static uint64_t room_key(const DraftRecord *room, const DraftRecord *item)
{
    return (uint64_t)room->number << 32 | (uint64_t)item->number;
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

static bool load_in_room(Run *run, DraftKind kind)
{
    const DraftRecord *room = find(run, DRAFT_ROOM, 2);
    DraftRecord *record = room ? find_product(run, kind) : NULL;
    if (!record)
        return false;
    Placed *placed = placed_in_room(run->draft, run->area, room, record, run->reset->args[1]);
    if (kind == DRAFT_MOB) {
        run->mob = placed;
        run->worn = 0;
    } else {
        pile_up(&run->by_item, (uint64_t)record->number, placed);
        pile_up(&run->by_room, room_key(room, record), placed);
    }
    return true;
}

static bool load_in_holder(Run *run, Placed *holder, const char *slot)
{
    DraftRecord *item = find_product(run, DRAFT_ITEM);
    Placed *placed =
        item ? placed_in_holder(run->draft, run->reset->origin, holder, item, run->reset->args[1])
             : NULL;
    if (!placed)
        return false;
    placed->slot = slot;
    pile_up(&run->by_item, (uint64_t)item->number, placed);
    return true;
}

static bool give(Run *run, bool is_worn)
{
    if (!run->mob)
        return refuse(run, REPORT_FAULT, "A reset gives an item to no mob, and is left out");
    if (!is_worn)
        return load_in_holder(run, run->mob, NULL);
    int64_t slot = run->reset->args[2];
    if (slot < 0 || slot >= (int64_t)COUNT_OF(slots) || run->worn >> slot & 1) {
        refuse(run, REPORT_FAULT, "A reset's wear slot is taken or unknown; the item is carried");
        return load_in_holder(run, run->mob, NULL);
    }
    bool loaded = load_in_holder(run, run->mob, slots[slot]);
    run->worn |= (uint32_t)loaded << slot;
    return loaded;
}

static bool put(Run *run)
{
    const DraftRecord *container = find(run, DRAFT_ITEM, 2);
    if (!container)
        return false;
    Placed *holder = newest(&run->by_item, (uint64_t)container->number);
    if (!holder)
        return refuse(run, REPORT_FAULT, "A reset fills a container that no reset has made");
    if (json_object_get(container->fields, "capacity"))
        return load_in_holder(run, holder, NULL);
    /* The old server does it all the same, and goes on to the resets that depend on it. */
    refuse(run, REPORT_FAULT, "A reset puts an item into what is no container, and is left out");
    return true;
}

/* Builders put this before an O, so that copies do not pile up. Spawns never do. */
static bool remove_from_room(Run *run)
{
    const DraftRecord *room = find(run, DRAFT_ROOM, 0);
    const DraftRecord *item = room ? find(run, DRAFT_ITEM, 1) : NULL;
    Placed *placed = item ? newest(&run->by_room, room_key(room, item)) : NULL;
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
    DraftExit *exit = direction >= 0 && direction < CIRCLE_DIRECTIONS
                          ? draft_find_exit(room, circle_directions[direction])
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
    switch (run->reset->letter) {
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
    case 'R':
        return remove_from_room(run);
    case 'D':
        return set_door(run);
    case 'T':
    case 'V':
        refuse(run, REPORT_GAP, "Triggers: resets that attach them or set their variables");
        return true;
    default:
        return false;
    }
}

/* Each later reset of the old server would add one of these, until the limit is reached. */
static void report_growth(Circle *circle)
{
    array_each (zone, &circle->zones) {
        array_each (reset, &zone->resets) {
            const DraftRecord *mob = draft_find(circle->draft, DRAFT_MOB, reset->args[0]);
            if (reset->letter == 'M' && mob && mob->population < reset->args[1])
                report_tally(circle->report, reset->origin,
                             "Mobs that multiply with each reset; they keep their number at boot");
        }
    }
}

void circle_run_resets(Circle *circle)
{
    Run run = {.draft = circle->draft};
    array_each (zone, &circle->zones) {
        run.area = zone->area;
        run.mob = NULL;
        bool last_ran = false;
        array_each (reset, &zone->resets) {
            run.reset = reset;
            if (!reset->conditional || last_ran)
                last_ran = run_reset(&run);
            else if (reset->letter)
                refuse(&run, REPORT_FAULT, "A reset depends on one that does nothing at boot");
        }
    }
    report_growth(circle);
    free_piles(&run.by_item);
    free_piles(&run.by_room);
}
