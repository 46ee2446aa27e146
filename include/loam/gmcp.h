/* Tells GMCP clients what each commit means for them. */
#ifndef LOAM_GMCP_H
#define LOAM_GMCP_H

#include "loam/game.h"
#include "loam/net.h"

typedef struct Gmcp Gmcp;
typedef struct GmcpWatch GmcpWatch;

/* One connection's state. Zero it, and set `conn`. */
typedef struct {
    Conn *conn;
    bool lists_ul;       /* It wants the shapes of the UL package. */
    bool lists_composer; /* It edits long texts in a window of its own. */
    bool omits_discord;  /* It has listed its packages, and not External.Discord. */
    GmcpWatch *watch;    /* What it has been told of its character, until gmcp_part. */
} GmcpClient;

/* NULL for a character that nobody plays through GMCP. */
typedef GmcpClient *GmcpClientOf(const Object *character);
/* As conn_send_gmcp. */
typedef void GmcpSend(Conn *conn, const char *name, const char *body, size_t length);

/* Listens to the game's store from now on, so free it after the last commit. */
Gmcp *gmcp_new(Game *game, GmcpClientOf *client_of, GmcpSend *send);
/* Accepts NULL. Every client must have parted. */
void gmcp_free(Gmcp *gmcp);

/* Outside a transaction, like the two below: a client has turned GMCP on. The character is NULL
 * before the login. */
void gmcp_greet(Gmcp *gmcp, GmcpClient *client, const Object *character);
/* Takes any name in any letter case, and any body. */
void gmcp_receive(Gmcp *gmcp, GmcpClient *client, const char *name, const char *body,
                  size_t length);
/* Answers Char.Login.Credentials, with NULL or with why the login failed. */
void gmcp_tell_login(Gmcp *gmcp, GmcpClient *client, const char *failure);
/* It no longer plays its character. A later listener may call this during a commit. */
void gmcp_part(GmcpClient *client);

#endif
