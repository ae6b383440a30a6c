package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexKey;
import io.tuplock.internal.sql.access.ComputedKey;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.table.Census;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes indexes. One on a partitioned table stands for an index on each partition. */
final class IndexCommands {
    private final Workshop shop;

    IndexCommands(Workshop shop) {
        this.shop = shop;
    }

    void create(Definition.CreateIndex create) {
        TableDef table = shop.catalog.lock(create.table(), LockMode.SHARE);
        shop.catalog.lockFamily(table, LockMode.SHARE).forEach(each -> shop.checkNotInUse(each, "CREATE INDEX"));
        if (create.name() == null || !shop.skips(create.ifNotExists(), new Name(table.schema(), create.name(), 0))) {
            IndexDef.Kind kind = create.unique() ? IndexDef.Kind.UNIQUE_INDEX : IndexDef.Kind.PLAIN;
            IndexDef.Spec spec = new IndexDef.Spec(
                    kind,
                    create.keys().stream().map(Query.SortKey::value).toList(),
                    create.keys().stream()
                            .map(key -> new IndexDef.Direction(key.descending(), key.nullsFirst()))
                            .toList(),
                    Name.texts(create.included()),
                    create.where());
            add(table, create.name(), spec, 0);
        }
    }

    /** Indexes a table and its partitions, which are locked. */
    void add(TableDef table, @Nullable String givenName, IndexDef.Spec spec, int parentOid) {
        for (String column : spec.included()) {
            if (table.columnNumber(column) < 0) {
                throw Errors.error(Errors.UNDEFINED_COLUMN, "column \"%s\" does not exist", column);
            }
        }
        IndexKey key = key(table, spec);
        if (spec.kind() == IndexDef.Kind.PRIMARY_KEY
                && shop.current().primaryKey(table).isPresent()) {
            throw Errors.error(
                    Errors.INVALID_TABLE_DEFINITION,
                    "multiple primary keys for table \"%s\" are not allowed",
                    table.name());
        }
        if (table.isPartitioned()
                && spec.kind().isUnique()
                && !spec.plainKeys()
                        .containsAll(shop.current().partitions(table).columns())) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "unique constraint on partitioned table must include all partitioning columns");
        }
        String name = givenName != null ? givenName : chooseName(table, spec);
        shop.catalog.claimName(new Name(table.schema(), name, 0), IndexDef.class);
        Index storage = table.isPartitioned() ? null : build(table, name, spec, key);
        IndexDef index = new IndexDef(shop.newOid(), name, table.oid(), spec, parentOid, storage);
        List<TableDef> partitions = shop.current().childrenOf(table);
        shop.catalog.put(index);
        partitions.forEach(partition -> extend(index, partition));
    }

    /** Gives a partition its part of an index: one that it already has, if that will do. */
    void extend(IndexDef parent, TableDef partition) {
        shop.current().indexesOf(partition).stream()
                .filter(own -> own.parentOid() == 0 && own.spec().matches(parent.spec()))
                .findFirst()
                .ifPresentOrElse(
                        own -> shop.catalog.put(own.withParent(parent.oid())),
                        () -> add(partition, null, parent.spec(), parent.oid()));
    }

    /** Builds a table's indexes again, on its new storage. */
    void rebuild(TableDef table) {
        for (IndexDef index : shop.current().indexesOf(table)) {
            shop.catalog.put(index.withStorage(build(table, index.name(), index.spec(), key(table, index.spec()))));
        }
    }

    private Index build(TableDef table, String name, IndexDef.Spec spec, IndexKey key) {
        HeapSession heap = shop.heap;
        int[] included = table.columnNumbers(spec.included());
        try {
            Index index = heap.storage()
                    .createIndex(heap, table.relation(), name, key, spec.kind().isUnique(), included);
            shop.catalog.onAbort(() -> heap.storage().dropIndex(heap.proc(), table.relation(), index));
            if (table.options().autovacuum() && table.relation().peekPageCount() > 0) {
                Census.take(
                        heap, table.relation(), row -> {}); // Without autovacuum PostgreSQL leaves the size as it was.
            }
            return index;
        } catch (TuplockException e) {
            throw e.sqlState().equals(SqlState.UNIQUE_VIOLATION) ? table.blame(name, e) : e;
        }
    }

    private IndexKey key(TableDef table, IndexDef.Spec spec) {
        Planner planner = shop.planner.detached();
        return ComputedKey.of(table, spec, () -> {
            FromRow row = new FromRow();
            List<Expr> keys = spec.keys().stream()
                    .map(key -> planner.indexKey(table, row, key))
                    .toList();
            return new ComputedKey.Evaluator(row, keys, planner.indexPredicate(table, row, spec.where()));
        });
    }

    private String chooseName(TableDef table, IndexDef.Spec spec) {
        List<String> columns = new ArrayList<>();
        for (Expression key : spec.keys()) {
            columns.add(
                    key instanceof Expression.ColumnName column
                            ? column.name()
                            : key instanceof Expression.Call call ? call.name() : "expr");
        }
        columns.addAll(spec.included());
        boolean primary = spec.kind() == IndexDef.Kind.PRIMARY_KEY;
        return Workshop.chooseName(
                table.name(),
                primary ? List.of() : columns,
                primary ? "pkey" : spec.kind().isConstraint() ? "key" : "idx",
                name -> shop.current()
                        .relation(new Name(table.schema(), name, 0))
                        .isPresent());
    }
}
