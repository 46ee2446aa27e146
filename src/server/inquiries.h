/* Answers what the game's commands ask about absent characters, letters and posts. A session that
 * has asked takes no line, and gets no prompt, until its answer is there. See inquiry_answer. */
#ifndef LOAM_SERVER_INQUIRIES_H
#define LOAM_SERVER_INQUIRIES_H

#include "internal.h"

Inquiries *inquiries_new(Server *server);
/* After persist_close, which delivers what is still being read. Accepts NULL. */
void inquiries_free(Inquiries *inquiries);
/* Outside a transaction: starts those that have been asked for since the last call. */
void inquiries_run(Inquiries *inquiries);
/* Whether any still waits for the disk. Accepts NULL. */
bool inquiries_are_open(const Inquiries *inquiries);

#endif
