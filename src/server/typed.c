#include "typed.h"

#include "login.h"
#include "step.h"

#include "loam/base/text.h"

enum { WORD_SIZE = LONGEST_INPUT_LINE + 1, MOST_LISTED = 1000 };

static void send_and_free(Session *session, Buf *text)
{
    session_write(session, text->data, text->length);
    buf_free(text);
}

void typed_look(Session *session)
{
    Buf text = {0};
    Style style = session_style(session);
    view_add_surroundings(&text, session->server->core->realm, session->character,
                          !style.screen_reader && !style.tiles);
    send_and_free(session, &text);
}

void typed_refusal(Session *session, const Buf *reason)
{
    Buf text = {0};
    text_add_clean(&text, reason->data, reason->length);
    buf_add_char(&text, '\n');
    send_and_free(session, &text);
}

static void add_usage(Buf *out, const OfferedCommand *command)
{
    buf_add(out, command->name);
    array_each (param, &command->params)
        buf_format(out, " <%s>", *param);
}

/* ---- The commands that every rule world has, unless it has its own of that name ---- */

static void look_run(Session *session, const char *args)
{
    (void)args;
    typed_look(session);
}

static void score_run(Session *session, const char *args)
{
    (void)args;
    Buf text = {0};
    view_add_own_fields(&text, session->server->core->realm, session->character);
    send_and_free(session, &text);
}

static void who_run(Session *session, const char *args)
{
    (void)args;
    const Core *core = session->server->core;
    Objects heroes = {0};
    records_each (hero, core->world->map)
        array_push(&heroes, hero);
    Buf text = {0};
    for (size_t i = 0; i < heroes.count && i < MOST_LISTED; i++) {
        buf_add(&text, "  ");
        world_add_label(&text, core->world, heroes.items[i]);
        buf_add_char(&text, '\n');
    }
    buf_format(&text, "%zu player%s in the game.\n", heroes.count, heroes.count == 1 ? "" : "s");
    send_and_free(session, &text);
    array_free(&heroes);
}

static void help_run(Session *session, const char *args)
{
    (void)args;
    Buf text = {0};
    buf_add(&text, "This world's commands:\n");
    array_each (command, &session->server->core->realm->commands) {
        buf_add(&text, "  ");
        add_usage(&text, command);
        buf_add_char(&text, '\n');
    }
    buf_add(&text,
            "The last argument takes the rest of the line. A tile is typed as 3,4 and things to "
            "trade as cheese:2,sword:1 or none.\nAlso: look, score, who, password, help, quit.\n");
    if (session->server->questions)
        buf_add(&text, "What you ask an NPC is sent, with your name, to a language model, which "
                       "may be another company's.\n");
    send_and_free(session, &text);
}

static void password_run(Session *session, const char *args)
{
    const char *fault = session->account
                            ? login_change_password(session, args)
                            : "You came in with no password, so there is none to change.";
    if (fault)
        session_say(session, "%s", fault);
}

static void quit_run(Session *session, const char *args)
{
    (void)args;
    session_dismiss(session, "Goodbye.");
}

typedef struct {
    const char *name;
    void (*run)(Session *session, const char *args);
    bool in_full;
} OwnCommand;

static const OwnCommand own_commands[] = {
    {"look", look_run, false},        {"map", look_run, false}, {"score", score_run, false},
    {"inventory", score_run, false},  {"who", who_run, false},  {"help", help_run, false},
    {"password", password_run, true}, {"quit", quit_run, true},
};

/* ---- Arguments ---- */

static Value new_counts(const char *word)
{
    Value counts = value_new_record(NULL, 0);
    char *copy = mem_copy_text(text_equal(word, "none") ? "" : word), *rest = copy;
    for (char *part; (part = strsep(&rest, ", "));) {
        const char *name = strsep(&part, ":");
        int64_t count = 1;
        Value amount = !part || text_to_int(part, &count) ? value_int(count) : NULL_VALUE;
        Value more = *name ? value_with(counts, name, amount) : value_retain(counts);
        value_release(counts);
        counts = more;
    }
    free(copy);
    return counts;
}

