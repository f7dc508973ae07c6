#ifndef DB_IMAGE_READER_H
#define DB_IMAGE_READER_H

#include <stdint.h>

/*
 * An ANativeWindow that needs no Activity, for backends that cannot use a pbuffer (Vulkan without
 * VK_EXT_headless_surface). It lasts as long as the process. Returns NULL after db_fail(), as it does off Android.
 */
void *db_image_reader_window(int32_t width, int32_t height);

/* The part of Android's media/NdkImageReader.h that this takes; tests/android_declarations.c holds it to the header. */

struct AImage;
struct AImageReader;
struct AImageReader_ImageListener;
struct ANativeWindow;

#define DB_IMAGE_FORMAT_RGBA_8888 1
#define DB_BUFFER_USAGE_GPU_SAMPLED_IMAGE (UINT64_C(1) << 8)
#define DB_BUFFER_USAGE_GPU_COLOR_OUTPUT (UINT64_C(1) << 9)

struct db_image_listener {
    void *context;
    void (*on_image_available)(void *context, struct AImageReader *reader);
};

/* clang-format off */
#define DB_MEDIA_FUNCTIONS(F) \
    F(int, AImageReader_newWithUsage, int32_t, int32_t, int32_t, uint64_t, int32_t, struct AImageReader **) \
    F(int, AImageReader_setImageListener, struct AImageReader *, struct AImageReader_ImageListener *) \
    F(int, AImageReader_getWindow, struct AImageReader *, struct ANativeWindow **) \
    F(int, AImageReader_acquireNextImage, struct AImageReader *, struct AImage **) \
    F(void, AImage_delete, struct AImage *)
/* clang-format on */

#endif
