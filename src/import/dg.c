/* A script's events, and the q:on that each becomes. */
#include "dg.h"

#include "loam/base/text.h"

#include <inttypes.h>

enum { MOST_LINES = 1000, LONGEST_LINE = 1000, ALWAYS = 100 };
enum { WORN = 1, CARRIED = 2, ON_THE_FLOOR = 4 };

/* ---- What the parts share ---- */

static const char *keep(Dg *dg, char *text)
{
    array_push(&dg->texts, text);
    return text;
}

const char *dg_format(Dg *dg, const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    return text.data ? keep(dg, text.data) : "";
}

const char *dg_copy(Dg *dg, const char *text, size_t length)
{
    return keep(dg, mem_copy(text, length));
}

DgValue dg_refuse(Dg *dg, const char *why, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, why);
    buf_vformat(&text, why, args);
    va_end(args);
    if (dg->line < dg->lines.count)
        buf_format(&text, ", in: %s", dg->lines.items[dg->line].original);
    if (dg->script->obstacle.length == 0)
        text_add_clean(&dg->script->obstacle, text.data, text.length);
    buf_free(&text);
    return dg_value(DG_TEXT, "''");
}

static void add_escaped(Buf *out, const char *value)
{
    for (; *value; value++) {
        if (*value == '"' || *value == '&' || *value == '\n')
            buf_add(out, *value == '"' ? "&quot;" : *value == '&' ? "&amp;" : " ");
        else
            buf_add_char(out, *value);
    }
}

void dg_emit(Dg *dg, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_format(&dg->body, "%*s", 2 * dg->depth, "");
    for (const char *at = format; *at; at++) {
        if (*at == '%' && *++at)
            add_escaped(&dg->body, va_arg(args, const char *));
        else
            buf_add_char(&dg->body, *at);
    }
    buf_add_char(&dg->body, '\n');
    va_end(args);
}

const char *dg_word(Dg *dg, const char **rest)
{
    const char *word = *rest + strspn(*rest, " \t");
    size_t length = strcspn(word, " \t");
    *rest = word + length + strspn(word + length, " \t");
    return dg_copy(dg, word, length);
}

static const char *id_of(Dg *dg, const DraftRecord *record)
{
    json_t *reference = draft_reference_new(dg->script->area, record);
    const char *id = dg_format(dg, "%s", json_string_value(reference));
    json_decref(reference);
    return id;
}

const DraftRecord *dg_record(Dg *dg, DraftKind kind, const char *number)
{
    int64_t read;
    const char *literal = dg_filled(dg, number).literal;
    const DraftRecord *record =
        literal && text_to_int(literal, &read) ? draft_find(dg->draft, kind, read) : NULL;
    if (!record)
        dg_refuse(dg, "there is no %s %.20s", draft_kind_names[kind], number);
    return record;
}

const char *dg_id(Dg *dg, DraftKind kind, const char *number)
{
    const DraftRecord *record = dg_record(dg, kind, number);
    return record ? id_of(dg, record) : "";
}

/* ---- Events ---- */

/* The attributes of a q:on, as they are gathered. */
typedef struct {
    Buf filters, condition;
} Heading;

static void add_filter(Heading *heading, const char *name, const char *value)
{
    buf_format(&heading->filters, " %s=\"", name);
    add_escaped(&heading->filters, value);
    buf_add_char(&heading->filters, '"');
}

static void add_condition(Heading *heading, const char *code)
{
    buf_format(&heading->condition, "%s%s", heading->condition.length ? " and " : "", code);
}

static void by_chance(Dg *dg, Heading *heading)
{
    if (dg->figure < ALWAYS)
        add_filter(heading, "chance", dg_format(dg, "0.%02" PRId64, max_int(0, dg->figure)));
}

static void on_pulse(Dg *dg, Heading *heading)
{
    add_filter(heading, "interval", dg->script->language == SCRIPT_DG ? "13s" : "4s");
    by_chance(dg, heading);
}

static void on_greeting(Dg *dg, Heading *heading)
{
    add_condition(heading, "not opponent(self)");
    by_chance(dg, heading);
}

/* Coins are given as a heap. */
static void on_gift(Dg *dg, Heading *heading)
{
    add_condition(heading, "not thing.money");
    by_chance(dg, heading);
}

static void on_bribe(Dg *dg, Heading *heading)
{
    add_condition(heading, dg_format(dg, "(thing.money or 0) >= %" PRId64, max_int(1, dg->figure)));
}

