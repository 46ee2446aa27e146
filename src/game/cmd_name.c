/* Surnames, titles, honours, true names and descriptions. A player's words are kept and shown as
 * plain text. */
#include "body_parts.h"

#include <ctype.h>

enum { SURNAME, TITLE, TRUE_NAME, DESCRIPTION };

typedef struct {
    const char *called;
    size_t longest;
    FieldId field;
    bool is_name; /* It is one word of letters. */
} Naming;

static const Naming namings[] = {
    [SURNAME] = {"surname", 20, F_LAST_NAME, true},
    [TITLE] = {"title", 40, F_POSTTITLE, false},
    [TRUE_NAME] = {"true name", 20, F_TRUE_NAME, true},
    [DESCRIPTION] = {"description", 800, F_DESCRIPTION, false},
};

static bool is_name(const char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++) {
        bool joins = i > 0 && i + 1 < length && (text[i] == '-' || text[i] == '\'');
        if (!joins && !(isascii(text[i]) && isalpha((unsigned char)text[i])))
            return false;
    }
    return length >= 2;
}

static Outcome show_naming(Call *call, const Naming *naming)
{
    const char *text = object_text(call->actor, naming->field);
    if (!*text)
        return reply(call, "You have no %s%s.", naming->called,
                     naming->field == F_TRUE_NAME ? " but the one that everybody knows" : "");
    if (naming->field == F_TRUE_NAME || naming->field == F_DESCRIPTION)
        return reply(call, "Your %s: %s", naming->called, text);
    Buf *out = reply_begin(call);
    buf_add(out, "You are ");
    game_add_full_name(out, call->actor);
    buf_add_char(out, '.');
    return reply_send(call);
}

static Outcome naming_run(Call *call)
{
    const Naming *naming = &namings[call->command->variant];
    const char *text = call->args;
    if (text_equal(text, "none"))
        store_set(call->store, call->actor, naming->field, NULL_VALUE);
    if (!*text || text_equal(text, "none"))
        return show_naming(call, naming);
    if (is_muted(call->game, call->actor))
        return refuse(call, "You cannot change that while you are muted.");
    if (naming->is_name && (!is_name(text) || strlen(text) > naming->longest))
        return refuse(call, "A %s is one word, of 2 to %zu letters.", naming->called,
                      naming->longest);
    if (strlen(text) > naming->longest)
        return refuse(call, "A %s has at most %zu bytes.", naming->called, naming->longest);
    Buf kept = {0};
    text_add_clean(&kept, text, strlen(text));
    if (naming->is_name)
        text_capitalize(&kept, 0);
    store_set_text(call->store, call->actor, naming->field, buf_text(&kept));
    buf_free(&kept);
    return show_naming(call, naming);
}

static bool has_claimed(const Object *character, const Template *honour)
{
    return list_find(object_get(character, F_HONOURS), template_id(honour)) >= 0;
}

static int compare_renown(const void *a, const void *b)
{
    const Template *one = *(Template *const *)a, *other = *(Template *const *)b;
    int64_t order = template_int(one, F_RENOWN) - template_int(other, F_RENOWN);
    return order ? (order > 0) - (order < 0) : strcmp(template_id(one), template_id(other));
}

static Outcome list_honours(Call *call)
{
    ARRAY(Template *) honours = {0};
    array_each (honour, &catalog_of(call->game, call->game->body->honours)->all)
        array_push(&honours, *honour);
    array_sort(&honours, compare_renown);
    Buf *out = reply_begin(call);
    array_each (honour, &honours) {
        buf_format(out, "  %-12s ", template_text(*honour, F_NAME));
        if (has_claimed(call->actor, *honour))
            buf_add(out, "yours");
        else
            buf_format(out, "%lld fame, from level %lld",
                       (long long)template_int(*honour, F_RENOWN),
                       (long long)max_int(1, template_int(*honour, F_LEVEL)));
        add_bonuses_in_words(out, template_get(*honour, F_BONUSES));
        buf_add_char(out, '\n');
    }
    array_free(&honours);
    buf_format(out, "You have %lld fame, of %lld that you have earned.",
               (long long)object_int(call->actor, F_FAME),
               (long long)object_int(call->actor, F_FAME_LIFETIME));
    return reply_send(call);
}

static Outcome claim(Call *call, const Template *honour)
{
    if (object_int(call->actor, F_LEVEL) < template_int(honour, F_LEVEL))
        return refuse(call, "You must be level %lld for that honour.",
                      (long long)template_int(honour, F_LEVEL));
    if (!points_spend(call->game, call->actor, F_FAME, template_int(honour, F_RENOWN)))
        return refuse(call, "That honour takes %lld fame, and you have %lld.",
                      (long long)template_int(honour, F_RENOWN),
                      (long long)object_int(call->actor, F_FAME));
    keep_last(call->store, call->actor, F_HONOURS, value_new_text(template_id(honour)), SIZE_MAX);
    return DONE;
}

static Outcome honours_run(Call *call)
{
    if (!*call->args)
        return list_honours(call);
    const Template *honour = NULL;
    if (!text_equal(call->args, "none") &&
        !(honour = catalog_match(call->game, call->game->body->honours, call->args)))
        return refuse(call, "There is no such honour. \"honours\" lists them.");
    if (honour && !has_claimed(call->actor, honour) && claim(call, honour) == REFUSED)
        return REFUSED;
    store_set(call->store, call->actor, F_PRETITLE,
              honour ? template_get(honour, F_NAME) : NULL_VALUE);
    figures_refresh(call->game, call->actor);
    Buf *out = reply_begin(call);
    buf_add(out, "You are ");
    game_add_full_name(out, call->actor);
    buf_add_char(out, '.');
    return reply_send(call);
}

const Command name_commands[] = {
    {"title", NULL, "[WORDS | none]", "Yourself",
     "Sets the words that follow your name.\nExample: title the Unready", naming_run, TITLE,
     .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"surname", "lastname", "[NAME | none]", "Yourself", "Sets your family name.", naming_run,
     SURNAME, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"truename", NULL, "[NAME | none]", "Yourself",
     "Sets your secret name. Whoever knows it can find you with \"invoke\"; until you have one, "
     "your everyday name is enough.",
     naming_run, TRUE_NAME, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"describe", "description", "[TEXT | none]", "Yourself",
     "Sets what others read when they look at you.\nExample: describe She is tall, and windburnt.",
     naming_run, DESCRIPTION, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"honours", "honors fame", "[HONOUR | none]", "Yourself",
     "Lists the honours that can stand before your name, or takes one. The first time, it costs "
     "fame, which levels and deeds bring. Only the one that you bear gives its bonus.",
     honours_run, .needs = NEEDS_PLAYER | NEEDS_PEACE},
    {0},
};
