package io.tuplock.internal.sql.session;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.AnonymousBlock;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.ddl.Definitions;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the statements that are neither queries nor transaction control. */
final class Utilities {
    private static final @Nullable Object[] NO_VALUES = {};

    private final LocalSession session;
    private final Definitions definitions;
    private final Map<String, PreparedQuery> prepared = new HashMap<>();

    Utilities(LocalSession session) {
        this.session = session;
        this.definitions = new Definitions(session, session.planner, session.runner);
    }

    /** The columns of the rows that a statement will return, if it returns any. */
    Optional<List<ResultColumn>> describe(@Nullable Stmt statement) {
        if (statement instanceof Utility.Show show) {
            return Optional.of(List.of(new ResultColumn(Settings.label(show.name()), SqlType.TEXT)));
        }
        PreparedQuery query = statement instanceof Utility.Execute execute ? prepared.get(execute.name()) : null;
        return query != null && query.root().returnsRows() ? Optional.of(query.columns()) : Optional.empty();
    }

    Command run(Stmt statement) {
        if (statement instanceof Utility.Refused refused) {
            throw refused.error();
        } else if (statement instanceof Utility.SetSetting set) {
            return set(set);
        } else if (statement instanceof Utility.Reset reset) {
            return reset(reset.name());
        } else if (statement instanceof Utility.Show show) {
            String value = session.setting(show.name());
            session.dispatcher.sink().columns(describe(show).orElseThrow());
            session.dispatcher.sink().row(new Object[] {value});
            return Command.SHOW;
        } else if (statement instanceof Utility.Lock lock) {
            return lock(lock);
        } else if (statement instanceof Utility.Checkpoint) {
            return Command.CHECKPOINT;
        }
        // Those above take no snapshot, so a REPEATABLE READ transaction can begin with them.
        session.dispatcher.beforeAnalysis();
        return runWithSnapshot(statement);
    }

    private Command runWithSnapshot(Stmt statement) {
        if (statement instanceof Definition definition) {
            Command command = Definitions.commandOf(definition);
            session.transactions.checkWritable(command.tag(0));
            Catalog before = session.catalog().current();
            long rows = definitions.run(definition);
            session.portals.refuseChange(
                    command.tag(0), before, session.catalog().current());
            session.dispatcher.setRowCount(rows);
            return rows < 0 ? command : Command.SELECT;
        } else if (statement instanceof AnonymousBlock block) {
            session.routines().run(block, !session.transactions.inBlock());
            return Command.DO;
        } else if (statement instanceof Utility.Maintain maintain) {
            return new Maintenance(session, definitions, maintain).run();
        } else if (statement instanceof Utility.Prepare prepare) {
            return prepare(prepare);
        } else if (statement instanceof Utility.Execute execute) {
            return execute(execute);
        } else if (statement instanceof Utility.Deallocate deallocate) {
            return deallocate(deallocate.name());
        } else if (statement instanceof Utility.CopyIn copy) {
            return copyIn(copy);
        } else if (statement instanceof Utility.CopyOut copy) {
            return copyOut(copy);
        }
        session.transactions.forbidBlock("DISCARD ALL");
        session.settings().resetAll();
        session.backend().locker().releaseSessionLocks();
        prepared.clear();
        session.portals.closeAll();
        return Command.DISCARD_ALL;
    }

    private Command set(Utility.SetSetting set) {
        if (set.local()) {
            session.transactions.warnOutsideBlock("SET LOCAL");
        }
        try {
            session.settings().set(set.name(), set.value(), set.local());
        } catch (TuplockException e) {
            throw e.sqlState().equals(SqlState.FEATURE_NOT_SUPPORTED) ? Errors.placed(e, set.position()) : e;
        }
        return Command.SET;
    }

    private Command reset(@Nullable String name) {
        if (name == null) {
            session.settings().resetAll();
        } else {
            session.settings().set(name, null, false);
        }
        return Command.RESET;
    }

