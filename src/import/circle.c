/* Finds a CircleMUD or tbaMUD world's files, and walks their records. */
#include "circle.h"
#include "family.h"
#include "home.h"
#include "listing.h"

enum { OLD_END_MARK = 9999 };

typedef struct {
    ListingPlace place;
    const char *record;
    bool (*read)(Circle *circle); /* NULL where its records are only reported. */
} Folder;

enum { ZONES, ROOMS };

static const Folder folders[] = {
    [ZONES] = {{"zon", "index", ".zon", true}, "zone", circle_read_zone},
    [ROOMS] = {{"wld", "index", ".wld", true}, "room", circle_read_room},
    {{"obj", "index", ".obj", true}, "item", circle_read_item},
    {{"mob", "index", ".mob", true}, "mob", circle_read_mob},
    {{"shp", "index", ".shp", false}, "shop", circle_read_shop},
    {{"trg", "index", ".trg", false}, "trigger", circle_read_trigger},
    {{"qst", "index", ".qst", false}, "quest", NULL},
};

/* ---- The dialect ---- */

/* A tbaMUD room has four words of flags between its zone and its terrain. */
static bool has_wide_flags(const Source *source)
{
    size_t strings = SIZE_MAX;
    array_each (line, &source->lines) {
        size_t length = strlen(*line);
        if (lexer_is_header(*line)) {
            strings = 0;
        } else if (strings < 2) {
            strings += length > 0 && (*line)[length - 1] == '~';
        } else if (strings == 2 && length > 0) {
            Fields fields;
            fields_split(&fields, *line);
            if (fields.count >= 2 + CIRCLE_FLAG_WORDS && field_is_number(&fields, 0))
                return true;
            strings = SIZE_MAX;
        }
    }
    return false;
}

static void choose_dialect(Circle *circle, const Listing *listings)
{
    Lexer *lexer = &circle->lexer;
    ColourEvidence evidence = {0};
    bool is_tba = false;
    for (size_t i = ROOMS; i <= ROOMS + 1; i++) {
        array_each (name, &listings[i]) {
            if (!lexer_open(lexer, circle->lexer.root, *name, false))
                continue;
            is_tba = is_tba || (i == ROOMS && has_wide_flags(&lexer->source));
            codes_gather(&evidence, &lexer->source);
            lexer_close(lexer);
        }
    }
    lexer->dialect = lexer->draft->dialect = is_tba ? &dialect_tba : &dialect_circle;
    lexer->draft->colour = codes_choose(&evidence, is_tba ? CODES_AT : CODES_NONE);
}

/* ---- Records ---- */

static void read_record(Circle *circle, const Folder *folder)
{
    Lexer *lexer = &circle->lexer;
    bool is_numbered = lexer_take_header(lexer);
    const char *next = lexer_peek_any(lexer);
    if (lexer->number >= OLD_END_MARK && (!next || *next == '$'))
        return;
    if (!folder->read)
        report_gap(lexer->report, "Quests", lexer->origin, "quest %" PRId64, lexer->number);
    else if (is_numbered && folder->read(circle))
        return;
    else
        lexer_report_record(lexer, folder->record);
    for (const char *line; (line = lexer_peek_any(lexer)) && !lexer_is_header(line);)
        lexer_take_line(lexer);
}

static void read_file(Circle *circle, const Folder *folder)
{
    Lexer *lexer = &circle->lexer;
    bool has_ended = false;
    circle->has_new_shops = false;
    for (const char *line; (line = lexer_peek_any(lexer));) {
        if (!has_ended && lexer_is_header(line)) {
            read_record(circle, folder);
            continue;
        }
        lexer_take_line(lexer);
        if (*line == '$') {
            has_ended = true;
        } else if (has_ended) {
            report_fault(lexer->report, "All after a file's end mark is left out",
                         lexer_origin(lexer), "%s", line);
            return;
        } else if (folder->read == circle_read_shop && strstr(line, "v3.")) {
            circle->has_new_shops = true;
        } else {
            lexer_report_line(lexer, line);
        }
    }
}

static bool read_world(Draft *draft, const char *source)
{
    static const char *const within[] = {".", "world", "lib/world"};
    Circle circle = {
        .lexer = {.draft = draft, .report = &draft->report, .dialect = &dialect_circle}};
    circle.lexer.root = listing_find_root(source, within, COUNT_OF(within), "wld");
    if (!circle.lexer.root)
        return false;
    circle.lexer.home = home_find(circle.lexer.root, "lib/world");
    Listing listings[COUNT_OF(folders)];
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        listings[i] = listing_read(&circle.lexer, circle.lexer.root, folders[i].place);
    choose_dialect(&circle, listings);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        array_each (name, &listings[i]) {
            if (lexer_open(&circle.lexer, circle.lexer.root, *name, true)) {
                read_file(&circle, &folders[i]);
                lexer_close(&circle.lexer);
            }
        }
        array_free(&listings[i]);
        if (i == ZONES)
            circle_order_zones(&circle);
    }
    circle_read_home(&circle);

    array_free(&circle.zones);
    lexer_free(&circle.lexer);
    return true;
}

const ImportFamily circle_family = {
    "For CircleMUD 3 and tbaMUD, name the folder that holds wld, mob, obj and zon.", read_world};
