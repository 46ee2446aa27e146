#include "cli.h"

#include "loam/server/replay.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    if (cli_next_option(self, argc, argv, (const struct option[]){{0}}))
        return EXIT_USAGE;
    if (argc - optind != 2)
        return cli_misused(self, "name a world and a recording");
    char *lib = cli_find_shipped("lib");
    Faults faults = {0};
    Buf verdict = {0};
    bool same = replay_conform(argv[optind], lib, argv[optind + 1], &faults, &verdict);
    if (faults.errors.count > 0)
        faults_print(&faults);
    faults_free(&faults);
    free(lib);
    return cli_finish(same, &verdict);
}

const Subcommand cli_conform = {
    "conform", "WORLD RECORDING",
    "Plays a recording again, and names the first tick that differs.\n"
    "RECORDING is from \"loam run --record\". It exits with 1 on a difference.",
    .run = run};
