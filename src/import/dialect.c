#include "dialect.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- What all have from DikuMUD ---- */

#define TERRAINS "inside city field forest hills mountain water_swim water_noswim"
#define WEAR_FLAGS                                                                                 \
    "take finger neck body head legs feet hands arms shield about waist wrist wield hold"
#define SLOTS                                                                                      \
    "light finger finger neck neck body head legs feet hands arms shield about waist wrist wrist " \
    "wield hold"
#define APPLIES(sixth)                                                                             \
    "none strength dexterity intelligence wisdom constitution " sixth " class level age height "   \
    "weight mana hit move gold experience armor hitroll damroll saves saves saves saves saves"
#define POSITIONS "dead mortal incapacitated stunned sleeping resting sitting fighting standing"
#define SPELLS                                                                                     \
    "? armor teleport bless blindness burning-hands call-lightning charm-person chill-touch "      \
    "clone colour-spray control-weather create-food create-water cure-blindness cure-critical "    \
    "cure-light curse detect-evil detect-invis detect-magic detect-poison dispel-evil earthquake " \
    "enchant-weapon energy-drain fireball harm heal invisibility lightning-bolt locate-object "    \
    "magic-missile poison protection remove-curse sanctuary shocking-grasp sleep giant-strength "  \
    "summon ventriloquate word-of-recall cure-poison detect-hidden"

const char dialect_liquids[] = "water beer wine ale dark-ale whisky lemonade firebreather "
                               "local-specialty slime-mold-juice milk tea coffee blood salt-water "
                               "clear-water";
const char dialect_genders[] = "neuter male female either";

/* ---- CircleMUD and tbaMUD ---- */

static const Direction circle_directions[OLD_DIRECTIONS] = {
    NORTH, EAST, SOUTH, WEST, UP, DOWN, NORTHWEST, NORTHEAST, SOUTHEAST, SOUTHWEST};

#define CIRCLE_AFFECTS                                                                             \
    "blind invisible detect_evil detect_invis detect_magic detect_hidden waterwalk sanctuary - "   \
    "curse infrared poison protect protect_good sleep notrack flying aqua_breath sneak hide - "    \
    "charm"

#define CIRCLE_TABLES                                                                              \
    .is_circle = true, .letters = LOWER_FIRST, .directions = circle_directions,                    \
    .room_flags =                                                                                  \
        "dark death nomob indoors safe silence notrack nomagic tunnel private gods_only "          \
        "house - atrium - - worldmap",                                                             \
    .terrains = TERRAINS " air underwater",                                                        \
    .door_kinds = "- isdoor isdoor,pickproof isdoor,secret isdoor,secret,pickproof",               \
    .exit_flags = "isdoor",                                                                        \
    .item_types = "other light scroll wand staff weapon furniture missile treasure armor potion "  \
                  "clothing other trash trap container note drinkcon key food money pen boat "     \
                  "fountain",                                                                      \
    .item_flags = "glow hum norent nodonate noinvis invis magic nodrop bless antigood antievil "   \
                  "antineutral antimage anticleric antithief antiwarrior nosell quest",            \
    .wear_flags = WEAR_FLAGS, .slots = SLOTS, .applies = APPLIES("charisma"),                      \
    .mob_flags =                                                                                   \
        "special sentinel scavenger - aware aggressive stayarea wimpy aggressive_to_evil "         \
        "aggressive_to_good aggressive_to_neutral memory helper nocharm nosummon "                 \
        "nosleep nobash noblind nokill -",                                                         \
    .positions = POSITIONS,                                                                        \
    .attacks = "hit sting whip slash bite bludgeon crush pound claw maul thrash pierce blast "     \
               "punch stab",                                                                       \
    .spells = SPELLS " animate-dead dispel-good group-armor group-heal group-recall infravision "  \
                     "waterwalk identify fly darkness",                                            \
    .start_room = 3001, .staff_level = 31

