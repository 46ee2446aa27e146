#include "phrase.h"

#include "loam/base/random.h"
#include "loam/base/text.h"

#include <ctype.h>

enum { COLD_BELOW = 2, HOT_FROM = 26, DISTRICT_SIZE = 32 };

/* Where each sort's bits begin. */
enum {
    LIGHT_BITS = 0,
    SEASON_BITS = LIGHT_BITS + DAY_PARTS,
    SKY_BITS = SEASON_BITS + SEASONS,
    WARMTH_BITS = SKY_BITS + SKIES,
    BITS_END = WARMTH_BITS + 3
};

static const int sorts[] = {LIGHT_BITS, SEASON_BITS, SKY_BITS, WARMTH_BITS, BITS_END};

#define SKY(sky) (1U << (SKY_BITS + (sky)))

static const struct {
    const char *word;
    uint32_t bits;
} other_conditions[] = {
    {"cold", 1U << WARMTH_BITS},
    {"mild", 2U << WARMTH_BITS},
    {"hot", 4U << WARMTH_BITS},
    {"warm", 6U << WARMTH_BITS},
    {"light", 1U << AT_DAWN | 1U << AT_DAY | 1U << AT_DUSK},
    {"dry", SKY(SKY_CLEAR) | SKY(SKY_CLOUDY)},
    {"wet", SKY(SKY_RAIN) | SKY(SKY_DOWNPOUR) | SKY(SKY_STORM)},
};

/* 0 if there is none of that name. */
static uint32_t condition_named(const char *word)
{
    for (int bit = 0; bit < WARMTH_BITS; bit++)
        if (text_equal(word, bit < SEASON_BITS ? day_part_names[bit]
                             : bit < SKY_BITS  ? season_names[bit - SEASON_BITS]
                                               : sky_types[bit - SKY_BITS].word))
            return 1U << bit;
    for (size_t i = 0; i < COUNT_OF(other_conditions); i++)
        if (text_equal(word, other_conditions[i].word))
            return other_conditions[i].bits;
    return 0;
}

/* Moves the phrase past its conditions. */
static bool read_conditions(Phrase *phrase, Buf *why)
{
    const char *close = memchr(phrase->text, ']', phrase->length);
    if (!close)
        return buf_fail(why, "a \"[\" is never closed");
    char *words = mem_copy(phrase->text + 1, (size_t)(close - phrase->text - 1)), word[32];
    uint32_t named = 0, bits = 1;
    for (const char *rest = words; bits && text_next_word(&rest, word, sizeof word);)
        named |= bits = condition_named(word);
    free(words);
    if (!bits)
        return buf_fail(why, "\"%s\" is no time of day, season, weather or warmth", word);
    for (size_t i = 0; i + 1 < COUNT_OF(sorts); i++) {
        uint32_t sort = (1U << sorts[i + 1]) - (1U << sorts[i]);
        phrase->barred_by |= named & sort ? sort & ~named : 0;
    }
    close += 1 + strspn(close + 1, " ");
    phrase->length -= (uint32_t)(close - phrase->text);
    phrase->text = close;
    return true;
}

static bool read_phrase(Phrase *phrase, Buf *why)
{
    if (*phrase->text == '[' && !read_conditions(phrase, why))
        return false;
    int depth = 0;
    for (uint32_t i = 0; i < phrase->length && depth >= 0 && depth <= 1; i++)
        depth += (phrase->text[i] == '{') - (phrase->text[i] == '}');
    return depth == 0 || buf_fail(why, "braces must come in pairs, with none inside another");
}

bool phrases_read(Phrases *phrases, const char *text, Buf *why)
{
    Buf fault = {0};
    bool right = true;
    phrases->count = 0;
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        Phrase phrase = {text, .length = (uint32_t)length};
        text += length + (text[length] != '\0');
        if (!read_phrase(&phrase, &fault)) {
            if (right && why)
                buf_format(why, "line %d: %s", line, fault.data);
            right = false;
        } else if (phrase.length > 0) {
            array_push(phrases, phrase);
        }
    }
    buf_free(&fault);
    return right;
}

