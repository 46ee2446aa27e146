/* A rule world, played by typing. */
#ifndef LOAM_SERVER_TYPED_H
#define LOAM_SERVER_TYPED_H

#include "internal.h"

void typed_line(Session *session, const char *line);
void typed_look(Session *session);
void typed_refusal(Session *session, const Buf *reason);

#endif
