/* Commands that set how text is shown. The view reads what they set. */
#include "internal.h"

#include "loam/game/comfort.h"

static Outcome colour_run(Call *call)
{
    const char *wanted = text_equal(call->args, "on") ? "16" : call->args;
    for (const char *const *choice = colour_choices; *choice; choice++)
        if (text_equal(wanted, *choice))
            store_set_text(call->store, call->actor, F_COLOUR, *choice);
    const char *now = object_text(call->actor, F_COLOUR);
    if (*wanted && !text_equal(wanted, now))
        return refuse_with_usage(call);
    return reply(call, "Colour is %s: %s.", now,
                 rendered(call, "<red>red</>, <green>green</>, <#ff8800>orange</>"));
}

static Outcome width_run(Call *call)
{
    int64_t width;
    if (text_equal(call->args, "auto"))
        store_set(call->store, call->actor, F_WIDTH, NULL_VALUE);
    else if (text_to_int(call->args, &width) && width >= NARROWEST_WIDTH && width <= WIDEST_WIDTH)
        store_set_int(call->store, call->actor, F_WIDTH, width);
    else if (*call->args)
        return refuse(call, "The width is auto, or from %d to %d.", NARROWEST_WIDTH, WIDEST_WIDTH);
    width = object_int(call->actor, F_WIDTH);
    return width ? reply(call, "Lines are wrapped at %d columns.", (int)width)
                 : reply(call, "Lines are wrapped to fit your window.");
}

static Outcome screenreader_run(Call *call)
{
    if (text_equal(call->args, "auto"))
        store_set(call->store, call->actor, F_SCREEN_READER, NULL_VALUE);
    else if (text_equal(call->args, "off"))
        store_set(call->store, call->actor, F_SCREEN_READER, value_bool(false));
    else if (text_equal(call->args, "on") || !*call->args)
        store_set(call->store, call->actor, F_SCREEN_READER, value_bool(true));
    else
        return refuse_with_usage(call);
    Value mode = object_get(call->actor, F_SCREEN_READER);
    return reply(call, "Screen reader mode is %s.",
                 mode.type == VALUE_NULL ? "as your client asks"
                 : mode.integer          ? "on"
                                         : "off");
}

static Outcome brief_run(Call *call)
{
    bool on = *call->args ? text_equal(call->args, "on") : !is_brief(call->actor);
    if (*call->args && !on && !text_equal(call->args, "off"))
        return refuse_with_usage(call);
    store_set(call->store, call->actor, F_BRIEF, on ? value_bool(true) : NULL_VALUE);
    return reply(call, "Brief mode is %s.",
                 on ? "on: only \"look\" shows a room's description" : "off");
}

static Outcome pager_run(Call *call)
{
    int64_t lines = 0;
    if (text_equal(call->args, "auto") || text_equal(call->args, "on"))
        store_set(call->store, call->actor, F_PAGE_LENGTH, NULL_VALUE);
    else if (text_equal(call->args, "off") ||
             (text_to_int(call->args, &lines) &&
              (!lines || (lines >= SHORTEST_PAGE && lines <= LONGEST_PAGE))))
        store_set_int(call->store, call->actor, F_PAGE_LENGTH, lines);
    else if (*call->args)
        return refuse(call, "A page is auto, off, or from %d to %d lines.", SHORTEST_PAGE,
                      LONGEST_PAGE);
    Value length = object_get(call->actor, F_PAGE_LENGTH);
    if (length.type == VALUE_NULL)
        return reply(call, "Long answers are paged to fit your window, if its height is known.");
    return value_as_int(length)
               ? reply(call, "Long answers come in pages of %d lines.", (int)length.integer)
               : reply(call, "Long answers are not paged.");
}

const Command option_commands[] = {
    {"colour", "color", "[auto | on | off | 16 | 256 | true]", "Settings",
     "Chooses how many colours you are sent. With auto, your client decides.", .run = colour_run,
     .needs = NEEDS_NOTHING},
    {"width", NULL, "[auto | COLUMNS]", "Settings",
     "Chooses where lines are wrapped. With auto, that is the width of your window, or 80 if your "
     "client does not tell it.",
     .run = width_run, .needs = NEEDS_NOTHING},
    {"screenreader", NULL, "[on | off | auto]", "Settings",
     "Suits the text to a screen reader: no wrapping, no colour, and a prompt in words that is "
     "sent only when it changes. It can also be typed before you log in.",
     .run = screenreader_run, .needs = NEEDS_NOTHING},
    {"brief", NULL, "[on | off]", "Settings",
     "Leaves out the descriptions of the rooms that you walk into, or puts them back.",
     .run = brief_run, .needs = NEEDS_NOTHING},
    {"pager", "pagelength", "[auto | off | LINES]", "Settings",
     "Chooses how many lines of a long answer come at once. With auto, that is the height of your "
     "window, if your client tells it. Between pages, Enter goes on, b goes back, a shows all the "
     "rest and q stops. Anything else stops too, and is run as a command.",
     .run = pager_run, .needs = NEEDS_NOTHING},
    {0},
};
