package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One node of a plan, as EXPLAIN shows it. */
public final class PlanText {
    record Named(String name, PlanText plan) {}

    private final String head;
    private final List<String> details = new ArrayList<>();
    private final List<Named> initPlans = new ArrayList<>();
    private final List<PlanText> children;
    private final List<Named> subPlans = new ArrayList<>();
    private @Nullable FromRow scanned;

    public PlanText(String head, PlanText... children) {
        this.head = head;
        this.children = List.of(children);
    }

    /** Says that the columns of this row need no alias in this node's conditions. */
    PlanText scanning(FromRow row) {
        scanned = row;
        return this;
    }

    PlanText detail(String line) {
        details.add(line);
        return this;
    }

    PlanText condition(String label, List<? extends Expr> conditions, ExprText text) {
        return conditions.isEmpty()
                ? this
                : detail(label + ": " + text.of(Junction.allOf(List.copyOf(conditions)), scanned))
                        .evaluates(conditions, text);
    }

    /** Shows the plans of the subqueries in these expressions. */
    PlanText evaluates(List<? extends Expr> expressions, ExprText text) {
        for (Expr expression : expressions) {
            if (expression instanceof Subplan subplan && text.isFirstShowing(subplan)) {
                Named named = new Named(
                        text.nameOf(subplan), subplan.evaluation().query().explain(text));
                (ExprText.runsOnce(subplan) ? text.initPlans : subPlans).add(named);
            }
            evaluates(expression.inputs(), text);
        }
        return this;
    }

    /** The top node of a query shows the subqueries that run once for it. */
    static PlanText ofQuery(ExprText text, Supplier<PlanText> body) {
        int outer = text.initPlans.size();
        PlanText top = body.get();
        List<Named> own = text.initPlans.subList(outer, text.initPlans.size());
        top.initPlans.addAll(own);
        own.clear();
        return top;
    }

    void initPlan(String name, PlanText plan) {
        initPlans.add(new Named(name, plan));
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        print(lines, "", "");
        return lines;
    }

    private void print(List<String> lines, String indent, String arrow) {
        lines.add(indent + arrow + head);
        String inside = indent + " ".repeat(arrow.length() + 2);
        details.forEach(line -> lines.add(inside + line));
        print(initPlans, lines, inside);
        children.forEach(child -> child.print(lines, inside, "->  "));
        print(subPlans, lines, inside);
    }

    private static void print(List<Named> plans, List<String> lines, String indent) {
        for (Named named : plans) {
            lines.add(indent + named.name);
            named.plan.print(lines, indent + "  ", "->  ");
        }
    }
}
