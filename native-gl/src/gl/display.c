#include "gl/display.h"

#include <stdlib.h>
#include <string.h>

#include "base/failure.h"

enum { MAX_DEVICES = 16 };

static bool lists(const char *extensions, const char *name) {
    size_t length = strlen(name);
    for (const char *at = extensions; at && (at = strstr(at, name)) != NULL; at += length) {
        if ((at == extensions || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static EGLDisplay initialize(EGLDisplay display) {
    EGLint major, minor;
    return display && db_egl.Initialize(display, &major, &minor) ? display : NULL;
}

/* Comes first because the surfaceless platform is Mesa's, which answers with llvmpipe beside NVIDIA's driver. */
static EGLDisplay open_gpu_device(void) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!db_egl.QueryDevicesEXT || !db_egl.QueryDeviceStringEXT ||
        !db_egl.QueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        return NULL;
    }
    EGLDisplay display = NULL;
    for (EGLint i = 0; i < count && !display; i++) {
        if (!lists(db_egl.QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) {
            display = initialize(db_egl.GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
        }
    }
    return display;
}

static bool software_is_forced(void) {
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    return value && (strcmp(value, "1") == 0 || strcmp(value, "true") == 0);
}

/* eglGetProcAddress may answer for any name, so only the extension's name says that its function works. */
static const char *platform_extensions(void) {
    const char *extensions = db_egl.GetPlatformDisplayEXT ? db_egl.QueryString(NULL, EGL_EXTENSIONS) : NULL;
    return lists(extensions, "EGL_EXT_platform_base") ? extensions : NULL;
}

EGLDisplay db_display_open(const char **platform) {
    const char *extensions = platform_extensions();
    EGLDisplay display = NULL;
    if (lists(extensions, "EGL_EXT_platform_device") && !software_is_forced()) {
        *platform = "device";
        display = open_gpu_device();
    }
    if (!display && lists(extensions, "EGL_MESA_platform_surfaceless")) {
        *platform = "surfaceless";
        display = initialize(db_egl.GetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
    }
    if (!display) {
        *platform = "default";
        display = initialize(db_egl.GetDisplay(NULL));
    }
    if (!display) {
        db_fail("EGL has no display (error 0x%04x); is a GL driver installed? Debian and Ubuntu have one in "
                "libegl-mesa0 and libgl1-mesa-dri",
                (unsigned)db_egl.GetError());
    }
    return display;
}
