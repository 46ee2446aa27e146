/* The data folder: its lock, its segments, and files that outlast a power cut. */
#ifndef LOAM_PERSIST_FOLDER_H
#define LOAM_PERSIST_FOLDER_H

#include "loam/base/file.h"

#define DATABASE_NAME "loam.db"
#define JOURNAL_NAME "journal"

enum { PRIVATE_FILE = 0600, PRIVATE_FOLDER = 0700 };

typedef ARRAY(int64_t) SegmentNumbers;

/* Returns a descriptor that holds the lock until it is closed, or -1. */
int datadir_lock(const char *folder, Buf *error);
/* False only when it is certain that nothing has this name. */
bool datadir_has(const char *folder, const char *name);
/* Says what to do about a folder that has no database. */
bool datadir_has_database(const char *folder, Buf *error);
/* Makes a file that must not exist yet, durable but for its name. */
bool datadir_write(const char *path, const void *bytes, size_t length, Buf *error);
/* Syncs a file, or the names in a folder. */
bool datadir_sync(const char *path, Buf *error);

/* Renames a file within a folder, durably. */
bool datadir_rename(const char *from, const char *to, const char *folder, Buf *error);

char *datadir_new_segment_path(const char *folder, int64_t number);
/* Rising. Files with other names are none of ours, and are left alone. */
bool datadir_segments(const char *folder, SegmentNumbers *numbers, Buf *error);

#endif
