/* Who knows which language, and how one sounds to those who do not. */
#include "society_parts.h"

#include "loam/base/random.h"

#include <ctype.h>

static bool is_universal(const Template *language)
{
    return value_as_bool(template_get(language, F_UNIVERSAL));
}

bool language_is_known(Game *game, const Object *hearer, const Template *language)
{
    const char *id = template_id(language);
    if (is_universal(language) || !is_player(hearer) || object_int(hearer, F_RANK) > ROLE_PLAYER ||
        list_find(object_get(hearer, F_LANGUAGES), id) >= 0)
        return true;
    const Template *race = origin_of(game, hearer, ORIGIN_RACE);
    return race && list_find(template_get(race, F_LANGUAGES), id) >= 0;
}

/* NULL if it has chosen none, or one that it no longer knows. */
static const Template *chosen_by(Game *game, const Object *speaker)
{
    const char *id = object_text(speaker, F_LANGUAGE);
    const Template *language = *id ? catalog_find(game, game->society->languages, id) : NULL;
    return language && language_is_known(game, speaker, language) ? language : NULL;
}

const Template *language_in_use(Game *game, const Object *speaker)
{
    const Template *language = chosen_by(game, speaker);
    return language && !is_universal(language) ? language : NULL;
}

const char *language_spoken(Game *game, const Object *speaker)
{
    const Template *chosen = chosen_by(game, speaker);
    array_each (language, &catalog_of(game, game->society->languages)->all)
        chosen = !chosen && is_universal(*language) ? *language : chosen;
    return chosen ? template_id(chosen) : "";
}

Value language_new_known(Game *game, const Object *character)
{
    ARRAY(Value) ids = {0};
    array_each (language, &catalog_of(game, game->society->languages)->all)
        if (language_is_known(game, character, *language))
            array_push(&ids, value_new_text(template_id(*language)));
    Value known = value_new_list(ids.items, ids.count);
    array_free(&ids);
    return known;
}

static void add_garbled_word(Buf *out, const Template *language, const char *word, size_t length)
{
    enum { LETTERS_A_SYLLABLE = 3, MOST_SYLLABLES = 4 };
    static const char *const mumbles[] = {"ba", "du", "ge", "ko", "li", "mu", "na", "ro"};
    Value syllables = template_get(language, F_SYLLABLES);
    Random random = {0};
    for (size_t i = 0; i < length; i++)
        random.state = random.state * 131 + (uint64_t)tolower((unsigned char)word[i]);
    size_t start = out->length, count = value_count(syllables);
    for (size_t i = 0; i < MOST_SYLLABLES && i * LETTERS_A_SYLLABLE < length; i++) {
        size_t pick =
            (size_t)random_between(&random, 0, (int64_t)(count ? count : COUNT_OF(mumbles)) - 1);
        buf_add(out, count ? value_as_text(value_at(syllables, pick)) : mumbles[pick]);
    }
    if (isupper((unsigned char)*word))
        text_capitalize(out, start);
}

void language_add_garbled(Buf *out, const Template *language, const char *words)
{
    static const char marks[] = " .,;:!?\033";
    while (*words) {
        /* A rule's words may be coloured. */
        if (*words == '\033') {
            words += strcspn(words, "m");
            words += *words != '\0';
            continue;
        }
        size_t length = strcspn(words, marks);
        if (length)
            add_garbled_word(out, language, words, length);
        else
            buf_add_char(out, *words);
        words += length ? length : 1;
    }
}
