/* Files, and what is written on standard error. */
#include "loam/base/file.h"
#include "loam/base/faults.h"
#include "loam/base/log.h"
#include "output.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Asserts that a call fails, and what it appends to `out` after the path. */
#define assert_fails(call, path, cause)                                                            \
    assert_adds(ck_assert(!(call)), test_format("%s: %s", path, cause))

TEST(only_a_regular_file_within_the_limit_is_read)
{
    const char *path = test_write("four", "1234"), *pipe = test_path("pipe");
    assert_adds((buf_add(&out, ">"), file_read(path, 4, &out, &(Buf){0})), ">1234");
    assert_fails(file_read(path, 3, &(Buf){0}, &out), path, "larger than the limit of 3 bytes");
    assert_fails(file_read(pipe, 9, &(Buf){0}, &out), pipe, "No such file or directory");
    ck_assert(mkfifo(pipe, 0600) == 0);
    assert_fails(file_read(pipe, 9, &(Buf){0}, &out), pipe, "not a regular file");
}

TEST(creating_never_overwrites)
{
    const char *path = test_write("old", "old");
    assert_fails(file_create(path, "new", 3, &out), path, "File exists");
    ck_assert_str_eq(test_read(path), "old");
}

TEST(a_failed_creation_leaves_no_part_of_the_file)
{
    /* Above what the test runner's own files take meanwhile. */
    enum { ROOM = 1 << 20 };
    const char *path = test_path("big");
    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    ck_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, ROOM}) == 0);
    const char *bytes = test_keep(mem_new(ROOM + 1));
    assert_fails(file_create(path, bytes, ROOM + 1, &out), path, "File too large");
    ck_assert(access(path, F_OK) < 0);
}

TEST(a_folder_is_made_with_its_mode_and_those_above_it)
{
    static const char *const names[] = {"a/b/c", "d/", "e//", "a/b/c"};
    umask(022);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct stat status;
        ck_assert(folder_make(test_path(names[i]), 0700, &(Buf){0}));
        ck_assert(stat(test_path(names[i]), &status) == 0);
        ck_assert_msg(status.st_mode == (S_IFDIR | 0700), "%s", names[i]);
    }
    const char *file = test_write("file", "");
    assert_fails(folder_make(file, 0700, &out), file, "not a folder");
}

TEST(a_listing_is_sorted_and_has_nothing_hidden)
{
    static const char *const files[] = {"b.json", "a.JSON", ".c.json", "d.json~", "e"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        test_write(files[i], "");
    FileNames names = {0};
    ck_assert(folder_list(test_path(""), ".json", &names, &(Buf){0}));
    ck_assert_uint_eq(names.count, 2);
    ck_assert_str_eq(names.items[0], "a.JSON");
    ck_assert_str_eq(names.items[1], "b.json");
    file_names_free(&names);
    assert_fails(folder_list(test_path("e"), "", &names, &out), test_path("e"), "Not a directory");
}

static const char *standard_error_of(void (*run)(void))
{
    const char *path = test_write("stderr", "");
    int kept = dup(STDERR_FILENO), file = open(path, O_WRONLY);
    ck_assert(dup2(file, STDERR_FILENO) >= 0);
    run();
    ck_assert(dup2(kept, STDERR_FILENO) >= 0);
    close(kept);
    close(file);
    return test_read(path);
}

static void print_faults(void)
{
    Faults faults = {0};
    faults_error(&faults, "a:%d: %s", 1, "bad\n\033[2J%n");
    faults_warning(&faults, "b:2: odd");
    faults_print(&faults);
    faults_free(&faults);
}

TEST(faults_print_as_clean_lines_with_errors_last)
{
    ck_assert_str_eq(standard_error_of(print_faults), "b:2: odd (warning)\na:1: bad%n\n");
}

static void write_log(void)
{
    log_set_level(LOG_WARNING);
    log_info("unseen");
    log_warning("%s", "one\r\nerror: forged\033[2J");
}

TEST(the_log_has_one_line_for_each_call_at_its_level)
{
    const char *log = standard_error_of(write_log);
    ck_assert_str_eq(log + strlen("2000-01-01T00:00:00"), "Z warning: oneerror: forged\n");
}
