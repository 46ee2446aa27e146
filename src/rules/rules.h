/* The compiled rules of a world, from any number of files, and what runs them. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "machine.h"
#include "tree.h"

#include "loam/rules/npc.h"
#include "loam/rules/revise.h"
#include "loam/world/ledger.h"

/* ---- Files, and the names that they declare ---- */

/* What a name of each sort stands for. */
typedef enum {
    NAME_FUNCTION,  /* A Code. */
    NAME_VARIABLE,  /* A Property. */
    NAME_COMMAND,   /* A RuleCommand. */
    NAME_QUEST,     /* A Template. */
    NAME_BRAIN,     /* A Brain. */
    NAME_NPC,       /* A Persona, by its template's key. */
    NAME_KNOWLEDGE, /* A Value. */
    /* Only a rule world has these. */
    NAME_ZONE,     /* A Zone. */
    NAME_KIND,     /* A Family. */
    NAME_ITEM,     /* A Ware. */
    NAME_CURRENCY, /* A Currency. */
    NAME_ENTITY,   /* A Breed. */
    NAME_FIELD,    /* A Property that some entity has. */
    NAME_VIEW,
    NAME_SORTS
} NameSort;

typedef struct {
    const char *text;
    int line;
    void *thing;
} Name;

typedef struct {
    ARRAY(Name *) all;
    Map by_text;
} Names;

typedef struct Breed Breed;
typedef struct Trigger Trigger;

/* What is freed together. */
typedef struct {
    Map texts; /* Finds those of the constants that are texts. */
    ARRAY(Value) constants;
    ARRAY(void *) owned;
} Holdings;

typedef struct {
    Millis interval;
    Code *code;
} Every;

typedef struct {
    Trigger *trigger;
    const Template *owner; /* NULL is all of its kind. */
} Attachment;

typedef struct {
    const Template *template;
    int line;
} Mention;

/* It owns all that was read from it. */
struct RuleFile {
    const char *file; /* Without its folder: failures reach players and recordings. */
    Template *area;
    Breed *variables; /* Its one instance holds the file's variables. NULL if there are none. */
    Names names[NAME_SORTS];
    ARRAY(Code *) codes;
    ARRAY(Every) everies;
    ARRAY(Code *) joins, leaves;
    Holdings holdings;
    /* Only an area's has these. */
    ARRAY(Attachment) attachments;
    ARRAY(Mention) mentions;
    void *packed; /* Its bytes, compressed. */
    size_t packed_size;
};

void source_free(RuleFile *source);
/* NULL if the area has no rules. */
RuleFile *source_of_area(const Rules *rules, const char *area);
void source_keep_text(RuleFile *source, const Buf *text);
void source_add_text(Buf *out, const RuleFile *source);

static inline bool area_is_base(const Template *area)
{
    return area && strncmp(template_key(area), "loam-", strlen("loam-")) == 0;
}

static inline bool source_is_base(const RuleFile *source)
{
    return area_is_base(source->area);
}

/* What the name stands for, or NULL. */
void *source_find(const RuleFile *source, NameSort sort, const char *text);

/* ---- Entities ---- */

/* A name after a dot. */
struct Property {
    Value key;
    FieldId field;
    FieldId own; /* The text game's field of that name, for the kinds that have it; or 0. */
    uint32_t number;
    Value (*get)(Machine *machine, const Property *member, Object *entity); /* NULL if plain. */
    const char *changed_by; /* What to use, where q:set is refused. */
};

typedef struct {
    const Property *member;
    bool private;
    Code *first; /* Computes its first value from (itself, account), unless the template has it. */
} BreedField;

typedef enum { DO_STAND, DO_WANDER, DO_CHASE, DO_FLEE } Doing;

typedef struct BrainState BrainState;

typedef struct {
    Code *condition;
    const BrainState *become;
} Transition;

/* Each Code takes the entity, and may be NULL. */
struct BrainState {
    Value name;
    Doing doing;
    int64_t within;
    Code *target, *from, *body;
    Millis lasts;
    const BrainState *then;
    Transition *transitions;
    size_t transition_count;
};

typedef struct {
    BrainState *states;
    size_t state_count;
    const BrainState *initial;
} Brain;

