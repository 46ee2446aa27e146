/* Every change to an area goes this one way: its parts are replaced, the world is checked and made
 * to agree, and the difference becomes the steps that the history and the files are given. */
#include "internal.h"

#include "loam/game/catalog.h"

enum { MOST_FAULTS_SHOWN = 8, FIRST_LAND_SIZE = 256, LAND_NUM_STEP = 1000000 };

static json_t *new_next(const Template *template)
{
    const Template *section = area_next_member(template, false),
                   *id = area_next_member(template, true);
    return json_pack("[s? s?]", section ? section->schema->section : NULL,
                     id ? template_id(id) : NULL);
}

Part *edit_part(Edit *edit, Kind *kind, const char *key)
{
    array_each (part, &edit->parts)
        if ((*part)->now.kind == kind && strcmp((*part)->now.key, key) == 0)
            return *part;
    const Template *template = kind_template(kind, key);
    Part *part = mem_new(sizeof *part);
    if (template && template->in_file) {
        part->before = area_new_part(template);
        part->next_before = template->area ? new_next(template) : NULL;
    }
    part->now = (AreaPart){kind, mem_copy_text(key), .json = json_deep_copy(part->before)};
    array_push(&edit->parts, part);
    return part;
}

Part *edit_part_of(Edit *edit, const Template *template)
{
    const Template *edited = template->schema->derive_id ? template->area : template;
    return edit_part(edit, edited->kind, template_key(edited));
}

static void rule_parts_free(RuleParts *parts)
{
    array_each (part, parts) {
        free(part->area);
        free(part->file);
        buf_free(&part->text);
    }
    array_free(parts);
}

void edit_free(Edit *edit)
{
    rule_parts_free(&edit->rules);
    json_decref(edit->rule_steps);
    array_each (each, &edit->parts) {
        Part *part = *each;
        json_decref(part->before);
        json_decref(part->next_before);
        json_decref(part->now.json);
        free((char *)part->now.key);
        free(part);
    }
    array_free(&edit->parts);
    json_decref(edit->renaming);
    json_decref(edit->steps);
    faults_free(&edit->faults);
}

Outcome edit_refuse(Edit *edit, Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vformat(reply_begin(call), format, args);
    va_end(args);
    edit_free(edit);
    return REFUSED;
}

/* ---- New templates ---- */

static int64_t end_of_land(const Template *land)
{
    return template_int(land, F_NUM) + template_int(land, F_SIZE) * template_int(land, F_SIZE);
}

/* Above every room that is or was, and in no wilderness; a wilderness comes after all of those. */
static int64_t next_num(Olc *olc, const Kind *kind)
{
    const Object *workshop = olc->workshop->first_instance;
    const Kind *lands = store_kind(olc->store, wilderness_schema.name);
    int64_t num = 1 + (workshop ? object_int(workshop, olc->field.last_num) : 0);
    array_each (room, &olc->game->world->rooms->templates)
        num = max_int(num, template_int(*room, F_NUM) + 1);
    for (size_t round = 0; round < lands->templates.count; round++)
        array_each (land, &lands->templates)
            if (!(*land)->missing && (kind == lands || num >= template_int(*land, F_NUM)))
                num = max_int(num, end_of_land(*land));
    return kind == lands ? (num / LAND_NUM_STEP + 1) * LAND_NUM_STEP : num;
}

static json_t *new_made_up(Olc *olc, const Kind *kind, const FieldSpec *field, const char *id)
{
    if (field->id == F_NUM)
        return json_integer(next_num(olc, kind));
    if (field->id == F_SIZE)
        return json_integer(FIRST_LAND_SIZE);
    if (field->id == F_GOAL)
        return json_sprintf("deed:%s:1", id);
    if (field->type == FIELD_INT)
        return json_integer(field->min);
    return field->type == FIELD_TEXT || field->type == FIELD_PROSE ? json_string(id) : NULL;
}

