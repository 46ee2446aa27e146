#include "account.h"
#include "bans.h"
#include "scribe.h"
#include "spent_tickets.h"

#include "loam/area.h"
#include "loam/game/catalog.h"
#include "loam/game/combat.h"
#include "loam/game/society.h"
#include "loam/rules/npc.h"
#include "loam/world/act.h"

#include <sodium.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_rule_file(const char *path)
{
    struct stat status;
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".q") == 0 &&
           !(stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static void read_areas(Core *core, const char *folder, const char *lib, Faults *faults)
{
    Game *game = core->game;
    char *base = lib ? mem_format("%s/base", lib) : NULL;
    Buf error = {0};
    npc_set_folder(game->rules, folder);
    if ((!base || area_load_folder(game->store, base, faults)) &&
        area_load_files(game->store, folder, &core->files, faults) &&
        (!base || area_load_rules(game->rules, base, faults)) &&
        area_load_rules(game->rules, folder, faults) && !world_choose_start(game->world, &error))
        faults_error(faults, "%s: %s", folder, error.data);
    if (faults->errors.count == 0)
        combat_check_brains(game, faults);
    buf_free(&error);
    free(base);
}

Core *core_read(const Settings *settings, const char *path, const char *lib, Faults *faults)
{
    uint64_t seed = (uint64_t)settings->world.seed;
    if (!seed)
        randombytes_buf(&seed, sizeof seed);
    Core core;
    if (is_rule_file(path)) {
        Realm *realm = realm_read(path, settings, seed, faults);
        if (!realm)
            return NULL;
        core = (Core){realm->store, realm->world, .realm = realm, .character = realm->hero};
    } else {
        Game *game = game_new(settings, seed);
        core = (Core){game->store, game->world, game, .character = game->character,
                      .olc = olc_new(game)};
    }
    store_begin(core.store);
    world_define_builtin(core.store, &account_schema);
    world_define_builtin(core.store, &ban_schema);
    world_define_builtin(core.store, &patch_schema);
    world_define_builtin(core.store, &spent_ticket_schema);
    store_commit(core.store);
    if (core.game)
        read_areas(&core, path, lib, faults);
    Core *kept = mem_new(sizeof *kept);
    *kept = core;
    return kept;
}

void core_free(Core *core)
{
    if (!core)
        return;
    if (core->game)
        game_free(core->game);
    else
        realm_free(core->realm);
    olc_free(core->olc);
    area_files_free(&core->files);
    free(core);
}

void core_boot(Core *core)
{
    Rules *rules = core_rules(core);
    if (core->realm)
        realm_boot(core->realm);
    else
        world_boot(core->world);
    for (Object *player = world_first_player(core->world); player; player = player->next_instance)
        npc_cut_off(rules, player);
}

static int64_t count_defined(const Core *core, const char *kind_name)
{
    const Kind *kind = store_kind(core->store, kind_name);
    int64_t count = 0;
    for (size_t i = 0; kind && i < kind->templates.count; i++)
        count += !kind->templates.items[i]->missing && !template_is_base(kind->templates.items[i]);
    return count;
}

WorldSize core_measure(const Core *core)
{
    if (!core)
        return (WorldSize){0};
    WorldSize size = {
        .areas = count_defined(core, "area"),
        .rooms = count_defined(core, "room"),
        .mobs = count_defined(core, "mob"),
        .items = count_defined(core, "item"),
        .shops = count_defined(core, "shop"),
        .spawns = count_defined(core, "spawn"),
    };
    array_each (room, &core->world->rooms->templates)
        size.exits += (int64_t)value_count(template_get(*room, F_EXITS));
    return size;
}

static InputResult reload(Core *core, const Input *input, Buf *reason)
{
    Faults faults = {0};
    json_t *areas = value_to_json(input->args);
    store_begin(core->store);
    bool taken = olc_reload(core->olc, input->who, areas, &faults);
    store_commit(core->store);
    array_each (error, &faults.errors)
        buf_format(reason, "%s\n", *error);
    json_decref(areas);
    faults_free(&faults);
    return taken ? INPUT_DONE : INPUT_REFUSED;
}

static void sanction(Game *game, const Input *input)
{
    bool freezes = value_as_bool(value_member(input->args, "freeze"));
    sanction_impose(game, value_as_int(value_member(input->args, "account")),
                    (StaffRequest){freezes ? REQUEST_FREEZE : REQUEST_MUTE, "",
                                   input->text ? input->text : "",
                                   value_as_int(value_member(input->args, "until"))});
}

static InputResult apply_to_game(Core *core, const Input *input, Buf *reason)
{
    Game *game = core->game;
    game->wall_time = input->wall_time;
    if (input->kind == INPUT_RELOAD)
        return reload(core, input, reason);
    if (input->kind == INPUT_TICK) {
        game_tick(game);
        return INPUT_DONE;
    }
    if (input->kind == INPUT_LINE)
        return game_command(game, input->who, input->text) ? INPUT_DONE : INPUT_OFF_RECORD;
    store_begin(game->store);
    if (input->kind == INPUT_JOIN) {
        olc_prepare_character(core->olc, input->who, input->player.role);
        game_join(game, input->who, input->player);
    } else if (input->kind == INPUT_LOSE_LINK) {
        game_lose_link(game, input->who);
    } else if (input->kind == INPUT_LEAVE) {
        game_leave(game, input->who);
    } else if (input->kind == INPUT_ANSWER) {
        inquiry_answer(game, input->who, input->args);
    } else if (input->kind == INPUT_SANCTION) {
        sanction(game, input);
    } else if (input->kind == INPUT_TEXT) {
        olc_replace_text(core->olc, input->who, input->text);
    } else if (input->kind == INPUT_ROLE) {
        game_set_role(game, input->who, input->player.role);
        act(game->world, "Your role is now $text.", .actor = input->who,
            .text = role_names[input->player.role], .audience = TO_ACTOR);
    }
    store_commit(game->store);
    return INPUT_DONE;
}

static InputResult apply_to_realm(Realm *realm, const Input *input, Buf *reason)
{
    if (input->kind == INPUT_TICK) {
        world_tick(realm->world);
        realm_tick(realm);
    } else if (input->kind == INPUT_JOIN && !input->who->holder) {
        realm_join(realm, input->who, input->account_id, input->text);
    } else if (input->kind == INPUT_LOSE_LINK || input->kind == INPUT_LEAVE) {
        realm_leave(realm, input->who);
    } else if (input->kind == INPUT_COMMAND) {
        return realm_command(realm, input->who, input->text, input->args, reason) ? INPUT_DONE
                                                                                  : INPUT_REFUSED;
    }
    return INPUT_DONE;
}

InputResult core_apply(Core *core, const Input *input, Buf *reason)
{
    if (input->kind == INPUT_MIND)
        return npc_take_step(core_rules(core), input->who, input->text ? input->text : "",
                             input->args, reason)
                   ? INPUT_DONE
                   : INPUT_REFUSED;
    if (input->kind == INPUT_ERASE) {
        store_begin(core->store);
        world_remove(core->world, input->who);
        store_commit(core->store);
        return INPUT_DONE;
    }
    return core->game ? apply_to_game(core, input, reason)
                      : apply_to_realm(core->realm, input, reason);
}
