package org.trefoil.ctl.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.trefoil.ctl.edit.Edits.script;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.trefoil.ctl.facts.Sites;
import org.trefoil.ctl.facts.Template;

class RememberTest {
    private static final String FUNCTIONS = """
            string[] TOWNS = ["a", "b"];
            function string slow(string s) { printErr(s); return trim(s); }
            function string pick(string s, string[] from) { printErr(s); return containsValue(from, s) ? s : null; }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            @ $out.0.x = slow($in.0.a); @ slow_once($in.0.a)
            @ foreach (string w : split($in.0.a, " ")) $out.0.x = pick(w, TOWNS); @ pick_once(w, TOWNS)
            string[] MORE; @ $out.0.x = pick($in.0.a, TOWNS) + pick($in.0.b, MORE); @ pick_once_2($in.0.b, MORE)
            @ push(TOWNS, $in.0.b); $out.0.x = pick($in.0.a, TOWNS); @
            @ $out.0.x = pick($in.0.a, split($in.0.b, ",")); @
            function string f(string s) { printErr(s); return s + $in.0.b; } @ $out.0.x = f($in.0.a); @
            function string f(string s) { printErr(s); return s + randomUUID(); } @ $out.0.x = f($in.0.a); @
            string g; function string f(string s) { printErr(s); return s + g; } @ g = $in.0.b; $out.0.x = f($in.0.a); @
            integer n; function string f(string s) { printErr(s); n++; return s; } @ $out.0.x = f($in.0.a); @
            function string f(string s, string[] l) { printErr(s); push(l, s); return s; } @ $out.0.x = f($in.0.a, TOWNS); @
            function string[] f(string s) { printErr(s); return [s]; } @ $out.0.x = f($in.0.a)[0]; @
            function string f(string s) { printErr(s); return s == "" ? s : f(""); } @ $out.0.x = f($in.0.a); @
            function string f(string s) { return s; } @ $out.0.x = f($in.0.a); @
            @ $out.0.x = slow($in.0.a) : "none"; @
            function boolean init() { string s = "a"; push(TOWNS, pick(s, TOWNS)); return true; } @ $out.0.x = "k"; @
            """)
    void remembersOnlyWhatIsSafe(@Nullable String declarations, String body, @Nullable String call) {
        String code = Sites.transform(FUNCTIONS + Objects.toString(declarations, ""), body);

        Edit<Rewritten> edit = Remember.of(script(code), Sites.site(Template.TRANSFORM), 10);

        if (call == null) {
            assertThat(Edits.reason(edit)).isEqualTo("has no costly function of one text");
        } else {
            assertThat(Edits.done(edit).text()).contains(call);
        }
    }
}
