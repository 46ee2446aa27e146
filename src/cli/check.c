#include "cli.h"

#include "loam/server.h"

#include <stdio.h>

static json_t *new_lines(char *const *lines, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(lines[i]));
    return list;
}

static void report(const Core *core, const Faults *faults, bool as_json)
{
    WorldSize size = core_measure(core);
    const struct {
        const char *name;
        int64_t count;
    } counts[] = {
        {"areas", size.areas}, {"rooms", size.rooms}, {"exits", size.exits},   {"mobs", size.mobs},
        {"items", size.items}, {"shops", size.shops}, {"spawns", size.spawns},
    };
    if (!as_json) {
        faults_print(faults);
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            printf("%s %lld, ", counts[i].name, (long long)counts[i].count);
        printf("errors %zu, warnings %zu\n", faults->errors.count, faults->warnings.count);
        return;
    }
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        json_object_set_new(object, counts[i].name, json_integer(counts[i].count));
    json_object_set_new(object, "errors", new_lines(faults->errors.items, faults->errors.count));
    json_object_set_new(object, "warnings",
                        new_lines(faults->warnings.items, faults->warnings.count));
    json_dumpf(object, stdout, 0);
    putchar('\n');
    json_decref(object);
}

static int run(const Subcommand *self, int argc, char **argv)
{
    static const struct option options[] = {{"json", no_argument, .val = 'j'}, {0}};
    bool as_json = false;
    for (int option; (option = cli_next_option(self, argc, argv, options)); as_json = true)
        if (option == '?')
            return EXIT_USAGE;
    if (argc - optind != 1)
        return cli_misused(self, "name one world");

    Settings *settings = settings_new();
    char *lib = cli_find_shipped("lib");
    Faults faults = {0};
    Core *core = core_read(settings, argv[optind], lib, &faults);
    report(core, &faults, as_json);
    int status = cli_finish(true, &(Buf){0});
    if (faults.errors.count > 0)
        status = EXIT_FAILURE;
    core_free(core);
    faults_free(&faults);
    free(lib);
    settings_free(settings);
    return status;
}

const Subcommand cli_check = {
    "check", "WORLD [--json]",
    "Reports every fault in a folder of area files, or in a .q file.\n"
    "Only errors make it fail. --json prints the counts, errors and warnings as one object.",
    .run = run};
