/* Help: for commands, for topics, and for what the catalogs describe. */
#include "comfort_parts.h"

enum { MOST_TOPICS_LISTED = 200, MOST_FOUND = 60, LONGEST_SUMMARY = 100 };

/* Those whose templates a player may read about, where the game has them. */
static const char *const described_kinds[] = {
    "help",   "race",  "subrace", "profession", "deity",    "moon",    "skill",
    "circle", "spell", "affect",  "style",      "language", "faction", "channel",
};

typedef ARRAY(const Template *) Topics;

static Topics new_topics(const Call *call)
{
    Topics topics = {0};
    for (size_t i = 0; i < COUNT_OF(described_kinds); i++) {
        const Kind *kind = store_kind(call->store, described_kinds[i]);
        if (!kind)
            continue;
        array_each (topic, &catalog_of(call->game, kind)->all)
            if (*template_text(*topic, F_DESCRIPTION) &&
                (role_of(call->actor) || !value_as_bool(template_get(*topic, F_STAFF_ONLY))))
                array_push(&topics, *topic);
    }
    return topics;
}

static bool is_open(const Call *call, const CommandEntry *entry)
{
    return command_is_open_to(entry->command, call->actor);
}

static void add_group(Buf *out, const Call *call, const char *group)
{
    buf_format(out, SGR_BOLD "%s" SGR_RESET ":", group);
    array_each (entry, &call->game->commands)
        if (strcmp(entry->command->group, group) == 0 && is_open(call, entry))
            buf_format(out, " %s", entry->command->name);
    buf_add_char(out, '\n');
}

static Outcome list_all(Call *call, const Topics *topics)
{
    Buf *out = reply_begin(call);
    Map listed = {0};
    array_each (entry, &call->game->commands) {
        const char *group = entry->command->group;
        if (is_open(call, entry) && !map_get(&listed, group)) {
            map_put(&listed, group, entry);
            add_group(out, call, group);
        }
    }
    map_free(&listed);
    size_t count = 0;
    buf_add(out, SGR_BOLD "Topics" SGR_RESET ":");
    array_each (topic, topics)
        if ((*topic)->schema == &help_schema && count++ < MOST_TOPICS_LISTED)
            buf_format(out, " %s", template_id(*topic));
    if (count > MOST_TOPICS_LISTED)
        buf_format(out, " and %zu more", count - MOST_TOPICS_LISTED);
    buf_add(out, "\nType \"help\" and any of these words to read more, or \"help search\" and "
                 "words to look for.");
    return reply_send(call);
}

static void add_command(Buf *out, const Command *command)
{
    buf_add(out, SGR_BOLD);
    command_add_usage(out, command);
    buf_format(out, SGR_RESET "\n%s\n", command->help);
    if (command->aliases)
        buf_format(out, "Also typed as: %s\n", command->aliases);
}

static void add_topic(Buf *out, const Template *topic)
{
    if (out->length)
        buf_add_char(out, '\n');
    if (topic->schema != &help_schema) {
        buf_add(out, SGR_BOLD);
        markup_strip(out, *template_text(topic, F_NAME) ? template_text(topic, F_NAME)
                                                        : template_id(topic));
        buf_format(out, SGR_RESET " (%s)\n", topic->schema->name);
    }
    describe_prose(out, template_text(topic, F_DESCRIPTION));
}

/* ---- Searching ---- */

static bool holds_all(const char *text, const char *words)
{
    char word[PHRASE_SIZE];
    while (text_next_word(&words, word, sizeof word))
        if (!strcasestr(text, word))
            return false;
    return true;
}

/* With the text's first sentence, cut at a word if it is long. */
static void add_summary(Buf *out, const char *name, const char *text)
{
    size_t length = strcspn(text, "\n");
    const char *stop = strstr(text, ". ");
    length = stop && (size_t)(stop - text) < length ? (size_t)(stop - text) + 1 : length;
    bool cut = length > LONGEST_SUMMARY;
    while (length > LONGEST_SUMMARY || (cut && length > 0 && text[length] != ' '))
        length--;
    buf_format(out, "  " SGR_BOLD "%s" SGR_RESET " - %.*s%s\n", name, (int)length, text,
               cut ? "..." : "");
}

