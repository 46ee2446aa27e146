/* What players and staff have to tell each other about the game: reports, and the message of the
 * day. */
#include "comfort_parts.h"

enum { LONGEST_MOTD = 8000 };

static void tell_staff(Call *call, const char *number)
{
    Buf *out = reply_begin(call);
    buf_format(out, "%s has made %s report %s. \"reports\" lists them.",
               object_text(call->actor, F_NAME), call->command->name, number);
    Objects staff = {0};
    for (Object *who = world_first_player(call->world); who; who = who->next_instance)
        if (role_of(who) > ROLE_PLAYER && who != call->actor)
            array_push(&staff, who);
    objects_sort(&staff);
    array_each (who, &staff)
        store_send(call->store, *who, out);
    array_free(&staff);
}

static Outcome report_run(Call *call)
{
    Store *store = call->store;
    Millis wait = object_bool(call->actor, F_EXEMPT) || role_of(call->actor) > ROLE_PLAYER
                      ? 0
                      : world_use(call->world, call->actor, "limits.reports",
                                  call->world->settings->limits.reports);
    if (wait) {
        refuse(call, "You have made many reports. Please keep this one for ");
        duration_add_words(&call->game->reply, wait);
        buf_add_char(&call->game->reply, '.');
        return REFUSED;
    }
    Object *board = noticeboard_of(call->game);
    store_set_int(store, board, F_LAST_REPORT, object_int(board, F_LAST_REPORT) + 1);
    char *number = mem_format("%lld", (long long)object_int(board, F_LAST_REPORT));
    Object *report = note_create(call, call->game->comfort->report, number, call->args);
    store_set_text(store, report, F_NOTE_TOPIC, call->command->name);
    store_set(store, report, F_NOTED_BY, object_get(call->actor, F_NAME));
    store_unload(store, report);
    tell_staff(call, number);
    reply(call, "Thank you. The staff will read your %s report, number %s.", call->command->name,
          number);
    free(number);
    return DONE;
}

static Outcome reports_run(Call *call)
{
    char word[sizeof "close" + 1];
    const char *rest = call->args;
    if (!text_next_word(&rest, word, sizeof word) || !text_equal(word, "close"))
        return staff_ask(call, (StaffRequest){REQUEST_READ_REPORTS, .text = call->args});
    return *rest ? staff_ask(call, (StaffRequest){REQUEST_CLOSE_REPORT, .subject = rest})
                 : refuse_with_usage(call);
}

static Outcome change_motd(Call *call)
{
    char word[sizeof "clear" + 1];
    const char *rest = call->args;
    text_next_word(&rest, word, sizeof word);
    Object *board = noticeboard_of(call->game);
    const char *former = object_text(board, F_MOTD);
    if (!*rest && text_equal(word, "clear")) {
        store_set(call->store, board, F_MOTD, NULL_VALUE);
        return DONE;
    }
    bool adds = text_equal(word, "add"), sets = text_equal(word, "set");
    if ((adds || sets) && !*rest)
        return refuse_with_usage(call);
    if (adds && strlen(former) + strlen(rest) >= LONGEST_MOTD)
        return refuse(call, "The message has at most %d bytes.", LONGEST_MOTD);
    char *motd = mem_format("%s%s\n", adds ? former : "", adds || sets ? rest : call->args);
    store_set_text(call->store, board, F_MOTD, motd);
    free(motd);
    return DONE;
}

static Outcome motd_run(Call *call)
{
    if (*call->args) {
        if (role_of(call->actor) < ROLE_ADMIN || call->source != FROM_PLAYER)
            return refuse(call, "Only an admin can change the message of the day.");
        if (change_motd(call) == REFUSED)
            return REFUSED;
        audit_note(call);
    }
    const Object *board = call->game->comfort->noticeboard->first_instance;
    describe_prose(reply_begin(call), board ? object_text(board, F_MOTD) : "");
    return call->game->reply.length ? reply_send(call)
                                    : reply(call, "There is no message of the day.");
}

#define REPORT_COMMAND(word, what)                                                                 \
    {                                                                                              \
        word, NULL, "TEXT", "The game",                                                            \
            "Tells the staff of " what ". Your name and the place where you are go with it.",      \
            report_run, .needs = NEEDS_NOTHING, .needs_args = true                                 \
    }

const Command notice_commands[] = {
    REPORT_COMMAND("bug", "something that does not work"),
    REPORT_COMMAND("typo", "a mistake in the game's text"),
    REPORT_COMMAND("idea", "something that would make the game better"),
    {"motd", NULL, "[TEXT | add TEXT | clear]", "The game",
     "Shows the message of the day, which all read as they enter. An admin can replace it, add a "
     "line to it, or clear it.",
     motd_run, .needs = NEEDS_NOTHING},
    {"reports", NULL, "[WORDS | close NUMBER]", "Staff",
     "Lists the newest open reports of bugs, typos and ideas, or those that have the words in "
     "them. Closing one deletes it.\nExamples: reports typo, reports harbor:, reports close 12",
     reports_run, FOR_BUILDERS},
    {0},
};
