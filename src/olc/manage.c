/* What every editor does with whole templates: list, find, show, copy, rename and delete. */
#include "internal.h"

enum { MOST_LISTED = 200, SHOWN_USES = 40 };

typedef struct {
    Call *call;
    Kind *kind;
    const char *args;
    Template *template; /* For the verbs that name one. */
} Order;

/* ---- Looking ---- */

static bool holds(Value value, const char *words)
{
    for (size_t i = 0; i < value_count(value); i++)
        if (holds(value_at(value, i), words))
            return true;
    return value.type == VALUE_TEXT && strcasestr(value.text->bytes, words);
}

static bool mentions(const Template *template, const char *words)
{
    for (uint32_t i = 0; i < template->fields.count; i++)
        if (holds(template->fields.items[i].value, words))
            return true;
    return holds(template->key, words);
}

static Outcome list_where(const Order *order, const Template *area, const char *words)
{
    Buf *out = reply_begin(order->call);
    size_t count = 0;
    array_each (each, &order->kind->templates) {
        const Template *template = *each;
        if (template->missing || (area && template->area != area) ||
            (words && !mentions(template, words)))
            continue;
        if (++count > MOST_LISTED) {
            buf_add(out, "There are more. Narrow it down with \"find\".");
            break;
        }
        buf_format(out, "%s  %s\n", template_key(template), template_text(template, F_NAME));
    }
    return count ? reply_send(order->call)
                 : refuse(order->call, "There is no such %s.", order->kind->schema->name);
}

static Outcome list(const Order *order)
{
    Call *call = order->call;
    char key[WORD_ROOM];
    if (order->kind == call->world->areas || text_equal(order->args, "all"))
        return list_where(order, NULL, NULL);
    if (*order->args && key_read(call, call->world->areas, order->args, key) == REFUSED)
        return REFUSED;
    const Template *area = *order->args ? kind_template(call->world->areas, key) : area_here(call);
    return area ? list_where(order, area, NULL) : refuse(call, "There is no such area.");
}

static Outcome find(const Order *order)
{
    return *order->args ? list_where(order, NULL, order->args) : refuse(order->call, "Find what?");
}

static Outcome show(const Order *order)
{
    json_t *json = area_new_part(order->template);
    area_format(reply_begin(order->call), json);
    json_decref(json);
    return reply_send(order->call);
}

/* ---- What refers to it ---- */

typedef struct {
    Template *from;
    char *path;
    bool is_needed; /* What holds it cannot be without it. */
} Use;

typedef struct {
    const Template *template;
    ARRAY(Use) all;
} Uses;

static void note_use(void *context, const Reference *reference)
{
    Uses *uses = context;
    const Template *template = uses->template;
    const FieldSpec *field = reference->field;
    if (template->schema->single ? strchr(reference->key, ',') != NULL
                                 : strcmp(reference->key, template_key(template)) == 0 &&
                                       strcmp(field->refers_to, template->schema->name) == 0)
        array_push(&uses->all,
                   (Use){reference->from, mem_copy_text(reference->path),
                         field->flags & FIELD_REQUIRED || reference->from->schema->derive_id});
}

static Uses uses_find(Store *store, const Template *template)
{
    Uses uses = {.template = template};
    const char *key = template_key(template);
    char *beginning = mem_copy(key, template->schema->single ? strcspn(key, ":") + 1 : strlen(key));
    area_visit_references_to(store, beginning, note_use, &uses);
    free(beginning);
    return uses;
}

static void uses_free(Uses *uses)
{
    array_each (use, &uses->all)
        free(use->path);
    array_free(&uses->all);
}

/* The way to it in the part that holds it, as a form has that. */
static void add_way(Buf *out, const Use *use)
{
    size_t number = 1;
    const Template *from = use->from;
    for (size_t i = 0; from->schema->derive_id && from->area->members.items[i] != from; i++)
        number += from->area->members.items[i]->kind == from->kind;
    if (from->schema->derive_id)
        buf_format(out, "%s.%zu.", from->schema->section, number);
    buf_add(out, use->path);
}

