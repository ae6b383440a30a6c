package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TransactionControl;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.AnalyzeContext;
import io.tuplock.internal.sql.parser.SqlParser.BeginContext;
import io.tuplock.internal.sql.parser.SqlParser.CheckpointContext;
import io.tuplock.internal.sql.parser.SqlParser.CopyContext;
import io.tuplock.internal.sql.parser.SqlParser.DeallocateContext;
import io.tuplock.internal.sql.parser.SqlParser.DiscardAllContext;
import io.tuplock.internal.sql.parser.SqlParser.EndContext;
import io.tuplock.internal.sql.parser.SqlParser.ExecuteContext;
import io.tuplock.internal.sql.parser.SqlParser.LockContext;
import io.tuplock.internal.sql.parser.SqlParser.ModesContext;
import io.tuplock.internal.sql.parser.SqlParser.OldCopyOptionContext;
import io.tuplock.internal.sql.parser.SqlParser.OptionListContext;
import io.tuplock.internal.sql.parser.SqlParser.PrepareContext;
import io.tuplock.internal.sql.parser.SqlParser.QualifiedNamesContext;
import io.tuplock.internal.sql.parser.SqlParser.QueryContext;
import io.tuplock.internal.sql.parser.SqlParser.ReleaseContext;
import io.tuplock.internal.sql.parser.SqlParser.ResetContext;
import io.tuplock.internal.sql.parser.SqlParser.RollbackToContext;
import io.tuplock.internal.sql.parser.SqlParser.SavepointContext;
import io.tuplock.internal.sql.parser.SqlParser.SetConstraintsContext;
import io.tuplock.internal.sql.parser.SqlParser.SetContext;
import io.tuplock.internal.sql.parser.SqlParser.SetTransactionContext;
import io.tuplock.internal.sql.parser.SqlParser.SettingNameContext;
import io.tuplock.internal.sql.parser.SqlParser.ShowContext;
import io.tuplock.internal.sql.parser.SqlParser.StatementContext;
import io.tuplock.internal.sql.parser.SqlParser.TransactionModeContext;
import io.tuplock.internal.sql.parser.SqlParser.VacuumContext;
import io.tuplock.internal.sql.parser.SqlParser.ValuesRowContext;
import io.tuplock.model.LockMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns one statement's parse tree into a {@link Stmt}. It builds utilities and transaction control itself. */
final class StatementBuilder extends SqlBaseVisitor<Stmt> {
    private final QueryBuilder queries = new QueryBuilder();

    private StatementBuilder() {}

    static Stmt build(StatementContext statement) {
        return statement.definition() != null
                ? statement.definition().accept(new DefinitionBuilder())
                : statement.getChild(0).accept(new StatementBuilder());
    }

    @Override
    public Stmt visitQuery(QueryContext query) {
        return queries.query(query);
    }

    @Override
    public Stmt visitVacuum(VacuumContext vacuum) {
        return maintain(true, vacuum, vacuum.optionList(), vacuum.qualifiedNames());
    }

    @Override
    public Stmt visitAnalyze(AnalyzeContext analyze) {
        return maintain(false, analyze, analyze.optionList(), analyze.qualifiedNames());
    }

    private static Stmt maintain(
            boolean vacuum,
            ParserRuleContext statement,
            @Nullable OptionListContext list,
            @Nullable QualifiedNamesContext tables) {
        Map<String, String> options = Words.options(list);
        for (ParseTree child : statement.children.subList(1, statement.getChildCount())) {
            if (child instanceof TerminalNode keyword) {
                options.put(keyword.getText().toLowerCase(Locale.ROOT), "true");
            }
        }
        return new Utility.Maintain(vacuum, options, Words.qualifiedNames(tables));
    }

    @Override
    public Stmt visitLock(LockContext lock) {
        LockMode mode = lock.lockMode() == null
                ? LockMode.ACCESS_EXCLUSIVE
                : LockMode.valueOf(Words.constantName(Words.phrase(lock.lockMode())));
        return new Utility.Lock(each(lock.relation(), Words::table), mode, lock.NOWAIT() != null);
    }

    @Override
    public Stmt visitSet(SetContext set) {
        String value = set.DEFAULT() != null ? null : String.join(", ", each(set.word(), Words::word));
        return new Utility.SetSetting(setting(set.settingName()), value, set.LOCAL() != null, position(set));
    }

    @Override
    public Stmt visitReset(ResetContext reset) {
        return new Utility.Reset(reset.ALL() != null ? null : setting(reset.settingName()));
    }

    @Override
    public Stmt visitShow(ShowContext show) {
        return new Utility.Show(show.ISOLATION() != null ? "transaction_isolation" : setting(show.settingName()));
    }

