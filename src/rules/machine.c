/* A run from its beginning to its end, and the calls that it makes into C. */
#include "rules.h"

#include <assert.h>

enum { FUNCTION_FUEL = 12, STATEMENT_FUEL = 150, MOST_STARVATIONS = 20 };

void machine_open(Machine *machine, Rules *rules, World *world)
{
    /* Deep enough for any frames at all. Only the pages that are used are ever touched. */
    Value *stack = mem_resize(NULL, (DEEPEST_CALLS + 2) * MOST_REGISTERS * sizeof *stack);
    *machine = (Machine){.rules = rules, .world = world, .stack = stack, .top = stack};
}

/* Newest first, so that freeing a list never recurses into those nested in it. */
static void release_made(Machine *machine)
{
    while (machine->made.count > 0)
        value_release(machine->made.items[--machine->made.count]);
}

void machine_close(Machine *machine)
{
    release_made(machine);
    array_free(&machine->made);
    array_free(&machine->pile);
    array_free(&machine->dying);
    array_free(&machine->found);
    buf_free(&machine->why);
    buf_free(&machine->text);
    buf_free(&machine->labels[0]);
    buf_free(&machine->labels[1]);
    free(machine->stack);
}

PRINTF_LIKE(3, 0)
static bool stop(Machine *machine, RunOutcome outcome, const char *format, va_list args)
{
    buf_clear(&machine->why);
    buf_vformat(&machine->why, format, args);
    machine->outcome = outcome;
    return false;
}

#define STOP(machine, outcome, format)                                                             \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    stop(machine, outcome, format, args);                                                          \
    va_end(args);                                                                                  \
    return false

bool machine_fail(Machine *machine, const char *format, ...)
{
    STOP(machine, RUN_FAILED, format);
}

bool rule_fail(RuleCall *call, const char *format, ...)
{
    STOP(call->machine, RUN_FAILED, format);
}

bool rule_refuse(RuleCall *call, const char *format, ...)
{
    STOP(call->machine, RUN_REFUSED, format);
}

bool machine_starve(Machine *machine)
{
    return machine_fail(machine, "ran out of fuel: a rule may do only so much at once");
}

static bool call_code(Machine *machine, Code *code, size_t start, const Value *args, size_t count,
                      Value *result)
{
    for (size_t i = 0; i < count; i++)
        machine->top[i] = args[i];
    if (!machine_execute(machine, code, start, machine->top, result))
        return false;
    machine_settle(machine);
    return true;
}

bool machine_call(Machine *machine, Code *code, const Value *args, Value *result)
{
    return call_code(machine, code, 0, args, code->parameters, result);
}

static void forget_stop(Machine *machine)
{
    machine->outcome = RUN_REFUSED;
    machine->stopped_in = NULL;
    buf_clear(&machine->why);
}

static RunOutcome account_for_stop(Machine *machine, Code *code)
{
    machine_empty_cache(machine, false);
    if (machine->fuel < 0) {
        int64_t tick = store_tick(machine->world->store);
        code->starvations = code->starved_at == tick ? code->starvations + 1 : 1;
        code->starved_at = tick;
    }
    if (machine->outcome == RUN_FAILED ||
        (machine->outcome == RUN_REFUSED && !(code->flags & CODE_ANSWERS))) {
        char *text = mem_format("%s:%d: %s", machine->stopped_in->source->file, machine->stopped_at,
                                buf_text(&machine->why));
        buf_clear(&machine->why);
        buf_add(&machine->why, text);
        rules_report(machine->rules, machine->stopped_in, text);
        free(text);
    }
    return machine->outcome;
}

static Object *parameter(const Value *args, int index)
{
    return index >= 0 && args[index].type == VALUE_OBJECT ? args[index].object : NULL;
}

