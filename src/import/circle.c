/* Finds a CircleMUD or tbaMUD world's files, and walks their records. */
#include "circle.h"
#include "family.h"

#include "loam/base/file.h"

#include <sys/stat.h>

enum { TEMPLE = 3001, OLD_END_MARK = 99999 };

typedef struct {
    const char *name; /* Of the folder, and what its files end in. */
    const char *record;
    bool (*read)(Circle *circle); /* NULL where its records are only reported, */
    const char *unmatched;        /* under this reason. */
} Folder;

enum { ZONES, ROOMS };

static const Folder folders[] = {
    [ZONES] = {"zon", "zone", .read = circle_read_zone},
    [ROOMS] = {"wld", "room", .read = circle_read_room},
    {"obj", "item", .read = circle_read_item},
    {"mob", "mob", .read = circle_read_mob},
    {"shp", "shop", .unmatched = "Shops"},
    {"trg", "trigger", .unmatched = "Triggers"},
    {"qst", "quest", .unmatched = "Quests"},
};

typedef ARRAY(const char *) Listing;

static char *find_root(const char *source)
{
    static const char *const within[] = {".", "world", "lib/world"};
    char *root = NULL;
    for (size_t i = 0; !root && i < COUNT_OF(within); i++) {
        char *path = mem_format("%s/%s/wld", source, within[i]);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            *strrchr(path, '/') = '\0';
            root = realpath(path, NULL);
        }
        free(path);
    }
    return root;
}

static bool open_file(Circle *circle, const char *name, bool must_exist)
{
    Buf error = {0};
    bool opened = source_open(&circle->source, circle->root, name, &error);
    if (!opened && must_exist)
        report_fault(circle->report, "A file cannot be read", (Origin){name, 0}, "%s", error.data);
    buf_free(&error);
    return opened;
}

/* ---- Which files are read ---- */

static void list_file(Circle *circle, const Folder *folder, const char *file, Listing *listing,
                      Map *listed)
{
    char *name = mem_format("%s/%s", folder->name, file);
    draft_take_file_name(circle->draft, name);
    if (map_get(listed, name))
        return;
    map_put(listed, name, name);
    array_push(listing, name);
}

static bool read_index(Circle *circle, const Folder *folder, Listing *listing, Map *listed)
{
    const char *name = draft_take_file_name(circle->draft, mem_format("%s/index", folder->name));
    if (!open_file(circle, name, false))
        return false;
    for (const char *line; (line = circle_peek(circle)); circle->source.next++)
        list_file(circle, folder, line, listing, listed);
    source_close(&circle->source);
    return true;
}

/* The server would not load it either, but whoever wrote it may expect to find it. */
static void report_unlisted(Circle *circle, const char *name)
{
    if (!open_file(circle, name, true))
        return;
    size_t records = 0;
    array_each (line, &circle->source.lines)
        records += circle_is_header(*line);
    if (records > 0)
        report_fault(circle->report, "A file is not in its folder's index, and is left out",
                     (Origin){name, 0}, "records in it: %zu", records);
    source_close(&circle->source);
}

