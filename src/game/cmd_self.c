/* Commands about one's own character. */
#include "internal.h"

static Outcome score_run(Call *call)
{
    const Object *actor = call->actor;
    Buf *out = reply_begin(call);
    buf_add(out, SGR_BOLD);
    game_add_full_name(out, actor);
    buf_add(out, SGR_RESET "\nLevel ");
    buf_add_int(out, object_int(actor, F_LEVEL));
    buf_format(out, " %s %s, %s\n", object_text(actor, F_RACE), object_text(actor, F_PROFESSION),
               object_text(actor, F_POSTURE));
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        buf_add(out, vitals[i].title);
        buf_add_char(out, ' ');
        buf_add_int(out, object_int(actor, vitals[i].field));
        buf_add_char(out, '/');
        buf_add_int(out, object_int(actor, vitals[i].field + 1));
        buf_add(out, i + 1 < COUNT_OF(vitals) ? ", " : "\nGold ");
    }
    buf_add_int(out, object_int(actor, F_GOLD));
    if (object_int(actor, F_RANK) > ROLE_PLAYER)
        buf_format(out, "\nStaff role: %s", role_names[object_int(actor, F_RANK)]);
    return reply_send(call);
}

static Outcome posture_run(Call *call)
{
    static const char *const formats[] = {[STANDING] = "$actor $(stand) up.",
                                          [SITTING] = "$actor $(sit) down.",
                                          [RESTING] = "$actor $(settle) down to rest."};
    Posture posture = (Posture)call->command->variant;
    if (posture_of(call->actor) == posture)
        return refuse(call, "You are already %s.", posture_names[posture]);
    store_set_text(call->store, call->actor, F_POSTURE, posture_names[posture]);
    act(call->world, formats[posture], .actor = call->actor);
    return DONE;
}

static Outcome save_run(Call *call)
{
    return reply(call, "Everything you do is saved as you do it.");
}

static Outcome quit_run(Call *call)
{
    reply(call, "Goodbye, %s. Your things will be as you left them.", name_of(call, call->actor));
    game_leave(call->game, call->actor);
    return DONE;
}

const Command self_commands[] = {
    {"score", NULL, NULL, "Yourself", "Shows your level, vitals and gold.", .run = score_run},
    {"stand", NULL, NULL, "Yourself", "Gets you to your feet.", posture_run, .variant = STANDING},
    {"sit", NULL, NULL, "Yourself", "Sits you down. You recover twice as fast as when standing.",
     posture_run, .variant = SITTING},
    {"rest", NULL, NULL, "Yourself", "Rests you. You recover three times as fast as when standing.",
     posture_run, .variant = RESTING},
    {"save", NULL, NULL, "Yourself", "Is never needed: the game saves each command as it answers.",
     .run = save_run},
    {"quit", NULL, NULL, "Yourself",
     "Leaves the game. You come back where you left, with all you carry.", quit_run,
     .in_full = true},
    {0},
};
