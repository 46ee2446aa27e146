/* Glyphs, colours and phrases: an area's own, over the stock ones. */
#include "internal.h"

#include "loam/base/text.h"

#include <stdio.h>

const char *const ground_word_members[GROUND_WORD_SORTS] = {"description", "details", "afar"};

static const char *text_or(Value look, const char *member, const char *stock)
{
    Value own = value_member(look, member);
    return own.type == VALUE_TEXT ? value_as_text(own) : stock;
}

static bool is_colour(const char *text)
{
    return *text == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdef") == 6;
}

static uint32_t colour_or(Value look, uint32_t stock)
{
    const char *own = text_or(look, "colour", "");
    return is_colour(own) ? (uint32_t)strtoul(own + 1, NULL, 16) : stock;
}

/* Whether it is exactly so many characters, of one column each. */
static bool are_glyphs(const char *text, int count, bool ascii)
{
    for (size_t left = strlen(text); left > 0; count--) {
        int32_t character;
        size_t length = text_decode(text, left, &character);
        if (text_character_width(character) != 1 || (ascii && length > 1))
            return false;
        text += length, left -= length;
    }
    return count == 0;
}

static void read_glyphs(Glyph *glyphs, int count, Value look, const char *stock,
                        const char *stock_ascii)
{
    const char *text = text_or(look, count == 1 ? "glyph" : "glyphs", "");
    const char *ascii = text_or(look, "ascii", text);
    text = are_glyphs(text, count, false) ? text : stock;
    ascii = are_glyphs(ascii, count, true) ? ascii : stock_ascii;
    for (int i = 0; i < count && *text; i++) {
        int32_t character;
        size_t length = text_decode(text, strlen(text), &character);
        memcpy(glyphs[i].character, text, length);
        glyphs[i].ascii = ascii[i];
        text += length;
    }
}

static void dress(Glyph *glyph, uint32_t colour, const char *label)
{
    snprintf(glyph->sgr, sizeof glyph->sgr, "\033[38;2;%u;%u;%um", colour >> 16 & 255,
             colour >> 8 & 255, colour & 255);
    glyph->label = label;
}

static void read_ground(GroundLook *look, Ground ground, Value own)
{
    const GroundType *type = &ground_types[ground];
    Value cover = value_member(own, "cover");
    look->title = value_new_text(text_or(own, "name", type->title));
    look->word = value_new_text(ground_names[ground]);
    look->colour = colour_or(own, type->colour);
    look->cover = cover.type == VALUE_INT ? (int)cover.integer : type->cover;
    read_glyphs(&look->glyph, 1, own, type->glyph, type->ascii);
    dress(&look->glyph, look->colour, type->label);
    for (int sort = 0; sort < GROUND_WORD_SORTS; sort++)
        phrases_read(&look->words[sort],
                     text_or(own, ground_word_members[sort], ground_words[ground][sort]), NULL);
}

static void read_path(PathLook *look, const PathType *type, Value own)
{
    char *title = mem_format("The %s", type->label);
    look->title = value_new_text(title);
    free(title);
    look->colour = colour_or(own, type->colour);
    read_glyphs(look->glyphs, JOIN_PATTERNS, own, type->glyphs, type->ascii);
    for (int joins = 0; joins < JOIN_PATTERNS; joins++)
        dress(&look->glyphs[joins], look->colour, type->label);
    phrases_read(&look->on, text_or(own, "description", type->on), NULL);
    phrases_read(&look->afar, text_or(own, "afar", type->afar), NULL);
}

Looks *looks_new(const Template *wilderness)
{
    Looks *looks = mem_new(sizeof *looks);
    looks->terrains = value_retain(template_get(wilderness, F_TERRAIN_LOOKS));
    looks->paths = value_retain(template_get(wilderness, F_PATH_LOOKS));
    for (Ground ground = 0; ground < GROUND_COUNT; ground++)
        read_ground(&looks->grounds[ground], ground,
                    value_member(looks->terrains, ground_names[ground]));
    for (int i = 0; path_types[i].name; i++)
        read_path(&looks->path_looks[i], &path_types[i],
                  value_member(looks->paths, path_types[i].name));
    for (int sort = 0; sort < COMMON_WORD_SORTS; sort++)
        phrases_read(&looks->words[sort], common_words[sort], NULL);
    return looks;
}

void looks_free(Looks *looks)
{
    if (!looks)
        return;
    for (GroundLook *look = looks->grounds; look < looks->grounds + GROUND_COUNT; look++) {
        value_release(look->title);
        value_release(look->word);
        for (int sort = 0; sort < GROUND_WORD_SORTS; sort++)
            array_free(&look->words[sort]);
    }
    for (PathLook *look = looks->path_looks; look < looks->path_looks + MOST_PATH_TYPES; look++) {
        value_release(look->title);
        array_free(&look->on);
        array_free(&look->afar);
    }
    for (int sort = 0; sort < COMMON_WORD_SORTS; sort++)
        array_free(&looks->words[sort]);
    value_release(looks->terrains);
    value_release(looks->paths);
    free(looks);
}

void check_phrases(const char *text, const char *field, Complaints *complaints)
{
    Phrases phrases = {0};
    Buf why = {0};
    if (!phrases_read(&phrases, text, &why))
        complain(complaints, true, field, "%s", why.data);
    buf_free(&why);
    array_free(&phrases);
}

static void check_member(const char *name, const char *text, int glyphs, const char *path,
                         Complaints *complaints)
{
    bool ascii = strcmp(name, "ascii") == 0;
    if ((ascii || text_begins(name, "glyph")) && !are_glyphs(text, glyphs, ascii))
        complain(complaints, true, path, "must be %d %scharacter%s, one column wide", glyphs,
                 ascii ? "ASCII " : "", glyphs > 1 ? "s" : "");
    if (strcmp(name, "colour") == 0 && !is_colour(text))
        complain(complaints, true, path, "must be a colour such as #40a0ff");
    for (int sort = 0; sort < GROUND_WORD_SORTS; sort++)
        if (strcmp(name, ground_word_members[sort]) == 0)
            check_phrases(text, path, complaints);
}

static void check_all(Value looks, const char *field, const char *const *names, int glyphs,
                      Complaints *complaints)
{
    Buf path = {0}, allowed = {0};
    field_describe(&(FieldSpec){.type = FIELD_WORD, .choices = names}, &allowed);
    for (size_t i = 0; i < value_count(looks); i++) {
        buf_clear(&path);
        buf_format(&path, "%s.%s", field, value_key_at(looks, i));
        if (choice_index(names, value_key_at(looks, i)) < 0)
            complain(complaints, true, path.data, "its name must be %s", allowed.data);
        Value look = value_at(looks, i);
        for (size_t member = 0, length = path.length; member < value_count(look); member++) {
            buf_set_length(&path, length);
            buf_format(&path, ".%s", value_key_at(look, member));
            check_member(value_key_at(look, member), value_as_text(value_at(look, member)), glyphs,
                         path.data, complaints);
        }
    }
    buf_free(&path);
    buf_free(&allowed);
}

void looks_check(const Template *wilderness, Complaints *complaints)
{
    check_all(template_get(wilderness, F_TERRAIN_LOOKS), "terrains", ground_names, 1, complaints);
    check_all(template_get(wilderness, F_PATH_LOOKS), "path_types", path_type_names, JOIN_PATTERNS,
              complaints);
}
