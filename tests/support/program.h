/* Other programs, run by a test. None outlives the test that started it, even a failed one.
 * Whatever waits fails the test after a generous time. All of it lasts until the test ends. */
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "loam/base/duration.h"

#include <sys/types.h>

/* A list of words that ends with NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t pid;
    const char *name, *out_path, *errors_path;
    bool ended;
    int status; /* Once it has ended: its exit status, or 128 and the signal. */
} Program;

typedef struct {
    const char *folder;   /* Where it runs. NULL is the top of the tree. */
    const char *terminal; /* A pseudo-terminal for its input and output, in place of files. */
} ProgramOptions;

typedef struct {
    int status;
    const char *out, *errors;
} Ran;

/* The first word is a path from the top of the tree, or a name in PATH. */
Program *program_start(const char *const *words, ProgramOptions options);
/* Does not wait. */
bool program_has_ended(Program *program);
/* Waits for its end. A sanitizer's report fails the test. */
Ran program_wait(Program *program);
/* Sends the signal first. */
Ran program_end(Program *program, int signal);

#define program_run(...) program_wait(program_start(WORDS(__VA_ARGS__), (ProgramOptions){0}))

/* For what no descriptor announces: `for (Millis began = 0; !done; wait_a_moment(&began, "it"))` */
void wait_a_moment(Millis *began, const char *awaited);

#endif
