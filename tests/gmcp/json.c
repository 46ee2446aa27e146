#include "test.h"

#include "loam/base/json.h"

#include <jansson.h>

TEST(any_character_at_any_offset_of_a_text_reads_back)
{
    for (int byte = 0; byte < 0x80; byte++) {
        for (size_t at = 2; at < 20; at++) {
            char text[] = "é plain words, then é";
            text[at] = (char)byte;
            Buf out = {0};
            json_add_text(&out, text, sizeof text - 1);
            json_t *json = json_loads(out.data, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
            if (json_string_length(json) != sizeof text - 1 ||
                memcmp(json_string_value(json), text, sizeof text) != 0)
                ck_abort_msg("byte %d at %zu gave %s", byte, at, out.data);
            json_decref(json);
            buf_free(&out);
        }
    }
}
