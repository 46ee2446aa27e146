#include "tags.h"

#include "loam/base/text.h"

#include <ctype.h>
#include <strings.h>

#define UNKNOWN "unknown"

/* The place of the first `length` bytes of `word` among the names, where `end` follows them. */
static const char *find(const char *names, const char *word, size_t length, char end)
{
    for (const char *at = names; length > 0 && at; at = strchr(at, ' ')) {
        at += *at == ' ';
        if (strncasecmp(at, word, length) == 0 &&
            (at[length] == end || (end == ' ' && !at[length])))
            return at;
    }
    return NULL;
}

bool tags_has(const Tags *tags, const char *word)
{
    return find(buf_text(tags), word, strlen(word), ' ');
}

void tags_add(Tags *tags, const char *words)
{
    enum { LONGEST_SET = 2000 };
    char word[WORD_SIZE];
    while (tags->length < LONGEST_SET && text_next_word(&words, word, sizeof word)) {
        for (char *at = word; *at; at++)
            *at = (unsigned char)*at < 0x80 && isgraph(*at) ? (char)tolower(*at) : '?';
        if (strcmp(word, "-") != 0 && !tags_has(tags, word))
            buf_format(tags, "%s ", word);
    }
}

void tags_add_bits(Tags *tags, const char *names, uint64_t bits)
{
    char word[WORD_SIZE];
    for (int bit = 0; bits; bit++, bits >>= 1)
        if (bits & 1)
            tags_add(tags, terms_get(names, bit, word) ? word : UNKNOWN);
}

bool tags_take(Tags *tags, const char *words)
{
    bool had = false;
    for (size_t length; tags->length > 0 && *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        char *at = (char *)find(tags->data, words, length, ' ');
        if (!at)
            continue;
        memmove(at, at + length + 1, strlen(at + length));
        tags->length -= length + 1;
        had = true;
    }
    return had;
}

void tags_report(const Tags *tags, Report *report, Origin origin, const char *what)
{
    char word[WORD_SIZE];
    for (const char *rest = buf_text(tags); text_next_word(&rest, word, sizeof word);)
        report_tally(report, origin, "%s: %s", what,
                     strcmp(word, UNKNOWN) == 0 ? "one that the stock server lacks" : word);
}

bool terms_get(const char *names, int64_t number, char word[WORD_SIZE])
{
    for (; names && number > 0; number--)
        if ((names = strchr(names, ' ')))
            names++;
    bool found = names && number == 0 && *names != '?' && text_next_word(&names, word, WORD_SIZE);
    if (!found)
        *word = '\0';
    return found;
}

int64_t terms_find(const char *names, const char *word)
{
    const char *found = strchr(word, ' ') ? NULL : find(names, word, strlen(word), ' ');
    int64_t number = 0;
    for (; found && names < found; names++)
        number += *names == ' ';
    return found ? number : -1;
}

bool terms_translate(const char *pairs, const char *old, char word[WORD_SIZE])
{
    const char *found = strpbrk(old, " =") ? NULL : find(pairs, old, strlen(old), '=');
    if (!found)
        return false;
    found += strlen(old) + 1;
    return text_next_word(&found, word, WORD_SIZE);
}
