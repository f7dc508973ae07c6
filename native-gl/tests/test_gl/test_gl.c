/*
 * A GL library for tests: it forwards to the system's EGL, and slows down or misbehaves as the environment says.
 *
 *   TEST_GL_SLOWER_PERCENT=N   Compiling, linking, drawing and waiting each spin for N% of their own time.
 *   TEST_GL_DELAY=WHERE:MS     Adds MS milliseconds to: vertex, fragment, link, first-draw or every-draw.
 *   TEST_GL_FAULT=WHAT         On compiling: crash, exit, hang, accept or reject. On drawing: crash-in-draw. Otherwise:
 *                              black, black-surface, no-pbuffer, no-gles3, no-gles, no-gl, no-platform-base, chatter,
 *                              deep-colour, which first offers a configuration of 16 bits that does not work, or
 *                              window-only, which crashes on a pbuffer and takes the window of test_media.c.
 *   TEST_GL_ONLY=TEXT          Delays and compiling and drawing faults hit only shaders that contain TEXT.
 *   TEST_GL_MEETING=FILE       The first two such shaders of all processes wait for each other. No later one is hit.
 *   TEST_GL_RENDERER=NAME      Is the driver's GL_RENDERER.
 *   TEST_GL_CALLS=FILE         Appends a line for each clear, and for each link with the number of cores it may use.
 *   TEST_GL_LOG=FILE           Appends each shader's source, and a NUL.
 *
 * It builds alone: cc -shared -fPIC -D_GNU_SOURCE -I../../src test_gl.c -o libtest_gl.so -ldl
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "gl/egl_api.h"

static struct db_gl_functions gl;
static struct db_egl_functions egl;

static GLenum stage;  /* Of the latest shader. */
static bool targeted; /* Whether a shader of the latest program matched TEST_GL_ONLY. */
static bool drawn;    /* Since the latest link. */
static GLuint framebuffer;
static char deep_config;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool fault(const char *name) {
    return strcmp(setting("TEST_GL_FAULT"), name) == 0;
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void spin(double milliseconds) {
    double end = now_ms() + milliseconds;
    while (now_ms() < end) {
    }
}

static void delay(const char *where) {
    const char *value = setting("TEST_GL_DELAY");
    size_t length = strlen(where);
    if (targeted && strncmp(value, where, length) == 0 && value[length] == ':') {
        spin(atof(value + length + 1));
    }
}

#define SLOWED(call)                                                                                                   \
    do {                                                                                                               \
        double start = now_ms();                                                                                       \
        call;                                                                                                          \
        spin((now_ms() - start) * atof(setting("TEST_GL_SLOWER_PERCENT")) / 100);                                      \
    } while (0)

static GLuint CreateShader(GLenum type) {
    stage = type;
    targeted = targeted && type != GL_VERTEX_SHADER;
    return gl.CreateShader(type);
}

static void ShaderSource(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths) {
    const char *text = parts[count - 1];
    targeted = targeted || strstr(text, setting("TEST_GL_ONLY"));
    FILE *log = *setting("TEST_GL_LOG") ? fopen(setting("TEST_GL_LOG"), "ab") : NULL;
    if (log) {
        fwrite(text, 1, strlen(text) + 1, log);
        fclose(log);
    }
    SLOWED(gl.ShaderSource(shader, count, parts, lengths));
}

static void crash(void) {
    signal(SIGSEGV, SIG_DFL); /* A sanitizer has a handler. */
    raise(SIGSEGV);
}

/* Each shader adds a byte to the file, and so learns how many came before it. */
static bool meet(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    bool early = write(file, "x", 1) == 1 && lseek(file, 0, SEEK_CUR) <= 2;
    while (early && lseek(file, 0, SEEK_END) < 2) {
        usleep(1000);
    }
    close(file);
    return early;
}

static void CompileShader(GLuint shader) {
    if (targeted && *setting("TEST_GL_MEETING")) {
        targeted = meet(setting("TEST_GL_MEETING"));
    }
    if (targeted && fault("crash")) {
        crash();
    }
    if (targeted && fault("exit")) {
        _exit(0);
    }
    while (targeted && fault("hang")) {
        pause();
    }
    if (fault("chatter")) {
        puts("{\"type\":\"end\"} says the driver");
        fflush(stdout);
    }
    SLOWED(gl.CompileShader(shader));
    delay(stage == GL_VERTEX_SHADER ? "vertex" : "fragment");
}

static void GetShaderiv(GLuint shader, GLenum name, GLint *value) {
    SLOWED(gl.GetShaderiv(shader, name, value));
    if (name == GL_COMPILE_STATUS && targeted && (fault("accept") || fault("reject"))) {
        *value = fault("accept");
    }
}

static void note(const char *call, int number) {
    FILE *calls = *setting("TEST_GL_CALLS") ? fopen(setting("TEST_GL_CALLS"), "a") : NULL;
    if (calls) {
        fprintf(calls, "%s %d\n", call, number);
        fclose(calls);
    }
}

static void Clear(GLbitfield mask) {
    note("clear", (int)mask);
    gl.Clear(mask);
}

static void LinkProgram(GLuint program) {
    SLOWED(gl.LinkProgram(program));
    drawn = false;
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    note("link", CPU_COUNT(&cores));
    delay("link");
}

static void DrawArrays(GLenum mode, GLint first, GLsizei count) {
    if (targeted && fault("crash-in-draw")) {
        crash();
    }
    SLOWED(gl.DrawArrays(mode, first, count));
    delay("every-draw");
    if (!drawn) {
        delay("first-draw");
    }
    drawn = true;
}

static void DrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    SLOWED(gl.DrawElements(mode, count, type, indices));
}

