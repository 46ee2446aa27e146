/* What an area's rules can do in the text game. */
#include "body_parts.h"
#include "rules_parts.h"

#include "loam/game/combat.h"
#include "loam/game/society.h"
#include "loam/rules/revise.h"
#include "loam/world/move.h"

enum {
    MOST_LOADED = 1000,
    THING_FUEL = 500,
    LINE_FUEL = 2000,
    READER_FUEL = 20,
    TRAVEL_FUEL = 20000
};

/* NULL for null, and for one that is gone. */
static Object *live(const RuleCall *call, size_t index)
{
    Object *object = call->args[index].object;
    return object && object->life == OBJECT_LIVE ? object : NULL;
}

/* ---- Speaking ---- */

static bool speak(RuleCall *call, void (*talk)(Game *, Object *, const char *), const char *format)
{
    Object *speaker = live(call, 1), *room = world_room_of(speaker);
    Buf plain = {0}, line = {0};
    markup_strip(&plain, value_as_text(call->args[0]));
    text_add_clean(&line, plain.data, plain.length);
    if (room && is_person(speaker))
        talk(call->context, speaker, buf_text(&line));
    else if (room)
        act(call->world, format, .thing = speaker, .room = room, .text = buf_text(&line));
    size_t length = line.length;
    buf_free(&plain);
    buf_free(&line);
    return rule_pay(call, LINE_FUEL + 10 * length);
}

static bool say_run(RuleCall *call)
{
    return speak(call, talk_say, "$thing says, \"$text\"");
}

static bool emote_run(RuleCall *call)
{
    return speak(call, talk_emote, "$thing $text");
}

static bool is_excepted(RuleCall *call, const Object *reader)
{
    Value except = call->args[3];
    for (size_t i = 0; i < value_count(except); i++)
        if (rule_entity(call, value_at(except, i)) == reader)
            return true;
    return rule_entity(call, except) == reader;
}

static bool find_readers(RuleCall *call, Objects *readers)
{
    enum { ALL_AREA, ALL_WORLD };
    Object *room = rule_given(call, 2) ? rule_room(call, call->args[2]) : rule_here(call);
    if (rule_given(call, 1)) {
        if (live(call, 1) && is_player(live(call, 1)))
            array_push(readers, live(call, 1));
    } else if (rule_given(call, 4)) {
        const Template *area = room ? room->template->area : call->area;
        for (Object *player = world_first_player(call->world); player;
             player = player->next_instance)
            if (player->holder &&
                (call->args[4].integer == ALL_WORLD || player->holder->template->area == area))
                array_push(readers, player);
        objects_sort(readers);
    } else if (room) {
        records_each (player, room)
            array_push(readers, player);
    } else if (call->args[2].type == VALUE_TEXT) {
        return rule_fail(call, "at= of q:echo is no room");
    }
    return rule_pay(call, READER_FUEL * readers->count * (1 + value_count(call->args[3])));
}

static bool echo_run(RuleCall *call)
{
    Objects readers = {0};
    Act told = {"$markup", .markup = value_as_text(call->args[0])};
    bool worded = false, done = rule_pay(call, LINE_FUEL + 10 * strlen(told.markup)) &&
                                find_readers(call, &readers);
    array_each (reader, &readers)
        if (done && (rule_given(call, 1) || !is_asleep(*reader)) && !is_excepted(call, *reader))
            act_tell_bystander(call->world, &told, *reader, &worded);
    array_free(&readers);
    return done;
}

static bool do_run(RuleCall *call)
{
    Object *actor = live(call, 1);
    if (!actor)
        return true;
    if (!is_person(actor))
        return rule_fail(call, "only a mob or a player can do a command. Name one with by=");
    /* An alias, for one, would later run with that character's role. */
    if (rule_builder(call) && is_player(actor) && object_int(actor, F_RANK) > ROLE_PLAYER &&
        !text_equal(rule_builder(call), object_text(actor, F_NAME)))
        return rule_fail(call, "a builder's rule cannot make other staff do a command");
    if (!rule_pay(call, LINE_FUEL))
        return false;
    Buf line = {0};
    text_add_clean(&line, call->args[0].text->bytes, call->args[0].text->length);
    game_run_line(call->context, actor, buf_text(&line));
    buf_free(&line);
    /* Whatever set the rule off counts on the player being there afterwards. */
    return actor->life != OBJECT_UNLOADED || rule_fail(call, "a rule cannot make a player quit");
}

