/* What both kinds of world declare: variables, functions, quests, commands and timers. */
#include "reading.h"

#include "loam/world/quest.h"

void declare_first_value(Reading *reading, const Node *node, Breed *breed, const Property *member,
                         const char *text)
{
    Value value = NULL_VALUE;
    if (!text || compile_constant(reading->rules, text, &value)) {
        store_template_set(reading->rules->store, breed->template, member->field, value);
        return;
    }
    Code *first = compile_text(reading, node, value_as_text(member->key), text, ATTRIBUTE_VALUE,
                               (Scope){breed->family ? "it|me, account" : "_, account",
                                       breed->family != NULL, breed, .name = "start"});
    breed_field(breed, member)->first = first;
    if (reading->world == IN_AREAS)
        reading_error(reading, node, "the first value of an area's variable must be a constant");
}

void rules_complete(Rules *rules, Object *object, Value account)
{
    const Breed *breed = rules_breed(rules, object->template);
    for (size_t i = 0; breed && i < breed->fields.count && object->life == OBJECT_LIVE; i++) {
        const BreedField *field = &breed->fields.items[i];
        if (!field->first || slots_find(&object->fields, field->member->field))
            continue;
        Ending ending =
            rules_attempt(rules, field->first, (Value[]){value_object(object), account});
        Value value;
        if (ending.outcome == RUN_DONE && object->life == OBJECT_LIVE &&
            machine_storable(&rules->machine, ending.result, &value))
            rules_set(rules, object, field->member, value);
    }
}

static void declare_variable(Reading *reading, const Node *node)
{
    Rules *rules = reading->rules;
    RuleFile *source = reading->source;
    const char *name = node_text(node, "name");
    if (!name)
        return;
    if (!name_is_ident(name) || strchr(name, '-')) {
        reading_error(reading, node,
                      "outside a block, name= of q:set is a plain name, not \"%.80s\"", name);
        return;
    }
    if (!source->variables) {
        Template *template = store_add_template(rules->store, rules->variables,
                                                template_key(source->area), NULL, NULL, 0);
        source->variables =
            reading->world == IN_REALM
                ? rules_add_breed(rules, template)
                : rules_own(rules, mem_copy(&(Breed){.template = template}, sizeof(Breed)));
    }
    Property *member = rules_new_variable(rules, name);
    if (reading_declare(reading, node, NAME_VARIABLE, name, member))
        array_push(&source->variables->fields, (BreedField){.member = member});
}

static Scope function_scope(const Node *node)
{
    return (Scope){node_text(node, "params"), .name = node_text(node, "name"),
                   .flags = CODE_CALLED};
}

