/* Every function and statement of the reference, given whatever a careless rule could give it. */
#include "pen.h"

#include "loam/base/log.h"

enum { TRIES = 25 };

#define PLAIN_VALUES                                                                               \
    "null, true, -1, 0, 2, 0.5, 9223372036854775807, -9223372036854775807 - 1, -1e300, '', "       \
    "'north', "                                                                                    \
    "'rat', 'é,', [], [1, 'a'], [me, me], {'x': 2147483647, 'y': -2147483648}, me, me.id"

typedef struct {
    Buf rules;
    int count;
} Trials;

/* Each is a command, which draws its values from the list `odd`. */
static void add_trial(Trials *trials, const char *setup, const char *statement)
{
    buf_format(&trials->rules, "<q:command name=`t%d`>%s%s</q:command>\n", trials->count++, setup,
               statement);
}

static void add_function(Trials *trials, const char *setup, const char *row)
{
    Buf call = {0};
    size_t length = strcspn(row, "(");
    buf_format(&call, "<q:return value=`{%.*s(", (int)length, row);
    for (const char *at = row + length; *at != ')' && at[1] != ')'; at += 1 + strcspn(at + 1, ",)"))
        buf_add(&call, "pick(odd), ");
    buf_add(&call, ")}`/>");
    add_trial(trials, setup, call.data);
    buf_free(&call);
}

static void add_functions(Trials *trials, const char *setup, const char *other_world)
{
    const char *at = strstr(test_read("docs/rules.md"), "\n### Functions");
    while ((at = strstr(at + 1, "\n| `")))
        if (strncmp(strstr(at, ")` | ") + 5, other_world, strlen(other_world)) != 0)
            add_function(trials, setup, at + 4);
    ck_assert_int_gt(trials->count, 70);
}

/* In each, a ? is an odd value. */
static void add_statements(Trials *trials, const char *setup, const char *const *statements)
{
    for (; *statements; statements++) {
        Buf text = {0};
        buf_add(&text, "<q:");
        for (const char *at = *statements; *at; at++)
            buf_add(&text, *at == '?' ? "`{pick(odd)}`" : (char[]){*at, 0});
        buf_add(&text, "/>");
        for (int again = 0; again < 6; again++)
            add_trial(trials, setup, text.data);
        buf_free(&text);
    }
}

static const char *const common[] = {"give to=? item=? count=?",
                                     "give to=? amount=?",
                                     "take from=? item=?",
                                     "pay from=? to=? amount=?",
                                     "move entity=? to=?",
                                     "travel entity=? to=?",
                                     "kill entity=? by=?",
                                     "reward to=? quest=?",
                                     "set name=`pick(odd)[pick(odd)]` value=?",
                                     "set name=`pick(odd).target` value=?",
                                     "loop var=`k` items=?",
                                     NULL};

TEST(odd_values_never_harm_a_rule_world)
{
    static const char *const own[] = {"emit event=`e` value=? at=? to=?", "say to=? text=?",
                                      "loot of=? to=?", "ask npc=? text=?", NULL};
    const char *setup =
        "<q:spawn entity=`rat` area=`far`/><q:set name=`gone` value=`{nearest(me, 'Rat', 999)}`/>"
        "<q:if condition=`gone`><q:kill entity=`{gone}`/></q:if>"
        "<q:set name=`odd` value=`{[" PLAIN_VALUES
        ", 'den', 'axe', 'sage', gone, entity('sage'), tile(me)]}`/>";
    Trials trials = {0};
    buf_add(&trials.rules,
            HERO "<q:currency name=`gold` start=`9`/><q:item name=`axe`/><q:party/><q:npc "
                 "name=`sage` kind=`Sage` at=`den`/>"
                 "<q:entity name=`rat` kind=`Rat`><q:loot><q:drop gold=`1`/></q:loot></q:entity>"
                 "<q:quest name=`rat` title=`R` goal=`kill:Rat:1` reward=`gold:1`/>");
    add_functions(&trials, setup, "areas");
    add_statements(&trials, setup, common);
    add_statements(&trials, setup, own);
    Pen *pen = pen_new(test_keep(trials.rules.data));
    int done = 0;
    for (int i = 0; i < trials.count * TRIES; i++) {
        done += !*pen_do(pen, test_format("t%d", i % trials.count), NULL);
        pen_wait(pen, 1);
    }
    ck_assert_int_gt(done, trials.count * TRIES / 5);
    int64_t held = 0;
    contents_each (entity, pen->realm->world->map)
        held += object_int(entity, F_GOLD);
    ck_assert_int_eq(ledger_balance(pen->realm->world, "gold"), held);
    pen_free(pen);
}

TEST(odd_values_never_harm_a_world_of_areas)
{
    static const char *const own[] = {"say text=? by=?",
                                      "emote text=? by=?",
                                      "echo text=? at=? except=?",
                                      "do line=? by=?",
                                      "load item=`hat` into=? count=? slot=`head`",
                                      "load mob=? into=?",
                                      "remove entity=?",
                                      "door direction=? room=? state=`open`",
                                      "harm entity=? amount=? by=?",
                                      "heal entity=? amount=?",
                                      "affect entity=? affect=`flight` for=`1s`",
                                      "cast spell=`spark` at=? by=?",
                                      "assign to=? quest=?",
                                      "grant to=? experience=? fame=? deed=`d`",
                                      "wait seconds=?",
                                      "set name=`pick(odd).name` value=?",
                                      "set name=`pick(odd).vitality` value=?",
                                      "set name=`pick(odd).level` value=?",
                                      NULL};
    const char *setup =
        "<q:load mob=`guard` as=`gone`/><q:remove entity=`{gone}`/>"
        "<q:set name=`odd` value=`{[" PLAIN_VALUES ", 'shed', 'hat', gone, room(me), room('yard'), "
        "first(mobs(me)), first(items(me)), last(items(me)), first(contents(me))]}`/>";
    Trials trials = {0};
    buf_add(
        &trials.rules,
        "<q:quest name=`rat` title=`R` goal=`kill:rat:1`/><q:command name=`stock`><q:move "
        "entity=`{me}` to=`gate`/>"
        "<q:load item=`hat` into=`{me}`/><q:load item=`bell`/><q:load mob=`guard`/></q:command>");
    add_functions(&trials, setup, "rule worlds");
    add_statements(&trials, setup, common);
    add_statements(&trials, setup, own);
    log_set_level(LOG_ERROR);
    Play *play = town_new(test_keep(trials.rules.data));
    Seat *ana = play_join(play, "Ana");
    for (int i = 0; i < trials.count * TRIES; i++) {
        if (i % trials.count == 0)
            play_type(ana, "stock");
        play_type(ana, test_format("t%d", i % trials.count));
        play_wait(play, TICK_MILLIS);
    }
    play_type(ana, "stock");
    shows(ana, "look", "[Exits: north]");
    play_free(play);
}
