/* A running server deletes a segment only once the database has all of it. So the segments are
 * opened first and the database is copied next, and between them they miss nothing. */
#include "backup.h"

#include "database.h"
#include "fold.h"
#include "folder.h"

#include "loam/base/log.h"
#include "loam/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define WORLD_NOTE "world"
#define SCHEDULED "scheduled-"
#define STAMP "%Y%m%dT%H%M%SZ"

/* ---- The world ---- */

bool backup_note_world(const char *folder, const char *world, Buf *error)
{
    char *whole = realpath(world, NULL);
    if (!whole)
        return buf_fail(error, "%s: %s", world, strerror(errno));
    char *note = mem_format("%s/" WORLD_NOTE, folder), *draft = mem_format("%s.new", note);
    Buf before = {0}, ignored = {0};
    bool noted =
        file_read(note, PATH_MAX, &before, &ignored) && strcmp(buf_text(&before), whole) == 0;
    if (!noted) {
        unlink(draft);
        noted = datadir_write(draft, whole, strlen(whole), error) &&
                datadir_rename(draft, note, folder, error);
    }
    buf_free(&before);
    buf_free(&ignored);
    free(draft);
    free(note);
    free(whole);
    return noted;
}

static bool is_not_data(const char *folder)
{
    return !datadir_has(folder, DATABASE_NAME) && !datadir_has(folder, JOURNAL_NAME);
}

/* A .q file may lie among much else. */
static void keep_rule_world_files(FileNames *names)
{
    static const char *const endings[] = {".q", ".tmx", ".tsx", ".tx", ".png", ".md", ".txt"};
    size_t kept = 0;
    array_each (name, names) {
        const char *dot = strrchr(*name, '.');
        bool wanted = false;
        for (size_t i = 0; dot && i < COUNT_OF(endings); i++)
            wanted |= strcasecmp(dot, endings[i]) == 0;
        if (wanted)
            names->items[kept++] = *name;
        else
            free(*name);
    }
    names->count = kept;
}

static bool copy_world_at(char *world, bool is_folder, const char *out, Buf *error)
{
    FileNames names = {0};
    const char *from = is_folder ? world : dirname(world);
    char *to = mem_format("%s/areas", out);
    bool copied = folder_list_all(from, is_not_data, &names, error);
    if (!is_folder)
        keep_rule_world_files(&names);
    copied = copied && folder_make(to, PRIVATE_FOLDER, error) &&
             folder_copy(from, &names, to, datadir_write, error) && datadir_sync(to, error);
    file_names_free(&names);
    free(to);
    return copied;
}

/* A game whose world is lost needs its backup all the more. */
static bool copy_world(const char *folder, const char *out, Buf *error)
{
    char *note = mem_format("%s/" WORLD_NOTE, folder);
    Buf world = {0}, ignored = {0};
    struct stat status;
    bool copied = true;
    if (file_read(note, PATH_MAX, &world, &ignored) && stat(buf_text(&world), &status) == 0)
        copied = copy_world_at(world.data, S_ISDIR(status.st_mode), out, error);
    else if (world.length)
        log_warning("%s has no areas, since %s is gone", out, world.data);
    buf_free(&world);
    buf_free(&ignored);
    free(note);
    return copied;
}

/* ---- The data ---- */

typedef struct {
    int64_t number;
    int fd;
} OpenSegment;

typedef ARRAY(OpenSegment) OpenSegments;

static bool open_segments(const char *folder, OpenSegments *segments, Buf *error)
{
    SegmentNumbers numbers = {0};
    bool opened = datadir_segments(folder, &numbers, error);
    for (size_t i = 0; opened && i < numbers.count; i++) {
        char *path = datadir_new_segment_path(folder, numbers.items[i]);
        int fd = open(path, O_RDONLY | O_CLOEXEC);
        if (fd >= 0)
            array_push(segments, (OpenSegment){numbers.items[i], fd});
        else if (errno != ENOENT)
            opened = buf_fail(error, "%s: %s", path, strerror(errno));
        free(path);
    }
    array_free(&numbers);
    return opened;
}

/* The newest first: whatever frames it has by then, the older ones have all that came before. */
static bool copy_segments(const OpenSegments *segments, const char *out, Buf *error)
{
    Buf bytes = {0};
    bool copied = true;
    for (size_t i = segments->count; copied && i-- > 0;) {
        char *to = datadir_new_segment_path(out, segments->items[i].number);
        buf_clear(&bytes);
        copied = file_read_open(segments->items[i].fd, "the journal", SIZE_MAX, &bytes, error) &&
                 datadir_write(to, bytes.data, bytes.length, error);
        free(to);
    }
    buf_free(&bytes);
    return copied;
}

