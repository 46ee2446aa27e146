#include "knowledge.h"

#include "loam/base/log.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <sqlite3.h>

enum { LONGEST_PASSAGE = 800, LONGEST_HEADING = 200, MOST_PASSAGES = 4 };

/* A passage must score at least this part of what the best one does. */
#define LEAST_SHARE 0.3

typedef struct {
    char *key;
    int64_t hash;
    sqlite3 *database;
} Index;

/* They are in most questions, and say nothing of what one is about. */
static const char idle_words[] =
    " a about after again all also am an and any anything are as at be been before but by can "
    "could d did do does don for from get got had has have he hello her here hi him his how i if "
    "in into is it its just know like ll m may me more much my no not now of on or our out please "
    "re s say she should so some something t tell than thank thanks that the their them then there "
    "these they this those to up us ve very want was we were what when where which who whom whose "
    "why will with would yes you your ";

/* ---- Passages: paragraphs, each under its heading ---- */

typedef struct {
    sqlite3_stmt *insert;
    Buf heading, paragraph;
} Splitter;

/* The length of the first piece: it ends at a space if it can, and never within a character. */
static size_t piece_length(const char *text, size_t left)
{
    if (left <= LONGEST_PASSAGE)
        return left;
    const char *space = memrchr(text + LONGEST_PASSAGE / 2, ' ', LONGEST_PASSAGE / 2);
    size_t length = space ? (size_t)(space - text) + 1 : LONGEST_PASSAGE;
    while ((text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

static void end_paragraph(Splitter *splitter)
{
    const Buf *paragraph = &splitter->paragraph;
    for (size_t at = 0, length; at < paragraph->length; at += length) {
        length = piece_length(paragraph->data + at, paragraph->length - at);
        sqlite3_bind_text(splitter->insert, 1, buf_text(&splitter->heading), -1, SQLITE_STATIC);
        sqlite3_bind_text(splitter->insert, 2, paragraph->data + at, (int)length, SQLITE_STATIC);
        sqlite3_step(splitter->insert);
        sqlite3_reset(splitter->insert);
    }
    buf_clear(&splitter->paragraph);
}

static void add_passages(sqlite3_stmt *insert, const char *text)
{
    Splitter splitter = {.insert = insert};
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        text += strspn(text, " ");
        length = strcspn(text, "\n");
        if (*text == '\f' || (*text == '#' && length <= LONGEST_HEADING)) {
            size_t marks = strspn(text, "\f# ");
            end_paragraph(&splitter);
            buf_clear(&splitter.heading);
            buf_add_bytes(&splitter.heading, text + marks, length - marks);
        } else if (length == 0) {
            end_paragraph(&splitter);
        } else {
            buf_add(&splitter.paragraph, splitter.paragraph.length ? " " : "");
            buf_add_bytes(&splitter.paragraph, text, length);
        }
    }
    end_paragraph(&splitter);
    buf_free(&splitter.heading);
    buf_free(&splitter.paragraph);
}

static void build(Index *index, const char *text)
{
    sqlite3_stmt *insert = NULL;
    sqlite3_close(index->database);
    sqlite3_open(":memory:", &index->database);
    if (sqlite3_exec(index->database,
                     "CREATE VIRTUAL TABLE passages USING fts5(heading, body, "
                     "tokenize = 'porter unicode61'); BEGIN",
                     NULL, NULL, NULL) == SQLITE_OK &&
        sqlite3_prepare_v2(index->database, "INSERT INTO passages VALUES (?, ?)", -1, &insert,
                           NULL) == SQLITE_OK)
        add_passages(insert, text);
    else
        log_error("%s cannot be searched: %s", index->key, sqlite3_errmsg(index->database));
    sqlite3_finalize(insert);
    sqlite3_exec(index->database, "COMMIT", NULL, NULL, NULL);
}

static const Index *index_of(Map *indexes, Value knowledge)
{
    const char *key = value_as_text(value_member(knowledge, "key"));
    int64_t hash = value_as_int(value_member(knowledge, "hash"));
    Index *index = map_get(indexes, key);
    if (!index) {
        index = mem_new(sizeof *index);
        map_put(indexes, index->key = mem_copy_text(key), index);
    }
    if (!index->database || index->hash != hash)
        build(index, value_as_text(value_member(knowledge, "text")));
    index->hash = hash;
    return index;
}

/* ---- Searching ---- */

static bool is_in_word(char byte)
{
    return byte & 0x80 || isalnum((unsigned char)byte);
}

/* Each word is quoted, so that nothing that a player types is FTS5's syntax. */
static void add_query(Buf *query, const char *question)
{
    Buf lower = {0};
    text_add_lower(&lower, question);
    for (const char *word = buf_text(&lower); *word;) {
        int length = 0;
        while (is_in_word(word[length]))
            length++;
        char *spaced = mem_format(" %.*s ", length, word);
        if (length > 0 && !strstr(idle_words, spaced))
            buf_format(query, "%s\"%.*s\"", query->length ? " OR " : "", length, word);
        free(spaced);
        word += length ? length : 1;
    }
    buf_free(&lower);
}

void knowledge_add_passages(Buf *out, Map *indexes, Value knowledge, const char *question)
{
    Buf query = {0};
    sqlite3_stmt *search = NULL;
    add_query(&query, question);
    if (query.length > 0 && knowledge.type == VALUE_RECORD &&
        sqlite3_prepare_v2(index_of(indexes, knowledge)->database,
                           "SELECT heading, body, -rank FROM passages(?) ORDER BY rank", -1,
                           &search, NULL) == SQLITE_OK) {
        sqlite3_bind_text(search, 1, query.data, -1, SQLITE_STATIC);
        double best = 0;
        for (int found = 0; found < MOST_PASSAGES && sqlite3_step(search) == SQLITE_ROW; found++) {
            const char *heading = (const char *)sqlite3_column_text(search, 0);
            double score = sqlite3_column_double(search, 2);
            best = found ? best : score;
            if (score >= best * LEAST_SHARE)
                buf_format(out, "\n\n%s%s%s", heading, *heading ? ": " : "",
                           (const char *)sqlite3_column_text(search, 1));
        }
    }
    sqlite3_finalize(search);
    buf_free(&query);
}

void knowledge_free(Map *indexes)
{
    map_each (entry, indexes) {
        Index *index = entry->value;
        sqlite3_close(index->database);
        free(index->key);
        free(index);
    }
    map_free(indexes);
}
