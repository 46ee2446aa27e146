/* Which message comes when, and what it holds. */
#include "hud.h"

#define tells(hud, line, part) assert_has(hud_type(hud, line), part)

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static const char *names_in(const char *heard)
{
    Buf names = {0};
    for (const char *at = heard; *at; at = strchr(at, '\n') + 1)
        buf_format(&names, "%s%.*s", names.length ? " " : "", (int)strcspn(at, " "), at);
    return names.data ? test_keep(names.data) : "";
}

#define sends(heard, names) ck_assert_str_eq(names_in(heard), names)

TEST(a_login_brings_the_snapshot_and_a_pulse_three_messages)
{
    Play *play = manor_new();
    play_set(play, "discord.application", "1234");
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER);
    const char *snapshot = hud_heard(ana);
    sends(snapshot, "Room.Info Room.Players Char.Items.List Char.Info Char.Status Char.Vitals "
                    "Char.Stats Char.Affects.Set Char.Items.List Char.Skills.Groups UL.Info "
                    "UL.Equipment.Set UL.Languages.Set UL.Spells.Set UL.Spells.PreparedSpell "
                    "UL.MartialArt.Active UL.MartialArts.Set UL.Timers External.Discord.Info "
                    "External.Discord.Status");
    assert_has(snapshot, "{'applicationid':'1234','inviteurl':'','gamename':'Loam'}");
    assert_has(snapshot, "'details':'Ana • Adventurer','state':'Exploring The Test',"
                         "'largeimage':['server-icon'],'partysize':1,");
    assert_has(snapshot, "UL.Timers {'roundtime':0,'stun':0,'unconscious':0}");
    assert_has(snapshot, "'right':'none','left':'none'}}");
    sends(hud_wait(ana, 5 * SECOND), "Char.Vitals Char.Stats UL.Timers");
    sends(hud_type(ana, "look"), "");
    sends(hud_type(ana, "get moon"), "");
    sends(hud_type(ana, "northwest"), "Room.WrongDir");
    sends(hud_type(ana, "north"), "Room.Info Room.Players Char.Items.List Char.Vitals");
    manor_free(play);
}

TEST(each_step_of_a_route_is_told)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER);
    ck_assert_int_eq(count_of(hud_type(ana, "1n1e"), "Room.Info"), 2);
    manor_free(play);
}

TEST(one_change_of_things_is_told_by_itself_and_several_by_the_list)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER), *bo = hud_join(play, "Bo", ROLE_PLAYER);
    sends(hud_type(ana, "get sword"), "Char.Items.Remove Char.Items.Add");
    assert_has(hud_heard(bo), "'name':'a sword','attrib':'t'}}");
    tells(ana, "wield sword", "UL.Equipment.Add {'slot':'right','item':'a sword'}");
    assert_has(hud_heard(ana), "'name':'a sword','attrib':'L'}}");
    assert_has(hud_heard(ana), "'right':'a sword'");
    sends(hud_heard(bo), "");
    tells(ana, "remove sword", "UL.Equipment.Remove {'slot':'right','item':'a sword'}");
    hud_type(ana, "get 2 nail");
    assert_has(hud_heard(bo), "'name':'a nail','attrib':'gt','count':3}}");
    hud_type(ana, "get all");
    sends(hud_heard(bo), "Char.Items.List");
    assert_has(hud_heard(bo), "'items':[]");
    manor_free(play);
}

TEST(darkness_hides_the_room_until_a_light_comes)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER), *bo = hud_join(play, "Bo", ROLE_PLAYER);
    const char *dark = hud_type(ana, "down");
    assert_has(dark, "'num':3,'id':'test:cellar','name':'Darkness'");
    assert_has(dark, "'desc':'','details':['dark'],'exits':{},'idexits':{}");
    assert_lacks(dark, "bun");
    hud_type(bo, "get torch");
    hud_type(bo, "down");
    sends(hud_heard(ana), "");
    hud_type(bo, "hold torch");
    sends(hud_heard(ana), "Room.Info Room.AddPlayer Char.Items.Add");
    assert_has(hud_heard(ana), "'name':'The Cellar'");
    hud_type(bo, "up");
    sends(hud_heard(ana), "Room.Info Room.RemovePlayer Char.Items.Remove");
    manor_free(play);
}