static void add_uses(Buf *out, const Uses *uses)
{
    for (size_t i = 0; i < uses->all.count && i < SHOWN_USES; i++) {
        const Template *from = uses->all.items[i].from,
                       *part = from->schema->derive_id ? from->area : from;
        buf_format(out, "  %s %s: ", part->schema->name, template_key(part));
        add_way(out, &uses->all.items[i]);
        buf_add_char(out, '\n');
    }
    if (uses->all.count > SHOWN_USES)
        buf_format(out, "  and %zu more.\n", uses->all.count - SHOWN_USES);
}

static size_t add_rule_uses(Buf *out, const Order *order)
{
    size_t count = rules_add_uses(out, order->call->game->rules, order->template, SHOWN_USES);
    if (count > SHOWN_USES)
        buf_format(out, "  and %zu more lines of rules.\n", count - SHOWN_USES);
    return count;
}

/* Only a builder can say what a rule should do without it. */
static Outcome check_rules_lack(const Order *order)
{
    const char *key = template_key(order->template);
    Buf *out = reply_begin(order->call);
    if (!order->template->area)
        rules_add_text(out, order->call->game->rules, key);
    if (out->length)
        return refuse(order->call, "It has rules. Clear them first, with \"ruledit %s\".", key);
    buf_format(out, "Rules name %s. Change them first, with ruledit:\n", key);
    return add_rule_uses(out, order) ? REFUSED : DONE;
}

static Outcome show_uses(const Order *order)
{
    Uses uses = uses_find(order->call->store, order->template);
    Buf *out = reply_begin(order->call);
    buf_format(out, "These refer to %s:\n", template_key(order->template));
    add_uses(out, &uses);
    if (add_rule_uses(out, order) + uses.all.count == 0)
        buf_format(reply_begin(order->call), "Nothing refers to %s.",
                   template_key(order->template));
    uses_free(&uses);
    return reply_send(order->call);
}

/* Points each use at another key or, with NULL, removes it. Last first, since lists close up. */
static Outcome redirect(Edit *edit, Call *call, const Uses *uses, const char *key)
{
    Outcome outcome = DONE;
    Buf line = {0}, last = {0};
    const Part *last_part = NULL;
    for (size_t i = uses->all.count; outcome == DONE && i-- > 0;) {
        const Use *use = &uses->all.items[i];
        Part *part = edit_part_of(edit, use->from);
        if (use->from == uses->template && edit->renaming)
            part = edit_part(edit, use->from->kind, key);
        buf_clear(&line);
        buf_add(&line, key ? "" : "remove ");
        add_way(&line, use);
        if (key)
            buf_format(&line, " %s", key);
        else if (use->is_needed && strchr(line.data, '.'))
            buf_set_length(&line, (size_t)(strrchr(line.data, '.') - line.data));
        Cursor cursor = {0};
        if (part->now.json && (part != last_part || strcmp(line.data, buf_text(&last)) != 0))
            outcome = form_apply(call, form_of(edit->olc, part->now.kind), &part->now.json,
                                 line.data, &cursor);
        buf_free(&cursor.path);
        buf_clear(&last);
        buf_add(&last, line.data);
        last_part = part;
    }
    buf_free(&line);
    buf_free(&last);
    return outcome;
}

/* ---- Changing ---- */

static Outcome finish(Edit *edit, const Order *order, const char *verb, const char *other,
                      Outcome so_far)
{
    if (so_far == REFUSED) {
        edit_free(edit);
        return REFUSED;
    }
    char *line = mem_format("%s %s %s%s%s", verb, order->kind->schema->name,
                            template_key(order->template), *other ? " " : "", other);
    Outcome outcome = edit_finish(edit, order->call, line);
    free(line);
    return outcome;
}

static Outcome read_new_key(const Order *order, char key[WORD_ROOM])
{
    Call *call = order->call;
    if (!order->template->area || order->kind->schema->single)
        return refuse(call, "That cannot be done with a whole %s.", order->kind->schema->name);
    if (!*order->args)
        return refuse(call, "Give the new id as well.");
    if (key_read(call, order->kind, order->args, key) == REFUSED)
        return REFUSED;
    return kind_template(order->kind, key) ? refuse(call, "There is a %s already.", key) : DONE;
}