/* ---- Making, moving and removing ---- */

/* An entity itself, or else a room by its name. */
static Object *holder_meant(RuleCall *call, Value value)
{
    Object *entity = rule_entity(call, value);
    return entity && entity->life == OBJECT_LIVE ? entity : rule_room(call, value);
}

static void settle_with(Game *game, Object *holder)
{
    if (holder && holder->life == OBJECT_LIVE && is_player(holder)) {
        coins_collect(game, holder);
        figures_refresh(game, holder);
    }
}

static Object *load_item(RuleCall *call, Template *item, Object *holder, int64_t count)
{
    Store *store = call->world->store;
    Object *thing = world_make(call->world, item, count, holder);
    if (thing->life != OBJECT_LIVE || thing->holder != holder)
        return thing;
    if (!object_bool(thing, F_FIXED))
        thing = world_transfer(call->world, thing, count, holder);
    const char *slot =
        rule_given(call, 4) && is_person(holder) ? slot_names[call->args[4].integer] : NULL;
    if (slot && !worn_at(holder, slot))
        store_set_text(store, thing, F_SLOT, slot);
    if (rule_given(call, 5))
        store_start_timer(store, thing, F_DECAY_AT, call->args[5].integer);
    settle_with(call->context, holder);
    return thing;
}

static Object *load_mob(RuleCall *call, Template *mob, Object *room)
{
    Object *made = world_make(call->world, mob, 1, room);
    if (made->life == OBJECT_LIVE && rule_given(call, 5))
        store_start_timer(call->world->store, made, F_EXPIRE_AT, call->args[5].integer);
    return made;
}

static bool load_run(RuleCall *call)
{
    Game *game = call->context;
    bool is_mob = rule_given(call, 1);
    const char *id = value_as_text(call->args[is_mob]);
    Template *template = world_template(is_mob ? game->mobs : game->items, id, call->area);
    Object *self = rule_self(call), *holder = rule_here(call);
    if (rule_given(call, 2))
        holder = is_mob ? rule_room(call, call->args[2]) : holder_meant(call, call->args[2]);
    else if (!is_mob && self && object_is(self, &mob_schema))
        holder = self;
    int64_t count = call->args[3].integer;
    if (!template)
        return rule_fail(call, "there is no %s \"%.80s\"", is_mob ? "mob" : "item", id);
    if (!holder)
        return rule_fail(call, "q:load has nowhere to put it. Name a room or an entity with into=");
    if (count < 0 || count > MOST_LOADED)
        return rule_fail(call, "count= of q:load must be from 0 to %d", MOST_LOADED);
    int64_t each = !is_mob && value_as_bool(template_get(template, F_STACKS)) ? count : 1;
    for (; count > 0 && holder->life == OBJECT_LIVE; count -= each) {
        if (!rule_pay(call, THING_FUEL))
            return false;
        call->result = value_object(is_mob ? load_mob(call, template, holder)
                                           : load_item(call, template, holder, each));
    }
    return true;
}

static bool remove_run(RuleCall *call)
{
    Object *thing = live(call, 0), *holder = thing ? thing->holder : NULL;
    if (thing && !is_item(thing) && !object_is(thing, &mob_schema))
        return rule_fail(call, "only an item or a mob can be removed");
    if (thing)
        world_remove(call->world, thing);
    settle_with(call->context, holder);
    return true;
}

static bool move_run(RuleCall *call)
{
    Object *thing = live(call, 0);
    if (!thing)
        return true;
    Object *from = thing->holder;
    Object *to =
        is_item(thing) ? holder_meant(call, call->args[1]) : rule_room(call, call->args[1]);
    if (!to)
        return rule_fail(call, "to= of q:move is no room or entity");
    if (is_person(thing))
        return rule_pay(call, LINE_FUEL) &&
               move_to(call->world, thing, place_of(to), rule_why(call));
    if (!is_item(thing) || !world_transfer(call->world, thing, object_count(thing), to))
        return rule_fail(call, "a room cannot be moved, nor a thing into itself");
    settle_with(call->context, from);
    settle_with(call->context, to);
    return true;
}

