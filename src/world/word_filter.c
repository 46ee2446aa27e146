/* Stars whole words and phrases, so that "class" and "Scunthorpe" can still be said. */
#include "social_parts.h"

#include "loam/base/text.h"

#include <utf8proc.h>

enum { LONGEST_ENTRY = 100 };

const char chat_moderate_filter[] =
    "arsehole\nass\nasshole\nbastard\nbitch\nbullshit\ncocksucker\ncunt\ndickhead\nfaggot\nfuck\n"
    "fucked\nfucker\nfucking\nkike\nmotherfucker\nmotherfucking\nnigga\nnigger\nshit\nshithead\n"
    "shitty\nslut\ntwat\nwanker\nwhore\n";

typedef struct {
    size_t start;  /* In the text. */
    size_t folded; /* In its lower case. */
    bool joins;    /* It continues the word before it. */
    bool starred;
} Letter;

typedef ARRAY(Letter) Letters;

/* Appends its lower case, without the invisible characters that could hide a word. A last letter
 * stands for the end. */
static void fold(const char *text, size_t most, Buf *folded, Letters *letters)
{
    size_t at = 0;
    for (bool in_word = false; text[at] && letters->count < most;) {
        int32_t character;
        size_t length = text_decode(text + at, 4, &character);
        utf8proc_category_t category = utf8proc_category(character);
        bool invisible = category == UTF8PROC_CATEGORY_CF;
        /* The categories of letters, marks and numbers come first. */
        bool of_word = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
        array_push(letters, (Letter){at, folded->length, in_word && (of_word || invisible), false});
        if (!invisible) {
            char one[5] = {0};
            text_add_lower(folded, memcpy(one, text + at, length));
            in_word = of_word;
        }
        at += length;
    }
    array_push(letters, (Letter){.start = at, .folded = folded->length});
}

static bool ends_with(const char *word, size_t length, const char *end)
{
    return length >= strlen(end) && strcmp(word + length - strlen(end), end) == 0;
}

static void add_word(WordFilter *filter, char *word)
{
    if (map_get(&filter->words, word)) {
        free(word);
        return;
    }
    map_put(&filter->words, word, word);
    filter->longest = (size_t)max_int((int64_t)filter->longest, (int64_t)strlen(word));
}

static void add_with_plural(WordFilter *filter, const char *word, size_t length)
{
    add_word(filter, mem_copy_text(word));
    if (strchr("sxz", word[length - 1]) || ends_with(word, length, "ch") ||
        ends_with(word, length, "sh"))
        add_word(filter, mem_format("%ses", word));
    else if (word[length - 1] == 'y' && length > 1 && !strchr("aeiou", word[length - 2]))
        add_word(filter, mem_format("%.*sies", (int)length - 1, word));
    else
        add_word(filter, mem_format("%ss", word));
}

static bool read_line(WordFilter *filter, const char *line, size_t length, int number, Buf *error)
{
    Buf clean = {0}, word = {0};
    Letters letters = {0};
    text_add_clean(&clean, line, length);
    fold(buf_text(&clean) + strspn(buf_text(&clean), " "), SIZE_MAX, &word, &letters);
    while (word.length > 0 && word.data[word.length - 1] == ' ')
        buf_set_length(&word, word.length - 1);
    bool is_word = word.length > 0 && *word.data != '#', read = true;
    if (is_word && strstr(word.data, "\uFFFD"))
        read = buf_fail(error, "line %d of the filter is not UTF-8; save it as that", number);
    else if (is_word && word.length > LONGEST_ENTRY)
        read = buf_fail(error, "line %d of the filter is over %d bytes; put one word on a line",
                        number, LONGEST_ENTRY);
    else if (is_word)
        add_with_plural(filter, word.data, word.length);
    array_free(&letters);
    buf_free(&clean);
    buf_free(&word);
    return read;
}

bool word_filter_read(WordFilter *filter, const char *file, Buf *error)
{
    for (int number = 1; *file; number++) {
        size_t length = strcspn(file, "\r\n");
        if (!read_line(filter, file, length, number, error))
            return false;
        file += length;
        file += *file == '\r';
        file += *file == '\n';
    }
    return true;
}

void word_filter_free(WordFilter *filter)
{
    map_each (entry, &filter->words)
        free(entry->value);
    map_free(&filter->words);
}

static void star_from(const WordFilter *filter, Buf *folded, Letter *first, const Letter *last)
{
    for (Letter *end = first + 1; end <= last && end->folded - first->folded <= filter->longest;
         end++) {
        if (end->joins || end->folded == first->folded)
            continue;
        char next = folded->data[end->folded];
        folded->data[end->folded] = '\0';
        if (map_get(&filter->words, folded->data + first->folded))
            for (Letter *letter = first; letter < end; letter++)
                letter->starred = true;
        folded->data[end->folded] = next;
    }
}

void word_filter_apply(const WordFilter *filter, const char *text, size_t most, Buf *out)
{
    Buf folded = {0};
    Letters letters = {0};
    /* It reads past the cut, to know the word that the cut divides. */
    fold(text, most + filter->longest + 1, &folded, &letters);
    const Letter *last = &letters.items[letters.count - 1];
    for (Letter *letter = letters.items; letter < last && most > 0; letter++, most--) {
        if (!letter->joins)
            star_from(filter, &folded, letter, last);
        if (letter->starred)
            buf_add_char(out, '*');
        else
            buf_add_bytes(out, text + letter->start, letter[1].start - letter->start);
    }
    array_free(&letters);
    buf_free(&folded);
}
