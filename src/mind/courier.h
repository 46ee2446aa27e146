/* A thread that posts JSON to one address, many requests at once. */
#ifndef MIND_COURIER_H
#define MIND_COURIER_H

#include "loam/base/duration.h"

#include <jansson.h>

typedef struct Courier Courier;

/* From courier_send until courier_take returns it, it is the courier's alone. */
typedef struct Post {
    json_t *request;
    json_t *reply; /* NULL after a failure, which `failure` words, with nothing of the service's. */
    Buf failure;

    Buf received;
    char *body;
    void *transfer;
    Millis not_before, deadline;
    int tries;
} Post;

typedef ARRAY(Post *) Posts;

/* Runs on the courier's thread, and makes the request of a post that has none. */
typedef void Composer(void *context, Post *post);

/* `key` may be empty, and is borrowed. */
Courier *courier_open(const char *url, const char *key, Millis patience, Composer *compose,
                      void *context, Buf *error);
void courier_send(Courier *courier, Post *post);
/* Those that are done. The caller frees the array. */
Posts courier_take(Courier *courier);
/* Returns every post that it still had. */
Posts courier_close(Courier *courier);

#endif
