#include "cli.h"

#include "loam/base/text.h"
#include "loam/server/core.h"
#include "loam/wilderness/atlas.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST_ZOOM = 32, LONGEST_SIDE = 16384, ROWS_BETWEEN_REPORTS = 64 };

typedef struct {
    const char *path;
    Box part; /* With no width, the whole. */
    int32_t zoom;
} Request;

/* On a terminal one line counts up. In a log there is a line for each quarter. */
static void show_progress(int32_t rows_before, int32_t rows, int32_t height)
{
    int percent = rows * 100 / height;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\rloam: drawing, %d%%%s", percent, rows == height ? "\n" : "");
    else if (percent / 25 > rows_before * 100 / height / 25)
        fprintf(stderr, "loam: drawing, %d%%\n", percent);
}

static void write_rows(png_structp png, Atlas *atlas, const Request *request, uint8_t *zoomed)
{
    Box part = request->part;
    size_t zoom = (size_t)request->zoom;
    for (int32_t row = 1, reported = 0; row <= part.height; row++) {
        const uint8_t *pixels = atlas_next_row(atlas);
        for (size_t x = 0; zoom > 1 && x < (size_t)part.width; x++)
            memset(zoomed + x * zoom, pixels[x], zoom);
        for (size_t copy = 0; copy < zoom; copy++)
            png_write_row(png, zoom > 1 ? zoomed : pixels);
        if (row % ROWS_BETWEEN_REPORTS == 0 || row == part.height) {
            show_progress(reported, row, part.height);
            reported = row;
        }
    }
}

/* With the sizes checked, only a write can fail, and errno has the cause. */
static void on_png_error(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool write_png(FILE *file, Atlas *atlas, const Request *request)
{
    png_color palette[ATLAS_COLOURS];
    for (int i = 0; i < ATLAS_COLOURS; i++) {
        uint32_t colour = atlas_palette(atlas)[i];
        palette[i] = (png_color){colour >> 16 & 255, colour >> 8 & 255, colour & 255};
    }
    uint8_t zoomed[LONGEST_SIDE];
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_init_io(png, file);
    png_set_IHDR(png, info, (uint32_t)(request->part.width * request->zoom),
                 (uint32_t)(request->part.height * request->zoom), 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, ATLAS_COLOURS);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    write_rows(png, atlas, request, zoomed);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return true;
}

static bool draw(Land *land, Request request, Buf *result)
{
    Box map = land_box(land), part = request.part = request.part.width ? request.part : map;
    if (!box_holds(map, part.x, part.y) ||
        !box_holds(map, part.x + part.width - 1, part.y + part.height - 1))
        return buf_fail(result, "that part is off the map, where x and y are from %d to %d", map.x,
                        map.x + map.width - 1);
    if (max_int(part.width, part.height) * request.zoom > LONGEST_SIDE)
        return buf_fail(result, "an image has at most %d pixels a side; zoom less, or give --part",
                        LONGEST_SIDE);
    FILE *file = fopen(request.path, "wb");
    if (!file)
        return buf_fail(result, "%s: %s", request.path, strerror(errno));
    Atlas *atlas = atlas_new(land, part);
    struct stat status;
    bool is_plain = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    int failure = write_png(file, atlas, &request) ? 0 : errno ? errno : EIO;
    atlas_free(atlas);
    if (fclose(file) != 0 && !failure)
        failure = errno;
    if (failure && is_plain)
        unlink(request.path);
    if (failure)
        return buf_fail(result, "%s: %s", request.path, strerror(failure));
    buf_format(result, "%s: %d by %d pixels, from %d,%d in the southwest to %d,%d", request.path,
               part.width * request.zoom, part.height * request.zoom, part.x, part.y,
               part.x + part.width - 1, part.y + part.height - 1);
    return true;
}

static Land *find_land(const World *world, const char *id, Buf *error)
{
    const Template *area = world_template(world->areas, id, NULL);
    Land *land = wilds_land(world->wilds, area);
    if (land)
        return land;
    buf_format(error, area ? "the area \"%s\" has no wilderness." : "there is no area \"%s\".", id);
    const char *before = " These have one: ";
    array_each (other, &world->areas->templates) {
        if (wilds_land(world->wilds, *other)) {
            buf_format(error, "%s%s", before, template_key(*other));
            before = ", ";
        }
    }
    return NULL;
}

/* "X1,Y1,X2,Y2": any two opposite corners. */
static bool read_part(const char *text, Box *part)
{
    int64_t numbers[4];
    char *copy = mem_copy_text(text), *rest = copy;
    bool right = true;
    for (size_t i = 0; right && i < COUNT_OF(numbers); i++)
        right = rest && text_to_int(strsep(&rest, ","), &numbers[i]) &&
                numbers[i] >= -FARTHEST_CORNER && numbers[i] <= FARTHEST_CORNER;
    right = right && !rest;
    free(copy);
    if (right)
        *part = (Box){(int32_t)min_int(numbers[0], numbers[2]),
                      (int32_t)min_int(numbers[1], numbers[3]),
                      (int32_t)llabs(numbers[0] - numbers[2]) + 1,
                      (int32_t)llabs(numbers[1] - numbers[3]) + 1};
    return right;
}

static int run(const Subcommand *self, int argc, char **argv)
{
    static const struct option options[] = {{"out", required_argument, .val = 'o'},
                                            {"part", required_argument, .val = 'p'},
                                            {"zoom", required_argument, .val = 'z'},
                                            {0}};
    Request request = {0};
    int64_t zoom = 1;
    for (int option; (option = cli_next_option(self, argc, argv, options));) {
        if (option == '?')
            return EXIT_USAGE;
        if (option == 'o')
            request.path = optarg;
        if (option == 'p' && !read_part(optarg, &request.part))
            return cli_misused(self, "--part takes two corners, such as -50,-50,50,50");
        if (option == 'z' && (!text_to_int(optarg, &zoom) || zoom < 1 || zoom > MOST_ZOOM))
            return cli_misused(self, "--zoom takes a whole number from 1 to %d", MOST_ZOOM);
    }
    request.zoom = (int32_t)zoom;
    if (argc - optind != 2)
        return cli_misused(self, "name a world, and the id of an area in it");
    if (!request.path || !*request.path)
        return cli_misused(self, "--out is needed");

    Settings *settings = settings_new();
    char *lib = cli_find_shipped("lib");
    Faults faults = {0};
    Buf result = {0};
    Core *core = core_read(settings, argv[optind], lib, &faults);
    bool drawn = false;
    if (faults.errors.count > 0) {
        faults_print(&faults);
        buf_add(&result, "nothing was drawn");
    } else {
        Land *land = find_land(core->world, argv[optind + 1], &result);
        drawn = land && draw(land, request, &result);
    }
    core_free(core);
    faults_free(&faults);
    free(lib);
    settings_free(settings);
    return cli_finish(drawn, &result);
}

const Subcommand cli_map = {
    "map", "WORLD AREA --out FILE.png [--part X1,Y1,X2,Y2] [--zoom N]",
    "Draws an area's wilderness, with shaded relief, regions, paths and hand-built rooms.\n"
    "North is up, and a tile is a pixel, or N by N with --zoom. --part takes two opposite corners.",
    .run = run};
