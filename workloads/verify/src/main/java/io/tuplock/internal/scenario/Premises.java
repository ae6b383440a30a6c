package io.tuplock.internal.scenario;

import io.tuplock.internal.table.PostgresBug;
import java.util.Map;
import java.util.Set;

/**
 * What a run depends on, besides its sessions, its variant and its schedule.
 *
 * @param bugs those that the engine is to have
 * @param plans for a statement with several plans, which one runs in place of the likeliest, which is number 0
 */
public record Premises(Question question, Set<PostgresBug> bugs, Map<String, Integer> plans) {
    public static final Premises NONE = new Premises(Question.NONE, Set.of(), Map.of());

    public Premises with(Question other) {
        return new Premises(other, bugs, plans);
    }

    public Premises withBugs(Set<PostgresBug> others) {
        return new Premises(question, others, plans);
    }

    public Premises withPlans(Map<String, Integer> others) {
        return new Premises(question, bugs, others);
    }
}
