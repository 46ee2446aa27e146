/* From what happens in the text game to the triggers that hear of it. */
#include "dispatch.h"
#include "rules_parts.h"

#include "loam/game/combat.h"
#include "loam/game/comfort.h"

/* Whose triggers hear of an action. */
enum {
    THE_THING = 1 << 0,
    THE_TARGET = 1 << 1,
    THE_ROOM = 1 << 2,
    THOSE_THERE = 1 << 3, /* The room's other mobs, and the items on its floor. */
    THOSE_CARRIED = 1 << 4,
    THE_ACTOR = 1 << 5,
};

static const struct Route {
    uint32_t kind;
    TriggerEvent event;
    unsigned hearers;
} routes[] = {
    {EVENT_LEAVE, TRIGGER_LEAVE, THE_ROOM | THOSE_THERE},
    {EVENT_ENTER, TRIGGER_ENTER, THE_ROOM | THOSE_THERE},
    {EVENT_ENTER, TRIGGER_ARRIVE, THE_ACTOR},
    {EVENT_SAY, TRIGGER_SPEECH, THE_ROOM | THOSE_THERE | THOSE_CARRIED},
    {EVENT_MADE, TRIGGER_LOAD, THE_THING},
    {EVENT_GET, TRIGGER_GET, THE_THING | THE_TARGET | THE_ROOM},
    {EVENT_DROP, TRIGGER_DROP, THE_THING | THE_ROOM},
    {EVENT_PUT, TRIGGER_PUT, THE_THING | THE_TARGET | THE_ROOM},
    {EVENT_GIVE, TRIGGER_GIVE, THE_THING | THE_TARGET},
    {EVENT_USE, TRIGGER_USE, THE_THING},
    {EVENT_WEAR, TRIGGER_WEAR, THE_THING},
    {EVENT_REMOVE, TRIGGER_REMOVE, THE_THING},
    {EVENT_BUY, TRIGGER_BUY, THE_TARGET},
    {EVENT_SELL, TRIGGER_SELL, THE_TARGET},
    {EVENT_OPEN, TRIGGER_OPEN, THE_THING | THE_ROOM},
    {EVENT_CLOSE, TRIGGER_CLOSE, THE_THING | THE_ROOM},
    {EVENT_LOCK, TRIGGER_LOCK, THE_THING | THE_ROOM},
    {EVENT_UNLOCK, TRIGGER_UNLOCK, THE_THING | THE_ROOM},
    {EVENT_FIGHT, TRIGGER_FIGHT, THE_ACTOR},
    {EVENT_DEATH, TRIGGER_DEATH, THE_TARGET | THE_ROOM},
};

static void add_owner(Game *game, Objects *owners, Object *object, const Occasion *occasion)
{
    if (object && !is_player(object) &&
        rules_concern(game->rules, object->template, occasion->event, occasion->time))
        array_push(owners, object);
}

static Objects find_owners(Game *game, const Occasion *occasion, Object *room, unsigned hearers)
{
    Objects owners = {0};
    add_owner(game, &owners, hearers & THE_ACTOR ? occasion->actor : NULL, occasion);
    add_owner(game, &owners, hearers & THE_THING ? occasion->thing : NULL, occasion);
    add_owner(game, &owners,
              hearers & THE_TARGET && occasion->target != room ? occasion->target : NULL, occasion);
    add_owner(game, &owners, hearers & THE_ROOM ? room : NULL, occasion);
    if (room && hearers & THOSE_THERE)
        contents_each (other, room)
            if (other != occasion->actor && (is_item(other) || !is_unconscious(other)))
                add_owner(game, &owners, other, occasion);
    if (hearers & THOSE_CARRIED)
        contents_each (thing, occasion->actor)
            add_owner(game, &owners, thing, occasion);
    return owners;
}

/* Frees the owners. False if a trigger vetoed the action, or took the line. */
static bool fire_each(Game *game, Objects *owners, Occasion occasion)
{
    const Object *was_in = occasion.actor ? occasion.actor->holder : NULL;
    bool goes_on = true;
    array_each (owner, owners) {
        /* Whoever an earlier trigger has sent away is not greeted by the next. */
        if (!goes_on || (occasion.actor && occasion.actor->holder != was_in))
            break;
        occasion.self = *owner;
        goes_on = rules_fire(game->rules, (*owner)->template, &occasion);
    }
    array_free(owners);
    return goes_on;
}

