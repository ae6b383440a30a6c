package io.tuplock.internal.serverstudy;

import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.WireClient;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Has a whole table sent, again and again, and discards it. */
record Scan(int rows, int messages, Consumer<Consumer<MessageReader>> send) implements Study.Driver {
    @Override
    public int call(RandomGenerator random) {
        send.accept(WireClient.DISCARD);
        return rows;
    }

    @Override
    public String output() {
        return Digest.of(messages, send::accept);
    }
}
