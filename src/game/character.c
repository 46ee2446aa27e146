/* A character's coming and going. */
#include "body_parts.h"

#include "loam/base/log.h"
#include "loam/game/combat.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"

#include <ctype.h>

void game_add_full_name(Buf *out, const Object *character)
{
    const char *pretitle = object_text(character, F_PRETITLE);
    const char *last_name = object_text(character, F_LAST_NAME);
    const char *posttitle = object_text(character, F_POSTTITLE);
    if (*pretitle)
        buf_format(out, "%s ", pretitle);
    buf_add(out, object_text(character, F_NAME));
    if (*last_name)
        buf_format(out, " %s", last_name);
    if (*posttitle)
        buf_format(out, "%s%s", ispunct((unsigned char)*posttitle) ? "" : " ", posttitle);
}

Posture posture_of(const Object *character)
{
    return (Posture)max_int(STANDING,
                            choice_index(posture_names, object_text(character, F_POSTURE)));
}

bool is_spared(const Game *game, const Object *character)
{
    return game->world->settings->world.spare || object_int(character, F_RANK) > ROLE_PLAYER;
}

Object *game_create_character(Game *game, const char *name, ObjectId account)
{
    Store *store = game->store;
    Object *character = store_create(store, game->character, NULL);
    store_set_text(store, character, F_NAME, name);
    store_set_int(store, character, F_ACCOUNT, (int64_t)account);
    Value place = world_new_first_place(game->world);
    store_set(store, character, F_PLACE, place);
    value_release(place);
    origins_begin(game, character);
    return character;
}

static void enter_world(Game *game, Object *character)
{
    World *world = game->world;
    const char *name = object_text(character, F_NAME), *place = object_text(character, F_PLACE);
    Object *room = world_room_named(world, place, world->start);
    if (!room && *place) {
        log_warning("%s was in %s, which no area has now; moved to %s", name, place,
                    value_as_text(world->start_key));
        act(world, "The place where you were is no more.", .actor = character,
            .audience = TO_ACTOR);
    }
    figures_refresh(game, character);
    world_admit(world, character);
    world_put(world, character, room ? room : world_start_room(world));
    /* Its own phase, so that characters who come together do not pulse together. */
    store_start_timer(game->store, character, F_PULSE_AT, store_random(game->store, 1, PULSE));
    act(world, "$actor has entered the game.", .actor = character, .audience = TO_OTHERS);
}

void game_set_role(Game *game, Object *character, Role role)
{
    store_set_int(game->store, character, F_RANK, role);
    comfort_fit_role(game, character);
}

void game_join(Game *game, Object *character, Player player)
{
    Store *store = game->store;
    game_set_role(game, character, player.role);
    store_set(store, character, F_EXEMPT, value_bool(player.exempt));
    if (player.screen_reader)
        store_set(store, character, F_SCREEN_READER, value_bool(true));
    bool enters = !character->holder;
    if (enters)
        enter_world(game, character);
    else if (object_int(character, F_LEAVE_AT))
        act(game->world, "$actor has reconnected.", .actor = character, .audience = TO_OTHERS);
    store_set(store, character, F_LEAVE_AT, NULL_VALUE);
    store_emit(store, (Event){EVENT_JOIN, .actor = character});
    comfort_join(game, character);
    look_around(game, character);
    combat_join(game, character);
    society_join(game, character);
    if (enters)
        rules_join(game->rules, character);
}

void game_lose_link(Game *game, Object *character)
{
    store_start_timer(game->store, character, F_LEAVE_AT, game->world->settings->world.link_dead);
    act(game->world, "$actor has lost the link.", .actor = character, .audience = TO_OTHERS);
    society_lose_link(game, character);
}

void game_leave(Game *game, Object *character)
{
    rules_leave(game->rules, character);
    society_leave(game, character);
    act(game->world, "$actor has left the game.", .actor = character, .audience = TO_OTHERS);
    world_dismiss(game->world, character);
    store_unload(game->store, character);
}

void character_on_leave(void *game, Object *character)
{
    game_leave(game, character);
}
