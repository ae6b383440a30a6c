package io.tuplock.internal.lmgr;

import io.tuplock.variant.VariantRuntime;

/** One backend's {@link VariantRuntime}, with the means to say what a policy that is being called may do with it. */
public interface PolicyCalls extends VariantRuntime {
    /** Lets a policy use the runtime, but for its locks. Returns what {@link #leavePolicy} needs, since calls nest. */
    int enterPolicy(boolean underLatch);

    void leavePolicy(int entered);

    /** Throws unless this thread is inside a call of the variant. */
    void requireInCall();

    /** Throws unless it is inside a call, and holds no latch. */
    void requireNoLatch();

    /** Throws unless it is inside a call, and not inside {@link #shared}, whose latch is the last in the order. */
    void requireOutsideShared();

    /** For a policy that threw where nothing may fail, as in a commit. The backend's next statement fails instead. */
    void failLater(Throwable thrown);
}
