/* The checks that need every area to be read first. */
#include "internal.h"

#include "loam/wilderness.h"

#include <inttypes.h>

/* Pairs of characters to compare, for all suggestions together: thousands of broken references must
 * not each search a huge area. */
enum { SUGGESTION_BUDGET = 40000000 };

static const char *id_of(const Template *template)
{
    return strchr(template_key(template), ':') + 1;
}

/* Appends a template's place in its file, which for an area is nothing. */
static void add_place(Buf *out, const Origin *origin)
{
    const Schema *schema = origin->template->schema;
    if (schema->derive_id) {
        buf_format(out, "%s[%zu]", schema->section, origin->index);
    } else if (schema->single) {
        buf_add(out, schema->section);
    } else if (schema->section) {
        buf_add(out, schema->section);
        buf_add_char(out, '.');
        buf_add(out, id_of(origin->template));
    }
}

static void go_to(Loader *loader, const Origin *origin, const char *field)
{
    loader->file = origin->file;
    buf_clear(&loader->path);
    add_place(&loader->path, origin);
    area_enter(loader, field);
}

/* ---- References ---- */

typedef struct {
    Loader *loader;
    int64_t budget;
} Search;

static bool may_compare(Search *search, const char *typed)
{
    int64_t length = max_int(8, (int64_t)strlen(typed));
    return (search->budget -= length * length) > 0;
}

static const Template *find_in(Search *search, const Kind *kind, const Template *area,
                               const char *id)
{
    Buf *key = &search->loader->scratch;
    buf_clear(key);
    buf_format(key, "%s:%s", template_key(area), id);
    return kind_template(kind, key->data);
}

/* The nearest id in the area or, failing that, the same id in another area. */
static const Template *likely_meant(Search *search, const Kind *kind, const Template *area,
                                    const char *id)
{
    Suggestion suggestion = {.typed = id};
    array_each (member, &area->members) {
        if (!may_compare(search, id))
            return NULL;
        if ((*member)->kind == kind)
            suggestion_offer(&suggestion, id_of(*member));
    }
    const Template *meant = suggestion.best ? find_in(search, kind, area, suggestion.best) : NULL;
    array_each (other, &search->loader->areas->templates) {
        if (meant || !may_compare(search, id))
            break;
        meant = find_in(search, kind, *other, id);
    }
    return meant;
}

static void explain_unknown_area(Search *search, const char *area_id, Buf *out)
{
    Suggestion suggestion = {.typed = area_id};
    array_each (area, &search->loader->areas->templates) {
        if (!may_compare(search, area_id))
            break;
        if (!(*area)->missing)
            suggestion_offer(&suggestion, template_key(*area));
    }
    buf_format(out, ", since no area has the id \"%s\"%s", area_id, suggestion.best ? "." : "");
    suggestion_add(out, &suggestion);
}

/* A key as the loader's file would write it. */
static const char *as_written(const Loader *loader, const char *key)
{
    const char *id = strchr(key, ':') + 1;
    char *area_id = mem_copy(key, (size_t)(id - 1 - key));
    bool is_own = map_get(&loader->file_of_area, area_id) == loader->file;
    free(area_id);
    return is_own ? id : key;
}

static void explain_unknown_id(Search *search, const Pending *pending, const Template *area,
                               Buf *out)
{
    const Store *store = search->loader->store;
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++) {
        if (kind->schema->section && kind_template(kind, pending->key)) {
            buf_format(out, "; that id is among the %s", kind->schema->section);
            return;
        }
    }
    const Template *meant =
        likely_meant(search, store_kind(store, pending->kind), area, strchr(pending->key, ':') + 1);
    if (meant) {
        buf_add_char(out, '.');
        suggestion_add(out, &(Suggestion){.best = as_written(search->loader, template_key(meant))});
    }
}

const char *area_section_key(Loader *loader, const char *area_id, const Kind *kind)
{
    char *joined = mem_format("%s:%s", area_id, kind->schema->name);
    const char *key = area_fold(loader, joined);
    free(joined);
    return key;
}

/* Whether what a reference names may be in something that has been reported as unreadable. */
static bool may_be_unread(Loader *loader, const char *area_id, const Kind *kind)
{
    return map_get(&loader->unread, area_id) ||
           map_get(&loader->unread, area_section_key(loader, area_id, kind)) ||
           (loader->unnamed_unread && !kind_template(loader->areas, area_id));
}

