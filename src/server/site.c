/* What the web port serves. */
#include "internal.h"

#include "loam/base/file.h"
#include "loam/base/log.h"
#include "loam/base/text.h"

#include <libgen.h>

/* A map may name any file of its world as an image, and the rules are among them. */
static const char *image_suffix(const char *path)
{
    static const char *const suffixes[] = {".png", ".jpg", ".jpeg", ".gif", ".webp"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(suffixes); i++)
        if (text_equal(dot, suffixes[i]))
            return suffixes[i];
    return NULL;
}

static void serve_art(Server *server, const TileArt *art)
{
    char *world = mem_copy_text(server->options.world);
    const char *folder = dirname(world);
    json_t *index = json_copy(art->tilesets), *urls = json_array();
    array_each (image, &art->images) {
        Buf bytes = {0}, error = {0};
        const char *suffix = image_suffix(*image);
        char *path = mem_format("/art/%zu%s", json_array_size(urls), suffix ? suffix : "");
        bool read = suffix ? rules_read_file(folder, *image, &bytes, &error)
                           : buf_fail(&error, "%s: is no PNG, JPEG, GIF or WebP file", *image);
        if (read)
            net_serve_bytes(server->net, path, bytes.data, bytes.length);
        else
            log_warning("the page will draw its own tiles in place of %s", error.data);
        json_array_append_new(urls, read ? json_string(path + 1) : json_null());
        free(path);
        buf_free(&bytes);
        buf_free(&error);
    }
    json_object_set_new(index, "images", urls);
    char *text = json_dumps(index, JSON_COMPACT);
    if (text)
        net_serve_bytes(server->net, "/art/tilesets.json", text, strlen(text));
    free(text);
    json_decref(index);
    free(world);
}

void site_open(Server *server)
{
    if (!server->options.lib || server->settings->net.web_port == PORT_OFF)
        return;
    FileNames names = {0};
    Buf error = {0};
    char *folder = mem_format("%s/web", server->options.lib);
    if (!folder_list_all(folder, NULL, &names, &error))
        log_warning("there is no web client: %s", error.data);
    array_each (name, &names) {
        char *path = mem_format("/%s", *name), *file = mem_format("%s/%s", folder, *name);
        net_serve_file(server->net, strcmp(*name, "index.html") == 0 ? "/" : path, file);
        free(path);
        free(file);
    }
    if (!server->game)
        serve_art(server, &server->core->world->tiles->art);
    file_names_free(&names);
    buf_free(&error);
    free(folder);
}
