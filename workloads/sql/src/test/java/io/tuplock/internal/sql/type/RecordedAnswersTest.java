package io.tuplock.internal.sql.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.model.TuplockException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Asks the types what PostgreSQL was asked. */
class RecordedAnswersTest {
    @Test
    void valuesHavePostgresTextAndBinaryFormsAfterBeingStored() throws IOException {
        replay("values.txt", 2, fields -> {
            SqlType type = type(fields[0]);
            Object value = stored(type, type.parse(fields[1]));
            ByteSink binary = new ByteSink(0);
            type.writeBinary(value, binary);
            assertThat(type.format(type.receive(ByteBuffer.wrap(binary.toByteArray()))))
                    .isEqualTo(type.format(value));
            return type.format(value) + "|" + HexFormat.of().formatHex(binary.toByteArray());
        });
    }

    @Test
    void arithmeticHasPostgresTypesScalesAndErrors() throws IOException {
        replay("arithmetic.txt", 5, fields -> {
            Operator operator = Operators.arithmetic(fields[2], type(fields[0]), type(fields[3]));
            Object left = cast(fields[0], fields[1], operator.left(), Casts.Context.IMPLICIT);
            Object right = cast(fields[3], fields[4], operator.right(), Casts.Context.IMPLICIT);
            return describe(operator.result(), operator.function().apply(left, right));
        });
    }

    @Test
    void castsRoundAndRefuseAsPostgresDoes() throws IOException {
        replay("casts.txt", 3, fields -> {
            SqlType target = type(fields[2]);
            return describe(target, cast(fields[0], fields[1], target, Casts.Context.EXPLICIT));
        });
    }

    private static void replay(String file, int questionFields, Function<String[], String> ask) throws IOException {
        List<String> lines;
        try (InputStream in = RecordedAnswersTest.class.getResourceAsStream(file)) {
            lines = new String(in.readAllBytes(), UTF_8).lines().skip(1).toList();
        }
        List<String> differences = new ArrayList<>();
        for (String line : lines) {
            String[] fields = line.split("\\|", questionFields + 1);
            String answer;
            try {
                answer = ask.apply(fields);
            } catch (TuplockException e) {
                answer = e.sqlState() + " " + e.getMessage();
            }
            if (!answer.equals(fields[questionFields])) {
                differences.add(line + " but we say " + answer + "\n");
            }
        }
        assertThat(lines).isNotEmpty();
        assertThat(differences).isEmpty();
    }

    private static Object stored(SqlType type, Object value) {
        TupleBuilder builder = new TupleBuilder().reset(new TupleDesc(List.of(Datums.attribute("x", type))));
        Datums.write(type, builder, 0, value);
        HeapTuple tuple = builder.form(null);
        return Datums.read(type, tuple, 0);
    }

    private static Object cast(String from, String text, SqlType to, Casts.Context context) {
        return Casts.find(type(from), to, context).apply(type(from).parse(text));
    }

    private static String describe(SqlType type, Object value) {
        return type.displayName() + " " + type.format(value);
    }

    private static SqlType type(String declaration) {
        String[] parts = declaration.split("[(,)]", 0);
        return SqlType.named(
                parts[0],
                Arrays.stream(parts).skip(1).mapToInt(Integer::parseInt).toArray());
    }
}
