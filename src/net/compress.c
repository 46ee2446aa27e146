#include "compress.h"

#define ZLIB_CONST
#include <zlib.h>

/* About 30 KB a stream. The window still holds the last few rooms. */
enum { WINDOW_BITS = 12, MEMORY_LEVEL = 4, STEP = 2048 };

Compressor *net_compress_begin(Buf *out)
{
    z_stream *stream = mem_new(sizeof *stream);
    if (deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        free(stream);
        return NULL;
    }
    buf_add(out, "\xff\xfa\x56\xff\xf0");
    return stream;
}

static void run(z_stream *stream, Buf *out, int flush)
{
    do {
        stream->next_out = (Bytef *)buf_reserve(out, STEP);
        stream->avail_out = STEP;
        deflate(stream, flush);
        buf_set_length(out, out->length + STEP - stream->avail_out);
    } while (stream->avail_out == 0);
}

void net_compress_add(Compressor *compressor, Buf *out, const char *bytes, size_t length)
{
    compressor->next_in = (const Bytef *)bytes;
    compressor->avail_in = (uInt)length;
    run(compressor, out, Z_SYNC_FLUSH);
}

void net_compress_end(Compressor *compressor, Buf *out)
{
    if (out)
        run(compressor, out, Z_FINISH);
    deflateEnd(compressor);
    free(compressor);
}
