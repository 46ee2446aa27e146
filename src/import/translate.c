#include "script.h"

bool script_translate(Draft *draft, Script *script, Buf *rules)
{
    (void)draft;
    (void)rules;
    return buf_fail(&script->obstacle, "no script is translated yet");
}
