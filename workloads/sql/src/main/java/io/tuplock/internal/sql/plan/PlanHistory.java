package io.tuplock.internal.sql.plan;

/** What a statement's plans have cost, which decides whether the next is made for its values. Mirrors choose_custom_plan. */
final class PlanHistory {
    private static final int TRIALS = 5;

    private long customPlans;
    private double customCosts;

    /** Until there is a generic plan it counts as free, so that one is made after the trials. */
    private double genericCost;

    boolean favorsCustomPlan() {
        return customPlans < TRIALS || genericCost >= customCosts / customPlans;
    }

    void addCustom(double costWithPlanning) {
        customPlans++;
        customCosts += costWithPlanning;
    }

    void setGeneric(double cost) {
        genericCost = cost;
    }
}
