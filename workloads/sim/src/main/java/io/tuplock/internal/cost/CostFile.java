package io.tuplock.internal.cost;

import io.tuplock.internal.csv.Csv;
import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A profile as CSV, read as editors and spreadsheets save it. The header finds the columns and the separator.
 *
 * <pre>
 * # A comment
 * step,ns,source,notes
 * format_version,1
 * pin,63,measured,"buffer lookup, pin and unpin"
 * </pre>
 */
final class CostFile {
    private static final int FORMAT_VERSION = 1;
    private static final String VERSION_ROW = "format_version";
    private static final List<String> COLUMNS = List.of("step", "ns", "source", "notes");
    private static final Pattern NOT_DATA = Pattern.compile("[\\s\"]*#.*|[\\s,;\"]*|sep=.", Pattern.DOTALL);
    /** 2,270 is two thousand to some and two and a bit to others, and so is 2.270 where semicolons separate. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[,.]\\d{3}");

    private final Map<String, Cost> costs = new LinkedHashMap<>();
    private List<String> header = List.of();
    private char separator;

    private CostFile() {}

    static List<Cost> parse(String file, String text) {
        CostFile parsed = new CostFile();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                parsed.readLine(lines.get(i));
            } catch (BadInputException e) {
                throw BadInputException.at(file, i + 1, 1, String.valueOf(e.getMessage()));
            }
        }
        if (parsed.costs.isEmpty()) {
            throw new BadInputException(file + ": holds no costs; a profile is a header, step,ns, and a line for each");
        }
        return List.copyOf(parsed.costs.values());
    }

    static String format(String comment, List<Cost> costs) {
        StringBuilder text = new StringBuilder();
        comment.lines().forEach(line -> text.append("# ").append(line).append('\n'));
        text.append(Csv.line(COLUMNS)).append(Csv.line(List.of(VERSION_ROW, FORMAT_VERSION, "", "")));
        costs.forEach(
                cost -> text.append(Csv.line(List.of(cost.name(), cost.nanosText(), cost.source(), cost.notes()))));
        return text.toString();
    }

    private void readLine(String line) {
        if (NOT_DATA.matcher(line).matches()) {
            return;
        }
        if (header.isEmpty()) {
            readHeader(line);
            return;
        }
        List<String> cells = cells(line);
        if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw new BadInputException("this line has more columns than the header");
        }
        if (cell(cells, "step").equalsIgnoreCase(VERSION_ROW)) {
            checkVersion(number(cells));
            return;
        }
        String step = CostProfile.checkedName(cell(cells, "step"));
        if (cell(cells, "source").matches("\\d+")) {
            throw new BadInputException("a comma splits the cost of " + step + "; write it as 2270 or 1.75");
        }
        Cost cost = new Cost(step, Cost.parseNanos(step, number(cells)), cell(cells, "source"), cell(cells, "notes"));
        if (costs.put(step, cost) != null) {
            throw new BadInputException(step + " is given twice");
        }
    }

    private void readHeader(String line) {
        separator = line.contains(",") ? ',' : line.contains(";") ? ';' : '\t';
        header = cells(line.toLowerCase(Locale.ROOT));
        if (!header.contains("step") || !header.contains("ns")) {
            throw new BadInputException("a cost profile begins with a header that has the columns step and ns");
        }
    }

    private static void checkVersion(String version) {
        if (!version.matches("\\d{1,9}(\\.0*)?([eE]\\+?00?)?")) {
            throw new BadInputException(VERSION_ROW + " must be a whole number, not '" + version + "'");
        }
        if (new BigDecimal(version).intValue() > FORMAT_VERSION) {
            throw new BadInputException("this cost profile has format version " + version
                    + ", and this tuplock reads up to " + FORMAT_VERSION);
        }
    }

    private String number(List<String> cells) {
        String text = cell(cells, "ns");
        if (AMBIGUOUS.matcher(text).matches() && (text.contains(",") || separator == ';')) {
            throw new BadInputException("'" + text + "' can be read in two ways; write it as 2270, or as 2.27");
        }
        return text.matches("\\d+,\\d+") ? text.replace(',', '.') : text;
    }

    private String cell(List<String> cells, String column) {
        int index = header.indexOf(column);
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    private List<String> cells(String line) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<String> cells = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            for (CSVRecord record : parser) {
                record.forEach(cell -> cells.add(cell.replace('\u00A0', ' ').strip()));
            }
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException("the quotes on this line do not match", e);
        }
        return cells;
    }
}