static bool follow(Game *game, const struct Route *route, const Event *action, HookTime time)
{
    bool is_step = action->kind == EVENT_ENTER || action->kind == EVENT_LEAVE;
    Object *room = world_room_of(
        is_step || !action->actor || action->kind == EVENT_DEATH ? action->target : action->actor);
    if (is_step &&
        (is_cloaked_from(action->actor, NULL) ||
         (action->kind == EVENT_ENTER && time == HOOK_AFTER && action->actor->holder != room)))
        return true;
    const char *detail = action->detail.type == VALUE_TEXT ? action->detail.text->bytes : NULL;
    bool is_speech = action->kind == EVENT_SAY;
    Occasion occasion = {route->event,
                         time,
                         .actor = action->actor,
                         action->thing,
                         action->target,
                         is_speech ? detail : NULL,
                         is_speech ? NULL : detail};
    Objects owners = find_owners(game, &occasion, room, route->hearers);
    if (action->kind == EVENT_FIGHT)
        occasion.actor = action->target;
    return fire_each(game, &owners, occasion);
}

static void tell_of_reset(Game *game, const Template *area)
{
    for (size_t i = 0; i < area->members.count; i++) {
        const Template *room = area->members.items[i];
        if (room->schema == &room_schema)
            rules_fire(game->rules, room,
                       &(Occasion){TRIGGER_RESET, HOOK_AFTER, .self = room_object(room)});
    }
}

static HookResult hear(Game *game, const Event *action, HookTime time)
{
    if (action->kind == EVENT_RESET && rules_listen(game->rules, TRIGGER_RESET, time)) {
        const Template *area = kind_template(game->world->areas, value_as_text(action->detail));
        if (area)
            tell_of_reset(game, area);
    }
    for (const struct Route *route = routes; route < routes + COUNT_OF(routes); route++)
        if (route->kind == action->kind && rules_listen(game->rules, route->event, time) &&
            !follow(game, route, action, time))
            return HOOK_VETO;
    return HOOK_PASS;
}

static HookResult hear_before(void *game, const Event *action)
{
    return hear(game, action, HOOK_BEFORE);
}

static HookResult hear_after(void *game, const Event *action)
{
    return hear(game, action, HOOK_AFTER);
}

/* No trigger sees a line that may hold a password, nor keeps anyone from leaving or staff from
 * their work. */
static bool is_out_of_reach(Call *call, const char *word)
{
    const CommandEntry *entry = command_find(call->game, call->actor, word, false);
    entry = entry ? entry : command_find(call->game, call->actor, word, true);
    return entry && (entry->command->off_record || entry->command->role > ROLE_PLAYER ||
                     (strcmp(word, "quit") == 0));
}

static Outcome hear_line(Call *call, const char *line)
{
    Game *game = call->game;
    if (!rules_listen(game->rules, TRIGGER_COMMAND, HOOK_BEFORE))
        return PASSED;
    Occasion occasion = {TRIGGER_COMMAND, HOOK_BEFORE, .actor = call->actor, .text = call->args};
    Objects owners =
        find_owners(game, &occasion, call->room, THE_ROOM | THOSE_THERE | THOSE_CARRIED);
    if (owners.count == 0)
        return PASSED;
    char *typed = mem_copy(line, (size_t)(call->args - line));
    Buf word = {0};
    text_add_lower(&word, strsep(&(char *){typed}, " "));
    occasion.word = buf_text(&word);
    if (is_out_of_reach(call, occasion.word) || is_asleep(call->actor) ||
        is_unconscious(call->actor))
        owners.count = 0;
    bool passed = fire_each(game, &owners, occasion);
    buf_free(&word);
    free(typed);
    return passed ? PASSED : DONE;
}

void area_rules_listen(Game *game)
{
    world_add_hook(game->world, HOOK_BEFORE, hear_before, game);
    world_add_hook(game->world, HOOK_AFTER, hear_after, game);
    game_add_command(game, &rulelog_command, NULL);
    ask_setup(game);
    game_add_line_hook(game, LINE_BEFORE, hear_line, NULL);
}
