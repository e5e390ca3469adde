package org.trefoil.incremental.database;

import org.trefoil.ctl.syntax.Ctl;

/** Whether a run is a full load. Until the inserts start, any step may make it one by giving a reason. */
record Verdict(String reason) {
    String isIncremental() {
        return "isnull(" + reason + ")";
    }

    String isFullLoad() {
        return "!" + isIncremental();
    }

    /** CTL that makes the run a full load, unless {@code why} is null. The first reason is the one that is logged. */
    String fullLoad(String why) {
        return reason + " = nvl(" + reason + ", " + why + ");";
    }

    String fullLoadIf(String condition, String why) {
        return "if (" + condition + ") {\n\t" + fullLoad(Ctl.quote(why)) + "\n}";
    }
}