static Outcome copy(const Order *order)
{
    char key[WORD_ROOM] = "";
    if (read_new_key(order, key) == REFUSED)
        return REFUSED;
    Edit edit = {.olc = order->call->context};
    AreaPart *part = &edit_part_made(&edit, order->call, order->kind, key)->now;
    json_t *json = area_new_portable(order->template);
    /* A room's number, tile and exits are its own. */
    if (order->kind->schema == &room_schema) {
        json_object_set(json, "num", json_object_get(part->json, "num"));
        json_object_del(json, "at");
        json_object_del(json, "exits");
    }
    json_decref(part->json);
    part->json = json;
    return finish(&edit, order, "copy", key, DONE);
}

static Outcome rename_it(const Order *order)
{
    char key[WORD_ROOM] = "";
    if (read_new_key(order, key) == REFUSED || check_rules_lack(order) == REFUSED)
        return REFUSED;
    const Template *old = order->template;
    Edit edit = {order->call->context,
                 .renaming = json_pack("[sss]", old->schema->name, template_key(old), key)};
    AreaPart *made = &edit_part(&edit, order->kind, key)->now,
             *gone = &edit_part_of(&edit, old)->now;
    made->json = area_new_portable(old);
    made->next_id = template_id(old);
    json_decref(gone->json);
    gone->json = NULL;
    Uses uses = uses_find(order->call->store, old);
    Outcome outcome = redirect(&edit, order->call, &uses, key);
    uses_free(&uses);
    return finish(&edit, order, "rename", key, outcome);
}

/* A room takes along the exits to it and the spawns in it. Anything else that refers to a template
 * goes only when the builder says so. */
static bool go_along(const Uses *uses)
{
    array_each (use, &uses->all)
        if (uses->template->schema != &room_schema || !use->is_needed)
            return false;
    return true;
}

static Outcome delete_it(const Order *order)
{
    Call *call = order->call;
    if (check_rules_lack(order) == REFUSED)
        return REFUSED;
    Edit edit = {.olc = call->context};
    Uses uses = uses_find(call->store, order->template);
    AreaPart *gone = &edit_part_of(&edit, order->template)->now;
    json_decref(gone->json);
    gone->json = NULL;
    Buf listed = {0};
    add_uses(&listed, &uses);
    Outcome outcome =
        text_equal(order->args, "all") || go_along(&uses)
            ? redirect(&edit, call, &uses, NULL)
            : refuse(call,
                     "These refer to %s:\n%sTo remove them with it, end the line with \"all\".",
                     template_key(order->template), listed.data);
    outcome = finish(&edit, order, "delete", "", outcome);
    if (outcome == DONE && listed.length)
        reply(call, "These pointed there, and are gone too:\n%s", listed.data);
    buf_free(&listed);
    uses_free(&uses);
    return outcome;
}

static const struct {
    const char *word;
    Outcome (*run)(const Order *order);
    bool names_one;
} verbs[] = {
    {"list", list, false},       {"find", find, false},       {"search", find, false},
    {"show", show, true},        {"uses", show_uses, true},   {"copy", copy, true},
    {"rename", rename_it, true}, {"delete", delete_it, true},
};

bool manage_knows(const char *verb)
{
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (text_equal(verb, verbs[i].word))
            return true;
    return false;
}

Outcome manage_run(Call *call, Kind *kind, const char *verb, const char *key, const char *args)
{
    size_t i = 0;
    while (!text_equal(verb, verbs[i].word))
        i++;
    char typed[WORD_ROOM], named[WORD_ROOM];
    if (verbs[i].names_one && !key) {
        text_next_word(&args, typed, sizeof typed);
        if ((*typed ? key_read(call, kind, typed, named) : key_here(call, kind, named)) == REFUSED)
            return REFUSED;
        key = named;
    }
    Order order = {call, kind, args, key ? kind_template(kind, key) : NULL};
    if (verbs[i].names_one && (!order.template || !order.template->in_file))
        return refuse(
            call, order.template ? "The rules of its area define the %s %s." : "There is no %s %s.",
            kind->schema->name, key);
    return verbs[i].run(&order);
}
