/* What all worlds share: places, the moving of people and things, and the hooks through which
 * higher floors join in. Whatever changes the store needs an open transaction. */
#ifndef LOAM_WORLD_H
#define LOAM_WORLD_H

#include "loam/base/settings.h"
#include "loam/room/tiles.h"
#include "loam/wilderness.h"

enum {
    /* Areas */
    F_START = WILDERNESS_FIELDS_END,
    F_CREDITS,
    F_RESET,
    F_RESET_WHEN,
    F_RESET_AT,
    F_REPLACES,
    F_BUILDERS,
    F_DRAFTED,
    /* Spawns */
    F_ITEM,
    F_MOB,
    F_IN,
    F_NIGHT_COUNT,
    F_RESPAWN,
    F_LIMIT,
    F_CONTENTS,
    F_RESPAWN_AT,
    /* The ledger */
    F_MADE,
    F_SPENT,
    /* Quests */
    F_GOAL,
    F_REWARD,
    F_GIVER,
    F_RETURN_TO,
    F_THANKS,
    F_AGAIN,
    /* People and things */
    F_ACCOUNT,
    F_LEVEL,
    F_GOLD,
    F_SINGLE,
    F_UNIQUE,
    F_FACING,
    F_STEP_MICROS,
    F_STEP_ENDS,
    F_DESTINATION,
    F_TRAVEL_AT,
    F_EXPIRE_AT,
    F_RECENT_USES,
    F_EARLIER_USES,
    F_PARTY,
    F_PARTY_MEMBERS,
    F_INVITED,
    F_OFFERS,
    F_PLACE,
    F_STACKS,
    F_SLOT,
    F_STOCKED,
    F_STOCK_HASH,
    F_DECAY_AT,
    WORLD_FIELDS_END
};

enum {
    EVENT_MADE = 1, /* `thing` is new, and in its place. */
    /* A step between rooms, which hooks hear of before and after. */
    EVENT_LEAVE, /* `target` is the room left; `detail` the exit's name. */
    EVENT_ENTER, /* `target` is the room entered; `detail` the direction it came from, if any. */
    EVENT_MOVED, /* `actor` is in another room, however it came there. Only after-hooks hear it. */
    EVENT_NEWS,  /* See news.h. */
    EVENT_RESET, /* `detail` is the key of an area that has been reset. Only after-hooks hear it. */
    /* An event of the region `thing`, for each player in it. `detail` is the event's name. */
    EVENT_REGION,
    WORLD_EVENTS_END
};

/* What one spawn may make, in all and in depth. */
enum { MOST_SPAWNED = 10000, DEEPEST_CONTENTS = 8 };

extern const Schema area_schema, spawn_schema, ledger_schema, map_schema, quest_schema;

/* Rows for each kind that can move, and for each kind that players play. */
// clang-format off
#define MOVER_FIELDS                                                                               \
    {F_AT, "at", FIELD_ANY, FIELD_STATE, .help = "Its tile."},                                     \
    {F_FACING, "facing", FIELD_WORD, FIELD_STATE, "\"south\"", .help = "The way it last stepped."},\
    {F_STEP_MICROS, "step_micros", FIELD_INT, FIELD_STATE, "250000", .min = 1, .max = INT64_MAX / 4,\
     .help = "How long a step takes."},                                                            \
    {F_STEP_ENDS, "step_ends", FIELD_ANY, FIELD_STATE | FIELD_UNSAVED,                             \
     .help = "The microsecond at which its last step ends."},                                      \
    {F_DESTINATION, "destination", FIELD_ANY, FIELD_STATE, .help = "Where it is travelling."},     \
    {F_TRAVEL_AT, "travel_at", FIELD_TIMER, FIELD_STATE, .help = "Its next step of the way."},     \
    {F_EXPIRE_AT, "expire_at", FIELD_TIMER, FIELD_STATE, .help = "When it goes by itself."}

