/* From a folder of files to templates. One file's JSON is held at a time. */
#include "internal.h"

#include "loam/base/file.h"

#include <sys/stat.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* References into it would only repeat the fault. `id` may be anything, or NULL. */
static void note_unread(Loader *loader, const char *id)
{
    if (id && area_is_id(id, strlen(id))) {
        id = area_fold(loader, id);
        map_put(&loader->unread, id, (char *)id);
    } else {
        loader->unnamed_unread = true;
    }
}

static void report_found(Loader *loader, const char *allowed, const json_t *found)
{
    buf_clear(&loader->message);
    if (!found || json_is_null(found)) {
        area_fault(loader, true, "is missing; it must be %s", allowed);
        return;
    }
    area_add_found(&loader->message, found);
    area_fault(loader, true, "must be %s, not %s", allowed, loader->message.data);
}

/* Takes the record. With a NULL key, for an entry that has no good id, it adds nothing. */
static Template *add_template(Loader *loader, Kind *kind, const char *key, Template *area,
                              Value record, size_t index)
{
    Template *template = NULL;
    if (key) {
        size_t count = value_count(record);
        Slot *slots = mem_new((count + 1) * sizeof *slots);
        for (size_t i = 0; i < count; i++)
            slots[i] = (Slot){store_field(loader->store, value_key_at(record, i)),
                              value_retain(value_at(record, i))};
        template = store_add_template(loader->store, kind, key, area, slots, count);
        template->in_file = true;
        free(slots);
        char *dropped = loader->dropped.length ? mem_copy_text(loader->dropped.data) : NULL;
        array_push(&loader->origins, (Origin){template, loader->file, index, dropped});
    }
    buf_clear(&loader->dropped);
    value_release(record);
    return template;
}

static void load_map_section(Loader *loader, Kind *kind, Template *area, json_t *section)
{
    Buf key = {0};
    for (void *at = json_object_iter(section); at; at = json_object_iter_next(section, at)) {
        const char *id = json_object_iter_key(at);
        if (json_is_null(json_object_iter_value(at)))
            continue;
        size_t mark = area_enter(loader, id);
        buf_clear(&key);
        buf_format(&key, "%s:", loader->area_id);
        text_add_lower(&key, id);
        bool is_id = area_is_id(id, strlen(id)), is_new = !kind_template(kind, key.data);
        if (!is_id)
            area_fault(loader, true, "an id must be " ID_RULE);
        else if (!is_new)
            area_fault(loader, true, "another id in %s differs only in letter case",
                       kind->schema->section);
        Value record = area_new_record(loader, kind->schema, json_object_iter_value(at), NULL);
        add_template(loader, kind, is_id && is_new ? key.data : NULL, area, record, 0);
        area_leave(loader, mark);
    }
    buf_free(&key);
}

/* The member whose value is the derived id itself, and so was chosen by the builder; or NULL. */
static const char *member_that_names(Value record, const char *id)
{
    for (size_t i = 0; i < value_count(record); i++)
        if (strcmp(value_as_text(value_at(record, i)), id) == 0)
            return value_key_at(record, i);
    return NULL;
}

/* The entries of a list that derive one id. */
typedef struct {
    size_t first_index, count;
} Repeats;

/* Makes the key differ from all before it. False if the builder gave one id twice. */
static bool number_key(Loader *loader, const Kind *kind, Buf *key, Value record, Repeats *repeats)
{
    const char *member = member_that_names(record, key->data + strlen(loader->area_id) + 1);
    if (member) {
        size_t mark = area_enter(loader, member);
        area_fault(loader, true, "%s[%zu] has the same %s; give each its own",
                   kind->schema->section, repeats->first_index, member);
        area_leave(loader, mark);
        return false;
    }
    for (size_t length = key->length; kind_template(kind, key->data);) {
        buf_set_length(key, length);
        buf_format(key, "#%zu", ++repeats->count);
    }
    return true;
}

