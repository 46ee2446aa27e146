/* Rooms, their exits and their doors. Each room template has exactly one object. */
#ifndef LOAM_ROOM_H
#define LOAM_ROOM_H

#include "loam/store.h"

enum {
    F_NUM = STORE_FIELDS_END,
    F_TERRAIN,
    F_EXITS,
    F_EXTRAS,
    F_SOUNDPROOF,
    F_UNMAPPABLE,
    F_STORAGE,
    F_PEACEFUL,
    F_ARENA,
    F_NO_MAGIC,
    F_NO_MOBS,
    F_WARDED,
    F_DEADLY,
    F_DARK,
    F_BANK,
    F_RECOVERY,
    F_GATES,
    F_WALLS,
    F_DEED,
    F_ZOOMED,
    F_LANDMARK,
    ROOM_FIELDS_END
};

extern const Schema room_schema;
/* A detail that can be looked at: `keywords` and `description`. Items have them too. */
extern const Schema extra_schema;

/* ---- Gates: what a character must be, hold or have done. ---- */

extern const Schema gate_schema;

#define GATES_FIELD(id, meaning)                                                                   \
    {                                                                                              \
        id, "gates", FIELD_LIST, .members = &gate_schema, .help = (meaning)                        \
    }

/* ---- Directions ---- */

typedef enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    UP,
    DOWN,
    NORTHEAST,
    NORTHWEST,
    SOUTHEAST,
    SOUTHWEST,
    NO_DIRECTION /* A named exit's. It is also the number of directions. */
} Direction;

typedef struct {
    const char *name, *short_name;
    const char *towards; /* "to the north", "above" */
    const char *from;    /* "from the north", "from above" */
    Direction opposite;
} DirectionWords;

extern const DirectionWords directions[NO_DIRECTION];

/* By its name or its short name, in any letter case; otherwise NO_DIRECTION. */
Direction direction_named(const char *word);
/* The same, or by the beginning of its name. */
Direction direction_typed(const char *word);

/* Reads the coordinates of "x,y" or "area:x,y", which name a tile of a wilderness. */
bool tile_key_read(const char *key, int32_t *x, int32_t *y);

/* ---- Exits and doors ---- */

/* In rising strictness. It serves for the lids of containers too. */
typedef enum { DOOR_NONE = -1, DOOR_OPEN, DOOR_CLOSED, DOOR_LOCKED } DoorState;

/* By DoorState from DOOR_OPEN, then NULL. */
extern const char *const door_state_names[];

typedef struct {
    const char *name;
    Direction direction;
    Template *built;    /* Where it leads; NULL for a tile. Ask world_beyond instead. */
    Value record;       /* As the area gives it: key, name, keywords, description. */
    DoorState at_reset; /* DOOR_NONE where there is no door. */
    /* The two sides of a door share one field of one of their rooms. */
    Template *door_room;
    FieldId door_field;
    bool hidden;
    bool window; /* It is seen through, and never taken. Its door, if it has one, is a shutter. */
    bool gated;  /* It has gates, or the room beyond it has. */
} Exit;

/* What it takes to be in a terrain. */
typedef enum { ON_FOOT, AFLOAT, SUBMERGED, ALOFT } Footing;

/* The directions in their order, then the named exits. */
typedef struct {
    int64_t effort; /* The stamina that a step into the room takes. */
    Footing footing;
    size_t count;
    Exit exits[];
} Ways;

/* Fills in all that follows from the word for a terrain, for rooms and tiles alike. */
void ways_set_terrain(Ways *ways, const char *terrain);

/* These three know no tiles: above this floor, call world_ways and its kin.
 * What they return lasts until any template changes. */
const Ways *room_ways(Store *store, Template *room);
const Exit *room_exit(Store *store, Template *room, Direction direction);
/* The exit at the far end that is the same passage, or NULL. */
const Exit *exit_back(Store *store, Template *room, const Exit *exit);
/* Whether a look at the room shows it to all, as a way out. */
bool exit_is_obvious(const Exit *exit);
/* Those of the room that it leads to. */
Value exit_far_gates(const Exit *exit);
/* What stands where the room has no exit, as markup; or "". */
const char *room_wall(const Template *room, Direction direction);

DoorState door_state(const Exit *exit);
void door_set(Store *store, const Exit *exit, DoorState state);
/* Markup, with no article: "door", "iron gate". */
const char *door_name(const Exit *exit);
/* Returns the doors whose state this room keeps to how the area has them. */
void room_reset_doors(Store *store, Object *room);

static inline Object *room_object(const Template *room)
{
    return room->first_instance;
}

#endif
