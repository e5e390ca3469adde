package org.trefoil.incremental.technique;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.trefoil.emit.Steps;
import org.trefoil.incremental.CostModel;
import org.trefoil.incremental.Decision;
import org.trefoil.incremental.FullLoad;
import org.trefoil.incremental.Strategy;
import org.trefoil.incremental.Tag;
import org.trefoil.incremental.database.ReplacedTable;
import org.trefoil.incremental.database.TableLoads;
import org.trefoil.incremental.endpoint.Endpoints;
import org.trefoil.incremental.endpoint.Target;
import org.trefoil.incremental.operator.Capture;
import org.trefoil.incremental.operator.Net;
import org.trefoil.incremental.planner.Assembly;
import org.trefoil.incremental.planner.Choice;
import org.trefoil.incremental.planner.Fragment;
import org.trefoil.incremental.planner.Offer;
import org.trefoil.incremental.planner.Offer.Alternative;
import org.trefoil.incremental.planner.Offer.Claim;
import org.trefoil.incremental.planner.Offer.Memory;
import org.trefoil.incremental.planner.Offer.Refusal;
import org.trefoil.incremental.planner.Technique;
import org.trefoil.plan.Flow;
import org.trefoil.plan.Provenance;
import org.trefoil.plan.Step;

/**
 * Gives a target what differs between today's whole result and the last run's.
 *
 * <pre>
 * result ─ writer     ⇒     result ─ capture ─ signed rows, or a table's transaction
 * </pre>
 */
public record DiffResults(FullLoad load, Endpoints endpoints, Strategy strategy, TableLoads tables)
        implements Technique {
    @Override
    public List<Offer> offers() {
        List<Offer> offers = new ArrayList<>();
        endpoints.targets().forEach((sink, target) -> {
            target.signedRows()
                    .ifPresent(signed -> offers.add(offer(
                            sink, Claim.ASKED_FOR, Memory.TARGET_STATE, assembly -> signed(assembly, sink, signed))));
            target.table().ifPresent(table -> {
                Claim claim = strategy != Strategy.AUTO || isDeclared(sink) ? Claim.ASKED_FOR : Claim.IF_STATE_IS_KEPT;
                offers.add(offer(sink, claim, Memory.STATE, assembly -> table(assembly, table)));
            });
        });
        return offers;
    }

    private boolean isDeclared(Step sink) {
        return load.settings().target(load.graph(), sink.node().id()).isPresent();
    }

    private Offer offer(Step sink, Claim claim, Memory memory, Function<Assembly, Fragment> build) {
        List<Step> steps = List.of(sink);
        return load.whyNoState()
                .<Offer>map(reason -> new Refusal(steps, reason))
                .orElseGet(() -> new Alternative(steps, CostModel.onChanges(steps, 1), claim, memory, build));
    }

    private Fragment signed(Assembly assembly, Step sink, Target.SignedRows target) {
        Tag tag = load.names().tag();
        Steps steps = Steps.beside(load.lifter(), sink)
                .because(Provenance.Role.DELTA, "Change files", "The target takes changes.");
        // The snapshot is what the user has been told so far, so it outlives changes of code.
        Flow changes = Capture.plain("target " + sink.node().id(), tag)
                .on(steps, sink.name(), assembly.current(sink).inputs(), List.of(Capture.CHANGES))
                .output(Capture.CHANGES);
        List<Flow> net =
                new Net(tag, sink.name()).split(steps, changes, sink.input(0).outlet());
        String reason = "They get what differs from the last run's result, and all of it in the first run.";
        return Fragment.ending(
                target.write(net.get(0), net.get(1)), List.of(Decision.of(List.of(sink), "change files", reason)));
    }

    private Fragment table(Assembly assembly, ReplacedTable table) {
        String reason = "It gets what differs from the last run's result. Old rows are deleted by "
                + (table.key().isEmpty() ? "their values" : String.join(", ", table.key())) + ".";
        return Fragment.ending(
                tables.diff(table, assembly.current(table.sink().input(0))).ends(),
                List.of(Decision.of(List.of(table.sink()), Decision.TABLE_CHANGES, reason)));
    }

    @Override
    public List<Decision> explain(Choice choice) {
        List<Decision> decisions = new ArrayList<>();
        endpoints.targets().forEach((sink, target) -> {
            if (choice.isLeft(sink)
                    && (target.table().isPresent() || target.whyOnlyWhole().isPresent())) {
                decisions.add(whole(sink, target, choice));
            }
        });
        return decisions;
    }

    private Decision whole(Step sink, Target target, Choice choice) {
        Optional<String> refused = choice.whyNot(DiffResults.class, sink);
        boolean loses = load.settings()
                .target(load.graph(), sink.node().id())
                .filter(declared -> refused.isPresent() || !declared.key().isEmpty())
                .isPresent();
        String reason = refused.or(target::whyOnlyWhole)
                .map(why -> "It " + why + ", so it gets all rows.")
                .orElse("No other step needs state, whose start-up a small table would not repay."
                        + " Declare the target in trefoil.xml to give it only the changes.");
        return Decision.of(List.of(sink), Decision.UNCHANGED, reason).asFallback(loses);
    }
}
