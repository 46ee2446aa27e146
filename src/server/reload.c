/* `reload`: the worker finds and parses the files that have changed, and the core takes them in. */
#include "login.h"
#include "scribe.h"

#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/game/command.h"

struct Reload {
    Job job;
    Server *server;
    ObjectId builder;
    Reloaded *done;
    void *context;
    AreaFiles known; /* A copy, for the worker. */
    json_t *changed; /* As olc_reload takes them, each with its "hash". */
    Buf failure;
};

static const AreaFile *known_at(const Reload *reload, const char *path)
{
    array_each (file, &reload->known)
        if (file->hash && strcmp(strrchr(file->path, '/'), strrchr(path, '/')) == 0)
            return file;
    return NULL;
}

static json_t *new_area_entry(const char *path, const Buf *bytes, Buf *id, Buf *error)
{
    (void)bytes;
    int64_t hash;
    json_t *json = area_parse_file(path, &hash, id, error);
    if (!json)
        return NULL;
    text_add_lower(id, json_text_at(json, "id"));
    return json_pack("{ss ss so sI}", "id", buf_text(id), "file", path, "json", json, "hash",
                     (json_int_t)hash);
}

static json_t *new_rules_entry(const char *path, const Buf *bytes, Buf *id, Buf *error)
{
    Faults faults = {0};
    Buf area = {0};
    json_t *entry = NULL;
    if (rules_add_area_of_file(&area, path, bytes, &faults)) {
        buf_format(id, RULES_ID, buf_text(&area));
        entry = json_pack("{ss ss ss ss sI}", "id", id->data, "rules_of", buf_text(&area), "file",
                          path, "text", bytes->data, "hash", (json_int_t)area_hash(bytes));
    }
    if (!entry)
        buf_format(error, "%s",
                   faults.errors.count ? faults.errors.items[0] : "a name is not UTF-8");
    faults_free(&faults);
    buf_free(&area);
    return entry;
}

/* Notes its id in `present`. */
static void read_file(Reload *reload, const char *path, bool is_rules, json_t *present)
{
    Buf bytes = {0}, id = {0}, error = {0};
    const AreaFile *known = known_at(reload, path);
    json_t *entry = NULL;
    if (!file_read(path, SIZE_MAX, &bytes, &error))
        buf_format(&reload->failure, "%s\n", error.data);
    else if (known && known->hash == area_hash(&bytes))
        buf_add(&id, known->id);
    else if (!(entry = (is_rules ? new_rules_entry : new_area_entry)(path, &bytes, &id, &error)))
        buf_format(&reload->failure, "%s\n", buf_text(&error));
    else
        json_array_append_new(reload->changed, entry);
    if (id.length && json_object_get(present, id.data))
        buf_format(&reload->failure,
                   is_rules ? "%s: the area's rules (%s) are in %s already\n"
                            : "%s: \"%s\" is also the id of %s; give each area its own\n",
                   path, id.data, json_text_at(present, id.data));
    json_object_set_new(present, buf_text(&id), json_string(path));
    buf_free(&bytes);
    buf_free(&id);
    buf_free(&error);
}

static void reload_run(Job *job)
{
    Reload *reload = (Reload *)job;
    FileNames paths = {0}, names = {0};
    json_t *present = json_object();
    area_list_files(reload->server->options.world, &paths, &reload->failure);
    array_each (path, &paths)
        read_file(reload, *path, false, present);
    if (paths.count)
        folder_list(reload->server->options.world, ".q", &names, &reload->failure);
    array_each (name, &names) {
        char *path = mem_format("%s/%s", reload->server->options.world, *name);
        read_file(reload, path, true, present);
        free(path);
    }
    array_each (file, &reload->known) {
        char *ruled = scribe_new_ruled_area(file->id);
        if (file->hash && !json_object_get(present, file->id))
            json_array_append_new(reload->changed, json_pack("{ss ss ss*}", "id", file->id, "file",
                                                             file->path, "rules_of", ruled));
        free(ruled);
    }
    file_names_free(&names);
    json_decref(present);
    file_names_free(&paths);
}

