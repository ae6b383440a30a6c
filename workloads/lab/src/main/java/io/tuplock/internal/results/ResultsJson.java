package io.tuplock.internal.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.memory.JavaMemory;
import io.tuplock.model.Counter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Results as JSON. A reader ignores fields that it does not know, so adding one needs no new format version. */
public final class ResultsJson {
    /** An eighth of the heap, so that a larger heap opens whatever the longest comparison wrote. */
    public static final int MAX_MEBIBYTES =
            (int) Math.max(64, Math.min(1536, Runtime.getRuntime().maxMemory() >> 23));

    private static final JsonMapper MAPPER = mapper();
    private static final DefaultPrettyPrinter LAYOUT = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(new DefaultIndenter(" ", "\n"));

    private ResultsJson() {}

    /** The text of {@link Results}, or of any other record, with a last newline. */
    public static String format(Record value) {
        try {
            return MAPPER.writer(LAYOUT).writeValueAsString(value) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Results read(Path file) {
        // A report keeps all the files that it reads.
        if (JavaMemory.isNearlyFull()) {
            throw new BadInputException(file + ": the results up to here fill " + JavaMemory.describe());
        }
        return parse(file.toString(), TextFiles.read(file, MAX_MEBIBYTES));
    }

    public static Results parse(String name, String text) {
        Results results = parse(name, text, Results.class, Results.FORMAT_VERSION);
        results.results().forEach(result -> check(name, result));
        return results;
    }

    private static void check(String name, Result result) {
        if (result.runs().isEmpty()) {
            throw new BadInputException(name + ": holds a result without runs");
        }
        if (result.runs().stream().anyMatch(run -> run.tps() < 0)
                || Arrays.stream(Counter.values()).anyMatch(counter -> result.count(counter) < 0)) {
            throw new BadInputException(name + ": " + result.variant() + " has a negative tps or counter");
        }
    }

    /** Reads any record that has a {@code formatVersion}, and refuses one newer than {@code newestVersion}. */
    public static <T extends Record> T parse(String name, String text, Class<T> type, int newestVersion) {
        try {
            int version = formatVersion(text);
            if (version < 1) {
                throw new BadInputException(name + ": is not a file of tuplock's: it has no formatVersion");
            }
            if (version > newestVersion) {
                throw new BadInputException(name + ": has format version " + version + ", and this tuplock reads up to "
                        + newestVersion + ": use a newer tuplock");
            }
            return MAPPER.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw describe(name, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Or 0. It also finds any mistake of syntax, without the memory that a tree of the text would take. */
    private static int formatVersion(String text) throws IOException {
        int version = 0;
        try (JsonParser parser = MAPPER.createParser(text)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                if (parser.nextToken().isNumeric() && field.equals("formatVersion")) {
                    version = parser.getIntValue();
                }
                parser.skipChildren();
            }
        }
        return version;
    }

    private static BadInputException describe(String name, JsonProcessingException mistake) {
        if (mistake instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            String path = mapping.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                    .collect(Collectors.joining());
            return new BadInputException(
                    name + ": " + path.substring(1) + " is missing or has the wrong form", mistake);
        }
        if (mistake instanceof StreamConstraintsException) {
            return new BadInputException(name + ": has a value that is too long, or nested too deeply", mistake);
        }
        String cause = String.valueOf(mistake.getOriginalMessage());
        String problem = cause.startsWith("Duplicate ") ? "has a field twice" : "is not valid JSON, or is cut short";
        JsonLocation at = mistake.getLocation();
        return at == null
                ? new BadInputException(name + ": is not valid JSON", mistake)
                : BadInputException.at(name, at.getLineNr(), at.getColumnNr(), problem);
    }

    private static JsonMapper mapper() {
        JsonMapper mapper = JsonMapper.builder()
                .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, null))
                .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
                // The JDK's own way of printing a double differs between releases.
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .addModule(new SimpleModule()
                        .addDeserializer(double.class, new FigureReader())
                        .addDeserializer(Double.class, new FigureReader()))
                .build();
        mapper.setAnnotationIntrospector(new NullableComponents());
        return mapper;
    }
}
