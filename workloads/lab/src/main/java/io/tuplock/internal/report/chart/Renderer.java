package io.tuplock.internal.report.chart;

import io.tuplock.internal.io.Resources;
import io.tuplock.internal.results.ResultsJson;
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
        context.evaluateString(into, Resources.text(Renderer.class, resource), resource, 1, null);
    }
}
