#include "terminal.h"

#include "test.h"

#include "loam/base/clock.h"
#include "loam/base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE = 60 * SECOND, SHOWN_BYTES = 2000 };

typedef enum { TINTIN, TELNET } Brand;

typedef struct {
    Program *program;
    int keyboard, device;
    Buf bytes;
    size_t read; /* How far into the cleaned screen the test has come. */
} Screen;

static void type(const Screen *screen, const char *line)
{
    ck_assert_int_gt(dprintf(screen->keyboard, "%s\r", line), 0);
}

/* All that was ever shown, as one line with no escape sequences. */
static char *shown(const Screen *screen)
{
    Buf text = {0};
    buf_reserve(&text, 0);
    text_add_clean(&text, buf_text(&screen->bytes), screen->bytes.length);
    return test_keep(text.data);
}

static void see(Screen *screen, const char *wanted)
{
    for (Millis deadline = clock_millis() + PATIENCE;;) {
        const char *text = shown(screen);
        size_t length = strlen(text);
        const char *found = length > screen->read ? strstr(text + screen->read, wanted) : NULL;
        if (found) {
            screen->read = (size_t)(found - text) + strlen(wanted);
            return;
        }
        if (poll(&(struct pollfd){screen->keyboard, POLLIN, 0}, 1, SECOND) > 0) {
            ssize_t got = read(screen->keyboard, buf_reserve(&screen->bytes, BUFSIZ), BUFSIZ);
            buf_set_length(&screen->bytes, screen->bytes.length + (size_t)max_int(got, 0));
        } else if (program_has_ended(screen->program)) {
            deadline = 0;
        }
        if (clock_millis() > deadline)
            ck_abort_msg("\"%s\" did not show. The screen ends:\n%s\n%s", wanted,
                         text + (length > SHOWN_BYTES ? length - SHOWN_BYTES : 0),
                         test_read(screen->program->errors_path));
    }
}

static void enter(Screen *screen, const char *line, const char *answer)
{
    type(screen, line);
    see(screen, answer);
}

static Screen screen_open(Brand brand, const Loam *loam, const char *script)
{
    Screen screen = {0};
    struct winsize size = {.ws_row = 50, .ws_col = 100};
    ck_assert_int_eq(openpty(&screen.keyboard, &screen.device, NULL, NULL, &size), 0);
    const char *port = test_format("%d", loam->port), *home = test_format("HOME=%s", test_path(""));
    const char *session = test_format("%s%s%s#session loam 127.0.0.1 %s", script ? "#read {" : "",
                                      script ? script : "", script ? "};" : "", port);
    screen.program = program_start(
        brand == TINTIN ? WORDS("env", home, "TERM=xterm", "/usr/games/tt++", "-G", "-e", session)
                        : WORDS("env", home, "TERM=xterm", "telnet", "127.0.0.1", port),
        (ProgramOptions){.terminal = ttyname(screen.device)});
    see(&screen, "What is your name?");
    return screen;
}

static void screen_close(Screen *screen)
{
    assert_lacks(shown(screen), "secret");
    program_end(screen->program, SIGKILL);
    close(screen->keyboard);
    close(screen->device);
    buf_free(&screen->bytes);
}

static Screen create(Brand brand, const Loam *loam, const char *name, const char *start)
{
    Screen screen = screen_open(brand, loam, NULL);
    enter(&screen, name, "(yes or no)?");
    enter(&screen, "yes", "Choose a password");
    enter(&screen, "secret words", "password again:");
    enter(&screen, "secret words", start);
    see(&screen, "sp>");
    return screen;
}

/* The input is shown in between, so that it must be hidden a second time. */
static Screen come_back(Brand brand, const Loam *loam, const char *name, const char *place)
{
    Screen screen = screen_open(brand, loam, NULL);
    enter(&screen, name, "Password:");
    enter(&screen, "secret guess", "Wrong password.");
    see(&screen, "Password:");
    enter(&screen, "", "What is your name?");
    enter(&screen, name, "Password:");
    enter(&screen, "secret words", place);
    see(&screen, "sp>");
    return screen;
}

static void walk(Screen *screen, const char *const *steps)
{
    for (; steps && *steps; steps++)
        enter(screen, *steps, "[Exits: ");
}

void terminals_take_tour(const char *program, Tour tour)
{
    Loam *loam = loam_start(.program = program, .world = tour.world, .limited = true);
    Screen ana = create(TINTIN, loam, "Ana", tour.start);
    Screen bo = create(TELNET, loam, "Bo", tour.start);
    walk(&ana, tour.steps_to_item);
    walk(&bo, tour.steps_to_item);
    enter(&ana, test_format("get %s", tour.keyword), test_format("You get %s.", tour.item));
    walk(&ana, tour.steps_onward);
    walk(&bo, tour.steps_onward);
    enter(&ana, "say Good morning", "You say, \"Good morning\"");
    see(&bo, "Ana says, \"Good morning\"");
    /* What is typed shows again, now that the password is past. */
    enter(&bo, "tell ana And to you", "tell ana And to you");
    see(&ana, "Bo tells you, \"And to you\"");
    type(&ana, test_format("give %s bo", tour.keyword));
    see(&bo, test_format("Ana gives you %s.", tour.item));
    loam_kill(loam);
    screen_close(&ana);
    screen_close(&bo);

    loam = loam_start(.program = program, .world = tour.world, .limited = true);
    ana = come_back(TELNET, loam, "Ana", tour.destination);
    bo = come_back(TINTIN, loam, "Bo", tour.destination);
    enter(&bo, "inventory", test_format("You are carrying:  %s", tour.item));
    enter(&ana, "inventory", "You are carrying:  nothing");
    type(&bo, test_format("give %s ana", tour.keyword));
    see(&ana, "Bo gives you");
    enter(&ana, "inventory", test_format("You are carrying:  %s", tour.item));
    enter(&ana, "quit", "Goodbye, Ana.");
    loam_stop(loam);
    see(&bo, "shutting down");
    screen_close(&ana);
    screen_close(&bo);
}

const char *terminals_play_with_script(const Loam *loam, const char *script,
                                       const char *const *dialogue)
{
    Screen screen = screen_open(TINTIN, loam, script);
    for (; *dialogue; dialogue += 2)
        enter(&screen, dialogue[0], dialogue[1]);
    const char *all = shown(&screen);
    screen_close(&screen);
    return all;
}
