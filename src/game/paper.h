/* What letters and posts share: writing one, filing it, and showing it. */
#ifndef LOAM_GAME_PAPER_H
#define LOAM_GAME_PAPER_H

#include "inquiry.h"

typedef struct {
    char to[WORD_SIZE];
    const char *subject;
    const char *body; /* "" if it is yet to be written. */
} Writing;

/* Reads "TO", "TO WORDS", or the "." with which a draft is sent, and has `send` do the rest. */
Outcome paper_write(Call *call, const char *args, Outcome (*send)(Call *, const Writing *));
/* Has the lines that follow taken down for this command. `subject` may be NULL. */
Outcome draft_begin(Call *call, const char *to, const char *subject);

/* Makes the record and puts it away. `owner` is F_RECIPIENT or F_SHELF. */
void paper_file(Call *call, Template *kind, const char *name, Slot owner, const Writing *writing);
/* Takes an entry of a shelf. */
void paper_destroy(Call *call, Template *kind, Value entry);

/* Each takes a paper's fields. */
void paper_add_row(Buf *out, Game *game, int64_t number, bool is_new, Value paper);
void paper_add_whole(Buf *out, Game *game, const char *noun, int64_t number, Value paper);

#endif
