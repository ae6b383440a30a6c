package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class FileGuardTest {
    private static final List<String> FILES = List.of("a.sql", "a b,c.sql", "m.spec", "m.out", "A.java", "r.json");

    @TempDir
    Path folder;

    @BeforeEach
    void makeFiles() throws IOException {
        for (String name : FILES) {
            Files.writeString(folder.resolve(name), name);
        }
        Files.createSymbolicLink(folder.resolve("link"), Path.of("a.sql"));
        Files.createSymbolicLink(folder.resolve("dangling"), Path.of("new"));
        Files.createSymbolicLink(folder.resolve("here"), folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run -f ~/a.sql --json ~/a.sql",
                "run -f ~/a.sql@3 --csv ~/./a.sql",
                "run -f ~/a_b,c.sql@3 --csv ~/a_b,c.sql",
                "run -f ~/link --json ~/a.sql",
                "run -f ~/a.sql --json ~/here/link",
                "run -S --setup ~/a.sql -o ~/a.sql",
                "run --costs ~/a.sql --json ~/a.sql",
                "compare --variants master,~/A.java --json ~/A.java",
                "sweep --vary file=~/a.sql,~/m.out --out ~/grid --csv ~/m.out",
                "report ~/r.json --json ~/r.json",
                "report ~ --json ~/r.json",
                "report ~ --csv ~/point-00007.json",
                "verify ~/m.spec --save ~/m.spec",
                "verify ~/m.spec --save ~/m",
                "verify ~ --save ~/m.spec",
                "verify --variant ~/A.java --save ~/A.java",
                "spec ~/m.spec --counters ~/m.spec",
                "spec ~/m.spec --expected --counters ~/m.out",
                "trace ~/m.spec --report ~/m.spec",
            })
    void anInputIsNeverOverwritten(String command) throws IOException {
        run(command).isRefusedWith("would overwrite", "which this command reads");

        for (String name : FILES) {
            assertThat(folder.resolve(name)).hasContent(name);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run --json ~/new --csv ~/new",
                "run --json ~/new --csv ~/here/dangling",
                "sweep --vary c=2,3 --out ~/grid --json ~/grid/sweep.json",
                "sweep --vary c=2,3 --out ~/grid --json ~/grid",
            })
    void twoOutputsNeedTwoPlaces(String command) {
        run(command).isRefusedWith("two outputs would go to");
    }

    @Test
    void everyOptionThatSoundsLikeAnOutputIsMarked() {
        List<OptionSpec> outputs = optionsOf(new CommandLine(Tuplock.class))
                .filter(option -> option.paramLabel().matches(".*(FILE|DIR).*"))
                .filter(option -> option.longestName().matches("--(json|csv|out|report|save.*|html)")
                        || String.join(" ", option.description()).matches("(Save|Write|Also write).*"))
                .toList();

        assertThat(outputs)
                .hasSizeGreaterThan(10)
                .allMatch(option -> ((Field) option.userObject()).isAnnotationPresent(Writes.class));
    }

    private static Stream<OptionSpec> optionsOf(CommandLine command) {
        return Stream.concat(
                command.getCommandSpec().options().stream(),
                command.getSubcommands().values().stream().flatMap(FileGuardTest::optionsOf));
    }

    private Invocation run(String command) {
        return tuplock(Arrays.stream(command.split(" ", -1))
                .map(word -> word.replace('_', ' ').replace("~", folder.toString()))
                .toArray(String[]::new));
    }
}