TEST(nothing_is_told_of_the_invisible_the_gated_or_to_the_sleeping)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER);
    assert_lacks(hud_heard(ana), "wisp");
    assert_lacks(hud_heard(ana), "vault");
    Hud *bo = hud_join(play, "Bo", ROLE_PLAYER), *cy = hud_join(play, "Cy", ROLE_BUILDER);
    hud_type(cy, "invis");
    ck_assert_str_eq(hud_heard(ana), "Room.RemovePlayer 'Cy'\n");
    hud_type(bo, "get ring");
    tells(bo, "wear ring", "Char.Affects.Add {'id':'invisibility',");
    ck_assert_str_eq(hud_heard(ana), "Room.RemovePlayer 'Bo'\n");
    static const char *const unseen[] = {"north", "south", "title the Unseen"};
    for (size_t i = 0; i < COUNT_OF(unseen); i++) {
        hud_type(bo, unseen[i]);
        sends(hud_heard(ana), "");
        hud_type(cy, unseen[i]);
        sends(hud_heard(ana), "");
    }
    hud_type(cy, "say boo");
    assert_has(hud_heard(ana), "{'channel':'say','talker':'someone','text':'Someone says, ");
    tells(ana, "get token", "'e':'test:vault'");
    hud_type(ana, "get band");
    tells(ana, "wear band", "Room.AddPlayer [{'name':'Bo',");
    assert_has(hud_heard(ana), "a wisp");
    tells(ana, "sleep", "Room.RemovePlayer 'Bo'");
    hud_type(bo, "get sword");
    sends(hud_heard(ana), "");
    manor_free(play);
}

TEST(talk_is_told_as_its_hearer_got_it)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER), *bo = hud_join(play, "Bo", ROLE_BUILDER);
    Hud *cy = hud_join(play, "Cy", ROLE_PLAYER);
    hud_type(ana, "tell bo <red>100%");
    ck_assert_str_eq(hud_heard(bo), "Comm.Channel.Text {'channel':'tell','talker':'Ana',"
                                    "'text':'Ana tells you, \\'<red>100%\\''}\n");
    assert_has(hud_heard(ana), "'text':'You tell Bo, ");
    sends(hud_heard(cy), "");
    tells(bo, "speak elvish", "UL.Languages.Set {'active':'elvish',");
    tells(bo, "say treasure", "treasure");
    assert_has(hud_heard(ana), "Bo says");
    assert_lacks(hud_heard(ana), "treasure");
    hud_type(ana, "ignore cy");
    static const char *const routes[] = {"say hi", "shout hi", "tell ana hi", "chat hi", "smile"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        hud_type(cy, routes[i]);
        sends(hud_heard(ana), "");
    }
    manor_free(play);
}

TEST(spells_styles_and_timers_follow_play)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER);
    tells(ana, "learn ember", "UL.Spells.Set {'circles':['hearth','ember']}");
    tells(ana, "prepare spark", "UL.Spells.PreparedSpell {'spelllongname':'");
    assert_lacks(hud_heard(ana), "'spellshortname':''");
    hud_wait(ana, 3 * SECOND);
    tells(ana, "release", "{'spelllongname':'','spellshortname':''}");
    hud_type(ana, "get tonic");
    tells(ana, "quaff tonic", "Char.Affects.Set {'affects':[{'id':'bless',");
    assert_has(hud_heard(ana), "'harmful':false,'seconds':");
    assert_has(hud_heard(ana), "UL.Timers");
    assert_lacks(hud_heard(ana), "'roundtime':0");
    assert_has(hud_wait(ana, 4 * SECOND), "UL.Timers {'roundtime':0,");
    tells(ana, "learn crane", "Crane']}");
    manor_free(play);
}