Ending machine_resume(Machine *machine, Code *code, size_t start, const Value *kept, size_t count)
{
    /* A hook may run a rule in the midst of another's statement. They share the fuel. */
    if (machine->depth == 0) {
        release_made(machine);
        machine->fuel = code->flags & CODE_BRIEF ? BRIEF_FUEL : FUEL;
        /* Or one endless loop would cost its fuel again for each of a herd. */
        if (code->starvations >= (code->flags & CODE_BRIEF ? MOST_STARVATIONS : 1) &&
            code->flags & CODE_MANY && code->starved_at == store_tick(machine->world->store))
            return (Ending){.outcome = RUN_FAILED};
    }
    Run outer = machine->run;
    size_t pile = machine->pile.count;
    Object *self = parameter(kept, code->self_at);
    machine->run = (Run){code, parameter(kept, code->me_at), self, world_room_of(self),
                         .nesting = outer.nesting + 1};
    forget_stop(machine);
    if (machine->rules->tracers.count)
        trace_beginning(machine, start > 0);
    Ending ending = {.outcome = RUN_DONE};
    if (machine->run.nesting > DEEPEST_RUNS) {
        machine_fail(machine, "more than %d rules have set each other off", DEEPEST_RUNS);
        machine->stopped_in = code;
        machine->stopped_at = code->line;
    }
    if (machine->stopped_in || !call_code(machine, code, start, kept, count, &ending.result))
        ending.outcome = account_for_stop(machine, code);
    if (machine->rules->tracers.count)
        trace_ending(machine, ending.outcome);
    ending.is_answer = ending.outcome == RUN_UNMET ||
                       (ending.outcome == RUN_REFUSED && code->flags & CODE_ANSWERS);
    ending.passed = machine->run.passed;
    ending.vetoed = machine->run.vetoed;
    machine->run = outer;
    machine->pile.count = pile;
    machine->outcome = RUN_REFUSED;
    machine->stopped_in = NULL;
    return ending;
}

Ending machine_run(Machine *machine, Code *code, const Value *args)
{
    return machine_resume(machine, code, 0, args, code->parameters);
}

/* ---- Calls into C ---- */

static bool convert_to_whole(Value *value)
{
    if (value->type == VALUE_REAL && value->real == floor(value->real) &&
        fabs(value->real) < 0x1p63)
        *value = value_int((int64_t)value->real);
    return value->type == VALUE_INT;
}

static bool convert_to_entity(Machine *machine, Value *value, const char *who)
{
    Object *entity = machine_entity(machine, *value);
    if (!entity && value->type == VALUE_TEXT)
        return machine_fail(machine, "%s needs an entity, and none has that id", who);
    if (!entity)
        return machine_fail(machine, "%s needs an entity, not %s", who, machine_type_name(*value));
    *value = value_object(entity);
    return entity->life == OBJECT_LIVE ||
           machine_fail(machine, "%s needs an entity, and that one is gone", who);
}

bool machine_convert(Machine *machine, char letter, Value *value, const char *who)
{
    const char *wanted = NULL;
    switch (letter) {
    case 'n':
        if (value->type == VALUE_BOOL)
            value->type = VALUE_INT;
        wanted = value_is_number(*value) ? NULL : "a number";
        break;
    case 'i':
        wanted = convert_to_whole(value) ? NULL : "a whole number";
        break;
    case 't':
        if (value->type == VALUE_OBJECT)
            return machine_storable(machine, *value, value);
        if (value->type == VALUE_TEXT)
            return machine_pay(machine, value->text->length);
        wanted = "a text";
        break;
    case 'l':
        if (value->type >= VALUE_TEXT)
            return machine_items(machine, *value, value);
        wanted = "a list";
        break;
    case 'r':
        wanted = value->type == VALUE_RECORD ? NULL : "a record";
        break;
    case 'e':
        return convert_to_entity(machine, value, who);
    case 'o':
        *value = value_object(machine_entity(machine, *value));
        break;
    case 'v':
        break;
    default: /* A name, which will be looked up. */
        return value->type != VALUE_TEXT || machine_pay(machine, value->text->length);
    }
    return !wanted ||
           machine_fail(machine, "%s needs %s, not %s", who, wanted, machine_type_name(*value));
}

