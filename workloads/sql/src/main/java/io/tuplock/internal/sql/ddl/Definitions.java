package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.run.QueryRunner;
import io.tuplock.internal.table.Rewrite;
import io.tuplock.model.LockMode;
import java.util.Collections;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs DDL for one session. */
public final class Definitions {
    /** Those of their functions that tuplock has are always present. */
    private static final Set<String> EXTENSIONS = Set.of("pageinspect", "pgrowlocks", "pgcrypto", "uuid-ossp");

    private final Workshop shop;

    public Definitions(CallContext session, Planner planner, QueryRunner runner) {
        shop = new Workshop(session, planner, runner);
    }

    public static Command commandOf(Definition statement) {
        if (statement instanceof ObjectDefinition object) {
            return ObjectCommands.commandOf(object);
        } else if (statement instanceof Definition.Drop drop) {
            return Command.valueOf("DROP_" + drop.kind());
        } else if (statement instanceof Definition.CreateIndex) {
            return Command.CREATE_INDEX;
        } else if (statement instanceof Definition.CreateExtension) {
            return Command.CREATE_EXTENSION;
        } else if (statement instanceof Definition.Truncate) {
            return Command.TRUNCATE_TABLE;
        } else if (statement instanceof Definition.AlterTable) {
            return Command.ALTER_TABLE;
        }
        return Command.CREATE_TABLE;
    }

    /** Returns the number of rows that CREATE TABLE AS stored, or -1. */
    public long run(Definition statement) {
        if (statement instanceof ObjectDefinition object) {
            new ObjectCommands(shop).run(object);
        } else if (statement instanceof Definition.CreateTable create) {
            new TableCommands(shop).create(create);
        } else if (statement instanceof Definition.CreateTableAs create) {
            return new TableCommands(shop).createAs(create);
        } else if (statement instanceof Definition.CreateIndex create) {
            new IndexCommands(shop).create(create);
        } else if (statement instanceof Definition.CreateExtension create) {
            checkExtension(create.name());
        } else if (statement instanceof Definition.Drop drop) {
            switch (drop.kind()) {
                case TABLE -> new DropCommands(shop).dropTables(drop);
                case INDEX -> new DropCommands(shop).dropIndexes(drop);
                case EXTENSION -> drop.names().forEach(Definitions::checkExtension);
                case SCHEMA, TYPE, SEQUENCE, VIEW -> new ObjectCommands(shop).drop(drop);
            }
        } else if (statement instanceof Definition.Truncate truncate) {
            new DropCommands(shop).truncate(truncate);
        } else if (statement instanceof Definition.AlterTable alter) {
            alter(alter);
        }
        return -1;
    }

    /** VACUUM FULL of a table that is locked exclusively. */
    public void rewrite(TableDef table) {
        shop.replaceStorage(
                table, fresh -> new Rewrite(shop.heap, table.relation(), fresh, UnaryOperator.identity()).run());
    }

    private static void checkExtension(Name name) {
        if (!EXTENSIONS.contains(name.text())) {
            throw Errors.unsupported(name.position(), "extension \"" + name + "\"");
        }
    }

    private void alter(Definition.AlterTable alter) {
        LockMode mode = Collections.max(
                alter.actions().stream().map(Definitions::lockModeOf).toList());
        if (alter.ifExists()
                && shop.catalog.lockIfExists(alter.table(), mode, true).isEmpty()) {
            shop.notice(Errors.SUCCESSFUL_COMPLETION, "relation \"" + alter.table() + "\" does not exist, skipping");
            return;
        }
        for (Definition.Alteration action : alter.actions()) {
            TableDef table = withOwnPath(shop.catalog.lock(alter.table(), mode), action);
            shop.checkNotInUse(table, "ALTER TABLE");
            if (action instanceof Definition.Constraint constraint) {
                shop.catalog.lockFamily(table, mode);
                new ConstraintCommands(shop).add(table, constraint);
            } else if (action instanceof Definition.DropConstraint drop) {
                shop.catalog.lockFamily(table, mode);
                new ConstraintCommands(shop).drop(table, drop);
            } else if (action instanceof Definition.ValidateConstraint validate) {
                shop.catalog.lockFamily(table, mode);
                new ConstraintCommands(shop).validate(table, validate.name());
            } else if (action instanceof Definition.AttachPartition attach) {
                new PartitionCommands(shop).attach(table, attach);
            } else if (action instanceof Definition.DetachPartition detach) {
                new PartitionCommands(shop).detach(table, detach.partition());
            } else if (action instanceof Definition.AddColumn add) {
                new ColumnCommands(shop).add(table, add);
            } else if (action instanceof Definition.SetDefault set) {
                new ColumnCommands(shop).setDefault(table, set);
            } else if (action instanceof Definition.SetNotNull set) {
                new ColumnCommands(shop).setNotNull(table, set);
            } else if (action instanceof Definition.EnableTrigger enable) {
                shop.catalog.lockFamily(table, mode);
                new TriggerCommands(shop).enable(table, enable);
            } else if (action instanceof Definition.SetOptions set) {
                new TableCommands(shop).setOptions(table, set.options());
            }
        }
    }

    /** Before a change that may bring a new expression, locks the descendants and lets all see this search path. */
    private TableDef withOwnPath(TableDef table, Definition.Alteration action) {
        if (action instanceof Definition.AddColumn
                || action instanceof Definition.SetDefault
                || action instanceof Definition.SetNotNull
                || action instanceof Definition.CheckConstraint) {
            shop.catalog
                    .lockDescendants(table, LockMode.ACCESS_EXCLUSIVE, true)
                    .forEach(member ->
                            shop.catalog.put(member.withPath(shop.current().path())));
        }
        return shop.latest(table);
    }

    private static LockMode lockModeOf(Definition.Alteration action) {
        if (action instanceof Definition.ForeignKeyConstraint || action instanceof Definition.EnableTrigger) {
            return LockMode.SHARE_ROW_EXCLUSIVE;
        }
        boolean gentle = action instanceof Definition.ValidateConstraint
                || action instanceof Definition.AttachPartition
                || action instanceof Definition.SetOptions;
        return gentle ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE;
    }
}
