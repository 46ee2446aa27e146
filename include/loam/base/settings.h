/* The server's settings. One table in settings.c gives each its key, default, range and help. */
#ifndef LOAM_BASE_SETTINGS_H
#define LOAM_BASE_SETTINGS_H

#include "loam/base/address.h"
#include "loam/base/duration.h"
#include "loam/base/faults.h"

enum { PORT_OFF = -1 };

typedef enum { HASH_CHEAPEST, HASH_NORMAL, HASH_STRONG } HashCost;

typedef struct {
    struct {
        char *name, *host, *contact, *website;
    } game;
    struct {
        char *application, *invite, *image;
    } discord;
    struct {
        AddressRanges bind, proxies;
        int64_t port, web_port, tls_port;
        bool compress;
        char *origins; /* As browsers spell them, each followed by a space. */
    } net;
    struct {
        char *certificate, *key;
    } tls;
    struct {
        char *folder;
        Millis checkpoint_every, backup_every;
        int64_t journal_bytes, backups_kept;
    } data;
    struct {
        char *start;
        int64_t seed;
        bool scatter, spare;
        Millis day, litter, link_dead;
    } world;
    struct {
        AddressRanges exempt;
        Rate commands, bytes, talk, shouts, reports, channels, mail, connects, accounts, guesses;
        int64_t output_bytes, connections, players, characters, password_queue;
        Millis login_time;
    } limits;
    struct {
        int64_t hash_cost; /* A HashCost. */
        bool open_guests;
    } accounts;
    struct {
        Rate budget;
        Millis patience;
        int64_t waiting, tokens;
    } minds;
    struct {
        int64_t level; /* A LogLevel. */
        char *file;
        int64_t file_bytes, files_kept;
    } log;
    char **given; /* By row: the text that it was last set to, or NULL. */
} Settings;

/* With every default in place. */
Settings *settings_new(void);
void settings_free(Settings *settings);
/* A wrong key or value changes nothing, and `error` says what is allowed. */
bool settings_set(Settings *settings, const char *key, const char *value, Buf *error);
/* Reads an INI file, where `[net]` and `port = 4000` set net.port. False if it added errors. */
bool settings_read(Settings *settings, const char *path, Faults *faults);
/* Appends those that were set, as a JSON object of texts, except of the network and the disk. */
void settings_add_given(Buf *out, const Settings *settings);
/* Appends an INI file of them all, with their help. Those that were not set are comments. */
void settings_add_file(Buf *out, const Settings *settings);
/* Appends the reference: a Markdown table row for each setting. */
void settings_add_reference(Buf *out);

#endif
