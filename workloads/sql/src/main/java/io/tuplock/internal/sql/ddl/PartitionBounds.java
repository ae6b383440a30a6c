package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.catalog.Bound;
import io.tuplock.internal.sql.catalog.PartitionHash;
import io.tuplock.internal.sql.catalog.Partitions;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Analyses partition keys and bounds. */
final class PartitionBounds {
    private final Planner planner;
    private final TableDef parent;
    private final Partitions partitions;
    private final Definition.BoundSpec spec;

    private PartitionBounds(Workshop shop, TableDef parent, Definition.BoundSpec spec) {
        this.planner = shop.planner;
        this.parent = parent;
        this.partitions = shop.current().partitions(parent);
        this.spec = spec;
    }

    static TableDef.PartitionKey key(Definition.PartitionBy by, List<TableColumn> columns) {
        Definition.BoundKind strategy = switch (by.strategy().text()) {
            case "list" -> Definition.BoundKind.LIST;
            case "range" -> Definition.BoundKind.RANGE;
            case "hash" -> Definition.BoundKind.HASH;
            default ->
                throw Errors.error(
                        Errors.INVALID_PARAMETER_VALUE, "unrecognized partitioning strategy \"%s\"", by.strategy());
        };
        if (strategy == Definition.BoundKind.LIST && by.keys().size() > 1) {
            throw Errors.error(
                    Errors.INVALID_OBJECT_DEFINITION,
                    "cannot use \"list\" partition strategy with more than one column");
        }
        return new TableDef.PartitionKey(
                strategy,
                by.keys().stream().map(key -> keyColumn(key, columns, strategy)).toList());
    }

    private static String keyColumn(Expression key, List<TableColumn> columns, Definition.BoundKind strategy) {
        if (!(key instanceof Expression.ColumnName name)) {
            throw Errors.unsupported(Expressions.start(key), "an expression as a partition key");
        }
        TableColumn column = columns.stream()
                .filter(each -> each.name().equals(name.name()))
                .findFirst()
                .orElseThrow(() -> Errors.at(
                        key.position(),
                        Errors.UNDEFINED_COLUMN,
                        "column \"%s\" named in partition key does not exist",
                        name.name()));
        if (column.generated() != null) {
            throw Errors.at(
                    key.position(), Errors.INVALID_OBJECT_DEFINITION, "cannot use generated column in partition key");
        }
        if (strategy == Definition.BoundKind.HASH && !PartitionHash.supports(column.type())) {
            throw Errors.unsupported(
                    key.position(), "hash partitioning by type " + column.type().displayName());
        }
        return column.name();
    }

    /** Reads a new partition's bound, and checks it against those that the parent has. */
    static Bound analyse(Workshop shop, TableDef parent, String partition, Definition.BoundSpec spec) {
        PartitionBounds bounds = new PartitionBounds(shop, parent, spec);
        Bound bound = bounds.read(partition);
        Optional<TableDef> rival = bounds.partitions.overlapping(bound);
        if (rival.isPresent()) {
            String verb = bound instanceof Bound.Default ? "conflicts with existing default" : "would overlap";
            throw bounds.error(
                    Errors.INVALID_OBJECT_DEFINITION,
                    "partition \"" + partition + "\" " + verb + " partition \""
                            + rival.get().name() + "\"");
        }
        return bound;
    }

    private Bound read(String partition) {
        Definition.BoundKind strategy =
                Objects.requireNonNull(parent.partitionKey()).strategy();
        if (spec.kind() == Definition.BoundKind.DEFAULT && strategy == Definition.BoundKind.HASH) {
            throw error(Errors.INVALID_TABLE_DEFINITION, "a hash-partitioned table may not have a default partition");
        }
        if (spec.kind() != Definition.BoundKind.DEFAULT && spec.kind() != strategy) {
            String kind = strategy.name().toLowerCase(Locale.ROOT);
            throw error(Errors.INVALID_TABLE_DEFINITION, "invalid bound specification for a " + kind + " partition");
        }
        return switch (spec.kind()) {
            case DEFAULT -> new Bound.Default();
            case LIST ->
                new Bound.InList(
                        spec.values().stream().map(value -> constant(value, 0)).toList());
            case RANGE -> range(partition);
            case HASH -> hash();
        };
    }

    private Bound range(String partition) {
        Bound.Range range = new Bound.Range(end(spec.values(), "FROM"), end(spec.to(), "TO"));
        if (partitions.compare(range.from(), range.to()) >= 0) {
            throw error(
                    Errors.INVALID_OBJECT_DEFINITION,
                    "empty range bound specified for partition \"" + partition + "\"");
        }
        return range;
    }

    private List<Object> end(List<Expression> written, String clause) {
        if (written.size() != partitions.columns().size()) {
            throw error(
                    Errors.INVALID_TABLE_DEFINITION,
                    clause + " must specify exactly one value per partitioning column");
        }
        List<Object> values = new ArrayList<>();
        for (Expression each : written) {
            Object value =
                    each instanceof Expression.ColumnName word && word.name().matches("minvalue|maxvalue")
                            ? Bound.Infinity.valueOf(word.name().toUpperCase(Locale.ROOT))
                            : constant(each, values.size());
            if (value == null) {
                throw error(Errors.INVALID_OBJECT_DEFINITION, "cannot specify NULL in range bound");
            }
            values.add(value);
        }
        return values;
    }

    private Bound hash() {
        if (spec.modulus() <= 0) {
            throw error(
                    Errors.INVALID_TABLE_DEFINITION,
                    "modulus for hash partition must be an integer value greater than zero");
        }
        if (spec.remainder() < 0 || spec.remainder() >= spec.modulus()) {
            throw error(Errors.INVALID_TABLE_DEFINITION, "remainder for hash partition must be less than modulus");
        }
        if (!partitions.allowsModulus(spec.modulus())) {
            throw error(
                    Errors.INVALID_OBJECT_DEFINITION,
                    "every hash partition modulus must be a factor of the next larger modulus");
        }
        return new Bound.Hash(spec.modulus(), spec.remainder());
    }

    private @Nullable Object constant(Expression written, int keyColumn) {
        TableColumn column =
                parent.columns().get(parent.columnNumber(partitions.columns().get(keyColumn)));
        return planner.partitionBound(written, column);
    }

    private TuplockException error(String sqlState, String message) {
        return Errors.at(spec.position(), sqlState, message);
    }
}
