/* Rewords a mob program of Merc, SMAUG or ROM as a DG script, line by line. */
#include "dg.h"

#include "loam/base/text.h"

#include <ctype.h>

static bool is_rom(const Dg *dg)
{
    return dg->script->language == SCRIPT_ROM;
}

/* ---- $ codes ---- */

static const char *variable_for(Dg *dg, char code)
{
    static const char codes[] = "nNemsiIjklrRJKL";
    static const char names[] =
        "actor.name actor.name actor.heshe actor.himher actor.hisher self.name self.name "
        "self.heshe self.himher self.hisher someone.name someone.name someone.heshe "
        "someone.himher someone.hisher";
    char name[WORD_SIZE];
    if (code == 'o' || code == 'O')
        return dg->script->kind == DRAFT_ITEM ? "self.shortdesc" : "object.shortdesc";
    if (code && strchr(codes, code) && terms_get(names, strchr(codes, code) - codes, name))
        return dg_format(dg, "%s", name);
    dg_refuse(dg, "rules have nothing like $%c", isgraph((unsigned char)code) ? code : '?');
    return "self";
}

static const char *reword_text(Dg *dg, const char *text)
{
    Buf out = {0};
    for (const char *at = text; *at; at++) {
        /* SMAUG's `0.$n` is the player of that name. */
        at += strncmp(at, "0.$", 3) == 0 ? 2 : 0;
        if (*at == '$' && at[1] && at[1] != '$')
            buf_format(&out, "%%%s%%", variable_for(dg, *++at));
        else
            buf_format(&out, *at == '%' ? "%%%c" : "%c", *at);
        at += *at == '$' && at[1] == '$';
    }
    const char *reworded = dg_format(dg, "%s", buf_text(&out));
    buf_free(&out);
    return reworded;
}

/* ---- Conditions ---- */

/* `level($n) > 3`, or in ROM `level $n > 3`. */
static const char *reword_test(Dg *dg, const char *text)
{
    static const char fields[] =
        "level=level sex=sex class=class name=name inroom=room.vnum room=room.vnum "
        "vnum=vnum number=vnum goldamt=gold money=gold hps=hitp ispc=is_pc "
        "isfight=fighting isimmort=is_staff cansee=canbeseen isvisible=canbeseen "
        "iskiller=is_killer isthief=is_thief";
    char *spaced = (char *)dg_format(dg, "%s ", text), field[WORD_SIZE];
    for (char *bracket = spaced; (bracket = strpbrk(bracket, "()"));)
        *bracket = ' ';
    const char *rest = spaced, *check = dg_word(dg, &rest), *subject = dg_word(dg, &rest);
    if (text_equal(check, "rand"))
        return dg_format(dg, "%%random.100%% <= %s", subject);
    if (terms_find("mobhere objhere mobinroom", check) >= 0)
        return dg_format(dg, "%%find%s.here(%s)%% %s",
                         tolower((unsigned char)*check) == 'm' ? "mob" : "obj", subject, rest);
    const char *who = *subject == '$' ? variable_for(dg, subject[1]) : "";
    who = dg_copy(dg, who, strcspn(who, "."));
    if (text_equal(check, "isnpc") && *who)
        return dg_format(dg, "!%%%s.is_pc%%", who);
    if (terms_find("hitprcnt hpcnt", check) >= 0 && *who)
        return dg_format(dg, "(%%%s.hitp%% * 100) / %%%s.maxhitp%% %s", who, who, rest);
    if (terms_find("carries wears", check) >= 0 && *who && is_rom(dg))
        return dg_format(dg, "%%%s.%s(%s)%%", who,
                         text_equal(check, "wears") ? "wears" : "inventory", dg_word(dg, &rest));
    if (!*who || !terms_translate(fields, check, field) || strpbrk(rest, "$%/&|"))
        return dg_refuse(dg, "rules cannot test that").code;
    const char *sign = strchr("=!<>", *rest) ? dg_word(dg, &rest) : "==";
    char sex[WORD_SIZE];
    if (text_equal(check, "sex") && terms_get("neutral male female", strtoll(rest, NULL, 10), sex))
        rest = dg_format(dg, "%s", sex);
    else if (text_equal(check, "class") && text_begins(rest, "mage"))
        rest = "magic user";
    else if (text_equal(check, "class") && isdigit((unsigned char)*rest))
        dg_refuse(dg, "rules cannot test that");
    return dg_format(dg, "%%%s.%s%% %s %s", who, field, sign, rest);
}

