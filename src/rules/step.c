/* Applying the steps that change a rule file. */
#include "spelling.h"

void rules_add_empty_file(Buf *text, const char *area)
{
    buf_format(text, "<!-- The rules of %s. -->\n<q:rules area=\"%s\">\n</q:rules>\n", area, area);
}

bool rule_step_is(const json_t *step)
{
    const char *first = json_string_value(json_array_get(json_object_get(step, "path"), 0));
    return first && strcmp(first, "rules") == 0;
}

/* Before the blanks before the outermost tag's end. */
static const char *end_of_rules(const Buf *text)
{
    const char *at = text->data + text->length;
    while (at > text->data && strncasecmp(at, "</q:rules", strlen("</q:rules")) != 0)
        at--;
    while (at > text->data && strchr(" \t\r\n", at[-1]))
        at--;
    return at;
}

/* Others may have changed the file since, so the offset is only the first guess. */
static const char *place_of_step(const Buf *text, const json_t *step)
{
    const json_t *next = json_object_get(step, "next");
    const char *before = json_text_at(step, "before");
    const char *sought = *before ? before : json_string_value(json_array_get(next, 1));
    size_t offset = (size_t)json_integer_value(json_array_get(next, 0));
    if (!sought)
        return NULL;
    if (offset <= text->length && strncmp(text->data + offset, sought, strlen(sought)) == 0)
        return text->data + offset;
    const char *found = strstr(text->data, sought);
    return found || *before ? found : end_of_rules(text);
}

bool rule_step_apply(Buf *text, const json_t *step)
{
    Buf empty = {0}, changed = {0};
    rules_add_empty_file(&empty, json_text_at(step, "area"));
    const Buf *old = text->length ? text : &empty;
    const char *place = place_of_step(old, step);
    if (place) {
        buf_add_bytes(&changed, old->data, (size_t)(place - old->data));
        buf_add(&changed, json_text_at(step, "after"));
        buf_add(&changed, place + strlen(json_text_at(step, "before")));
        buf_clear(text);
        buf_add(text, strcmp(buf_text(&changed), empty.data) == 0 ? "" : buf_text(&changed));
    }
    buf_free(&empty);
    buf_free(&changed);
    return place != NULL;
}
