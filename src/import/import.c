#include "loam/import.h"

#include "family.h"

#include <errno.h>
#include <unistd.h>

static const ImportFamily *const families[] = {&circle_family, &are_family};

static bool read_world(Draft *draft, const char *source, Buf *error)
{
    if (access(source, R_OK) != 0)
        return buf_fail(error, "%s: %s", source, strerror(errno));
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (!families[i]->read(draft, source))
            continue;
        if (draft->records[DRAFT_ROOM].count > 0)
            return true;
        buf_format(error, "%s: no room could be read, so there is nothing to import.", source);
        report_add_first_faults(&draft->report, error);
        return false;
    }
    buf_format(error, "%s: not a world that Loam can import.", source);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        buf_format(error, " %s", families[i]->expects);
    return false;
}

static void summarize(const Draft *draft, const char *out, Buf *summary)
{
    buf_format(summary, "Imported a %s world into %s\n", draft->dialect->name, out);
    buf_format(summary, "  areas %zu, rooms %zu, exits %zu, mobs %zu, items %zu, shops %zu\n",
               draft->areas.count, draft->records[DRAFT_ROOM].count, draft->counts.exits,
               draft->records[DRAFT_MOB].count, draft->records[DRAFT_ITEM].count,
               draft->counts.shops);
    buf_format(summary, "  resets %zu, as spawns %zu; help entries %zu\n", draft->counts.resets,
               draft->counts.spawns, draft->counts.help);
    if (draft->counts.scripts > 0)
        buf_format(summary, "  scripts %zu, all kept in *.scripts.txt; translated to rules %zu\n",
                   draft->counts.scripts, draft->counts.translated);
    buf_format(summary, "Not carried over, and listed in %s/" DRAFT_REPORT_FILE "\n", out);
    buf_format(summary, "  faults in its files %zu, details with no match in Loam %zu\n",
               draft->report.counts[REPORT_FAULT], draft->report.counts[REPORT_GAP]);
}

bool import_world(const char *source, const char *out, Buf *summary, Buf *error)
{
    Draft draft = {0};
    bool imported = draft_may_write(out, error) && read_world(&draft, source, error);
    if (imported) {
        draft_name_areas(&draft);
        draft_run_resets(&draft);
        draft_translate_scripts(&draft);
        draft_convert(&draft);
        imported = draft_write(&draft, out, error);
    }
    if (imported)
        summarize(&draft, out, summary);
    draft_free(&draft);
    return imported;
}
