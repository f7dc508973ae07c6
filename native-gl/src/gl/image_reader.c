#include "gl/image_reader.h"

#include <dlfcn.h>
#include <stddef.h>

#include "base/failure.h"
#include "gl/api.h"

enum { MAX_IMAGES = 4 };

static struct { DB_MEDIA_FUNCTIONS(DB_DECLARE_POINTER) } media;

#define LOAD(result, name, ...)                                                                                        \
    media.name = (result(*)(__VA_ARGS__))dlsym(library, #name);                                                        \
    if (!media.name) {                                                                                                 \
        return db_fail("libmediandk.so has no %s; a window needs Android 8 (API 26)", #name);                          \
    }

static bool load_media(void) {
    void *library = dlopen("libmediandk.so", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        return db_fail("a window needs Android's AImageReader: %s", dlerror());
    }
    DB_MEDIA_FUNCTIONS(LOAD)
    return true;
}

/* Hands back whatever a backend presents, so that it never runs out of buffers. */
static void drain(void *context, struct AImageReader *reader) {
    (void)context;
    struct AImage *image = NULL;
    while (media.AImageReader_acquireNextImage(reader, &image) == 0 && image) {
        media.AImage_delete(image);
    }
}

static void *create_window(int32_t width, int32_t height) {
    static struct db_image_listener listener = {.on_image_available = drain};
    /* The NDK documents only the first. The reader takes both, so the backend need not ask for the second. */
    uint64_t usage = DB_BUFFER_USAGE_GPU_SAMPLED_IMAGE | DB_BUFFER_USAGE_GPU_COLOR_OUTPUT;
    struct AImageReader *reader = NULL;
    struct ANativeWindow *window = NULL;
    int status = media.AImageReader_newWithUsage(width, height, DB_IMAGE_FORMAT_RGBA_8888, usage, MAX_IMAGES, &reader);
    if (status == 0) {
        status = media.AImageReader_setImageListener(reader, (struct AImageReader_ImageListener *)&listener);
    }
    if (status == 0) {
        status = media.AImageReader_getWindow(reader, &window);
    }
    if (status != 0 || !window) {
        db_fail("AImageReader gave no window (status %d)", status);
        return NULL;
    }
    return window;
}

void *db_image_reader_window(int32_t width, int32_t height) {
    return load_media() ? create_window(width, height) : NULL;
}
