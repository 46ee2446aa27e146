/* Opening, closing, locking and unlocking, of doors and of containers' lids alike. */
#include "body_parts.h"

typedef struct {
    uint32_t event;
    DoorState from, to;
    bool needs_key;
    const char *on_lid, *on_door, *far_side;
} Turn;

enum { OPEN, CLOSE, LOCK, UNLOCK, PICK };
enum { PICK_WILLPOWER = 10 };

#define PICK_TIME (3 * SECOND)

static const Turn turns[] = {
    [OPEN] = {EVENT_OPEN, DOOR_CLOSED, DOOR_OPEN, false, "$actor $(open) $thing.",
              "$actor $(open) the $markup.", "The $markup opens from the other side."},
    [CLOSE] = {EVENT_CLOSE, DOOR_OPEN, DOOR_CLOSED, false, "$actor $(close) $thing.",
               "$actor $(close) the $markup.", "The $markup closes from the other side."},
    [LOCK] = {EVENT_LOCK, DOOR_CLOSED, DOOR_LOCKED, true, "$actor $(lock) $thing.",
              "$actor $(lock) the $markup.", "You hear a key turn in the $markup."},
    [UNLOCK] = {EVENT_UNLOCK, DOOR_LOCKED, DOOR_CLOSED, true, "$actor $(unlock) $thing.",
                "$actor $(unlock) the $markup.", "You hear a key turn in the $markup."},
    [PICK] = {EVENT_UNLOCK, DOOR_LOCKED, DOOR_CLOSED, true, "$actor $(pick) the lock of $thing.",
              "$actor $(pick) the lock of the $markup.", "You hear a scratching in the $markup."},
};

DoorState lid_state(const Object *container)
{
    return (DoorState)choice_index(door_state_names, object_text(container, F_LID));
}

/* Takes a direction from either end of "door east" or "east door", and leaves the other words. */
static Direction take_direction(const char *phrase, char words[PHRASE_SIZE])
{
    char first[PHRASE_SIZE];
    const char *rest = phrase, *last = strrchr(phrase, ' ');
    text_next_word(&rest, first, sizeof first);
    Direction direction = direction_named(first);
    if (direction != NO_DIRECTION) {
        memcpy(words, rest, strlen(rest) + 1);
        return direction;
    }
    direction = last ? direction_typed(last + 1) : NO_DIRECTION;
    size_t length = direction == NO_DIRECTION ? strlen(phrase) : (size_t)(last - phrase);
    memcpy(words, phrase, length);
    words[length] = '\0';
    return direction;
}

static Match match_door(const Call *call, const char *words, const Exit *exit)
{
    if (exit_is_veiled_to(exit, call->actor))
        return NO_MATCH;
    Match match = match_words(words, value_member(exit->record, "keywords"), door_name(exit));
    if (!match && exit->direction == NO_DIRECTION)
        match = match_words(words, NULL_VALUE, exit->name);
    /* A hidden door answers only to its own whole name; any other, to "door" as well. */
    if (!exit->window && !exit_is_obvious_to(exit, call->actor))
        return match >= IN_NAME ? match : NO_MATCH;
    return match ? match : text_begins("door", words) ? BEGINS_NAME : NO_MATCH;
}

static const Exit *best_door(const Call *call, const char *words, Direction direction,
                             int64_t ordinal, DoorState preferred)
{
    const Ways *ways = world_ways(call->world, call->room);
    const Exit *best = NULL;
    int best_score = 0;
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        /* A window with no shutter can still be looked at. */
        bool counts = exit->at_reset != DOOR_NONE || (exit->window && preferred == DOOR_NONE);
        if (!counts || (direction != NO_DIRECTION && exit->direction != direction))
            continue;
        Match match = match_door(call, words, exit);
        if (match && ordinal && --ordinal == 0)
            return exit;
        int score = match && !ordinal ? 2 * (int)match + (door_state(exit) == preferred) : 0;
        if (score > best_score) {
            best = exit;
            best_score = score;
        }
    }
    return best;
}

const Exit *door_find(const Call *call, const char *phrase, DoorState preferred)
{
    char words[PHRASE_SIZE];
    int64_t ordinal = read_ordinal(&phrase);
    Direction direction = take_direction(phrase, words);
    const Exit *exit = best_door(call, words, direction, ordinal, preferred);
    /* From outside the town, the "north gate" is to the south. */
    return exit || !*words ? exit : best_door(call, phrase, NO_DIRECTION, ordinal, preferred);
}

static bool carries(const Object *actor, const char *key)
{
    contents_each (thing, actor)
        if (strcmp(template_key(thing->template), key) == 0)
            return true;
    return false;
}

/* `article` and `name` make up what is turned. */
static Outcome check_turn(Call *call, const Turn *turn, DoorState state, const char *key,
                          const char *article, const char *name)
{
    if (turn->needs_key && !*key)
        return refuse(call, "You find no keyhole in %s%s.", article, name);
    if (state == turn->to || (turn->event == EVENT_CLOSE && state == DOOR_LOCKED))
        return refuse(call, "%s%s is already %s.", article, name,
                      turn->event == EVENT_UNLOCK ? "unlocked" : door_state_names[turn->to]);
    if (state != turn->from)
        return refuse(call, "%s%s is %s.", article, name,
                      turn->event == EVENT_LOCK ? "open; close it first" : door_state_names[state]);
    if (turn->needs_key && turn != &turns[PICK] && !carries(call->actor, key))
        return refuse(call, "You do not have the key.");
    return DONE;
}

