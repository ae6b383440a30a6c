package io.tuplock.internal.verify;

import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Premises;
import io.tuplock.internal.scenario.Question;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.scenario.Spelling;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.spec.SpecWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A saved finding: a spec, under a heading of comments that say how to run it.
 *
 * @param variant a name, or a path
 */
public record ScheduleFile(String variant, Finding finding) {
    /** Version 2 added the premises. A schedule without any is still written as version 1. */
    public static final int FORMAT_VERSION = 2;

    private static final int MAX_TURNS = 1_000_000;
    private static final Pattern FIRST_LINE =
            Pattern.compile("\\s*#\\s*tuplock\\s+schedule,\\s+format\\s+(\\d{1,9})\\b", Pattern.CASE_INSENSITIVE);
    private static final Pattern FIELD = Pattern.compile("#\\s*(\\w+)\\s*:(.*)");
    private static final Pattern TURN = Pattern.compile("(\\d{1,2})[xX](\\d{1,8})");

    public String format() {
        String turns = finding.schedule().turns().stream()
                .map(turn -> " " + (turn.proc() + 1) + "x" + turn.transitions())
                .collect(Collectors.joining());
        Premises premises = finding.scenario().premises();
        return "# tuplock schedule, format " + (premises.equals(Premises.NONE) ? 1 : FORMAT_VERSION) + "\n"
                + field("variant", variant)
                + field("scenario", finding.scenario().name())
                + field("language", Spelling.of(finding.scenario().language()))
                + field("fault", Spelling.of(finding.fault().kind()))
                + field("evidence", finding.fault().evidence())
                + format(premises)
                + "# turns:" + turns + "\n\n"
                + SpecWriter.write(finding.scenario().spec());
    }

    public static ScheduleFile parse(String file, String text) {
        Matcher first = FIRST_LINE.matcher(withPlainSpaces(text));
        if (!first.lookingAt()) {
            throw new BadInputException(file + ": is not a schedule that verify saved");
        }
        if (Integer.parseInt(first.group(1)) > FORMAT_VERSION) {
            throw new BadInputException(file + ": has format version " + first.group(1)
                    + ", and this tuplock reads up to " + FORMAT_VERSION + "; use a newer one");
        }
        Heading heading = new Heading(file, text);
        Spec spec = SpecParser.parse(file, text).withPermutations(List.of());
        Scenario scenario = new Scenario(
                        heading.get("scenario"), heading.oneOf("language", Scenario.Language.values()), spec)
                .with(heading.premises());
        Fault fault = new Fault(heading.oneOf("fault", Fault.Kind.values()), heading.get("evidence"));
        return new ScheduleFile(
                heading.get("variant"), new Finding(scenario, heading.turns(scenario.sessions()), fault));
    }

    private static String format(Premises premises) {
        StringBuilder text = new StringBuilder();
        list(text, "find", premises.question().sqlStates().stream());
        list(text, "bugs", premises.bugs().stream().sorted().map(Spelling::of));
        list(
                text,
                "plans",
                premises.plans().entrySet().stream().map(Object::toString).sorted());
        if (premises.seed() != Premises.NONE.seed()) {
            text.append(field("seed", Long.toString(premises.seed())));
        }
        List<String> checks = premises.question().checks();
        for (int i = 0; i < checks.size(); i++) {
            // A check may have a comment that ends with its line.
            text.append(
                    field("check" + (i + 1), checks.get(i).replace("%", "%25").replaceAll("\\R", "%0A")));
        }
        return text.toString();
    }

    private static void list(StringBuilder text, String name, Stream<String> words) {
        String line = words.collect(Collectors.joining(" "));
        text.append(line.isEmpty() ? "" : field(name, line));
    }

    /** A schedule copied from a mail or a web page has no-break spaces. */
    private static String withPlainSpaces(String text) {
        return text.replace('\u00A0', ' ');
    }

    private static String field(String name, String value) {
        return "# " + name + ": " + value.replaceAll("\\s*\\R\\s*", " ") + "\n";
    }

    private static final class Heading {
        private final String file;
        private final Map<String, String> fields = new HashMap<>();

        Heading(String file, String text) {
            this.file = file;
            text.lines()
                    .map(line -> withPlainSpaces(line).strip())
                    .takeWhile(line -> line.isEmpty() || line.startsWith("#"))
                    .map(FIELD::matcher)
                    .filter(Matcher::matches)
                    .forEach(field -> fields.put(
                            field.group(1).toLowerCase(Locale.ROOT),
                            field.group(2).strip()));
        }

        String get(String name) {
            String value = fields.get(name);
            if (value == null) {
                throw new BadInputException(file + ": has no line '# " + name + ": ...'");
            }
            return value;
        }

        <E extends Enum<E>> E oneOf(String name, E[] choices) {
            return Spelling.find(choices, get(name))
                    .orElseThrow(() -> new BadInputException(file + ": unknown " + name + " '" + get(name) + "'"));
        }

        Premises premises() {
            Question question = Question.NONE;
            for (String error : words("find")) {
                question = question.finding(error);
            }
            for (int i = 1; fields.containsKey("check" + i); i++) {
                question =
                        question.checking(get("check" + i).replace("%0A", "\n").replace("%25", "%"));
            }
            Map<String, Integer> plans = new HashMap<>();
            for (String plan : words("plans")) {
                if (!plan.matches("[\\d.]+=\\d{1,4}")) {
                    throw new BadInputException(file + ": '" + plan + "' is not a choice of plan, such as 1.1=2");
                }
                plans.put(plan.substring(0, plan.indexOf('=')), Integer.valueOf(plan.substring(plan.indexOf('=') + 1)));
            }
            return new Premises(question, PostgresBugs.named(words("bugs")), plans, seed());
        }

        private long seed() {
            try {
                return fields.containsKey("seed") ? Long.parseLong(get("seed")) : Premises.NONE.seed();
            } catch (NumberFormatException e) {
                throw new BadInputException(file + ": the seed '" + get("seed") + "' is not a whole number", e);
            }
        }

        private List<String> words(String name) {
            String line = fields.getOrDefault(name, "");
            return line.isEmpty() ? List.of() : List.of(line.split("\\s+", -1));
        }

        Schedule turns(int sessions) {
            List<Schedule.Turn> turns = new ArrayList<>();
            for (String word :
                    get("turns").isEmpty() ? new String[0] : get("turns").split("\\s+", -1)) {
                Matcher turn = TURN.matcher(word);
                int session = turn.matches() ? Integer.parseInt(turn.group(1)) : 0;
                if (session < 1 || session > sessions || turns.size() == MAX_TURNS) {
                    throw new BadInputException(
                            file + ": '" + word + "' is not a turn, such as 1x20, of one of " + sessions + " sessions");
                }
                turns.add(new Schedule.Turn(session - 1, Integer.parseInt(turn.group(2))));
            }
            return new Schedule(turns);
        }
    }
}
