/* The fields and events that rules add to those of the world. */
#ifndef LOAM_RULES_FIELDS_H
#define LOAM_RULES_FIELDS_H

#include "loam/world.h"

enum {
    F_BRAIN_HOME = WORLD_FIELDS_END,
    F_BRAIN_UNTIL,
    F_QUESTIONS,
    F_ACQUAINTANCES,
    F_ANSWER_AT,
    F_BEGUN,
    F_WAIT_AT,
    F_WAIT_STATE,
    RULES_FIELDS_END
};

enum { EVENT_QUESTION = WORLD_EVENTS_END /* See npc.h. */, RULES_EVENTS_END };

/* Rows for each kind that can have a brain, and for each that can ask an NPC. */
// clang-format off
#define THINKER_FIELDS                                                                             \
    {F_BRAIN_HOME, "brain_home", FIELD_ANY, FIELD_STATE, .help = "Where it was made."},            \
    {F_BRAIN_UNTIL, "brain_until", FIELD_ANY, FIELD_STATE,                                         \
     .help = "The tick at which its state ends."}

#define ASKER_FIELDS                                                                               \
    {F_QUESTIONS, "questions", FIELD_ANY, FIELD_STATE, .help = "What NPCs have yet to answer."},   \
    {F_ACQUAINTANCES, "acquaintances", FIELD_ANY, FIELD_STATE,                                     \
     .help = "By NPC: its note, and how often it was asked today."},                               \
    {F_ANSWER_AT, "answer_at", FIELD_TIMER, FIELD_STATE, .help = "When fallback lines are said."}
// clang-format on

/* In the store, null means "as the template has it". So a field that a rule has set to null holds
 * this text, which no rule and no player can write. */
#define RULES_NULL "\001"

/* A field as rules and clients see it. Read an author's fields with this, not with object_get. */
static inline Value rules_get(const Object *object, FieldId field)
{
    Value value = object_get(object, field);
    return value.type == VALUE_TEXT && value.text->bytes[0] == RULES_NULL[0] ? NULL_VALUE : value;
}

#endif
