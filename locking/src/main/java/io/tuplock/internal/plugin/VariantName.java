package io.tuplock.internal.plugin;

import io.tuplock.internal.io.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A variant as it is typed: {@code SOURCE} or {@code SOURCE:KEY=VALUE,KEY=VALUE}.
 *
 * @param source a name, or the path of a file
 */
public record VariantName(String source, Map<String, String> parameters) {
    /** A path may hold colons and equals signs of its own, so what ends as a file does has no parameters. */
    private static final Pattern FILE = Pattern.compile("(?is).*\\.(java|jar(#[^:]*)?)");

    private static final Pattern PARAMETER = Pattern.compile("\\s*([^\\s=:]+)\\s*=\\s*([^\\s=:]+)\\s*");

    public VariantName {
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    }

    public static VariantName parse(String typed) {
        String text = typed.strip();
        int colon = text.lastIndexOf(':');
        if (colon < 0 || FILE.matcher(text).matches()) {
            return new VariantName(text, Map.of());
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String each : text.substring(colon + 1).split(",", -1)) {
            Matcher parameter = PARAMETER.matcher(each);
            if (!parameter.matches()) {
                throw new BadInputException(text + ": write each parameter as KEY=VALUE, not '" + each + "'");
            }
            if (parameters.keySet().stream().anyMatch(parameter.group(1)::equalsIgnoreCase)) {
                throw new BadInputException(text + ": " + parameter.group(1) + " is given twice");
            }
            parameters.put(parameter.group(1), parameter.group(2));
        }
        return new VariantName(text.substring(0, colon).strip(), parameters);
    }

    /** Splits a list at its commas, but for those before a further parameter: {@code a:x=1,y=2,b} names two. */
    public static List<String> split(String list) {
        List<String> variants = new ArrayList<>();
        for (String item : list.split(",", -1)) {
            String part = item.strip();
            int last = variants.size() - 1;
            if (last >= 0
                    && PARAMETER.matcher(part).matches()
                    && !FILE.matcher(part).matches()
                    && !parse(variants.get(last)).parameters.isEmpty()) {
                variants.set(last, variants.get(last) + "," + part);
            } else {
                variants.add(part);
            }
        }
        return List.copyOf(variants);
    }

    /** The variants of an option that may be repeated. An empty place in a list names none. */
    public static List<String> split(List<String> lists) {
        return lists.stream()
                .flatMap(list -> split(list).stream())
                .filter(each -> !each.isEmpty())
                .toList();
    }

    public boolean isFile() {
        return FILE.matcher(source).matches();
    }

    public VariantName withSource(String other) {
        return new VariantName(other, parameters);
    }

    /** Sets one parameter, in place of any value that it has. */
    public VariantName with(String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        more.keySet().removeIf(key::equalsIgnoreCase);
        more.put(key, value);
        return new VariantName(source, more);
    }

    @Override
    public String toString() {
        return parameters.isEmpty()
                ? source
                : parameters.entrySet().stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                        .collect(Collectors.joining(",", source + ":", ""));
    }
}
