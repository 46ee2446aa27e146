/* The stock phrases for each terrain: its ground, its details, and how it looks from afar. With
 * five or more of a sort, neighbouring tiles hardly ever get the same one. */
#include "internal.h"

// clang-format off
const char *const ground_words[GROUND_COUNT][GROUND_WORD_SORTS] = {
[GROUND_DEEP_WATER] = {
    "Deep water {heaves|rolls|swells} on every side, with no bottom to be found.\n"
    "A long, slow swell {lifts you and lets you down|passes under you} and goes on its way.\n"
    "The water here is {dark and very deep|cold, and a long way deep}.\n"
    "Short waves {slap and jostle|run in ranks}, each much like the last.\n"
    "A current {draws steadily|tugs} from somewhere below.\n"
    "[light] The water {shades from green to black|goes down blue, then black,} beneath you.\n"
    "The surface {lies slack and oily|is ruffled and restless} over the deep.\n"
    "Spray {blows off|is torn from} the crests of the waves.\n",

    "A {raft of weed|bleached branch|line of foam} drifts past.\n"
    "[light dry] {A gull rides|Two dark birds ride} the swell, heedless of you.\n"
    "Something large {turns over|moves} below, and is gone.\n"
    "[light] Small fish {scatter|flash and turn} just under the surface.\n"
    "[night] The water breaks in {faint green sparks|pale streaks} around you.\n"
    "[cold] Plates of ice {knock together|turn slowly} in the swell.\n"
    "There is no sound but the water's own.\n",

    "Deep water {opens out|begins|lies} $where.\n"
    "$where the water {darkens|turns deep}.\n"
    "[light] Open water {stretches away|spreads} $where.\n"
    "A heavy swell {rolls|is running} $where.\n"
    "The bottom {falls away|drops off} $where.\n"},
[GROUND_WATER] = {
    "You {wade|stand} in water {up to the knees|up to the thighs}, over rippled sand.\n"
    "{Shallow|Clear, shallow} water {swirls|tugs} about your legs.\n"
    "The bottom here is {soft silt|loose gravel}, and each step clouds the water.\n"
    "{Weed|Eelgrass} {trails|streams} in the shallows and {winds about|catches at} your ankles.\n"
    "Small waves {lap|run past} at your waist over a bed of {smooth stones|broken shell}.\n"
    "A {bar of sand|ridge of shingle} brings the water down to your shins.\n"
    "The shallows {stretch on|lie flat and wide}, {firm|uneven} underfoot.\n",

    "[light] {Minnows|Tiny fish} {dart from|nose at} your shadow.\n"
    "[light dry] A heron {stands motionless|stalks, one slow step at a time,} a little way off.\n"
    "Something {scuttles|wriggles} out from under your foot.\n"
    "[cold] The cold of the water {aches in your bones|numbs your feet}.\n"
    "[light clear] Nets of sunlight {waver|slide} over the bottom.\n"
    "[night] Ripples {spread from you|run away} into the dark.\n"
    "A {waterlogged branch|scum of foam} {nudges past|turns in an eddy}.\n",

    "Water {laps|lies} $where.\n"
    "[light] Shallow water {glints|shines|gleams} $where.\n"
    "$where the shallows begin.\n"
    "You can hear water {lapping|moving} $where.\n"
    "The water's edge is $where.\n"},
[GROUND_BEACH] = {
    "{Pale|Coarse} sand {gives|slides} under your feet.\n"
    "A bank of shingle {rattles|shifts} at every step.\n"
    "The sand here is {firm and ribbed|hard and damp} where the water has been.\n"
    "You {follow|cross} a line of {dried weed and driftwood|wrack and broken shells}.\n"
    "Low dunes {rise|hump} here, {bound|tufted} with sharp grass.\n"
    "Flat rocks {break through|lie half buried in} the sand, with pools among them.\n"
    "The shore is a {narrow|gentle} slope of {grit and pebbles|fine grey sand}.\n",

    "[light] {Waders run|A few small birds run} along the wet margin, {piping|probing}.\n"
    "A {bleached log|length of rotten rope} lies where the water left it.\n"
    "The air smells of {weed and wet stone|cold water}.\n"
    "[cold] A rind of ice marks the highest reach of the water.\n"
    "[warm light] Sandhoppers {spring up|scatter} as you pass.\n"
    "Bird tracks {stitch|wander over} the sand.\n",

    "A {strip of sand|pale beach} {lies|runs} $where.\n"
    "$where {is|lies} a shore of {sand|shingle}.\n"
    "The shore {curves past|lies} $where.\n"
    "[light] Sand shows {pale|white} $where.\n"
    "A bank of shingle {rises|lies} $where.\n"},
[GROUND_MARSH] = {
    "The ground {quakes|sags} underfoot, and {brown|black} water wells into your prints.\n"
    "You {pick your way|step} from one tussock to the next, over standing water.\n"
    "Reeds {stand head-high|crowd close} here, {hissing|rattling} together.\n"
    "Mud {sucks at your boots|takes you to the shin} and is slow to let go.\n"
    "{Still|Scummed} pools lie {among|between} clumps of {sedge|rush}.\n"
    "A mat of moss {hides|floats on} who knows what depth of mire.\n"
    "{Dead|Drowned} {alders|willows} {lean|stand} in the sodden ground.\n",

    "[warm] {Midges hang|Gnats dance} in a cloud about your head.\n"
    "Bubbles {rise|break} in the mud, with a smell of {rot|bad eggs}.\n"
    "[warm night dusk] Frogs {are loud|creak} on every side.\n"
    "[light] A snipe {bursts up|starts from your feet} and zigzags away.\n"
    "[night dry] A pale light {wavers|hovers} over the mire, and goes out.\n"
    "[cold] Thin ice {cracks|splinters} between the stems.\n"
    "Something {slips|plops} into the water behind you.\n"
    "[spring light] Marsh marigolds {burn yellow|are out} along the ditches.\n",

    "The ground {turns to marsh|grows boggy} $where.\n"
    "Reed beds {spread|begin} $where.\n"
    "$where {lies|stretches} a marsh.\n"
    "A smell of {mud|stagnant water} comes from the marsh $where.\n"
    "[light] Pools {glint|show} among the rushes $where.\n"},
[GROUND_FIELD] = {
    "{Long|Rough|Knee-high} grass {runs on|stretches away} over {open|gently rolling} ground.\n"
    "The turf here is {short and springy|cropped close}, and easy walking.\n"
    "You {cross|come to} a shallow {hollow|dip} where the grass grows {thick and dark|rank}.\n"
    "{Thistles|Docks|Clumps of nettle} stand {here and there|in patches} among the grasses.\n"
    "The ground swells into a low {rise|bank}, {thinly|sparsely} grassed.\n"
    "A {sheep track|hare's run|faint trail} {wanders|threads} through the grass and {fades out|loses itself}.\n"
    "{Grey stones|Flints|Lichened boulders} {lie scattered in|poke through} the turf.\n"
    "{Coarse|Wiry} tussocks make the {going|ground} uneven here.\n"
    "A lone {hawthorn|crab apple|rowan} {leans|stands} in the open, shaped by the wind.\n"
    "Wind {moves|runs} through the grass in long {waves|ripples}.\n"
    "{Gorse|Bramble|Broom} has {taken hold|spread} here, in low, {scattered|ragged} clumps.\n"
    "The land lies {flat and open|wide and level}, with {nothing taller than a thistle|little to break the wind}.\n"
    "{Old anthills|Molehills} {dot|pock} a stretch of {thin|mossy} pasture.\n",

    "[light dry spring summer] A lark {sings somewhere overhead|goes up, singing}.\n"
    "[spring light] {Cowslips|Daisies|Buttercups} {are out|have opened} among the new blades.\n"
    "[light] A {hare|rabbit} {breaks from cover|starts up} and {is gone|bolts}.\n"
    "[summer warm] {Grasshoppers|Crickets} {rasp|chirr}, and fall silent as you pass.\n"
    "[autumn] The seed heads have {dried to|turned} the colour of straw.\n"
    "[light dry] A {kestrel hangs|buzzard circles} {overhead|on the wind}.\n"
    "[winter] Last year's stalks {lie flattened and grey|stand brittle and pale}.\n"
    "The air smells of {bruised grass|earth|wild thyme}.\n"
    "[night] Something small {rustles|hurries} away through the grass.\n"
    "[cold dry] Frost {crunches underfoot|whitens every blade}.\n"
    "[night dry] An owl {drifts|passes} low over the ground, without a sound.\n"
    "[dawn dry warm] Dew {soaks your legs|hangs on every stem}.\n"
    "[light warm dry spring summer] {Bees work|A butterfly wanders} over the clover.\n"
    "The {bones|picked bones} of some {small animal|old ewe} lie in the grass.\n"
    "[light] {Rooks|Starlings|Lapwings} {rise, wheel,|lift} and settle again further off.\n"
    "[autumn dry] Threads of gossamer {trail from|are strung between} the stalks.\n"
    "[wet] The wet grass {clings to|drags at} your legs.\n"
    "A ring of {darker grass|blackened stones} shows where someone once {camped|lit a fire}.\n",

    "Open grassland {begins|lies|spreads} $where.\n"
    "$where the land {opens into grass|turns to meadow}.\n"
    "There is open ground $where.\n"
    "[light] Grass {shows green|ripples} $where.\n"
    "{Meadows|Rough pastures} {lie|stretch away} $where.\n"},
[GROUND_DESERT] = {
    "Sand {lies|is heaped} in long ridges, {sharp-edged|rippled} by the wind.\n"
    "The ground is {baked hard|a pan of dry clay}, and cracked into plates.\n"
    "You {trudge|labour} through {soft|loose} sand that {fills|swallows} each footprint.\n"
    "{Gravel|Black stone}, polished by blown sand, {covers|paves} the waste.\n"
    "A few {thorn bushes|grey shrubs} {cling|hold on} along a dry watercourse.\n"
    "A crust of salt {breaks|crunches} under your feet.\n"
    "Wind-carved rocks {stand|jut} out of the {sand|drifts}.\n",

    "[light warm] A lizard {flicks|darts} under a stone.\n"
    "[day hot] The distance {shakes|swims} with heat.\n"
    "The {bones|ribs} of some beast {stick out of|lie bleaching in} the sand.\n"
    "[night] The day's heat is {draining|going} out of the ground.\n"
    "Grit {works between your teeth|hisses along the ground}.\n"
    "A snake has left its {looping|sidelong} track here.\n"
    "[light dry] A vulture {turns|hangs} very high up.\n",

    "Desert {begins|stretches away} $where.\n"
    "$where the land {dries to sand|turns barren}.\n"
    "[light] {Dunes|Bare sands} {show yellow|lie} $where.\n"
    "A dry wind comes off the sands $where.\n"
    "Nothing grows on the waste $where.\n"},
[GROUND_TUNDRA] = {
    "{Moss and lichen cover|Low, grey heath covers} ground that never thaws.\n"
    "The frost has {heaved|sorted} the stones here into {rings|long stripes}.\n"
    "You cross a {bare|treeless} flat, {hard as iron|frozen hard} a hand's depth down.\n"
    "Dwarf {willow|birch} {creeps|spreads} along the ground, no higher than your ankle.\n"
    "Old snow lies {in every hollow|in dirty streaks} on the {barren|empty} plain.\n"
    "{Hummocks|Frozen tussocks} make every step a different height.\n"
    "A shallow pool lies {frozen to its bed|under a lid of ice} among the stones.\n",

    "The wind {never drops|has nothing to stop it}, and {finds every seam|cuts to the skin}.\n"
    "[light] A white {fox|hare} {watches you|sits up}, then {trots|lopes} off.\n"
    "A cast antler lies {on the moss|here, gnawed at the tips}.\n"
    "[summer light] Tiny {purple|yellow} flowers {huddle|shelter} behind the stones.\n"
    "[night clear] Green light {wavers|ripples} in the northern sky.\n"
    "[light] A ptarmigan {croaks|whirrs up} from almost under your feet.\n",

    "Bare tundra {begins|stretches away} $where.\n"
    "$where the land is {frozen and treeless|bare and frostbitten}.\n"
    "A cold, {empty|open} plain lies $where.\n"
    "[light] The tundra shows {grey|pale} $where.\n"
    "A bitter wind comes off the barrens $where.\n"},
[GROUND_FOREST] = {
    "{Oak and ash|Beech and oak|Elm and lime} stand close here, their branches {meeting|laced} overhead.\n"
    "You walk on {deep|soft} leaf mould between {grey|mossy} trunks.\n"
    "{Brambles|Hazel and holly} {crowd|fill} the gaps between the trees, and make you go round.\n"
    "A fallen {oak|beech|giant} has {opened|torn} a gap in the wood, and saplings {fill|crowd into} it.\n"
    "{Roots|Knotted roots} {break|rib} the ground under {old|huge}, {crooked|spreading} trees.\n"
    "The trees {thin|draw back} around a small {glade|clearing} of {bracken|fine grass}.\n"
    "{Slender|Pale} birches grow here, {in loose groups|thick as a fence}.\n"
    "A deer path {winds|slips} between the trunks, under low boughs.\n"
    "{Ivy|Moss} has {climbed|covered} every trunk in this {damp|dim} part of the wood.\n"
    "The undergrowth gives out, and tall trunks {stand like pillars|go up bare} all round.\n"
    "Ferns {fill|line} a {gully|hollow} that {crosses|cuts through} the wood.\n",

    "[light] A woodpecker {drums|raps} somewhere {out of sight|above}.\n"
    "[spring light] {Bluebells|Wood anemones|Primroses} {have come up|are out} under the new leaves.\n"
    "[autumn] {Yellow|Red and brown} leaves {come down|drift down} in ones and twos.\n"
    "[winter] The bare branches {creak|click together} overhead.\n"
    "[light] A {jay screams|blackbird scolds|wren scolds} at you, and {moves off|is answered}.\n"
    "[night] An owl {calls|hoots}, and another answers from further in.\n"
    "The air is still, and smells of {damp bark|mould|wild garlic}.\n"
    "[light clear spring summer] Sunlight {falls in patches|comes down in shafts} through the leaves.\n"
    "[wet] Water {drips|patters down} from every twig.\n"
    "{Toadstools|Shelves of fungus} {grow from|have taken} a rotting stump.\n"
    "[summer] The leaves are so thick that {it is dim and cool below|little sky shows}.\n"
    "A twig {snaps|cracks} somewhere {behind you|off among the trees}.\n"
    "[light] A squirrel {spirals up a trunk|runs along a bough} and watches you.\n",

    "{Trees|Woods} {begin|stand|close in} $where.\n"
    "$where {stands|lies} {a wood|the edge of a forest}.\n"
    "A {dark|ragged} line of trees {rises|runs} $where.\n"
    "The {eaves|first trees} of a {wood|forest} are $where.\n"
    "There is woodland $where.\n"},
[GROUND_TAIGA] = {
    "{Spruce and fir|Pine and larch} stand {in dark ranks|straight and close} on every side.\n"
    "A {thick|deep} bed of needles {deadens|muffles} your steps.\n"
    "Dead lower branches {snap|claw at you} as you push between the {pines|firs}.\n"
    "Grey lichen {hangs|trails} from the boughs of {old|gaunt} spruces.\n"
    "Wind-thrown trunks lie {across one another|in a tangle}, their roots in the air.\n"
    "The pines {thin|stand apart} around a patch of {bog moss|bilberry}.\n"
    "{Young firs|Saplings} have come up {thick|in a crowd} where a fire once passed.\n",

    "The air is sharp with resin.\n"
    "[light] A {raven croaks|crossbill calls} from the top of a tree.\n"
    "Wind {sighs|roars softly} in the tops, and never reaches the ground.\n"
    "[cold] Snow {slides|thumps down} from a laden branch.\n"
    "[night] A wolf {howls|gives tongue}, a long way off.\n"
    "Something with claws has {scored|stripped} the bark, higher than you can reach.\n"
    "Stripped cones {litter|are heaped on} a stump.\n",

    "{Pines|Dark firs} {begin|stand|crowd together} $where.\n"
    "$where {stands|lies} a forest of {pine|spruce}.\n"
    "A {black|jagged} line of conifers {rises|runs} $where.\n"
    "The smell of resin comes from the pines $where.\n"
    "There is pine forest $where.\n"},
[GROUND_JUNGLE] = {
    "{Vines|Creepers} as thick as your arm {hang|loop} between the trees.\n"
    "You {force|push} a way through {broad|dripping} leaves that close again behind you.\n"
    "Buttressed trunks {go up|rise} out of sight into the canopy.\n"
    "The ground is {slick|soft} with {rotting fruit and leaves|red mud}.\n"
    "{Bamboo|Cane} grows in {dense|creaking} stands, with barely room to pass.\n"
    "A strangling fig has {caged|swallowed} the tree that it grew on.\n"
    "{Ferns|Palms} taller than you {arch|spread} over a {black|steaming} pool.\n",

    "The air is {hot and wet|thick}, and smells of {flowers and decay|rot}.\n"
    "[light] {Parrots|Monkeys} {shriek|quarrel} somewhere in the canopy.\n"
    "A column of ants {crosses your way|pours over a root}.\n"
    "[night] Insects {shrill|saw away} on every side.\n"
    "[light] An orchid {glows|hangs} in the fork of a branch.\n"
    "[night dusk dry] Fireflies {wink|drift} among the trunks.\n"
    "Something heavy {shifts|moves} in the branches, and is still.\n",

    "A wall of jungle {rises|stands} $where.\n"
    "$where the {jungle closes in|growth thickens into jungle}.\n"
    "{Dense|Tangled} jungle {begins|lies} $where.\n"
    "Shrieks and whistles come from the jungle $where.\n"
    "Vine-hung trees {crowd|tower} $where.\n"},
[GROUND_HILLS] = {
    "The land {rises and falls|rolls} in {steep|short}, grassy slopes.\n"
    "You {cross|come over} the {shoulder|brow} of a {bare|rounded} hill.\n"
    "{Heather|Bracken} {covers|clothes} the hillside, {knee-deep|thick and tough}.\n"
    "A {crag|rib} of grey rock {breaks|juts} through the thin turf.\n"
    "A {dry|narrow} valley {winds|folds away} between the hills.\n"
    "{Sheep tracks|Narrow ledges} {run in steps along|terrace} the slope.\n"
    "Loose stones {roll|slide} underfoot on a {steep|long} bank.\n"
    "You {stand|find yourself} on a saddle between two {low|windy} tops.\n"
    "Stunted {thorns|junipers} {cling to|crouch on} the side of the hill.\n",

    "[light dry] A {buzzard mews|curlew calls} over the slopes.\n"
    "A spring {seeps|trickles} from under a {rock|bank}, and is lost again.\n"
    "The wind {comes in gusts|is stronger} up here.\n"
    "Someone has {piled|left} a few stones one on another.\n"
    "[light] Wild {goats|sheep} {stare at you|lift their heads}, then move off uphill.\n"
    "[autumn] The bracken has turned {to rust|fox-red}.\n"
    "[night] The hilltops are {black humps|darker shapes} against the sky.\n"
    "[cold] Old snow {lingers|lies} on the shaded side.\n",

    "Hills {rise|roll away|begin} $where.\n"
    "$where the land {climbs into hills|grows hilly}.\n"
    "[light] {Rounded|Low} hills {line the sky|stand} $where.\n"
    "The ground {heaps up|rises} into hills $where.\n"
    "There is hill country $where.\n"},
[GROUND_MOUNTAIN] = {
    "You {climb|scramble} over {bare|broken} rock, using your hands as often as not.\n"
    "A {slope|fan} of scree {slides|shifts} at every step.\n"
    "{Cliffs|Crags} {lean|tower} over a narrow, {stony|boulder-choked} gully.\n"
    "You {edge|work your way} along a ledge, with a long drop {beside you|at your elbow}.\n"
    "Boulders the size of houses lie {where they fell|heaped on the mountainside}.\n"
    "A {sharp|broken} ridge {runs|climbs} between two {ravines|deep valleys}.\n"
    "{Slabs|Tilted slabs} of {granite|grey stone} offer {little|scant} grip.\n",

    "A stone {clatters|rattles} down from somewhere above.\n"
    "[light dry] An eagle {slides|soars} along the face of the rock.\n"
    "The air is thin, and {tastes of snow|very clean}.\n"
    "[warm] Meltwater {threads|spills} down a cleft.\n"
    "[cold] {Icicles hang from|Ice glazes} every overhang.\n"
    "A {twisted pine|cushion of moss} has found a {hold|living} in a crack.\n"
    "The wind {moans|whistles} through a gap in the rocks.\n",

    "Mountains {rise|rear up|stand} $where.\n"
    "$where the land {climbs to bare rock|breaks into crags}.\n"
    "[light] {Grey|Steep} mountainsides {fill the sky|shut off the view} $where.\n"
    "A wall of {rock|mountains} {looms|rises} $where.\n"
    "{Crags|Cliffs} {mount|pile up} $where.\n"},
[GROUND_HIGH_MOUNTAIN] = {
    "You {haul yourself|inch} up {ice-glazed|frost-split} rock, near the roof of the world.\n"
    "{Wind-packed|Ancient} snow {squeaks|creaks} underfoot, between black {spires|teeth} of stone.\n"
    "A knife-edged ridge {falls away|drops} into nothing on either hand.\n"
    "{Blue|Dirty} ice {fills|chokes} the gap between two peaks, split by crevasses.\n"
    "A cornice of snow {curls|hangs} over the {gulf|cliff} beside you.\n"
    "Nothing grows on these {shattered|bare} heights, not even lichen.\n",

    "Every breath {comes short|burns}.\n"
    "The wind {screams|tears} over the crest.\n"
    "Far below, an avalanche {mutters|rumbles} and dies.\n"
    "[light clear] The glare off the snow {hurts your eyes|is blinding}.\n"
    "[night clear] The stars seem {very close|near enough to touch}.\n",

    "{Snowy|White} peaks {tower|soar} $where.\n"
    "$where {stand|rise} the high peaks.\n"
    "[light] Ice {gleams|shines} on the summits $where.\n"
    "Cold air {pours|sinks} from the heights $where.\n"
    "The highest {crests|summits} {loom|stand} $where.\n"},
[GROUND_ROAD] = {
    "The ground here is paved with {worn|uneven} {flagstones|cobbles}.\n"
    "{Flat|Close-set} stones {make for|give} easy walking.\n"
    "You cross a stretch of {old|cracked} paving.\n"
    "{Gravel|Crushed stone} has been {laid|rolled flat} here.\n"
    "The paving {dips|has sunk} where many feet have passed.\n",

    "{Weeds|Tufts of grass} {push up|grow} between the stones.\n"
    "[wet] Puddles {stand|spread} in the hollows.\n",

    "The ground is paved $where.\n"
    "$where {lies|is} a stretch of paving.\n"},
[GROUND_CITY] = {
    "Houses {lean together|crowd} over a {narrow|crooked} street.\n"
    "The street {opens into|gives on} a small square with a {well|trough}.\n"
    "You pass {shuttered|low} {workshops|cottages} and {walled|cluttered} yards.\n"
    "{An alley|A flight of steps} {runs|squeezes} between two {tall|blank} walls.\n"
    "A gutter runs down the middle of the {cobbled|rutted} lane.\n",

    "The air smells of {woodsmoke|baking|drains}.\n"
    "A dog barks behind a {gate|door}.\n"
    "[night] {Lamplight|Candlelight} shows at the edge of a shutter.\n"
    "[light dry] Washing {hangs|flaps} from an upper window.\n"
    "[light] Voices {carry|drift} from the next street.\n",

    "{Roofs|Roofs and chimneys} {cluster|huddle} $where.\n"
    "$where {stand|are} the houses of a town.\n"
    "[night] Lit windows show $where.\n"
    "Smoke {rises|drifts} from the houses $where.\n"},
[GROUND_CAVE] = {
    "Rock {closes|arches} overhead, {damp|cold} to the touch.\n"
    "You {stoop|duck} under a low roof of stone.\n"
    "The floor of the cave is {rubble|slick clay}.\n"
    "The walls {draw apart|fall back} into an echoing chamber.\n"
    "A cleft {twists|leads on} through the rock.\n",

    "Water drips somewhere, {slowly|and echoes}.\n"
    "A cold draught {comes|breathes} from a crack.\n",

    "Cave mouths {gape|open} $where.\n"
    "$where the rock is {riddled|hollow} with caves.\n"},
[GROUND_INSIDE] = {
    "You are under a roof, {between plain walls|out of the wind}.\n"
    "{Beams|Rafters} cross overhead, above a floor of {boards|beaten earth}.\n"
    "Your steps {sound loud|echo} between the walls.\n",

    "Dust lies in the corners.\n",

    "A building stands $where.\n"
    "$where are walls and a roof.\n"},
};
// clang-format on
