#include "loam/base/settings.h"

#include "loam/base/file.h"
#include "loam/base/json.h"
#include "loam/base/log.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <ini.h>
#include <inttypes.h>

enum { LARGEST_FILE = 1 << 20 };

typedef enum {
    TEXT,
    PATH, /* In a file of settings, a relative one starts from that file's folder. */
    NUMBER,
    PORT,
    SWITCH,
    DURATION,
    RATE,
    CHOICE,
    ADDRESSES,
    RANGES,
    HOST,
    ORIGINS
} SettingType;

typedef struct {
    const char *key;
    size_t offset;
    SettingType type;
    const char *fallback, *help;
    int64_t min, max;
    const char *const *choices;
} Setting;

#define AT(member) #member, offsetof(Settings, member)

static const char *const hash_costs[] = {"cheapest", "normal", "strong", NULL};

static const Setting table[] = {
    {AT(game.name), TEXT, "Loam", .help = "The game's name, in the banner, GMCP and MSSP."},
    {AT(game.host), HOST, "",
     .help = "The name that players reach the game by, for MSSP and for Mudlet's package. Empty "
             "means the address that each connection came to."},
    {AT(game.contact), TEXT, "", .help = "An address for the staff, told to MSSP crawlers."},
    {AT(game.website), TEXT, "", .help = "The game's web page, told to MSSP crawlers."},
    {AT(discord.application), TEXT, "",
     .help = "The id of the game's Discord application, for players' rich presence."},
    {AT(discord.invite), TEXT, "",
     .help = "The address that invites to the game's Discord server."},
    {AT(discord.image), TEXT, "server-icon", .help = "The key of that application's large image."},
    {AT(net.bind), ADDRESSES, "127.0.0.1",
     .help = "The addresses to listen on. `::` is all of IPv6 and IPv4; `0.0.0.0` all of IPv4."},
    {AT(net.port), PORT, "4000", .help = "The telnet port. 0 picks a free one; `off` opens none."},
    {AT(net.web_port), PORT, "7700", .help = "The same for browsers and WebSocket clients."},
    {AT(net.tls_port), PORT, "off",
     .help = "The same for telnet over TLS. It needs a certificate."},
    {AT(net.proxies), RANGES, "",
     .help = "Reverse proxies in front of the web port. Only their `X-Forwarded-For` and "
             "`X-Forwarded-Host` count."},
    {AT(net.origins), ORIGINS, "",
     .help = "Other sites whose pages may open a WebSocket, such as `https://play.example.org`."},
    {AT(net.compress), SWITCH, "on", .help = "Whether to offer MCCP2 compression."},
    {AT(tls.certificate), PATH, "",
     .help =
         "A PEM file with the certificate and its chain. With one, the web port takes HTTPS too."},
    {AT(tls.key), PATH, "",
     .help = "A PEM file with its key. Both are read again when they change."},
    {AT(data.folder), PATH, "",
     .help = "Where the game is saved. Empty means `data/NAME`, after the world's folder or file."},
    {AT(data.checkpoint_every), DURATION, "5m", .min = 100,
     .help = "How often the journal is folded into the database."},
    {AT(data.journal_bytes), NUMBER, "16000000", .min = 1000, .max = 1000000000,
     .help = "A journal of this size is folded at once."},
    {AT(data.backup_every), DURATION, "1d", .min = SECOND,
     .help = "How often the game and its areas are copied into the data folder's `backups`."},
    {AT(data.backups_kept), NUMBER, "14", .max = 10000,
     .help = "How many of those copies are kept. With 0 none is made."},
    {AT(world.start), TEXT, "",
     .help = "The room where new characters begin, as `area:id`. Empty means the `start` of the "
             "first area that has one."},
    {AT(world.seed), NUMBER, "0", .max = INT64_MAX,
     .help =
         "Where chance starts in a new world. 0 picks one that nobody can know; `--step` has 1."},
    {AT(world.scatter), SWITCH, "off", .help = "Whether new characters begin in random rooms."},
    {AT(world.spare), SWITCH, "off",
     .help = "Whether everyone is spared fatigue, hunger, darkness, deep water and deadly rooms, "
             "as staff are."},
    {AT(world.day), DURATION, "2h", .min = 1000,
     .help = "How long a day and its night last in a world of areas."},
    {AT(world.litter), DURATION, "1h", .min = 100,
     .help = "How long a dropped thing lies before it decays."},
    {AT(world.link_dead), DURATION, "5m", .min = 100,
     .help = "How long a character stays after its connection is lost."},
    {AT(limits.exempt), RANGES, "",
     .help = "Addresses and ranges (`192.0.2.0/24`) that are free of the limits on rate, talk, "
             "connections and logins."},
    {AT(limits.commands), RATE, "20/s",
     .help = "Lines from one connection. After a burst of twice as many, the rest wait."},
    {AT(limits.bytes), RATE, "2000/s",
     .help = "Input from one connection. After a burst of twice as much, the rest waits."},
    {AT(limits.talk), RATE, "30/10s", .help = "Says, tells and emotes by one character."},
    {AT(limits.shouts), RATE, "6/m", .help = "Shouts by one character."},
    {AT(limits.reports), RATE, "20/h", .help = "Bugs, typos and ideas from one character."},
    {AT(limits.channels), RATE, "20/m", .help = "Lines on channels by one character."},
    {AT(limits.mail), RATE, "10/10m", .help = "Letters and posts by one character."},
    {AT(limits.connects), RATE, "120/m",
     .help = "New connections from one address. Thirty requests for files count as one."},
    {AT(limits.connections), NUMBER, "32", .min = 1, .max = 1000000,
     .help = "Open connections from one address. An IPv6 /64 counts as one address."},
    {AT(limits.accounts), RATE, "10/h", .help = "New accounts from one address."},
    {AT(limits.guesses), RATE, "5/m",
     .help = "Wrong passwords from one address, and for one account from addresses new to it. "
             "Further tries wait."},
    {AT(limits.password_queue), NUMBER, "64", .min = 1, .max = 100000,
     .help = "Passwords waiting to be hashed. Further logins are told to try again."},
    {AT(limits.login_time), DURATION, "2m", .min = 100,
     .help = "How long a connection may take to log in."},
    {AT(limits.output_bytes), NUMBER, "1000000", .min = 16000, .max = 1000000000,
     .help = "Output that a client may leave unread before it is disconnected."},
    {AT(limits.players), NUMBER, "20000", .min = 1, .max = 1000000,
     .help = "Characters in the game at once. Staff may always enter."},
    {AT(limits.characters), NUMBER, "10", .min = 1, .max = 1000,
     .help = "Characters on one account."},
    {AT(accounts.hash_cost), CHOICE, "normal", .choices = hash_costs,
     .help = "The cost of Argon2id: `normal` is 64 MB and two passes, `strong` 256 MB and three. "
             "`cheapest` protects nothing, and is for tests."},
    {AT(accounts.open_guests), SWITCH, "off",
     .help = "Lets a rule world that keeps its guests' heroes listen beyond loopback, although "
             "anyone can then play a hero by giving its name."},
    {AT(minds.budget), RATE, "2000/1d",
     .help = "How many questions, of all players together, go to the language model."},
    {AT(minds.patience), DURATION, "12s", .min = 100, .max = (int64_t)10 * MINUTE,
     .help = "How long the model has for each reply."},
    {AT(minds.waiting), NUMBER, "200", .min = 1, .max = 1000,
     .help = "How many questions may wait for the model at once."},
    {AT(minds.tokens), NUMBER, "500", .max = 100000,
     .help = "The `max_tokens` of each request. With 0, none is sent."},
    {AT(log.level), CHOICE, "info", .choices = log_level_names,
     .help = "The least that is logged: `debug`, `info`, `warning` or `error`."},
    {AT(log.file), PATH, "", .help = "Where the log goes. Empty means standard error."},
    {AT(log.file_bytes), NUMBER, "10000000", .min = 1000, .max = INT64_MAX,
     .help = "At this size that file becomes `FILE.1`, and a new one begins."},
    {AT(log.files_kept), NUMBER, "9", .min = 1, .max = 100,
     .help = "How many of those older files are kept."},
};

