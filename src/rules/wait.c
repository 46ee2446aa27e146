/* A rule that waits is an object with a timer, so it is undone, saved and restored like any. Its
 * state is [the code's hash, where it goes on, its registers]. */
#include "rules.h"

enum { MOST_WAITS = 100, WAIT_FUEL = 500 };
#define LONGEST_WAIT (365.0 * DAY)

static char *new_tag(const Code *code, const Object *owner)
{
    return mem_format("wait/%llx/%llu", (unsigned long long)code->hash,
                      (unsigned long long)(owner ? owner->id : 0));
}

size_t rules_count_waits(Rules *rules, const Code *code, const Object *owner)
{
    if (!code->hash)
        return 0;
    char *tag = new_tag(code, owner);
    size_t count = 0;
    for (const Object *wait = store_tagged(rules->store, tag); wait; wait = wait->next_tagged)
        count++;
    free(tag);
    return count;
}

bool machine_suspend(Machine *machine, Code *code, size_t start, const Value *kept, size_t count,
                     Value time)
{
    Store *store = machine->world->store;
    const Object *owner = machine->run.self;
    if (!value_is_number(time) || value_to_real(time) < 0 || value_to_real(time) > LONGEST_WAIT)
        return machine_fail(machine, "q:wait needs a time from 0 to a year");
    if (owner && owner->life != OBJECT_LIVE)
        return true;
    if (rules_count_waits(machine->rules, code, owner) >= MOST_WAITS)
        return machine_fail(machine, "%d runs of this rule are waiting already", MOST_WAITS);
    size_t mark = machine->pile.count;
    array_push(&machine->pile, value_int((int64_t)code->hash));
    array_push(&machine->pile, value_int((int64_t)start));
    for (size_t i = 0; i < count; i++)
        array_push(&machine->pile, kept[i]);
    Value state;
    if (!machine_pay(machine, WAIT_FUEL) || !machine_list(machine, mark, &state) ||
        !machine_keepable(machine, state, &state))
        return false;
    Object *wait = store_create(store, machine->rules->wait, NULL);
    char *tag = new_tag(code, owner);
    store_set_text(store, wait, F_TAG, tag);
    free(tag);
    store_set(store, wait, F_WAIT_STATE, state);
    store_start_timer(store, wait, F_WAIT_AT, (Millis)value_to_real(time));
    return true;
}

static Value new_with_entities(const Store *store, Value value)
{
    Value id = value_member(value, RULES_NULL);
    if (id.type == VALUE_INT)
        return value_object(store_object(store, (ObjectId)id.integer));
    if (value.type <= VALUE_TEXT)
        return value_retain(value);
    Value copy = value_new_list(value.list->items, value.list->count);
    copy.type = value.type;
    for (uint32_t i = 0; i < value.list->count; i++)
        copy.list->items[i] = new_with_entities(store, value.list->items[i]);
    return copy;
}

/* NULL if the rule has changed, or its owner is gone. */
static Code *code_to_resume(const Rules *rules, Value state)
{
    if (state.type != VALUE_LIST || value_count(state) < 2)
        return NULL;
    Code *code = map_get_id(&rules->waiting_codes, (uint64_t)value_as_int(value_at(state, 0)));
    size_t wait_at = (size_t)value_as_int(value_at(state, 1)) - 1;
    if (!code || wait_at >= code->instructions.count)
        return NULL;
    const Instruction *wait = &code->instructions.items[wait_at];
    bool fits = wait->operation == OP_WAIT && (size_t)wait->a / REGISTER == value_count(state) - 2;
    return fits && (code->self_at < 0 ||
                    value_at(state, 2 + (size_t)code->self_at).type == VALUE_OBJECT)
               ? code
               : NULL;
}

void rules_drop_waits(Rules *rules)
{
    Objects dropped = {0};
    for (Object *wait = rules->wait->first_instance; wait; wait = wait->next_instance) {
        Value state = object_get(wait, F_WAIT_STATE);
        if (value_count(state) == 0 ||
            !map_get_id(&rules->waiting_codes, (uint64_t)value_as_int(value_at(state, 0))))
            array_push(&dropped, wait);
    }
    objects_sort(&dropped);
    array_each (wait, &dropped)
        store_destroy(rules->store, *wait);
    array_free(&dropped);
}

void rules_end_wait(void *context, Object *wait)
{
    Rules *rules = context;
    Value state = new_with_entities(rules->store, object_get(wait, F_WAIT_STATE));
    store_destroy(rules->store, wait);
    Code *code = code_to_resume(rules, state);
    if (code) {
        const Value *kept = state.list->items + 2;
        Savepoint savepoint = store_savepoint(rules->store);
        Ending ending = machine_resume(&rules->machine, code, (size_t)value_at(state, 1).integer,
                                       kept, value_count(state) - 2);
        if (ending.outcome != RUN_DONE)
            store_rollback_to(rules->store, savepoint);
        if (ending.is_answer && code->me_at >= 0 && kept[code->me_at].type == VALUE_OBJECT)
            rules_tell_why(rules, kept[code->me_at].object);
    }
    value_release(state);
}
