/* What DG has built in and rules do not. An area's file has those that its translations call. */
#include "script.h"

#define GIVES(expression) "    <q:return value=\"{" expression "}\"/>\n"

static const struct {
    const char *name, *parameters, *body;
} functions[] = {
    {"vnum", "x",
     "    <q:if condition=\"{not x}\"><q:return value=\"{0}\"/></q:if>\n"
     "    <q:set name=\"n\" value=\"{number(last(split(x.kind, ':')))}\"/>\n" GIVES(
         "n if n != null else 65535 if is_item(x) else -1")},
    {"class_of", "x",
     GIVES(
         "get({'mage': 'magic user', 'rogue': 'thief'}, x.profession or '', x.profession or '')")},
    {"type_of", "x",
     GIVES(
         "'fountain' if x.liquid and not x.sips_max else "
         "get({'armour': 'armor', 'drink': 'liq container'}, x.category or '', x.category or '')")},
    {"text_of", "x", GIVES("'' if x == null else str(x)")},
    {"quotient", "a, b", GIVES("int(a / b) if b else 0")},
    {"sex", "x", GIVES("x.gender if x.gender in ['male', 'female'] else 'neutral'")},
    {"loose", "x", GIVES("[y for y in contents(x) if is_item(y) and not y.slot]")},
    {"owns", "x, id", GIVES("any([is_a(y, id) or owns(y, id) for y in contents(x)])")},
    {"next_in", "list, x", GIVES("first(list[index(list, x) + 1:]) if x in list else null")},
    {"named", "x, word",
     GIVES("first([y for y in people(x) + contents(x) + items(x) "
           "if mentions(y.name + ' ' + join(y.keywords or [], ' '), word)])")},
    {"bearer", "x, is_worn",
     GIVES("holder(x) if (is_player(holder(x)) or is_mob(holder(x))) and "
           "is_worn == (x.slot != null) else null")},
    {"in_full", "word",
     GIVES("first([c for c in split('north east south west up down backstab bash buy cast close "
           "drink drop eat enter examine exits flee fill follow get give hit hold inventory kill "
           "kick look leave list lock open put pick pour practice quit quaff rest read remove say "
           "score sell sit sleep stand steal take tell unlock use wake wear wield') "
           "if startswith(c, lower(word))]) or lower(word)")},
    {"wound", "x, n",
     "    <q:if condition=\"{x and n < 0}\"><q:heal entity=\"{x}\" amount=\"{-n}\"/></q:if>\n"
     "    <q:if condition=\"{x and n > 0}\">\n"
     "      <q:harm entity=\"{x}\" amount=\"{n if n > x.vitality + 10 else min(n, x.vitality - "
     "1)}\"/>\n"
     "    </q:if>\n"},
    {"enrich", "x, n",
     "    <q:if condition=\"{not is_player(x)}\"><q:return/></q:if>\n"
     "    <q:if condition=\"{n > 0}\"><q:give to=\"{x}\" amount=\"{n}\"/></q:if>\n"
     "    <q:if condition=\"{n < 0}\"><q:take from=\"{x}\" amount=\"{min(-n, "
     "balance(x))}\"/></q:if>\n"},
};

void script_add_functions(Buf *out, const char *rules)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        char *call = mem_format("%s(", functions[i].name);
        char *statement = mem_format("function=\"%s\"", functions[i].name);
        if (strstr(rules, call) || strstr(rules, statement))
            buf_format(out, "  <q:function name=\"%s\" params=\"%s\">\n%s  </q:function>\n",
                       functions[i].name, functions[i].parameters, functions[i].body);
        free(call);
        free(statement);
    }
}
