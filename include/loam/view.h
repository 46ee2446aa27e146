/* Turns the game's messages into what one terminal can show. */
#ifndef LOAM_VIEW_H
#define LOAM_VIEW_H

#include "loam/game.h"
#include "loam/net.h"

typedef struct {
    int width; /* 0 means no wrapping. */
    ColourDepth colour;
    bool screen_reader;
    bool ascii; /* Maps keep to it. */
    bool tiles; /* The client draws the surroundings, so it gets no minimap. */
} Style;

/* What the client asked for, overruled by the character's settings. The character may be NULL. */
Style view_style(const Terminal *terminal, const Object *character);

/* Appends a message's text wrapped at words, in the colours that can be shown, with CR LF. */
void view_add_text(Buf *out, const char *text, size_t length, Style style);
void view_add_prompt(Buf *out, Game *game, const Object *character, Style style);

#endif
