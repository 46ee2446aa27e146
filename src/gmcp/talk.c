/* Comm.Channel.Text. It repeats each hearer's own line, so blocks and languages hold by themselves.
 */
#include "internal.h"

static void write_line(Gmcp *gmcp, const Heard *heard, const char *at, const char *end)
{
    Buf *out = message_begin(gmcp), *text = &gmcp->text;
    buf_add_char(out, '{');
    json_add_text_member(out, "channel", heard->channel);
    message_add_plain(gmcp, "talker", heard->talker);
    buf_clear(text);
    for (const char *sgr; (sgr = memchr(at, '\033', (size_t)(end - at)));) {
        buf_add_bytes(text, at, (size_t)(sgr - at));
        at = sgr + colour_convert(text, sgr, (size_t)(end - sgr), COLOUR_NONE);
    }
    buf_add_bytes(text, at, (size_t)(end - at));
    json_add_text_member(out, "text", buf_text(text));
    buf_add_char(out, '}');
}

void talk_tell_hearers(Gmcp *gmcp, const ChangeSet *changes, const Event *talk)
{
    Heard heard = talk_heard(changes, talk);
    const Message *written = NULL;
    for (const Message *line = heard.messages; line < heard.messages + heard.count; line++) {
        const GmcpWatch *watch = map_get_id(&gmcp->watches, line->reader->id);
        if (!watch)
            continue;
        const char *words = changes->words.data + line->offset;
        if (!written || written->offset != line->offset)
            write_line(gmcp, &heard, words, words + line->length - strlen("\n"));
        written = line;
        message_send(gmcp, watch->client, "Comm.Channel.Text");
    }
}
