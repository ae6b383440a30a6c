package io.tuplock.internal.server;

import io.tuplock.internal.testkit.Choices;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/**
 * Holds dialogues with a scratch PostgreSQL on a loopback port, whose tables t, c and child it replaces.
 *
 * <p>{@code PORT record FILE} prints the file with PostgreSQL's replies. {@code PORT compare FIRST_SEED COUNT} generates
 * dialogues, and prints those that tuplock answers differently.
 */
final class AskPostgres {
    private static final int MOST_SHOWN = 8;

    private AskPostgres() {}

    public static void main(String[] args) throws IOException {
        InetSocketAddress postgres = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
        if (args[1].equals("record")) {
            StringJoiner text = new StringJoiner("\n\n");
            for (String paragraph : DialogueFile.paragraphs(Files.readString(Path.of(args[2])))) {
                text.add(DialogueFile.answered(paragraph, postgres));
            }
            System.out.println(text);
            return;
        }
        long first = Long.parseLong(args[2]);
        int count = 0;
        int differences = 0;
        ServerOptions options = ServerOptions.embedded(System.err::println);
        try (Server tuplock = Server.start(options)) {
            for (; count < Integer.parseInt(args[3]) && differences < MOST_SHOWN; count++) {
                differences += differs(first + count, postgres, tuplock.address()) ? 1 : 0;
            }
        }
        System.out.println(count + " generated dialogues, of which " + differences + " differ");
        System.exit(differences == 0 ? 0 : 1);
    }

    /** A known difference: in a failed block PostgreSQL keeps the portal of a Bind or a ROLLBACK TO that has failed. */
    private static boolean isAboutABrokenPortal(String theirs, String ours) {
        return theirs.matches("(.* )?(I|E\\(55000\\)) .*") && ours.matches(".*E\\((34000|25P02)\\) Z\\(E\\).*");
    }

    private static boolean differs(long seed, InetSocketAddress postgres, InetSocketAddress tuplock)
            throws IOException {
        Dialogue dialogue = Dialogues.from(Choices.bytesOf(seed));
        List<String> theirs = dialogue.replies(postgres);
        List<String> ours = dialogue.replies(tuplock);
        StringBuilder story = new StringBuilder("# Seed " + seed + "\n");
        for (int i = 0; i < ours.size(); i++) {
            story.append(dialogue.requests().get(i))
                    .append("\n  => ")
                    .append(theirs.get(i))
                    .append('\n');
            if (!ours.get(i).equals(theirs.get(i))) {
                if (i > 0 && theirs.get(i - 1).contains("Z(E)") && isAboutABrokenPortal(theirs.get(i), ours.get(i))) {
                    return false;
                }
                System.out.println(story + "# tuplock: " + ours.get(i) + "\n");
                return true;
            }
        }
        return false;
    }
}
