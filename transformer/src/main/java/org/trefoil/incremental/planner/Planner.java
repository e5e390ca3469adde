package org.trefoil.incremental.planner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Refusal;

/** Picks alternatives by their claim and then by their saving, as long as their steps are free. */
public final class Planner {
    private record Bid(Technique technique, Alternative alternative, double saving) {}

    private Planner() {}

    public static Choice choose(List<Technique> techniques) {
        Choice choice = new Choice();
        List<Bid> bids = new ArrayList<>();
        for (Technique technique : techniques) {
            for (Offer offer : technique.offers()) {
                if (offer instanceof Alternative alternative) {
                    bids.add(new Bid(technique, alternative, alternative.saving()));
                } else {
                    choice.note(technique, (Refusal) offer);
                }
            }
        }
        bids.sort(
                Comparator.comparing((Bid bid) -> bid.alternative().claim()).thenComparingDouble(bid -> -bid.saving()));
        for (Bid bid : bids) {
            boolean wanted = switch (bid.alternative().claim()) {
                case ASKED_FOR -> true;
                case IF_CHEAPER -> bid.saving() >= 0;
                case IF_STATE_IS_KEPT -> choice.keepsState();
            };
            if (wanted && bid.alternative().steps().stream().allMatch(choice::isLeft)) {
                choice.pick(bid.technique(), bid.alternative());
            }
        }
        return choice;
    }
}
