package io.tuplock.internal.threads;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.Proc;

/** Stands for a latch that PostgreSQL needs and tuplock does not. Only a model has a use for it. */
enum ElidedLatch implements Latch {
    INSTANCE;

    @Override
    public void acquireShared(Proc proc) {}

    @Override
    public void acquireExclusive(Proc proc) {}

    @Override
    public boolean tryAcquireExclusive(Proc proc) {
        return true;
    }

    @Override
    public void releaseShared(Proc proc) {}

    @Override
    public void releaseExclusive(Proc proc) {}
}