/* PASSED if the lock gives, or is not being picked. A try that fails is DONE, and has its cost. */
static Outcome try_picking(Call *call, const Turn *turn, bool pickproof)
{
    if (turn != &turns[PICK])
        return PASSED;
    int64_t skill = figure_of(call->actor, FIGURE_LOCKPICKING);
    if (skill <= 0)
        return refuse(call, "You have no skill at lockpicking.");
    if (pickproof)
        return refuse(call, "That lock is beyond any pick.");
    if (!points_spend(call->game, call->actor, F_WILLPOWER, PICK_WILLPOWER))
        return refuse(call, "You have not the willpower to keep your hand steady.");
    combat_start_roundtime(call->game, call->actor, PICK_TIME);
    if (store_random(call->store, 1, 100) <= 20 + 8 * skill)
        return PASSED;
    act(call->world, "$actor $(work) at the lock, but it holds.", .actor = call->actor);
    return DONE;
}

static Outcome turn_door(Call *call, const Turn *turn, const Exit *found)
{
    /* A copy, since a hook that changes a template frees every room's exits. */
    const Exit copy = *found, *exit = &copy;
    if (check_turn(call, turn, door_state(exit), value_as_text(value_member(exit->record, "key")),
                   "the ", rendered(call, door_name(exit))) == REFUSED)
        return REFUSED;
    Outcome picked =
        try_picking(call, turn, value_as_bool(value_member(exit->record, "pickproof")));
    if (picked != PASSED)
        return picked;
    Event action = {turn->event, call->actor, .detail = value_new_text(exit->name)};
    if (world_allows(call->world, action)) {
        door_set(call->store, exit, turn->to);
        act(call->world, turn->on_door, .actor = call->actor, .markup = door_name(exit));
        const Exit *back = world_exit_back(call->world, call->room, exit);
        if (back && back->at_reset != DOOR_NONE && exit->built != call->room->template)
            act(call->world, turn->far_side, .room = world_beyond(call->world, call->room, exit),
                .markup = door_name(back));
        world_happened(call->world, action);
    }
    value_release(action.detail);
    return DONE;
}

static Outcome turn_lid(Call *call, const Turn *turn, Object *container)
{
    if (lid_state(container) == DOOR_NONE)
        return refuse(call, "You cannot %s %s.", call->command->name, name_of(call, container));
    if (check_turn(call, turn, lid_state(container), object_text(container, F_LID_KEY), "",
                   name_of(call, container)) == REFUSED)
        return REFUSED;
    Outcome picked = try_picking(call, turn, object_bool(container, F_PICKPROOF));
    if (picked != PASSED)
        return picked;
    Event action = {turn->event, call->actor, .thing = container};
    if (world_allows(call->world, action)) {
        store_set_text(call->store, container, F_LID, door_state_names[turn->to]);
        act(call->world, turn->on_lid, .actor = call->actor, .thing = container);
        world_happened(call->world, action);
    }
    return DONE;
}

static Outcome turn_run(Call *call)
{
    const Turn *turn = &turns[call->command->variant];
    const char *phrase = call->args;
    const Exit *exit = door_find(call, phrase, turn->from);
    Object *container = find_one(call, phrase, AMONG_CARRIED | AMONG_FLOOR | ONLY_CONTAINERS);
    if (container && direction_named(phrase) == NO_DIRECTION &&
        (!exit || match_object(phrase, container) >= match_door(call, phrase, exit)))
        return turn_lid(call, turn, container);
    Direction direction = direction_typed(phrase);
    if (!exit && direction != NO_DIRECTION)
        exit = door_find(call, directions[direction].name, turn->from);
    if (exit)
        return turn_door(call, turn, exit);
    if (direction != NO_DIRECTION)
        return refuse(call, "There is no door %s.", directions[direction].towards);
    Object *thing = find_one(call, phrase, AMONG_CARRIED | AMONG_FLOOR | AMONG_PEOPLE);
    return thing ? turn_lid(call, turn, thing) : refuse(call, "You see no such thing here.");
}

const Command door_commands[] = {
    {"open", NULL, "DOOR | DIRECTION | CONTAINER", "Doors",
     "Opens a door or a container.\nExamples: open east, open door, open chest", turn_run, OPEN,
     .needs_args = true},
    {"close", "shut", "DOOR | DIRECTION | CONTAINER", "Doors", "Closes a door or a container.",
     turn_run, CLOSE, .needs_args = true},
    {"lock", NULL, "DOOR | DIRECTION | CONTAINER", "Doors",
     "Locks a closed door or container, if you carry its key.", turn_run, LOCK, .needs_args = true},
    {"unlock", NULL, "DOOR | DIRECTION | CONTAINER", "Doors",
     "Unlocks a door or a container, if you carry its key.", turn_run, UNLOCK, .needs_args = true},
    {"pick", NULL, "DOOR | DIRECTION | CONTAINER", "Doors",
     "Tries to undo a lock with no key. It takes the skill of lockpicking, and 10 willpower.",
     turn_run, PICK, .needs = NEEDS_PLAYER | NEEDS_TURN | NEEDS_PEACE, .needs_args = true},
    {0},
};