static bool travel_run(RuleCall *call)
{
    Object *room = rule_room(call, call->args[1]);
    if (!room || !is_person(call->args[0].object))
        return rule_fail(call, "q:travel needs a mob or a player, and a room");
    return rule_pay(call, TRAVEL_FUEL) &&
           move_travel(call->world, call->args[0].object, place_of(room), rule_why(call));
}

static bool door_run(RuleCall *call)
{
    const Object *room = rule_given(call, 2) ? rule_room(call, call->args[2]) : rule_here(call);
    const Exit *exit = exit_named(call->world, room, value_as_text(call->args[0]));
    if (!exit || exit->at_reset == DOOR_NONE)
        return rule_fail(call, "the room has no door \"%.40s\"", value_as_text(call->args[0]));
    door_set(call->world->store, exit, (DoorState)call->args[1].integer);
    return true;
}

/* ---- Harm and help. Each passes over one who is gone, or is no mob or player. ---- */

static Object *person(const RuleCall *call, size_t index)
{
    return live(call, index) && is_person(live(call, index)) ? live(call, index) : NULL;
}

static int64_t amount_of(const RuleCall *call)
{
    return max_int(0, min_int(call->args[1].integer, MOST_POINTS));
}

static bool harm_run(RuleCall *call)
{
    if (person(call, 0) && amount_of(call) > 0)
        combat_harm(call->context, person(call, 0), amount_of(call), person(call, 2));
    return rule_pay(call, LINE_FUEL);
}

static bool heal_run(RuleCall *call)
{
    if (person(call, 0))
        combat_heal(call->context, person(call, 0), amount_of(call));
    return true;
}

static bool kill_run(RuleCall *call)
{
    if (person(call, 0))
        combat_kill(call->context, person(call, 0), person(call, 1));
    return rule_pay(call, LINE_FUEL);
}

static bool affect_run(RuleCall *call)
{
    const char *id = value_as_text(call->args[1]);
    if (!affect_named(call->context, id))
        return rule_fail(call, "there is no affect \"%.80s\"", id);
    if (person(call, 0))
        affect_give(call->context, person(call, 0), id, call->args[2].integer);
    return rule_pay(call, LINE_FUEL);
}

static bool cast_run(RuleCall *call)
{
    const char *id = value_as_text(call->args[0]);
    if (!spell_named(call->context, id))
        return rule_fail(call, "there is no spell \"%.80s\"", id);
    Object *target = person(call, 1), *caster = person(call, 2) ? person(call, 2) : target;
    if (caster && (target || !rule_given(call, 1)))
        magic_cast(call->context, caster, id, target);
    return rule_pay(call, LINE_FUEL);
}

static const char *const audiences[] = {"area", "world", NULL};

// clang-format off
#define WORDS {"text", ATTRIBUTE_MARKUP, 't', ATTRIBUTE_REQUIRED, .help = "The words."}
#define BY {"by", ATTRIBUTE_EXPR, 'o', .fallback = "self", .help = "Who does it."}
#define ENTITY(text) {"entity", ATTRIBUTE_EXPR, 'o', ATTRIBUTE_REQUIRED, .help = (text)}
#define AMOUNT {"amount", ATTRIBUTE_EXPR, 'i', ATTRIBUTE_REQUIRED, .help = "How much vitality."}

