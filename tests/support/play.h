/* Plays the text game through the real dispatcher, store and view, with no socket and no clock. */
#ifndef TESTS_PLAY_H
#define TESTS_PLAY_H

#include "test.h"

#include "loam/game.h"

typedef struct Play Play;

/* Where one player sits. It lasts as long as its Play. */
typedef struct {
    Play *play;
    Object *character; /* NULL once it has left the game. */
    Buf screen;
} Seat;

struct Play {
    Settings *settings; /* The game reads them as it goes, so play_set acts at once. */
    Game *game;
    ARRAY(Seat *) seats;
    size_t changes; /* How many objects the last command or wait changed. */
    Buf events;     /* The kind of each event since then, as a byte. */
};

/* Boots a world of one area, "test", from its sections: "'rooms': {...}, 'items': {...}", with
 * each ' for a ". Characters begin in its first room. */
Play *play_new(const char *sections);
/* Boots a folder of areas. */
Play *play_open(const char *folder);
/* As a restart does: what is saved of the world meets the area as it now is. Everyone leaves. */
void play_restart(Play *play, const char *sections);
void play_free(Play *play);
void play_set(Play *play, const char *key, const char *value);

/* Each of these first clears every screen. */
Seat *play_join(Play *play, const char *name);
Seat *play_join_as(Play *play, const char *name, Player player);
void play_lose_link(Seat *seat);
void play_reconnect(Seat *seat);
void play_type(Seat *seat, const char *line);
void play_wait(Play *play, Millis time);

/* What is on the screen: no colour, no wrapping, and "\n" between lines but not after the last. */
const char *play_reply(const Seat *seat);
/* Types a line, and returns the reply. */
const char *play_ask(Seat *seat, const char *line);
/* How many of an item or mob, named as `area:id`, are in the game. */
int64_t play_count(const Play *play, const char *key);

/* The lines of a transcript. */
#define reads(seat, text) ck_assert_str_eq(play_reply(seat), text)
#define answers(seat, line, text) ck_assert_str_eq(play_ask(seat, line), text)
#define shows(seat, line, part) assert_has(play_ask(seat, line), part)
#define hides(seat, line, part) assert_lacks(play_ask(seat, line), part)
/* The same as `answers`, and nothing changed, and nobody else read a word. */
#define refuses(seat, line, text) ck_assert_str_eq(play_ask_in_vain(seat, line), text)
const char *play_ask_in_vain(Seat *seat, const char *line);

#endif
