#include "find.h"

#include <ctype.h>

/* No name has more words, and each word typed is tried on everything in the room. */
enum { WORD_SIZE = 128, MOST_WORDS = 12 };

/* Only a phrase that has no other words is matched on these. */
static bool is_filler(const char *word)
{
    return text_equal(word, "the") || text_equal(word, "a") || text_equal(word, "an") ||
           text_equal(word, "of");
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

static Match match_in_name(const char *word, const char *name)
{
    Match best = NO_MATCH;
    size_t length = strlen(word), left = strlen(name);
    for (const char *at = name; left >= length; at++, left--) {
        if ((at > name && is_word_byte(at[-1])) || !text_begins(at, word))
            continue;
        if (!is_word_byte(at[length]))
            return IN_NAME;
        best = BEGINS_NAME;
    }
    return best;
}

static Match match_word(const char *word, Value keywords, const char *name)
{
    Match best = NO_MATCH;
    for (size_t i = 0; i < value_count(keywords); i++) {
        const char *keyword = value_as_text(value_at(keywords, i));
        if (text_begins(keyword, word)) {
            if (text_equal(keyword, word))
                return IS_KEYWORD;
            best = BEGINS_KEYWORD;
        }
    }
    Match named = match_in_name(word, name);
    if (named && value_count(keywords) == 0)
        named++;
    return named > best ? named : best;
}

/* "a" must not find everything whose name has an article. */
static const char *without_article(const char *name)
{
    char word[8];
    const char *rest = name;
    return text_next_word(&rest, word, sizeof word) && *rest && is_filler(word) ? rest : name;
}

Match match_words(const char *phrase, Value keywords, const char *name_markup)
{
    Buf plain = {0};
    if (strchr(name_markup, '<'))
        markup_strip(&plain, name_markup);
    const char *name = without_article(plain.data ? plain.data : name_markup);
    Match worst = *phrase ? IS_KEYWORD : NO_MATCH;
    char word[WORD_SIZE];
    for (int i = 0; worst && i < MOST_WORDS && text_next_word(&phrase, word, sizeof word); i++) {
        Match match = *phrase && is_filler(word) ? worst : match_word(word, keywords, name);
        worst = match < worst ? match : worst;
    }
    buf_free(&plain);
    return *phrase ? NO_MATCH : worst;
}

Match match_object(const char *phrase, const Object *object)
{
    /* For lines that the game types itself. */
    if (*phrase == '#')
        return strtoull(phrase + 1, NULL, 10) == object->id ? IS_KEYWORD : NO_MATCH;
    return match_words(phrase, object_get(object, F_KEYWORDS), object_text(object, F_NAME));
}

/* Takes a number and one of the marks from the front of a phrase, if words follow. Else 0. */
static int64_t read_number(const char **phrase, const char *marks)
{
    char *end;
    int64_t number = isdigit((unsigned char)**phrase) ? strtoll(*phrase, &end, 10) : 0;
    if (number == 0 || !*end || !strchr(marks, *end) || !end[1])
        return 0;
    *phrase = end + 1;
    return number;
}

int64_t read_ordinal(const char **phrase)
{
    return read_number(phrase, ".");
}

int64_t read_count(const char **phrase)
{
    return read_number(phrase, " *");
}

typedef struct {
    Object *object;
    Match match;
} Candidate;

typedef struct {
    ARRAY(Candidate) list;
    Match best;
    const Sight *sight; /* NULL finds the unseen too. */
    unsigned only;
} Candidates;

static bool is_wanted(unsigned only, const Object *item)
{
    return !((only & ONLY_CONTAINERS) && !is_container(item)) &&
           !(only & (is_worn(item) ? ONLY_UNWORN : ONLY_WORN));
}

/* NULL words match everything. */
static void gather(Candidates *found, const char *words, const Object *holder, bool items)
{
    contents_each (object, holder) {
        if (is_item(object) != items || (items && !is_wanted(found->only, object)))
            continue;
        Match match = words ? match_object(words, object) : IS_KEYWORD;
        if (!match || (found->sight && !sight_shows(found->sight, object)))
            continue;
        /* When Ana types "an", she means Anton before herself. */
        if (found->sight && object == found->sight->viewer && match == BEGINS_KEYWORD)
            match = BEGINS_NAME;
        array_push(&found->list, (Candidate){object, match});
        found->best = match > found->best ? match : found->best;
    }
}

/* Where something has the whole word, what only begins with it does not count. */
static bool counts(const Candidates *found, const Candidate *candidate)
{
    return candidate->match >= IN_NAME || found->best < IN_NAME;
}

static Object *choose(const Candidates *found, int64_t ordinal)
{
    array_each (candidate, &found->list) {
        if (ordinal == 0
                ? candidate->match == found->best
                : counts(found, candidate) && (ordinal -= object_count(candidate->object)) <= 0)
            return candidate->object;
    }
    return NULL;
}

Object *find_one(const Call *call, const char *phrase, unsigned among)
{
    if ((among & AMONG_PEOPLE) && (text_equal(phrase, "me") || text_equal(phrase, "self")))
        return call->actor;
    int64_t ordinal = read_ordinal(&phrase);
    Sight sight = sight_of(call->game, call->actor);
    Candidates found = {.sight = &sight, .only = among};
    if (among & AMONG_PEOPLE)
        gather(&found, phrase, call->room, false);
    if (among & AMONG_CARRIED)
        gather(&found, phrase, call->actor, true);
    if (among & AMONG_FLOOR)
        gather(&found, phrase, call->room, true);
    Object *chosen = choose(&found, ordinal);
    array_free(&found.list);
    return chosen;
}

bool phrase_is_all(const char *phrase)
{
    return text_equal(phrase, "all") || text_equal(phrase, "everything");
}

bool phrase_is_several(const char *phrase)
{
    return phrase_is_all(phrase) || text_begins(phrase, "all.");
}

/* "3 candles" means what "3 candle" does. */
static void gather_singular(Candidates *found, const char *phrase, const Object *holder)
{
    size_t length = strlen(phrase);
    if (length < strlen("ats") || tolower((unsigned char)phrase[length - 1]) != 's')
        return;
    char *singular = mem_copy(phrase, length - 1);
    gather(found, singular, holder, true);
    free(singular);
}

static void add_pick(Picks *picks, Object *thing, int64_t count)
{
    array_push(&picks->list, (Pick){thing, count});
    picks->total += count;
}

static void pick_several(Picks *picks, const Candidates *found)
{
    int64_t most = picks->all ? INT64_MAX : picks->wanted;
    array_each (candidate, &found->list)
        if (picks->total < most && counts(found, candidate))
            add_pick(picks, candidate->object,
                     min_int(most - picks->total, object_count(candidate->object)));
}

static Picks pick_among(const char *phrase, const Object *holder, Candidates found)
{
    Picks picks = {.all = phrase_is_several(phrase) || text_begins(phrase, "all ")};
    int64_t ordinal = 0;
    if (picks.all)
        phrase = phrase_is_all(phrase) ? NULL : phrase + strlen("all.");
    else if (!(ordinal = read_ordinal(&phrase)))
        picks.wanted = read_count(&phrase);
    gather(&found, phrase, holder, true);
    Object *one;
    if (picks.all || picks.wanted) {
        if (!found.best && phrase)
            gather_singular(&found, phrase, holder);
        pick_several(&picks, &found);
    } else if ((one = choose(&found, ordinal))) {
        add_pick(&picks, one, 1);
    }
    array_free(&found.list);
    return picks;
}

static Picks pick_items(const char *phrase, const Object *holder, const Sight *sight, unsigned only)
{
    Picks picks =
        pick_among(phrase, holder, (Candidates){.sight = sight, .only = only ? only : ONLY_UNWORN});
    if (picks.list.count || picks.all || only)
        return picks;
    return pick_among(phrase, holder, (Candidates){.sight = sight});
}

Picks find_items(const char *phrase, const Object *holder)
{
    return pick_items(phrase, holder, NULL, 0);
}

Picks find_seen_items(const Call *call, const char *phrase, const Object *holder, unsigned only)
{
    Sight sight = sight_of(call->game, call->actor);
    return pick_items(phrase, holder, &sight, only);
}

static bool is_among(const char *word, const char *words)
{
    char other[WORD_SIZE];
    while (text_next_word(&words, other, sizeof other))
        if (text_equal(word, other))
            return true;
    return false;
}

/* Parts the arguments before the word at `at`. */
static void cut(Halves *halves, const char *args, const char *at, const char *links)
{
    char word[WORD_SIZE];
    const char *next = at, *end = at;
    text_next_word(&next, word, sizeof word);
    halves->linked = *next && is_among(word, links);
    halves->tail = halves->linked ? next : at;
    while (end > args && end[-1] == ' ')
        end--;
    memcpy(halves->head, args, (size_t)(end - args));
    halves->head[end - args] = '\0';
}

bool find_halves(const Call *call, const char *links, bool (*fits)(const Call *, const Halves *),
                 Halves *halves)
{
    const char *at = call->args, *last = NULL, *last_link = NULL;
    char word[WORD_SIZE];
    *halves = (Halves){0};
    for (int i = 0; i < MOST_WORDS && text_next_word(&at, word, sizeof word) && *at; i++) {
        cut(halves, call->args, at, links);
        if (fits(call, halves))
            return true;
        last = at;
        last_link = halves->linked ? at : last_link;
    }
    if (last)
        cut(halves, call->args, last_link ? last_link : last, links);
    return false;
}
