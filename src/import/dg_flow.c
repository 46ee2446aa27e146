/* The lines of a DG script that steer it: if, switch, while, wait, return and halt. */
#include "dg.h"

#include "loam/base/text.h"

#include <inttypes.h>

enum { DEEPEST = 16, MOST_CASES = 100, SECONDS_IN_AN_HOUR = 75, LONGEST_WAIT = 1000000 };

typedef enum {
    PLAIN,
    IF,
    ELSEIF,
    ELSE,
    END,
    SWITCH,
    CASE,
    DEFAULT,
    WHILE,
    DONE,
    BREAK,
    HALT,
    WAIT,
    RETURN,
    FINISH
} Keyword;

/* DG tells most of them by their first letters, so `endif` is an `end`. */
static Keyword keyword_at(const Dg *dg, size_t index, const char **rest)
{
    static const char *const words[] = {"",        "if ",   "elseif ", "else",   "end",
                                        "switch ", "case ", "default", "while ", "done",
                                        "break",   "halt",  "wait ",   "return "};
    const char *text = index < dg->lines.count ? dg->lines.items[index].text : NULL;
    for (Keyword keyword = IF; text && keyword < FINISH; keyword++) {
        if (text_begins(text, words[keyword])) {
            if (rest)
                *rest =
                    text + strlen(words[keyword]) + strspn(text + strlen(words[keyword]), " \t");
            return keyword;
        }
    }
    return text ? PLAIN : FINISH;
}

/* The line that ends the `if`, or the `switch` or `while`, that this one is in. */
static size_t find_closing(const Dg *dg, size_t index, Keyword closing)
{
    for (int depth = 0; ++index < dg->lines.count;) {
        Keyword keyword = keyword_at(dg, index, NULL);
        if (closing == END ? keyword == IF : keyword == SWITCH || keyword == WHILE)
            depth++;
        else if (keyword == closing && depth-- == 0)
            break;
    }
    return index;
}

/* Whether a line that may run after this one, and before a wait, returns other than 0. */
static bool may_return_otherwise(const Dg *dg, size_t index)
{
    const char *rest;
    for (int depth = 0; ++index < dg->lines.count;) {
        Keyword keyword = keyword_at(dg, index, &rest);
        if (keyword == RETURN && strcmp(rest, "0") != 0)
            return true;
        if (depth == 0 && (keyword == HALT || keyword == WAIT))
            break;
        if (depth == 0 && (keyword == ELSE || keyword == ELSEIF || keyword == BREAK))
            index = find_closing(dg, index, keyword == BREAK ? DONE : END);
        else if (keyword == END || keyword == DONE)
            depth -= depth > 0;
        depth += keyword == IF || keyword == SWITCH || keyword == WHILE;
    }
    return false;
}

/* ---- Single lines ---- */

static void add_wait(Dg *dg, const char *rest)
{
    size_t digits = strspn(rest, "0123456789");
    const char *amount = digits ? dg_copy(dg, rest, digits) : dg_word(dg, &rest);
    char unit = rest[digits + strspn(rest + digits, " \t")];
    Millis each = unit == 's' ? SECOND : unit == 't' ? SECONDS_IN_AN_HOUR * SECOND : SECOND / 10;
    dg->waits = dg->actor_may_be_gone = true;
    if (digits) {
        Buf time = {0};
        duration_add(&time, max_int(1, min_int(strtoll(amount, NULL, 10), LONGEST_WAIT)) * each);
        dg_emit(dg, "<q:wait for=\"%s\"/>", time.data);
        buf_free(&time);
    } else if (*amount == '%') {
        DgValue count = dg_as(dg, DG_NUMBER, dg_filled(dg, amount));
        dg_emit(dg, "<q:wait seconds=\"{%s}\"/>",
                dg_format(dg, "max(0, %s) * %g", count.code, (double)each / SECOND));
    } else {
        dg_refuse(dg, "rules cannot wait for a time of day");
    }
}

/* What DG returns counts once the script ends or first waits. */
static void add_return(Dg *dg, const char *rest)
{
    int64_t value;
    if (dg->returns == DG_IGNORES || (text_to_int(rest, &value) && value != 0))
        return;
    if (strcmp(rest, "0") != 0)
        dg_refuse(dg, "it returns what is not a number");
    else if (dg->returns == DG_CANNOT)
        dg_refuse(dg, "rules cannot undo a step");
    else if (may_return_otherwise(dg, dg->line))
        dg_refuse(dg, "a rule cannot take back what it has returned");
    dg->script->bars |= dg->returns == DG_VETOES;
    dg_emit(dg, dg->returns == DG_VETOES ? "<q:veto/>" : "<q:pass end=\"false\"/>");
}

/* ---- Blocks ---- */

/* What the lines being translated lie within. */
typedef struct {
    bool in_if, in_switch, in_loop;
    bool breaks_loop; /* The innermost `switch` or `while` is a `while`. */
} Within;

static Keyword add_block(Dg *dg, Within within, const char **rest);

static const char *condition(Dg *dg, const char *text)
{
    return dg_as(dg, DG_TRUTH, dg_expression(dg, text)).code;
}

static Keyword add_inner(Dg *dg, Within within, const char **rest)
{
    dg->line++;
    dg->depth++;
    Keyword keyword = add_block(dg, within, rest);
    dg->depth--;
    return keyword;
}