static const char *const switch_words[] = {"off", "on", "false", "true", "no",
                                           "yes", "0",  "1",     NULL};

static bool parse_switch(const char *text, bool *on)
{
    for (size_t i = 0; switch_words[i]; i++) {
        if (text_equal(text, switch_words[i])) {
            *on = i % 2;
            return true;
        }
    }
    return false;
}

static bool parse_number(const char *text, int64_t min, int64_t max, int64_t *place)
{
    int64_t number;
    if (!text_to_int(text, &number) || number < min || number > max)
        return false;
    *place = number;
    return true;
}

static bool parse_duration(const Setting *setting, const char *text, Millis *place, Buf *error)
{
    Millis duration;
    if (duration_parse(text, &duration) && duration >= setting->min) {
        *place = duration;
        return true;
    }
    buf_add(error, "a duration such as 30s, 5m or 1h, of at least ");
    duration_add(error, setting->min);
    return false;
}

static bool parse_choice(const Setting *setting, const char *text, int64_t *place, Buf *error)
{
    for (int64_t i = 0; setting->choices[i]; i++) {
        if (text_equal(text, setting->choices[i])) {
            *place = i;
            return true;
        }
    }
    for (const char *const *choice = setting->choices; *choice; choice++)
        buf_format(error, "%s%s", choice == setting->choices ? "one of " : ", ", *choice);
    return false;
}

