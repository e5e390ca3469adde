package org.trefoil.merge.result;

import java.util.List;
import org.trefoil.plan.Step;

/**
 * A stage that differs from others only in its code, so that sample rows can show whether they agree.
 *
 * @param origins the nodes that it stands for
 */
public record Lookalike(Step step, List<NodeRef> origins) {}
