package org.trefoil.merge.pool;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.trefoil.merge.net.CostModel;
import org.trefoil.merge.net.Link;
import org.trefoil.merge.result.Match;
import org.trefoil.plan.Operator;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;

/** Says what pooling a region saves. */
record Pricing(CostModel costs, boolean integrate) {
    /** To mark a row with its lineage, or to take the mark off. */
    private static final double MARK_MICROS = 0.5;
    /** To find the rows that are equal, and to give each its result: two sorts and a join. */
    private static final double SEMIJOIN_MICROS = 15;
    /** The share of rows that are taken to repeat when filters draw all lineages from one stream. */
    private static final double OVERLAP_OF_ONE_STREAM = 0.25;

    /** Empty if it is too short, holds nothing significant, or saves nothing. */
    Optional<Offer> offer(Region region) {
        int lineages = region.lineages();
        if (lineages < 2
                || region.stages().size() < costs.settings().minimumLength()
                || region.vertices().noneMatch(vertex -> costs.isSignificant(vertex.step()))) {
            return Optional.empty();
        }
        List<Step> steps = region.steps();
        RegionBorder border = new RegionBorder(region);
        int marks = lineages * border.entries().size()
                + border.exits().values().stream().mapToInt(List::size).sum();
        Offer offer = integrate
                ? new Offer(region, Match.Form.INTEGRATED, costs.saving(steps, lineages, 0))
                : new Offer(region, Match.Form.LINEAGE, costs.saving(steps, lineages, -MARK_MICROS * marks));
        if (!integrate && allowsSemijoin(border)) {
            double gain = lineages
                    * (overlap(border)
                                    * steps.stream().mapToDouble(costs::micros).sum()
                            - SEMIJOIN_MICROS);
            Offer once =
                    new Offer(region, Match.Form.SEMIJOIN, costs.saving(steps, lineages, gain - MARK_MICROS * marks));
            offer = once.worth() > offer.worth() ? once : offer;
        }
        return Optional.of(offer).filter(priced -> priced.worth() > 0);
    }

    /** A row's results must depend on that row alone, and rows must be told apart by a text. */
    private static boolean allowsSemijoin(RegionBorder border) {
        Region region = border.region();
        return border.entries().size() == 1
                && border.exits().size() == 1
                && IntStream.range(0, region.stages().size()).allMatch(border::isRowWise)
                && region.steps().stream()
                        .flatMap(step -> Stream.concat(Stream.of(step.input(0)), step.outputs().stream()))
                        .allMatch(flow -> flow.schema().attribute("locale").isEmpty())
                && region.first(border.entries().get(0).stage()).step().input(0).schema().fields().stream()
                        .allMatch(field -> field.container() == Field.Container.SINGLE
                                && field.type() != FieldType.VARIANT
                                && !field.hidesDigits());
    }

    private double overlap(RegionBorder border) {
        long streams = border.region().links(border.entries().get(0)).stream()
                .map(Pricing::aboveFilters)
                .distinct()
                .count();
        return Math.max(costs.settings().overlap(), streams == 1 ? OVERLAP_OF_ONE_STREAM : 0);
    }

    /** The outputs of one filter share no row, so the search stops below a filter whose other output is read. */
    private static Link aboveFilters(Link start) {
        Link link = start;
        while (link.vertex().operator() instanceof Operator.Select
                && link.vertex().readPorts().size() == 1) {
            link = link.vertex().input(0);
        }
        return link;
    }
}
