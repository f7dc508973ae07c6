package io.jenkins.plugins.devicebenchmark.runner.lab.leasing;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.Request;
import io.jenkins.plugins.devicebenchmark.runner.Recorded;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class QueueOrderTest {
    private static final Access ACCESS = new Access(5037, Optional.empty(), Duration.ofSeconds(1), Duration.ZERO);

    private LabState state = new LabState();

    @Test
    void shouldGoByPriorityAndThenByArrival() {
        join("nightly", -1, 1, "A");
        join("first", 0, 1, "A");
        join("release", 5, 1, "A");
        join("second", 0, 1, "A");
        join("hotfix", 9, 1, "A");

        assertThat(state.queue())
                .extracting(ticket -> ticket.claimant().owner())
                .containsExactly("hotfix", "release", "first", "second", "nightly");
    }

    @Test
    void shouldPassNobodyMoreThanThreeTimesHoweverManyAsk() {
        join("plain", 0, 1, "A");
        List<String> served = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            join("urgent " + round, 9, 1, "A");
            served.add(serveOne().claimant().owner());
        }

        assertThat(served).containsExactly("urgent 0", "urgent 1", "urgent 2", "plain", "urgent 3");
    }

    @Test
    void shouldSpendNoPatienceOnOtherDevices() {
        hold("A", "holder");
        join("plain", 0, 1, "A");
        for (int round = 0; round < 5; round++) {
            join("elsewhere " + round, 9, 1, "B");
            serveOne();
        }
        state.removeLeases(lease -> true);
        join("urgent", 1, 1, "A");

        assertThat(serveOne().claimant().owner()).isEqualTo("urgent");
    }

    @Test
    void shouldNotLetOneThatYieldsNoMoreGoAheadItself() {
        join("first", 0, 1, "A");
        state.put(join("impatient", 0, 1, "A").withPatience(0));
        join("urgent", 9, 1, "A");

        assertThat(state.queue())
                .extracting(ticket -> ticket.claimant().owner())
                .containsExactly("first", "impatient", "urgent");
    }

    @Test
    void shouldServeAnInnerBlockBeforeOneThatWaitsForItsOuterBlock() {
        hold("A", "outer");
        join("both", 9, 2, "A", "B");
        Ticket stranger = join("stranger", 0, 1, "B");
        assertThat(state.dueTo(stranger)).isEmpty();
        state.removeTickets(stranger::equals);

        assertThat(state.dueTo(join("inner" + Request.WITHIN + "outer", 0, 1, "B")))
                .containsExactly("B");
    }

    @Test
    void shouldServeEverybodyUnderAnEndlessStreamOfRandomRequests() {
        Random random = new Random(21);
        Map<String, Integer> arrivals = new HashMap<>();
        Map<String, Integer> passes = new HashMap<>();
        for (int round = 0; round < 1000; round++) {
            while (state.queue().size() < 8) {
                List<String> devices = new ArrayList<>(List.of("A", "B", "C"));
                Collections.shuffle(devices, random);
                int wanted = 1 + random.nextInt(3);
                String owner = "owner " + arrivals.size();
                arrivals.put(owner, arrivals.size());
                join(
                        owner,
                        random.nextInt(19) - 9,
                        wanted,
                        devices.subList(0, wanted).toArray(String[]::new));
            }
            Ticket served = serveOne();
            state.queue().stream()
                    .filter(other -> other.wantsAnyOf(served.candidates()))
                    .map(other -> other.claimant().owner())
                    .filter(owner ->
                            arrivals.get(owner) < arrivals.get(served.claimant().owner()))
                    .forEach(owner -> passes.merge(owner, 1, Integer::sum));
        }

        assertThat(Collections.max(passes.values())).isEqualTo(3);
    }

    @Test
    void shouldKeepThePrioritiesOfARecordedQueue() {
        state = LabState.from(JsonNode.parse(Recorded.json("lab/leases.json").toString(), "leases.json"));

        assertThat(state.queue())
                .extracting(ticket -> ticket.claimant().owner() + " " + ticket.priority() + " " + ticket.patience())
                .containsExactly("hotfix 5 3", "plain 0 3");
        assertThat(state.lease(Recorded.SERIAL).orElseThrow().phase()).isEqualTo(Lease.Phase.DETACHED);
        assertThat(state.toJson()).isEqualTo(Recorded.json("lab/leases.json"));
    }

    private Ticket join(String owner, int priority, int count, String... devices) {
        Ticket ticket = Ticket.of("1_" + UUID.randomUUID(), new Claimant(owner, owner), count, priority)
                .wanting(List.of(devices));
        state.put(ticket);
        return ticket;
    }

    private void hold(String serial, String owner) {
        state.put(new Lease(
                serial,
                new Claimant(owner, owner),
                Instant.EPOCH,
                ACCESS,
                Lease.Phase.DETACHED,
                List.of(),
                Optional.empty()));
    }

    /** The last in the queue asks first. The state then goes through its file's form. */
    private Ticket serveOne() {
        Ticket next = state.queue().stream()
                .filter(ticket -> state.dueTo(ticket).size() == ticket.count())
                .reduce((one, later) -> later)
                .orElseThrow();
        state.serve(next, state.dueTo(next));
        state.removeTickets(ticket -> ticket.process().equals(next.process()));
        state = LabState.from(JsonNode.parse(state.toJson().toString(), "leases.json"));
        return next;
    }
}
