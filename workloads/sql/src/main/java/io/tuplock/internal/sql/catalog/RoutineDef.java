package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A function or a procedure.
 *
 * @param types those of all its parameters, outputs too
 * @param result of one call, or of one row of a set. Several outputs make a record
 */
public record RoutineDef(
        int oid, String schema, ObjectDefinition.CreateRoutine spec, List<SqlType> types, SqlType result, Program body)
        implements CatalogObject {
    @Override
    public String name() {
        return spec.name().text();
    }

    /** The numbers of the parameters that are of some kind. */
    public List<Integer> parameters(Predicate<ObjectDefinition.RoutineParameter> kind) {
        return IntStream.range(0, types.size())
                .filter(i -> kind.test(spec.parameters().get(i)))
                .boxed()
                .toList();
    }

    /** The types that tell it from others of its name. */
    public List<SqlType> inputTypes() {
        return parameters(ObjectDefinition.RoutineParameter::isInput).stream()
                .map(types::get)
                .toList();
    }

    /** The name of its column in FROM: that of its one output, or else its own. */
    public String columnName() {
        List<Integer> outputs = parameters(ObjectDefinition.RoutineParameter::isOutput);
        String name =
                outputs.size() == 1 ? spec.parameters().get(outputs.get(0)).name() : "";
        return name.isEmpty() ? name() : name;
    }

    /** Whether it is a function in SQL that ends in a locking SELECT, which PostgreSQL runs a row at a time. */
    public boolean locksAsItIsRead() {
        return body.body().body().stream()
                .anyMatch(action -> action instanceof PlStatement.Result result
                        && result.query().statement() instanceof Query query
                        && query.body() instanceof Query.Select select
                        && !select.ending().locking().isEmpty());
    }

    /** As in {@code give(integer,numeric)}. */
    public String signature() {
        return inputTypes().stream().map(SqlType::displayName).collect(Collectors.joining(",", name() + "(", ")"));
    }

    /** The type of what several outputs, or a procedure's one, give. */
    public static SqlType recordOfOutputs(ObjectDefinition.CreateRoutine spec, List<SqlType> types) {
        List<String> names = new ArrayList<>();
        List<SqlType> fields = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            ObjectDefinition.RoutineParameter parameter = spec.parameters().get(i);
            if (parameter.isOutput()) {
                names.add(parameter.name().isEmpty() ? "column" + (names.size() + 1) : parameter.name());
                fields.add(types.get(i));
            }
        }
        return SqlType.record(names, fields);
    }
}