/* ---- Commands ---- */

/* SMAUG's echoes may begin with a colour, such as `_yel`. */
static const char *reword_echo(Dg *dg, const char *rest)
{
    static const char colours[] =
        "bla=x red=r dgr=g bro=O dbl=b pur=p cya=c cha=w dch=z ora=R gre=G yel=Y blu=B "
        "pin=P lbl=C whi=W";
    const char *after = rest, *word = dg_word(dg, &after);
    char letter[WORD_SIZE];
    if (!*word || !strchr("_*", *word) || !terms_translate(colours, word + 1, letter))
        return reword_text(dg, rest);
    return dg_format(dg, dg->draft->colour & 1U << CODES_SMAUG ? "&%s%s" : "%.0s%s", letter,
                     reword_text(dg, after));
}

static const char *reword_command(Dg *dg, const char *line, int depth)
{
    static const char verbs[] =
        "echo=%echo% e=%echo% echoat=%send% mea=%send% echoaround=%echoaround% mer=%echoaround% "
        "asound=%asound% gecho=%gecho% purge=%purge% junk=%junk% goto=%goto% transfer=%teleport% "
        "trans=%teleport% tran=%teleport% damage=%damage% force=%force% kill=kill cast=dg_cast "
        "c=dg_cast";
    const char *rest = line, *word = dg_word(dg, &rest), *verb = word;
    if (text_equal(word, "mob") && is_rom(dg))
        verb = dg_word(dg, &rest);
    else if (text_begins(word, "mp") && !is_rom(dg))
        verb = word + strlen("mp");
    else if (terms_find("mea mer cast c", word) < 0)
        return terms_find("set eval unset global remote rdelete context nop wait return halt",
                          word) >= 0
                   ? dg_refuse(dg, "Loam has no command %s", word).code
                   : reword_text(dg, line);

    char dg_verb[WORD_SIZE];
    if (text_equal(verb, "at") && depth == 0) {
        const char *room = reword_text(dg, dg_word(dg, &rest));
        return dg_format(dg, "%%at%% %s %s", room, reword_command(dg, rest, depth + 1));
    }
    if (terms_find("zecho echozone", verb) >= 0)
        return dg_format(dg, "%%zoneecho%% %%self%% %s", reword_echo(dg, rest));
    if (text_equal(verb, "mload"))
        return dg_format(dg, "%%load%% mob %s", dg_word(dg, &rest));
    /* ROM goes on with a level, and then `room` or `wear`. */
    if (text_equal(verb, "oload") && dg->script->kind == DRAFT_MOB && !strpbrk(rest, "wW"))
        return dg_format(dg, "%%load%% obj %.*s %s", (int)strcspn(rest, " \t"), rest,
                         strpbrk(rest, "rR") ? "%self.room%" : "");
    if (!terms_translate(verbs, verb, dg_verb) || (is_rom(dg) && text_equal(verb, "damage")))
        return dg_refuse(dg, "rules have nothing like %.20s", verb).code;
    const char *target =
        terms_find("%send% %echoaround%", dg_verb) >= 0 ? reword_text(dg, dg_word(dg, &rest)) : "";
    bool is_echo = *target || terms_find("%echo% %asound% %gecho%", dg_verb) >= 0;
    /* The colour may also come before whom it is for. */
    if (*target == '_')
        target = reword_text(dg, dg_word(dg, &rest));
    return dg_format(dg, "%s %s %s", dg_verb, target,
                     (is_echo ? reword_echo : reword_text)(dg, rest));
}