TEST(requests_are_answered_only_with_what_can_be_seen)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER), *bo = hud_join(play, "Bo", ROLE_PLAYER);
    const Object *bag = kind_template(play->game->items, "test:bag")->first_instance;
    const char *id = test_format("%d", (int)bag->id);
    hud_type(ana, "get sword");
    hud_type(ana, "put sword bag");
    assert_has(hud_send(bo, "char.items.contents", id), test_format("{'location':'rep%s',", id));
    assert_has(hud_heard(bo), "a sword");
    hud_type(ana, "get bag");
    sends(hud_send(bo, "Char.Items.Contents", id), "");
    sends(hud_send(ana, "Char.Items.Contents", test_format("\"%s\"", id)), "Char.Items.List");
    hud_type(ana, "close bag");
    sends(hud_send(ana, "Char.Items.Contents", id), "");
    static const char *const odd[] = {"", "-1", "{", "\"x\"", "1", "[1]", "1e999"};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        sends(hud_send(ana, "Char.Items.Contents", odd[i]), "");
        sends(hud_send(ana, "Char.Skills.Get", odd[i]), "Char.Skills.Groups");
    }
    assert_has(hud_send(ana, "Char.Items.Inv", ""), "a bag");
    assert_has(hud_send(ana, "Char.Items.Room", ""), "a torch");

    assert_has(hud_send(ana, "Char.Skills.Get", "{\"group\":\"ember\"}"), "'list':[],");
    hud_type(ana, "learn ember");
    assert_has(hud_send(ana, "Char.Skills.Get", "{\"group\":\"ember\"}"), "'list':['Fire Dart'],");
    assert_lacks(hud_heard(ana), "irestorm");
    sends(hud_send(ana, "Char.Skills.Get", "{\"group\":\"ember\",\"name\":\"fire dart\"}"),
          "Char.Skills.Info");
    assert_lacks(hud_heard(ana), "'info':''");
    manor_free(play);
}

TEST(discord_follows_the_clients_packages)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER);
    hud_send(ana, "Core.Supports.Set", "[\"Char 1\"]");
    buf_clear(&ana->heard);
    play_reconnect(ana->seat);
    assert_lacks(hud_heard(ana), "External.Discord.Info");
    sends(hud_send(ana, "Core.Supports.Add", "[\"External.Discord 1\", \"UL 1\"]"),
          "External.Discord.Info External.Discord.Status");
    assert_has(hud_send(ana, "External.Discord.Get", ""), "'largeimage':'server-icon'");
    hud_type(ana, "north");
    tells(ana, "kill ogre", "'state':'Fighting in The Test'");
    manor_free(play);
}

TEST(an_edit_reaches_those_whom_it_concerns)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_PLAYER), *bo = hud_join(play, "Bo", ROLE_PLAYER);
    hud_type(bo, "north");
    hud_type(bo, "look");
    Store *store = play->game->store;
    Value name = value_new_text("New");
    store_begin(store);
    store_template_set(store, ana->seat->character->holder->template, F_NAME, name);
    store_template_set(store, kind_template(play->game->items, "test:bag"), F_NAME, name);
    store_commit(store);
    value_release(name);
    sends(hud_heard(ana), "Room.Info Char.Items.Update");
    sends(hud_heard(bo), "");
    hud_check(ana, "an edit");
    manor_free(play);
}

TEST(a_tile_has_coordinates_and_numbered_neighbours)
{
    Play *play = manor_new();
    Hud *ana = hud_join(play, "Ana", ROLE_BUILDER), *bo = hud_join(play, "Bo", ROLE_BUILDER);
    tells(ana, "goto 2,-3", "'id':'test:2,-3',");
    assert_has(hud_heard(ana), "'coord':{'id':1000,'x':2,'y':-3,'cont':1},'coords':'1000,2,-3,0'}");
    assert_has(hud_heard(ana), "'n':'test:2,-2'");
    assert_lacks(hud_heard(ana), "'desc':''");
    const json_t *info = json_object_get(ana->last, "Room.Info");
    json_int_t north = json_integer_value(json_object_get(json_object_get(info, "exits"), "n"));
    tells(bo, "goto 2,-2", test_format("{'num':%lld,", north));
    tells(bo, "south", "Room.Players [{'name':'Ana',");
    sends(hud_heard(ana), "Room.AddPlayer");
    manor_free(play);
}