static void on_wound(Dg *dg, Heading *heading)
{
    add_condition(heading, dg_format(dg, "self.vitality * 100 <= %" PRId64 " * self.vitality_max",
                                     dg->figure));
}

/* With a number, the argument is a list of words and of phrases in quotes; without, one phrase. */
static void on_speech(Dg *dg, Heading *heading)
{
    Buf list = {0};
    const char *rest = dg->argument + strspn(dg->argument, " \t");
    if (*rest == '*')
        return;
    while (*(rest += strspn(rest, " \t,"))) {
        rest += *rest == '"';
        bool is_quoted = rest > dg->argument && rest[-1] == '"';
        size_t length = strcspn(rest, is_quoted ? "\"" : dg->figure ? " \t" : "");
        Buf clean = {0};
        text_add_clean(&clean, rest, length);
        if (clean.length > 0)
            buf_format(&list, "%smentions(text, %s)", list.length ? " or " : "",
                       dg_quote(dg, clean.data));
        buf_free(&clean);
        rest += length + (rest[length] == '"');
    }
    if (list.length == 0 || list.length > LONGEST_LINE)
        dg_refuse(dg, "it listens for no words, or for too many");
    else
        add_condition(heading, dg_format(dg, "(%s)", list.data));
    buf_free(&list);
}

/* It takes each word that begins with its argument. An item's number says where it must be. */
static void on_command(Dg *dg, Heading *heading)
{
    static const char *const places[] = {
        [WORN] = "self.slot",
        [CARRIED] = "holder(self) == actor and not self.slot",
        [WORN | CARRIED] = "holder(self) == actor",
        [ON_THE_FLOOR] = "holder(self) != actor",
        [ON_THE_FLOOR | WORN] = "(holder(self) != actor or self.slot)",
        [ON_THE_FLOOR | CARRIED] = "not self.slot",
    };
    const int64_t anywhere = WORN | CARRIED | ON_THE_FLOOR, where = dg->figure & anywhere;
    Buf start = {0};
    text_add_lower(&start, dg->argument);
    add_filter(heading, "command", "*");
    if (start.length == 0 || (dg->script->kind == DRAFT_ITEM && !where))
        dg_refuse(dg, "no command sets it off");
    else if (*start.data != '*')
        add_condition(heading, dg_format(dg, "startswith(word, %s)", dg_quote(dg, start.data)));
    if (dg->script->kind == DRAFT_ITEM && where && where != anywhere)
        add_condition(heading, places[where]);
    buf_free(&start);
}

typedef struct {
    const char *names; /* DG's. */
    const char *event;
    void (*filter)(Dg *dg, Heading *heading);
    DgReturn returns;
    const char *variables; /* Those that it has besides `self`. */
} DgEvent;

static const DgEvent events[] = {
    {"random", "pulse", on_pulse, DG_IGNORES, ""},
    {"command", "command", on_command, DG_PASSES, "actor cmd arg"},
    {"speech", "speech", on_speech, DG_IGNORES, "actor speech"},
    {"greet greet-all", "enter", on_greeting, DG_CANNOT, "actor direction"},
    {"enter", "enter", by_chance, DG_VETOES, "actor direction"},
    {"leave", "leave", by_chance, DG_VETOES, "actor direction"},
    {"entry", "arrive", by_chance, DG_CANNOT, ""},
    {"death", "death", by_chance, DG_IGNORES, "actor"},
    {"fight", "fight", by_chance, DG_IGNORES, "actor"},
    {"hitprcnt", "fight", on_wound, DG_IGNORES, "actor"},
    {"receive", "give", on_gift, DG_VETOES, "actor object"},
    {"bribe", "give", on_bribe, DG_IGNORES, "actor amount"},
    {"load", "load", by_chance, DG_IGNORES, ""},
    {"reset", "reset", by_chance, DG_IGNORES, ""},
    {"get", "get", by_chance, DG_VETOES, "actor"},
    {"drop", "drop", by_chance, DG_VETOES, "actor object"},
    {"give", "give", by_chance, DG_VETOES, "actor victim"},
    {"wear", "wear", by_chance, DG_VETOES, "actor"},
    {"remove", "remove", by_chance, DG_VETOES, "actor"},
    {"consume", "use", by_chance, DG_VETOES, "actor"},
};