/* An `or` or an `and` line goes on with the `if` before it, from left to right. */
static void reword_lines(Dg *dg)
{
    size_t kept = 0;
    for (dg->line = 0; dg->line < dg->lines.count; dg->line++) {
        DgLine line = dg->lines.items[dg->line];
        DgLine *last = kept ? &dg->lines.items[kept - 1] : NULL;
        const char *rest = line.text, *word = dg_word(dg, &rest);
        if (terms_find("or and", word) >= 0 && last && text_begins(last->text, "if ")) {
            bool is_or = text_equal(word, "or");
            last->text = dg_format(dg, is_or ? "if %s || (%s)" : "if (%s) && (%s)",
                                   last->text + strlen("if "), reword_test(dg, rest));
            continue;
        }
        if (text_equal(word, "if"))
            line.text = dg_format(dg, "if %s", reword_test(dg, rest));
        else if (terms_find("break end", word) >= 0)
            line.text = "halt";
        else if (terms_find("else endif", word) < 0)
            line.text = reword_command(dg, line.text, 0);
        else if (*rest)
            dg_refuse(dg, "rules cannot test that");
        dg->lines.items[kept++] = line;
    }
    dg->lines.count = kept;
    dg->line = SIZE_MAX;
}

/* ---- Events ---- */

static void add_first(Dg *dg, const char *text)
{
    array_push(&dg->lines, (DgLine){0});
    memmove(dg->lines.items + 1, dg->lines.items, (dg->lines.count - 1) * sizeof(DgLine));
    dg->lines.items[0] = (DgLine){text, dg_format(dg, "its argument, %s", dg->script->argument)};
}

/* The argument names the item: by its number, by its keywords, or as `all`. */
static void reword_gift(Dg *dg)
{
    const char *rest = dg->argument, *test = "";
    dg->figure = 100;
    while (*rest && !text_equal(dg->argument, "all")) {
        const char *word = dg_word(dg, &rest);
        test = dg_format(dg,
                         isdigit((unsigned char)*word) ? "%s%s%%object.vnum%% == %s"
                                                       : "%s%s%%object.name%% /= %s",
                         test,
                         !*test       ? ""
                         : is_rom(dg) ? " || "
                                      : " && ",
                         word);
    }
    if (*test)
        add_first(dg, dg_format(dg, "if %s", test));
}

static void reword_event(Dg *dg)
{
    static const char events[] = "rand_prog=random random=random greet_prog=greet greet=greet "
                                 "all_greet_prog=greet grall=greet "
                                 "speech_prog=speech speech=speech fight_prog=fight fight=fight "
                                 "death_prog=death death=death "
                                 "hitprcnt_prog=hitprcnt hpcnt=hitprcnt give_prog=receive "
                                 "give=receive bribe_prog=bribe bribe=bribe "
                                 "entry_prog=entry entry=entry exit=leave exall=leave";
    static const char of_rooms[] =
        "rand_prog=random speech_prog=speech entry_prog=enter greet_prog=enter leave_prog=leave";
    static const char of_items[] =
        "rand_prog=random speech_prog=speech get_prog=get drop_prog=drop wear_prog=wear";
    static const char *const lists[DRAFT_KINDS] = {of_rooms, of_items, events};
    const char *rest = buf_text(&dg->script->events), *old = dg_word(dg, &rest);
    char event[WORD_SIZE];
    if (!terms_translate(lists[dg->script->kind], old, event)) {
        dg_refuse(dg, "rules have no event like %s", old);
        return;
    }
    tags_add(&dg->events, event);
    dg->argument += strspn(dg->argument, " \t\n");
    dg->figure = max_int(0, min_int(strtoll(dg->argument, NULL, 10), INT32_MAX));
    if (strcmp(event, "speech") == 0) {
        /* `p` begins a phrase. ROM has only those. */
        bool is_phrase = text_begins(dg->argument, "p ");
        dg->argument += is_phrase ? strlen("p ") : 0;
        dg->figure = !is_phrase && !is_rom(dg);
    } else if (strcmp(event, "receive") == 0) {
        reword_gift(dg);
    } else if (strcmp(event, "leave") == 0 && is_rom(dg)) {
        /* The argument is a direction, and the step is not taken. */
        add_first(dg, "return 0");
        add_first(dg,
                  dg_format(dg, "if %%direction%% == %s",
                            directions[dialect_rom.directions[dg->figure % OLD_DIRECTIONS]].name));
        dg->figure = 100;
    }
}

void mobprog_reword(Dg *dg)
{
    reword_lines(dg);
    bool draws = false;
    array_each (line, &dg->lines)
        draws |= strstr(line->text, "%someone.") != NULL;
    if (draws) {
        add_first(dg, "if %someone%");
        add_first(dg, "set someone %random.player%");
    }
    reword_event(dg);
}
