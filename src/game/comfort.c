/* The kinds, commands and hooks behind comfort.h. */
#include "comfort_parts.h"

const char *const lock_names[] = {"off", "new", "on", NULL};

static const FieldSpec noticeboard_fields[] = {
    {F_MOTD, "motd", FIELD_PROSE, .help = "The message of the day."},
    {F_GAME_LOCK, "game_lock", FIELD_WORD, .fallback = "\"off\"", .choices = lock_names,
     .help = "Whom the game keeps out: nobody, new accounts, or all but staff."},
    {F_LOCK_REASON, "lock_reason", FIELD_TEXT, .help = "What they are told."},
    {F_LAST_REPORT, "last_report", FIELD_INT, .max = INT64_MAX, .help = "Its number."},
};

static const Schema noticeboard_schema = {"noticeboard", SCHEMA_FIELDS(noticeboard_fields),
                                          .lasting = true};

static const FieldSpec report_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "Its number."},
    {F_NOTE_TOPIC, "topic", FIELD_WORD, .help = "The command that made it."},
    {F_PLACE, "place", FIELD_TEXT, .help = "Where it was made."},
    NOTE_FIELDS,
};

const Schema report_schema = {"report", SCHEMA_FIELDS(report_fields), .on_demand = true};

static const FieldSpec audit_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "Who used a staff command."},
    {F_PLACE, "place", FIELD_TEXT, .help = "Where they were after it."},
    NOTE_FIELDS,
};

const Schema audit_schema = {"audit", SCHEMA_FIELDS(audit_fields), .on_demand = true};

static const FieldSpec sanctions_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "sanctions/ACCOUNT"},
    SANCTION_FIELDS,
};

static const Schema sanctions_schema = {"sanctions", SCHEMA_FIELDS(sanctions_fields),
                                        .lasting = true};

Object *noticeboard_of(Game *game)
{
    Template *template = game->comfort->noticeboard;
    return template->first_instance ? template->first_instance
                                    : store_create(game->store, template, NULL);
}

GameLock game_lock(const Game *game, const char **reason)
{
    const Object *board = game->comfort->noticeboard->first_instance;
    *reason = board ? object_text(board, F_LOCK_REASON) : "";
    return (GameLock)max_int(LOCK_NOBODY,
                             board ? choice_index(lock_names, object_text(board, F_GAME_LOCK)) : 0);
}

static Object *note_create_at(Store *store, Template *template, const char *name, const char *text,
                              int64_t time)
{
    Object *note = store_create(store, template, NULL);
    store_set_text(store, note, F_NAME, name);
    store_set_text(store, note, F_NOTE, text);
    store_set_int(store, note, F_NOTED_AT, time);
    return note;
}

Object *note_create(Call *call, Template *template, const char *name, const char *text)
{
    Object *note = note_create_at(call->store, template, name, text, call->game->wall_time);
    store_set(call->store, note, F_PLACE, object_get(call->actor, F_PLACE));
    return note;
}

void audit_note_outside(Game *game, const char *name, const char *line, int64_t now)
{
    store_unload(game->store, note_create_at(game->store, game->comfort->audit, name, line, now));
}

void audit_note(Call *call)
{
    /* In full, so that a search finds it however it was shortened. */
    char *line = mem_format("%s%s%s", call->command->name, *call->args ? " " : "", call->args);
    store_unload(call->store, note_create(call, call->game->comfort->audit,
                                          object_text(call->actor, F_NAME), line));
    free(line);
}

static Outcome after_command(Call *call, const char *line)
{
    (void)line;
    if (call->command->role > ROLE_PLAYER)
        audit_note(call);
    if (call->actor->life == OBJECT_LIVE)
        discipline_end_lapsed(call->game, call->actor);
    return PASSED;
}

enum { ASKED_KIND, ASKED_SUBJECT, ASKED_TEXT, ASKED_UNTIL };

Outcome staff_ask(Call *call, StaffRequest request)
{
    Value parts[] = {
        [ASKED_KIND] = value_int(request.kind),
        [ASKED_SUBJECT] = value_new_text(request.subject ? request.subject : ""),
        [ASKED_TEXT] = value_new_text(request.text ? request.text : ""),
        [ASKED_UNTIL] = value_int(request.until),
    };
    Event event = {EVENT_STAFF_REQUEST, call->actor,
                   .detail = value_new_list(parts, COUNT_OF(parts))};
    store_emit(call->store, event);
    value_release(event.detail);
    return DONE;
}

StaffRequest staff_request_of(const Event *event)
{
    Value parts = event->detail;
    return (StaffRequest){(RequestKind)value_as_int(value_at(parts, ASKED_KIND)),
                          value_as_text(value_at(parts, ASKED_SUBJECT)),
                          value_as_text(value_at(parts, ASKED_TEXT)),
                          value_as_int(value_at(parts, ASKED_UNTIL))};
}

void comfort_fit_role(Game *game, Object *character)
{
    Role role = role_of(character);
    if (object_int(character, F_CLOAK) > role)
        store_set(game->store, character, F_CLOAK, role ? value_int(role) : NULL_VALUE);
}

void comfort_join(Game *game, Object *character)
{
    const Object *board = game->comfort->noticeboard->first_instance;
    const char *reason;
    Buf *out = &game->reply;
    buf_clear(out);
    discipline_join(game, character);
    describe_prose(out, board ? object_text(board, F_MOTD) : "");
    if (role_of(character) > ROLE_PLAYER && game_lock(game, &reason) != LOCK_NOBODY)
        buf_add(out, "The game is locked. See \"wizlock\".\n");
    if (object_int(character, F_CLOAK))
        buf_add(out, "You are invisible. See \"invis\".\n");
    if (out->length) {
        buf_add_char(out, '\n');
        store_send(game->store, character, out);
    }
}

void comfort_open(Game *game)
{
    static const Command *const families[] = {
        help_commands,   option_commands, map_commands,   travel_commands,  alias_commands,
        prompt_commands, notice_commands, staff_commands, inspect_commands, discipline_commands,
    };
    Comfort *comfort = game->comfort = mem_new(sizeof *comfort);
    store_begin(game->store);
    comfort->noticeboard = world_define_builtin(game->store, &noticeboard_schema);
    comfort->report = world_define_builtin(game->store, &report_schema);
    comfort->audit = world_define_builtin(game->store, &audit_schema);
    comfort->sanctions = world_define_builtin(game->store, &sanctions_schema);
    store_commit(game->store);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Command *command = families[i]; command->name; command++)
            game_add_command(game, command, NULL);
    game_add_line_hook(game, LINE_TYPED, alias_expand, NULL);
    game_add_line_hook(game, LINE_BEFORE, discipline_bar_frozen, NULL);
    game_add_line_hook(game, LINE_UNKNOWN, speedwalk_recognise, NULL);
    game_add_line_hook(game, LINE_AFTER, after_command, NULL);
}

void comfort_close(Game *game)
{
    free(game->comfort);
}
