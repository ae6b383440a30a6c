package io.tuplock.internal.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** Dialogues in a text: a blank line ends each, a comment begins with #, and an arrow gives the replies to the line before. */
final class DialogueFile {
    private static final String ARROW = "  => ";

    private DialogueFile() {}

    static List<String> paragraphs(String text) {
        return List.of(text.strip().split("\n\n", -1));
    }

    /** The paragraph, with the replies that this server gives. */
    static String answered(String paragraph, InetSocketAddress server) throws IOException {
        List<String> lines =
                paragraph.lines().filter(line -> !line.startsWith(ARROW)).toList();
        List<String> requests =
                lines.stream().filter(line -> !line.startsWith("#")).toList();
        List<String> replies = new ArrayList<>(new Dialogue(requests).replies(server));
        return String.join(
                "\n",
                lines.stream()
                        .map(line -> line.startsWith("#") ? line : line + "\n" + ARROW + replies.remove(0))
                        .toList());
    }
}
