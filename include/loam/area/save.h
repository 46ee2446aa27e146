/* Writes patches into area files. It touches no store, so it runs on any thread.
 *
 * A save has two steps, so that the journal can note in between what each file is about to become:
 * after a crash, a file's hash then says which edits it has. */
#ifndef LOAM_AREA_SAVE_H
#define LOAM_AREA_SAVE_H

#include "loam/area.h"

typedef struct {
    const char *path;
    json_t *steps;
    int64_t old_hash, new_hash; /* Of the file as the game knows it, and with the steps. */
    bool conflicts;             /* The file is not as the game knows it. */
} AreaSave;

/* Writes the new text beside the file, under a hidden name. False for a failure or a conflict. */
bool area_prepare_save(AreaSave *save, Buf *error);
/* Puts them all in place, unless one has a conflict by now. */
bool area_commit_saves(const char *folder, AreaSave *saves, size_t count, Buf *error);
void area_abandon_save(const AreaSave *save);
/* Before a folder is read: completes a save of several files that a crash cut short. */
void area_finish_saves(const char *folder);

/* Replaces a file's text, whole or not at all, and keeps its permissions. */
bool area_replace_file(const char *path, const Buf *text, Buf *error);

#endif
