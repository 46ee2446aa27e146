/* The reference manual, from the tables. */
#include "reading.h"

static const char *type_name(const Attribute *attribute)
{
    static const char *const names[] = {"expr",         "value", "text",  "markup", "line",
                                        "name or expr", "plain", "ident", "names",  "rate",
                                        "range",        "int",   "bool",  "0 to 1", "duration"};
    return names[attribute->type];
}

static void add_attribute(Buf *out, const Attribute *attribute)
{
    buf_format(out, "| `%s` | ", attribute->name);
    if (!attribute->choices)
        buf_add(out, type_name(attribute));
    for (size_t i = 0; attribute->choices && attribute->choices[i]; i++)
        buf_format(out, "%s`%s`", i ? ", " : "", attribute->choices[i]);
    buf_add(out, " | ");
    if (attribute->fallback)
        buf_format(out, "`%s`", attribute->fallback);
    else if (attribute->flags & ATTRIBUTE_REQUIRED)
        buf_add(out, attribute->flags & ATTRIBUTE_IN_BLOCK ? "required in a block" : "required");
    else if (attribute->flags & ATTRIBUTE_EITHER)
        buf_add(out, "one of these");
    buf_format(out, " | %s |\n", attribute->help);
}

static void add_tag(Buf *out, const Tag *tag)
{
    buf_format(out, "#### %s\n\n%s", tag->name, tag->help);
    const char *before = " Inside ";
    char word[LONGEST_NAME];
    for (const char *rest = tag->inside; rest && text_next_word(&rest, word, sizeof word);
         before = " or ")
        buf_format(out, "%s%s", before, word);
    if (tag_is_statement(tag))
        buf_format(out, "%sa block", before);
    buf_add(out, tag_is_statement(tag) || *tag->inside ? ".\n\n" : "\n\n");
    if (!tag->attributes[0].name)
        return;
    buf_add(out, "| Attribute | Type | Default | Meaning |\n|---|---|---|---|\n");
    attributes_each (attribute, tag)
        add_attribute(out, attribute);
    buf_add_char(out, '\n');
}

static void add_functions(Buf *out, const FunctionGroup *group, bool is_hosts)
{
    static const char *const worlds[] = {"both", "rule worlds", "areas"};
    buf_format(out, "#### %s\n\n| Function | In | Gives |\n|---|---|---|\n", group->title);
    for (const RuleFunction *function = group->functions; function->name; function++)
        buf_format(out, "| `%s(%s)` | %s | %s |\n", function->name, function->params,
                   worlds[is_hosts ? IN_AREAS : function->only], function->help);
    buf_add_char(out, '\n');
}

void rules_add_reference(Buf *out, const Rules *rules)
{
    static const char *const titles[] = {"both kinds of world", "rule worlds", "areas"};
    for (unsigned only = IN_ANY_WORLD; only <= IN_AREAS; only++) {
        buf_format(out, "### Tags of %s\n\n", titles[only]);
        for (size_t i = 0; i < rules->tag_tables.count; i++)
            for (const Tag *tag = rules->tag_tables.items[i]; tag->name; tag++)
                if ((i < rules->own_tag_tables ? tag->only : IN_AREAS) == only)
                    add_tag(out, tag);
    }
    buf_add(out, "### Functions\n\n");
    for (size_t i = 0; i < rules->function_groups.count; i++)
        add_functions(out, &rules->function_groups.items[i], i >= rules->own_function_groups);
    buf_set_length(out, out->length - 1);
}
