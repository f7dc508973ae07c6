package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import java.util.List;
import java.util.stream.Stream;

/**
 * A viewer of the Mandelbrot set with smooth colouring outside and a texture inside, by its limit of iterations. A larger
 * limit is not always slower to compile: Mesa unrolls 32 iterations, and leaves 64 a loop.
 */
final class MandelbrotShaders {
    private static final String VERTEX = """
            attribute vec4 a_corner;
            uniform mat4 u_toClip;
            uniform vec3 u_centreAndZoom;
            varying mediump vec2 v_point;

            void main() {
                v_point = u_centreAndZoom.xy + a_corner.xy * u_centreAndZoom.z;
                gl_Position = u_toClip * a_corner;
            }
            """;

    private static final String FRAGMENT = """
            precision mediump float;
            uniform vec3 u_palettePhase;
            uniform sampler2D u_pattern;
            varying mediump vec2 v_point;

            void main() {
                vec2 z = v_point;
                float survived = 0.0;
                for (int n = 0; n < @limit@; n++) {
                    vec2 squares = z * z;
                    if (squares.x + squares.y > 16.0) {
                        break;
                    }
                    z = v_point + vec2(squares.x - squares.y, 2.0 * z.x * z.y);
                    survived += 1.0;
                }
                float level = survived - log2(max(log2(dot(z, z)), 1.0));
                vec3 color = 0.5 + 0.5 * cos(u_palettePhase + 0.2 * level);
                vec3 inside = texture2D(u_pattern, vec2(atan(z.y, z.x), length(z))).rgb;
                gl_FragColor = vec4(survived < @limit@.0 ? color : inside, 1.0);
            }
            """;

    private MandelbrotShaders() {}

    static List<ShaderProgram> all() {
        return Stream.of("32", "64", "128")
                .map(limit -> ShaderProgram.pair("mandelbrot." + limit, VERTEX, FRAGMENT.replace("@limit@", limit)))
                .toList();
    }
}
