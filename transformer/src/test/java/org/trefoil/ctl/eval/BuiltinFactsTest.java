package org.trefoil.ctl.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.trefoil.ctl.eval.SeededCall.Run;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.facts.Builtin.Kind;

/** What the rewriter believes of each function, in builtins.txt, against what the evaluator does. */
class BuiltinFactsTest {
    private static final int SEEDS = 150;
    /** They are part of the evaluator's language, not of its library. */
    private static final Map<String, List<Signature>> FORMS = Map.of(
            "isnull", List.of(signature(Type.BOOLEAN, Type.VARIANT)),
            "in",
                    List.of(
                            signature(Type.BOOLEAN, Type.STRING, Type.of(Type.Kind.LIST, Type.STRING)),
                            signature(Type.BOOLEAN, Type.INTEGER, Type.of(Type.Kind.LIST, Type.DECIMAL)),
                            signature(Type.BOOLEAN, Type.STRING, Type.of(Type.Kind.MAP, Type.STRING, Type.LONG))),
            "printErr", List.of(signature(Type.VOID, Type.VARIANT), signature(Type.VOID, Type.VARIANT, Type.BOOLEAN)),
            "printLog", List.of(signature(Type.VOID, Type.of(Type.Kind.LEVEL), Type.VARIANT)));

    /** Their overloads for variants fail on the wrong content. The analysis lets any call with a variant fail. */
    private static final Set<String> CHECK_A_VARIANT = Set.of("length", "append", "containsKey");

    private static final List<SeededCall> CALLS = Stream.concat(Library.names().stream(), FORMS.keySet().stream())
            .sorted()
            .flatMap(name -> signatures(name).stream().flatMap(signature -> SeededCall.of(name, signature).stream()))
            .toList();
    private static final Map<SeededCall, List<Run>> RUNS = runs();

    private static Signature signature(Type result, Type... parameters) {
        return new Signature(List.of(parameters), false, result);
    }

    private static List<Signature> signatures(String name) {
        return FORMS.getOrDefault(
                name,
                Library.named(name).stream()
                        .map(Calls.Callee::signature)
                        .filter(signature -> !(CHECK_A_VARIANT.contains(name)
                                && signature.parameters().contains(Type.VARIANT)))
                        .toList());
    }

    /** Effects are not run, since one of them sleeps. */
    private static Map<SeededCall, List<Run>> runs() {
        Map<SeededCall, List<Run>> runs = new LinkedHashMap<>();
        CALLS.stream()
                .filter(call -> call.facts().kind() != Kind.EFFECT)
                .forEach(call -> runs.put(call, run(call, IntStream.range(0, SEEDS))));
        return runs;
    }

    private static List<Run> run(SeededCall call, IntStream seeds) {
        List<String> reached = new ArrayList<>();
        Transform.Function function = call.compile(reached);
        return seeds.boxed()
                .flatMap(seed -> call.run(seed, function, reached).stream())
                .toList();
    }

    /** The first run of each call that contradicts the table. */
    private static List<String> contradictions(BiPredicate<Builtin, Run> contradicts) {
        List<String> found = new ArrayList<>();
        RUNS.forEach((call, runs) -> runs.stream()
                .filter(run -> contradicts.test(call.facts(), run))
                .findFirst()
                .ifPresent(run -> found.add(call + " " + run)));
        return found;
    }

    @Test
    void everyFunctionIsListedWithItsResultType() {
        assertThat(CALLS)
                .filteredOn(call -> call.facts().kind() == Kind.UNKNOWN)
                .isEmpty();
        assertThat(CALLS)
                .filteredOn(call -> call.facts()
                        .result()
                        .filter(type -> !type.text().equals(call.result().toString()))
                        .isPresent())
                .isEmpty();
    }

    @Test
    void theSeedsLetEveryFunctionSucceed() {
        Set<String> untried = new TreeSet<>();
        RUNS.keySet().forEach(call -> untried.add(call.name()));
        RUNS.forEach(
                (call, runs) -> runs.stream().filter(run -> !run.failed()).forEach(run -> untried.remove(call.name())));
        assertThat(untried).isEmpty();
    }

    @Test
    void aCallFailsOnlyWhereTheTableAllowsIt() {
        assertThat(contradictions((facts, run) -> run.failed() && !mayFail(facts, run.before())))
                .isEmpty();
    }

    private static boolean mayFail(Builtin facts, List<String> arguments) {
        return switch (facts.fails()) {
            case NEVER -> false;
            case ON_NULL -> arguments.contains("null");
            case ON_NULL_FIRST -> arguments.indexOf("null") == 0;
            case ON_NULL_LAST -> arguments.lastIndexOf("null") > 0;
            case MAY -> true;
        };
    }

    @Test
    void aResultIsNullOnlyWhereTheTableAllowsIt() {
        assertThat(contradictions((facts, run) ->
                        !facts.mayReturnNull() && !run.failed() && run.result().isEmpty()))
                .isEmpty();
    }

    @Test
    void onlyAMutatorChangesAnArgumentAndOnlyItsFirst() {
        assertThat(contradictions((facts, run) -> IntStream.range(
                                facts.kind() == Kind.MUTATOR ? 1 : 0,
                                run.before().size())
                        .anyMatch(i -> !run.before().get(i).equals(run.after().get(i)))))
                .isEmpty();
    }

    @Test
    void aResultOfAStatedTypeIsNotItsArgument() {
        assertThat(contradictions((facts, run) -> facts.result().isPresent() && run.shares()))
                .isEmpty();
    }

    @Test
    void onlyTheirKindsLogAndReadParameters() {
        assertThat(contradictions((facts, run) -> run.reached().contains("log") && facts.kind() != Kind.LOG))
                .isEmpty();
        assertThat(contradictions((facts, run) -> run.reached().contains("parameter")
                        && facts.kind() != Kind.PARAMETER
                        && facts.kind() != Kind.NON_DETERMINISTIC))
                .isEmpty();
    }

    @Test
    void aDeterministicCallDoesNotDependOnEarlierOnes() {
        RUNS.forEach((call, runs) -> {
            if (call.facts().kind() != Kind.NON_DETERMINISTIC) {
                List<Run> again =
                        new ArrayList<>(run(call, IntStream.range(0, SEEDS).map(seed -> SEEDS - 1 - seed)));
                Collections.reverse(again);
                assertThat(again).as("%s", call).isEqualTo(runs);
            }
        });
    }
}
