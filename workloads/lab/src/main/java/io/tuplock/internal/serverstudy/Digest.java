package io.tuplock.internal.serverstudy;

import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.workload.CheckFailedException;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** Sums up the bytes of the rows that a server sends. */
final class Digest implements Consumer<MessageReader> {
    private final CRC32C crc = new CRC32C();
    private long messages;
    private long bytes;

    /** The digest of some work, which must give exactly so many messages. */
    static String of(long expectedMessages, Consumer<Digest> work) {
        Digest digest = new Digest();
        work.accept(digest);
        if (digest.messages != expectedMessages) {
            throw new CheckFailedException("the server sent " + digest.messages + " rows, not " + expectedMessages);
        }
        return digest.bytes + " bytes with CRC " + Long.toHexString(digest.crc.getValue());
    }

    @Override
    public void accept(MessageReader message) {
        messages++;
        bytes += message.remaining();
        crc.update(message.getBytes(message.remaining()));
    }
}
