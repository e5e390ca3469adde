package org.trefoil.runtime.host;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;

/** Reads a task's attributes and ports, and says what is missing. */
public final class Config {
    private Config() {}

    /** An attribute's value, or the empty text. */
    public static String text(Host host, String attribute) {
        String value = host.attribute(attribute);
        return value == null ? "" : value;
    }

    public static String required(Host host, String attribute) {
        String value = text(host, attribute).strip();
        if (value.isEmpty()) {
            throw new TaskException(attribute, "it is missing. Give it a value.");
        }
        return value;
    }

    /** The items of a list that has semicolons between them. */
    public static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        for (String item : list.split(";", -1)) {
            if (!item.isBlank()) {
                items.add(item.strip());
            }
        }
        return items;
    }

    public static boolean flag(Host host, String attribute) {
        String value = text(host, attribute).strip();
        if (!value.matches("|true|false")) {
            throw new TaskException(attribute, "write true or false.");
        }
        return value.equals("true");
    }

    public static int number(String text, String attribute, int most) {
        if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) > most) {
            throw new TaskException(attribute, "write a whole number from 0 to " + most + ".");
        }
        return Integer.parseInt(text);
    }

    /** The parts of the key, which has # between them. */
    public static String[] keyParts(Host host, int count) {
        String[] parts = required(host, Attributes.KEY).replaceFirst("#$", "").split("#", -1);
        if (parts.length != count) {
            throw new TaskException(Attributes.KEY, "give one part for each set, with # between the parts.");
        }
        return parts;
    }

    public static Layout input(Host host, int port) {
        return connected(host.inputs().get(port), "Input", port);
    }

    public static Layout output(Host host, int port) {
        return connected(host.outputs().get(port), "Output", port);
    }

    /** The record of output 0, which must have just one field. */
    public static Layout requireOnlyField(Host host, String type, String purpose) {
        Layout output = output(host, 0);
        if (output.names().size() != 1 || !output.type(0).equals(type)) {
            throw new TaskException("The output record must have one field, a " + type + " for " + purpose + ".");
        }
        return output;
    }

    private static Layout connected(@Nullable Layout layout, String side, int port) {
        if (layout == null) {
            throw new TaskException(side + " port " + port + " has no edge. Connect it, or derive the graph again.");
        }
        return layout;
    }

    /** Refuses edges on ports that the task would leave alone. */
    public static void limitPorts(Host host, int inputs, int outputs) {
        if (!host.inputs().tailMap(inputs).isEmpty()
                || !host.outputs().tailMap(outputs).isEmpty()) {
            throw new TaskException(
                    "This node has " + inputs + " input and " + outputs + " output ports. Remove the other edges.");
        }
    }
}
