/* Recent tells, and the recent lines of channels. They are in unsaved fields, and reach no disk. */
#include "society_parts.h"

enum { LINES_KEPT = 20 };

static Value new_name(const Object *who, const Object *keeper)
{
    return is_cloaked_from(who, keeper) ? value_new_text("someone")
                                        : value_retain(object_get(who, F_NAME));
}

void history_keep(Game *game, Object *keeper, const Object *speaker, const Object *to,
                  const char *words)
{
    Value line = NEW_RECORD(
        {"at", value_int(store_now(game->store))}, {"from", new_name(speaker, keeper)},
        {"account", value_int(object_int(speaker, F_ACCOUNT))},
        {"to", to ? new_name(to, keeper) : NULL_VALUE}, {"words", value_new_text(words)});
    keep_last(game->store, keeper, F_RECENT_TALK, line, LINES_KEPT);
}

void add_age(Buf *out, Millis age)
{
    if (age < MINUTE) {
        buf_add(out, "just now");
        return;
    }
    Millis unit = age < HOUR ? MINUTE : age < DAY ? HOUR : DAY;
    const char *word = unit == MINUTE ? "minute" : unit == HOUR ? "hour" : "day";
    buf_format(out, "%lld %s%s ago", (long long)(age / unit), word, age / unit == 1 ? "" : "s");
}

void history_add(Buf *out, Game *game, const Object *keeper, const Object *reader)
{
    Value lines = keeper ? object_get(keeper, F_RECENT_TALK) : NULL_VALUE;
    for (size_t i = 0; i < value_count(lines); i++) {
        Value line = value_at(lines, i);
        if (blocks_account(object_get(reader, F_BLOCKS), member_int(line, "account")))
            continue;
        buf_add(out, "  (");
        add_age(out, store_now(game->store) - member_int(line, "at"));
        buf_add(out, ") ");
        markup_render(out, member_text(line, "from"));
        if (*member_text(line, "to"))
            buf_format(out, " to %s", member_text(line, "to"));
        buf_format(out, ": %s\n", member_text(line, "words"));
    }
}
