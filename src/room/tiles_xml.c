/* The XML files of a map, each as a tree of elements. */
#include "tiles_reader.h"

#include "loam/base/text.h"

#include <expat.h>
#include <math.h>

enum {
    MOST_FILES = 4096,
    MOST_ELEMENTS = 4000000,
    DEEPEST_ELEMENT = 64,
    LARGEST_FILE = 1 << 30,
    LARGEST_NUMBER = 1000000000,
};

typedef struct {
    char *path;
    const Element *root; /* NULL if it could not be read. */
} MapFile;

typedef struct {
    MapReader *reader;
    const char *path;
    XML_Parser parser;
    Element *root, *open;
    int depth, unkept_depth;
    Buf words;
    const char *refusal;
} Parse;

PRINTF_LIKE(4, 0)
static void report(MapReader *reader, bool is_error, const Element *at, const char *format,
                   va_list args)
{
    Buf text = {0};
    buf_format(&text, "%s:%lu: ", at->file, at->line);
    buf_vformat(&text, format, args);
    (is_error ? faults_error : faults_warning)(reader->faults, "%s", buf_text(&text));
    reader->failed |= is_error;
    buf_free(&text);
}

bool tiles_fail(MapReader *reader, const Element *at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report(reader, true, at, format, args);
    va_end(args);
    return false;
}

void tiles_warn(MapReader *reader, const Element *at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report(reader, false, at, format, args);
    va_end(args);
}

static void refuse(Parse *parse, const char *refusal)
{
    parse->refusal = refusal;
    XML_StopParser(parse->parser, XML_FALSE);
}

static bool is_layer_tile(const Element *parent, const char *name)
{
    return parent && strcmp(name, "tile") == 0 &&
           (element_is(parent, "data") || element_is(parent, "chunk"));
}

static void add_layer_tile(Buf *csv, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0)
        attributes += 2;
    buf_add(csv, *attributes ? attributes[1] : "0");
    buf_add_char(csv, ',');
}

static void add_element(Parse *parse, const char *name, const char **attributes)
{
    Buf *words = &parse->words;
    buf_clear(words);
    buf_add_bytes(words, name, strlen(name) + 1);
    for (; *attributes; attributes++)
        buf_add_bytes(words, *attributes, strlen(*attributes) + 1);

    Element *element = mem_new(sizeof *element + words->length + 1), *parent = parse->open;
    memcpy(element->name, words->data, words->length);
    element->file = parse->path;
    element->line = XML_GetCurrentLineNumber(parse->parser);
    element->parent = parent;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    } else {
        parse->root = element;
    }
    parse->open = element;
    array_push(&parse->reader->elements, element);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Parse *parse = context;
    if (++parse->depth > DEEPEST_ELEMENT) {
        refuse(parse, "elements are nested more than 64 deep");
    } else if (parse->reader->elements.count == MOST_ELEMENTS) {
        refuse(parse, "the map and its files have more than 4,000,000 elements");
    } else if (is_layer_tile(parse->open, name) || parse->unkept_depth) {
        if (parse->unkept_depth++ == 0)
            add_layer_tile(&parse->open->text, attributes);
    } else {
        add_element(parse, name, attributes);
    }
}

static void on_end(void *context, const char *name)
{
    (void)name;
    Parse *parse = context;
    parse->depth--;
    if (parse->unkept_depth)
        parse->unkept_depth--;
    else if (!parse->refusal) /* Expat ends an empty element even after it is stopped. */
        parse->open = parse->open->parent;
}

static void on_text(void *context, const char *text, int length)
{
    Element *open = ((Parse *)context)->open;
    if (element_is(open, "data") || element_is(open, "chunk"))
        buf_add_bytes(&open->text, text, (size_t)length);
}

/* Expat never loads the DTD that older maps name, so only an inner one could define an entity. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_definitions)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions)
        refuse(context, "a DOCTYPE may not define entities or anything else; remove its [...]");
}

static const Element *parse_file(MapReader *reader, const char *path, const Buf *bytes)
{
    Element place = {.file = path, .line = 1};
    const char *start = buf_text(bytes) + text_bom_length(buf_text(bytes));
    if (start[strspn(start, " \t\r\n")] == '{') {
        tiles_fail(reader, &place,
                   "Tiled's JSON format is not supported; save it as XML (.tmx, .tsx or .tx)");
        return NULL;
    }
    if (bytes->length > LARGEST_FILE) {
        tiles_fail(reader, &place, "the file is larger than 1 GB; compress its layers");
        return NULL;
    }

    Parse parse = {.reader = reader, .path = path, .parser = XML_ParserCreate(NULL)};
    if (!parse.parser)
        abort();
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    if (XML_Parse(parse.parser, buf_text(bytes), (int)bytes->length, true) != XML_STATUS_OK) {
        place.line = XML_GetCurrentLineNumber(parse.parser);
        if (parse.refusal)
            tiles_fail(reader, &place, "%s", parse.refusal);
        else
            tiles_fail(reader, &place, "this is not well-formed XML: %s",
                       XML_ErrorString(XML_GetErrorCode(parse.parser)));
        parse.root = NULL;
    }
    XML_ParserFree(parse.parser);
    buf_free(&parse.words);
    return parse.root;
}

/* Adds the steps of a path, where ".." takes back the step before it, if there is one. */
static void add_steps(Buf *out, const char *path, const char *end)
{
    for (size_t length; path < end; path += length + 1) {
        length = strcspn(path, "/");
        const char *text = buf_text(out), *slash = strrchr(text, '/');
        if (length == 0 || (length == 1 && *path == '.'))
            continue;
        if (length == 2 && strncmp(path, "..", 2) == 0 && *text &&
            strcmp(slash ? slash + 1 : text, "..") != 0) {
            buf_set_length(out, slash ? (size_t)(slash - text) : 0);
            continue;
        }
        if (*text)
            buf_add_char(out, '/');
        buf_add_bytes(out, path, length);
    }
}

