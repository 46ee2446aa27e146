/* The lines of a DG script that set its variables, or an entity's. */
#include "dg.h"

#include "loam/base/text.h"

#include <inttypes.h>

static void set(Dg *dg, const char *rest)
{
    const char *name = dg_word(dg, &rest);
    dg_assign(dg, name, dg_filled(dg, rest));
}

static void evaluate(Dg *dg, const char *rest)
{
    const char *name = dg_word(dg, &rest);
    dg_assign(dg, name, dg_expression(dg, rest));
}

/* Whoever it is for may be nobody, or gone. */
static void save(Dg *dg, const char *whom, const char *name, const char *code)
{
    DgValue entity = dg_filled(dg, whom);
    const char *saved = dg_saved(dg, entity, name);
    if (strcmp(entity.code, "self") == 0)
        dg_emit(dg, "<q:set name=\"%s\" value=\"{%s}\"/>", saved, code);
    else
        dg_emit(dg, "<q:if condition=\"{%s}\"><q:set name=\"%s\" value=\"{%s}\"/></q:if>",
                entity.code, saved, code);
}

static void remote(Dg *dg, const char *rest)
{
    const char *name = dg_word(dg, &rest);
    save(dg, rest, name, dg_as(dg, DG_SAVED, dg_variable(dg, name)).code);
}

static void forget(Dg *dg, const char *rest)
{
    const char *name = dg_word(dg, &rest);
    save(dg, rest, name, "null");
}

static void unset(Dg *dg, const char *rest)
{
    if (!map_get(&dg->draft->saved_variables, rest))
        dg_assign(dg, rest, dg_filled(dg, ""));
    else
        forget(dg, dg_format(dg, "%s %%self%%", rest));
}

/* A variable that is made global anywhere in the script is its owner's all through it. */
static void make_global(Dg *dg, const char *rest)
{
    if (!tags_has(&dg->script->globals, rest) || !strstr(dg_variable(dg, rest).code, "self."))
        dg_refuse(dg, "it makes up the name of a variable");
}

static void context(Dg *dg, const char *rest)
{
    if (terms_find("0 %self.id%", rest) < 0)
        dg_refuse(dg, "rules have no contexts");
}

/* `extract NAME 2 TEXT` takes the second word. */
static void extract(Dg *dg, const char *rest)
{
    const char *name = dg_word(dg, &rest);
    int64_t place;
    if (!text_to_int(dg_word(dg, &rest), &place) || place < 1 || place > INT16_MAX)
        dg_refuse(dg, "rules cannot tell which word it takes");
    else
        dg_assign(dg, name,
                  dg_value(DG_TEXT, dg_format(dg, "(first(split(%s)[%d:]) or '')",
                                              dg_as(dg, DG_TEXT, dg_filled(dg, rest)).code,
                                              (int)place - 1)));
}

/* A room would get its trigger back at the old server's next boot, and Loam has none. */
static void detach(Dg *dg, const char *rest)
{
    if (strtoll(dg_word(dg, &rest), NULL, 10) != dg->script->number ||
        dg->script->kind == DRAFT_ROOM || !text_equal(rest, "%self.id%"))
        dg_refuse(dg, "a rule can only switch itself off, for a mob or an item");
    dg_emit(dg, "<q:set name=\"self.dg_without_%s\" value=\"{true}\"/>",
            dg_format(dg, "%" PRId64, dg->script->number));
    dg->detaches = true;
}

/* `nop %actor.gold(5)%` adds to a field. */
static void change_field(Dg *dg, const char *rest)
{
    const char *open = strchr(rest, '('), *close = strrchr(rest, ')');
    const char *dot = open ? memrchr(rest, '.', (size_t)(open - rest)) : NULL;
    const char *field = dot ? dg_copy(dg, dot + 1, (size_t)(open - dot) - 1) : "";
    if (*rest != '%' || !close || close < open || terms_find("gold exp pos", field) < 0) {
        dg_refuse(dg, "rules cannot change that");
        return;
    }
    DgValue who = dg_variable(dg, dg_copy(dg, rest + 1, (size_t)(dot - rest) - 1));
    const char *given = dg_copy(dg, open + 1, (size_t)(close - open) - 1);
    bool is_posture =
        text_equal(field, "pos") && terms_find("standing sitting resting sleeping", given) >= 0;
    DgValue amount = dg_as(dg, DG_NUMBER, dg_expression(dg, is_posture ? "0" : given));
    if (who.type != DG_PERSON || is_posture != text_equal(field, "pos"))
        dg_refuse(dg, "rules cannot change that");
    else if (is_posture)
        dg_emit(dg,
                "<q:if condition=\"{is_player(%s)}\"><q:set name=\"%s.posture\" "
                "value=\"{lower('%s')}\"/></q:if>",
                who.code, who.code, given);
    else if (text_equal(field, "gold"))
        dg_emit(dg, "<q:call function=\"enrich\" args=\"%s, %s\"/>", who.code, amount.code);
    else if (*amount.code == '-')
        dg_refuse(dg, "Loam takes no experience away");
    else
        dg_emit(dg, "<q:grant to=\"{%s}\" experience=\"{max(0, %s)}\"/>", who.code, amount.code);
}

const DgVerb dg_state_verbs[] = {
    {"set", set},
    {"eval", evaluate},
    {"unset", unset},
    {"global", make_global},
    {"remote", remote},
    {"rdelete", forget},
    {"context", context},
    {"nop", change_field},
    {"extract", extract},
    {"detach", detach},
    {0},
};
