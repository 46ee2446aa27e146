/* What the command line says, and its exit statuses. */
#include "server.h"
#include "test.h"

#include <unistd.h>

TEST(help_and_the_version_go_to_standard_output)
{
    static const char *const subcommands[] = {"run", "check", "import", "admin", "fold"};
    Ran all = loam_run("--help");
    ck_assert_int_eq(all.status, 0);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        assert_has(all.out, test_format("loam %s ", subcommands[i]));
        Ran one = loam_run(subcommands[i], "--help");
        ck_assert_int_eq(one.status, 0);
        assert_has(one.out, test_format("usage: loam %s ", subcommands[i]));
    }
    assert_has(loam_run("--version").out, "loam 0.");
}

typedef struct {
    const char *const *words;
    const char *complaint;
} Misuse;

static void assert_complaint(Ran ran, int status, const char *complaint)
{
    assert_has(ran.errors, complaint);
    ck_assert_msg(ran.status == status, "status %d for: %s", ran.status, ran.errors);
    ck_assert_str_eq(ran.out, "");
}

TEST(bad_usage_exits_with_2)
{
    const Misuse misuses[] = {
        {WORDS(LOAM_ASAN), "loam run"},
        {WORDS(LOAM_ASAN, "chekc"), "Did you mean \"check\"?"},
        {WORDS(LOAM_ASAN, "check"), "name one world"},
        {WORDS(LOAM_ASAN, "check", "areas", "--jason"), "--jason is not an option"},
        {WORDS(LOAM_ASAN, "check", "areas", "-j"), "two dashes"},
        {WORDS(LOAM_ASAN, "import", "somewhere"), "--out is needed"},
        {WORDS(LOAM_ASAN, "fold"), "--data is needed"},
        {WORDS(LOAM_ASAN, "fold", "--data"), "--data needs a value"},
        {WORDS(LOAM_ASAN, "admin", "stats"), "--data is needed"},
        {WORDS(LOAM_ASAN, "admin", "--data", "x"), "say what"},
        {WORDS(LOAM_ASAN, "admin", "--data", "x", "dance"), "no request \"dance\""},
        {WORDS(LOAM_ASAN, "admin", "--data", "x", "grant", "Ana", "king"), "builder|admin"},
        {WORDS(LOAM_ASAN, "admin", "--data", "x", "who", "now"), "no more words"},
    };
    for (size_t i = 0; i < COUNT_OF(misuses); i++)
        assert_complaint(program_wait(program_start(misuses[i].words, (ProgramOptions){0})), 2,
                         misuses[i].complaint);
}

TEST(a_bad_option_of_run_exits_with_2_and_makes_no_data)
{
    const Misuse misuses[] = {
        {WORDS("another"), "name one world"},
        {WORDS("--set", "net.port"), "KEY=VALUE"},
        {WORDS("--set", "limits.exemt=::1"), "limits.exempt"},
        {WORDS("--set", "limits.commands=fast"), "limits.commands"},
        {WORDS("--port", "70000"), "net.port"},
        {WORDS("--bind", "nowhere"), "net.bind"},
        /* With no port, nothing could listen there even if this were let through. */
        {WORDS("--bench", "--bind", "0.0.0.0", "--port", "off"), "only on loopback"},
    };
    for (size_t i = 0; i < COUNT_OF(misuses); i++)
        assert_complaint(loam_refusal(.args = misuses[i].words), 2, misuses[i].complaint);
    ck_assert_int_ne(access(test_path("data"), F_OK), 0);
}

TEST(bad_input_exits_with_1_and_names_the_cause)
{
    const char *missing = test_path("missing"), *file = test_write("file", "");
    const char *config = test_write("loam.ini", "[net]\nport = many\n[game]\nnmae = X\n");
    assert_complaint(loam_refusal(.world = missing), 1, missing);
    assert_complaint(loam_refusal(.data = file), 1, file);
    assert_complaint(loam_refusal(.args = WORDS("--config", missing)), 1, missing);
    Ran ran = loam_refusal(.args = WORDS("--config", config));
    assert_complaint(ran, 1, "loam.ini:2: ");
    assert_complaint(ran, 1, "loam.ini:4: ");
    assert_complaint(loam_refusal(.args = WORDS("--set", "world.start=no:where")), 1, "no:where");
    assert_complaint(loam_run("admin", "--data", missing, "stats"), 1, "no server is running");
    assert_complaint(loam_run("fold", "--data", missing), 1, "has no loam.db");
    assert_complaint(loam_run("import", missing, "--out", test_path("out")), 1, missing);
    ck_assert_int_ne(access(missing, F_OK), 0);
    ck_assert_int_ne(access(test_path("data"), F_OK), 0);
}
