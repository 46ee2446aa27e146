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
    "Turns a CircleMUD 3 or tbaMUD world into area files.\n"
    "SOURCE is the folder that holds wld, mob, obj and zon. DIR must be new or empty, and also\n"
    "gets a report of what could not be carried over.",
    run};
