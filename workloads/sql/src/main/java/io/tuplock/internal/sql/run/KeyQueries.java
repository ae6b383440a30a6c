package io.tuplock.internal.sql.run;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the queries that enforce a foreign key. The parameters are a key, and for a cascading update the new one. */
final class KeyQueries {
    enum Kind {
        /** Whether a child's key has a parent, without a lock. */
        FIND_PARENT,
        LOCK_PARENT,
        /** Whether another parent row has taken over an old key. */
        LOCK_REPLACEMENT,
        LOCK_CHILD,
        DELETE_CHILDREN,
        UPDATE_CHILDREN,
        SET_NULL,
        SET_DEFAULT
    }

    private static final Query.Ending KEY_SHARE = new Query.Ending(
            List.of(), null, null, List.of(new Query.Locking(RowLockMode.KEY_SHARE, WaitPolicy.WAIT, List.of(), 0)));

    private KeyQueries() {}

    static PreparedQuery prepare(Planner planner, Catalog catalog, ForeignKey key, Kind kind) {
        TableDef child = catalog.table(key.ownerOid());
        TableDef parent = catalog.table(key.parentOid());
        int width = key.columns().size();
        Query query = switch (kind) {
            case FIND_PARENT -> select(parent, key.parentColumns(), Query.Ending.NONE);
            case LOCK_PARENT, LOCK_REPLACEMENT -> select(parent, key.parentColumns(), KEY_SHARE);
            case LOCK_CHILD -> select(child, key.columns(), KEY_SHARE);
            case DELETE_CHILDREN ->
                new Query.Delete(source(child), null, List.of(), matching(key.columns()), List.of());
            case UPDATE_CHILDREN -> update(child, key, i -> new Expression.Parameter(width + i + 1, 0));
            case SET_NULL -> update(child, key, i -> new Expression.Literal(Expression.LiteralKind.NULL, "", 0));
            case SET_DEFAULT -> update(child, key, i -> new Expression.Default(0));
        };
        boolean childsKey = kind == Kind.FIND_PARENT || kind == Kind.LOCK_PARENT;
        List<SqlType> types = childsKey ? child.typesOf(key.columns()) : parent.typesOf(key.parentColumns());
        return planner.prepare(
                query,
                new StatementParameters(
                        Stream.concat(types.stream(), types.stream()).toList(), false));
    }

    private static Query select(TableDef table, List<String> columns, Query.Ending ending) {
        return Query.Select.of(List.of(), List.of(new Query.From(source(table))), matching(columns), ending);
    }

    private static Query update(TableDef child, ForeignKey key, IntFunction<Expression> value) {
        List<Query.Assignment> set = IntStream.range(0, key.columns().size())
                .mapToObj(i -> new Query.Assignment(new Name(key.columns().get(i), 0), value.apply(i)))
                .toList();
        return new Query.Update(source(child), null, set, List.of(), matching(key.columns()), List.of());
    }

    private static Query.TableSource source(TableDef table) {
        return new Query.TableSource(table.qualifiedName(), !table.isPartitioned(), true);
    }

    private static Expression matching(List<String> columns) {
        List<Expression> equalities = IntStream.range(0, columns.size())
                .<Expression>mapToObj(i -> new Expression.Infix(
                        "=", new Expression.ColumnName(null, columns.get(i), 0), new Expression.Parameter(i + 1, 0), 0))
                .toList();
        return new Expression.Junction(true, equalities, 0);
    }
}