Part *edit_part_made(Edit *edit, const Call *call, Kind *kind, const char *key)
{
    Olc *olc = edit->olc;
    Part *part = edit_part(edit, kind, key);
    const char *colon = strchr(key, ':'), *id = colon ? colon + 1 : key;
    if (part->now.json)
        return part;
    /* With the id of one of the base set, it takes that one's place, and so starts as its copy. */
    const Template *base =
        colon && !kind->schema->single ? catalog_find(olc->game, kind, id) : NULL;
    if (base && template_is_base(base) && base->in_file) {
        part->now.json = area_new_part(base);
        return part;
    }
    json_t *json = part->now.json =
        colon ? json_object() : json_pack("{si ss}", "format", AREA_FORMAT, "id", id);
    for (size_t i = 0; i < kind->schema->field_count; i++) {
        const FieldSpec *field = &kind->schema->fields[i];
        json_t *value = field->flags & FIELD_REQUIRED ? new_made_up(olc, kind, field, id) : NULL;
        if (value)
            json_object_set_new(json, field->name, value);
    }
    if (!colon && object_int(call->actor, F_RANK) < ROLE_ADMIN)
        json_object_update_new(json, json_pack("{s[s] sb}", "builders",
                                               object_text(call->actor, F_NAME), "draft", true));
    return part;
}

/* ---- From steps to parts ---- */

static Kind *kind_at_path(const Store *store, const json_t *path)
{
    const char *name = json_string_value(json_array_get(path, 0));
    Kind *kind;
    for (size_t i = 0; name && (kind = store_kind_at(store, i)); i++)
        if (kind->schema->section && !kind->schema->derive_id &&
            strcmp(kind->schema->section, name) == 0)
            return kind;
    return store_kind(store, area_schema.name);
}

static bool take_step(Edit *edit, const json_t *step)
{
    const json_t *path = json_object_get(step, "path"), *next = json_object_get(step, "next");
    Kind *kind = kind_at_path(edit->olc->store, path);
    const Schema *schema = kind->schema;
    if (schema == &area_schema)
        return patch_apply(&edit_part(edit, kind, json_text_at(step, "area"))->now.json, step,
                           true);
    const char *id = schema->single ? schema->section : json_string_value(json_array_get(path, 1));
    if (!id)
        return false;
    char *key = mem_format("%s:%s", json_text_at(step, "area"), id);
    AreaPart *part = &edit_part(edit, kind, key)->now;
    free(key);
    if (!part->json) {
        part->next_section = json_string_value(json_array_get(next, 0));
        part->next_id = json_string_value(json_array_get(next, 1));
    }
    json_t *area = schema->single ? json_pack("{so*}", id, part->json)
                                  : json_pack("{s{so*}}", schema->section, id, part->json);
    bool taken = patch_apply(&area, step, true);
    part->json = json_incref(
        json_object_get(schema->single ? area : json_object_get(area, schema->section), id));
    json_decref(area);
    return taken;
}

static RulePart *rule_part(Edit *edit, const char *area)
{
    array_each (part, &edit->rules)
        if (strcmp(part->area, area) == 0)
            return part;
    Buf file = {0}, text = {0};
    rules_add_file_name(&file, edit->olc->game->rules, area);
    rules_add_text(&text, edit->olc->game->rules, area);
    array_push(&edit->rules, (RulePart){mem_copy_text(area), file.data, text});
    return &edit->rules.items[edit->rules.count - 1];
}

static bool take_rule_step(Edit *edit, json_t *step)
{
    edit->rule_steps = edit->rule_steps ? edit->rule_steps : json_array();
    json_array_append(edit->rule_steps, step);
    return rule_step_apply(&rule_part(edit, json_text_at(step, "area"))->text, step);
}

bool edit_take_steps(Edit *edit, const json_t *steps)
{
    json_t *step;
    for (size_t i = 0; (step = json_array_get(steps, i)); i++)
        if (!(rule_step_is(step) ? take_rule_step(edit, step) : take_step(edit, step)))
            return false;
    return true;
}

/* ---- From parts to steps ---- */

/* A section that only stands for its order is no difference. */
static void drop_lone_marks(const Store *store, json_t *area, const json_t *other)
{
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++)
        if (kind->schema->section && !kind->schema->derive_id &&
            !json_object_get(other, kind->schema->section))
            json_object_del(area, kind->schema->section);
}

