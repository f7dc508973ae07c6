package io.jenkins.plugins.devicebenchmark.runner.lab;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.Claimant;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Setup;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Station;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What {@code devices acquire} hands to the runners that come after it. */
record LeaseFile(LabHome home, String owner, List<String> serials, Setup setup) {
    private static final int FORMAT_VERSION = 1;

    static void write(Path file, LabHome home, Claimant claimant, List<Station> stations, Setup setup) {
        JsonObject json = JsonText.document(FORMAT_VERSION);
        json.addProperty("owner", claimant.owner());
        json.addProperty("home", home.folder().toString());
        json.add("devices", JsonText.array(stations, station -> {
            JsonObject device = new JsonObject();
            device.addProperty("serial", station.serial());
            device.addProperty("kind", station.ready().device().kind());
            device.addProperty("profile", station.profile());
            device.addProperty("workDirectory", station.ready().device().workDirectory());
            JsonText.addTexts(device, "facts", station.facts());
            return device;
        }));
        json.add("setup", setup.toJson());
        try {
            TextFiles.write(file, JsonText.format(json));
        } catch (IOException e) {
            throw new InputException(
                    file + " cannot be written (" + e + "). Give --lease a file in a writable folder.", e);
        }
    }

    static LeaseFile read(Path file) {
        JsonNode json = JsonNode.parse(TextFiles.read(file), file.toString()).requireVersion(FORMAT_VERSION);
        List<String> serials = json.get("devices").items().stream()
                .map(device -> device.get("serial").text())
                .toList();
        if (serials.isEmpty()) {
            throw json.get("devices").invalid("is empty");
        }
        return new LeaseFile(
                json.build(() -> new LabHome(Path.of(json.get("home").text()))),
                json.get("owner").text(),
                serials,
                json.build(() -> Setup.from(json.get("setup"))));
    }
}
