package org.trefoil.runtime.host;

import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.TaskException;

/** The tag of one record. */
public final class Signs {
    public static final int PRESERVED = 0;
    public static final int INSERTED = 1;
    public static final int DELETED = 2;

    private final Fields tag;
    private final Row[] texts = new Row[3];
    private final Row text = new Row();

    public Signs(Host host, Layout layout) {
        tag = Fields.named(host, Attributes.TAG, layout, "string");
        for (int sign = 0; sign < texts.length; sign++) {
            texts[sign] = tag.encode("=+-".substring(sign, sign + 1), new Row());
        }
    }

    public static @Nullable Signs ifTagged(Host host, Layout layout) {
        return Config.text(host, Attributes.TAG).isBlank() ? null : new Signs(host, layout);
    }

    public boolean isPreserved(Row row) {
        return tag.copy(row, text.clear()).sameAs(texts[PRESERVED]);
    }

    public int of(Row row) {
        tag.copy(row, text.clear());
        for (int sign = 0; sign < texts.length; sign++) {
            if (text.sameAs(texts[sign])) {
                return sign;
            }
        }
        throw new TaskException(Attributes.TAG, "a row's tag is not =, + or -. Correct the step that sets it.");
    }

    /** Completes a row that has all other fields. */
    public Row append(int sign, Row to) {
        return to.add(texts[sign]);
    }
}
