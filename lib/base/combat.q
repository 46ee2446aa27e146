<q:rules area="loam-combat">
  <!-- The brain of every mob that has none of its own. It takes a step every two seconds while it
       has anything to do. Distances are in units: a tile is 50 and an exit 200, so 10 means the
       same place. The numbers in the comments are those of the rules in the manual. -->
  <q:brain name="stock">
    <q:state name="idle" initial="true">
      <q:when condition="{hated(it, 1000) != null}" become="aggro" />
      <!-- 1: an enemy is near. 8: a friend has turned on someone. -->
      <q:set name="foe" value="{enemy(it, 100) or friends_foe(it)}" />
      <q:if condition="{foe != null}">
        <q:hate who="{foe}" />
        <q:return />
      </q:if>
      <!-- 7: left alone, it heals. -->
      <q:if condition="{health(it) < 100 and not watched(it, 100)}"><q:regenerate /></q:if>
      <q:go-home as="homing" />
      <q:if condition="{homing}"><q:return /></q:if>
      <q:if condition="{it.scavenger and chance(0.2)}">
        <q:call function="pocket" args="{it}, {prize(it)}" />
      </q:if>
      <q:if condition="{it.habits}">
        <q:call function="idle_habits" args="{it}" />
      </q:if>
      <q:if condition="{hated(it, 10) == null and chance(0.1)}"><q:stray /></q:if>
    </q:state>

    <q:state name="aggro">
      <!-- 6: nobody is left to hate. -->
      <q:when condition="{hated(it, 1000) == null}" become="idle" />
      <q:when condition="{health(it) < (it.wimpy or 0)}" become="scared" />
      <!-- 3: one who is nearly dead comes first. 4: otherwise the most hated. -->
      <q:set name="foe" value="{hated(it, 10, 20) or hated(it, 10)}" />
      <q:if condition="{foe != null}">
        <q:attack who="{foe}" as="could" />
        <q:if condition="{not could}">
          <q:forget who="{foe}" />
          <q:elseif condition="{it.habits}">
            <q:call function="fighting_habits" args="{it}, {foe}" />
          </q:elseif>
        </q:if>
        <q:return />
      </q:if>
      <!-- 2: it gives chase, and gives up on whoever it cannot reach. -->
      <q:pursue who="{hated(it, 500)}" as="could" />
      <q:if condition="{not could}"><q:forget who="{hated(it, 1000)}" /></q:if>
    </q:state>

    <q:state name="scared">
      <q:when condition="{hated(it, 1000) == null}" become="idle" />
      <q:when condition="{health(it) >= (it.wimpy or 0)}" become="aggro" />
      <!-- 5: it runs, from the nearest danger first. Cornered, it fights. -->
      <q:retreat from="{hated(it, 10) or hated(it, 1000)}" as="could" />
      <q:if condition="{not could}"><q:attack who="{hated(it, 10)}" /></q:if>
    </q:state>
  </q:brain>

  <q:function name="pocket" params="mob, thing">
    <q:if condition="{thing != null}"><q:do by="{mob}" line="get {thing}" /></q:if>
  </q:function>

  <q:function name="idle_habits" params="mob">
    <q:if condition="{'guard' in mob.habits}">
      <q:attack by="{mob}" who="{troublemaker(mob)}" />
    </q:if>
    <q:if condition="{'janitor' in mob.habits and chance(0.3)}">
      <q:call function="pocket" args="{mob}, {litter(mob)}" />
    </q:if>
    <q:if condition="{'fido' in mob.habits and chance(0.2)}">
      <q:devour by="{mob}" corpse="{carrion(mob)}" />
    </q:if>
    <q:if condition="{'thief' in mob.habits and players(mob) and chance(0.05)}">
      <q:steal by="{mob}" from="{pick(players(mob))}" />
    </q:if>
    <q:if condition="{'healer' in mob.habits and players(mob) and chance(0.2)}">
      <q:set name="patient" value="{pick(players(mob))}" />
      <q:if condition="{patient.level <= 10 and standing(patient, mob.faction or '') >= 0}">
        <q:if condition="{affected(patient, 'poison')}">
          <q:cast by="{mob}" spell="cure-poison" at="{patient}" />
          <q:elseif condition="{health(patient) < 100}">
            <q:cast by="{mob}" spell="mend-light" at="{patient}" />
          </q:elseif>
          <q:elseif condition="{not affected(patient, 'bless')}">
            <q:cast by="{mob}" spell="bless" at="{patient}" />
          </q:elseif>
        </q:if>
      </q:if>
    </q:if>
  </q:function>

  <!-- One of the spells, each listed with the level that it needs. -->
  <q:function name="cast_one_of" params="mob, spells">
    <q:cast by="{mob}" spell="{pick([spell[0] for spell in spells if spell[1] <= mob.level])}" />
  </q:function>

  <q:function name="fighting_habits" params="mob, foe">
    <q:if condition="{not chance(0.25)}"><q:return /></q:if>
    <q:set name="habit" value="{pick(mob.habits)}" />
    <q:if condition="{habit == 'mage'}">
      <q:call function="cast_one_of"
              args="{mob}, {[['magic-missile', 0], ['chill-touch', 5], ['blindness', 9], ['lightning', 13], ['fireball', 18]]}" />
      <q:elseif condition="{habit == 'cleric' and health(mob) < 50}">
        <q:call function="cast_one_of" args="{mob}, {[['mend-light', 0], ['mend-serious', 8]]}" />
      </q:elseif>
      <q:elseif condition="{habit == 'cleric'}">
        <q:call function="cast_one_of"
                args="{mob}, {[['smite', 0], ['curse', 9], ['dispel', 14], ['earthquake', 18]]}" />
      </q:elseif>
      <q:elseif condition="{habit == 'undead'}">
        <q:call function="cast_one_of"
                args="{mob}, {[['chill-touch', 0], ['weakness', 4], ['curse', 9], ['drain', 15]]}" />
      </q:elseif>
      <q:elseif condition="{habit == 'poisoner' and not affected(foe, 'poison')}">
        <q:affect entity="{foe}" affect="poison" for="30s" />
      </q:elseif>
      <q:elseif condition="{habit == 'caster' and mob.spells}">
        <q:cast by="{mob}" spell="{pick(mob.spells)}" />
      </q:elseif>
    </q:if>
  </q:function>
</q:rules>