    /** Without a name, the statement said TIME ZONE. */
    private static String setting(@Nullable SettingNameContext name) {
        return name == null ? "timezone" : String.join(".", each(name.name(), Words::text));
    }

    @Override
    public Stmt visitPrepare(PrepareContext prepare) {
        return new Utility.Prepare(
                Words.text(prepare.name()), each(prepare.typeName(), Words::type), queries.query(prepare.query()));
    }

    @Override
    public Stmt visitExecute(ExecuteContext execute) {
        ValuesRowContext arguments = execute.valuesRow();
        return new Utility.Execute(
                Words.text(execute.name()), queries.expressions.list(arguments == null ? null : arguments.exprs()));
    }

    @Override
    public Stmt visitDeallocate(DeallocateContext deallocate) {
        return new Utility.Deallocate(Words.optionalText(deallocate.name()));
    }

    @Override
    public Stmt visitDiscardAll(DiscardAllContext discard) {
        return new Utility.DiscardAll();
    }

    @Override
    public Stmt visitCheckpoint(CheckpointContext checkpoint) {
        return new Utility.Checkpoint();
    }

    @Override
    public Stmt visitCopy(CopyContext copy) {
        if (copy.STRING() != null) {
            throw ErrorFields.withHint(
                    Errors.unsupported(position(copy.STRING().getSymbol()), "COPY with a file on the server"),
                    "psql's \\copy reads and writes files on the client.");
        }
        Map<String, String> options = copyOptions(copy);
        if (copy.query() != null) {
            if (copy.FROM() != null) {
                throw Unsupported.syntaxError(copy.FROM().getSymbol());
            }
            return new Utility.CopyOut(null, queries.query(copy.query()), options);
        }
        Name table = Words.name(copy.qualifiedName());
        List<Name> names = Words.names(copy.names());
        if (copy.FROM() != null) {
            return new Utility.CopyIn(table, names, options);
        }
        List<Expression> columns = names.isEmpty()
                ? List.of(new Expression.Star(null, table.position()))
                : each(names, name -> new Expression.ColumnName(null, name.text(), name.position()));
        Query all = QueryBuilder.selectFrom(new Query.TableSource(table, false, true), columns, Query.Ending.NONE);
        return new Utility.CopyOut(table, all, options);
    }

    private static Map<String, String> copyOptions(CopyContext copy) {
        Map<String, String> options = Words.options(copy.optionList());
        for (OldCopyOptionContext option : copy.oldCopyOption()) {
            String name = Words.text(option.label());
            if (name.equals("binary") || name.equals("csv")) {
                options.put("format", name);
            } else {
                options.put(name, option.STRING() == null ? "true" : Words.string(option.getStop()));
            }
        }
        return options;
    }

    @Override
    public Stmt visitBegin(BeginContext begin) {
        return new TransactionControl.Begin(begin.START() != null, modes(begin.modes()));
    }

    @Override
    public Stmt visitEnd(EndContext end) {
        return new TransactionControl.End(
                end.COMMIT() != null || end.END() != null, end.CHAIN() != null && end.NO() == null);
    }

    @Override
    public Stmt visitSavepoint(SavepointContext savepoint) {
        return new TransactionControl.Savepoint(Words.text(savepoint.name()));
    }

    @Override
    public Stmt visitRelease(ReleaseContext release) {
        return new TransactionControl.Release(Words.text(release.name()));
    }

    @Override
    public Stmt visitRollbackTo(RollbackToContext rollback) {
        return new TransactionControl.RollbackTo(Words.text(rollback.name()));
    }

    @Override
    public Stmt visitSetTransaction(SetTransactionContext set) {
        return new TransactionControl.SetTransaction(set.CHARACTERISTICS() != null, modes(set.modes()));
    }

    @Override
    public Stmt visitSetConstraints(SetConstraintsContext set) {
        return new TransactionControl.SetConstraints(set.DEFERRED() != null);
    }

    /** DEFERRABLE matters only to SERIALIZABLE. */
    private static TransactionControl.Modes modes(@Nullable ModesContext modes) {
        String level = null;
        Boolean readOnly = null;
        int position = 0;
        for (TransactionModeContext mode :
                modes == null ? List.<TransactionModeContext>of() : modes.transactionMode()) {
            if (mode.level() != null) {
                level = Words.phrase(mode.level());
                position = position(mode.level());
            } else if (mode.READ() != null) {
                readOnly = mode.ONLY() != null;
            }
        }
        return new TransactionControl.Modes(level, readOnly, position);
    }
}
