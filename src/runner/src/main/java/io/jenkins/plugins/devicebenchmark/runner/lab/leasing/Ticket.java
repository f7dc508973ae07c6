package io.jenkins.plugins.devicebenchmark.runner.lab.leasing;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import java.util.List;

/**
 * A place in the queue.
 *
 * @param candidates the devices that would do, of which it needs {@code count}
 */
public record Ticket(String process, Claimant claimant, List<String> candidates, int count) {
    public Ticket {
        candidates = List.copyOf(candidates);
    }

    Ticket wanting(List<String> serials) {
        return new Ticket(process, claimant, serials, count);
    }

    JsonObject toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("process", process);
        json.addProperty("owner", claimant.owner());
        json.addProperty("holder", claimant.holder());
        json.addProperty("count", count);
        json.add("candidates", JsonText.array(candidates, JsonPrimitive::new));
        return json;
    }

    static Ticket from(JsonNode json) {
        if (!Presence.isId(json.get("process").text())) {
            throw json.get("process").invalid("names no process");
        }
        return new Ticket(
                json.get("process").text(),
                new Claimant(json.get("owner").text(), json.get("holder").text()),
                json.get("candidates").items().stream().map(JsonNode::text).toList(),
                Math.max(1, json.get("count").integer()));
    }
}
