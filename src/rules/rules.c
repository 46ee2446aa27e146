/* The life of a world's rules, and what they keep. */
#include "reading.h"

#include "loam/base/log.h"
#include "loam/world/act.h"

#include "trigger.h"

enum { KEPT_ERRORS = 100, QUIET_TIME = 10 * SECOND };

/* Its rows also give the store the names of the fields that a brain uses. */
static const FieldSpec variables_fields[] = {
    THINKER_FIELDS,
    {F_BEGUN, "begun", FIELD_BOOL, FIELD_STATE, .help = "It has had its first values."},
};

static const Schema variables_schema = {"variables", SCHEMA_FIELDS(variables_fields)};

static const FieldSpec wait_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "wait/RULE/OWNER"},
    {F_WAIT_AT, "wait_at", FIELD_TIMER, FIELD_STATE, .help = "When the rule goes on."},
    {F_WAIT_STATE, "wait_state", FIELD_ANY, FIELD_STATE,
     .help = "The rule, its place and its variables."},
};

static const Schema wait_schema = {"wait", SCHEMA_FIELDS(wait_fields)};

void rules_add_statements(Rules *rules, const Tag *tags)
{
    array_push(&rules->tag_tables, tags);
}

void rules_add_functions(Rules *rules, const char *title, const RuleFunction *functions)
{
    array_push(&rules->function_groups, (FunctionGroup){title, functions});
}

static void add_language(Rules *rules)
{
    const Tag *const tables[] = {rules_realm_tags,       rules_area_tags,        rules_common_tags,
                                 rules_realm_statements, rules_goods_statements, rules_npc_tags};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        rules_add_statements(rules, tables[i]);
    rules_add_functions(rules, "Numbers", rules_number_functions);
    rules_add_functions(rules, "Lists and records", rules_list_functions);
    rules_add_functions(rules, "Text", rules_text_functions);
    rules_add_functions(rules, "Places and entities", rules_place_functions);
    rules_add_functions(rules, "Time, chance, goods and company", rules_world_functions);
    rules->own_tag_tables = rules->tag_tables.count;
    rules->own_function_groups = rules->function_groups.count;
}

Rules *rules_new(World *world, RuleHost host)
{
    Rules *rules = mem_new(sizeof *rules);
    Store *store = rules->store = world->store;
    rules->world = world;
    rules->host = host;
    rules->holdings = &rules->lasting;
    rules->triggers = triggers_new();
    rules->variables = store_define_kind(store, &variables_schema);
    store_begin(store);
    rules->wait = world_define_builtin(store, &wait_schema);
    store_commit(store);
    store_on_timer(store, F_WAIT_AT, rules_end_wait, rules);
    store_on_timer(store, F_ANSWER_AT, rules_answer, rules);
    machine_open(&rules->machine, rules, world);
    rules_define_members(rules);
    add_language(rules);
    return rules;
}

static void holdings_free(Holdings *holdings)
{
    array_each (constant, &holdings->constants)
        value_release(*constant);
    array_each (memory, &holdings->owned)
        free(*memory);
    array_free(&holdings->constants);
    array_free(&holdings->owned);
    map_free(&holdings->texts);
}

void source_free(RuleFile *source)
{
    array_each (code, &source->codes) {
        array_free(&(*code)->instructions);
        array_free(&(*code)->spans);
        free(*code);
    }
    array_each (name, &source->names[NAME_COMMAND].all)
        array_free(&((RuleCommand *)(*name)->thing)->params);
    for (NameSort sort = 0; sort < NAME_SORTS; sort++) {
        array_free(&source->names[sort].all);
        map_free(&source->names[sort].by_text);
    }
    if (source->variables)
        array_free(&source->variables->fields);
    array_free(&source->codes);
    array_free(&source->everies);
    array_free(&source->joins);
    array_free(&source->leaves);
    array_free(&source->attachments);
    array_free(&source->mentions);
    holdings_free(&source->holdings);
    free(source->packed);
    free(source);
}

void rules_index(Rules *rules)
{
    rules->everies.count = rules->joins.count = rules->leaves.count = 0;
    map_free(&rules->waiting_codes);
    array_each (each, &rules->sources) {
        const RuleFile *source = *each;
        array_each (every, &source->everies)
            array_push(&rules->everies, *every);
        array_each (code, &source->joins)
            array_push(&rules->joins, *code);
        array_each (code, &source->leaves)
            array_push(&rules->leaves, *code);
        array_each (code, &source->codes)
            if ((*code)->hash)
                map_put_id(&rules->waiting_codes, (*code)->hash, *code);
    }
    triggers_index(rules);
}

static void free_declarations(Rules *rules)
{
    array_each (breed, &rules->breeds) {
        array_free(&(*breed)->fields);
        array_free(&(*breed)->drops);
    }
    array_each (family, &rules->families) {
        array_free(&(*family)->breeds);
        array_free(&(*family)->deaths);
    }
    array_free(&rules->breeds);
    array_free(&rules->families);
    array_free(&rules->commands);
    array_free(&rules->everies);
    array_free(&rules->joins);
    array_free(&rules->leaves);
    map_free(&rules->breed_by_template);
    map_free(&rules->members);
    triggers_free(rules->triggers);
}

