/* Gates and windows: who may pass, and what those who may not are told. */
#include "society_parts.h"

typedef enum {
    LACKS_NOTHING,
    LACKS_LEVEL,
    LACKS_YOUTH,
    LACKS_QUEST,
    LACKS_ACHIEVEMENT,
    LACKS_DEED,
    LACKS_ITEM
} Lack;

/* At any depth: a token in a bag is still held. */
static int64_t count_held(const Object *who, const char *key)
{
    int64_t count = 0;
    for (const Object *thing = who; (thing = object_walk(thing, who));)
        count += strcmp(template_key(thing->template), key) == 0 ? object_count(thing) : 0;
    return count;
}

static Lack lack_of(const Object *who, Value gate)
{
    int64_t level = object_int(who, F_LEVEL), most = member_int(gate, "max_level");
    int64_t count = max_int(1, member_int(gate, "count"));
    const char *name;
    if (level < member_int(gate, "level"))
        return LACKS_LEVEL;
    if (most && level > most)
        return LACKS_YOUTH;
    if (*(name = member_text(gate, "deed")) && deed_count(who, name) < count)
        return LACKS_DEED;
    if (*(name = member_text(gate, "quest")) &&
        value_member(object_get(who, F_QUESTS_DONE), name).type == VALUE_NULL)
        return LACKS_QUEST;
    /* By its bare id, since a world may replace an achievement of the base set. */
    if ((name = strchr(member_text(gate, "achievement"), ':')) &&
        list_find(object_get(who, F_ACHIEVEMENTS), name + 1) < 0)
        return LACKS_ACHIEVEMENT;
    if (*(name = member_text(gate, "item")) && count_held(who, name) < count)
        return LACKS_ITEM;
    return LACKS_NOTHING;
}

Value gate_failed(const Object *who, Value gates)
{
    for (size_t i = 0; i < value_count(gates); i++)
        if (lack_of(who, value_at(gates, i)))
            return value_at(gates, i);
    return NULL_VALUE;
}

static bool passes_all(const Object *who)
{
    return !is_player(who) || object_int(who, F_RANK) > ROLE_PLAYER;
}

bool gates_admit(const Object *who, Value gates)
{
    return !value_count(gates) || passes_all(who) || gate_failed(who, gates).type == VALUE_NULL;
}

static void add_named(Buf *out, Store *store, const char *before, Value gate, const char *kind,
                      const char *after)
{
    const Template *template = kind_template(store_kind(store, kind), member_text(gate, kind));
    buf_add(out, before);
    markup_render(out, template ? template_text(template, F_NAME) : "something forgotten");
    buf_add(out, after);
}

static void add_need(Buf *out, Store *store, const Object *who, Value gate)
{
    switch (lack_of(who, gate)) {
    case LACKS_LEVEL:
        buf_format(out, "be level %lld or higher", (long long)member_int(gate, "level"));
        break;
    case LACKS_YOUTH:
        buf_format(out, "be level %lld or lower", (long long)member_int(gate, "max_level"));
        break;
    case LACKS_QUEST:
        add_named(out, store, "finish the quest \"", gate, "quest", "\"");
        break;
    case LACKS_ACHIEVEMENT:
        add_named(out, store, "earn the achievement \"", gate, "achievement", "\"");
        break;
    case LACKS_ITEM:
        add_named(out, store, "carry ", gate, "item", "");
        if (member_int(gate, "count") > 1)
            buf_format(out, " (x%lld)", (long long)member_int(gate, "count"));
        break;
    case LACKS_DEED:
    case LACKS_NOTHING:
        buf_add(out, "do something else first");
    }
}

void gate_add_refusal(Buf *out, Store *store, const Object *who, Value gate)
{
    if (*member_text(gate, "refusal")) {
        markup_render(out, member_text(gate, "refusal"));
        return;
    }
    buf_add(out, "You must ");
    add_need(out, store, who, gate);
    buf_add_char(out, '.');
}

bool gate_hides_from(const Object *who, Value gate)
{
    return value_as_bool(value_member(gate, "hides")) && !passes_all(who) && lack_of(who, gate);
}

/* Of the gates that it fails, one that hides the exit, or else the first. */
static Value exit_gate_failed(const Exit *exit, const Object *who)
{
    Value first = NULL_VALUE;
    if (!exit->gated || passes_all(who))
        return first;
    const Value both[] = {value_member(exit->record, "gates"), exit_far_gates(exit)};
    for (size_t side = 0; side < COUNT_OF(both); side++) {
        for (size_t i = 0; i < value_count(both[side]); i++) {
            Value gate = value_at(both[side], i);
            if (!lack_of(who, gate))
                continue;
            if (value_as_bool(value_member(gate, "hides")))
                return gate;
            first = first.type == VALUE_NULL ? gate : first;
        }
    }
    return first;
}

bool exit_is_veiled_to(const Exit *exit, const Object *viewer)
{
    return exit->gated && value_as_bool(value_member(exit_gate_failed(exit, viewer), "hides"));
}

bool exit_is_obvious_to(const Exit *exit, const Object *viewer)
{
    if (!exit->gated)
        return exit_is_obvious(exit);
    Exit ungated = *exit;
    ungated.gated = false;
    return exit_is_obvious(&ungated) && !exit_is_veiled_to(exit, viewer);
}

bool exit_bars(Store *store, const Exit *exit, const Object *mover, Buf *why)
{
    Value gate = exit_gate_failed(exit, mover);
    if (!exit->window && gate.type == VALUE_NULL)
        return false;
    if (value_as_bool(value_member(gate, "hides"))) {
        buf_add(why, "You cannot go that way.");
    } else if (exit->window) {
        buf_add(why, "You cannot go through the ");
        markup_render(why, door_name(exit));
        buf_add(why, ", only look through it.");
    } else {
        buf_add(why, "You cannot go that way. ");
        gate_add_refusal(why, store, mover, gate);
    }
    return true;
}

void window_add_view(Buf *out, Game *game, const Exit *window, const Object *viewer)
{
    enum { MOST_SEEN = 20 };
    const Object *room = world_beyond(game->world, viewer->holder, window);
    bool is_dark = room_is_dark_to(game, room, viewer);
    buf_add(out, "Through the ");
    markup_render(out, door_name(window));
    buf_add(out, " you see ");
    markup_render(out, is_dark ? "only darkness" : object_text(room, F_NAME));
    buf_add(out, ".\n");
    /* The light that counts is that of the room beyond. */
    Vision vision = vision_of(game, viewer);
    vision.dark = is_dark;
    int seen = 0;
    contents_each (there, room) {
        if (there == viewer || !vision_pierces(vision, veil_of(game, there)) || ++seen > MOST_SEEN)
            continue;
        buf_add(out, "  ");
        act_add_name(out, there, object_count(there));
        buf_add_char(out, '\n');
    }
    if (seen > MOST_SEEN)
        buf_add(out, "  and more\n");
}
