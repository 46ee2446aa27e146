/* The rules of a world of areas: what an area's .q file adds to the text game. The host tells
 * them what happens, and gives them its verbs (see rules/verbs.h). */
#ifndef LOAM_RULES_H
#define LOAM_RULES_H

#include "loam/base/faults.h"
#include "loam/base/file.h"
#include "loam/rules/verbs.h"

typedef struct RuleCommand RuleCommand;

/* What the rules ask of the game. Each call gets the context. */
typedef struct {
    void *context;
    /* A field that the object's schema has. */
    Value (*get)(void *context, Object *object, FieldId field);
    /* The value suits the schema. False, with nothing changed, if no rule may set that field. */
    bool (*set)(void *context, Object *object, FieldId field, Value value);
    /* Whether a brain may take it a step now. */
    bool (*can_walk)(void *context, Object *mob);
    /* Makes it a command that players can type. False if the word is taken. The texts last. */
    bool (*offer)(void *context, RuleCommand *command, const char *name, const char *usage,
                  const char *help);
} RuleHost;

/* Defines its kinds, outside a transaction. It must last as long as the world is played. */
Rules *rules_new(World *world, RuleHost host);
/* Takes memory, to be freed with the rules. */
void *rules_own(Rules *rules, void *memory);
void rules_free(Rules *rules);

/* Reads, checks and compiles the files, once the areas that they speak of are loaded. Outside a
 * transaction. False if it added errors; the rules are then fit only to be freed. */
bool rules_read_areas(Rules *rules, const FileNames *paths, Faults *faults);

/* After world_tick, outside a transaction: pulses and brains near players, then each q:every. */
void rules_tick(Rules *rules);

/* ---- All of these need an open transaction. What fails is undone, and reported. ---- */

void rules_join(Rules *rules, Object *player);
void rules_leave(Rules *rules, Object *player);
/* False, with the reason, if it was refused or failed; then the caller rolls back. With an empty
 * reason, the words do not fit its params. */
bool rules_type_command(Rules *rules, const RuleCommand *command, Object *player, const char *words,
                        Buf *reason);
bool rules_has_brain(const Rules *rules, const char *name);
/* One step of the brain of that name. False if there is none, or the mob has one of its own. */
bool rules_think(Rules *rules, Object *mob, const char *name);

typedef enum {
    TRIGGER_LOAD,
    TRIGGER_RESET,
    TRIGGER_ENTER,
    TRIGGER_LEAVE,
    TRIGGER_ARRIVE,
    TRIGGER_SPEECH,
    TRIGGER_COMMAND,
    TRIGGER_PULSE,
    TRIGGER_GET,
    TRIGGER_DROP,
    TRIGGER_PUT,
    TRIGGER_GIVE,
    TRIGGER_USE,
    TRIGGER_WEAR,
    TRIGGER_REMOVE,
    TRIGGER_BUY,
    TRIGGER_SELL,
    TRIGGER_OPEN,
    TRIGGER_CLOSE,
    TRIGGER_LOCK,
    TRIGGER_UNLOCK,
    TRIGGER_FIGHT,
    TRIGGER_DEATH,
    TRIGGER_CHANGE, /* A region's event. */
    TRIGGER_EVENTS
} TriggerEvent;

/* By TriggerEvent, then NULL. */
extern const char *const trigger_event_names[];

/* What a trigger is told. All but `self` may be NULL. */
typedef struct {
    TriggerEvent event;
    HookTime time;
    Object *self, *actor, *thing, *target;
    const char *text, *word;
} Occasion;

/* Whether any trigger of the world listens for it: ask this before looking for owners. */
bool rules_listen(const Rules *rules, TriggerEvent event, HookTime time);
/* Whether a trigger of this template does. */
bool rules_concern(Rules *rules, const Template *owner, TriggerEvent event, HookTime time);
/* Runs the template's triggers. False if one vetoed the action, or took the line. */
bool rules_fire(Rules *rules, const Template *owner, const Occasion *occasion);

/* The latest failures at run time, oldest first, as a list of texts: "FILE:LINE: what". */
Value rules_new_errors(const Rules *rules);
/* Appends the reference of the tags and functions of both kinds of world, as Markdown. */
void rules_add_reference(Buf *out, const Rules *rules);

#endif
