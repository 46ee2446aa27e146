/* Learning spell circles and martial styles, which go the same way. */
#include "describe.h"
#include "fight.h"

typedef struct {
    FieldId known, price;
    const char *price_name;
} Lore;

static Lore lore_of(const Kind *kind)
{
    return kind->schema == &circle_schema ? (Lore){F_CIRCLES, F_ARCANA, "arcana"}
                                          : (Lore){F_STYLES, F_LESSONS, "lesson"};
}

static void add_price(Buf *out, const Template *template)
{
    Lore lore = lore_of(template->kind);
    int64_t cost = template_int(template, F_LEARNING_COST);
    buf_format(out, "%lld %s%s", (long long)cost, lore.price_name,
               lore.price == F_LESSONS && cost != 1 ? "s" : "");
}

void lore_add_heading(Buf *out, const Template *template)
{
    buf_add(out, SGR_BOLD);
    markup_render(out, template_text(template, F_NAME));
    buf_add(out, SGR_RESET "\n");
    describe_prose(out, template_text(template, F_DESCRIPTION));
}

void lore_add_list(Buf *out, Call *call, const Kind *kind)
{
    Value known = object_get(call->actor, lore_of(kind).known);
    array_each (each, &catalog_of(call->game, kind)->all) {
        buf_format(out, "  %s: ", rendered(call, template_text(*each, F_NAME)));
        if (words_hold(known, template_id(*each))) {
            buf_add(out, "known\n");
            continue;
        }
        add_price(out, *each);
        if (template_int(*each, F_LEVEL) > 1)
            buf_format(out, ", from level %d", (int)template_int(*each, F_LEVEL));
        buf_add_char(out, '\n');
    }
}

static void give_common(Game *game, Object *character, const Kind *kind)
{
    array_each (each, &catalog_of(game, kind)->all)
        if (value_as_bool(template_get(*each, F_COMMON)))
            words_add(game->store, character, lore_of(kind).known, template_id(*each));
}

void lore_give_common(Game *game, Object *character)
{
    give_common(game, character, game->combat->circles);
    give_common(game, character, game->combat->styles);
    Value styles = object_get(character, F_STYLES);
    if (!*object_text(character, F_STYLE) && value_count(styles) > 0)
        store_set(game->store, character, F_STYLE, value_at(styles, 0));
}

static Outcome list_lore(Call *call)
{
    Buf *out = reply_begin(call);
    buf_format(out, "Spell circles (your arcana: %lld)\n",
               (long long)object_int(call->actor, F_ARCANA));
    lore_add_list(out, call, call->game->combat->circles);
    buf_format(out, "Martial styles (your lessons: %lld)\n",
               (long long)object_int(call->actor, F_LESSONS));
    lore_add_list(out, call, call->game->combat->styles);
    return reply_send(call);
}

static Outcome learn_run(Call *call)
{
    Game *game = call->game;
    if (!*call->args)
        return list_lore(call);
    const Template *wanted = catalog_match(game, game->combat->circles, call->args);
    if (!wanted && !(wanted = catalog_match(game, game->combat->styles, call->args)))
        return refuse(call, "There is no such circle or style. \"learn\" lists them.");
    Lore lore = lore_of(wanted->kind);
    const char *name = rendered(call, template_text(wanted, F_NAME));
    if (words_hold(object_get(call->actor, lore.known), template_id(wanted)))
        return refuse(call, "You know %s already.", name);
    if (template_int(wanted, F_LEVEL) > object_int(call->actor, F_LEVEL))
        return refuse(call, "%s needs level %d.", name, (int)template_int(wanted, F_LEVEL));
    bool paid = points_spend(game, call->actor, lore.price, template_int(wanted, F_LEARNING_COST));
    Buf *out = reply_begin(call);
    buf_format(out, paid ? "You learn %s, for " : "Learning %s takes ", name);
    add_price(out, wanted);
    if (!paid) {
        buf_format(out, ", and you have %lld.", (long long)object_int(call->actor, lore.price));
        return REFUSED;
    }
    buf_add_char(out, '.');
    words_add(call->store, call->actor, lore.known, template_id(wanted));
    return reply_send(call);
}

const Command learn_commands[] = {
    {"learn", NULL, "[CIRCLE | STYLE]", "Magic",
     "Learns a circle of spells for arcana, or a martial style for lessons. Alone, it lists them "
     "with their prices.",
     learn_run, .needs = NEEDS_PEACE},
    {0},
};
