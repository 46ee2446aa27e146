/* What expressions give. */
#include "pen.h"

#include "loam/base/random.h"

#define check_sums(rules, sums) pen_check_sums(rules, sums, COUNT_OF(sums))

TEST(operators_read_as_in_python)
{
    static const Sum sums[] = {
        {"1 + 2 * 3 - 4", "3"},
        {"7 / 2", "3.5"},
        {"me.hp * 2 + me.hp", "90"},
        {"me.hp * 0.5 + me.hp", "45.0"},
        {"me.kind * 2 + me.kind", "'HeroHeroHero'"},
        {"me.hp * 922337203685477580 + me.hp", "the number is too large"},
        {"-7 // 2", "-4"},
        {"-7 % 3", "2"},
        {"7 % -3", "-2"},
        {"7.5 // 2", "3.0"},
        {"-2 ** 2", "-4"},
        {"2 ** 3 ** 2", "512"},
        {"2 ** -1", "0.5"},
        {"true + 1", "2"},
        {"1 == 1.0", "true"},
        {"'1' == 1", "false"},
        {"1 < 2 < 3", "true"},
        {"3 > 2 > 2", "false"},
        {"not 1 in [1]", "false"},
        {"2 not in [1]", "true"},
        {"'at' in 'cat'", "true"},
        {"'a' in {'a': null}", "true"},
        {"0 or '' or 'x'", "'x'"},
        {"1 and [] and 2", "[]"},
        {"1 if 0 else 2 if null else 3", "3"},
        {"true or 1 // 0", "true"},
        {"'a' + 'b' * 2", "'abb'"},
        {"[1] + [2] * 2", "[1,2,2]"},
        {"[1, 2] < [1, 3]", "true"},
        {"{'a': 1, 'b': 2} == {'b': 2, 'a': 1}", "true"},
        {"{'a': 1}.b", "null"},
        {"{'a': {'b': [5, 6]}}.a['b'][-1]", "6"},
        {"'héllo'[1:3]", "'él'"},
        {"[1, 2, 3][::-1]", "[3,2,1]"},
        {"[x * x for x in range(5) if x % 2]", "[1,9]"},
        {"[[y for y in range(x)] for x in [1, 2]]", "[[0],[0,1]]"},
        {"me.at is not None", "true"},
        {"me == 'hero:ana'", "true"},
        {"[me]", "['hero:ana']"},
        {"me.id.hp", "30"},
        {"me['max_hp']", "30"},
        {"9007199254740993 > 9007199254740992.0", "true"},
        {"1 // 0", "division by zero"},
        {"1.5 % 0", "division by zero"},
        {"9223372036854775807 + 1", "the number is too large"},
        {"1e308 * 10", "the number is too large"},
        {"(-9223372036854775807 - 1) // -1", "the number is too large"},
        {"'a' + 1", "cannot work out a text + a whole number"},
        {"me.id < 1", "cannot compare"},
        {"[1][1]", "there is no item 1 among 1"},
        {"first([]).hp", "null has no field \"hp\""},
    };
    check_sums(HERO, sums);
}

TEST(the_standard_library_gives_what_the_manual_says)
{
    static const Sum sums[] = {
        {"[abs(-2), min(3, 1.5), max([1, 9]), clamp(9, 0, 5), sum([1, 2])]", "[2,1.5,9,5,3]"},
        {"[round(2.5), round(3.5), round(2.567, 1), round(1250, -2), floor(-1.5), ceil(1.1)]",
         "[2,4,2.6,1200,-2,2]"},
        {"[sqrt(16), pow(2, 10), int('-3.9'), float('2'), number('x'), number('7')]",
         "[4.0,1024,-3,2.0,null,7]"},
        {"[len('héé'), len([1]), len({}), range(5, 0, -2), reversed('abc')]",
         "[3,1,0,[5,3,1],'cba']"},
        {"sorted([{'n': 2, 'a': 1}, {'n': 1}, {'n': 2, 'a': 0}], 'n')",
         "[{'n':1},{'n':2,'a':1},{'n':2,'a':0}]"},
        {"[sorted(['b', 'a']), last([1, 2]), index([4, 5], 5), index([], 1), count([1, 1.0, 2], "
         "1)]",
         "[['a','b'],2,1,-1,2]"},
        {"[append([1], [2]), without([1, 2, 1], 1), unique([2, 1, 2])]", "[[1,[2]],[2],[2,1]]"},
        {"[any([0, 1]), any([]), all([1, '']), all([])]", "[true,false,false,true]"},
        {"[keys({'a': 1}), values({'a': 1}), get({}, 'a', 7), get([1], 3), get(null, 'a', 0)]",
         "[['a'],[1],7,null,0]"},
        {"[str(1.5), upper('é a'), lower('É'), capitalize('an ox'), strip(' a ')]",
         "['1.5','É A','é','An ox','a']"},
        {"[split(' a  b '), split('a,,b', ','), join([1, 'b'], '-'), '+'.join(['a', 'b']), "
         "join([1, 2])]",
         "[['a','b'],['a','','b'],'1-b','a+b','1, 2']"},
        {"['aXa'.replace('a', 'bb'), startswith('cat', 'ca'), endswith('t', 'cat'), mentions('The "
         "Cat!', 'cat'), mentions('cats', 'cat')]",
         "['bbXbb',true,false,true,false]"},
        {"min([])", "an empty list has no min"},
        {"sqrt(0 - 1)", "no square root"},
        {"int(me.id)", "does not read as a number"},
        {"len(me.hp)", "has no length"},
        {"upper(me.hp)", "upper needs a text, not a whole number"},
        {"split('a', '')", "an empty text"},
        {"range(1, 2, 0)", "a step cannot be 0"},
        {"random(2, 1)", "random needs"},
    };
    check_sums(HERO, sums);
}

