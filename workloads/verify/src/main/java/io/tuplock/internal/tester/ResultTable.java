package io.tuplock.internal.tester;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays a result set out as libpq's PQprint does: widths in bytes, and alignment by how the cells look. */
final class ResultTable {
    private static final Pattern LOOKS_NUMERIC = Pattern.compile("|(?![Ee])[0-9.Ee -]*+(?<=[0-9])");

    private final int[] widths;
    private final boolean[] leftAligned;

    private ResultTable(Reply.Rows result) {
        widths = result.columns().stream().mapToInt(ResultTable::width).toArray();
        leftAligned = new boolean[widths.length];
        for (List<String> row : result.rows()) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], width(row.get(i)));
                leftAligned[i] |= !LOOKS_NUMERIC.matcher(row.get(i)).matches();
            }
        }
    }

    static String format(Reply.Rows result) {
        if (result.columns().isEmpty()) {
            return "";
        }
        ResultTable table = new ResultTable(result);
        StringBuilder out = new StringBuilder(table.row(result.columns()));
        out.append(table.line("+", column -> "-".repeat(table.widths[column])));
        result.rows().forEach(row -> out.append(table.row(row)));
        int count = result.rows().size();
        return out + "(" + count + (count == 1 ? " row" : " rows") + ")\n\n";
    }

    private String row(List<String> cells) {
        return line("|", column -> {
            String cell = cells.get(column);
            String padding = " ".repeat(widths[column] - width(cell));
            return leftAligned[column] ? cell + padding : padding + cell;
        });
    }

    private String line(String separator, IntFunction<String> cell) {
        return IntStream.range(0, widths.length).mapToObj(cell).collect(Collectors.joining(separator, "", "\n"));
    }

    private static int width(String cell) {
        return cell.getBytes(UTF_8).length;
    }
}
