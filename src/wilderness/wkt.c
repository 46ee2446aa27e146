/* Well-known text, read and checked by GEOS. */
#include "loam/wilderness/shape.h"

#include "loam/base/text.h"

#include <dlfcn.h>
#include <pthread.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

/* GEOS and the C++ library take 2.7 MB of memory just by being linked. So they are loaded for the
 * first shape, which a world of rooms never has. */
#ifndef GEOS_LIBRARY
#define GEOS_LIBRARY "libgeos_c.so.1"
#endif

// clang-format off
#define GEOS_CALLS(CALL)                                                                           \
    CALL(GEOS_init_r) CALL(GEOS_finish_r) CALL(GEOSContext_setErrorMessageHandler_r)               \
    CALL(GEOSFree_r) CALL(GEOSWKTReader_create_r) CALL(GEOSWKTReader_read_r)                       \
    CALL(GEOSWKTReader_destroy_r) CALL(GEOSGeom_destroy_r) CALL(GEOSGeomTypeId_r)                  \
    CALL(GEOSisEmpty_r) CALL(GEOSisValidDetail_r) CALL(GEOSGetNumGeometries_r)                     \
    CALL(GEOSGetGeometryN_r) CALL(GEOSGetExteriorRing_r) CALL(GEOSGetNumInteriorRings_r)           \
    CALL(GEOSGetInteriorRingN_r) CALL(GEOSGeom_getCoordSeq_r) CALL(GEOSCoordSeq_getSize_r)         \
    CALL(GEOSCoordSeq_getXY_r)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be bracketed
#define DECLARE(name) __typeof__(name) *name;
#define RESOLVE(name) found = found && (*(void **)&geos.name = dlsym(library, #name)) != NULL;

/* Written once, as a linker would have. */
static struct {
    GEOS_CALLS(DECLARE)
    char *failure;
} geos;

static void load_geos(void)
{
    void *library = dlopen(GEOS_LIBRARY, RTLD_NOW);
    bool found = library != NULL;
    GEOS_CALLS(RESOLVE)
    if (!found)
        geos.failure = mem_copy_text(dlerror());
}

typedef struct {
    GEOSContextHandle_t context;
    Shape *shape;
    ShapeSort sort;
    Buf *why;
    Buf complaint; /* GEOS's last. */
} Reader;

static const char *example(ShapeSort sort)
{
    return sort == SHAPE_AREA ? "POLYGON((0 0, 9 0, 9 9, 0 0))" : "LINESTRING(0 0, 9 0)";
}

static bool refuse_text(Buf *why, ShapeSort sort, const char *cause)
{
    return buf_fail(why, "is broken WKT: %s. Write it like %s", cause, example(sort));
}

/* GEOS ignores what follows a shape, and recurses for each bracket. */
static const char *fault_in_brackets(const char *wkt)
{
    enum { DEEPEST = 3 };
    for (int depth = 0; *wkt; wkt++) {
        depth += (*wkt == '(') - (*wkt == ')');
        if (depth > DEEPEST)
            return "it has brackets more than three deep";
        if (*wkt == ')' && depth <= 0)
            return wkt[1 + strspn(wkt + 1, " \n")] ? "there is more after its last bracket" : NULL;
        if (!wkt[1] && depth > 0)
            return "a bracket is never closed";
    }
    return NULL;
}

static void hear(const char *message, void *context)
{
    Reader *reader = context;
    const char *cause = strstr(message, "Exception: ");
    cause = cause ? cause + strlen("Exception: ") : message;
    buf_clear(&reader->complaint);
    if (strstr(cause, "closed linestring"))
        cause = "a ring is not closed; it must end with its first corner";
    text_add_clean(&reader->complaint, cause, strnlen(cause, 200));
}

static int32_t nearest(double value)
{
    return (int32_t)(value < 0 ? value - 0.5 : value + 0.5);
}

/* A ring, a line or a point. Only a ring's corners may lie between tiles. */
static bool add_corners(Reader *reader, const GEOSGeometry *geometry, bool is_ring)
{
    const GEOSCoordSequence *corners = geos.GEOSGeom_getCoordSeq_r(reader->context, geometry);
    unsigned count = 0;
    geos.GEOSCoordSeq_getSize_r(reader->context, corners, &count);
    Corner last = {0};
    for (unsigned i = 0; i < count; i++) {
        double x, y;
        geos.GEOSCoordSeq_getXY_r(reader->context, corners, i, &x, &y);
        if (!(x >= -FARTHEST_CORNER && x <= FARTHEST_CORNER && y >= -FARTHEST_CORNER &&
              y <= FARTHEST_CORNER))
            return buf_fail(reader->why, "has a corner at %g %g; none may be beyond %d", x, y,
                            FARTHEST_CORNER);
        Corner corner = is_ring ? (Corner){nearest(x * TILE_PARTS), nearest(y * TILE_PARTS)}
                                : (Corner){nearest(x) * TILE_PARTS, nearest(y) * TILE_PARTS};
        if (i > 0 || count == 1)
            array_push(&reader->shape->edges, (Edge){i > 0 ? last : corner, corner});
        last = corner;
    }
    return true;
}