static void note_taken(Server *server, const json_t *area)
{
    AreaFile *file = scribe_file_of(server, json_text_at(area, "id"));
    Objects patches = scribe_patches(server, file->id);
    store_begin(server->store);
    array_each (patch, &patches)
        store_destroy(server->store, *patch);
    store_commit(server->store);
    array_free(&patches);
    free(file->path);
    file->path = mem_copy_text(json_text_at(area, "file"));
    file->hash = json_int_at(area, "hash");
}

static bool take_in(Reload *reload, Object *builder, Buf *text)
{
    Server *server = reload->server;
    Buf kept = {0};
    const json_t *area;
    for (size_t i = 0; (area = json_array_get(reload->changed, i)); i++) {
        Objects patches = scribe_patches(server, json_text_at(area, "id"));
        if (patches.count) {
            buf_add(&kept, "\nThe game's own version, with edits that the file lacks, is kept in ");
            scribe_keep_copy(server, json_text_at(area, "id"), &kept);
        }
        array_free(&patches);
    }
    Input input = {INPUT_RELOAD, builder, .args = value_new_from_json(reload->changed)};
    bool taken = server_apply(server, input, text) == INPUT_DONE;
    value_release(input.args);
    for (size_t i = 0; taken && (area = json_array_get(reload->changed, i)); i++) {
        buf_format(text, "%s%s%s", i ? ", " : "Reloaded: ", json_text_at(area, "id"),
                   json_object_get(area, "hash") ? "" : " (removed)");
        note_taken(server, area);
    }
    if (taken) {
        buf_format(text, ".%s", buf_text(&kept));
        server->size = core_measure(server->core);
        server->scribe->has_news = true;
        log_info("%s", text->data);
    }
    buf_free(&kept);
    return taken;
}

static void reload_done(Job *job)
{
    Reload *reload = (Reload *)job;
    Server *server = reload->server;
    Object *builder = store_object(server->store, reload->builder);
    Buf text = {0};
    bool done = !reload->failure.length && (builder || !reload->builder);
    if (!done)
        buf_format(&text, "%s",
                   reload->failure.length ? reload->failure.data : "Its builder has left.\n");
    else if (json_array_size(reload->changed) == 0)
        buf_add(&text, "No area file has changed.");
    else
        done = take_in(reload, builder, &text);
    buf_add(&text, done ? "" : "Nothing was reloaded.");
    server->scribe->busy = false;
    reload->done(reload->context, done, text.data);
    buf_free(&text);
    buf_free(&reload->failure);
    area_files_free(&reload->known);
    json_decref(reload->changed);
    free(reload);
}

void scribe_reload(Server *server, ObjectId builder, Reloaded *done, void *context)
{
    Reload *reload = mem_new(sizeof *reload);
    *reload = (Reload){{reload_run, reload_done, NULL}, server, builder, done, context,
                       .changed = json_array()};
    array_push(&server->scribe->asked, reload);
}

void scribe_begin_reload(Server *server, Reload *reload)
{
    array_each (file, &server->core->files)
        array_push(&reload->known,
                   (AreaFile){mem_copy_text(file->id), mem_copy_text(file->path), file->hash});
    server->scribe->busy = true;
    worker_submit(server->scribe->worker, &reload->job);
}

/* ---- The command. Its session's input and prompt wait for the answer. ---- */

typedef struct {
    Server *server;
    SessionId session;
} Caller;

static void answer_session(void *context, bool done, const char *text)
{
    (void)done;
    Caller *caller = context;
    Session *session = session_find(caller->server, caller->session);
    if (session) {
        session_say(session, "%s", text);
        login_end(session);
    }
    free(caller);
}

static Outcome reload_command(Call *call)
{
    Session *session = call->actor->observer;
    Caller caller = {call->context, session->id};
    login_ask(session, WORKING);
    scribe_reload(caller.server, call->actor->id, answer_session, mem_copy(&caller, sizeof caller));
    return DONE;
}

void scribe_add_command(Server *server)
{
    static const Command command = {
        "reload",
        NULL,
        NULL,
        "Building",
        "Takes in the area files that were changed by hand or by git: all of them or, if one has a "
        "fault, none.",
        reload_command,
        .role = ROLE_BUILDER,
        .needs = NEEDS_NOTHING,
        .in_full = true,
        .off_record = true};
    game_add_command(server->game, &command, server);
}
