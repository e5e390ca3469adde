package org.trefoil.incremental.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.trefoil.document.Node;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

class PlannerTest {
    private final Step first = step("FIRST");
    private final Step second = step("SECOND");

    private static Step step(String id) {
        return new Step(
                new Operator.Source(),
                new Node(id, "DATA_GENERATOR", 0, id, Map.of()),
                new TreeMap<>(),
                new TreeMap<>(),
                Provenance.untouched(id));
    }

    private static Alternative saving(double saving, Claim claim, Memory memory, Step... steps) {
        return new Alternative(List.of(steps), CostModel.inFull(List.of(steps)) - saving, claim, memory, assembly -> {
            throw new AssertionError("The planner builds nothing.");
        });
    }

    private static List<Alternative> picked(Offer... offers) {
        return Planner.choose(List.of(() -> List.of(offers))).picked();
    }

    @Test
    void picksTheLargestSavingWhateverTheOrderOfTheOffers() {
        Alternative small = saving(0.2, Claim.IF_CHEAPER, Memory.STATE, first);
        Alternative large = saving(1.5, Claim.IF_CHEAPER, Memory.STATE, first, second);
        assertThat(picked(small, large)).containsExactly(large);
        assertThat(picked(large, small)).containsExactly(large);
    }

    @Test
    void takesALossOnlyWhereItIsAskedFor() {
        Alternative asked = saving(-1, Claim.ASKED_FOR, Memory.STATE, first);
        assertThat(picked(
                        saving(0.5, Claim.IF_CHEAPER, Memory.STATE, first),
                        asked,
                        saving(-1, Claim.IF_CHEAPER, Memory.STATE, second)))
                .containsExactly(asked);
    }

    @Test
    void opensNoStateForASmallGain() {
        Alternative small = saving(0.1, Claim.IF_STATE_IS_KEPT, Memory.STATE, second);
        assertThat(picked(small, saving(0.5, Claim.ASKED_FOR, Memory.MARKER, first)))
                .doesNotContain(small);
        assertThat(picked(small, saving(0.5, Claim.IF_CHEAPER, Memory.STATE, first)))
                .contains(small);
    }

    @Test
    void keepsTheReasonForARefusal() {
        Technique refusing = () -> List.of(new Offer.Refusal(List.of(first), "has no key"));
        Choice choice = Planner.choose(List.of(refusing));
        assertThat(choice.whyNot(refusing.getClass(), first)).contains("has no key");
        assertThat(choice.whyNot(refusing.getClass(), second)).isEmpty();
    }
}
