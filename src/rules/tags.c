/* The tags of both kinds of world. */
#include "reading.h"

#define TOP "q:gameserver q:rules"
#define CONDITION                                                                                  \
    {                                                                                              \
        "condition", ATTRIBUTE_EXPR, .flags = ATTRIBUTE_REQUIRED, .help = "What must hold."        \
    }

/* By Doing. */
static const char *const doings[] = {"stand", "wander", "chase", "flee", NULL};

// clang-format off
const Tag rules_common_tags[] = {
    {"q:every", "Runs on the ticks that its interval divides.", NULL, {
        {"interval", DURATION_OF(1), .flags = ATTRIBUTE_REQUIRED, .help = "How often."}},
     TOP, .flags = TAG_BLOCK},
    {"q:on-join", "Runs when a player comes in. `me` is the player.",
     .inside = TOP, .flags = TAG_BLOCK},
    {"q:on-leave", "Runs when a player leaves, before `me` goes.",
     .inside = TOP, .flags = TAG_BLOCK},
    {"q:function", "Runs inside whatever calls it, and is undone with that.", NULL, {
        NAME_ATTRIBUTE("What expressions and q:call know it by."),
        {"params", ATTRIBUTE_NAMES, .help = "Its parameters."}},
     TOP, .flags = TAG_BLOCK},
    {"q:quest", "A quest that the world may give.", NULL, {
        NAME_ATTRIBUTE("Its id."),
        {"title", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED, .help = "What players read."},
        {"goal", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED,
         .help = "`kill:Kind:n` or `bring:item:n`. In an area, the kind is a mob's id."},
        {"level", INT_FROM(0, INT32_MAX), .fallback = "1", .help = "The level that it asks."},
        {"reward", ATTRIBUTE_PLAIN, .help = "Such as `gold:60, xp:100, item:sword`."}},
     .inside = TOP},
    {"q:state", "What an entity does while its brain is in this state. At each step it works out "
     "its target, tries each q:when, runs its statements, and moves. `it` is the entity.", NULL, {
        NAME_ATTRIBUTE("What the entity's `state` holds."),
        {"initial", ATTRIBUTE_BOOL, .fallback = "false", .help = "It begins here, not in the first."},
        {"do", ATTRIBUTE_ENUM, .fallback = "stand", .help = "How it moves.", .choices = doings},
        {"within", INT_FROM(0, FARTHEST_TILE), .fallback = "5",
         .help = "How far it wanders from where it was made, in tiles or exits."},
        {"target", ATTRIBUTE_EXPR, .help = "Whom it chases. The id is kept in its `target`."},
        {"from", ATTRIBUTE_EXPR, .help = "Whom it flees."},
        {"for", DURATION_OF(1), .help = "How long the state lasts."},
        {"then", ATTRIBUTE_IDENT, .help = "The state after `for`. Without it: the initial one."}},
     "q:brain", .flags = TAG_BLOCK},
    {"q:when", "The first that holds changes the state.", NULL, {
        CONDITION,
        {"become", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED, .help = "The next state."}},
     .inside = "q:state"},

    {"q:set", "At the top of a file, declares a variable that is saved with the world. In a "
     "block, sets a field, such a variable, or else a variable of the block.", NULL, {
        {"name", ATTRIBUTE_PLAIN, .flags = ATTRIBUTE_REQUIRED | ATTRIBUTE_RESULT,
         .help = "Such as `total`, `me.level`, `me.quest.done` or `seen[0]`."},
        {"value", ATTRIBUTE_VALUE, .help = "Without it: null."}},
     TOP, .flags = TAG_STATEMENT},
    {"q:if", "Runs what it holds if the condition does; otherwise its first q:elseif that holds, "
     "or its q:else.", NULL, {CONDITION}, .flags = TAG_BLOCK},
    {"q:elseif", "Runs if it holds, and no condition before it did.", NULL, {CONDITION},
     "q:if", .flags = TAG_BLOCK},
    {"q:else", "Runs if no condition held.", .inside = "q:if", .flags = TAG_BLOCK | TAG_ONCE},
    {"q:loop", "Runs what it holds for each item, or for each whole number.", NULL, {
        {"var", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED | ATTRIBUTE_RESULT,
         .help = "The variable that gets each."},
        {"items", ATTRIBUTE_EXPR, .flags = ATTRIBUTE_EITHER,
         .help = "A list, a record (for its keys) or a text."},
        {"from", ATTRIBUTE_EXPR, 'i', ATTRIBUTE_EITHER, .help = "The first number."},
        {"to", ATTRIBUTE_EXPR, 'i', .help = "The last number, which is included."},
        {"index", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_RESULT,
         .help = "A variable that gets the item's position, from 0."}},
     .flags = TAG_BLOCK},
    {"q:while", "Runs what it holds for as long as the condition does.", NULL, {CONDITION},
     .flags = TAG_BLOCK},
    {"q:break", .help = "Ends the innermost loop."},
    {"q:continue", .help = "Goes on to the innermost loop's next turn."},
    {"q:call", "Runs a function.", .attributes = {
        {"function", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED, .help = "Its name."},
        {"args", ATTRIBUTE_TEXT, .help = "Expressions, with commas between."}}},
    {"q:return", "Ends a function with its value, or ends any other block.", .attributes = {
        {"value", ATTRIBUTE_VALUE, .help = "Without it: null."}}},
    {"q:require", "Unless the condition holds, undoes all that the rule has done, and refuses.",
     .attributes = {
        CONDITION,
        {"else", ATTRIBUTE_TEXT, .fallback = "Not allowed.", .help = "What the player is told."}}},
    {0},
};
// clang-format on
