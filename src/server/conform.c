/* Runs a recording again, and compares. */
#include "recording.h"

#include "loam/base/json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const char *world, *lib, *path;
    Faults *faults;
    Buf *verdict;
    int64_t line;

    /* The run that is being replayed. A recording has one for each start of the server. */
    Settings *settings;
    Core *core;
    Fingerprints prints;
    bool booted, worked;     /* Whether the world has been booted, and this tick's own work done. */
    ARRAY(json_t *) objects; /* Read, and waiting for the line that needs them. */

    int64_t ticks, inputs, digests;
} Replay;

static bool damaged(Replay *replay, const char *what)
{
    return buf_fail(replay->verdict, "%s:%" PRId64 ": %s", replay->path, replay->line, what);
}

static bool differs(Replay *replay, const char *what)
{
    return buf_fail(replay->verdict, "tick %" PRId64 " differs: %s (%s:%" PRId64 ")",
                    store_tick(replay->core->store), what, replay->path, replay->line);
}

static void drop_objects(Replay *replay)
{
    array_each (object, &replay->objects)
        json_decref(*object);
    array_free(&replay->objects);
}

static void end_run(Replay *replay)
{
    drop_objects(replay);
    core_free(replay->core);
    if (replay->settings)
        settings_free(replay->settings);
    buf_free(&replay->prints.text);
}

static void take_state(Replay *replay, const json_t *line, int64_t tick)
{
    if (json_object_get(line, "next_id"))
        store_resume(replay->core->store, (StoreState){tick, (ObjectId)json_int_at(line, "next_id"),
                                                       (uint64_t)json_int_at(line, "random")});
}

static bool begin_run(Replay *replay, const json_t *header)
{
    if (json_int_at(header, "recording") != RECORDING_FORMAT)
        return damaged(replay, "this recording is of a format that this version cannot read");
    end_run(replay);
    replay->settings = settings_new();
    replay->core = NULL;
    json_t *recorded = json_object_get(header, "settings");
    Buf error = {0};
    bool valid = json_int_at(header, "tick") >= 0 &&
                 json_int_at(header, "tick") < INT64_MAX / DAY &&
                 json_int_at(header, "next_id") > 0;
    for (void *at = json_object_iter(recorded); at; at = json_object_iter_next(recorded, at))
        valid &= settings_set(replay->settings, json_object_iter_key(at),
                              json_text_at(recorded, json_object_iter_key(at)), &error);
    buf_free(&error);
    if (!valid)
        return damaged(replay, "its first line is damaged");
    replay->core = core_read(replay->settings, replay->world, replay->lib, replay->faults);
    if (replay->faults->errors.count > 0)
        return buf_fail(replay->verdict, "%s cannot be run", replay->world);
    take_state(replay, header, json_int_at(header, "tick"));
    fingerprints_start(&replay->prints, replay->core);
    replay->booted = false;
    replay->worked = true;
    return true;
}

static bool load_object(Replay *replay, const json_t *line)
{
    Store *store = replay->core->store;
    Kind *kind = store_kind(store, json_text_at(line, "kind"));
    Object *holder = store_object(store, (ObjectId)json_int_at(line, "holder"));
    if (!kind || (json_int_at(line, "holder") && !holder))
        return false;
    ARRAY(Slot) slots = {0};
    json_t *fields = json_object_get(line, "fields");
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at))
        array_push(&slots, (Slot){store_field(store, json_object_iter_key(at)),
                                  value_new_from_json(json_object_iter_value(at))});
    const Object *loaded =
        store_load(store, (ObjectId)json_int_at(line, "object"),
                   kind_template_or_stand_in(kind, json_text_at(line, "template")), holder,
                   json_int_at(line, "position"), slots.items, slots.count);
    array_free(&slots);
    return loaded != NULL;
}

static bool load_objects(Replay *replay)
{
    if (replay->objects.count == 0 && replay->booted)
        return true;
    Store *store = replay->core->store;
    bool loaded = true;
    store_begin(store);
    array_each (object, &replay->objects)
        loaded = loaded && load_object(replay, *object);
    /* On the world that was recorded, this changes nothing. */
    if (loaded && !replay->booted)
        core_boot(replay->core);
    store_commit(store);
    replay->booted = true;
    drop_objects(replay);
    return loaded || differs(replay, "an object of the recording has no place in this world");
}

static bool work(Replay *replay, int64_t expected)
{
    int64_t effects;
    fingerprints_apply(&replay->prints, &(Input){INPUT_TICK}, NULL, &effects);
    replay->worked = true;
    return effects == expected ||
           differs(replay, "its timers, brains and rules did something else");
}

