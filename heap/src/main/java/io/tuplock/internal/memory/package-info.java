/**
 * Internal. The engine's off-heap memory, under one limit, freed in one place.
 *
 * <p>Some readers take no latch, so a page that went back to the system could crash the JVM. {@code OffHeap} therefore
 * recycles pages, and frees them only when the database closes. {@code Slru} holds the logs that grow at one end and
 * are cut at the other, such as the commit log.
 */
@NullMarked
package io.tuplock.internal.memory;

import org.jspecify.annotations.NullMarked;
