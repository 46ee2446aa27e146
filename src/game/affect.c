/* Affects: those that are timed, those of worn things, and those of one's nature. */
#include "fight.h"

enum { BEAT = 5 * SECOND, MOST_AFFECTS = 64 };

Template *affect_named(Game *game, const char *id)
{
    return catalog_find(game, game->combat->affects, id);
}

unsigned affect_traits(Game *game, Template *affect)
{
    unsigned *traits = affect->cache;
    if (!traits) {
        traits = store_template_cache(game->store, affect, sizeof *traits);
        for (unsigned i = 0; trait_names[i]; i++)
            if (words_hold(template_get(affect, F_TRAITS), trait_names[i]))
                *traits |= 1U << i;
    }
    return *traits;
}

/* Each affect counts once, however many things give it. */
typedef struct {
    Game *game;
    Template *items[MOST_AFFECTS];
    size_t count;
} Found;

/* Takes a list of ids, or a record by them. */
static void gather(Found *found, Value ids)
{
    for (size_t i = 0; i < value_count(ids) && found->count < MOST_AFFECTS; i++) {
        Template *affect =
            affect_named(found->game, ids.type == VALUE_RECORD ? value_key_at(ids, i)
                                                               : value_as_text(value_at(ids, i)));
        for (size_t seen = 0; affect && seen < found->count; seen++)
            affect = found->items[seen] == affect ? NULL : affect;
        if (affect)
            found->items[found->count++] = affect;
    }
}

void affects_each(Game *game, const Object *fighter, AffectVisitor *visit, void *context)
{
    Found found;
    found.game = game;
    found.count = 0;
    gather(&found, object_get(fighter, F_AFFECTED));
    gather(&found, object_get(fighter, F_AFFECTS));
    contents_each (thing, fighter)
        if (is_in_use(thing))
            gather(&found, object_get(thing, F_AFFECTS));
    for (size_t i = 0; i < found.count; i++)
        visit(context, found.items[i]);
}

typedef struct {
    Game *game;
    unsigned traits;
} Traits;

static void add_traits(void *context, Template *affect)
{
    Traits *sum = context;
    sum->traits |= affect_traits(sum->game, affect);
}

unsigned traits_of(Game *game, const Object *fighter)
{
    Traits sum = {game, 0};
    affects_each(game, fighter, add_traits, &sum);
    return sum.traits;
}

/* ---- Timed affects ---- */

static bool has_beat(const Template *affect)
{
    return affect && (*template_text(affect, F_DAMAGE) || *template_text(affect, F_HEALS));
}

/* Beats are counted back from an affect's end, so they need no state of their own. */
static int64_t next_due(Game *game, const char *id, int64_t end)
{
    int64_t left = end - store_tick(game->store), beat = store_ticks_in(game->store, BEAT);
    return left > 0 && has_beat(affect_named(game, id)) ? end - (left - 1) / beat * beat : end;
}

static void schedule(Game *game, Object *fighter)
{
    Value affected = object_get(fighter, F_AFFECTED);
    int64_t soonest = INT64_MAX;
    for (size_t i = 0; affected.type == VALUE_RECORD && i < value_count(affected); i++)
        soonest = min_int(soonest, next_due(game, value_key_at(affected, i),
                                            value_as_int(value_at(affected, i))));
    store_set(game->store, fighter, F_AFFECT_AT,
              soonest == INT64_MAX ? NULL_VALUE
                                   : value_int(max_int(soonest, store_tick(game->store) + 1)));
}

static int64_t end_of(const Object *fighter, const char *id)
{
    return value_as_int(value_member(object_get(fighter, F_AFFECTED), id));
}

bool affect_give(Game *game, Object *fighter, const char *id, Millis time)
{
    Template *affect = affect_named(game, id);
    if (!affect || !is_fighter(fighter) || fighter->life != OBJECT_LIVE || !fighter->holder ||
        words_hold(object_get(fighter, F_IMMUNE), id))
        return false;
    int64_t old_end = end_of(fighter, id);
    tally_set(game->store, fighter, F_AFFECTED, id,
              max_int(old_end, store_tick(game->store) + store_ticks_in(game->store, time)));
    schedule(game, fighter);
    tell_markup(game, fighter, template_text(affect, F_BEGINS));
    if (!old_end && *template_text(affect, F_AURA))
        act(game->world, "$actor $markup", .actor = fighter,
            .markup = template_text(affect, F_AURA), .audience = TO_OTHERS);
    if (affect_traits(game, affect) & TRAIT_SLUMBERING)
        fight_knock_out(game, fighter, time);
    return true;
}

