/* Staff commands that find objects, and read and write their fields. */
#include "comfort_parts.h"

enum { MOST_FOUND = 200, LONGEST_VALUE_SHOWN = 400 };

/* What a player has typed or been told in private. */
static const FieldId private_fields[] = {F_ALIASES, F_QUEUE, F_DRAFT, F_RECENT_TALK, F_BLOCKS};

/* The engine keeps these in step with other things, or a command of their own does. */
static const FieldId guarded_fields[] = {
    F_TAG,   F_COUNT,       F_NUM,          F_ACCOUNT, F_PLACE, F_SLOT,     F_STOCKED, F_STACKS,
    F_CLOAK, F_MUTED_UNTIL, F_FROZEN_UNTIL, F_LID_KEY, F_MONEY, F_CAPACITY, F_WIDTH,
};

static bool is_among(FieldId field, const FieldId *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fields[i] == field)
            return true;
    return false;
}

/* ---- where ---- */

static void add_whereabouts(Buf *out, const Call *call, const Object *object)
{
    for (const Object *holder = object->holder; holder; holder = holder->holder) {
        if (!is_room(holder)) {
            buf_add(out, is_item(holder) ? ", in " : ", on ");
            markup_strip(out, is_cloaked_from(holder, call->actor) ? "someone"
                                                                   : object_text(holder, F_NAME));
            continue;
        }
        Value key = world_new_room_key(holder);
        buf_add(out, ", at ");
        markup_strip(out, object_text(holder, F_NAME));
        buf_format(out, " (%s)", value_as_text(key));
        value_release(key);
        break;
    }
    buf_add_char(out, '\n');
}

/* A template's words stand for all its instances, so the work follows what is found. */
static void find_instances(const Call *call, const Kind *kind, Objects *found)
{
    array_each (template, &kind->templates) {
        Object *object = (*template)->first_instance;
        if (!object || !(text_equal(call->args, template_key(*template)) ||
                         match_words(call->args, template_get(*template, F_KEYWORDS),
                                     template_text(*template, F_NAME))))
            continue;
        for (; object; object = object->next_instance)
            if (!staff_is_hidden(object, call->actor))
                array_push(found, object);
    }
}

static Outcome where_run(Call *call)
{
    Objects found = {0};
    for (Object *player = world_first_player(call->world); player; player = player->next_instance)
        if (text_begins(object_text(player, F_NAME), call->args) &&
            !is_cloaked_from(player, call->actor))
            array_push(&found, player);
    if (*call->args) {
        find_instances(call, call->game->mobs, &found);
        find_instances(call, call->game->items, &found);
    }
    objects_sort(&found);
    Buf *out = reply_begin(call);
    for (size_t i = 0; i < found.count && i < MOST_FOUND; i++) {
        buf_format(out, "  #%llu ", (unsigned long long)found.items[i]->id);
        act_add_name(out, found.items[i], object_count(found.items[i]));
        add_whereabouts(out, call, found.items[i]);
    }
    if (found.count > MOST_FOUND)
        buf_format(out, "  ...and %zu more.\n", found.count - MOST_FOUND);
    array_free(&found);
    return out->length ? reply_send(call) : refuse(call, "Nothing of that name is in the game.");
}

/* ---- stat ---- */

static void add_value(Buf *out, const Store *store, const FieldSpec *spec, Value value)
{
    size_t start = out->length;
    if (spec && spec->type == FIELD_TIMER && value.type == VALUE_INT) {
        buf_add(out, "in ");
        duration_add_words(out, max_int(1, value.integer - store_tick(store)) * TICK_MILLIS);
    } else if (spec && spec->type == FIELD_DURATION && value_as_int(value) > 0) {
        duration_add(out, value.integer);
    } else {
        value_add_json(out, value);
    }
    if (out->length - start > LONGEST_VALUE_SHOWN) {
        size_t end = start + LONGEST_VALUE_SHOWN;
        while (((unsigned char)out->data[end] & 0xC0) == 0x80)
            end--;
        buf_set_length(out, end);
        buf_add(out, "...");
    }
}

static void add_field(Buf *out, const Store *store, const Kind *kind, Slot slot, bool own)
{
    if (slot.value.type == VALUE_NULL ||
        is_among(slot.field, private_fields, COUNT_OF(private_fields)))
        return;
    buf_format(out, "%s %s: ", own ? " *" : "  ", store_field_name(store, slot.field));
    add_value(out, store, kind_spec(kind, slot.field), slot.value);
    buf_add_char(out, '\n');
}

