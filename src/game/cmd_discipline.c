/* Keeping order. What concerns accounts, addresses or absent characters is asked of the server. */
#include "comfort_parts.h"

enum { SUBJECT_SIZE = 64 };

void sanction_add_term(Buf *out, int64_t until, int64_t now)
{
    buf_add(out, until >= NEVER_ENDS ? "until further notice" : "for ");
    if (until < NEVER_ENDS)
        duration_add_words(out, max_int(1, until - now) * SECOND);
}

/* A reason cannot begin with a digit, or a slip in the time would make it last for ever. */
const char *sanction_read_terms(StaffRequest *request, int64_t now)
{
    char word[PHRASE_SIZE];
    Millis time;
    const char *rest = request->text;
    request->until = NEVER_ENDS;
    if (!text_next_word(&rest, word, sizeof word) || !strchr("-0123456789", *word))
        return NULL;
    if (!duration_parse(word, &time) || time < SECOND)
        return "A time is written as 30s, 10m, 2h or 7d.";
    request->until = now + time / SECOND;
    request->text = rest;
    return NULL;
}

/* Reads "NAME [TIME] [REASON]". */
static Outcome read_request(Call *call, char subject[SUBJECT_SIZE], StaffRequest *request)
{
    *request = (StaffRequest){(RequestKind)call->command->variant, subject, .text = call->args};
    text_next_word(&request->text, subject, SUBJECT_SIZE);
    const char *fault = sanction_read_terms(request, call->game->wall_time);
    return fault ? refuse(call, "%s", fault) : DONE;
}

static void tell_sanction(Game *game, Object *reader, const Object *player, StaffRequest request)
{
    Buf out = {0};
    buf_format(&out, "%s %s %s%s", reader == player ? "You" : object_text(player, F_NAME),
               reader == player ? "are" : "is", request.until ? "" : "no longer ",
               request.kind == REQUEST_MUTE ? "muted" : "frozen");
    if (request.until) {
        buf_add_char(&out, ' ');
        sanction_add_term(&out, request.until, game->wall_time);
    }
    buf_format(&out, "%s%s", *request.text ? ": " : ".", request.text);
    store_send(game->store, reader, &out);
    buf_free(&out);
}

static FieldId field_of(StaffRequest request)
{
    return request.kind == REQUEST_MUTE ? F_MUTED_UNTIL : F_FROZEN_UNTIL;
}

static void drop_if_lapsed(Game *game, Object *kept)
{
    if (max_int(object_int(kept, F_MUTED_UNTIL), object_int(kept, F_FROZEN_UNTIL)) <=
        game->wall_time)
        store_destroy(game->store, kept);
}

void sanction_impose(Game *game, int64_t account, StaffRequest request)
{
    FieldId field = field_of(request);
    Value until = request.until ? value_int(request.until) : NULL_VALUE;
    Object *kept = keeper_of_account(game->store, game->comfort->sanctions, account, true);
    store_set(game->store, kept, field, until);
    drop_if_lapsed(game, kept);
    for (Object *own = game->character->first_instance; own; own = own->next_instance) {
        if (object_int(own, F_ACCOUNT) != account || (!request.until && !object_int(own, field)))
            continue;
        store_set(game->store, own, field, until);
        if (field == F_FROZEN_UNTIL) {
            queue_clear(game, own);
            move_end_travel(game->world, own);
        }
        tell_sanction(game, own, own, request);
    }
}

void discipline_join(Game *game, Object *character)
{
    Object *kept = keeper_of_account(game->store, game->comfort->sanctions,
                                     object_int(character, F_ACCOUNT), false);
    for (FieldId field = F_MUTED_UNTIL; field <= F_FROZEN_UNTIL; field++)
        store_set(game->store, character, field,
                  kept && object_int(kept, field) > game->wall_time ? object_get(kept, field)
                                                                    : NULL_VALUE);
    if (kept)
        drop_if_lapsed(game, kept);
}

static Outcome impose(Call *call, StaffRequest request)
{
    Object *player = staff_find_player(call, request.subject);
    FieldId field = field_of(request);
    if (!player)
        return staff_ask(call, request);
    if (object_int(player, F_ACCOUNT) == object_int(call->actor, F_ACCOUNT))
        return refuse(call, "You cannot do that to yourself.");
    if (request.until && staff_check_rank(call, player) == REFUSED)
        return REFUSED;
    if (!request.until && object_int(player, field) <= call->game->wall_time)
        return refuse(call, "%s is not %s.", name_of(call, player),
                      field == F_MUTED_UNTIL ? "muted" : "frozen");
    sanction_impose(call->game, object_int(player, F_ACCOUNT), request);
    tell_sanction(call->game, call->actor, player, request);
    return DONE;
}

static Outcome sanction_run(Call *call)
{
    char subject[SUBJECT_SIZE];
    StaffRequest request;
    if (read_request(call, subject, &request) == REFUSED)
        return REFUSED;
    return request.kind == REQUEST_BAN ? staff_ask(call, request) : impose(call, request);
}

static Outcome pardon_run(Call *call)
{
    return impose(call, (StaffRequest){(RequestKind)call->command->variant, call->args, "", 0});
}

/* The wall time is unknown in a tick, so what has lapsed must not stay in the fields. */
void discipline_end_lapsed(Game *game, Object *character)
{
    for (FieldId field = F_MUTED_UNTIL; field <= F_FROZEN_UNTIL; field++) {
        const Slot *until = slots_find(&character->fields, field);
        if (until && value_as_int(until->value) <= game->wall_time)
            store_set(game->store, character, field, NULL_VALUE);
    }
}

