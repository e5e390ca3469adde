package org.trefoil.ctl.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CtlTest {
    private static final String PROGRAM = """
            //#CTL2 \\u0041
            import "${DIR}/a.ctl"; import metadata 'b.fmt' B;
            const map[string, list[integer]] sizes = {"\uD83D\uDE00" -> [1, 0x2], 'b' -> []};
            /* a comment */ B[] all;
            function integer transform(string s, variant v) {
                for (integer i = 0; i < ${N}L; i++) { if (v typeof B) continue; else all[i].* = $in.0.*; }
                foreach (B b : all) { do s += b.name.trim(); while (!(s ~= "a\\\\d")); }
                switch ($0.x) { case -1: case 2: break; default: $out.0.y = cast(v, list, long) : null; }
                try { dictionary.date = lookup(T).get(1.5D, 2020-01-02).f; } catch (CTLException e) { ; }
                return sequence(S, long).next() .gt. 1 ? SKIP : dateDiff(today(), $d, day);
            }
            """;

    /** The tree in brackets, with leaves as written. */
    private static String shape(Node node, String text) {
        return node.children().isEmpty()
                ? node.span().in(text)
                : node.children().stream()
                        .map(child -> shape(child, text))
                        .collect(Collectors.joining(" ", node.getClass().getSimpleName() + "(", ")"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", textBlock = """
            a - b - c * d ==> Binary(Binary(a b) Binary(c d))
            a || b && c == d < e + f ==> Binary(a Binary(b Binary(c Binary(d Binary(e f)))))
            !a == -b++ ==> Binary(Unary(a) Unary(Increment(b)))
            a = b += c ==> Assign(a Assign(b c))
            a ? b : c : d ==> Fallback(Conditional(a b c) d)
            a : b ? c : d ? e : f ==> Fallback(a Conditional(b c Conditional(d e f)))
            a ? {} : {1 -> 2} ==> Conditional(a {} MapLiteral(1 2))
            (a + b).f(c)[0].g ==> Member(Index(Call(Binary(a b) c) 0))
            $name.trim() ==> Call($name)
            $in.0.length () ==> Call($in.0)
            $in.rec.x.f() ==> Call($in.rec.x)
            ${A}D * 2020-1-2 ==> Binary(${A}D 2020-1-2)
            a typeof map == b; ==> Binary(TypeTest(a map) b)
            """)
    void groupsAsTheEngineDoes(String text, String shape) {
        assertThat(shape(Ctl.parseExpression(text), text)).isEqualTo(shape);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', nullValues = "-", textBlock = """
            $x UNSTATED - x
            $1 UNSTATED - 1
            $in UNSTATED - in
            $0.x UNSTATED 0 x
            $rec.* UNSTATED rec -
            $in.1 IN 1 -
            $in.rec.2 IN rec 2
            $out.0.* OUT 0 -
            """)
    void splitsPorts(String text, Expr.Port.Side side, String record, String field) {
        Expr.Port port = (Expr.Port) Ctl.parseExpression(text);
        assertThat(port.side()).isEqualTo(side);
        assertThat(port.record() == null ? null : port.record().span().in(text)).isEqualTo(record);
        assertThat(port.field() == null ? null : port.field().span().in(text)).isEqualTo(field);
    }

    @Test
    void offsetsCountTheTextAsWritten() {
        Program program = Ctl.parseProgram(PROGRAM);
        assertThat(program.imports())
                .map(each -> each.url().span().in(PROGRAM))
                .containsExactly("${DIR}/a.ctl", "b.fmt");
        assertThat(program.walk())
                .filteredOn(Expr.Call.class::isInstance)
                .map(node -> ((Expr.Call) node).function().span().in(PROGRAM))
                .containsExactly("trim", "cast", "dateDiff", "today");
        assertThat(Ctl.tokens(PROGRAM))
                .filteredOn(token -> token.kind() == CtlToken.Kind.COMMENT)
                .map(token -> token.span().in(PROGRAM))
                .containsExactly("//#CTL2 \\u0041", "/* a comment */");
    }

    @Test
    void anEscapedLineBreakEndsAComment() {
        assertThat(Ctl.parseProgram("// \\u000a f();").statements()).hasSize(1);
        assertThat(Ctl.parseProgram("// \\\\u000a f();").statements()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '`', textBlock = """
            a = 1 b = 2; ==> unexpected name where ';' should stand
            a = 1 "secret"; ==> unexpected string where ';' should stand
            a = ; ==> unexpected ';'
            a = "secret; ==> a string is not closed
            a = 'b\\\\'; ==> a string is not closed
            a = "\\d"; ==> a string holds an unknown escape; write a backslash twice
            /*/ ==> a comment is not closed
            a # b ==> unexpected character '#'
            f() = 1; ==> only a variable, field, element or dictionary entry can be assigned
            a = $in.0.x${N}; ==> unexpected '${N}' where ';' should stand
            // c:\\users ==> a backslash and 'u' must be followed by four hexadecimal digits
            """)
    void anErrorHasItsLineAndCause(String text, String reason) {
        assertThatThrownBy(() -> Ctl.parseProgram("\n" + text)).hasMessage("line 2: " + reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "f(", "[", "!", "a+", "a?a:", "a:", "a=", "a[0].", "{", "list[", "if(a)f();else "})
    void refusesDeepNesting(String level) {
        assertThatThrownBy(() -> Ctl.parseProgram(level.repeat(20_000) + "a;"))
                .isInstanceOf(CtlSyntaxException.class)
                .hasMessageContaining("levels of nested CTL");
    }

    @Test
    void mutatedCodeParsesOrGivesASyntaxError() {
        Random random = new Random(1);
        List<CtlToken> tokens = Ctl.tokens(PROGRAM);
        int parsed = 0;
        for (int round = 0; round < 3000; round++) {
            StringBuilder text = new StringBuilder(PROGRAM);
            Span victim = tokens.get(random.nextInt(tokens.size())).span();
            String other = tokens.get(random.nextInt(tokens.size())).text();
            int at = random.nextInt(text.length());
            switch (round % 4) {
                case 0 -> text.replace(victim.start(), victim.end(), other);
                case 1 -> text.insert(at, other);
                case 2 -> text.delete(at, at + 1 + random.nextInt(round % 40));
                default -> text.replace(at, random.nextBoolean() ? at : text.length(), "" + (char) random.nextInt(200));
            }
            try {
                Ctl.parseProgram(text.toString()).walk().forEach(CtlTest::assertChildrenLieWithin);
                parsed++;
            } catch (CtlSyntaxException e) {
                assertThat(e.line()).isBetween(1, 13);
            }
        }
        assertThat(parsed).isBetween(100, 2000);
    }

    private static void assertChildrenLieWithin(Node node) {
        int from = node.span().start();
        boolean ordered = true;
        for (Node child : node.children()) {
            ordered &= child.span().start() >= from;
            from = child.span().end();
        }
        assertThat(ordered && from <= node.span().end()).as("%s", node.span()).isTrue();
    }

    @Test
    void anyTextSurvivesQuoting() {
        Random random = new Random(2);
        List<String> pieces = List.of("\\", "u", "0041", "\"", "'", "$", "{A}", "\n", "\r", "\0", "é", "\uD83D", "*/");
        for (int round = 0; round < 1000; round++) {
            String text = random.ints(round % 8, 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            String quoted = Ctl.quote(text);
            assertThat(quoted).doesNotContain("${").isASCII();
            assertThat(((Expr.Literal) Ctl.parseExpression(quoted)).text()).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", textBlock = """
            //#CTL2:COMPILE class A {} ==> CTL2
            //#TL function integer transform() ==> CTL1
            function integer getOutputPort() {} ==> CTL2
            function transform() {} ==> CTL1
            /* function integer transform() */ public class A { char c = '"'; } ==> JAVA
            integer i; ==> UNKNOWN
            """)
    void guessesTheLanguage(String code, Language language) {
        assertThat(Language.ofTransform(code)).isEqualTo(language);
    }
}
