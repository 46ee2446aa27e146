/* The lines of a DG script that do something. */
#include "convert.h"
#include "dg.h"

#include "loam/base/text.h"

#include <ctype.h>

enum { SECONDS_IN_AN_HOUR = 75, LONGEST_AFFECT = 10000 };

/* ---- Whom and where ---- */

static bool is_mobs(const Dg *dg)
{
    return dg->script->kind == DRAFT_MOB;
}

const char *dg_target(Dg *dg, const char **rest)
{
    const char *word = dg_word(dg, rest);
    if (terms_find("self me", word) >= 0)
        return "self";
    DgValue value = dg_filled(dg, word);
    if (value.type >= DG_PERSON || value.entity)
        return value.entity ? value.entity : value.code;
    if (!*word || !value.literal || dg->place || terms_find("all", word) >= 0)
        return dg_refuse(dg, "rules cannot tell whom or what it means").code;
    return dg_format(dg, "named(self, %s)", dg_quote(dg, word));
}

/* As an attribute has it. */
static const char *room_named(Dg *dg, const char *word)
{
    DgValue value = dg_filled(dg, word);
    if (value.literal)
        return dg_id(dg, DRAFT_ROOM, value.literal);
    if (value.type >= DG_PERSON || value.entity)
        return dg_format(dg, "{room(%s)}", value.entity ? value.entity : value.code);
    return dg_format(dg, "{%s}", dg_as(dg, DG_NUMBER, value).code);
}

/* The room that commands act in, as an expression. */
static const char *here(Dg *dg)
{
    if (!dg->place)
        return "self";
    return *dg->place == '{' ? dg_copy(dg, dg->place + 1, strlen(dg->place) - 2)
                             : dg_quote(dg, dg->place);
}

/* Reads a target, or opens a loop over everyone for `all`. */
static const char *open_targets(Dg *dg, const char **rest)
{
    const char *after = *rest;
    if (!text_equal(dg_word(dg, &after), "all"))
        return dg_target(dg, rest);
    *rest = after;
    dg_emit(dg, "<q:loop var=\"each\" items=\"{without(people(%s), self)}\">", here(dg));
    dg->depth++;
    return "each";
}

static void close_targets(Dg *dg, const char *target)
{
    if (strcmp(target, "each") != 0)
        return;
    dg->depth--;
    dg_emit(dg, "</q:loop>");
}

/* ---- Messages ---- */

static void echo(Dg *dg, const char *rest)
{
    if (dg->place)
        dg_emit(dg, "<q:echo at=\"%s\" text=\"%s\"/>", dg->place, dg_message(dg, rest));
    else
        dg_emit(dg, "<q:echo text=\"%s\"/>", dg_message(dg, rest));
}

static void send(Dg *dg, const char *rest)
{
    const char *target = dg_target(dg, &rest);
    dg_emit(dg, "<q:echo to=\"{%s}\" text=\"%s\"/>", target, dg_message(dg, rest));
}

static void echo_around(Dg *dg, const char *rest)
{
    const char *target = dg_target(dg, &rest);
    dg_emit(dg, "<q:echo at=\"{%s}\" except=\"{%s}\" text=\"%s\"/>", target, target,
            dg_message(dg, rest));
}

static void echo_in_area(Dg *dg, const char *rest)
{
    const char *room = room_named(dg, dg_word(dg, &rest));
    dg_emit(dg, "<q:echo at=\"%s\" all=\"area\" text=\"%s\"/>", room, dg_message(dg, rest));
}

static void echo_in_world(Dg *dg, const char *rest)
{
    dg_emit(dg, "<q:echo all=\"world\" text=\"%s\"/>", dg_message(dg, rest));
}

static void echo_nearby(Dg *dg, const char *rest)
{
    dg_emit(dg, "<q:loop var=\"way\" items=\"{exits(%s)}\">", here(dg));
    dg_emit(dg, "  <q:echo at=\"{ahead(%s, way)}\" text=\"%s\"/>", here(dg), dg_message(dg, rest));
    dg_emit(dg, "</q:loop>");
}

/* ---- Making, moving and removing ---- */

