/* Small old worlds in the test's folder, and what becomes of them. */
#ifndef TESTS_IMPORT_SAMPLE_H
#define TESTS_IMPORT_SAMPLE_H

#include "test.h"

#include "loam/game.h"

typedef struct {
    const char *name, *text;
} SampleFile;

/* One small village in each dialect. Each ends with a NULL name. */
extern const SampleFile tba_village[], circle_village[], rom_village[], merc_village[],
    smaug_village[];

/* Both write under old/. */
void sample_write(const SampleFile *files);
void sample_write_file(const char *name, const char *text);

/* Puts old/ aside, so that another world can be written. */
void sample_forget(void);

/* Imports old/ into a new folder, whose path it returns. The import must succeed. */
const char *sample_import(void);
/* The areas must load with no error and no warning. Release it with sample_close. */
Game *sample_boot(const char *folder);
void sample_close(Game *game);
/* Imports, and sees that the result boots. */
const char *sample_import_sound(void);

/* What an area's file has at a path such as "rooms.100.exits", as JSON with ' for each "; a text
 * is given bare. "" if there is nothing there. */
const char *sample_value(const char *folder, const char *area, const char *path);
const char *sample_report(const char *folder);

#endif
