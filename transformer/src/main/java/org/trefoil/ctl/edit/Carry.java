package org.trefoil.ctl.edit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.ctl.facts.Entry;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/**
 * Makes code pass extra fields from its inputs to every row that it emits.
 *
 * <pre>
 * function integer transform() { ... }   becomes   function integer transform_body() { ... }
 *                                                  function integer transform() {
 *                                                      integer code = transform_body();
 *                                                      $out.0.tag = $in.0.tag;
 *                                                      return code;
 *                                                  }
 * </pre>
 *
 * A group's rows get the value of one row of the group, so the extra fields belong in the group's key. The result names
 * ports by number.
 */
public final class Carry {
    private Carry() {}

    /**
     * A field that is appended to some inputs and to all outputs.
     *
     * @param ports the inputs that have it. The first one where it is not null gives the value, which for a full outer
     *     join is the first one that is present.
     */
    public record Passenger(Field field, List<Integer> ports) {
        public Passenger {
            ports = List.copyOf(ports);
        }
    }

    /** Edits code whose site, before the fields are appended, is {@code site}. */
    public static Edit<Rewritten> of(EditableCode code, Site site, List<Passenger> passengers) {
        return code.edit(parsed -> {
            check(site, passengers);
            parsed.factsIfWidenable(site);
            Symbols symbols = Symbols.of(parsed.script(), site);
            Rewriter rewriter = PortNumbers.rewriter(parsed, symbols);
            if (!site.template().onlyRoutes() && !carries(parsed.facts(widened(site, passengers)), passengers)) {
                wrapAll(parsed, symbols, copies(site, passengers), rewriter);
            }
            return rewriter.result();
        });
    }

    /** Runs {@code lines} after the code has made each row. They may fill fields that are appended to the outputs. */
    public static Edit<Rewritten> after(EditableCode code, Site site, String lines) {
        return code.edit(parsed -> {
            parsed.factsIfWidenable(site);
            Symbols symbols = Symbols.of(parsed.script(), site);
            Rewriter rewriter = PortNumbers.rewriter(parsed, symbols);
            wrapAll(parsed, symbols, lines, rewriter);
            return rewriter.result();
        });
    }

    private static void wrapAll(Parsed parsed, Symbols symbols, String lines, Rewriter rewriter) {
        FreshNames names = parsed.freshNames();
        symbols.site().template().entries().stream()
                .filter(Entry::emits)
                .flatMap(entry -> Stream.concat(symbols.function(entry).stream(), symbols.handler(entry).stream()))
                .forEach(function -> wrap(function, lines, rewriter, names));
    }

    /** The site with the fields appended, and the records' names as they were. */
    public static Site widened(Site site, List<Passenger> passengers) {
        List<Schema> inputs = IntStream.range(0, site.inputs().size())
                .mapToObj(port -> plus(
                        site.inputs().get(port),
                        passengers.stream().filter(each -> each.ports().contains(port))))
                .toList();
        List<Schema> outputs = site.outputs().stream()
                .map(schema -> plus(schema, passengers.stream()))
                .toList();
        return new Site(site.template(), inputs, outputs, site.missing());
    }

    private static Schema plus(Schema schema, Stream<Passenger> passengers) {
        return schema.plus(schema.name(), passengers.map(Passenger::field).toList());
    }

    private static void check(Site site, List<Passenger> passengers) {
        FreshNames free = FreshNames.forFields(site);
        for (Passenger passenger : passengers) {
            String name = passenger.field().name();
            if (!free.like(name).equals(name)) {
                throw new NotUnderstood("already has a field named `" + name + "`");
            }
            if (passenger.ports().isEmpty()
                    || passenger.ports().stream()
                            .anyMatch(port -> port >= site.inputs().size())) {
                throw new NotUnderstood("has no input to take `" + name + "` from");
            }
            if (!passenger.field().nullable() && site.missing().containsAll(passenger.ports())) {
                throw new NotUnderstood("may have no row to take `" + name + "` from");
            }
        }
    }

    private static boolean carries(Facts widened, List<Passenger> passengers) {
        return passengers.stream().allMatch(passenger -> {
            String name = passenger.field().name();
            Optional<FieldRef> source =
                    Optional.of(new FieldRef(passenger.ports().get(0), name));
            return passenger.ports().size() == 1
                    && widened.routing().ports().stream()
                            .allMatch(port -> widened.copyOf(port, name).equals(source));
        });
    }

    private static String copies(Site site, List<Passenger> passengers) {
        StringBuilder lines = new StringBuilder();
        for (int port = 0; port < site.outputs().size(); port++) {
            for (Passenger passenger : passengers) {
                String name = passenger.field().name();
                String value = passenger.ports().stream()
                        .map(input -> "$in." + input + "." + name)
                        .reduce((first, next) -> "nvl(" + first + ", " + next + ")")
                        .orElseThrow();
                lines.append("\t$out.")
                        .append(port)
                        .append('.')
                        .append(name)
                        .append(" = ")
                        .append(value)
                        .append(";\n");
            }
        }
        return lines.toString();
    }

    private static void wrap(Stmt.Function function, String copies, Rewriter rewriter, FreshNames names) {
        String name = function.name().text();
        String body = names.like(name + "_body");
        String code = names.like("code");
        rewriter.replace(function, function.name().span(), body);
        String parameters = function.parameters().stream().map(rewriter::textOf).collect(Collectors.joining(", "));
        String arguments = function.parameters().stream()
                .map(parameter -> parameter.name().text())
                .collect(Collectors.joining(", "));
        rewriter.append("function integer " + name + "(" + parameters + ") {\n\tinteger " + code + " = " + body + "("
                + arguments + ");\n" + copies + "\treturn " + code + ";\n}\n");
    }
}
