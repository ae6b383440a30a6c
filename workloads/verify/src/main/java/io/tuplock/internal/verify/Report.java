package io.tuplock.internal.verify;

import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.scenario.StepError;
import java.util.List;
import java.util.Optional;

/**
 * What the search of one scenario came to.
 *
 * @param stage the strongest search that reached its end, or the one that found the fault
 * @param gaveWay whether a stronger one was cut off at the limit
 * @param leftPlans whether its statements have more combinations of plans than are searched
 * @param outcomes what clients saw, each different result once, in the order found
 * @param notUnderMaster those that the same search of {@code master} did not reach
 * @param aborts the schedules in which the variant aborted a transaction on purpose
 * @param usedKeyShare whether any session asked for a key-share lock, which all of PostgreSQL 18's bugs need
 * @param constantErrors those that every finished run had
 */
public record Report(
        Scenario scenario,
        Depth.Stage stage,
        boolean gaveWay,
        boolean leftPlans,
        long schedules,
        List<String> outcomes,
        List<String> notUnderMaster,
        long aborts,
        boolean usedKeyShare,
        boolean drewAtRandom,
        List<StepError> constantErrors,
        Optional<Finding> finding) {}