static Value new_argument(const Session *session, const char *command, const char *param,
                          const char *word)
{
    /* The built-in commands' arguments have known types. */
    if (strcmp(command, "trade-offer") == 0 && strcmp(param, "items") == 0)
        return new_counts(word);
    if (strcmp(param, "text") == 0 &&
        (strcmp(command, "chat") == 0 || strcmp(command, "whisper") == 0))
        return value_new_text(word);

    json_t *number = json_loads(word, JSON_DECODE_ANY, NULL);
    Value value = json_is_number(number) ? value_new_from_json(number) : NULL_VALUE;
    json_decref(number);
    char *pair = mem_format("[%s]", word);
    json_t *tile = json_loads(pair, 0, NULL);
    int x, y;
    if (json_unpack(tile, "[ii!]", &x, &y) == 0)
        value = store_new_tile(session->server->store, x, y);
    json_decref(tile);
    free(pair);
    return value.type == VALUE_NULL ? value_new_text(word) : value;
}

static void give_command(Session *session, const OfferedCommand *command, const char *rest)
{
    ARRAY(Value) pairs = {0};
    for (size_t i = 0; i < command->params.count && *rest; i++) {
        char word[WORD_SIZE];
        const char *typed = rest;
        if (i + 1 < command->params.count && text_next_word(&rest, word, sizeof word))
            typed = word;
        else
            rest = "";
        array_push(&pairs, value_new_text(command->params.items[i]));
        array_push(&pairs, new_argument(session, command->name, command->params.items[i], typed));
    }
    Value args = value_new_record(pairs.items, pairs.count / 2);
    array_free(&pairs);
    if (*rest || value_count(args) < command->params.count) {
        Buf text = {0};
        buf_add(&text, "Type it like this: ");
        add_usage(&text, command);
        buf_add_char(&text, '\n');
        send_and_free(session, &text);
    } else {
        order_give(session,
                   (Order){ORDER_COMMAND, .text = command->name, .args = args, .typed = true});
    }
    value_release(args);
}

/* A whole name first, the world's before ours; then a beginning, ours before the world's. */
static void run_word(Session *session, const char *word, const char *rest)
{
    const Realm *realm = session->server->core->realm;
    const OfferedCommand *whole = NULL, *begun = NULL;
    const OwnCommand *own = NULL;
    Suggestion suggestion = {.typed = word};
    array_each (command, &realm->commands) {
        if (strcmp(command->name, word) == 0 || (!whole && text_equal(command->name, word)))
            whole = command;
        begun = !begun && text_begins(command->name, word) ? command : begun;
        suggestion_offer(&suggestion, command->name);
    }
    for (const OwnCommand *command = own_commands; command < own_commands + COUNT_OF(own_commands);
         command++) {
        if (!own && (command->in_full ? text_equal : text_begins)(command->name, word))
            own = command;
        suggestion_offer(&suggestion, command->name);
    }
    /* No world can keep a player from leaving, or hear a password. */
    if (own && (own->in_full || !whole)) {
        own->run(session, rest);
    } else if (whole || begun) {
        give_command(session, whole ? whole : begun, rest);
    } else {
        Buf text = {0};
        buf_add(&text, "There is no such command.");
        suggestion_add(&text, &suggestion);
        buf_add(&text, suggestion.best ? "\n" : " Type \"help\" for the list.\n");
        send_and_free(session, &text);
    }
}

void typed_line(Session *session, const char *line)
{
    char word[WORD_SIZE];
    if (!text_next_word(&line, word, sizeof word))
        return;
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    char *rest = mem_copy(line, length);
    run_word(session, word, rest);
    password_forget(&rest);
}
