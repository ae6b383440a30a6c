package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Definition.AlterTable;
import io.tuplock.internal.sql.ast.Definition.Alteration;
import io.tuplock.internal.sql.ast.Definition.AttachPartition;
import io.tuplock.internal.sql.ast.Definition.BoundKind;
import io.tuplock.internal.sql.ast.Definition.BoundSpec;
import io.tuplock.internal.sql.ast.Definition.CheckConstraint;
import io.tuplock.internal.sql.ast.Definition.ColumnDefinition;
import io.tuplock.internal.sql.ast.Definition.Constraint;
import io.tuplock.internal.sql.ast.Definition.CreateExtension;
import io.tuplock.internal.sql.ast.Definition.CreateIndex;
import io.tuplock.internal.sql.ast.Definition.CreateTable;
import io.tuplock.internal.sql.ast.Definition.CreateTableAs;
import io.tuplock.internal.sql.ast.Definition.DetachPartition;
import io.tuplock.internal.sql.ast.Definition.Drop;
import io.tuplock.internal.sql.ast.Definition.DropConstraint;
import io.tuplock.internal.sql.ast.Definition.ForeignKeyConstraint;
import io.tuplock.internal.sql.ast.Definition.Identity;
import io.tuplock.internal.sql.ast.Definition.KeyAction;
import io.tuplock.internal.sql.ast.Definition.KeyConstraint;
import io.tuplock.internal.sql.ast.Definition.KeyRules;
import io.tuplock.internal.sql.ast.Definition.ObjectKind;
import io.tuplock.internal.sql.ast.Definition.PartitionBy;
import io.tuplock.internal.sql.ast.Definition.PartitionOf;
import io.tuplock.internal.sql.ast.Definition.SetOptions;
import io.tuplock.internal.sql.ast.Definition.Truncate;
import io.tuplock.internal.sql.ast.Definition.ValidateConstraint;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.AddColumnContext;
import io.tuplock.internal.sql.parser.SqlParser.AddConstraintContext;
import io.tuplock.internal.sql.parser.SqlParser.AlterColumnContext;
import io.tuplock.internal.sql.parser.SqlParser.AlterTableContext;
import io.tuplock.internal.sql.parser.SqlParser.AlterationContext;
import io.tuplock.internal.sql.parser.SqlParser.AttachPartitionContext;
import io.tuplock.internal.sql.parser.SqlParser.BoundContext;
import io.tuplock.internal.sql.parser.SqlParser.ColumnConstraintContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateExtensionContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateIndexContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateTableAsContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateTableContext;
import io.tuplock.internal.sql.parser.SqlParser.DetachPartitionContext;
import io.tuplock.internal.sql.parser.SqlParser.DropConstraintContext;
import io.tuplock.internal.sql.parser.SqlParser.DropContext;
import io.tuplock.internal.sql.parser.SqlParser.EnableTriggerContext;
import io.tuplock.internal.sql.parser.SqlParser.NameContext;
import io.tuplock.internal.sql.parser.SqlParser.PartitionElementContext;
import io.tuplock.internal.sql.parser.SqlParser.ReferencesContext;
import io.tuplock.internal.sql.parser.SqlParser.SetOptionsContext;
import io.tuplock.internal.sql.parser.SqlParser.TableConstraintContext;
import io.tuplock.internal.sql.parser.SqlParser.TableElementContext;
import io.tuplock.internal.sql.parser.SqlParser.TruncateContext;
import io.tuplock.internal.sql.parser.SqlParser.TypeNameContext;
import io.tuplock.internal.sql.parser.SqlParser.ValidateConstraintContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of one DDL statement into a {@link Definition}. */
final class DefinitionBuilder extends SqlBaseVisitor<Definition> {
    private final QueryBuilder queries = new QueryBuilder();
    private final ExpressionBuilder expressions = queries.expressions;

