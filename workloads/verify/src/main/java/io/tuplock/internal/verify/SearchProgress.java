package io.tuplock.internal.verify;

/**
 * Where the search stands in the scenario that it is to report next.
 *
 * @param shareDone a rough guess, from 0 to 1, at how much of its present stage is done
 * @param othersLeft the scenarios that have not ended, besides this one
 */
public record SearchProgress(String scenario, long schedules, double shareDone, int othersLeft) {}
