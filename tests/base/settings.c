#include "loam/base/settings.h"
#include "loam/base/log.h"
#include "test.h"

/* Returns the errors, a line for each, without the file's path. */
static const char *read_into(Settings *settings, const char *text)
{
    Faults faults = {0};
    const char *path = test_write("loam.ini", text), *errors = "";
    ck_assert(settings_read(settings, path, &faults) == (faults.errors.count == 0));
    array_each (line, &faults.errors) {
        ck_assert(strncmp(*line, path, strlen(path)) == 0);
        errors = test_format("%s%s\n", errors, *line + strlen(path));
    }
    faults_free(&faults);
    return errors;
}

TEST(the_defaults_are_safe)
{
    Settings *settings = settings_new();
    ck_assert(settings->net.bind.count == 1 && address_is_loopback(settings->net.bind.items->base));
    ck_assert_int_eq(settings->net.port, 4000);
    ck_assert_uint_eq(settings->limits.exempt.count, 0);
    ck_assert_int_eq(settings->accounts.hash_cost, HASH_NORMAL);
    settings_free(settings);
}

TEST(each_sort_of_value_is_read)
{
    Settings *settings = settings_new();
    ck_assert_str_eq(read_into(settings,
                               "world.litter = 90s\nlog.level = Debug\n"
                               "[net]\nport = OFF\ncompress = no\n"
                               "[limits]\ntalk = 2/m\nplayers = 7\nexempt = ::1, 127.0.0.0/8"),
                     "");
    ck_assert(settings->world.litter == 90 * SECOND && settings->log.level == LOG_DEBUG);
    ck_assert(settings->net.port == PORT_OFF && !settings->net.compress);
    ck_assert(settings->limits.talk.count == 2 && settings->limits.talk.period == MINUTE);
    ck_assert(settings->limits.players == 7 && settings->limits.exempt.count == 2);
    settings_free(settings);
}

TEST(a_wrong_value_or_key_changes_nothing_and_says_what_is_allowed)
{
    static const char *const rows[][3] = {
        {"net.port", "65536", "a port from 0 to 65535, or off, not \"65536\""},
        {"net.bind", "::1, nowhere", "a list of IP addresses"},
        {"net.bind", "127.0.0.0/8", "a list of IP addresses"},
        {"net.bind", "", "a list of IP addresses"},
        {"net.compress", "maybe", "on or off"},
        {"game.name", "\033[2J", "one line of UTF-8 text"},
        {"world.litter", "1ms", "of at least 100ms"},
        {"limits.talk", "0/s", "a rate such as"},
        {"limits.players", "0", "from 1 to"},
        {"log.level", "loud", "one of debug, info, warning, error"},
        {"net.prot", "1", "Did you mean \"net.port\"?"},
        {"port", "1", "Did you mean \"net.port\"?"},
    };
    Settings *settings = settings_new();
    const char *before = test_keep(mem_copy(settings, sizeof *settings));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Buf error = {0};
        ck_assert(!settings_set(settings, rows[i][0], rows[i][1], &error));
        assert_has(error.data, rows[i][2]);
        ck_assert_mem_eq(settings, before, sizeof *settings);
        buf_free(&error);
    }
    settings_free(settings);
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one)
{
    const char *files[] = {
        "[game]\nname = Old Mill\n[net]\nport = 23\n",
        "\xef\xbb\xbf[game]\r\nname = Old Mill\r\n\r\n[net]\r\nport = 23",
        "\xef\xbb\xbf  # ours\n[game]\nname = Old Mill\n[net]\nport = 23",
        "[game]\rname = Old Mill\r[net]\rport = 23\r",
        "  [GAME]\n    Name=Old Mill  \n\t[Net]\n\tPORT: 23\n",
        "; a\n[game] # b\nname = Old Mill # c\n# d\n[net]\nport = 23\t; e\n",
        "game.name = \"Old Mill\" ; the \"new\" one\nnet.port = \"23\"\n",
        test_format("# %09000d\ngame.name = Old Mill\nnet.port = %03000d\n", 0, 23),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Settings *settings = settings_new();
        const char *errors = read_into(settings, files[i]);
        ck_assert_msg(!*errors && strcmp(settings->game.name, "Old Mill") == 0 &&
                          settings->net.port == 23,
                      "file %zu gave \"%s\" and: %s", i, settings->game.name, errors);
        settings_free(settings);
    }
}

TEST(a_comment_begins_only_after_a_space_and_outside_quotes)
{
    Settings *settings = settings_new();
    ck_assert_str_eq(read_into(settings, "[game]\nname = \"Pier #5 ; east\" # ours\n"
                                         "website = http://localhost/a#b;c\n"
                                         "contact = \"Ana\" at the mill\n"
                                         "[world]\nstart = # none yet\n"),
                     "");
    ck_assert_str_eq(settings->game.name, "Pier #5 ; east");
    ck_assert_str_eq(settings->game.website, "http://localhost/a#b;c");
    ck_assert_str_eq(settings->game.contact, "\"Ana\" at the mill");
    ck_assert_str_eq(settings->world.start, "");
    settings_free(settings);
}

TEST(every_fault_of_a_file_is_named_with_its_line)
{
    Settings *settings = settings_new();
    ck_assert_str_eq(
        read_into(settings, test_format("[net]\r\n\r\nprot = 1\r\nport 23\r\ncompress = 2\r\n"
                                        "[game\r\n[net] port = 23\r\nbind = %05000d\r\n",
                                        0)),
        ":3: there is no setting \"net.prot\". Did you mean \"net.port\"?\n"
        ":4: expected `[section]` or `key = value`.\n"
        ":5: net.compress must be on or off, not \"2\".\n"
        ":6: expected `[section]` or `key = value`.\n"
        ":7: expected `[section]` or `key = value`.\n"
        ":8: a line may have at most 4095 bytes.\n");
    ck_assert_str_eq(read_into(settings, ""), "");
    settings_free(settings);
}

TEST(the_reference_has_keys_and_defaults)
{
    Buf reference = {0};
    settings_add_reference(&reference);
    assert_has(reference.data, "| `net.port` | `4000` | The telnet port.");
    assert_has(reference.data, "| `limits.exempt` |  | ");
    buf_free(&reference);
}
