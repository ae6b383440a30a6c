package io.tuplock.internal.verify;

import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Scenario;

/** A fault, and all that it takes to see it again under the same variant. */
public record Finding(Scenario scenario, Schedule schedule, Fault fault) {}
