/* Whole files and folders. A failure appends `PATH: cause` to `error`. */
#ifndef LOAM_BASE_FILE_H
#define LOAM_BASE_FILE_H

#include "loam/base/buf.h"

#include <sys/types.h>

typedef ARRAY(char *) FileNames;

/* Appends a regular file to `out`. One larger than `limit` bytes is refused unread. */
bool file_read(const char *path, size_t limit, Buf *out, Buf *error);
/* Makes a file that must not exist yet. A failure leaves no part of it. */
bool file_create(const char *path, const void *bytes, size_t length, Buf *error);
/* Writes all the bytes at an offset. On failure errno says why. */
bool file_write_at(int fd, const void *bytes, size_t length, off_t offset);

/* Makes a folder and those above it, unless they exist. */
bool folder_make(const char *path, mode_t mode, Buf *error);
/* The names in a folder that end in `suffix`, in any letter case, sorted; none that is hidden. */
bool folder_list(const char *path, const char *suffix, FileNames *names, Buf *error);
void file_names_free(FileNames *names);

#endif
