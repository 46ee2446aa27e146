/* What a close look at a person or a thing shows. */
#include "body_parts.h"

const char *article_for(const char *word)
{
    return *word && strchr("aeiouAEIOU", *word) ? "an" : "a";
}

void describe_container(Buf *out, const Object *container, const Sight *sight)
{
    bool closed = lid_state(container) > DOOR_OPEN;
    describe_subject(out, container, closed ? " is closed.\n" : " holds:\n");
    if (!closed)
        describe_items(out, container, sight);
}

void describe_liquid(Buf *out, const Object *vessel)
{
    int64_t sips = sips_in(vessel);
    describe_subject(out, vessel, sips ? " holds " : " is empty");
    if (sips && sips < INT64_MAX)
        buf_format(out, "%lld sip%s of ", (long long)sips, sips == 1 ? "" : "s");
    if (sips)
        markup_render(out, object_text(vessel, F_LIQUID));
    buf_add(out, ".\n");
}

static void add_worn(Buf *out, const Object *thing)
{
    buf_add(out, "  ");
    act_add_name(out, thing, object_count(thing));
    buf_add(out, " (");
    if (is_in_hand(thing)) {
        buf_add(out, strcmp(object_text(thing, F_SLOT), "wield") == 0 ? "wielded, " : "held, ");
        worn_add_place(out, thing);
        buf_add(out, " hand");
    } else {
        buf_add(out, object_text(thing, F_SLOT));
    }
    buf_add(out, ")\n");
}

void describe_equipment(Buf *out, const Object *person, const Sight *sight)
{
    for (const char *const *slot = slot_names; *slot; slot++)
        contents_each (thing, person)
            if (strcmp(object_text(thing, F_SLOT), *slot) == 0 && sight_shows(sight, thing))
                add_worn(out, thing);
}

static void add_origins(Buf *out, Game *game, const Object *player)
{
    static const char *const stages[] = {[YOUNG] = "young", [GROWN] = "seasoned", [OLD] = "old"};
    const char *stage = stages[life_stage_of(game, player)];
    const char *gender = object_text(player, F_GENDER);
    describe_subject(out, player, " is ");
    buf_format(out, "%s %s ", article_for(stage), stage);
    if (strcmp(gender, "neuter") != 0)
        buf_format(out, "%s ", gender);
    buf_format(out, "%s %s.\n", object_text(player, F_RACE), object_text(player, F_PROFESSION));
}

static void add_uses(Buf *out, const Object *item)
{
    Value slots = object_get(item, F_WEAR);
    for (size_t i = 0; i < value_count(slots); i++)
        buf_format(out, "%s%s%s", i ? ", " : "It can be worn: ", value_as_text(value_at(slots, i)),
                   i + 1 == value_count(slots) ? ".\n" : "");
    if (*object_text(item, F_DAMAGE))
        buf_format(out, "It is a weapon for %s.\n",
                   object_bool(item, F_TWO_HANDED) ? "two hands" : "one hand");
    if (object_int(item, F_BURNS)) {
        buf_add(out, "It will burn for ");
        duration_add_words(out, object_int(item, F_BURNS));
        buf_add(out, ".\n");
    }
    if (item_is(item, "wand") || item_is(item, "staff"))
        buf_format(out, "Charges left: %lld.\n", (long long)object_int(item, F_CHARGES));
    if (object_int(item, F_LEVEL) > 1)
        buf_format(out, "It takes level %lld to use.\n", (long long)object_int(item, F_LEVEL));
}

void describe_particulars(Buf *out, const Object *object, const Sight *sight)
{
    if (is_item(object)) {
        add_uses(out, object);
        if (is_vessel(object))
            describe_liquid(out, object);
        if (is_container(object))
            describe_container(out, object, sight);
        return;
    }
    size_t start = out->length;
    describe_subject(out, object, " is using:\n");
    size_t headed = out->length;
    describe_equipment(out, object, sight);
    if (out->length == headed)
        buf_set_length(out, start);
}

void describe_object(Buf *out, const Object *object, const Sight *sight)
{
    const char *description = object_text(object, F_DESCRIPTION);
    if (is_player(object)) {
        add_origins(out, sight->game, object);
        if (*description && !blocks_person(sight->viewer, object))
            buf_format(out, "%s\n", description);
    } else if (*description) {
        describe_prose(out, description);
    } else if (!is_container(object) && !is_vessel(object)) {
        buf_add(out, "You see nothing special about ");
        act_add_name(out, object, 1);
        buf_add(out, ".\n");
    }
    combat_add_condition(out, sight->game, object);
    describe_particulars(out, object, sight);
}
