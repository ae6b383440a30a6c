package io.tuplock.internal.runtime;

/** Decides who runs next and what time it is. One runtime serves one engine. */
public interface EngineRuntime {
    /**
     * Makes the handle through which one backend waits and is charged.
     *
     * <p>A proc that was never {@linkplain #start started} runs on its caller's thread, as set-up and final checks do.
     * A deterministic runtime allows that only while no started proc runs, and charges it nothing.
     */
    Proc newProc(String name);

    /** Makes a lightweight lock. The id tells latches of one kind apart, and is the same in every run. */
    Latch newLatch(LatchKind kind, long id);

    /** Makes the handle for some shared state that no latch guards. */
    SharedState newSharedState(SharedState.Kind kind, long id);

    /** Makes the count of pins of the page that has this content lock and this id. */
    default Pinners newPinners(Latch contentLock, long id) {
        return new AnnouncedPinners(newSharedState(SharedState.Kind.PIN_COUNT, id));
    }

    /** The device of this runtime's one log. */
    default LogDevice logDevice() {
        return LogDevice.INSTANT;
    }

    /** Runs {@code body} as {@code proc}, beside the other started procs. It need not begin before {@link #join}. */
    void start(Proc proc, Runnable body);

    /** Returns when every started body has, and rethrows the first failure of any. */
    void join();
}
