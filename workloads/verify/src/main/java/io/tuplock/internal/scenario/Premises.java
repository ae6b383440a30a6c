package io.tuplock.internal.scenario;

import io.tuplock.internal.table.PostgresBug;
import java.util.Map;
import java.util.Set;

/**
 * What a run depends on, besides its sessions, its variant and its schedule.
 *
 * @param bugs those that the engine is to have
 * @param plans for a statement with several plans, which one runs in place of the likeliest, which is number 0
 * @param seed of the random numbers that the variant and the SQL draw
 */
public record Premises(Question question, Set<PostgresBug> bugs, Map<String, Integer> plans, long seed) {
    public static final Premises NONE = new Premises(Question.NONE, Set.of(), Map.of(), 1);

    public Premises with(Question other) {
        return new Premises(other, bugs, plans, seed);
    }

    public Premises withBugs(Set<PostgresBug> others) {
        return new Premises(question, others, plans, seed);
    }

    public Premises withPlans(Map<String, Integer> others) {
        return new Premises(question, bugs, others, seed);
    }

    public Premises withSeed(long other) {
        return new Premises(question, bugs, plans, other);
    }
}
