package org.trefoil.ctl.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.trefoil.diagnostic.Limits;

/**
 * Parses CTL2. Code may still hold parameter references, in strings, in comments and where a value can stand. Bad code
 * throws {@link CtlSyntaxException}.
 */
public final class Ctl {
    /** The characters of code whose trees or tokens are kept, which take some megabytes. */
    private static final int REMEMBERED = 200_000;

    private static final RecentTexts<Program> PROGRAMS = new RecentTexts<>(REMEMBERED, Ctl::parseProgram);
    private static final RecentTexts<List<CtlToken>> TOKENS = new RecentTexts<>(REMEMBERED, Ctl::lex);

    private Ctl() {}

    /** As {@link #parseProgram}, but other callers may get the very same nodes. */
    static Program sharedProgram(String text) {
        return PROGRAMS.get(text);
    }

    public static Program parseProgram(String text) {
        Source source = new Source(text);
        return shallow(new ProgramBuilder(source).program(new StrictParser(source).program()), source);
    }

    /** Parses a filter expression. */
    public static Expr parseExpression(String text) {
        Source source = new Source(text);
        return shallow(
                new ExprBuilder(source)
                        .expression(new StrictParser(source).filter().expression()),
                source);
    }

    /** The tokens of a text, comments included. */
    public static List<CtlToken> tokens(String text) {
        return TOKENS.get(text);
    }

    private static List<CtlToken> lex(String text) {
        Source source = new Source(text);
        return Lexing.tokens(source).stream()
                .filter(token -> token.getType() != Token.EOF)
                .map(token -> new CtlToken(Lexing.kind(token), source.span(token, token), token.getText()))
                .toList();
    }

    /** A literal, in printable ASCII, whose value is {@code text}. The engine finds no parameter reference in it. */
    public static String quote(String text) {
        return Strings.quote(text);
    }

    private static <T extends Node> T shallow(T root, Source source) {
        List<Node> level = List.of(root);
        for (int depth = 1; !level.isEmpty(); depth++) {
            if (depth > Limits.CTL_NESTING.max()) {
                throw source.error(level.get(0).span(), Limits.CTL_NESTING);
            }
            List<Node> below = new ArrayList<>();
            for (Node node : level) {
                below.addAll(node.children());
            }
            level = below;
        }
        return root;
    }
}