const Tag area_statements[] = {
    {"q:say", "Says something in the room. It sets off no trigger, and has no colours.", say_run,
     .attributes = {WORDS, BY}},
    {"q:emote", "The same as an action: `nods` reads `The guard nods`.", emote_run,
     .attributes = {WORDS, BY}},
    {"q:echo", "Shows a line to those who are awake in a room.", echo_run, .attributes = {
        WORDS,
        {"to", ATTRIBUTE_EXPR, 'o', .help = "Or to this player alone."},
        {"at", ATTRIBUTE_NAME, 'Z', .help = "The room. Without it: that of `self`."},
        {"except", ATTRIBUTE_EXPR, .help = "One, or a list of those, who do not read it."},
        {"all", ATTRIBUTE_ENUM, .help = "Or to all who are in that.", .choices = audiences}}},
    {"q:do", "Has a mob or a player do a command, but not a staff command. If that is refused, "
     "the rule goes on.", do_run, .attributes = {
        {"line", ATTRIBUTE_LINE, 't', ATTRIBUTE_REQUIRED, .help = "Such as `give {thing} {actor}`."},
        BY}},
    {"q:load", "Makes an item or a mob, silently.", load_run, .attributes = {
        {"item", ATTRIBUTE_NAME, 'I', ATTRIBUTE_EITHER, .help = "An item's id."},
        {"mob", ATTRIBUTE_NAME, 'E', ATTRIBUTE_EITHER, .help = "Or a mob's."},
        {"into", ATTRIBUTE_NAME, 'Z', .help = "A room or a holder. Without it: the hands of `self` "
         "if that is a mob and this an item, and otherwise its room."},
        {"count", ATTRIBUTE_EXPR, 'i', .fallback = "1", .help = "How many."},
        {"slot", ATTRIBUTE_ENUM, .help = "Where its holder wears it, if that is free.", .choices = slot_names},
        {"for", ATTRIBUTE_DURATION, .min = 1, .help = "How long a mob stays, or an item lies in a room."},
        {"as", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_RESULT, .help = "A variable that gets the last one made."}}},
    {"q:remove", "Destroys an item or a mob, with what it holds. Its spawn brings another.",
     remove_run, .attributes = {ENTITY("Which.")}},
    {"q:move", "Puts a mob or a player in a room, or an item in a holder, silently. A player sees "
     "the new room.", move_run, .attributes = {
        ENTITY("Which."),
        {"to", ATTRIBUTE_NAME, 'Z', ATTRIBUTE_REQUIRED, .help = "A room, or an entity."}}},
    {"q:travel", "Sets a mob or a player walking to a room, within 40 exits.", travel_run, .attributes = {
        {"entity", ATTRIBUTE_EXPR, 'e', ATTRIBUTE_REQUIRED, .help = "Who walks."},
        {"to", ATTRIBUTE_NAME, 'Z', ATTRIBUTE_REQUIRED, .help = "A room, or an entity in it."}}},
    {"q:door", "Opens, closes or locks both sides of a door, silently.", door_run, .attributes = {
        {"direction", ATTRIBUTE_NAME, 'D', ATTRIBUTE_REQUIRED, .help = "The exit."},
        {"state", ATTRIBUTE_ENUM, .flags = ATTRIBUTE_REQUIRED, .help = "What it becomes.",
         .choices = door_state_names},
        {"room", ATTRIBUTE_NAME, 'Z', .help = "Without it: that of `self`."}}},
    {"q:harm", "Takes vitality, and may kill.", harm_run, .attributes = {
        ENTITY("Whose."), AMOUNT, {"by", ATTRIBUTE_EXPR, 'o', .help = "Who is to blame."}}},
    {"q:heal", "Gives vitality back.", heal_run, .attributes = {ENTITY("Whose."), AMOUNT}},
    {"q:kill", "Kills a mob or a player outright.", kill_run, .attributes = {
        ENTITY("Who dies."), {"by", ATTRIBUTE_EXPR, 'o', .help = "The killer."}}},
    {"q:affect", "Gives an affect, or lengthens it.", affect_run, .attributes = {
        ENTITY("Who gets it."),
        {"affect", ATTRIBUTE_NAME, 'A', ATTRIBUTE_REQUIRED, .help = "Its id."},
        {"for", ATTRIBUTE_DURATION, .flags = ATTRIBUTE_REQUIRED, .min = 1, .help = "How long it lasts."}}},
    {"q:cast", "Casts a spell for nothing, if it can be cast there.", cast_run, .attributes = {
        {"spell", ATTRIBUTE_NAME, 'S', ATTRIBUTE_REQUIRED, .help = "Its id."},
        {"at", ATTRIBUTE_EXPR, 'o', .help = "Without it: the spell's natural target."},
        {"by", ATTRIBUTE_EXPR, 'o', .fallback = "self",
         .help = "The caster. If that is a room or an item, the target casts it."}}},
    {0},
};
// clang-format on