bool affect_end(Game *game, Object *fighter, const char *id)
{
    Template *affect = affect_named(game, id);
    if (value_member(object_get(fighter, F_AFFECTED), id).type == VALUE_NULL)
        return false;
    tally_set(game->store, fighter, F_AFFECTED, id, 0);
    schedule(game, fighter);
    if (!affect)
        return true;
    tell_markup(game, fighter, template_text(affect, F_ENDS));
    if (affect_traits(game, affect) & TRAIT_SLUMBERING)
        fight_rouse(game, fighter);
    return true;
}

void affects_end_traits(Game *game, Object *fighter, unsigned traits)
{
    Value affected = value_retain(object_get(fighter, F_AFFECTED));
    for (size_t i = 0; affected.type == VALUE_RECORD && i < value_count(affected); i++) {
        Template *affect = affect_named(game, value_key_at(affected, i));
        if (affect && (affect_traits(game, affect) & traits))
            affect_end(game, fighter, value_key_at(affected, i));
    }
    value_release(affected);
}

static void beat(Game *game, Object *fighter, const Template *affect)
{
    combat_heal(game, fighter, roll(game, dice_in(template_text(affect, F_HEALS))));
    int64_t harm = min_int(roll(game, dice_in(template_text(affect, F_DAMAGE))),
                           combat_vitality(game, fighter) - 1);
    if (harm <= 0)
        return;
    char figure[24];
    snprintf(figure, sizeof figure, "%lld", (long long)harm);
    act(game->world, "$markup takes $text of your vitality.", .actor = fighter, .text = figure,
        .markup = template_text(affect, F_NAME), .audience = TO_ACTOR);
    combat_harm(game, fighter, harm, NULL);
}

void affect_on_timer(void *context, Object *fighter)
{
    Game *game = context;
    Value affected = value_retain(object_get(fighter, F_AFFECTED));
    for (size_t i = 0;
         affected.type == VALUE_RECORD && i < value_count(affected) && fighter->life == OBJECT_LIVE;
         i++) {
        const char *id = value_key_at(affected, i);
        const Template *affect = affect_named(game, id);
        int64_t left = value_as_int(value_at(affected, i)) - store_tick(game->store);
        if (left >= 0 && left % store_ticks_in(game->store, BEAT) == 0 && has_beat(affect))
            beat(game, fighter, affect);
        if (left <= 0 && fighter->life == OBJECT_LIVE)
            affect_end(game, fighter, id);
    }
    value_release(affected);
    if (fighter->life == OBJECT_LIVE)
        schedule(game, fighter);
}

/* ---- The command ---- */

static void add_affect_line(void *context, Template *affect)
{
    Call *call = context;
    Buf *out = &call->game->reply;
    int64_t end = end_of(call->actor, template_id(affect));
    buf_format(out, "\n  %s", rendered(call, template_text(affect, F_NAME)));
    if (end) {
        buf_add(out, ", for ");
        duration_add_words(out, max_int(1, end - store_tick(call->store)) * SECOND /
                                    store_tick_rate(call->store));
    }
    if (*template_text(affect, F_DESCRIPTION))
        buf_format(out, ": %s", rendered(call, template_text(affect, F_DESCRIPTION)));
}

static Outcome affects_run(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "You are affected by:");
    size_t start = out->length;
    affects_each(call->game, call->actor, add_affect_line, call);
    return out->length > start ? reply_send(call) : reply(call, "Nothing affects you.");
}

const Command affect_commands[] = {
    {"affects", "effects", NULL, "Magic",
     "Lists the spells, poisons and powers that affect you, and how long each will last.",
     affects_run, .needs = NEEDS_NOTHING},
    {0},
};
