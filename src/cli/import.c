#include "cli.h"

#include "loam/import.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    const char *out = cli_only_option(self, argc, argv, "out");
    if (!out)
        return EXIT_USAGE;
    if (argc - optind != 1)
        return cli_misused(self, "name one world to import");
    Buf summary = {0}, error = {0};
    bool imported = import_world(argv[optind], out, &summary, &error);
    buf_free(imported ? &error : &summary);
    return cli_finish(imported, imported ? &summary : &error);
}

const Subcommand cli_import = {
    "import", "SOURCE --out DIR",
    "Turns a CircleMUD 3, tbaMUD, Merc 2, ROM 2.4 or SMAUG world into area files.\n"
    "SOURCE is the old server's folder, the folder of its world, or one .are file. DIR must be\n"
    "new or empty, and also gets a report of what could not be carried over.",
    .run = run};
