#include "loam/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(Buf *error, const char *path)
{
    return buf_fail(error, "%s: %s", path, strerror(errno));
}

bool file_read_open(int fd, const char *path, size_t limit, Buf *out, Buf *error)
{
    struct stat status;
    if (fstat(fd, &status) < 0)
        return fail_with_errno(error, path);
    if (!S_ISREG(status.st_mode))
        return buf_fail(error, "%s: not a regular file", path);
    if ((size_t)status.st_size > limit)
        return buf_fail(error, "%s: larger than the limit of %zu bytes", path, limit);
    for (size_t left = (size_t)status.st_size; left > 0;) {
        ssize_t count = read(fd, buf_reserve(out, left), left);
        if (count < 0)
            return fail_with_errno(error, path);
        if (count == 0)
            break;
        buf_set_length(out, out->length + (size_t)count);
        left -= (size_t)count;
    }
    return true;
}

bool file_read(const char *path, size_t limit, Buf *out, Buf *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return fail_with_errno(error, path);
    bool read = file_read_open(fd, path, limit, out, error);
    close(fd);
    return read;
}

bool file_write_at(int fd, const void *bytes, size_t length, off_t offset)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = pwrite(fd, (const char *)bytes + done, length - done, offset + (off_t)done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)max_int(count, 0);
    }
    return true;
}

void file_keep_through_exec(int fd, bool kept)
{
    fcntl(fd, F_SETFD, kept ? 0 : FD_CLOEXEC);
}

bool file_create(const char *path, const void *bytes, size_t length, Buf *error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return fail_with_errno(error, path);
    bool written = file_write_at(fd, bytes, length, 0) || fail_with_errno(error, path);
    if (close(fd) < 0 && written)
        written = fail_with_errno(error, path);
    if (!written)
        unlink(path);
    return written;
}

bool folder_make(const char *path, mode_t mode, Buf *error)
{
    char *prefix = mem_copy_text(path);
    for (char *slash = prefix; *slash && (slash = strchr(slash + 1, '/'));) {
        if (!slash[strspn(slash, "/")])
            break;
        *slash = '\0';
        mkdir(prefix, 0777); /* A failure here shows in the last step. */
        *slash = '/';
    }
    free(prefix);
    if (mkdir(path, mode) == 0)
        return true;
    if (errno != EEXIST)
        return fail_with_errno(error, path);
    struct stat status;
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           buf_fail(error, "%s: not a folder", path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_list(const char *path, const char *suffix, FileNames *names, Buf *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return fail_with_errno(error, path);
    size_t suffix_length = strlen(suffix);
    for (struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        size_t length = strlen(entry->d_name);
        if (entry->d_name[0] != '.' && length >= suffix_length &&
            strcasecmp(entry->d_name + length - suffix_length, suffix) == 0)
            array_push(names, mem_copy_text(entry->d_name));
    }
    bool listed = errno == 0 || fail_with_errno(error, path);
    closedir(folder);
    array_sort(names, compare_names);
    if (!listed)
        file_names_free(names);
    return listed;
}

void file_names_free(FileNames *names)
{
    array_each (name, names)
        free(*name);
    array_free(names);
}

static bool list_below(const char *top, const char *within, bool (*enters)(const char *),
                       FileNames *names, Buf *error)
{
    FileNames entries = {0};
    char *folder = mem_format("%s/%s", top, within);
    bool listed = folder_list(folder, "", &entries, error);
    for (size_t i = 0; listed && i < entries.count; i++) {
        struct stat status;
        char *path = mem_format("%s%s", folder, entries.items[i]);
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            char *deeper = mem_format("%s%s/", within, entries.items[i]);
            listed = (enters && !enters(path)) || list_below(top, deeper, enters, names, error);
            free(deeper);
        } else if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            array_push(names, mem_format("%s%s", within, entries.items[i]));
        }
        free(path);
    }
    file_names_free(&entries);
    free(folder);
    return listed;
}

bool folder_list_all(const char *path, bool (*enters)(const char *folder), FileNames *names,
                     Buf *error)
{
    return list_below(path, "", enters, names, error);
}

bool folder_claim(const char *path, mode_t mode, Buf *error)
{
    FileNames names = {0};
    bool claimed = folder_make(path, mode, error) && folder_list(path, "", &names, error) &&
                   (names.count == 0 ||
                    buf_fail(error, "%s has files in it. Name a new or empty folder.", path));
    file_names_free(&names);
    return claimed;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

bool folder_copy(const char *from, const FileNames *names, const char *to, FileWriter *write,
                 Buf *error)
{
    Buf bytes = {0};
    bool copied = true;
    for (size_t i = 0; copied && i < names->count; i++) {
        char *source = mem_format("%s/%s", from, names->items[i]);
        char *target = mem_format("%s/%s", to, names->items[i]), *folder = mem_copy_text(target);
        buf_clear(&bytes);
        copied = file_read(source, SIZE_MAX, &bytes, error) &&
                 folder_make(dirname(folder), 0777, error) &&
                 write(target, bytes.data, bytes.length, error);
        free(source);
        free(target);
        free(folder);
    }
    buf_free(&bytes);
    return copied;
}
