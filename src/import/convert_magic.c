/* Loam's nearest word for each old spell, affect and kind of blow. */
#include "convert.h"

#include "loam/base/text.h"

bool convert_spell(const char *name, char spell[WORD_SIZE])
{
    static const char pairs[] =
        "armor=armour group-armor=armour shield=armour stone-skin=stoneskin bless=bless "
        "frenzy=bless sanctuary=sanctuary protection=ward protection-evil=ward "
        "protection-from-evil=ward protection-good=ward giant-strength=strength strength=strength "
        "kindred-strength=strength haste=haste slow=slow fly=flight float=flight "
        "waterwalk=water-walk aqua-breath=water-breath breathe-water=water-breath "
        "invisibility=invisibility invis=invisibility mass-invis=invisibility "
        "detect-invis=true-sight detect-invisibility=true-sight detect-hidden=true-sight "
        "sense-life=true-sight true-sight=true-sight infravision=night-sight "
        "continual-light=glow identify=identify teleport=teleport summon=summon "
        "word-of-recall=recall group-recall=recall "
        "cure-light=mend-light cure-serious=mend-serious cure-critical=mend-serious "
        "cure-critic=mend-serious heal=heal group-heal=heal mass-healing=heal refresh=refresh "
        "cure-poison=cure-poison remove-poison=cure-poison cure-disease=cure-poison "
        "cure-blindness=cure-blindness cure-blind=cure-blindness remove-curse=remove-curse "
        "dispel-magic=dispel cancellation=dispel "
        "blindness=blindness curse=curse poison=poison plague=poison sleep=slumber weaken=weakness "
        "magic-missile=magic-missile burning-hands=fire-dart fireball=fireball "
        "flamestrike=fireball demonfire=fireball colour-spray=frost-lance color-spray=frost-lance "
        "chill-touch=chill-touch shocking-grasp=shock lightning-bolt=lightning "
        "call-lightning=lightning chain-lightning=lightning earthquake=earthquake "
        "energy-drain=drain cause-light=magic-missile cause-serious=smite cause-critical=smite "
        "harm=smite dispel-evil=smite dispel-good=smite acid-blast=acid-breath "
        "acid-breath=acid-breath fire-breath=fire-breath frost-breath=frost-breath "
        "gas-breath=gas-breath lightning-breath=lightning-breath";
    return terms_translate(pairs, name, spell);
}

bool convert_affect(const char *name, char affect[WORD_SIZE])
{
    static const char pairs[] =
        "blind=blindness invisible=invisibility detect_invis=true-sight truesight=true-sight "
        "sanctuary=sanctuary infrared=night-sight curse=curse poison=poison protect=ward "
        "protect_good=ward flying=flight floating=water-walk waterwalk=water-walk swim=water-walk "
        "aqua_breath=water-breath haste=haste slow=slow weaken=weakness regeneration=regeneration";
    return terms_translate(pairs, name, affect);
}

void convert_affects(Draft *draft, DraftRecord *record)
{
    char name[WORD_SIZE], affect[WORD_SIZE];
    for (const char *rest = buf_text(&record->affects); text_next_word(&rest, name, sizeof name);) {
        /* The old servers' poison does its harm only while a spell of it lasts. */
        if (convert_affect(name, affect) && strcmp(name, "poison") != 0)
            convert_add_word(record->fields, "affects", affect);
        else
            report_tally(&draft->report, record->origin, "Affect: %s", name);
    }
}

void convert_attack(DraftRecord *record, const char *name)
{
    static const char same[] = "sting whip slash bite bludgeon crush pound claw maul thrash pierce "
                               "blast punch stab slice cleave peck kick gore burn";
    static const char nearest[] =
        "beating=pound charge=gore slap=punch wrath=blast magic=blast divine=blast scratch=claw "
        "peckb=peck chop=cleave smash=crush shbite=bite flbite=bite frbite=bite acbite=bite "
        "chomp=bite thrust=stab shock=blast thwack=pound flame=burn digestion=burn bolt=pierce "
        "arrow=pierce dart=pierce stone=pound";
    char attack[WORD_SIZE];
    if (terms_get(same, terms_find(same, name), attack) || terms_translate(nearest, name, attack))
        convert_set_word(record->fields, "attack", attack);
}