static void load_list_section(Loader *loader, Kind *kind, Template *area, const json_t *section)
{
    Buf key = {0};
    Repeats *all = mem_new((json_array_size(section) + 1) * sizeof *all);
    Map by_key = {0};
    for (size_t i = 0; i < json_array_size(section); i++) {
        size_t mark = area_enter_index(loader, i);
        Value record = area_new_record(loader, kind->schema, json_array_get(section, i), NULL);
        bool is_named = record.type != VALUE_NULL;
        if (is_named) {
            buf_clear(&key);
            buf_format(&key, "%s:", loader->area_id);
            kind->schema->derive_id(&key, record);
            Repeats *repeats = map_get(&by_key, key.data);
            is_named = !repeats || number_key(loader, kind, &key, record, repeats);
        }
        Template *added = add_template(loader, kind, is_named ? key.data : NULL, area, record, i);
        if (added) {
            all[i] = (Repeats){i, 1};
            map_put(&by_key, template_key(added), &all[i]);
        }
        area_leave(loader, mark);
    }
    map_free(&by_key);
    free(all);
    buf_free(&key);
}

static Kind *kind_of_section(const Store *store, const char *name)
{
    Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++)
        if (kind->schema->section && strcmp(kind->schema->section, name) == 0)
            break;
    return kind;
}

static void note_unread_section(Loader *loader, const Kind *kind)
{
    const char *key = area_section_key(loader, loader->area_id, kind);
    map_put(&loader->unread, key, (char *)key);
}

static void load_single_section(Loader *loader, Kind *kind, Template *area, json_t *section)
{
    char *key = mem_format("%s:%s", loader->area_id, kind->schema->section);
    Value record = area_new_record(loader, kind->schema, section, NULL);
    /* Even if it is wrong, so that what rests on it adds no faults of its own. */
    add_template(loader, kind, json_is_null(section) ? NULL : key, area, record, 0);
    free(key);
}

void area_load_section(Loader *loader, Kind *kind, Template *area, json_t *section)
{
    size_t mark = area_enter(loader, kind->schema->section);
    if (kind->schema->single) {
        load_single_section(loader, kind, area, section);
    } else if (kind->schema->derive_id && json_is_array(section)) {
        load_list_section(loader, kind, area, section);
    } else if (!kind->schema->derive_id && json_is_object(section)) {
        load_map_section(loader, kind, area, section);
    } else if (!json_is_null(section)) {
        report_found(loader, kind->schema->derive_id ? "a list" : "an object, by id", section);
        note_unread_section(loader, kind);
    }
    area_leave(loader, mark);
}

void area_load_whole(Loader *loader, json_t *json)
{
    ARRAY(const char *) others = {0};
    array_push(&others, "format");
    array_push(&others, "id");
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(loader->store, i)); i++)
        if (kind->schema->section)
            array_push(&others, kind->schema->section);
    array_push(&others, NULL);

    Value record = area_new_record(loader, loader->areas->schema, json, others.items);
    for (size_t i = 0; (kind = store_kind_at(loader->store, i)); i++)
        if (kind->schema->section && area_was_dropped(loader, kind->schema->section))
            note_unread_section(loader, kind);
    Template *area = add_template(loader, loader->areas, loader->area_id, NULL, record, 0);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        Kind *held = kind_of_section(loader->store, json_object_iter_key(at));
        if (held)
            area_load_section(loader, held, area, json_object_iter_value(at));
    }
    array_free(&others);
}

/* Whether the rest of the file can be understood. */
static bool read_format(Loader *loader, const json_t *json)
{
    const json_t *format = json_object_get(json, "format");
    if (!json_is_object(json) || (!format && !json_object_get(json, "id"))) {
        area_fault(loader, true,
                   "not an area, which is an object with \"format\": %d and an \"id\"; add those, "
                   "or move the file out of the folder",
                   AREA_FORMAT);
        return false;
    }
    size_t mark = area_enter(loader, "format");
    json_int_t number = json_integer_value(format);
    if (number > AREA_FORMAT)
        area_fault(loader, true, "this Loam reads format %d; format %lld needs a newer one",
                   AREA_FORMAT, number);
    else if (number != AREA_FORMAT)
        report_found(loader, "the number 1", format);
    area_leave(loader, mark);
    return number <= AREA_FORMAT;
}

/* Sets area_id. False if another area has it. */
static bool read_id(Loader *loader, const json_t *json)
{
    const json_t *given = json_object_get(json, "id");
    size_t mark = area_enter(loader, "id");
    if (area_is_id(json_string_value(given), json_string_length(given))) {
        loader->area_id = area_fold(loader, json_string_value(given));
    } else {
        report_found(loader, ID_RULE ", in quotes", given);
        note_unread(loader, NULL);
        /* No reference can spell this one, and with it the rest of the file is still checked. */
        char *stand_in = mem_format("?%zu", loader->areas->templates.count);
        loader->area_id = area_fold(loader, stand_in);
        free(stand_in);
    }
    bool is_new = !kind_template(loader->areas, loader->area_id);
    const char *other = map_get(&loader->file_of_area, loader->area_id);
    if (is_new)
        map_put(&loader->file_of_area, loader->area_id, (char *)loader->file);
    else
        area_fault(loader, true, "\"%s\" is also the id of %s; give each area its own",
                   loader->area_id, other ? other : "an area that is loaded already");
    area_leave(loader, mark);
    return is_new;
}

