/* A social's text has pronouns and possessives, and anyone in a line may be unseen. This settles
 * those for one reader, and leaves a format for `act`. */
#include "society_parts.h"

typedef enum { ACTORS, ACTOR, TARGETS, TARGET, THEIR, THEM, SELF, THING, TEXT, MARKUP } Token;

/* Each comes before any that begins it. A builder may use those before THING. */
static const char *const tokens[] = {"$actor's", "$actor", "$target's", "$target", "$their",
                                     "$them",    "$self",  "$thing",    "$text",   "$markup"};

static int token_at(const char *at)
{
    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        if (strncmp(at, tokens[i], strlen(tokens[i])) == 0)
            return (int)i;
    return -1;
}

/* The length of "$(verb)", or 0. */
static size_t verb_length(const char *at)
{
    size_t length = at[1] == '(' ? 2 + strcspn(at + 2, "$)") : 0;
    return length && at[length] == ')' ? length + 1 : 0;
}

const char *talk_format_fault(const char *format, bool has_target)
{
    for (const char *at = format; (at = strchr(at, '$')); at++) {
        int token = token_at(at);
        bool known =
            token >= 0 && token < THING && (has_target || (token != TARGET && token != TARGETS));
        if (!known && !verb_length(at))
            return at;
    }
    return NULL;
}

static const char *pronoun(Token token, const Object *who, const Object *reader, bool unseen)
{
    enum { YOU, HE, SHE, THEY, IT };
    static const char *const words[][3] = {
        [YOU] = {"your", "you", "yourself"}, [HE] = {"his", "him", "himself"},
        [SHE] = {"her", "her", "herself"},   [THEY] = {"their", "them", "themselves"},
        [IT] = {"its", "it", "itself"},
    };
    const char *gender = unseen ? "" : object_text(who, F_GENDER);
    int person = who == reader                   ? YOU
                 : strcmp(gender, "male") == 0   ? HE
                 : strcmp(gender, "female") == 0 ? SHE
                 : is_player(who)                ? THEY
                                                 : IT;
    return words[person][token - THEIR];
}

static const char *settled(Token token, const Act *act, const Object *reader, unsigned unseen)
{
    bool is_target = token == TARGET || token == TARGETS;
    bool hidden = unseen & (is_target ? TARGET_UNSEEN : SPEAKER_UNSEEN);
    switch (token) {
    case ACTORS:
    case TARGETS:
        if (reader == (is_target ? act->target : act->actor))
            return "your";
        return hidden ? "someone's" : tokens[token];
    case ACTOR:
    case TARGET:
    case THING:
        return hidden ? "someone" : tokens[token];
    case THEIR:
    case THEM:
    case SELF:
        return pronoun(token, act->actor, reader, hidden);
    default:
        return tokens[token];
    }
}

void talk_add_format(Buf *out, const Act *act, const Object *reader, unsigned unseen)
{
    const char *at = act->format;
    for (const char *dollar; (dollar = strchr(at, '$'));) {
        buf_add_bytes(out, at, (size_t)(dollar - at));
        int token = token_at(dollar);
        size_t length = token < 0 ? verb_length(dollar) : strlen(tokens[token]);
        if (token < 0)
            buf_add_bytes(out, dollar, length);
        else
            buf_add(out, settled((Token)token, act, reader, unseen));
        at = dollar + max_int(1, (int64_t)length);
    }
    buf_add(out, at);
}
