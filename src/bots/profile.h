/* A profile: how a bot logs in, and what it sends. */
#ifndef LOAM_BOTS_PROFILE_H
#define LOAM_BOTS_PROFILE_H

#include "loam/base/buf.h"
#include "loam/base/random.h"

enum {
    LONGEST_TEXT = 200, /* With its placeholders filled in. */
    LONGEST_PREFIX = 12,
    DIRECTIONS = 4,
};

typedef struct {
    bool is_send;
    char *text;
} LoginStep;

typedef struct {
    int64_t weight;
    char *text; /* A line, or the name of a rule world's command. */
    /* Any of the texts that answer the line; or one, the command's arguments. */
    ARRAY(char *) parts;
} BotCommand;

typedef struct {
    bool web;
    ARRAY(LoginStep) steps;
    ARRAY(BotCommand) commands;
    int64_t total_weight;
    char prefix[LONGEST_PREFIX + 1];
} Profile;

/* What the placeholders of a text stand for. */
typedef struct {
    uint32_t serial, token;
    uint8_t dir, heading;
} Blanks;

/* With no path, the one for Loam's text game; or for the JSON protocol an empty one, since there
 * the welcome says how to walk. Free it even after a failure. */
bool profile_read(Profile *profile, const char *path, bool web, Buf *error);
void profile_free(Profile *profile);
/* Returns what is wrong with the line, or NULL. It changes the line. */
const char *profile_add_line(Profile *profile, char *line);
const BotCommand *profile_pick(const Profile *profile, Random *random);
/* Appends the text with its placeholders filled in. */
void profile_fill_in(const Profile *profile, Buf *out, const char *text, Blanks blanks);

#endif
