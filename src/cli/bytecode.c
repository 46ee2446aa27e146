#include "cli.h"

#include "loam/rules/realm.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    static const struct option options[] = {{"blocks", no_argument, .val = 'b'}, {0}};
    bool blocks = false;
    for (int option; (option = cli_next_option(self, argc, argv, options)); blocks = true)
        if (option == '?')
            return EXIT_USAGE;
    if (argc - optind != 1)
        return cli_misused(self, "name one .q file");

    Settings *settings = settings_new();
    Faults faults = {0};
    Realm *realm = realm_read(argv[optind], settings, 0, &faults);
    faults_print(&faults);
    int status = EXIT_FAILURE;
    if (realm) {
        Buf text = {0};
        realm_add_bytecode(&text, realm, blocks);
        status = cli_finish(true, &text);
        realm_free(realm);
    }
    faults_free(&faults);
    settings_free(settings);
    return status;
}

const Subcommand cli_bytecode = {"bytecode", "FILE.q [--blocks]",
                                 "Shows a rule world's expressions as the machine runs them.\n"
                                 "--blocks shows each command, function and rule instead.",
                                 .run = run};
