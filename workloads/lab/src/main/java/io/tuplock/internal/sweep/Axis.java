package io.tuplock.internal.sweep;

import io.tuplock.internal.io.BadInputException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An option and the values that it takes.
 *
 * @param name the option without its dashes. {@code OPTION.KEY} stands for an option whose value is {@code KEY=VALUE}
 */
public record Axis(String name, List<String> values) {
    /** Reads {@code NAME=a,b,c}. A comma inside a value is written {@code \,}. */
    public static Axis parse(String text) {
        String[] sides = text.split("=", 2);
        String name = sides[0].strip().replaceFirst("^-+", "");
        if (sides.length < 2 || name.isEmpty()) {
            throw new BadInputException("--vary " + text + ": write an option and its values, as in cores=2,8,32");
        }
        List<String> values = Arrays.stream(sides[1].split("(?<!\\\\),", -1))
                .map(value -> value.strip().replace("\\,", ","))
                .toList();
        Set<String> seen = new HashSet<>();
        for (String value : values) {
            if (value.isEmpty() || !seen.add(value)) {
                throw new BadInputException(
                        "--vary " + name + ": " + (value.isEmpty() ? "a value is empty" : value + " is there twice"));
            }
        }
        return new Axis(name, values);
    }

    /** The option's name without dashes or key. A variant's parameter is varied as {@code variant.KEY}. */
    public String option() {
        return name.matches("variants?\\..*") ? "parameter" : stem();
    }

    /** What the option is given for one of the values. */
    public String text(String value) {
        return name.equals(stem()) ? value : name.substring(stem().length() + 1) + "=" + value;
    }

    private String stem() {
        return name.split("\\.", 2)[0];
    }

    /** The same axis, with its option called by another name. */
    public Axis withOption(String option) {
        return new Axis(
                (option.equals("parameter") && !name.equals(stem()) ? "variant" : option)
                        + name.substring(stem().length()),
                values);
    }

    String argument(String value) {
        return "--" + option() + "=" + text(value);
    }

    String spelling() {
        return name + "="
                + String.join(
                        ",",
                        values.stream().map(value -> value.replace(",", "\\,")).toList());
    }
}