void rules_free(Rules *rules)
{
    machine_close(&rules->machine);
    free_declarations(rules);
    array_each (source, &rules->sources)
        source_free(*source);
    array_each (error, &rules->errors)
        value_release(*error);
    holdings_free(&rules->lasting);
    rules_free_untold(rules);
    array_free(&rules->sources);
    array_free(&rules->swaps);
    array_free(&rules->errors);
    map_free(&rules->waiting_codes);
    array_free(&rules->tag_tables);
    array_free(&rules->function_groups);
    map_free(&rules->targeters);
    free(rules);
}

/* ---- What they keep ---- */

void *rules_own(Rules *rules, void *memory)
{
    array_push(&rules->holdings->owned, memory);
    return memory;
}

Value rules_text(Rules *rules, const char *text)
{
    Text *known = map_get(&rules->holdings->texts, text);
    if (!known) {
        known = value_new_text(text).text;
        map_put(&rules->holdings->texts, known->bytes, known);
        array_push(&rules->holdings->constants, (Value){VALUE_TEXT, .text = known});
    }
    return (Value){VALUE_TEXT, .text = known};
}

const char *rules_word(Rules *rules, const char *text)
{
    return rules_text(rules, text).text->bytes;
}

Value rules_constant(Rules *rules, Value value)
{
    if (value.type == VALUE_TEXT) {
        Value shared = rules_text(rules, value.text->bytes);
        value_release(value);
        return shared;
    }
    for (uint32_t i = 0; value.type == VALUE_RECORD && i < value.list->count; i += 2)
        value.list->items[i] = value_retain(rules_constant(rules, value.list->items[i]));
    if (value.type > VALUE_TEXT)
        array_push(&rules->holdings->constants, value);
    return value;
}

Breed *rules_add_breed(Rules *rules, Template *template)
{
    Breed *breed = rules_own(rules, mem_new(sizeof *breed));
    *breed = (Breed){template, .index = rules->breeds.count};
    array_push(&rules->breeds, breed);
    map_put_id(&rules->breed_by_template, (uintptr_t) template, breed);
    return breed;
}

BreedField *breed_field(const Breed *breed, const Property *member)
{
    array_each (field, &breed->fields)
        if (field->member == member)
            return field;
    return NULL;
}

/* ---- Running ---- */

Ending rules_attempt(Rules *rules, Code *code, const Value *args)
{
    Savepoint savepoint = store_savepoint(rules->store);
    Ending ending = machine_run(&rules->machine, code, args);
    if (ending.outcome != RUN_DONE)
        store_rollback_to(rules->store, savepoint);
    return ending;
}

void rules_report(Rules *rules, Code *code, const char *text)
{
    if (rules->errors.count == KEPT_ERRORS) {
        value_release(rules->errors.items[0]);
        memmove(rules->errors.items, rules->errors.items + 1,
                --rules->errors.count * sizeof(Value));
    }
    array_push(&rules->errors, value_new_text(text));
    int64_t tick = store_tick(rules->store);
    if (tick >= code->quiet_until) {
        code->quiet_until = tick + store_ticks_in(rules->store, QUIET_TIME);
        log_warning("%s", text);
        if (rules->staff.minds)
            array_push(&rules->untold, (Failure){code->source->area, rules->machine.stopped_at,
                                                 mem_copy_text(text)});
    }
}

Value rules_new_errors(const Rules *rules)
{
    array_each (error, &rules->errors)
        value_retain(*error);
    return value_new_list(rules->errors.items, rules->errors.count);
}

void rules_tell_why(Rules *rules, Object *player)
{
    if (player && player->life == OBJECT_LIVE && rules->machine.why.length > 0)
        act(rules->world, "$text", .actor = player, .text = rules->machine.why.data,
            .audience = TO_ACTOR);
}

void rules_run_everies(Rules *rules)
{
    for (size_t i = 0; i < rules->everies.count; i++) {
        const Every *every = &rules->everies.items[i];
        if (store_tick(rules->store) % store_ticks_in(rules->store, every->interval) == 0) {
            store_begin(rules->store);
            rules_attempt(rules, every->code, NULL);
            store_commit(rules->store);
        }
    }
}

void rules_greet(Rules *rules, Object *player, Value account)
{
    npc_cut_off(rules, player);
    array_each (join, &rules->joins)
        if (reach_covers_place_of(rules, *join, player))
            rules_attempt(rules, *join, (Value[]){value_object(player), account});
}

void rules_join(Rules *rules, Object *player)
{
    rules_greet(rules, player, NULL_VALUE);
}

void rules_leave(Rules *rules, Object *player)
{
    array_each (leave, &rules->leaves)
        if (reach_covers_place_of(rules, *leave, player))
            rules_attempt(rules, *leave, (Value[]){value_object(player)});
}
