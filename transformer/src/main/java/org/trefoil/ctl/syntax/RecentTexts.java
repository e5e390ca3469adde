package org.trefoil.ctl.syntax;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Remembers what a pure function gave for the latest texts. Many analyses look at each piece of code, and the graphs of a
 * batch import the same files. Failures are not remembered.
 *
 * @param <V> an immutable result
 */
final class RecentTexts<V> {
    private final int mostCharacters;
    private final Function<String, V> function;
    private final Map<String, V> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
    private int characters;

    RecentTexts(int mostCharacters, Function<String, V> function) {
        this.mostCharacters = mostCharacters;
        this.function = function;
    }

    synchronized V get(String text) {
        V result = byLastUse.get(text);
        if (result == null) {
            result = function.apply(text);
            if (text.length() <= mostCharacters) {
                remember(text, result);
            }
        }
        return result;
    }

    private void remember(String text, V result) {
        byLastUse.put(text, result);
        characters += text.length();
        Iterator<String> oldest = byLastUse.keySet().iterator();
        while (characters > mostCharacters) {
            characters -= oldest.next().length();
            oldest.remove();
        }
    }
}
