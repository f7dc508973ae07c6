package io.jenkins.plugins.devicebenchmark;

import hudson.model.TaskListener;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;

/** Settings for tests of forms, and the examples in the reference of the steps. */
public final class Examples {
    private static final Map<String, String> FROM_MENUS =
            Map.of("name", "classic", "scene", "geometry", "workload", "playback", "control", "approved");

    private Examples() {}

    /** A step with every argument set, each to a value of its own. */
    public static <T> T filled(Class<T> type) throws Exception {
        Map<String, Object> arguments = new HashMap<>();
        for (DescribableParameter parameter : DescribableModel.of(type).getParameters()) {
            arguments.put(parameter.getName(), value(parameter, arguments.size() + 1));
        }
        return DescribableModel.of(type).instantiate(arguments, TaskListener.NULL);
    }

    /** The code blocks of one language in docs/steps.md. */
    public static List<String> blocks(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Jobs.root().resolve("docs/steps.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static Object value(DescribableParameter parameter, int number) {
        Class<?> type = parameter.getErasedType();
        if (type == Integer.class) {
            return number;
        }
        if (type == Double.class) {
            return number + 0.5;
        }
        if (type == boolean.class) {
            return true;
        }
        if (type == List.class) {
            return List.of("one " + number, "it's two");
        }
        return parameter.getName().matches("on[A-Z].*")
                ? "UNSTABLE"
                : FROM_MENUS.getOrDefault(parameter.getName(), "it's \"text\" <" + number + ">");
    }
}
