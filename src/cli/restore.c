#include "cli.h"

#include "loam/persist/backup.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    const char *from;
    char *data = cli_data_and(self, argc, argv, "from", &from);
    if (!data)
        return EXIT_USAGE;
    if (argc - optind != 1) {
        free(data);
        return cli_misused(self, "name one character");
    }
    Buf before = {0}, text = {0};
    bool restored = backup_restore_character(data, from, argv[optind], &before, &text);
    if (restored)
        buf_format(&text, "%s is as in %s. The game as it was before is in %s.", argv[optind], from,
                   before.data);
    buf_free(&before);
    free(data);
    return cli_finish(restored, &text);
}

const Subcommand cli_restore = {
    "restore", "--data DIR --from BACKUP NAME",
    "Brings one character back from a backup, with all that it carried.\n"
    "The game must be stopped. It is backed up first.",
    .run = run};
