package io.tuplock.internal.compare;

import io.tuplock.internal.results.Run;
import java.util.List;

/**
 * A measured arm whose run can be cut into short turns, and dealt in among its rivals'. All then meet the same changes
 * in the machine's speed.
 */
public interface TurnTaker extends Arm {
    /** A run for each of these arms, which are of this one's kind, and of which it is the first. */
    List<Run> runInTurns(List<Arm> arms, int round) throws InterruptedException;
}
