#include "scribe.h"

#include "account.h"

#include "loam/area/revise.h"
#include "loam/base/log.h"
#include "loam/game/catalog.h"

enum { RETRY_AFTER = 5 * SECOND };

static const FieldSpec patch_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "Its area's id."},
    {F_PATCH, "patch", FIELD_ANY, .help = "Its steps, as text."},
    {F_PATCHED_BY, "patched_by", FIELD_TEXT, .help = "Who is told if it cannot be saved."},
    {F_OLD_HASH, "old_hash", FIELD_ANY, .help = "Of the file that it is for."},
    {F_NEW_HASH, "new_hash", FIELD_ANY, .help = "Of the file that is being written with it."},
};

const Schema patch_schema = {"patch", SCHEMA_FIELDS(patch_fields), .lasting = true};

char *scribe_new_ruled_area(const char *id)
{
    return strchr(id, '.') ? mem_copy(id, (size_t)(strrchr(id, '.') - id)) : NULL;
}

static char *new_rules_path(const Server *server, const char *area)
{
    Buf path = {0};
    buf_format(&path, "%s/", server->options.world);
    rules_add_file_name(&path, server->game->rules, area);
    return path.data;
}

AreaFile *scribe_file_of(Server *server, const char *area_id)
{
    AreaFiles *files = &server->core->files;
    array_each (file, files)
        if (strcmp(file->id, area_id) == 0)
            return file;
    char *ruled = scribe_new_ruled_area(area_id);
    char *path = ruled ? new_rules_path(server, ruled)
                       : mem_format("%s/%s.json", server->options.world, area_id);
    /* Another area's file may have this one's id for a name. */
    for (size_t i = 0; !ruled && i < files->count; i++) {
        if (strcasecmp(strrchr(files->items[i].path, '/'), strrchr(path, '/')) != 0)
            continue;
        char *other = mem_format("%.*s_.json", (int)(strlen(path) - strlen(".json")), path);
        free(path);
        path = other;
        i = SIZE_MAX;
    }
    free(ruled);
    array_push(files, (AreaFile){mem_copy_text(area_id), .path = path});
    return &files->items[files->count - 1];
}

Objects scribe_patches(const Server *server, const char *area_id)
{
    Objects patches = {0};
    for (Object *patch = world_builtin(server->store, &patch_schema)->first_instance; patch;
         patch = patch->next_instance)
        if (!area_id || strcmp(object_text(patch, F_NAME), area_id) == 0)
            array_push(&patches, patch);
    objects_sort(&patches);
    return patches;
}

static void add_steps(json_t *steps, const Object *patch)
{
    json_t *own = json_loads(object_text(patch, F_PATCH), 0, NULL);
    json_array_extend(steps, own);
    json_decref(own);
}

/* ---- From edits to patches ---- */

static void on_commit(void *context, const ChangeSet *changes)
{
    Scribe *scribe = context;
    array_each (event, &changes->events) {
        if (event->kind == EVENT_EDIT) {
            array_push(&scribe->edits, value_retain(event->detail));
            array_push(&scribe->edits, value_retain(object_get(event->actor, F_NAME)));
        }
    }
}

static void add_patches(Server *server, const char *text, Value builder)
{
    Store *store = server->store;
    json_t *steps = json_loads(text, 0, NULL), *by_area = json_object(), *step;
    for (size_t i = 0; (step = json_array_get(steps, i)); i++) {
        char *id = mem_format(rule_step_is(step) ? RULES_ID : "%s", json_text_at(step, "area"));
        if (!json_object_get(by_area, id))
            json_object_set_new(by_area, id, json_array());
        json_array_append(json_object_get(by_area, id), step);
        free(id);
    }
    for (void *at = json_object_iter(by_area); at; at = json_object_iter_next(by_area, at)) {
        Object *patch = store_create(store, world_builtin(store, &patch_schema), NULL);
        char *own = json_dumps(json_object_iter_value(at), JSON_COMPACT);
        store_set_text(store, patch, F_NAME, json_object_iter_key(at));
        store_set_text(store, patch, F_PATCH, own);
        store_set(store, patch, F_PATCHED_BY, builder);
        store_set_int(store, patch, F_OLD_HASH,
                      scribe_file_of(server, json_object_iter_key(at))->hash);
        free(own);
    }
    json_decref(by_area);
    json_decref(steps);
}

