/* NPCs: they are asked, are seen to think, and answer with a line of their fallback. */
#include "reading.h"

#include "loam/world/news.h"

enum { THINKING_TIME = 300, MOST_ASKERS = 100 };

/* `text` may be null. */
static void tell_around(Rules *rules, const char *name, Object *npc, Object *asker, Value text)
{
    World *world = rules->world;
    Value pairs[] = {value_retain(rules_text(rules, "npc")),
                     world_new_label(world, npc),
                     value_retain(rules_text(rules, "who")),
                     world_new_label(world, asker),
                     text.type ? value_retain(rules_text(rules, "text")) : text,
                     value_retain(text)};
    News news = {name, value_new_record(pairs, text.type ? 3 : 2), place_of(npc), .of = npc};
    int64_t distance = place_distance(world, news.at, place_of(asker), 0);
    news_emit(world, news);
    news.to = asker;
    if (rules->earshot >= 0 && news.at.space && (distance < 0 || distance > rules->earshot))
        news_emit(world, news);
    value_release(news.value);
}

static bool ask_run(RuleCall *call)
{
    Machine *machine = call->machine;
    Object *npc = call->args[0].object, *asker = machine->run.me;
    const Breed *breed = npc ? rules_breed(machine->rules, npc->template) : NULL;
    if (!asker)
        return rule_fail(call, "q:ask needs a player who asks, so it goes in a command");
    if (!breed || !breed->npc_at || npc->life != OBJECT_LIVE)
        return rule_refuse(call, "There is nobody of that name to ask.");
    Value askers = object_get(npc, F_ASKERS);
    if (value_count(askers) >= MOST_ASKERS)
        return rule_refuse(call, "Too many are asking at once.");
    size_t mark = machine->pile.count;
    for (size_t i = 0; i < value_count(askers); i++)
        array_push(&machine->pile, value_at(askers, i));
    if (!machine_push(machine, value_int((int64_t)asker->id)) ||
        !machine_list(machine, mark, &askers))
        return false;
    store_set(call->world->store, npc, F_ASKERS, askers);
    if (!object_int(npc, F_ANSWER_AT))
        store_start_timer(call->world->store, npc, F_ANSWER_AT, THINKING_TIME);
    tell_around(machine->rules, "npc-thinking", npc, asker, NULL_VALUE);
    return true;
}

static Value fallback_line(Rules *rules, const Breed *breed, Object *npc, Object *asker)
{
    if (breed->lines.count > 0) {
        Code *line =
            breed->lines.items[store_random(rules->store, 0, (int64_t)breed->lines.count - 1)];
        Ending ending =
            rules_attempt(rules, line, (Value[]){value_object(asker), value_object(npc)});
        if (ending.outcome == RUN_DONE)
            return ending.result;
    }
    return rules_text(rules, "...");
}

void rules_answer(void *context, Object *npc)
{
    Rules *rules = context;
    const Breed *breed = rules_breed(rules, npc->template);
    Value askers = value_retain(object_get(npc, F_ASKERS));
    store_set(rules->store, npc, F_ASKERS, NULL_VALUE);
    for (size_t i = 0; breed && i < value_count(askers); i++) {
        Object *asker = store_object(rules->store, (ObjectId)value_as_int(value_at(askers, i)));
        if (asker && asker->holder && npc->life == OBJECT_LIVE)
            tell_around(rules, "npc-says", npc, asker, fallback_line(rules, breed, npc, asker));
    }
    value_release(askers);
}

static const char *const memories[] = {"per-player", "none", NULL};
static const char *const source_types[] = {"directory", "file", NULL};

// clang-format off
const Tag rules_npc_tags[] = {
    {"q:npc", "An entity that players can ask. There is one of it, whose id is its name. Its "
     "other attributes are public fields.", NULL, {
        NAME_ATTRIBUTE("Its id."),
        {"kind", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "What clients draw it as."},
        {"at", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "The area where it is made."}},
     "q:gameserver", TAG_OPEN, IN_REALM},
    {"q:fallback", "Holds the lines of which an NPC says one, at random.",
     .inside = "q:npc", .flags = TAG_ONCE, .only = IN_REALM},
    {"q:line", "One line.", NULL, {
        {"text", ATTRIBUTE_TEXT, .flags = ATTRIBUTE_REQUIRED, .help = "It may use `me` and `npc`."}},
     "q:fallback", .only = IN_REALM},
    {"q:agent", "An NPC's mind. It is checked but not yet run: every NPC answers from its "
     "q:fallback.", NULL, {
        {"model", ATTRIBUTE_PLAIN, .fallback = "small", .help = "The language model."},
        {"knowledge", ATTRIBUTE_IDENT, .help = "The q:knowledge that it may read."},
        {"memory", ATTRIBUTE_ENUM, .fallback = "per-player", .help = "Whether it keeps a note of each player.",
         .choices = memories},
        {"budget", ATTRIBUTE_PLAIN, .fallback = "40/day", .help = "How often one player may ask."},
        {"maxIterations", INT_FROM(0, 100), .fallback = "3", .help = "The tools that one answer may run."}},
     "q:npc", TAG_ONCE, IN_REALM},
    {"q:instruction", "Holds, as text, who the NPC is and how it speaks.",
     .inside = "q:agent", .flags = TAG_PROSE | TAG_ONCE, .only = IN_REALM},
    {"q:tool", "A command that a mind may run.", NULL, {
        {"command", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED, .help = "One that has by=\"npc\"."},
        {"description", ATTRIBUTE_PLAIN, .help = "What the mind is told that it does."}},
     "q:agent", .only = IN_REALM},
    {"q:knowledge", "Texts that minds may read.", NULL, {NAME_ATTRIBUTE("What q:agent knows it by.")},
     "q:gameserver", .only = IN_REALM},
    {"q:source", "Where those texts are.", NULL, {
        {"type", ATTRIBUTE_ENUM, .fallback = "directory", .help = "What the path names.",
         .choices = source_types},
        {"path", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "Within the world's folder."},
        {"pattern", ATTRIBUTE_PLAIN, .fallback = "*.md", .help = "Which files of a directory."}},
     "q:knowledge", .only = IN_REALM},
    {"q:ask", "Gives an NPC the player's words. The event `npc-thinking` follows at once, and "
     "`npc-says` ({npc, who, text}) some ticks later.", ask_run, {
        {"npc", ATTRIBUTE_EXPR, 'o', ATTRIBUTE_REQUIRED, .help = "The NPC, or its id."},
        {"text", ATTRIBUTE_EXPR, .flags = ATTRIBUTE_REQUIRED, .help = "What the player says."}},
     .only = IN_REALM},
    {0},
};
// clang-format on
