package io.tuplock.internal.trace;

import io.tuplock.model.Counters;
import java.util.List;

/**
 * One variant's run of a schedule.
 *
 * @param counters over the steps of all sessions, without setup and teardown
 * @param output what isolationtester would print
 */
record Recording(String variant, List<Event> events, Counters counters, String output) {}