static size_t add_found(Buf *out, const Call *call, const Topics *topics, const char *words)
{
    size_t count = 0;
    Buf text = {0};
    array_each (entry, &call->game->commands) {
        const Command *command = entry->command;
        buf_clear(&text);
        buf_format(&text, "%s %s ", command->group, command->aliases ? command->aliases : "");
        buf_format(&text, "%s %s", command->name, command->help);
        if (is_open(call, entry) && holds_all(text.data, words) && count++ < MOST_FOUND)
            add_summary(out, command->name, command->help);
    }
    array_each (topic, topics) {
        buf_clear(&text);
        buf_format(&text, "%s %s ", template_id(*topic), template_text(*topic, F_NAME));
        if ((*topic)->schema != &help_schema)
            buf_add(&text, (*topic)->schema->name);
        else if (value_count(template_get(*topic, F_KEYWORDS)))
            value_add_json(&text, template_get(*topic, F_KEYWORDS));
        size_t start = text.length;
        markup_strip(&text, template_text(*topic, F_DESCRIPTION));
        if (holds_all(text.data, words) && count++ < MOST_FOUND)
            add_summary(out, template_id(*topic), text.data + start);
    }
    buf_free(&text);
    if (count > MOST_FOUND)
        buf_format(out, "  ...and %zu more. Add a word to find fewer.\n", count - MOST_FOUND);
    return count;
}

static Outcome search(Call *call, const Topics *topics, const char *words)
{
    Buf *out = reply_begin(call);
    buf_add(out, "These have to do with that. Type \"help\" and one of them to read it.\n");
    if (add_found(out, call, topics, words) > 0)
        return reply_send(call);
    Suggestion suggestion = {.typed = words};
    array_each (topic, topics)
        suggestion_offer(&suggestion, template_id(*topic));
    array_each (entry, &call->game->commands)
        if (is_open(call, entry))
            suggestion_offer(&suggestion, entry->command->name);
    refuse(call, "There is no help on that.");
    suggestion_add(&call->game->reply, &suggestion);
    return REFUSED;
}

/* ---- Looking up ---- */

static bool is_named(const Template *topic, const char *words)
{
    return text_equal(words, template_id(topic)) || text_equal(words, template_text(topic, F_NAME));
}

/* Among equals, the world's own. */
static const Template *best_topic(const Topics *topics, const char *words, Match least)
{
    const Template *best = NULL;
    array_each (topic, topics) {
        if ((*topic)->schema != &help_schema)
            continue;
        Match match = match_words(words, template_get(*topic, F_KEYWORDS), template_id(*topic));
        if (match > least || (match == least && (!best || template_is_base(best)))) {
            best = *topic;
            least = match;
        }
    }
    return best;
}

/* All that has this very name; else what it is a keyword of; else what it begins. */
static Outcome explain(Call *call, const Topics *topics, const char *words)
{
    Buf *out = reply_begin(call);
    const CommandEntry *entry = command_find(call->game, call->actor, words, false);
    if (entry)
        add_command(out, entry->command);
    array_each (topic, topics)
        if (is_named(*topic, words))
            add_topic(out, *topic);
    combat_add_move_help(out, call->game, words);
    if (out->length)
        return reply_send(call);
    const Template *topic = best_topic(topics, words, IN_NAME);
    if (!topic && (entry = command_find(call->game, call->actor, words, true)))
        add_command(out, entry->command);
    else if (topic || (topic = best_topic(topics, words, BEGINS_NAME)))
        add_topic(out, topic);
    return out->length ? reply_send(call) : search(call, topics, words);
}

enum { LOOKS_UP, SEARCHES };

static Outcome help_run(Call *call)
{
    char word[sizeof "search" + 1];
    const char *rest = call->args;
    text_next_word(&rest, word, sizeof word);
    Topics topics = new_topics(call);
    Outcome outcome = !*call->args                          ? list_all(call, &topics)
                      : call->command->variant == SEARCHES  ? search(call, &topics, call->args)
                      : *rest && text_equal(word, "search") ? search(call, &topics, rest)
                                                            : explain(call, &topics, call->args);
    array_free(&topics);
    return outcome;
}

const Command help_commands[] = {
    {"help", "h ? commands", "[COMMAND | TOPIC | search WORDS]", "The game",
     "Lists the commands and topics, or explains one. Races, skills, spells and the like are "
     "topics too. With search, it lists all help that has the words in it.\n"
     "Examples: help get, help search door",
     help_run, LOOKS_UP, .needs = NEEDS_NOTHING},
    {"apropos", NULL, "WORDS", "The game",
     "Lists all help that has the words in it, as \"help search\" does.", help_run, SEARCHES,
     .needs = NEEDS_NOTHING, .needs_args = true},
    {0},
};
