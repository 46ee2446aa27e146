/* Martial styles, and their moves. */
#include "fight.h"

enum { USUAL_LASTING = 30 * SECOND, LONGEST_MOVE_WORD = 41 };

Template *style_named(Game *game, const char *id)
{
    return catalog_find(game, game->combat->styles, id);
}

static int64_t figure(Value move, const char *name)
{
    return value_as_int(value_member(move, name));
}

static int64_t blows_of(Value move)
{
    return value_member(move, "blows").type == VALUE_NULL ? 1 : figure(move, "blows");
}

static void grant(Game *game, Value move, Object *to)
{
    Millis lasts = figure(move, "lasts");
    affect_give(game, to, value_as_text(value_member(move, "grants")),
                lasts ? lasts : USUAL_LASTING);
}

static void strike_with(Game *game, Value move, Object *actor, Object *victim)
{
    Blow blow = {value_as_text(value_member(move, "name")), figure(move, "accuracy"),
                 figure(move, "force")};
    bool landed = false;
    fight_begin(game, actor, victim);
    for (int64_t left = blows_of(move); left > 0 && !fight_objection(actor, victim); left--)
        landed |= fight_strike(game, actor, victim, blow);
    if (!landed || fight_objection(actor, victim))
        return;
    grant(game, move, victim);
    if (figure(move, "knocks_out") && vitality_percent(victim) < 50 &&
        !words_hold(object_get(victim, F_IMMUNE), "stun"))
        fight_knock_out(game, victim, figure(move, "knocks_out"));
    else if (figure(move, "stuns"))
        fight_stun(game, victim, figure(move, "stuns"));
}

static Outcome perform(Call *call, Template *style, Value move)
{
    Game *game = call->game;
    Object *actor = call->actor, *victim = NULL;
    if (!style_in_use(game, actor))
        return refuse(call, "%s needs empty hands. Remove your weapon first.",
                      rendered(call, template_text(style, F_NAME)));
    if (figure(move, "level") > object_int(actor, F_LEVEL))
        return refuse(call, "That move needs level %d.", (int)figure(move, "level"));
    if (blows_of(move) > 0 && fight_find_victim(call, call->args, &victim) == REFUSED)
        return REFUSED;
    if (!spend(game, actor, F_STAMINA, figure(move, "stamina")))
        return refuse(call, "That takes %d stamina, and you are too tired.",
                      (int)figure(move, "stamina"));
    combat_start_roundtime(game, actor, figure(move, "roundtime"));
    if (victim) {
        strike_with(game, move, actor, victim);
        return DONE;
    }
    act(call->world, "$actor $(go|goes) into $markup.", .actor = actor,
        .markup = value_as_text(value_member(move, "name")));
    grant(game, move, actor);
    return DONE;
}

static Value move_named(const Template *style, const char *word)
{
    Value moves = style ? template_get(style, F_MOVES) : NULL_VALUE;
    for (size_t i = 0; i < value_count(moves); i++)
        if (text_equal(value_key_at(moves, i), word))
            return value_at(moves, i);
    return NULL_VALUE;
}

Outcome style_on_word(Call *call, const char *line)
{
    char word[LONGEST_MOVE_WORD];
    const char *rest = line;
    text_next_word(&rest, word, sizeof word);
    Template *style = style_named(call->game, object_text(call->actor, F_STYLE));
    Value move = move_named(style, word);
    if (move.type == VALUE_NULL)
        return PASSED;
    Outcome outcome = command_admit(call, NEEDS_TURN | NEEDS_FEET, line);
    if (outcome != PASSED)
        return outcome;
    /* A hook may change the style while the move is under way. */
    value_retain(move);
    outcome = perform(call, style, move);
    value_release(move);
    return outcome;
}

Outcome style_on_unknown(Call *call, const char *line)
{
    char word[LONGEST_MOVE_WORD];
    text_next_word(&line, word, sizeof word);
    array_each (style, &catalog_of(call->game, call->game->combat->styles)->all)
        if (move_named(*style, word).type != VALUE_NULL)
            return refuse(call, "That is a move of %s, which is not your style. See \"styles\".",
                          rendered(call, template_text(*style, F_NAME)));
    return PASSED;
}

