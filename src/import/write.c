/* Writes a draft's areas and its report. */
#include "placed.h"
#include "script.h"

#include "loam/area.h"
#include "loam/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

bool draft_may_write(const char *folder, Buf *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || buf_fail(error, "%s: %s", folder, strerror(errno));
    bool is_empty = true;
    for (struct dirent *entry; is_empty && (entry = readdir(listing));)
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(listing);
    return is_empty ||
           buf_fail(error, "%s: the folder has files in it. Name a new or empty one.", folder);
}

static int compare_numbers(const void *a, const void *b)
{
    int64_t left = (*(DraftRecord *const *)a)->number, right = (*(DraftRecord *const *)b)->number;
    return (left > right) - (left < right);
}

static json_t *area_new(Draft *draft, DraftArea *area)
{
    static const char *const sections[DRAFT_KINDS] = {"rooms", "items", "mobs"};
    json_t *file = json_pack("{siss}", "format", AREA_FORMAT, "id", area->id);
    json_object_update(file, area->fields);
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++) {
        if (area->records[kind].count == 0)
            continue;
        json_t *section = json_object();
        array_sort(&area->records[kind], compare_numbers);
        array_each (record, &area->records[kind]) {
            char id[24];
            snprintf(id, sizeof id, "%" PRId64, (*record)->number);
            json_object_set(section, id, (*record)->fields);
        }
        json_object_set_new(file, sections[kind], section);
    }
    if (json_object_size(area->shops) > 0)
        json_object_set(file, "shops", area->shops);
    json_t *spawns = placed_spawns_new(area);
    draft->counts.spawns += json_array_size(spawns);
    if (json_array_size(spawns) > 0)
        json_object_set(file, "spawns", spawns);
    json_decref(spawns);
    if (json_object_size(area->help) > 0)
        json_object_set(file, "help", area->help);
    return file;
}

/* Takes the path, and adds it to `made` if there is now a file to take back. */
static bool write_file(char *path, Buf *text, FileNames *made, Buf *error)
{
    bool existed = access(path, F_OK) == 0;
    bool written = file_create(path, text->data, text->length, error);
    buf_clear(text);
    if (existed)
        free(path);
    else
        array_push(made, path);
    return written;
}

static bool write_area(Draft *draft, DraftArea *area, const char *folder, FileNames *made,
                       Buf *error)
{
    Buf text = {0};
    json_t *file = area_new(draft, area);
    area_format(&text, file);
    json_decref(file);
    bool written = write_file(mem_format("%s/%s.json", folder, area->id), &text, made, error);
    if (written && area->rules.length > 0) {
        buf_add(&text, "<q:rules>\n");
        script_add_functions(&text, area->rules.data);
        buf_format(&text, "%s</q:rules>\n", area->rules.data);
        written = write_file(mem_format("%s/%s.q", folder, area->id), &text, made, error);
    }
    if (written && area->originals.length > 0)
        written = write_file(mem_format("%s/%s.scripts.txt", folder, area->id), &area->originals,
                             made, error);
    buf_free(&text);
    return written;
}

bool draft_write(Draft *draft, const char *folder, Buf *error)
{
    bool existed = access(folder, F_OK) == 0;
    bool written = folder_make(folder, 0777, error);
    FileNames made = {0};
    Buf text = {0};
    for (size_t i = 0; written && i < draft->areas.count; i++)
        written = write_area(draft, draft->areas.items[i], folder, &made, error);
    if (written) {
        report_format(&draft->report, &text);
        written = write_file(mem_format("%s/" DRAFT_REPORT_FILE, folder), &text, &made, error);
    }
    if (!written) {
        array_each (path, &made)
            unlink(*path);
        if (!existed)
            rmdir(folder);
    }
    file_names_free(&made);
    buf_free(&text);
    return written;
}
