package io.tuplock.internal.sql.access;

import io.tuplock.internal.page.Page;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.ColumnStatistics;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TableStatistics;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.internal.table.Census;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the planner believes of one stored table. Columns and expressions go by their {@linkplain Terms names}. */
final class TableEstimate {
    static final int DEFAULT_DISTINCT = 200;

    /** A table that was never counted may be about to grow, so it is taken to have at least this many pages. */
    private static final int PAGES_IF_NEVER_COUNTED = 10;

    private static final int ROW_OVERHEAD_BYTES = 28;
    private static final int UNKNOWN_WIDTH = 32;
    private static final int WIDEST_GUESS = 1000;

    final TableDef stored;
    final List<IndexShape> indexes = new ArrayList<>();
    final double pages;
    final double tuples;
    final double allVisibleShare;

    /** The share of {@link #pages} that exist. */
    final double realShare;

    private final Map<String, ColumnStatistics> statistics;

    TableEstimate(Catalog catalog, TableDef stored) {
        this.stored = stored;
        List<TableStatistics> analyzed = catalog.partsOf(stored, TableStatistics.class);
        statistics = analyzed.isEmpty() ? Map.of() : analyzed.get(0).byTerm();
        for (IndexDef index : catalog.indexesOf(stored)) {
            indexes.add(0, IndexShape.of(index, stored)); // Of two that are equally good, PostgreSQL takes the newer.
        }
        Census census = stored.relation().census();
        int size = stored.relation().peekPageCount();
        pages = census == null ? Math.max(size, PAGES_IF_NEVER_COUNTED) : size;
        realShare = pages == 0 ? 1 : size / pages;
        tuples = Math.rint(pages
                * (census == null || census.pages() == 0
                        ? rowsThatFitAPage()
                        : (double) census.rows() / census.pages()));
        allVisibleShare = census == null || size == 0 ? 0 : Math.min(1, census.allVisiblePages() / pages);
    }

    boolean isAnalyzed() {
        return !statistics.isEmpty();
    }

    String nameOf(int column) {
        return new Terms(stored, new FromRow())
                .columnName(column, stored.columns().get(column).type());
    }

    @Nullable
    ColumnStatistics statistics(String term) {
        return statistics.get(term);
    }

    double correlation(String term) {
        ColumnStatistics known = statistics(term);
        return known == null ? 0 : known.correlation();
    }

    double nullShare(String term) {
        ColumnStatistics known = statistics(term);
        return known == null ? 0 : known.nullShare();
    }

    boolean isUnique(String term) {
        for (IndexShape index : indexes) {
            if (index.isUnique()
                    && index.predicate().isEmpty()
                    && index.keyNames().equals(List.of(term))) {
                return true;
            }
        }
        return term.equals(Terms.CTID);
    }

    /** The number of different values, which for lack of anything better is 200. */
    double distinct(String term) {
        ColumnStatistics known = statistics(term);
        if (isUnique(term) && tuples > 0) {
            return Costs.wholeRows(tuples * (1 - nullShare(term)));
        } else if (known != null && known.distinctAmong(tuples) > 0) {
            return Costs.wholeRows(known.distinctAmong(tuples));
        } else if (Terms.isBoolean(term)) {
            return 2;
        }
        return tuples > 0 ? Math.min(tuples, DEFAULT_DISTINCT) : DEFAULT_DISTINCT;
    }

    boolean knowsDistinct(String term) {
        return distinct(term) != DEFAULT_DISTINCT || statistics(term) != null;
    }

    /** The bytes that a value takes on average. */
    int width(int column) {
        ColumnStatistics known = statistics.isEmpty() ? null : statistics(nameOf(column));
        return known != null && known.width() > 0
                ? known.width()
                : widthOf(stored.columns().get(column));
    }

    static int widthOf(TableColumn column) {
        SqlType type = column.type();
        int declared = type.typmod() - Integer.BYTES;
        if (type.length() > 0 || declared <= 0) {
            return type.length() > 0 ? type.length() : UNKNOWN_WIDTH;
        }
        // A character may take four bytes, and a numeric takes two for every four digits.
        int most = type.id() == TypeId.NUMERIC ? 8 + ((declared >> 16) + 6) / 4 * 2 : Integer.BYTES + 4 * declared;
        return type.id() == TypeId.BPCHAR || most <= UNKNOWN_WIDTH
                ? most
                : (UNKNOWN_WIDTH + Math.min(most, WIDEST_GUESS)) / 2;
    }

    private double rowsThatFitAPage() {
        int width = ROW_OVERHEAD_BYTES;
        for (int column = 0; column < stored.columns().size(); column++) {
            width += width(column);
        }
        int fit = (Page.SIZE - Page.HEADER_SIZE) * stored.options().fillfactor() / 100 / width;
        return Math.max(1, fit);
    }
}
