package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.AnonymousBlock;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.ObjectDefinition.RoutineParameter;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.AlterSequenceContext;
import io.tuplock.internal.sql.parser.SqlParser.AnonymousBlockContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateCompositeContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateEnumContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateRoutineContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateSchemaContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateSequenceContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateTriggerContext;
import io.tuplock.internal.sql.parser.SqlParser.CreateViewContext;
import io.tuplock.internal.sql.parser.SqlParser.DeferralContext;
import io.tuplock.internal.sql.parser.SqlParser.DropRoutinesContext;
import io.tuplock.internal.sql.parser.SqlParser.DropTriggerContext;
import io.tuplock.internal.sql.parser.SqlParser.ExprContext;
import io.tuplock.internal.sql.parser.SqlParser.OwnerContext;
import io.tuplock.internal.sql.parser.SqlParser.ProcedureCallContext;
import io.tuplock.internal.sql.parser.SqlParser.RoutineOptionContext;
import io.tuplock.internal.sql.parser.SqlParser.RoutineParametersContext;
import io.tuplock.internal.sql.parser.SqlParser.SequenceOptionContext;
import io.tuplock.internal.sql.parser.SqlParser.SignedContext;
import io.tuplock.internal.sql.parser.SqlParser.WordContext;
import io.tuplock.internal.sql.type.SqlType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of one statement into an {@link ObjectDefinition} or an {@link AnonymousBlock}. */
final class ObjectBuilder extends SqlBaseVisitor<Stmt> {
    /** As procost, for a function that is not built in. */
    private static final int DEFAULT_COST = 100;

    private static final int MAX_COST = 1_000_000;

    private final QueryBuilder queries = new QueryBuilder();

    @Override
    public Stmt visitAnonymousBlock(AnonymousBlockContext block) {
        for (WordContext language : block.word()) {
            if (!Words.word(language).equals("plpgsql")) {
                throw Errors.unsupported(position(language), "DO in language \"" + Words.word(language) + "\"");
            }
        }
        return new AnonymousBlock(Words.string(block.STRING().getSymbol()));
    }

    @Override
    public Stmt visitProcedureCall(ProcedureCallContext call) {
        return new Query.ProcedureCall(queries.expressions.call(call.call(), null));
    }

    @Override
    public Stmt visitCreateSchema(CreateSchemaContext create) {
        return new ObjectDefinition.CreateSchema(Words.name(create.name()), create.ifNotExists() != null);
    }

    @Override
    public Stmt visitCreateEnum(CreateEnumContext create) {
        return new ObjectDefinition.CreateEnum(
                Words.name(create.qualifiedName()), each(create.STRING(), label -> Words.string(label.getSymbol())));
    }

    @Override
    public Stmt visitCreateComposite(CreateCompositeContext create) {
        return new ObjectDefinition.CreateComposite(
                Words.name(create.qualifiedName()),
                each(create.name(), Words::name),
                each(create.typeName(), Words::type));
    }

