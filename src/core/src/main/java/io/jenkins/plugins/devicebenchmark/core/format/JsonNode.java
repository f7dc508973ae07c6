package io.jenkins.plugins.devicebenchmark.core.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A place in a JSON document. Each accessor throws an {@link InputException} that names the file and the place. */
public final class JsonNode {
    private static final Pattern POSITION = Pattern.compile("at line \\d+ column \\d+");
    private static final int MAX_NESTING = 64;

    private final JsonElement element;
    private final String source;
    private final String path;

    private JsonNode(JsonElement element, String source, String path) {
        this.element = element;
        this.source = source;
        this.path = path;
    }

    /** @param source what to call the text in messages, usually a file name */
    public static JsonNode parse(String text, String source) {
        if (text.isBlank()) {
            throw new InputException(source + " is empty. Restore it or write it again.");
        }
        try (JsonReader reader = new JsonReader(new StringReader(text))) {
            reader.setStrictness(Strictness.STRICT);
            reader.setNestingLimit(MAX_NESTING);
            JsonElement root = JsonParser.parseReader(reader);
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new JsonParseException("More after the end " + reader);
            }
            return new JsonNode(root, source, "");
        } catch (JsonParseException | IOException e) {
            Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
            throw new InputException(
                    source + " is not valid JSON" + (position.find() ? " " + position.group() : "")
                            + ". Correct it there; if it was cut short, restore it or write it again.",
                    e);
        }
    }

    /** Checks that this document's {@code formatVersion} is one that this release reads. */
    public JsonNode requireVersion(int newest) {
        int version = get("formatVersion").integer();
        if (version < 1 || version > newest) {
            throw new InputException(source + " has format version " + version + ", and this release reads up to "
                    + newest + ". Use the release of Device Benchmark that wrote it, or a later one.");
        }
        return this;
    }

    public JsonNode get(String name) {
        return find(name).orElseThrow(() -> invalid("has no \"" + name + "\""));
    }

    /** Empty when the member is absent or null. */
    public Optional<JsonNode> find(String name) {
        return Optional.ofNullable(object().get(name))
                .filter(member -> !member.isJsonNull())
                .map(member -> child(name, member));
    }

    public Map<String, JsonNode> members() {
        Map<String, JsonNode> members = new LinkedHashMap<>();
        object().asMap().forEach((name, member) -> members.put(name, child(name, member)));
        return members;
    }

    public List<JsonNode> items() {
        JsonArray array = array();
        return IntStream.range(0, array.size())
                .mapToObj(index -> item(array, index))
                .toList();
    }

    public String text() {
        if (!element.isJsonPrimitive()) {
            throw invalid("must be text");
        }
        return element.getAsString();
    }

    /** The members of the named object as text; none when it is absent. */
    public Map<String, String> texts(String name) {
        Map<String, String> texts = new LinkedHashMap<>();
        find(name).ifPresent(node -> node.members().forEach((key, member) -> texts.put(key, member.text())));
        return texts;
    }

    public double number() {
        if (!isNumber(element)) {
            throw invalid("must be a finite number, without quotes");
        }
        return element.getAsDouble();
    }

    public OptionalDouble findNumber(String name) {
        return find(name).map(node -> OptionalDouble.of(node.number())).orElse(OptionalDouble.empty());
    }

    public double[] numbers() {
        JsonArray array = array();
        return IntStream.range(0, array.size())
                .mapToDouble(index -> isNumber(array.get(index))
                        ? array.get(index).getAsDouble()
                        : item(array, index).number())
                .toArray();
    }

    public int integer() {
        double number = number();
        if (Double.compare(number, (int) number) != 0) {
            throw invalid("must be a whole number");
        }
        return (int) number;
    }

    public boolean bool() {
        if (!(element instanceof JsonPrimitive primitive && primitive.isBoolean())) {
            throw invalid("must be true or false");
        }
        return element.getAsBoolean();
    }

    public Instant instant() {
        try {
            return Instant.parse(text());
        } catch (DateTimeParseException e) {
            throw invalid("must be a time such as 2026-01-31T12:00:00Z");
        }
    }

    public <E extends Enum<E>> E word(Class<E> type) {
        return Words.parse(type, text()).orElseThrow(() -> invalid("must be one of " + Words.choices(type)));
    }

    /** Builds a value from this place, and blames this place if its constructor objects. */
    public <T> T build(Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (IllegalArgumentException e) {
            throw invalid("is wrong: " + e.getMessage());
        }
    }

    public InputException invalid(String complaint) {
        return new InputException(source + ": " + (path.isEmpty() ? "the document" : path) + " " + complaint
                + ". Correct the file or write it again.");
    }

    private static boolean isNumber(JsonElement candidate) {
        return candidate instanceof JsonPrimitive primitive
                && primitive.isNumber()
                && Double.isFinite(primitive.getAsDouble());
    }

    private JsonNode child(String name, JsonElement member) {
        return new JsonNode(member, source, path.isEmpty() ? name : path + "." + name);
    }

    private JsonNode item(JsonArray array, int index) {
        return new JsonNode(array.get(index), source, path + "[" + index + "]");
    }

    private JsonObject object() {
        if (!element.isJsonObject()) {
            throw invalid("must be an object");
        }
        return element.getAsJsonObject();
    }

    private JsonArray array() {
        if (!element.isJsonArray()) {
            throw invalid("must be a list");
        }
        return element.getAsJsonArray();
    }
}
