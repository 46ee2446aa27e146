/* The commands with which an admin in the game stops or reboots it. */
#include "reboot.h"
#include "schedule.h"

#include "loam/base/log.h"
#include "loam/game/command.h"

static Outcome answer_with(Call *call, bool done, Buf *text)
{
    if (done)
        log_info("%s typed %s", object_text(call->actor, F_NAME), call->command->name);
    Outcome outcome = done ? reply(call, "%s", text->data) : refuse(call, "%s", text->data);
    buf_free(text);
    return outcome;
}

static Outcome reboot_run(Call *call)
{
    Buf text = {0};
    bool begun = reboot_begin(call->context, NULL, &text);
    if (begun) {
        ((Session *)call->actor->observer)->asked_reboot = true;
        buf_add(&text, "Trying the new program first. Play goes on meanwhile.");
    }
    return answer_with(call, begun, &text);
}

static Outcome shutdown_run(Call *call)
{
    Buf text = {0};
    if (!schedule_shutdown(call->context, call->args, &text))
        return answer_with(call, false, &text);
    buf_clear(&text);
    buf_add(&text, "Done.");
    return answer_with(call, true, &text);
}

static const Command commands[] = {
    {"reboot", "copyover", NULL, "Staff",
     "Changes to the program, settings and areas that are on the disk now, if they load. Telnet "
     "players stay connected, and browsers come back by themselves.",
     reboot_run, .role = ROLE_ADMIN, .needs = NEEDS_NOTHING, .in_full = true, .off_record = true},
    {"shutdown", NULL, "now | " SHUTDOWN_USAGE, "Staff",
     "Saves and stops the game, after a countdown that all players hear.\nExample: shutdown 5m "
     "Back "
     "at noon",
     shutdown_run, .role = ROLE_ADMIN, .needs = NEEDS_NOTHING, .needs_args = true, .in_full = true,
     .off_record = true},
};

void power_add_commands(Server *server)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        game_add_command(server->game, &commands[i], server);
}
