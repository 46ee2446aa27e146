#include "program.h"

#include "test.h"

#include "loam/base/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 90 * SECOND, MOMENT = 2, SHOWN_BYTES = 6000, CANNOT_RUN = 127, SIGNALLED = 128 };

void wait_a_moment(Millis *began, const char *awaited)
{
    if (!*began)
        *began = clock_millis();
    if (clock_millis() - *began > PATIENCE)
        ck_abort_msg("time ran out while waiting for %s", awaited);
    poll(NULL, 0, MOMENT);
}

static const char *new_file(const char *name)
{
    char *path = test_keep(mem_copy_text(test_path(test_format("%s-XXXXXX", name))));
    int fd = mkstemp(path);
    ck_assert_int_ge(fd, 0);
    close(fd);
    return path;
}

static bool open_as(int wanted, const char *path, int flags)
{
    int fd = open(path, flags);
    return fd >= 0 && dup2(fd, wanted) == wanted && close(fd) == 0;
}

static void become(const Program *program, const char *const *words, ProgramOptions options,
                   pid_t parent)
{
    const char *terminal = options.terminal;
    char *path = strchr(words[0], '/') ? realpath(words[0], NULL) : NULL;
    /* Tests run under nohup would pass on its deafness to hang-ups. */
    signal(SIGHUP, SIG_DFL);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        open_as(STDERR_FILENO, program->errors_path, O_WRONLY | O_APPEND) &&
        (!terminal || setsid() > 0) &&
        open_as(STDIN_FILENO, terminal ? terminal : "/dev/null", O_RDWR) &&
        open_as(STDOUT_FILENO, terminal ? terminal : program->out_path, O_RDWR) &&
        (!options.folder || chdir(options.folder) == 0)) {
        closefrom(STDERR_FILENO + 1);
        execvp(path ? path : words[0], (char *const *)words);
    }
    perror(words[0]);
    _exit(CANNOT_RUN);
}

Program *program_start(const char *const *words, ProgramOptions options)
{
    Program *program = test_keep(mem_new(sizeof *program));
    *program = (Program){.name = test_format("%s", words[0]),
                         .out_path = new_file("out"),
                         .errors_path = new_file("errors")};
    pid_t parent = getpid();
    program->pid = fork();
    if (program->pid == 0)
        become(program, words, options, parent);
    ck_assert_int_gt(program->pid, 0);
    return program;
}

bool program_has_ended(Program *program)
{
    int status;
    if (!program->ended && waitpid(program->pid, &status, WNOHANG) == program->pid) {
        program->ended = true;
        program->status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
    }
    return program->ended;
}

Ran program_wait(Program *program)
{
    for (Millis began = 0; !program_has_ended(program);)
        wait_a_moment(&began, program->name);
    Ran ran = {program->status, test_read(program->out_path), test_read(program->errors_path)};
    static const char *const marks[] = {"==ERROR: ", "runtime error: ", "Assertion `"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *report = strstr(ran.errors, marks[i]);
        if (report)
            ck_abort_msg("%s: %.*s", program->name, SHOWN_BYTES, report);
    }
    ck_assert_msg(ran.status != CANNOT_RUN, "cannot run %s", ran.errors);
    return ran;
}

Ran program_end(Program *program, int signal)
{
    if (!program_has_ended(program))
        kill(program->pid, signal);
    return program_wait(program);
}
