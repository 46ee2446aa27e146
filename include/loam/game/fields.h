/* The text game's kinds, and their fields. */
#ifndef LOAM_GAME_FIELDS_H
#define LOAM_GAME_FIELDS_H

#include "loam/rules/fields.h"

enum {
    /* Items and mobs */
    F_KEYWORDS = RULES_FIELDS_END,
    F_PRESENCE,
    F_FIXED,
    F_WEIGHT,
    F_CAPACITY,
    F_LID,
    F_LID_KEY,
    F_GENDER,
    /* Characters */
    F_PRETITLE,
    F_LAST_NAME,
    F_TRUE_NAME,
    F_POSTTITLE,
    F_RACE,
    F_SUBRACE,
    F_AGE,
    F_PROFESSION,
    F_DEITY,
    F_PATRON_MOON,
    F_DOMINANT_HAND,
    F_POSTURE,
    F_STANCE,
    F_VITALITY,
    F_VITALITY_MAX,
    F_ESSENCE,
    F_ESSENCE_MAX,
    F_STAMINA,
    F_STAMINA_MAX,
    F_WILLPOWER,
    F_WILLPOWER_MAX,
    F_COLOUR,
    F_WIDTH,
    F_SCREEN_READER,
    F_RANK,
    F_EXEMPT,
    F_REPLY_TO,
    F_PULSE_AT,
    F_LEAVE_AT,
    F_TASK_PROMPT,
    COMMON_FIELDS_END
};

/* Each part of the game numbers its own fields and events from here, in its own header. */
enum {
    BODY_FIELDS = 224,
    COMBAT_FIELDS = 336,
    SOCIETY_FIELDS = 448,
    COMFORT_FIELDS = 528,
    GAME_FIELDS_END = 600
};
enum {
    BODY_EVENTS = 64,
    COMBAT_EVENTS = 96,
    SOCIETY_EVENTS = 128,
    COMFORT_EVENTS = 160,
    GAME_EVENTS_END = 192
};

_Static_assert((int)COMMON_FIELDS_END <= BODY_FIELDS, "the parts' fields must move up");

extern const Schema item_schema, mob_schema, character_schema, help_schema;

typedef enum { ROLE_PLAYER, ROLE_BUILDER, ROLE_ADMIN } Role;
typedef enum { STANDING, SITTING, RESTING, SLEEPING } Posture;

enum { NARROWEST_WIDTH = 20, WIDEST_WIDTH = 1000 };

/* Each ends with NULL. colour_choices is "auto", then one for each ColourDepth. */
extern const char *const role_names[], *const posture_names[], *const colour_choices[];

/* Each vital's field is followed by that of its maximum. */
typedef struct {
    FieldId field;
    const char *title;
} Vital;

extern const Vital vitals[4];

#endif
