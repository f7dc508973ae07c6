package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Outline;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Shader;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.ShaderType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Gathers a user's program, and works out what it needs from its sources and from what its file states. */
final class Draft {
    /** Later versions do without the fixed pipeline unless they ask for it. This is where shader-db divides, too. */
    private static final int LAST_LEGACY_GLSL = 130;

    private final List<Shader> shaders = new ArrayList<>();
    private final List<Outline.Version> versions = new ArrayList<>();
    private final Set<String> extensions = new TreeSet<>();
    private final Set<String> unwanted = new TreeSet<>();
    private final Map<String, Integer> limits = new HashMap<>();
    private Optional<Outline.Version> stated = Optional.empty();
    private String statedProfile = "";
    private int gl;
    private boolean separable;
    private boolean desktopWords;
    private boolean lacksPrecision;

    /** Shaders that are added later get this version, unless they have their own. */
    void requireGlsl(Outline.Version version) {
        stated = Optional.of(version);
        versions.add(version);
    }

    /** @param profile {@code es}, {@code core}, {@code compatibility} or empty */
    void requireGl(int version, String profile) {
        gl = version;
        statedProfile = profile;
    }

    void requireExtension(String name, boolean present) {
        (present ? extensions : unwanted).add(name);
    }

    void requireLimit(String name, int least) {
        limits.merge(name, least, Math::max);
    }

    void requireSeparable() {
        separable = true;
    }

    /**
     * @param firstLine where in the file the source starts
     * @throws InputException if no compiler would take its characters
     */
    void add(ShaderType type, String source, Path file, int firstLine) {
        Outline outline = new Outline(source);
        outline.strayCharacter(firstLine).ifPresent(stray -> {
            throw new InputException(file + " has the character " + stray
                    + ", and GLSL allows only ASCII outside comments. Remove it or type it again.");
        });
        outline.version().ifPresent(versions::add);
        extensions.addAll(outline.requiredExtensions());
        desktopWords |= outline.usesDesktopWords();
        lacksPrecision |= type == ShaderType.FRAGMENT && outline.lacksPrecision();
        String header = stated.filter(version -> outline.version().isEmpty())
                .map(version -> ("#version " + version.number() + " " + version.profile()).strip() + "\n")
                .orElse("");
        shaders.add(new Shader(type, header + source));
    }

    /**
     * @param origin names the files in a message
     * @throws InputException if the shaders cannot be one program
     */
    ShaderProgram finish(String name, String origin) {
        ShaderProgram bare = new ShaderProgram(name, shaders, Needs.NONE, Optional.empty());
        boolean computes = bare.has(ShaderType.COMPUTE);
        if (computes && shaders.stream().anyMatch(shader -> shader.type() != ShaderType.COMPUTE)) {
            throw new InputException(origin + " has a compute shader beside other stages, which GL cannot link."
                    + " Give it a file of its own.");
        }
        List<Language> languages = languages();
        boolean es = languages.get(0) == Language.ES;
        int glsl = versions.stream()
                .filter(version -> version.isEs() == es && version.number() > 100)
                .mapToInt(Outline.Version::number)
                .max()
                .orElse(0);
        // The linker would drop most of a lone stage, since nothing reads it. OpenGL ES links no other part at all.
        boolean lone = shaders.stream().map(Shader::type).distinct().count() == 1;
        boolean apart = separable || !computes && !bare.draws() && (lone || es);
        return new ShaderProgram(
                name,
                shaders,
                new Needs(languages, glsl, gl, List.copyOf(extensions), List.copyOf(unwanted), limits, apart),
                Optional.empty());
    }

    private List<Language> languages() {
        if (versions.isEmpty() && gl == 0) {
            return guessedLanguages();
        }
        if (gl == 0 ? versions.stream().allMatch(Outline.Version::isEs) : "es".equals(statedProfile)) {
            return List.of(Language.ES);
        }
        if ("core".equals(statedProfile)) {
            return List.of(Language.CORE);
        }
        boolean legacy = "compatibility".equals(statedProfile)
                || versions.stream().anyMatch(version -> "compatibility".equals(version.profile()))
                || versions.stream().allMatch(version -> !version.isEs() && version.number() <= LAST_LEGACY_GLSL);
        return legacy ? List.of(Language.COMPATIBILITY) : List.of(Language.CORE, Language.COMPATIBILITY);
    }

    /** Without a version it is GLSL ES 1.00, unless it cannot be. Some phones forgive a missing precision. */
    private List<Language> guessedLanguages() {
        if (desktopWords) {
            return List.of(Language.COMPATIBILITY);
        }
        return lacksPrecision ? List.of(Language.COMPATIBILITY, Language.ES) : List.of(Language.ES);
    }
}
