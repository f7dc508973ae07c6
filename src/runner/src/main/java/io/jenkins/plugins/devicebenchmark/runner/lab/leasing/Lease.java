package io.jenkins.plugins.devicebenchmark.runner.lab.leasing;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The exclusive right to one device. Processes are named by their {@link Presence}.
 *
 * @param processes those that work on the device under this lease, in the order in which they take their turns
 * @param releaser the one among them that is ending the lease
 */
public record Lease(
        String serial,
        Claimant claimant,
        Instant since,
        Access access,
        Phase phase,
        List<String> processes,
        Optional<String> releaser) {
    /** Except while it is detached, a lease lapses with the last of its processes. */
    public enum Phase {
        /** The process that took it is provisioning or measuring. */
        ATTACHED,
        /** It lasts until it is released, and runners may join it. */
        DETACHED,
        /** Its release has begun. */
        ENDING
    }

    public Lease {
        processes = List.copyOf(processes);
    }

    public Lease with(Phase next, List<String> others) {
        return new Lease(serial, claimant, since, access, next, others, releaser.filter(others::contains));
    }

    public Lease plus(Phase next, String process) {
        return with(next, Stream.concat(processes.stream(), Stream.of(process)).toList());
    }

    public Lease endedBy(String process) {
        return new Lease(
                serial, claimant, since, access, Phase.ENDING, plus(phase, process).processes, Optional.of(process));
    }

    JsonObject toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("serial", serial);
        json.addProperty("owner", claimant.owner());
        json.addProperty("holder", claimant.holder());
        json.addProperty("since", since.toString());
        json.addProperty("phase", phase.name().toLowerCase(Locale.ROOT));
        json.add("processes", JsonText.array(processes, JsonPrimitive::new));
        releaser.ifPresent(process -> json.addProperty("releaser", process));
        json.add("access", access.toJson());
        return json;
    }

    static Lease from(JsonNode json) {
        return new Lease(
                json.get("serial").text(),
                new Claimant(json.get("owner").text(), json.get("holder").text()),
                json.get("since").instant(),
                Access.from(json.get("access")),
                json.get("phase").word(Phase.class),
                json.get("processes").items().stream()
                        .map(JsonNode::text)
                        .filter(Presence::isId)
                        .toList(),
                json.find("releaser").map(JsonNode::text));
    }
}
