/* Carries players' questions to the language model, and its replies back as inputs. */
#ifndef LOAM_SERVER_QUESTIONS_H
#define LOAM_SERVER_QUESTIONS_H

#include "internal.h"

/* Sets the server's `questions`, if it has a model. */
bool questions_open(Server *server, Buf *error);
/* No commit may follow. */
void questions_close(Server *server);
/* Before a tick's timers, which would answer a new question with a fallback line. */
void questions_tick(Questions *questions);

#endif
