package org.trefoil.plan;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * How much of a flow's order the results depend on.
 *
 * @param asSorted whether the order matters as far as a sort has fixed it
 * @param within if present, the order matters among rows that are equal in these fields: among all, if there are none
 * @param crowded whether such rows are many as a rule, like those that are summed, and not rare, like duplicate keys
 */
public record OrderNeed(boolean asSorted, Optional<List<String>> within, boolean crowded) {
    public static final OrderNeed NONE = new OrderNeed(false, Optional.empty(), false);
    public static final OrderNeed AS_SORTED = new OrderNeed(true, Optional.empty(), false);
    public static final OrderNeed EXACT = within(List.of(), true);

    public OrderNeed {
        within = within.map(fields -> List.copyOf(new TreeSet<>(fields)));
        crowded = within.isPresent() && (crowded || within.get().isEmpty());
    }

    public static OrderNeed within(Collection<String> fields, boolean crowded) {
        return new OrderNeed(false, Optional.of(List.copyOf(fields)), crowded);
    }

    public boolean exact() {
        return within.filter(List::isEmpty).isPresent();
    }

    /** A need that covers both. */
    public OrderNeed and(OrderNeed other) {
        Optional<List<String>> common = within.map(fields -> fields.stream()
                        .filter(other.within.orElse(fields)::contains)
                        .toList())
                .or(other::within);
        return new OrderNeed(asSorted || other.asSorted, common, crowded || other.crowded);
    }
}
