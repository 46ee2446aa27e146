/* The only way from a path in a world file to the disk. */
#include "tree.h"

#include "loam/rules/verbs.h"

#include <errno.h>

enum { LARGEST_NAMED_FILE = 256 << 20 };

/* Asked before the disk is, so that an answer tells nothing of what lies outside. */
static bool climbs_out(const char *path)
{
    if (*path == '/')
        return true;
    for (int depth = 0; *path; path += strspn(path, "/")) {
        size_t length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0)
            depth--;
        else if (length != 1 || *path != '.')
            depth++;
        if (depth < 0)
            return true;
        path += length;
    }
    return false;
}

static bool lies_in(const char *real, const char *root)
{
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(real, root, length) == 0 && (real[length] == '/' || !real[length]);
}

static char *new_real_path(const char *folder, const char *path, Buf *error)
{
    if (!climbs_out(path)) {
        char *joined = mem_format("%s/%s", folder, path);
        char *root = realpath(folder, NULL), *real = root ? realpath(joined, NULL) : NULL;
        if (!real)
            buf_format(error, "%s: %s", path, strerror(errno));
        bool settled = !real || lies_in(real, root);
        free(joined);
        free(root);
        if (settled)
            return real;
        free(real);
    }
    buf_format(error, "%s: leads outside the world's folder. Keep a copy beside the world's file",
               path);
    return NULL;
}

bool rules_read_file(const char *folder, const char *path, Buf *bytes, Buf *error)
{
    char *real = new_real_path(folder, path, error);
    bool read = real && file_read(real, LARGEST_NAMED_FILE, bytes, error);
    free(real);
    return read;
}

bool rules_list_folder(const char *folder, const char *path, FileNames *names, Buf *error)
{
    char *real = new_real_path(folder, path, error);
    bool listed = real && folder_list(real, "", names, error);
    free(real);
    return listed;
}