    @Override
    public Definition visitCreateTable(CreateTableContext create) {
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Constraint> constraints = new ArrayList<>();
        for (TableElementContext element : create.tableElement()) {
            if (element.tableConstraint() != null) {
                constraints.add(constraint(element.tableConstraint()));
            } else {
                columns.add(column(element.name(), element.typeName(), element.columnConstraint(), constraints));
            }
        }
        for (PartitionElementContext element : create.partitionElement()) {
            if (element.tableConstraint() != null) {
                constraints.add(constraint(element.tableConstraint()));
            } else {
                columns.add(column(element.name(), null, element.columnConstraint(), constraints));
            }
        }
        return new CreateTable(
                Words.name(create.table),
                create.UNLOGGED() != null,
                create.ifNotExists() != null,
                columns,
                constraints,
                Words.qualifiedNames(create.qualifiedNames()),
                create.parent == null ? null : new PartitionOf(Words.name(create.parent), bound(create.bound())),
                create.strategy == null
                        ? null
                        : new PartitionBy(Words.name(create.strategy), expressions.list(create.exprs())),
                Words.options(create.optionList()));
    }

    private ColumnDefinition column(
            NameContext column,
            @Nullable TypeNameContext type,
            List<ColumnConstraintContext> written,
            List<Constraint> constraints) {
        List<Name> self = List.of(Words.name(column));
        boolean notNull = false;
        Expression defaultValue = null;
        Expression generated = null;
        Identity identity = Identity.NONE;
        ObjectDefinition.SequenceOptions sequence = ObjectDefinition.SequenceOptions.NONE;
        for (ColumnConstraintContext constraint : written) {
            String name = Words.optionalText(constraint.name());
            if (constraint.NULL() != null) {
                notNull |= constraint.NOT() != null;
            } else if (constraint.IDENTITY() != null) {
                identity = constraint.ALWAYS() != null ? Identity.ALWAYS : Identity.BY_DEFAULT;
                sequence = ObjectBuilder.sequenceOptions(constraint.sequenceOption());
            } else if (constraint.STORED() != null) {
                generated = expressions.build(constraint.expr());
            } else if (constraint.operand() != null) {
                defaultValue = expressions.build(constraint.operand());
            } else if (constraint.CHECK() != null) {
                constraints.add(new CheckConstraint(name, expressions.build(constraint.expr()), false));
            } else if (constraint.references() != null) {
                constraints.add(foreignKey(name, self, constraint.references(), false));
            } else {
                boolean primary = constraint.PRIMARY() != null;
                constraints.add(new KeyConstraint(name, primary, self, List.of(), position(constraint)));
            }
        }
        return new ColumnDefinition(
                self.get(0),
                type == null ? null : Words.type(type),
                notNull,
                defaultValue,
                generated,
                identity,
                sequence);
    }

    private Constraint constraint(TableConstraintContext constraint) {
        String name = Words.optionalText(constraint.name());
        boolean notValid = constraint.VALID() != null;
        List<Name> columns = Words.names(constraint.columns);
        if (constraint.CHECK() != null) {
            return new CheckConstraint(name, expressions.build(constraint.expr()), notValid);
        }
        if (constraint.FOREIGN() != null) {
            return foreignKey(name, columns, constraint.references(), notValid);
        }
        if (notValid) {
            throw Errors.unsupported(position(constraint.NOT().getSymbol()), "a unique constraint that is NOT VALID");
        }
        return new KeyConstraint(
                name, constraint.PRIMARY() != null, columns, Words.names(constraint.included), position(constraint));
    }

    private static Constraint foreignKey(
            @Nullable String name, List<Name> columns, ReferencesContext references, boolean notValid) {
        ObjectDefinition.Deferral deferral = ObjectBuilder.deferral(references.deferral());
        KeyRules rules = new KeyRules(
                action(references, "on delete "),
                action(references, "on update "),
                deferral.deferrable(),
                deferral.initiallyDeferred());
        return new ForeignKeyConstraint(
                name,
                columns,
                Words.name(references.qualifiedName()),
                Words.names(references.names()),
                rules,
                notValid);
    }

    private static KeyAction action(ReferencesContext references, String event) {
        return references.keyAction().stream()
                .map(Words::phrase)
                .filter(phrase -> phrase.startsWith(event))
                .map(phrase -> KeyAction.valueOf(Words.constantName(phrase.substring(event.length()))))
                .findFirst()
                .orElse(KeyAction.NO_ACTION);
    }

