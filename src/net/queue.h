/* Bytes that are added at the back and used from the front. Empty when zeroed. */
#ifndef NET_QUEUE_H
#define NET_QUEUE_H

#include "loam/base/buf.h"

typedef struct {
    Buf buf;
    size_t used;
} Queue;

static inline size_t queue_length(const Queue *queue)
{
    return queue->buf.length - queue->used;
}

static inline const char *queue_front(const Queue *queue)
{
    return queue->buf.data + queue->used;
}

/* The rest moves only once half is used, so the work stays in proportion to the bytes. */
static inline void queue_drop(Queue *queue, size_t count)
{
    queue->used += count;
    if (queue->used >= queue_length(queue)) {
        buf_drop_front(&queue->buf, queue->used);
        queue->used = 0;
    }
}

/* Frees an empty buffer that has outgrown an ordinary command. */
static inline void shrink_if_idle(Buf *buf)
{
    if (buf->length == 0 && buf->capacity > 256)
        buf_free(buf);
}

#endif
