/* Values, and the fields that accept them. */
#include "loam/store/schema.h"
#include "test.h"

static Value new_parsed(const char *text)
{
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    ck_assert_msg(json, "%s", text);
    Value value = value_new_from_json(json);
    json_decref(json);
    return value;
}

static const char *as_json(Value value)
{
    Buf json = {0};
    value_add_json(&json, value);
    return test_keep(json.data);
}

TEST(values_are_written_as_read_and_equal_only_themselves)
{
    static const char *const texts[] = {"null",
                                        "false",
                                        "true",
                                        "0",
                                        "1",
                                        "1.0",
                                        "0.1",
                                        "0.30000000000000004",
                                        "-9223372036854775808",
                                        "\"\"",
                                        "\"1\"",
                                        "\"é\\n\"",
                                        "[]",
                                        "{}",
                                        "[\"a\",1]",
                                        "{\"a\":1}",
                                        "{\"a\":1,\"b\":[null]}",
                                        "{\"b\":[null],\"a\":1}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Value value = new_parsed(texts[i]);
        ck_assert_str_eq(as_json(value), texts[i]);
        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            Value other = new_parsed(texts[j]);
            ck_assert(value_equal(value, other) == (i == j));
            value_release(other);
        }
        value_release(value);
    }
}

TEST(a_changed_record_is_a_copy_that_outlives_the_original)
{
    Value first = new_parsed("{\"a\":\"x\",\"b\":[2]}");
    Value replaced = value_with(first, "a", value_member(first, "b"));
    Value added = value_with(first, "c", value_bool(true));
    Value fresh = value_with(NULL_VALUE, "a", value_member(first, "a"));
    ck_assert_str_eq(as_json(first), "{\"a\":\"x\",\"b\":[2]}");
    value_release(first);
    ck_assert_str_eq(as_json(replaced), "{\"a\":[2],\"b\":[2]}");
    ck_assert_str_eq(as_json(added), "{\"a\":\"x\",\"b\":[2],\"c\":true}");
    ck_assert_str_eq(as_json(fresh), "{\"a\":\"x\"}");
    value_release(replaced);
    value_release(added);
    value_release(fresh);
}

TEST(a_value_of_another_type_reads_as_nothing)
{
    Value list = new_parsed("[\"a\",1]");
    ck_assert(value_member(list, "a").type == VALUE_NULL && value_count(value_at(list, 0)) == 0);
    ck_assert(value_as_int(value_bool(true)) == 0 && !value_as_bool(value_int(1)));
    ck_assert_str_eq(value_as_text(list), "");
    value_release(list);
}

TEST(a_field_accepts_its_own_form_and_says_what_that_is)
{
    static const char *const sizes[] = {"big", "small", NULL};
    static const Schema part = {.name = "part"};
    static const struct {
        FieldSpec field;
        const char *right, *wrong, *allowed;
    } rows[] = {
        {{.type = FIELD_BOOL}, "false", "0", "true or false"},
        {{.type = FIELD_INT, .min = -1, .max = 5}, "5", "6", "from -1 to 5"},
        {{.type = FIELD_INT, .min = -1, .max = 5}, "-1", "-2", "from -1 to 5"},
        {{.type = FIELD_TEXT}, "\"a b\"", "\"a\\nb\"", "a line of text"},
        {{.type = FIELD_PROSE}, "\"a\\nb\"", "\"\\u001b[2J\"", "no control codes"},
        {{.type = FIELD_WORD}, "\"a\"", "\"\"", "a word"},
        {{.type = FIELD_WORD, .choices = sizes}, "\"big\"", "\"huge\"", "one of big, small"},
        {{.type = FIELD_WORD, FIELD_OPEN_CHOICES, .choices = sizes},
         "\"huge\"",
         "1",
         "a word: big"},
        {{.type = FIELD_WORDS}, "[\"a\"]", "[\"a b\"]", "a list of words"},
        {{.type = FIELD_DURATION, .min = 1000}, "0", "999", "at least 1s"},
        {{.type = FIELD_TIMER}, "7", "-7", "a tick"},
        {{.type = FIELD_REFERENCE, .refers_to = "item"}, "\"a:b\"", "null", "the id of an item"},
        {{.type = FIELD_LIST, .members = &part}, "[]", "{}", "a list of part records"},
        {{.type = FIELD_MAP, .members = &part}, "{}", "[]", "names to part records"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Value right = new_parsed(rows[i].right), wrong = new_parsed(rows[i].wrong);
        Buf allowed = {0};
        ck_assert_msg(field_accepts(&rows[i].field, right, &allowed) && !allowed.length, "row %zu",
                      i);
        ck_assert_msg(!field_accepts(&rows[i].field, wrong, &allowed), "row %zu", i);
        assert_has(allowed.data, rows[i].allowed);
        buf_free(&allowed);
        value_release(right);
        value_release(wrong);
    }
}
