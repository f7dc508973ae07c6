package io.jenkins.plugins.devicebenchmark.runner.compiler.glsl;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Gives the shaders of a program the markers that {@code devbench-gl} fills in for each compilation.
 *
 * <p>Every uniform, attribute and varying gets a postfix. A shader's {@code main} is renamed, and a new one calls it and
 * then changes its result by constants, which reaches every path through it. Members of blocks, names that only a
 * macro declares, and all variables of a program that pastes tokens keep their names.
 */
public final class Templates {
    private static final String NAME = "${NAME}";
    private static final String NUMBER = "${NUMBER}";
    private static final String SPACE = "${SPACE}";
    private static final String CALL = "main" + NAME + "();";
    private static final String MOVE = "gl_Position.xyz *= " + constant("vec3") + ";";
    private static final String NEVER_DISCARD = "if (gl_FragCoord.xy == -" + constant("vec2") + ") discard;";
    private static final Pattern OUTPUT_TYPE = Pattern.compile("float|u?int|[iu]?vec[234]");
    private static final List<String> INTERLOCKS = List.of("beginInvocationInterlockARB", "beginInvocationInterlockNV");

    private final List<Source> sources;
    private final boolean desktop;
    private final Flaw flaw;
    private final Set<String> names = new HashSet<>();

    private Templates(List<Shader> shaders, boolean desktop, Flaw flaw) {
        sources = shaders.stream().map(Source::new).toList();
        this.desktop = desktop;
        this.flaw = flaw;
        if (sources.stream().noneMatch(Source::pastesTokens)) {
            sources.forEach(source -> names.addAll(source.declarations().names()));
            sources.forEach(source -> names.removeAll(source.declarations().blockMembers()));
        }
    }

    /** @param desktop whether they are desktop GLSL */
    public static List<Shader> of(List<Shader> shaders, boolean desktop, Flaw flaw) {
        return IntStream.range(0, shaders.size())
                .mapToObj(new Templates(shaders, desktop, flaw)::template)
                .toList();
    }

    private Shader template(int index) {
        Source source = sources.get(index);
        // Desktop GLSL may link a stage from several shaders, of which one has the main function.
        boolean hasMain = source.mentions("main") || count(source.type()) == 1;
        boolean wrapped = hasMain && !needsItsMain(source);
        source.rename(names, wrapped ? Set.of("main") : Set.of(), NAME);
        if (source.type() == ShaderType.GEOMETRY && source.alwaysUses("gl_Position")) {
            // Its results are gone by the end of main.
            source.after(" }", "EmitVertex", "(", ")", ";");
            source.before("{ " + MOVE + " ", "EmitVertex", "(", ")", ";");
        }
        if (hasMain && !wrapped) {
            String start = source.type() == ShaderType.FRAGMENT
                    ? " " + NEVER_DISCARD
                    : " gl_TessLevelOuter[0] = " + NUMBER + ";";
            source.after(start, "main", "(", ")", "{");
            source.after(start, "main", "(", "void", ")", "{");
        }
        String function = wrapped
                ? "main() {" + SPACE + "\n    " + call(source) + "\n    " + change(source)
                : "dbUnused" + index + NAME + "() {" + SPACE;
        return new Shader(source.type(), source.marked() + "\n" + SPACE + "\nvoid " + function + "\n" + flaw.close());
    }

    /** GLSL allows these calls in {@code main} alone. */
    private static boolean needsItsMain(Source source) {
        return source.type() == ShaderType.TESS_CONTROL && source.mentions("barrier")
                || INTERLOCKS.stream().anyMatch(source::mentions);
    }

    /** A compute shader has no result to change, so its constants are the place of a work group that never runs. */
    private static String call(Source source) {
        String place = NUMBER + " * 60000.0";
        return source.type() == ShaderType.COMPUTE
                ? "if (gl_WorkGroupID.xy != uvec2(" + place + ", " + place + ")) " + CALL
                : CALL;
    }

    /** Empty when what the shader writes depends on the preprocessor; the postfixes remain. */
    private String change(Source source) {
        return switch (source.type()) {
            case VERTEX, TESS_EVALUATION ->
                hasPosition(source) ? MOVE : changeOfOutput(source).orElse("");
            case TESS_CONTROL -> "gl_TessLevelOuter[0] += " + NUMBER + ";";
            case FRAGMENT -> changeOfOutput(source).orElseGet(() -> changeOfColor(source));
            case GEOMETRY, COMPUTE -> "";
        };
    }

    /** The stage before the rasterizer has a position, unless it declares its built-in outputs itself. */
    private boolean hasPosition(Source source) {
        boolean last = count(ShaderType.GEOMETRY) == 0
                && (source.type() == ShaderType.TESS_EVALUATION || count(ShaderType.TESS_EVALUATION) == 0);
        return source.alwaysUses("gl_Position") || last && !source.mentions("gl_PerVertex");
    }

    private Optional<String> changeOfOutput(Source source) {
        return source.declarations()
                .firstOutput()
                .filter(output -> OUTPUT_TYPE.matcher(output.type()).matches())
                .map(output -> {
                    String name = output.element().replace("[0]", "");
                    return name + (names.contains(name) ? NAME : "")
                            + output.element().substring(name.length()) + " += " + constant(output.type()) + ";";
                });
    }

    /** On the tiling GPUs of OpenGL ES, a {@code discard} would make the shader one of another kind. */
    private String changeOfColor(Source source) {
        if (source.alwaysUses("gl_FragColor")) {
            return "gl_FragColor += " + constant("vec4") + ";";
        }
        if (source.alwaysUses("gl_FragData")) {
            return "gl_FragData[0] += " + constant("vec4") + ";";
        }
        return desktop ? NEVER_DISCARD : "";
    }

    private long count(ShaderType type) {
        return sources.stream().filter(source -> source.type() == type).count();
    }

    /** Each component is its own constant, because one at medium precision has only a thousand values. */
    private static String constant(String type) {
        char last = type.charAt(type.length() - 1);
        boolean integer = type.startsWith("i") || type.startsWith("u");
        String component = integer ? NUMBER + " * 16000.0" : NUMBER;
        return type + "(" + String.join(", ", Collections.nCopies(Character.isDigit(last) ? last - '0' : 1, component))
                + ")";
    }
}
