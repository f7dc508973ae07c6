package io.jenkins.plugins.devicebenchmark.core.format;

import com.google.gson.FormattingStyle;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;

/** Writes JSON for people to read and edit: indented, with each list of numbers on one line. */
public final class JsonText {
    private static final double LARGEST_EXACT_INTEGER = 1e15;

    private JsonText() {}

    /** A new document that begins with its format version. */
    public static JsonObject document(int formatVersion) {
        JsonObject document = new JsonObject();
        document.addProperty("formatVersion", formatVersion);
        return document;
    }

    /** Whole numbers lose their ".0", since most samples are counts. */
    public static JsonPrimitive number(double value) {
        boolean whole = Math.abs(value) < LARGEST_EXACT_INTEGER && Double.compare(value, (long) value) == 0;
        return whole ? new JsonPrimitive((long) value) : new JsonPrimitive(value);
    }

    public static <T> JsonArray array(Collection<T> items, Function<T, JsonElement> writer) {
        JsonArray array = new JsonArray(items.size());
        items.forEach(item -> array.add(writer.apply(item)));
        return array;
    }

    /** Adds a map as a member, unless it is empty. */
    public static void addTexts(JsonObject target, String name, Map<String, String> texts) {
        if (!texts.isEmpty()) {
            JsonObject object = new JsonObject();
            texts.forEach(object::addProperty);
            target.add(name, object);
        }
    }

    public static String format(JsonElement document) {
        StringWriter text = new StringWriter();
        try (JsonWriter writer = new JsonWriter(text)) {
            writer.setFormattingStyle(FormattingStyle.PRETTY);
            write(document, writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private static void write(JsonElement element, JsonWriter writer) throws IOException {
        if (element instanceof JsonObject object) {
            writer.beginObject();
            for (Map.Entry<String, JsonElement> member : object.entrySet()) {
                write(member.getValue(), writer.name(member.getKey()));
            }
            writer.endObject();
        } else if (element instanceof JsonArray array
                && !array.asList().stream().allMatch(JsonText::isNumber)) {
            writer.beginArray();
            for (JsonElement item : array) {
                write(item, writer);
            }
            writer.endArray();
        } else {
            writer.jsonValue(element.toString());
        }
    }

    private static boolean isNumber(JsonElement element) {
        return element instanceof JsonPrimitive primitive && primitive.isNumber();
    }
}
