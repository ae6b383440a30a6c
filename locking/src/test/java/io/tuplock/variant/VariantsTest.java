package io.tuplock.variant;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tuplock.internal.plugin.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariantsTest {
    @TempDir
    Path folder;

    @Test
    void aSourceFileIsCompiledOnceAndAgainWhenItChanges() throws IOException {
        Path file = Files.writeString(folder.resolve("Mine.java"), source("Mine", "mine"), UTF_16);
        Supplier<Variant> factory = Variants.factory(file.toString());

        assertThat(factory.get()).isNotSameAs(factory.get()).hasSameClassAs(Variants.create(file.toString()));
        Files.writeString(file, source("Mine", "changed"));
        assertThat(Variants.create(file.toString()).name()).isEqualTo("changed");
        assertThat(folder.toFile().list()).containsExactly("Mine.java");
    }

    @Test
    void mistakesInAFileAreNamed() throws IOException {
        refuses("class Mine {\n  int x = y;\n}", "Mine.java:2: error: cannot find symbol\n  int x = y;\n          ^");
        refuses("class Mine {}", "implements io.tuplock.variant.Variant");
        refuses(source("Mine", "master"), "the name 'master' is taken");
        refuses(source("Mine", "a,b"), "name() must return");
        refuses(source("Mine", "mine").replace("{ public", "{ Mine(int n) {} public"), "constructor without arguments");
        refuses(source("Mine", "mine").replace("{ public", "{ int n = 1 / 0; public"), "ArithmeticException");
        refuses(
                source("Mine", "mine")
                        .replace(
                                "{ public",
                                "{ public io.tuplock.variant.Policies policies(io.tuplock.variant.Parameters p) { return null; } public"),
                "policies() returned null");
    }

    @Test
    void aJarNamesItsVariantsAsServices() throws IOException {
        String one = jar("one.jar", "First");
        String two = jar("two.jar", "First", "Second");

        assertThat(Variants.create(one).name()).isEqualTo("First");
        assertThat(Variants.create(two + "#second").name()).isEqualTo("Second");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Variants.create(two))
                .withMessageContaining("First, Second");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Variants.create(jar("none.jar")))
                .withMessageContaining("META-INF/services");
    }

    @Test
    void everyBuiltInVariantSaysWhatItDoesAndWhichFreedomsItTakes() {
        List<Variant> all = Variants.builtIn().stream().map(Variants::create).toList();

        assertThat(all).map(Variant::description).doesNotContain("").doesNotHaveDuplicates();
        assertThat(all)
                .filteredOn(Variant::changesQueueOrder)
                .map(Variant::name)
                .containsExactlyInAnyOrder("fair-queue", "adaptive-queue", "cats");
        assertThat(all)
                .filteredOn(Variant::abortsTransactions)
                .map(Variant::name)
                .containsExactlyInAnyOrder("wait-die", "wound-wait");
    }

    @Test
    void ofTwoVariantsInAFileTheOneWithItsNameIsTaken() throws IOException {
        String other = source("Other", "other").replace("public class", "class");
        Path file = Files.writeString(folder.resolve("Mine.java"), other + source("Mine", "mine"));

        assertThat(Variants.create(file.toString()).name()).isEqualTo("mine");
    }

    private void refuses(String source, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("Mine.java"), source);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Variants.create(file.toString()))
                .withMessageContaining(words);
    }

    private String jar(String name, String... classes) throws IOException {
        Path jar = folder.resolve(name);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (String type : classes) {
                out.putNextEntry(new JarEntry(type + ".class"));
                out.write(SourceCompiler.compile(Path.of(type + ".java"), source(type, type), Variant.class)
                        .get(type));
            }
            out.putNextEntry(new JarEntry("META-INF/services/" + Variant.class.getName()));
            out.write(String.join("\n", classes).getBytes(UTF_8));
        }
        return jar.toString();
    }

    private static String source(String type, String name) {
        return "public class " + type + " implements io.tuplock.variant.Variant { public String name() { return \""
                + name + "\"; } }";
    }
}
