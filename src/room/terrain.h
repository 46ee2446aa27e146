#ifndef LOAM_ROOM_TERRAIN_H
#define LOAM_ROOM_TERRAIN_H

/* Each terrain's word, and the stamina that a step into it takes. */
#define TERRAINS(ROW)                                                                              \
    ROW("inside", 1), ROW("city", 1), ROW("road", 1), ROW("field", 2), ROW("beach", 2),            \
        ROW("cave", 2), ROW("forest", 3), ROW("desert", 3), ROW("hills", 4), ROW("marsh", 5),      \
        ROW("mountain", 6), ROW("water", 4), ROW("deep-water", 4), ROW("underwater", 5),           \
        ROW("air", 1), ROW("tundra", 3), ROW("taiga", 4), ROW("jungle", 5),                        \
        ROW("high-mountain", 10)

#define TERRAIN_NAME(name, effort) name
#define TERRAIN_EFFORT(name, effort) effort

extern const char *const room_terrain_names[];

#endif
