/* The editor of long texts. What has been typed is a field of the character, and so outlasts a lost
 * connection and a restart. */
#include "internal.h"

static const char help[] =
    "Type or paste lines. Write a paragraph as one line, or join its lines with /f.\n"
    "/s saves, /a abandons, /l lists, /c clears, /f reflows, /h is this help.\n"
    "/d N [M] deletes lines, /i N TEXT inserts one, /e N TEXT replaces one.\n"
    "/r OLD/NEW replaces words, and // begins a line with a slash.\n";

/* Each of a text's lines ends in a newline here, though not the last in a file. */
static const char *line_at(const char *text, int64_t number)
{
    for (; number > 1 && *text; number--)
        text = strchr(text, '\n') + 1;
    return number == 1 ? text : NULL;
}

static void add_listing(Buf *out, const char *text)
{
    for (int number = 1; *text; number++, text = line_at(text, 2))
        buf_format(out, "%2d: %.*s\n", number, (int)strcspn(text, "\n"), text);
}

static json_t *new_lines(const char *text)
{
    return json_sprintf("%s%s", text, *text && strrchr(text, '\0')[-1] != '\n' ? "\n" : "");
}

bool olc_is_writing(const Olc *olc, const Object *character)
{
    return value_member(object_get(character, olc->field.editing), "text").type == VALUE_TEXT;
}

void olc_replace_text(Olc *olc, Object *character, const char *text)
{
    if (!olc_is_writing(olc, character))
        return;
    json_t *lines = new_lines(text);
    Value typed = value_new_from_json(lines);
    Value editing = value_with(object_get(character, olc->field.editing), "text", typed);
    value_release(typed);
    store_set(olc->store, character, olc->field.editing, editing);
    value_release(editing);
    json_decref(lines);
}

static void announce(const Call *call, const char *title, const char *text)
{
    json_t *json = json_pack("{ss ss}", "title", title, "text", text);
    Value detail = value_new_from_json(json);
    store_emit(call->store, (Event){EVENT_COMPOSE, .actor = call->actor, .detail = detail});
    value_release(detail);
    json_decref(json);
}

Outcome text_open(Call *call, json_t *editing, const char *text)
{
    json_object_set_new(editing, "text", new_lines(text));
    char *title = mem_format("%s %s", json_text_at(editing, "key"), json_text_at(editing, "path"));
    announce(call, title, text);
    Buf *out = reply_begin(call);
    buf_format(out, "Editing %s\n%s", title, help);
    free(title);
    add_listing(out, json_text_at(editing, "text"));
    editing_set(call, editing);
    return reply_send(call);
}

/* An empty line parts paragraphs. */
static void reflow(Buf *out, const char *text)
{
    for (bool in_paragraph = false; *text; text = line_at(text, 2)) {
        const char *start = text + strspn(text, " "), *end = strchr(text, '\n');
        while (end > start && end[-1] == ' ')
            end--;
        if (start < end && in_paragraph)
            out->data[out->length - 1] = ' ';
        else if (start < end && out->length)
            buf_add_char(out, '\n');
        if ((in_paragraph = start < end))
            buf_format(out, "%.*s\n", (int)(end - start), start);
    }
}

static const char *replace_words(Buf *out, const char *text, const char *args)
{
    const char *slash = strchr(args, '/');
    size_t length = slash ? (size_t)(slash - args) : 0, count = 0;
    if (length == 0)
        return "Type it like this: /r OLD/NEW";
    for (const char *found;
         (found = memmem(text, strlen(text), args, length)) && out->length <= OLC_LONGEST_TEXT;
         text = found + length, count++)
        buf_format(out, "%.*s%s", (int)(found - text), text, slash + 1);
    buf_add(out, text);
    return count ? NULL : "The text does not have those words.";
}

static const char *change_lines(Buf *out, const char *text, char command, const char *args)
{
    char word[24];
    int64_t first, last;
    text_next_word(&args, word, sizeof word);
    if (!text_to_int(word, &first))
        return "Give the number of a line. /l lists them.";
    if (command != 'd' || !text_to_int(args, &last))
        last = first;
    const char *start = line_at(text, first);
    const char *end = command == 'i'                      ? start
                      : last >= first && last < INT32_MAX ? line_at(text, last + 1)
                                                          : NULL;
    if (!start || !end)
        return "The text has no such line.";
    buf_format(out, "%.*s%s%s%s", (int)(start - text), text, command == 'd' ? "" : args,
               command == 'd' ? "" : "\n", end);
    return NULL;
}

/* Appends the new text, or returns what is wrong. */
static const char *change(Buf *out, const char *text, char command, const char *args)
{
    switch (command) {
    case 'c':
        return NULL;
    case 'f':
        reflow(out, text);
        return NULL;
    case 'r':
        return replace_words(out, text, args);
    case 'd':
    case 'e':
    case 'i':
        return change_lines(out, text, command, args);
    default:
        return "There is no such command here. /h lists them.";
    }
}

static Outcome save(Call *call, json_t *editing, const char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \n", text[length - 1]))
        length--;
    char *trimmed = mem_copy(text, length);
    Outcome outcome = editing_answer(call, editing, trimmed, true);
    free(trimmed);
    return outcome;
}

Outcome text_take_line(Call *call, json_t *editing, const char *line)
{
    const char *text = json_text_at(editing, "text"), *fault = NULL;
    char command = line[0] == '/' && line[1] != '/' ? line[1] | ' ' : '\0';
    static const char *const saves[] = {".", "@", "*s", "***save", NULL};
    if (command == 's' || choice_index(saves, line) >= 0)
        return save(call, editing, text);
    if (command == 'a' || strcmp(line, "*q") == 0) {
        reply(call, "The text stays as it was.");
        return editing_close_field(call, editing);
    }
    Buf changed = {0};
    if (command == 'h' || command == 'l')
        buf_add(&changed, text);
    else if (command)
        fault = change(&changed, text, command,
                       line + strcspn(line, " ") + (strchr(line, ' ') != NULL));
    else
        buf_format(&changed, "%s%s\n", text, line + (*line == '/'));
    if (!fault && changed.length > OLC_LONGEST_TEXT)
        fault = "A text has at most 64,000 bytes.";
    if (!fault) {
        json_object_set_new(editing, "text", json_string(buf_text(&changed)));
        editing_set(call, json_incref(editing));
    }
    Buf *out = reply_begin(call);
    if (fault || command == 'h' || !changed.length)
        buf_add(out, fault ? fault : command == 'h' ? help : "The text is empty.");
    else
        add_listing(out, changed.data);
    buf_free(&changed);
    return fault ? REFUSED : command ? reply_send(call) : DONE;
}
