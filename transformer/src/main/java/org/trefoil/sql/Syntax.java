package org.trefoil.sql;

import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.trefoil.diagnostic.Limits;

/** Parses SQL by one rule of the grammar. */
final class Syntax {
    private Syntax() {}

    static SqlLexer lexer(String sql) {
        return new SqlLexer(CharStreams.fromString(sql));
    }

    /** Empty if the text does not have that form. */
    static <T> Optional<T> parse(String sql, Function<SqlParser, T> rule) {
        SqlParser parser = new SqlParser(new CommonTokenStream(lexer(sql))) {
            @Override
            public void enterRule(ParserRuleContext context, int state, int index) {
                if (context.depth() > Limits.CTL_NESTING.max()) {
                    throw new ParseCancellationException();
                }
                super.enterRule(context, state, index);
            }
        };
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            return Optional.of(rule.apply(parser));
        } catch (ParseCancellationException e) {
            return Optional.empty();
        }
    }

    /** As it was written, with its blanks. */
    static String text(ParserRuleContext part) {
        return text(part.getStart(), part.getStop());
    }

    static String text(Token first, Token last) {
        return first.getInputStream().getText(Interval.of(first.getStartIndex(), last.getStopIndex()));
    }
}
