/* DG's variables and their fields. */
#include "dg.h"

#include "loam/base/text.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_VARIABLES = 40, MOST_KNOWN = 400, LONGEST_NAME = 40, MOST_FIELDS_IN_A_ROW = 6 };
enum {
    ENTITIES = 1 << DG_PERSON | 1 << DG_ITEM | 1 << DG_ROOM,
    PERSONS = 1 << DG_PERSON,
    ITEMS = 1 << DG_ITEM,
    ROOMS = 1 << DG_ROOM,
    TEXTS = 1 << DG_TEXT
};

/* ---- Variables ---- */

static const char *fold(Dg *dg, const char *name)
{
    char *folded = (char *)dg_format(dg, "%s ", name);
    folded[strlen(name)] = '\0';
    for (char *at = folded; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (!*name || strlen(name) > LONGEST_NAME ||
        folded[strspn(folded, "abcdefghijklmnopqrstuvwxyz0123456789_[]")])
        dg_refuse(dg, "it makes up the name of a variable");
    return folded;
}

/* Each has a prefix, so that none is taken for a field or a word of rules. */
static const char *spelled(Dg *dg, const char *name)
{
    char *code = (char *)dg_format(dg, "dg_%s", fold(dg, name));
    for (char *bracket = code; (bracket = strpbrk(bracket, "[]"));)
        *bracket = '_';
    return code;
}

static DgVariable *find_variable(const Dg *dg, const char *name)
{
    array_each (variable, &dg->variables)
        if (strcmp(variable->name, name) == 0)
            return variable;
    return NULL;
}

void dg_know(Dg *dg, const char *name, DgType type, const char *code)
{
    array_push(&dg->variables, (DgVariable){name, code, type, NULL});
}

const char *dg_saved(Dg *dg, DgValue entity, const char *name)
{
    if (entity.type < DG_PERSON)
        dg_refuse(dg, "it gives a variable to what is no entity");
    return dg_format(dg, "%s.%s", entity.code, spelled(dg, name));
}

/* In DG, the fields of nobody are empty. Whoever set a script off may be gone after a wait. */
static DgValue unless_gone(Dg *dg, DgValue whose, DgValue field)
{
    bool is_there = strcmp(whose.code, "self") == 0 || text_begins(whose.code, "pick(") ||
                    (!dg->actor_may_be_gone && terms_find("actor thing", whose.code) >= 0);
    if (whose.type < DG_PERSON || is_there)
        return field;
    field.code = dg_format(dg, "(%s if %s else %s)", field.code, whose.code,
                           field.type == DG_TEXT     ? "''"
                           : field.type == DG_NUMBER ? "0"
                                                     : "null");
    return field;
}

static DgValue read_saved(Dg *dg, DgValue entity, const char *name)
{
    if (!map_get(&dg->draft->saved_variables, name))
        return dg_refuse(dg, "rules have nothing like %s", name);
    tags_add(&dg->script->reads, name);
    return unless_gone(dg, entity, dg_value(DG_SAVED, dg_saved(dg, entity, name)));
}

static size_t count_settings(const Dg *dg, const char *name)
{
    size_t count = 0;
    array_each (line, &dg->lines) {
        const char *rest = line->text + strcspn(line->text, " \t");
        rest += strspn(rest, " \t");
        count += strchr("sSeEuU", *line->text) && text_begins(rest, name) &&
                 strchr(" \t", rest[strlen(name)]);
    }
    return count;
}

DgValue dg_look_up(Dg *dg, const char *before, DgValue index, const char *after)
{
    if (text_equal(before, "random.") && !*after)
        return dg_value(DG_NUMBER,
                        dg_format(dg, "random(1, max(1, %s))", dg_as(dg, DG_NUMBER, index).code));
    Buf members = {0};
    array_each (variable, &dg->variables) {
        size_t length = strlen(variable->name), around = strlen(before) + strlen(after);
        if (length <= around || !text_begins(variable->name, before) ||
            !text_equal(variable->name + length - strlen(after), after))
            continue;
        buf_format(&members, "%s'%.*s': %s", members.length ? ", " : "", (int)(length - around),
                   variable->name + strlen(before),
                   dg_as(dg, DG_TEXT, dg_value(variable->type, variable->code)).code);
    }
    DgValue value = members.length == 0
                        ? dg_refuse(dg, "it makes up the name of a variable")
                        : dg_value(DG_TEXT, dg_format(dg, "get({%s}, lower(%s), '')", members.data,
                                                      dg_as(dg, DG_TEXT, index).code));
    buf_free(&members);
    return value;
}

void dg_assign(Dg *dg, const char *name, DgValue value)
{
    name = fold(dg, name);
    DgVariable *variable = find_variable(dg, name);
    if (value.type == DG_TRUTH)
        value = dg_as(dg, DG_NUMBER, value);
    if (!variable && tags_has(&dg->script->globals, name)) {
        dg_emit(dg, "<q:set name=\"%s\" value=\"{%s}\"/>",
                dg_saved(dg, dg_value(DG_ROOM, "self"), name), dg_as(dg, DG_SAVED, value).code);
        return;
    }
    /* A text that is set once, before any branch, needs no variable. */
    if (!variable && value.literal && dg->depth == 2 && count_settings(dg, name) == 1 &&
        dg->variables.count < MOST_KNOWN) {
        array_push(&dg->variables,
                   (DgVariable){name, dg_code(dg, value, RANK_WHOLE), value.type, value.literal});
        return;
    }
    const char *code = spelled(dg, name);
    bool is_new = !variable || strcmp(variable->code, code) != 0;
    dg->local_count += is_new;
    if (dg->local_count > MOST_VARIABLES || strcmp(name, "self") == 0) {
        dg_refuse(dg, "it has too many variables, or sets self");
        return;
    }
    /* One that a branch sets must be something where that branch is not taken. */
    if (is_new && dg->depth > 2)
        buf_format(&dg->first, "    <q:set name=\"%s\" value=\"{%s}\"/>\n", code,
                   variable                  ? variable->code
                   : value.type == DG_TEXT   ? "''"
                   : value.type == DG_NUMBER ? "0"
                                             : "null");
    if (variable && variable->type != value.type && dg->depth > 2) {
        if (variable->type >= DG_PERSON || variable->type == DG_NUMBER)
            dg_refuse(dg, "a variable holds values of two kinds");
        else
            value = dg_as(dg, variable->type, value);
    } else if (variable) {
        variable->type = value.type;
    }
    if (variable)
        variable->code = code;
    else
        dg_know(dg, name, value.type, code);
    dg_emit(dg, "<q:set name=\"%s\" value=\"{%s}\"/>", code, value.code);
}

/* ---- Fields ---- */

typedef struct {
    const char *names;
    unsigned of; /* A bit for each type that has it. */
    DgType type;
    const char *code; /* With @ for whose it is. */
} Field;

static const Field fields[] = {
    {"name alias", ITEMS, DG_TEXT, "join(@.keywords or [], ' ')"},
    {"name shortdesc alias", ENTITIES, DG_TEXT, "@.name"},
    {"vnum", ENTITIES, DG_NUMBER, "vnum(@)"},
    {"room", PERSONS | ITEMS, DG_ROOM, "room(@)"},
    {"is_pc", PERSONS, DG_TRUTH, "is_player(@)"},
    {"is_killer is_thief", PERSONS, DG_TRUTH, "false"}, /* Loam brands nobody so. */
    {"is_staff", PERSONS, DG_TRUTH, "(is_player(@) and @.role in ['builder', 'admin'])"},
    {"level", PERSONS | ITEMS, DG_NUMBER, "(@.level or 0)"},
    {"sex", PERSONS, DG_TEXT, "sex(@)"},
    {"class", PERSONS, DG_TEXT, "class_of(@)"},
    {"heshe", PERSONS, DG_TEXT, "they(@)"},
    {"himher", PERSONS, DG_TEXT, "them(@)"},
    {"hisher", PERSONS, DG_TEXT, "their(@)"},
    {"hitp", PERSONS, DG_NUMBER, "@.vitality"},
    {"maxhitp", PERSONS, DG_NUMBER, "@.vitality_max"},
    {"mana", PERSONS, DG_NUMBER, "(@.essence or 0)"},
    {"maxmana", PERSONS, DG_NUMBER, "(@.essence_max or 0)"},
    {"move", PERSONS, DG_NUMBER, "(@.stamina or 0)"},
    {"maxmove", PERSONS, DG_NUMBER, "(@.stamina_max or 0)"},
    {"pos", PERSONS, DG_TEXT, "('fighting' if opponent(@) else @.posture or 'standing')"},
    {"gold", PERSONS, DG_NUMBER, "balance(@)"},
    {"fighting", PERSONS, DG_PERSON, "opponent(@)"},
    {"canbeseen", PERSONS, DG_TRUTH, "(not is_mob(self) or can_see(self, @))"},
    {"inventory", PERSONS, DG_ITEM, "first(loose(@))"},
    {"contents", ITEMS | ROOMS, DG_ITEM, "first(loose(@))"},
    {"next_in_list", ITEMS, DG_ITEM, "next_in(loose(holder(@)), @)"},
    {"people", ROOMS, DG_PERSON, "first(people(@))"},
    {"next_in_room", PERSONS, DG_PERSON, "next_in(people(@), @)"},
    {"carried_by", ITEMS, DG_PERSON, "bearer(@, false)"},
    {"worn_by", ITEMS, DG_PERSON, "bearer(@, true)"},
    {"cost", ITEMS, DG_NUMBER, "(@.value or 0)"},
    {"type", ITEMS, DG_TEXT, "type_of(@)"},
    {"weight", ITEMS, DG_NUMBER, "@.weight"},
    {"car", TEXTS, DG_TEXT, "(first(split(@)) or '')"},
    {"cdr", TEXTS, DG_TEXT, "join(split(@)[1:], ' ')"},
    {"trim", TEXTS, DG_TEXT, "strip(@)"},
    {"strlen", TEXTS, DG_NUMBER, "len(@)"},
    {"mudcommand", TEXTS, DG_TEXT, "in_full(@)"},
};

static DgValue plain_field(Dg *dg, DgValue whose, const char *name)
{
    if (whose.type >= DG_PERSON && strcmp(name, "id") == 0)
        return whose;
    if (strcmp(whose.code, "self") == 0 && strcmp(name, "vnum") == 0 &&
        dg->script->owners.count == 1)
        return dg_filled(dg, dg_format(dg, "%" PRId64, dg->script->owners.items[0]->number));
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (!(field->of >> whose.type & 1) || terms_find(field->names, name) < 0)
            continue;
        const char *code = "", *at = field->code;
        for (const char *mark; (mark = strchr(at, '@')); at = mark + 1)
            code = dg_format(dg, "%s%.*s%s", code, (int)(mark - at), at,
                             dg_code(dg, whose, RANK_WHOLE));
        DgValue value = dg_value(field->type, dg_format(dg, "%s%s", code, at));
        value.entity = terms_find("name shortdesc alias", name) >= 0 ? whose.code : NULL;
        value.is_lower = terms_find("sex class type heshe himher hisher mudcommand", name) >= 0;
        return terms_find("vnum is_pc heshe himher hisher fighting", name) >= 0
                   ? value
                   : unless_gone(dg, whose, value);
    }
    return whose.type >= DG_PERSON
               ? read_saved(dg, whose, name)
               : dg_refuse(dg, "it takes a text for an entity, or rules have nothing like %s",
                           name);
}

