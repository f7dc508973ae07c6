package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Outline;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.ShaderType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a {@code .shader_test} file, as shader-db and piglit have them and as Mesa captures them. */
final class ShaderTestFile {
    private static final String REQUIRE = "require";
    private static final String PASSTHROUGH = "vertex shader passthrough";
    private static final String TEST = "test";
    private static final String STAGE =
            Arrays.stream(ShaderType.values()).map(ShaderType::words).collect(Collectors.joining("|", "(?:", ")"));
    private static final Pattern HEADER = Pattern.compile("(?i)\\s*\\[(require|test|vertex data|geometry layout"
            + "|shader include(?: paths)?|(?:vertex|fragment) program|" + PASSTHROUGH + "|" + STAGE
            + " shader(?: spirv| specializations)?)].*");
    private static final Pattern UNKNOWN_HEADER = Pattern.compile("\\[[A-Za-z].*");

    private static final Pattern VERSION_LINE = Pattern.compile("GL(SL)?\\b.*");
    private static final Pattern VERSION =
            Pattern.compile("GL(SL)?\\s+(?:(ES|CORE|COMPAT)\\s*)?(>=|>|<=|<|==|!=)\\s*(\\d)\\.(\\d\\d?)(\\s+es)?\\s*");
    private static final Pattern EXTENSION = Pattern.compile("(!\\s*)?(GL_(?!MAX_|NUM_)\\w+)(?:\\s.*)?");
    private static final Pattern LIMIT = Pattern.compile("(?:INT\\s+)?(GL_MAX_\\w+)\\s*>(=)?\\s*(\\d{1,9})");
    private static final Pattern SEPARABLE = Pattern.compile("(SSO|SEPARABLE\\s+PROGRAM)\\s+ENABLED\\s*");
    private static final Pattern COMMENT = Pattern.compile("#|//|/\\*");

    private static final String PASSING_SHADER = """
            #if __VERSION__ < 130
            #define DB_INPUT attribute
            #else
            #define DB_INPUT in
            #endif
            DB_INPUT vec4 a_corner;
            void main() {
                gl_Position = a_corner;
            }
            """;

    private final Path file;
    private final Draft draft = new Draft();
    private final List<String> unmeasurable = new ArrayList<>();

    /** @param line that of its header, from 1 */
    private record Section(String title, int line, List<String> lines) {
        Optional<ShaderType> type() {
            return Arrays.stream(ShaderType.values())
                    .filter(type -> title.equals(type.words() + " shader"))
                    .findFirst();
        }
    }

    private ShaderTestFile(Path file) {
        this.file = file;
    }

    /**
     * @param text with line feeds
     * @throws InputException if it is not such a file
     */
    static ShaderProgram read(String name, Path file, String text) {
        return new ShaderTestFile(file).program(name, text);
    }

    private ShaderProgram program(String name, String text) {
        List<Section> sections = sections(text);
        sections.stream().filter(section -> REQUIRE.equals(section.title)).forEach(this::require);
        sections.forEach(this::take);
        ShaderProgram program = draft.finish(name, file.toString());
        if (program.shaders().isEmpty() && sections.stream().anyMatch(section -> section.title.endsWith("spirv"))) {
            unmeasurable.add("is SPIR-V, and only GLSL is measured");
        }
        if (!unmeasurable.isEmpty()) {
            return ShaderProgram.blocked(name, new Obstacle(unmeasurable.get(0), false));
        }
        if (program.shaders().isEmpty() && sections.stream().anyMatch(section -> TEST.equals(section.title))) {
            return ShaderProgram.blocked(name, new Obstacle("is a test without shaders", false));
        }
        if (program.shaders().isEmpty()) {
            throw new InputException(file + " has no shader. Each must follow a line such as [vertex shader].");
        }
        return program;
    }

    /** What comes before the first section is a comment, and the test's commands go on to the end. */
    private List<Section> sections(String text) {
        List<Section> sections = new ArrayList<>();
        Section current = new Section("", 0, new ArrayList<>());
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Matcher header = HEADER.matcher(lines.get(i));
            boolean open = !TEST.equals(current.title);
            if (open && header.matches()) {
                current = new Section(header.group(1).toLowerCase(Locale.ROOT), i + 1, new ArrayList<>());
                sections.add(current);
            } else if (open && UNKNOWN_HEADER.matcher(lines.get(i)).matches()) {
                throw wrong(i + 1, lines.get(i), "is no section of a .shader_test file. Check its spelling.");
            } else {
                current.lines.add(lines.get(i));
            }
        }
        return sections;
    }

    /** As in piglit, a line that says nothing known is passed over. */
    private void require(Section section) {
        for (int i = 0; i < section.lines.size(); i++) {
            String line = COMMENT.split(section.lines.get(i), 2)[0].strip();
            Matcher extension = EXTENSION.matcher(line);
            Matcher limit = LIMIT.matcher(line);
            if (VERSION_LINE.matcher(line).matches()) {
                requireVersion(line, section.line + 1 + i);
            } else if (extension.matches()) {
                draft.requireExtension(extension.group(2), extension.group(1) == null);
            } else if (limit.matches()) {
                draft.requireLimit(limit.group(1), Integer.parseInt(limit.group(3)) + (limit.group(2) == null ? 1 : 0));
            } else if (SEPARABLE.matcher(line).matches()) {
                draft.requireSeparable();
            } else if (line.matches("SPIRV\\s+ONLY")) {
                unmeasurable.add("is SPIR-V, and only GLSL is measured");
            }
        }
    }

    private void requireVersion(String line, int number) {
        Matcher version = VERSION.matcher(line);
        if (!version.matches()) {
            throw wrong(
                    number, line, "names no version. Write it as in 'GLSL >= 1.50', 'GLSL ES >= 3.00' or 'GL >= 3.2'.");
        }
        if (!">=".equals(version.group(3))) {
            unmeasurable.add("asks for " + line + ", and only the driver's latest version is measured");
        }
        int value = Integer.parseInt((version.group(4) + version.group(5) + "0").substring(0, 3));
        String profile = version.group(6) == null ? Objects.requireNonNullElse(version.group(2), "") : "ES";
        if (version.group(1) == null) {
            draft.requireGl(value, "COMPAT".equals(profile) ? "compatibility" : profile.toLowerCase(Locale.ROOT));
        } else {
            draft.requireGlsl(new Outline.Version(value, "ES".equals(profile) && value > 100 ? "es" : ""));
        }
    }

    private void take(Section section) {
        section.type().ifPresent(type -> {
            String source = String.join("\n", section.lines) + "\n";
            if (source.isBlank()) {
                throw wrong(section.line, "[" + section.title + "]", "has no source below it. Is the file cut short?");
            }
            draft.add(type, source, file, section.line + 1);
        });
        if (PASSTHROUGH.equals(section.title)) {
            draft.add(ShaderType.VERTEX, PASSING_SHADER, file, section.line);
        } else if (section.title.endsWith(" program")) {
            unmeasurable.add("has ARB assembly, and only GLSL is measured");
        } else if (section.title.startsWith("shader include") || "geometry layout".equals(section.title)) {
            unmeasurable.add("has a section [" + section.title + "], which only piglit sets up");
        } else if (TEST.equals(section.title)
                && section.lines.stream().anyMatch(line -> line.strip().startsWith("link error"))) {
            unmeasurable.add("is a test that is meant not to link");
        }
    }

    private InputException wrong(int line, String text, String problem) {
        return new InputException(
                file + ", line " + line + ": '" + text.substring(0, Math.min(60, text.length())) + "' " + problem);
    }
}
