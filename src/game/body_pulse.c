/* What time does to a character. One who is rested and idle changes once a minute. */
#include "body_parts.h"

#define LESSON_TIME (10 * MINUTE)

int64_t hour_of_day(const World *world)
{
    enum { DAWN = 6 };
    return (DAWN + (int64_t)(world_daytime(world) * 24)) % 24;
}

int64_t percent_by_posture(const Object *character)
{
    static const int64_t percents[] = {
        [STANDING] = 5, [SITTING] = 10, [RESTING] = 15, [SLEEPING] = 20};
    return percents[posture_of(character)];
}

static void tell(Game *game, Object *character, const char *words)
{
    act(game->world, "$text", .actor = character, .text = words, .audience = TO_ACTOR);
}

/* In hundredths of a percent of each vital. */
static int64_t rate_of_recovery(const Object *character)
{
    int64_t rate = percent_by_posture(character) * object_int(character->holder, F_RECOVERY) *
                   max_int(10, min_int(100 + figure_of(character, FIGURE_RECOVERY), 1000)) / 100;
    return rate / (object_int(character, F_FULLNESS) ? 1 : 2) /
           (object_int(character, F_HYDRATION) ? 1 : 2);
}

static void recover(Game *game, Object *character)
{
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        FieldId field = vitals[i].field;
        int64_t now = object_int(character, field), most = object_int(character, field + 1);
        if (now >= most || (field == F_VITALITY && (is_fighting(character) ||
                                                    traits_of(game, character) & TRAIT_POISONED)))
            continue;
        store_set_int(game->store, character, field,
                      min_int(most, now + max_int(1, most * rate_of_recovery(character) / 10000)));
    }
}

/* The time runs while its player is away, too. */
static void regain_lessons(Game *game, Object *character)
{
    Store *store = game->store;
    int64_t lessons = object_int(character, F_LESSONS), most = object_int(character, F_LESSONS_MAX);
    int64_t due = object_int(character, F_LESSON_DUE), now = store_tick(store);
    int64_t each = store_ticks_in(store, LESSON_TIME);
    if (lessons < most && due && now >= due) {
        int64_t gained = min_int(most - lessons, (now - due) / each + 1);
        store_set_int(store, character, F_LESSONS, lessons += gained);
        due += gained * each;
        tell(game, character, "You are ready for another lesson.");
    }
    store_set(store, character, F_LESSON_DUE,
              lessons >= most ? NULL_VALUE
                              : value_int(due ? min_int(due, now + each) : now + each));
}

static void grow_older(Game *game, Object *character)
{
    int64_t due = object_int(character, F_BIRTHDAY), now = store_tick(game->store);
    int64_t year = store_ticks_in(game->store, YEAR);
    if (now < due)
        return;
    int64_t years = due ? (now - due) / year + 1 : 0;
    store_set_int(game->store, character, F_BIRTHDAY, due ? due + years * year : now + year);
    if (years == 0)
        return;
    store_set_int(game->store, character, F_AGE,
                  min_int(object_int(character, F_AGE) + years, OLDEST));
    tell(game, character, "Another birthday has come round.");
}

static void want(Game *game, Object *character, FieldId need, const char *words)
{
    int64_t left = object_int(character, need);
    if (left > 0)
        store_set_int(game->store, character, need, left - 1);
    if (left == 1)
        tell(game, character, words);
}

static void burn_lights(Game *game, Object *character)
{
    for (Object *light = character->first, *next; light; light = next) {
        next = light->next;
        Millis left = is_worn(light) ? object_int(light, F_BURNS) : 0;
        if (left == 0 || !gives_light(light))
            continue;
        if (left > MINUTE) {
            store_set_int(game->store, light, F_BURNS, left - MINUTE);
            if (left <= 2 * MINUTE)
                act(game->world, "$thing begins to flicker.", .actor = character, .thing = light,
                    .audience = TO_ACTOR);
        } else {
            act(game->world, "$thing gutters and is spent.", .actor = character, .thing = light);
            use_up(game->world, light);
        }
    }
}

static void pass_minute(Game *game, Object *character)
{
    grow_older(game, character);
    coins_collect(game, character);
    /* Nobody starves, or loses a lamp, for a broken connection. */
    if (is_spared(game, character) || object_int(character, F_LEAVE_AT))
        return;
    want(game, character, F_FULLNESS, "You are hungry.");
    want(game, character, F_HYDRATION, "You are thirsty.");
    burn_lights(game, character);
}

void character_on_pulse(void *context, Object *character)
{
    Game *game = context;
    Store *store = game->store;
    store_start_timer(store, character, F_PULSE_AT, PULSE);
    int64_t pulses = store_tick(store) / store_ticks_in(store, PULSE) + 1;
    if (pulses % (MINUTE / PULSE) == 0) {
        pass_minute(game, character);
        figures_refresh(game, character);
    }
    regain_lessons(game, character);
    if (hazards_pulse(game, character))
        recover(game, character);
    experience_absorb(game, character);
    store_emit(store, (Event){EVENT_PULSE, .actor = character});
}
