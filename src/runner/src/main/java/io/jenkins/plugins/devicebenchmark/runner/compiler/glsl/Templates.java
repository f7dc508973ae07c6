package io.jenkins.plugins.devicebenchmark.runner.compiler.glsl;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A pair of shaders with the markers that {@code devbench-gl} fills in for each compilation.
 *
 * <p>Every uniform, attribute and varying gets a postfix. The shader's {@code main} is renamed, and a new one calls it
 * and then scales its result by constants, which reaches every path through it. The original lines keep their numbers,
 * so the driver's log still points into the user's file.
 */
public record Templates(String vertex, String fragment) {
    private static final String NAME = "${NAME}";
    private static final String NUMBER = "${NUMBER}";
    private static final String SPACE = "${SPACE}";
    private static final Pattern OUTPUT_TYPE = Pattern.compile("float|u?int|[iu]?vec[234]");

    public static Templates of(String vertexSource, String fragmentSource, Flaw flaw) {
        Source vertex = new Source(vertexSource);
        Source fragment = new Source(fragmentSource);
        Set<String> names = new HashSet<>(vertex.declarations.names());
        names.addAll(fragment.declarations.names());
        names.removeAll(vertex.declarations.blockMembers());
        names.removeAll(fragment.declarations.blockMembers());
        return new Templates(
                vertex.withPostfixes(names) + newMain("gl_Position.xyz *= " + constant("vec3") + ";", flaw),
                fragment.withPostfixes(names) + newMain(changeOfColor(fragment, names), flaw));
    }

    private static String newMain(String change, Flaw flaw) {
        return "\n" + SPACE + "\nvoid main() {" + SPACE + "\n    main" + NAME + "();\n    " + change + "\n"
                + flaw.closeMain();
    }

    /** Empty when what the shader writes depends on the preprocessor; the postfixes remain. */
    private static String changeOfColor(Source fragment, Set<String> names) {
        Optional<Declarations.Output> output = fragment.declarations.firstOutput();
        if (output.isPresent() && OUTPUT_TYPE.matcher(output.get().type()).matches()) {
            String type = output.get().type();
            String element = output.get().element();
            String name = element.replace("[0]", "");
            String target = names.contains(name) ? name + NAME + element.substring(name.length()) : element;
            return target + " += " + constant(type) + ";";
        }
        if (fragment.alwaysMentions("gl_FragColor")) {
            return "gl_FragColor += " + constant("vec4") + ";";
        }
        return fragment.alwaysMentions("gl_FragData") ? "gl_FragData[0] += " + constant("vec4") + ";" : "";
    }

    /** Each component is its own constant, because one at medium precision has only a thousand values. */
    private static String constant(String type) {
        char last = type.charAt(type.length() - 1);
        boolean integer = type.startsWith("i") || type.startsWith("u");
        String component = integer ? NUMBER + " * 16000.0" : NUMBER;
        return type + "(" + String.join(", ", Collections.nCopies(Character.isDigit(last) ? last - '0' : 1, component))
                + ")";
    }

    private static final class Source {
        private final String text;
        private final List<Token> tokens;
        private final Declarations declarations;

        Source(String original) {
            // A comment could hold something that looks like a marker.
            text = original.replace("${", "$ {");
            tokens = Tokenizer.split(text);
            declarations = new Declarations(tokens);
        }

        boolean alwaysMentions(String word) {
            return tokens.stream().anyMatch(token -> token.is(word) && !token.conditional() && !token.inDirective());
        }

        String withPostfixes(Set<String> names) {
            StringBuilder marked = new StringBuilder();
            int copied = 0;
            boolean inLayout = false;
            for (int i = 0; i < tokens.size(); i++) {
                Token token = tokens.get(i);
                inLayout = token.is("layout") && is(i + 1, "(") || inLayout && !token.is(")");
                // A variable may share its name with a swizzle, a member, a layout qualifier or a built-in function.
                boolean other = is(i - 1, ".") || declarations.namesMember(token) || inLayout;
                if (!other && (token.is("main") || names.contains(token.text()) && !isCall(i))) {
                    marked.append(text, copied, token.end()).append(NAME);
                    copied = token.end();
                }
            }
            return marked.append(text, copied, text.length()).toString();
        }

        private boolean isCall(int index) {
            return is(index + 1, "(")
                    && tokens.get(index).inDirective() == tokens.get(index + 1).inDirective();
        }

        private boolean is(int index, String word) {
            return index >= 0 && index < tokens.size() && tokens.get(index).is(word);
        }
    }
}
