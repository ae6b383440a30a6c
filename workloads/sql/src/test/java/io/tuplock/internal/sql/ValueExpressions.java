package io.tuplock.internal.sql;

import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.testkit.Choices;
import io.tuplock.internal.testkit.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Generates casts, operators and calls over the edge values of every type. */
final class ValueExpressions {
    private static final String RESOURCES = "workloads/sql/src/test/resources";

    /** What these do outlasts their statement, or may rightly take long. */
    private static final Pattern LEFT_OUT =
            Pattern.compile(".*(sleep|advisory|backend|set_config|series|repeat|pad|fill).*");

    /** The literals that PostgreSQL accepts, by type. */
    private static final Map<String, List<String>> LITERALS = Seeds.lines(RESOURCES, "values.txt", "#")
            .map(line -> line.split("\\|", -1))
            .filter(cells -> cells.length == 4)
            .collect(Collectors.groupingBy(
                    cells -> cells[0],
                    TreeMap::new,
                    Collectors.mapping(cells -> "'" + cells[1].replace("'", "''") + "'", Collectors.toList())));

    private static final List<String> TYPES = List.copyOf(LITERALS.keySet());
    private static final List<String> FUNCTIONS = functionsInTheTests();

    private final Choices choose;

    private ValueExpressions(Choices choose) {
        this.choose = choose;
    }

    static String from(byte[] bytes) {
        ValueExpressions generator = new ValueExpressions(new Choices(bytes));
        return "SELECT " + generator.operation(generator.choose.among(TYPES), generator.choose.below(2));
    }

    private static List<String> functionsInTheTests() {
        Functions functions = new Functions();
        Pattern call = Pattern.compile("(\\w+)\\(");
        return Seeds.files(RESOURCES, "*.sql").stream()
                .flatMap(script -> call.matcher(script).results())
                .map(match -> match.group(1))
                .distinct()
                .filter(name -> !functions.named(name).isEmpty()
                        && !LEFT_OUT.matcher(name).matches())
                .toList();
    }

    /** Most of its operands are of one type, since few others would go together. */
    private String operation(String type, int depth) {
        String first = operand(type, depth);
        return switch (choose.below(8)) {
            case 0 -> first + "::" + choose.among(TYPES);
            case 1 -> first + choose.of(" + ", " - ", " * ", " / ", " % ", " ^ ") + operand(type, depth);
            case 2 ->
                first
                        + choose.of(" < ", " = ", " || ", " @> ", " -> ", " #> ", " LIKE ", " ~ ", " << ", " & ")
                        + operand(type, depth);
            case 3 ->
                "(SELECT " + choose.of("sum", "avg", "max", "array_agg") + "(DISTINCT v) FROM (VALUES (" + first
                        + "), (" + operand(type, depth) + ")) s (v))";
            case 4 ->
                choose.of("ARRAY[%s]::text", "ROW(%s)::text", "to_jsonb(%s)", "-%s", "(%s)[2]", "%s::text::" + type)
                        .formatted(first);
            default -> {
                List<String> arguments = new ArrayList<>(List.of(first));
                for (int more = choose.below(4) % 3; more > 0; more--) {
                    arguments.add(operand(type, 0));
                }
                yield choose.among(FUNCTIONS) + "(" + String.join(", ", arguments) + ")";
            }
        };
    }

    private String operand(String type, int depth) {
        return switch (choose.below(depth == 0 ? 6 : 8)) {
            case 0, 1, 2 -> choose.among(LITERALS.get(type)) + "::" + type;
            case 3 -> choose.among(LITERALS.get(type));
            case 4 -> choose.of("1", "0", "(-1)", "2147483647", "(-2147483648)", "0.5", "NULL", "''", "'%'", "'day'");
            case 5 -> operand(choose.among(TYPES), 0);
            default -> "(" + operation(type, depth - 1) + ")";
        };
    }
}
