/* The tags that declare a rule world. Its statements are in statements.c, and NPCs in npc_read.c.
 */
#include "reading.h"

#define WORLD "q:gameserver"

static const char *const applications[] = {"gameserver", NULL};
static const char *const accounts[] = {"guest", "site", NULL};
const char *const rules_senders[] = {"npc", NULL};

// clang-format off
const Tag rules_realm_tags[] = {
    {"q:application", "The outermost tag of a rule world.", NULL, {
        {"id", ATTRIBUTE_PLAIN, .help = "Any text."},
        {"type", ATTRIBUTE_ENUM, .flags = ATTRIBUTE_REQUIRED, .help = "What the file is.",
         .choices = applications}},
     "", .only = IN_REALM},
    {WORLD, "The world.", NULL, {
        NAME_ATTRIBUTE("What clients are told that it is called."),
        {"client", ATTRIBUTE_PLAIN, .help = "Passed on to clients. It need not exist."},
        {"tick", INT_FROM(1, 1000), .fallback = "10", .help = "Ticks a second."},
        {"players", INT_FROM(1, INT32_MAX), .fallback = "500", .help = "How many may be in it at once."},
        {"accounts", ATTRIBUTE_ENUM, .fallback = "guest",
         .help = "Who comes in: anyone with a name, or only the holder of a ticket.",
         .choices = accounts}},
     "q:application", TAG_ONCE, IN_REALM},
    {"q:map", "A map made in Tiled. Its objects of the class `zone` are the world's areas.", NULL, {
        NAME_ATTRIBUTE("What clients are told that it is called."),
        {"tiled", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED,
         .help = "The .tmx file, within the world's folder."},
        {"walls", ATTRIBUTE_PLAIN,
         .help = "The layer of walls. Without it: each that has the property `collision`."}},
     WORLD, TAG_ONCE, IN_REALM},
    {"q:entity", "A kind of thing. Each has `id`, `kind`, `at`, `facing` and `target`. Its other "
     "attributes are public fields, and `hp` implies `max_hp`.", NULL, {
        NAME_ATTRIBUTE("What its ids begin with."),
        {"kind", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "What clients draw it as."},
        {"per-player", ATTRIBUTE_BOOL, .fallback = "false",
         .help = "Each player gets one. Exactly one q:entity says so."},
        {"persist", ATTRIBUTE_BOOL, .fallback = "false", .help = "A player's is kept between visits."},
        {"speed", ATTRIBUTE_RATE, .fallback = "4/s", .help = "How fast it steps."}},
     WORLD, TAG_OPEN, IN_REALM},
    {"q:field", "A field of an entity.", NULL, {
        NAME_ATTRIBUTE("What follows the dot."),
        {"value", ATTRIBUTE_VALUE,
         .help = "Its first value, which may use `account.id`, `account.name` and `it`."},
        {"private", ATTRIBUTE_BOOL, .fallback = "false", .help = "Only the entity's own player sees it."}},
     "q:entity q:npc", .only = IN_REALM},
    {"q:brain", "What an entity does by itself, as q:state tags. It steps on each tick while a "
     "hero is within 32 tiles. The entity has the public field `state`.",
     .inside = "q:entity", .flags = TAG_ONCE, .only = IN_REALM},
    {"q:drop", "One thing that an entity leaves.", NULL, {
        {"item", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_EITHER, .help = "An item."},
        {"gold", ATTRIBUTE_RANGE, .flags = ATTRIBUTE_EITHER, .help = "So much money."},
        {"count", ATTRIBUTE_RANGE, .fallback = "1", .help = "How many of the item."},
        {"chance", ATTRIBUTE_FRACTION, .fallback = "1", .help = "How likely it is."}},
     "q:loot", .only = IN_REALM},
    {"q:on-death", "Runs when q:kill ends an entity, before it goes.", NULL, {
        {"kind", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "The kinds, with commas between."},
        {"as", ATTRIBUTE_IDENT, .fallback = "it", .help = "The block's name for the killed."},
        {"by", ATTRIBUTE_IDENT, .fallback = "killer", .help = "Its name for the killer, or null."}},
     WORLD, TAG_BLOCK, IN_REALM},
    {"q:clock", "Gives the world a day, whose last part is night.", NULL, {
        {"day", DURATION_OF(1), .fallback = "60m", .help = "How long a day is."},
        {"night", ATTRIBUTE_FRACTION, .fallback = "0.25", .help = "How much of it is night."}},
     WORLD, TAG_ONCE, IN_REALM},
    {"q:currency", "A money, which is a private field of each hero that only the ledger changes.", NULL, {
        NAME_ATTRIBUTE("The field's name."),
        {"start", INT_FROM(0, MOST_MONEY), .fallback = "0", .help = "What a new hero has."}},
     WORLD, .only = IN_REALM},
    {"q:item", "A thing that a hero can have in its private `bag`. Its other attributes are read "
     "by `item()` and its kin. In a world with no q:item, any name is an item.", NULL, {
        NAME_ATTRIBUTE("Its key in a bag.")},
     WORLD, TAG_OPEN, IN_REALM},
    {"q:chat", "Gives players the command `chat` (channel, text), heard as the event `chat`.", NULL, {
        {"channels", ATTRIBUTE_PLAIN, .fallback = "say:7",
         .help = "`name:tiles`, `party`, or `name` for the whole world, with commas between."},
        {"whisper", ATTRIBUTE_BOOL, .fallback = "false", .help = "Adds `whisper` (to, text)."},
        {"limit", ATTRIBUTE_RATE, .fallback = "3/5s", .help = "How many lines a player may say."},
        {"filter", ATTRIBUTE_PLAIN, .fallback = "moderate",
         .help = "`moderate`, `none`, or a file of words to star, one a line."}},
     WORLD, TAG_ONCE, IN_REALM},
    {"q:party", "Gives players `party-invite` (who), `party-accept` (who) and `party-leave`, and "
     "the public field `party`.", NULL, {
        {"size", INT_FROM(1, 1000), .fallback = "5", .help = "How many one party may have."}},
     WORLD, TAG_ONCE, IN_REALM},
    {"q:trade", "Gives players `trade-offer` (who, gold, items), `trade-accept` (who) and "
     "`trade-cancel` (who).", .inside = WORLD, .flags = TAG_ONCE, .only = IN_REALM},
    {"q:command", "What a player may ask. It runs whole or not at all, and `me` is the player's "
     "entity.", NULL, {
        NAME_ATTRIBUTE("What is sent or typed."),
        {"params", ATTRIBUTE_NAMES, .help = "Its arguments: no other, and none missing."},
        {"limit", ATTRIBUTE_RATE, .help = "How often one player may use it."},
        {"predict", ATTRIBUTE_BOOL, .fallback = "false",
         .help = "Clients may show it at once. It holds q:require tags and one q:move."},
        {"by", ATTRIBUTE_ENUM, .help = "Only an NPC's mind may run it, and `npc` is the NPC.",
         .choices = rules_senders}},
     WORLD, TAG_BLOCK, IN_REALM},
    {"q:view", "What each player is shown. A world with none has the view `world`, of everything.",
     NULL, {
        NAME_ATTRIBUTE("Its key in a tick frame."),
        {"where", ATTRIBUTE_EXPR, .help = "Whether `it` is shown to `me`. With `near(it, me, 9)`, "
         "alone or joined by `and`, only the cells around the player are read."}},
     WORLD, .only = IN_REALM},
    {0},
};
// clang-format on
