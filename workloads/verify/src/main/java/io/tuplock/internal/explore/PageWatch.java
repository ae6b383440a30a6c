package io.tuplock.internal.explore;

/** Tells whether a transition changed a page, by a number that differs when the page does. */
@FunctionalInterface
public interface PageWatch {
    long digest(boolean withHintBits);
}