/* All that have one `kind`. */
typedef struct {
    Value kind;
    unsigned near; /* NEAR_RECORDS and NEAR_OTHERS, for those among it. */
    ARRAY(Breed *) breeds;
    ARRAY(Code *) deaths; /* Each takes the killed and the killer. */
} Family;

/* What a rule world says of one template; or a file's variables. */
struct Breed {
    Template *template;
    Family *family; /* An entity's. Its instances have no fields but these. */
    ARRAY(BreedField) fields;
    const Brain *brain;
    ARRAY(Drop) drops;
    const char *npc_at; /* The zone of an NPC. */
    size_t index;       /* Among the rules' breeds. */
};

typedef struct {
    Template *template;
    Value attributes;
} Ware;

/* ---- Commands, timers and triggers ---- */

struct RuleCommand {
    const char *name;
    ARRAY(const char *) params;
    size_t required; /* The params after these may be left out. */
    Rate limit;
    bool predict, by_npc;
    Code *code; /* Takes me, the params and, if it is an NPC's, the NPC. */
    bool (*built_in)(Rules *rules, Object *player, const Value *args, Buf *why);
    const char *word, *usage, *help; /* As the host was offered it. */
};

typedef struct {
    const char *title;
    const RuleFunction *functions;
} FunctionGroup;

typedef struct Triggers Triggers;

/* A file that came or went in the open transaction. */
typedef struct {
    RuleFile *source;
    bool came;
} Swap;

typedef struct {
    ObjectId player;
    const Template *subject;
    Buf lines; /* Those that wait for the next tick. */
    size_t line_count;
} Tracer;

typedef struct {
    const Template *area;
    int line;
    char *text;
} Failure;

struct Rules {
    Machine machine;
    World *world;
    Store *store;
    RuleHost host; /* Zeroed in a rule world. */
    ARRAY(const Tag *) tag_tables;
    ARRAY(FunctionGroup) function_groups;
    size_t own_tag_tables, own_function_groups; /* The rest are the host's. */

    ARRAY(RuleFile *) sources;
    Map waiting_codes; /* By hash. */
    Map members;       /* By name. */
    uint32_t member_count;
    const Property *target, *state;
    Kind *variables;
    Template *wait;

    ARRAY(Breed *) breeds;
    Map breed_by_template;
    ARRAY(Family *) families;
    ARRAY(RuleCommand *) commands;
    ARRAY(Every) everies;
    ARRAY(Code *) joins, leaves; /* The first take me and account, the second me. */
    Triggers *triggers;

    Currency plain_gold; /* Where loot's gold goes in a world that has no such currency. */
    int64_t earshot;     /* How far from a player news still reaches it; -1 is everywhere. */
    Map targeters;       /* The ids of all that have a target, and of some that had one. */
    bool has_brains;
    NpcVoice *voice;    /* NULL in a rule world. */
    const char *folder; /* See npc_set_folder. */

    ARRAY(Value) errors;
    Holdings lasting, *holdings; /* The second is an area's file's, while that is read. */

    RuleStaff staff;
    ARRAY(Swap) swaps;
    int64_t settled_swaps; /* How many there were in earlier transactions. */
    ARRAY(Tracer) tracers;
    ARRAY(Failure) untold;
};

/* Gathers the timers, triggers and the like of the files, after those have changed. */
void rules_index(Rules *rules);
/* False if the host has that word already. */
bool rules_offer(Rules *rules, RuleCommand *command);
/* Destroys each wait that could not go on. */
void rules_drop_waits(Rules *rules);

/* Takes the value, and lends it for as long as the file that is being read lasts. */
Value rules_constant(Rules *rules, Value value);
/* That file's one copy of this text. */
Value rules_text(Rules *rules, const char *text);
const char *rules_word(Rules *rules, const char *text);

/* Runs it in a savepoint, which is undone unless it is done. */
Ending rules_attempt(Rules *rules, Code *code, const Value *args);
/* Keeps a failure among the errors, and logs it unless that code has just logged one. */
void rules_report(Rules *rules, Code *code, const char *text);
/* Tells a player the reason why a run has stopped. */
void rules_tell_why(Rules *rules, Object *player);
/* Runs each q:on-join. */
void rules_greet(Rules *rules, Object *player, Value account);
/* From 0 to below 1. */
double rules_draw(Store *store);
/* Outside a transaction: each q:every that is due. */
void rules_run_everies(Rules *rules);