static void load(Dg *dg, const char *rest)
{
    const char *what = dg_word(dg, &rest);
    DraftKind kind = text_begins("mobile", what) ? DRAFT_MOB : DRAFT_ITEM;
    if (!*what || (kind == DRAFT_ITEM && !text_begins("object", what)))
        dg_refuse(dg, "it loads neither a mob nor an item");
    const char *number = dg_word(dg, &rest), *id = dg_id(dg, kind, number), *into = dg->place;
    const DraftRecord *item = kind == DRAFT_ITEM ? dg_record(dg, kind, number) : NULL;
    char slot[WORD_SIZE] = "";
    if (*rest && kind == DRAFT_MOB) {
        into = room_named(dg, dg_word(dg, &rest));
    } else if (*rest) {
        into = dg_format(dg, "{%s}", dg_target(dg, &rest));
        int64_t place;
        if (!text_to_int(rest, &place))
            place = terms_find(dialect_tba.slots, rest);
        terms_get(dialect_tba.slots, place, slot);
    } else if (item && is_mobs(dg)) {
        into = tags_has(&item->item->wear, "take") ? NULL : into ? into : "{room(self)}";
    }
    if (*slot)
        dg_emit(dg, "<q:load item=\"%s\" into=\"%s\" slot=\"%s\"/>", id, into, slot);
    else if (into)
        dg_emit(dg, "<q:load %s=\"%s\" into=\"%s\"/>", draft_kind_names[kind], id, into);
    else
        dg_emit(dg, "<q:load %s=\"%s\"/>", draft_kind_names[kind], id);
}

static void remove_each(Dg *dg, const char *list)
{
    dg_emit(dg, "<q:loop var=\"each\" items=\"{%s}\"><q:remove entity=\"{each}\"/></q:loop>", list);
}

static void purge(Dg *dg, const char *rest)
{
    if (*rest)
        dg_emit(dg, "<q:remove entity=\"{%s}\"/>", dg_target(dg, &rest));
    else
        remove_each(dg, dg_format(dg, "without(mobs(%s) + items(%s), self)", here(dg), here(dg)));
}

static void junk(Dg *dg, const char *rest)
{
    const char *word = dg_word(dg, &rest);
    bool is_all = text_begins(word, "all.");
    if (!is_mobs(dg) || !*word || strchr(word, '%')) {
        dg_refuse(dg, "rules cannot tell whom or what it means");
    } else if (text_equal(word, "all")) {
        remove_each(dg, "contents(self)");
    } else {
        const char *list = dg_format(
            dg, "[x for x in contents(self) if mentions(join(x.keywords or [], ' '), %s)]",
            dg_quote(dg, word + (is_all ? strlen("all.") : 0)));
        remove_each(dg, is_all ? list : dg_format(dg, "%s[:1]", list));
    }
}

static void teleport(Dg *dg, const char *rest)
{
    const char *target = open_targets(dg, &rest);
    const char *room = *rest || dg->script->language == SCRIPT_DG
                           ? room_named(dg, dg_word(dg, &rest))
                       : dg->place ? dg->place
                                   : "{room(self)}";
    dg_emit(dg, "<q:move entity=\"{%s}\" to=\"%s\"/>", target, room);
    close_targets(dg, target);
    dg->moved = target;
}

static void go_to(Dg *dg, const char *rest)
{
    if (!is_mobs(dg) || dg->place)
        dg_refuse(dg, "only a mob can go somewhere");
    dg_emit(dg, "<q:move entity=\"{self}\" to=\"%s\"/>", room_named(dg, dg_word(dg, &rest)));
}

/* Rules can open, close and lock a door. They cannot make an exit or change where it leads. */
static void door(Dg *dg, const char *rest)
{
    const char *number = dg_word(dg, &rest), *id = dg_id(dg, DRAFT_ROOM, number);
    const char *way = dg_word(dg, &rest), *field = dg_word(dg, &rest);
    const DraftRecord *room = dg_record(dg, DRAFT_ROOM, number);
    const DraftExit *exit = NULL;
    for (Direction direction = 0; room && !exit && direction < NO_DIRECTION; direction++)
        if (*way && text_begins(directions[direction].name, way))
            exit = draft_find_exit(room, direction);
    Fields value;
    fields_split(&value, rest);
    uint64_t flags = field_flags(&value, 0, LOWER_FIRST);
    if (exit && draft_find(dg->draft, DRAFT_ROOM, exit->to) && exit->door != DOOR_NONE &&
        text_equal(field, "flags"))
        dg_emit(dg, "<q:door room=\"%s\" direction=\"%s\" state=\"%s\"/>", id,
                directions[exit->direction].name,
                door_state_names[!(flags & 2) ? DOOR_OPEN
                                 : flags & 4  ? DOOR_LOCKED
                                              : DOOR_CLOSED]);
    else if (!exit ||
             field_number(&value, 0) != (text_equal(field, "room") ? exit->to : exit->key) ||
             terms_find("room key", field) < 0)
        dg_refuse(dg, "rules cannot make or change an exit");
}

/* ---- Harm and help ---- */

