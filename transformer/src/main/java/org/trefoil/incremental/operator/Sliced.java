package org.trefoil.incremental.operator;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Operator;

/**
 * One of the steps that let the user's own steps see only the stale slices of their inputs.
 *
 * @param settings its attributes, beside those of its unit
 * @param original where slices begin or end, the flow of the unit's original steps that it equals
 */
public record Sliced(Kind kind, StateUnit unit, String slot, Map<String, String> settings, Optional<Flow> original)
        implements Operator.Own {
    /** In the provenance of a user's step that gets slices. */
    public static final String RULE = "Slices";

    /** Each is lowered to the task of its name. */
    public enum Kind {
        SCAN,
        TRACK,
        ORDER,
        INDEX,
        MEET,
        REGROUP,
        TOTAL,
        PATCH,
        REPLAY;

        public boolean keepsState() {
            return this != SCAN && this != ORDER && this != MEET;
        }

        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public String text() {
        return kind.text();
    }
}
