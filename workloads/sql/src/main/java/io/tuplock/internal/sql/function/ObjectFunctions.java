package io.tuplock.internal.sql.function;

import static io.tuplock.internal.sql.function.SqlFunction.stable;
import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT8;
import static io.tuplock.internal.sql.type.SqlType.REGCLASS;
import static io.tuplock.internal.sql.type.SqlType.TEXT;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Sequence;
import io.tuplock.internal.sql.catalog.SequenceDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.RegClass;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of sequences and schemas. */
final class ObjectFunctions {
    private ObjectFunctions() {}

    static void addTo(Functions functions) {
        functions.add(SqlFunction.of("nextval", List.of(REGCLASS), INT8, (session, a) -> {
            session.checkWritable("nextval()");
            return session.catalog().sequences().next(sequence(session, a[0]));
        }));
        functions.add(SqlFunction.of(
                "currval",
                List.of(REGCLASS),
                INT8,
                (session, a) -> session.catalog().sequences().current(sequence(session, a[0]))));
        functions.add(SqlFunction.of(
                "lastval",
                List.of(),
                INT8,
                (session, a) -> session.catalog().sequences().last()));
        for (List<SqlType> parameters : List.of(List.of(REGCLASS, INT8), List.of(REGCLASS, INT8, BOOL))) {
            functions.add(SqlFunction.of("setval", parameters, INT8, (session, a) -> {
                session.checkWritable("setval()");
                session.catalog()
                        .sequences()
                        .set(sequence(session, a[0]), (Long) a[1], a.length == 2 || (Boolean) a[2]);
                return a[1];
            }));
        }
        functions.add(stable("pg_get_serial_sequence", List.of(TEXT, TEXT), TEXT, ObjectFunctions::serialSequence));
        functions.add(stable(
                "current_schema",
                List.of(),
                SqlType.NAME,
                (session, a) ->
                        session.catalog().current().path().stream().findFirst().orElse(null)));
        functions.add(stable("to_regclass", List.of(TEXT), REGCLASS, (session, a) -> {
            Catalog catalog = session.catalog().current();
            return catalog.relation(Name.parse((String) a[0]))
                    .map(found -> catalog.regClass(found.oid()))
                    .orElse(null);
        }));
    }

    private static Sequence sequence(CallContext session, Object relation) {
        RegClass name = (RegClass) relation;
        if (!(session.catalog().current().object((int) name.oid()).orElse(null) instanceof SequenceDef sequence)) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "cannot open relation \"%s\"", name.name());
        }
        return sequence.counter();
    }

    private static @Nullable String serialSequence(CallContext session, Object[] names) {
        Catalog catalog = session.catalog().current();
        if (!(catalog.object((int) catalog.regClass((String) names[0]).oid()).orElse(null) instanceof TableDef table)) {
            return null;
        }
        String column = table.columnNames().get(table.targetColumns(List.of(new Name((String) names[1], 0)))[0]);
        return catalog.partsOf(table, SequenceDef.class).stream()
                .filter(sequence -> sequence.column().equals(column))
                .map(sequence -> Texts.identifier(sequence.schema()) + "." + Texts.identifier(sequence.name()))
                .findFirst()
                .orElse(null);
    }
}