#define PLAYER_FIELDS                                                                              \
    {F_NAME, "name", FIELD_TEXT, .help = "What it is saved and found by."},                        \
    {F_ACCOUNT, "account", FIELD_INT, .min = 1, .max = INT64_MAX, .help = "Its account's id."},    \
    {F_GOLD, "gold", FIELD_INT, .fallback = "0", .max = INT64_MAX, .help = "Its money."},          \
    {F_PLACE, "place", FIELD_TEXT, .help = "Its room, as `goto` takes it."},                       \
    {F_TAG, "tag", FIELD_TEXT, FIELD_UNSAVED, .help = "Finds it while it is in the game."},        \
    {F_RECENT_USES, "recent_uses", FIELD_ANY, FIELD_UNSAVED, .help = "For short limits."},         \
    {F_EARLIER_USES, "earlier_uses", FIELD_ANY, .help = "For limits of a minute or more."},        \
    {F_PARTY, "party", FIELD_TEXT, FIELD_UNSAVED, "\"\"", .help = "Its party's id."},              \
    {F_PARTY_MEMBERS, "party_members", FIELD_ANY, FIELD_UNSAVED, .help = "Their ids."},            \
    {F_INVITED, "invited", FIELD_ANY, FIELD_UNSAVED, .help = "Whom it has invited."},              \
    {F_OFFERS, "offers", FIELD_ANY, FIELD_UNSAVED, .help = "What it offers in trade, by partner."}
// clang-format on

/* Where on a body a thing can be, then NULL. */
extern const char *const slot_names[];

typedef enum { HOOK_BEFORE, HOOK_AFTER } HookTime;

typedef enum {
    HOOK_PASS,
    HOOK_VETO,  /* Cancels the action, and keeps what the hook did and said. */
    HOOK_BROKEN /* What the hook did is undone, and the action goes on. */
} HookResult;

typedef HookResult Hook(void *context, const Event *action);

typedef struct {
    Hook *hook;
    void *context;
} HookEntry;

typedef struct {
    char *name;
    FieldId field;
} Currency;

typedef struct Chat Chat;
typedef struct Senses Senses;
typedef struct TileWays TileWays;
struct Wilds;

/* A world of areas has the text game's kinds. A rule world has its own, under the same names:
 * "mob" for its entities, "item", and "character" for its players'. */
typedef struct {
    Store *store;
    const Settings *settings;
    Kind *areas, *rooms, *spawns, *quests, *regions;
    Template *ledger;
    struct Wilds *wilds;
    /* Known after world_choose_start: the room, or a tile's wilderness, and its key. */
    Template *start;
    Value start_key;
    Object *map; /* Holds all that is on `tiles`. Known after world_boot. */

    /* Set by whoever reads the world, before world_boot. */
    TileMap *tiles;               /* Owned. A rule world has one, and a world of areas none. */
    const char *player_label;     /* Borrowed. What a player's id begins with: "hero". */
    Millis day;                   /* 0 for a world that has no clock. */
    double night;                 /* The part of a day that is night. */
    int64_t party_size;           /* 0 for a world that has no parties. */
    Chat *chat;                   /* See chat.h. */
    const Senses *senses;         /* Borrowed. See act.h. With none, all see everything. */
    ARRAY(Currency *) currencies; /* See ledger.h. */

    ARRAY(HookEntry) hooks[2];
    TileWays *tile_ways;
    uint64_t settled_edition, settled_revision;
    Value facings[NO_DIRECTION];
    Buf words, label; /* Scratch space. */
} World;

/* Defines its kinds in the store. Borrows both. */
World *world_new(Store *store, const Settings *settings);
void world_free(World *world);
/* In a transaction: defines a kind whose objects all have one template, named after it. */
Template *world_define_builtin(Store *store, const Schema *schema);
Template *world_builtin(const Store *store, const Schema *schema);

/* Once areas are read: settles where new characters begin. */
bool world_choose_start(World *world, Buf *error);
/* Once saved objects are loaded: whether they are from a world with no area in common. */
bool world_is_foreign(const World *world);
/* Removes all that is not `lasting`, so that world_boot starts anew. Nobody may be in the game. */
void world_clear(World *world);
/* Makes the saved objects, if any, agree with the areas: new rooms appear, new spawns are filled,
 * and those of spawns that are gone are removed. What players did stays. */
void world_boot(World *world);
/* The same for these templates alone, which have just been added, replaced or removed. Whoever and
 * whatever was in a place that is gone goes to the start. */
void world_revise(World *world, const Templates *changed);
/* Relocks the area's doors, refills its containers, and brings back what waits for a reset.
 * With `at_once`, also what waits for its own time. */
void world_reset_area(World *world, Template *area, bool at_once);

/* ---- Hooks. Each runs in a savepoint, in the order they were added. ---- */

void world_add_hook(World *world, HookTime time, Hook *hook, void *context);
/* False if a hook vetoed the action, or moved or removed something that it involves. */
bool world_allows(World *world, Event action);
/* Emits it and runs the after-hooks, which may move or remove anything but a player. */
void world_happened(World *world, Event action);

