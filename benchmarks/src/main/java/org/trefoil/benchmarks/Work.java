package org.trefoil.benchmarks;

import java.io.IOException;
import org.trefoil.emit.TaskNodes.Form;

/** What a run of an ordinary job has to do, in the order of timing. */
enum Work {
    FIRST("first"),
    UNCHANGED("unchanged"),
    USUAL("0.1"),
    ONE_PERCENT("1"),
    ALL("all");

    private final String option;

    Work(String option) {
        this.option = option;
    }

    String title(OrdinaryJob job) {
        return switch (this) {
            case FIRST -> "first run";
            case UNCHANGED -> "nothing changed";
            case USUAL -> Nights.usualName(job);
            case ONE_PERCENT -> "1% mixed changes";
            case ALL -> "everything changed";
        };
    }

    boolean isRepeated() {
        return this != FIRST && this != ALL;
    }

    void prepare(Nights nights) throws IOException {
        switch (this) {
            case USUAL -> nights.usual();
            case ONE_PERCENT -> nights.mixed(0.01);
            case ALL -> nights.updateAll();
            case FIRST, UNCHANGED -> {}
        }
    }

    /** Against the full load. */
    Goal goal(Form form) {
        return switch (this) {
            case FIRST, ALL -> Goal.atMost(1.5);
            case UNCHANGED -> Goal.NONE;
            case USUAL -> Goal.faster(form == Form.STOCK ? 6 : 10);
            case ONE_PERCENT -> form == Form.STOCK ? Goal.NONE : Goal.faster(4);
        };
    }

    @Override
    public String toString() {
        return option;
    }
}
