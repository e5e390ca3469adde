package org.trefoil.ctl.facts;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/**
 * Finds the {@link Facts} of CTL2 code. It never fails: of code that it cannot follow it claims nothing, and says why.
 *
 * <p>A raw parameter counts as an unknown literal, so the facts of raw code hold for all values that
 * {@link PastedParameters} calls literal. Those of pasted code hold for the pasted values only. Negative return codes
 * are read as the components do without an {@code errorActions} attribute.
 */
public final class Analysis {
    private static final double UNKNOWN_COST_MICROS = 10;

    private Analysis() {}

    public static Facts analyse(Script script, List<Schema> inputs, List<Schema> outputs, Template template) {
        return analyse(script, Site.of(template, inputs, outputs));
    }

    public static Facts analyse(Script script, Site site) {
        Machine machine = new Machine(Symbols.of(script, site));
        try {
            return facts(machine, new Lifecycle(machine).runScript(), new Cost(machine.symbols).perRow());
        } catch (NotUnderstood e) {
            return nothingKnown(machine.symbols, e);
        }
    }

    /** Analyses the expression of a site whose template is {@link Template#FILTER}. */
    public static Facts analyse(Expr filter, Site site) {
        Machine machine = new Machine(Symbols.of(filter, site));
        try {
            return facts(machine, new Lifecycle(machine).runFilter(filter), new Cost(machine.symbols).of(filter));
        } catch (NotUnderstood e) {
            return nothingKnown(machine.symbols, e);
        }
    }

    /**
     * The globals of a script that may be written after its set-up, if only for a moment, and the input fields that it
     * may change in place, spelled {@code $in.0.name}. Throws {@link NotUnderstood}.
     */
    public static Set<String> written(Symbols symbols) {
        Machine machine = new Machine(symbols);
        new Lifecycle(machine).runScript();
        return machine.seen.written;
    }

    private static Facts facts(Machine machine, Emissions emissions, double cost) {
        Influences influences = machine.influences;
        Observations seen = machine.seen;
        List<Schema> outputs = machine.symbols.site().outputs();
        SortedMap<FieldRef, Origin> origins = new TreeMap<>();
        Taint deciding = emissions.routingTaint().plus(seen.failures).plus(seen.effects);
        for (int port = 0; port < outputs.size(); port++) {
            for (Field field : outputs.get(port).fields()) {
                Value value = emissions.valueOf(port, field);
                Origin origin =
                        new Origin(influences.fields(value.taint), value.copied(), value.is(Value.Special.RESET_FIELD));
                origins.put(new FieldRef(port, field.name()), origin);
                deciding = value.copied().isPresent() ? deciding : deciding.plus(value.taint);
            }
        }
        Set<Finding> findings = new LinkedHashSet<>(seen.findings);
        findings.addAll(influences.findings(deciding));
        for (Finding logged : influences.findings(seen.logged)) {
            if (logged.kind() == Finding.Kind.STATE && !findings.contains(logged)) {
                findings.add(new Finding(Finding.Kind.LOGGED_STATE, logged.reason() + ", but only for the log"));
            }
        }
        Survey.wholeRecordUse(machine.symbols).ifPresent(findings::add);
        return new Facts(
                Collections.unmodifiableSortedMap(origins),
                influences.fields(seen.read.plus(deciding)),
                influences.fields(deciding),
                emissions.routing(),
                Survey.uses(machine.symbols),
                List.copyOf(findings),
                seen.canFail,
                seen.logs,
                cost);
    }

    private static Facts nothingKnown(Symbols symbols, NotUnderstood cause) {
        Site site = symbols.site();
        SortedSet<FieldRef> inputs = fieldsOf(site.inputs());
        SortedMap<FieldRef, Origin> origins = new TreeMap<>();
        fieldsOf(site.outputs()).forEach(field -> origins.put(field, new Origin(inputs, Optional.empty(), false)));
        SortedSet<Integer> ports =
                new TreeSet<>(IntStream.range(0, site.outputs().size()).boxed().toList());
        String reason = cause.reason();
        return new Facts(
                Collections.unmodifiableSortedMap(origins),
                inputs,
                inputs,
                new Routing(Collections.unmodifiableSortedSet(ports), true, false, inputs),
                Survey.uses(symbols),
                Stream.of(Finding.Kind.values())
                        .filter(kind -> kind != Finding.Kind.LOGGED_STATE)
                        .map(kind -> new Finding(kind, reason))
                        .toList(),
                true,
                true,
                UNKNOWN_COST_MICROS);
    }

    private static SortedSet<FieldRef> fieldsOf(List<Schema> ports) {
        SortedSet<FieldRef> fields = new TreeSet<>();
        for (int port = 0; port < ports.size(); port++) {
            for (String name : ports.get(port).fieldNames()) {
                fields.add(new FieldRef(port, name));
            }
        }
        return Collections.unmodifiableSortedSet(fields);
    }
}
