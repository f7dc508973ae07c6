/*
 * Stands in for Android's libmediandk.so. Its window is a list of pbuffer attributes, which test_gl.c takes. It gives
 * one only to a caller whose listener empties a full queue.
 */
#include <stddef.h>

#include "gl/egl_api.h"
#include "gl/image_reader.h"

struct AImageReader {
    EGLint window[5];
    struct db_image_listener listener;
    int queued;
    int held;
};

static struct AImageReader only;

#define DECLARE(result, name, ...) result name(__VA_ARGS__);
DB_MEDIA_FUNCTIONS(DECLARE)

int AImageReader_newWithUsage(int32_t width, int32_t height, int32_t format, uint64_t usage, int32_t max_images,
                              struct AImageReader **reader) {
    only = (struct AImageReader){.window = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE}, .queued = max_images};
    *reader = &only;
    return format == DB_IMAGE_FORMAT_RGBA_8888 && (usage & DB_BUFFER_USAGE_GPU_COLOR_OUTPUT) ? 0 : -1;
}

int AImageReader_setImageListener(struct AImageReader *reader, struct AImageReader_ImageListener *listener) {
    reader->listener = *(struct db_image_listener *)listener;
    return 0;
}

int AImageReader_getWindow(struct AImageReader *reader, struct ANativeWindow **window) {
    if (reader->listener.on_image_available) {
        reader->listener.on_image_available(reader->listener.context, reader);
    }
    *window = (struct ANativeWindow *)reader->window;
    return reader->queued == 0 && reader->held == 0 ? 0 : -1;
}

int AImageReader_acquireNextImage(struct AImageReader *reader, struct AImage **image) {
    if (reader->queued == 0) {
        return -1;
    }
    reader->queued--;
    reader->held++;
    *image = (struct AImage *)reader;
    return 0;
}

void AImage_delete(struct AImage *image) {
    ((struct AImageReader *)image)->held--;
}
