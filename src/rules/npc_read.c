/* From q:npc and q:knowledge to personas, in both kinds of world. */
#include "npc.h"

#include "loam/world/social.h"

#include <fnmatch.h>
#include <libgen.h>

enum { LARGEST_KNOWLEDGE = 16 << 20 };

/* ---- Knowledge: clean lines, and a form feed on a line of its own after each file. ---- */

static void add_clean_lines(Buf *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        text_add_clean(out, text, (size_t)((newline ? newline : end) - text));
        buf_add_char(out, '\n');
        text = newline ? newline + 1 : end;
    }
}

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

static bool add_file(Buf *out, const Reading *reading, const char *folder, const char *path,
                     Buf *error)
{
    /* Builders write an area's rules, and must not have an NPC read out the game's other files. */
    if (reading->world == IN_AREAS && !matches("*.md", path) && !matches("*.txt", path))
        return buf_fail(error, "%s: knowledge is in files that end in .md or .txt", path);
    Buf bytes = {0};
    bool read = rules_read_file(folder, path, &bytes, error) &&
                (out->length + bytes.length <= LARGEST_KNOWLEDGE ||
                 buf_fail(error, "%s: one q:knowledge holds at most 16 MB", path));
    if (read) {
        size_t mark = text_bom_length(buf_text(&bytes));
        add_clean_lines(out, buf_text(&bytes) + mark, bytes.length - mark);
        buf_add(out, "\f\n");
    }
    buf_free(&bytes);
    return read;
}

static void add_source(Buf *out, Reading *reading, const char *folder, const Node *source)
{
    const char *path = node_text(source, "path");
    Buf error = {0};
    FileNames names = {0};
    bool read = node_int(source, "type") ? add_file(out, reading, folder, path, &error)
                                         : rules_list_folder(folder, path, &names, &error);
    array_each (name, &names) {
        char *inner = mem_format("%s/%s", path, *name);
        if (read && matches(node_text(source, "pattern"), *name))
            read = add_file(out, reading, folder, inner, &error);
        free(inner);
    }
    if (!read)
        reading_error(reading, source, "%s", error.data);
    file_names_free(&names);
    buf_free(&error);
}

static void read_knowledge(Reading *reading, const char *folder, const Node *node)
{
    const char *name = node_text(node, "name");
    Buf text = {0}, key = {0};
    nodes_each (source, node, "q:source")
        if (node_text(source, "path"))
            add_source(&text, reading, folder, source);
    if (name) {
        Value *knowledge = rules_own(reading->rules, mem_new(sizeof *knowledge));
        buf_format(&key, "%s/%s", reading->source->file, name);
        *knowledge = rules_constant(
            reading->rules,
            NEW_RECORD({"key", value_new_text(key.data)},
                       {"hash", value_int((int64_t)hash_bytes(buf_text(&text), text.length))},
                       {"text", value_new_text(buf_text(&text))}));
        reading_declare(reading, node, NAME_KNOWLEDGE, name, knowledge);
    }
    buf_free(&text);
    buf_free(&key);
}

/* ---- Agents ---- */

static void *expect_name(Reading *reading, const Node *node, NameSort sort, const char *what,
                         const char *name)
{
    void *thing = name ? source_find(reading->source, sort, name) : NULL;
    Suggestion suggestion = {.typed = name};
    if (name && !thing) {
        reading_offer_names(reading, reading->source, sort, &suggestion);
        reading_unknown(reading, node, true, what, &suggestion);
    }
    return thing;
}

static Value new_tool(const RuleCommand *command, const char *description)
{
    ARRAY(Value) params = {0};
    array_each (param, &command->params)
        array_push(&params, value_new_text(*param));
    Value tool = NEW_RECORD({"name", value_new_text(command->name)},
                            {"description", value_new_text(description ? description : "")},
                            {"params", value_new_list(params.items, params.count)});
    array_free(&params);
    return tool;
}

static Value new_tools(Reading *reading, const Node *agent)
{
    ARRAY(Value) tools = {0};
    nodes_each (tool, agent, "q:tool") {
        const RuleCommand *command =
            expect_name(reading, tool, NAME_COMMAND, "q:command", node_text(tool, "command"));
        if (command && !command->by_npc)
            reading_error(reading, tool, "a tool is a command with by=\"npc\", which \"%s\" is not",
                          command->name);
        else if (command)
            array_push(&tools, new_tool(command, node_text(tool, "description")));
    }
    Value list = value_new_list(tools.items, tools.count);
    array_free(&tools);
    return list;
}

static int64_t read_budget(Reading *reading, const Node *agent)
{
    const char *budget = node_text(agent, "budget"), *unit = budget + strspn(budget, "0123456789");
    if (unit == budget || strcmp(unit, "/day") != 0)
        reading_error(reading, agent,
                      "budget= of q:agent must be so many a day, such as 40/day, not \"%.80s\"",
                      budget);
    return strtoll(budget, NULL, 10);
}

static void read_agent(Reading *reading, const Node *agent, Persona *persona)
{
    const Value *knowledge =
        expect_name(reading, agent, NAME_KNOWLEDGE, "q:knowledge", node_text(agent, "knowledge"));
    const Node *instruction = node_child(agent, "q:instruction");
    persona->budget = read_budget(reading, agent);
    persona->remembers = node_int(agent, "memory") == 0;
    persona->agent = rules_constant(
        reading->rules,
        NEW_RECORD({"model", value_new_text(node_text(agent, "model"))},
                   {"instruction", value_new_text(instruction ? buf_text(&instruction->text) : "")},
                   {"most_tools", value_int(node_int(agent, "maxIterations"))},
                   {"tools", new_tools(reading, agent)},
                   {"knowledge", knowledge ? value_retain(*knowledge) : NULL_VALUE}));
}

