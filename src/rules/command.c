/* A player's command, from its arguments to its run; and the commands that need no q:command. */
#include "expr.h"
#include "rules.h"

#include "loam/base/text.h"
#include "loam/world/social.h"

enum { DEEPEST_ARGUMENT = 16 };

/* Texts lose what a terminal would obey. False for what cannot be mended so. */
static bool new_cleaned(Value value, int depth, Value *clean)
{
    if (value.type == VALUE_TEXT && !text_is_clean(value.text->bytes, value.text->length)) {
        Buf text = {0};
        text_add_clean(&text, value.text->bytes, value.text->length);
        *clean = value_new_bytes(text.data, text.length);
        buf_free(&text);
        return true;
    }
    if (value.type <= VALUE_TEXT) {
        *clean = value_retain(value);
        return true;
    }
    bool fits = depth < DEEPEST_ARGUMENT;
    *clean = value_new_list(value.list->items, value.list->count);
    clean->type = value.type;
    for (uint32_t i = 0; i < value.list->count; i++) {
        Value *item = &clean->list->items[i];
        *item = NULL_VALUE;
        fits = fits && new_cleaned(value.list->items[i], depth + 1, item) &&
               (value.type == VALUE_LIST || i % 2 || value_equal(*item, value.list->items[i]));
    }
    return fits;
}

static bool refuse_arguments(const RuleCommand *command, Buf *reason)
{
    buf_format(reason, "%s takes %s", command->name, command->params.count ? "" : "no arguments");
    array_each (param, &command->params)
        buf_format(reason, "%s%s", param == command->params.items ? "" : ", ", *param);
    return buf_fail(reason, ".");
}

static bool read_arguments(const RuleCommand *command, Value args, Value *values, Buf *reason)
{
    size_t found = 0;
    for (size_t i = 0; i < command->params.count; i++) {
        size_t at = 0, count = args.type == VALUE_RECORD ? value_count(args) : 0;
        while (at < count && strcmp(value_key_at(args, at), command->params.items[i]) != 0)
            at++;
        if (at == count && i < command->required) {
            buf_format(reason, "The argument %s is missing: ", command->params.items[i]);
            return refuse_arguments(command, reason);
        }
        if (at < count && !new_cleaned(value_at(args, at), 0, &values[i]))
            return buf_fail(reason, "The argument %s is nested too deep, or has an odd key.",
                            command->params.items[i]);
        found += at < count;
    }
    if (args.type == VALUE_NULL || (args.type == VALUE_RECORD && found == value_count(args)))
        return true;
    buf_add(reason, "An argument is unknown: ");
    return refuse_arguments(command, reason);
}

static bool is_in_time(Rules *rules, const RuleCommand *command, Object *player, Buf *reason)
{
    Millis wait =
        command->limit.count ? world_use(rules->world, player, command->name, command->limit) : 0;
    if (wait == 0)
        return true;
    buf_add(reason, "Too fast. Wait ");
    duration_add_words(reason, wait);
    return buf_fail(reason, ".");
}

static bool run_block(Rules *rules, const RuleCommand *command, const Value *values, Buf *reason)
{
    if (!rules_command_reaches(rules, command, values[0].object))
        return buf_fail(reason, "That does nothing here.");
    RunOutcome outcome = machine_run(&rules->machine, command->code, values).outcome;
    return outcome == RUN_DONE ||
           buf_fail(reason, "%s%s", outcome == RUN_FAILED ? "The rule failed at " : "",
                    buf_text(&rules->machine.why));
}

bool rules_command_by(Rules *rules, const RuleCommand *command, Object *player, Object *npc,
                      Value args, Buf *reason)
{
    Value *values = mem_new((command->params.count + 2) * sizeof *values);
    values[0] = value_object(player);
    values[command->params.count + 1] = value_object(npc);
    bool done = read_arguments(command, args, values + 1, reason) &&
                is_in_time(rules, command, player, reason);
    if (done && command->built_in)
        done = command->built_in(rules, player, values + 1, reason);
    else if (done)
        done = run_block(rules, command, values, reason);
    for (size_t i = 0; i < command->params.count; i++)
        value_release(values[i + 1]);
    free(values);
    return done;
}

bool rules_command(Rules *rules, const RuleCommand *command, Object *player, Value args,
                   Buf *reason)
{
    return rules_command_by(rules, command, player, NULL, args, reason);
}

bool rules_type_command(Rules *rules, const RuleCommand *command, Object *player, const char *words,
                        Buf *reason)
{
    ARRAY(Value) pairs = {0};
    for (size_t i = 0; i < command->params.count && *words; i++) {
        size_t length = i + 1 < command->params.count ? strcspn(words, " ") : strlen(words);
        Value word = value_new_bytes(words, length), number;
        words += length + strspn(words + length, " ");
        array_push(&pairs, value_new_text(command->params.items[i]));
        array_push(&pairs,
                   expr_read_number(word.text->bytes, &number) ? number : value_retain(word));
        value_release(word);
    }
    Value args = value_new_record(pairs.items, pairs.count / 2);
    array_free(&pairs);
    bool done = !*words && value_count(args) == command->params.count &&
                rules_command(rules, command, player, args, reason);
    value_release(args);
    return done;
}

/* ---- Chat, parties and trades ---- */

static Object *other_player(Rules *rules, Value who)
{
    Object *player = world_labelled(rules->world, value_as_text(who));
    return player ? player : world_player_named(rules->world, value_as_text(who));
}

static bool is_line(Value text, Buf *why)
{
    return text.type == VALUE_TEXT || buf_fail(why, "A line of chat is a text.");
}

static bool chat_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return is_line(args[1], why) &&
           chat_say(rules->world, player, value_as_text(args[0]), value_as_text(args[1]), why);
}

static bool whisper_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return is_line(args[1], why) && chat_whisper(rules->world, player, other_player(rules, args[0]),
                                                 value_as_text(args[1]), why);
}

static bool invite_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return party_invite(rules->world, player, other_player(rules, args[0]), why);
}

static bool accept_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return party_accept(rules->world, player, other_player(rules, args[0]), why);
}

static bool leave_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    (void)args;
    return party_leave(rules->world, player, why);
}

static bool offer_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return trade_offer(rules->world, player, other_player(rules, args[0]), args[1], args[2], why);
}

static bool agree_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return trade_accept(rules->world, player, other_player(rules, args[0]), why);
}

static bool cancel_run(Rules *rules, Object *player, const Value *args, Buf *why)
{
    return trade_cancel(rules->world, player, other_player(rules, args[0]), why);
}

const BuiltInCommand rules_chat_commands[] = {{"chat", "channel, text", 2, chat_run}, {0}};
const BuiltInCommand rules_whisper_commands[] = {{"whisper", "to, text", 2, whisper_run}, {0}};

const BuiltInCommand rules_party_commands[] = {
    {"party-invite", "who", 1, invite_run},
    {"party-accept", "who", 1, accept_run},
    {"party-leave", "", 0, leave_run},
    {0},
};

const BuiltInCommand rules_trade_commands[] = {
    {"trade-offer", "who, gold, items", 1, offer_run},
    {"trade-accept", "who", 1, agree_run},
    {"trade-cancel", "who", 1, cancel_run},
    {0},
};
