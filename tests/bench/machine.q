<q:application id="machine" type="gameserver">
<!-- Each command does the same work as the function of its name in machine.lua. -->
<q:gameserver name="machine">
  <q:entity name="hero" kind="Hero" per-player="true" hp="30" attack="5" defense="1" xp="0" />
  <q:entity name="rat" kind="Rat" hp="10" attack="2" defense="0" />
  <q:map name="machine" tiled="machine.tmx" />
  <q:spawn entity="rat" area="field" count="100" />

  <q:command name="sum" params="n">
    <q:set name="total" value="0" />
    <q:loop var="k" from="1" to="{n}"><q:set name="total" value="{total + k}" /></q:loop>
    <q:say text="result {total}" />
  </q:command>

  <q:command name="whole" params="n">
    <q:set name="total" value="0" />
    <q:loop var="k" from="1" to="{n}">
      <q:set name="total" value="{(total + k * 3 - k // 2) % 1000003}" />
    </q:loop>
    <q:say text="result {total}" />
  </q:command>

  <q:command name="fractions" params="n">
    <q:set name="x" value="0.5" />
    <q:loop var="k" from="1" to="{n}"><q:set name="x" value="{x * 0.5 + k / 4}" /></q:loop>
    <q:say text="result {floor(x)}" />
  </q:command>

  <q:command name="branches" params="n">
    <q:set name="total" value="0" />
    <q:loop var="k" from="1" to="{n}">
      <q:if condition="{k % 3 == 0 and k > 10}">
        <q:set name="total" value="{total + 2}" />
        <q:else><q:set name="total" value="{total - 1}" /></q:else>
      </q:if>
    </q:loop>
    <q:say text="result {total}" />
  </q:command>

  <q:command name="reads" params="n">
    <q:set name="total" value="0" />
    <q:loop var="k" from="1" to="{n}">
      <q:set name="total" value="{total + me.hp + me.attack - me.defense}" />
    </q:loop>
    <q:say text="result {total}" />
  </q:command>

  <q:command name="writes" params="n">
    <q:set name="me.xp" value="0" />
    <q:loop var="k" from="1" to="{n}"><q:set name="me.xp" value="{me.xp + me.attack}" /></q:loop>
    <q:say text="result {me.xp}" />
  </q:command>

  <q:command name="herd" params="n">
    <q:set name="total" value="0" />
    <q:set name="rats" value="{entities('Rat')}" />
    <q:loop var="k" from="1" to="{n // 100}">
      <q:loop var="rat" items="{rats}"><q:set name="total" value="{total + rat.hp + rat.attack}" /></q:loop>
    </q:loop>
    <q:say text="result {total}" />
  </q:command>

  <q:command name="records" params="n">
    <q:set name="total" value="0" />
    <q:set name="box" value="{ {'left': n, 'top': 2, 'width': 3, 'height': 4} }" />
    <q:loop var="k" from="1" to="{n}">
      <q:set name="total" value="{total + box.width * box.height}" />
    </q:loop>
    <q:say text="result {total}" />
  </q:command>

  <q:function name="blow" params="a, b"><q:return value="{a + b}" /></q:function>
  <q:command name="calls" params="n">
    <q:set name="total" value="0" />
    <q:loop var="k" from="1" to="{n}"><q:set name="total" value="{blow(total, k)}" /></q:loop>
    <q:say text="result {total}" />
  </q:command>
</q:gameserver>
</q:application>
