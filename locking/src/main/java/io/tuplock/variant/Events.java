package io.tuplock.variant;

/**
 * Hears of a backend's transactions and updates, on that backend. No method may use the runtime's locks. Later releases
 * may add methods, each with a default.
 */
public interface Events {
    /** Hears nothing. */
    Events NONE = new Events() {};

    /** A transaction has begun, and has yet to take a snapshot or a lock. */
    default void began(VariantRuntime runtime) {}

    /** A heap_update has stored its version. Its page is still locked, so this must be short. */
    default void updated(VariantRuntime runtime) {}

    /** The transaction has committed, and its locks have been released. */
    default void committed(VariantRuntime runtime) {}

    /** The transaction has been rolled back, and its locks have been released. A savepoint's rollback is not told. */
    default void aborted(VariantRuntime runtime) {}
}
