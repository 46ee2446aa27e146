/* What the web port has for MUD clients: Mudlet's package, which is packed here from lib/mudlet,
 * and TinTin++'s script. */
#include "internal.h"

#include "loam/base/file.h"
#include "loam/base/log.h"

#include <stdio.h>
#include <zlib.h>

/* Mudlet names the package after the file. */
#define PACKAGE_PATH "/loam.mpackage"
#define CONFIG "config.lua"

enum { LARGEST_SCRIPT = 1000000 };

/* ---- A zip archive whose entries are stored as they are ---- */

enum {
    ZIP_ENTRY = 0x04034b50,
    ZIP_LISTING = 0x02014b50,
    ZIP_END = 0x06054b50,
    ZIP_VERSION = 10,
    ZIP_FIRST_DAY = 0x21 /* 1 January 1980, so that equal sources give equal bytes. */
};

typedef struct {
    Buf bytes, directory;
    size_t count;
} Zip;

/* Appends little-endian numbers. Each digit of `widths` is the size of one. */
static void add_numbers(Buf *out, const char *widths, const size_t *numbers)
{
    for (; *widths; widths++, numbers++)
        for (int i = 0; i < *widths - '0'; i++)
            buf_add_char(out, (char)(*numbers >> 8 * i));
}

static size_t checksum(const Buf *buf)
{
    return crc32_z(0, (const Bytef *)buf->data, buf->length);
}

static void zip_add(Zip *zip, const char *name, const Buf *content)
{
    /* The version needed, flags, method, time, date, checksum, both sizes, and two lengths. */
    static const char widths[] = "2222244422";
    const size_t header[] = {
        ZIP_VERSION,  0, 0, 0, ZIP_FIRST_DAY, checksum(content), content->length, content->length,
        strlen(name), 0};
    add_numbers(&zip->directory, "42", (size_t[]){ZIP_LISTING, ZIP_VERSION});
    add_numbers(&zip->directory, widths, header);
    add_numbers(&zip->directory, "22244", (size_t[]){0, 0, 0, 0, zip->bytes.length});
    buf_add(&zip->directory, name);
    add_numbers(&zip->bytes, "4", (size_t[]){ZIP_ENTRY});
    add_numbers(&zip->bytes, widths, header);
    buf_add(&zip->bytes, name);
    buf_add_bytes(&zip->bytes, content->data, content->length);
    zip->count++;
}

static void zip_finish(Zip *zip)
{
    size_t start = zip->bytes.length;
    buf_add_bytes(&zip->bytes, zip->directory.data, zip->directory.length);
    add_numbers(&zip->bytes, "42222442",
                (size_t[]){ZIP_END, 0, 0, zip->count, zip->count, zip->directory.length, start, 0});
    buf_free(&zip->directory);
}

/* ---- The package ---- */

static void add_element(Buf *xml, const char *tag, const char *text)
{
    buf_format(xml, "<%s>", tag);
    for (; *text; text++)
        if (strchr("<>&", *text))
            buf_format(xml, "&#%d;", *text);
        else
            buf_add_char(xml, *text);
    buf_format(xml, "</%s>\n", tag);
}

static void add_script(Buf *xml, const char *name, const char *lua)
{
    buf_add(xml, "<Script isActive=\"yes\" isFolder=\"no\">\n");
    add_element(xml, "name", name);
    add_element(xml, "packageName", "");
    add_element(xml, "script", lua);
    buf_add(xml, "<eventHandlerList/>\n</Script>\n");
}

/* Mudlet runs the scripts in this order, which is that of their names. */
static bool read_sources(const char *folder, Buf *config, Buf *xml, Buf *error)
{
    FileNames names = {0};
    bool read = folder_list(folder, ".lua", &names, error);
    buf_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE MudletPackage>\n"
                 "<MudletPackage version=\"1.001\">\n<ScriptPackage>\n");
    array_each (name, &names) {
        char *path = mem_format("%s/%s", folder, *name);
        bool is_config = strcmp(*name, CONFIG) == 0;
        Buf lua = {0};
        read = read && file_read(path, LARGEST_SCRIPT, is_config ? config : &lua, error);
        if (!is_config)
            add_script(xml, *name, buf_text(&lua));
        buf_free(&lua);
        free(path);
    }
    buf_add(xml, "</ScriptPackage>\n</MudletPackage>\n");
    file_names_free(&names);
    return read && (config->length || buf_fail(error, "%s has no " CONFIG, folder));
}

static void serve_package(Server *server, const char *folder)
{
    Buf config = {0}, xml = {0}, error = {0};
    Zip zip = {0};
    if (read_sources(folder, &config, &xml, &error)) {
        snprintf(server->package_version, sizeof server->package_version, "%08x",
                 (unsigned)crc32_z(checksum(&xml), (const Bytef *)config.data, config.length));
        buf_format(&config, "\nversion = \"%s\"\n", server->package_version);
        zip_add(&zip, CONFIG, &config);
        zip_add(&zip, "loam.xml", &xml);
        zip_finish(&zip);
        net_serve_bytes(server->net, PACKAGE_PATH, zip.bytes.data, zip.bytes.length);
    } else {
        log_warning("there is no package for Mudlet: %s", error.data);
    }
    buf_free(&zip.bytes);
    buf_free(&config);
    buf_free(&xml);
    buf_free(&error);
}

void packages_open(Server *server)
{
    const char *lib = server->options.lib;
    /* Both live on GMCP, which a rule world does not have. */
    if (!lib || !server->game || server->settings->net.web_port == PORT_OFF)
        return;
    char *folder = mem_format("%s/mudlet", lib), *script = mem_format("%s/tintin/loam.tin", lib);
    serve_package(server, folder);
    net_serve_file(server->net, "/loam.tin", script);
    free(folder);
    free(script);
}

void packages_offer(const Session *session)
{
    const Server *server = session->server;
    if (!*server->package_version || conn_is_web(session->conn))
        return;
    char address[ADDRESS_TEXT_SIZE];
    const char *host = server->settings->game.host;
    /* A client that came by TLS has accepted the certificate, which is made out to a name. */
    bool secure = *host && conn_is_secure(session->conn);
    if (!*host)
        host = address_format(conn_local_address(session->conn), address);
    bool is_v6 = strchr(host, ':') != NULL;
    char *body = mem_format("{\"version\":\"%s\",\"url\":\"%s://%s%s%s:%d" PACKAGE_PATH "\"}",
                            server->package_version, secure ? "https" : "http", is_v6 ? "[" : "",
                            host, is_v6 ? "]" : "", server->ports[PORT_WEB]);
    conn_send_gmcp(session->conn, "Client.GUI", body, strlen(body));
    free(body);
}
