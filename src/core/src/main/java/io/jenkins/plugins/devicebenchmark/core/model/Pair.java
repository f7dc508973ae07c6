package io.jenkins.plugins.devicebenchmark.core.model;

/**
 * One short measurement of each side, back to back, in fresh processes. The halves hold only samples that count: their
 * warm-up is run, and left out.
 *
 * @param controlFirst the order that was drawn
 * @param seconds how long it took to make, with the switch between the sides
 */
public record Pair(Run candidate, Run control, boolean controlFirst, double seconds) {
    public Pair {
        if (candidate.samples().size() == 0 || control.samples().size() == 0) {
            throw new IllegalArgumentException("Each half of a pair needs a sample");
        }
    }

    Pair scaled(double factor) {
        return new Pair(candidate.scaled(factor), control.scaled(factor), controlFirst, seconds);
    }
}
