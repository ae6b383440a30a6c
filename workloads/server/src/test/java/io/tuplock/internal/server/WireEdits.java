package io.tuplock.internal.server;

import io.tuplock.internal.testkit.Choices;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Changes the insides and the order of messages, but keeps their lengths true, so that the server reads them all. */
final class WireEdits {
    private static final List<List<byte[]>> CONVERSATIONS = WireSeeds.all().stream()
            .filter(seed -> !WireSeeds.isStartup(seed))
            .map(WireSeeds::messagesOf)
            .toList();

    /** The others differ only in their values, and would crowd these out. */
    private static final List<List<byte[]>> UNLIKE =
            CONVERSATIONS.stream().filter(messages -> messages.get(0)[0] == 'Q').toList();

    private static final List<Integer> EDGES =
            List.of(0, 1, -1, -2, 4, 0x7FFF, 0x8000, 0xFFFF, Integer.MAX_VALUE, Integer.MIN_VALUE);

    private WireEdits() {}

    static byte[] from(byte[] bytes) {
        Choices choose = new Choices(bytes);
        List<byte[]> messages = new ArrayList<>(conversation(choose));
        for (int edits = 1 + choose.below(3); edits > 0; edits--) {
            int at = choose.below(messages.size());
            switch (choose.below(6)) {
                case 0 -> messages.add(at, choose.among(conversation(choose)));
                case 1 -> messages.add(choose.below(messages.size()), messages.remove(at));
                default -> messages.set(at, edited(messages.get(at), choose));
            }
        }
        return WireSeeds.framed(messages);
    }

    private static List<byte[]> conversation(Choices choose) {
        return choose.among(choose.oneIn(3) ? UNLIKE : CONVERSATIONS);
    }

    /** Replaces up to four bytes, anywhere after the type. */
    private static byte[] edited(byte[] message, Choices choose) {
        byte[] put = switch (choose.below(4)) {
            case 0, 1 -> new byte[] {(byte) choose.below(256)};
            case 2 ->
                ByteBuffer.allocate(Integer.BYTES).putInt(choose.among(EDGES)).array();
            default -> new byte[0];
        };
        int from = 1 + choose.below(Math.min(256, message.length));
        int to = Math.min(message.length, from + (choose.oneIn(4) ? choose.below(5) : put.length));
        return ByteBuffer.allocate(message.length - (to - from) + put.length)
                .put(message, 0, from)
                .put(put)
                .put(message, to, message.length - to)
                .array();
    }
}
