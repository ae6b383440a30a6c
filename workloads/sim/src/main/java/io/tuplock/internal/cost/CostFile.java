package io.tuplock.internal.cost;

import io.tuplock.internal.csv.Csv;
import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    private static final List<String> SEPARATORS = List.of(",", ";", "\t");

    /** A no-break space in a file that is not UTF-8 arrives as U+FFFD. */
    private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Zs}\\uFFFD]");

    /** 2,270 is two thousand to some and two and a bit to others, and so is 2.270 where semicolons separate. */
    private static final Pattern AMBIGUOUS = Pattern.compile("([1-9]\\d{0,2})[,.](\\d{3})");

    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([ ,.'])\\d{3}(\\1\\d{3})*+((?!\\1)[,.]\\d+)?");

    private final Map<String, Cost> costs = new LinkedHashMap<>();
    private final List<String> header;
    private final String separator;

    private CostFile(List<String> header, String separator) {
        this.header = header;
        this.separator = separator;
    }

    /** Whatever stands above the header is a title, unless it is a line of costs. */
    static List<Cost> parse(String file, String text) {
        List<String> lines = ODD_SPACE.matcher(text).replaceAll(" ").lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            for (String separator : SEPARATORS) {
                List<String> names = Stream.of(lines.get(i).split(separator, -1))
                        .map(name -> name.replace("\"", "").strip().toLowerCase(Locale.ROOT))
                        .toList();
                if (names.get(0).startsWith("#")) {
                    break;
                } else if (names.contains("step") && names.contains("ns")) {
                    String body = String.join("\n", lines.subList(i + 1, lines.size()));
                    return new CostFile(names, separator).read(file, body, i + 1);
                } else if (names.size() > 1 && names.get(1).matches("[\\d.,]+") && isStep(names.get(0))) {
                    throw BadInputException.at(
                            file, i + 1, 1, "a cost profile begins with a header that has the columns step and ns");
                }
            }
        }
        throw noCosts(file);
    }

    private static boolean isStep(String name) {
        return name.equals(VERSION_ROW)
                || name.startsWith("variant.")
                || CostProfile.postgres().asMap().containsKey(name);
    }

    private List<Cost> read(String file, String body, int linesBefore) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setCommentMarker('#')
                .setIgnoreSurroundingSpaces(true)
                .get();
        int line = linesBefore;
        try (CSVParser parser = CSVParser.parse(body, format)) {
            for (CSVRecord record : parser) {
                line = linesBefore + (int) parser.getCurrentLineNumber();
                readRow(record.stream().map(String::strip).toList());
            }
        } catch (BadInputException e) {
            throw BadInputException.at(file, line, 1, String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            throw BadInputException.at(file, line + 1, 1, "the quotes from here on do not match");
        }
        if (costs.isEmpty()) {
            throw noCosts(file);
        }
        return List.copyOf(costs.values());
    }

    private static BadInputException noCosts(String file) {
        return new BadInputException(file + ": holds no costs; a profile is a header, step,ns, and a line for each");
    }

    static String format(String comment, List<Cost> costs) {
        StringBuilder text = new StringBuilder();
        comment.lines().forEach(line -> text.append("# ").append(line).append('\n'));
        text.append(Csv.line(COLUMNS)).append(Csv.line(List.of(VERSION_ROW, FORMAT_VERSION, "", "")));
        costs.forEach(
                cost -> text.append(Csv.line(List.of(cost.name(), cost.nanosText(), cost.source(), cost.notes()))));
        return text.toString();
    }

    private void readRow(List<String> cells) {
        if (cells.get(0).startsWith("#") || cells.stream().allMatch(cell -> cell.matches("[,;]*"))) {
            return;
        }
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
        Matcher ambiguous = AMBIGUOUS.matcher(text);
        if (ambiguous.matches()) {
            if (text.contains(",") || separator.equals(";")) {
                String whole = ambiguous.group(1) + ambiguous.group(2);
                String fraction = new BigDecimal(whole)
                        .movePointLeft(3)
                        .stripTrailingZeros()
                        .toPlainString();
                throw new BadInputException("'" + text + "' can be read in two ways; write it as " + whole + ", or as "
                        + fraction + (AMBIGUOUS.matcher(fraction).matches() ? "0" : ""));
            }
            return text;
        }
        Matcher grouped = GROUPED.matcher(text);
        String digits = grouped.matches() ? text.replace(grouped.group(1), "") : text;
        return digits.matches("\\d+,\\d+([eE].*)?") ? digits.replace(',', '.') : digits;
    }

    private String cell(List<String> cells, String column) {
        int index = header.indexOf(column);
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }
}
