#include "site.h"

#include "loam/base/map.h"

#include <fcntl.h>
#include <pthread.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *path, *file;
    Buf bytes;
} Page;

struct Site {
    pthread_mutex_t lock;
    Map pages; /* By path. */
};

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".gif", "image/gif"},
        {".webp", "image/webp"},
        {".mpackage", "application/zip"},
        {".tin", "text/plain; charset=utf-8"},
    };
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(types); i++)
        if (strcasecmp(dot, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

Site *net_site_new(void)
{
    Site *site = mem_new(sizeof *site);
    pthread_mutex_init(&site->lock, NULL);
    return site;
}

static void page_free(Page *page)
{
    if (!page)
        return;
    free(page->path);
    free(page->file);
    buf_free(&page->bytes);
    free(page);
}

void net_site_free(Site *site)
{
    map_each (entry, &site->pages)
        page_free(entry->value);
    map_free(&site->pages);
    pthread_mutex_destroy(&site->lock);
    free(site);
}

void net_site_add(Site *site, const char *path, const char *file, const void *bytes, size_t length)
{
    Page *page = mem_new(sizeof *page);
    *page = (Page){mem_copy_text(path), .file = file ? mem_copy_text(file) : NULL};
    buf_add_bytes(&page->bytes, bytes, length);
    pthread_mutex_lock(&site->lock);
    page_free(map_remove(&site->pages, path));
    map_put(&site->pages, page->path, page);
    pthread_mutex_unlock(&site->lock);
}

static struct MHD_Response *respond_with_file(const char *file)
{
    struct stat status;
    int fd = open(file, O_RDONLY | O_CLOEXEC);
    struct MHD_Response *response = fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode)
                                        ? MHD_create_response_from_fd((size_t)status.st_size, fd)
                                        : NULL;
    if (!response && fd >= 0)
        close(fd);
    return response;
}

struct MHD_Response *net_site_respond(Site *site, const char *path)
{
    pthread_mutex_lock(&site->lock);
    const Page *page = map_get(&site->pages, path);
    struct MHD_Response *response =
        !page        ? NULL
        : page->file ? respond_with_file(page->file)
                     : MHD_create_response_from_buffer(page->bytes.length, page->bytes.data,
                                                       MHD_RESPMEM_MUST_COPY);
    if (response)
        MHD_add_response_header(response, "Content-Type", type_of(page->file ? page->file : path));
    pthread_mutex_unlock(&site->lock);
    return response;
}
