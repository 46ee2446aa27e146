/* Items: what their type and values make of them, and what they give to whoever wears them. */
#include "convert.h"

#include "loam/base/text.h"

enum { LID_CLOSEABLE = 1, LID_PICKPROOF = 2, LID_CLOSED = 4, LID_LOCKED = 8, NOTHING = 65535 };
enum { SECONDS_IN_AN_HOUR = 75, LONGEST_BURN = 100000, MINUTES_PER_HOUR_FED = 5, FULLEST = 120 };
enum { MOST_CHARGES = 10000, POUNDS_PER_STRENGTH = 5 };

bool convert_category(const char *type, char category[WORD_SIZE])
{
    static const char pairs[] =
        "weapon=weapon missileweapon=weapon armor=armour clothing=clothing worn=clothing "
        "light=light food=food cook=food drinkcon=drink fountain=drink potion=potion pill=potion "
        "scroll=scroll wand=wand staff=staff container=container corpse=container "
        "quiver=container keyring=container key=key room_key=key housekey=key boat=boat "
        "money=money treasure=treasure gem=treasure jewelry=treasure warp_stone=treasure "
        "furniture=furniture trash=trash other=other note=other map=other portal=other";
    return terms_translate(pairs, type, category);
}

/* ---- By category ---- */

static void make_weapon(Draft *draft, DraftRecord *item)
{
    (void)draft;
    ItemFacts *facts = item->item;
    if (facts->follows_level)
        facts->damage = convert_dice_between(facts->level / 4 + 2, 3 * facts->level / 4 + 6);
    convert_set_word(item->fields, "damage", "1");
    convert_set_dice(item->fields, "damage", facts->damage);
    convert_attack(item, facts->substance);
    convert_set_flag(item->fields, "two_handed", &item->flags, "twohands");
}

static void add_bonus(json_t *fields, const char *name, int64_t amount)
{
    int64_t sum = json_integer_value(json_object_get(fields, name)) + amount;
    json_object_del(fields, name);
    convert_set_number(fields, name, max_int(-LARGEST_BONUS, min_int(sum, LARGEST_BONUS)));
}

static void make_armour(Draft *draft, DraftRecord *item)
{
    (void)draft;
    const ItemFacts *facts = item->item;
    int64_t worth = facts->follows_level ? facts->level / 4 + 2 : facts->values[0];
    /* The old servers count each point three times on the body and twice on the head or legs, and
     * one of theirs turns as many blows as two or three of Loam's. */
    int64_t times = 3;
    if (tags_has(&facts->wear, "body"))
        times = 8;
    else if (tags_has(&facts->wear, "head") || tags_has(&facts->wear, "legs"))
        times = 5;
    add_bonus(item->fields, "armour", worth * times);
}

static void make_light(Draft *draft, DraftRecord *item)
{
    (void)draft;
    /* In CircleMUD 0 hours are a light that has burnt out; Merc never counts those down. */
    int64_t hours = item->item->values[2];
    if (hours < 0 || (hours == 0 && !item->dialect->is_circle) ||
        (hours >= 999 && item->dialect == &dialect_rom))
        return;
    Buf time = {0};
    duration_add(&time, max_int(1, min_int(hours, LONGEST_BURN) * SECONDS_IN_AN_HOUR) * SECOND);
    convert_set_word(item->fields, "burns", time.data);
    buf_free(&time);
}

static void make_food(Draft *draft, DraftRecord *item)
{
    (void)draft;
    const int64_t *values = item->item->values;
    convert_set_number(item->fields, "nourishes",
                       max_int(1, min_int(values[0] * MINUTES_PER_HOUR_FED, FULLEST)));
    if (values[3] > 0)
        convert_set_word(item->fields, "taint", "poison");
}

