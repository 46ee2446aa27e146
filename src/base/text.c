#include "loam/base/text.h"

#include <errno.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, ESCAPE = 0x1b, LONGEST_SUGGESTED = 64 };

size_t text_decode(const char *bytes, size_t length, int32_t *character)
{
    if ((unsigned char)*bytes < 0x80) {
        *character = (unsigned char)*bytes;
        return 1;
    }
    utf8proc_ssize_t used =
        utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, character);
    if (used > 0)
        return (size_t)used;
    *character = REPLACEMENT;
    return 1;
}

size_t text_bom_length(const char *text)
{
    static const char bom[] = "\xef\xbb\xbf";
    return strncmp(text, bom, strlen(bom)) == 0 ? strlen(bom) : 0;
}

int text_character_width(int32_t character)
{
    return utf8proc_charwidth(character);
}

static void add_character(Buf *out, int32_t character)
{
    uint8_t *end = (uint8_t *)buf_reserve(out, 4);
    buf_set_length(out, out->length + (size_t)utf8proc_encode_char(character, end));
}

/* Line separators and direction overrides could rearrange the rest of a reader's screen. */
static bool is_control(int32_t character)
{
    return character < ' ' || (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfeff;
}

static bool is_printable_ascii(char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* The length of the ECMA-48 sequence that begins with the ESC at `bytes`. */
static size_t escape_length(const char *bytes, size_t length)
{
    size_t at = 1;
    if (at == length || !is_printable_ascii(bytes[at]))
        return at;
    if (strchr("]PX^_", bytes[at])) {
        while (at < length && bytes[at] != '\a' && bytes[at] != ESCAPE)
            at++;
        return at;
    }
    bool has_parameters = bytes[at] == '[' || bytes[at] == 'O';
    at += has_parameters;
    while (at < length && bytes[at] >= ' ' && bytes[at] < (has_parameters ? '@' : '0'))
        at++;
    return at + (at < length && is_printable_ascii(bytes[at]));
}

void text_add_clean(Buf *out, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t start = at;
        while (at < length && is_printable_ascii(bytes[at]))
            at++;
        buf_add_bytes(out, bytes + start, at - start);
        if (at == length)
            break;
        if (bytes[at] == ESCAPE) {
            at += escape_length(bytes + at, length - at);
            continue;
        }
        int32_t character;
        at += text_decode(bytes + at, length - at, &character);
        if (character == '\t')
            buf_add_char(out, ' ');
        else if (!is_control(character))
            add_character(out, character);
    }
}

bool text_is_clean(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        int32_t character;
        size_t used = text_decode(bytes + at, length - at, &character);
        if ((character == REPLACEMENT && used == 1) || (is_control(character) && character != '\n'))
            return false;
        at += used;
    }
    return true;
}

/* Reads the next character in lower case. A NUL ends any sequence, so four bytes are safe. */
static int32_t next_lower(const char **text)
{
    int32_t character;
    *text += text_decode(*text, 4, &character);
    if (character >= 0x80)
        return utf8proc_tolower(character);
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
}

void text_add_lower(Buf *out, const char *text)
{
    size_t plain = 0;
    char *lower = buf_reserve(out, strlen(text));
    for (; *text && (unsigned char)*text < 0x80; text++)
        lower[plain++] = (char)(*text >= 'A' && *text <= 'Z' ? *text + ('a' - 'A') : *text);
    buf_set_length(out, out->length + plain);
    while (*text)
        add_character(out, next_lower(&text));
}

/* What is left of text after prefix, or NULL. */
static const char *after_prefix(const char *text, const char *prefix)
{
    while (*prefix)
        if (next_lower(&text) != next_lower(&prefix))
            return NULL;
    return text;
}

bool text_equal(const char *a, const char *b)
{
    const char *rest = after_prefix(a, b);
    return rest && !*rest;
}

bool text_begins(const char *text, const char *prefix)
{
    return after_prefix(text, prefix) != NULL;
}

void text_capitalize(Buf *buf, size_t offset)
{
    while (offset < buf->length && buf->data[offset] == ESCAPE)
        offset += escape_length(buf->data + offset, buf->length - offset);
    if (offset >= buf->length)
        return;
    int32_t character;
    uint8_t upper[4];
    size_t length = text_decode(buf->data + offset, buf->length - offset, &character);
    if ((size_t)utf8proc_encode_char(utf8proc_totitle(character), upper) == length)
        memcpy(buf->data + offset, upper, length);
}

bool text_next_word(const char **text, char *word, size_t size)
{
    const char *start = *text;
    while (*start == ' ')
        start++;
    const char *end = strchrnul(start, ' ');
    size_t length = (size_t)(end - start);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && ((unsigned char)start[length] & 0xc0) == 0x80)
            length--;
    }
    memcpy(word, start, length);
    word[length] = '\0';
    for (*text = end; **text == ' ';)
        (*text)++;
    return end > start;
}

bool text_to_int(const char *text, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

/* Returns how many there are, or -1 if there are too many. */
static int lower_characters(const char *text, int32_t characters[LONGEST_SUGGESTED])
{
    int count = 0;
    while (*text && count < LONGEST_SUGGESTED)
        characters[count++] = next_lower(&text);
    return *text ? -1 : count;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static int edit_distance(const int32_t *a, int a_count, const int32_t *b, int b_count)
{
    int cost[LONGEST_SUGGESTED + 1][LONGEST_SUGGESTED + 1];
    cost[a_count][b_count] = 0;
    for (int i = 0; i <= a_count; i++) {
        for (int j = 0; j <= b_count; j++) {
            int64_t best = i + j;
            if (i > 0 && j > 0)
                best = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_int(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (int)best;
        }
    }
    return cost[a_count][b_count];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    int32_t typed[LONGEST_SUGGESTED], meant[LONGEST_SUGGESTED];
    int typed_count = lower_characters(suggestion->typed, typed);
    int meant_count = lower_characters(candidate, meant);
    int allowed = typed_count < 3 ? 0 : typed_count < 5 ? 1 : 2;
    if (typed_count < 0 || meant_count < 0 || abs(typed_count - meant_count) > allowed)
        return;
    int distance = edit_distance(typed, typed_count, meant, meant_count);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void suggestion_add(Buf *out, const Suggestion *suggestion)
{
    if (suggestion->best)
        buf_format(out, " Did you mean \"%s\"?", suggestion->best);
}