static void read_lines(Reading *reading, const Node *fallback, Persona *persona)
{
    ARRAY(Code *) lines = {0};
    nodes_each (line, fallback, "q:line") {
        Code *code = compile_attribute(reading, line, "text", (Scope){"me, npc", .entities = 2});
        array_push(&lines, code);
    }
    persona->lines = rules_own(reading->rules, lines.items);
    persona->line_count = lines.count;
}

/* NULL where an error has been reported. */
static const Template *template_of(Reading *reading, const Node *npc)
{
    const char *name = node_text(npc, reading->world == IN_REALM ? "name" : "mob");
    if (name && reading->world == IN_REALM) {
        const Name *entity = map_get(&reading->source->names[NAME_ENTITY].by_text, name);
        return entity && entity->line == npc->line ? ((const Breed *)entity->thing)->template
                                                   : NULL;
    }
    const Template *mob = name && reading_expect(reading, npc, true, 'E', name)
                              ? reading_template(reading, npc, "mob", name)
                              : NULL;
    if (!mob || mob->area == reading->source->area)
        return mob;
    reading_error(reading, npc, "the q:npc of %s goes in the rules of its own area", name);
    return NULL;
}

void declare_npcs(Reading *reading, const Node *parent)
{
    Rules *rules = reading->rules;
    char *path = mem_copy_text(reading->path);
    const char *folder = rules->folder ? rules->folder : dirname(path);
    nodes_each (node, parent, "q:knowledge")
        read_knowledge(reading, folder, node);
    free(path);
    nodes_each (node, parent, "q:npc") {
        const Template *template = template_of(reading, node);
        Persona *persona = rules_own(rules, mem_new(sizeof *persona));
        persona->source = reading->source;
        nodes_each (agent, node, "q:agent")
            read_agent(reading, agent, persona);
        nodes_each (fallback, node, "q:fallback")
            read_lines(reading, fallback, persona);
        if (template)
            reading_declare(reading, node, NAME_NPC, template_key(template), persona);
    }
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
    {"q:npc", "Lets players `ask` a mob of this area.", NULL, {
        {"mob", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "Its id."}},
     "q:rules", .only = IN_AREAS},
    {"q:fallback", "Holds the lines of which an NPC says one, at random, when no model answers.",
     .inside = "q:npc", .flags = TAG_ONCE},
    {"q:line", "One line.", NULL, {
        {"text", ATTRIBUTE_TEXT, .flags = ATTRIBUTE_REQUIRED, .help = "It may use `me` and `npc`."}},
     .inside = "q:fallback"},
    {"q:agent", "An NPC's mind. See [NPCs with minds](minds.md).", NULL, {
        {"model", ATTRIBUTE_PLAIN, .fallback = "small", .help = "The language model. `small` is the one that the admin has set."},
        {"knowledge", ATTRIBUTE_IDENT, .help = "The q:knowledge that it may read."},
        {"memory", ATTRIBUTE_ENUM, .fallback = "per-player", .help = "Whether it keeps a note of each player.",
         .choices = memories},
        {"budget", ATTRIBUTE_PLAIN, .fallback = "40/day", .help = "How often one player may ask."},
        {"maxIterations", INT_FROM(0, 100), .fallback = "3", .help = "The tools that one answer may run."}},
     .inside = "q:npc", .flags = TAG_ONCE},
    {"q:instruction", "Holds, as text, who the NPC is and how it speaks.",
     .inside = "q:agent", .flags = TAG_PROSE | TAG_ONCE},
    {"q:tool", "A command that a mind may run.", NULL, {
        {"command", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED, .help = "One that has by=\"npc\"."},
        {"description", ATTRIBUTE_PLAIN, .help = "What the mind is told that it does."}},
     .inside = "q:agent"},
    {"q:knowledge", "Texts that minds may read.", NULL, {NAME_ATTRIBUTE("What q:agent knows it by.")},
     "q:gameserver", .only = IN_REALM},
    {"q:knowledge", "Texts that minds may read: files that end in `.md` or `.txt`.", NULL,
     {NAME_ATTRIBUTE("What q:agent knows it by.")}, "q:rules", .only = IN_AREAS},
    {"q:source", "Where those texts are.", NULL, {
        {"type", ATTRIBUTE_ENUM, .fallback = "directory", .help = "What the path names.",
         .choices = source_types},
        {"path", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "Within the world's folder."},
        {"pattern", ATTRIBUTE_PLAIN, .fallback = "*.md", .help = "Which files of a directory."}},
     .inside = "q:knowledge"},
    {"q:ask", "Gives an NPC the player's words. It is seen thinking at once, and answers some "
     "ticks later: in a rule world, by the events `npc-thinking` and `npc-says`.", npc_ask_run, .attributes = {
        {"npc", ATTRIBUTE_EXPR, 'o', ATTRIBUTE_REQUIRED, .help = "The NPC, or its id."},
        {"text", ATTRIBUTE_EXPR, .flags = ATTRIBUTE_REQUIRED, .help = "What the player says."}}},
    {0},
};
// clang-format on
