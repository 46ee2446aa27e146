/* The functions of text. */
#include "machine.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <ctype.h>

#define BLANKS " \t\r\n"

static const char *text_at(const RuleCall *call, size_t index)
{
    return value_as_text(call->args[index]);
}

static Buf *scratch(RuleCall *call)
{
    buf_clear(&call->machine->text);
    return &call->machine->text;
}

static bool gives_scratch(RuleCall *call)
{
    const Buf *text = &call->machine->text;
    return rule_pay(call, 4 * text->length) &&
           machine_text(call->machine, text->data, text->length, &call->result);
}

static bool str_run(RuleCall *call)
{
    size_t mark = call->machine->pile.count;
    return machine_push(call->machine, call->args[0]) &&
           machine_join(call->machine, mark, "", &call->result);
}

static bool lower_run(RuleCall *call)
{
    text_add_lower(scratch(call), text_at(call, 0));
    return gives_scratch(call);
}

static bool upper_run(RuleCall *call)
{
    Buf *out = scratch(call);
    const Text *text = call->args[0].text;
    for (size_t at = 0, length; at < text->length; at += length) {
        int32_t character;
        size_t start = out->length;
        length = text_decode(text->bytes + at, text->length - at, &character);
        buf_add_bytes(out, text->bytes + at, length);
        text_capitalize(out, start);
    }
    return gives_scratch(call);
}

static bool capitalize_run(RuleCall *call)
{
    buf_add(scratch(call), text_at(call, 0));
    text_capitalize(&call->machine->text, 0);
    return gives_scratch(call);
}

static bool strip_run(RuleCall *call)
{
    const char *start = text_at(call, 0) + strspn(text_at(call, 0), BLANKS);
    size_t length = strlen(start);
    while (length > 0 && strchr(BLANKS, start[length - 1]))
        length--;
    return machine_text(call->machine, start, length, &call->result);
}

static bool pile_part(Machine *machine, const char *start, size_t length)
{
    Value part;
    return machine_text(machine, start, length, &part) && machine_push(machine, part);
}

/* With NULL, the parts between blanks. */
static bool pile_parts(RuleCall *call, const char *between)
{
    const char *at = text_at(call, 0);
    if (between && !*between)
        return rule_fail(call, "a text cannot be parted at an empty text");
    while (!between && *(at += strspn(at, BLANKS))) {
        if (!pile_part(call->machine, at, strcspn(at, BLANKS)))
            return false;
        at += strcspn(at, BLANKS);
    }
    for (const char *end; between && (end = strstr(at, between)); at = end + strlen(between))
        if (!pile_part(call->machine, at, (size_t)(end - at)))
            return false;
    return !between || pile_part(call->machine, at, strlen(at));
}

static bool split_run(RuleCall *call)
{
    size_t mark = call->machine->pile.count;
    return pile_parts(call, call->count > 1 ? text_at(call, 1) : NULL) &&
           machine_list(call->machine, mark, &call->result);
}

static bool replace_run(RuleCall *call)
{
    size_t mark = call->machine->pile.count;
    return pile_parts(call, text_at(call, 1)) &&
           machine_join(call->machine, mark, text_at(call, 2), &call->result);
}

static bool join_run(RuleCall *call)
{
    Machine *machine = call->machine;
    /* Python's order too: ', '.join(list). */
    size_t list_at = call->args[0].type == VALUE_TEXT && call->args[1].type > VALUE_TEXT;
    Value list = call->args[list_at], between = call->args[!list_at];
    if (!machine_convert(machine, 'l', &list, "join") ||
        (call->count > 1 && !machine_convert(machine, 't', &between, "join")))
        return false;
    size_t mark = machine->pile.count;
    for (size_t i = 0; i < value_count(list); i++)
        if (!machine_push(machine, value_at(list, i)))
            return false;
    return machine_join(machine, mark, call->count > 1 ? value_as_text(between) : ", ",
                        &call->result);
}

static bool startswith_run(RuleCall *call)
{
    return rule_gives(
        call, value_bool(!strncmp(text_at(call, 0), text_at(call, 1), call->args[1].text->length)));
}

static bool endswith_run(RuleCall *call)
{
    const Text *text = call->args[0].text, *end = call->args[1].text;
    return rule_gives(call,
                      value_bool(text->length >= end->length &&
                                 !strcmp(text->bytes + text->length - end->length, end->bytes)));
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte & 0x80;
}

bool text_mentions(const char *text, const char *words)
{
    Buf whole = {0}, part = {0};
    text_add_lower(&whole, text);
    text_add_lower(&part, words);
    const char *start = buf_text(&whole), *at = part.length ? start : NULL;
    while (at && (at = strstr(at, part.data)) &&
           ((at > start && is_in_word(at[-1])) || is_in_word(at[part.length])))
        at++;
    bool found = at;
    buf_free(&whole);
    buf_free(&part);
    return found;
}

static bool mentions_run(RuleCall *call)
{
    return rule_pay(call,
                    call->args[0].text->length * (size_t)(4 + call->args[1].text->length / 16)) &&
           rule_gives(call, value_bool(text_mentions(text_at(call, 0), text_at(call, 1))));
}

static bool as_markup_run(RuleCall *call)
{
    if (call->args[0].type == VALUE_OBJECT)
        return rule_gives(call, object_get(call->args[0].object, F_NAME));
    if (!str_run(call))
        return false;
    markup_escape(scratch(call), value_as_text(call->result));
    return gives_scratch(call);
}

static bool as_words_run(RuleCall *call)
{
    if (call->args[0].type != VALUE_OBJECT)
        return rule_gives(call, call->args[0]);
    buf_format(scratch(call), "#%llu", (unsigned long long)call->args[0].object->id);
    return gives_scratch(call);
}

const RuleFunction rules_as_markup = {"as_markup", "x", "v", .run = as_markup_run};
const RuleFunction rules_as_words = {"as_words", "x", "v", .run = as_words_run};

const RuleFunction rules_text_functions[] = {
    {"str", "x", "v", str_run, .help = "Any value as a text. An entity is its id."},
    {"lower", "text", "t", lower_run, .help = "In small letters."},
    {"upper", "text", "t", upper_run, .help = "In capitals."},
    {"capitalize", "text", "t", capitalize_run, .help = "With its first letter a capital."},
    {"strip", "text", "t", strip_run, .help = "Without blanks at its ends."},
    {"split", "text, between", "t|t", split_run,
     .help = "Its parts or, with no `between`, its words."},
    {"join", "list, between", "v|v", join_run,
     .help = "Its items as one text. Without `between`, a comma and a space part them."},
    {"replace", "text, old, new", "ttt", replace_run, .help = "With each `old` replaced."},
    {"startswith", "text, start", "tt", startswith_run, .help = "Whether it begins so."},
    {"endswith", "text, end", "tt", endswith_run, .help = "Whether it ends so."},
    {"mentions", "text, words", "tt", mentions_run,
     .help = "Whether it holds that whole word or phrase, in any letter case."},
    {0},
};