/* Whoever DG leaves with up to ten points too few is only stunned, and scripts count on that. */
static void damage(Dg *dg, const char *rest)
{
    const char *target = open_targets(dg, &rest);
    DgValue amount = dg_as(dg, DG_NUMBER, dg_filled(dg, dg_word(dg, &rest)));
    if (amount.literal && *amount.code == '-')
        dg_emit(dg, "<q:heal entity=\"{%s}\" amount=\"%s\"/>", target, amount.code + 1);
    else if (amount.literal)
        dg_emit(dg, "<q:harm entity=\"{%s}\" amount=\"%s\"/>", target, amount.code);
    else
        dg_emit(dg, "<q:call function=\"wound\" args=\"%s, %s\"/>", target, amount.code);
    close_targets(dg, target);
}

static void cast(Dg *dg, const char *rest)
{
    const char *end = *rest == '\'' ? strchr(rest + 1, '\'') : NULL;
    const char *name = end ? dg_copy(dg, rest + 1, (size_t)(end - rest) - 1) : dg_word(dg, &rest);
    rest = end ? end + 1 + strspn(end + 1, " \t") : rest;
    Buf slug = {0};
    char spell[WORD_SIZE];
    draft_add_slug(&slug, name);
    if (strchr(name, '%') || !convert_spell(buf_text(&slug), spell))
        dg_refuse(dg, "Loam has no such spell");
    else if (*rest)
        dg_emit(dg, "<q:cast spell=\"%s\" at=\"{%s}\"/>", spell, dg_target(dg, &rest));
    else
        dg_emit(dg, "<q:cast spell=\"%s\"/>", spell);
    buf_free(&slug);
}

static void affect(Dg *dg, const char *rest)
{
    static const char pairs[] =
        "blind=blindness invis=invisibility det-invis=true-sight sanct=sanctuary "
        "curse=curse infra=night-sight poison=poison sleep=slumber fly=flight "
        "watwalk=water-walk scuba=water-breath prot-evil=ward";
    const char *target = dg_target(dg, &rest), *name = dg_word(dg, &rest),
               *state = dg_word(dg, &rest);
    char id[WORD_SIZE];
    int64_t hours;
    if (!terms_translate(pairs, name, id) || terms_find("off 0", state) >= 0 ||
        !text_to_int(rest, &hours))
        dg_refuse(dg, "Loam has no such affect");
    else
        dg_emit(dg, "<q:affect entity=\"{%s}\" affect=\"%s\" for=\"%ss\"/>", target, id,
                dg_format(dg, "%" PRId64,
                          max_int(1, min_int(hours, LONGEST_AFFECT)) * SECONDS_IN_AN_HOUR));
}

/* ---- Through another, or elsewhere ---- */

static void force(Dg *dg, const char *rest)
{
    const char *after = rest;
    dg_word(dg, &after);
    /* Whoever is moved in Loam sees the new room unasked. */
    if (dg->moved && terms_find("look l", after) >= 0)
        return;
    const char *target = open_targets(dg, &rest);
    dg_type(dg, target, rest);
    close_targets(dg, target);
}

static void at(Dg *dg, const char *rest)
{
    if (dg->place) {
        dg_refuse(dg, "it is at two places at once");
        return;
    }
    dg->place = room_named(dg, dg_word(dg, &rest));
    dg_command(dg, rest);
    dg->place = NULL;
}

/* ---- The line ---- */

/* Each is written %name%, or after m, o or w for the kind of its owner. */
static const DgVerb verbs[] = {{"echo", echo},
                               {"send", send},
                               {"echoaround", echo_around},
                               {"zoneecho", echo_in_area},
                               {"gecho", echo_in_world},
                               {"asound", echo_nearby},
                               {"load", load},
                               {"purge", purge},
                               {"junk", junk},
                               {"teleport", teleport},
                               {"goto", go_to},
                               {"door", door},
                               {"damage", damage},
                               {"force", force},
                               {"at", at},
                               {0}};

static const DgVerb plain_verbs[] = {{"dg_cast", cast}, {"dg_affect", affect}, {"junk", junk}, {0}};

static const DgVerb *find_verb(const DgVerb *list, const char *name)
{
    while (list->name && !text_equal(list->name, name))
        list++;
    return list->name ? list : NULL;
}

void dg_command(Dg *dg, const char *line)
{
    const char *rest = line, *word = dg_word(dg, &rest);
    size_t length = strlen(word);
    const DgVerb *verb = find_verb(plain_verbs, word);
    verb = verb ? verb : find_verb(dg_state_verbs, word);
    if (length > 2 && *word == '%' && word[length - 1] == '%')
        verb = find_verb(verbs, dg_copy(dg, word + 1, length - 2));
    else if (!verb && length > 1 && tolower((unsigned char)*word) == "wom"[dg->script->kind])
        verb = find_verb(verbs, word + 1);
    if (verb)
        verb->translate(dg, rest);
    else if (is_mobs(dg) && !dg->place)
        dg_type(dg, "self", line);
    else
        dg_refuse(dg, "rules have nothing like %.20s", word);
}
