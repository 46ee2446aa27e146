#include "host.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <sched.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { OPEN_FOLDERS = 8 };

typedef ARRAY(const char *) Words;

/* The server needs two cores, for its loop and its workers. With more than that, the last is left
 * to the bots, which go where they find room. */
static void move_apart(void)
{
#ifdef __linux__
    cpu_set_t cores;
    size_t last = CPU_SETSIZE - 1;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 2) {
        while (!CPU_ISSET(last, &cores))
            last--;
        CPU_CLR(last, &cores);
        sched_setaffinity(0, sizeof cores, &cores);
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
}

static void become_server(const Host *host, const BotsPlan *plan, const char *world, int out)
{
    const char *const usual[][2] = {
        {"loam", "run"},
        {world, "--bench"},
        {"--data", host->data},
        {"--port", plan->web ? "off" : "0"},
        {"--web-port", plan->web ? "0" : "off"},
        {"--set", "log.level=warning"},
    };
    Words words = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(usual); i++)
        array_push(&words, usual[i / 2][i % 2]);
    array_each (setting, &plan->settings) {
        array_push(&words, "--set");
        array_push(&words, *setting);
    }
    array_push(&words, NULL);
    move_apart();
    char *program = realpath("/proc/self/exe", NULL);
    if (program && dup2(out, STDOUT_FILENO) >= 0)
        execv(program, (char *const *)words.items);
    perror("the server cannot be started");
    _exit(EXIT_FAILURE);
}

/* The port in its ready line, or 0. */
static int await_port(int from)
{
    static const char address[] = "127.0.0.1:";
    char line[256] = "";
    size_t length = 0;
    for (ssize_t count;
         !strchr(line, '\n') && (count = read(from, line + length, sizeof line - 1 - length)) > 0;)
        length += (size_t)count;
    const char *found = strstr(line, address);
    return found ? (int)strtol(found + strlen(address), NULL, 10) : 0;
}

static bool launch(Host *host, const BotsPlan *plan, const char *world, Buf *error)
{
    int ready[2];
    if (pipe2(ready, O_CLOEXEC) != 0)
        return buf_fail(error, "cannot make a pipe: %s", strerror(errno));
    host->pid = fork();
    if (host->pid == 0)
        become_server(host, plan, world, ready[1]);
    close(ready[1]);
    host->port = await_port(ready[0]);
    close(ready[0]);
    return host->port || buf_fail(error, "the server did not start on 127.0.0.1");
}

bool host_start(Host *host, const BotsPlan *plan, Buf *error)
{
    const char *temporary = getenv("TMPDIR");
    char *folder = mem_format("%s/loam-bots-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        buf_format(error, "%s: %s", folder, strerror(errno));
        free(folder);
        return false;
    }
    *host = (Host){folder, mem_format("%s/data", folder), 0, 0};
    char *world = plan->world ? mem_copy_text(plan->world) : mem_format("%s/field.q", folder);
    bool started = (plan->world || field_write(plan->field, folder, error)) &&
                   launch(host, plan, world, error);
    free(world);
    return started;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

bool host_stop(Host *host, Buf *error)
{
    int status = 0;
    if (host->pid > 0) {
        kill(host->pid, SIGTERM);
        while (waitpid(host->pid, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    if (status != 0 && error->length == 0)
        buf_add(error, "the server did not stop cleanly");
    if (host->folder)
        nftw(host->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(host->folder);
    free(host->data);
    return status == 0;
}