/* A script may end with its blocks open. */
static void add_if(Dg *dg, Within within, const char *rest)
{
    within.in_if = true;
    dg_emit(dg, "<q:if condition=\"{%s}\">", condition(dg, rest));
    Keyword keyword = add_inner(dg, within, &rest);
    dg->depth++;
    for (int count = 0; keyword == ELSEIF && count < MOST_CASES; count++) {
        dg_emit(dg, "<q:elseif condition=\"{%s}\">", condition(dg, rest));
        keyword = add_inner(dg, within, &rest);
        dg_emit(dg, "</q:elseif>");
    }
    if (keyword == ELSE) {
        dg_emit(dg, "<q:else>");
        keyword = add_inner(dg, within, &rest);
        dg_emit(dg, "</q:else>");
    }
    dg->depth--;
    dg_emit(dg, "</q:if>");
    if (keyword != END && keyword != FINISH)
        dg_refuse(dg, "an if is not properly ended");
}

/* The test for the cases that stand together here, or NULL if one is the default. */
static const char *read_cases(Dg *dg, const char *subject)
{
    const char *test = "", *rest;
    for (Keyword keyword; (keyword = keyword_at(dg, dg->line, &rest)) == CASE || keyword == DEFAULT;
         dg->line++) {
        if (keyword == DEFAULT || !test)
            test = NULL;
        else
            test = dg_format(dg, "%s%s%%%s%% == %s", test, *test ? " || " : "", subject, rest);
    }
    dg->line--;
    return test;
}

static void add_switch(Dg *dg, Within within, const char *rest)
{
    const char *subject = dg_format(dg, "switch%zu", dg->line);
    dg_assign(dg, subject, dg_expression(dg, rest));
    within = (Within){.in_switch = true, .in_loop = within.in_loop};
    Keyword keyword = keyword_at(dg, ++dg->line, NULL);
    int count = 0;
    for (bool is_last = false;
         (keyword == CASE || keyword == DEFAULT) && !is_last && count < MOST_CASES; count++) {
        const char *test = read_cases(dg, subject), *code = test ? condition(dg, test) : "true";
        is_last = !test;
        dg->depth += count > 0;
        if (count > 0 && is_last)
            dg_emit(dg, "<q:else>");
        else
            dg_emit(dg, count ? "<q:elseif condition=\"{%s}\">" : "<q:if condition=\"{%s}\">",
                    code);
        keyword = add_inner(dg, within, &rest);
        if (count > 0)
            dg_emit(dg, is_last ? "</q:else>" : "</q:elseif>");
        dg->depth -= count > 0;
        bool has_ended = keyword == BREAK || keyword_at(dg, dg->line - 1, NULL) == HALT;
        while (keyword == BREAK)
            keyword = keyword_at(dg, ++dg->line, NULL);
        if (!has_ended && keyword != DONE && keyword != FINISH)
            dg_refuse(dg, "one case runs on into the next");
    }
    if (count > 0)
        dg_emit(dg, "</q:if>");
    if (keyword != DONE && keyword != FINISH)
        dg_refuse(dg, "a switch holds more than its cases");
}

static void add_while(Dg *dg, const char *rest)
{
    dg_emit(dg, "<q:while condition=\"{%s}\">", condition(dg, rest));
    if (add_inner(dg, (Within){.in_loop = true, .breaks_loop = true}, &rest) != DONE)
        dg_refuse(dg, "a while is not properly ended");
    dg_emit(dg, "</q:while>");
}

/* False where the line ends the block. */
static bool add_line(Dg *dg, Within within, Keyword keyword, const char *rest)
{
    switch (keyword) {
    case PLAIN:
        dg_command(dg, dg->lines.items[dg->line].text);
        return true;
    case IF:
        add_if(dg, within, rest);
        return true;
    case SWITCH:
        add_switch(dg, within, rest);
        return true;
    case WHILE:
        add_while(dg, rest);
        return true;
    case WAIT:
        add_wait(dg, rest);
        return true;
    case RETURN:
        add_return(dg, rest);
        return true;
    case HALT:
        dg_emit(dg, "<q:return/>");
        return true;
    case BREAK:
        if (within.breaks_loop)
            dg_emit(dg, "<q:break/>");
        return within.breaks_loop;
    case END:
    case DONE: /* DG passes over one that closes nothing. */
        return !within.in_if && (keyword == END || (!within.in_switch && !within.in_loop));
    default:
        return false;
    }
}

/* Returns the keyword of the line that it stops at. */
static Keyword add_block(Dg *dg, Within within, const char **rest)
{
    if (dg->depth > DEEPEST)
        dg_refuse(dg, "it is nested too deeply");
    for (; dg->script->obstacle.length == 0; dg->line++) {
        Keyword keyword = keyword_at(dg, dg->line, rest);
        if (keyword != PLAIN && keyword != WAIT)
            dg->moved = NULL;
        if (!add_line(dg, within, keyword, *rest))
            return keyword;
    }
    return FINISH;
}

void dg_translate_lines(Dg *dg)
{
    const char *rest = "";
    dg->line = 0;
    if (add_block(dg, (Within){0}, &rest) != FINISH)
        dg_refuse(dg, "a line stands outside the block that it belongs to");
}