static void declare_quest(Reading *reading, const Node *node)
{
    Rules *rules = reading->rules;
    const char *name = node_text(node, "name");
    if (!name)
        return;
    Slot fields[4] = {{F_LEVEL, value_int(node_int(node, "level"))}};
    const struct {
        FieldId field;
        const char *attribute;
    } texts[] = {{F_NAME, "title"}, {F_GOAL, "goal"}, {F_REWARD, "reward"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = node_text(node, texts[i].attribute);
        fields[i + 1] = (Slot){texts[i].field, value_new_text(text ? text : "")};
    }
    Buf key = {0};
    buf_format(&key, "%s:", template_key(reading->source->area));
    (reading->world == IN_AREAS ? text_add_lower : buf_add)(&key, name);
    Template *quest = store_add_template(rules->store, rules->world->quests, key.data,
                                         reading->source->area, fields, COUNT_OF(fields));
    buf_free(&key);
    if (reading_declare(reading, node, NAME_QUEST, name, quest) && !quest)
        reading_error(reading, node, "the area has another quest \"%s\"", name);
}

void declare_names(Reading *reading, const Node *parent)
{
    nodes_each (node, parent, "q:set")
        declare_variable(reading, node);
    nodes_each (node, parent, "q:function")
        if (node_text(node, "name"))
            reading_declare(reading, node, NAME_FUNCTION, node_text(node, "name"),
                            compile_declare(reading, node, function_scope(node)));
    nodes_each (node, parent, "q:quest")
        declare_quest(reading, node);
}

/* ---- Blocks ---- */

static void check_goals(Reading *reading, const Node *node, const char *text)
{
    Buf error = {0};
    Goals goals = {0};
    if (!quest_read_goals(text, &goals, &error))
        reading_error(reading, node, "%s", error.data);
    else if (reading->world == IN_REALM && (goals.count > 1 || goals.items[0].is_deed))
        reading_error(reading, node,
                      "a rule world's quest has one goal: kill:Kind:n or bring:item:n");
    array_each (goal, &goals)
        if (!goal->is_deed)
            reading_expect(reading, node, true,
                           goal->brings                 ? 'I'
                           : reading->world == IN_REALM ? 'K'
                                                        : 'E',
                           goal->what);
    array_free(&goals);
    buf_free(&error);
}

static void check_reward(Reading *reading, const Node *node, const char *reward_text)
{
    Rules *rules = reading->rules;
    Buf error = {0};
    Reward reward = {0};
    /* Where any name is an item, it becomes one by being asked for. */
    for (const char *rest = reward_text; list_next(&rest, &error);)
        if (text_begins(error.data, "item:") &&
            strtok_r(error.data + strlen("item:"), " :", &(char *){0}))
            rules_item(rules, reading->source, error.data + strlen("item:"));
    buf_clear(&error);
    if (!quest_read_reward(rules->world, reward_text, reading->source->area, &reward, &error))
        reading_error(reading, node, "%s", error.data);
    array_each (part, &reward) {
        reading_mention(reading, node, part->good.item, true);
        const Property *member =
            *part->field && reading->hero ? rules_member(rules, part->field) : NULL;
        if (member && (member->changed_by || !breed_field(reading->hero, member)))
            reading_error(reading, node,
                          "\"%s\" in the reward is no currency, item or field of the hero",
                          part->field);
    }
    array_free(&reward);
    buf_free(&error);
}

RuleCommand *declare_command(Reading *reading, const Node *node, const char *name,
                             const char *params)
{
    Rules *rules = reading->rules;
    RuleCommand *command = rules_own(rules, mem_new(sizeof *command));
    if (!name || !reading_declare(reading, node, NAME_COMMAND, name, command))
        return NULL;
    command->name = rules_word(rules, name);
    Buf param = {0};
    while (list_next(&params, &param))
        array_push(&command->params, rules_word(rules, param.data));
    buf_free(&param);
    command->required = command->params.count;
    if (reading->world == IN_REALM)
        array_push(&rules->commands, command);
    return command;
}

bool rules_offer(Rules *rules, RuleCommand *command)
{
    return command->by_npc || rules->host.offer(rules->host.context, command, command->word,
                                                command->usage, command->help);
}

static void offer_command(Reading *reading, const Node *node, RuleCommand *command)
{
    Rules *rules = reading->rules;
    Buf usage = {0}, word = {0};
    array_each (param, &command->params)
        buf_format(&usage, "%s%s", usage.length ? " " : "", *param);
    for (size_t at = 0; at < usage.length; at++)
        text_capitalize(&usage, at);
    text_add_lower(&word, command->name);
    command->word = rules_word(rules, word.data);
    command->usage = usage.length ? rules_word(rules, usage.data) : NULL;
    command->help = rules_word(rules, node_text(node, "help"));
    if (!rules_offer(rules, command))
        reading_error(reading, node,
                      "the game has a command \"%s\" already. To take it over in one "
                      "place, use a q:on with event=\"command\"",
                      command->name);
    buf_free(&usage);
    buf_free(&word);
}

static void read_command(Reading *reading, const Node *node, unsigned waits)
{
    const char *name = node_text(node, "name"), *params = node_text(node, "params");
    bool in_realm = reading->world == IN_REALM, by_npc = node_text(node, "by");
    RuleCommand *command = declare_command(reading, node, name, params);
    char *all = mem_format("%s, %s, %s", in_realm ? "me" : "me|self|actor", params ? params : "",
                           by_npc ? "npc" : "");
    Code *code =
        compile_block(reading, node, (Scope){all, 1, .name = name, .flags = CODE_ANSWERS | waits});
    free(all);
    if (!command)
        return;
    command->code = code;
    command->limit = node_rate(node, "limit");
    command->by_npc = by_npc;
    command->predict = in_realm && node_int(node, "predict");
    if (!in_realm)
        offer_command(reading, node, command);
}

/* The attribute "params" was wrong, so its names would all be reported again as unknown. */
static bool has_wrong_params(const Node *node)
{
    const NodeAttribute *params = node_attribute(node, "params");
    return params && params->wrong;
}

void declare_blocks(Reading *reading, const Node *parent)
{
    RuleFile *source = reading->source;
    bool in_realm = reading->world == IN_REALM;
    unsigned waits = in_realm ? 0 : CODE_WAITS;
    nodes_each (node, parent, "q:set") {
        const char *name = node_text(node, "name");
        const Property *member = name ? source_find(source, NAME_VARIABLE, name) : NULL;
        if (member)
            declare_first_value(reading, node, source->variables, member, node_text(node, "value"));
    }
    nodes_each (node, parent, "q:quest") {
        if (node_text(node, "goal"))
            check_goals(reading, node, node_text(node, "goal"));
        if (node_text(node, "reward"))
            check_reward(reading, node, node_text(node, "reward"));
    }
    nodes_each (node, parent, "q:function") {
        const char *name = node_text(node, "name");
        Code *code = name ? source_find(source, NAME_FUNCTION, name) : NULL;
        if (code && code->instructions.count == 0 && !has_wrong_params(node))
            compile_block_into(reading, code, node, function_scope(node));
    }
    nodes_each (node, parent, "q:command")
        if (!has_wrong_params(node))
            read_command(reading, node, waits);
    nodes_each (node, parent, "q:every") {
        Every every = {node_int(node, "interval"),
                       compile_block(reading, node, (Scope){.flags = waits})};
        array_push(&source->everies, every);
    }
    nodes_each (node, parent, "q:on-join") {
        Code *code = compile_block(
            reading, node, (Scope){in_realm ? "me, account" : "me|self|actor", 1, .flags = waits});
        array_push(&source->joins, code);
    }
    nodes_each (node, parent, "q:on-leave") {
        Code *code =
            compile_block(reading, node, (Scope){in_realm ? "me" : "me|self|actor", .entities = 1});
        array_push(&source->leaves, code);
    }
}
