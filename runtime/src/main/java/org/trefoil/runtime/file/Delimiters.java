package org.trefoil.runtime.file;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/** Looks for all delimiters at once. A state is the longest beginning of one that the bytes so far end with. */
final class Delimiters {
    /** The state in which no delimiter has begun. */
    static final int START = 0;

    private final List<String> states = new ArrayList<>(List.of(""));
    private final int[] next;
    private final boolean[] goesOn;
    private final BitSet used = new BitSet();

    Delimiters(Collection<String> delimiters) {
        for (String delimiter : delimiters) {
            for (int length = 1; length <= delimiter.length(); length++) {
                used.set(delimiter.charAt(length - 1));
                if (!states.contains(delimiter.substring(0, length))) {
                    states.add(delimiter.substring(0, length));
                }
            }
        }
        next = new int[states.size() << 8];
        goesOn = new boolean[states.size()];
        for (int state = 0; state < states.size(); state++) {
            for (int value = used.nextSetBit(0); value >= 0; value = used.nextSetBit(value + 1)) {
                String text = states.get(state).concat(String.valueOf((char) value));
                goesOn[state] |= states.contains(text);
                while (!states.contains(text)) {
                    text = text.substring(1);
                }
                next[state << 8 | value] = states.indexOf(text);
            }
        }
    }

    int next(int state, byte value) {
        return next[state << 8 | (value & 255)];
    }

    int length(int state) {
        return states.get(state).length();
    }

    /** Whether the state is the beginning of a longer one. */
    boolean goesOn(int state) {
        return goesOn[state];
    }

    /** Whether a delimiter could run on from the state into this byte. */
    boolean joins(int state, byte value) {
        return next(state, value) != next(START, value);
    }

    /** Whether the state bears on nothing that may follow. */
    boolean isNeutral(int state) {
        return Arrays.equals(next, 0, 256, next, state << 8, (state + 1) << 8);
    }

    /** For each state, whether one of these delimiters has just ended. */
    boolean[] ending(List<String> delimiters) {
        boolean[] ends = new boolean[states.size()];
        for (int state = 0; state < ends.length; state++) {
            for (String delimiter : delimiters) {
                ends[state] |= states.get(state).endsWith(delimiter);
            }
        }
        return ends;
    }

    /** A character of ASCII that is in no delimiter, or -1. */
    int unused() {
        int value = used.nextClearBit('0');
        return value < 128 ? value : -1;
    }
}
