/* Preparing, casting and releasing spells. */
#include "fight.h"
#include "find.h"

enum { PREPARING_TIME = SECOND, CASTING_TIME = 2 * SECOND, MOST_NAME_WORDS = 6 };

static int64_t willpower_for(const Template *spell)
{
    return template_int(spell, F_SPELL_COST) / 2;
}

static const char *spell_name(Call *call, const Template *spell)
{
    return rendered(call, template_text(spell, F_NAME));
}

static Template *prepared_by(Game *game, const Object *caster)
{
    return spell_named(game, object_text(caster, F_PREPARED));
}

void magic_lose_prepared(Game *game, Object *fighter)
{
    const Template *spell = prepared_by(game, fighter);
    if (spell)
        act(game->world, "$markup slips from your mind.", .actor = fighter,
            .markup = template_text(spell, F_NAME), .audience = TO_ACTOR);
    store_set(game->store, fighter, F_PREPARED, NULL_VALUE);
}

static bool knows_circle_of(const Object *caster, const Template *spell)
{
    return words_hold(object_get(caster, F_CIRCLES), template_text(spell, F_CIRCLE));
}

/* Among the beginnings of names, those of spells that one knows come first. */
static Template *spell_meant(Call *call, const char *phrase)
{
    Game *game = call->game;
    Template *any = catalog_match(game, game->combat->spells, phrase);
    if (!any || knows_circle_of(call->actor, any) || text_equal(phrase, template_id(any)) ||
        text_equal(phrase, template_text(any, F_NAME)))
        return any;
    array_each (spell, &catalog_of(game, game->combat->spells)->all)
        if (knows_circle_of(call->actor, *spell) &&
            match_words(phrase, NULL_VALUE, template_text(*spell, F_NAME)))
            return *spell;
    return any;
}

static Outcome refuse_unknown_spell(Call *call)
{
    return refuse(call, "You know no such spell. \"spells\" lists yours.");
}

static Outcome take_into_mind(Call *call, const Template *spell)
{
    Object *actor = call->actor;
    if (!knows_circle_of(actor, spell))
        return refuse(call, "%s is of no circle that you know.", spell_name(call, spell));
    if (template_int(spell, F_LEVEL) > object_int(actor, F_LEVEL))
        return refuse(call, "%s needs level %d.", spell_name(call, spell),
                      (int)template_int(spell, F_LEVEL));
    if (!spend(call->game, actor, F_WILLPOWER, willpower_for(spell)))
        return refuse(call, "%s takes %d willpower to prepare, and you have too little.",
                      spell_name(call, spell), (int)willpower_for(spell));
    return DONE;
}

static Outcome prepare_run(Call *call)
{
    const Template *held = prepared_by(call->game, call->actor);
    if (held)
        return refuse(call, "You hold %s ready. Cast or release it first.", spell_name(call, held));
    const Template *spell = spell_meant(call, call->args);
    if (!spell)
        return refuse_unknown_spell(call);
    if (take_into_mind(call, spell) == REFUSED)
        return REFUSED;
    store_set_text(call->store, call->actor, F_PREPARED, template_id(spell));
    combat_start_roundtime(call->game, call->actor, PREPARING_TIME);
    act(call->world, "$actor murmurs the words of a spell.", .actor = call->actor,
        .audience = TO_OTHERS);
    return reply(call, "You prepare %s.", spell_name(call, spell));
}

/* Takes a spell's name from the front of the words: what is in quotes, or else the most words that
 * name one. */
static Template *read_spell(Call *call, const char **words)
{
    char phrase[PHRASE_SIZE];
    const char *start = *words, *end = strchr("'\"", *start) ? strchr(start + 1, *start) : NULL;
    if (end) {
        snprintf(phrase, sizeof phrase, "%.*s", (int)(end - start - 1), start + 1);
        *words = end + 1 + strspn(end + 1, " ");
        return spell_meant(call, phrase);
    }
    Template *longest = NULL;
    end = start;
    for (int i = 0; i < MOST_NAME_WORDS && *end; i++) {
        end += strcspn(end, " ");
        snprintf(phrase, sizeof phrase, "%.*s", (int)(end - start), start);
        end += strspn(end, " ");
        Template *spell = spell_meant(call, phrase);
        if (spell) {
            longest = spell;
            *words = end;
        }
    }
    return longest;
}

