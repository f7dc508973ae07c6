package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One-line files below {@code /sys}, read in one go as the lines {@code FOLDER/NAME:VALUE} that grep prints. */
final class SystemFiles {
    private static final Pattern LINE = Pattern.compile("(.+)/([a-z_]+):(.*)");

    private final Map<String, Map<String, String>> folders = new TreeMap<>();

    SystemFiles(List<String> lines) {
        lines.stream()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> folders.computeIfAbsent(line.group(1), folder -> new HashMap<>())
                        .put(line.group(2), line.group(3).strip()));
    }

    List<String> foldersWith(String name) {
        return folders.entrySet().stream()
                .filter(folder -> folder.getValue().containsKey(name))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Empty if the file is missing or could not be read. */
    String text(String folder, String name) {
        return folders.getOrDefault(folder, Map.of()).getOrDefault(name, "");
    }

    OptionalLong number(String folder, String name) {
        String text = text(folder, name);
        return text.matches("-?\\d{1,18}") ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
    }
}
