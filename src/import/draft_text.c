/* The texts of a draft: names, prose, keywords, extras and help. */
#include "draft.h"
#include "prose.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <utf8proc.h>

enum { LONGEST_KEYWORD = 100, LONGEST_ID = 40 };

static bool shows_nothing(const char *markup)
{
    Buf shown = {0};
    markup_strip(&shown, markup);
    bool is_blank = strspn(buf_text(&shown), " \n") == shown.length;
    buf_free(&shown);
    return is_blank;
}

static bool fits(const Buf *text, FieldType type)
{
    Buf allowed = {0};
    Value value = value_new_bytes(text->data, text->length);
    bool accepted = field_accepts(&(FieldSpec){.type = type}, value, &allowed);
    value_release(value);
    buf_free(&allowed);
    return accepted;
}

static void set_text(Draft *draft, Origin origin, json_t *fields, const char *name, FieldType type,
                     const char *markup)
{
    if (shows_nothing(markup))
        return;
    Buf text = {0};
    (type == FIELD_PROSE ? prose_reflow : prose_join)(&text, markup);
    size_t whole = text.length;
    while (!fits(&text, type)) {
        size_t length = text.length * 9 / 10;
        while (((unsigned char)text.data[length] & 0xc0) == 0x80)
            length--;
        buf_set_length(&text, length);
    }
    if (text.length < whole)
        report_fault(&draft->report, "A text is too long, and is cut short", origin,
                     "%zu of the %zu bytes of its %s are kept", text.length, whole, name);
    json_object_set_new(fields, name, json_stringn(text.data, text.length));
    buf_free(&text);
}

void draft_set_line(Draft *draft, Origin origin, json_t *fields, const char *name,
                    const char *markup)
{
    set_text(draft, origin, fields, name, FIELD_TEXT, markup);
}

void draft_set_prose(Draft *draft, Origin origin, json_t *fields, const char *name,
                     const char *markup)
{
    set_text(draft, origin, fields, name, FIELD_PROSE, markup);
}

void draft_set_keywords(Draft *draft, Origin origin, json_t *fields, const char *markup)
{
    Buf shown = {0}, line = {0};
    markup_strip(&shown, markup);
    prose_join(&line, buf_text(&shown));
    json_t *keywords = json_array();
    char word[LONGEST_KEYWORD];
    for (const char *rest = buf_text(&line); *rest;) {
        if (strcspn(rest, " ") >= sizeof word)
            report_fault(&draft->report, "A text is too long, and is cut short", origin,
                         "a keyword");
        text_next_word(&rest, word, sizeof word);
        json_array_append_new(keywords, json_string(word));
    }
    if (json_array_size(keywords) > 0)
        json_object_set(fields, "keywords", keywords);
    json_decref(keywords);
    buf_free(&shown);
    buf_free(&line);
}

void draft_take_extra(DraftRecord *record, json_t *extra)
{
    if (!json_object_get(record->fields, "extras"))
        json_object_set_new(record->fields, "extras", json_array());
    json_array_append_new(json_object_get(record->fields, "extras"), extra);
}

void draft_add_extra(Draft *draft, Origin origin, DraftRecord *record, const char *keywords,
                     const char *markup)
{
    json_t *extra = json_object();
    draft_set_keywords(draft, origin, extra, keywords);
    draft_set_prose(draft, origin, extra, "description", markup);
    if (json_object_size(extra) == 2)
        draft_take_extra(record, json_incref(extra));
    else
        report_fault(&draft->report, "An extra description lacks keywords or text, and is left out",
                     origin, "%s %" PRId64, draft_kind_names[record->kind], record->number);
    json_decref(extra);
}

static char *fold_case(const json_t *word)
{
    return (char *)utf8proc_NFKC_Casefold((const uint8_t *)json_string_value(word));
}

static size_t count_shared(const json_t *words, const json_t *set)
{
    size_t shared = 0;
    for (size_t i = 0; i < json_array_size(words); i++) {
        char *folded = fold_case(json_array_get(words, i));
        shared += json_object_get(set, folded) != NULL;
        free(folded);
    }
    return shared;
}

void draft_describe_by_extra(DraftRecord *item)
{
    json_t *extras = json_object_get(item->fields, "extras");
    if (!extras || json_object_get(item->fields, "description"))
        return;
    json_t *keywords = json_object_get(item->fields, "keywords"), *own = json_object();
    for (size_t i = 0; i < json_array_size(keywords); i++) {
        char *folded = fold_case(json_array_get(keywords, i));
        json_object_set_new(own, folded, json_true());
        free(folded);
    }
    for (size_t i = 0; i < json_array_size(extras); i++) {
        json_t *extra = json_array_get(extras, i), *words = json_object_get(extra, "keywords");
        size_t shared = count_shared(words, own);
        if (shared == 0)
            continue;
        json_object_set(item->fields, "description", json_object_get(extra, "description"));
        if (shared == json_array_size(words))
            json_array_remove(extras, i);
        break;
    }
    if (json_array_size(extras) == 0)
        json_object_del(item->fields, "extras");
    json_decref(own);
}

void draft_add_slug(Buf *id, const char *markup)
{
    Buf shown = {0};
    markup_strip(&shown, markup);
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)buf_text(&shown), 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
    bool between_words = false;
    for (const uint8_t *at = folded; at && *at && id->length < LONGEST_ID; at++) {
        if (*at < 0x80 && isalnum(*at)) {
            buf_add(id, between_words && id->length > 0 ? "-" : "");
            buf_add_char(id, (char)*at);
            between_words = false;
        } else if (*at != '\'') {
            between_words = true;
        }
    }
    free(folded);
    buf_free(&shown);
}

void draft_add_help(Draft *draft, Origin origin, DraftArea *area, const char *keywords,
                    const char *markup, bool is_for_staff)
{
    Fields phrases;
    fields_split(&phrases, keywords);
    Buf id = {0}, words = {0};
    for (size_t i = 0; i < phrases.count; i++) {
        Buf word = {0};
        draft_add_slug(&word, phrases.text[i]);
        if (id.length == 0)
            buf_add(&id, buf_text(&word));
        buf_format(&words, "%s ", buf_text(&word));
        buf_free(&word);
    }
    if (id.length == 0 || json_object_get(area->help, id.data))
        buf_format(&id, "%s%zu", id.length ? "-" : "topic-", json_object_size(area->help));
    json_t *topic = json_object();
    draft_set_keywords(draft, origin, topic, buf_text(&words));
    draft_set_prose(draft, origin, topic, "description", markup);
    if (is_for_staff)
        json_object_set_new(topic, "staff_only", json_true());
    if (json_object_get(topic, "description") && !json_object_get(area->help, id.data)) {
        json_object_set(area->help, id.data, topic);
        draft->counts.help++;
    } else {
        report_fault(&draft->report, "A help entry has no text, and is left out", origin, "%s",
                     keywords);
    }
    json_decref(topic);
    buf_free(&words);
    buf_free(&id);
}
