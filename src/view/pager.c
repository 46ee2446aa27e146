#include "loam/view/pager.h"

#include "loam/base/text.h"
#include "loam/game/comfort.h"

/* The prompt, and the blank line before it. */
enum { PROMPT_ROWS = 2 };

int pager_length(const Terminal *terminal, const Object *character)
{
    const Slot *choice = character ? slots_find(&character->fields, F_PAGE_LENGTH) : NULL;
    int64_t length = choice ? value_as_int(choice->value) : terminal->height;
    return length > 0 ? (int)min_int(max_int(length, SHORTEST_PAGE), LONGEST_PAGE) : 0;
}

static size_t skip_rows(const Buf *text, size_t at, int rows)
{
    for (; rows > 0 && at < text->length; rows--) {
        const char *newline = memchr(text->data + at, '\n', text->length - at);
        at = newline ? (size_t)(newline - text->data) + 1 : text->length;
    }
    return at;
}

void pager_offer(Pager *pager, Buf *out, size_t start, int length)
{
    if (length == 0)
        return;
    size_t end = skip_rows(out, start, length - PROMPT_ROWS);
    if (end == out->length)
        return;
    *pager = (Pager){.rest = end - start, .rows = length - PROMPT_ROWS};
    buf_add_bytes(&pager->text, out->data + start, out->length - start);
    buf_set_length(out, end);
}

static size_t previous_page(const Pager *pager)
{
    size_t page = 0;
    for (size_t next; (next = skip_rows(&pager->text, page, pager->rows)) < pager->page;)
        page = next;
    return page;
}

bool pager_take_line(Pager *pager, const char *line, Buf *out)
{
    char key[sizeof "ab"] = "";
    text_next_word(&line, key, sizeof key);
    bool all = text_equal(key, "a"), back = text_equal(key, "b");
    if (*line || (*key && !all && !back)) {
        pager_close(pager);
        return !*line && text_equal(key, "q");
    }
    pager->page = back ? previous_page(pager) : pager->rest;
    pager->rest = all ? pager->text.length : skip_rows(&pager->text, pager->page, pager->rows);
    buf_add_bytes(out, pager->text.data + pager->page, pager->rest - pager->page);
    if (pager->rest == pager->text.length)
        pager_close(pager);
    return true;
}

void pager_add_prompt(const Pager *pager, Buf *out)
{
    buf_format(out, "[%zu%%. Enter: more, b: back, a: all, q: stop] ",
               100 * pager->rest / pager->text.length);
}

void pager_close(Pager *pager)
{
    buf_free(&pager->text);
    *pager = (Pager){0};
}
