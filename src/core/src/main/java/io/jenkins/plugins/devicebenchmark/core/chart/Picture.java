package io.jenkins.plugins.devicebenchmark.core.chart;

import java.util.Base64;
import java.util.List;

/**
 * A chart as pages show it.
 *
 * @param source a {@code data:} address of a PNG with twice the pixels of its size, for dense screens
 * @param description what it shows, for those who cannot see it
 */
public record Picture(String source, int width, int height, String description, List<Spot> spots) {
    static final String PNG = "data:image/png;base64,";

    public Picture {
        spots = List.copyOf(spots);
    }

    /** Stands where no chart could be drawn. Its description says why. */
    static Picture missing(String why) {
        return new Picture("", 0, 0, why, List.of());
    }

    public boolean drawn() {
        return !source.isEmpty();
    }

    public byte[] png() {
        return Base64.getDecoder().decode(source.substring(PNG.length()));
    }

    /**
     * A point that stands for a build.
     *
     * @param position CSS that centres an element on it, at any size of the picture
     * @param mark whether it stands for a change at that build, and not for its value
     */
    public record Spot(int build, String tooltip, String position, boolean mark) {}
}
