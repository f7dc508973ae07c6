package io.jenkins.plugins.devicebenchmark.core.conformance;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Which shards of which list a run holds.
 *
 * @param list a digest of the names that the shards divide; empty for logs that come without their list
 * @param shards from 1 to {@code shardCount}
 * @param openEnded whether cases may be missing that the run cannot name, as in a log that was cut
 */
public record Coverage(String list, Set<Integer> shards, int shardCount, boolean openEnded) {
    private static final int MOST_SHARDS = 999_999;

    public Coverage {
        shards = Collections.unmodifiableSet(new TreeSet<>(shards));
        if (shardCount > MOST_SHARDS || shards.isEmpty() || shards.stream().anyMatch(n -> n < 1 || n > shardCount)) {
            throw new IllegalArgumentException("The shards " + shards + " are not among " + shardCount);
        }
    }

    /** The order of the names counts, since it decides which shard has which. */
    public static Coverage of(List<String> names, Slice shard) {
        return new Coverage(Digest.of(String.join("\n", names)), Set.of(shard.index()), shard.count(), false);
    }

    public List<Integer> missingShards() {
        return IntStream.rangeClosed(1, shardCount)
                .filter(shard -> !shards.contains(shard))
                .boxed()
                .toList();
    }
}
