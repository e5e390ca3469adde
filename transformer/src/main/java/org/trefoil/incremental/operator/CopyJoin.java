package org.trefoil.incremental.operator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.trefoil.component.Joins;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Origin;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.plan.Operator.Join;
import org.trefoil.plan.Step;
import org.trefoil.runtime.Attributes;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.JoinKey;
import org.trefoil.schema.keys.JoinKeys;

/**
 * A hash join whose code only copies fields, so that the runtime's join can stand for it.
 *
 * @param copies the source of each output field that is not always null
 */
public record CopyJoin(List<JoinKey> keys, Map<String, FieldRef> copies, boolean outer, boolean duplicates) {
    /** Two of their values are equal just when their bytes are. */
    private static final Set<FieldType> KEY_TYPES =
            Set.of(FieldType.STRING, FieldType.INTEGER, FieldType.LONG, FieldType.DATE);

    public static Optional<CopyJoin> of(Step step) {
        if (!(step.operator() instanceof Join join)
                || join.method() != Join.Method.HASH
                || join.kind() == Join.Kind.FULL
                || !onlyAssigns(step, join)
                || !hasPlainKeys(step, join)
                || !hasPlainOutputs(step)) {
            return Optional.empty();
        }
        Map<String, FieldRef> copies = new LinkedHashMap<>();
        for (Field field : step.output(0).schema().fields()) {
            Origin origin = join.transform().facts().origin(0, field.name());
            if (origin.copyOf().isPresent()) {
                copies.put(field.name(), origin.copyOf().get());
            } else if (!origin.neverAssigned() || !field.nullable()) {
                return Optional.empty();
            }
        }
        return Optional.of(
                new CopyJoin(join.keys(), copies, join.kind() == Join.Kind.LEFT, join.matches() == Join.Matches.ALL));
    }

    private static boolean onlyAssigns(Step step, Join join) {
        Facts facts = join.transform().facts();
        return step.obstacle().isEmpty()
                && facts.routing().oneToOne()
                && !facts.canFail()
                && !facts.logs()
                && join.transform()
                        .program()
                        .filter(program -> Symbols.of(program.code().script(), program.site())
                                .setUp()
                                .isEmpty())
                        .isPresent();
    }

    private static boolean hasPlainKeys(Step step, Join join) {
        return Joins.hasKeysOfEqualTypes(step)
                && IntStream.range(0, join.keys().size()).allMatch(slave -> {
                    JoinKey key = join.keys().get(slave);
                    return isPlain(step.input(0).schema(), key.driver())
                            && isPlain(step.input(slave + 1).schema(), key.slave());
                });
    }

    private static boolean isPlain(Schema schema, List<String> key) {
        return key.stream()
                .map(schema::field)
                .allMatch(field -> KEY_TYPES.contains(field.type())
                        && field.container() == Field.Container.SINGLE
                        && !schema.collates(field));
    }

    /** The engine hands on unmatched drivers by position, and the runtime by name. */
    private static boolean hasPlainOutputs(Step step) {
        return step.outputs().stream()
                .allMatch(output -> output.port() == 0
                        || (output.port() == 1
                                && output.schema()
                                        .fieldNames()
                                        .equals(step.input(0).schema().fieldNames())));
    }

    /** This join and one that reads its result as a single join, if both find their slaves by this one's driver. */
    public Optional<CopyJoin> followedBy(CopyJoin next) {
        if (outer != next.outer || duplicates != next.duplicates) {
            return Optional.empty();
        }
        List<JoinKey> allKeys = new ArrayList<>(keys);
        for (JoinKey key : next.keys) {
            List<String> ofDriver = key.driver().stream()
                    .map(copies::get)
                    .filter(source -> source != null && source.port() == 0)
                    .map(FieldRef::field)
                    .toList();
            if (ofDriver.size() < key.driver().size()) {
                return Optional.empty();
            }
            allKeys.add(new JoinKey(ofDriver, key.slave()));
        }
        Map<String, FieldRef> allCopies = new LinkedHashMap<>();
        next.copies.forEach((field, source) -> {
            if (source.port() > 0) {
                allCopies.put(field, new FieldRef(keys.size() + source.port(), source.field()));
            } else if (copies.containsKey(source.field())) {
                allCopies.put(field, copies.get(source.field()));
            }
        });
        return Optional.of(new CopyJoin(allKeys, allCopies, outer, duplicates));
    }

    /** The attributes of the task. */
    public Map<String, String> attributes() {
        String pairs = copies.entrySet().stream()
                .map(copy -> copy.getKey() + "=" + copy.getValue().port() + "."
                        + copy.getValue().field())
                .collect(Collectors.joining(";"));
        return new TreeMap<>(Map.of(
                Attributes.KEY, JoinKeys.printHash(keys),
                Attributes.COPIES, pairs,
                Attributes.OUTER, String.valueOf(outer),
                Attributes.DUPLICATES, String.valueOf(duplicates)));
    }
}
