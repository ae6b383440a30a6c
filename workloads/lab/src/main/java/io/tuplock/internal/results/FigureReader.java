package io.tuplock.internal.results;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import java.io.IOException;

/** Reads a figure that statistics can square twice and still have a number. No run gives any other. */
final class FigureReader extends StdScalarDeserializer<Double> {
    private static final long serialVersionUID = 1;
    private static final double LARGEST = 1e30;

    FigureReader() {
        super(Double.class);
    }

    @Override
    public Double deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        double figure = _parseDoublePrimitive(parser, context);
        if (!(Math.abs(figure) <= LARGEST)) {
            return context.reportInputMismatch(this, "%s is out of range", figure);
        }
        return Math.abs(figure) < 1 / LARGEST ? 0 : figure;
    }
}