/* ---- Names ---- */

/* The field that rules mean by a name. A world's own are saved as "var_NAME", so that they can
 * never clash with the engine's; only "gold" is the same in all worlds. */
FieldId world_variable(Store *store, const char *name);

/* The id by which rules and clients know it: "hero:ana", "rat-17", or for a template that is
 * F_SINGLE its bare id. */
void world_add_label(Buf *out, const World *world, const Object *object);
Value world_new_label(World *world, const Object *object);
/* NULL if nothing in the game has that id. */
Object *world_labelled(const World *world, const char *label);
/* A template's id, without its area. */
const char *template_id(const Template *template);

/* ---- Players ---- */

/* Makes it findable by its F_NAME. On a map, it also comes back to its tile, if it has one. */
void world_admit(World *world, Object *player);
/* Ends its party, invitations and trades. Call it before the player is unloaded or destroyed. */
void world_dismiss(World *world, Object *player);
/* In the game, by its whole name in any letter case; or NULL. */
Object *world_player_named(const World *world, const char *name);
/* One of the players in the game. The rest follow by next_instance, in no lasting order. */
Object *world_first_player(const World *world);

/* Counts a use of something named, unless the player has had `rate.count` of them within the last
 * period. Returns 0, or how long until it may. */
Millis world_use(World *world, Object *player, const char *name, Rate rate);

/* ---- The day ---- */

/* From 0 to below 1. Always 0 with no clock. */
double world_daytime(const World *world);
bool world_is_night(const World *world);
/* Outside a transaction, after each store_advance: runs the timers that are due, and lets spawns
 * follow dusk and dawn. */
void world_tick(World *world);

/* ---- Places ---- */

static inline bool is_player(const Object *object)
{
    return object_is_record(object);
}

/* The room that it is in, at any depth; a room is in itself. NULL if it is nowhere. */
Object *world_room_of(Object *object);
/* The template that `area:id` names or, with no area, `id` within the area of `near`, which may
 * be NULL. */
Template *world_template(const Kind *kind, const char *name, const Template *near);

/* The same for a room, which may also be named by its num. */
Template *world_find_room(const World *world, const char *name, const Template *near);

/* A "room" object may be a tile of a wilderness (see is_room). All its tiles share one template,
 * so read the object's fields, and compare objects. A tile is made when it is asked for, and goes
 * at the commit if nothing is on it and none of its fields was set: across transactions, remember
 * a room by its key. Exits last until any template changes, or an encounter room moves. */
const Ways *world_ways(const World *world, const Object *room);
const Exit *world_exit(const World *world, const Object *room, Direction direction);
/* The exit at the far end that is the same passage, or NULL. */
const Exit *world_exit_back(const World *world, const Object *room, const Exit *exit);
/* Where an exit of the room leads. Needs a transaction. */
Object *world_beyond(const World *world, const Object *room, const Exit *exit);
/* The same, but it changes nothing, and is NULL for a tile with nothing on it. */
Object *world_peek(const World *world, const Object *room, const Exit *exit);
/* By its key, or as for world_find_room, or as "x,y"; NULL if there is none. Needs a transaction.
 */
Object *world_room_named(const World *world, const char *name, const Template *near);
/* Where new characters begin. Needs a transaction. */
Object *world_start_room(const World *world);
/* The key of a new character's place: the start or, with world.scatter, anywhere. */
Value world_new_first_place(World *world);
/* "area:id" or "area:x,y". */
Value world_new_room_key(const Object *room);

/* Moves a person or a creature. A player's saved place follows. */
void world_put(World *world, Object *mover, Object *room);

/* False for an F_UNIQUE template of which there is one already, if only with an absent player. */
bool world_may_make(const World *world, const Template *template);
/* Makes things in a holder, as one stack if they stack, and tells the hooks of each. Returns the
 * last made, which a hook may have moved or removed. */
Object *world_make(World *world, Template *template, int64_t count, Object *holder);
/* Moves `count` of a stack, or the thing. It stops standing for its spawn, decays if it now lies
 * in a room, and joins a stack like it. Returns what it is now part of; or NULL, with nothing
 * changed, if it would be inside itself. */
Object *world_transfer(World *world, Object *thing, int64_t count, Object *holder);
/* Destroys it with its contents, and has its spawn bring another. The ledger counts what it held
 * as spent. */
void world_remove(World *world, Object *thing);

#endif
