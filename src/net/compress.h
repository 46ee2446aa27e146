/* MCCP2's zlib stream. libtelnet's own cannot be ended, and is nine times the size. */
#ifndef NET_COMPRESS_H
#define NET_COMPRESS_H

#include "loam/base/buf.h"

typedef struct z_stream_s Compressor;

/* Appends the marker after which a client inflates. NULL, and no marker, if zlib cannot start. */
Compressor *net_compress_begin(Buf *out);
/* Appends the bytes so that the client can inflate them all at once. */
void net_compress_add(Compressor *compressor, Buf *out, const char *bytes, size_t length);
/* Appends the end of the stream, unless `out` is NULL, and frees the compressor. */
void net_compress_end(Compressor *compressor, Buf *out);

#endif
