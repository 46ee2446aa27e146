/* Compiled code, as `loam bytecode` shows it. */
#include "rules.h"

#define OPERATION_ROW(name, shown) {#name, shown},
static const struct {
    const char *name, *shown;
} operations[] = {OPERATIONS(OPERATION_ROW)};

static const char *named_by(const Instruction *at)
{
    return at->operation == OP_CALL        ? at->code->name
           : at->operation == OP_FUNCTION  ? at->function->name
           : at->operation == OP_STATEMENT ? at->tag->name
                                           : value_as_text(at->member->key);
}

static void add_arguments(Buf *out, const Instruction *at)
{
    const char *comma = "";
    for (int i = 0; i < at->c; i++) {
        if (at->operation != OP_STATEMENT)
            buf_format(out, "%sr%d", comma, at->b / REGISTER + i);
        else if (at->given >> i & 1)
            buf_format(out, "%s%s=r%d", comma, at->tag->attributes[i].name, at->b / REGISTER + i);
        else
            continue;
        comma = ", ";
    }
}

static void add_instruction(Buf *out, const Code *code, size_t index)
{
    const Instruction *at = &code->instructions.items[index];
    buf_format(out, "  %4zu  %-14s ", index, operations[at->operation].name);
    for (const char *shown = operations[at->operation].shown; *shown; shown++) {
        if (strncmp(shown, "B...", 4) == 0) {
            add_arguments(out, at);
            shown += 3;
        } else if (*shown >= 'A' && *shown <= 'C') {
            buf_format(out, "r%d",
                       (*shown == 'A'   ? at->a
                        : *shown == 'B' ? at->b
                                        : at->c) /
                           REGISTER);
        } else if (*shown == 'K') {
            value_add_json(out, at->constant);
        } else if (*shown == 'S') {
            buf_add(out, at->a ? "" : "not ");
        } else if (*shown == 'J') {
            buf_add_int(out, (int64_t)index + at->jump);
        } else if (*shown == 'N') {
            buf_add(out, named_by(at));
        } else {
            buf_add_char(out, *shown);
        }
    }
    buf_add_char(out, '\n');
}

void code_add_listing(Buf *out, const Code *code, bool whole)
{
    if (whole) {
        buf_format(out, "%s:%d: %s", code->source->file, code->line, code->tag);
        if (strcmp(code->name, code->tag + strlen("q:")) != 0)
            buf_format(out, " %s", code->name);
        buf_format(out, " (parameters %zu, registers %zu)\n", code->parameters, code->registers);
        for (size_t i = 0; i < code->instructions.count; i++)
            add_instruction(out, code, i);
        return;
    }
    array_each (span, &code->spans) {
        buf_format(out, "%s:%d: %s %s=\"%s\"\n", code->source->file, span->line, span->tag,
                   span->attribute, span->text);
        for (size_t i = span->first; i < span->end; i++)
            add_instruction(out, code, i);
    }
}
