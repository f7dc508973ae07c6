package io.jenkins.plugins.devicebenchmark.core.chart;

import java.util.List;

/**
 * A chart as pages show it.
 *
 * @param source a {@code data:} address of a PNG with twice the pixels of its size, for dense screens
 * @param description what it shows, for those who cannot see it
 */
public record Picture(String source, int width, int height, String description, List<Spot> spots) {
    public Picture {
        spots = List.copyOf(spots);
    }

    /**
     * A point that stands for a build.
     *
     * @param position CSS that centres an element on it, at any size of the picture
     */
    public record Spot(int build, String tooltip, String position) {}
}
