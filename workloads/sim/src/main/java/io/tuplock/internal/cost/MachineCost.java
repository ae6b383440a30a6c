package io.tuplock.internal.cost;

import java.util.Locale;

/** What the modelled machine spends on its own account, beside the steps that the engine charges. */
public enum MachineCost {
    /** Taking and releasing a lightweight lock of any kind, with nobody in the way. */
    PAGE_LOCK,
    /** Joining a lightweight lock's queue, after which the lock is tried once more. */
    LATCH_QUEUE,
    CACHE_LINE_TRANSFER,
    /** Each further line that a core fetches in one sweep, since it asks for several at a time. */
    CACHE_LINE_OVERLAPPED,
    /** What a writer's commit pays for the lines that the model does not follow, if the last one was on another core. */
    SHARED_REST,
    /** What a waker spends on each sleeper. */
    WAKE_CALL,
    /** What the waker spends besides if it must interrupt another core, to end its idleness or to take it from its task. */
    INTERRUPT_IDLE_CORE,
    /** From deciding to sleep to being off the core. A wake that comes meanwhile saves the sleep. */
    SLEEP_CALL,
    /** Putting a task on a core. */
    CONTEXT_SWITCH,
    /** Added to the switch when that core was idle. */
    WAKE_IDLE_CORE,
    /** What a wait for a heavyweight lock adds to a hand-off, half on each side: it goes by signal, not semaphore. */
    WAKE_BY_SIGNAL,
    /** What a request's first such wait adds besides, half on each side: later ones find the code for it in the caches. */
    FIRST_SLEEP,
    /** How long a task keeps a core that others wait for. With 0 nobody is ever preempted. */
    TIME_SLICE,
    /** The most time that a task keeps of what it comes to be owed while it is asleep but still queued. */
    SLEEPER_CREDIT,
    /** For how long after it last ran a task is left in its core's queue, though another core is idle. */
    MIGRATION_COST,
    /** How much of a task's work, timed with warm caches, is slower after it has been off its core. */
    COLD_SPAN,
    /** How much longer all of that work takes once two other tasks have had the core meanwhile. */
    COLD_FIRST,
    /** How much longer again for each task, after the first. */
    COLD_PER_TASK,
    /** How much longer it takes on another core than the last. */
    COLD_MOVE,
    /** The most that those three add together. */
    COLD_LIMIT,
    /** Putting one record in the log's buffers, with its locks, when nobody is in the way. */
    WAL_INSERT,
    /** One flush of the log from start to end, however much it writes. {@code --flush-latency} sets it. */
    WAL_FLUSH,
    /** The part of that time for which the flush keeps a core, in its system calls. */
    WAL_WRITE,
    /** What a connection's first statement takes besides, under its snapshot: filling its caches, and its first plans. */
    FIRST_STATEMENT,
    /** The server's work to read one request and send its result, the waking of the client included. */
    SERVER_ROUND_TRIP,
    /** The client thread's work to read one result and send the next request, the waking of the backend included. */
    CLIENT_ROUND_TRIP,
    /** What each of its other connections adds when a client thread asks which of them have results. */
    CLIENT_POLL;

    /** The name in cost profiles. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