static bool copy_database(const char *folder, const char *draft, Buf *error)
{
    Sql *sql = datadir_write(draft, "", 0, error) ? database_connect(folder, error) : NULL;
    if (!sql)
        return false;
    sqlite3_stmt *vacuum = sql_statement(sql, "VACUUM INTO ?1");
    sqlite3_bind_text(vacuum, 1, draft, -1, SQLITE_TRANSIENT);
    sql_run(sql, vacuum);
    bool copied = sql_finish(sql, error) && datadir_sync(draft, error);
    sql_close(sql);
    return copied;
}

/* It proves the copy sound, and lets sqlite3 read it. Another version's is left as it is. */
static bool fold_copy(const char *out, Buf *error)
{
    Sql *sql = database_connect(out, error);
    Fold fold = {out, .below = ALL_SEGMENTS};
    bool folded = sql && (!database_is_current(sql) || fold_journal(sql, &fold, error));
    sql_close(sql);
    return folded;
}

bool backup_make(const char *folder, const char *out, bool world, Buf *error)
{
    if (!datadir_has_database(folder, error) || !folder_claim(out, PRIVATE_FOLDER, error))
        return false;
    /* The database gets its name last, so that a copy that was cut short cannot pass for one. */
    char *path = mem_format("%s/" DATABASE_NAME, out);
    char *draft = mem_format("%s%s.new", *path == '/' ? "" : "./", path);
    char *journal = mem_format("%s/" JOURNAL_NAME, out), *areas = mem_format("%s/areas", out);
    OpenSegments segments = {0};
    bool made = folder_make(journal, PRIVATE_FOLDER, error) &&
                open_segments(folder, &segments, error) && copy_database(folder, draft, error) &&
                copy_segments(&segments, out, error) && datadir_sync(journal, error) &&
                (!world || copy_world(folder, out, error)) &&
                datadir_rename(draft, path, out, error) && fold_copy(out, error);
    if (!made) {
        unlink(path);
        unlink(draft);
        folder_remove(journal);
        folder_remove(areas);
        rmdir(out);
    }
    array_each (segment, &segments)
        close(segment->fd);
    array_free(&segments);
    free(areas);
    free(journal);
    free(draft);
    free(path);
    return made;
}

/* ---- Those in the data folder ---- */

bool backup_keep(const char *folder, const char *prefix, Buf *path, Buf *error)
{
    char stamp[32], *backups = mem_format("%s/backups", folder);
    struct tm parts;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, STAMP, gmtime_r(&now, &parts));
    Buf out = {0};
    buf_format(&out, "%s/%s%s", backups, prefix, stamp);
    size_t length = out.length;
    for (int attempt = 2; access(out.data, F_OK) == 0; attempt++) {
        buf_set_length(&out, length);
        buf_format(&out, "-%d", attempt);
    }
    bool made = folder_make(backups, PRIVATE_FOLDER, error) &&
                backup_make(folder, out.data, true, error) && datadir_sync(backups, error) &&
                datadir_sync(folder, error);
    if (made)
        buf_add(path, out.data);
    buf_free(&out);
    free(backups);
    return made;
}

/* 0 for a name that the schedule did not give. */
static int64_t scheduled_time(const char *name)
{
    struct tm parts = {0};
    const char *rest = strptime(name, SCHEDULED STAMP, &parts);
    return rest && !rest[strspn(rest, "-0123456789")] ? timegm(&parts) : 0;
}

/* Returns the time of the newest whole one. With `kept`, removes the older and the broken. */
static int64_t review_scheduled(const char *folder, int64_t kept)
{
    char *backups = mem_format("%s/backups", folder);
    FileNames names = {0};
    Buf ignored = {0};
    int64_t newest = 0, whole = 0;
    folder_list(backups, "", &names, &ignored);
    for (size_t i = names.count; i-- > 0;) {
        int64_t made = scheduled_time(names.items[i]);
        char *path = mem_format("%s/%s", backups, names.items[i]);
        if (made && datadir_has(path, DATABASE_NAME) && (!kept || ++whole <= kept))
            newest = max_int(newest, made);
        else if (made && kept)
            folder_remove(path);
        free(path);
    }
    file_names_free(&names);
    buf_free(&ignored);
    free(backups);
    return newest;
}

bool backup_make_scheduled(const char *folder, int64_t kept, Buf *path, Buf *error)
{
    return backup_keep(folder, SCHEDULED, path, error) && review_scheduled(folder, kept);
}

int64_t backup_last_scheduled(const char *folder)
{
    return review_scheduled(folder, 0);
}
