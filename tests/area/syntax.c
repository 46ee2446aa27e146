/* Files that are not JSON, and files damaged at random. */
#include "loading.h"

#include "loam/base/file.h"
#include "loam/base/random.h"
#include "loam/base/text.h"
#include "loam/game.h"

#include <unistd.h>

static void write_bytes(const char *bytes, size_t length)
{
    const char *path = test_write("world/a.json", "");
    ck_assert(unlink(path) == 0 && file_create(path, bytes, length, &(Buf){0}));
}

static void assert_refused(const char *bytes, size_t length, int line, const char *part)
{
    write_bytes(bytes, length);
    Loaded world = load_world();
    ck_assert_uint_eq(world.error_count, 1);
    assert_has(world.errors, test_format("a.json:%d: ", line));
    assert_has(world.errors, part);
}

TEST(the_usual_slips_are_named_with_their_line)
{
    static const struct {
        const char *text;
        int line;
        const char *part;
    } slips[] = {
        {"", 1, "the file is empty"},
        {"\xef\xbb\xbf \r\n", 1, "the file is empty"},
        {"{\n\"a\": 1,\n\n}\n", 2, "a trailing comma; JSON allows none before }"},
        {"{\r\n\"a\": [\r\n1,\r\n]}", 3, "a trailing comma; JSON allows none before ]"},
        {"// mine\n{}", 1, "JSON has no comments"},
        {"{\n\"a\": 1 /* one */\n}", 2, "JSON has no comments"},
        {"{\n# mine\n\"a\": 1}", 2, "JSON has no comments"},
        {"{\n\"a\": \"caf\xe9\"}", 2, "Latin-1"},
        {"{\n\"a\": \"caf\xe9 noir\"\n}", 2, "Latin-1"},
        {"{\n'a': 1}", 2, "straight double quotes"},
        {"{\n\"a\": “b”}", 2, "straight double quotes"},
        {"{\na: 1}", 2, "a name goes in double quotes"},
        {"{\"a\": 1\n\"b\": 2}", 2, "a comma"},
        {"{\n\"a\": \"one\ntwo\"}", 2, "line break as \\n"},
        {"{\r\n\"a\": \"one\r\ntwo\"}", 2, "line break as \\n"},
        {"{\"a\": \"one\ttwo\"}", 1, "in place of the tab"},
        {"{\"a\": \"C:\\mud\"}", 1, "write a backslash"},
        {"{\"a\": \"\\u0000\"}", 1, "cannot hold \\u0000"},
        {"{}\n}\n", 2, "closed too early"},
        {"{\"a-very-long-name-of-a-room\": 1,\n\"a-very-long-name-of-a-room\": 2}", 2,
         "\"a-very-long-name-of-a-room\" is given twice"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_refused(slips[i].text, strlen(slips[i].text), slips[i].line, slips[i].part);
    assert_refused("\xff\xfe{\0}\0", 6, 1, "UTF-16");
    assert_refused("\xfe\xff\0{\0}", 6, 1, "UTF-16");
    assert_refused("{\0}\0", 4, 1, "UTF-16");
    assert_refused("{\n\0\0\0", 5, 2, "a NUL byte");
}

static const char *sample(void)
{
    write_area("a", "'start': 'r', 'reset': '5m',\n"
                    "'rooms': {'r': {'num': 10, 'name': 'Café ☕ [x]', 'storage': true,\n"
                    "  'description': 'a\\u00e9\\n{b}', 'extras': [{'keywords': 'a b', "
                    "'description': 'c'}],\n"
                    "  'exits': {'up': 'a:r', 'down': {'to': 'r', 'door': 'open', 'key': 'i'}}}},\n"
                    "'items': {'i': {'name': 'i', 'keywords': ['x'], 'capacity': 3}},\n"
                    "'spawns': [{'item': 'i', 'in': 'r', 'contents': ['i', {'item': 'i'}]},\n"
                    "  {'item': 'i', 'in': 'r'}, {'item': 'i', 'in': 'r', 'key': 'k'}]");
    ck_assert_str_eq(load_world().errors, "");
    return test_read(test_path("world/a.json"));
}

TEST(a_file_cut_off_at_any_byte_says_so)
{
    const char *text = sample();
    int line = 1, last_line = 1;
    for (size_t length = 1; length < strlen(text) - 1; length++) {
        line += text[length - 1] == '\n';
        if (!strchr(" \n", text[length - 1]))
            last_line = line;
        assert_refused(text, length, last_line, "it is cut off");
    }
}

TEST(a_file_past_the_size_limit_is_refused_unread)
{
    ck_assert(truncate(test_write("world/a.json", ""), 256 * 1024 * 1024 + 1) == 0);
    assert_has(load_world().errors, "a.json: larger than the limit");
}

/* The game is freed here, so that the sanitizer sees any value that is leaked or freed twice. */
static bool loads_or_says_why(void)
{
    Settings *settings = settings_new();
    Game *game = game_new(settings, 1);
    Loaded world = load_into(game->store, test_path("world"));
    ck_assert(text_is_clean(world.errors, strlen(world.errors)));
    ck_assert(world.loaded || strncmp(world.errors, "a.json:", 7) == 0);
    game_free(game);
    settings_free(settings);
    return world.loaded;
}

TEST(damaged_bytes_are_survived)
{
    const char *text = sample();
    size_t length = strlen(text), refused = 0;
    Random random = {.state = 1};
    for (int round = 0; round < 600; round++) {
        char *damaged = test_keep(mem_copy_text(text));
        for (int i = 0; i <= round % 3; i++)
            damaged[random_next(&random) % length] =
                round % 2 ? (char)random_next(&random) : text[random_next(&random) % length];
        write_bytes(damaged, length);
        refused += !loads_or_says_why();
    }
    ck_assert_uint_gt(refused, 300);
}

typedef ARRAY(json_t *) Parts;

static void gather(Parts *parts, json_t *json)
{
    array_push(parts, json);
    for (size_t i = 0; i < json_array_size(json); i++)
        gather(parts, json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        gather(parts, json_object_iter_value(at));
}

/* Puts a copy of some part of the area in the place of another. */
static void transplant(json_t *area, Random *random)
{
    Parts parts = {0};
    gather(&parts, area);
    json_t *holder, *copy = json_deep_copy(parts.items[random_next(random) % parts.count]);
    do
        holder = parts.items[random_next(random) % parts.count];
    while (json_array_size(holder) + json_object_size(holder) == 0);
    size_t index = random_next(random) % (json_array_size(holder) + json_object_size(holder));
    if (json_is_array(holder)) {
        json_array_set_new(holder, index, copy);
    } else {
        void *at = json_object_iter(holder);
        while (index-- > 0)
            at = json_object_iter_next(holder, at);
        json_object_iter_set_new(holder, at, copy);
    }
    array_free(&parts);
}

TEST(any_value_in_any_place_is_survived)
{
    const char *text = sample();
    size_t refused = 0;
    Random random = {.state = 2};
    for (int round = 0; round < 1000; round++) {
        json_t *area = json_loads(text, 0, NULL);
        for (int i = 0; i <= round % 4; i++)
            transplant(area, &random);
        Buf laid_out = {0};
        area_format(&laid_out, area);
        json_t *again = json_loads(laid_out.data, 0, NULL);
        ck_assert(json_equal(area, again));
        write_bytes(laid_out.data, laid_out.length);
        refused += !loads_or_says_why();
        buf_free(&laid_out);
        json_decref(again);
        json_decref(area);
    }
    ck_assert_uint_gt(refused, 500);
}
