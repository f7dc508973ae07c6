package io.jenkins.plugins.devicebenchmark.core.model;

/** The clock of a Unit Rate series: how long each sample lasts, and how many at the start are ignored. */
public record Sampling(int intervalMillis, int warmupSamples) {
    /** A count every 100 ms, the first 15 seconds ignored. */
    public static final Sampling STANDARD = new Sampling(100, 150);

    public Sampling {
        if (intervalMillis < 1 || intervalMillis > 1000 || warmupSamples < 0) {
            throw new IllegalArgumentException(
                    "The interval must be from 1 to 1000 ms, and the warm-up must not be negative");
        }
    }

    public double samplesPerSecond() {
        return 1000.0 / intervalMillis;
    }
}
