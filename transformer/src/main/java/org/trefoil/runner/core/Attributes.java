package org.trefoil.runner.core;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.trefoil.document.Configured;
import org.trefoil.document.Resource;

/** The attributes of a node or resource. It notes which were asked for, so that no other is silently ignored. */
public final class Attributes {
    private final Configured owner;
    private final Set<String> unread;

    public Attributes(Configured owner, Set<String> names) {
        this.owner = owner;
        unread = new TreeSet<>(names);
    }

    public Attributes(Resource resource) {
        this(resource, resource.attributes().keySet());
        ignore("id", "name", "type", "dbConfig", "config", "lookupConfig", "seqConfig");
    }

    /** Accepts attributes that have no bearing on the results. */
    public void ignore(String... names) {
        Arrays.stream(names).forEach(unread::remove);
    }

    /** With parameters pasted: for code, URLs and passwords. */
    public Optional<String> raw(String name) {
        ignore(name);
        return owner.resolved(name);
    }

    /** With parameters pasted and escapes replaced. */
    public Optional<String> text(String name) {
        ignore(name);
        return owner.unescaped(name);
    }

    public String required(String name) {
        return text(name).orElseThrow(() -> missing(name));
    }

    public String url(String name) {
        return raw(name).orElseThrow(() -> missing(name));
    }

    public boolean flag(String name, boolean otherwise) {
        ignore(name);
        return owner.flag(name, otherwise);
    }

    public int integer(String name, int otherwise) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number(name, otherwise)));
    }

    public long number(String name, long otherwise) {
        String text = text(name).orElse(null);
        try {
            return text == null
                    ? otherwise
                    : (text.equalsIgnoreCase("MAX_INT") ? Integer.MAX_VALUE : Long.parseLong(text));
        } catch (NumberFormatException e) {
            throw new Failure("The attribute " + name + " is \"" + text + "\", not a whole number", e);
        }
    }

    /** The constant that the attribute names, in any case. */
    public <E extends Enum<E>> E choice(String name, E otherwise) {
        String text = text(name).orElse(otherwise.name());
        return Arrays.stream(otherwise.getDeclaringClass().getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new Refusal(name + "=\"" + text + "\""));
    }

    public Charset charset() {
        String name = text("charset").orElse("UTF-8");
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new Failure("The charset " + name + " is unknown", e);
        }
    }

    /** The attributes that start with {@code prefix}, by the rest of their names. */
    public Map<String, String> prefixed(String prefix) {
        Map<String, String> found = new TreeMap<>();
        for (String name : owner.attributes().keySet()) {
            if (name.startsWith(prefix)) {
                raw(name).ifPresent(value -> found.put(name.substring(prefix.length()), value));
            }
        }
        return found;
    }

    public void refuseUnread() {
        for (String name : unread) {
            if (owner.resolved(name).isPresent()) {
                throw new Refusal("the attribute " + name);
            }
        }
    }

    public static Failure missing(String name) {
        return new Failure("The attribute " + name + " is missing");
    }
}
