/* The text editor in a window of the client's: GMCP's IRE.Composer. */
#ifndef LOAM_SERVER_COMPOSER_H
#define LOAM_SERVER_COMPOSER_H

#include "internal.h"

/* With the detail of an EVENT_COMPOSE. It does nothing for a client that has no such window. */
void composer_open(const Session *session, Value detail);
/* With the body of IRE.Composer.SetBuffer, which may be any bytes. */
void composer_take_text(Session *session, const char *body, size_t length);
/* Sees each line of a player. True for one that the window sent, and that must not be run. */
bool composer_drops_line(Session *session, const char *line);

#endif