    @Override
    public Stmt visitCreateSequence(CreateSequenceContext create) {
        return new ObjectDefinition.CreateSequence(
                Words.name(create.qualifiedName()),
                create.ifNotExists() != null,
                sequenceOptions(create.sequenceOption()),
                owner(create.sequenceOption().stream()
                        .map(SequenceOptionContext::owner)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null)));
    }

    static ObjectDefinition.SequenceOptions sequenceOptions(List<SequenceOptionContext> options) {
        TypeName type = null;
        Map<String, Long> numbers = new HashMap<>();
        boolean cycles = false;
        for (SequenceOptionContext option : options) {
            if (option.CACHE() != null && number(option.signed()) != 1) {
                throw Errors.unsupported(position(option), "a sequence with a CACHE other than 1");
            } else if (option.signed() != null) {
                numbers.put(Words.text(option), number(option.signed()));
            }
            type = option.typeName() == null ? type : Words.type(option.typeName());
            cycles |= option.CYCLE() != null && option.NO() == null;
        }
        return new ObjectDefinition.SequenceOptions(type, numbers, cycles);
    }

    private static long number(SignedContext signed) {
        return (Long) SqlType.INT8.parse(signed.getText());
    }

    private static ObjectDefinition.@Nullable OwningColumn owner(@Nullable OwnerContext owner) {
        if (owner == null) {
            return null;
        }
        List<Name> names = each(owner.name(), Words::name);
        Name table = names.get(names.size() - 2);
        return new ObjectDefinition.OwningColumn(
                new Name(names.size() > 2 ? names.get(0).text() : null, table.text(), table.position()),
                names.get(names.size() - 1));
    }

    @Override
    public Stmt visitAlterSequence(AlterSequenceContext alter) {
        return new ObjectDefinition.AlterSequence(
                Words.name(alter.qualifiedName()),
                alter.signed() == null ? null : number(alter.signed()),
                owner(alter.owner()));
    }

    @Override
    public Stmt visitCreateView(CreateViewContext create) {
        return new ObjectDefinition.CreateView(
                Words.name(create.qualifiedName()),
                create.REPLACE() != null,
                Words.names(create.names()),
                queries.subquery(create.query()));
    }

    @Override
    public Stmt visitCreateRoutine(CreateRoutineContext create) {
        List<RoutineParameter> parameters = parameters(create.routineParameters(0), false);
        if (create.outputs != null) {
            parameters.addAll(parameters(create.outputs, true));
        }
        ExprContext returned = create.expr();
        String source = returned == null
                ? null
                : "SELECT "
                        + returned.getStart()
                                .getInputStream()
                                .getText(Interval.of(
                                        returned.getStart().getStartIndex(),
                                        returned.getStop().getStopIndex()));
        for (RoutineOptionContext option : create.routineOption()) {
            source = option.AS() == null ? source : Words.string(option.getStop());
        }
        if (source == null) {
            throw Errors.at(position(create), Errors.INVALID_FUNCTION_DEFINITION, "no function body specified");
        }
        return new ObjectDefinition.CreateRoutine(
                Words.name(create.qualifiedName()),
                create.REPLACE() != null,
                create.PROCEDURE() != null,
                parameters,
                create.typeName() == null ? null : Words.type(create.typeName()),
                create.SETOF() != null || create.outputs != null,
                traits(create),
                source);
    }

    private List<RoutineParameter> parameters(RoutineParametersContext list, boolean ofTable) {
        return each(
                list.routineParameter(),
                parameter -> new RoutineParameter(
                        parameter.name() == null ? "" : Words.text(parameter.name()),
                        Words.type(parameter.typeName()),
                        !ofTable && (parameter.OUT() == null || parameter.IN() != null),
                        ofTable || parameter.OUT() != null || parameter.INOUT() != null,
                        queries.expressions.optional(parameter.expr())));
    }

    private static ObjectDefinition.Traits traits(CreateRoutineContext create) {
        String language = create.expr() == null ? null : "sql";
        String volatility = "volatile";
        boolean strict = false;
        int cost = DEFAULT_COST;
        Map<String, String> settings = new LinkedHashMap<>();
        for (RoutineOptionContext option : create.routineOption()) {
            switch (option.getStart().getType()) {
                case SqlLexer.LANGUAGE -> language = Words.word(option.word(0));
                case SqlLexer.IMMUTABLE, SqlLexer.STABLE, SqlLexer.VOLATILE -> volatility = Words.text(option);
                case SqlLexer.STRICT, SqlLexer.RETURNS -> strict = true;
                case SqlLexer.COST -> cost = Words.smallInteger(option.getStop().getText(), option.getStop());
                case SqlLexer.SET -> {
                    String name = String.join(".", each(option.settingName().name(), Words::text));
                    settings.put(name, Words.settingValue(name, option.word()));
                }
                default -> {}
            }
        }
        if (language == null) {
            throw Errors.at(position(create), Errors.INVALID_FUNCTION_DEFINITION, "no language specified");
        } else if (!language.equals("sql") && !language.equals("plpgsql")) {
            throw Errors.unsupported(position(create), "language \"" + language + "\"");
        }
        return new ObjectDefinition.Traits(language, volatility, strict, Math.min(cost, MAX_COST), settings);
    }

    @Override
    public Stmt visitDropRoutines(DropRoutinesContext drop) {
        return new ObjectDefinition.DropRoutines(
                each(
                        drop.routineName(),
                        routine -> new ObjectDefinition.RoutineName(
                                Words.name(routine.qualifiedName()),
                                routine.routineParameters() == null
                                        ? null
                                        : parameters(routine.routineParameters(), false).stream()
                                                .filter(RoutineParameter::isInput)
                                                .map(RoutineParameter::type)
                                                .toList())),
                drop.PROCEDURE() != null,
                drop.IF() != null,
                drop.CASCADE() != null);
    }

    @Override
    public Stmt visitCreateTrigger(CreateTriggerContext create) {
        if (create.CONSTRAINT() == null && !create.deferral().isEmpty()) {
            throw Unsupported.syntaxError(create.deferral(0).getStart());
        } else if (create.CONSTRAINT() != null && (create.BEFORE() != null || create.ROW() == null)) {
            throw Unsupported.syntaxError(
                    create.BEFORE() != null
                            ? create.BEFORE().getSymbol()
                            : create.EXECUTE().getSymbol());
        }
        return new ObjectDefinition.CreateTrigger(
                Words.name(create.name()),
                create.REPLACE() != null,
                Words.name(create.table),
                create.BEFORE() != null,
                create.ROW() != null,
                create.triggerEvent().stream()
                        .map(event -> TriggerEvent.valueOf(Words.constantName(Words.text(event))))
                        .collect(Collectors.toSet()),
                create.triggerEvent().stream()
                        .flatMap(event -> event.name().stream())
                        .map(Words::name)
                        .toList(),
                queries.expressions.optional(create.expr()),
                deferral(create.deferral()),
                Words.name(create.routine),
                each(create.word(), Words::word));
    }

    static ObjectDefinition.Deferral deferral(List<DeferralContext> clauses) {
        List<String> phrases = each(clauses, Words::phrase);
        boolean deferred = phrases.contains("initially deferred");
        return new ObjectDefinition.Deferral(deferred || phrases.contains("deferrable"), deferred);
    }

    @Override
    public Stmt visitDropTrigger(DropTriggerContext drop) {
        return new ObjectDefinition.DropTrigger(
                Words.name(drop.name()), Words.name(drop.qualifiedName()), drop.IF() != null);
    }
}