static bool parse_addresses(const Setting *setting, const char *text, AddressRanges *place)
{
    AddressRanges ranges = {0};
    if (!address_ranges_parse(text, &ranges) ||
        (setting->type == ADDRESSES && (ranges.count == 0 || strchr(text, '/')))) {
        array_free(&ranges);
        return false;
    }
    array_free(place);
    *place = ranges;
    return true;
}

/* Appends it as a browser sends it: without a final slash, or the port that its scheme implies. */
static bool add_origin(Buf *out, const char *origin)
{
    size_t scheme = strspn(origin, "abcdefghijklmnopqrstuvwxyz0123456789+-.");
    if (scheme == 0 || !text_begins(origin + scheme, "://"))
        return false;
    const char *host = origin + scheme + strlen("://");
    size_t length = strspn(host, *host == '[' ? "[abcdef0123456789:.]"
                                              : "abcdefghijklmnopqrstuvwxyz0123456789-._");
    const char *rest = host + length;
    buf_add_bytes(out, origin, (size_t)(rest - origin));
    if (*rest == ':' && isdigit((unsigned char)rest[1])) {
        char *end;
        long port = strtol(rest + 1, &end, 10);
        if (port > UINT16_MAX)
            return false;
        if (!text_begins(origin, port == 80 ? "http:" : "https:") || (port != 80 && port != 443))
            buf_format(out, ":%ld", port);
        rest = end;
    }
    buf_add_char(out, ' ');
    return length > 0 && (!*rest || strcmp(rest, "/") == 0);
}

static bool parse_origins(const char *text, char **place)
{
    Buf lower = {0}, origins = {0};
    text_add_lower(&lower, text);
    bool read = true;
    for (char *rest = lower.data, *word; read && (word = strsep(&rest, ", "));)
        read = !*word || add_origin(&origins, word);
    if (read) {
        free(*place);
        *place = mem_copy_text(buf_text(&origins));
    }
    buf_free(&lower);
    buf_free(&origins);
    return read;
}

static bool parse_host(const char *text, char **place)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.";
    Address address;
    char formatted[ADDRESS_TEXT_SIZE];
    bool is_name = !text[strspn(text, letters)];
    if (!is_name && !address_parse(text, &address))
        return false;
    free(*place);
    *place = mem_copy_text(is_name ? text : address_format(address, formatted));
    return true;
}

/* On failure, appends what would have been allowed. */
static bool parse(const Setting *setting, const char *text, void *place, Buf *allowed)
{
    switch (setting->type) {
    case TEXT:
    case PATH:
        if (!text_is_clean(text, strlen(text)) || strchr(text, '\n'))
            return buf_fail(allowed, "one line of UTF-8 text");
        free(*(char **)place);
        *(char **)place = mem_copy_text(text);
        return true;
    case HOST:
        return parse_host(text, place) ||
               buf_fail(allowed, "a host's name or address with no port, such as mud.example.org");
    case NUMBER:
        return parse_number(text, setting->min, setting->max, place) ||
               buf_fail(allowed, "a whole number from %" PRId64 " to %" PRId64, setting->min,
                        setting->max);
    case PORT:
        if (text_equal(text, "off"))
            return parse_number("-1", PORT_OFF, PORT_OFF, place);
        return parse_number(text, 0, UINT16_MAX, place) ||
               buf_fail(allowed, "a port from 0 to 65535, or off");
    case SWITCH:
        return parse_switch(text, place) || buf_fail(allowed, "on or off");
    case DURATION:
        return parse_duration(setting, text, place, allowed);
    case RATE:
        return rate_parse(text, place) || buf_fail(allowed, "a rate such as 20/s, 1/3s or 30/m");
    case CHOICE:
        return parse_choice(setting, text, place, allowed);
    case ADDRESSES:
    case RANGES:
        return parse_addresses(setting, text, place) ||
               buf_fail(allowed, "a list of IP addresses%s, such as 127.0.0.1, ::1",
                        setting->type == RANGES ? " or ranges" : "");
    case ORIGINS:
        return parse_origins(text, place) ||
               buf_fail(allowed, "a list of origins with no path, such as https://example.org, "
                                 "http://localhost:8080");
    }
    return false;
}

