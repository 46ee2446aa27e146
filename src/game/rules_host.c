/* What area rules ask of the text game: its fields, and a place among its commands. */
#include "dispatch.h"
#include "rules_parts.h"

#include "loam/game/combat.h"
#include "loam/rules/revise.h"

/* ---- Fields ---- */

static bool is_among(FieldId field, const FieldId *fields)
{
    while (*fields && *fields != field)
        fields++;
    return *fields;
}

/* A player's tells, drafts and aliases are no builder's business. */
static bool is_private(const Object *object, const FieldSpec *spec)
{
    static const FieldId open[] = {F_SKILLS, F_STANDINGS, 0};
    return is_player(object) &&
           (spec->id == F_ACCOUNT || (spec->type == FIELD_ANY && !is_among(spec->id, open)));
}

static Value get_field(void *game, Object *object, FieldId field)
{
    const FieldSpec *spec = kind_spec(object->template->kind, field);
    if ((field == F_VITALITY || field == F_VITALITY_MAX) && object->life == OBJECT_LIVE)
        combat_vitality(game, object);
    Value value = is_private(object, spec) ? NULL_VALUE : object_get(object, field);
    if (value.type != VALUE_NULL)
        return value;
    return field == F_COUNT           ? value_int(1)
           : spec->type == FIELD_INT  ? value_int(0)
           : spec->type == FIELD_BOOL ? value_bool(false)
                                      : value;
}

static bool may_set(const Object *object, const FieldSpec *spec)
{
    static const FieldId of_players[] = {F_ESSENCE,   F_STAMINA,  F_WILLPOWER, F_LEVEL,
                                         F_POSTURE,   F_PRETITLE, F_POSTTITLE, F_FULLNESS,
                                         F_HYDRATION, 0};
    static const FieldId settled[] = {F_NUM, F_STACKS, F_CAPACITY, 0};
    if (spec->id == F_VITALITY)
        return true;
    if (is_player(object))
        return is_among(spec->id, of_players);
    return !(spec->flags & FIELD_STATE) && spec->type <= FIELD_DURATION &&
           !is_among(spec->id, settled);
}

static bool set_field(void *context, Object *object, FieldId field, Value value)
{
    Game *game = context;
    if (!may_set(object, kind_spec(object->template->kind, field)))
        return false;
    /* To take the last of someone's vitality is for q:harm, which sees to the death. */
    for (size_t i = 0; i < COUNT_OF(vitals); i++)
        if (field == vitals[i].field && is_person(object))
            value = value_int(
                max_int(field == F_VITALITY,
                        min_int(value_as_int(value), get_field(game, object, field + 1).integer)));
    store_set(game->store, object, field, value);
    if (field == F_LEVEL)
        figures_refresh(game, object);
    return true;
}

static bool can_walk(void *game, Object *mob)
{
    (void)game;
    return !is_fighting(mob) && !is_busy(mob) && !is_unconscious(mob) && !is_asleep(mob);
}

/* ---- Commands ---- */

static Outcome command_run(Call *call)
{
    Buf reason = {0};
    Outcome outcome =
        rules_type_command(call->game->rules, call->context, call->actor, call->args, &reason)
            ? DONE
        : reason.length > 0 ? refuse(call, "%s", reason.data)
                            : refuse_with_usage(call);
    buf_free(&reason);
    return outcome;
}

/* Outside a builder's areas, the word means what it would without their command. */
static bool command_yields(const Call *call)
{
    return !rules_command_reaches(call->game->rules, call->context, call->actor);
}

static bool offer(void *context, RuleCommand *rule, const char *name, const char *usage,
                  const char *help)
{
    Game *game = context;
    if (command_is_taken(game, name))
        return false;
    Command *command = rules_own(game->rules, mem_new(sizeof *command));
    *command = (Command){name,         .usage = usage,     .group = "This world",
                         .help = help, .run = command_run, .yields = command_yields};
    game_add_command(game, command, rule);
    return true;
}

static void withdraw(void *game, const RuleCommand *rule)
{
    dispatcher_remove_command(game, rule);
}

/* An admin is a builder of every area, and so hears only of the one that they are in. */
static bool minds(void *game, const Object *player, const Template *area)
{
    (void)game;
    int64_t rank = object_int(player, F_RANK);
    return (rank >= ROLE_BUILDER && area_has_builder(area, object_text(player, F_NAME))) ||
           (rank >= ROLE_ADMIN && player->holder && player->holder->template->area == area);
}

static Outcome rulelog_run(Call *call)
{
    Value errors = rules_new_errors(call->game->rules);
    Buf *out = reply_begin(call);
    if (value_count(errors) == 0)
        buf_add(out, "No rule has failed since the game started.");
    for (size_t i = 0; i < value_count(errors); i++)
        buf_format(out, "%s%s", i ? "\n" : "The latest failures, oldest first:\n",
                   value_as_text(value_at(errors, i)));
    value_release(errors);
    return reply_send(call);
}

const Command rulelog_command = {
    "rulelog",
    .group = "Staff",
    .help = "Lists the latest failures of rules, each with its file and line.",
    .run = rulelog_run,
    .role = ROLE_BUILDER,
    .needs = NEEDS_NOTHING};

void area_rules_open(Game *game)
{
    game->rules = rules_new(game->world, (RuleHost){game, get_field, set_field, can_walk, offer});
    rules_open_to_builders(game->rules, (RuleStaff){withdraw, minds});
    rules_add_statements(game->rules, area_statements);
    rules_add_functions(game->rules, "Rooms, people and things", area_functions);
    rules_add_statements(game->rules, quest_statements);
    rules_add_functions(game->rules, "Quests and deeds", quest_functions);
}
