/* A file while it is read: its faults, and the names that it may use. */
#include "reading.h"

#include "loam/world/quest.h"

enum { MOST_FINDINGS = 500 };

bool reading_load(const char *path, Buf *bytes, Faults *faults)
{
    Buf error = {0};
    bool loaded = file_read(path, LARGEST_RULE_FILE, bytes, &error);
    if (!loaded)
        faults_error(faults, "%s", error.data);
    buf_free(&error);
    return loaded;
}

bool reading_open(Reading *reading, Rules *rules, const char *path, unsigned world, Faults *faults)
{
    Buf bytes = {0};
    *reading = (Reading){0};
    bool opened = reading_load(path, &bytes, faults) &&
                  reading_open_text(reading, rules, path, &bytes, world, faults);
    buf_free(&bytes);
    return opened;
}

bool reading_open_text(Reading *reading, Rules *rules, const char *path, const Buf *bytes,
                       unsigned world, Faults *faults)
{
    *reading =
        (Reading){rules, .path = path, .world = world, .root = tree_read_xml(path, bytes, faults)};
    if (!reading->root)
        return false;
    const char *slash = strrchr(path, '/');
    reading->source = mem_new(sizeof *reading->source);
    if (world == IN_AREAS)
        rules->holdings = &reading->source->holdings;
    reading->source->file = rules_word(rules, slash ? slash + 1 : path);
    array_push(&rules->sources, reading->source);
    return true;
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = left, *b = right;
    return a->line != b->line ? a->line - b->line : (a->order > b->order) - (a->order < b->order);
}

bool reading_close(Reading *reading, Faults *faults)
{
    size_t listed = 0;
    array_sort(&reading->findings, compare_findings);
    array_each (finding, &reading->findings) {
        if (finding->is_error)
            faults_error(faults, "%s:%d: %s", reading->path, finding->line, finding->text);
        else
            faults_warning(faults, "%s:%d: %s", reading->path, finding->line, finding->text);
        listed += finding->is_error;
        free(finding->text);
    }
    if (reading->errors > listed)
        faults_error(faults, "%s: %zu more errors", reading->path, reading->errors - listed);
    array_free(&reading->findings);
    node_free(reading->root);
    return reading->errors == 0;
}

bool reading_is_full(const Reading *reading)
{
    return reading->findings.count >= MOST_FINDINGS;
}

void reading_note(Reading *reading, const Node *node, bool is_error, const char *format, ...)
{
    if (reading_is_full(reading)) {
        reading->errors += is_error;
        return;
    }
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    array_each (earlier, &reading->findings) {
        if (earlier->line == node->line && strcmp(earlier->text, text.data) == 0) {
            buf_free(&text);
            return;
        }
    }
    reading->errors += is_error;
    Finding finding = {node->line, reading->findings.count, is_error, text.data};
    array_push(&reading->findings, finding);
}

void reading_unknown(Reading *reading, const Node *node, bool is_error, const char *what,
                     const Suggestion *suggestion)
{
    Buf hint = {0};
    suggestion_add(&hint, suggestion);
    reading_note(reading, node, is_error, "there is no %s \"%.80s\".%s", what, suggestion->typed,
                 buf_text(&hint));
    buf_free(&hint);
}

/* ---- Names ---- */

void *source_find(const RuleFile *source, NameSort sort, const char *text)
{
    const Name *name = map_get(&source->names[sort].by_text, text);
    return name ? name->thing : NULL;
}

bool reading_declare(Reading *reading, const Node *node, NameSort sort, const char *text,
                     void *thing)
{
    Names *names = &reading->source->names[sort];
    const Name *earlier = map_get(&names->by_text, text);
    if (earlier) {
        if (node)
            reading_error(reading, node, "the name \"%s\" is taken by line %d", text,
                          earlier->line);
        return false;
    }
    Name *name = rules_own(reading->rules, mem_new(sizeof *name));
    *name = (Name){rules_word(reading->rules, text), node ? node->line : 0, thing};
    array_push(&names->all, name);
    map_put(&names->by_text, name->text, name);
    return true;
}

void reading_offer_names(const Reading *reading, const RuleFile *source, NameSort sort,
                         Suggestion *suggestion)
{
    if (!reading_is_full(reading))
        array_each (name, &source->names[sort].all)
            suggestion_offer(suggestion, (*name)->text);
}

/* What each capital of `takes` means in a rule world, and in a world of areas. */
static const struct Sort {
    char letter;
    NameSort sort;
    const char *what, *kind;
} sorts[] = {
    {'Z', NAME_ZONE, "area of the map named", "room"},
    {'K', NAME_KIND, "entity of the kind", "mob"},
    {'E', NAME_ENTITY, "q:entity", "mob"},
    {'I', NAME_ITEM, "q:item", "item"},
    {'C', NAME_CURRENCY, "q:currency", "currency"},
    {'Q', NAME_QUEST, "q:quest", "quest"},
    {'D', NAME_SORTS, "direction", "direction"},
    {'T', NAME_SORTS, "", "room, item or mob"},
    {'A', NAME_SORTS, "", "affect"},
    {'S', NAME_SORTS, "", "spell"},
};

static const struct Sort *sort_of(char letter)
{
    const struct Sort *sort = sorts;
    while (sort->letter != letter)
        sort++;
    return sort;
}

