package io.jenkins.plugins.devicebenchmark.guides;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A page of the manual, beside what the product has shown to someone who followed it. What the page has in bold is a
 * label, and each line of its {@code text} blocks is a line of output, in which "..." stands for any text.
 */
final class Guide {
    private final String page;
    private final Map<String, String> standIns;
    private final Set<String> labels = new HashSet<>();
    private final List<String> output = new ArrayList<>();

    /** @param standIns what the test has in the place of some words of the page's blocks */
    Guide(String page, Map<String, String> standIns) {
        this.page = page;
        this.standIns = standIns;
    }

    List<String> blocks(String language) throws IOException {
        List<String> blocks = new ArrayList<>(Examples.blocks(page, language));
        standIns.forEach((words, ours) -> blocks.replaceAll(block -> block.replace(words, ours)));
        return blocks.stream().map(String::strip).toList();
    }

    String pipeline() throws IOException {
        assertThat(blocks("groovy")).as("the Pipelines of " + page).hasSize(1);
        return blocks("groovy").get(0);
    }

    List<String> quotedLabels() throws IOException {
        return Pattern.compile("\\*\\*([^*]+)\\*\\*")
                .matcher(Files.readString(Jobs.root().resolve("docs").resolve(page)))
                .results()
                .map(bold -> bold.group(1).replaceAll("\\s+", " "))
                .toList();
    }

    void sawLabels(Collection<String> shown) {
        labels.addAll(shown);
    }

    String sawOutput(String text) {
        text.lines().map(Guide::plain).forEach(output::add);
        return text;
    }

    void assertThatAllItQuotesWasShown() throws IOException {
        assertThat(quotedLabels()).as("the labels of " + page).isNotEmpty().isSubsetOf(labels);
        List<String> quoted =
                blocks("text").stream().flatMap(String::lines).map(Guide::plain).toList();
        assertThat(quoted).isNotEmpty();
        assertThat(quoted)
                .filteredOn(line -> output.stream().noneMatch(patternOf(line).asMatchPredicate()))
                .as("the lines of %s that are not among these:%n%s%n", page, String.join("\n", output))
                .isEmpty();
    }

    private static Pattern patternOf(String line) {
        return Pattern.compile(
                Arrays.stream(line.split("\\.\\.\\.", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
    }

    private static String plain(String line) {
        return line.strip().replaceAll("\\s+", " ");
    }
}
