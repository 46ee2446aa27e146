#include "folder.h"

#include "loam/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define SEGMENT_NAME "%08" PRId64 ".log"

static void explain_lock(int fd, const char *folder, Buf *error)
{
    char text[24] = "";
    int64_t pid;
    (void)!pread(fd, text, sizeof text - 1, 0);
    text[strcspn(text, "\n")] = '\0';
    buf_format(error, "%s is in use by another loam", folder);
    if (text_to_int(text, &pid))
        buf_format(error, " (process %" PRId64 ")", pid);
    buf_add(error, ", which holds its lock. Stop that one first, or name another --data folder");
}

int datadir_lock(const char *folder, Buf *error)
{
    char *path = mem_format("%s/lock", folder);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE_FILE);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0) {
        /* The pid only improves a message, so a full disk may refuse it. */
        if (ftruncate(fd, 0) == 0)
            dprintf(fd, "%d\n", (int)getpid());
    } else {
        if (errno == EWOULDBLOCK)
            explain_lock(fd, folder, error);
        else
            buf_format(error, "%s: %s", path, strerror(errno));
        if (fd >= 0)
            close(fd);
        fd = -1;
    }
    free(path);
    return fd;
}

bool datadir_has(const char *folder, const char *name)
{
    char *path = mem_format("%s/%s", folder, name);
    bool has = access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
    free(path);
    return has;
}

bool datadir_has_database(const char *folder, Buf *error)
{
    return datadir_has(folder, DATABASE_NAME) ||
           buf_fail(error, "%s has no " DATABASE_NAME ". Name a game's data folder", folder);
}

static bool sync_and_close(int fd, bool ready, const char *path, Buf *error)
{
    bool synced = (ready && fsync(fd) == 0) || buf_fail(error, "%s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    return synced;
}

bool datadir_write(const char *path, const void *bytes, size_t length, Buf *error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_FILE);
    return sync_and_close(fd, fd >= 0 && file_write_at(fd, bytes, length, 0), path, error);
}

bool datadir_sync(const char *path, Buf *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    return sync_and_close(fd, fd >= 0, path, error);
}

bool datadir_rename(const char *from, const char *to, const char *folder, Buf *error)
{
    if (rename(from, to) < 0)
        return buf_fail(error, "%s: %s", to, strerror(errno));
    return datadir_sync(folder, error);
}

char *datadir_new_segment_path(const char *folder, int64_t number)
{
    return mem_format("%s/" JOURNAL_NAME "/" SEGMENT_NAME, folder, number);
}

static int compare_numbers(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

bool datadir_segments(const char *folder, SegmentNumbers *numbers, Buf *error)
{
    if (!datadir_has(folder, JOURNAL_NAME))
        return true;
    char *path = mem_format("%s/" JOURNAL_NAME, folder);
    FileNames names = {0};
    bool listed = folder_list(path, ".log", &names, error);
    array_each (name, &names) {
        int64_t number = strtoll(*name, NULL, 10);
        char *ours = mem_format(SEGMENT_NAME, number);
        if (number > 0 && number < INT64_MAX && strcmp(ours, *name) == 0)
            array_push(numbers, number);
        free(ours);
    }
    array_sort(numbers, compare_numbers);
    file_names_free(&names);
    free(path);
    return listed;
}