static void report_reference(Search *search, const Pending *pending)
{
    Loader *loader = search->loader;
    char *area_id = mem_copy(pending->key, strcspn(pending->key, ":"));
    const Template *area = kind_template(loader->areas, area_id);
    bool is_tile = strchr(pending->key, ',') != NULL;
    const char *kind = is_tile ? wilderness_schema.name : pending->kind;
    bool unread = may_be_unread(loader, area_id, store_kind(loader->store, kind));
    loader->file = pending->file;
    buf_clear(&loader->path);
    buf_add(&loader->path, loader->pending_paths.data + pending->path);
    buf_clear(&loader->message);
    if (!unread && is_tile && area) {
        if (!wilderness_has_tile(loader->store, pending->key, &loader->message))
            area_fault(loader, true, "%s", loader->message.data);
    } else if (!unread) {
        if (area)
            explain_unknown_id(search, pending, area, &loader->message);
        else
            explain_unknown_area(search, area_id, &loader->message);
        area_fault(loader, true, "there is no %s \"%s\"%s", is_tile ? "tile" : kind,
                   as_written(loader, pending->key), buf_text(&loader->message));
    }
    free(area_id);
}

static void check_references(Loader *loader)
{
    Search search = {loader, SUGGESTION_BUDGET};
    array_each (pending, &loader->pending)
        if (!kind_template(store_kind(loader->store, pending->kind), pending->key))
            report_reference(&search, pending);
}

/* ---- Unique fields ---- */

static void report_clash(Loader *loader, const Origin *origin, const Template *first,
                         const Origin *first_origin)
{
    FieldId field = first->schema->unique;
    const char *name = store_field_name(loader->store, field);
    Buf *other = &loader->message;
    buf_clear(other);
    if (first_origin) {
        add_place(other, first_origin);
        buf_format(other, " in %s", first_origin->file);
    } else {
        buf_add(other, template_key(first));
    }
    go_to(loader, origin, name);
    area_fault(loader, true, "%" PRId64 " is also the %s of %s; give each %s its own",
               template_int(first, field), name, other->data, first->schema->name);
}

static void check_unique(Loader *loader, const Kind *kind)
{
    Map origins = {0}, first_with = {0};
    array_each (origin, &loader->origins)
        if (origin->template->kind == kind)
            map_put_id(&origins, (uintptr_t)origin->template, origin);
    if (origins.count == 0)
        return;
    /* Those that the store had come first. A stand-in that was filled in may be anywhere. */
    for (int is_new = 0; is_new <= 1; is_new++) {
        array_each (template, &kind->templates) {
            const Slot *slot = slots_find(&(*template)->fields, kind->schema->unique);
            const Origin *origin = map_get_id(&origins, (uintptr_t) * template);
            if (!slot || (origin != NULL) != is_new)
                continue;
            const Template *first = map_get_id(&first_with, (uint64_t)slot->value.integer);
            if (!first)
                map_put_id(&first_with, (uint64_t)slot->value.integer, *template);
            else if (origin)
                report_clash(loader, origin, first, map_get_id(&origins, (uintptr_t)first));
        }
    }
    map_free(&origins);
    map_free(&first_with);
}

/* ---- The schemas' own checks ---- */

typedef struct {
    Complaints complaints;
    Loader *loader;
    const Origin *origin;
} Hearing;

/* A complaint that quotes the name of a field that was dropped only follows from that fault. */
static bool quotes_any(const char *text, const char *quoted_names)
{
    for (const char *name = quoted_names; name && *name;) {
        size_t length = strcspn(name + 1, "\"") + 2;
        if (memmem(text, strlen(text), name, length))
            return true;
        name += length;
    }
    return false;
}

static void hear(Complaints *complaints, bool is_error, const char *field, const char *text)
{
    Hearing *hearing = (Hearing *)complaints;
    if (quotes_any(text, hearing->origin->dropped))
        return;
    go_to(hearing->loader, hearing->origin, field);
    area_fault(hearing->loader, is_error, "%s", text);
}

void area_check_world(Loader *loader)
{
    check_references(loader);
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(loader->store, i)); i++)
        if (kind->schema->unique)
            check_unique(loader, kind);
    array_each (origin, &loader->origins) {
        Hearing hearing = {{hear}, loader, origin};
        if (origin->template->schema->check)
            origin->template->schema->check(loader->store, origin->template, &hearing.complaints);
    }
}
