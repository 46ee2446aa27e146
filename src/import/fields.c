#include "fields.h"

#include <ctype.h>

enum { LETTERS = 26 };

static void add_field(Fields *fields, const char *text, size_t length, bool begins_line)
{
    if (fields->count == MOST_FIELDS)
        return;
    size_t kept = length < WORD_SIZE ? length : WORD_SIZE - 1;
    memcpy(fields->text[fields->count], text, kept);
    fields->text[fields->count][kept] = '\0';
    fields->begins_line[fields->count++] = begins_line;
}

void fields_add_line(Fields *fields, const char *line)
{
    for (bool is_first = true; *(line += strspn(line, " \t")); is_first = false) {
        const char *quote = *line == '\'' || *line == '"' ? strchr(line + 1, *line) : NULL;
        size_t length = quote ? (size_t)(quote - line) - 1 : strcspn(line, " \t");
        add_field(fields, quote ? line + 1 : line, length, is_first);
        line = quote ? quote + 1 : line + length;
    }
}

void fields_add_strings(Fields *fields, const char *line)
{
    for (bool is_first = true; *(line += strspn(line, " \t")); is_first = false) {
        size_t length = strcspn(line, "~");
        add_field(fields, line, length, is_first);
        line += length + (line[length] == '~');
    }
}

void fields_split(Fields *fields, const char *line)
{
    fields->count = 0;
    fields_add_line(fields, line);
}

size_t fields_count_numbers(const Fields *fields)
{
    size_t count = 0;
    while (field_is_number(fields, count))
        count++;
    return count;
}

size_t fields_next_line(const Fields *fields, size_t index)
{
    while (++index < fields->count)
        if (fields->begins_line[index])
            return index;
    return fields->count;
}

const char *field_text(const Fields *fields, size_t index)
{
    return index < fields->count ? fields->text[index] : "";
}

bool field_is_number(const Fields *fields, size_t index)
{
    const char *text = field_text(fields, index);
    return isdigit((unsigned char)text[*text == '-' || *text == '+']);
}

static int64_t read_number(const char **text)
{
    char *end;
    int64_t number = strtoll(*text, &end, 10);
    *text = end;
    return max_int(INT32_MIN, min_int(number, INT32_MAX));
}

int64_t field_number(const Fields *fields, size_t index)
{
    const char *text = field_text(fields, index);
    int64_t sum = read_number(&text);
    while (*text++ == '|')
        sum += read_number(&text);
    return max_int(INT32_MIN, min_int(sum, INT32_MAX));
}

uint64_t field_flags(const Fields *fields, size_t index, LetterOrder order)
{
    uint64_t flags = 0;
    int shift = 0;
    for (const char *at = field_text(fields, index); *at;) {
        unsigned char byte = (unsigned char)*at;
        if (isdigit(byte) || (byte == '-' && isdigit((unsigned char)at[1]))) {
            char *end;
            int64_t number = strtoll(at, &end, 10);
            flags |= (number < 0 ? (uint32_t)number : (uint64_t)number) << shift;
            at = end;
            continue;
        }
        if (byte == '&' && shift > 0)
            break;
        if (byte == '&')
            shift = 32;
        else if (byte < 0x80 && isalpha(byte))
            flags |= (uint64_t)1 << (tolower(byte) - 'a' +
                                     (!isupper(byte) == (order == UPPER_FIRST) ? LETTERS : 0));
        at++;
    }
    return flags;
}

bool field_dice(const Fields *fields, size_t index, OldDice *dice)
{
    const char *text = field_text(fields, index);
    *dice = (OldDice){0};
    int64_t count = read_number(&text);
    if (!field_is_number(fields, index) || tolower((unsigned char)*text++) != 'd')
        return false;
    dice->count = count;
    dice->sides = read_number(&text);
    text += *text == '+';
    dice->plus = read_number(&text);
    return true;
}
