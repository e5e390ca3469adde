package org.trefoil.incremental.planner;

import java.util.List;
import java.util.function.Function;
import org.trefoil.incremental.CostModel;
import org.trefoil.plan.Step;

/** What a technique says to some steps of the full load. */
public sealed interface Offer {
    List<Step> steps();

    /** Why it cannot stand for them. */
    record Refusal(List<Step> steps, String reason) implements Offer {}

    /**
     * Something that can take their place.
     *
     * @param cost as {@link CostModel} counts it
     * @param build is called only if the alternative is picked
     */
    record Alternative(List<Step> steps, double cost, Claim claim, Memory memory, Function<Assembly, Fragment> build)
            implements Offer {
        public double saving() {
            return CostModel.inFull(steps) - cost;
        }
    }

    /** When an alternative is to be picked. */
    enum Claim {
        /** The strategy or a declaration asks for it. */
        ASKED_FOR,
        IF_CHEAPER,
        /** It would not repay the start-up of the state folder by itself. */
        IF_STATE_IS_KEPT
    }

    /** What an alternative keeps from one run to the next. */
    enum Memory {
        /** Nothing, though it builds on earlier runs. So its code and parameters must stay as they are. */
        NONE,
        /** A marker in the target's database. */
        MARKER,
        STATE,
        /** State that says what a target has been given. It outlives changes of code, which must therefore stop a run. */
        TARGET_STATE;

        public boolean needsStateFolder() {
            return this == STATE || this == TARGET_STATE;
        }

        public boolean needsFixedCode() {
            return this == NONE || this == TARGET_STATE;
        }
    }
}
