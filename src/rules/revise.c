/* Replacing areas' rules in a running game. Files come and go at once, and each such swap is noted.
 * The store counts the swaps, so a rollback shows in that count, and those past it are undone. */
#include "reading.h"

#include <zstd.h>

/* ---- A file's text. Imported worlds have much of it, and few are ever edited. ---- */

void source_keep_text(RuleFile *source, const Buf *text)
{
    size_t room = ZSTD_compressBound(text->length);
    void *packed = mem_resize(NULL, room);
    source->packed_size = ZSTD_compress(packed, room, text->data, text->length, 1);
    source->packed = mem_copy(packed, source->packed_size);
    free(packed);
}

void source_add_text(Buf *out, const RuleFile *source)
{
    size_t length = ZSTD_getFrameContentSize(source->packed, source->packed_size);
    ZSTD_decompress(buf_reserve(out, length), length, source->packed, source->packed_size);
    buf_set_length(out, out->length + length);
}

RuleFile *source_of_area(const Rules *rules, const char *area)
{
    array_each (source, &rules->sources)
        if ((*source)->area && strcmp(template_key((*source)->area), area) == 0)
            return *source;
    return NULL;
}

const Template *rules_area_at(const Rules *rules, size_t index)
{
    return index < rules->sources.count ? rules->sources.items[index]->area : NULL;
}

void rules_add_text(Buf *out, const Rules *rules, const char *area)
{
    const RuleFile *source = source_of_area(rules, area);
    if (source)
        source_add_text(out, source);
}

static bool is_file_name(const Rules *rules, const char *name)
{
    array_each (source, &rules->sources)
        if (!source_is_base(*source) && text_equal((*source)->file, name))
            return true;
    return false;
}

void rules_add_file_name(Buf *out, const Rules *rules, const char *area)
{
    const RuleFile *source = source_of_area(rules, area);
    size_t start = out->length;
    buf_format(out, "%s%s", source ? source->file : area, source ? "" : ".q");
    while (!source && is_file_name(rules, out->data + start)) {
        buf_set_length(out, out->length - strlen(".q"));
        buf_add(out, "_.q");
    }
}

/* ---- Swaps ---- */

static FieldId count_field(const Rules *rules)
{
    return store_field(rules->store, "rule_swaps");
}

/* The count lies in a template, which is undone like an object but never saved. It goes on rising
 * from one transaction to the next. */
static void note_swap(Rules *rules, RuleFile *source, bool came)
{
    array_push(&rules->swaps, (Swap){source, came});
    store_template_set(rules->store, rules->wait, count_field(rules),
                       value_int(rules->settled_swaps + (int64_t)rules->swaps.count));
}

static void take_out(Rules *rules, const RuleFile *source)
{
    size_t kept = 0;
    array_each (other, &rules->sources)
        if (*other != source)
            rules->sources.items[kept++] = *other;
    rules->sources.count = kept;
    array_each (name, &source->names[NAME_COMMAND].all)
        rules->staff.withdraw(rules->host.context, (*name)->thing);
}

static void put_back(Rules *rules, RuleFile *source)
{
    array_push(&rules->sources, source);
    rules->holdings = &source->holdings;
    array_each (name, &source->names[NAME_COMMAND].all)
        rules_offer(rules, (*name)->thing);
    rules->holdings = &rules->lasting;
}

static int compare_sources(const void *left, const void *right)
{
    const RuleFile *a = *(RuleFile *const *)left, *b = *(RuleFile *const *)right;
    int base_first = source_is_base(b) - source_is_base(a);
    return base_first ? base_first : strcmp(a->file, b->file);
}

/* In the order that a start would give them. */
static void index_in_order(Rules *rules)
{
    array_sort(&rules->sources, compare_sources);
    rules_index(rules);
}

void rules_follow_store(Rules *rules)
{
    size_t standing =
        (size_t)(template_int(rules->wait, count_field(rules)) - rules->settled_swaps);
    if (rules->swaps.count <= standing)
        return;
    while (rules->swaps.count > standing) {
        Swap swap = rules->swaps.items[--rules->swaps.count];
        if (swap.came) {
            take_out(rules, swap.source);
            source_free(swap.source);
        } else {
            put_back(rules, swap.source);
        }
    }
    index_in_order(rules);
}

