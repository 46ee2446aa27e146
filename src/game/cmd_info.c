/* Commands that tell of the game itself. */
#include "comfort_parts.h"

enum { MOST_LISTED = 1000 };

typedef struct {
    const char *name;
    const Object *character;
} Listed;

static int compare_listed(const void *a, const void *b)
{
    return strcmp(((const Listed *)a)->name, ((const Listed *)b)->name);
}

static void add_who_line(Buf *out, const Object *character)
{
    buf_add(out, "  ");
    game_add_full_name(out, character);
    buf_add(out, ", level ");
    buf_add_int(out, object_int(character, F_LEVEL));
    if (object_int(character, F_RANK) > ROLE_PLAYER)
        buf_format(out, " (%s)", role_names[object_int(character, F_RANK)]);
    if (object_int(character, F_CLOAK))
        buf_add(out, " (invisible)");
    if (slots_find(&character->fields, F_AWAY))
        buf_add(out, " (AFK)");
    buf_add(out, object_int(character, F_LEAVE_AT) ? " (link-dead)\n" : "\n");
}

static Outcome who_run(Call *call)
{
    ARRAY(Listed) found = {0};
    for (const Object *character = call->game->character->first_instance; character;
         character = character->next_instance) {
        const char *name = object_text(character, F_NAME);
        if (text_begins(name, call->args) && !is_cloaked_from(character, call->actor))
            array_push(&found, (Listed){name, character});
    }
    array_sort(&found, compare_listed);
    Buf *out = reply_begin(call);
    for (size_t i = 0; i < found.count && i < MOST_LISTED; i++)
        add_who_line(out, found.items[i].character);
    if (found.count > MOST_LISTED)
        buf_add(out, "  ...and more. Add the first letters of a name to see fewer.\n");
    buf_format(out, "%zu player%s%s.", found.count, found.count == 1 ? "" : "s",
               *call->args ? " found" : " in the game");
    array_free(&found);
    return reply_send(call);
}

static Outcome areas_run(Call *call)
{
    Buf *out = reply_begin(call);
    array_each (template, &call->world->areas->templates) {
        const Object *area = (*template)->first_instance;
        if (!area || (*call->args && !match_object(call->args, area)))
            continue;
        buf_format(out, "  %s", name_of(call, area));
        if (*object_text(area, F_CREDITS))
            buf_format(out, ", by %s", rendered(call, object_text(area, F_CREDITS)));
        if (object_int(call->actor, F_RANK) > ROLE_PLAYER)
            buf_format(out, " (%s)", template_key(*template));
        buf_add(out, *template == call->room->template->area ? " - you are here\n" : "\n");
    }
    return out->length ? reply_send(call) : refuse(call, "No area has such a name.");
}

const Command info_commands[] = {
    {"who", NULL, "[NAME]", "The game", "Lists who is in the game, or those whose names begin so.",
     .run = who_run, .needs = NEEDS_NOTHING},
    {"areas", NULL, "[NAME]", "The game", "Lists the world's areas, and who made them.",
     .run = areas_run, .needs = NEEDS_NOTHING},
    {0},
};