bool area_read_heading(Loader *loader, const json_t *json)
{
    return read_format(loader, json) && read_id(loader, json);
}

static void load_file(Loader *loader, const char *path, AreaFiles *files)
{
    int64_t hash;
    Buf id = {0}, error = {0};
    loader->file = path;
    json_t *json = area_parse_file(path, &hash, &id, &error);
    if (!json) {
        loader->errors++;
        faults_error(loader->faults, "%s", error.data);
        note_unread(loader, id.data);
    } else if (area_read_heading(loader, json)) {
        store_begin(loader->store);
        area_load_whole(loader, json);
        store_commit(loader->store);
        if (files)
            array_push(files,
                       (AreaFile){mem_copy_text(loader->area_id), mem_copy_text(path), hash});
    } else {
        note_unread(loader, json_string_value(json_object_get(json, "id")));
    }
    json_decref(json);
    buf_free(&id);
    buf_free(&error);
}

/* What was parsed lay between what was kept, and glibc would hold its pages for good. */
static void release_pages(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void area_loader_free(Loader *loader)
{
    map_each (entry, &loader->texts)
        value_release((Value){VALUE_TEXT, .text = entry->value});
    array_each (origin, &loader->origins)
        free(origin->dropped);
    map_each (entry, &loader->sequences)
        value_release((Value){VALUE_LIST, .list = entry->value});
    map_free(&loader->sequences);
    map_free(&loader->texts);
    map_free(&loader->file_of_area);
    map_free(&loader->unread);
    array_free(&loader->stack);
    array_free(&loader->origins);
    array_free(&loader->pending);
    buf_free(&loader->path);
    buf_free(&loader->dropped);
    buf_free(&loader->scratch);
    buf_free(&loader->message);
    buf_free(&loader->pending_paths);
}

static bool list_files(const char *folder, const char *suffix, FileNames *paths, Buf *error)
{
    if (!folder_list(folder, suffix, paths, error))
        return false;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    array_each (path, paths) {
        char *name = *path;
        *path = mem_format("%s%s%s", folder, slash, name);
        free(name);
    }
    return true;
}

bool area_list_files(const char *folder, FileNames *paths, Buf *error)
{
    struct stat status;
    if (stat(folder, &status) == 0 && !S_ISDIR(status.st_mode))
        return buf_fail(error, "%s: this is a file; name the folder that holds the area files",
                        folder);
    if (!list_files(folder, ".json", paths, error))
        return false;
    return paths->count > 0 ||
           buf_fail(error, "%s: no area files here; their names end in .json", folder);
}

bool area_load_files(Store *store, const char *folder, AreaFiles *files, Faults *faults)
{
    FileNames paths = {0};
    Buf error = {0};
    if (!area_list_files(folder, &paths, &error)) {
        faults_error(faults, "%s", error.data);
        buf_free(&error);
        return false;
    }
    Loader loader = {.store = store, .areas = store_kind(store, "area"), .faults = faults};
    array_each (path, &paths)
        load_file(&loader, *path, files);
    area_check_world(&loader);
    if (loader.errors > MOST_FAULTS)
        faults_error(faults, "%s: %zu more errors", folder, loader.errors - MOST_FAULTS);
    if (loader.warnings > MOST_FAULTS)
        faults_warning(faults, "%s: %zu more warnings", folder, loader.warnings - MOST_FAULTS);
    area_loader_free(&loader);
    release_pages();
    file_names_free(&paths);
    return loader.errors == 0;
}

bool area_load_rules(Rules *rules, const char *folder, Faults *faults)
{
    FileNames paths = {0};
    Buf error = {0};
    bool listed = list_files(folder, ".q", &paths, &error);
    if (!listed)
        faults_error(faults, "%s", error.data);
    bool loaded = listed && rules_read_areas(rules, &paths, faults);
    file_names_free(&paths);
    buf_free(&error);
    release_pages();
    return loaded;
}
