package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.Sequence;
import io.tuplock.internal.sql.catalog.SequenceDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE and ALTER SEQUENCE. */
final class SequenceCommands {
    private final Workshop shop;

    SequenceCommands(Workshop shop) {
        this.shop = shop;
    }

    void create(ObjectDefinition.CreateSequence create) {
        Name name = shop.placed(create.name());
        if (!shop.skips(create.ifNotExists(), name)) {
            TypeName type = create.options().type();
            own(make(name, type == null ? SqlType.INT8 : shop.planner.type(type), create.options()), create.owner());
        }
    }

    SequenceDef make(Name placed, SqlType type, ObjectDefinition.SequenceOptions options) {
        Sequence.Range range = range(type, options);
        int oid = shop.newRelation(placed, SequenceDef.class);
        Latch latch = shop.session.backend().engine().runtime().newLatch(LatchKind.CATALOG, oid);
        SequenceDef sequence = new SequenceDef(
                oid, Workshop.schemaOf(placed), placed.text(), 0, "", new Sequence(oid, placed.text(), range, latch));
        shop.catalog.put(sequence);
        return sequence;
    }

    private static Sequence.Range range(SqlType type, ObjectDefinition.SequenceOptions options) {
        require(type.id().isInteger(), "sequence type must be smallint, integer, or bigint");
        Map<String, Long> given = options.numbers();
        long largest = Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * type.length());
        long increment = given.getOrDefault("increment", 1L);
        long min = given.getOrDefault("minvalue", increment > 0 ? 1 : ~largest);
        long max = given.getOrDefault("maxvalue", increment > 0 ? largest : -1);
        long start = given.getOrDefault("start", increment > 0 ? min : max);
        require(increment != 0, "INCREMENT must not be zero");
        require(max <= largest, "MAXVALUE (%s) is out of range for sequence data type %s", max, type);
        require(min >= ~largest, "MINVALUE (%s) is out of range for sequence data type %s", min, type);
        require(min < max, "MINVALUE (%s) must be less than MAXVALUE (%s)", min, max);
        Sequence.Range range = new Sequence.Range(start, increment, min, max, options.cycles());
        checkStart("START", start, range);
        return range;
    }

    private static void checkStart(String clause, long start, Sequence.Range range) {
        require(start >= range.min(), "%s value (%s) cannot be less than MINVALUE (%s)", clause, start, range.min());
        require(start <= range.max(), "%s value (%s) cannot be greater than MAXVALUE (%s)", clause, start, range.max());
    }

    private static void require(boolean condition, String message, Object... arguments) {
        if (!condition) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, message, arguments);
        }
    }

    void alter(ObjectDefinition.AlterSequence alter) {
        CatalogObject found = shop.catalog
                .lockRelation(alter.name(), LockMode.SHARE_ROW_EXCLUSIVE, true)
                .orElseThrow(() -> Errors.error(
                        Errors.UNDEFINED_TABLE,
                        "relation \"%s\" does not exist",
                        alter.name().qualified()));
        if (!(found instanceof SequenceDef sequence)) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "cannot open relation \"%s\"", alter.name());
        } else if (alter.owner() == null) {
            long start = Objects.requireNonNullElse(
                    alter.restart(), sequence.counter().range().start());
            checkStart("RESTART", start, sequence.counter().range());
            shop.catalog.put(sequence);
            shop.catalog.onAbort(sequence.counter().restart(start));
        }
        own(sequence, alter.owner());
    }

    /** For TRUNCATE with RESTART IDENTITY. */
    void restartThoseOf(TableDef table) {
        for (SequenceDef sequence : shop.current().partsOf(table, SequenceDef.class)) {
            shop.session.backend().lockTable(sequence.oid(), LockMode.ACCESS_EXCLUSIVE, true);
            shop.catalog.onAbort(
                    sequence.counter().restart(sequence.counter().range().start()));
        }
    }

    private void own(SequenceDef sequence, ObjectDefinition.@Nullable OwningColumn owner) {
        if (owner != null) {
            TableDef table = shop.catalog.lock(owner.table(), LockMode.ACCESS_SHARE);
            int column = table.targetColumns(List.of(owner.column()))[0];
            shop.catalog.put(sequence.ownedBy(table.oid(), table.columnNames().get(column)));
        }
    }
}