const Dialect dialect_circle = {"CircleMUD 3", CIRCLE_TABLES, .affects = CIRCLE_AFFECTS};
const Dialect dialect_tba = {"tbaMUD", CIRCLE_TABLES, .affects = "- " CIRCLE_AFFECTS};

/* ---- Merc and its descendants ---- */

static const Direction merc_directions[OLD_DIRECTIONS] = {
    NORTH, EAST, SOUTH, WEST, UP, DOWN, NORTHEAST, NORTHWEST, SOUTHEAST, SOUTHWEST};

#define MERC_TABLES                                                                                \
    .letters = UPPER_FIRST, .directions = merc_directions,                                         \
    .spells = SPELLS " ? ? ? ? ? ? ? ? identify ? ? fly continual-light know-alignment "           \
                     "dispel-magic ? cure-serious cause-light cause-critical cause-serious "       \
                     "flamestrike stone-skin shield weaken mass-invis acid-blast ? faerie-fire "   \
                     "faerie-fog pass-door ? ? infravision ? ? create-spring refresh change-sex "  \
                     "gate"
#define MERC_ITEM_TYPES(eleventh)                                                                  \
    "other light scroll wand staff weapon missile missile treasure armor potion " eleventh         \
    " furniture trash "                                                                            \
    "? container note drinkcon key food money pen boat corpse corpse fountain pill"
#define MERC_ITEM_FLAGS(fourth)                                                                    \
    "glow hum dark " fourth " evil invis magic nodrop bless antigood antievil antineutral "        \
    "noremove -"
#define MERC_MOB_FLAGS "- sentinel scavenger ? ? aggressive stayarea wimpy pet train practice"
#define MERC_AFFECTS(seventh, fifteenth)                                                           \
    "blind invisible detect_evil detect_invis detect_magic detect_hidden " seventh " sanctuary "   \
    "faerie_fire infrared curse - poison protect " fifteenth " sneak hide sleep charm flying "     \
    "pass_door"
#define MERC_ATTACKS "hit slice stab slash whip claw blast pound crush grep bite pierce suction"

const Dialect dialect_merc = {
    "Merc 2",
    MERC_TABLES,
    .room_flags = "dark ? nomob indoors ? ? ? ? ? private safe solitary petshop norecall",
    .terrains = TERRAINS " water_swim air desert",
    .door_kinds = "- isdoor isdoor,pickproof",
    .exit_flags = "isdoor",
    .item_types = MERC_ITEM_TYPES("clothing"),
    .item_flags = MERC_ITEM_FLAGS("-"),
    .wear_flags = WEAR_FLAGS,
    .slots = SLOTS,
    .applies = APPLIES("sex"),
    .mob_flags = MERC_MOB_FLAGS,
    .affects = MERC_AFFECTS("-", "-"),
    .positions = POSITIONS,
    .attacks = MERC_ATTACKS,
    .start_room = 3001,
    .staff_level = 37,
};

const Dialect dialect_rom = {
    "ROM 2.4",
    MERC_TABLES,
    .room_flags = "dark ? nomob indoors ? ? ? ? ? private safe solitary petshop norecall gods_only "
                  "gods_only heroes_only newbies_only law nowhere",
    .terrains = TERRAINS " water_swim air desert",
    .door_kinds = "- isdoor isdoor,pickproof isdoor,nopassdoor isdoor,nopassdoor,pickproof",
    .exit_flags = "isdoor closed locked ? ? pickproof nopassdoor",
    .item_types = MERC_ITEM_TYPES("clothing") " protect map portal warp_stone room_key gem jewelry "
                                              "jukebox",
    .item_flags = MERC_ITEM_FLAGS("-") " nopurge deathrot visdeath ? nonmetal nolocate meltdrop - "
                                       "sellextract ? burnproof nouncurse",
    .wear_flags = WEAR_FLAGS " nosac float",
    .slots = SLOTS " float",
    .applies = APPLIES("sex"),
    .mob_flags = MERC_MOB_FLAGS " ? ? ? undead ? cleric mage thief warrior noalign nopurge "
                                "outdoors ? indoors ? healer gain - changer",
    .affects = MERC_AFFECTS("detect_good", "protect_good") " haste calm plague weaken infrared "
                                                           "berserk swim regeneration slow",
    .immunities = "summon charm magic weapon blunt pierce slash fire cold electricity acid poison "
                  "drain holy energy mental disease drowning light sound ? ? ? wood silver iron",
    .positions = POSITIONS,
    .attacks =
        MERC_ATTACKS " beating digestion charge slap punch wrath magic divine cleave scratch "
                     "peck peckb chop sting smash shbite flbite frbite acbite chomp drain "
                     "thrust slime shock thwack flame chill",
    .start_room = 3001,
    .staff_level = 52,
};

