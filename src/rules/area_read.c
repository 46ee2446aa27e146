/* From areas' .q files to rules. */
#include "reading.h"
#include "trigger.h"

#define BIT(event) (1U << TRIGGER_##event)

enum {
    PLACE_EVENTS = BIT(ENTER) | BIT(LEAVE) | BIT(PULSE),
    HEARD_EVENTS = PLACE_EVENTS | BIT(SPEECH) | BIT(COMMAND),
    HANDLING_EVENTS = BIT(GET) | BIT(DROP) | BIT(PUT),
    DOOR_EVENTS = BIT(OPEN) | BIT(CLOSE) | BIT(LOCK) | BIT(UNLOCK),
    ONLY_AFTER = BIT(LOAD) | BIT(RESET) | BIT(PULSE) | BIT(ARRIVE) | BIT(CHANGE),
    USUALLY_BEFORE = BIT(LEAVE) | BIT(COMMAND) | BIT(DEATH),
};

/* Each kind of owner, and what it can hear of. */
static const struct Owner {
    const char *name;
    uint32_t events;
} owners[] = {
    {"room", HEARD_EVENTS | HANDLING_EVENTS | DOOR_EVENTS | BIT(RESET) | BIT(DEATH)},
    {"item", HEARD_EVENTS | HANDLING_EVENTS | DOOR_EVENTS | BIT(LOAD) | BIT(GIVE) | BIT(USE) |
                 BIT(WEAR) | BIT(REMOVE)},
    {"mob", HEARD_EVENTS | BIT(LOAD) | BIT(ARRIVE) | BIT(GIVE) | BIT(BUY) | BIT(SELL) | BIT(FIGHT) |
                BIT(DEATH)},
    {"region", PLACE_EVENTS | BIT(CHANGE)},
};

static const char *kept_text(Reading *reading, const Node *node, const char *attribute)
{
    const char *text = node_text(node, attribute);
    return text ? rules_word(reading->rules, text) : NULL;
}

static void check_having(Reading *reading, const Node *node, const Trigger *trigger)
{
    const Schema *schema = trigger->kind->schema;
    Buf item = {0};
    for (const char *rest = trigger->having; list_next(&rest, &item);) {
        char *word = item.data;
        Suggestion suggestion = {.typed = strsep(&word, ":")};
        if (schema_field(schema, suggestion.typed))
            continue;
        for (size_t i = 0; i < schema->field_count; i++)
            suggestion_offer(&suggestion, schema->fields[i].name);
        reading_unknown(reading, node, true, "field", &suggestion);
    }
    buf_free(&item);
}

static void attach(Reading *reading, const Node *node, Trigger *trigger, const char *kind)
{
    trigger->source = reading->source;
    trigger->builder = kept_text(reading, node, BUILDER);
    trigger->kind = store_kind(reading->rules->store, kind);
    trigger->having = kept_text(reading, node, "having");
    if (trigger->kind)
        check_having(reading, node, trigger);
    const char *rest = node_text(node, kind);
    if (strcmp(rest, "*") == 0) {
        array_push(&reading->source->attachments, (Attachment){trigger, NULL});
        return;
    }
    Buf id = {0};
    while (list_next(&rest, &id)) {
        const Template *owner = reading_template(reading, node, kind, id.data);
        reading_mention(reading, node, owner, true);
        if (owner)
            array_push(&reading->source->attachments, (Attachment){trigger, owner});
    }
    buf_free(&id);
}

static uint32_t read_events(Reading *reading, const Node *node, const struct Owner *owner)
{
    uint32_t events = 0;
    Buf name = {0};
    for (const char *rest = node_text(node, "event"); list_next(&rest, &name);) {
        Suggestion suggestion = {.typed = name.data};
        int event = choice_index(trigger_event_names, name.data);
        for (size_t i = 0; event < 0 && i < TRIGGER_EVENTS; i++)
            suggestion_offer(&suggestion, trigger_event_names[i]);
        if (event < 0)
            reading_unknown(reading, node, true, "event", &suggestion);
        else if (owner && !(owner->events >> event & 1))
            reading_error(reading, node, "the event \"%s\" never comes to %s=", name.data,
                          owner->name);
        else
            events |= 1U << event;
    }
    buf_free(&name);
    return events;
}

static void read_times(Reading *reading, const Node *node, Trigger *trigger, uint32_t events)
{
    bool vetoes = node_holds(node, "q:veto");
    uint32_t before = vetoes ? events : USUALLY_BEFORE;
    if (node_text(node, "time"))
        before = node_int(node, "time") == HOOK_BEFORE ? events : BIT(COMMAND);
    trigger->events[HOOK_BEFORE] = events & before & ~(uint32_t)ONLY_AFTER;
    trigger->events[HOOK_AFTER] = events & ~trigger->events[HOOK_BEFORE];
    if (vetoes && events && !trigger->events[HOOK_BEFORE])
        reading_warning(reading, node,
                        "q:veto does nothing in a trigger that runs after the action");
    if (events & BIT(COMMAND) && !node_attribute(node, "command"))
        reading_error(reading, node, "event=\"command\" needs command=; \"*\" takes every line");
}

