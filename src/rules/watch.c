/* What builders are told of rules as they run. It waits for the next tick, outside the store, since
 * a run that fails is undone with all its messages. */
#include "reading.h"

#include "loam/base/colour.h"

enum { MOST_TRACED = 200 /* Lines for one player in one tick. */, LONGEST_SHOWN = 120 };

static void end_tracer(Rules *rules, size_t index)
{
    buf_free(&rules->tracers.items[index].lines);
    rules->tracers.items[index] = rules->tracers.items[--rules->tracers.count];
}

void rules_trace(Rules *rules, const Object *player, const Template *subject)
{
    for (size_t i = rules->tracers.count; i-- > 0;)
        if (rules->tracers.items[i].player == player->id)
            end_tracer(rules, i);
    if (subject)
        array_push(&rules->tracers, (Tracer){player->id, .subject = subject});
}

/* ---- Tracing ---- */

static bool follows(const Tracer *tracer, const Run *run)
{
    return tracer->subject == run->entry->source->area ||
           (run->self && tracer->subject == run->self->template);
}

static bool is_traced(const Machine *machine)
{
    array_each (tracer, &machine->rules->tracers)
        if (follows(tracer, &machine->run) && tracer->line_count <= MOST_TRACED)
            return true;
    return false;
}

/* Frees the line. */
static void note(Machine *machine, Buf *line)
{
    array_each (tracer, &machine->rules->tracers) {
        if (!follows(tracer, &machine->run) || tracer->line_count > MOST_TRACED)
            continue;
        buf_add(&tracer->lines, "[trace] ");
        if (tracer->line_count++ == MOST_TRACED)
            buf_add(&tracer->lines, "and more.");
        else
            text_add_clean(&tracer->lines, line->data, line->length);
        buf_add_char(&tracer->lines, '\n');
    }
    buf_free(line);
}

static void add_value(Buf *out, Value value)
{
    size_t start = out->length;
    if (value.type == VALUE_OBJECT)
        markup_strip(out, *object_text(value.object, F_NAME)
                              ? object_text(value.object, F_NAME)
                              : template_key(value.object->template));
    else if (value.type > VALUE_TEXT)
        buf_format(out, "(%s of %zu)", machine_type_name(value), value_count(value));
    else
        value_add_json(out, value);
    if (out->length - start > LONGEST_SHOWN) {
        buf_set_length(out, start + LONGEST_SHOWN);
        buf_add(out, "...");
    }
}

void trace_beginning(Machine *machine, bool resumed)
{
    if (!is_traced(machine))
        return;
    const Run *run = &machine->run;
    Buf line = {0};
    buf_format(&line, "%s:%d: %s %s", run->entry->source->file, run->entry->line, run->entry->name,
               resumed ? "goes on" : "runs");
    const Object *const named[] = {run->self, run->me == run->self ? NULL : run->me};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i]) {
            buf_add(&line, i ? ", for " : " on ");
            add_value(&line, value_object((Object *)named[i]));
        }
    }
    note(machine, &line);
}

void trace_statement(Machine *machine, const Instruction *at, const Value *args)
{
    if (!is_traced(machine))
        return;
    Buf line = {0};
    buf_format(&line, "  %d: %s", at->line, at->tag->name + strlen("q:"));
    for (size_t i = 0; i < at->c; i++) {
        const Attribute *attribute = &at->tag->attributes[i];
        if (!(at->given >> i & 1))
            continue;
        buf_format(&line, " %s=", attribute->name);
        if (attribute->choices)
            buf_add(&line, attribute->choices[args[i].integer]);
        else
            add_value(&line, args[i]);
    }
    note(machine, &line);
}

void trace_setting(Machine *machine, const Object *entity, const Property *member, Value value)
{
    if (!is_traced(machine))
        return;
    Buf line = {0};
    buf_format(&line, "  set %s of ", value_as_text(member->key));
    add_value(&line, value_object((Object *)entity));
    buf_add(&line, " = ");
    add_value(&line, value);
    note(machine, &line);
}

void trace_ending(Machine *machine, RunOutcome outcome)
{
    if (!is_traced(machine) ||
        (outcome == RUN_DONE && !machine->run.vetoed && !machine->run.passed))
        return;
    Buf line = {0};
    if (outcome == RUN_DONE)
        buf_add(&line, machine->run.vetoed ? "  vetoes" : "  passes");
    else
        buf_format(&line, "  is undone: %s", buf_text(&machine->why));
    note(machine, &line);
}

/* ---- Telling ---- */

static void add_failure(Buf *out, const Rules *rules, const Failure *failure)
{
    const RuleFile *source = source_of_area(rules, template_key(failure->area));
    Buf text = {0}, line = {0};
    buf_add(out, "A rule has failed: ");
    text_add_clean(out, failure->text, strlen(failure->text));
    if (source)
        source_add_text(&text, source);
    if (source && rules_add_spelling_of_line(&line, rules, &text, failure->line))
        buf_format(out, "\n  %s", line.data);
    buf_free(&text);
    buf_free(&line);
}

static void tell_failure(Rules *rules, const Failure *failure)
{
    Objects readers = {0};
    Buf text = {0};
    for (Object *player = world_first_player(rules->world); player; player = player->next_instance)
        if (rules->staff.minds(rules->host.context, player, failure->area))
            array_push(&readers, player);
    objects_sort(&readers);
    if (readers.count)
        add_failure(&text, rules, failure);
    array_each (reader, &readers)
        store_send(rules->store, *reader, &text);
    array_free(&readers);
    buf_free(&text);
}

void rules_tell_builders(Rules *rules)
{
    if (rules->tracers.count == 0 && rules->untold.count == 0)
        return;
    store_begin(rules->store);
    for (size_t i = rules->tracers.count; i-- > 0;) {
        Tracer *tracer = &rules->tracers.items[i];
        Object *player = store_object(rules->store, tracer->player);
        if (player && tracer->line_count)
            store_send(rules->store, player, &tracer->lines);
        buf_clear(&tracer->lines);
        tracer->line_count = 0;
        if (!player)
            end_tracer(rules, i);
    }
    array_each (failure, &rules->untold) {
        tell_failure(rules, failure);
        free(failure->text);
    }
    rules->untold.count = 0;
    store_commit(rules->store);
}

void rules_free_untold(Rules *rules)
{
    while (rules->tracers.count > 0)
        end_tracer(rules, 0);
    array_each (failure, &rules->untold)
        free(failure->text);
    array_free(&rules->tracers);
    array_free(&rules->untold);
}
