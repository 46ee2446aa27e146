/* A pass lets a browser that has lost its connection come back with no password. It works once.
 * It ends with its player's session, unless that was cut off or closed by a reboot; with any other
 * login to the character; and with a change of password. Passes reach no disk. */
#ifndef LOAM_SERVER_PASS_H
#define LOAM_SERVER_PASS_H

#include "account.h"

/* For the character that the session has just begun to play. Without `wants_pass`, it only ends
 * the character's last one. */
void pass_issue(Session *session);
/* The session ends. If it was `cut_off`, its pass lasts for as long as a link-dead character. */
void pass_settle(Session *session, bool cut_off);
/* Uses it up, and gives its character's name and the mark of the password that it was issued for.
 */
bool pass_redeem(Server *server, const char *text, char name[NAME_SIZE], int64_t *mark);
int64_t pass_mark(const Object *account);

void passes_sweep(Server *server);
json_t *passes_hand_over(const Server *server);
void passes_take_over(Server *server, const json_t *state);
void passes_free(Server *server);

#endif
