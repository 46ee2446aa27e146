#include "recording.h"

#include "loam/base/file.h"
#include "loam/base/json.h"
#include "loam/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct Recorder {
    Fingerprints prints;
    int fd; /* -1 after a failure. */
    off_t size;
    Buf pending;
    int64_t digest_every;
    int64_t worked_tick; /* The last whose own work has run. */
    StoreState known;    /* What a replay has reached by now. */
};

static Buf *begin_line(Recorder *recorder, const char *key, int64_t number)
{
    Buf *out = &recorder->pending;
    buf_add_char(out, '{');
    json_add_int_member(out, key, number);
    return out;
}

static void add_tree(Recorder *recorder, const Object *root)
{
    const Store *store = recorder->prints.core->store;
    for (const Object *object = root; object; object = object_walk(object, root)) {
        Buf *out = begin_line(recorder, "object", (int64_t)object->id);
        json_add_text_member(out, "kind", object->template->schema->name);
        json_add_text_member(out, "template", template_key(object->template));
        json_add_int_member(out, "holder", object->holder ? (int64_t)object->holder->id : 0);
        json_add_int_member(out, "position", object->position);
        buf_add(out, ",\"fields\":{");
        for (uint32_t i = 0; i < object->fields.count; i++) {
            json_add_key(out, store_field_name(store, object->fields.items[i].field));
            value_add_json(out, object->fields.items[i].value);
        }
        buf_add(out, "}}\n");
    }
}

static void add_state(Buf *out, StoreState state)
{
    json_add_int_member(out, "next_id", (int64_t)state.next_id);
    json_add_int_member(out, "random", (int64_t)state.random);
}

static void add_digest(Recorder *recorder)
{
    int64_t tick = store_tick(recorder->prints.core->store);
    Buf *out = begin_line(recorder, "tick", tick);
    json_add_int_member(out, "digest", fingerprints_digest(&recorder->prints));
    buf_add(out, recorder->worked_tick < tick ? ",\"early\":true}\n" : "}\n");
}

static void add_snapshot(Recorder *recorder)
{
    const Core *core = recorder->prints.core;
    Buf *out = begin_line(recorder, "recording", RECORDING_FORMAT);
    recorder->known = store_state(core->store);
    json_add_int_member(out, "tick", recorder->worked_tick = recorder->known.tick);
    add_state(out, recorder->known);
    buf_add(out, ",\"settings\":");
    settings_add_given(out, core->world->settings);
    buf_add(out, "}\n");
    Objects roots = {0};
    core_find_roots(core, &roots);
    array_each (root, &roots)
        add_tree(recorder, *root);
    array_free(&roots);
    add_digest(recorder);
}

static bool write_pending(Recorder *recorder)
{
    Buf *pending = &recorder->pending;
    bool written = file_write_at(recorder->fd, pending->data, pending->length, recorder->size);
    recorder->size += (off_t)pending->length;
    buf_clear(pending);
    return written;
}

/* A crash may have left the last line without its end. */
static bool prepare_to_append(Recorder *recorder, const char *path, Buf *error)
{
    char start[sizeof RECORDING_START] = {0}, last = '\n';
    recorder->size = lseek(recorder->fd, 0, SEEK_END);
    if (recorder->size != 0 && (pread(recorder->fd, start, sizeof start - 1, 0) < 0 ||
                                strcmp(start, RECORDING_START) != 0 ||
                                pread(recorder->fd, &last, 1, recorder->size - 1) != 1))
        return buf_fail(error, "%s exists, and is no recording. Name another file.", path);
    if (last != '\n')
        buf_add_char(&recorder->pending, '\n');
    return true;
}

static void recorder_free(Recorder *recorder)
{
    if (recorder->fd >= 0)
        close(recorder->fd);
    buf_free(&recorder->pending);
    buf_free(&recorder->prints.text);
    free(recorder);
}

Recorder *recorder_open(const char *path, Core *core, int64_t digest_every, Buf *error)
{
    Recorder *recorder = mem_new(sizeof *recorder);
    *recorder = (Recorder){.prints.core = core,
                           .digest_every = digest_every,
                           .fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    bool ready = (recorder->fd >= 0 || buf_fail(error, "%s: %s", path, strerror(errno))) &&
                 prepare_to_append(recorder, path, error);
    if (ready)
        add_snapshot(recorder);
    if (!ready || !(write_pending(recorder) || buf_fail(error, "%s: %s", path, strerror(errno)))) {
        recorder_free(recorder);
        return NULL;
    }
    buf_free(&recorder->pending);
    fingerprints_start(&recorder->prints, core);
    return recorder;
}

static void add_input(Recorder *recorder, const Input *input, ObjectId who, StoreState before)
{
    Buf *out = begin_line(recorder, "tick", before.tick);
    json_add_text_member(out, "input", input_names[input->kind]);
    if (who)
        json_add_int_member(out, "who", (int64_t)who);
    if (input->text)
        json_add_text_member(out, "text", input->text);
    if (input->wall_time)
        json_add_int_member(out, "time", input->wall_time);
    if (input->account_id)
        json_add_text_member(out, "account", input->account_id);
    if (input->args.type != VALUE_NULL) {
        json_add_key(out, "args");
        value_add_json(out, input->args);
    }
    if (input->kind == INPUT_JOIN || input->kind == INPUT_ROLE) {
        json_add_int_member(out, "role", input->player.role);
        json_add_int_member(out, "exempt", input->player.exempt);
        json_add_int_member(out, "screen_reader", input->player.screen_reader);
    }
    if (input->kind != INPUT_TICK && recorder->worked_tick < before.tick)
        buf_add(out, ",\"early\":true");
    /* The server makes accounts and characters from the same ids and the same random source. */
    if (before.next_id != recorder->known.next_id || before.random != recorder->known.random)
        add_state(out, before);
}

InputResult recorder_apply(Recorder *recorder, const Input *input, Buf *reason)
{
    Core *core = recorder->prints.core;
    if (recorder->fd < 0)
        return core_apply(core, input, reason);
    if (input->who && !input->who->holder)
        add_tree(recorder, input->who);
    StoreState before = store_state(core->store);
    ObjectId who = input->who ? input->who->id : 0;
    int64_t effects;
    InputResult result = fingerprints_apply(&recorder->prints, input, reason, &effects);
    if (result != INPUT_OFF_RECORD && (input->kind != INPUT_TICK || effects)) {
        add_input(recorder, input, who, before);
        json_add_int_member(&recorder->pending, "effects", effects);
        buf_add(&recorder->pending, "}\n");
        recorder->known = store_state(core->store);
    }
    if (input->kind == INPUT_TICK) {
        recorder->worked_tick = before.tick;
        if (before.tick % recorder->digest_every == 0)
            add_digest(recorder);
    }
    return result;
}

void recorder_flush(Recorder *recorder)
{
    if (recorder->fd >= 0 && !write_pending(recorder)) {
        log_error("the recording ends here, and the game goes on: %s", strerror(errno));
        close(recorder->fd);
        recorder->fd = -1;
    }
}

void recorder_close(Recorder *recorder)
{
    if (!recorder)
        return;
    add_digest(recorder);
    recorder_flush(recorder);
    recorder_free(recorder);
}
