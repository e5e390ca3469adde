package org.trefoil.ctl.edit;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.facts.PastedParameters;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.diagnostic.NotUnderstood;

/** CTL2 as the user wrote it, with its parameter references. */
public final class EditableCode {
    private final String text;
    private final Script.@Nullable Loader loader;
    private final Function<String, Optional<String>> values;

    private EditableCode(String text, Script.@Nullable Loader loader, Function<String, Optional<String>> values) {
        this.text = text;
        this.loader = loader;
        this.values = values;
    }

    /**
     * A program.
     *
     * @param loader is given a URL as the import spells it, and returns the file with its parameters still raw
     * @param values today's parameter values, to check that none of them is a piece of code
     */
    public static EditableCode script(String text, Script.Loader loader, Function<String, Optional<String>> values) {
        return new EditableCode(text, loader, values);
    }

    public static EditableCode filter(String text, Function<String, Optional<String>> values) {
        return new EditableCode(text, null, values);
    }

    /** Parses the code and applies an edit, which declines by throwing {@link NotUnderstood}. */
    <T> Edit<T> edit(Function<Parsed, T> edit) {
        try {
            Parsed parsed = loader == null ? Parsed.filter(text) : Parsed.script(text, loader);
            for (Script.Unit unit : parsed.script().units()) {
                Optional<String> reason = PastedParameters.whyNotPlain(unit.text(), values);
                if (reason.isPresent()) {
                    return new Edit.Declined<>(reason.get());
                }
            }
            return new Edit.Done<>(edit.apply(parsed));
        } catch (CtlSyntaxException e) {
            return new Edit.Declined<>("does not parse before its parameters are pasted (" + e.getMessage() + ")");
        } catch (NotUnderstood e) {
            return new Edit.Declined<>(e.reason());
        }
    }
}