static Outcome cast_run(Call *call)
{
    Game *game = call->game;
    Object *actor = call->actor;
    Template *held = prepared_by(game, actor);
    const char *words = call->args;
    if (!held && !*words)
        return refuse(call, "You have no spell ready. Type \"prepare SPELL\" or \"cast SPELL\".");
    bool names_target = held && (!*words || text_begins(words, "at ") ||
                                 find_one(call, words, AMONG_PEOPLE | AMONG_CARRIED | AMONG_FLOOR));
    Template *named = names_target ? NULL : read_spell(call, &words);
    if (held && named && named != held)
        return refuse(call, "You hold %s ready. Cast or release it first.", spell_name(call, held));
    if (!held && !named)
        return refuse_unknown_spell(call);
    if (!held && take_into_mind(call, named) == REFUSED)
        return REFUSED;

    Casting casting = {game, held ? held : named, actor, .level = casting_level(actor)};
    int64_t cost = template_int(casting.spell, F_SPELL_COST);
    if (casting_aim(call, &casting, words) == REFUSED)
        return REFUSED;
    if (!spend(game, actor, F_ESSENCE, cost))
        return refuse(call, "%s takes %d essence, and you have too little.",
                      spell_name(call, casting.spell), (int)cost);
    store_set(call->store, actor, F_PREPARED, NULL_VALUE);
    combat_start_roundtime(game, actor, CASTING_TIME + (held ? 0 : PREPARING_TIME));
    if (casting_begin(&casting))
        casting_run(&casting);
    return DONE;
}

static Outcome release_run(Call *call)
{
    Object *actor = call->actor;
    const Template *spell = prepared_by(call->game, actor);
    if (!spell)
        return refuse(call, "You have no spell ready.");
    store_set(call->store, actor, F_PREPARED, NULL_VALUE);
    store_set_int(call->store, actor, F_WILLPOWER,
                  min_int(object_int(actor, F_WILLPOWER_MAX),
                          object_int(actor, F_WILLPOWER) + willpower_for(spell) / 2));
    return reply(call, "You release %s.", spell_name(call, spell));
}

static int compare_levels(const void *a, const void *b)
{
    const Template *one = *(Template *const *)a, *other = *(Template *const *)b;
    int64_t difference = template_int(one, F_LEVEL) - template_int(other, F_LEVEL);
    return difference ? (int)difference : strcmp(template_id(one), template_id(other));
}

static void add_spell(Buf *out, Call *call, const Template *spell)
{
    buf_format(out, "  %s", spell_name(call, spell));
    if (*template_text(spell, F_SHORT_NAME))
        buf_format(out, " (%s)", template_text(spell, F_SHORT_NAME));
    buf_format(out, ", level %d, %d essence. %s\n", (int)template_int(spell, F_LEVEL),
               (int)template_int(spell, F_SPELL_COST),
               rendered(call, template_text(spell, F_DESCRIPTION)));
}

static void add_circle(Buf *out, Call *call, const Template *circle)
{
    ARRAY(Template *) spells = {0};
    array_each (spell, &catalog_of(call->game, call->game->combat->spells)->all)
        if (strcmp(template_text(*spell, F_CIRCLE), template_id(circle)) == 0)
            array_push(&spells, *spell);
    array_sort(&spells, compare_levels);
    lore_add_heading(out, circle);
    array_each (spell, &spells)
        add_spell(out, call, *spell);
    array_free(&spells);
}

static Outcome spells_run(Call *call)
{
    Game *game = call->game;
    Buf *out = reply_begin(call);
    if (*call->args) {
        const Template *circle = catalog_match(game, game->combat->circles, call->args);
        const Template *spell = spell_meant(call, call->args);
        if (circle)
            add_circle(out, call, circle);
        else if (spell)
            add_spell(out, call, spell);
        return out->length ? reply_send(call) : refuse(call, "There is no such circle or spell.");
    }
    array_each (circle, &catalog_of(game, game->combat->circles)->all)
        if (words_hold(object_get(call->actor, F_CIRCLES), template_id(*circle)))
            add_circle(out, call, *circle);
    buf_add(out, "\"learn\" lists every circle, and \"spells CIRCLE\" shows one.");
    return reply_send(call);
}

const Command magic_commands[] = {
    {"cast", NULL, "[SPELL] [TARGET]", "Magic",
     "Casts the spell that you hold ready, or prepares and casts another in one breath. It takes "
     "essence. With no target, harm goes to your foe and help to you.\n"
     "Examples: cast, cast gull, cast spark gull, cast 'mend light' bo",
     cast_run, .needs = NEEDS_TURN | NEEDS_FEET},
    {"prepare", NULL, "SPELL", "Magic",
     "Makes a spell ready, for willpower. You hold it until you cast or release it, or are "
     "stunned.\nExample: prepare spark",
     prepare_run, .needs = NEEDS_TURN, .needs_args = true},
    {"release", NULL, NULL, "Magic",
     "Lets go of the spell that you hold ready, and gives back half of its willpower.",
     .run = release_run},
    {"spells", "circles", "[CIRCLE | SPELL]", "Magic",
     "Lists the spells of the circles that you know, or of any one circle.", spells_run,
     .needs = NEEDS_NOTHING},
    {0},
};
