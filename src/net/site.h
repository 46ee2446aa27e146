/* The files of the web port. A request must name one exactly, so it can reach no other. They are
 * added on the loop, and served on libmicrohttpd's thread. */
#ifndef NET_SITE_H
#define NET_SITE_H

#include "loam/base/buf.h"

#include <microhttpd.h>

typedef struct Site Site;

Site *net_site_new(void);
void net_site_free(Site *site);
/* With a NULL file, the bytes are served. */
void net_site_add(Site *site, const char *path, const char *file, const void *bytes, size_t length);
/* With its type set. NULL if there is no such file. */
struct MHD_Response *net_site_respond(Site *site, const char *path);

#endif