static bool may_change(Machine *machine, const char *who)
{
    return !(machine->run.entry->flags & CODE_READS) ||
           machine_fail(machine, "a view may change nothing, so it cannot use %s", who);
}

static RuleCall call_from(Machine *machine, RuleFile *source, Value *args)
{
    return (RuleCall){machine, machine->world, machine->rules->host.context,
                      source,  source->area,   .args = args};
}

bool machine_call_function(Machine *machine, RuleFile *source, const Instruction *at, Value *args,
                           Value *result)
{
    const RuleFunction *function = at->function;
    if (!machine_pay(machine, FUNCTION_FUEL) ||
        (function->draws && !may_change(machine, function->name)))
        return false;
    const char *letter = function->takes;
    for (size_t i = 0; i < at->c; i++) {
        letter += *letter == '|';
        if (*letter != 'v' && !machine_convert(machine, *letter, &args[i], function->name))
            return false;
        letter += letter[1] != '*';
    }
    for (size_t i = at->c; *letter; letter++)
        args[i++] = NULL_VALUE;
    if (function->sees_fields || !machine->world->tiles)
        machine_settle(machine);
    RuleCall call = call_from(machine, source, args);
    call.count = at->c;
    if (!function->run(&call))
        return false;
    *result = call.result;
    return true;
}

bool machine_call_statement(Machine *machine, RuleFile *source, const Instruction *at, Value *args,
                            Value *result)
{
    const Tag *tag = at->tag;
    assert(tag->run);
    if (!machine_pay(machine, STATEMENT_FUEL) || !may_change(machine, tag->name))
        return false;
    for (size_t i = 0; i < at->c; i++) {
        if (!(at->given >> i & 1))
            args[i] = NULL_VALUE;
        else if (tag->attributes[i].takes &&
                 !machine_convert(machine, tag->attributes[i].takes, &args[i], tag->name))
            return false;
    }
    machine_settle(machine);
    RuleCall call = call_from(machine, source, args);
    call.given = at->given;
    if (machine->rules->tracers.count)
        trace_statement(machine, at, args);
    if (code_is_confined(machine->rules, machine->run.entry) && !reach_allows_statement(&call, tag))
        return false;
    /* The rules that it set off may have used up the fuel. */
    if (!tag->run(&call) || !machine_pay(machine, 0))
        return false;
    *result = call.result;
    return true;
}

/* ---- What those calls may use ---- */

Buf *rule_why(RuleCall *call)
{
    buf_clear(&call->machine->why);
    return &call->machine->why;
}

bool rule_pay(RuleCall *call, size_t fuel)
{
    return machine_pay(call->machine, fuel);
}

bool rule_gives_new(RuleCall *call, Value result)
{
    return rule_gives(call, machine_keep(call->machine, result)) && rule_pay(call, FUNCTION_FUEL);
}

bool rule_gives_text(RuleCall *call, const char *text)
{
    return machine_text(call->machine, text, strlen(text), &call->result);
}

bool rule_gives_objects(RuleCall *call, const Objects *objects)
{
    size_t mark = call->machine->pile.count;
    array_each (object, objects)
        if (!machine_push(call->machine, value_object(*object)))
            return false;
    return machine_list(call->machine, mark, &call->result);
}

Object *rule_entity(RuleCall *call, Value value)
{
    return machine_entity(call->machine, value);
}

Object *rule_room(RuleCall *call, Value value)
{
    const Run *run = &call->machine->run;
    if (value.type == VALUE_OBJECT && value.object == run->self)
        return rule_here(call);
    return machine_place(call->machine, call->source, value).space;
}

Object *rule_self(RuleCall *call)
{
    Object *self = call->machine->run.self;
    return self && self->life == OBJECT_LIVE ? self : NULL;
}

Object *rule_here(RuleCall *call)
{
    Object *room = rule_self(call) ? world_room_of(rule_self(call)) : call->machine->run.here;
    return room && room->life == OBJECT_LIVE ? room : NULL;
}
