package org.trefoil.document.build;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands out names that are valid identifiers and differ from each other, also when case is ignored. */
public final class UniqueNames {
    private static final Pattern INVALID = Pattern.compile("[^A-Za-z0-9_]+");

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> lastSuffix = new HashMap<>();

    /** Notes a name that is in use. Returns whether it was free. */
    public boolean reserve(String name) {
        return taken.add(name.toLowerCase(Locale.ROOT));
    }

    /** Takes {@code wanted} if it is valid and free, or else the nearest name that is. */
    public String fresh(String wanted) {
        String valid = INVALID.matcher(wanted).replaceAll("_");
        String base = valid.isEmpty() || Character.isDigit(valid.charAt(0)) ? "_" + valid : valid;
        String name = base;
        while (!reserve(name)) {
            name = base + "_" + (lastSuffix.merge(base, 1, Integer::sum) + 1);
        }
        return name;
    }

    /** The same names, which from now on grow apart. */
    public UniqueNames copy() {
        UniqueNames copy = new UniqueNames();
        copy.taken.addAll(taken);
        return copy;
    }
}
