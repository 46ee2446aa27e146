/* Commands that tell of the game itself. */
#include "describe.h"
#include "find.h"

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
    buf_add(out, object_int(character, F_LEAVE_AT) ? " (link-dead)\n" : "\n");
}

static Outcome who_run(Call *call)
{
    ARRAY(Listed) found = {0};
    for (const Object *character = call->game->character->first_instance; character;
         character = character->next_instance) {
        const char *name = object_text(character, F_NAME);
        if (text_begins(name, call->args))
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

static void add_group(Buf *out, const Call *call, const char *group)
{
    const char *separator = ": ";
    buf_format(out, SGR_BOLD "%s" SGR_RESET, group);
    array_each (entry, &call->game->commands) {
        if (strcmp(entry->command->group, group) == 0 &&
            command_is_open_to(entry->command, call->actor)) {
            buf_format(out, "%s%s", separator, entry->command->name);
            separator = " ";
        }
    }
    buf_add_char(out, '\n');
}

static Outcome list_commands(Call *call)
{
    Buf *out = reply_begin(call);
    Map listed = {0};
    array_each (entry, &call->game->commands) {
        const char *group = entry->command->group;
        if (command_is_open_to(entry->command, call->actor) && !map_get(&listed, group)) {
            map_put(&listed, group, entry);
            add_group(out, call, group);
        }
    }
    map_free(&listed);
    size_t topics = 0;
    array_each (topic, &call->game->help->templates)
        if (topics++ < MOST_LISTED)
            buf_format(out, "%s %s", topics == 1 ? SGR_BOLD "Topics" SGR_RESET ":" : "",
                       template_id(*topic));
    buf_add(out, "\nType \"help\" and any of these words to read more.");
    return reply_send(call);
}

static Outcome explain_command(Call *call, const Command *command)
{
    Buf *out = reply_begin(call);
    buf_add(out, SGR_BOLD);
    command_add_usage(out, command);
    buf_format(out, SGR_RESET "\n%s\n", command->help);
    if (command->aliases)
        buf_format(out, "Also typed as: %s\n", command->aliases);
    return reply_send(call);
}

static Outcome help_run(Call *call)
{
    if (!*call->args)
        return list_commands(call);
    const CommandEntry *entry = command_find(call->game, call->actor, call->args, false);
    const Template *best = NULL;
    Match best_match = NO_MATCH;
    Suggestion suggestion = {.typed = call->args};
    /* The world's own topics come later than the built-in ones, and win a tie. */
    array_each (topic, &call->game->help->templates) {
        Match match =
            match_words(call->args, template_get(*topic, F_KEYWORDS), template_id(*topic));
        match = text_equal(call->args, template_id(*topic)) ? IS_KEYWORD : match;
        if (match && match >= best_match) {
            best = *topic;
            best_match = match;
        }
        suggestion_offer(&suggestion, template_id(*topic));
    }
    if (!entry && best_match < IN_NAME)
        entry = command_find(call->game, call->actor, call->args, true);
    if (entry)
        return explain_command(call, entry->command);
    if (best) {
        describe_prose(reply_begin(call), template_text(best, F_DESCRIPTION));
        return reply_send(call);
    }
    array_each (other, &call->game->commands)
        if (command_is_open_to(other->command, call->actor))
            suggestion_offer(&suggestion, other->command->name);
    refuse(call, "There is no help on that.");
    suggestion_add(&call->game->reply, &suggestion);
    return REFUSED;
}

const Command info_commands[] = {
    {"who", NULL, "[NAME]", "The game", "Lists who is in the game, or those whose names begin so.",
     .run = who_run},
    {"help", "? commands", "[COMMAND | TOPIC]", "The game",
     "Lists the commands and topics, or explains one.\nExample: help get", .run = help_run},
    {"areas", NULL, "[NAME]", "The game", "Lists the world's areas, and who made them.",
     .run = areas_run},
    {0},
};
