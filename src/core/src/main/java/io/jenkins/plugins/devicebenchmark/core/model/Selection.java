package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Series that a run was asked for: those with this profile and these parameters whose names match. */
public record Selection(String profile, Glob names, Map<String, String> parameters) {
    public Selection {
        profile = SeriesKey.tidy(profile);
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
    }

    public static Selection of(SeriesKey key) {
        return new Selection(key.profile(), new Glob(key.name()), key.parameters());
    }

    public boolean includes(SeriesKey key) {
        return profile.equals(key.profile()) && parameters.equals(key.parameters()) && names.matches(key.name());
    }
}
