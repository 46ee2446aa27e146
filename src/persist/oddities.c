#include "oddities.h"

#include "folder.h"

#include "loam/base/log.h"

#include <inttypes.h>

enum { SHOWN = 5 };

static const char *const summaries[ODDITY_COUNT] = {
    [ODD_TEMPLATE] = "objects whose template no area defines",
    [ODD_KIND] = "rows of an unknown kind",
    [ODD_VALUE] = "values that are ignored",
    [ODD_NESTING] = "objects that are nested too deeply",
    [ODD_ID] = "objects that are loaded after a restart",
    [ODD_HOLDER] = "objects whose holder does not exist",
    [ODD_CYCLE] = "objects that are inside themselves",
    [ODD_OWNER] = "records that have no owner",
};

void oddities_note(Oddities *oddities, Oddity oddity, const char *format, ...)
{
    if (++oddities->counts[oddity] > SHOWN)
        return;
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    log_warning(DATABASE_NAME ": %s. The row is kept", text.data);
    buf_free(&text);
}

void oddities_finish(const Oddities *oddities)
{
    for (size_t i = 0; i < ODDITY_COUNT; i++)
        if (oddities->counts[i] > SHOWN)
            log_warning(DATABASE_NAME ": and %" PRId64 " more %s", oddities->counts[i] - SHOWN,
                        summaries[i]);
}
