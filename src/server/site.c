/* What the web port serves. */
#include "internal.h"

#include "loam/base/file.h"
#include "loam/base/log.h"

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
    file_names_free(&names);
    buf_free(&error);
    free(folder);
}
