/* Brains: how they are read, and one step of one. */
#include "reading.h"

/* ---- Reading ---- */

const BrainState *brain_find_state(const Brain *brain, Value name)
{
    for (size_t i = 0; i < brain->state_count; i++)
        if (value_equal(brain->states[i].name, name))
            return &brain->states[i];
    return NULL;
}

static const BrainState *read_next_state(Reading *reading, const Brain *brain, const Node *node,
                                         const char *attribute)
{
    Suggestion suggestion = {.typed = node_text(node, attribute)};
    if (!suggestion.typed)
        return brain->initial;
    const BrainState *state = brain_find_state(brain, rules_text(reading->rules, suggestion.typed));
    for (size_t i = 0; !state && i < brain->state_count; i++)
        suggestion_offer(&suggestion, value_as_text(brain->states[i].name));
    if (!state)
        reading_unknown(reading, node, true, "q:state", &suggestion);
    return state;
}

static void read_state(Reading *reading, const Brain *brain, BrainState *state, const Node *node,
                       const Breed *breed)
{
    Scope scope = {reading->world == IN_REALM ? "it" : "it|self", 1, breed, "brain",
                   .flags = CODE_MANY | (reading->world == IN_REALM ? CODE_BRIEF : 0)};
    state->doing = (Doing)node_int(node, "do");
    state->within = node_int(node, "within");
    state->lasts = node_int(node, "for");
    state->then = read_next_state(reading, brain, node, "then");
    state->target = compile_attribute(reading, node, "target", scope);
    state->from = compile_attribute(reading, node, "from", scope);
    if (state->doing == DO_CHASE && !state->target)
        reading_warning(reading, node, "with no target=, it chases whom its `target` field names");
    if (state->doing == DO_FLEE && !state->from)
        reading_error(reading, node, "do=\"flee\" needs from=");
    if (node_attribute(node, "then") && !node_attribute(node, "for"))
        reading_error(reading, node, "then= needs for=");
    state->transitions =
        rules_own(reading->rules, mem_new((node->children.count + 1) * sizeof(Transition)));
    nodes_each (when, node, "q:when")
        state->transitions[state->transition_count++] =
            (Transition){compile_attribute(reading, when, "condition", scope),
                         read_next_state(reading, brain, when, "become")};
    if (state->transition_count < node->children.count)
        state->body = compile_block(reading, node, scope);
}

const Brain *declare_brain(Reading *reading, const Node *node, const Breed *breed)
{
    Rules *rules = reading->rules;
    Brain *brain = rules_own(rules, mem_new(sizeof *brain));
    brain->states = rules_own(rules, mem_new((node->children.count + 1) * sizeof *brain->states));
    if (node->children.count == 0 || node->children.count > MOST_PARTS) {
        reading_error(reading, node, "q:brain holds from 1 to %d q:state tags", MOST_PARTS);
        brain->initial = brain->states;
        return brain;
    }
    nodes_each (state, node, "q:state") {
        Value name = rules_text(rules, node_text(state, "name") ? node_text(state, "name") : "");
        if (name.text->length > 0 && brain_find_state(brain, name))
            reading_error(reading, state, "the brain has another state \"%s\"", name.text->bytes);
        if (node_int(state, "initial") && brain->initial)
            reading_error(reading, state, "the brain has another initial state");
        else if (node_int(state, "initial"))
            brain->initial = &brain->states[brain->state_count];
        brain->states[brain->state_count++].name = name;
    }
    brain->initial = brain->initial ? brain->initial : brain->states;
    size_t index = 0;
    nodes_each (state, node, "q:state")
        read_state(reading, brain, &brain->states[index++], state, breed);
    return brain;
}

/* ---- Stepping ---- */

typedef struct {
    Rules *rules;
    Object *entity;
    const BrainState *state;
    Object *target;
    bool stopped; /* A rule has failed, or has removed the entity. */
} Step;

