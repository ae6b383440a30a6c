package io.tuplock.lab.jcstress;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tells a sample in which the two actors overlapped in time from one in which they took turns, and so tested no race. Its
 * accesses are opaque, so it adds no order between the actors that could hide a fault.
 */
public final class Meeting {
    /** A regular expression for the start of any outcome. */
    public static final String ANY = "(met|apart), ";

    private static final String MET = "met, ";
    private static final String APART = "apart, ";

    private final AtomicBoolean firstInside = new AtomicBoolean();
    private final AtomicBoolean secondInside = new AtomicBoolean();
    private boolean met;

    static boolean happenedIn(String outcome) {
        return outcome.startsWith(MET);
    }

    /** Runs the first actor's part. */
    public void asFirst(Runnable actor) {
        run(actor, firstInside, secondInside);
    }

    /** Runs the second actor's part. */
    public void asSecond(Runnable actor) {
        run(actor, secondInside, firstInside);
    }

    /** For the arbiter: puts {@code met, } or {@code apart, } before an outcome. */
    public String word(String outcome) {
        return (met ? MET : APART) + outcome;
    }

    private void run(Runnable actor, AtomicBoolean me, AtomicBoolean other) {
        me.setOpaque(true);
        boolean sawOther = other.getOpaque();
        actor.run();
        if (sawOther || other.getOpaque()) {
            met = true;
        }
        me.setOpaque(false);
    }
}
