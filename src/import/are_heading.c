/* An area's name, its credits and how often it resets. */
#include "are.h"

#include "loam/base/text.h"

enum { LONGEST_RANGE = 12 };

/* Passes over the levels that a title may begin with: `{ 5 10}` or `[ All ]`. */
static const char *after_range(Lexer *lexer, const char *title)
{
    const char *end = strpbrk(title, "}]");
    if (!*title || !strchr("{[", *title) || !end || end - title > LONGEST_RANGE)
        return title;
    report_tally(lexer->report, lexer_origin(lexer), "Areas' level ranges");
    return end + 1 + strspn(end + 1, " \t");
}

static void set_line(Are *are, const char *name, const char *text, size_t length)
{
    Buf markup = {0};
    lexer_add_markup(&are->lexer, &markup, text, length);
    if (strcmp(name, "credits") != 0 || !text_equal(buf_text(&markup), "none"))
        draft_set_line(are->lexer.draft, lexer_origin(&are->lexer), are_area(are)->fields, name,
                       buf_text(&markup));
    buf_free(&markup);
}

/* Merc lists its areas by titles such as `{ 5 10} Copper  Plains of the North`. Returns the length
 * of the author, and leaves `*title` at it. */
static size_t find_author(Are *are, const char **title)
{
    const char *whole = *title;
    *title = after_range(&are->lexer, whole);
    size_t word = strcspn(*title, " \t");
    bool has_gap = strspn(*title + word, " ") > 1 || (*title)[word] == '\t';
    return (*title)[word] && (has_gap || *title != whole) ? word : 0;
}

static void set_title(Are *are, const char *title)
{
    size_t author = are->lexer.dialect == &dialect_smaug ? 0 : find_author(are, &title);
    set_line(are, "name", title + author, strlen(title + author));
    set_line(are, "credits", title, author);
}

/* ROM's credits are such a title too, and the area has its name besides. */
static void set_credits(Are *are, const char *title)
{
    size_t author = find_author(are, &title);
    set_line(are, "credits", title, author ? author : strlen(title));
}

static void report_unread(Lexer *lexer)
{
    report_fault(lexer->report, "An area's heading cannot be read", lexer_origin(lexer), "%s",
                 lexer->problem);
}

static bool is_at_string(Lexer *lexer)
{
    const char *line = lexer_peek(lexer);
    return line && strchr(line, '~');
}

void are_read_heading(Are *are)
{
    Lexer *lexer = &are->lexer;
    are->area = NULL;
    are_area(are);
    size_t count = 0;
    while (count < 3 && is_at_string(lexer) && lexer_raw_string(lexer, &lexer->texts[count]))
        count++;
    if (count == 3) {
        set_line(are, "name", lexer_text(lexer, 1), lexer->texts[1].length);
        set_credits(are, lexer_text(lexer, 2));
    } else if (count > 0) {
        set_title(are, lexer_text(lexer, 0));
    }
    /* ROM goes on with the range of its numbers, which Loam does not need. */
    Fields fields;
    if (count == 3 && !lexer_fields(lexer, &fields, 2))
        report_unread(lexer);
}

void are_read_author(Are *are)
{
    Lexer *lexer = &are->lexer;
    if (is_at_string(lexer) && lexer_raw_string(lexer, &lexer->texts[0]))
        set_line(are, "credits", lexer_text(lexer, 0), lexer->texts[0].length);
}

void are_read_reset_time(Are *are)
{
    Fields fields;
    if (!lexer_fields(&are->lexer, &fields, 1))
        report_unread(&are->lexer);
    else if (field_number(&fields, 0) > 0)
        draft_set_reset_time(are_area(are), field_number(&fields, 0));
}

void are_read_keyed_heading(Are *are)
{
    Lexer *lexer = &are->lexer;
    are->area = NULL;
    json_t *fields = are_area(are)->fields;
    char key[WORD_SIZE];
    while (lexer_peek(lexer) && lexer_word(lexer, key) && !text_equal(key, "end")) {
        if (text_equal(key, "resetfreq")) {
            are_read_reset_time(are);
            continue;
        }
        const char *line = lexer->source.next < lexer->line ? lexer_take_line(lexer) : "";
        char *value = mem_copy(line, strcspn(line, "~"));
        bool has_credits = json_object_get(fields, "credits") != NULL;
        if (text_equal(key, "name"))
            set_title(are, value);
        else if (text_equal(key, "credits"))
            set_credits(are, value);
        else if (text_equal(key, "author") || (text_equal(key, "builders") && !has_credits))
            set_line(are, "credits", value, strlen(value));
        else if (terms_find("vnums security builders version", key) < 0)
            report_tally(lexer->report, lexer_origin(lexer), "Area setting: %s", key);
        free(value);
    }
}
