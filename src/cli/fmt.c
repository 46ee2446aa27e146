#include "cli.h"

#include "loam/area/revise.h"
#include "loam/area/save.h"
#include "loam/server/core.h"

static bool format_all(const Core *core, Buf *text)
{
    Buf laid_out = {0};
    size_t changed = 0;
    bool written = true;
    for (size_t i = 0; written && i < core->files.count; i++) {
        const AreaFile *file = &core->files.items[i];
        json_t *json = area_new_whole(kind_template(core->world->areas, file->id));
        buf_clear(&laid_out);
        area_format(&laid_out, json);
        json_decref(json);
        if (area_hash(&laid_out) != file->hash) {
            written = area_replace_file(file->path, &laid_out, text);
            changed++;
        }
    }
    if (written)
        buf_format(text, "Files laid out anew: %zu of %zu.", changed, core->files.count);
    buf_free(&laid_out);
    return written;
}

static int run(const Subcommand *self, int argc, char **argv)
{
    if (cli_next_option(self, argc, argv, (const struct option[]){{0}}))
        return EXIT_USAGE;
    if (argc - optind != 1)
        return cli_misused(self, "name one world");
    Settings *settings = settings_new();
    char *lib = cli_find_shipped("lib");
    Faults faults = {0};
    Buf text = {0};
    Core *core = core_read(settings, argv[optind], lib, &faults);
    faults_print(&faults);
    bool done = faults.errors.count ? buf_fail(&text, "nothing was changed")
                : core->game        ? format_all(core, &text)
                                    : buf_fail(&text, "only a folder of areas can be laid out");
    core_free(core);
    faults_free(&faults);
    free(lib);
    settings_free(settings);
    return cli_finish(done, &text);
}

const Subcommand cli_fmt = {
    "fmt", "WORLD",
    "Writes a folder's area files again, in the layout and the spelling of the game's editors.\n"
    "A world with an error is left as it is.",
    .run = run};
