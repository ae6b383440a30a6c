package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.Check;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.SchemaDef;
import io.tuplock.internal.sql.catalog.SequenceDef;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.catalog.TypeDef;
import io.tuplock.internal.sql.catalog.ViewDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drops objects with all that depends on them. What depends on what is found by analysing definitions afresh. */
final class Dependents {
    private static final LockMode EXCLUSIVE = LockMode.ACCESS_EXCLUSIVE;

    private final Workshop shop;
    private final Map<Integer, CatalogObject> doomed = new LinkedHashMap<>();

    Dependents(Workshop shop) {
        this.shop = shop;
    }

    void drop(List<? extends CatalogObject> named, boolean cascade) {
        named.forEach(this::doom);
        List<CatalogObject> dependents = new ArrayList<>();
        for (int known = 0; known < doomed.size(); ) {
            known = doomed.size();
            for (CatalogObject object : shop.current().objects()) {
                if (!doomed.containsKey(object.oid()) && needs(object).stream().anyMatch(doomed::containsKey)) {
                    dependents.add(object);
                    doom(object);
                }
            }
        }
        dependents.removeIf(object -> doomed.containsKey(object.ownerOid()));
        List<CatalogObject> crippled = shop.current().objects().stream()
                .filter(object -> !doomed.containsKey(object.oid())
                        && partsNeed(object).stream().anyMatch(doomed::containsKey))
                .toList();
        if (!cascade && !(dependents.isEmpty() && crippled.isEmpty())) {
            throw refusal(named.size() == 1 ? describe(named.get(0)) : null);
        } else if (!crippled.isEmpty()) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "dropping a column or a default of %s by CASCADE is not supported",
                    describe(crippled.get(0)));
        }
        announce(dependents);
        remove();
    }

    /** Locks an object and what is part of it. The named tables are locked already. */
    private void doom(CatalogObject object) {
        if (object instanceof TableDef table) {
            for (TableDef member : shop.catalog.lockFamily(table, EXCLUSIVE)) {
                doomed.put(member.oid(), member);
                shop.current().partsOf(member, CatalogObject.class).forEach(part -> doomed.put(part.oid(), part));
            }
            if (table.ownerOid() != 0) {
                new PartitionCommands(shop).lockDefault(shop.current().table(table.ownerOid()));
            }
            return;
        }
        if (object instanceof SchemaDef || object instanceof SequenceDef || object instanceof ViewDef) {
            shop.session.backend().lockTable(object.oid(), EXCLUSIVE, true);
        }
        doomed.put(object.oid(), object);
    }

    /** What an object cannot do without. */
    private Set<Integer> needs(CatalogObject object) {
        Catalog catalog = shop.current();
        Set<Integer> needs = new HashSet<>();
        if (object.schema() != null) {
            catalog.schema(object.schema()).ifPresent(schema -> needs.add(schema.oid()));
        }
        if (object instanceof TableDef table) {
            needs.addAll(table.inherits());
        } else if (object instanceof ForeignKey key) {
            catalog.family(catalog.table(key.parentOid())).forEach(member -> needs.add(member.oid()));
            needs.add(key.indexOid());
        } else if (object instanceof Check check) {
            TableDef table = catalog.table(check.ownerOid());
            needs.addAll(shop.catalog.usesOf(() -> shop.planner.check(table, new FromRow(), check.condition())));
        } else if (object instanceof ViewDef view) {
            needs.addAll(view.uses());
        } else if (object instanceof TriggerDef trigger) {
            needs.add(trigger.functionOid());
            needs.addAll(shop.catalog.usesOf(
                    () -> shop.session.routines().condition(trigger, catalog.table(trigger.ownerOid()))));
        } else if (object instanceof RoutineDef routine) {
            needs.addAll(oidsOf(Stream.concat(routine.types().stream(), Stream.of(routine.result()))));
        }
        return needs;
    }

    /** What the columns of a table or the fields of a type cannot do without. */
    private Set<Integer> partsNeed(CatalogObject object) {
        if (!(object instanceof TableDef table)) {
            return object instanceof TypeDef type && type.type().hasFields()
                    ? oidsOf(type.type().fieldTypes().stream())
                    : Set.of();
        }
        Set<Integer> needs = shop.catalog.usesOf(() -> shop.planner.checkColumns(table));
        needs.addAll(oidsOf(table.columns().stream().map(TableColumn::type)));
        return needs;
    }

    private static Set<Integer> oidsOf(Stream<SqlType> types) {
        return types.map(type -> (type.isArray() ? type.element() : type).oid()).collect(Collectors.toSet());
    }

    /** A view's stars, and a table's row type wherever it was copied, would have to change with the table. */
    void refuseChangeOfColumns(TableDef table) {
        for (CatalogObject object : shop.current().objects()) {
            boolean copies = (object instanceof ViewDef || object instanceof RoutineDef)
                    && needs(object).contains(table.oid());
            if (copies || (object.oid() != table.oid() && partsNeed(object).contains(table.oid()))) {
                throw Errors.error(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "adding a column to a table that %s depends on is not supported",
                        describe(object));
            }
        }
    }

    /** The object is null if there are several. */
    private static TuplockException refusal(@Nullable String object) {
        return ErrorFields.withHint(
                Errors.error(
                        Errors.DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop %s because other objects depend on %s",
                        object == null ? "desired object(s)" : object,
                        object == null ? "them" : "it"),
                "Use DROP ... CASCADE to drop the dependent objects too.");
    }

    private void announce(List<CatalogObject> dependents) {
        String each = dependents.stream()
                .map(object -> "drop cascades to " + describe(object))
                .collect(Collectors.joining("\n"));
        if (dependents.size() == 1) {
            shop.notice(Errors.SUCCESSFUL_COMPLETION, each);
        } else if (!dependents.isEmpty()) {
            shop.session.notice(Notice.notice(
                            Errors.SUCCESSFUL_COMPLETION, "drop cascades to " + dependents.size() + " other objects")
                    .withDetail(each));
        }
    }

    private String describe(CatalogObject object) {
        Catalog catalog = shop.current();
        if (object instanceof SchemaDef) {
            return "schema " + object.name();
        } else if (object instanceof IndexDef index && !index.spec().kind().isConstraint()) {
            return "index " + catalog.shownName(index);
        } else if (object.schema() == null) {
            String kind = object instanceof TriggerDef ? "trigger " : "constraint ";
            return kind + object.name() + " on " + describe(catalog.table(object.ownerOid()));
        } else if (object instanceof RoutineDef routine) {
            return "function " + catalog.shownName(routine)
                    + routine.signature().substring(routine.name().length());
        }
        String kind = object instanceof TableDef
                ? "table "
                : object instanceof TypeDef ? "type " : object instanceof ViewDef ? "view " : "sequence ";
        return kind + catalog.shownName(object);
    }

    private void remove() {
        List<TableDef> tables = doomed.values().stream()
                .filter(TableDef.class::isInstance)
                .map(TableDef.class::cast)
                .toList();
        tables.forEach(table -> shop.checkNoPendingEvents(table, "DROP TABLE"));
        for (CatalogObject object : doomed.values()) {
            if (object instanceof ForeignKey key) {
                // Both tables lose their part in checking it.
                lockToAlter(key.ownerOid());
                lockToAlter(key.parentOid());
            } else if (object instanceof TriggerDef || object instanceof Check) {
                lockToAlter(object.ownerOid());
            } else if (object instanceof SequenceDef) {
                shop.session.backend().lockTable(object.oid(), EXCLUSIVE, true);
            }
        }
        doomed.values().forEach(shop.catalog::remove);
        tables.stream().filter(table -> !table.isPartitioned()).forEach(shop::dropStorageAtCommit);
    }

    private void lockToAlter(int oid) {
        if (shop.current().object(oid).orElse(null) instanceof TableDef table) {
            shop.catalog.lockFamily(table, EXCLUSIVE).forEach(each -> shop.checkNoPendingEvents(each, "ALTER TABLE"));
        }
    }
}