static bool add_part(Reader *reader, const GEOSGeometry *part)
{
    GEOSContextHandle_t context = reader->context;
    if (geos.GEOSisEmpty_r(context, part))
        return true;
    if (geos.GEOSGeomTypeId_r(context, part) != GEOS_POLYGON)
        return add_corners(reader, part, false);
    bool added = add_corners(reader, geos.GEOSGetExteriorRing_r(context, part), true);
    for (int i = 0; added && i < geos.GEOSGetNumInteriorRings_r(context, part); i++)
        added = add_corners(reader, geos.GEOSGetInteriorRingN_r(context, part, i), true);
    return added;
}

static bool is_valid(Reader *reader, const GEOSGeometry *geometry)
{
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    if (geos.GEOSisValidDetail_r(reader->context, geometry, 0, &reason, &place) == 1)
        return true;
    const char *cause = reason ? reason : buf_text(&reader->complaint);
    buf_format(reader->why,
               strstr(cause, "Self-intersection") ? "crosses itself (%s)"
                                                  : "is not a valid shape (%s)",
               cause);
    double x, y;
    if (place &&
        geos.GEOSCoordSeq_getXY_r(reader->context,
                                  geos.GEOSGeom_getCoordSeq_r(reader->context, place), 0, &x, &y))
        buf_format(reader->why, " at %g %g", x, y);
    geos.GEOSFree_r(reader->context, reason);
    geos.GEOSGeom_destroy_r(reader->context, place);
    return false;
}

static bool add_geometry(Reader *reader, const GEOSGeometry *geometry)
{
    int type = geos.GEOSGeomTypeId_r(reader->context, geometry);
    if (reader->sort == SHAPE_LINE && type != GEOS_LINESTRING && type != GEOS_MULTILINESTRING)
        return buf_fail(reader->why, "must be a LINESTRING or a MULTILINESTRING");
    if (reader->sort == SHAPE_AREA && type != GEOS_POLYGON && type != GEOS_MULTIPOLYGON &&
        type != GEOS_POINT && type != GEOS_MULTIPOINT)
        return buf_fail(reader->why, "must be a POLYGON, a MULTIPOLYGON, a POINT or a MULTIPOINT");
    for (int i = 0; i < geos.GEOSGetNumGeometries_r(reader->context, geometry); i++)
        if (!add_part(reader, geos.GEOSGetGeometryN_r(reader->context, geometry, i)))
            return false;
    return is_valid(reader, geometry);
}

static Box box_around(const Shape *shape)
{
    int64_t west = INT32_MAX, south = INT32_MAX, east = INT32_MIN, north = INT32_MIN;
    array_each (edge, &shape->edges) {
        west = min_int(west, min_int(edge->from.x, edge->to.x));
        east = max_int(east, max_int(edge->from.x, edge->to.x));
        south = min_int(south, min_int(edge->from.y, edge->to.y));
        north = max_int(north, max_int(edge->from.y, edge->to.y));
    }
    /* Rounding towards zero loses no tile whose middle is in the shape. */
    int32_t x = (int32_t)(west / TILE_PARTS), y = (int32_t)(south / TILE_PARTS);
    return (Box){x, y, (int32_t)(east / TILE_PARTS) - x + 1, (int32_t)(north / TILE_PARTS) - y + 1};
}

bool shape_read(Shape *shape, const char *wkt, ShapeSort sort, Buf *why)
{
    *shape = (Shape){0};
    if (!wkt[strspn(wkt, " \n")])
        return true;
    if (fault_in_brackets(wkt))
        return refuse_text(why, sort, fault_in_brackets(wkt));
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_geos);
    if (geos.failure)
        return buf_fail(why, "cannot be read without the GEOS library: %s", geos.failure);

    Reader reader = {geos.GEOS_init_r(), shape, sort, why, {0}};
    geos.GEOSContext_setErrorMessageHandler_r(reader.context, hear, &reader);
    GEOSWKTReader *parser = geos.GEOSWKTReader_create_r(reader.context);
    GEOSGeometry *geometry = geos.GEOSWKTReader_read_r(reader.context, parser, wkt);
    bool read = geometry ? add_geometry(&reader, geometry)
                         : refuse_text(why, sort, buf_text(&reader.complaint));
    geos.GEOSGeom_destroy_r(reader.context, geometry);
    geos.GEOSWKTReader_destroy_r(reader.context, parser);
    geos.GEOS_finish_r(reader.context);
    buf_free(&reader.complaint);
    if (!read)
        shape_free(shape);
    else if (shape->edges.count > 0)
        shape->box = box_around(shape);
    return read;
}

void shape_free(Shape *shape)
{
    array_free(&shape->edges);
    shape->box = (Box){0};
}