static void on_commit(void *context, const ChangeSet *changes)
{
    (void)changes;
    Rules *rules = context;
    if (rules->swaps.count == 0)
        return;
    rules_follow_store(rules);
    array_each (swap, &rules->swaps)
        if (!swap->came)
            source_free(swap->source);
    rules->settled_swaps += (int64_t)rules->swaps.count;
    rules->swaps.count = 0;
}

void rules_open_to_builders(Rules *rules, RuleStaff staff)
{
    rules->staff = staff;
    store_listen(rules->store, on_commit, rules);
}

/* ---- Replacing ---- */

static void remove_source(Rules *rules, RuleFile *source)
{
    take_out(rules, source);
    note_swap(rules, source, false);
    array_each (name, &source->names[NAME_QUEST].all)
        store_remove_template(rules->store, (*name)->thing);
    /* The values are its instance's, and stay for the rules that come next. */
    if (source->variables)
        store_remove_template(rules->store, source->variables->template);
}

void rules_remove(Rules *rules, const char *area)
{
    rules_follow_store(rules);
    RuleFile *source = source_of_area(rules, area);
    if (source)
        remove_source(rules, source);
}

static bool is_affected(const RuleFile *source, const Map *changed)
{
    array_each (mention, &source->mentions)
        if (mention->template->missing || map_get_id(changed, (uintptr_t)mention->template))
            return true;
    return source->area->missing;
}

typedef ARRAY(AreaText) AreaTexts;

/* Frees them. */
static bool read_texts(Rules *rules, AreaTexts *texts, const char *builder, Faults *faults)
{
    size_t first = rules->sources.count;
    bool read =
        texts->count == 0 || rules_read_texts(rules, texts->items, texts->count, builder, faults);
    for (size_t i = first; i < rules->sources.count; i++)
        note_swap(rules, rules->sources.items[i], true);
    array_each (text, texts)
        buf_free(&text->bytes);
    array_free(texts);
    return read;
}

/* The base set stays, since other files' code points into it. */
static bool read_affected(Rules *rules, const Templates *templates, Faults *faults)
{
    Map changed = {0};
    AreaTexts texts = {0};
    for (size_t i = 0; templates && i < templates->count; i++)
        map_put_id(&changed, (uintptr_t)templates->items[i], rules);
    /* One that is removed takes its quests along, so all are chosen first. */
    ARRAY(RuleFile *) affected = {0};
    array_each (source, &rules->sources)
        if (!source_is_base(*source) && is_affected(*source, &changed))
            array_push(&affected, *source);
    array_each (source, &affected) {
        AreaText text = {.path = (*source)->file};
        source_add_text(&text.bytes, *source);
        array_push(&texts, text);
        remove_source(rules, *source);
    }
    array_free(&affected);
    map_free(&changed);
    return read_texts(rules, &texts, NULL, faults);
}

bool rules_revise(Rules *rules, RuleRevision revision, Faults *faults)
{
    rules_follow_store(rules);
    AreaTexts texts = {0};
    for (size_t i = 0; i < revision.count; i++) {
        AreaText text = {.path = revision.added[i].path};
        buf_add(&text.bytes, revision.added[i].text);
        if (text.bytes.length > LARGEST_RULE_FILE)
            faults_error(faults, "%s: a rule file has at most 4 MB", text.path);
        array_push(&texts, text);
    }
    bool revised = read_texts(rules, &texts, revision.builder, faults) &&
                   faults->errors.count == 0 && read_affected(rules, revision.changed, faults);
    if (revised && rules->swaps.count > 0) {
        index_in_order(rules);
        rules_drop_waits(rules);
    }
    return revised;
}

size_t rules_add_uses(Buf *out, const Rules *rules, const Template *template, size_t most)
{
    size_t count = 0;
    array_each (source, &rules->sources) {
        Buf text = {0};
        int last = 0;
        array_each (mention, &(*source)->mentions) {
            if (mention->template != template || mention->line == last || ++count > most)
                continue;
            if (!text.length)
                source_add_text(&text, *source);
            last = mention->line;
            buf_format(out, "  rules %s:%d: ", (*source)->file, last);
            rules_add_spelling_of_line(out, rules, &text, last);
            buf_add_char(out, '\n');
        }
        buf_free(&text);
    }
    return count;
}
