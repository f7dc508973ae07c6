package io.jenkins.plugins.devicebenchmark.runner.compiler.glsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The uniforms, attributes, varyings and outputs that a shader declares. */
final class Declarations {
    private static final Set<String> STORAGE =
            Set.of("uniform", "attribute", "varying", "in", "out", "inout", "buffer");
    private static final Set<String> AFTER_NAME = Set.of(";", ",", "[");
    private static final Set<String> OPENING = Set.of("(", "[", "{");
    private static final Set<String> CLOSING = Set.of(")", "]", "}");

    private final Set<String> names = new HashSet<>();
    private final Set<String> blockMembers = new HashSet<>();
    private final Set<Token> members = new HashSet<>();
    private final List<Output> outputs = new ArrayList<>();

    /** @param element an expression for the variable, or for its first element */
    record Output(String type, String element) {}

    Declarations(List<Token> tokens) {
        List<Token> code = tokens.stream().filter(token -> !token.inDirective()).toList();
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i).is("struct")) {
                members.addAll(membersAfter(code, i));
            }
        }
        int depth = 0;
        for (int i = 0; i < code.size(); i++) {
            if (depth == 0 && STORAGE.contains(code.get(i).text())) {
                declaration(code, i);
            }
            depth += nesting(code.get(i));
        }
    }

    /** Of variables and of blocks. */
    Set<String> names() {
        return names;
    }

    /** These may be used without their block's name, and must agree between the two shaders. */
    Set<String> blockMembers() {
        return blockMembers;
    }

    /** Whether the token is where a member of a structure or a block gets its name. */
    boolean namesMember(Token token) {
        return members.contains(token);
    }

    /** The first {@code out} variable that is declared whatever the preprocessor decides. */
    Optional<Output> firstOutput() {
        return outputs.stream().findFirst();
    }

    private void declaration(List<Token> code, int storage) {
        String type = "";
        boolean array = false;
        int depth = 0;
        for (int i = storage + 1;
                i + 1 < code.size() && !(depth == 0 && code.get(i).is(";"));
                i++) {
            Token token = code.get(i);
            Token next = code.get(i + 1);
            if (depth == 0 && token.isWord()) {
                if (next.is("{") && !token.is("struct") && !code.get(i - 1).is("struct")) {
                    block(code, i);
                } else if (isName(code, i)) {
                    variable(code.get(storage), type, token, array || next.is("["));
                } else {
                    type = token.text();
                    array = next.is("[");
                }
            }
            depth += nesting(token);
        }
    }

    private void block(List<Token> code, int name) {
        names.add(code.get(name).text());
        List<Token> found = membersAfter(code, name);
        members.addAll(found);
        found.forEach(member -> blockMembers.add(member.text()));
    }

    private void variable(Token storage, String type, Token name, boolean array) {
        if (!name.text().startsWith("gl_")) {
            names.add(name.text());
        }
        if (storage.text().endsWith("out") && !name.conditional()) {
            outputs.add(new Output(type, name.text() + (array ? "[0]" : "")));
        }
    }

    private static List<Token> membersAfter(List<Token> code, int start) {
        List<Token> found = new ArrayList<>();
        int depth = 0;
        for (int i = start + 1; i + 1 < code.size(); i++) {
            depth += nesting(code.get(i));
            if (depth == 0 && code.get(i).is("}")) {
                break;
            }
            if (depth == 1 && code.get(i).isWord() && isName(code, i)) {
                found.add(code.get(i));
            }
        }
        return found;
    }

    /** Tells the name from the type, also in {@code vec4[2] colors}. */
    private static boolean isName(List<Token> code, int word) {
        int next = word + 1;
        int depth = 0;
        while (next < code.size() && (depth > 0 || code.get(next).is("["))) {
            depth += nesting(code.get(next++));
        }
        return next < code.size() && AFTER_NAME.contains(code.get(next).text());
    }

    private static int nesting(Token token) {
        return OPENING.contains(token.text()) ? 1 : CLOSING.contains(token.text()) ? -1 : 0;
    }
}