static DgValue worn_at(Dg *dg, DgValue whose, const char *place)
{
    static const char sides[] =
        "rfinger=finger lfinger=finger neck1=neck neck2=neck rwrist=wrist lwrist=wrist";
    char slot[WORD_SIZE];
    int64_t number;
    if (strcmp(place, "*") == 0)
        return dg_value(DG_TRUTH, dg_format(dg, "any([x.slot for x in contents(%s)])", whose.code));
    if (!text_to_int(place, &number))
        number = terms_find(dialect_tba.slots, terms_translate(sides, place, slot) ? slot : place);
    if (!terms_get(dialect_tba.slots, number, slot))
        return dg_refuse(dg, "there is no such place to wear a thing");
    return dg_value(DG_ITEM, dg_format(dg, "worn(%s, '%s')", whose.code, slot));
}

/* A field with something in brackets. */
static DgValue asked_field(Dg *dg, DgValue whose, const char *name, const char *asked)
{
    if (whose.type >= DG_PERSON && strcmp(name, "varexists") == 0)
        return dg_value(DG_TRUTH,
                        dg_format(dg, "(%s != null)", read_saved(dg, whose, fold(dg, asked)).code));
    if (whose.type >= DG_PERSON && strcmp(name, "vnum") == 0)
        return dg_value(DG_TRUTH, dg_format(dg, "(vnum(%s) == %s)", whose.code,
                                            dg_as(dg, DG_NUMBER, dg_filled(dg, asked)).code));
    if (whose.type == DG_TEXT && strcmp(name, "contains") == 0)
        return dg_value(DG_TRUTH,
                        dg_format(dg, "(lower(%s) in lower(%s))",
                                  dg_as(dg, DG_TEXT, dg_filled(dg, asked)).code, whose.code));
    if (whose.type != DG_PERSON)
        return dg_refuse(dg, "rules have nothing like %s()", name);
    if (strcmp(name, "eq") == 0)
        return worn_at(dg, whose, asked);
    if (terms_find("has_item inventory wears", name) < 0)
        return dg_refuse(dg, "rules have nothing like %s()", name);
    const char *id = dg_id(dg, DRAFT_ITEM, asked), *test = dg_format(dg, "is_a(x, '%s')", id);
    if (strcmp(name, "has_item") == 0)
        return dg_value(DG_TRUTH, dg_format(dg, "owns(%s, '%s')", whose.code, id));
    if (strcmp(name, "wears") == 0)
        return dg_value(DG_TRUTH, dg_format(dg, "any([x.slot and %s for x in contents(%s)])", test,
                                            whose.code));
    return dg_value(DG_ITEM,
                    dg_format(dg, "first([x for x in loose(%s) if %s])", whose.code, test));
}