static Template **read_things(Reading *reading, const Node *node)
{
    const char *rest = node_text(node, "thing");
    if (!rest)
        return NULL;
    ARRAY(Template *) things = {0};
    Buf id = {0};
    while (list_next(&rest, &id)) {
        Template *item = reading_template(reading, node, "item", id.data);
        reading_mention(reading, node, item, false);
        array_push(&things, item);
    }
    array_push(&things, NULL);
    buf_free(&id);
    return rules_own(reading->rules, things.items);
}

static void read_trigger(Reading *reading, const Node *node)
{
    const struct Owner *owner = NULL;
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        owner = node_text(node, owners[i].name) ? &owners[i] : owner;
    uint32_t events = read_events(reading, node, owner);
    Trigger *trigger = rules_own(reading->rules, mem_new(sizeof *trigger));
    /* With nobody to answer, a refusal is the rule's fault. */
    unsigned flags = CODE_WAITS | (events & ONLY_AFTER ? CODE_MANY : CODE_ANSWERS);
    *trigger = (Trigger){
        .code =
            compile_block(reading, node,
                          (Scope){"self, actor|me, thing, target, text, word", .name = "trigger",
                                  .flags = flags, .guard = node_text(node, "condition")}),
        .chance = node_value(node, "chance").real,
        .who = node_text(node, "who") ? (Who)node_int(node, "who") : WHO_BY_EVENT,
        .words = kept_text(reading, node, "words"),
        .commands = kept_text(reading, node, "command"),
        .directions = kept_text(reading, node, "direction"),
        .things = read_things(reading, node),
        .interval = node_int(node, "interval"),
        .alone = node_int(node, "alone"),
    };
    read_times(reading, node, trigger, events);
    if (owner)
        attach(reading, node, trigger, owner->name);
}

static void read_brain(Reading *reading, const Node *node)
{
    Rules *rules = reading->rules;
    const char *name = kept_text(reading, node, "name");
    Trigger *trigger = rules_own(rules, mem_new(sizeof *trigger));
    trigger->brain = declare_brain(reading, node, NULL);
    if (name && node_builder(node))
        reading_error(reading, node,
                      "a brain with a name holds in every area, so it is an admin's. Use mob=");
    else if (name)
        reading_declare(reading, node, NAME_BRAIN, name, trigger);
    if (node_text(node, "mob"))
        attach(reading, node, trigger, "mob");
}

static void add_area_meant(Buf *id, const Node *root, const char *path)
{
    const char *slash = strrchr(path, '/');
    array_each (attribute, &root->attributes) {
        if (text_equal(attribute->name, "area")) {
            text_add_lower(id, attribute->text);
            return;
        }
    }
    text_add_lower(id, slash ? slash + 1 : path);
    buf_set_length(id, id->length - (size_t)min_int((int64_t)id->length, strlen(".q")));
}

bool rules_add_area_of_file(Buf *out, const char *path, const Buf *text, Faults *faults)
{
    Node *root = tree_read_xml(path, text, faults);
    bool read = root != NULL;
    if (read)
        add_area_meant(out, root, path);
    node_free(root);
    return read;
}

static bool find_area(Reading *reading)
{
    const World *world = reading->rules->world;
    Buf id = {0};
    add_area_meant(&id, reading->root, reading->path);
    Template *area = kind_template(world->areas, buf_text(&id));
    if (!area)
        reading_error(reading, reading->root,
                      "there is no area \"%.80s\". Name the file after its area's id, or give "
                      "that as area=",
                      buf_text(&id));
    buf_free(&id);
    array_each (other, &reading->rules->sources) {
        if (area && (*other)->area == area) {
            reading_error(reading, reading->root, "the area has its rules in %s already",
                          (*other)->file);
            return false;
        }
    }
    reading->source->area = area;
    return area;
}

bool rules_read_texts(Rules *rules, const AreaText *texts, size_t count, const char *builder,
                      Faults *faults)
{
    ARRAY(Reading) readings = {0};
    bool read = true;
    /* All names first, since a file may use another's quests, and the base set's functions. */
    for (const AreaText *text = texts; text < texts + count; text++) {
        Reading reading;
        if (!reading_open_text(&reading, rules, text->path, &text->bytes, IN_AREAS, faults)) {
            read = false;
            continue;
        }
        reading.builder = builder;
        source_keep_text(reading.source, &text->bytes);
        check_tree(&reading, "q:rules");
        if (reading.root->tag && find_area(&reading))
            declare_names(&reading, reading.root);
        array_push(&readings, reading);
    }
    array_each (reading, &readings) {
        rules->holdings = &reading->source->holdings;
        if (reading->source->area) {
            declare_blocks(reading, reading->root);
            declare_npcs(reading, reading->root);
            nodes_each (node, reading->root, "q:on")
                read_trigger(reading, node);
            nodes_each (node, reading->root, "q:brain")
                read_brain(reading, node);
            reach_spread_to_callers(reading->source);
        }
        map_free(&rules->holdings->texts);
    }
    rules->holdings = &rules->lasting;
    array_each (reading, &readings)
        read &= reading_close(reading, faults);
    array_free(&readings);
    return read;
}

