package io.tuplock.internal.tester;

import io.tuplock.internal.spec.Spec.Entry;
import io.tuplock.internal.spec.Spec.Marker;
import io.tuplock.internal.spec.Spec.Permutation;
import io.tuplock.internal.spec.Spec.Step;
import io.tuplock.internal.tester.RunEndedException.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Sends the steps of one permutation, and decides when each is reported as waiting and as complete. */
final class PermutationRun {
    private final List<TestSession> sessions;
    private final Transcript out;
    /** The steps sent and not yet reported complete, oldest first. A session has at most one. */
    private final List<Sent> unfinished = new ArrayList<>();

    /** A step, and for each of its markers whether it still holds the report back. */
    private record Sent(Step step, List<BooleanSupplier> holds) {}

    PermutationRun(List<TestSession> sessions, Transcript out) {
        this.sessions = sessions;
        this.out = out;
    }

    void run(Permutation permutation) {
        for (Entry entry : permutation.entries()) {
            unfinishedOf(entry.step().session()).ifPresent(this::waitOut);
            launch(entry);
        }
        revisit(unfinished, true);
        if (!unfinished.isEmpty()) {
            throw new RunEndedException(Cause.SPEC, "failed to complete permutation due to mutually-blocking steps\n");
        }
    }

    private void launch(Entry entry) {
        Step step = entry.step();
        List<Sent> earlier = List.copyOf(unfinished);
        Sent sent = new Sent(step, entry.markers().stream().map(this::hold).toList());
        sessionOf(step).send(step);
        unfinished.add(sent);
        boolean waiting = entry.markers().contains(new Marker.Waiting()) || !isReportable(sent, false);
        out.print("step " + step.name() + ": " + step.sql() + (waiting ? " <waiting ...>\n" : "\n"));
        if (!waiting) {
            finish(sent);
        }
        revisit(earlier, false);
    }

    /** Frees a session for its next step. This is how a spec waits for a timeout or a deadlock check. */
    private void waitOut(Sent sent) {
        while (unfinished.contains(sent)) {
            List<Integer> before = progress();
            completeIfReportable(sent, true);
            revisit(unfinished, false);
            if (progress().equals(before) && !anyEndsInTime()) {
                String names =
                        unfinished.stream().map(other -> other.step().name()).collect(Collectors.joining(" "));
                String timedOut = sessionOf(sent.step()).timedOut(sent.step());
                throw new RunEndedException(Cause.SPEC, timedOut + "active steps are: " + names + "\n");
            }
        }
    }

    /** A marker holds the step, and what it names is blocked. Only a timeout can change that. */
    private boolean anyEndsInTime() {
        return unfinished.stream().anyMatch(sent -> sessionOf(sent.step()).endsInTime());
    }

    /** Reports those that have ended. A marker may hold an older step for a younger, so then it goes round again. */
    private void revisit(List<Sent> steps, boolean throughLockWaits) {
        List<Sent> waiting = new ArrayList<>(steps);
        List<Integer> before;
        do {
            before = progress();
            for (Sent sent : waiting) {
                completeIfReportable(sent, throughLockWaits);
            }
            waiting.retainAll(unfinished);
        } while (!progress().equals(before)
                && waiting.stream().anyMatch(sent -> !sent.holds().isEmpty()));
    }

    private void completeIfReportable(Sent sent, boolean throughLockWaits) {
        if (isReportable(sent, throughLockWaits)) {
            out.print("step " + sent.step().name() + ": <... completed>\n");
            finish(sent);
        }
    }

    private boolean isReportable(Sent sent, boolean throughLockWaits) {
        return sessionOf(sent.step()).await(sent.step(), throughLockWaits)
                && sent.holds().stream().noneMatch(BooleanSupplier::getAsBoolean);
    }

    private void finish(Sent sent) {
        sessionOf(sent.step()).printResults(sent.step());
        unfinished.remove(sent);
    }

    private BooleanSupplier hold(Marker marker) {
        if (marker instanceof Marker.After after) {
            return () -> unfinished.stream().anyMatch(sent -> sent.step().equals(after.other()));
        } else if (marker instanceof Marker.Notices notices) {
            TestSession sender = sessionOf(notices.other());
            long target = (long) sender.notices() + notices.count();
            return () -> sender.notices() < target;
        }
        return () -> false;
    }

    /** Changes whenever something happens that a marker may be waiting for. */
    private List<Integer> progress() {
        return List.of(
                unfinished.size(),
                sessions.stream().mapToInt(TestSession::notices).sum());
    }

    private Optional<Sent> unfinishedOf(int session) {
        return unfinished.stream()
                .filter(sent -> sent.step().session() == session)
                .findFirst();
    }

    private TestSession sessionOf(Step step) {
        return sessions.get(step.session());
    }
}
