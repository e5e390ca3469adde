package org.trefoil.plan;

import java.util.List;
import java.util.Optional;
import org.trefoil.schema.keys.AggregateMapping;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.KeyField;

/** The relational meaning of a step, over ordered bags and with Clover's own rules for keys and duplicates. */
public sealed interface Operator {
    /** An operator that runs code or a mapping. */
    sealed interface Computing extends Operator {
        Transform transform();
    }

    /** An operator that works on each group of rows with equal keys by itself. Null keys may form one group or many. */
    sealed interface Grouping extends Operator {
        List<String> key();

        Arrival arrival();
    }

    /** How the rows of a group must arrive. */
    enum Arrival {
        ANYHOW,
        /** Sorted by the key, or the graph fails. */
        SORTED,
        /** Adjacent rows with equal keys are a group, so it groups by key only if its input is sorted. */
        RUNS
    }

    /** An operator that no user writes, such as those of {@code incremental.operator}. */
    non-sealed interface Own extends Operator {
        /** How it reads in a formula. */
        String text();
    }

    /** Any node without inputs. */
    record Source() implements Operator {}

    /** Any node without outputs. */
    record Sink() implements Operator {}

    /** Sends each row, unchanged, to at most one port. */
    record Select(Transform transform) implements Computing {}

    /** Generalised projection: makes any number of rows, on any ports, from each row. */
    record Project(Transform transform) implements Computing {}

    /**
     * Joins each row of input 0, the driver, with rows of the other inputs, the slaves. Port 1 of an inner join gets the
     * drivers that found none. Null keys match only in a lookup.
     *
     * @param keys one for each slave; none for a cross join
     * @param table the lookup table that is the slave of a lookup join, which has the driver as its only input
     */
    record Join(
            Kind kind, Method method, List<JoinKey> keys, Matches matches, Transform transform, Optional<String> table)
            implements Computing {
        /** Which rows are kept though they have no partner. */
        public enum Kind {
            INNER,
            LEFT,
            FULL
        }

        /** The component family. */
        public enum Method {
            HASH,
            MERGE,
            LOOKUP,
            CROSS
        }

        /** Which of a slave's rows with one key take part. */
        public enum Matches {
            FIRST,
            LAST,
            ALL
        }
    }

    /** The rows of input 0 that meet a row of any other input, once and in order. */
    record Semijoin(List<JoinKey> keys, boolean nullsMatch) implements Operator {}

    /**
     * Of two sorted inputs, port 1 gets the intersection by key, and ports 0 and 2 the differences: the antijoins of the
     * first input and of the second.
     *
     * @param duplicates false if only the first row of each key takes part
     */
    record Intersection(JoinKey key, boolean duplicates, Transform transform) implements Computing {}

    /**
     * Makes rows from each group.
     *
     * @param orderSensitive whether the order of a group's rows can change the result
     * @param single whether a group gives at most one row
     * @param calls its aggregate functions, or none if code makes its rows
     */
    record Group(
            List<String> key,
            Arrival arrival,
            boolean orderSensitive,
            boolean single,
            List<AggregateMapping.Call> calls,
            Transform transform)
            implements Computing, Grouping {}

    /**
     * Sends some rows of each group to port 0, chosen by their place, and the rest to port 1.
     *
     * @param single whether at most one row of a group goes to port 0
     */
    record Distinct(List<String> key, Arrival arrival, boolean single) implements Grouping {}

    /**
     * Orders the rows.
     *
     * @param collated whether different texts may count as equal
     * @param stable whether ties keep their order
     */
    record Sort(List<KeyField> key, boolean collated, boolean stable) implements Operator {}

    /** The rows of all inputs. {@code key} is that of a merge of sorted inputs. */
    record Union(Order order, List<String> key) implements Operator {
        /** How the inputs' rows are interleaved. */
        public enum Order {
            BY_PORT,
            BY_KEY,
            ANYHOW
        }
    }

    /** Sends every row to every port. */
    record Fork() implements Operator {}

    /** Pools its inputs, and notes in {@code field} which one a row came from. */
    record Lineage(String field) implements Operator {}

    /** Splits pooled rows by their lineage, and drops that field. */
    record Merge(String field) implements Operator {}

    /**
     * A step that is not understood, and stays as it is.
     *
     * @param reason a phrase that follows the step's name, such as "is written in Java"
     */
    record Opaque(String reason) implements Operator {}
}