void scribe_take_edits(Server *server)
{
    Scribe *scribe = server->scribe;
    if (!scribe || scribe->edits.count == 0)
        return;
    store_begin(server->store);
    for (size_t i = 0; i < scribe->edits.count; i += 2)
        add_patches(server, value_as_text(scribe->edits.items[i]), scribe->edits.items[i + 1]);
    store_commit(server->store);
    array_each (value, &scribe->edits)
        value_release(*value);
    array_free(&scribe->edits);
    scribe->has_news = true;
}

/* ---- The game's own version of a file that it must not overwrite ---- */

typedef struct {
    Job job;
    char *path;
    json_t *json;
} Copy;

static void copy_run(Job *job)
{
    Copy *copy = (Copy *)job;
    Buf text = {0}, error = {0};
    if (json_is_string(copy->json))
        buf_add(&text, json_string_value(copy->json));
    else
        area_format(&text, copy->json);
    if (!area_replace_file(copy->path, &text, &error))
        log_error("%s", error.data);
    buf_free(&text);
    buf_free(&error);
}

static void copy_done(Job *job)
{
    Copy *copy = (Copy *)job;
    json_decref(copy->json);
    free(copy->path);
    free(copy);
}

/* Takes the JSON. The name has the first patch's id, so that no later conflict replaces it. */
static Copy *copy_new(Server *server, const char *area_id, const char *ending, json_t *json)
{
    Objects patches = scribe_patches(server, area_id);
    Copy *copy = mem_new(sizeof *copy);
    *copy = (Copy){{copy_run, copy_done, NULL},
                   mem_format("%s.%s-%llu", scribe_file_of(server, area_id)->path, ending,
                              (unsigned long long)(patches.count ? patches.items[0]->id : 0)),
                   json};
    array_free(&patches);
    return copy;
}

static json_t *new_games_version(const Server *server, const char *id)
{
    const Template *area = kind_template(server->core->world->areas, id);
    char *ruled = scribe_new_ruled_area(id);
    Buf text = {0};
    if (ruled)
        rules_add_text(&text, server->game->rules, ruled);
    json_t *json = area ? area_new_whole(area) : text.length ? json_string(text.data) : json_null();
    buf_free(&text);
    free(ruled);
    return json;
}

void scribe_keep_copy(Server *server, const char *area_id, Buf *path)
{
    Copy *copy = copy_new(server, area_id, "game", new_games_version(server, area_id));
    buf_add(path, copy->path);
    worker_submit(server->scribe->worker, &copy->job);
}

/* ---- Saving ---- */

typedef struct {
    Job job;
    Server *server;
    ARRAY(AreaSave) saves;
    FileNames ids, texts; /* For each save: its area, and its steps as text. */
    ObjectId last_patch;
    bool prepared;
    Buf failure;
} Batch;

/* An area's two files name each other's things without the area's id. */
static bool mentions(const Batch *batch, size_t speaker, size_t subject)
{
    const char *id = batch->ids.items[subject], *own = batch->ids.items[speaker];
    size_t length = strcspn(id, ".");
    char *key = mem_format("%.*s:", (int)length, id);
    bool found = strstr(batch->texts.items[speaker], key) ||
                 (strcspn(own, ".") == length && strncmp(own, id, length) == 0);
    free(key);
    return found;
}

/* A file that is held back holds back those whose edits may rest on its own. */
static void hold_entangled(Batch *batch, size_t held)
{
    area_abandon_save(&batch->saves.items[held]);
    json_decref(batch->saves.items[held].steps);
    batch->saves.items[held].steps = NULL;
    for (size_t i = 0; i < batch->saves.count; i++)
        if (batch->saves.items[i].steps && (mentions(batch, i, held) || mentions(batch, held, i)))
            hold_entangled(batch, i);
}

static void prepare_run(Job *job)
{
    Batch *batch = (Batch *)job;
    for (size_t i = 0; i < batch->saves.count; i++) {
        Buf error = {0};
        if (batch->saves.items[i].steps && !area_prepare_save(&batch->saves.items[i], &error))
            hold_entangled(batch, i);
        if (error.length && !batch->failure.length)
            buf_add(&batch->failure, error.data);
        buf_free(&error);
    }
}

static void commit_run(Job *job)
{
    Batch *batch = (Batch *)job;
    ARRAY(AreaSave) ready = {0};
    array_each (save, &batch->saves)
        if (save->steps)
            array_push(&ready, *save);
    Buf error = {0};
    if (ready.count &&
        !area_commit_saves(batch->server->options.world, ready.items, ready.count, &error)) {
        /* Those that are in place after all have the hash that was noted for them. */
        batch->prepared = false;
        buf_add(&batch->failure,
                error.length ? error.data : "a file changed while it was being saved");
        array_each (save, &ready)
            area_abandon_save(save);
    }
    buf_free(&error);
    array_free(&ready);
}

