#include <unistd.h>

#include "check.h"
#include "compiler/disk_cache.h"

int main(void) {
    char parent[] = "cache-XXXXXX";
    char file[128];
    CHECK(mkdtemp(parent));
    CHECK(db_disk_cache_enter(parent, "libm.so.6")); /* A release that lacks the function. */
    CHECK(db_disk_cache_enter(parent, TEST_GL_LIBRARY));
    const char *folder = getenv("MESA_SHADER_CACHE_DIR");
    const char *named = getenv("TEST_GL_CACHE_FILE");
    CHECK(folder && named && strstr(folder, parent) == folder);
    snprintf(file, sizeof file, "%s/blobs", folder);
    CHECK(strcmp(named, file) == 0);
    FILE *blobs = fopen(named, "w");
    CHECK(blobs && fclose(blobs) == 0);
    db_disk_cache_remove(parent, getpid());
    CHECK(rmdir(parent) == 0);
    return 0;
}
