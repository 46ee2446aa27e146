#include "cli.h"

#include "loam/base/file.h"
#include "loam/base/settings.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool copy_areas(const char *stock, const char *folder, Buf *error)
{
    FileNames names = {0};
    char *areas = mem_format("%s/areas", folder);
    bool copied = folder_list_all(stock, NULL, &names, error) &&
                  folder_copy(stock, &names, areas, file_create, error);
    file_names_free(&names);
    free(areas);
    return copied;
}

static bool write_settings(const char *folder, Buf *error)
{
    Settings *settings = settings_new();
    settings_set(settings, "data.folder", "data", error);
    Buf text = {0};
    buf_add(&text,
            "# The game's settings, each shown with its default. To change one, remove the #\n"
            "# before it. Then run ./loamctl reboot; or restart, for addresses and ports.\n");
    settings_add_file(&text, settings);
    char *path = mem_format("%s/" CONFIG_NAME, folder);
    bool written = file_create(path, text.data, text.length, error);
    free(path);
    buf_free(&text);
    settings_free(settings);
    return written;
}

static bool add_programs(const char *lib, const char *folder, Buf *error)
{
    char *scripts = mem_format("%s/scripts", lib), *program = realpath("/proc/self/exe", NULL);
    char *script = mem_format("%s/loamctl", folder), *link = mem_format("%s/loam", folder);
    bool added = folder_copy(scripts, &(FileNames){.items = (char *[]){"loamctl"}, .count = 1},
                             folder, file_create, error) &&
                 ((program && chmod(script, 0755) == 0 && symlink(program, link) == 0) ||
                  buf_fail(error, "%s: %s", folder, strerror(errno)));
    free(scripts);
    free(program);
    free(script);
    free(link);
    return added;
}

static int run(const Subcommand *self, int argc, char **argv)
{
    if (cli_next_option(self, argc, argv, (const struct option[]){{0}}))
        return EXIT_USAGE;
    if (argc - optind != 1)
        return cli_misused(self, "name one folder");
    const char *folder = argv[optind];
    char *stock = cli_find_shipped("areas"), *lib = cli_find_shipped("lib");
    Buf text = {0};
    bool made = lib && stock
                    ? folder_claim(folder, 0777, &text) && copy_areas(stock, folder, &text) &&
                          add_programs(lib, folder, &text) && write_settings(folder, &text)
                    : buf_fail(&text, "the stock world is missing. Install Loam again");
    if (made)
        buf_format(&text,
                   "The game is in %s, and its settings in %s/" CONFIG_NAME ".\n"
                   "To start it: %s/loamctl start",
                   folder, folder, folder);
    free(stock);
    free(lib);
    return cli_finish(made, &text);
}

const Subcommand cli_init = {"init", "DIR",
                             "Makes a folder for a new game.\n"
                             "It gets a copy of the stock areas, " CONFIG_NAME
                             " with every setting, and the script loamctl,\n"
                             "which starts and stops the game.",
                             .run = run};