bool rules_read_areas(Rules *rules, const FileNames *paths, Faults *faults)
{
    ARRAY(AreaText) texts = {0};
    array_each (path, paths) {
        AreaText text = {.path = *path};
        if (reading_load(*path, &text.bytes, faults))
            array_push(&texts, text);
        else
            buf_free(&text.bytes);
    }
    rules_lock_currency(rules, ledger_currency(rules->world, NULL));
    store_begin(rules->store);
    bool read =
        (texts.count == 0 || rules_read_texts(rules, texts.items, texts.count, NULL, faults)) &&
        texts.count == paths->count;
    store_commit(rules->store);
    rules_index(rules);
    array_each (text, &texts)
        buf_free(&text->bytes);
    array_free(&texts);
    return read;
}

/* By Who, and by HookTime. */
static const char *const actors[] = {"players", "mobs", "anyone", NULL};
static const char *const times[] = {"before", "after", NULL};

// clang-format off
#define OWNERS(kind) {kind, ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_EITHER,                            \
                      .help = "The ids of the " kind "s that have it, or `*` for all."}
#define HAVING {"having", ATTRIBUTE_PLAIN, .help = "Only those whose template has one of these "   \
                "fields set, or holding a word: `scavenger, habits:guard`."}

const Tag rules_area_tags[] = {
    {"q:rules", "The outermost tag of an area's rules.", NULL, {
        {"area", ATTRIBUTE_PLAIN, .help = "The area's id. Without it: the file's name."}},
     "", .only = IN_AREAS},
    {"q:on", "A trigger. Its lists have commas between their items.", NULL, {
        {"event", ATTRIBUTE_NAMES, .flags = ATTRIBUTE_REQUIRED, .help = "What sets it off."},
        OWNERS("room"), OWNERS("item"), OWNERS("mob"), OWNERS("region"), HAVING,
        {"who", ATTRIBUTE_ENUM, .help = "Whose action counts. Without it: anyone's for `fight`, "
         "`death` and `arrive`, and otherwise a player's.", .choices = actors},
        {"words", ATTRIBUTE_PLAIN, .help = "`text` must hold one of these words or phrases."},
        {"command", ATTRIBUTE_PLAIN,
         .help = "The words that it takes. `pu*ll` also takes `pu` and `pul`, and `*` any."},
        {"direction", ATTRIBUTE_PLAIN, .help = "`word` must be one of these exits."},
        {"thing", ATTRIBUTE_PLAIN, .help = "`thing` must be one of these items."},
        {"condition", ATTRIBUTE_EXPR, .help = "What must hold."},
        {"chance", ATTRIBUTE_FRACTION, .fallback = "1", .help = "How likely it is to run."},
        {"interval", DURATION_OF(SECOND), .fallback = "10s", .help = "The time between pulses."},
        {"time", ATTRIBUTE_ENUM, .help = "Whether it runs before or after the action.", .choices = times},
        {"alone", ATTRIBUTE_BOOL, .fallback = "false",
         .help = "It does not run while an earlier run on this owner waits. A pulse never does."}},
     "q:rules", TAG_BLOCK, IN_AREAS},
    {"q:brain", "What a mob does by itself, as q:state tags. It steps once a second while a "
     "player is within two exits.", NULL, {
        {"mob", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_EITHER,
         .help = "The ids of the mobs that have it, in place of the stock brain; or `*`."},
        {"name", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_EITHER,
         .help = "Or the name of a stock brain, which this defines or replaces."},
        HAVING},
     "q:rules", .only = IN_AREAS},
    {"q:command", "A command that players can type anywhere. `me` is who typed it.", NULL, {
        NAME_ATTRIBUTE("Its word."),
        {"params", ATTRIBUTE_NAMES, .help = "Each gets a word, and the last the rest of the line. "
         "What reads as a number is one."},
        {"limit", ATTRIBUTE_RATE, .help = "How often one player may use it."},
        {"help", ATTRIBUTE_PLAIN, .fallback = "A command of this world.", .help = "What `help` says of it."},
        {"by", ATTRIBUTE_ENUM, .help = "Only an NPC's mind may run it, and `npc` is the mob.",
         .choices = rules_senders}},
     "q:rules", TAG_BLOCK, IN_AREAS},
    {"q:wait", "Commits what the rule has done, and goes on later, also after a restart. It never "
     "does if `self` is gone or the rule has changed. Other entities that have gone are null.", NULL, {
        {"for", DURATION_OF(0), .flags = ATTRIBUTE_EITHER, .help = "How long."},
        {"seconds", ATTRIBUTE_EXPR, 'n', ATTRIBUTE_EITHER, .help = "Or so many seconds."}},
     .only = IN_AREAS},
    {"q:veto", "Cancels the action that set the trigger off. The trigger goes on, and what it "
     "does stays.", .only = IN_AREAS},
    {"q:pass", "Leaves the line that set a command trigger off to the game.", NULL, {
        {"end", ATTRIBUTE_BOOL, .fallback = "true", .help = "Whether the trigger ends here."}},
     .only = IN_AREAS},
    {0},
};
// clang-format on
