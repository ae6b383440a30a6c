package io.tuplock.internal.sql.type;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tuplock.model.TuplockException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** jsonb, and json, which is checked and then kept as text. */
final class JsonCodec implements Codec {
    private static final int BINARY_VERSION = 1;

    /** Loads the parser only if there is JSON to read. */
    private static final class Parsers {
        static final JsonFactory FACTORY = new JsonFactory();
    }

    private final boolean decomposed;

    JsonCodec(boolean decomposed) {
        this.decomposed = decomposed;
    }

    @Override
    public Object parse(String text) {
        try (JsonParser parser = Parsers.FACTORY.createParser(text)) {
            Jsonb value = read(parser, parser.nextToken(), 0);
            if (parser.nextToken() != null) {
                throw invalid();
            }
            return decomposed ? value : text;
        } catch (IOException e) {
            throw invalid();
        }
    }

    private Jsonb read(JsonParser parser, @Nullable JsonToken token, int depth) throws IOException {
        if (depth > Jsonb.MAX_DEPTH) {
            throw Jsonb.tooDeep();
        }
        if (token == JsonToken.START_ARRAY) {
            List<Jsonb> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, parser.currentToken(), depth + 1));
            }
            return new Jsonb(items);
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, Jsonb> members = Jsonb.newObject();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                members.put(checked(parser.currentName()), read(parser, parser.nextToken(), depth + 1));
            }
            return new Jsonb(members);
        }
        if (token == null) {
            throw invalid();
        }
        return switch (token) {
            case VALUE_NULL -> Jsonb.NULL;
            case VALUE_TRUE, VALUE_FALSE -> new Jsonb(parser.getBooleanValue());
            case VALUE_STRING -> new Jsonb(checked(parser.getText()));
            default -> new Jsonb(SqlType.NUMERIC.parse(parser.getText()));
        };
    }

    /** An escape can spell what text cannot hold. */
    private String checked(String text) {
        if (decomposed && text.indexOf(0) >= 0) {
            throw new TuplockException("22P05", "unsupported Unicode escape sequence");
        }
        if (decomposed && text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw invalid();
        }
        return text;
    }

    private static TuplockException invalid() {
        return new TuplockException("22P02", "invalid input syntax for type json");
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        if (!(value instanceof Jsonb json)) {
            out.putText((String) value);
        } else if (json.content() instanceof String text) {
            out.putText('"' + escaped(text) + '"');
        } else if (json.content() instanceof BigDecimal number) {
            SqlType.NUMERIC.writeText(number, out);
        } else if (json.isArray() || json.isObject()) {
            out.putByte(json.isArray() ? '[' : '{');
            List<Jsonb> parts = json.parts();
            for (int i = 0; i < parts.size(); i++) {
                out.putText(i == 0 ? "" : json.isObject() && i % 2 == 1 ? ": " : ", ");
                writeText(parts.get(i), out);
            }
            out.putByte(json.isArray() ? ']' : '}');
        } else {
            out.putText(String.valueOf(json.content()));
        }
    }

    /** PostgreSQL writes the digits of an escape in lower case. */
    private static String escaped(String text) {
        StringBuilder escaped = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(text, escaped);
        for (int at = escaped.indexOf("\\"); at >= 0; at = escaped.indexOf("\\", at + 2)) {
            if (escaped.charAt(at + 1) == 'u') {
                escaped.setCharAt(at + 5, Character.toLowerCase(escaped.charAt(at + 5)));
            }
        }
        return escaped.toString();
    }

    @Override
    public Object receive(ByteBuffer in) {
        int version = decomposed ? in.get() : BINARY_VERSION;
        if (version != BINARY_VERSION) {
            throw TypeErrors.invalidBinary("unsupported jsonb version number " + version);
        }
        return parse((String) SqlType.TEXT.receive(in));
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        if (decomposed) {
            out.putByte(BINARY_VERSION);
        }
        writeText(value, out);
    }

    @Override
    public int compare(Object a, Object b) {
        if (!decomposed) {
            throw new TuplockException("42883", "could not identify an ordering operator for type json");
        }
        return ((Jsonb) a).compareTo((Jsonb) b);
    }

    @Override
    public int hash(Object value) {
        if (value instanceof Jsonb json && (json.isArray() || json.isObject())) {
            return json.parts().stream().map(this::hash).toList().hashCode();
        }
        Object content = value instanceof Jsonb json ? json.content() : value;
        return content instanceof BigDecimal number ? SqlType.NUMERIC.hash(number) : Objects.hashCode(content);
    }
}
