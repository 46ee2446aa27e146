/* Letters. A character owns its own, and numbers them by their place in its box. */
#include "paper.h"

enum { MOST_LETTERS = 50 };

static bool is_read(const Object *reader, Value entry)
{
    Value read = object_get(reader, F_LETTERS_READ);
    for (size_t i = 0; i < value_count(read); i++)
        if (value_as_int(value_at(read, i)) == member_int(entry, "id"))
            return true;
    return false;
}

/* Forgets the letters that are gone. */
static void mark_read(Call *call, Value box, size_t index)
{
    ARRAY(Value) ids = {0};
    for (size_t i = 0; i < value_count(box); i++)
        if (i == index || is_read(call->actor, value_at(box, i)))
            array_push(&ids, value_member(value_at(box, i), "id"));
    keep(call->store, call->actor, F_LETTERS_READ, value_new_list(ids.items, ids.count));
    array_free(&ids);
}

static Outcome send_letter(Call *call, const Writing *writing)
{
    Person to;
    Value box;
    if (!inquiry_find_person(call, writing->to, &to))
        return DONE;
    if (!to.id)
        return refuse(call, "No character has that name.");
    if (blocks_account(object_get(call->actor, F_BLOCKS), to.account))
        return refuse(call, "You are ignoring %s.", to.name);
    if (check_blocks(call, blocks_of_account(call->game, to.account), to.name, "mail") == REFUSED)
        return REFUSED;
    if (!inquiry_list(call, to.id, &box))
        return DONE;
    if (value_count(box) >= MOST_LETTERS)
        return refuse(call, "%s's mailbox is full.", to.name);
    if (!*writing->body)
        return draft_begin(call, to.name, *writing->subject ? writing->subject : NULL);
    if (spend_voice(call, LIMIT_MAIL) == REFUSED)
        return REFUSED;
    paper_file(call, call->game->society->letter, to.name,
               (Slot){F_RECIPIENT, value_int((int64_t)to.id)}, writing);
    reply(call, "You send a letter to %s.", to.name);
    Object *playing = store_object(call->store, to.id);
    if (playing)
        act(call->world, "A letter from $text has come. Type \"mail read\".", .actor = playing,
            .text = object_text(call->actor, F_NAME), .audience = TO_ACTOR);
    deed_note(call->game, call->actor, "letters");
    return DONE;
}

static Outcome list_letters(Call *call, Value box)
{
    Value letters;
    size_t count = (size_t)min_int((int64_t)value_count(box), MOST_LETTERS);
    if (!inquiry_open(call, box, 0, count, &letters))
        return DONE;
    Buf *out = reply_begin(call);
    buf_add(out, "Your letters (\"mail read NUMBER\"):\n");
    for (size_t i = 0; i < count; i++)
        paper_add_row(out, call->game, (int64_t)i + 1, !is_read(call->actor, value_at(box, i)),
                      value_at(letters, i));
    return reply_send(call);
}

static Outcome check_box(Call *call, Value box)
{
    int unread = 0;
    for (size_t i = 0; i < value_count(box); i++)
        unread += !is_read(call->actor, value_at(box, i));
    if (unread)
        return reply(call, "You have %d unread letter%s. Type \"mail\".", unread,
                     unread == 1 ? "" : "s");
    return inquiry_is_unasked(call) ? DONE : reply(call, "You have no unread letters.");
}

/* Takes its number from the words. False after a refusal. */
static bool take_index(Call *call, const char **words, Value box, size_t *index)
{
    char word[WORD_SIZE];
    int64_t number;
    if (!text_next_word(words, word, sizeof word) || !text_to_int(word, &number) || number < 1 ||
        number > (int64_t)value_count(box)) {
        refuse(call, "Give a letter's number, from 1 to %zu.", value_count(box));
        return false;
    }
    *index = (size_t)number - 1;
    return true;
}

static Outcome read_letter(Call *call, Value box, const char *words)
{
    size_t index = 0;
    while (!*words && index < value_count(box) && is_read(call->actor, value_at(box, index)))
        index++;
    if (index == value_count(box))
        return refuse(call, "You have no unread letters.");
    if (*words && !take_index(call, &words, box, &index))
        return REFUSED;
    Value letters;
    if (!inquiry_open(call, box, index, 1, &letters))
        return DONE;
    mark_read(call, box, index);
    paper_add_whole(reply_begin(call), call->game, "Letter", (int64_t)index + 1,
                    value_at(letters, 0));
    return reply_send(call);
}

static Outcome answer_letter(Call *call, Value box, const char *words)
{
    size_t index;
    Value letters;
    if (check_voice(call) == REFUSED || !take_index(call, &words, box, &index))
        return REFUSED;
    if (!inquiry_open(call, box, index, 1, &letters))
        return DONE;
    Value letter = value_at(letters, 0);
    Writing writing = {.body = words};
    Person author;
    text_next_word(&(const char *){member_text(letter, "author")}, writing.to, sizeof writing.to);
    if (!inquiry_find_person(call, writing.to, &author))
        return DONE;
    /* After a renaming, the name may be a stranger's. */
    if (!author.id || author.account != member_int(letter, "account"))
        return refuse(call, "Whoever wrote that no longer goes by that name.");
    const char *about = member_text(letter, "subject");
    char *subject = mem_format("%s%s", !*about || text_begins(about, "Re: ") ? "" : "Re: ", about);
    writing.subject = subject;
    Outcome outcome = send_letter(call, &writing);
    free(subject);
    return outcome;
}

static Outcome delete_letters(Call *call, Value box, const char *words)
{
    size_t first = 0, count = phrase_is_all(words) ? value_count(box) : 1;
    if (!phrase_is_all(words) && !take_index(call, &words, box, &first))
        return REFUSED;
    for (size_t i = first; i < first + count; i++)
        paper_destroy(call, call->game->society->letter, value_at(box, i));
    if (count > 1)
        return reply(call, "You burn %zu letters.", count);
    return reply(call, "You burn letter %zu.%s", first + 1,
                 first + 1 < value_count(box) ? " Those after it move up." : "");
}

static Outcome mail_run(Call *call)
{
    enum { SEND, LIST, CHECK, READ, REPLY, DELETE };
    static const char *const verbs[] = {"send write", "list",          "check", "read",
                                        "reply",      "delete remove", NULL};
    const char *words = call->args;
    int verb = !*words ? LIST : take_verb(&words, verbs);
    if (verb < 0 && text_to_int(words, &(int64_t){0}))
        verb = READ;
    if (verb <= SEND)
        return *words ? paper_write(call, words, send_letter) : refuse_with_usage(call);
    Value box;
    if (!inquiry_list_own(call, &box))
        return DONE;
    if (verb == CHECK)
        return check_box(call, box);
    if (value_count(box) == 0)
        return refuse(call, "You have no letters.");
    if (verb == LIST)
        return list_letters(call, box);
    return (verb == READ    ? read_letter
            : verb == REPLY ? answer_letter
                            : delete_letters)(call, box, words);
}

const Command mail_commands[] = {
    {"mail", "letters", "[NAME [WORDS] | read [N] | reply N [WORDS] | delete N | delete all]",
     "Letters and boards",
     "Lists your letters, or writes to any character, in the game or not. With only a name, you go "
     "on to type a subject and as many lines as you need. \"mail read\" shows the oldest that is "
     "unread, and \"mail check\" counts those. A mailbox holds 50.\n"
     "Examples: mail read 2, mail bo The key is under the mat.",
     mail_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {0},
};
