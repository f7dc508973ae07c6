package io.jenkins.plugins.devicebenchmark.core.chart;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.Optional;

/** Whether this Java can draw text. Slim container images often cannot. */
public final class Fonts {
    private static final Optional<String> PROBLEM = probe();

    private Fonts() {}

    /** Why no chart can be drawn, and the remedy. */
    public static Optional<String> problem() {
        return PROBLEM;
    }

    private static Optional<String> probe() {
        try {
            new Font(Font.SANS_SERIF, Font.PLAIN, 12).getStringBounds("0", new FontRenderContext(null, true, true));
            return Optional.empty();
        } catch (InternalError | LinkageError | RuntimeException e) {
            // Which of these comes depends on what is missing: fonts, fontconfig or Java's own native library.
            return Optional.of(
                    "Charts cannot be drawn, because the Java that draws them has no fonts. Install fontconfig and a font "
                            + "(on Debian: apt-get install fontconfig fonts-dejavu-core libharfbuzz0b), then start it again. Verdicts are not affected.");
        }
    }
}
