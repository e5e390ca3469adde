package org.trefoil.ctl.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.ctl.edit.Edits.done;
import static org.trefoil.ctl.edit.Edits.script;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.trefoil.ctl.edit.RandomPrograms.Sample;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.Origin;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Sites;
import org.trefoil.ctl.facts.Template;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/** What is claimed of random programs holds on data, and editing them keeps their results. */
@Tag("slow")
class RandomProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("trefoil.programs", 250);
    private static final int UNITS = 12;
    private static final Field TAG = Field.of("tag", FieldType.INTEGER);

    private final Random random = new Random(20);
    private final RandomPrograms programs = new RandomPrograms(random);

    @Test
    void claimsHoldOnData() {
        int stateless = 0;
        for (int i = 0; i < PROGRAMS; i++) {
            Sample sample = programs.next();
            Facts facts = Analysis.analyse(Script.of(sample.code()), sample.site());
            assertThat(facts.why(Finding.Kind.NOT_UNDERSTOOD)).as(sample.code()).isEmpty();
            stateless += facts.stateless() ? 1 : 0;
            Component running = new Component(sample.code(), sample.site());
            for (int n = 0; n < UNITS; n++) {
                List<Map<String, Object>> unit = unit(sample.site());
                Optional<List<Map<String, Object>>> result = running.process(unit);
                if (facts.stateless()) {
                    assertThat(result).as("state in %s", sample).isEqualTo(alone(sample, unit));
                    checkDependencies(sample, facts, unit, result);
                }
                if (result.isEmpty()) {
                    assertThat(facts.canFail()).as("failure of %s", sample).isTrue();
                    break;
                }
                checkRows(sample, facts, unit, result.get());
            }
        }
        assertThat(stateless).isBetween(PROGRAMS / 2, PROGRAMS * 19 / 20);
    }

    private static void checkRows(
            Sample sample, Facts facts, List<Map<String, Object>> unit, List<Map<String, Object>> rows) {
        assertThat(rows.size() == 1 || !facts.routing().oneToOne())
                .as("one to one: %s", sample)
                .isTrue();
        assertThat(!rows.isEmpty() || facts.routing().maySkip())
                .as("skips: %s", sample)
                .isTrue();
        for (Map<String, Object> row : rows) {
            row.forEach((field, value) -> {
                Origin origin = facts.origin(0, field);
                assertThat(value == null || !origin.neverAssigned())
                        .as("%s unset in %s", field, sample)
                        .isTrue();
                origin.copyOf()
                        .ifPresent(input -> assertThat(value)
                                .as("%s copied in %s", field, sample)
                                .isEqualTo(unit.get(sample.site().template().groups() ? unit.size() - 1 : input.port())
                                        .get(input.field())));
            });
        }
    }

    private void checkDependencies(
            Sample sample, Facts facts, List<Map<String, Object>> unit, Optional<List<Map<String, Object>>> result) {
        Predicate<String> computed = field -> facts.copyOf(0, field).isEmpty();
        assertThat(alone(sample, keeping(facts.decidingReads(), unit, sample.site()))
                        .map(rows -> only(computed, rows)))
                .as("deciding reads of %s", sample)
                .isEqualTo(result.map(rows -> only(computed, rows)));
        for (String field : Sites.OUT.fieldNames()) {
            Set<FieldRef> kept = new HashSet<>(facts.origin(0, field).dependsOn());
            kept.addAll(facts.routing().reads());
            Optional<List<Map<String, Object>>> other = alone(sample, keeping(kept, unit, sample.site()));
            if (result.isPresent() && other.isPresent()) {
                assertThat(only(field::equals, other.get()))
                        .as("%s in %s", field, sample)
                        .isEqualTo(only(field::equals, result.get()));
            }
        }
    }

    @Test
    void carryingKeepsResults() {
        List<Carry.Passenger> tag = List.of(new Carry.Passenger(TAG, List.of(0)));
        for (int i = 0; i < PROGRAMS; i++) {
            Sample sample = programs.next();
            Site wide = Carry.widened(sample.site(), tag);
            Site renamed = new Site(
                    wide.template(),
                    wide.inputs().stream()
                            .map(schema -> schema.renamed(schema.name() + "2"))
                            .toList(),
                    wide.outputs(),
                    wide.missing());
            Component original = new Component(sample.code(), sample.site());
            Component carrying = new Component(
                    done(Carry.of(script(sample.code()), sample.site(), tag)).text(), renamed);
            for (int n = 0; n < UNITS; n++) {
                List<Map<String, Object>> unit = unit(sample.site());
                Optional<List<Map<String, Object>>> expected = original.process(unit);
                Integer value = n;
                Stream.concat(unit.stream(), expected.stream().flatMap(List::stream))
                        .filter(row -> !row.isEmpty())
                        .forEach(row -> row.put("tag", value));
                assertThat(carrying.process(unit)).as(sample.code()).isEqualTo(expected);
            }
        }
    }

    @Test
    void hoistingKeepsResults() {
        int split = 0;
        for (int i = 0; i < PROGRAMS; i++) {
            Sample sample = programs.next();
            int port = random.nextInt(sample.site().inputs().size());
            Optional<Hoisted> hoisted =
                    Hoist.of(script(sample.code()), sample.site(), port, 10).result();
            if (hoisted.isPresent()) {
                split++;
                checkHoisted(sample, port, hoisted.get());
            }
        }
        assertThat(split).isGreaterThan(PROGRAMS / 5);
    }

    @Test
    void rememberingKeepsResults() {
        int edited = 0;
        for (int i = 0; i < PROGRAMS; i++) {
            Sample sample = programs.next();
            Optional<Rewritten> code =
                    Remember.of(script(sample.code()), sample.site(), 10).result();
            if (code.isPresent()) {
                edited++;
                Component original = new Component(sample.code(), sample.site());
                Component remembering = new Component(code.get().text(), sample.site());
                for (int n = 0; n < UNITS; n++) {
                    List<Map<String, Object>> unit = unit(sample.site());
                    assertThat(remembering.process(unit)).as(sample.code()).isEqualTo(original.process(unit));
                }
            }
        }
        assertThat(edited).isGreaterThan(PROGRAMS / 5);
    }

    private void checkHoisted(Sample sample, int port, Hoisted hoisted) {
        Site site = sample.site();
        List<Schema> inputs = new ArrayList<>(site.inputs());
        Schema narrow = inputs.set(port, inputs.get(port).plus("Wide", hoisted.fields()));
        Component ahead = new Component(
                hoisted.preStep().text(), Site.of(Template.TRANSFORM, List.of(narrow), List.of(inputs.get(port))));
        Component residual = new Component(
                hoisted.residual().text(), new Site(site.template(), inputs, site.outputs(), site.missing()));
        Component original = new Component(sample.code(), site);
        for (int n = 0; n < UNITS; n++) {
            List<Map<String, Object>> unit = unit(site);
            List<Map<String, Object>> wide = new ArrayList<>(unit);
            for (int i = 0; i < unit.size(); i++) {
                if ((i == port || site.template().groups()) && !unit.get(i).isEmpty()) {
                    wide.set(
                            i, ahead.process(List.of(unit.get(i))).orElseThrow().get(0));
                }
            }
            assertThat(residual.process(wide)).as(sample.code()).isEqualTo(original.process(unit));
        }
    }

    private static Optional<List<Map<String, Object>>> alone(Sample sample, List<Map<String, Object>> unit) {
        return new Component(sample.code(), sample.site()).process(unit);
    }

    private static List<Map<String, Object>> only(Predicate<String> fields, List<Map<String, Object>> rows) {
        List<Map<String, Object>> parts =
                rows.stream().<Map<String, Object>>map(TreeMap::new).toList();
        parts.forEach(part -> part.keySet().removeIf(fields.negate()));
        return parts;
    }

    private List<Map<String, Object>> unit(Site site) {
        if (site.inputs().size() > 1) {
            return List.of(row(Sites.IN), random.nextInt(3) == 0 ? Map.of() : row(RandomPrograms.SLAVE));
        }
        return Stream.generate(() -> row(Sites.IN))
                .limit(site.template().groups() ? 1 + random.nextInt(3) : 1)
                .toList();
    }

    /** A unit of the same form, with new values in all other fields. */
    private List<Map<String, Object>> keeping(Set<FieldRef> kept, List<Map<String, Object>> unit, Site site) {
        List<Map<String, Object>> other = new ArrayList<>();
        for (Map<String, Object> row : unit) {
            int port = site.template().groups() ? 0 : other.size();
            Map<String, Object> fresh = row(site.inputs().get(port));
            kept.stream()
                    .filter(field -> field.port() == port)
                    .forEach(field -> fresh.put(field.field(), row.get(field.field())));
            other.add(row.isEmpty() ? row : fresh);
        }
        return other;
    }

    private Map<String, Object> row(Schema schema) {
        Map<String, Object> row = new TreeMap<>();
        for (Field field : schema.fields()) {
            int choice = random.nextInt(3);
            Object value = switch (field.type()) {
                case STRING -> List.of("p", "pqr", "").get(choice);
                case INTEGER -> choice;
                default -> null;
            };
            row.put(field.name(), random.nextInt(6) == 0 ? null : value);
        }
        return row;
    }
}
