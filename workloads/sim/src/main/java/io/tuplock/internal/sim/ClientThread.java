package io.tuplock.internal.sim;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One of pgbench's threads. It answers its connections' results in the order they came, and sleeps when it has none. */
final class ClientThread extends Task {
    private final Queue<BackendTask> results = new ArrayDeque<>();
    private @Nullable BackendTask answering;
    /** How many of the results its last poll found. */
    private int polled;

    int connections;

    ClientThread(Machine machine) {
        super(machine);
        state = State.ASLEEP;
        account.setActivity(WaitEvent.CLIENT_READ.ordinal(), machine.now());
        account.setOpen(true, machine.now());
    }

    void receive(BackendTask backend) {
        results.add(backend);
        machine.deliver(this);
    }

    @Override
    boolean act() {
        if (answering != null) {
            answering.sendRequest();
            answering = null;
        }
        if (results.isEmpty()) {
            machine.sleep(this, WaitEvent.CLIENT_READ, Proc.NO_DEADLINE);
        } else {
            long poll = polled > 0 ? 0 : (connections - 1) * machine.prices.clientPoll;
            polled = (polled > 0 ? polled : results.size()) - 1;
            answering = results.remove();
            machine.work(this, poll + machine.prices.clientRoundTrip);
        }
        return false;
    }
}
