#include "gl/program.h"

#include <stdio.h>
#include <string.h>

#include "base/failure.h"

enum { LOG_SIZE = 3072 };

#define CORE "#version 330 core\n"
#define CORE_TEXTURES                                                                                                  \
    "#define texture2D texture\n#define texture2DProj textureProj\n#define texture2DLod textureLod\n"                  \
    "#define textureCube texture\n#define textureCubeLod textureLod\n"

static const char core_vertex[] = CORE CORE_TEXTURES "#define attribute in\n#define varying out\n#line 1\n";
static const char core_fragment[] =
    CORE CORE_TEXTURES "#define varying in\n#define gl_FragColor db_FragColor\nout vec4 db_FragColor;\n#line 1\n";

static const char *skip_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *closing = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (closing) {
            at = closing + 2;
        } else if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else {
            return at;
        }
    }
}

struct db_source db_source_for(const struct db_context *context, GLenum stage, const char *text) {
    struct db_source source = {stage, {"", text}};
    int version = 100;
    const char *body = text;
    const char *first = skip_comments(text);
    if (sscanf(first, "# version %9d", &version) == 1) {
        body = first + strcspn(first, "\n");
    }
    if (context->desktop && (version == 100 || version == 300)) {
        source.parts[0] = version == 300 ? CORE "#line 1\n" : stage == GL_VERTEX_SHADER ? core_vertex : core_fragment;
        source.parts[1] = body;
    }
    return source;
}

bool db_shader_compile(const struct db_source *source, GLuint *shader) {
    GLint compiled = GL_FALSE;
    int first = source->parts[0][0] == '\0';
    *shader = db_gl.CreateShader(source->stage);
    db_gl.ShaderSource(*shader, 2 - first, source->parts + first, NULL);
    db_gl.CompileShader(*shader);
    db_gl.GetShaderiv(*shader, GL_COMPILE_STATUS, &compiled);
    return compiled != GL_FALSE;
}

bool db_program_link(GLuint program, GLuint vertex, GLuint fragment) {
    GLint linked = GL_FALSE;
    db_gl.AttachShader(program, vertex);
    db_gl.AttachShader(program, fragment);
    db_gl.LinkProgram(program);
    db_gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked != GL_FALSE;
}

bool db_shader_fail(GLuint shader, GLenum stage, const char *what) {
    char log[LOG_SIZE] = "";
    db_gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
    return db_fail("the %s shader %s: %s", stage == GL_VERTEX_SHADER ? "vertex" : "fragment", what,
                   *log ? log : "(no log)");
}

bool db_program_fail(GLuint program) {
    char log[LOG_SIZE] = "";
    db_gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    return db_fail("the program did not link: %s", *log ? log : "(no log)");
}

static bool compile(const struct db_context *context, GLenum stage, const char *text, GLuint *shader) {
    struct db_source source = db_source_for(context, stage, text);
    return db_shader_compile(&source, shader) || db_shader_fail(*shader, stage, "did not compile");
}

GLuint db_program_build(const struct db_context *context, const char *vertex, const char *fragment) {
    GLuint vertex_shader = 0, fragment_shader = 0;
    GLuint program = db_gl.CreateProgram();
    db_gl.BindAttribLocation(program, 0, "a_position");
    bool built = compile(context, GL_VERTEX_SHADER, vertex, &vertex_shader) &&
                 compile(context, GL_FRAGMENT_SHADER, fragment, &fragment_shader) &&
                 (db_program_link(program, vertex_shader, fragment_shader) || db_program_fail(program));
    db_gl.DeleteShader(vertex_shader);
    db_gl.DeleteShader(fragment_shader);
    if (!built) {
        db_gl.DeleteProgram(program);
    }
    return built ? program : 0;
}
