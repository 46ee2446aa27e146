/* The text game: characters, and the commands they type. It knows no socket and no clock. */
#ifndef LOAM_GAME_H
#define LOAM_GAME_H

#include "loam/game/fields.h"
#include "loam/rules.h"

enum {
    /* Actions, which hooks hear of before and after. */
    EVENT_GET = RULES_EVENTS_END, /* `target` is what held `thing`. */
    EVENT_DROP,
    EVENT_PUT,
    EVENT_GIVE,
    EVENT_SAY, /* `detail` is the words. */
    /* `thing` is the container, or `detail` is the exit's name. */
    EVENT_OPEN,
    EVENT_CLOSE,
    EVENT_LOCK,
    EVENT_UNLOCK,
    EVENT_USE,   /* `thing` is eaten, drunk, read, waved or otherwise used, perhaps on `target`. */
    EVENT_WEAR,  /* `thing` is worn, wielded or held. */
    EVENT_FIGHT, /* `actor` strikes at `target`, once in each round. */
    EVENT_DEATH, /* `target` dies, by `actor` if by anyone. Before-hooks still find it alive. */
    /* News, which only listeners hear. */
    EVENT_WRONG_WAY, /* `detail` is the direction's short name. */
    EVENT_PULSE,
    EVENT_JOIN, /* A connection has begun to play `actor`. */
};

typedef struct Bodies Bodies;
typedef struct Catalog Catalog;
typedef struct Combat Combat;
typedef struct Comfort Comfort;
typedef struct Command Command;
typedef struct Dispatcher Dispatcher;
typedef struct Society Society;

typedef struct {
    const Command *command;
    void *context;
} CommandEntry;

typedef struct {
    Store *store;
    World *world;
    Kind *items, *mobs, *help;
    Template *character; /* Its instances are the characters in the game. */
    ARRAY(CommandEntry) commands;
    Dispatcher *dispatcher;
    Rules *rules;
    Bodies *body;
    Combat *combat;
    ARRAY(Catalog *) catalogs;
    Society *society;
    Comfort *comfort;
    int64_t
        wall_time; /* Unix seconds. It is an input, and is right only during a line or a join. */
    Buf reply, names[4]; /* Scratch space for a command. */
    unsigned next_name;
} Game;

/* A store with the kinds of a world of areas, and no areas yet. Borrows the settings. */
Game *game_new(const Settings *settings, uint64_t seed);
/* Frees its world and store too. */
void game_free(Game *game);
/* An abbreviation means the first command added that it begins. Its calls get the context. */
void game_add_command(Game *game, const Command *command, void *context);

/* Runs a typed line, whole or not at all, in a transaction of its own; so does each command of an
 * alias, and each step of a route. False for a line that must reach no recording, since it may
 * hold a password: it was no command, or one that is off_record. */
bool game_command(Game *game, Object *character, const char *line);
/* Outside a transaction, after each store_advance. */
void game_tick(Game *game);

/* ---- Coming and going. Each needs an open transaction. ---- */

/* What the server knows of whoever plays a character. */
typedef struct {
    Role role;
    bool exempt;
    bool screen_reader; /* Asked for at the login. */
} Player;

/* It is nowhere until it joins. */
Object *game_create_character(Game *game, const char *name, ObjectId account);
/* Gives a character a player, and shows the place. One that is nowhere enters the world. */
void game_join(Game *game, Object *character, Player player);
/* It stays for world.link_dead, then leaves. */
void game_lose_link(Game *game, Object *character);
/* Unloads it. */
void game_leave(Game *game, Object *character);
void game_set_role(Game *game, Object *character, Role role);

/* Appends its name with its titles, as plain text. */
void game_add_full_name(Buf *out, const Object *character);

#endif
