#include "village.h"

static const char map[] =
    "<map orientation='orthogonal' width='24' height='5' tilewidth='10' tileheight='10'>\n"
    " <layer name='walls' width='24' height='5'><data encoding='csv'>\n"
    "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,\n"
    "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,\n"
    "1,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,1,\n"
    "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,\n"
    "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>\n"
    " <objectgroup>\n"
    "  <object name='well' type='zone' x='20' y='20' width='10' height='10'/>\n"
    "  <object name='barn' type='zone' x='190' y='10' width='30' height='30'/>\n"
    " </objectgroup>\n"
    "</map>\n";

static const char rules[] =
    "<q:application id='village' type='gameserver'>\n"
    "<q:gameserver name='village' tick='10' players='4' accounts='guest' client='page.q'>\n"
    "<q:map name='green' tiled='village.tmx' walls='walls' />\n"
    "<q:currency name='gold' start='20' />\n"
    "<q:item name='egg' price='3' /> <q:item name='pan' price='7' />\n"
    "<q:chat channels='say:3, party' whisper='true' limit='100/s' /> <q:party /> <q:trade />\n"
    "<q:set name='left' value='0' />\n"
    "<q:entity name='hero' kind='Hero' per-player='true' persist='true' speed='10/s'>\n"
    "  <q:field name='name' value='{account.name}' />\n"
    "  <q:field name='secret' value='' private='true' />\n"
    "</q:entity>\n"
    "<q:entity name='hen' kind='Hen' speed='5/s'>\n"
    "  <q:field name='nest' value='under the cart' private='true' />\n"
    "  <q:brain><q:state name='peck' do='wander' within='1' /></q:brain>\n"
    "  <q:loot><q:drop item='egg' count='1-2' chance='0.8' /><q:drop gold='0-4' /></q:loot>\n"
    "</q:entity>\n"
    "<q:spawn entity='hen' area='barn' count='2' respawn='1s' />\n"
    "<q:view name='around' where='{near(it, me, 4)}' />\n"
    "<q:command name='step' params='dir'>\n"
    "  <q:require condition='{walkable(ahead(me, dir))}' else='A fence.' />\n"
    "  <q:move entity='{me}' to='{ahead(me, dir)}' />\n"
    "</q:command>\n"
    "<q:command name='jump' params='to'><q:move entity='{me}' to='{to}' /></q:command>\n"
    "<q:command name='walk' params='to'><q:travel entity='{me}' to='{to}' /></q:command>\n"
    "<q:command name='hide' params='what'><q:set name='me.secret' value='{what}' /></q:command>\n"
    "<q:command name='wave'><q:emit event='wave' at='{me}' value='{me.name}' /></q:command>\n"
    "<q:command name='ring' params='at'><q:emit event='bell' at='{at}' /></q:command>\n"
    "<q:command name='buy' params='what, n'>\n"
    "  <q:give to='{me}' item='{what}' count='{n}' />\n"
    "  <q:take from='{me}' amount='{price(what) * n}' />\n"
    "</q:command>\n"
    "<q:command name='sell' params='what, n'>\n"
    "  <q:give to='{me}' amount='{price(what) * n}' />\n"
    "  <q:take from='{me}' item='{what}' count='{n}' />\n"
    "</q:command>\n"
    "<q:command name='pay' params='who, n'><q:pay from='{me}' to='{who}' amount='{n}' "
    "/></q:command>\n"
    "<q:command name='dig'>\n"
    "  <q:give to='{me}' amount='{random(1, 5)}' />\n"
    "  <q:require condition='{chance(0.5)}' else='It slips away.' />\n"
    "</q:command>\n"
    "<q:command name='hunt'>\n"
    "  <q:kill entity=\"{nearest(me, 'Hen')}\" by='{me}' />\n"
    "</q:command>\n"
    "<q:on-death kind='Hen'><q:loot of='{it}' to='{killer}' /></q:on-death>\n"
    "<q:on-join><q:if condition='{me.at == null}'><q:move entity='{me}' to='well' /></q:if>\n"
    "</q:on-join>\n"
    "<q:on-leave><q:set name='left' value='{left + 1}' /></q:on-leave>\n"
    "</q:gameserver>\n"
    "</q:application>\n";

const char *village_write(const char *folder, const char *const *changes)
{
    const char *text = rules;
    for (; changes && *changes; changes += 2) {
        assert_has(text, changes[0]);
        const char *found = strstr(text, changes[0]);
        text = test_format("%.*s%s%s", (int)(found - text), text, changes[1],
                           found + strlen(changes[0]));
    }
    test_write(test_format("%s/village.tmx", folder), map);
    return test_write(test_format("%s/village.q", folder), text);
}

Table *village_open(void)
{
    return table_open(.world = village_write("village", NULL));
}
