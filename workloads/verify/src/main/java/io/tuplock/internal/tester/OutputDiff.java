package io.tuplock.internal.tester;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import java.util.List;

/** Shows how two outputs differ. */
public final class OutputDiff {
    private static final int CONTEXT_LINES = 3;
    /** Diffing is quadratic at worst, so it covers only this many lines from the first difference. */
    private static final int WINDOW_LINES = 2_000;

    private OutputDiff() {}

    /** A unified diff, which is empty if the two are equal. */
    public static String unified(String expectedName, String expected, String actualName, String actual) {
        List<String> before = List.of(expected.split("\n", -1));
        List<String> after = List.of(actual.split("\n", -1));
        int same = 0;
        while (same < Math.min(before.size(), after.size()) && before.get(same).equals(after.get(same))) {
            same++;
        }
        int end = same + WINDOW_LINES;
        Patch<String> patch = DiffUtils.diff(head(before, end), head(after, end));
        if (patch.getDeltas().isEmpty()) {
            return "";
        }
        List<String> diff =
                UnifiedDiffUtils.generateUnifiedDiff(expectedName, actualName, before, patch, CONTEXT_LINES);
        boolean cut = Math.max(before.size(), after.size()) > end;
        return String.join("\n", diff) + (cut ? "\n(not compared after line " + end + ")\n" : "\n");
    }

    private static List<String> head(List<String> lines, int count) {
        return lines.subList(0, Math.min(count, lines.size()));
    }
}
