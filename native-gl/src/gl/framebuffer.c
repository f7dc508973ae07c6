#include "gl/framebuffer.h"

#include "base/failure.h"
#include "gl/context.h"

bool db_framebuffer_init(struct db_framebuffer *framebuffer, GLsizei width, GLsizei height) {
    db_gl.GenTextures(1, &framebuffer->texture);
    db_gl.BindTexture(GL_TEXTURE_2D, framebuffer->texture);
    db_gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    db_gl.BindTexture(GL_TEXTURE_2D, 0);
    db_gl.GenFramebuffers(1, &framebuffer->name);
    db_gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    db_gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, framebuffer->texture, 0);
    db_gl.Viewport(0, 0, width, height);
    GLenum status = db_gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        db_framebuffer_destroy(framebuffer);
        return db_fail("the driver cannot draw into a texture of %d by %d (status 0x%04x)", width, height, status);
    }
    return db_gl_check("making a framebuffer");
}

void db_framebuffer_destroy(struct db_framebuffer *framebuffer) {
    db_gl.DeleteFramebuffers(1, &framebuffer->name);
    db_gl.DeleteTextures(1, &framebuffer->texture);
}
