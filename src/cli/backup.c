#include "cli.h"

#include "loam/persist/backup.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    const char *out;
    char *data = cli_data_and(self, argc, argv, "out", &out);
    if (!data)
        return EXIT_USAGE;
    if (optind < argc) {
        free(data);
        return cli_misused(self, "\"%s\" is not expected", argv[optind]);
    }
    Buf text = {0};
    bool made = backup_make(data, out, true, &text);
    if (made)
        buf_format(&text, "The backup is in %s.", out);
    free(data);
    return cli_finish(made, &text);
}

const Subcommand cli_backup = {"backup", "--data DIR --out PATH",
                               "Copies a game and its areas, even while it runs.\n"
                               "PATH is a new or empty folder. It can then be used as --data, and "
                               "has the areas in PATH/areas.",
                               .run = run};