static void make_vessel(Draft *draft, DraftRecord *item)
{
    (void)draft;
    ItemFacts *facts = item->item;
    bool is_endless = strcmp(facts->type, "fountain") == 0 || facts->values[0] < 0;
    int64_t most = max_int(1, min_int(max_int(facts->values[0], facts->values[1]), LARGEST_AMOUNT));
    if (!is_endless)
        convert_set_number(item->fields, "sips_max", most);
    if (!is_endless && facts->values[1] >= 0 && facts->values[1] < most)
        json_object_set_new(item->fields, "sips", json_integer(facts->values[1]));
    for (char *hyphen = facts->substance; (hyphen = strchr(hyphen, '-'));)
        *hyphen = ' ';
    bool has_name = facts->substance[strspn(facts->substance, " ")];
    convert_set_word(item->fields, "liquid", has_name ? facts->substance : "water");
    if (strcmp(facts->substance, "salt water") == 0)
        convert_set_number(item->fields, "quenches", -10);
    if (facts->values[3] > 0)
        convert_set_word(item->fields, "taint", "poison");
}

static void make_magic(Draft *draft, DraftRecord *item)
{
    const ItemFacts *facts = item->item;
    char name[WORD_SIZE], spell[WORD_SIZE];
    for (const char *rest = buf_text(&facts->spells); text_next_word(&rest, name, sizeof name);) {
        if (convert_spell(name, spell))
            convert_add_word(item->fields, "spells", spell);
        else
            report_tally(&draft->report, item->origin, "Spell: %s", name);
    }
    convert_set_number(item->fields, "spell_level",
                       max_int(1, min_int(facts->values[0], TOP_LEVEL)));
    /* Merc fills a wand as it makes it. */
    if (terms_find("wand staff", facts->type) >= 0)
        json_object_set_new(item->fields, "charges",
                            json_integer(convert_within(draft, item, "charges",
                                                        facts->values[facts->follows_level ? 1 : 2],
                                                        MOST_CHARGES)));
}

static void make_container(Draft *draft, DraftRecord *item)
{
    const int64_t *values = item->item->values;
    bool is_plain = strcmp(item->item->type, "container") == 0;
    convert_set_number(item->fields, "capacity",
                       values[0] > 0 && is_plain ? min_int(values[0], LARGEST_AMOUNT)
                                                 : LARGEST_AMOUNT);
    int64_t lid = is_plain ? values[1] : 0;
    if (lid < 0 || !(lid & (LID_CLOSEABLE | LID_CLOSED)))
        return;
    DoorState state = !(lid & LID_CLOSED) ? DOOR_OPEN
                      : lid & LID_LOCKED  ? DOOR_LOCKED
                                          : DOOR_CLOSED;
    convert_set_word(item->fields, "lid", door_state_names[state]);
    if (values[2] > 0 && values[2] != NOTHING)
        convert_set_key(draft, item, item->origin, item->fields, "lid_key", values[2]);
    if (lid & LID_PICKPROOF)
        json_object_set_new(item->fields, "pickproof", json_true());
}

static void make_money(Draft *draft, DraftRecord *item)
{
    const ItemFacts *facts = item->item;
    convert_set_number(item->fields, "money",
                       convert_within(draft, item, "gold", facts->values[0], LARGEST_AMOUNT));
}

static void make_other(Draft *draft, DraftRecord *item)
{
    if (strcmp(item->item->type, "portal") != 0)
        return;
    const DraftRecord *room = draft_find(draft, DRAFT_ROOM, item->item->values[0]);
    if (room)
        json_object_set_new(item->fields, "portal", draft_reference_new(item->area, room));
    else
        report_tally(&draft->report, item->origin, "Portals that lead to no one room");
}

static void convert_type(Draft *draft, DraftRecord *item)
{
    static const struct {
        const char *categories;
        void (*make)(Draft *draft, DraftRecord *item);
    } makers[] = {
        {"weapon", make_weapon},       {"armour", make_armour},
        {"light", make_light},         {"food", make_food},
        {"drink", make_vessel},        {"potion scroll wand staff", make_magic},
        {"container", make_container}, {"money", make_money},
        {"other", make_other},
    };
    char category[WORD_SIZE] = "other";
    if (!convert_category(item->item->type, category))
        report_tally(&draft->report, item->origin, "Item type: %s", item->item->type);
    convert_set_word(item->fields, "category", category);
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        if (terms_find(makers[i].categories, category) >= 0)
            makers[i].make(draft, item);
}

/* ---- Whatever its type ---- */

