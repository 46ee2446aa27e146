#include "programs.h"

#include "script.h"

#include "loam/base/text.h"

#include <inttypes.h>

static void add_program(DraftRecord *record, Origin origin, const char *event, const char *argument,
                        const char *text)
{
    char *title =
        mem_format("%s of %s %" PRId64, event, draft_kind_names[record->kind], record->number);
    Script *script = script_new(SCRIPT_MOBPROG, record->kind, origin, title, argument, text);
    tags_add(&script->events, event);
    if (record->area) {
        array_push(&script->owners, record);
        script_file(script, record->area);
    } else {
        array_push(&record->scripts, script);
    }
}

/* `>greet_prog 100~`, and then its text; but `>in_file_prog name~` has none. */
static bool read_heading(Lexer *lexer, char event[WORD_SIZE])
{
    lexer_take(lexer, 1);
    return lexer_word(lexer, event) && lexer_raw_string(lexer, &lexer->texts[0]);
}

static bool read_text(Lexer *lexer, Origin *origin)
{
    *origin = (Origin){lexer->source.name, lexer->source.next + 1};
    return lexer_raw_string(lexer, &lexer->texts[1]);
}

static bool open_program_file(const Lexer *from, Lexer *lexer, const char *file)
{
    static const char *const folders[] = {"MOBProgs", "mobprogs", "mudprogs", "."};
    const char *roots[] = {from->root, from->home};
    for (size_t i = 0; i < COUNT_OF(roots) * COUNT_OF(folders); i++) {
        const char *root = roots[i / COUNT_OF(folders)];
        char *name = mem_format("%s/%s", folders[i % COUNT_OF(folders)], file);
        bool opened = root && lexer_open(lexer, root, name, false);
        free(name);
        if (opened)
            return true;
    }
    return false;
}

static void read_program_file(const Lexer *from, DraftRecord *record, Origin claim,
                              const char *file)
{
    Lexer lexer = {.draft = from->draft, .report = from->report, .dialect = &dialect_merc};
    if (!open_program_file(from, &lexer, file)) {
        report_fault(lexer.report, "A file of programs cannot be read", claim, "%s", file);
        return;
    }
    for (const char *line; (line = lexer_peek_any(&lexer));) {
        char event[WORD_SIZE];
        Origin origin;
        if (*line != '>') {
            lexer_take_line(&lexer);
            if (*line != '|')
                lexer_report_line(&lexer, line);
        } else if (read_heading(&lexer, event) && read_text(&lexer, &origin)) {
            add_program(record, origin, event, lexer_text(&lexer, 0), lexer_text(&lexer, 1));
        } else {
            report_fault(lexer.report, "A file of programs cannot be read", lexer_origin(&lexer),
                         "%s", lexer.problem);
        }
    }
    lexer_close(&lexer);
    lexer_free(&lexer);
}

void programs_add(Lexer *lexer, DraftRecord *record, Origin origin, const char *event,
                  const char *argument, const char *text)
{
    if (text_equal(event, "in_file_prog"))
        read_program_file(lexer, record, origin, argument);
    else
        add_program(record, origin, event, argument, text);
}

static bool read_within(Lexer *lexer, DraftRecord *record)
{
    char event[WORD_SIZE];
    if (!read_heading(lexer, event))
        return false;
    Origin origin = lexer_origin(lexer);
    if (!text_equal(event, "in_file_prog") && !read_text(lexer, &origin))
        return false;
    programs_add(lexer, record, origin, event, lexer_text(lexer, 0), lexer_text(lexer, 1));
    return true;
}

/* ROM's `M greet 3001 100~`. Servers that give items and rooms programs have O and R. */
static bool read_attachment(Lexer *lexer, DraftRecord *record)
{
    static const char *const letters[DRAFT_KINDS] = {"R", "O", "M"};
    const char *line = lexer_peek(lexer);
    Fields fields;
    fields_split(&fields, line);
    if (strcmp(field_text(&fields, 0), letters[record->kind]) != 0 || field_is_number(&fields, 1) ||
        !field_is_number(&fields, 2) || !strchr(line, '~'))
        return false;
    lexer_take_line(lexer);
    for (int word = 0; word < 3; word++) {
        line += strcspn(line, " \t~");
        line += strspn(line, " \t");
    }
    array_push(
        &record->attachments,
        (DraftAttachment){lexer_origin(lexer), field_number(&fields, 2),
                          draft_take_text(lexer->draft, mem_copy_text(fields.text[1])),
                          draft_take_text(lexer->draft, mem_copy(line, strcspn(line, "~")))});
    return true;
}

bool programs_read_part(Lexer *lexer, DraftRecord *record, bool *is_sound)
{
    const char *line = lexer_peek(lexer);
    *is_sound = true;
    if (*line == '>')
        *is_sound = read_within(lexer, record);
    else if (*line == '|')
        lexer_take(lexer, 1);
    else
        return read_attachment(lexer, record);
    return true;
}

bool programs_read_numbered(Lexer *lexer, DraftArea *area, DraftKind kind)
{
    Origin origin;
    if (!read_text(lexer, &origin))
        return false;
    Script *script =
        script_new(SCRIPT_ROM, kind, origin, mem_format("program %" PRId64, lexer->number), "",
                   lexer_text(lexer, 1));
    script_file_numbered(lexer->draft, script, area, lexer->number);
    return true;
}