static void know_variables(Dg *dg, const DgEvent *event)
{
    static const DgType selves[DRAFT_KINDS] = {DG_ROOM, DG_ITEM, DG_PERSON};
    static const DgVariable known[] = {
        {"actor", "actor", DG_PERSON, NULL}, {"victim", "target", DG_PERSON, NULL},
        {"object", "thing", DG_ITEM, NULL},  {"amount", "thing.money", DG_NUMBER, NULL},
        {"cmd", "word", DG_TEXT, NULL},      {"arg", "text", DG_TEXT, NULL},
        {"speech", "text", DG_TEXT, NULL},   {"direction", "(word or 'none')", DG_TEXT, NULL},
    };
    dg->variables.count = dg->local_count = 0;
    dg_know(dg, "self", selves[dg->script->kind], "self");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (terms_find(event->variables, known[i].name) >= 0)
            dg_know(dg, known[i].name, known[i].type, known[i].code);
}

/* DG's triggers fire for mobs too, but few are meant to. */
static bool is_meant_for_mobs(const Dg *dg)
{
    array_each (line, &dg->lines)
        if (strstr(line->text, "%actor.vnum%") || strstr(line->text, "!%actor.is_pc%"))
            return true;
    return false;
}

static void add_trigger(Dg *dg, const DgEvent *event, Buf *rules)
{
    Heading heading = {0};
    Buf owners = {0};
    dg->line = SIZE_MAX;
    know_variables(dg, event);
    array_each (owner, &dg->script->owners)
        buf_format(&owners, "%s%s", owners.length ? ", " : "", id_of(dg, *owner));
    add_filter(&heading, draft_kind_names[dg->script->kind], buf_text(&owners));
    event->filter(dg, &heading);
    if (*event->variables && is_meant_for_mobs(dg))
        add_filter(&heading, "who", "anyone");

    dg->returns = event->returns;
    dg->waits = false;
    dg->actor_may_be_gone = strcmp(event->event, "death") == 0;
    dg->depth = 2;
    buf_clear(&dg->first);
    buf_clear(&dg->body);
    dg_translate_lines(dg);
    if (dg->detaches)
        add_condition(&heading, dg_format(dg, "not self.dg_without_%" PRId64, dg->script->number));
    if (heading.condition.length > 0)
        add_filter(&heading, "condition", dg_format(dg, "{%s}", heading.condition.data));
    buf_format(rules, "  <q:on event=\"%s\"%s%s>\n%s%s  </q:on>\n", event->event,
               heading.filters.data, dg->waits ? " alone=\"true\"" : "", buf_text(&dg->first),
               buf_text(&dg->body));
    buf_free(&owners);
    buf_free(&heading.filters);
    buf_free(&heading.condition);
}

static void add_triggers(Dg *dg, Buf *rules)
{
    /* A global trigger also fires with no player near, where nobody would see it. */
    tags_take(&dg->events, "global");
    bool has_event = false;
    for (size_t i = 0; i < COUNT_OF(events) && dg->script->obstacle.length == 0; i++) {
        if (tags_take(&dg->events, events[i].names)) {
            add_trigger(dg, &events[i], rules);
            has_event = true;
        }
    }
    dg->line = SIZE_MAX;
    if (dg->events.length > 0)
        dg_refuse(dg, "rules have no event like %.*s", (int)strcspn(dg->events.data, " "),
                  dg->events.data);
    else if (!has_event)
        dg_refuse(dg, "no event sets it off");
}

static void split_lines(Dg *dg)
{
    for (const char *at = dg->script->text; *(at += strspn(at, " \t\n"));) {
        size_t length = strcspn(at, "\n");
        const char *line = dg_copy(dg, at, length);
        at += length;
        if (length > LONGEST_LINE || dg->lines.count == MOST_LINES) {
            dg_refuse(dg, "it has more than %d lines, or a line of more than %d bytes", MOST_LINES,
                      LONGEST_LINE);
            return;
        }
        if (*line != '*')
            array_push(&dg->lines, (DgLine){line, line});
    }
}

void script_translate(Draft *draft, Script *script)
{
    Dg dg = {draft, script, .figure = script->figure, .argument = script->argument,
             .line = SIZE_MAX};
    split_lines(&dg);
    if (script->language == SCRIPT_DG)
        tags_add(&dg.events, buf_text(&script->events));
    else
        mobprog_reword(&dg);
    if (script->obstacle.length == 0)
        add_triggers(&dg, &script->rules);
    array_each (text, &dg.texts)
        free(*text);
    array_free(&dg.texts);
    array_free(&dg.lines);
    array_free(&dg.variables);
    buf_free(&dg.events);
    buf_free(&dg.first);
    buf_free(&dg.body);
}
