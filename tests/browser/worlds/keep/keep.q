<q:application id="keep-server" type="gameserver">
<q:gameserver name="keep" tick="10" players="10">
<q:map name="keep" tiled="keep.tmx" />
<q:currency name="gold" start="10" />
<q:chat channels="say:7" />
<q:entity name="hero" kind="Hero" per-player="true" persist="true" speed="5/s" hp="30">
  <q:field name="name" value="{account.name}" />
  <q:field name="rooted" value="{false}" private="true" />
</q:entity>
<q:entity name="rat" kind="Rat" hp="10" />
<q:entity name="wolf" kind="Wolf" speed="4/s" hp="10">
  <q:brain><q:state name="roam" initial="true" do="chase" target="{nearest(it, 'Hero', 20)}" for="1s" then="shy" />
    <q:state name="shy" do="flee" from="{nearest(it, 'Hero', 20)}" for="1s" then="roam" /></q:brain>
</q:entity>
<q:spawn entity="rat" area="corner" count="1" />
<q:view name="around" where="{near(it, me, 9)}" />
<q:command name="step" params="dir" predict="true">
  <q:require condition="{walkable(ahead(me, dir))}" else="A wall." />
  <q:require condition="{not me.rooted}" else="You are rooted." />
  <q:move entity="{me}" to="{ahead(me, dir)}" />
</q:command>
<q:command name="root"><q:set name="me.rooted" value="{not me.rooted}" /></q:command>
<q:command name="poke" params="who">
  <q:set name="it" value="{entity(who)}" />
  <q:set name="it.hp" value="{it.hp - 3}" />
  <q:emit event="hit" at="{it}" value="{3}" />
</q:command>
<q:command name="howl"><q:spawn entity="wolf" area="court" count="215" /></q:command>
<q:on-join><q:if condition="{me.at == null}"><q:move entity="{me}" to="gate" /></q:if></q:on-join>
</q:gameserver>
</q:application>
