package io.jenkins.plugins.devicebenchmark.runner.compiler;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.ShaderType;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.Language;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.Needs;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.ShaderProgram;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a driver has in one kind of context, from the records of {@code devbench-gl compiler --abilities}. */
final class Abilities implements Consumer<JsonNode> {
    private static final Pattern VERSION = Pattern.compile("(\\d)\\.(\\d\\d?)");

    /** In OpenGL ES and in desktop GL: the version that has a thing, and the extensions that bring it earlier. */
    private record Feature(String name, int es, int desktop, List<String> extensions) {}

    private static final Feature TESSELLATION = new Feature(
            "tessellation shaders",
            320,
            400,
            List.of("GL_ARB_tessellation_shader", "GL_EXT_tessellation_shader", "GL_OES_tessellation_shader"));
    private static final Map<ShaderType, Feature> STAGES = Map.of(
            ShaderType.TESS_CONTROL,
            TESSELLATION,
            ShaderType.TESS_EVALUATION,
            TESSELLATION,
            ShaderType.GEOMETRY,
            new Feature("geometry shaders", 320, 320, List.of("GL_EXT_geometry_shader", "GL_OES_geometry_shader")),
            ShaderType.COMPUTE,
            new Feature("compute shaders", 310, 430, List.of("GL_ARB_compute_shader")));
    private static final Feature SEPARABLE =
            new Feature("separable programs", 310, 410, List.of("GL_ARB_separate_shader_objects"));

    private final Language language;
    private final Set<String> extensions = new HashSet<>();
    private final Map<String, Integer> limits = new HashMap<>();
    private Optional<String> absence = Optional.empty();
    private boolean desktop;
    private int gl;
    private int glsl;

    Abilities(Language language) {
        this.language = language;
    }

    @Override
    public void accept(JsonNode record) {
        String type = record.get("type").text();
        if ("absent".equals(type)) {
            absence = Optional.of(record.get("reason").text());
        } else if ("extension".equals(type)) {
            extensions.add(record.get("name").text());
        } else if ("limit".equals(type)) {
            limits.put(record.get("name").text(), record.get("value").integer());
        } else if ("gl".equals(type)) {
            desktop = !record.get("version").text().startsWith("OpenGL ES");
            gl = number(record.get("version").text());
            glsl = number(record.find("shadingLanguage").map(JsonNode::text).orElse(""));
        }
    }

    /** Why the context cannot run the program, in words that follow the program's name. Empty if it can. */
    Optional<String> lack(ShaderProgram program) {
        Needs needs = program.needs();
        String es = language == Language.ES ? " ES " : " ";
        if (absence.isPresent()) {
            return Optional.of(
                    "is " + (language == Language.ES ? "GLSL ES" : "desktop GLSL") + ", and " + absence.get());
        }
        if (needs.glsl() > latestGlsl()) {
            return Optional.of(
                    "needs GLSL" + es + dotted(needs.glsl()) + ", and the driver has " + dotted(latestGlsl()));
        }
        if (needs.gl() > gl) {
            return Optional.of("needs OpenGL" + es + needs.gl() / 100 + "." + needs.gl() % 100 / 10
                    + ", and the driver has " + gl / 100 + "." + gl % 100 / 10);
        }
        Stream<String> features = Stream.concat(
                        program.shaders().stream()
                                .map(shader -> STAGES.get(shader.type()))
                                .filter(Objects::nonNull),
                        needs.separable() ? Stream.of(SEPARABLE) : Stream.empty())
                .filter(feature -> !has(feature))
                .map(Feature::name);
        // Desktop GL lists none of the extensions of OpenGL ES, even where its compiler takes them.
        Stream<String> missing = needs.extensions().stream().filter(name -> !standsIn() && !extensions.contains(name));
        return Stream.concat(features, missing)
                .findFirst()
                .map(name -> "needs " + name + ", which the driver lacks")
                .or(() -> needs.unwanted().stream()
                        .filter(extensions::contains)
                        .findFirst()
                        .map(name -> "is for drivers without " + name))
                .or(() -> lowLimit(needs));
    }

    /** A limit that the driver did not tell is left to its linker. */
    private Optional<String> lowLimit(Needs needs) {
        return needs.limits().entrySet().stream()
                .filter(least -> limits.getOrDefault(least.getKey(), Integer.MAX_VALUE) < least.getValue())
                .findFirst()
                .map(least -> "needs a " + least.getKey() + " of " + least.getValue() + ", and the driver has "
                        + limits.get(least.getKey()));
    }

    private boolean has(Feature feature) {
        return gl >= (desktop ? feature.desktop : feature.es)
                || feature.extensions.stream().anyMatch(extensions::contains);
    }

    /** Whether GLSL ES goes to a desktop context, for want of another. */
    private boolean standsIn() {
        return desktop && language == Language.ES;
    }

    private int latestGlsl() {
        if (!standsIn()) {
            return glsl;
        }
        if (extensions.contains("GL_ARB_ES3_2_compatibility")) {
            return 320;
        }
        return gl >= 450 || extensions.contains("GL_ARB_ES3_1_compatibility") ? 310 : 300;
    }

    /** Both 4.5 and 4.50 are 450. */
    private static int number(String version) {
        Matcher found = VERSION.matcher(version);
        return found.find() ? Integer.parseInt((found.group(1) + found.group(2) + "0").substring(0, 3)) : 0;
    }

    private static String dotted(int glsl) {
        return String.format(Locale.ROOT, "%d.%02d", glsl / 100, glsl % 100);
    }
}