static int compare_versions(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static Listing list_folder(Circle *circle, const Folder *folder)
{
    Listing listing = {0}, unlisted = {0};
    Map listed = {0};
    bool has_index = read_index(circle, folder, &listing, &listed);

    char *path = mem_format("%s/%s", circle->root, folder->name);
    char *suffix = mem_format(".%s", folder->name);
    FileNames files = {0};
    Buf error = {0};
    Origin origin = {folder->name, 0};
    if (!folder_list(path, suffix, &files, &error) && folder->read)
        report_fault(circle->report, "A folder cannot be read", origin, "%s",
                     error.data + strlen(path) + strlen(": "));
    if (!has_index && files.count > 0)
        report_fault(circle->report, "A folder has no index, so all its files are read", origin,
                     "files in it: %zu", files.count);
    array_sort(&files, compare_versions);
    array_each (file, &files)
        list_file(circle, folder, *file, has_index ? &unlisted : &listing, &listed);
    array_each (name, &unlisted)
        report_unlisted(circle, *name);

    file_names_free(&files);
    array_free(&unlisted);
    map_free(&listed);
    buf_free(&error);
    free(suffix);
    free(path);
    return listing;
}

/* ---- The dialect ---- */

/* A tbaMUD room has four words of flags between its zone and its terrain. */
static bool has_wide_flags(const Source *source)
{
    size_t strings = SIZE_MAX;
    array_each (line, &source->lines) {
        size_t length = strlen(*line);
        if (circle_is_header(*line)) {
            strings = 0;
        } else if (strings < 2) {
            strings += length > 0 && (*line)[length - 1] == '~';
        } else if (strings == 2 && length > 0) {
            LineFields fields;
            line_split(&fields, *line);
            if (fields.count >= 2 + CIRCLE_FLAG_WORDS && line_count_numbers(&fields) > 0)
                return true;
            strings = SIZE_MAX;
        }
    }
    return false;
}

static void choose_dialect(Circle *circle, const Listing *room_files)
{
    for (size_t i = 0; !circle->is_tba && i < room_files->count; i++) {
        if (open_file(circle, room_files->items[i], false)) {
            circle->is_tba = has_wide_flags(&circle->source);
            source_close(&circle->source);
        }
    }
    circle->draft->dialect = circle->is_tba ? "tbaMUD" : "CircleMUD 3";
}

/* ---- Records ---- */

static void skip_to_header(Source *source)
{
    while (source_peek(source, 0) && !circle_is_header(source_peek(source, 0)))
        source->next++;
}

static void read_record(Circle *circle, const Folder *folder, const char *header)
{
    circle->number = strtoll(strchr(header, '#') + 1, NULL, 10);
    circle->origin = source_origin(&circle->source);
    if (circle->number >= OLD_END_MARK && !circle_peek(circle))
        return;
    circle->problem = "its number is too large";
    if (!folder->read) {
        report_gap(circle->report, folder->unmatched, circle->origin, "%s %" PRId64, folder->record,
                   circle->number);
    } else if (circle->number <= INT32_MAX && folder->read(circle)) {
        return;
    } else {
        report_fault(circle->report, "A record cannot be read, and is left out", circle->origin,
                     "%s %" PRId64 ": %s, after line %zu", folder->record, circle->number,
                     circle->problem, circle->source.next);
    }
    skip_to_header(&circle->source);
}

static void read_file(Circle *circle, const Folder *folder)
{
    Source *source = &circle->source;
    bool has_ended = false;
    for (const char *line; circle_peek(circle), line = source_peek(source, 0);) {
        source->next++;
        if (line[strspn(line, " \t")] == '$') {
            has_ended = true;
        } else if (has_ended) {
            report_fault(circle->report, "All after a file's end mark is left out",
                         source_origin(source), "%s", line);
            return;
        } else if (circle_is_header(line)) {
            read_record(circle, folder, line);
        } else if (folder->read) {
            circle_report_line(circle, line);
        }
    }
}

static bool read_world(Draft *draft, const char *source)
{
    Circle circle = {.draft = draft, .report = &draft->report, .root = find_root(source)};
    if (!circle.root)
        return false;
    draft->usual_start = TEMPLE;
    Listing listings[COUNT_OF(folders)];
    listings[ROOMS] = list_folder(&circle, &folders[ROOMS]);
    choose_dialect(&circle, &listings[ROOMS]);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (i != ROOMS)
            listings[i] = list_folder(&circle, &folders[i]);
        array_each (name, &listings[i]) {
            if (open_file(&circle, *name, true)) {
                read_file(&circle, &folders[i]);
                source_close(&circle.source);
            }
        }
        array_free(&listings[i]);
        if (i == ZONES)
            circle_order_zones(&circle);
    }
    circle_run_resets(&circle);

    array_each (zone, &circle.zones)
        array_free(&zone->resets);
    array_free(&circle.zones);
    for (size_t i = 0; i < COUNT_OF(circle.texts); i++)
        buf_free(&circle.texts[i]);
    free(circle.root);
    return true;
}

const ImportFamily circle_family = {
    "For CircleMUD 3 and tbaMUD, name the folder that holds wld, mob, obj and zon.", read_world};