static void add_steps(Edit *edit, const Part *part)
{
    const Schema *schema = part->now.kind->schema;
    const Template *template = kind_template(part->now.kind, part->now.key);
    const char *colon = strchr(part->now.key, ':');
    json_t *after = template && template->in_file ? area_new_part(template) : NULL;
    json_t *path = !colon           ? json_array()
                   : schema->single ? json_pack("[s]", schema->section)
                                    : json_pack("[ss]", schema->section, colon + 1);
    json_t *next = !colon  ? json_array()
                   : after ? new_next(template)
                           : json_copy(part->next_before);
    if (schema->single)
        json_array_remove(next, 1);
    if (!colon) {
        drop_lone_marks(edit->olc->store, part->before, after);
        drop_lone_marks(edit->olc->store, after, part->before);
    }
    char *area = mem_copy(part->now.key, strcspn(part->now.key, ":"));
    patch_add_difference(edit->steps, area, path, next, part->before, after);
    free(area);
    json_decref(after);
    json_decref(path);
    json_decref(next);
}

/* ---- Making it ---- */

typedef struct {
    const Store *store;
    Faults *faults;
} QuestCheck;

/* At a start, area files are read before any rules are. */
static void check_quest(void *context, const Reference *reference)
{
    const QuestCheck *check = context;
    const Template *quest = strcmp(reference->field->refers_to, "quest") == 0
                                ? kind_template(store_kind(check->store, "quest"), reference->key)
                                : NULL;
    if (quest && !quest->in_file)
        faults_error(check->faults, "rules define the quest %s, so only rules can name it",
                     reference->key);
}

/* `revision` lacks what is added, which is in `files`. */
static bool revise(Olc *olc, const AreaPart *parts, size_t count, const RuleParts *files,
                   RuleRevision revision, Templates *touched, Faults *faults)
{
    Rules *rules = olc->game->rules;
    ARRAY(RuleText) added = {0};
    array_each (file, files) {
        rules_remove(rules, file->area);
        if (file->text.length)
            array_push(&added, (RuleText){file->file, file->text.data});
    }
    revision.added = added.items;
    revision.count = added.count;
    Buf why = {0};
    if ((count == 0 || area_revise(olc->store, parts, count, touched, faults)) &&
        rules_revise(rules, revision, faults) && !world_choose_start(olc->game->world, &why))
        faults_error(faults, "%s", why.data);
    for (size_t i = 0; faults->errors.count == 0 && i < touched->count; i++)
        area_visit_references(touched->items[i], check_quest, &(QuestCheck){olc->store, faults});
    array_free(&added);
    buf_free(&why);
    return faults->errors.count == 0;
}

static bool revise_parts(Edit *edit, const char *builder, Templates *touched)
{
    ARRAY(AreaPart) parts = {0};
    array_each (part, &edit->parts)
        array_push(&parts, (*part)->now);
    bool revised = revise(edit->olc, parts.items, parts.count, &edit->rules,
                          (RuleRevision){.builder = builder}, touched, &edit->faults);
    if (edit->rewriting)
        ruledit_place_faults(edit);
    array_free(&parts);
    return revised;
}

static void add_faults(Buf *out, const char *label, char *const *lines, size_t count)
{
    for (size_t i = 0; i < count && i < MOST_FAULTS_SHOWN; i++)
        buf_format(out, "%s%s\n", label, lines[i]);
    if (count > MOST_FAULTS_SHOWN)
        buf_format(out, "%sand %zu more.\n", label, count - MOST_FAULTS_SHOWN);
}

static void retire_nums(Edit *edit)
{
    Olc *olc = edit->olc;
    array_each (part, &edit->parts) {
        int64_t size = json_int_at((*part)->before, "size");
        int64_t last = json_int_at((*part)->before, "num") + max_int(size * size - 1, 0);
        if (!(*part)->now.json && last > object_int(workshop_of(olc), olc->field.last_num))
            store_set_int(olc->store, workshop_of(olc), olc->field.last_num, last);
    }
}

/* The start and the rules are not in the store, so a rollback does not bring them back. */
static void take_back(Olc *olc, Savepoint before)
{
    Buf ignored = {0};
    store_rollback_to(olc->store, before);
    rules_follow_store(olc->game->rules);
    world_choose_start(olc->game->world, &ignored);
    buf_free(&ignored);
}

