package io.tuplock.internal.trace;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.model.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One schedule under two variants, aligned. */
public final class Trace {
    final String title;
    final List<String> sessions;
    final String permutation;
    final Recording first;
    final Recording second;
    final List<Row> rows = new ArrayList<>();

    /** An event of both variants, or of only one. */
    public record Row(@Nullable Event first, @Nullable Event second) {
        public Event event() {
            return first != null ? first : Objects.requireNonNull(second);
        }

        public boolean isShared() {
            return first != null && second != null;
        }
    }

    /** A counter on which the variants differ. */
    public record Difference(String counter, long first, long second) {}

    private Trace(String title, Spec spec, Recording first, Recording second) {
        this.title = title;
        this.sessions = spec.sessions().stream().map(Spec.Session::name).toList();
        this.permutation = spec.permutations().get(0).names();
        this.first = first;
        this.second = second;
        align(first.events(), second.events());
    }

    /** Runs one permutation under each variant. */
    public static Trace of(
            String title,
            Spec spec,
            Spec.Permutation schedule,
            TuplockServer.Options first,
            TuplockServer.Options second) {
        Spec one = spec.withPermutations(List.of(schedule));
        return new Trace(title, one, EventRecorder.record(one, first), EventRecorder.record(one, second));
    }

    public String text() {
        return new TraceText(this).render();
    }

    public String title() {
        return title;
    }

    public List<String> sessions() {
        return sessions;
    }

    public String permutation() {
        return permutation;
    }

    public List<String> variants() {
        return List.of(first.variant(), second.variant());
    }

    public List<Row> rows() {
        return rows;
    }

    private void align(List<Event> left, List<Event> right) {
        Consumer<Event> both = event -> rows.add(new Row(event, event));
        int done = 0;
        for (AbstractDelta<Event> delta :
                DiffUtils.diff(left, right, new MyersDiffWithLinearSpace<>()).getDeltas()) {
            left.subList(done, delta.getSource().getPosition()).forEach(both);
            delta.getSource().getLines().forEach(event -> rows.add(new Row(event, null)));
            delta.getTarget().getLines().forEach(event -> rows.add(new Row(null, event)));
            done = delta.getSource().getPosition() + delta.getSource().size();
        }
        left.subList(done, left.size()).forEach(both);
    }

    public List<Difference> differences() {
        return Arrays.stream(Counter.values())
                .map(counter -> new Difference(
                        counter.label(),
                        first.counters().get(counter),
                        second.counters().get(counter)))
                .filter(difference -> difference.first() != difference.second())
                .toList();
    }

    /** Such as "combined saves 1 heap_lock_tuple and 2 buffer_lock_exclusive. Clients see the same under both." */
    public String summary() {
        List<String> saved = new ArrayList<>();
        List<String> added = new ArrayList<>();
        for (Difference difference : differences()) {
            long change = difference.second() - difference.first();
            (change < 0 ? saved : added).add(Math.abs(change) + " " + difference.counter());
        }
        List<String> clauses = new ArrayList<>();
        if (!saved.isEmpty()) {
            clauses.add("saves " + list(saved));
        }
        if (!added.isEmpty()) {
            clauses.add("adds " + list(added));
        }
        String work = clauses.isEmpty()
                ? "The counters are equal."
                : "Against " + first.variant() + ", " + second.variant() + " " + String.join(", and ", clauses) + ".";
        boolean sameOutput = first.output().equals(second.output());
        return work + (sameOutput ? " Clients see the same under both." : " CLIENTS SEE DIFFERENT RESULTS.");
    }

    private static String list(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }
}