static void convert_wear(Draft *draft, DraftRecord *item)
{
    static const char slots[] = "finger neck body head legs feet hands arms shield about waist "
                                "wrist ears eyes face ankle float";
    Tags *wear = &item->item->wear;
    if (!tags_take(wear, "take"))
        json_object_set_new(item->fields, "fixed", json_true());
    if (tags_take(wear, "back"))
        tags_add(wear, "about");
    char slot[WORD_SIZE];
    for (const char *rest = slots; wear->length > 0 && text_next_word(&rest, slot, sizeof slot);)
        if (tags_take(wear, slot))
            convert_add_word(item->fields, "wear", slot);
    /* In Loam anything can be held, and any weapon wielded. */
    tags_take(wear, "wield hold");
    tags_report(wear, &draft->report, item->origin, "Item worn on");
}

static void convert_apply(Draft *draft, DraftRecord *item, json_t *bonuses, const ItemApply *apply)
{
    static const struct {
        const char *what, *field;
        int64_t times;
        bool is_figure;
    } uses[] = {
        {"armor", "armour", -1, false},
        {"hitroll", "accuracy", 1, false},
        {"damroll", "power", 1, false},
        {"hit", "vitality", 1, true},
        {"mana", "essence", 1, true},
        {"move", "stamina", 1, true},
        {"strength", "carrying", POUNDS_PER_STRENGTH, true},
        {"constitution", "vitality", 5, true},
        {"intelligence", "essence", 5, true},
        {"wisdom", "willpower", 5, true},
        {"dexterity", "armour", 5, false},
        {"charisma", "haggling", 1, true},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (strcmp(uses[i].what, apply->what) != 0)
            continue;
        add_bonus(uses[i].is_figure ? bonuses : item->fields, uses[i].field,
                  apply->amount * uses[i].times);
        return;
    }
    report_tally(&draft->report, apply->origin, "Item bonus: %s", apply->what);
}

/* Merc gives what a keeper sells a level by its type, and every item a cost by its level. */
static void follow_level(DraftRecord *item)
{
    static const char levels[] = "pill=5 potion=5 scroll=10 wand=15 staff=20 armor=10 weapon=10";
    ItemFacts *facts = item->item;
    char level[WORD_SIZE];
    if (tags_has(&item->flags, "stock") && item->population == 0 &&
        terms_translate(levels, facts->type, level))
        facts->level = strtoll(level, NULL, 10);
    facts->level = max_int(0, min_int(facts->level, TOP_LEVEL));
    if (item->dialect != &dialect_smaug && facts->cost <= 0)
        facts->cost = 10 * max_int(1, facts->level * facts->level);
}

void convert_item(Draft *draft, DraftRecord *item)
{
    ItemFacts *facts = item->item;
    json_t *fields = item->fields, *bonuses = json_object();
    if (facts->follows_level)
        follow_level(item);
    draft_describe_by_extra(item);
    convert_type(draft, item);
    convert_wear(draft, item);
    json_object_set_new(
        fields, "weight",
        json_integer(convert_within(draft, item, "weight", facts->weight, LARGEST_AMOUNT)));
    if (!tags_take(&item->flags, "nosell"))
        convert_set_number(fields, "value",
                           convert_within(draft, item, "cost", facts->cost, LARGEST_AMOUNT));
    if (facts->level > 1)
        convert_set_number(fields, "level",
                           convert_within(draft, item, "level", facts->level, TOP_LEVEL));
    if (facts->timer > 0)
        report_tally(&draft->report, item->origin, "Items' timers");
    array_each (apply, &facts->applies)
        convert_apply(draft, item, bonuses, apply);
    if (json_object_size(bonuses) > 0)
        json_object_set(fields, "bonuses", bonuses);
    json_decref(bonuses);
    convert_affects(draft, item);
    convert_set_flag(fields, "cursed", &item->flags, "nodrop noremove");
    convert_set_flag(fields, "unseen", &item->flags, "invis");
    convert_set_flag(fields, "bank", &item->flags, "bank");
    tags_take(&item->flags, "stock");
    tags_report(&item->flags, &draft->report, item->origin, "Item flag");
}