Wording wording_for(Spot spot, Weather weather)
{
    int warmth = (weather.temperature >= COLD_BELOW) + (weather.temperature >= HOT_FROM);
    return (Wording){
        .conditions = 1U << (LIGHT_BITS + weather.day_part) | 1U << (SEASON_BITS + weather.season) |
                      SKY(weather.sky) | 1U << (WARMTH_BITS + warmth),
        .turn = (uint32_t)(spot.x + 3 * spot.y + 4 * FARTHEST_CORNER),
        .district =
            (uint32_t)spot.x / DISTRICT_SIZE % 1024 + (uint32_t)spot.y / DISTRICT_SIZE % 1024 * 3,
        .luck = (uint64_t)(uint32_t)spot.x << 32 | (uint32_t)spot.y,
        .name = "",
        .where = "",
    };
}

uint32_t wording_draw(Wording *wording, uint32_t count)
{
    Random random = {.state = wording->luck};
    uint64_t draw = random_next(&random);
    wording->luck = random.state;
    return (uint32_t)((draw >> 32) * count >> 32);
}

/* Within a sentence, "The Salt Road" is "the Salt Road". */
static void add_name(Buf *out, const char *name)
{
    size_t start = out->length;
    buf_add(out, name);
    if (strncmp(name, "The ", 4) == 0 || strncmp(name, "A ", 2) == 0 ||
        strncmp(name, "An ", 3) == 0)
        out->data[start] = (char)tolower(*name);
}

static void add_words(Buf *out, const char *at, const char *end, const Wording *wording)
{
    for (const char *sign; (sign = memchr(at, '$', (size_t)(end - at)));) {
        buf_add_bytes(out, at, (size_t)(sign - at));
        if (strncmp(sign, "$name", strlen("$name")) == 0) {
            add_name(out, wording->name);
            at = sign + strlen("$name");
        } else if (strncmp(sign, "$where", strlen("$where")) == 0) {
            buf_add(out, wording->where);
            at = sign + strlen("$where");
        } else {
            buf_add_char(out, '$');
            at = sign + 1;
        }
    }
    buf_add_bytes(out, at, (size_t)(end - at));
}

/* Takes what follows a "{", and returns what follows its "}". */
static const char *add_one_part(Buf *out, const char *at, Wording *wording)
{
    const char *close = at;
    uint32_t parts = 1;
    for (; *close != '}'; close++)
        parts += *close == '|';
    for (uint32_t skipped = wording_draw(wording, parts); skipped > 0; at++)
        skipped -= *at == '|';
    const char *bar = memchr(at, '|', (size_t)(close - at));
    add_words(out, at, bar ? bar : close, wording);
    return close + 1;
}

/* The greatest prime that is not above it, up to 31. A walk in any one direction meets every
 * remainder of a prime before it meets one again. */
static uint32_t round_length(uint32_t count)
{
    static const uint32_t primes[] = {31, 29, 23, 19, 17, 13, 11, 7, 5};
    for (size_t i = 0; i < COUNT_OF(primes); i++)
        if (primes[i] <= count)
            return primes[i];
    return count;
}

static const Phrase *pick(const Phrases *phrases, const Wording *wording)
{
    uint32_t fitting = 0;
    array_each (phrase, phrases)
        fitting += !(phrase->barred_by & wording->conditions);
    if (fitting == 0)
        return NULL;
    uint32_t length = round_length(fitting);
    uint32_t skipped =
        (wording->turn % length + (length < fitting ? wording->district : 0)) % fitting;
    array_each (phrase, phrases)
        if (!(phrase->barred_by & wording->conditions) && skipped-- == 0)
            return phrase;
    return NULL;
}

bool phrases_add(Buf *out, const Phrases *phrases, Wording *wording)
{
    const Phrase *phrase = pick(phrases, wording);
    if (!phrase)
        return false;
    size_t start = out->length;
    const char *at = phrase->text, *end = at + phrase->length;
    for (const char *open; (open = memchr(at, '{', (size_t)(end - at)));) {
        add_words(out, at, open, wording);
        at = add_one_part(out, open + 1, wording);
    }
    add_words(out, at, end, wording);
    text_capitalize(out, start);
    buf_add_char(out, ' ');
    return true;
}
