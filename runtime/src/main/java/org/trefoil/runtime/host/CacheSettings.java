package org.trefoil.runtime.host;

import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;

/** The attributes that decide which ports the two ends of a cache have. */
public final class CacheSettings {
    private static final int MOST_LANES = 256;

    private CacheSettings() {}

    public static boolean isNumbered(Host host) {
        return !Config.text(host, Attributes.NUMBER).isBlank();
    }

    public static int lanes(Host host) {
        String text = Config.text(host, Attributes.LANES).strip();
        int lanes = text.isEmpty() ? 1 : text.matches("[0-9]{1,3}") ? Integer.parseInt(text) : 0;
        if (lanes < 1 || lanes > MOST_LANES) {
            throw new TaskException(Attributes.LANES, "give a number from 1 to " + MOST_LANES + ".");
        }
        return lanes;
    }
}
