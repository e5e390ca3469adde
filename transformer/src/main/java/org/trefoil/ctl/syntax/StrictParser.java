package org.trefoil.ctl.syntax;

import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.trefoil.diagnostic.Limits;

/** The generated parser, stopped by the first error and by nesting that would exhaust the stack. */
final class StrictParser extends Ctl2Parser {
    private final Source source;
    /** For each rule, how many times it is open. */
    private final int[] depths = new int[ruleNames.length];

    StrictParser(Source source) {
        super(new CommonTokenStream(new ListTokenSource(Lexing.tokens(source))));
        this.source = source;
        getInterpreter().setPredictionMode(PredictionMode.SLL);
        setErrorHandler(new StopAtFirstError());
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        descend(rule);
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        depths[getContext().getRuleIndex()]--;
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        descend(rule);
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        depths[getContext().getRuleIndex()]--;
        super.unrollRecursionContexts(parent);
    }

    private void descend(int rule) {
        if (++depths[rule] > Limits.CTL_NESTING.max()) {
            throw source.error(source.span(getCurrentToken(), getCurrentToken()), Limits.CTL_NESTING);
        }
    }

    private final class StopAtFirstError extends DefaultErrorStrategy {
        @Override
        public void reportError(Parser parser, RecognitionException e) {
            throw unexpected(e.getOffendingToken(), "");
        }

        @Override
        public Token recoverInline(Parser parser) {
            IntervalSet expected = parser.getExpectedTokens();
            String literal = expected.size() == 1 ? VOCABULARY.getLiteralName(expected.getMinElement()) : null;
            throw unexpected(parser.getCurrentToken(), literal == null ? "" : " where " + literal + " should stand");
        }

        @Override
        public void sync(Parser parser) {}

        private CtlSyntaxException unexpected(Token token, String hint) {
            // Only the language's own words: any other may be the rest of a password that has a quote in it.
            String shown = switch (Lexing.kind(token)) {
                case STRING -> "string";
                case IDENTIFIER -> "name";
                case FIELD -> "field";
                default -> token.getText().matches("(?s).*\\d.*") ? "number" : "'" + token.getText() + "'";
            };
            return source.error(token, "unexpected " + (token.getType() == Token.EOF ? "end of code" : shown) + hint);
        }
    }
}
