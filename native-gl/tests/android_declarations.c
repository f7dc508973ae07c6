/* ../check-android compiles this against Android's headers. Compiling is the test. */
#include <stdbool.h>
#include <stddef.h>

#include <android/hardware_buffer.h>
#include <media/NdkImageReader.h>

#include "gl/image_reader.h"

#define SAME(result, name, ...)                                                                                        \
    _Static_assert(__builtin_types_compatible_p(result(__VA_ARGS__), __typeof__(name)), #name);
DB_MEDIA_FUNCTIONS(SAME)

_Static_assert(DB_IMAGE_FORMAT_RGBA_8888 == AIMAGE_FORMAT_RGBA_8888, "format");
_Static_assert(DB_BUFFER_USAGE_GPU_SAMPLED_IMAGE == AHARDWAREBUFFER_USAGE_GPU_SAMPLED_IMAGE, "sampled usage");
_Static_assert(DB_BUFFER_USAGE_GPU_COLOR_OUTPUT == AHARDWAREBUFFER_USAGE_GPU_COLOR_OUTPUT, "output usage");
_Static_assert(sizeof(struct db_image_listener) == sizeof(AImageReader_ImageListener), "listener");
_Static_assert(offsetof(struct db_image_listener, on_image_available) ==
                   offsetof(AImageReader_ImageListener, onImageAvailable),
               "callback");