    private BoundSpec bound(BoundContext bound) {
        if (bound.WITH() != null) {
            Map<String, String> options = Words.options(bound.optionList());
            int modulus = Words.smallInteger(options.getOrDefault("modulus", ""), bound.getStop());
            int remainder = Words.smallInteger(options.getOrDefault("remainder", ""), bound.getStop());
            int position = position(bound.WITH().getSymbol());
            return new BoundSpec(BoundKind.HASH, List.of(), List.of(), modulus, remainder, position);
        }
        if (bound.DEFAULT() != null) {
            return new BoundSpec(BoundKind.DEFAULT, List.of(), List.of(), 0, 0, position(bound));
        }
        List<Expression> values = expressions.list(bound.valuesRow(0).exprs());
        if (bound.IN() != null) {
            return new BoundSpec(
                    BoundKind.LIST, values, List.of(), 0, 0, position(bound.IN().getSymbol()));
        }
        List<Expression> to = expressions.list(bound.valuesRow(1).exprs());
        return new BoundSpec(
                BoundKind.RANGE, values, to, 0, 0, position(bound.FROM().getSymbol()));
    }

    @Override
    public Definition visitCreateTableAs(CreateTableAsContext create) {
        return new CreateTableAs(
                Words.name(create.qualifiedName()),
                create.UNLOGGED() != null,
                create.ifNotExists() != null,
                Words.options(create.optionList()),
                queries.subquery(create.query()));
    }

    @Override
    public Definition visitCreateIndex(CreateIndexContext create) {
        String method = Words.optionalText(create.method);
        if (method != null && !method.equals("btree") && !method.equals("hash")) {
            throw Errors.unsupported(position(create.method), "index method \"" + method + "\"");
        }
        return new CreateIndex(
                Words.optionalText(create.index),
                create.ifNotExists() != null,
                create.UNIQUE() != null,
                Words.name(create.qualifiedName()),
                create.indexElements().sortKey().stream().map(queries::sortKey).toList(),
                Words.names(create.names()),
                expressions.optional(create.where()));
    }

    @Override
    public Definition visitCreateExtension(CreateExtensionContext create) {
        return new CreateExtension(Words.name(create.name()));
    }

    @Override
    public Definition visitDrop(DropContext drop) {
        return new Drop(
                ObjectKind.valueOf(Words.constantName(drop.kind.getText())),
                Words.qualifiedNames(drop.qualifiedNames()),
                drop.IF() != null,
                drop.CASCADE() != null);
    }

    @Override
    public Definition visitTruncate(TruncateContext truncate) {
        return new Truncate(
                Words.qualifiedNames(truncate.qualifiedNames()),
                truncate.RESTART() != null,
                truncate.CASCADE() != null);
    }

    @Override
    public Definition visitAlterTable(AlterTableContext alter) {
        if (alter.relation().ONLY() != null
                && alter.alteration().stream()
                        .anyMatch(
                                action -> action instanceof AddColumnContext || action instanceof AlterColumnContext)) {
            throw Errors.unsupported(position(alter.relation()), "ONLY with a change of a column");
        }
        return new AlterTable(
                Words.table(alter.relation()).name(), alter.IF() != null, each(alter.alteration(), this::alteration));
    }

    private Alteration alteration(AlterationContext action) {
        if (action instanceof AddConstraintContext add) {
            return constraint(add.tableConstraint());
        } else if (action instanceof AddColumnContext add) {
            List<Constraint> constraints = new ArrayList<>();
            ColumnDefinition column = column(add.name(), add.typeName(), add.columnConstraint(), constraints);
            return new Definition.AddColumn(column, add.ifNotExists() != null, constraints);
        } else if (action instanceof AlterColumnContext alter) {
            return alter.DEFAULT() != null
                    ? new Definition.SetDefault(Words.name(alter.name()), expressions.optional(alter.expr()))
                    : new Definition.SetNotNull(Words.name(alter.name()), alter.SET() != null);
        } else if (action instanceof EnableTriggerContext enable) {
            return new Definition.EnableTrigger(Words.name(enable.name()), enable.ENABLE() != null);
        } else if (action instanceof DropConstraintContext drop) {
            return new DropConstraint(Words.name(drop.name()), drop.IF() != null);
        } else if (action instanceof ValidateConstraintContext validate) {
            return new ValidateConstraint(Words.name(validate.name()));
        } else if (action instanceof AttachPartitionContext attach) {
            return new AttachPartition(Words.name(attach.qualifiedName()), bound(attach.bound()));
        } else if (action instanceof DetachPartitionContext detach) {
            return new DetachPartition(Words.name(detach.qualifiedName()));
        }
        return new SetOptions(Words.options(((SetOptionsContext) action).optionList()));
    }
}
