#include "loam/base/log.h"

#include "loam/base/text.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};

/* Global because standard error is. */
static atomic_int lowest_shown = LOG_INFO;

void log_set_level(LogLevel level)
{
    lowest_shown = (int)level;
}

void log_write(LogLevel level, const char *format, ...)
{
    if ((int)level < lowest_shown)
        return;
    Buf message = {0}, line = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&message, format, args);
    va_end(args);

    char stamp[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &parts));
    buf_format(&line, "%s %s: ", stamp, log_level_names[level]);
    text_add_clean(&line, message.data, message.length);
    buf_add_char(&line, '\n');
    fwrite(line.data, 1, line.length, stderr);
    buf_free(&message);
    buf_free(&line);
}
