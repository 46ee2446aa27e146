/* What CircleMUD keeps outside lib/world: its help, and in its source its special procedures. */
#include "circle.h"
#include "home.h"
#include "listing.h"

/* An entry is a line of keywords, its text, and `#` with the level that may read it. */
static void read_help_entry(Lexer *lexer, DraftArea *area)
{
    const char *keywords = lexer_take_line(lexer), *line;
    Origin origin = lexer_origin(lexer);
    Buf *text = &lexer->texts[0];
    buf_clear(text);
    while ((line = source_peek(&lexer->source, 0)) && *lexer_take_line(lexer) != '#') {
        lexer_add_markup(lexer, text, line, strlen(line));
        buf_add_char(text, '\n');
    }
    draft_add_help(lexer->draft, origin, area, keywords, buf_text(text),
                   line && strtoll(line + 1, NULL, 10) >= lexer->dialect->staff_level);
}

static void read_help(Lexer *lexer, const char *home)
{
    Listing files =
        listing_read(lexer, home, (ListingPlace){"lib/text/help", "index", ".hlp", false});
    array_each (name, &files) {
        if (!lexer_open(lexer, home, *name, true))
            continue;
        for (const char *line; (line = lexer_peek_any(lexer)) && *line != '$';)
            read_help_entry(lexer, lexer->draft->areas.items[0]);
        lexer_close(lexer);
    }
    array_free(&files);
}

/* ASSIGNMOB(3060, cityguard); */
static void read_assignment(Lexer *lexer, const char *line)
{
    static const char *const macros[DRAFT_KINDS] = {"ASSIGNROOM(", "ASSIGNOBJ(", "ASSIGNMOB("};
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++) {
        if (strncmp(line, macros[kind], strlen(macros[kind])) != 0)
            continue;
        char *name;
        DraftRecord *record =
            draft_find(lexer->draft, kind, strtoll(line + strlen(macros[kind]), &name, 10));
        name += strspn(name, ", \t");
        name[strcspn(name, ") \t")] = '\0';
        if (record)
            tags_add(record->mob ? &record->mob->specials : &record->flags, name);
    }
}

static bool read_specials(Lexer *lexer, const char *home)
{
    if (!lexer_open(lexer, home, "src/spec_assign.c", false))
        return false;
    while (lexer_peek_any(lexer))
        read_assignment(lexer, lexer_take_line(lexer));
    lexer_close(lexer);
    return true;
}

/* Without the source, a mob's flag says that it has a procedure, and its keywords suggest which.
 * tbaMUD's guards have a trigger instead, which asks for an alignment and is not translated. */
static void guess_special(DraftRecord *mob, bool is_flagged)
{
    static const char by_keyword[] =
        "cityguard=cityguard peacekeeper=cityguard janitor=janitor fido=fido snake=snake "
        "thief=thief mage=magic_user wizard=magic_user sorcerer=magic_user guildmaster=guild "
        "postmaster=postmaster";
    json_t *keywords = json_object_get(mob->fields, "keywords");
    char name[WORD_SIZE];
    for (size_t i = 0; i < json_array_size(keywords) && !mob->mob->specials.length; i++)
        if (terms_translate(by_keyword, json_string_value(json_array_get(keywords, i)), name) &&
            (mob->attachments.count > 0 ? strcmp(name, "cityguard") == 0 : is_flagged))
            tags_add(&mob->mob->specials, name);
}

void circle_read_home(Circle *circle)
{
    Lexer *lexer = &circle->lexer;
    const char *home = lexer->home;
    if (home) {
        read_help(lexer, home);
        home_read_start(lexer, home, "lib/etc/config", "mortal_start_room");
        home_read_start(lexer, home, "src/config.c", " mortal_start_room");
    }
    bool has_source = home && read_specials(lexer, home);
    map_each (entry, &lexer->draft->records[DRAFT_MOB]) {
        DraftRecord *mob = entry->value;
        guess_special(mob, !has_source && tags_has(&mob->flags, "special"));
    }
}
