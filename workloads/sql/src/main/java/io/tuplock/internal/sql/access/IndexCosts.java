package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.access.AccessPath.Price;
import io.tuplock.internal.sql.expr.Expr;
import java.util.ArrayList;
import java.util.List;

/** What the planner expects of the walk through an index, and of the visits to the heap that follow. */
final class IndexCosts {
    /** The price of passing through one page on the way down, in operators. */
    private static final int PAGE_OPERATORS = 50;

    /** A second key column disturbs the order that the first has in common with the heap. */
    private static final double SEVERAL_COLUMNS = 0.75;

    final IndexMatch match;

    private final TableEstimate table;
    private final double loops;
    private final double indexPages;
    private final double selectivity;
    private final double startup;
    private final double total;

    /** How many times a run starts again from the root, for a list or to skip over a column without a condition. */
    private double descents = 1;

    IndexCosts(TableEstimate table, Selectivity shares, IndexMatch match, double loops) {
        this.table = table;
        this.match = match;
        this.loops = loops;
        IndexShape index = match.index();

        Selectivity ofIndex = new Selectivity(table, index.terms());
        double entries = Math.rint(table.tuples * ofIndex.of(index.predicate()));
        double allLeaves = index.leaves(table, entries);
        int height = allLeaves == 1 ? 0 : index.definition().index().peekHeight();
        // PostgreSQL's has a page of metadata, and no root until there is an entry.
        indexPages = table.stored.relation().peekPageCount() == 0 ? 1 : 1 + allLeaves + height;
        List<Expr> conditions = match.conditions();
        Implication implication = new Implication(shares.terms, index.terms());
        double beyondKeys = ofIndex.of(index.predicate().stream()
                .filter(part -> !implication.holds(conditions, part))
                .toList());
        selectivity = beyondKeys * shares.ofKeys(match.keys());

        List<ScanKey> bounding = boundingKeys(shares);
        descents = Math.max(1, Math.min(descents, Math.ceil(indexPages * 0.3333333)));
        double read =
                match.findsOneRow() ? 1 : Math.rint(beyondKeys * shares.ofKeys(bounding) * table.tuples / descents);
        read = Math.max(1, Math.min(read, entries));
        double leaves = indexPages > 1 && entries > 1 ? Math.ceil(read * indexPages / entries) : 1;
        double pages =
                descents * loops > 1 ? Costs.pagesTouched(leaves * descents * loops, indexPages) / loops : leaves;
        double comparisons = entries > 1 ? Math.ceil(Costs.log2(entries)) : 0;
        double descent = (comparisons + (height + 1) * PAGE_OPERATORS) * Costs.OPERATOR;
        double operands =
                match.keys().stream().mapToInt(key -> key.value().cost()).sum() * Costs.OPERATOR;
        startup = operands + descent;
        total = operands
                + pages * Costs.RANDOM_PAGE
                + descents * (descent + read * (Costs.INDEX_TUPLE + conditions.size() * Costs.OPERATOR));
    }

    /** @param filter what testing the other conditions costs for one row */
    Price ofIndexScan(double filter, boolean indexOnly, boolean disabled) {
        double fetched = Costs.wholeRows(selectivity * table.tuples);
        double visited = indexOnly ? 1 - table.allVisibleShare : 1;
        double scattered =
                Math.ceil(visited * Costs.pagesTouched(fetched * loops, table.pages)) * Costs.RANDOM_PAGE / loops;
        double adjacent = Math.ceil(selectivity * table.pages);
        double inOrder;
        if (loops > 1) {
            inOrder =
                    Math.ceil(visited * Costs.pagesTouched(adjacent * loops, table.pages)) * Costs.RANDOM_PAGE / loops;
        } else {
            adjacent = Math.ceil(visited * adjacent);
            inOrder = adjacent == 0 ? 0 : Costs.RANDOM_PAGE + (adjacent - 1) * Costs.SEQUENTIAL_PAGE;
        }
        List<String> keys = match.index().keyNames();
        double correlation = table.correlation(keys.get(0)) * (keys.size() > 1 ? SEVERAL_COLUMNS : 1);
        double heap = scattered + correlation * correlation * (inOrder - scattered);
        return new Price(startup, total + heap + fetched * (Costs.TUPLE + filter), disabled);
    }

    /** @param filter what testing every condition costs for one row */
    static Price ofBitmapScan(List<IndexCosts> arms, double rows, double filter, boolean disabled) {
        TableEstimate table = arms.get(0).table;
        double loops = arms.get(0).loops;
        double building = 0;
        double share = 0;
        for (IndexCosts arm : arms) {
            building += arm.total + 0.1 * Costs.OPERATOR * rows;
            share += arm.selectivity;
        }
        double fetched = Costs.wholeRows(Math.min(1, share) * table.tuples);
        double pages = Math.ceil(Costs.pagesTouched(fetched * loops, table.pages) / loops);
        // The more of the table it reads, the nearer it comes to reading in sequence.
        double nearness = pages < 2 ? 0 : Math.sqrt(pages / Math.max(1, table.pages));
        double page = Costs.RANDOM_PAGE - (Costs.RANDOM_PAGE - Costs.SEQUENTIAL_PAGE) * nearness;
        return new Price(building, building + pages * page + fetched * (Costs.TUPLE + filter), disabled);
    }

    /**
     * The conditions that limit how much of the index is read, with {@link #descents} to match. A column without an
     * equality ends them, unless it has so few values that the scan can try each.
     */
    private List<ScanKey> boundingKeys(Selectivity shares) {
        List<ScanKey> bounding = new ArrayList<>();
        double skips = 1;
        for (int column = 0; column < match.byColumn().size(); column++) {
            List<ScanKey> keys = match.byColumn().get(column);
            if (!keys.isEmpty()) {
                if (skips > 1 && descents * skips > indexPages) {
                    break;
                }
                descents *= skips;
                skips = 1;
                bounding.addAll(keys);
            }
            for (ScanKey key : keys) {
                descents *= key.form() == ScanKey.Form.LIST ? Math.max(1, ScanKey.expectedItems(key.value())) : 1;
            }
            if (keys.stream().noneMatch(ScanKey::isEquality)) {
                String name = match.index().keyNames().get(column);
                if (!table.knowsDistinct(name)) {
                    break;
                }
                double values = table.distinct(name);
                skips *= keys.isEmpty() ? values + 1 : Costs.wholeRows(values * shares.ofKeys(keys));
            }
        }
        return bounding;
    }
}
