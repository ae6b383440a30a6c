package io.tuplock.internal.judge;

import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.lmgr.Standing;
import io.tuplock.model.Isolation;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.Variant;
import java.util.Arrays;
import java.util.Optional;

/** Whether the reference has a reason for an error. Those of constraints and expressions follow from the rows. */
final class ErrorReasons {
    private static final String ERROR_HELPERS = "io\\.tuplock\\.internal\\.error\\..*|io\\.tuplock\\.model\\..*";

    private ErrorReasons() {}

    /** What is missing for the error to be due, if anything. */
    static Optional<String> missingReason(Reference reference, SessionWitness session, TuplockException error) {
        String maker = makerOf(error);
        if (maker.startsWith("io.tuplock.internal.sql.")) {
            return Optional.empty();
        }
        Request request = session.request();
        boolean byVariant = isOf(session.backend.engine().variant(), maker);
        return switch (error.sqlState()) {
            case SqlState.SERIALIZATION_FAILURE ->
                unless(
                        request == null
                                ? maker.equals(ModifyTable.class.getName())
                                        && session.backend.block().isolation() == Isolation.REPEATABLE_READ
                                : reference.mayFailToSerialize(request),
                        "that needs a committed change to the row at REPEATABLE READ, or a move to another partition");
            case SqlState.DEADLOCK_DETECTED ->
                unless(session.deadlocked, "no cycle of sessions waited for one another's rows and locks");
            case SqlState.LOCK_NOT_AVAILABLE ->
                unless(
                        (!byVariant && session.backend.timeouts().lockNanos > 0)
                                || (request != null && request.by.policy() == WaitPolicy.NOWAIT && request.contended),
                        "that needs a lock_timeout, or NOWAIT and a rival for the row");
            case SqlState.TRIGGERED_DATA_CHANGE_VIOLATION ->
                unless(request != null && reference.isSelfModified(request), "it has not changed the row");
            default -> unless(!byVariant, "the variant raised it");
        };
    }

    /** Whether it may come from an expression or a constraint, and not from a conflict or an interrupt. */
    static boolean followsFromValues(TuplockException error) {
        return !error.sqlState().matches("40...|55P03|57...");
    }

    /** Whether a policy brought it about from a lock's queue, where there is always a rival. */
    static boolean comesFromQueue(TuplockException error) {
        return makerOf(error).equals(Standing.class.getName());
    }

    private static Optional<String> unless(boolean due, String missing) {
        return due ? Optional.empty() : Optional.of(missing);
    }

    private static String makerOf(TuplockException error) {
        return Arrays.stream(error.getStackTrace())
                .map(StackTraceElement::getClassName)
                .filter(name -> !name.matches(ERROR_HELPERS))
                .findFirst()
                .orElse("");
    }

    private static boolean isOf(Variant variant, String className) {
        if (variant instanceof ForwardingVariant forwarding && isOf(forwarding.base(), className)) {
            return true;
        }
        return !className.startsWith("io.tuplock.")
                || className.startsWith("io.tuplock.variant.")
                || className.startsWith(variant.getClass().getNestHost().getName());
    }
}
