import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.verify.HangException;
import io.tuplock.internal.verify.SearchRequest;
import io.tuplock.internal.verify.SearchResult;
import io.tuplock.variant.Commit;
import io.tuplock.variant.Granting;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import io.tuplock.variant.Waiting;
import io.tuplock.variant.Waking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.pitest.boot.HotSwapAgent;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classinfo.ClassName;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.GregorMutater;
import org.pitest.mutationtest.engine.gregor.config.Mutator;

/** Swaps each of PIT's mutants of the variants into this JVM, and searches it. See .ci/variant-survivors.md. */
public final class VariantMutants {
    private static final List<Class<?>> DEFAULTS = List.of(
            Variant.class, Waiting.class, Granting.class, Waking.class, Pruning.class, Placement.class, Commit.class);
    private static final Set<String> LABELS = Set.of("name", "description");
    private static final Pattern MUTANT = Pattern.compile("`([A-Z][\\w$]*\\.\\w+#\\d+)`");
    private static final int QUICK_PROGRAMS = 40;

    private record Mutant(String name, Class<?> type, MutationDetails change, Supplier<Variant> variant) {}

    private static final ClassByteArraySource CLASSES = ClassloaderByteArraySource.fromContext();
    private static final Mutater MUTATER =
            new GregorMutater(CLASSES, method -> !LABELS.contains(method.getName()), Mutator.newDefaults());

    /** The arguments are the list of survivors, {@code quick} or {@code full}, and a pattern for the mutants' names. */
    public static void main(String[] args) throws IOException {
        Pattern wanted = Pattern.compile(args[2]);
        Set<String> listed = MUTANT.matcher(Files.readString(Path.of(args[0])))
                .results()
                .map(match -> match.group(1))
                .filter(wanted.asPredicate())
                .collect(Collectors.toSet());
        List<Mutant> mutants =
                mutants().stream().filter(each -> wanted.matcher(each.name).find()).toList();
        Set<String> survivors = new TreeSet<>();
        for (Mutant mutant : mutants) {
            Optional<String> fault = fault(mutant, args[1].equals("full") || !listed.contains(mutant.name));
            if (fault.isEmpty()) {
                survivors.add(mutant.name);
            }
            System.out.printf(
                    "%-34s %-36s line %d: %s%n",
                    mutant.name,
                    fault.orElse("SURVIVED"),
                    mutant.change.getLineNumber(),
                    mutant.change.getDescription().replaceAll("(\\w+/)+", ""));
        }
        System.out.printf(
                "%d mutants: %d killed, %d survived%n", mutants.size(), mutants.size() - survivors.size(), survivors.size());
        survivors.stream().filter(name -> !listed.contains(name)).forEach(name -> System.out.println("not listed: " + name));
        listed.stream().filter(name -> !survivors.contains(name)).forEach(name -> System.out.println("no survivor: " + name));
        System.exit(!mutants.isEmpty() && survivors.equals(listed) ? 0 : 1);
    }

    /** A class is tried under the first variant that is made of it. */
    private static List<Mutant> mutants() {
        Map<Class<?>, Supplier<Variant>> types = new LinkedHashMap<>();
        DEFAULTS.forEach(type -> types.put(type, Variants.factory("master")));
        for (String name : Variants.builtIn()) {
            Supplier<Variant> variant = Variants.factory(name);
            for (Class<?> type : variant.get().getClass().getNestMembers()) {
                if (!type.isRecord()) {
                    types.put(type, variant);
                }
            }
        }
        List<Mutant> mutants = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        types.forEach((type, variant) -> {
            for (MutationDetails change : MUTATER.findMutations(ClassName.fromClass(type))) {
                String method = type.getName().replaceAll(".*\\.", "") + "."
                        + change.getMethod().replaceAll("lambda\\$(\\w+)\\$\\d+", "$1").replaceAll("[<>]", "");
                mutants.add(new Mutant(method + "#" + counts.merge(method, 1, Integer::sum), type, change, variant));
            }
        });
        return mutants;
    }

    private static Optional<String> fault(Mutant mutant, boolean inFull) {
        swap(mutant.type, MUTATER.getMutation(mutant.change.getId()).getBytes());
        try {
            return faultOf(quick(mutant.variant)).or(() -> inFull ? faultOf(SearchRequest.of(mutant.variant)) : Optional.empty());
        } finally {
            swap(mutant.type, CLASSES.getBytes(mutant.type.getName()).orElseThrow());
        }
    }

    /** A part of the default search: its complete searches of two sessions, and a few generated programs. */
    private static SearchRequest quick(Supplier<Variant> variant) {
        return SearchRequest.of(variant)
                .scenarios(BuiltInScenarios.all().stream()
                        .filter(scenario -> scenario.sessions() <= 2)
                        .toList())
                .randomSchedules(1)
                .programs(QUICK_PROGRAMS);
    }

    private static Optional<String> faultOf(SearchRequest search) {
        try {
            SearchResult result = search.withoutShrinking().run();
            return result.counterexample().map(found -> found.finding().fault().kind().label());
        } catch (HangException e) {
            return Optional.of("hangs");
        } catch (RuntimeException e) {
            return Optional.of("refused: " + e.getClass().getSimpleName());
        }
    }

    private static void swap(Class<?> type, byte[] bytes) {
        if (!HotSwapAgent.hotSwap(type, bytes)) {
            throw new IllegalStateException("cannot replace " + type.getName());
        }
    }
}