/* In a transaction, which the caller rolls back after false. `args` is trusted in nothing. */
bool rules_command(Rules *rules, const RuleCommand *command, Object *player, Value args,
                   Buf *reason);
/* The same for one that has by="npc". */
bool rules_command_by(Rules *rules, const RuleCommand *command, Object *player, Object *npc,
                      Value args, Buf *reason);
/* A rule world's, for q:chat, q:party and q:trade. Each ends with one that has no name. */
typedef struct {
    const char *name, *params;
    size_t required;
    bool (*run)(Rules *rules, Object *player, const Value *args, Buf *why);
} BuiltInCommand;
extern const BuiltInCommand rules_chat_commands[], rules_whisper_commands[], rules_party_commands[],
    rules_trade_commands[];

Property *rules_member(Rules *rules, const char *name);
/* One that no name after a dot means. */
Property *rules_new_variable(Rules *rules, const char *name);
/* Makes the members that every entity has. */
void rules_define_members(Rules *rules);
void rules_lock_currency(Rules *rules, const Currency *currency);
/* Sets a variable or an author's field, with no check. */
void rules_set(Rules *rules, Object *entity, const Property *member, Value value);

Breed *rules_add_breed(Rules *rules, Template *template);
BreedField *breed_field(const Breed *breed, const Property *member);
/* Computes the first values that it still lacks. */
void rules_complete(Rules *rules, Object *object, Value account);
/* Appends the instances of a template, in no lasting order. */
void rules_add_instances(Objects *found, const Template *template);
/* An item of a rule world by its name, or NULL. Where no q:item is declared, any name is one. */
Template *rules_item(Rules *rules, RuleFile *source, const char *name);

/* By its name; NULL if there is none. */
const BrainState *brain_find_state(const Brain *brain, Value name);
/* In a transaction. `ticks` is how long it is since the last step. */
void brain_step(Rules *rules, const Brain *brain, Object *entity, int ticks);

/* Timer handlers: F_ANSWER_AT of a player, and F_WAIT_AT of a wait. */
TimerHandler rules_answer, rules_end_wait;
/* How many runs of this code are waiting on this owner. */
size_t rules_count_waits(Rules *rules, const Code *code, const Object *owner);

/* ---- reach.c. Rules that a builder has signed, and those of a draft, are confined. ---- */

static inline bool area_is_draft(const Template *area)
{
    return area && value_as_bool(template_get(area, F_DRAFTED));
}

static inline bool code_is_confined(const Rules *rules, const Code *code)
{
    return rules->host.get && (code->builder || area_is_draft(code->source->area));
}

/* Whether the file's rules, signed by that builder or by nobody, may act in this area. */
bool reach_covers(const RuleFile *source, const char *builder, const Template *area);
bool reach_covers_place_of(const Rules *rules, const Code *code, const Object *entity);
/* For a confined run. Both fail it, if that is out of its reach. */
bool reach_allows_change(Machine *machine, const Object *entity);
bool reach_allows_statement(RuleCall *call, const Tag *tag);
/* What calls a signed function is held to that one's reach. */
void reach_spread_to_callers(RuleFile *source);

/* ---- watch.c. The first four are for when there are tracers. ---- */

void trace_beginning(Machine *machine, bool resumed);
void trace_statement(Machine *machine, const Instruction *at, const Value *args);
void trace_setting(Machine *machine, const Object *entity, const Property *member, Value value);
void trace_ending(Machine *machine, RunOutcome outcome);
/* Outside a transaction: tells of what was traced, and of failures. */
void rules_tell_builders(Rules *rules);
void rules_free_untold(Rules *rules);

static inline Breed *rules_breed(const Rules *rules, const Template *template)
{
    return map_get_id(&rules->breed_by_template, (uintptr_t) template);
}

static inline bool is_player_template(const Template *template)
{
    return template->schema->on_demand;
}

/* Whether rules can see it: its template may have left the world's file. */
static inline bool rules_knows(const Object *object)
{
    return object && !object->template->missing;
}

#endif
