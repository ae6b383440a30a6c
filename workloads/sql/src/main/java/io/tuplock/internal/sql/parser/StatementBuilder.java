package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TransactionControl;
import io.tuplock.internal.sql.ast.TransactionControl.Mode;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.parser.SqlParser.AnalyzeContext;
import io.tuplock.internal.sql.parser.SqlParser.BeginContext;
import io.tuplock.internal.sql.parser.SqlParser.CheckpointContext;
import io.tuplock.internal.sql.parser.SqlParser.CopyContext;
import io.tuplock.internal.sql.parser.SqlParser.DeallocateContext;
import io.tuplock.internal.sql.parser.SqlParser.DiscardAllContext;
import io.tuplock.internal.sql.parser.SqlParser.EndContext;
import io.tuplock.internal.sql.parser.SqlParser.ExecuteContext;
import io.tuplock.internal.sql.parser.SqlParser.ExplainContext;
import io.tuplock.internal.sql.parser.SqlParser.LockContext;
import io.tuplock.internal.sql.parser.SqlParser.ModesContext;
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
        if (statement.objectDefinition() != null
                || statement.anonymousBlock() != null
                || statement.procedureCall() != null) {
            return statement.getChild(0).accept(new ObjectBuilder());
        }
        return statement.definition() != null
                ? statement.definition().accept(new DefinitionBuilder())
                : statement.getChild(0).accept(new StatementBuilder());
    }

    @Override
    public Stmt visitQuery(QueryContext query) {
        return queries.query(query);
    }

    @Override
    public Stmt visitExplain(ExplainContext explain) {
        return queries.explain(explain);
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
        String value = set.DEFAULT() != null ? null : Words.settingValue(setting(set.settingName()), set.word());
        return new Utility.SetSetting(setting(set.settingName()), value, set.LOCAL() != null, position(set));
    }

    @Override
    public Stmt visitReset(ResetContext reset) {
        return new Utility.Reset(
                reset.ALL() != null
                        ? null
                        : reset.ISOLATION() != null ? "transaction_isolation" : setting(reset.settingName()));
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
        return CopyBuilder.build(copy, queries);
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
        return new TransactionControl.SetTransaction(
                set.CHARACTERISTICS() != null, set.LOCAL() != null, modes(set.modes()));
    }

    @Override
    public Stmt visitSetConstraints(SetConstraintsContext set) {
        return new TransactionControl.SetConstraints(set.DEFERRED() != null);
    }

    private static List<Mode> modes(@Nullable ModesContext modes) {
        return modes == null ? List.of() : each(modes.transactionMode(), StatementBuilder::mode);
    }

    private static Mode mode(TransactionModeContext mode) {
        if (mode.level() != null) {
            return new Mode("transaction_isolation", Words.phrase(mode.level()), position(mode.level()));
        }
        return mode.READ() != null
                ? new Mode("transaction_read_only", mode.ONLY() != null ? "on" : "off", position(mode))
                : new Mode("transaction_deferrable", mode.NOT() == null ? "on" : "off", position(mode));
    }
}
