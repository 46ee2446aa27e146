#include "cli.h"

#include "loam/base/text.h"
#include "loam/server.h"

static const struct {
    const char *name;
    bool takes_role;
} requests[] = {
    {"grant", true}, {"revoke", true}, {"checkpoint", false}, {"stats", false}, {"shutdown", false},
};

static int check_request(const Subcommand *self, char *const *words, int count)
{
    for (size_t i = 0; count > 0 && i < COUNT_OF(requests); i++) {
        if (!text_equal(words[0], requests[i].name))
            continue;
        if (!requests[i].takes_role)
            return count == 1 ? EXIT_SUCCESS
                              : cli_misused(self, "%s takes no more words", words[0]);
        if (count == 3 && (text_equal(words[2], role_names[ROLE_BUILDER]) ||
                           text_equal(words[2], role_names[ROLE_ADMIN])))
            return EXIT_SUCCESS;
        return cli_misused(self, "%s takes a name, then builder or admin", words[0]);
    }
    return count ? cli_misused(self, "there is no request \"%s\"", words[0])
                 : cli_misused(self, "say what the server is to do");
}

static int run(const Subcommand *self, int argc, char **argv)
{
    const char *data = cli_only_option(self, argc, argv, "data");
    if (!data || check_request(self, argv + optind, argc - optind) != EXIT_SUCCESS)
        return EXIT_USAGE;
    Buf answer = {0};
    return cli_finish(server_ask(data, argv + optind, (size_t)(argc - optind), &answer), &answer);
}

const Subcommand cli_admin = {
    "admin", "--data DIR grant|revoke NAME builder|admin | checkpoint | stats | shutdown",
    "Asks a running game to do something, and waits until it has.\n\n"
    "  grant NAME ROLE   gives a character's account the role builder or admin\n"
    "  revoke NAME ROLE  makes it a player's again\n"
    "  checkpoint        brings DIR/loam.db up to date\n"
    "  stats             prints the game's figures as JSON\n"
    "  shutdown          tells the players, saves and stops",
    run};
