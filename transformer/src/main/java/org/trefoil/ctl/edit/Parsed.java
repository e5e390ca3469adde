package org.trefoil.ctl.edit;

import java.util.List;
import java.util.Optional;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.syntax.Ctl;
import org.trefoil.ctl.syntax.CtlToken;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.ctl.syntax.Node;
import org.trefoil.ctl.syntax.Program;
import org.trefoil.ctl.syntax.Script;
import org.trefoil.ctl.syntax.Span;
import org.trefoil.ctl.syntax.Stmt;
import org.trefoil.diagnostic.NotUnderstood;

/** A script, or a filter expression dressed as a script of one statement. */
record Parsed(Script script, Optional<Expr> filter) {
    static Parsed script(String text, Script.Loader loader) {
        return new Parsed(Script.load(text, loader), Optional.empty());
    }

    static Parsed filter(String text) {
        Expr expr = Ctl.parseExpression(text);
        Program program =
                new Program(new Span(0, text.length()), List.of(), List.of(new Stmt.Evaluate(expr.span(), expr)));
        return new Parsed(new Script(List.of(new Script.Unit(null, text, program))), Optional.of(expr));
    }

    Facts facts(Site site) {
        return filter.map(expr -> Analysis.analyse(expr, site)).orElseGet(() -> Analysis.analyse(script, site));
    }

    /** The facts of code whose records are about to get more fields. */
    Facts factsIfWidenable(Site site) {
        Facts facts = facts(site);
        facts.why(Finding.Kind.RECORD_SHAPE).ifPresent(reason -> {
            throw new NotUnderstood(reason);
        });
        return facts;
    }

    /** The nodes of all units. */
    List<Node> nodes() {
        return script.units().stream()
                .flatMap(unit -> unit.program().walk().stream())
                .toList();
    }

    /** Names that are no identifier of the code. */
    FreshNames freshNames() {
        return new FreshNames(script.units().stream()
                .flatMap(unit -> Ctl.tokens(unit.text()).stream())
                .filter(token -> token.kind() == CtlToken.Kind.IDENTIFIER)
                .map(CtlToken::text));
    }
}