static void tell_builders(Server *server, const char *area_id, const char *text)
{
    Objects patches = scribe_patches(server, area_id);
    Map told = {0};
    array_each (patch, &patches) {
        Object *builder =
            world_player_named(server->core->world, object_text(*patch, F_PATCHED_BY));
        if (builder && builder->observer && !map_get_id(&told, builder->id)) {
            map_put_id(&told, builder->id, builder);
            session_say(builder->observer, "%s", text);
        }
    }
    map_free(&told);
    array_free(&patches);
    log_warning("%s", text);
}

static void report_conflict(Server *server, const char *area_id)
{
    Buf text = {0};
    buf_format(&text,
               "%s has changed on disk since the game read it, so it is not overwritten. The "
               "game's version is kept in ",
               scribe_file_of(server, area_id)->path);
    scribe_keep_copy(server, area_id, &text);
    buf_add(&text, ". \"reload\" takes the one on disk.");
    tell_builders(server, area_id, text.data);
    buf_free(&text);
}

/* Before the file is put in place, notes its hash on the patches that it has; after, ends those. */
static void mark_patches(const Batch *batch, size_t index, bool in_place)
{
    Server *server = batch->server;
    int64_t hash = batch->saves.items[index].new_hash;
    Objects patches = scribe_patches(server, batch->ids.items[index]);
    array_each (patch, &patches) {
        bool is_in_it = (*patch)->id <= batch->last_patch;
        if (is_in_it && in_place)
            store_destroy(server->store, *patch);
        else if (is_in_it || in_place)
            store_set_int(server->store, *patch, is_in_it ? F_NEW_HASH : F_OLD_HASH, hash);
    }
    array_free(&patches);
    if (in_place)
        scribe_file_of(server, batch->ids.items[index])->hash = hash;
}

static void mark_all(const Batch *batch, bool in_place)
{
    store_begin(batch->server->store);
    for (size_t i = 0; i < batch->saves.count; i++)
        if (batch->saves.items[i].steps)
            mark_patches(batch, i, in_place);
    store_commit(batch->server->store);
}

static void batch_done(Job *job)
{
    Batch *batch = (Batch *)job;
    Server *server = batch->server;
    Scribe *scribe = server->scribe;
    if (batch->prepared)
        mark_all(batch, true);
    if (batch->failure.length && !scribe->failing) {
        char *text = mem_format("Your edits are safe in the game's data, but cannot be written to "
                                "their file for now: %s",
                                batch->failure.data);
        tell_builders(server, NULL, text);
        free(text);
    }
    scribe->failing = batch->failure.length > 0;
    scribe->retry_at = server->now + RETRY_AFTER;
    scribe->busy = false;
    for (size_t i = 0; i < batch->saves.count; i++) {
        if (batch->saves.items[i].conflicts && !scribe->failing)
            report_conflict(server, batch->ids.items[i]);
        json_decref(batch->saves.items[i].steps);
    }
    array_free(&batch->saves);
    file_names_free(&batch->ids);
    file_names_free(&batch->texts);
    buf_free(&batch->failure);
    free(batch);
}

static void prepare_done(Job *job)
{
    Batch *batch = (Batch *)job;
    Server *server = batch->server;
    mark_all(batch, false);
    const char *failure = persist_flush(server->persist, server->now);
    if (failure) {
        buf_add(&batch->failure, failure);
        batch_done(job);
        return;
    }
    batch->prepared = true;
    batch->job = (Job){commit_run, batch_done, NULL};
    worker_submit(server->scribe->worker, &batch->job);
}

static void begin_batch(Server *server)
{
    Objects patches = scribe_patches(server, NULL);
    Batch *batch = mem_new(sizeof *batch);
    *batch = (Batch){{prepare_run, prepare_done, NULL}, .server = server};
    array_each (patch, &patches) {
        const AreaFile *file = scribe_file_of(server, object_text(*patch, F_NAME));
        size_t i = 0;
        while (i < batch->ids.count && strcmp(batch->ids.items[i], file->id) != 0)
            i++;
        if (i == batch->ids.count) {
            array_push(&batch->ids, mem_copy_text(file->id));
            array_push(&batch->saves, (AreaSave){file->path, json_array(), .old_hash = file->hash});
        }
        add_steps(batch->saves.items[i].steps, *patch);
        batch->last_patch = (*patch)->id;
    }
    array_each (save, &batch->saves)
        array_push(&batch->texts, json_dumps(save->steps, JSON_COMPACT));
    array_free(&patches);
    server->scribe->has_news = false;
    server->scribe->busy = true;
    worker_submit(server->scribe->worker, &batch->job);
}

