package io.tuplock.internal.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.report.HtmlReport;
import io.tuplock.internal.report.TextReport;
import io.tuplock.internal.report.findings.Findings;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsCsv;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.sweep.Sweep;
import io.tuplock.internal.sweep.SweepPoint;
import io.tuplock.internal.text.Document;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Results or a sweep's manifest: read, and reported in every form.
 *
 * <p>Changed bytes seldom leave JSON whole. So an input that does not begin with a brace is a list of edits to one of
 * the samples: the sample's number, then for each edit a walk from the root and what to put where it ends.
 */
final class ResultsTarget implements Target {
    private static final JsonMapper JSON = new JsonMapper();
    private static final List<String> VALUES = List.of(("0 -1 1 2 0.5 1e-320 1e308 -1e308 1e999 2147483647"
                    + " 9223372036854775807 \"NaN\" \"\" \"x\" \"threads\" \"master\" \"=<%s|\\n\" true false null [] {}")
            .split(" ", -1));

    /** Charts are drawn by interpreted JavaScript, which takes as long as a thousand other inputs. */
    private static final int CHARTS_ONE_IN = 512;

    private final List<String> samples = Seeds.files("**/formats/**.json");

    @Override
    public List<byte[]> seeds() {
        // Without blanks, more of them fit the fuzzer's longest input.
        List<byte[]> seeds = new ArrayList<>(Seeds.of(samples.stream().map(text -> text.replaceAll("\n *", ""))));
        for (int i = 0; i < samples.size(); i++) {
            seeds.add(new byte[] {(byte) i, 4, 0, 4, 1, 9, 1});
        }
        return seeds;
    }

    @Override
    public void accept(byte[] input) throws IOException {
        String text = input.length == 0 || input[0] == '{' ? TextFiles.decode(FILE, input) : edited(input);
        if (text.contains("\"axes\"")) {
            Sweep sweep = ResultsJson.parse(FILE, text, Sweep.class, Sweep.FORMAT_VERSION)
                    .checked();
            sweep.command();
            sweep.points().forEach(SweepPoint::label);
            return;
        }
        Results results = ResultsJson.parse(FILE, text);
        Expect.readBack(results, () -> ResultsJson.parse(FILE, ResultsJson.format(results)));
        Findings findings = Findings.of(results);
        ResultsCsv.format(findings.merged().results());
        TextReport.write(findings, Document.plain());
        TextReport.write(findings, Document.markdown());
        for (Results.Group group : results.groups()) {
            group.contenders().forEach(other -> group.baseline().against(other, 1, results.tolerancePercent()));
        }
        if (Arrays.hashCode(input) % CHARTS_ONE_IN == 0) {
            HtmlReport.of(findings, null);
        }
    }

    private String edited(byte[] input) throws IOException {
        ByteBuffer edits = ByteBuffer.wrap(input);
        JsonNode root = JSON.readTree(samples.get(next(edits, samples.size())));
        for (int count = 0; count < 8 && edits.hasRemaining(); count++) {
            edit(root, edits);
        }
        return root.toString();
    }

    private static void edit(JsonNode parent, ByteBuffer edits) throws IOException {
        if (parent.isEmpty()) {
            return;
        }
        int index = next(edits, parent.size());
        JsonNode child;
        Consumer<JsonNode> replace;
        Runnable remove;
        if (parent instanceof ArrayNode array) {
            child = array.get(index);
            replace = value -> array.set(index, value);
            remove = () -> array.remove(index);
        } else {
            ObjectNode object = (ObjectNode) parent;
            String name = List.copyOf(object.properties()).get(index).getKey();
            child = object.get(name);
            replace = value -> object.set(name, value);
            remove = () -> object.remove(name);
        }
        int choice = next(edits, 256);
        if (!child.isEmpty() && choice < 192) {
            edit(child, edits);
        } else if (choice % 8 == 7) {
            remove.run();
        } else if (choice % 8 == 6 && parent instanceof ArrayNode array) {
            array.add(child.<JsonNode>deepCopy());
        } else {
            replace.accept(JSON.readTree(VALUES.get(next(edits, VALUES.size()))));
        }
    }

    private static int next(ByteBuffer edits, int bound) {
        return edits.hasRemaining() ? Byte.toUnsignedInt(edits.get()) % bound : 0;
    }
}
