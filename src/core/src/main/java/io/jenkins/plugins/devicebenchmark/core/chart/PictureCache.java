package io.jenkins.plugins.devicebenchmark.core.chart;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The pictures that were used last, up to a total size. */
public final class PictureCache {
    private static final int BYTES_PER_SPOT = 200;

    private final Map<String, Picture> pictures = new LinkedHashMap<>(16, 0.75f, true);
    private final long capacity;
    private long used;

    public PictureCache(long capacityInBytes) {
        capacity = capacityInBytes;
    }

    /** @param key a digest of all that the picture shows, so that nothing ever has to be invalidated */
    public Picture get(String key, Supplier<Picture> drawing) {
        // Drawing takes no lock, so one slow chart holds up no other page.
        return find(key).orElseGet(() -> keep(key, drawing.get()));
    }

    private synchronized Optional<Picture> find(String key) {
        return Optional.ofNullable(pictures.get(key));
    }

    private synchronized Picture keep(String key, Picture picture) {
        if (pictures.putIfAbsent(key, picture) == null) {
            used += size(picture);
        }
        for (Iterator<Picture> oldest = pictures.values().iterator(); used > capacity; oldest.remove()) {
            used -= size(oldest.next());
        }
        return picture;
    }

    private static long size(Picture picture) {
        return picture.source().length()
                + picture.description().length()
                + picture.spots().stream()
                        .mapToLong(spot -> BYTES_PER_SPOT + spot.tooltip().length())
                        .sum();
    }
}
