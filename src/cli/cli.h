/* The command line. Only this module prints to the user and chooses an exit status. */
#ifndef LOAM_CLI_H
#define LOAM_CLI_H

#include "loam/base/settings.h"

#include <getopt.h>
#include <signal.h>

enum { EXIT_USAGE = 2 };

/* The settings of the game whose folder this is run in. */
#define CONFIG_NAME "loam.conf"

typedef struct Subcommand {
    const char *name, *usage, *help;
    /* argv[0] is its name. Returns the exit status. */
    int (*run)(const struct Subcommand *self, int argc, char **argv);
    void (*add_help)(Buf *out); /* What follows `help`. May be NULL. */
} Subcommand;

extern const Subcommand cli_run, cli_check, cli_import, cli_map, cli_admin, cli_fold, cli_conform,
    cli_bytecode, cli_ticket, cli_init, cli_backup, cli_restore, cli_fmt, cli_bots;

/* The next option's `val`, with its value in optarg; or 0 when only plain words are left, from
 * argv[optind] on. After a wrong option it says so, and returns '?'. */
int cli_next_option(const Subcommand *self, int argc, char **argv, const struct option *options);
/* For a subcommand whose only option is this one, which it needs. NULL after saying what is wrong.
 */
const char *cli_only_option(const Subcommand *self, int argc, char **argv, const char *name);
/* For a subcommand that needs --data, which CONFIG_NAME may give, and one other option unless that
 * is NULL. Returns the folder, for the caller to free; or NULL after saying what is wrong. */
char *cli_data_and(const Subcommand *self, int argc, char **argv, const char *other,
                   const char **value);
/* Reads that file if `path` is NULL and there is one. False after printing its faults. */
bool cli_read_settings(Settings *settings, const char *path);
/* Says what is wrong and how the subcommand is used, and returns EXIT_USAGE. */
PRINTF_LIKE(2, 3) int cli_misused(const Subcommand *self, const char *format, ...);
/* Prints the text on standard output, or as an error, frees it, and returns the exit status. */
int cli_finish(bool succeeded, Buf *text);

/* "10" is seconds; "500ms" and "5m" are what they say. */
bool cli_read_seconds(const char *text, Millis *duration);
/* Returns a flag that is set, from now on, by the signals that ask a program to end. */
const volatile sig_atomic_t *cli_catch_stop(void);

/* A folder that ships with the program, such as "lib" or "areas"; NULL if it is not to be found.
 * The caller frees it. */
char *cli_find_shipped(const char *name);

#endif
