/* Finds the .are files of a world, tells their dialect, and walks their sections. */
#include "are.h"
#include "family.h"
#include "home.h"
#include "listing.h"

#include "loam/base/text.h"

#include <ctype.h>
#include <strings.h>
#include <sys/stat.h>

enum { USUAL_RESET_MINUTES = 15, SCHOOL = 3700, SCHOOL_RESET_MINUTES = 3 };

DraftArea *are_area(Are *are)
{
    if (are->area)
        return are->area;
    Lexer *lexer = &are->lexer;
    are->area =
        draft_add_area(lexer->draft, (int64_t)lexer->draft->areas.count, lexer_origin(lexer));
    const char *slash = strrchr(lexer->source.name, '/');
    const char *file = slash ? slash + 1 : lexer->source.name;
    Buf name = {0};
    codes_add_markup(0, &name, file, strcspn(file, "."));
    text_capitalize(&name, 0);
    draft_set_line(lexer->draft, lexer_origin(lexer), are->area->fields, "name", buf_text(&name));
    draft_set_reset_time(are->area, USUAL_RESET_MINUTES);
    buf_free(&name);
    return are->area;
}

/* ---- Sections ---- */

static void read_records(Are *are, const char *what, bool (*read)(Are *are))
{
    Lexer *lexer = &are->lexer;
    for (const char *line; (line = lexer_peek_any(lexer)) && !lexer_is_section(line);) {
        if (!lexer_is_header(line)) {
            lexer_report_line(lexer, lexer_take_line(lexer));
            continue;
        }
        bool is_numbered = lexer_take_header(lexer);
        if (lexer->number == 0 && !lexer_peek(lexer))
            return;
        if (is_numbered && read(are))
            continue;
        lexer_report_record(lexer, what);
        while ((line = lexer_peek_any(lexer)) && !lexer_is_header(line) && !lexer_is_section(line))
            lexer_take_line(lexer);
    }
}

static void read_rooms(Are *are)
{
    read_records(are, "room", are_read_room);
}

static void read_items(Are *are)
{
    read_records(are, "item", are_read_item);
}

static void read_mobs(Are *are)
{
    read_records(are, "mob", are_read_mob);
}

static bool read_room_program(Are *are)
{
    return programs_read_numbered(&are->lexer, are_area(are), DRAFT_ROOM);
}

static bool read_item_program(Are *are)
{
    return programs_read_numbered(&are->lexer, are_area(are), DRAFT_ITEM);
}

static bool read_mob_program(Are *are)
{
    return programs_read_numbered(&are->lexer, are_area(are), DRAFT_MOB);
}

static void read_room_programs(Are *are)
{
    read_records(are, "program", read_room_program);
}

static void read_item_programs(Are *are)
{
    read_records(are, "program", read_item_program);
}

/* ROM has the programs themselves here, and Merc the names of their files. */
static void read_mob_programs(Are *are)
{
    if (!lexer_peek(&are->lexer)) {
        read_records(are, "program", read_mob_program);
        return;
    }
    for (AreClaim claim; are_read_claim(are, &claim);)
        array_push(&are->program_files, claim);
}

static void read_nothing(Are *are)
{
    while (lexer_peek(&are->lexer))
        lexer_take_line(&are->lexer);
}

static const struct {
    const char *names;
    void (*read)(Are *are);
} sections[] = {
    {"area", are_read_heading},
    {"areadata", are_read_keyed_heading},
    {"author", are_read_author},
    {"resetfreq", are_read_reset_time},
    {"rooms roomdata", read_rooms},
    {"objects objold objdata newobjects", read_items},
    {"mobiles mobold mobdata newmobiles", read_mobs},
    {"resets", are_read_resets},
    {"shops", are_read_shops},
    {"specials", are_read_specials},
    {"helps", are_read_help},
    {"mobprogs mudprogs", read_mob_programs},
    {"objprogs", read_item_programs},
    {"roomprogs", read_room_programs},
    {"room", fuss_read_room},
    {"object", fuss_read_item},
    {"mobile", fuss_read_mob},
    {"version fussarea endareadata endarea", read_nothing},
};