static void UseProgram(GLuint program) {
    SLOWED(gl.UseProgram(program));
}

static void Finish(void) {
    SLOWED(gl.Finish());
}

static void BindFramebuffer(GLenum target, GLuint name) {
    framebuffer = name;
    gl.BindFramebuffer(target, name);
}

static void ReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels) {
    SLOWED(gl.ReadPixels(x, y, width, height, format, type, pixels));
    if (fault("black") || (fault("black-surface") && framebuffer == 0)) {
        memset(pixels, 0, (size_t)width * (size_t)height * 4);
    }
}

static const GLubyte *GetString(GLenum name) {
    const char *renderer = setting("TEST_GL_RENDERER");
    return name == GL_RENDERER && *renderer ? (const GLubyte *)renderer : gl.GetString(name);
}

static EGLBoolean ChooseConfig(EGLDisplay display, const EGLint *wanted, EGLConfig *configs, EGLint size,
                               EGLint *count) {
    for (const EGLint *at = wanted; *at != EGL_NONE; at += 2) {
        bool api = at[0] == EGL_RENDERABLE_TYPE;
        if ((fault("no-pbuffer") && at[0] == EGL_SURFACE_TYPE && at[1] == EGL_PBUFFER_BIT) ||
            (fault("no-gles3") && api && at[1] == EGL_OPENGL_ES3_BIT) ||
            (fault("no-gl") && api && at[1] == EGL_OPENGL_BIT) ||
            (fault("no-gles") && api && at[1] != EGL_OPENGL_BIT)) {
            *count = 0;
            return true;
        }
    }
    if (fault("deep-colour")) {
        configs[0] = &deep_config;
        EGLBoolean chosen = egl.ChooseConfig(display, wanted, configs + 1, size - 1, count);
        ++*count;
        return chosen;
    }
    /* Mesa has no windows without a display server, so a pbuffer stands in. */
    const EGLint pbuffer[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
    return egl.ChooseConfig(display, fault("window-only") ? pbuffer : wanted, configs, size, count);
}

static EGLBoolean GetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint name, EGLint *value) {
    *value = 16;
    return config == &deep_config || egl.GetConfigAttrib(display, config, name, value);
}

static const char *QueryString(EGLDisplay display, EGLint name) {
    return !display && fault("no-platform-base") ? "EGL_MESA_platform_surfaceless" : egl.QueryString(display, name);
}

static EGLSurface CreatePbufferSurface(EGLDisplay display, EGLConfig config, const EGLint *attributes) {
    if (fault("window-only")) {
        crash();
    }
    return egl.CreatePbufferSurface(display, config, attributes);
}

static EGLSurface CreateWindowSurface(EGLDisplay display, EGLConfig config, uintptr_t window,
                                      const EGLint *attributes) {
    if (fault("window-only")) {
        return egl.CreatePbufferSurface(display, config, (const EGLint *)window);
    }
    return egl.CreateWindowSurface(display, config, window, attributes);
}

/* As Android's libEGL exports it. The name goes into TEST_GL_CACHE_FILE. */
void set_cache_filename(const char *file) __asm__("_ZN7android22egl_set_cache_filenameEPKc");

void set_cache_filename(const char *file) {
    setenv("TEST_GL_CACHE_FILE", file, 1);
}

#define WRAP(api, function)                                                                                            \
    if (strcmp(name, #api #function) == 0) {                                                                           \
        api.function = (__typeof__(&function))real;                                                                    \
        return (db_function)function;                                                                                  \
    }

db_function eglGetProcAddress(const char *name);

db_function eglGetProcAddress(const char *name) {
    if (!egl.GetProcAddress) {
        void *system = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
        if (!system) {
            return NULL;
        }
        egl.GetProcAddress = (__typeof__(egl.GetProcAddress))dlsym(system, "eglGetProcAddress");
    }
    db_function real = egl.GetProcAddress(name);
    WRAP(egl, ChooseConfig)
    WRAP(egl, CreatePbufferSurface)
    WRAP(egl, CreateWindowSurface)
    WRAP(egl, GetConfigAttrib)
    WRAP(egl, QueryString)
    WRAP(gl, BindFramebuffer)
    WRAP(gl, Clear)
    WRAP(gl, CompileShader)
    WRAP(gl, CreateShader)
    WRAP(gl, DrawArrays)
    WRAP(gl, DrawElements)
    WRAP(gl, Finish)
    WRAP(gl, GetShaderiv)
    WRAP(gl, GetString)
    WRAP(gl, LinkProgram)
    WRAP(gl, ReadPixels)
    WRAP(gl, ShaderSource)
    WRAP(gl, UseProgram)
    return real;
}
