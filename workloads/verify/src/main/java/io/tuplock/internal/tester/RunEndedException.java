package io.tuplock.internal.tester;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The spec cannot go on: a setup block failed, or steps wait for ever. The message is isolationtester's. */
public final class RunEndedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Reply.@Nullable Failure failure;

    RunEndedException(String message, Reply.@Nullable Failure failure) {
        super(message);
        this.failure = failure;
    }

    /** The error of the setup block, if that was the cause. */
    public Optional<Reply.Failure> failure() {
        return Optional.ofNullable(failure);
    }
}
