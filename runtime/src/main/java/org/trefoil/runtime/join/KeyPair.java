package org.trefoil.runtime.join;

import java.util.ArrayList;
import java.util.List;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;

/** The fields by which the rows of input 0 meet those of another input. */
record KeyPair(Fields left, Fields right) {
    /** One pair for each further input, from an attribute such as {@code $a=$x;$b=$y#$a=$z}. */
    static List<KeyPair> of(Host host) {
        Layout rows = Config.input(host, 0);
        Config.input(host, 1);
        List<KeyPair> pairs = new ArrayList<>();
        for (String part : Config.keyParts(host, host.inputs().size() - 1)) {
            List<String> left = new ArrayList<>();
            List<String> right = new ArrayList<>();
            for (String pair : Config.items(part)) {
                String[] sides = pair.split("=", 2);
                left.add(fieldName(sides[0]));
                right.add(fieldName(sides[sides.length - 1]));
            }
            Fields others = new Fields(Config.input(host, pairs.size() + 1), right, Attributes.KEY);
            pairs.add(new KeyPair(new Fields(rows, left, Attributes.KEY).typedAs(others, Attributes.KEY), others));
        }
        return pairs;
    }

    /** From {@code name}, {@code $name} or {@code $0.name}. */
    private static String fieldName(String reference) {
        return reference.strip().replaceFirst("^[$]([0-9]+[.])?", "");
    }
}
