package org.trefoil.runtime.slice;

import java.util.BitSet;
import java.util.function.Supplier;

/**
 * The slices of an origin that this run computes anew. What earlier runs gave for them is void.
 *
 * @param isAll whether the run gives every row
 */
record Stale(Supplier<BitSet> slices, boolean isAll) {}
