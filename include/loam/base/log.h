/* The log: one line on standard error for each call, with its time and level. Any thread may
 * write to it. Control characters in a line are dropped, so outside text cannot forge another. */
#ifndef LOAM_BASE_LOG_H
#define LOAM_BASE_LOG_H

#include "loam/base/buf.h"

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

/* By level, then NULL. */
extern const char *const log_level_names[];

void log_set_level(LogLevel level);
/* Makes standard error append to a private file, so that a crash's last words are there too. */
bool log_open_file(const char *path, Buf *error);
/* Once that file has `bytes`, renames it PATH.1, and each older one likewise up to PATH.`kept`.
 * It also follows a file that something else has moved away. */
void log_rotate(const char *path, int64_t bytes, int64_t kept);
PRINTF_LIKE(2, 3) void log_write(LogLevel level, const char *format, ...);

#define log_debug(...) log_write(LOG_DEBUG, __VA_ARGS__)
#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)

#endif
