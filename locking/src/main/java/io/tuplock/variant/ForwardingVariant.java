package io.tuplock.variant;

import io.tuplock.model.TmResult;

/**
 * A variant that does what another does, but for the methods that it overrides. The base's methods call one another,
 * and not the overrides. So one that overrides {@link #followChain} must also override its callers, {@link
 * #lockLastVersion} and {@link #onConflict}, and one that overrides {@code lockLastVersion} must also override {@code
 * onConflict}. A database refuses any other.
 */
public interface ForwardingVariant extends Variant {
    /** The variant that gets the calls. It must be the same object each time. */
    Variant base();

    @Override
    default String name() {
        return base().name();
    }

    @Override
    default String description() {
        return base().description();
    }

    @Override
    default boolean changesQueueOrder() {
        return base().changesQueueOrder();
    }

    @Override
    default boolean abortsTransactions() {
        return base().abortsTransactions();
    }

    @Override
    default Policies policies(Parameters given) {
        return base().policies(given);
    }

    @Override
    default void beforeWrite(RowChange row) {
        base().beforeWrite(row);
    }

    @Override
    default TmResult onConflict(RowChange row) {
        return base().onConflict(row);
    }

    @Override
    default TmResult lockLastVersion(VersionCursor cursor) {
        return base().lockLastVersion(cursor);
    }

    @Override
    default TmResult followChain(VersionCursor cursor) {
        return base().followChain(cursor);
    }

    @Override
    default boolean recheck(RowChange row) {
        return base().recheck(row);
    }

    @Override
    default void loadOldVersion(RowChange row) {
        base().loadOldVersion(row);
    }

    @Override
    default void takeTurn(RowQueue queue) {
        base().takeTurn(queue);
    }

    @Override
    default void afterRow(RowChange row) {
        base().afterRow(row);
    }

    @Override
    default void afterError(VariantRuntime runtime) {
        base().afterError(runtime);
    }
}