/* ---- Paths ---- */

static DgValue read_random(Dg *dg, const char *what)
{
    if (text_equal(what, "char"))
        return dg_value(DG_PERSON, "pick(without(people(self), self))");
    if (text_equal(what, "player"))
        return dg_value(DG_PERSON, "pick(players(self))");
    if (text_equal(what, "dir"))
        return dg_value(DG_TEXT, "(pick(exits(self)) or '')");
    int64_t most;
    if (!text_to_int(what, &most) || most < 1 || most > INT32_MAX)
        return dg_refuse(dg, "it draws from what is not a number");
    return dg_value(DG_NUMBER, dg_format(dg, "random(1, %" PRId64 ")", most));
}

/* %findmob.ROOM(NUMBER)% counts them there. `here` is only for mob programs. */
static DgValue read_count(Dg *dg, DraftKind kind, const char *room, const char *number)
{
    const char *place =
        text_equal(room, "here") ? "self" : dg_format(dg, "'%s'", dg_id(dg, DRAFT_ROOM, room));
    return dg_value(DG_NUMBER, dg_format(dg, "len([x for x in %s(%s) if is_a(x, '%s')])",
                                         kind == DRAFT_MOB ? "mobs" : "items", place,
                                         dg_id(dg, kind, number)));
}

/* Reads `name` or `name(asked)`, and the full stop after it. */
static const char *read_step(Dg *dg, const char **path, const char **asked)
{
    size_t length = strcspn(*path, ".(");
    const char *name = fold(dg, dg_copy(dg, *path, length));
    *path += length;
    *asked = "";
    if (**path == '(') {
        length = strcspn(++*path, ")");
        *asked = dg_copy(dg, *path, length);
        *path += length + ((*path)[length] == ')');
    }
    *path += **path == '.';
    return name;
}

