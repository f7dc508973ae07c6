package io.jenkins.plugins.devicebenchmark.core.deqp;

import java.util.Map;
import java.util.regex.Pattern;

/** Makes a case's log readable. No XML parser would do: the logs of most interest are those that were cut. */
final class LogText {
    private static final int HEAD = 4_000;
    private static final int TAIL = 12_000;
    private static final Pattern ENTITY = Pattern.compile("&(\\w{2,4});");
    private static final Map<String, String> ENTITIES =
            Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"", "apos", "'");

    private LogText() {}

    static String of(String xml) {
        StringBuilder text = new StringBuilder();
        int open = xml.indexOf('<');
        while (open >= 0) {
            int close = xml.indexOf('>', open);
            if (close < 0) {
                break;
            }
            int next = xml.indexOf('<', close);
            String line =
                    line(xml.substring(open + 1, close), xml.substring(close + 1, next < 0 ? xml.length() : next));
            if (!line.isBlank()) {
                text.append(line.stripTrailing()).append('\n');
            }
            open = next;
        }
        return text.length() <= HEAD + TAIL
                ? text.toString()
                : text.substring(0, HEAD) + "\n[... " + (text.length() - HEAD - TAIL) + " characters left out ...]\n"
                        + text.substring(text.length() - TAIL);
    }

    private static String line(String tag, String content) {
        int space = tag.indexOf(' ');
        String element = space < 0 ? tag : tag.substring(0, space);
        return switch (element) {
            case "Image" -> "[Image: " + attribute(tag, "Description") + "]";
            case "Section", "ImageSet" -> "== " + attribute(tag, "Description");
            case "Number" -> attribute(tag, "Name") + ": " + content + " " + attribute(tag, "Unit");
            case "Result" -> attribute(tag, "StatusCode") + ": " + unescape(content);
            case "ShaderProgram" -> "== Program: link " + attribute(tag, "LinkStatus");
            default ->
                element.endsWith("Shader") && space > 0
                        ? "== " + element + ": compile " + attribute(tag, "CompileStatus")
                        : unescape(content).replace("\r", "").replace("\0", "");
        };
    }

    /** The value of an attribute among others; empty if it is absent. */
    static String attribute(String attributes, String name) {
        int start = (" " + attributes).indexOf(" " + name + "=\"");
        int end = start < 0 ? -1 : attributes.indexOf('"', start + name.length() + 2);
        return end < 0 ? "" : unescape(attributes.substring(start + name.length() + 2, end));
    }

    /** dEQP writes control characters as entities of its own, such as {@code &lt;NUL&gt;}, which are left as they read. */
    static String unescape(String text) {
        return text.indexOf('&') < 0
                ? text
                : ENTITY.matcher(text).replaceAll(entity -> ENTITIES.getOrDefault(entity.group(1), entity.group()));
    }
}
