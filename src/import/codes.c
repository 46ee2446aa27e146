#include "codes.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <utf8proc.h>

enum { TAB_STOP = 8, LONGEST_CODE = 24 };

typedef struct {
    const char *mark;
    const char *ending;  /* The code that ends a colour, */
    size_t enough;       /* and how many of it show that a world has these codes. */
    const char *letters; /* Each is followed by its tag; `-` has none, and `=` is before text. */
} Scheme;

#define SIX_COLOURS                                                                                \
    " rred Rbright-red ggreen Gbright-green yyellow Ybright-yellow bblue Bbright-blue ccyan "      \
    "Cbright-cyan mmagenta Mbright-magenta wwhite Wbright-white"

static const Scheme schemes[CODES_KINDS] = {
    [CODES_AT] = {"@", "@n", 20,
                  SIX_COLOURS " n/ _underline +bold =reverse dblack Dbright-black a#00875f "
                              "A#00ffaf o#ff8700 O#ffaf00 p#af005f P#ff005f 1cyan 2bright-cyan "
                              "3bright-white -- (- )- *=@ @=@"},
    [CODES_BRACE] = {"{", "{x", 1,
                     SIX_COLOURS " x/ X/ dblack Dbright-black 0black 1red 2green 3yellow 4blue "
                                 "5magenta 6cyan 7white 8bright-black *- /=\n -=~ {={"},
    [CODES_SMAUG] = {"&", "&w", 10,
                     " xblack rred ggreen Oyellow bblue pmagenta ccyan wwhite zbright-black "
                     "Rbright-red Gbright-green Ybright-yellow Bbright-blue Pbright-magenta "
                     "Cbright-cyan Wbright-white d/ D/ uunderline Uunderline iitalic Iitalic "
                     "vreverse Vreverse &=&"},
    [CODES_AMPERSAND] = {"&", "&n", 5,
                         SIX_COLOURS " n/ N/ 0/ kblack Kbright-black uunderline f- &=&"},
    [CODES_SLASH] = {"/c", "/c0", 5, SIX_COLOURS " 0/ lblack Lbright-black uunderline f-"},
    [CODES_BACKTICK] = {"`", "`w", 10, SIX_COLOURS " 0/ x/ kblack Kbright-black `/"},
    [CODES_HASH] = {"#", "#n", 10,
                    " n/ 0bright-black rred Rbright-red ggreen Gbright-green oyellow "
                    "ybright-yellow lblue Lbright-blue pmagenta Pbright-magenta ccyan Cbright-cyan "
                    "1bright-red 2bright-green 3bright-yellow 4bright-blue 5bright-magenta "
                    "6bright-cyan 7bright-white wbright-white #=#"},
    [CODES_DOUBLE_AT] = {"@@", "@@N", 5,
                         " N/ kblack dbright-black Rred ebright-red Ggreen rbright-green byellow "
                         "ybright-yellow Bblue lbright-blue mmagenta pbright-magenta ccyan "
                         "abright-cyan gwhite Wbright-white f- ireverse"},
};

void codes_gather(ColourEvidence *evidence, const Source *source)
{
    array_each (line, &source->lines) {
        if (!strpbrk(*line, "@{&/`#"))
            continue;
        for (CodeKind kind = CODES_NONE + 1; kind < CODES_KINDS; kind++)
            evidence->seen[kind] += strstr(*line, schemes[kind].ending) != NULL;
    }
}

ColourCodes codes_choose(const ColourEvidence *evidence, CodeKind usual)
{
    ColourCodes codes = 0;
    for (CodeKind kind = CODES_NONE + 1; kind < CODES_KINDS; kind++)
        if (kind == usual || evidence->seen[kind] >= schemes[kind].enough)
            codes |= 1U << kind;
    /* Two kinds have &w, for white, and only one of them &n. */
    if (usual == CODES_SMAUG)
        codes &= ~(1U << CODES_AMPERSAND);
    return codes & 1U << CODES_AMPERSAND ? codes & ~(1U << CODES_SMAUG) : codes;
}

/* Text gathers in `plain` until a tag comes, so that no two pieces of it join into a tag. */
typedef struct {
    Buf *out;
    Buf plain;
    bool is_whole;
} Markup;

static void flush(Markup *markup)
{
    Buf clean = {0};
    text_add_clean(&clean, buf_text(&markup->plain), markup->plain.length);
    markup_escape(markup->out, buf_text(&clean));
    buf_free(&clean);
    buf_clear(&markup->plain);
}

