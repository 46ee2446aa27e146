/* Copies of a game. Making one takes no lock and touches no store, so any thread or process can,
 * while the game runs. A copy has all that was answered before it began, and is usable as --data.
 */
#ifndef LOAM_PERSIST_BACKUP_H
#define LOAM_PERSIST_BACKUP_H

#include "loam/base/duration.h"

/* Notes in the data folder where its world is: a folder of areas, or a .q file. */
bool backup_note_world(const char *folder, const char *world, Buf *error);

/* `out` must be new or empty. With `world`, the noted world is copied to OUT/areas. */
bool backup_make(const char *folder, const char *out, bool world, Buf *error);

/* Makes one in FOLDER/backups, names it, and removes all but the `kept` newest that were made so.
 */
bool backup_make_scheduled(const char *folder, int64_t kept, Buf *path, Buf *error);
/* When the newest of those was made, in Unix seconds; or 0. */
int64_t backup_last_scheduled(const char *folder);

/* In a game that is stopped, replaces a character and all that it holds with those of a backup.
 * It first makes a backup, which it names. */
bool backup_restore_character(const char *folder, const char *backup, const char *name, Buf *path,
                              Buf *error);

#endif
