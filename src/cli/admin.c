#include "cli.h"

#include "loam/server.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    char *data = cli_data_and(self, argc, argv, NULL, NULL);
    if (!data)
        return EXIT_USAGE;
    Buf text = {0};
    size_t count = (size_t)(argc - optind);
    int status = server_check_request(argv + optind, count, &text)
                     ? cli_finish(server_ask(data, argv + optind, count, &text), &text)
                     : cli_misused(self, "%s", text.data);
    buf_free(&text);
    free(data);
    return status;
}

const Subcommand cli_admin = {"admin", "--data DIR REQUEST",
                              "Asks a running game to do something, and waits until it has.\n", run,
                              server_add_request_help};