static Value ask(Step *step, Code *code)
{
    if (!code || step->stopped)
        return NULL_VALUE;
    Ending ending = rules_attempt(step->rules, code, (Value[]){value_object(step->entity)});
    step->stopped = ending.outcome != RUN_DONE || step->entity->life != OBJECT_LIVE;
    return step->stopped ? NULL_VALUE : ending.result;
}

static void keep_target(Step *step)
{
    Rules *rules = step->rules;
    Buf *label = &rules->machine.labels[0];
    buf_clear(label);
    if (step->target)
        world_add_label(label, rules->world, step->target);
    if (strcmp(value_as_text(rules_get(step->entity, rules->target->field)), buf_text(label)) == 0)
        return;
    Value id = value_new_text(buf_text(label));
    rules_set(rules, step->entity, rules->target, id);
    value_release(id);
}

static void aim(Step *step)
{
    Machine *machine = &step->rules->machine;
    if (step->state->target) {
        step->target = machine_entity(machine, ask(step, step->state->target));
        if (!step->stopped)
            keep_target(step);
    } else if (step->state->doing == DO_CHASE) {
        step->target = machine_entity(machine, rules_get(step->entity, step->rules->target->field));
    }
}

static void become(Step *step, const BrainState *next)
{
    Rules *rules = step->rules;
    bool drops_target = step->state->target && !next->target;
    step->state = next;
    step->target = NULL;
    rules_set(rules, step->entity, rules->state, next->name);
    store_set(rules->store, step->entity, F_BRAIN_UNTIL, NULL_VALUE);
    if (drops_target)
        keep_target(step);
    aim(step);
}

static const BrainState *next_state(Step *step)
{
    const BrainState *state = step->state;
    for (size_t i = 0; i < state->transition_count; i++)
        if (value_is_true(ask(step, state->transitions[i].condition)))
            return state->transitions[i].become;
    if (!state->lasts || step->stopped)
        return NULL;
    int64_t until = object_int(step->entity, F_BRAIN_UNTIL);
    return until && until <= store_tick(step->rules->store) ? state->then : NULL;
}

static Place home_of(Step *step)
{
    World *world = step->rules->world;
    Place home = place_read(world, object_get(step->entity, F_BRAIN_HOME));
    if (home.space)
        return home;
    Value here = place_new_value(world, place_of(step->entity));
    store_set(world->store, step->entity, F_BRAIN_HOME, here);
    value_release(here);
    return place_of(step->entity);
}

static void walk(Step *step, int ticks)
{
    Rules *rules = step->rules;
    World *world = rules->world;
    const BrainState *state = step->state;
    Object *entity = step->entity;
    if (state->doing == DO_STAND || !move_is_ready(world, entity) ||
        object_int(entity, F_TRAVEL_AT) ||
        (rules->host.can_walk && !rules->host.can_walk(rules->host.context, entity)))
        return;
    if (state->doing == DO_CHASE) {
        move_towards(world, entity, place_of(step->target));
    } else if (state->doing == DO_FLEE) {
        Place from = machine_place(&rules->machine, state->from->source, ask(step, state->from));
        if (!step->stopped)
            move_away(world, entity, from);
    } else {
        /* It has one chance to set off for each tick that has passed. */
        Place home = home_of(step);
        for (int i = 0; i < ticks && entity->life == OBJECT_LIVE; i++)
            move_wander(world, entity, home, state->within);
    }
}

void brain_step(Rules *rules, const Brain *brain, Object *entity, int ticks)
{
    Store *store = rules->store;
    const BrainState *saved = brain_find_state(brain, object_get(entity, rules->state->field));
    Step step = {rules, entity, .state = saved ? saved : brain->initial};
    aim(&step);
    const BrainState *next = next_state(&step);
    if (next)
        become(&step, next);
    if (!step.stopped && step.state->lasts && !object_int(entity, F_BRAIN_UNTIL))
        store_set_int(store, entity, F_BRAIN_UNTIL,
                      store_tick(store) + store_ticks_in(store, step.state->lasts));
    ask(&step, step.state->body);
    if (!step.stopped)
        walk(&step, ticks);
}
