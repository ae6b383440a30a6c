package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.catalog.Check;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.expr.SystemColumn;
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

    /** These tune what tuplock does not have, or when autovacuum comes, which is never promised. */
    private static final Pattern INERT_OPTIONS =
            Pattern.compile("toast[._].*|(log_)?autovacuum_.*|parallel_workers|user_catalog_table");

    private final Workshop shop;

    TableCommands(Workshop shop) {
        this.shop = shop;
    }

    void create(Definition.CreateTable create) {
        Name name = shop.placed(create.name());
        if (shop.skips(create.ifNotExists(), name)) {
            return;
        }
        Definition.PartitionOf partitionOf = create.partitionOf();
        List<TableDef> parents = partitionOf != null
                ? List.of(shop.catalog.lock(partitionOf.parent(), LockMode.ACCESS_EXCLUSIVE))
                : create.inherits().stream()
                        .map(parent -> inherited(parent, create))
                        .toList();
        ColumnCommands maker = new ColumnCommands(shop);
        List<TableColumn> columns = maker.merged(name, parents, create.columns());
        List<Integer> inherits = partitionOf != null
                ? List.of()
                : parents.stream().map(TableDef::oid).toList();
        TableDef table = define(name, columns, create.partitionBy(), inherits, create.unlogged(), create.options())
                .withPath(parents.stream()
                        .flatMap(parent -> parent.path().stream())
                        .toList());
        maker.adopt(table);
        if (partitionOf != null) {
            shop.catalog.put(new PartitionCommands(shop).place(table, parents.get(0), partitionOf.bound()));
            new PartitionCommands(shop).inherit(table, parents.get(0));
        } else {
            shop.catalog.put(table);
            parents.stream()
                    .flatMap(parent -> shop.current().partsOf(parent, Check.class).stream())
                    .forEach(check ->
                            shop.catalog.put(new Check(shop.newOid(), check.name(), table.oid(), check.condition())));
        }
        // Keys come first, because a foreign key may refer to its own table.
        create.constraints().stream()
                .sorted(Comparator.comparingInt(TableCommands::creationOrder))
                .forEach(constraint -> new ConstraintCommands(shop).add(shop.latest(table), constraint));
    }

    private TableDef inherited(Name name, Definition.CreateTable create) {
        TableDef parent = shop.catalog.lock(name, LockMode.SHARE_UPDATE_EXCLUSIVE);
        if (create.partitionBy() != null) {
            throw Errors.error(
                    Errors.INVALID_OBJECT_DEFINITION, "cannot create partitioned table as inheritance child");
        } else if (parent.isPartitioned() || parent.ownerOid() != 0) {
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE,
                    "cannot inherit from %s \"%s\"",
                    parent.isPartitioned() ? "partitioned table" : "partition",
                    name);
        }
        return parent;
    }

    private static int creationOrder(Definition.Constraint constraint) {
        return constraint instanceof Definition.KeyConstraint key ? (key.primary() ? 0 : 1) : 2;
    }

    long createAs(Definition.CreateTableAs create) {
        Name name = shop.placed(create.name());
        if (shop.skips(create.ifNotExists(), name)) {
            return -1;
        }
        List<TableColumn> columns = shop.planner.prepare(create.query(), StatementParameters.none()).columns().stream()
                .map(column -> new TableColumn(column.name(), column.type()))
                .toList();
        shop.catalog.put(define(name, columns, null, List.of(), create.unlogged(), create.options()));
        Query.Source source = new Query.QuerySource(create.query());
        Query fill = new Query.Insert(name, null, List.of(), false, source, null, List.of());
        PreparedQuery insert = shop.planner.prepare(fill, StatementParameters.none());
        insert.lock(new Object[0]);
        return shop.runner.run(insert, shop.session.backend().snapshot(), row -> true);
    }

    static void checkNames(List<TableColumn> columns) {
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
    }

    private TableDef define(
            Name name,
            List<TableColumn> columns,
            Definition.@Nullable PartitionBy partitionBy,
            List<Integer> inherits,
            boolean unlogged,
            Map<String, String> given) {
        if (unlogged && partitionBy != null) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "partitioned tables cannot be unlogged");
        }
        checkNames(columns);
        TableDef.Options options = options(TableDef.Options.of(unlogged), given, partitionBy != null);
        TableDef.PartitionKey key = partitionBy == null ? null : PartitionBounds.key(partitionBy, columns);
        int oid = shop.newRelation(name, TableDef.class);
        Relation storage = key == null ? shop.newStorage(oid, name.text(), columns, options) : null;
        return new TableDef(
                oid,
                Workshop.schemaOf(name),
                name.text(),
                columns,
                storage,
                key,
                0,
                null,
                inherits,
                shop.current().path(),
                options);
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