/* ---- Commands ---- */

static void add_move(Buf *out, const char *word, Value move)
{
    buf_format(out, "  %s: ", word);
    markup_render(out, value_as_text(value_member(move, "name")));
    buf_format(out, "; %d stamina, ", (int)figure(move, "stamina"));
    duration_add_words(out, figure(move, "roundtime"));
    if (blows_of(move) > 1)
        buf_format(out, ", %d blows", (int)blows_of(move));
    if (figure(move, "force"))
        buf_format(out, ", %+d%% damage", (int)figure(move, "force"));
    buf_add(out, figure(move, "stuns") ? ", stuns" : "");
    buf_add(out, figure(move, "knocks_out") ? ", knocks out the badly hurt" : "");
    if (value_member(move, "grants").type == VALUE_TEXT)
        buf_format(out, ", gives %s", value_as_text(value_member(move, "grants")));
    if (figure(move, "level") > 1)
        buf_format(out, " (level %d)", (int)figure(move, "level"));
    buf_add_char(out, '\n');
}

void combat_add_move_help(Buf *out, Game *game, const char *word)
{
    array_each (style, &catalog_of(game, game->combat->styles)->all) {
        Value move = move_named(*style, word);
        if (move.type == VALUE_NULL)
            continue;
        buf_add(out, "A move of the style ");
        markup_render(out, template_text(*style, F_NAME));
        buf_add(out, blows_of(move) ? ". Name a target if you are not fighting yet.\n" : ".\n");
        add_move(out, word, move);
    }
}

static Outcome explain_style(Call *call, const Template *style)
{
    Buf *out = reply_begin(call);
    lore_add_heading(out, style);
    Value moves = template_get(style, F_MOVES);
    for (size_t i = 0; i < value_count(moves); i++)
        add_move(out, value_key_at(moves, i), value_at(moves, i));
    return reply_send(call);
}

static Outcome styles_run(Call *call)
{
    Kind *styles = call->game->combat->styles;
    if (*call->args) {
        const Template *style = catalog_match(call->game, styles, call->args);
        return style ? explain_style(call, style) : refuse(call, "There is no such style.");
    }
    Buf *out = reply_begin(call);
    lore_add_list(out, call, styles);
    buf_add(out, "\"styles NAME\" shows one's moves, and \"style NAME\" takes it up.");
    return reply_send(call);
}

static Outcome style_run(Call *call)
{
    Game *game = call->game;
    Template *style = *call->args ? catalog_match(game, game->combat->styles, call->args)
                                  : style_named(game, object_text(call->actor, F_STYLE));
    if (text_equal(call->args, "none")) {
        store_set_text(call->store, call->actor, F_STYLE, "none");
        return reply(call, "You fight in no style.");
    }
    if (!*call->args)
        return style ? explain_style(call, style) : reply(call, "You fight in no style.");
    if (!style || !words_hold(object_get(call->actor, F_STYLES), template_id(style)))
        return refuse(call, "You know no such style. \"styles\" lists them.");
    store_set_text(call->store, call->actor, F_STYLE, template_id(style));
    if (is_fighting(call->actor))
        combat_start_roundtime(game, call->actor, ROUND);
    return reply(call, "You now fight in the style of %s.%s",
                 rendered(call, template_text(style, F_NAME)),
                 style_in_use(game, call->actor) ? "" : " It needs empty hands.");
}

const Command style_commands[] = {
    {"style", "moves", "[STYLE | none]", "Fighting",
     "Takes up a martial style that you know, or shows the moves of yours. Type a move's word to "
     "use it, with a target if you are not fighting yet.\nExamples: style crane, jab gull",
     style_run, .needs = NEEDS_TURN},
    {"styles", NULL, "[STYLE]", "Fighting", "Lists the martial styles, or the moves of one.",
     styles_run, .needs = NEEDS_NOTHING},
    {0},
};
