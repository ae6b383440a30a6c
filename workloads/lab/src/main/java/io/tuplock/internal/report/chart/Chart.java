package io.tuplock.internal.report.chart;

import java.util.List;

/**
 * What a chart shows.
 *
 * @param labels the names of the places 0, 1, 2, ... along the axis of marks; empty if that axis is a plain number
 * @param tolerance half the width of a grey band around zero; 0 for none
 */
public record Chart(
        Kind kind,
        String title,
        String subtitle,
        String placeAxis,
        String valueAxis,
        List<String> labels,
        List<Series> series,
        double tolerance) {

    public enum Kind {
        /** Lines, on a scale that begins at zero. */
        CURVES,
        /** Lines on a logarithmic scale. */
        LOG_CURVES,
        /** Lines of changes in percent. */
        CHANGE_CURVES,
        /** One change in percent on each row. */
        INTERVALS,
        /** One bar on each row, made of every series. */
        STACKS
    }

    /** Series with the same {@code colour}, counted from 0, look alike in every chart. */
    public record Series(String name, int colour, List<Mark> marks) {}

    /** A value and its interval. It has none if its ends are equal. */
    public record Mark(double place, double value, double low, double high) {
        public static Mark at(double place, double value) {
            return new Mark(place, value, value, value);
        }
    }

    /** A whole {@code <svg>} element, in which all text stays text. */
    public String svg() {
        return Renderer.render(this);
    }
}