static const Setting *find_setting(const char *key, Buf *error)
{
    Suggestion suggestion = {.typed = key};
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        if (text_equal(key, setting->key))
            return setting;
        if (text_equal(key, strchr(setting->key, '.') + 1))
            suggestion = (Suggestion){.typed = key, .best = setting->key};
        suggestion_offer(&suggestion, setting->key);
    }
    buf_format(error, "there is no setting \"%s\".", key);
    suggestion_add(error, &suggestion);
    return NULL;
}

static void suggest_value(Buf *error, const Setting *setting, const char *value)
{
    Suggestion suggestion = {.typed = value};
    const char *const *words = setting->type == SWITCH ? switch_words : setting->choices;
    for (; words && *words; words++)
        suggestion_offer(&suggestion, *words);
    suggestion_add(error, &suggestion);
}

static bool set(Settings *settings, const Setting *setting, const char *value, Buf *error)
{
    Buf allowed = {0};
    bool parsed = parse(setting, value, (char *)settings + setting->offset, &allowed);
    if (parsed) {
        free(settings->given[setting - table]);
        settings->given[setting - table] = mem_copy_text(value);
    } else {
        buf_format(error, "%s must be %s, not \"%s\".", setting->key, allowed.data, value);
        suggest_value(error, setting, value);
    }
    buf_free(&allowed);
    return parsed;
}

bool settings_set(Settings *settings, const char *key, const char *value, Buf *error)
{
    const Setting *setting = find_setting(key, error);
    return setting && set(settings, setting, value, error);
}

Settings *settings_new(void)
{
    Settings *settings = mem_new(sizeof *settings);
    settings->given = mem_new(COUNT_OF(table) * sizeof *settings->given);
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++)
        if (!parse(setting, setting->fallback, (char *)settings + setting->offset, &(Buf){0}))
            abort();
    return settings;
}

void settings_free(Settings *settings)
{
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        void *place = (char *)settings + setting->offset;
        if (setting->type == TEXT || setting->type == PATH || setting->type == HOST ||
            setting->type == ORIGINS)
            free(*(char **)place);
        else if (setting->type == ADDRESSES || setting->type == RANGES)
            array_free((AddressRanges *)place);
        free(settings->given[setting - table]);
    }
    free(settings->given);
    free(settings);
}

void settings_add_given(Buf *out, const Settings *settings)
{
    buf_add_char(out, '{');
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (settings->given[i] && !text_begins(table[i].key, "net.") &&
            !text_begins(table[i].key, "data.") && !text_begins(table[i].key, "tls."))
            json_add_text_member(out, table[i].key, settings->given[i]);
    buf_add_char(out, '}');
}

typedef struct {
    Settings *settings;
    Faults *faults;
    const char *path;
    char *rest;
    int line;
} Reading;

static char *take_line(char **rest)
{
    char *end = *rest ? strpbrk(*rest, "\r\n") : NULL;
    bool ends_in_two = end && strncmp(end, "\r\n", 2) == 0;
    char *line = strsep(rest, "\r\n");
    if (ends_in_two)
        ++*rest;
    return line;
}

/* Its length without a comment or blanks at the end. inih would cut a quoted value short. */
static size_t bare_length(const char *line)
{
    if (strchr("#;", *line))
        return 0;
    const char *value = line + strcspn(line, "=:#;");
    value += *value == '=' || *value == ':' ? 1 + strspn(value + 1, " \t") : 0;
    const char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    const char *end = closing ? closing : line + 1;
    while (*end && !(strchr("#;", *end) && isblank((unsigned char)end[-1])))
        end++;
    while (isblank((unsigned char)end[-1]))
        end--;
    return (size_t)(end - line);
}

