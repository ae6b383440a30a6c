/**
 * Internal. Tables: their pages and indexes, scans, and the reclaiming of dead versions.
 *
 * <p>An update leaves the old version behind, pointing at the new one. If the new one is on the same page and no
 * indexed column changed, the update is HOT: no index hears of it, and readers reach it by walking from the chain's
 * root. That lets one page be cleaned alone. Pruning, which any scan may do in passing, frees the dead front of each
 * chain and turns the root into a redirect:
 *
 * <pre>
 * index -> 1: v1 -> 2: v2 -> 3: v3        becomes        index -> 1: redirect -> 3: v3        (2 is free)
 * </pre>
 *
 * <p>A root whose whole chain is dead stays as a dead line pointer, until vacuum has removed its index entries. Pruning
 * never waits for other pins to go, so a contended page is seldom pruned, and even a tiny table grows.
 */
@NullMarked
package io.tuplock.internal.table;

import org.jspecify.annotations.NullMarked;
