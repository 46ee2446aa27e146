#include "loam/area/save.h"

#include "loam/area/patch.h"
#include "loam/base/text.h"
#include "loam/rules/revise.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* It lists the files of a save, each with a NUL after it, while they are put in place. */
#define SAVING "%s/.saving"

static bool fail_at(const char *path, Buf *error)
{
    return buf_fail(error, "%s: %s", path, strerror(errno));
}

/* A link stays a link. */
static char *new_target(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : mem_copy_text(path);
}

static char *new_draft_path(const char *path)
{
    char *target = new_target(path), *slash = strrchr(target, '/');
    int folder = slash ? (int)(slash + 1 - target) : 0;
    char *draft = mem_format("%.*s.%s.new", folder, target, target + folder);
    free(target);
    return draft;
}

static bool write_durably(const char *path, const Buf *text, const char *like, Buf *error)
{
    struct stat status;
    unlink(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written =
        (fd >= 0 && (stat(like, &status) < 0 || fchmod(fd, status.st_mode & 0777) == 0) &&
         file_write_at(fd, text->data, text->length, 0) && fsync(fd) == 0) ||
        fail_at(like, error);
    if (fd >= 0)
        close(fd);
    if (!written)
        unlink(path);
    return written;
}

static bool sync_folder_of(const char *path, Buf *error)
{
    char *copy = mem_copy_text(path);
    int fd = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    bool synced = (fd >= 0 && fsync(fd) == 0) || fail_at(path, error);
    if (fd >= 0)
        close(fd);
    free(copy);
    return synced;
}

/* An empty draft stands for no file. */
static bool put_in_place(const char *path, Buf *error)
{
    struct stat status;
    char *draft = new_draft_path(path), *target = new_target(path);
    bool put = (stat(draft, &status) == 0 &&
                (status.st_size ? rename(draft, target) == 0
                                : (unlink(path) == 0 || errno == ENOENT) && unlink(draft) == 0)) ||
               fail_at(path, error);
    put = put && sync_folder_of(target, error);
    free(draft);
    free(target);
    return put;
}

static bool write_draft(const char *path, const Buf *text, Buf *error)
{
    char *draft = new_draft_path(path);
    bool written = write_durably(draft, text, path, error);
    free(draft);
    return written;
}

bool area_replace_file(const char *path, const Buf *text, Buf *error)
{
    return write_draft(path, text, error) && put_in_place(path, error);
}

/* Reads the file, if there is one, and notes whether it is as the game knows it. */
static bool read_unchanged(AreaSave *save, Buf *bytes, Buf *error)
{
    bool exists = access(save->path, F_OK) == 0 || errno != ENOENT;
    if (exists && !file_read(save->path, SIZE_MAX, bytes, error))
        return false;
    save->conflicts = (exists ? area_hash(bytes) : 0) != save->old_hash;
    return !save->conflicts;
}

static bool patch_json(Buf *text, const json_t *steps)
{
    bool fits = true;
    json_t *json =
        text->length ? json_loads(text->data + text_bom_length(text->data), 0, NULL) : NULL;
    for (size_t i = 0; fits && i < json_array_size(steps); i++)
        fits = patch_apply(&json, json_array_get(steps, i), false);
    buf_clear(text);
    if (json)
        area_format(text, json);
    json_decref(json);
    return fits;
}

static bool patch_rules(Buf *text, const json_t *steps)
{
    bool fits = true;
    for (size_t i = 0; fits && i < json_array_size(steps); i++)
        fits = rule_step_apply(text, json_array_get(steps, i));
    return fits;
}

bool area_prepare_save(AreaSave *save, Buf *error)
{
    Buf text = {0};
    bool is_rules = rule_step_is(json_array_get(save->steps, 0));
    bool prepared = read_unchanged(save, &text, error) &&
                    ((is_rules ? patch_rules : patch_json)(&text, save->steps) ||
                     buf_fail(error, "%s: an edit does not fit the file", save->path));
    save->new_hash = text.length ? area_hash(&text) : 0;
    prepared = prepared && write_draft(save->path, &text, error);
    buf_free(&text);
    return prepared;
}

void area_abandon_save(const AreaSave *save)
{
    char *draft = new_draft_path(save->path);
    unlink(draft);
    free(draft);
}

bool area_commit_saves(const char *folder, AreaSave *saves, size_t count, Buf *error)
{
    Buf bytes = {0}, names = {0};
    bool saved = true;
    for (size_t i = 0; i < count; i++) {
        const char *slash = strrchr(saves[i].path, '/'), *name = slash ? slash + 1 : saves[i].path;
        buf_clear(&bytes);
        saved = read_unchanged(&saves[i], &bytes, error) && saved;
        buf_add_bytes(&names, name, strlen(name) + 1);
    }
    /* One file may refer to what is new in another, so the world needs all of them or none. */
    char *list = mem_format(SAVING, folder);
    saved = saved && (count == 1 || area_replace_file(list, &names, error));
    for (size_t i = 0; saved && i < count; i++)
        saved = put_in_place(saves[i].path, error);
    unlink(list);
    free(list);
    buf_free(&bytes);
    buf_free(&names);
    return saved;
}

void area_finish_saves(const char *folder)
{
    Buf names = {0}, ignored = {0};
    char *list = mem_format(SAVING, folder);
    if (file_read(list, SIZE_MAX, &names, &ignored)) {
        for (size_t at = 0; at < names.length; at += strlen(names.data + at) + 1) {
            char *path = mem_format("%s/%s", folder, names.data + at);
            if (!strchr(names.data + at, '/'))
                put_in_place(path, &ignored);
            free(path);
        }
        unlink(list);
    }
    free(list);
    buf_free(&names);
    buf_free(&ignored);
}
