/* Whole files and folders. A failure appends `PATH: cause` to `error`. */
#ifndef LOAM_BASE_FILE_H
#define LOAM_BASE_FILE_H

#include "loam/base/buf.h"

#include <sys/types.h>

typedef ARRAY(char *) FileNames;

/* Appends a regular file to `out`. One larger than `limit` bytes is refused unread. */
bool file_read(const char *path, size_t limit, Buf *out, Buf *error);
/* The same for a file that is open at its start. `path` only names it. */
bool file_read_open(int fd, const char *path, size_t limit, Buf *out, Buf *error);
/* Makes a file that must not exist yet. A failure leaves no part of it. */
bool file_create(const char *path, const void *bytes, size_t length, Buf *error);
/* Writes all the bytes at an offset. On failure errno says why. */
bool file_write_at(int fd, const void *bytes, size_t length, off_t offset);
void file_keep_through_exec(int fd, bool kept);

/* Makes a folder and those above it, unless they exist. */
bool folder_make(const char *path, mode_t mode, Buf *error);
/* The names in a folder that end in `suffix`, in any letter case, sorted; none that is hidden. */
bool folder_list(const char *path, const char *suffix, FileNames *names, Buf *error);
/* Appends the regular files in a folder and in those below it that `enters`, which may be NULL,
 * agrees to. They are paths from the folder, and none is hidden or behind a link to a folder. */
bool folder_list_all(const char *path, bool (*enters)(const char *folder), FileNames *names,
                     Buf *error);
void file_names_free(FileNames *names);
/* Makes a folder, or takes one that is empty. */
bool folder_claim(const char *path, mode_t mode, Buf *error);
/* Removes a folder with all that is in it, as far as it can. It follows no link. */
void folder_remove(const char *path);

/* Writes the whole of a file that does not exist yet, as file_create does. */
typedef bool FileWriter(const char *path, const void *bytes, size_t length, Buf *error);
/* Copies files from one folder to another, and makes the folders that they need. */
bool folder_copy(const char *from, const FileNames *names, const char *to, FileWriter *write,
                 Buf *error);

#endif
