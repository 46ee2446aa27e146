/* The layout of files, and the manual. */
#include "loading.h"

#include <stdio.h>

TEST(the_layout_has_a_line_for_each_field)
{
    json_t *area = json_loads(
        "{\"z\":1,\"a\":{\"name\":\"Caf\\u00e9 \\\"/\\\"\\n\",\"keywords\":[\"x\",\"y\"],\"e\":{},"
        "\"f\":[]},\"list\":[{\"on\":true},null],\"long\":[\"0123456789012345678901234567890123\","
        "\"0123456789012345678901234567890123\"],\"real\":0.1}",
        0, NULL);
    Buf out = {0};
    area_format(&out, area);
    ck_assert_str_eq(out.data, "{\n"
                               "  \"z\": 1,\n"
                               "  \"a\": {\n"
                               "    \"name\": \"Café \\\"/\\\"\\n\",\n"
                               "    \"keywords\": [\"x\", \"y\"],\n"
                               "    \"e\": {},\n"
                               "    \"f\": []\n"
                               "  },\n"
                               "  \"list\": [\n"
                               "    {\n"
                               "      \"on\": true\n"
                               "    },\n"
                               "    null\n"
                               "  ],\n"
                               "  \"long\": [\n"
                               "    \"0123456789012345678901234567890123\",\n"
                               "    \"0123456789012345678901234567890123\"\n"
                               "  ],\n"
                               "  \"real\": 0.1\n"
                               "}\n");
    buf_free(&out);
    json_decref(area);
}

static const char *manual_after(const char *marker)
{
    const char *found = strstr(test_read("docs/areas.md"), marker);
    ck_assert_msg(found, "docs/areas.md lacks %s", marker);
    return found + strlen(marker);
}

TEST(the_manuals_example_loads_without_a_warning)
{
    const char *example = manual_after("```json\n");
    test_write("world/a.json", test_format("%.*s", (int)strcspn(example, "`"), example));
    Loaded world = load_world();
    ck_assert_str_eq(world.errors, "");
    ck_assert_str_eq(world.warnings, "");
    ck_assert_str_eq(field_json(world, "area", "mill", "start"), "'mill:yard'");
}

TEST(the_manual_ends_in_the_reference)
{
    const char *expected_path = "build/areas-reference.md";
    Buf reference = {0};
    area_add_reference(&reference, loading_store());
    test_keep(reference.data);
    assert_has(reference.data, "| `\"30m\"` |");
    assert_has(reference.data, "### content\n");
    assert_lacks(reference.data, "decay_at");
    assert_lacks(reference.data, "### character");
    if (strcmp(manual_after("\n## Reference\n\n"), reference.data) == 0)
        return;
    FILE *file = fopen(expected_path, "w");
    ck_assert(file && fputs(reference.data, file) >= 0 && fclose(file) == 0);
    ck_abort_msg("docs/areas.md is out of date. Replace what follows \"## Reference\" with %s.",
                 expected_path);
}
