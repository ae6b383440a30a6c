package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.exec.AppendNode;
import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.exec.MergeAppend;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.RerunNode;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** UNION, INTERSECT or EXCEPT. Its branches give their rows in one place, so a condition on that suits each of them. */
public final class SetEntry extends RangeEntry {
    private final Query.SetOperator operator;
    private final boolean all;
    private final boolean hasExcept;
    private final boolean isMerged;
    private final List<SubqueryEntry> branches;
    private final FromRow row;
    private final List<Expr> columns;
    private double tuples = 1;

    /** PostgreSQL merges a UNION ALL into the query around it only if the {@code typesAgree} without a cast. */
    public SetEntry(
            Optimizer optimizer,
            Query.SetSource written,
            List<QueryBlock> branches,
            boolean typesAgree,
            FromRow row,
            List<Expr> columns,
            List<Expr> reads) {
        super(optimizer, List.of(row), reads);
        this.operator = written.operator();
        this.all = written.all();
        this.hasExcept = has(written, set -> set.operator() == Query.SetOperator.EXCEPT);
        this.isMerged = typesAgree && !has(written, set -> set.operator() != Query.SetOperator.UNION || !set.all());
        this.branches = branches.stream()
                .map(block -> SubqueryEntry.branch(optimizer, block, row, reads))
                .toList();
        this.row = row;
        this.columns = columns;
    }

    /** Whether it has such an operation anywhere, short of a branch with a LIMIT or another clause of its own. */
    private static boolean has(Query.SetSource set, Predicate<Query.SetSource> operation) {
        return operation.test(set)
                || set.operands().stream()
                        .anyMatch(operand -> operand instanceof Query.Select select
                                && select.ending().equals(Query.Ending.NONE)
                                && select.from().size() == 1
                                && select.from().get(0).source() instanceof Query.SetSource inner
                                && has(inner, operation));
    }

    /** PostgreSQL moves conditions into the branches, unless there is an EXCEPT among them. */
    @Override
    List<Path> paths(Request request) {
        boolean appends = operator == Query.SetOperator.UNION && all;
        List<Expr> inside = hasExcept ? List.of() : request.conditions();
        List<Expr> outside = hasExcept ? request.conditions() : List.of();
        Request each = new Request(
                inside, List.of(), appends ? request.wanted() : 0, appends ? request.uses() : columns::stream);
        List<Path> inputs = branches.stream()
                .map(branch -> optimizer.choose(branch.paths(each), each.wanted(), appends && optimizer.actsOnRows()))
                .toList();
        List<FromRow> dependsOn = Exprs.rowsOf(Stream.concat(reads.stream(), inside.stream())).stream()
                .filter(read -> read != row)
                .toList();
        Path whole = Path.append(
                inputs, () -> new AppendNode(inputs.stream().map(Path::build).toList(), row));
        Function<RowSource, NodeInput> input = source -> new NodeInput(source, new FromRows(List.of(row)), dependsOn);
        List<Path> paths;
        if (appends) {
            paths = new ArrayList<>(List.of(whole));
            for (List<OrderKey> order : request.orders()) {
                merged(each, order, inputs).ifPresent(paths::add);
            }
            if (isMerged) {
                paths.replaceAll(this::rerunInRecheck);
            }
        } else {
            SetOpPaths ways = new SetOpPaths(optimizer, columns, input);
            List<SetOpPaths.Input> compared = IntStream.range(0, inputs.size())
                    .mapToObj(i -> toCompare(branches.get(i), each, inputs.get(i)))
                    .toList();
            paths = operator == Query.SetOperator.UNION
                    ? ways.union(compared, whole)
                    : ways.compared(operator, all, compared, whole.footprint());
        }
        tuples = paths.get(0).rows();
        double perRow = isMerged ? 0 : SubqueryEntry.scanCost(optimizer, outside);
        return paths.stream().map(path -> filtered(path, outside, perRow)).toList();
    }

    private SetOpPaths.Input toCompare(SubqueryEntry branch, Request request, Path path) {
        PathCost sorted = path.cost().sorted(path.rows(), path.rows()).unless(optimizer.isOn("enable_sort"));
        PathCost inOrder = branch.costInOrder(request, GroupPaths.ascending(columns))
                .filter(cost -> cost.beats(sorted))
                .orElse(sorted);
        return new SetOpPaths.Input(path, inOrder, branch.groups());
    }

    private Path rerunInRecheck(Path path) {
        return path.under(
                path.cost(),
                source -> optimizer.state.write() == null
                        ? source
                        : new RerunNode(optimizer.state, source, row, isVolatile(), locksRows()));
    }

    /** The branches side by side, if any of them gives the order. The others are sorted. */
    private Optional<Path> merged(Request request, List<OrderKey> order, List<Path> unordered) {
        Rel branch = new Rel(0, 0, List.of(row), new Equivalences(), false);
        branch.reads(reads);
        branch.reads(request.conditions());
        List<Path> inputs = new ArrayList<>();
        boolean anyInOrder = false;
        for (int i = 0; i < branches.size(); i++) {
            Path plain = unordered.get(i);
            Optional<Path> ordered = new Equivalences().satisfies(plain.order(), order)
                    ? Optional.of(plain)
                    : branches.get(i).asBranchInOrder(request, order);
            anyInOrder |= ordered.isPresent();
            inputs.add(ordered.orElseGet(() -> BlockPlanner.sorted(optimizer, branch, plain, order, plain.rows())));
        }
        return anyInOrder
                ? Optional.of(Path.merge(
                        inputs,
                        order,
                        () -> MergeAppend.ofBranches(
                                optimizer.state,
                                row,
                                inputs.stream().map(Path::build).toList(),
                                order)))
                : Optional.empty();
    }

    @Override
    double tuples() {
        return tuples;
    }

    @Override
    boolean isUniqueIn(Set<Integer> given) {
        return !all && given.size() == columns.size();
    }

    @Override
    boolean isVolatile() {
        return branches.stream().anyMatch(RangeEntry::isVolatile);
    }

    @Override
    boolean locksRows() {
        return branches.stream().anyMatch(RangeEntry::locksRows);
    }
}
