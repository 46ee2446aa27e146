#include "cli.h"

#include "loam/persist.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    char *data = cli_data_and(self, argc, argv, NULL, NULL);
    if (!data)
        return EXIT_USAGE;
    if (optind < argc) {
        free(data);
        return cli_misused(self, "\"%s\" is not expected", argv[optind]);
    }
    Buf text = {0};
    int64_t commits;
    bool folded = persist_fold(data, &commits, &text);
    if (folded)
        buf_format(&text, "%s/loam.db is up to date. Commits taken from the journal: %lld.", data,
                   (long long)commits);
    free(data);
    return cli_finish(folded, &text);
}

const Subcommand cli_fold = {
    "fold", "--data DIR",
    "Brings a stopped game's database up to date.\n"
    "After a crash, run it before you read or edit DIR/loam.db. Starting the game does it too.",
    .run = run};