/* inih would name only the first line that is neither, and ignore what follows a section. */
static bool is_section_or_entry(const char *line, size_t length)
{
    return *line == '[' ? strcspn(line, "]") == length - 1 : strcspn(line, "=:") < length;
}

/* inih gives its handler no line number, so the lines are counted as it asks for them. They lose
 * their indentation, which inih would take for a continued value. */
static char *next_line(char *line, int size, void *context)
{
    Reading *reading = context;
    const char *text = take_line(&reading->rest);
    if (!text)
        return NULL;
    reading->line++;
    text += strspn(text, " \t");
    size_t length = bare_length(text);
    *line = '\0';
    if (length >= (size_t)size)
        faults_error(reading->faults, "%s:%d: a line may have at most %d bytes.", reading->path,
                     reading->line, size - 1);
    else if (length > 0 && !is_section_or_entry(text, length))
        faults_error(reading->faults, "%s:%d: expected `[section]` or `key = value`.",
                     reading->path, reading->line);
    else
        strncat(line, text, length);
    return line;
}

static int take_entry(void *context, const char *section, const char *name, const char *value)
{
    Reading *reading = context;
    char *key = mem_format("%s%s%s", section, *section ? "." : "", name);
    size_t length = strlen(value);
    bool quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    value += quoted;
    length -= 2 * (size_t)quoted;
    Buf bare = {0}, error = {0};
    const Setting *setting = find_setting(key, &error);
    const char *slash = strrchr(reading->path, '/');
    if (setting && setting->type == PATH && length && *value != '/' && slash)
        buf_add_bytes(&bare, reading->path, (size_t)(slash + 1 - reading->path));
    buf_add_bytes(&bare, value, length);
    if (!setting || !set(reading->settings, setting, buf_text(&bare), &error))
        faults_error(reading->faults, "%s:%d: %s", reading->path, reading->line, error.data);
    buf_free(&error);
    buf_free(&bare);
    free(key);
    return 1;
}

bool settings_read(Settings *settings, const char *path, Faults *faults)
{
    size_t errors_before = faults->errors.count;
    Buf text = {0}, error = {0};
    buf_reserve(&text, 0);
    if (!file_read(path, LARGEST_FILE, &text, &error)) {
        faults_error(faults, "%s", error.data);
    } else if (strlen(buf_text(&text)) != text.length) {
        faults_error(faults, "%s:1: this is not UTF-8 text. Save it as UTF-8.", path);
    } else {
        Reading reading = {settings, faults, path, text.data + text_bom_length(text.data), 0};
        /* Debian's inih takes these as variables. */
        ini_allow_inline_comments = false;
        ini_max_line = 4096;
        ini_parse_stream(next_line, &reading, take_entry, &reading);
    }
    buf_free(&text);
    buf_free(&error);
    return faults->errors.count == errors_before;
}

void settings_add_reference(Buf *out)
{
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        const char *tick = *setting->fallback ? "`" : "";
        buf_format(out, "| `%s` | %s%s%s | %s |\n", setting->key, tick, setting->fallback, tick,
                   setting->help);
    }
}

static void add_comment(Buf *out, const char *help)
{
    enum { WIDTH = 78 };
    char word[128];
    for (size_t line = 0; text_next_word(&help, word, sizeof word); line += strlen(word) + 1) {
        if (line == 0 || line + strlen(word) >= WIDTH) {
            buf_add(out, line ? "\n#" : "#");
            line = 1;
        }
        buf_format(out, " %s", word);
    }
    buf_add_char(out, '\n');
}

void settings_add_file(Buf *out, const Settings *settings)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const char *key = table[i].key, *name = strchr(key, '.') + 1;
        const char *value = settings->given[i] ? settings->given[i] : table[i].fallback;
        if (i == 0 || strncmp(key, table[i - 1].key, (size_t)(name - key)) != 0)
            buf_format(out, "\n[%.*s]\n", (int)(name - 1 - key), key);
        buf_add_char(out, '\n');
        add_comment(out, table[i].help);
        buf_format(out, "%s%s =%s%s\n", settings->given[i] ? "" : "#", name, *value ? " " : "",
                   value);
    }
}
