#include "test.h"

#include "loam/base/file.h"

#include <ftw.h>
#include <libgen.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 240, SHOWN_BYTES = 3000 };

static ARRAY(const TTest *) tests;
static ARRAY(void *) kept;
static char scratch[] = "/tmp/loam-test-XXXXXX";

void test_register(const TTest *test)
{
    array_push(&tests, test);
}

void test_assert_part(const char *text, const char *part, bool wanted, const char *file, int line)
{
    size_t length = strlen(text);
    ck_assert_msg((strstr(text, part) != NULL) == wanted, "%s:%d: expected %s\"%s\" in:\n%s", file,
                  line, wanted ? "" : "no ", part,
                  text + (length > SHOWN_BYTES ? length - SHOWN_BYTES : 0));
}

void *test_keep(void *memory)
{
    array_push(&kept, memory);
    return memory;
}

const char *test_format(const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    return test_keep(text.data);
}

static void make_folder(const char *path)
{
    Buf error = {0};
    ck_assert_msg(folder_make(path, 0700, &error), "%s", error.data);
}

const char *test_path(const char *name)
{
    const char *folder = test_format("%s/%d", scratch, getpid());
    make_folder(folder);
    return test_format("%s/%s", folder, name);
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_path(name);
    make_folder(dirname(test_keep(mem_copy_text(path))));
    unlink(path);
    Buf error = {0};
    ck_assert_msg(file_create(path, text, strlen(text), &error), "%s", error.data);
    return path;
}

const char *test_write_json(const char *name, const char *text)
{
    char *json = test_keep(mem_copy_text(text));
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return test_write(name, json);
}

const char *test_read(const char *path)
{
    Buf text = {0}, error = {0};
    buf_reserve(&text, 0);
    ck_assert_msg(file_read(path, SIZE_MAX, &text, &error), "%s", error.data);
    return test_keep(text.data);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int main(int argc, char **argv)
{
    (void)argc;
    if (sodium_init() < 0 || !mkdtemp(scratch) || tests.count == 0) {
        fputs("cannot set up the tests\n", stderr);
        return EXIT_FAILURE;
    }
    Suite *suite = suite_create(basename(argv[0]));
    array_each (test, &tests) {
        TCase *one = tcase_create((*test)->name);
        tcase_set_timeout(one, TIMEOUT_SECONDS);
        tcase_set_tags(one, strrchr((*test)->file, '/') + 1);
        tcase_add_test(one, *test);
        suite_add_tcase(suite, one);
    }
    check_set_max_msg_size(4 * SHOWN_BYTES);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
