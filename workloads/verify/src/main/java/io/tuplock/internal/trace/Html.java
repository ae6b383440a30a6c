package io.tuplock.internal.trace;

/** Keeps users' text text in a web page. */
final class Html {
    private Html() {}

    /** Safe between tags and in a quoted attribute, of HTML or SVG. */
    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
