/* Tells GMCP clients what each commit means for them. */
#ifndef LOAM_GMCP_H
#define LOAM_GMCP_H

#include "loam/game.h"
#include "loam/net.h"

typedef struct Gmcp Gmcp;

/* One connection's state. Zero it, and set `conn`. */
typedef struct {
    Conn *conn;
    bool lists_ul; /* It wants the shapes of the UL package. */
    unsigned due;  /* During a commit: the messages that it is owed. */
} GmcpClient;

/* NULL for a character that nobody plays through GMCP. */
typedef GmcpClient *GmcpClientOf(const Object *character);

/* Listens to the game's store from now on, so free it after the last commit. */
Gmcp *gmcp_new(Game *game, GmcpClientOf *client_of);
void gmcp_free(Gmcp *gmcp);

/* A client has turned GMCP on. The character is NULL before the login. */
void gmcp_greet(Gmcp *gmcp, GmcpClient *client, const Object *character);
/* Takes any name in any letter case, and any body. */
void gmcp_receive(GmcpClient *client, const char *name, const char *body, size_t length);

#endif