/* Runs the ticks before a line, which did nothing when they were recorded. */
static bool reach(Replay *replay, int64_t tick, bool before_its_work)
{
    Store *store = replay->core->store;
    if (tick < store_tick(store) || tick - store_tick(store) > LONGEST_DIGEST_GAP)
        return damaged(replay, "this line's tick does not follow the last");
    for (; store_tick(store) < tick; replay->ticks++) {
        if (!replay->worked && !work(replay, 0))
            return false;
        store_advance(store);
        replay->worked = false;
    }
    return replay->worked || before_its_work || work(replay, 0);
}

static bool apply_input(Replay *replay, InputKind kind, const json_t *line)
{
    Input input = {
        .kind = kind,
        .who = store_object(replay->core->store, (ObjectId)json_int_at(line, "who")),
        .text = json_text_at(line, "text"),
        .account_id = json_text_at(line, "account"),
        .wall_time = json_int_at(line, "time"),
        .player = {(Role)min_int(max_int(json_int_at(line, "role"), ROLE_PLAYER), ROLE_ADMIN),
                   json_int_at(line, "exempt"), json_int_at(line, "screen_reader")},
    };
    if (kind != INPUT_RELOAD && kind != INPUT_SANCTION &&
        (!input.who || input.who->template != replay->core->character ||
         (kind != INPUT_JOIN && kind != INPUT_ERASE && !input.who->holder)))
        return differs(replay, "the player of an input is not in the game");
    Buf reason = {0};
    int64_t effects;
    char *what = mem_format("the %s \"%s\" of %s had another result", input_names[kind], input.text,
                            input.who ? object_text(input.who, F_NAME) : "the admin");
    input.args = value_new_from_json(json_object_get(line, "args"));
    fingerprints_apply(&replay->prints, &input, &reason, &effects);
    bool same = effects == json_int_at(line, "effects") || differs(replay, what);
    value_release(input.args);
    buf_free(&reason);
    free(what);
    replay->inputs++;
    return same;
}

static bool take_line(Replay *replay, json_t *line)
{
    if (json_object_get(line, "recording"))
        return begin_run(replay, line);
    if (!replay->core)
        return damaged(replay, "this is no recording");
    if (json_object_get(line, "object")) {
        array_push(&replay->objects, json_incref(line));
        return true;
    }
    int kind = choice_index(input_names, json_text_at(line, "input"));
    bool is_digest = json_object_get(line, "digest") != NULL;
    if (kind < 0 && !is_digest)
        return damaged(replay, "this line is neither an input nor a digest");
    int64_t tick = json_int_at(line, "tick");
    if ((!replay->booted && !load_objects(replay)) ||
        !reach(replay, tick, kind == INPUT_TICK || json_is_true(json_object_get(line, "early"))) ||
        !load_objects(replay))
        return false;
    take_state(replay, line, tick);
    if (is_digest) {
        replay->digests++;
        return fingerprints_digest(&replay->prints) == json_int_at(line, "digest") ||
               differs(replay, "the world's digest is another");
    }
    return kind == INPUT_TICK ? work(replay, json_int_at(line, "effects"))
                              : apply_input(replay, (InputKind)kind, line);
}

static bool take_lines(Replay *replay, FILE *file)
{
    char *text = NULL;
    size_t capacity = 0;
    bool same = true, torn = false;
    for (ssize_t length; same && (length = getline(&text, &capacity, file)) > 0;) {
        json_t *line = json_loadb(text, (size_t)length, JSON_ALLOW_NUL, NULL);
        /* Only a crash tears a line, and then a run ends there. */
        if (torn && !json_object_get(line, "recording"))
            same = damaged(replay, "this line is not JSON");
        replay->line++;
        torn = !line;
        same = same && (torn || take_line(replay, line));
        json_decref(line);
    }
    free(text);
    if (same && ferror(file))
        return buf_fail(replay->verdict, "%s: %s", replay->path, strerror(errno));
    return same &&
           (replay->digests > 0 ||
            buf_fail(replay->verdict, "%s: this is no recording, or is cut short", replay->path));
}

bool replay_conform(const char *world, const char *lib, const char *recording, Faults *faults,
                    Buf *verdict)
{
    FILE *file = fopen(recording, "re");
    if (!file)
        return buf_fail(verdict, "%s: %s", recording, strerror(errno));
    Replay replay = {world, lib, recording, faults, .verdict = verdict};
    bool same = take_lines(&replay, file);
    if (same)
        buf_format(verdict,
                   "The world conforms: %" PRId64 " ticks, %" PRId64 " inputs and %" PRId64
                   " digests are the same.",
                   replay.ticks, replay.inputs, replay.digests);
    end_run(&replay);
    fclose(file);
    return same;
}