    private Command lock(Utility.Lock lock) {
        session.transactions.requireBlock(session.transactions.inBlock(), "LOCK TABLE");
        for (Query.TableSource source : lock.tables()) {
            TableDef table = session.catalog().lock(source.name(), lock.mode(), !lock.noWait());
            if (!source.only()) {
                session.catalog().lockDescendants(table, lock.mode(), !lock.noWait());
            }
        }
        return Command.LOCK_TABLE;
    }

    private Command prepare(Utility.Prepare prepare) {
        StatementParameters parameters = new StatementParameters(
                prepare.types().stream().map(session.planner::type).toList(), true);
        if (prepared.putIfAbsent(prepare.name(), session.planner.prepare(prepare.query(), parameters)) != null) {
            throw Errors.error(
                    Errors.DUPLICATE_PREPARED_STATEMENT, "prepared statement \"%s\" already exists", prepare.name());
        }
        return Command.PREPARE;
    }

    /** EXECUTE and COPY take their snapshot before they wait for a table lock, unlike the query sent by itself. */
    private Command execute(Utility.Execute execute) {
        Snapshot snapshot = session.backend().snapshot();
        PreparedQuery query = find(execute.name());
        List<SqlType> types = query.parameterTypes();
        if (!types.isEmpty() && types.size() != execute.arguments().size()) {
            throw ErrorFields.withDetail(
                    Errors.error(
                            Errors.SYNTAX_ERROR,
                            "wrong number of parameters for prepared statement \"%s\"",
                            execute.name()),
                    "Expected " + types.size() + " parameters but got "
                            + execute.arguments().size() + ".");
        }
        @Nullable Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = session.planner.argument(execute.arguments().get(i), i + 1, types.get(i));
        }
        session.dispatcher.lock(query, values);
        return session.dispatcher.runQuery(query, snapshot);
    }

    private Command deallocate(@Nullable String name) {
        if (name == null) {
            prepared.clear();
            return Command.DEALLOCATE_ALL;
        }
        prepared.remove(name, find(name));
        return Command.DEALLOCATE;
    }

    private PreparedQuery find(String name) {
        PreparedQuery query = prepared.get(name);
        if (query == null) {
            throw Errors.error(Errors.INVALID_SQL_STATEMENT_NAME, "prepared statement \"%s\" does not exist", name);
        }
        return query;
    }

    private Command copyIn(Utility.CopyIn copy) {
        Snapshot snapshot = session.backend().snapshot();
        PreparedQuery query = session.planner.prepareCopy(
                copy.table(),
                copy.columns(),
                copy.where(),
                columns -> session.dispatcher
                        .sink()
                        .copyIn(new CopyRequest(copy.table().text(), columns, copy.options())));
        session.dispatcher.lock(query, NO_VALUES);
        session.dispatcher.stream(query, snapshot);
        return Command.COPY;
    }

    private Command copyOut(Utility.CopyOut copy) {
        Snapshot snapshot = session.backend().snapshot();
        Name table = copy.table();
        if (table != null
                && session.catalog().lock(table, LockMode.ACCESS_SHARE).isPartitioned()) {
            throw ErrorFields.withHint(
                    Errors.error(Errors.WRONG_OBJECT_TYPE, "cannot copy from partitioned table \"%s\"", table),
                    "Try the COPY (SELECT ...) TO variant.");
        }
        PreparedQuery query = session.planner.prepare(copy.query(), StatementParameters.none());
        if (!query.root().returnsRows()) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "COPY query must have a RETURNING clause");
        }
        session.dispatcher.lock(query, NO_VALUES);
        session.dispatcher
                .sink()
                .copyOut(new CopyRequest(table == null ? "" : table.text(), query.columns(), copy.options()));
        session.dispatcher.stream(query, snapshot);
        return Command.COPY;
    }
}
