package org.trefoil.emit;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.trefoil.document.Node;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;

/** Makes the nodes that run the tasks of {@code org.trefoil.runtime}. docs/state.md has their ports and attributes. */
public final class TaskNodes {
    /** Stock components that call the {@link RuntimeJar}, or the plugin's components. */
    public enum Form {
        STOCK,
        PLUGIN
    }

    private TaskNodes() {}

    /** {@code attributes} are named by {@link Attributes}, and may refer to parameters. */
    public static Node node(Form form, Task task, String id, String name, int phase, Map<String, String> attributes) {
        Map<String, String> all = new TreeMap<>(attributes);
        // The engine takes an empty attribute for an absent one, and for a list that means something else.
        all.replace(Attributes.ORDER_WITHIN, "", ";");
        all.replace(Attributes.KEY, "", ";");
        if (form == Form.PLUGIN) {
            return new Node(id, task.pluginType(), phase, name, all);
        }
        if (!task.hasStockForm()) {
            throw new IllegalArgumentException(task + " has no stock form");
        }
        all.put(Attributes.TASK, task.text());
        all.put("genericTransform", task == Task.OPEN ? RuntimeJar.LOADER : RuntimeJar.CALLER);
        if (task == Task.OPEN) {
            all.putAll(RuntimeJar.attributes());
        }
        return new Node(id, "GENERIC_COMPONENT", phase, name, all);
    }

    public static boolean isTask(Node node) {
        return Task.of(node.type(), node.raw(Attributes.TASK).orElse(null)) != null;
    }

    /** The attributes that hold pins. They go on any one task of the unit. */
    public static Map<String, String> pins(List<Pin> pins) {
        Map<String, String> attributes = new TreeMap<>();
        for (int i = 1; i <= pins.size(); i++) {
            Pin pin = pins.get(i - 1);
            attributes.put(pin.attribute() + i, pin.written());
            attributes.put(Attributes.PIN_DIGEST + i, pin.digest());
        }
        return attributes;
    }
}
