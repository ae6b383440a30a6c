package io.tuplock.internal.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.results.ResultsJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** Runs ECharts. Loading it takes a second or two, so it is loaded once, when the first chart is drawn. */
final class Renderer {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";

    private static @Nullable Scriptable scope;

    private Renderer() {}

    static synchronized String render(Chart chart) {
        try (Context context = Context.enter()) {
            // Compiling the library would take far longer than interpreting the little of it that runs.
            context.setInterpretedMode(true);
            if (scope == null) {
                Scriptable fresh = context.initSafeStandardObjects();
                load(context, fresh, "charts.js");
                load(context, fresh, ECHARTS);
                scope = fresh;
            }
            String json = ResultsJson.format(chart);
            Object[] arguments = {json, "chart" + Integer.toHexString(json.hashCode())};
            return Context.toString(ScriptableObject.callMethod(context, scope, "render", arguments));
        }
    }

    private static void load(Context context, Scriptable into, String resource) {
        try (InputStream in = Objects.requireNonNull(Renderer.class.getResourceAsStream(resource), resource);
                Reader reader = new InputStreamReader(in, UTF_8)) {
            context.evaluateReader(into, reader, resource, 1, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