char *tiles_new_path(const Element *referrer, const char *path)
{
    if (!referrer || *path == '/')
        return mem_copy_text(path);
    Buf steps = {0};
    const char *file = referrer->file, *slash = strrchr(file, '/');
    add_steps(&steps, file, slash ? slash : file);
    add_steps(&steps, path, path + strlen(path));
    char *joined = mem_format("%s%s", *file == '/' ? "/" : "", buf_text(&steps));
    buf_free(&steps);
    return joined;
}

static const Element *load_file(MapReader *reader, const Element *referrer, const char *path,
                                const char *kind)
{
    Buf bytes = {0}, error = {0};
    const Element *root = NULL;
    if (reader->read(reader->context, path, &bytes, &error))
        root = parse_file(reader, path, &bytes);
    else
        tiles_fail(reader, referrer ? referrer : &(Element){.file = path, .line = 1},
                   "the %s \"%s\" cannot be read: %s", kind, path, buf_text(&error));
    buf_free(&bytes);
    buf_free(&error);
    return root;
}

const Element *tiles_open(MapReader *reader, const Element *referrer, const char *path,
                          const char *kind)
{
    char *joined = tiles_new_path(referrer, path);
    MapFile *file = map_get(&reader->files, joined);
    if (file) {
        free(joined);
    } else {
        file = mem_new(sizeof *file);
        file->path = joined;
        map_put(&reader->files, joined, file);
        if (reader->files.count <= MOST_FILES)
            file->root = load_file(reader, referrer, joined, kind);
        else if (reader->files.count == MOST_FILES + 1)
            tiles_fail(reader, reader->root, "the map uses more than %d files", MOST_FILES);
    }
    if (file->root && !element_is(file->root, kind)) {
        tiles_fail(reader, file->root, "this is not a Tiled %s: it begins with <%s>, not <%s>",
                   kind, file->root->name, kind);
        file->root = NULL;
    }
    return file->root;
}

void tiles_close_files(MapReader *reader)
{
    array_each (element, &reader->elements) {
        buf_free(&(*element)->text);
        free(*element);
    }
    array_free(&reader->elements);
    map_each (entry, &reader->files) {
        MapFile *file = entry->value;
        free(file->path);
        free(file);
    }
    map_free(&reader->files);
}

const Element *tiles_child(const Element *element, const char *name)
{
    for (const Element *child = element->first; child; child = child->next)
        if (element_is(child, name))
            return child;
    return NULL;
}

static const char *next_word(const char *word)
{
    return word + strlen(word) + 1;
}

const char *tiles_text(const Element *element, const char *name)
{
    for (const char *key = next_word(element->name); *key; key = next_word(next_word(key)))
        if (strcmp(key, name) == 0)
            return next_word(key);
    return "";
}

bool tiles_int(MapReader *reader, const Element *element, const char *name, int64_t least,
               int64_t most, int64_t *number)
{
    const char *text = tiles_text(element, name);
    int64_t read = *number;
    if ((*text && !text_to_int(text, &read)) || read < least || read > most)
        return tiles_fail(reader, element,
                          "%s= of <%s> must be a whole number from %lld to %lld, not \"%.40s\"",
                          name, element->name, (long long)least, (long long)most, text);
    *number = read;
    return true;
}

bool tiles_real(MapReader *reader, const Element *element, const char *name, double *number)
{
    const char *text = tiles_text(element, name);
    if (!*text)
        return true;
    char *end;
    double read = strtod(text, &end);
    if (*end || !(fabs(read) <= LARGEST_NUMBER))
        return tiles_fail(reader, element,
                          "%s= of <%s> must be a number from -%d to %d, not \"%.40s\"", name,
                          element->name, LARGEST_NUMBER, LARGEST_NUMBER, text);
    *number = read;
    return true;
}