/* Reads tbaMUD's `[f530]`, `[b002]` or `[u9829/heart]`, and returns its length, or 0. */
static size_t read_bracket(Markup *markup, const char *code, size_t length)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    const char *end = memchr(code, ']', length < LONGEST_CODE ? length : LONGEST_CODE);
    if (!end)
        return 0;
    int kind = tolower((unsigned char)code[1]);
    if ((kind == 'f' || kind == 'b') && end == code + 5 && strspn(code + 2, "012345") == 3) {
        flush(markup);
        buf_format(markup->out, "<%s#%02x%02x%02x>", kind == 'b' ? "on-" : "",
                   levels[code[2] - '0'], levels[code[3] - '0'], levels[code[4] - '0']);
    } else if (kind == 'u' && isdigit((unsigned char)code[2])) {
        uint8_t bytes[4];
        int32_t character = (int32_t)min_int(strtoll(code + 2, NULL, 10), INT32_MAX);
        buf_add_bytes(&markup->plain, bytes, (size_t)utf8proc_encode_char(character, bytes));
    } else {
        return 0;
    }
    return (size_t)(end - code) + 1;
}

static const char *find_tag(const Scheme *scheme, char letter, int *length)
{
    const char *entry = strstr(scheme->letters, (char[]){' ', letter, '\0'});
    if (entry)
        *length = (int)strcspn(entry + 2, " ");
    return entry ? entry + 2 : NULL;
}

static bool read_letter(Markup *markup, const Scheme *scheme, char letter)
{
    int length;
    const char *tag = find_tag(scheme, letter, &length);
    if (!tag)
        return false;
    if (*tag == '-') {
        markup->is_whole = false;
    } else if (*tag == '=' && tag[1] != '\n') {
        buf_add_char(&markup->plain, tag[1]);
    } else {
        flush(markup);
        if (*tag == '=')
            buf_add_char(markup->out, '\n');
        else
            buf_format(markup->out, "<%.*s>", length, tag);
    }
    return true;
}

/* SMAUG's backgrounds have the letters of its eight dark colours. */
static bool read_background(Markup *markup, char letter)
{
    int length;
    const char *tag =
        strchr("xrgObpcw", letter) ? find_tag(&schemes[CODES_SMAUG], letter, &length) : NULL;
    if (tag) {
        flush(markup);
        buf_format(markup->out, "<on-%.*s>", length, tag);
    }
    return tag != NULL;
}

/* Returns the length of the code that the text begins with, or 0. */
static size_t read_code(Markup *markup, CodeKind kind, const char *text, size_t length)
{
    const Scheme *scheme = &schemes[kind];
    if (kind == CODES_SMAUG && *text == '^')
        return length > 1 && read_background(markup, text[1]) ? 2 : 0;
    /* tbaMUD holds its codes with tabs, and some were saved so. */
    bool is_tab = kind == CODES_AT && *text == '\t' && length > 1 && text[1] != '@';
    size_t mark = strlen(scheme->mark);
    if (length <= mark || (!is_tab && strncmp(text, scheme->mark, mark) != 0))
        return 0;
    if (kind == CODES_AT && text[mark] == '[') {
        size_t used = read_bracket(markup, text + mark, length - mark);
        return used ? mark + used : 0;
    }
    return read_letter(markup, scheme, text[mark]) ? mark + 1 : 0;
}

static size_t read_any_code(Markup *markup, ColourCodes codes, const char *text, size_t length)
{
    size_t used = 0;
    for (CodeKind kind = CODES_KINDS - 1; !used && kind > CODES_NONE; kind--)
        used = codes >> kind & 1 ? read_code(markup, kind, text, length) : 0;
    return used;
}

bool codes_add_markup(ColourCodes codes, Buf *out, const char *line, size_t length)
{
    Markup markup = {.out = out, .is_whole = !memchr(line, '\033', length)};
    for (size_t at = 0, used; at < length; at += used) {
        used = strcspn(line + at, "\t^@{&/`#");
        if (used > 0) {
            buf_add_bytes(&markup.plain, line + at, used < length - at ? used : length - at);
        } else if (!(used = read_any_code(&markup, codes, line + at, length - at))) {
            used = 1;
            if (line[at] == '\t')
                buf_format(&markup.plain, "%*s", (int)(TAB_STOP - markup.plain.length % TAB_STOP),
                           "");
            else
                buf_add_char(&markup.plain, line[at]);
        }
    }
    flush(&markup);
    buf_free(&markup.plain);
    return markup.is_whole;
}