Outcome discipline_bar_frozen(Call *call, const char *line)
{
    const Slot *until = slots_find(&call->actor->fields, F_FROZEN_UNTIL);
    if (!until || value_as_int(until->value) <= call->game->wall_time || text_equal(line, "quit"))
        return PASSED;
    call->off_record = true;
    Buf *out = reply_begin(call);
    buf_add(out, "The staff have frozen you");
    if (call->source == FROM_PLAYER) {
        buf_add_char(out, ' ');
        sanction_add_term(out, value_as_int(until->value), call->game->wall_time);
    }
    buf_add(out, ". You can only quit.");
    return REFUSED;
}

/* For those that take a word and then free text. */
static Outcome pass_on_run(Call *call)
{
    char subject[SUBJECT_SIZE];
    const char *rest = call->args;
    text_next_word(&rest, subject, sizeof subject);
    RequestKind kind = (RequestKind)call->command->variant;
    if (kind == REQUEST_RENAME && !*rest)
        return refuse_with_usage(call);
    return staff_ask(call, (StaffRequest){kind, subject, .text = rest});
}

/* A martial style may have a move of this name. */
static bool kick_yields(const Call *call)
{
    const Object *target = find_one(call, call->args, AMONG_PEOPLE);
    return !*call->args || (target && !is_player(target) && !staff_find_player(call, call->args));
}

static Outcome audit_run(Call *call)
{
    return staff_ask(call, (StaffRequest){REQUEST_READ_AUDIT, .text = call->args});
}

static Outcome wizlock_run(Call *call)
{
    static const char *const states[] = {
        [LOCK_NOBODY] = "The game is open to all",
        [LOCK_NEWCOMERS] = "The game is closed to new accounts",
        [LOCK_PLAYERS] = "The game is locked, and only staff can enter",
    };
    char word[8];
    const char *reason = call->args;
    if (text_next_word(&reason, word, sizeof word)) {
        const char *const *name = lock_names;
        while (*name && !text_equal(word, *name))
            name++;
        if (!*name)
            return refuse_with_usage(call);
        Object *board = noticeboard_of(call->game);
        store_set_text(call->store, board, F_GAME_LOCK, *name);
        store_set_text(call->store, board, F_LOCK_REASON, name == lock_names ? "" : reason);
    }
    GameLock lock = game_lock(call->game, &reason);
    return reply(call, "%s%s%s", states[lock], *reason ? ": " : ".", reason);
}

const Command discipline_commands[] = {
    {"mute", NULL, "PLAYER [TIME] [REASON]", "Keeping order",
     "Keeps the words of a character's whole account from all other players, for a time or until "
     "\"unmute\". It need not be in the game.\nExample: mute bo 2h shouting at newcomers",
     sanction_run, REQUEST_MUTE, FOR_ADMINS, .needs_args = true},
    {"unmute", NULL, "PLAYER", "Keeping order", "Ends a mute.", pardon_run, REQUEST_MUTE,
     FOR_ADMINS, .needs_args = true},
    {"freeze", NULL, "PLAYER [TIME] [REASON]", "Keeping order",
     "Leaves a character's whole account no command but quit, for a time or until \"thaw\". It "
     "need not be in the game.\nExample: freeze bo 1d",
     sanction_run, REQUEST_FREEZE, FOR_ADMINS, .needs_args = true, .in_full = true},
    {"thaw", "unfreeze", "PLAYER", "Keeping order", "Ends a freeze.", pardon_run, REQUEST_FREEZE,
     FOR_ADMINS, .needs_args = true},
    {"kick", "boot", "PLAYER [REASON]", "Keeping order",
     "Puts a character out of the game, and closes its connection. It can come back at once.",
     pass_on_run, REQUEST_KICK, .yields = kick_yields, FOR_ADMINS, .needs_args = true,
     .in_full = true},
    {"ban", NULL, "PLAYER | ADDRESS [TIME] [REASON]", "Keeping order",
     "Keeps out a character's whole account, or an address or a range, for a time or until "
     "\"unban\". Whoever it covers is put out now, and told the reason. A banned address does not "
     "keep out staff.\nExamples: ban bo 7d cheating, ban 192.0.2.0/24",
     sanction_run, REQUEST_BAN, FOR_ADMINS, .needs_args = true, .in_full = true},
    {"unban", NULL, "PLAYER | ADDRESS", "Keeping order", "Ends a ban.", pass_on_run, REQUEST_UNBAN,
     FOR_ADMINS, .needs_args = true},
    {"bans", NULL, NULL, "Keeping order", "Lists the bans that are in force.", pass_on_run,
     REQUEST_LIST_BANS, FOR_ADMINS},
    {"rename", NULL, "PLAYER NAME", "Keeping order",
     "Gives a character another name, which it then logs in by. It need not be in the game.",
     pass_on_run, REQUEST_RENAME, FOR_ADMINS, .needs_args = true, .in_full = true},
    {"wizlock", NULL, "[on | new | off] [REASON]", "Keeping order",
     "Locks the game against all but staff (on), or against new accounts (new). Those who are "
     "playing may stay. The lock outlasts a restart.\nExample: wizlock on Back at noon.",
     wizlock_run, FOR_ADMINS},
    {"audit", NULL, "[WORDS]", "Keeping order",
     "Shows the newest uses of staff commands, or those that have the words in them. An entry "
     "reads as a name and then the command.\nExamples: audit ana, audit ana load, audit pearl",
     audit_run, FOR_ADMINS},
    {0},
};