/* The object may be NULL. */
static void add_fields(Buf *out, Store *store, const Template *template, const Object *object)
{
    const Schema *schema = template->schema;
    for (size_t i = 0; i < schema->field_count; i++) {
        FieldId field = store_field(store, schema->fields[i].name);
        const Slot *own = object ? slots_find(&object->fields, field) : NULL;
        add_field(out, store, template->kind,
                  own ? *own : (Slot){field, template_get(template, field)}, own != NULL);
    }
    for (uint32_t i = 0; object && i < object->fields.count; i++)
        if (!kind_spec(template->kind, object->fields.items[i].field))
            add_field(out, store, template->kind, object->fields.items[i], true);
}

static Outcome stat_template(Call *call, const Kind *kind, const char *name)
{
    Template *template;
    if (staff_find_template(call, kind, name, &template) == REFUSED)
        return REFUSED;
    Buf *out = reply_begin(call);
    buf_format(out, "The %s %s, with %u in the game\n", kind->schema->name, template_key(template),
               template->instance_count);
    add_fields(out, call->store, template, NULL);
    return reply_send(call);
}

static Outcome stat_run(Call *call)
{
    char word[COMMAND_WORD_SIZE];
    const char *rest = call->args;
    text_next_word(&rest, word, sizeof word);
    const Kind *kind = *rest ? store_kind(call->store, word) : NULL;
    if (kind && kind->schema->section)
        return stat_template(call, kind, rest);
    const Object *object = staff_find_any(call, *call->args ? call->args : "here");
    if (!object)
        return refuse(call, "You find nothing of that name.");
    if (is_player(object) && role_of(object) > role_of(call->actor))
        return staff_check_rank(call, object);
    Buf *out = reply_begin(call);
    buf_format(out, "#%llu %s (%s %s)", (unsigned long long)object->id, name_of(call, object),
               object->template->schema->name, template_key(object->template));
    add_whereabouts(out, call, object);
    add_fields(out, call->store, object->template, object);
    size_t count = 0;
    contents_each (thing, object) {
        if (is_cloaked_from(thing, call->actor) || count++ >= MOST_FOUND)
            continue;
        buf_format(out, "%s#%llu ", count == 1 ? "Holds: " : ", ", (unsigned long long)thing->id);
        act_add_name(out, thing, object_count(thing));
    }
    if (count > MOST_FOUND)
        buf_format(out, " and %zu more", count - MOST_FOUND);
    return reply_send(call);
}

/* ---- set ---- */

static bool is_settable(const Object *object, const FieldSpec *spec)
{
    return spec->type <= FIELD_DURATION && !(spec->flags & FIELD_UNSAVED) &&
           !is_among(spec->id, guarded_fields, COUNT_OF(guarded_fields)) &&
           !(is_player(object) && spec->id == F_NAME);
}

static Value new_words(const char *text)
{
    ARRAY(Value) words = {0};
    char word[PHRASE_SIZE];
    while (text_next_word(&text, word, sizeof word))
        array_push(&words, value_new_text(word));
    Value list = value_new_list(words.items, words.count);
    array_free(&words);
    return list;
}

/* Null if it does not read as the field's type. */
static Value new_value(const FieldSpec *spec, const char *text)
{
    static const char *const truths[] = {"false", "true", "off", "on", "no", "yes", NULL};
    if (spec->type == FIELD_TEXT || spec->type == FIELD_PROSE)
        return value_new_text(text);
    Buf lower = {0};
    text_add_lower(&lower, text);
    Value value = NULL_VALUE;
    int64_t number;
    if (spec->type == FIELD_WORD)
        value = value_new_text(lower.data);
    else if (spec->type == FIELD_WORDS)
        value = new_words(lower.data);
    else if (spec->type == FIELD_BOOL && (number = choice_index(truths, lower.data)) >= 0)
        value = value_bool(number % 2);
    else if ((spec->type == FIELD_INT && text_to_int(text, &number)) ||
             (spec->type == FIELD_DURATION && duration_parse(text, &number)))
        value = value_int(number);
    buf_free(&lower);
    return value;
}

