package io.tuplock.internal.cli;

import io.tuplock.internal.plugin.VariantName;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "variants",
        description = "List the variants, with their parameters and what they change.",
        footer = {"", "Examples:", "  tuplock variants", "  tuplock variants spin:us=50"})
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class VariantsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "VARIANT", description = "Only these, which may be files. Default: all that are built in.")
    private List<String> typed = List.of();

    @Override
    public Integer call() {
        List<String> chosen = typed.isEmpty() ? Variants.builtIn() : VariantName.split(typed);
        List<Variant> variants = chosen.stream().map(Variants::create).toList();
        List<String> names =
                variants.stream().map(VariantsCommand::withAllParameters).toList();
        int width = names.stream().mapToInt(String::length).max().orElse(0);
        PrintWriter out = spec.commandLine().getOut();
        for (int i = 0; i < names.size(); i++) {
            String padding = " ".repeat(width - names.get(i).length() + 2);
            out.println((names.get(i) + padding + describe(variants.get(i))).stripTrailing());
        }
        if (typed.isEmpty()) {
            out.println();
            out.println("Parameters are shown with their defaults. To set one, name the variant as in spin:us=50.");
        }
        return ExitStatus.DONE;
    }

    private static String withAllParameters(Variant variant) {
        return new VariantName(VariantName.parse(variant.name()).source(), Variants.parameters(variant)).toString();
    }

    private static String describe(Variant variant) {
        return variant.description()
                + (variant.changesQueueOrder() ? " (changes queue order)" : "")
                + (variant.abortsTransactions() ? " (aborts transactions)" : "");
    }
}
