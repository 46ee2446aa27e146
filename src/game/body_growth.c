/* Experience, levels and fame. */
#include "body_parts.h"

int64_t experience_for_level(int64_t level)
{
    /* The sum of 100 * L * L * (L + 4) over the levels below. */
    int64_t below = max_int(0, min_int(level - 1, HIGHEST_LEVEL));
    int64_t triangle = below * (below + 1) / 2;
    return 100 * (triangle * triangle + 4 * triangle * (2 * below + 1) / 3);
}

bool points_spend(Game *game, Object *character, FieldId field, int64_t amount)
{
    int64_t held = object_int(character, field);
    if (amount > 0 && amount <= held)
        store_set_int(game->store, character, field, held - amount);
    return amount <= held;
}

static void add_up_to(Game *game, Object *character, FieldId field, int64_t amount, int64_t most)
{
    int64_t held = object_int(character, field);
    if (is_player(character) && amount > 0)
        store_set_int(game->store, character, field, held + min_int(amount, most - held));
}

void experience_grant(Game *game, Object *character, int64_t amount)
{
    add_up_to(game, character, F_EXPERIENCE_POOL, amount, MOST_MONEY);
}

void fame_grant(Game *game, Object *character, int64_t amount)
{
    add_up_to(game, character, F_FAME, amount, MOST_POINTS);
    add_up_to(game, character, F_FAME_LIFETIME, amount, MOST_POINTS);
}

void vitals_fill(Game *game, Object *character)
{
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        int64_t most = object_int(character, vitals[i].field + 1);
        add_up_to(game, character, vitals[i].field, most - object_int(character, vitals[i].field),
                  most);
    }
}

static void gain_level(Game *game, Object *character)
{
    enum { SKILL_POINTS = 5, ARCANA = 3, FAME_PER_LEVEL = 10 };
    Store *store = game->store;
    int64_t level = object_int(character, F_LEVEL) + 1;
    store_set_int(store, character, F_LEVEL, level);
    figures_refresh(game, character);
    vitals_fill(game, character);
    store_set(store, character, F_LESSONS, object_get(character, F_LESSONS_MAX));
    add_up_to(game, character, F_SKILL_POINTS, SKILL_POINTS, MOST_POINTS);
    add_up_to(game, character, F_ARCANA, ARCANA, MOST_POINTS);
    fame_grant(game, character, FAME_PER_LEVEL * level);
    char *words =
        mem_format("You rise to level %lld! You gain %d skill points, %d arcana and %lld "
                   "fame.",
                   (long long)level, SKILL_POINTS, ARCANA, (long long)level * FAME_PER_LEVEL);
    act(game->world, SGR_BOLD "$text" SGR_RESET, .actor = character, .text = words,
        .audience = TO_ACTOR);
    free(words);
    act(game->world, "$actor has gained a level.", .actor = character, .audience = TO_OTHERS);
    world_happened(game->world, (Event){EVENT_LEVEL, .actor = character});
}

/* Standing, a pulse takes in a fiftieth of the present level; asleep, four times that. */
static int64_t rate_of_learning(const Object *character)
{
    int64_t level = max_int(1, min_int(object_int(character, F_LEVEL), HIGHEST_LEVEL - 1));
    int64_t span = experience_for_level(level + 1) - experience_for_level(level);
    int64_t aptitude = max_int(10, min_int(100 + figure_of(character, FIGURE_LEARNING), 1000));
    return max_int(1, span * percent_by_posture(character) * aptitude / (5 * 50 * 100));
}

void experience_absorb(Game *game, Object *character)
{
    int64_t pool = object_int(character, F_EXPERIENCE_POOL);
    if (pool <= 0)
        return;
    int64_t level = object_int(character, F_LEVEL);
    int64_t absorbed = min_int(pool, rate_of_learning(character));
    store_set_int(game->store, character, F_EXPERIENCE_POOL, pool - absorbed);
    /* One whom staff have raised has the experience of its level. */
    int64_t total = max_int(object_int(character, F_EXPERIENCE), experience_for_level(level));
    store_set_int(game->store, character, F_EXPERIENCE,
                  total = min_int(total + absorbed, MOST_MONEY));
    if (level < HIGHEST_LEVEL && total >= experience_for_level(level + 1))
        gain_level(game, character);
}
