/* Replaces parts of areas with the reader that loads them at the start, so that what it lets
 * through would also pass `loam check`. */
#include "internal.h"

#include "loam/wilderness.h"

typedef struct {
    Loader loader;
    Templates *touched;
} Revision;

static void remove_template(Revision *revision, Template *template)
{
    store_remove_template(revision->loader.store, template);
    array_push(revision->touched, template);
}

/* ---- An area's own part ---- */

static void remove_area(Revision *revision, const AreaPart *part)
{
    Template *area = kind_template(part->kind, part->key);
    if (!area)
        return;
    for (size_t i = area->members.count; i-- > 0;) {
        Template *member = area->members.items[i];
        if (member->in_file && (part->file || member->schema->derive_id))
            remove_template(revision, member);
    }
    remove_template(revision, area);
}

static void order_sections(Store *store, Template *area, json_t *json)
{
    Templates ordered = {0};
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        array_each (member, &area->members)
            if ((*member)->in_file &&
                strcmp((*member)->schema->section, json_object_iter_key(at)) == 0)
                array_push(&ordered, *member);
    array_each (member, &area->members)
        if (!(*member)->in_file || !json_object_get(json, (*member)->schema->section))
            array_push(&ordered, *member);
    store_order_members(store, area, ordered.items);
    array_free(&ordered);
}

static void load_area(Loader *loader, const AreaPart *part)
{
    json_t *json = json_copy(part->json);
    const Kind *kind;
    for (size_t i = 0; !part->file && (kind = store_kind_at(loader->store, i)); i++)
        if (kind->schema->section && !kind->schema->derive_id)
            json_object_del(json, kind->schema->section);
    if (area_read_heading(loader, json)) {
        area_load_whole(loader, json);
        order_sections(loader->store, kind_template(loader->areas, loader->area_id), part->json);
    }
    json_decref(json);
}

/* ---- One template of a section ---- */

static size_t place_for(const Template *area, const AreaPart *part)
{
    size_t count = area->members.count, after_its_kind = 0, next_section = count;
    for (size_t i = count; i-- > 0;) {
        const Template *member = area->members.items[i];
        if (!member->in_file)
            continue;
        if (member->kind == part->kind && part->next_id &&
            strcmp(strchr(template_key(member), ':') + 1, part->next_id) == 0)
            return i;
        if (member->kind == part->kind && !after_its_kind)
            after_its_kind = i + 1;
        if (part->next_section && strcmp(member->schema->section, part->next_section) == 0)
            next_section = i;
    }
    return after_its_kind ? after_its_kind : next_section;
}

/* The newest member goes to that place. */
static void move_last(Store *store, Template *area, size_t place)
{
    Templates ordered = {0};
    size_t last = area->members.count - 1;
    for (size_t i = 0; i <= last; i++)
        array_push(&ordered, area->members.items[i == place ? last : i - (i > place)]);
    store_order_members(store, area, ordered.items);
    array_free(&ordered);
}

static void replace_member(Revision *revision, const AreaPart *part)
{
    Loader *loader = &revision->loader;
    Template *area = kind_template(loader->areas, loader->area_id);
    Template *old = kind_template(part->kind, part->key);
    if (!area || (old && !old->in_file)) {
        if (part->json)
            area_fault(loader, true, area ? "its rules define that" : "there is no such area");
        return;
    }
    size_t place = old ? 0 : place_for(area, part);
    while (old && area->members.items[place] != old)
        place++;
    if (old)
        remove_template(revision, old);
    if (!part->json)
        return;
    json_t *section = part->kind->schema->single
                          ? json_incref(part->json)
                          : json_pack("{sO}", strchr(part->key, ':') + 1, part->json);
    size_t count = area->members.count;
    area_load_section(loader, part->kind, area, section);
    if (area->members.count > count)
        move_last(loader->store, area, place);
    json_decref(section);
}

/* ---- What the rest of the world says to it ---- */

static void check_still_there(void *context, const Reference *reference)
{
    Loader *loader = context;
    Buf why = {0};
    if (strchr(reference->key, ',')
            ? !wilderness_has_tile(loader->store, reference->key, &why)
            : !kind_template(store_kind(loader->store, reference->field->refers_to),
                             reference->key)) {
        loader->errors++;
        faults_error(loader->faults, "%s is needed by the %s %s (%s)", reference->key,
                     reference->from->schema->name, template_key(reference->from), reference->path);
    }
    buf_free(&why);
}

static void check_again(Loader *loader, Template *template)
{
    array_each (origin, &loader->origins)
        if (origin->template == template)
            return;
    array_push(&loader->origins, (Origin){template, .file = template_key(template->area)});
}

static void check_neighbours(Revision *revision)
{
    Loader *loader = &revision->loader;
    const char *needed = NULL; /* How the keys of all that is gone begin. */
    bool rooms_changed = false, land_changed = false;
    array_each (template, revision->touched) {
        rooms_changed |= (*template)->schema == &room_schema;
        land_changed |= (*template)->schema == &wilderness_schema;
        if ((*template)->missing && !(*template)->schema->derive_id)
            needed =
                needed || (*template)->schema == &wilderness_schema ? "" : template_key(*template);
    }
    if (needed && !loader->errors)
        area_visit_references_to(loader->store, needed, check_still_there, loader);
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(loader->store, i)); i++) {
        const Schema *schema = kind->schema;
        if ((needed && schema->checks_others) || (rooms_changed && schema == &wilderness_schema) ||
            (land_changed &&
             (schema == &wilderness_schema || schema == &region_schema || schema == &path_schema)))
            array_each (template, &kind->templates)
                if ((*template)->in_file)
                    check_again(loader, *template);
    }
}

static void check_emptied(Loader *loader, const Template *area)
{
    if (area->missing && area->members.count > 0) {
        loader->errors++;
        faults_error(loader->faults, "the area %s still has the %s %s", template_key(area),
                     area->members.items[0]->schema->name, template_key(area->members.items[0]));
    }
}

static void begin_part(Loader *loader, const AreaPart *part)
{
    char *id = mem_copy(part->key, strcspn(part->key, ":"));
    loader->area_id = area_fold(loader, id);
    loader->file = part->file ? part->file : loader->area_id;
    free(id);
}

bool area_revise(Store *store, const AreaPart *parts, size_t count, Templates *touched,
                 Faults *faults)
{
    Revision revision = {{.store = store, .areas = store_kind(store, "area"), .faults = faults},
                         touched};
    Loader *loader = &revision.loader;
    for (const AreaPart *part = parts; part < parts + count; part++)
        if (part->kind == loader->areas)
            remove_area(&revision, part);
    for (const AreaPart *part = parts; part < parts + count; part++) {
        begin_part(loader, part);
        if (part->kind == loader->areas && part->json)
            load_area(loader, part);
    }
    for (const AreaPart *part = parts; part < parts + count; part++) {
        begin_part(loader, part);
        map_put(&loader->file_of_area, loader->area_id, (char *)loader->file);
        if (part->kind != loader->areas)
            replace_member(&revision, part);
    }
    array_each (origin, &loader->origins)
        array_push(touched, origin->template);
    /* A reference to what a later part removed was still good when it was read. */
    check_neighbours(&revision);
    area_check_world(loader);
    array_each (template, touched)
        if ((*template)->kind == loader->areas)
            check_emptied(loader, *template);
    area_loader_free(loader);
    return loader->errors == 0;
}
