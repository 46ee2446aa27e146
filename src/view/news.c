/* News as a line of text. */
#include "entity.h"

#include "loam/base/colour.h"

/* {a.b} stands for a member of the news. */
static const struct {
    const char *name, *line;
} wordings[] = {
    {"chat", SGR_MAGENTA "[{value.channel}] {value.who}: {value.text}" SGR_RESET},
    {"npc-thinking", "{value.npc} is thinking."},
    {"npc-says", "{value.npc} says, \"{value.text}\""},
    {"party-invite", "{value.from} invites you to a party. To join: party-accept {value.from}"},
    {"party", "Your party: {value.members}."},
    {"trade", "Trade {value.state}, by {value.by}. Offers: {value.offers}."},
};

static Value follow(Value value, const char *path, const char *end)
{
    char *copy = mem_copy(path, (size_t)(end - path)), *rest = copy;
    while (rest)
        value = value_member(value, strsep(&rest, "."));
    free(copy);
    return value;
}

/* A world may emit news of a built-in name with a value of its own, which this then refuses. */
static bool add_worded(Buf *out, const char *line, Value news)
{
    size_t start = out->length;
    for (const char *open; (open = strchr(line, '{')); line = strchr(open, '}') + 1) {
        Value member = follow(news, open + 1, strchr(open, '}'));
        if (member.type == VALUE_NULL) {
            buf_set_length(out, start);
            return false;
        }
        buf_add_bytes(out, line, (size_t)(open - line));
        view_add_plain(out, member);
    }
    buf_add(out, line);
    return true;
}

void view_add_news(Buf *out, Value news)
{
    const char *name = value_as_text(value_member(news, "name"));
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (strcmp(name, wordings[i].name) == 0 && add_worded(out, wordings[i].line, news))
            return;
    add_worded(out, SGR_GREEN "[{name}]" SGR_RESET, news);
    add_worded(out, " {value}", news);
    if (!add_worded(out, " ({of})", news))
        add_worded(out, " (at {at})", news);
}
