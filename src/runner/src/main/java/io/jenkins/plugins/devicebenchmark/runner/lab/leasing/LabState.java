package io.jenkins.plugins.devicebenchmark.runner.lab.leasing;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The leases and the queue of one agent, as they are during one transaction of the {@link LeaseBook}. */
public final class LabState {
    private static final int FORMAT_VERSION = 1;

    private final Map<String, Lease> leases = new TreeMap<>();
    private final Map<String, Ticket> queue = new LinkedHashMap<>();

    public Optional<Lease> lease(String serial) {
        return Optional.ofNullable(leases.get(serial));
    }

    public List<Lease> leases() {
        return List.copyOf(leases.values());
    }

    public void put(Lease lease) {
        leases.put(lease.serial(), lease);
    }

    public void removeLeases(Predicate<Lease> which) {
        leases.values().removeIf(which);
    }

    Optional<Ticket> ticket(String process) {
        return Optional.ofNullable(queue.get(process));
    }

    /** Oldest first. */
    public List<Ticket> queue() {
        return List.copyOf(queue.values());
    }

    /** A new ticket goes last; a changed one keeps its place. */
    void put(Ticket ticket) {
        queue.put(ticket.process(), ticket);
    }

    public void removeTickets(Predicate<Ticket> which) {
        queue.values().removeIf(which);
    }

    /**
     * The free devices that are this ticket's due, which may be fewer than it needs. Earlier tickets reserve theirs
     * first, so one that needs several is never starved, and since it takes all or none, two never deadlock.
     */
    List<String> dueTo(String process) {
        Set<String> taken = new HashSet<>(leases.keySet());
        for (Ticket ticket : queue.values()) {
            List<String> due = ticket.candidates().stream()
                    .filter(serial -> !taken.contains(serial))
                    .limit(ticket.count())
                    .toList();
            if (ticket.process().equals(process)) {
                return due;
            }
            taken.addAll(due);
        }
        return List.of();
    }

    Set<String> processes() {
        Set<String> all = new HashSet<>(queue.keySet());
        leases.values().forEach(lease -> all.addAll(lease.processes()));
        return all;
    }

    /** Forgets processes that have ended, and with them the leases that lapse. */
    void forget(Set<String> ended) {
        queue.keySet().removeAll(ended);
        leases.replaceAll((serial, lease) -> lease.with(
                lease.phase(),
                lease.processes().stream()
                        .filter(process -> !ended.contains(process))
                        .toList()));
        removeLeases(lease ->
                lease.phase() != Lease.Phase.DETACHED && lease.processes().isEmpty());
    }

    JsonObject toJson() {
        JsonObject json = JsonText.document(FORMAT_VERSION);
        json.add("leases", JsonText.array(leases.values(), Lease::toJson));
        json.add("queue", JsonText.array(queue.values(), Ticket::toJson));
        return json;
    }

    static LabState from(JsonNode json) {
        json.requireVersion(FORMAT_VERSION);
        LabState state = new LabState();
        json.get("leases").items().forEach(lease -> state.put(Lease.from(lease)));
        json.get("queue").items().forEach(ticket -> state.put(Ticket.from(ticket)));
        return state;
    }
}
