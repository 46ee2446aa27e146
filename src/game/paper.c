#include "paper.h"

#include <inttypes.h>

enum { LONGEST_SUBJECT = 60, LONGEST_BODY = 4000, MOST_LINES = 100, LONGEST_PREVIEW = 40 };

#define HOW_TO_END                                                                                 \
    "A line with only \".\" sends it, and one with only \"~\" drops it. \"/look\" runs a command."

/* ---- Drafts. F_DRAFT is {command, to, subject, body}. ---- */

Outcome draft_begin(Call *call, const char *to, const char *subject)
{
    if (slots_find(&call->actor->fields, F_DRAFT))
        return refuse(call, "Finish what you are writing first.");
    keep(call->store, call->actor, F_DRAFT,
         NEW_RECORD({"command", value_new_text(call->command->name)}, {"to", value_new_text(to)},
                    {"subject", value_new_text(subject ? subject : "")}));
    return reply(call, "Writing to %s. Type %s. " HOW_TO_END, to,
                 subject ? "your lines" : "a subject, and then your lines");
}

void draft_remind(Game *game, Object *character)
{
    if (slots_find(&character->fields, F_DRAFT))
        act(game->world, "You are still writing to $text. " HOW_TO_END, .actor = character,
            .text = member_text(object_get(character, F_DRAFT), "to"), .audience = TO_ACTOR);
}

static Outcome add_line(Call *call, const char *body, const char *line)
{
    int lines = 1;
    for (const char *at = body; (at = strchr(at, '\n')); at++)
        lines++;
    if (strlen(body) + strlen(line) >= LONGEST_BODY || lines > MOST_LINES)
        return refuse(call, "There is no room for that line: the limit is %d lines and %d bytes.",
                      MOST_LINES, LONGEST_BODY);
    char *longer = mem_format("%s%s\n", body, line);
    keep_member(call->store, call->actor, F_DRAFT, "body", value_new_text(longer));
    free(longer);
    return reply(call, "%d: %s", lines, line);
}

Outcome draft_take_line(Call *call, const char *line)
{
    Value draft = object_get(call->actor, F_DRAFT);
    const char *body = member_text(draft, "body");
    bool is_blank = !body[strspn(body, " \n")];
    if (strcmp(line, "~") == 0 || (strcmp(line, ".") == 0 && is_blank)) {
        store_set(call->store, call->actor, F_DRAFT, NULL_VALUE);
        return reply(call, "You drop your draft, and nothing is sent.");
    }
    if (strcmp(line, ".") == 0 || *line == '/') {
        char *command = *line == '/' ? mem_copy_text(line + 1)
                                     : mem_format("%s .", member_text(draft, "command"));
        game_run_line(call->game, call->actor, command);
        free(command);
        return DONE;
    }
    if (*member_text(draft, "subject"))
        return add_line(call, body, line);
    line += strspn(line, " ");
    if (!*line || strlen(line) > LONGEST_SUBJECT)
        return refuse(call, "First type a subject, of at most %d bytes.", LONGEST_SUBJECT);
    keep_member(call->store, call->actor, F_DRAFT, "subject", value_new_text(line));
    return reply(call, "Subject: %s", line);
}

static bool sends_draft(const Call *call)
{
    Value draft = object_get(call->actor, F_DRAFT);
    return strcmp(call->args, ".") == 0 && *member_text(draft, "body") &&
           strcmp(member_text(draft, "command"), call->command->name) == 0;
}

Outcome paper_write(Call *call, const char *args, Outcome (*send)(Call *, const Writing *))
{
    Value draft = value_retain(sends_draft(call) ? object_get(call->actor, F_DRAFT) : NULL_VALUE);
    bool drafted = draft.type != VALUE_NULL;
    Writing writing = {.subject = member_text(draft, "subject")};
    args = drafted ? member_text(draft, "to") : args;
    text_next_word(&args, writing.to, sizeof writing.to);
    writing.body = drafted ? member_text(draft, "body") : args;
    Outcome outcome = check_voice(call) == REFUSED ? REFUSED : send(call, &writing);
    if (outcome == REFUSED && drafted)
        buf_add(&call->game->reply, " Your draft is kept: \".\" tries again, and \"~\" drops it.");
    value_release(draft);
    return outcome;
}

/* ---- Records ---- */

void paper_file(Call *call, Template *kind, const char *name, Slot owner, const Writing *writing)
{
    Store *store = call->store;
    Object *paper = store_create(store, kind, NULL);
    store_set_text(store, paper, F_NAME, name);
    store_set(store, paper, owner.field, owner.value);
    store_set(store, paper, F_AUTHOR, object_get(call->actor, F_NAME));
    store_set(store, paper, F_ACCOUNT, object_get(call->actor, F_ACCOUNT));
    store_set_int(store, paper, F_WRITTEN_AT, call->game->wall_time);
    store_set_text(store, paper, F_SUBJECT, writing->subject);
    store_set_text(store, paper, F_BODY, writing->body);
    store_unload(store, paper);
    if (sends_draft(call))
        store_set(store, call->actor, F_DRAFT, NULL_VALUE);
}

void paper_destroy(Call *call, Template *kind, Value entry)
{
    /* What it says does not matter now, so it need not be read from the disk. */
    Object *paper =
        store_load(call->store, (ObjectId)member_int(entry, "id"), kind, NULL, 0, NULL, 0);
    if (paper)
        store_destroy(call->store, paper);
}

/* ---- Showing ---- */

static void add_origin(Buf *out, const Game *game, Value paper)
{
    const char *author = member_text(paper, "author");
    int64_t written = member_int(paper, "written_at");
    buf_add(out, *author ? author : "someone");
    if (written > 0 && written <= game->wall_time) {
        buf_add(out, ", ");
        add_age(out, (game->wall_time - written) * SECOND);
    }
}

static void add_preview(Buf *out, const char *body)
{
    size_t line = strcspn(body, "\n"), length = 0;
    for (int i = 0; i < LONGEST_PREVIEW && length < line; i++)
        length += text_decode(body + length, line - length, &(int32_t){0});
    buf_add_bytes(out, body, length);
    buf_add(out, length < line ? "..." : "");
}

void paper_add_row(Buf *out, Game *game, int64_t number, bool is_new, Value paper)
{
    buf_format(out, "%4" PRId64 ". %s", number, is_new ? "(new) " : "");
    if (*member_text(paper, "subject"))
        buf_add(out, member_text(paper, "subject"));
    else
        add_preview(out, member_text(paper, "body"));
    buf_add(out, " (");
    add_origin(out, game, paper);
    buf_add(out, ")\n");
}

void paper_add_whole(Buf *out, Game *game, const char *noun, int64_t number, Value paper)
{
    const char *subject = member_text(paper, "subject");
    buf_format(out, SGR_BOLD "%s %" PRId64 ", from ", noun, number);
    add_origin(out, game, paper);
    buf_format(out, "%s%s" SGR_RESET "\n%s", *subject ? ": " : "", subject,
               member_text(paper, "body"));
}