Outcome edit_make(Edit *edit, Call *call)
{
    Olc *olc = edit->olc;
    Savepoint before = store_savepoint(olc->store);
    Templates touched = {0};
    Outcome outcome = rights_check_parts(edit, call);
    if (outcome == DONE &&
        !revise_parts(edit, edit->typed ? signature_of(call->actor) : NULL, &touched)) {
        Buf *out = reply_begin(call);
        buf_add(out, "Nothing was changed:\n");
        add_faults(out, "  ", edit->faults.errors.items, edit->faults.errors.count);
        outcome = REFUSED;
    }
    if (outcome == DONE) {
        edit->steps = json_array();
        array_each (part, &edit->parts)
            add_steps(edit, *part);
        json_array_extend(edit->steps, edit->rule_steps);
        outcome = rights_check_reach(edit, call, &touched);
    }
    if (outcome == DONE && json_array_size(edit->steps) == 0)
        outcome = refuse(call, "That is so already.");
    if (outcome == DONE) {
        retire_nums(edit);
        if (edit->renaming)
            renaming_follow(olc, edit->renaming);
        world_revise(call->world, &touched);
        char *text = json_dumps(edit->steps, JSON_COMPACT);
        Event event = {EVENT_EDIT, call->actor, .detail = value_new_text(text)};
        store_emit(olc->store, event);
        value_release(event.detail);
        free(text);
        call->room = call->actor->holder;
    } else {
        take_back(olc, before);
    }
    array_free(&touched);
    return outcome;
}

Outcome edit_finish(Edit *edit, Call *call, const char *line)
{
    Outcome outcome = edit_make(edit, call);
    if (outcome == DONE) {
        Buf news = {0};
        history_add_steps(&news, edit->olc, edit->steps, false);
        add_faults(&news, "Warning: ", edit->faults.warnings.items, edit->faults.warnings.count);
        history_note(edit, call, line, &news);
        store_send(call->store, call->actor, &news);
        buf_free(&news);
    }
    edit_free(edit);
    return outcome;
}

bool olc_catch_up(Olc *olc, const json_t *steps, Faults *faults)
{
    Edit edit = {.olc = olc};
    Templates touched = {0};
    Savepoint before = store_savepoint(olc->store);
    bool taken = edit_take_steps(&edit, steps) && revise_parts(&edit, NULL, &touched);
    if (!taken) {
        faults_error(faults, "%s",
                     edit.faults.errors.count ? edit.faults.errors.items[0]
                                              : "the areas are not as they were");
        take_back(olc, before);
    }
    array_free(&touched);
    edit_free(&edit);
    return taken;
}

bool olc_reload(Olc *olc, const Object *builder, const json_t *areas, Faults *faults)
{
    World *world = olc->game->world;
    ARRAY(AreaPart) parts = {0};
    RuleParts files = {0};
    const json_t *entry;
    for (size_t i = 0; (entry = json_array_get(areas, i)); i++) {
        AreaPart part = {world->areas, json_text_at(entry, "id"), json_object_get(entry, "json"),
                         .file = json_text_at(entry, "file")};
        bool is_rules = json_object_get(entry, "rules_of") != NULL;
        part.key = is_rules ? json_text_at(entry, "rules_of") : part.key;
        const Template *area = kind_template(world->areas, part.key);
        if (area && template_is_base(area))
            faults_error(faults, "%s: %s is the id of an area of the base set", part.file,
                         part.key);
        else if (builder && !may_edit_area(builder, area))
            faults_error(faults,
                         "%s has changed, and only its builders or an admin may take that in",
                         part.file);
        Buf text = {0};
        buf_add(&text, json_text_at(entry, "text"));
        if (is_rules)
            array_push(&files, (RulePart){mem_copy_text(part.key), mem_copy_text(part.file), text});
        else
            array_push(&parts, part);
    }
    Templates touched = {0};
    Savepoint before = store_savepoint(olc->store);
    bool revised =
        !faults->errors.count && revise(olc, parts.items, parts.count, &files,
                                        (RuleRevision){.changed = &touched}, &touched, faults);
    if (revised)
        world_revise(world, &touched);
    else
        take_back(olc, before);
    rule_parts_free(&files);
    array_free(&touched);
    array_free(&parts);
    return revised;
}