void scribe_tick(Server *server)
{
    Scribe *scribe = server->scribe;
    if (!scribe || scribe->busy)
        return;
    if (scribe->failing ? server->now >= scribe->retry_at : scribe->has_news) {
        begin_batch(server);
    } else if (scribe->asked.count) {
        Reload *reload = scribe->asked.items[0];
        memmove(scribe->asked.items, scribe->asked.items + 1,
                --scribe->asked.count * sizeof reload);
        scribe_begin_reload(server, reload);
    }
}

bool scribe_is_busy(const Server *server)
{
    const Scribe *scribe = server->scribe;
    return scribe && (scribe->busy || scribe->asked.count || worker_backlog(scribe->worker) ||
                      (scribe->has_news && !scribe->failing));
}

bool scribe_open(Server *server, Buf *error)
{
    if (!server->game)
        return true;
    Worker *worker = worker_new(server->mailbox, WORKER_BACKGROUND, error);
    if (!worker)
        return false;
    server->scribe = mem_new(sizeof *server->scribe);
    *server->scribe = (Scribe){
        worker, .has_news = world_builtin(server->store, &patch_schema)->first_instance != NULL};
    store_listen(server->store, on_commit, server->scribe);
    scribe_add_command(server);
    return true;
}

void scribe_finish(Server *server)
{
    while (scribe_is_busy(server)) {
        scribe_tick(server);
        worker_drain(server->scribe->worker);
    }
}

void scribe_close(Server *server)
{
    if (!server->scribe)
        return;
    worker_free(server->scribe->worker);
    array_free(&server->scribe->asked);
    free(server->scribe);
}

/* ---- At a start ---- */

static void set_aside(Server *server, const char *area_id, const char *why)
{
    Objects patches = scribe_patches(server, area_id);
    Copy *copy = copy_new(server, area_id, "edits", json_array());
    array_each (patch, &patches) {
        add_steps(copy->json, *patch);
        store_destroy(server->store, *patch);
    }
    log_warning(
        "%s: edits that were made in the game no longer fit it, since %s. They are kept in %s",
        scribe_file_of(server, area_id)->path, why, copy->path);
    if (!server->is_trial)
        copy_run(&copy->job);
    copy_done(&copy->job);
    array_free(&patches);
}

/* Ends the patches that the file has, and sets aside those that were meant for another. */
static void sort_out(Server *server, const char *area_id)
{
    Objects patches = scribe_patches(server, area_id);
    Value hash = value_int(scribe_file_of(server, area_id)->hash);
    size_t written = 0;
    while (written < patches.count &&
           value_equal(object_get(patches.items[written], F_NEW_HASH), hash))
        written++;
    for (size_t i = 0; i < patches.count; i++)
        if (i < written)
            store_destroy(server->store, patches.items[i]);
        else if (written)
            store_set(server->store, patches.items[i], F_OLD_HASH, hash);
    if (!written && !value_equal(object_get(patches.items[0], F_OLD_HASH), hash))
        set_aside(server, area_id, "it has changed on disk");
    array_free(&patches);
}

static void note_rule_files(Server *server)
{
    const Template *area;
    for (size_t i = 0; (area = rules_area_at(server->game->rules, i)); i++) {
        if (template_is_base(area))
            continue;
        Buf text = {0};
        char *id = mem_format(RULES_ID, template_key(area));
        rules_add_text(&text, server->game->rules, template_key(area));
        scribe_file_of(server, id)->hash = area_hash(&text);
        free(id);
        buf_free(&text);
    }
}

void scribe_catch_up(Server *server)
{
    note_rule_files(server);
    Objects patches = scribe_patches(server, NULL);
    json_t *steps = json_array();
    Map seen = {0};
    array_each (patch, &patches) {
        const char *area_id = object_text(*patch, F_NAME);
        if (!map_get(&seen, area_id))
            sort_out(server, area_id);
        map_put(&seen, area_id, *patch);
        if ((*patch)->life == OBJECT_LIVE)
            add_steps(steps, *patch);
    }
    Faults faults = {0};
    if (json_array_size(steps) && !olc_catch_up(server->core->olc, steps, &faults))
        array_each (patch, &patches)
            if ((*patch)->life == OBJECT_LIVE)
                set_aside(server, object_text(*patch, F_NAME), faults.errors.items[0]);
    faults_free(&faults);
    map_free(&seen);
    json_decref(steps);
    array_free(&patches);
}