DgValue dg_variable(Dg *dg, const char *path)
{
    static const char built_in[] =
        "time people global command spell spellname victim target damage echo send echoaround "
        "zoneecho asound recho load purge teleport door force at transform move log";
    const char *asked, *name = read_step(dg, &path, &asked);
    const DgVariable *variable = find_variable(dg, name);
    DgValue value;
    if (variable) {
        value = dg_value(variable->type, variable->code);
        value.literal = variable->literal;
        value.is_lower =
            strcmp(variable->code, "word") == 0 || text_begins(variable->code, "(word or");
    } else if (strcmp(name, "random") == 0) {
        value = read_random(dg, read_step(dg, &path, &asked));
    } else if (terms_find("findmob findobj", name) >= 0) {
        const char *room = read_step(dg, &path, &asked);
        value = read_count(dg, name[4] == 'm' ? DRAFT_MOB : DRAFT_ITEM, room, asked);
    } else if (!map_get(&dg->draft->saved_variables, name) && !count_settings(dg, name) &&
               terms_find(built_in, name) < 0 && dg->script->language == SCRIPT_DG) {
        /* DG fills in nothing for a name that nothing has set. */
        return dg_filled(dg, "");
    } else {
        value = read_saved(dg, dg_value(DG_ROOM, "self"), name);
    }
    for (int count = 0; *path && dg->script->obstacle.length == 0; count++) {
        if (count == MOST_FIELDS_IN_A_ROW)
            return dg_refuse(dg, "an expression is too long");
        name = read_step(dg, &path, &asked);
        value = value.type == DG_SAVED ? dg_as(dg, DG_TEXT, value) : value;
        value = *asked ? asked_field(dg, value, name, asked) : plain_field(dg, value, name);
    }
    return value;
}
