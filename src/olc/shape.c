/* The menu of a region's or a path's vertices. A shape may be no shape while it is being moved
 * about, so it is saved only when the menu is left. */
#include "internal.h"

#include "loam/world/wilds.h"

enum { MOST_VERTICES = 2000 };

static bool is_region(const json_t *editing)
{
    return strcmp(json_text_at(editing, "kind"), region_schema.name) == 0;
}

/* Reads two whole numbers, and returns what follows them; or NULL. */
static const char *read_vertex(const char *text, json_t **vertex)
{
    char *after_x, *end;
    json_int_t x = strtoll(text, &after_x, 10);
    const char *second = after_x + strspn(after_x, ", ");
    json_int_t y = strtoll(second, &end, 10);
    *vertex = after_x > text && end > second ? json_pack("[II]", x, y) : NULL;
    return *vertex ? end + strspn(end, " \n") : NULL;
}

/* NULL unless it is one line or ring of whole numbers. A ring's last vertex is left out. */
static json_t *new_vertices(const char *wkt, bool is_ring)
{
    json_t *vertices = json_array(), *vertex;
    const char *rest = wkt + strcspn(wkt, "(");
    if (!*wkt)
        return vertices;
    rest += strspn(rest, "( ");
    while ((rest = read_vertex(rest, &vertex))) {
        json_array_append_new(vertices, vertex);
        if (*rest != ',')
            break;
        rest++;
    }
    size_t count = json_array_size(vertices);
    if (!rest || rest[strspn(rest, ") \n")] || strcasestr(wkt, "multi")) {
        json_decref(vertices);
        return NULL;
    }
    if (is_ring && count > 1)
        json_array_remove(vertices, count - 1);
    return vertices;
}

static void add_vertex(Buf *out, const json_t *vertex)
{
    buf_format(out, "%lld %lld", json_integer_value(json_array_get(vertex, 0)),
               json_integer_value(json_array_get(vertex, 1)));
}

static void add_wkt(Buf *out, const json_t *editing)
{
    const json_t *vertices = json_object_get(editing, "vertices");
    size_t count = json_array_size(vertices);
    bool is_ring = is_region(editing) && count > 1;
    for (size_t i = 0; i < count + is_ring; i++) {
        buf_add(out, i                    ? ", "
                     : is_ring            ? "POLYGON(("
                     : is_region(editing) ? "POINT("
                                          : "LINESTRING(");
        add_vertex(out, json_array_get(vertices, i % count));
    }
    buf_add(out, is_ring ? "))" : count ? ")" : "");
}

static Outcome show(Call *call, json_t *editing)
{
    const json_t *vertices = json_object_get(editing, "vertices");
    size_t at = (size_t)json_int_at(editing, "vertex");
    Buf *out = reply_begin(call);
    buf_format(out, "-- The shape of %s\n", json_text_at(editing, "key"));
    if (json_array_size(vertices)) {
        buf_format(out, "Vertex %zu of %zu: ", at + 1, json_array_size(vertices));
        add_vertex(out, json_array_get(vertices, at));
    } else {
        buf_add(out, "It has no vertex yet.");
    }
    buf_add(out, "\na X Y) adds one after it, and e X Y) moves it; \"here\" does for X Y\n"
                 "n) next    p) previous    x) deletes it    d) displays the shape\n"
                 "t) edits it as text    q) saves and leaves    /a) abandons");
    editing_set(call, json_incref(editing));
    return reply_send(call);
}

Outcome shape_open(Call *call, json_t *editing, const char *wkt)
{
    json_t *vertices = new_vertices(wkt, is_region(editing));
    if (!vertices)
        return text_open(call, editing, wkt);
    json_object_update_new(editing, json_pack("{so si}", "vertices", vertices, "vertex", 0));
    Outcome outcome = show(call, editing);
    json_decref(editing);
    return outcome;
}

static Outcome place_vertex(Call *call, json_t *editing, bool adds, const char *typed)
{
    json_t *vertices = json_object_get(editing, "vertices"), *vertex = NULL;
    size_t count = json_array_size(vertices), at = (size_t)json_int_at(editing, "vertex");
    Spot here = world_spot_of(call->world, call->room);
    if (count >= MOST_VERTICES && adds)
        return refuse(call, "This menu takes at most %d vertices.", MOST_VERTICES);
    if (text_equal(typed, "here") && here.land)
        vertex = json_pack("[ii]", here.x, here.y);
    else if (!read_vertex(typed, &vertex))
        return refuse(call, "Give it two whole numbers, or \"here\" in a wilderness.");
    at += adds && count;
    if (adds || !count)
        json_array_insert_new(vertices, at, vertex);
    else
        json_array_set_new(vertices, at, vertex);
    json_object_set_new(editing, "vertex", json_integer((json_int_t)at));
    return show(call, editing);
}

static Outcome use_wkt(Call *call, json_t *editing, char choice)
{
    Buf wkt = {0};
    add_wkt(&wkt, editing);
    if (choice == 't')
        json_object_del(editing, "vertices");
    Outcome outcome = choice == 'q' ? editing_answer(call, editing, buf_text(&wkt), true)
                      : choice == 't'
                          ? text_open(call, json_incref(editing), buf_text(&wkt))
                          : reply(call, "%s", wkt.length ? wkt.data : "It has no vertex yet.");
    buf_free(&wkt);
    return outcome;
}

Outcome shape_take_line(Call *call, json_t *editing, const char *line)
{
    char word[WORD_ROOM];
    json_t *vertices = json_object_get(editing, "vertices");
    json_int_t count = (json_int_t)json_array_size(vertices), at = json_int_at(editing, "vertex");
    if (!text_next_word(&line, word, sizeof word))
        return show(call, editing);
    if (text_equal(word, "/a"))
        return editing_close_field(call, editing);
    char choice = (char)(word[1] ? ' ' : word[0] | ' ');
    if (choice == 'a' || choice == 'e')
        return place_vertex(call, editing, choice == 'a', line);
    if (strchr("qtd", choice))
        return use_wkt(call, editing, choice);
    if (!strchr("npx", choice))
        return PASSED;
    if (choice == 'x' && count)
        count -= json_array_remove(vertices, (size_t)at) == 0;
    at += choice == 'n' ? 1 : choice == 'p' ? count - 1 : 0;
    json_object_set_new(editing, "vertex", json_integer(count ? at % count : 0));
    return show(call, editing);
}