const Dialect dialect_smaug = {
    "SMAUG",
    MERC_TABLES,
    .room_flags = "dark death nomob indoors house neutral chaotic nomagic tunnel private safe "
                  "solitary petshop norecall donation nodropall silence logspeech nodrop "
                  "clanstoreroom nosummon noastral teleport teleshowdesc nofloor nosupplicate "
                  "arena nomissile noyell noquit prototype dnd - nowhere notrack",
    .terrains = TERRAINS " underwater air desert dunno oceanfloor underground lava swamp",
    .door_kinds = "- isdoor isdoor,pickproof",
    .exit_flags = "isdoor closed locked secret swim pickproof fly climb dig eatkey nopassdoor "
                  "hidden passage portal ? ? can_climb can_enter can_leave auto noflee searchable "
                  "bashed bashproof nomob window can_look isbolt bolted",
    .item_types = MERC_ITEM_TYPES("clothing") " blood bloodstain scraps pipe herbcon herb incense "
                                              "fire book switch lever pullchain button dial rune "
                                              "runepouch match trap map portal paper tinder "
                                              "lockpick spike disease oil fuel puddle journal "
                                              "missileweapon projectile quiver shovel salve cook "
                                              "keyring odor chance piece housekey mix",
    .item_flags = MERC_ITEM_FLAGS("loyal") " antimage antithief antiwarrior anticleric organic "
                                           "metal donation clanobject clancorpse antivampire "
                                           "antidruid hidden poisoned covering deathrot buried "
                                           "prototype nolocate groundrot lootable personal "
                                           "multi_invoke enchanted permanent nofill deathdrop",
    .wear_flags = WEAR_FLAGS " - ears eyes missile back face ankle",
    .slots = SLOTS " hold ears eyes ? about face ankle ankle",
    .applies = APPLIES("sex") " charisma affected resistant immune susceptible weaponspell luck",
    .mob_flags = MERC_MOB_FLAGS " immortal deadly polyself meta_aggr guardian running nowander "
                                "mountable mounted scholar secretive hardhat mobinvis noassist "
                                "autonomous pacifist noattack annoying statshield prototype",
    .affects = MERC_AFFECTS("hold", "-") " floating truesight detect_traps scrying fireshield "
                                         "shockshield ? iceshield possess berserk aqua_breath",
    .immunities = "fire cold electricity energy blunt pierce slash acid poison drain sleep charm "
                  "hold nonmagic plus plus plus plus plus plus magic paralysis",
    .positions = POSITIONS,
    .attacks = MERC_ATTACKS " bolt arrow dart stone pea",
    .start_room = 21001,
    .staff_level = 51,
};

bool dialect_spell(const Dialect *dialect, int64_t number, char name[WORD_SIZE])
{
    static const char high_numbers[] = "200=acid-breath 201=fire-breath 202=frost-breath "
                                       "203=gas-breath 204=lightning-breath 500=chain-lightning "
                                       "501=cure-disease 502=haste 503=plague 504=frenzy";
    char digits[WORD_SIZE];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return terms_get(dialect->spells, number, name) ||
           (!dialect->is_circle && terms_translate(high_numbers, digits, name));
}