/* A field such as "race" or "styles" names templates of the kind that it is called after. */
static Outcome check_catalog(Call *call, const FieldSpec *spec, Value value)
{
    bool several = spec->type == FIELD_WORDS;
    char *name = mem_copy(spec->name, strlen(spec->name) - several);
    const Kind *kind = store_kind(call->store, spec->id == F_PATRON_MOON ? "moon" : name);
    free(name);
    if (!kind || !kind->schema->section || (!several && spec->type != FIELD_WORD))
        return DONE;
    for (size_t i = 0; i < (several ? value_count(value) : 1); i++) {
        const char *id = value_as_text(several ? value_at(value, i) : value);
        if (!catalog_find(call->game, kind, id))
            return refuse(call, "There is no %s \"%s\".", kind->schema->name, id);
    }
    return DONE;
}

static Outcome set_gold(Call *call, Object *character, int64_t amount)
{
    int64_t more = amount - object_int(character, F_GOLD);
    Buf *why = reply_begin(call);
    return (more < 0 ? gold_take(call->game, character, -more, "staff", why)
                     : gold_give(call->game, character, more, "staff", why))
               ? DONE
               : REFUSED;
}

static Outcome set_field(Call *call, Object *object, const FieldSpec *spec, const char *text)
{
    bool resets = text_equal(text, "default");
    Value value = resets ? NULL_VALUE : new_value(spec, text);
    Buf *why = reply_begin(call);
    buf_format(why, "\"%s\" must be ", spec->name);
    Outcome outcome = DONE;
    if (!resets && !field_accepts(spec, value, why)) {
        buf_add_char(why, '.');
        outcome = REFUSED;
    } else if (spec->id == F_GOLD && is_player(object)) {
        outcome = set_gold(call, object, value_as_int(value));
    } else if (resets || (outcome = check_catalog(call, spec, value)) == DONE) {
        store_set(call->store, object, store_field(call->store, spec->name), value);
    }
    value_release(value);
    return outcome;
}

static Outcome refuse_field(Call *call, const Object *object, const char *name)
{
    const Schema *schema = object->template->schema;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < schema->field_count; i++)
        if (is_settable(object, &schema->fields[i]))
            suggestion_offer(&suggestion, schema->fields[i].name);
    refuse(call, "That has no such field.");
    suggestion_add(&call->game->reply, &suggestion);
    return REFUSED;
}

static Outcome set_run(Call *call)
{
    char target[PHRASE_SIZE], name[PHRASE_SIZE];
    const char *text = call->args;
    text_next_word(&text, target, sizeof target);
    if (!text_next_word(&text, name, sizeof name) || !*text)
        return refuse_with_usage(call);
    Object *object = staff_find_any(call, target);
    if (!object)
        return refuse(call, "You find nothing of that name.");
    if (is_player(object) && object != call->actor && role_of(call->actor) < ROLE_ADMIN)
        return refuse(call, "Only an admin can change another player.");
    if (staff_check_rank(call, object) == REFUSED)
        return REFUSED;
    const Schema *schema = object->template->schema;
    const FieldSpec *spec = schema->fields;
    while (spec < schema->fields + schema->field_count && !text_equal(spec->name, name))
        spec++;
    if (spec == schema->fields + schema->field_count)
        return refuse_field(call, object, name);
    if (!is_settable(object, spec))
        return refuse(call, "\"%s\" cannot be set by hand.", spec->name);
    if (set_field(call, object, spec, text) == REFUSED)
        return REFUSED;
    figures_refresh(call->game, object);
    const char *shown = name_of(call, object);
    Buf *out = reply_begin(call);
    buf_format(out, "The %s of %s is now ", spec->name, shown);
    add_value(out, call->store, spec, object_get(object, store_field(call->store, spec->name)));
    buf_add_char(out, '.');
    return reply_send(call);
}

const Command inspect_commands[] = {
    {"where", NULL, "[NAME]", "Staff",
     "Lists where all players are, or every player, mob and item of a name or a template.\n"
     "Examples: where gull, where harbor:pearl",
     where_run, FOR_BUILDERS},
    {"stat", NULL, "[THING | #ID | KIND ID]", "Staff",
     "Shows the fields of this room, of something here, of a player anywhere, or of a template. A "
     "star marks those in which a thing differs from its template.\n"
     "Examples: stat gull, stat #1042, stat item pearl",
     stat_run, FOR_BUILDERS},
    {"set", NULL, "THING FIELD VALUE", "Staff",
     "Changes a field of one thing, and not of its template. The value default takes it back to "
     "the template's. Only an admin can change another player.\n"
     "Examples: set bo level 5, set 2.gull name a fat gull, set here peaceful on",
     set_run, FOR_BUILDERS, .needs_args = true, .in_full = true},
    {0},
};
