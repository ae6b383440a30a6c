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

    /** Linux shares the cores among sessions, so all the threads together weigh as much as one backend. */
    ClientThread(Machine machine, int threads) {
        super(machine, Math.max(1, FULL_WEIGHT / threads));
        machine.settle(this);
        state = State.ASLEEP;
        account.setActivity(WaitEvent.CLIENT_READ.ordinal(), machine.now());
        account.setOpen(true, machine.now());
    }

    /** Returns what the waking costs the sender, beyond its round trip. */
    long receive(BackendTask backend) {
        results.add(backend);
        return machine.deliver(this);
    }

    @Override
    boolean act() {
        if (answering != null) {
            long waking = answering.sendRequest();
            answering = null;
            if (waking > 0) {
                machine.work(this, waking);
                return false;
            }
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
