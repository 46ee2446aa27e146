/* The stock phrases for the sky, and for regions, landmarks and the meetings of paths. */
#include "internal.h"

// clang-format off
const char *const common_words[COMMON_WORD_SORTS] = {
[WORDS_FAIR_SKY] =
    "[day clear] The sky is {a clear, deep blue|cloudless|wide and empty}.\n"
    "[day clear] A few {small|high} white clouds {sail|drift} over.\n"
    "[day clear warm] The sun is warm on your {back|face|shoulders}.\n"
    "[day clear] The air is {so clear that everything has an edge|bright and still}.\n"
    "[day clear spring] It is a {bright, fresh|fine} spring day.\n"
    "[day clear summer] The summer sun {stands high|beats down}.\n"
    "[day clear autumn] The autumn light is {low and golden|thin and clear}.\n"
    "[day clear winter] The winter sun {hangs low|gives light and little else}.\n"
    "[day clear] A light {breeze|wind} {comes and goes|gets up, and drops again}.\n"
    "[day dry cold] Your breath {smokes|hangs} in the cold.\n"
    "[day dry hot] The heat {presses down|is heavy}, and sweat runs into your eyes.\n"
    "[day cloudy] {Grey|Low} cloud {covers|has spread over} the sky.\n"
    "[day cloudy] The sun is {a pale smear|only a brighter patch} behind the cloud.\n"
    "[day cloudy] Clouds {pile up|drive past} overhead, but {the rain holds off|it stays dry}.\n"
    "[day cloudy] The light is {flat and grey|dull}, and casts no shadows.\n"
    "[day cloudy] A gap in the clouds {opens|lets the sun through}, and closes again.\n"
    "[day cloudy spring] The spring wind is {raw|soft and damp} under a grey sky.\n"
    "[day cloudy summer] It is a {close, overcast|heavy, sunless} summer day.\n"
    "[day cloudy autumn] The grey air smells of autumn.\n"
    "[day cloudy winter] The winter sky is the colour of {lead|slate}.\n"
    "[dawn dry] The east is {paling|turning gold} with the dawn.\n"
    "[dawn dry] The morning is {new|young}, and {the air still cool|very quiet}.\n"
    "[dawn clear] The sun is just up, and {shadows are long|the light comes level}.\n"
    "[dawn dry] Early light {spreads|strengthens} over everything.\n"
    "[dawn dry] The last chill of the night is {lifting|going}.\n"
    "[dawn cloudy] Day {comes|breaks} grey behind the clouds.\n"
    "[dusk dry] The light is {going|failing}.\n"
    "[dusk clear] The west {burns red|glows} where the sun is setting.\n"
    "[dusk dry] {Shadows lengthen|Colours fade} as evening comes on.\n"
    "[dusk clear] The first star {is out|shows} in the east.\n"
    "[dusk dry] Dusk is {gathering|settling}, and the distance {blurs|draws in}.\n"
    "[dusk cloudy] The clouds {redden|glow} for a moment, and turn to ash.\n"
    "[dusk dry] The air cools {quickly |}with the end of the day.\n"
    "[night clear] {Stars crowd|The stars are thick in} the night sky.\n"
    "[night dry] It is night, and you can see only a few steps.\n"
    "[night clear] Starlight gives just enough to walk by.\n"
    "[night dry] The dark {presses close|is deep} beyond a few paces.\n"
    "[night clear] A shooting star {scratches|crosses} the dark.\n"
    "[night cloudy] Cloud hides the stars, and the night is {black|very dark}.\n"
    "[night dry] Sounds carry a long way in the night air.\n"
    "[night cloudy] Not a star shows overhead.\n"
    "[night dry cold] The night is {bitterly|achingly} cold.\n"
    "[night dry warm] The night air is {soft|mild}.\n",
[WORDS_FOUL_SKY] =
    "[fog] Fog {hides|has swallowed} all but the nearest few steps.\n"
    "[fog] {Mist|Fog} {beads on|soaks into} your clothes.\n"
    "[fog] Shapes {loom|form} in the fog, and {melt|dissolve} again.\n"
    "[fog] Every sound is {muffled|deadened} by the fog.\n"
    "[fog light] The fog {thins|brightens} for a moment, then closes in.\n"
    "[fog night] Fog and darkness {leave you nearly blind|press in together}.\n"
    "[fog dawn dusk] The half light turns the fog {to pearl|yellow}.\n"
    "[rain] A {thin|fine|steady} rain is falling.\n"
    "[rain] Rain {patters|ticks} on your {shoulders|head}.\n"
    "[rain light] Veils of rain {drift across|blur} the distance.\n"
    "[rain] The rain {eases|slackens}, then comes on again.\n"
    "[rain] {Drizzle|Rain} {finds its way|trickles} down your neck.\n"
    "[rain night] Rain falls {unseen|steadily} out of the night.\n"
    "[rain] Everything {drips|is wet through} in the {soft|quiet} rain.\n"
    "[rain light] The sky is low and grey, and {leaks|lets fall} a steady rain.\n"
    "[rain night] The darkness is full of the {whisper|sound} of rain.\n"
    "[downpour] Rain comes down in {sheets|ropes}.\n"
    "[downpour] The downpour {drums|roars} all around you.\n"
    "[downpour] You are soaked to the skin, and the rain {does not let up|only gets heavier}.\n"
    "[downpour light] Heavy rain {hides|greys out} the distance.\n"
    "[downpour night] Heavy rain {lashes|drives} out of the dark.\n"
    "[downpour] Gusts {fling|drive} the rain into your face.\n"
    "[storm] Lightning {splits|whitens} the sky, and the thunder is right behind it.\n"
    "[storm] Thunder {rolls|cracks} overhead, through driving rain.\n"
    "[storm] The storm {tears at|buffets} you, and the rain goes by sideways.\n"
    "[storm] A flash of lightning shows everything for an instant.\n"
    "[storm] Hail {rattles down|stings your face} between peals of thunder.\n"
    "[snow] Snow is falling, {slow and thick|fine as flour}.\n"
    "[snow] Snowflakes {settle on your sleeves|catch in your lashes}.\n"
    "[snow] The falling snow {hushes|softens} everything.\n"
    "[snow light] Snow {blurs|whitens} the distance.\n"
    "[snow night] Snow {sifts|comes} down out of the night.\n"
    "[snow] {Flurries|Eddies} of snow {chase|whirl} past you.\n"
    "[blizzard] A blizzard {howls|screams} around you.\n"
    "[blizzard] Driven snow {blinds|half blinds} you.\n"
    "[blizzard] You lean into a wind that is {solid|white} with snow.\n"
    "[blizzard] The blizzard {wipes out|has taken} sky and ground alike.\n"
    "[blizzard] Snow {stings like sand|packs into every fold of your clothes}.\n",
[WORDS_SLOPE] =
    "The ground {climbs|rises} steeply $where.\n"
    "The slope {mounts|goes up} $where.\n"
    "It is a stiff climb $where.\n"
    "$where the way is all uphill.\n"
    "Higher ground {lies|stands} $where.\n",
[WORDS_IN_REGION] =
    "This is part of $name.\n"
    "You are well within $name.\n"
    "All the country hereabouts belongs to $name.\n"
    "You are {making your way|travelling} through $name.\n"
    "Those who live near call this $name.\n",
[WORDS_REGION_EDGE] =
    "This is the $whereern edge of $name.\n"
    "A step or two $where would take you out of $name.\n"
    "You are on the $whereern {border|margin|fringe} of $name.\n"
    "The bounds of $name run just $where of here.\n"
    "You have reached the $whereern {limit|end} of $name.\n",
[WORDS_REGION_AFAR] =
    "The border of $name {is|lies} $where.\n"
    "$where you would {come to|enter} $name.\n"
    "[light] You can see into $name, $where.\n"
    "The edge of $name {runs|lies} $where.\n"
    "$where is the beginning of $name.\n",
[WORDS_LANDMARK] =
    "You can {see|make out} $name $where.\n"
    "$where you {can see|make out} $name.\n"
    "You catch sight of $name $where.\n"
    "A walk would bring you to $name, $where.\n"
    "Your eye is drawn to $name, $where.\n",
[WORDS_PATH_END] =
    "$name {ends|gives out} here, and leads back $where.\n"
    "$name {begins|starts} here, and runs $where.\n",
[WORDS_PATH_FORK] =
    "$name {forks|divides} here, with branches $where.\n"
    "Ways {meet|come together} here on $name, from $where.\n",
[WORDS_BRIDGE] =
    "A bridge carries you over $name.\n"
    "You cross $name by a bridge.\n",
[WORDS_CROSSING] =
    "$name {joins|meets} it here.\n",
[WORDS_MAP_EDGE] =
    "The world ends here: there is no going further $where.\n",
};
// clang-format on