static void (*find_reader(const char *line, char name[WORD_SIZE]))(Are *)
{
    line++;
    text_next_word(&line, name, WORD_SIZE);
    name[strcspn(name, "\t")] = '\0';
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (terms_find(sections[i].names, name) >= 0)
            return sections[i].read;
    return NULL;
}

/* It is reported unless it holds nothing but its own end. */
static void skip_section(Lexer *lexer, const char *name)
{
    Origin origin = lexer_origin(lexer);
    bool is_empty = true;
    for (const char *line; (line = lexer_peek_any(lexer)) && !lexer_is_section(line);)
        is_empty &= terms_find("0 #0 s $", lexer_take_line(lexer)) >= 0;
    if (!is_empty)
        report_tally(lexer->report, origin, "Section #%s", name);
}

static void read_file(Are *are)
{
    Lexer *lexer = &are->lexer;
    are->area = NULL;
    for (const char *line; (line = lexer_peek_any(lexer));) {
        char name[WORD_SIZE];
        void (*read)(Are *) = *line == '#' ? find_reader(line, name) : NULL;
        if (!read && !lexer_is_section(line)) {
            lexer_report_line(lexer, lexer_take_line(lexer));
            continue;
        }
        lexer_take(lexer, strcspn(line, " \t"));
        if (line[1] == '$')
            break;
        if (read)
            read(are);
        else
            skip_section(lexer, name);
    }
    if (lexer_peek_any(lexer)) {
        const char *line = lexer_take_line(lexer);
        report_fault(lexer->report, "All after a file's end mark is left out", lexer_origin(lexer),
                     "%s", line);
    }
}

/* ---- Dialects ---- */

/* SMAUG has sections of its own. Only ROM gives a mob three dice, or an item a condition. */
static const Dialect *dialect_shown_by(const char *line, const char *next)
{
    char name[WORD_SIZE];
    if (*line == '#' && lexer_is_section(line)) {
        find_reader(line, name);
        if (terms_find("fussarea ranges economy repairs resetmsg climate author", name) >= 0)
            return &dialect_smaug;
        bool names_file = next && strcasecmp(line, "#area") == 0 && strcasestr(next, ".are~");
        return names_file || text_equal(name, "mobold") ? &dialect_rom : NULL;
    }
    if (!isdigit((unsigned char)*line))
        return NULL;
    Fields fields;
    fields_split(&fields, line);
    OldDice dice;
    size_t count = 0;
    for (size_t i = 0; i < fields.count; i++)
        count += field_dice(&fields, i, &dice);
    if (fields.count == 4 && fields_count_numbers(&fields) >= 3 && text_equal(fields.text[3], "C"))
        return &dialect_smaug;
    bool has_condition =
        fields.count == 4 && fields_count_numbers(&fields) == 3 && strcmp(fields.text[3], "P") == 0;
    return count == 3 || has_condition ? &dialect_rom : NULL;
}

/* NULL where nothing in it is newer than Merc. */
static const Dialect *dialect_of(const Source *source)
{
    for (size_t i = 0; i < source->lines.count; i++) {
        const Dialect *dialect =
            dialect_shown_by(source_peek(source, i), source_peek(source, i + 1));
        if (dialect)
            return dialect;
    }
    return NULL;
}

static void choose_dialect(Are *are, const Listing *files)
{
    Lexer *lexer = &are->lexer;
    ColourEvidence evidence = {0};
    size_t rom = 0, smaug = 0;
    array_each (name, files) {
        if (!lexer_open(lexer, are->lexer.root, *name, false))
            continue;
        const Dialect *dialect = dialect_of(&lexer->source);
        rom += dialect == &dialect_rom;
        smaug += dialect == &dialect_smaug;
        codes_gather(&evidence, &lexer->source);
        lexer_close(lexer);
    }
    lexer->draft->dialect = smaug > rom ? &dialect_smaug : rom ? &dialect_rom : &dialect_merc;
    lexer->draft->colour = codes_choose(&evidence, smaug > rom ? CODES_SMAUG : CODES_NONE);
}

