#include "compiler/disk_cache.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/failure.h"

enum { OPEN_FOLDERS = 8 };

static bool name_folder(char path[PATH_MAX], const char *parent, pid_t worker) {
    return snprintf(path, PATH_MAX, "%s/shader-cache-%ld", parent, (long)worker) < PATH_MAX;
}

/*
 * Android's libEGL keeps the cache for the driver, in a file that the framework names when an app starts. Without a
 * name its multi-file cache stores nothing, and every hit would be a miss. The function is not in the NDK.
 */
static void name_android_cache(const char *library, const char *folder) {
    void *egl = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    void *symbol = egl ? dlsym(egl, "_ZN7android22egl_set_cache_filenameEPKc") : NULL;
    if (symbol) {
        char file[PATH_MAX + sizeof "/blobs"];
        snprintf(file, sizeof file, "%s/blobs", folder);
        ((void (*)(const char *))symbol)(file);
    }
}

bool db_disk_cache_enter(const char *parent, const char *android_egl) {
    char path[PATH_MAX];
    if (!parent) {
        return true;
    }
    if (!name_folder(path, parent, getpid())) {
        return db_fail("the name of the cache folder is too long");
    }
    if (mkdir(path, 0700) != 0 && errno != EEXIST) {
        return db_fail("cannot make the shader cache %s: %s", path, strerror(errno));
    }
    setenv("MESA_SHADER_CACHE_DIR", path, 1);
    setenv("__GL_SHADER_DISK_CACHE_PATH", path, 1);
    if (android_egl) {
        name_android_cache(android_egl, path);
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status, (void)kind, (void)position;
    remove(path);
    return 0;
}

void db_disk_cache_remove(const char *parent, pid_t worker) {
    char path[PATH_MAX];
    if (parent && name_folder(path, parent, worker)) {
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}
