#include "cli.h"

#include "loam/base/clock.h"
#include "loam/server/ticket.h"

static int run(const Subcommand *self, int argc, char **argv)
{
    static const struct option options[] = {
        {"account", required_argument, .val = 'a'}, {"name", required_argument, .val = 'n'}, {0}};
    const char *account = NULL, *name = NULL;
    for (int option; (option = cli_next_option(self, argc, argv, options));) {
        if (option == '?')
            return EXIT_USAGE;
        *(option == 'a' ? &account : &name) = optarg;
    }
    if (optind < argc)
        return cli_misused(self, "\"%s\" is not expected", argv[optind]);
    if (!account || !name)
        return cli_misused(self, "--%s is needed", account ? "name" : "account");
    Buf text = {0};
    const char *secret = getenv(TICKET_SECRET_VARIABLE);
    return cli_finish(ticket_issue(account, name, secret, clock_unix_seconds(), &text), &text);
}

const Subcommand cli_ticket = {
    "ticket", "--account ID --name NAME",
    "Prints a ticket that lets an account into a world with accounts=\"site\".\n"
    "It is signed with " TICKET_SECRET_VARIABLE ", lasts a minute, and comes in once.",
    .run = run};
