package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes, switches and drops triggers. */
final class TriggerCommands {
    private final Workshop shop;

    TriggerCommands(Workshop shop) {
        this.shop = shop;
    }

    void create(ObjectDefinition.CreateTrigger create) {
        TableDef table = shop.catalog.lock(create.table(), LockMode.SHARE_ROW_EXCLUSIVE);
        if (create.forEachRow()) {
            shop.catalog.lockFamily(table, LockMode.SHARE_ROW_EXCLUSIVE);
        }
        if (create.forEachRow() && create.events().contains(TriggerEvent.TRUNCATE)) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "TRUNCATE FOR EACH ROW triggers are not supported");
        }
        table.targetColumns(create.columns());
        checkRowsOf(create);
        Name name = create.function();
        shop.current().checkSchema(name);
        RoutineDef function = RoutineCommands.named(shop.current(), name, List.of())
                .findFirst()
                .orElseThrow(() -> name.text().matches("suppress_redundant_updates_trigger|tsvector_update_trigger.*")
                        ? Errors.unsupported(name.position(), "function " + name)
                        : Errors.error(Errors.UNDEFINED_FUNCTION, "function %s() does not exist", name.qualified()));
        if (!function.result().is(SqlType.TRIGGER)) {
            throw Errors.error(
                    Errors.INVALID_OBJECT_DEFINITION, "function %s must return type trigger", name.qualified());
        }
        TriggerDef old = find(table, create.name()).orElse(null);
        if (old != null && !create.orReplace()) {
            throw Errors.error(
                    Errors.DUPLICATE_OBJECT,
                    "trigger \"%s\" for relation \"%s\" already exists",
                    create.name(),
                    table.name());
        }
        TriggerDef trigger = new TriggerDef(
                old == null ? shop.newOid() : old.oid(),
                table.oid(),
                function.oid(),
                create,
                shop.current().path(),
                true);
        shop.session.routines().condition(trigger, table);
        shop.catalog.put(trigger);
    }

    /** WHEN may read only the rows that each of the trigger's events has. */
    private static void checkRowsOf(ObjectDefinition.CreateTrigger create) {
        Expression condition = create.condition();
        for (Expression part : condition == null ? List.<Expression>of() : Expressions.parts(condition)) {
            String row = part instanceof Expression.ColumnName name
                    ? Objects.requireNonNullElse(name.table(), name.name())
                    : "";
            String problem = null;
            if (row.matches("old|new") && !create.forEachRow()) {
                problem = "statement trigger's WHEN condition cannot reference column values";
            } else if (row.equals("old") && create.events().contains(TriggerEvent.INSERT)) {
                problem = "INSERT trigger's WHEN condition cannot reference OLD values";
            } else if (row.equals("new") && create.events().contains(TriggerEvent.DELETE)) {
                problem = "DELETE trigger's WHEN condition cannot reference NEW values";
            }
            if (problem != null) {
                throw Errors.at(part.position(), Errors.INVALID_OBJECT_DEFINITION, problem);
            }
        }
    }

    void enable(TableDef table, Definition.EnableTrigger enable) {
        TriggerDef trigger = find(table, enable.name())
                .orElseThrow(() -> Errors.error(
                        Errors.UNDEFINED_OBJECT,
                        "trigger \"%s\" for table \"%s\" does not exist",
                        enable.name(),
                        table.name()));
        shop.catalog.put(trigger.with(trigger.oid(), trigger.ownerOid(), enable.enabled()));
    }

    void drop(ObjectDefinition.DropTrigger drop) {
        TableDef table = shop.catalog
                .lockIfExists(drop.table(), LockMode.ACCESS_SHARE, true)
                .orElse(null);
        if (table == null) {
            shop.missing(
                    drop.ifExists(),
                    drop.table(),
                    Errors.UNDEFINED_TABLE,
                    "relation \"" + drop.table().qualified() + "\"");
            return;
        }
        String kind = drop.ifExists() ? "relation" : "table";
        find(table, drop.name())
                .ifPresentOrElse(
                        trigger -> new Dependents(shop).drop(List.of(trigger), false),
                        () -> shop.missing(
                                drop.ifExists(),
                                drop.name(),
                                Errors.UNDEFINED_OBJECT,
                                "trigger \"" + drop.name() + "\" for " + kind + " \"" + table.name() + "\""));
    }

    private Optional<TriggerDef> find(TableDef table, Name name) {
        Predicate<TriggerDef> named = trigger -> trigger.name().equals(name.text());
        Optional<TriggerDef> own = shop.current().partsOf(table, TriggerDef.class).stream()
                .filter(named)
                .findFirst();
        if (own.isEmpty() && shop.current().triggersOf(table).stream().anyMatch(named)) {
            throw Errors.unsupported(name.position(), "changing a trigger in only one partition");
        }
        return own;
    }
}
