package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Sequence;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Parameters;
import io.tuplock.internal.sql.expr.SystemColumn;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.Relation;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, and storage parameters. */
final class TableCommands {
    private static final Map<String, SqlType> SERIALS = Map.of(
            "smallserial", SqlType.INT2,
            "serial2", SqlType.INT2,
            "serial", SqlType.INT4,
            "serial4", SqlType.INT4,
            "bigserial", SqlType.INT8,
            "serial8", SqlType.INT8);

    /** These tune what tuplock does not have, or when autovacuum comes, which is never promised. */
    private static final Pattern INERT_OPTIONS =
            Pattern.compile("toast[._].*|(log_)?autovacuum_.*|parallel_workers|user_catalog_table");

    private final Workshop shop;

    TableCommands(Workshop shop) {
        this.shop = shop;
    }

    void create(Definition.CreateTable create) {
        String name = create.name().text();
        if (shop.skips(create.ifNotExists(), name)) {
            return;
        }
        Definition.PartitionOf partitionOf = create.partitionOf();
        TableDef parent =
                partitionOf == null ? null : shop.catalog.lock(partitionOf.parent(), LockMode.ACCESS_EXCLUSIVE);
        List<TableColumn> columns = parent != null
                ? parent.columns()
                : create.columns().stream().map(column -> column(name, column)).toList();
        TableDef table = define(name, columns, create.partitionBy(), create.unlogged(), create.options());
        if (parent != null && partitionOf != null) {
            shop.catalog.put(new PartitionCommands(shop).place(table, parent, partitionOf.bound()));
            new PartitionCommands(shop).inherit(table, parent);
            return;
        }
        shop.catalog.put(table);
        // Keys come first, because a foreign key may refer to its own table.
        create.constraints().stream()
                .sorted(Comparator.comparingInt(TableCommands::creationOrder))
                .forEach(constraint -> new ConstraintCommands(shop).add(shop.latest(table), constraint));
    }

    private static int creationOrder(Definition.Constraint constraint) {
        return constraint instanceof Definition.KeyConstraint key ? (key.primary() ? 0 : 1) : 2;
    }

    long createAs(Definition.CreateTableAs create) {
        if (shop.skips(create.ifNotExists(), create.name().text())) {
            return -1;
        }
        List<TableColumn> columns = shop.planner.prepare(create.query(), Parameters.none()).columns().stream()
                .map(column -> new TableColumn(column.name(), column.type(), false, null, null, false))
                .toList();
        shop.catalog.put(define(create.name().text(), columns, null, create.unlogged(), create.options()));
        Query.Source source = new Query.QuerySource(create.query());
        Query fill = new Query.Insert(create.name(), null, List.of(), source, null, List.of());
        PreparedQuery insert = shop.planner.prepare(fill, Parameters.none());
        insert.lock(new Object[0]);
        return shop.runner.run(insert, shop.session.backend().snapshot(), row -> true);
    }

    private TableDef define(
            String name,
            List<TableColumn> columns,
            Definition.@Nullable PartitionBy partitionBy,
            boolean unlogged,
            Map<String, String> given) {
        if (unlogged && partitionBy != null) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "partitioned tables cannot be unlogged");
        }
        Set<String> names = new HashSet<>();
        for (TableColumn column : columns) {
            if (SystemColumn.named(column.name()) != null) {
                throw Errors.error(
                        Errors.DUPLICATE_COLUMN,
                        "column name \"%s\" conflicts with a system column name",
                        column.name());
            }
            if (!names.add(column.name())) {
                throw Errors.error(Errors.DUPLICATE_COLUMN, "column \"%s\" specified more than once", column.name());
            }
        }
        TableDef.Options options = options(TableDef.Options.of(unlogged), given, partitionBy != null);
        TableDef.PartitionKey key = partitionBy == null ? null : PartitionBounds.key(partitionBy, columns);
        shop.catalog.claimName(name, TableDef.class);
        int oid = shop.newOid();
        shop.session.backend().lockTable(oid, LockMode.ACCESS_EXCLUSIVE, true);
        Relation storage = key == null ? shop.newStorage(oid, name, columns, options) : null;
        return new TableDef(oid, name, columns, storage, key, 0, null, options);
    }

    private TableColumn column(String table, Definition.ColumnDefinition definition) {
        String name = definition.name().text();
        SqlType serial = SERIALS.get(definition.type().name());
        SqlType type = serial != null ? serial : Planner.type(definition.type());
        boolean identity = definition.identity() != Definition.Identity.NONE;
        if (serial == null && !identity) {
            TableColumn column =
                    new TableColumn(name, type, definition.notNull(), definition.defaultValue(), null, false);
            shop.planner.checkDefault(column);
            return column;
        }
        if (!type.id().isInteger()) {
            throw Errors.error(
                    Errors.INVALID_PARAMETER_VALUE, "identity column type must be smallint, integer, or bigint");
        }
        if (definition.defaultValue() != null) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR,
                    "multiple default values specified for column \"%s\" of table \"%s\"",
                    name,
                    table);
        }
        Latch latch = shop.session.backend().engine().runtime().newLatch(LatchKind.CATALOG, shop.newOid());
        Sequence sequence = new Sequence(Workshop.chooseName(table, List.of(name), "seq", taken -> false), type, latch);
        return new TableColumn(name, type, true, null, sequence, definition.identity() == Definition.Identity.ALWAYS);
    }

    void setOptions(TableDef table, Map<String, String> given) {
        TableDef.Options options = options(table.options(), given, table.isPartitioned());
        shop.catalog.put(table.withOptions(options));
        table.relation().setFillfactor(options.fillfactor());
        shop.catalog.onAbort(
                () -> table.relation().setFillfactor(table.options().fillfactor()));
    }

    private static TableDef.Options options(TableDef.Options before, Map<String, String> given, boolean partitioned) {
        if (partitioned && !given.isEmpty()) {
            throw ErrorFields.withHint(
                    Errors.error(Errors.WRONG_OBJECT_TYPE, "cannot specify storage parameters for a partitioned table"),
                    "Specify storage parameters for its leaf partitions instead.");
        }
        int fillfactor = before.fillfactor();
        boolean autovacuum = before.autovacuum();
        for (Map.Entry<String, String> option : given.entrySet()) {
            String name = option.getKey();
            if (name.equals("fillfactor")) {
                fillfactor = fillfactor(option.getValue());
            } else if (name.equals("autovacuum_enabled")) {
                autovacuum = (Boolean) option(SqlType.BOOL, name, option.getValue());
            } else if (name.startsWith("vacuum_")) {
                throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "storage parameter \"%s\" is not supported", name);
            } else if (!INERT_OPTIONS.matcher(name).matches()) {
                throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "unrecognized parameter \"%s\"", name);
            }
        }
        return new TableDef.Options(before.persistence(), fillfactor, autovacuum);
    }

    private static int fillfactor(String text) {
        int value = (Integer) option(SqlType.INT4, "fillfactor", text);
        if (value < 10 || value > 100) {
            throw ErrorFields.withDetail(
                    Errors.error(
                            Errors.INVALID_PARAMETER_VALUE, "value %s out of bounds for option \"fillfactor\"", text),
                    "Valid values are between \"10\" and \"100\".");
        }
        return value;
    }

    private static Object option(SqlType type, String name, String text) {
        try {
            return type.parse(text);
        } catch (TuplockException e) {
            throw Errors.error(
                    Errors.INVALID_PARAMETER_VALUE,
                    "invalid value for %s option \"%s\": %s",
                    type.displayName(),
                    name,
                    text);
        }
    }
}