TEST(the_worlds_functions_give_what_the_manual_says)
{
    static const Sum sums[] = {
        {"[tile(me), tile('hero:ana'), tile('nobody'), tile({'x': 3, 'y': 4})]",
         "[{'x':1,'y':1},{'x':1,'y':1},null,{'x':3,'y':4}]"},
        {"[ahead(me, 'north'), ahead(me, 'southeast'), ahead(me, 'up'), ahead(me, 7)]",
         "[{'x':1,'y':0},{'x':2,'y':2},null,null]"},
        {"[walkable(me), walkable({'x': 5, 'y': 0}), walkable({'x': -1, 'y': 0}), walkable(null)]",
         "[true,false,false,false]"},
        {"[distance(me, {'x': 4, 'y': 3}), distance(me, null), near(me, 'den', 10), near(me, "
         "'den', 9.9), near(me, me)]",
         "[3,null,true,false,true]"},
        {"[area('den'), in_area(me, 'west'), in_area(me, 'den'), sees(me, 'den'), sees(me, {'x': "
         "4, 'y': 4})]",
         "[{'x':11,'y':2},true,false,false,true]"},
        {"[heroes(), entities('Sage'), len(entities()), entity('sage').mood, entity('x'), "
         "entity(3)]",
         "[['hero:ana'],['sage'],3,'wise',null,null]"},
        {"[nearest(me, 'Sage'), nearest(me, 'Rat'), nearest(me, 'Rat', 99).kind, nearest(me, "
         "'Hero')]",
         "['sage',null,'Rat',null]"},
        {"[tick(), seconds(), daytime(), is_night(), fighting(), in_fight(me)]",
         "[0,0.0,0.0,false,[],false]"},
        {"[chance(0), chance(1), random(4, 4), pick([7]), pick([]), 0 <= random() < 1]",
         "[false,true,4,7,null,true]"},
        {"[balance(me), balance(me, 'gems'), me.gems, has(me, 'axe'), has(me, 'axe', 0), me.bag]",
         "[10,2,2,false,true,{}]"},
        {"[item('axe'), price('axe'), heals('axe'), slot('axe'), bonus('axe', 'attack')]",
         "[{'price':8,'slot':'hand','attack':1.5},8,0,'hand',1.5]"},
        {"[item('x'), price('x'), slot('x'), bonus('axe', 'slot')]", "[null,0,'',0]"},
        {"[party_of(me), party_near(me), quest_goal(me), quest_done(me), quest_level('rats'), "
         "quest_title('rats')]",
         "[['hero:ana'],['hero:ana'],'',false,3,'Rats']"},
    };
    check_sums(HERO "<q:currency name=`gold` start=`10`/><q:currency name=`gems` start=`2`/>"
                    "<q:item name=`axe` price=`8` slot=`hand` attack=`1.5`/><q:clock/>"
                    "<q:npc name=`sage` kind=`Sage` at=`den` mood=`wise`/>"
                    "<q:entity name=`rat` kind=`Rat`/><q:spawn entity=`rat` area=`far`/>"
                    "<q:quest name=`rats` title=`Rats` goal=`kill:Rat:2` level=`3`/>",
               sums);
}

/* Appends a random expression of whole numbers, and returns what it comes to. */
static int64_t add_random_sum(Buf *out, Random *random, int depth)
{
    static const char *const signs[] = {"+", "-", "*", "and", "or", "<", ">=", "!=", "if"};
    int64_t leaf = random_between(random, -3, 3),
            way = random_between(random, 0, COUNT_OF(signs) - 1);
    if (depth == 0) {
        buf_format(out, way < 2 ? "a" : way < 4 ? "me.hp" : "%lld", (long long)leaf);
        return way < 2 ? 2 : way < 4 ? 30 : leaf;
    }
    buf_add(out, leaf == 0 ? "(not (" : "((");
    int64_t a = add_random_sum(out, random, depth - 1);
    buf_format(out, " %s ", signs[way]);
    int64_t b = add_random_sum(out, random, (int)random_between(random, 0, depth - 1)), c = 0;
    if (way == COUNT_OF(signs) - 1) {
        buf_add(out, " else ");
        c = add_random_sum(out, random, depth - 1);
    }
    buf_add(out, "))");
    int64_t results[] = {a + b, a - b,  a * b,  a ? b : a, a ? a : b,
                         a < b, a >= b, a != b, b ? a : c};
    return leaf == 0 ? !results[way] : results[way];
}

TEST(random_expressions_agree_with_c_as_values_and_as_conditions)
{
    enum { COUNT = 300 };
    Random random = {.state = 7};
    Buf rules = {0}, sum = {0};
    int64_t expected[COUNT];
    buf_add(&rules, HERO);
    for (int i = 0; i < COUNT; i++) {
        buf_clear(&sum);
        expected[i] = add_random_sum(&sum, &random, 3);
        buf_format(&rules,
                   "<q:command name=`c%d` params=`a`><q:set name=`held` value=`0`/>"
                   "<q:if condition=`%s`><q:set name=`held` value=`1`/></q:if><q:set name=`a` "
                   "value=`{%s}`/>"
                   "<q:set name=`me.note` value=`{[a + 0, held]}`/></q:command>",
                   i, sum.data, sum.data);
    }
    Pen *pen = pen_new(test_keep(rules.data));
    for (int i = 0; i < COUNT; i++) {
        ck_assert_str_eq(pen_do(pen, test_format("c%d", i), "{'a':2}"), "");
        ck_assert_str_eq(pen_field(pen, pen->ana, "note"),
                         test_format("[%lld,%d]", (long long)expected[i], expected[i] != 0));
    }
    buf_free(&sum);
    pen_free(pen);
}
