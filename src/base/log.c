#include "loam/base/log.h"

#include "loam/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};

/* Global because standard error is. */
static atomic_int lowest_shown = LOG_INFO;

void log_set_level(LogLevel level)
{
    lowest_shown = (int)level;
}

bool log_open_file(const char *path, Buf *error)
{
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return buf_fail(error, "the log cannot be written to %s: %s", path, strerror(errno));
    dup2(fd, STDERR_FILENO);
    close(fd);
    return true;
}

void log_rotate(const char *path, int64_t bytes, int64_t kept)
{
    struct stat named, current;
    bool is_ours = stat(path, &named) == 0 && fstat(STDERR_FILENO, &current) == 0 &&
                   named.st_ino == current.st_ino;
    if (is_ours && (named.st_size < bytes || !S_ISREG(named.st_mode)))
        return;
    for (long long age = kept; is_ours && age > 0; age--) {
        char *newer = age > 1 ? mem_format("%s.%lld", path, age - 1) : mem_copy_text(path);
        char *older = mem_format("%s.%lld", path, age);
        rename(newer, older);
        free(newer);
        free(older);
    }
    /* After a failure the lines go on into the old file, and the next call tries again. */
    Buf error = {0};
    log_open_file(path, &error);
    buf_free(&error);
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
