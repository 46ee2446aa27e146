/* The module's life, and what its files share. */
#include "internal.h"

static const FieldSpec workshop_fields[] = {
    {0, "last_edit", FIELD_INT, .max = INT64_MAX, .help = "Numbers edits, and their undoing."},
    {0, "last_num", FIELD_INT, .max = INT32_MAX, .help = "The highest that a deleted room had."},
    {0, "renames", FIELD_ANY,
     .help = "From \"KIND OLD-KEY\" to the new key, for absent characters."},
};

static const Schema workshop_schema = {"workshop", SCHEMA_FIELDS(workshop_fields), .lasting = true};

static void make_area_form(Olc *olc)
{
    const Kind *kind;
    for (size_t i = 0; i < area_schema.field_count; i++)
        array_push(&olc->area_fields, area_schema.fields[i]);
    for (size_t i = 0; (kind = store_kind_at(olc->store, i)); i++)
        if (kind->schema->derive_id)
            array_push(&olc->area_fields,
                       (FieldSpec){0, kind->schema->section, FIELD_LIST, .members = kind->schema,
                                   .help = "What is kept in its rooms."});
    olc->area_form = (Schema){area_schema.name, .fields = olc->area_fields.items,
                              .field_count = olc->area_fields.count};
}

Olc *olc_new(Game *game)
{
    static const Command *const families[] = {editor_commands, dig_commands, land_commands,
                                              history_commands, rule_commands};
    Olc *olc = mem_new(sizeof *olc);
    Store *store = olc->store = game->store;
    olc->game = game;
    store_begin(store);
    olc->workshop = world_define_builtin(store, &workshop_schema);
    olc->entry = world_define_builtin(store, &entry_schema);
    store_commit(store);
    olc->field.last_edit = store_field(store, "last_edit");
    olc->field.last_num = store_field(store, "last_num");
    olc->field.renames = store_field(store, "renames");
    olc->field.number = store_field(store, "edit_number");
    olc->field.time = store_field(store, "edited_at");
    olc->field.line = store_field(store, "edit_line");
    olc->field.steps = store_field(store, "edit_steps");
    olc->field.undone = store_field(store, "undone");
    olc->field.renaming = store_field(store, "renaming");
    olc->field.editing = store_field(store, "editing");
    olc->field.buildwalk = store_field(store, "buildwalk");
    make_area_form(olc);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Command *command = families[i]; command->name; command++)
            game_add_command(game, command, olc);
    game_add_line_hook(game, LINE_RAW, menu_take_line, olc);
    game_add_line_hook(game, LINE_BEFORE, buildwalk_take_line, olc);
    drafts_guard(olc);
    return olc;
}

void olc_free(Olc *olc)
{
    if (olc)
        array_free(&olc->area_fields);
    free(olc);
}

Object *workshop_of(Olc *olc)
{
    return olc->workshop->first_instance ? olc->workshop->first_instance
                                         : store_create(olc->store, olc->workshop, NULL);
}

const Schema *form_of(const Olc *olc, const Kind *kind)
{
    return kind->schema == &area_schema ? &olc->area_form : kind->schema;
}

Template *area_here(const Call *call)
{
    return call->room->template->area;
}

Outcome key_read(Call *call, const Kind *kind, const char *typed, char key[WORD_ROOM])
{
    const char *colon = strchr(typed, ':'), *id = colon ? colon + 1 : typed;
    bool names_area = kind->schema == &area_schema || kind->schema->single;
    if (!area_is_id(id, strlen(id)) ||
        (colon && (names_area || !area_is_id(typed, (size_t)(colon - typed)))))
        return refuse(call, "An id is " ID_RULE ".");
    if (!colon && !names_area && !area_here(call))
        return refuse(call, "You are in no area. Write it as area:id.");
    Buf whole = {0};
    if (!colon && !names_area)
        buf_format(&whole, "%s:", template_key(area_here(call)));
    text_add_lower(&whole, typed);
    if (kind->schema->single)
        buf_format(&whole, ":%s", kind->schema->section);
    *key = '\0';
    strncat(key, whole.data, WORD_ROOM - 1);
    buf_free(&whole);
    return DONE;
}

Outcome key_make_up(Call *call, const Kind *kind, const char *stem, char key[WORD_ROOM])
{
    Outcome outcome = DONE;
    for (int number = 1; outcome == DONE && (number == 1 || kind_template(kind, key)); number++) {
        char *id = mem_format("%s-%d", stem, number);
        outcome = key_read(call, kind, id, key);
        free(id);
    }
    return outcome;
}

void builder_go(Call *call, const char *key)
{
    world_put(call->world, call->actor, room_object(kind_template(call->world->rooms, key)));
    world_happened(call->world, (Event){EVENT_MOVED, .actor = call->actor});
}

static void add_flat(Buf *out, const json_t *value, size_t end)
{
    if (json_is_string(value)) {
        text_add_clean(out, json_string_value(value), strcspn(json_string_value(value), "\n"));
        buf_add(out, strchr(json_string_value(value), '\n') ? " ..." : "");
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value) && out->length <= end; i++) {
            buf_add(out, !i ? "" : json_is_object(json_array_get(value, i)) ? "; " : " ");
            add_flat(out, json_array_get(value, i), end);
        }
    } else if (json_is_object(value)) {
        json_t *object = (json_t *)value;
        for (void *at = json_object_iter(object); at && out->length <= end;
             at = json_object_iter_next(object, at)) {
            buf_format(out, "%s%s ", at == json_object_iter(object) ? "" : ", ",
                       json_object_iter_key(at));
            add_flat(out, json_object_iter_value(at), end);
        }
    } else if (json_is_boolean(value)) {
        buf_add(out, json_is_true(value) ? "yes" : "no");
    } else {
        value_add_json(out, value_new_from_json(value));
    }
}

void add_briefly(Buf *out, const json_t *value, size_t most)
{
    size_t end = out->length + most;
    add_flat(out, value, end);
    if (out->length <= end)
        return;
    while (((unsigned char)out->data[end] & 0xc0) == 0x80)
        end--;
    buf_set_length(out, end);
    buf_add(out, "...");
}
