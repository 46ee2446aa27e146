#ifndef LOAM_PERSIST_PRIVATE_BACKUP_H
#define LOAM_PERSIST_PRIVATE_BACKUP_H

#include "loam/persist/backup.h"

/* Makes a backup in FOLDER/backups, named by the prefix and the time, and appends its path. */
bool backup_keep(const char *folder, const char *prefix, Buf *path, Buf *error);

#endif
