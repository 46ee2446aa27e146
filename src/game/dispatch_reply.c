/* Wording what a command answers. */
#include "internal.h"

Buf *reply_begin(Call *call)
{
    buf_clear(&call->game->reply);
    return &call->game->reply;
}

Outcome reply_send(Call *call)
{
    store_send(call->store, call->actor, &call->game->reply);
    return DONE;
}

PRINTF_LIKE(2, 0) static void word_reply(Call *call, const char *format, va_list args)
{
    Buf *out = reply_begin(call);
    buf_vformat(out, format, args);
    text_capitalize(out, 0);
}

Outcome refuse(Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    word_reply(call, format, args);
    va_end(args);
    return REFUSED;
}

Outcome reply(Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    word_reply(call, format, args);
    va_end(args);
    return reply_send(call);
}

Outcome refuse_with_usage(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "Type it like this: ");
    command_add_usage(out, call->command);
    return REFUSED;
}

const char *rendered(Call *call, const char *markup)
{
    Game *game = call->game;
    Buf *out = &game->names[game->next_name++ % COUNT_OF(game->names)];
    buf_clear(out);
    markup_render(out, markup);
    return buf_text(out);
}

const char *name_of(Call *call, const Object *object)
{
    return rendered(call, object_text(object, F_NAME));
}
