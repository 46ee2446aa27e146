/* The commands that a script has a mob or a player type. Only those that mean the same in Loam are
 * translated. */
#include "dg.h"

#include "loam/base/text.h"

static const char commands[] =
    "north east south west up down n e s w u d look get take drop put give open close lock unlock "
    "wear wield hold remove eat drink quaff recite stand sit rest sleep wake kill hit flee assist "
    "rescue follow consider time";

static const char socials[] =
    "agree applaud beam beckon blink blush bow cackle cheer chuckle clap comfort cough cower "
    "cringe cry curtsey dance eyebrow flex frown gasp giggle glare greet grin groan growl grumble "
    "hiccup hug hum kiss laugh mutter nod nudge pace pat peer pinch point poke ponder pout salute "
    "scowl scratch scream shiver shrug sigh sing smile smirk sneeze sniff snore snort stare "
    "stretch thank tickle wave welcome whistle wince wink yawn";

/* The old servers' other socials, as emotes. */
static const struct {
    const char *name, *alone, *before_target;
} emotes[] = {
    {"shake", "gives a shake of the head", "shakes hands with"},
    {"think", "is lost in thought", "thinks about"},
    {"mumble", "mumbles", "mumbles at"},
    {"snarl", "snarls", "snarls at"},
    {"sneer", "sneers", "sneers at"},
    {"snicker", "snickers", "snickers at"},
    {"grimace", "grimaces", "grimaces at"},
    {"gaze", "gazes into the distance", "gazes at"},
    {"ogle", "leers", "ogles"},
    {"spit", "spits", "spits at"},
    {"strut", "struts about", "struts past"},
    {"slap", "slaps at the air", "slaps"},
    {"lick", "licks dry lips", "licks"},
    {"pet", "looks for something to pet", "pets"},
    {"squeeze", "clenches a fist", "squeezes"},
    {"caress", "strokes the air", "caresses"},
    {"puke", "is sick", "is sick on"},
    {"moan", "moans", "moans at"},
    {"sulk", "sulks", "sulks at"},
    {"curse", "curses", "curses at"},
    {"roll", "casts a look to the heavens", "gives a weary look to"},
};

static void add_statement(Dg *dg, const char *tag, const char *who, const char *attribute,
                          const char *value)
{
    if (strcmp(who, "self") == 0)
        dg_emit(dg, "<q:%s %s=\"%s\"/>", tag, attribute, value);
    else
        dg_emit(dg, "<q:%s by=\"{%s}\" %s=\"%s\"/>", tag, who, attribute, value);
}

static bool add_emote(Dg *dg, const char *who, const char *verb, const char *rest)
{
    for (size_t i = 0; i < COUNT_OF(emotes); i++) {
        if (!text_equal(verb, emotes[i].name))
            continue;
        const char *text = !*rest ? emotes[i].alone
                                  : dg_format(dg, "%s {%s or 'nobody'}", emotes[i].before_target,
                                              dg_target(dg, &rest));
        add_statement(dg, "emote", who, "text", dg_format(dg, "%s.", text));
        return true;
    }
    return false;
}

void dg_type(Dg *dg, const char *who, const char *line)
{
    static const char other_words[] =
        "'=say ,=emote :=emote sa=say em=emote emot=emote fol=follow mfollow=follow l=look op=open "
        "un=unlock yell=shout holler=shout mkill=kill %kill%=kill murder=kill grab=hold rem=remove "
        "con=consider";
    const char *rest = line;
    const char *verb = *rest && strchr("',:", *rest) ? dg_copy(dg, rest++, 1) : dg_word(dg, &rest);
    char full[WORD_SIZE];
    verb = terms_translate(other_words, verb, full) ? full : verb;
    rest += strspn(rest, " \t");
    if (terms_find("say emote", verb) >= 0) {
        add_statement(dg, text_equal(verb, "say") ? "say" : "emote", who, "text",
                      dg_message(dg, rest));
    } else if (terms_find("tell whisper", verb) >= 0) {
        const char *target = dg_target(dg, &rest);
        dg_emit(dg, "<q:echo to=\"{%s}\" text=\"{%s} %s you, &quot;%s&quot;\"/>", target, who,
                text_equal(verb, "tell") ? "tells" : "whispers to", dg_message(dg, rest));
    } else if (text_equal(verb, "shout")) {
        dg_emit(dg, "<q:echo at=\"{%s}\" all=\"area\" text=\"{%s} shouts, &quot;%s&quot;\"/>", who,
                who, dg_message(dg, rest));
    } else if (terms_find(commands, verb) >= 0 || terms_find(socials, verb) >= 0) {
        add_statement(dg, "do", who, "line",
                      dg_format(dg, "%s%s%s", verb, *rest ? " " : "", dg_typed(dg, rest)));
    } else if (!add_emote(dg, who, verb, rest)) {
        dg_refuse(dg, "Loam has no command %.20s", verb);
    }
}
