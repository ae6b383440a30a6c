package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.access.Analysis;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.ddl.Definitions;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One VACUUM or ANALYZE. */
final class Maintenance {
    private static final LockMode LOCK = LockMode.SHARE_UPDATE_EXCLUSIVE;
    private static final Set<String> COMMON_OPTIONS = Set.of("verbose", "skip_locked", "buffer_usage_limit");
    private static final Set<String> VACUUM_OPTIONS = Set.of(
            "analyze",
            "analyse",
            "freeze",
            "full",
            "index_cleanup",
            "truncate",
            "disable_page_skipping",
            "process_toast",
            "parallel");

    /** A table to visit. One that the statement names is worth a warning if it has to be skipped. */
    private record Target(TableDef table, boolean named) {}

    private final LocalSession session;
    private final Definitions definitions;
    private final Backend backend;
    private final Utility.Maintain statement;
    private final Command command;

    Maintenance(LocalSession session, Definitions definitions, Utility.Maintain statement) {
        this.session = session;
        this.definitions = definitions;
        this.backend = session.backend();
        this.statement = statement;
        this.command = statement.vacuum() ? Command.VACUUM : Command.ANALYZE;
    }

    Command run() {
        for (String option : statement.options().keySet()) {
            if (!COMMON_OPTIONS.contains(option) && !(statement.vacuum() && VACUUM_OPTIONS.contains(option))) {
                throw Errors.error(Errors.SYNTAX_ERROR, "unrecognized %s option \"%s\"", command, option);
            }
        }
        if (statement.vacuum()) {
            session.transactions.forbidBlock("VACUUM");
        }
        boolean analyze = !statement.vacuum() || option("analyze", false) || option("analyse", false);
        for (Target target : targets()) {
            boolean reached = !statement.vacuum() || vacuum(target);
            if (reached && analyze) {
                analyze(target);
            }
        }
        return command;
    }

    private List<Target> targets() {
        SessionCatalog catalog = session.catalog();
        List<Target> targets = new ArrayList<>();
        for (Name name : statement.tables()) {
            TableDef table;
            try {
                table = catalog.lock(name, LockMode.ACCESS_SHARE, !option("skip_locked", false));
            } catch (TuplockException e) {
                if (!option("skip_locked", false) || !e.sqlState().equals(SqlState.LOCK_NOT_AVAILABLE)) {
                    throw e;
                }
                skip(command, name.text(), false);
                continue;
            }
            catalog.current()
                    .descendants(table)
                    .forEach(member -> targets.add(new Target(member, member.oid() == table.oid())));
            if (!session.transactions.inBlock()) {
                backend.unlockTable(table.oid(), LockMode.ACCESS_SHARE);
            }
        }
        if (statement.tables().isEmpty()) {
            for (CatalogObject object : catalog.current().objects()) {
                if (object instanceof TableDef table) {
                    targets.add(new Target(table, false));
                }
            }
        }
        return targets;
    }

    private boolean vacuum(Target target) {
        boolean full = option("full", false);
        TableDef table = lock(target, Command.VACUUM, full ? LockMode.ACCESS_EXCLUSIVE : LOCK);
        if (table != null && !table.isPartitioned()) {
            int freezeMinAge =
                    (option("freeze", false) ? Vacuum.Options.FREEZE : Vacuum.Options.DEFAULT).freezeMinAge();
            Vacuum.Options options = new Vacuum.Options(freezeMinAge, option("index_cleanup", true));
            if (full) {
                definitions.rewrite(table);
            } else if (option("truncate", true)) {
                backend.vacuum(table.relation(), table.oid(), options);
            } else {
                new Vacuum(backend.heap(), table.relation(), options).run();
            }
            session.catalog().invalidatePlans();
        }
        return table != null;
    }

    /** A partitioned table's statistics come from its partitions, which are locked whatever SKIP_LOCKED says. */
    private void analyze(Target target) {
        TableDef table = lock(target, Command.ANALYZE, LOCK);
        if (table != null && table.isPartitioned()) {
            session.catalog().lockFamily(table, LockMode.ACCESS_SHARE);
        } else if (table != null) {
            Analysis.run(backend.heap(), session.catalog(), table);
        }
    }

    /** Starts a new transaction, unless there is a block, so that only one table is locked at a time. */
    private @Nullable TableDef lock(Target target, Command step, LockMode mode) {
        if (!session.transactions.inBlock()) {
            backend.block().commit();
            backend.block().begin(Isolation.READ_COMMITTED);
        }
        int oid = target.table.oid();
        boolean locked = backend.lockTable(oid, mode, !option("skip_locked", false));
        TableDef table =
                locked ? (TableDef) session.catalog().current().object(oid).orElse(null) : null;
        if (table == null && target.named) {
            skip(step, target.table.name(), locked);
        }
        return table;
    }

    private void skip(Command step, String table, boolean dropped) {
        String what = step.tag(0).toLowerCase(Locale.ROOT);
        String why = dropped ? "relation no longer exists" : "lock not available";
        session.notice(Notice.warning(
                dropped ? Errors.UNDEFINED_TABLE : SqlState.LOCK_NOT_AVAILABLE,
                "skipping " + what + " of \"" + table + "\" --- " + why));
    }

    private boolean option(String name, boolean otherwise) {
        String value = statement.options().getOrDefault(name, "auto");
        try {
            return value.equalsIgnoreCase("auto") ? otherwise : (Boolean) SqlType.BOOL.parse(value);
        } catch (TuplockException e) {
            throw Errors.error(Errors.SYNTAX_ERROR, "%s requires a Boolean value", name);
        }
    }
}