static const Template *with_id(const Kind *kind, const char *id)
{
    for (size_t i = 0; kind && i < kind->templates.count; i++)
        if (!kind->templates.items[i]->missing &&
            strcmp(template_id(kind->templates.items[i]), id) == 0)
            return kind->templates.items[i];
    return NULL;
}

const Template *area_template_named(const World *world, const Template *area, char letter,
                                    const char *name)
{
    const Kind *kind = store_kind(world->store, sort_of(letter)->kind);
    const Template *found = NULL;
    switch (letter) {
    case 'Z':
        return world_find_room(world, name, area);
    case 'Q':
        return quest_named(world, name, area);
    case 'T':
        for (const char *each = "ZIE"; *each && !found; each++)
            found = area_template_named(world, area, *each, name);
        return found;
    case 'A':
    case 'S':
        return with_id(kind, name);
    default:
        return kind ? world_template(kind, name, area) : NULL;
    }
}

/* What is no template. Whether a tile exists is known only while the world runs, and an exit may
 * have any name. */
static bool is_other_name(const World *world, char letter, const char *name)
{
    return letter == 'D' || (letter == 'C' && ledger_currency(world, name)) ||
           (letter == 'K' && strcmp(name, "player") == 0) ||
           ((letter == 'Z' || letter == 'T') && strchr(name, ','));
}

void reading_mention(Reading *reading, const Node *node, const Template *template, bool acts)
{
    if (!template || reading->world != IN_AREAS)
        return;
    array_push(&reading->source->mentions, (Mention){template, node->line});
    const char *builder = node_builder(node);
    if (acts && builder && reading->builder && text_equal(builder, reading->builder) &&
        !area_is_base(template->area) && !reach_covers(reading->source, builder, template->area))
        reading_error(reading, node, "the %s %s is out of reach: %s", template->schema->name,
                      template_key(template),
                      area_has_builder(template->area, builder)
                          ? "no rule crosses the edge of a draft"
                          : "you are not a builder of its area");
}

bool reading_knows(Reading *reading, char letter, const char *name)
{
    const World *world = reading->rules->world;
    if (reading->world == IN_AREAS)
        return is_other_name(world, letter, name) ||
               area_template_named(world, reading->source->area, letter, name);
    if (letter == 'D')
        return direction_named(name) != NO_DIRECTION;
    if (letter == 'I')
        return rules_item(reading->rules, reading->source, name);
    return source_find(reading->source, sort_of(letter)->sort, name) ||
           (letter == 'Z' && reading->map_unread);
}

static void offer_templates(const Reading *reading, const char *kind_name, bool any_area,
                            Suggestion *suggestion)
{
    const Kind *kind = store_kind(reading->rules->store, kind_name);
    bool in_full = strchr(suggestion->typed, ':');
    if (kind && !reading_is_full(reading))
        array_each (template, &kind->templates)
            if (!(*template)->missing &&
                (in_full || any_area || (*template)->area == reading->source->area))
                suggestion_offer(suggestion,
                                 in_full ? template_key(*template) : template_id(*template));
}

bool reading_expect(Reading *reading, const Node *node, bool is_error, char letter,
                    const char *name)
{
    const Template *named =
        reading->world == IN_AREAS
            ? area_template_named(reading->rules->world, reading->source->area, letter, name)
            : NULL;
    reading_mention(reading, node, named, is_error && tag_acts_on(node->tag, letter));
    if (named || reading_knows(reading, letter, name))
        return true;
    const struct Sort *sort = sort_of(letter);
    Suggestion suggestion = {.typed = name};
    if (reading->world == IN_AREAS)
        offer_templates(reading, sort->kind, letter == 'A' || letter == 'S', &suggestion);
    else if (sort->sort != NAME_SORTS)
        reading_offer_names(reading, reading->source, sort->sort, &suggestion);
    for (Direction way = NORTH; letter == 'D' && way < NO_DIRECTION; way++)
        suggestion_offer(&suggestion, directions[way].name);
    reading_unknown(reading, node, is_error, reading->world == IN_AREAS ? sort->kind : sort->what,
                    &suggestion);
    return false;
}

const Breed *reading_spawned_breed(Reading *reading, const Node *spawn)
{
    const char *name = node_text(spawn, "entity");
    if (!name || !reading_expect(reading, spawn, true, 'E', name))
        return NULL;
    const Breed *breed = source_find(reading->source, NAME_ENTITY, name);
    if (breed != reading->hero && !breed->npc_at)
        return breed;
    reading_error(reading, spawn, "q:spawn cannot make a player's entity or an NPC");
    return NULL;
}

Template *reading_template(Reading *reading, const Node *node, const char *kind_name,
                           const char *name)
{
    const World *world = reading->rules->world;
    const Kind *kind = store_kind(world->store, kind_name);
    Template *template = kind == world->rooms ? world_find_room(world, name, reading->source->area)
                         : kind               ? world_template(kind, name, reading->source->area)
                                              : NULL;
    if (!template) {
        Suggestion suggestion = {.typed = name};
        offer_templates(reading, kind_name, false, &suggestion);
        reading_unknown(reading, node, true, kind_name, &suggestion);
    }
    return template;
}
