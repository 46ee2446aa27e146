#include "listing.h"

#include "loam/base/file.h"
#include "loam/base/text.h"

#include <strings.h>

typedef struct {
    Lexer *lexer;
    const char *root;
    ListingPlace place;
    FileNames files; /* All in the folder. */
    Map by_name;     /* The same, by their names as they are and in lower case. */
    Map listed;
} Lister;

static const char *keep_lower(Lister *lister, const char *name)
{
    Buf lower = {0};
    text_add_lower(&lower, name);
    return draft_take_text(lister->lexer->draft, lower.data ? lower.data : mem_copy_text(""));
}

static const char *path_of(Lister *lister, const char *file)
{
    const char *found = map_get(&lister->by_name, file), *folder = lister->place.folder;
    found = found ? found : map_get(&lister->by_name, keep_lower(lister, file));
    return draft_take_text(lister->lexer->draft,
                           mem_format("%s%s%s", folder, *folder ? "/" : "", found ? found : file));
}

static void add_file(Lister *lister, const char *file, Listing *listing)
{
    const char *path = path_of(lister, file);
    if (map_get(&lister->listed, path))
        return;
    map_put(&lister->listed, path, (char *)path);
    array_push(listing, path);
}

static bool read_index(Lister *lister, Listing *listing)
{
    Lexer *lexer = lister->lexer;
    if (!lexer_open(lexer, lister->root, path_of(lister, lister->place.index), false))
        return false;
    for (const char *line; (line = lexer_peek_any(lexer)) && *line != '$';) {
        char word[WORD_SIZE];
        if (*line == '#')
            lexer_take_line(lexer);
        else if (lexer->dialect->is_circle || map_get(&lister->by_name, line))
            add_file(lister, lexer_take_line(lexer), listing);
        else if (lexer_word(lexer, word))
            add_file(lister, word, listing);
    }
    lexer_close(lexer);
    return true;
}

/* The server would not load it either, but whoever wrote it may expect to find it. */
static void report_unlisted(Lister *lister, const char *name)
{
    Lexer *lexer = lister->lexer;
    if (!lexer_open(lexer, lister->root, name, true))
        return;
    size_t records = 0;
    array_each (line, &lexer->source.lines)
        records +=
            lexer_is_header(*line) && (lexer->dialect->is_circle || strcmp(*line, "#0") != 0);
    if (records > 0 || !lexer->dialect->is_circle)
        report_fault(lexer->report, "A file is not in its folder's index, and is left out",
                     (Origin){name, 0}, "records in it: %zu", records);
    lexer_close(lexer);
}

static int compare_versions(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool ends_with(const char *name, const char *suffix)
{
    size_t length = strlen(name), wanted = strlen(suffix);
    return length >= wanted && strcasecmp(name + length - wanted, suffix) == 0;
}

Listing listing_read(Lexer *lexer, const char *root, ListingPlace place)
{
    Lister lister = {.lexer = lexer, .root = root, .place = place};
    Origin origin = {*place.folder ? place.folder : ".", 0};
    char *path = mem_format("%s/%s", root, place.folder);
    Buf error = {0};
    if (!folder_list(path, "", &lister.files, &error) && place.is_needed)
        report_fault(lexer->report, "A folder cannot be read", origin, "%s",
                     error.data + strlen(path) + strlen(": "));
    array_sort(&lister.files, compare_versions);
    array_each (file, &lister.files)
        map_put(&lister.by_name, keep_lower(&lister, *file), *file);
    array_each (file, &lister.files)
        map_put(&lister.by_name, *file, *file);

    Listing listing = {0}, unlisted = {0};
    bool has_index = read_index(&lister, &listing);
    array_each (file, &lister.files)
        if (ends_with(*file, place.suffix))
            add_file(&lister, *file, has_index ? &unlisted : &listing);
    if (!has_index && listing.count > 0)
        report_fault(lexer->report, "A folder has no index, so all its files are read", origin,
                     "files in it: %zu", listing.count);
    array_each (name, &unlisted)
        report_unlisted(&lister, *name);

    array_free(&unlisted);
    map_free(&lister.listed);
    map_free(&lister.by_name);
    file_names_free(&lister.files);
    buf_free(&error);
    free(path);
    return listing;
}

char *listing_find_root(const char *source, const char *const *folders, size_t count,
                        const char *suffix)
{
    char *root = NULL;
    for (size_t i = 0; !root && i < count; i++) {
        char *path = mem_format("%s/%s", source, folders[i]);
        FileNames names = {0};
        Buf error = {0};
        if (folder_list(path, suffix, &names, &error) && names.count > 0)
            root = realpath(path, NULL);
        file_names_free(&names);
        buf_free(&error);
        free(path);
    }
    return root;
}
