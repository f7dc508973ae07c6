package io.jenkins.plugins.devicebenchmark.core.subject;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.TemplateJson;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The stored form of a manifest. The subject's digest is that of this text.
 *
 * <p>A library, pushed file or APK is an item with a {@code name} and {@code contents}, in which each file has a {@code path},
 * {@code sha256}, {@code bytes} and {@code executable}. A file whose path is a secret's value is {@code {"secret": "NAME"}}, and a text
 * file with secrets has its {@code text} as a list of parts.
 */
final class ManifestJson {
    private static final int FORMAT_VERSION = 1;
    private static final String TEXT = "text";

    private ManifestJson() {}

    static String write(Manifest manifest) {
        JsonObject json = JsonText.document(FORMAT_VERSION);
        json.addProperty("platform", manifest.platform());
        manifest.library().ifPresent(library -> json.add("library", writeItem(library)));
        json.add("variables", writeAll(manifest.variables(), TemplateJson::write));
        json.add("files", writeAll(manifest.files(), ManifestJson::writeItem));
        json.add("apks", JsonText.array(manifest.apks(), ManifestJson::writeItem));
        manifest.command().ifPresent(command -> json.add("command", TemplateJson.write(command)));
        manifest.work().ifPresent(work -> json.addProperty("work", work));
        return JsonText.format(json);
    }

    static Manifest read(JsonNode node) {
        node.requireVersion(FORMAT_VERSION);
        return new Manifest(
                node.get("platform").text(),
                node.find("library").map(ManifestJson::readItem),
                readAll(node.get("variables"), TemplateJson::read),
                readAll(node.get("files"), ManifestJson::readItem),
                node.get("apks").items().stream().map(ManifestJson::readItem).toList(),
                node.find("command").map(TemplateJson::read),
                node.find("work").map(work -> OptionalInt.of(work.integer())).orElse(OptionalInt.empty()));
    }

    private static <T> JsonObject writeAll(Map<String, T> members, Function<T, JsonElement> writer) {
        JsonObject json = new JsonObject();
        members.forEach((name, member) -> json.add(name, writer.apply(member)));
        return json;
    }

    private static <T> Map<String, T> readAll(JsonNode node, Function<JsonNode, T> reader) {
        Map<String, T> members = new TreeMap<>();
        node.members().forEach((name, member) -> members.put(name, reader.apply(member)));
        return members;
    }

    private static JsonObject writeItem(Manifest.Item item) {
        JsonObject json = new JsonObject();
        if (item instanceof Manifest.Copy copy) {
            json.addProperty("name", copy.name());
            json.add("contents", JsonText.array(copy.contents(), ManifestJson::writeContent));
        } else if (item instanceof Manifest.Text text) {
            json.addProperty("name", text.name());
            json.add(TEXT, TemplateJson.write(text.content()));
            json.addProperty("executable", text.executable());
        } else {
            json.addProperty(TemplateJson.SECRET, ((Manifest.SecretFile) item).variable());
        }
        return json;
    }

    private static Manifest.Item readItem(JsonNode node) {
        if (node.find(TemplateJson.SECRET).isPresent()) {
            return new Manifest.SecretFile(node.get(TemplateJson.SECRET).text());
        }
        if (node.find(TEXT).isPresent()) {
            return node.build(() -> new Manifest.Text(
                    node.get("name").text(),
                    TemplateJson.read(node.get(TEXT)),
                    node.get("executable").bool()));
        }
        return node.build(() -> new Manifest.Copy(
                node.get("name").text(),
                node.get("contents").items().stream()
                        .map(ManifestJson::readContent)
                        .toList()));
    }

    private static JsonObject writeContent(Manifest.Content content) {
        JsonObject json = new JsonObject();
        json.addProperty("path", content.path());
        json.addProperty("sha256", content.digest());
        json.addProperty("bytes", content.bytes());
        json.addProperty("executable", content.executable());
        return json;
    }

    private static Manifest.Content readContent(JsonNode node) {
        return new Manifest.Content(
                node.get("path").text(),
                node.get("sha256").text(),
                node.get("bytes").integer(),
                node.get("executable").bool());
    }
}
