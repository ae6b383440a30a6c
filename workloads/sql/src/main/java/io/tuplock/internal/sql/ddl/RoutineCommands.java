package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.ObjectDefinition.RoutineParameter;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.ProgramParser;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE and DROP of functions and procedures. */
final class RoutineCommands {
    private final Workshop shop;

    RoutineCommands(Workshop shop) {
        this.shop = shop;
    }

    void create(ObjectDefinition.CreateRoutine create) {
        Name name = shop.placed(create.name());
        List<SqlType> types = create.parameters().stream()
                .map(parameter -> shop.planner.type(parameter.type()).base())
                .toList();
        SqlType result = result(create, types);
        checkParameters(create, types, result);
        RoutineDef draft = new RoutineDef(0, Workshop.schemaOf(name), create, types, result, body(create, result));
        Function<Catalog, Optional<RoutineDef>> existing =
                catalog -> named(catalog, name, draft.inputTypes()).findFirst();
        boolean isNew = existing.apply(shop.current()).isEmpty();
        if (!isNew && !create.orReplace()) {
            throw Errors.error("42723", "function \"%s\" already exists with same argument types", name);
        }
        shop.catalog.claim(
                name.qualified() + draft.inputTypes(),
                catalog -> isNew && existing.apply(catalog).isPresent(),
                "pg_proc_proname_args_nsp_index");
        RoutineDef old = existing.apply(shop.current()).orElse(null);
        if (old != null && old.spec().isProcedure() != create.isProcedure()) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "cannot change routine kind");
        } else if (old != null && (!old.result().equals(result) || old.spec().returnsSet() != create.returnsSet())) {
            throw invalid("cannot change return type of existing function");
        }
        RoutineDef routine = new RoutineDef(
                old == null ? shop.newOid() : old.oid(), draft.schema(), create, types, result, draft.body());
        shop.catalog.put(routine);
        shop.session.routines().validate(routine);
    }

    private SqlType result(ObjectDefinition.CreateRoutine create, List<SqlType> types) {
        SqlType outputs = RoutineDef.recordOfOutputs(create, types);
        SqlType written = create.result() == null
                ? null
                : shop.planner.type(create.result()).base();
        int count = outputs.fieldTypes().size();
        if (count == 0 && written == null && !create.isProcedure()) {
            throw invalid("function result type must be specified");
        } else if (count == 0) {
            return written == null ? SqlType.VOID : written;
        }
        SqlType result =
                count == 1 && !create.isProcedure() ? outputs.fieldTypes().get(0) : outputs;
        if (written != null && !written.is(result)) {
            throw invalid("function result type must be " + result + " because of OUT parameters");
        }
        return result;
    }

    private static void checkParameters(ObjectDefinition.CreateRoutine create, List<SqlType> types, SqlType result) {
        Set<String> inputs = new HashSet<>();
        Set<String> outputs = new HashSet<>();
        boolean defaults = false;
        boolean polymorphic = false;
        for (int i = 0; i < types.size(); i++) {
            RoutineParameter each = create.parameters().get(i);
            if (!each.name().isEmpty()
                    && ((each.isInput() && !inputs.add(each.name()))
                            || (each.isOutput() && !outputs.add(each.name())))) {
                throw invalid("parameter name \"" + each.name() + "\" used more than once");
            } else if (each.defaultValue() != null && !each.isInput()) {
                throw invalid("only input parameters can have default values");
            } else if (defaults && each.defaultValue() == null && (each.isInput() || create.isProcedure())) {
                throw invalid("input parameters after one with a default value must also have defaults");
            } else if (types.get(i).is(SqlType.TRIGGER) || types.get(i).is(SqlType.UNKNOWN)) {
                throw Errors.unsupported(each.type().position(), "a parameter of type " + types.get(i));
            }
            defaults |= each.defaultValue() != null;
            polymorphic |= each.isInput() && types.get(i).isPolymorphic();
        }
        if (!polymorphic && (result.isPolymorphic() || types.stream().anyMatch(SqlType::isPolymorphic))) {
            throw invalid("cannot determine result data type");
        } else if (result.is(SqlType.TRIGGER) && create.traits().language().equals("sql")) {
            throw invalid("SQL functions cannot return type trigger");
        } else if (result.is(SqlType.TRIGGER) && !types.isEmpty()) {
            throw invalid("trigger functions cannot have declared arguments");
        }
    }

    private static Program body(ObjectDefinition.CreateRoutine create, SqlType result) {
        boolean sql = create.traits().language().equals("sql");
        String withoutValue = create.isProcedure()
                ? "a procedure"
                : create.parameters().stream().anyMatch(RoutineParameter::isOutput)
                        ? "function with OUT parameters"
                        : result.is(SqlType.VOID) ? "function returning void" : null;
        List<String> names = create.parameters().stream()
                .filter(parameter -> !sql || parameter.isInput())
                .map(RoutineParameter::name)
                .toList();
        ProgramParser.Header header = new ProgramParser.Header(
                create.name().text(), names, result.is(SqlType.TRIGGER), create.returnsSet(), withoutValue);
        return sql
                ? ProgramParser.sql(create.source(), header, !result.is(SqlType.VOID))
                : ProgramParser.plpgsql(create.source(), header);
    }

    /** The routines of a name; with types, only those that take them. */
    static Stream<RoutineDef> named(Catalog catalog, Name name, @Nullable List<SqlType> inputs) {
        return catalog.find(name, RoutineDef.class::isInstance).stream()
                .map(RoutineDef.class::cast)
                .filter(routine -> inputs == null || routine.inputTypes().equals(inputs));
    }

    void drop(ObjectDefinition.DropRoutines drop) {
        String kind = drop.procedures() ? "procedure" : "function";
        List<CatalogObject> found = new ArrayList<>();
        for (ObjectDefinition.RoutineName each : drop.routines()) {
            List<SqlType> inputs = each.inputs() == null
                    ? null
                    : each.inputs().stream()
                            .map(type -> shop.planner.type(type).base())
                            .toList();
            List<RoutineDef> matches =
                    named(shop.current(), each.name(), inputs).toList();
            String name = each.name().qualified();
            String shown = name
                    + (inputs == null
                            ? "()"
                            : inputs.stream().map(SqlType::displayName).collect(Collectors.joining(", ", "(", ")")));
            if (matches.isEmpty() && inputs == null && !drop.ifExists()) {
                throw Errors.error(Errors.UNDEFINED_FUNCTION, "could not find a %s named \"%s\"", kind, name);
            } else if (matches.isEmpty()) {
                shop.missing(drop.ifExists(), each.name(), Errors.UNDEFINED_FUNCTION, kind + " " + shown);
            } else if (matches.stream().map(RoutineDef::inputTypes).distinct().count() > 1) {
                throw Errors.error(Errors.AMBIGUOUS_FUNCTION, "%s name \"%s\" is not unique", kind, name);
            } else if (matches.get(0).spec().isProcedure() != drop.procedures()) {
                throw Errors.error(Errors.WRONG_OBJECT_TYPE, "%s is not a %s", shown, kind);
            } else {
                found.add(matches.get(0));
            }
        }
        new Dependents(shop).drop(found, drop.cascade());
    }

    private static TuplockException invalid(String message) {
        return new TuplockException(Errors.INVALID_FUNCTION_DEFINITION, message);
    }
}
