/**
 * Internal. Charts as SVG text.
 *
 * <p>Apache ECharts lays them out, run by Rhino, so drawing needs no browser, display or font, and the page that holds
 * them needs no script. A {@link io.tuplock.internal.report.chart.Chart} says what to show; {@code charts.js} says how.
 */
@NullMarked
package io.tuplock.internal.report.chart;

import org.jspecify.annotations.NullMarked;
