package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A textured surface under Blinn-Phong lights, with a Fresnel term and fog, lit per vertex or per fragment. */
final class LightingShaders {
    private static final int MOST_LIGHTS = 8;

    private static final String MATERIAL = """
            uniform vec4 u_albedo;
            uniform vec3 u_ambient;
            uniform vec4 u_gloss;

            vec3 reflected(vec3 normal, vec3 toEye, vec3 toLight, vec3 radiance) {
                float facing = dot(normal, toLight);
                if (facing <= 0.0) {
                    return vec3(0.0);
                }
                vec3 between = normalize(toEye + toLight);
                float highlight = pow(max(dot(normal, between), 0.0), u_gloss.w);
                float grazing = 1.0 - max(dot(toEye, between), 0.0);
                vec3 fresnel = mix(u_gloss.rgb, vec3(1.0), grazing * grazing * grazing);
                return radiance * facing * (u_albedo.rgb + fresnel * highlight);
            }
            """;

    private static final String VERTEX = """
            attribute vec4 a_corner;
            attribute vec3 a_normal;
            attribute vec2 a_uv;
            uniform mat4 u_toClip;
            uniform mat4 u_toView;
            uniform mat3 u_normalToView;
            uniform mat3 u_toTexture;
            uniform vec2 u_fogRange;
            varying mediump vec3 v_uvAndFog;
            @declarations@
            void main() {
                vec3 place = (u_toView * a_corner).xyz;
                vec3 normal = normalize(u_normalToView * a_normal);
                float fog = clamp((length(place) - u_fogRange.x) * u_fogRange.y, 0.0, 1.0);
                v_uvAndFog = vec3((u_toTexture * vec3(a_uv, 1.0)).xy, fog);
                @pass@
                gl_Position = u_toClip * a_corner;
            }
            """;

    private static final String FRAGMENT = """
            precision mediump float;
            uniform sampler2D u_paint;
            uniform vec3 u_fogColor;
            varying mediump vec3 v_uvAndFog;
            @declarations@
            void main() {
                vec4 color = texture2D(u_paint, v_uvAndFog.xy) * @lit@;
                gl_FragColor = vec4(mix(color.rgb, u_fogColor, v_uvAndFog.z), color.a);
            }
            """;

    private enum Light {
        DIRECTIONAL("""
                uniform vec3 u_heading@i@;
                uniform vec3 u_radiance@i@;
                """, """
                sum += reflected(normal, toEye, normalize(-u_heading@i@), u_radiance@i@);
                """),
        POINT("""
                uniform vec4 u_placeAndReach@i@;
                uniform vec3 u_falloff@i@;
                uniform vec3 u_radiance@i@;
                """, """
                vec3 offset@i@ = u_placeAndReach@i@.xyz - place;
                float range@i@ = length(offset@i@);
                float strength@i@ = 1.0 - smoothstep(0.0, u_placeAndReach@i@.w, range@i@);
                strength@i@ /= dot(u_falloff@i@, vec3(1.0, range@i@, range@i@ * range@i@));
                sum += reflected(normal, toEye, offset@i@ / range@i@, u_radiance@i@ * strength@i@);
                """);

        private final String uniforms;
        private final String contribution;

        Light(String uniforms, String contribution) {
            this.uniforms = uniforms;
            this.contribution = contribution;
        }
    }

    private LightingShaders() {}

    static List<ShaderPair> all() {
        List<ShaderPair> pairs = new ArrayList<>();
        for (Light light : Light.values()) {
            for (int count = 1; count <= MOST_LIGHTS; count++) {
                String name = "lighting." + light.name().toLowerCase(Locale.ROOT) + "." + count;
                pairs.add(perVertex(name + ".vertex", lighting(light, count)));
                pairs.add(perFragment(name + ".fragment", lighting(light, count)));
            }
        }
        return pairs;
    }

    private static String lighting(Light light, int count) {
        return Lines.repeat(count, light.uniforms) + MATERIAL + """

                vec4 lit(vec3 place, vec3 normal) {
                    vec3 toEye = normalize(-place);
                    vec3 sum = u_ambient * u_albedo.rgb;
                """
                + Lines.repeat(count, light.contribution).indent(4) + "    return vec4(sum, u_albedo.a);\n}\n";
    }

    private static ShaderPair perVertex(String name, String lighting) {
        String varying = "varying mediump vec4 v_lit;\n";
        return new ShaderPair(
                name,
                VERTEX.replace("@declarations@", varying + lighting).replace("@pass@", "v_lit = lit(place, normal);"),
                FRAGMENT.replace("@declarations@", varying).replace("@lit@", "v_lit"));
    }

    private static ShaderPair perFragment(String name, String lighting) {
        String varyings = "varying mediump vec3 v_place;\nvarying mediump vec3 v_normal;\n";
        return new ShaderPair(
                name,
                VERTEX.replace("@declarations@", varyings)
                        .replace("@pass@", "v_place = place;\n    v_normal = normal;"),
                FRAGMENT.replace("@declarations@", varyings + lighting)
                        .replace("@lit@", "lit(v_place, normalize(v_normal))"));
    }
}