/* ---- The world ---- */

static Listing find_files(Are *are, const char *source)
{
    static const char *const within[] = {".", "area", "areas"};
    Listing files = {0};
    struct stat status;
    if (stat(source, &status) != 0 || !S_ISREG(status.st_mode)) {
        are->lexer.root = listing_find_root(source, within, COUNT_OF(within), ".are");
        if (!are->lexer.root)
            are->lexer.root = listing_find_root(source, within, COUNT_OF(within), "area.lst");
    } else if ((are->lexer.root = realpath(source, NULL))) {
        char *name = strrchr(are->lexer.root, '/');
        *name++ = '\0';
        if (!text_equal(name, "area.lst")) {
            array_push(&files, draft_take_text(are->lexer.draft, mem_copy_text(name)));
            return files;
        }
    }
    if (are->lexer.root)
        files = listing_read(&are->lexer, are->lexer.root,
                             (ListingPlace){"", "area.lst", ".are", true});
    return files;
}

static void settle_claims(Are *are)
{
    Draft *draft = are->lexer.draft;
    array_each (claim, &are->specials) {
        DraftRecord *mob = draft_find(draft, DRAFT_MOB, claim->mob);
        if (mob)
            tags_add(&mob->mob->specials, claim->name);
        else
            report_fault(&draft->report, "A special procedure is for a mob that does not exist",
                         claim->origin, "mob %" PRId64 ", %s", claim->mob, claim->name);
    }
    array_each (claim, &are->program_files) {
        DraftRecord *mob = draft_find(draft, DRAFT_MOB, claim->mob);
        if (mob)
            programs_add(&are->lexer, mob, claim->origin, "in_file_prog", claim->name, "");
        else
            report_fault(&draft->report, "A file of programs is for a mob that does not exist",
                         claim->origin, "mob %" PRId64 ", %s", claim->mob, claim->name);
    }
    json_t *help = draft->areas.count > 0 ? draft->areas.items[0]->help : NULL;
    for (void *at = json_object_iter(are->stray_help); help && at;
         at = json_object_iter_next(are->stray_help, at)) {
        Buf id = {0};
        buf_add(&id, json_object_iter_key(at));
        while (json_object_get(help, id.data))
            buf_add(&id, "-2");
        json_object_set(help, id.data, json_object_iter_value(at));
        buf_free(&id);
    }
}

static bool read_world(Draft *draft, const char *source)
{
    Are are = {.lexer = {.draft = draft, .report = &draft->report, .dialect = &dialect_merc}};
    Listing files = find_files(&are, source);
    if (!are.lexer.root)
        return false;
    are.lexer.home = home_find(are.lexer.root, "area");
    are.stray_help = json_object();
    choose_dialect(&are, &files);
    array_each (name, &files) {
        if (!lexer_open(&are.lexer, are.lexer.root, *name, true))
            continue;
        const Dialect *own = dialect_of(&are.lexer.source);
        are.lexer.dialect = own ? own : draft->dialect;
        read_file(&are);
        lexer_close(&are.lexer);
    }
    settle_claims(&are);
    const DraftRecord *school = draft_find(draft, DRAFT_ROOM, SCHOOL);
    if (school && draft->dialect != &dialect_smaug)
        draft_set_reset_time(school->area, SCHOOL_RESET_MINUTES);
    if (are.lexer.home) {
        home_read_start(&are.lexer, are.lexer.home, "src/merc.h", "ROOM_VNUM_TEMPLE");
        home_read_start(&are.lexer, are.lexer.home, "src/mud.h", "ROOM_VNUM_TEMPLE");
    }

    array_free(&files);
    array_free(&are.specials);
    array_free(&are.program_files);
    json_decref(are.stray_help);
    lexer_free(&are.lexer);
    return true;
}

const ImportFamily are_family = {
    "For Merc 2, ROM 2.4 and SMAUG, name the folder that holds area.lst, or one .are file.",
    read_world};
