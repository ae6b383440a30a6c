package io.tuplock.variant;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Table;
import io.tuplock.internal.plugin.SourceCompiler;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
    void aVariantSeesItsWritesCountsThemAndLosesItsLocksOnAnError() {
        List<String> heard = new ArrayList<>();
        Variant watcher = new Variant() {
            @Override
            public String name() {
                return "watcher";
            }

            @Override
            public void afterRow(RowChange row) {
                row.runtime().count("rows", 1);
                heard.add(row.wasWritten() + " " + row.newTid() + " "
                        + row.runtime().tryLock(7, LockMode.EXCLUSIVE));
            }

            @Override
            public void afterError(VariantRuntime runtime) {
                heard.add("error");
            }
        };
        try (Database database = Database.open(watcher)) {
            Table table = database.createTable("t", Column.int4("id").primaryKey());
            Session alice = database.openSession();
            Session bob = database.openSession();
            List.of(1, 2, 3).forEach(id -> alice.execute(table.insert(), id.longValue()));

            alice.begin();
            alice.execute(table.update((old, row, args) -> {}).byKey(), 1);
            bob.execute(table.delete().byKey(), 2);
            assertThatThrownBy(() -> alice.execute(table.insert(), 3)).isInstanceOf(TuplockException.class);
            bob.execute(table.delete().byKey(), 3);

            assertThat(heard).containsExactly("true 4 true", "true 0 false", "error", "true 0 true");
            assertThat(database.counters().minus(alice.counters()).asMap()).containsEntry("variant.rows", 2L);
        }
    }

    @Test
    void whatAVariantKeepsIsOfNoUseAfterTheCallOrOnAnotherThread() {
        List<RowChange> kept = new ArrayList<>();
        Variant keeper = new Variant() {
            @Override
            public String name() {
                return "keeper";
            }

            @Override
            public void beforeWrite(RowChange row) {
                kept.add(row);
                CompletableFuture.runAsync(() -> refusesEveryStep(row)).join();
                if (row.isDelete()) {
                    throw new TuplockException(SqlState.SERIALIZATION_FAILURE, "no deletes");
                }
            }
        };
        try (Database database = Database.open(keeper)) {
            Table table = database.createTable("t", Column.int4("id"));
            Session session = database.openSession();
            session.execute(table.insert(), 1);

            session.execute(table.update((old, row, args) -> {}));
            refusesEveryStep(kept.get(0));
            assertThatThrownBy(() -> session.execute(table.delete())).hasMessage("no deletes");
            refusesEveryStep(kept.get(1));
        }
        refusesEveryStep(kept.get(0));
    }

    private static void refusesEveryStep(RowChange row) {
        VariantRuntime runtime = row.runtime();
        VariantState<Object> state = new VariantState<>("state", Object::new);
        List<Runnable> steps = List.of(
                row::makeSlot,
                row::read,
                row::advance,
                row::fetch,
                row::awaitUpdater,
                row::startRecheck,
                row::recheck,
                row::fetchOldVersion,
                row::copyOldVersion,
                () -> row.lock(row.mode()),
                () -> runtime.shared(state, Object::toString),
                () -> runtime.local(state),
                () -> runtime.lock(1, LockMode.SHARE),
                () -> runtime.tryLock(1, LockMode.SHARE),
                () -> runtime.unlock(1, LockMode.SHARE),
                () -> runtime.count("n", 1),
                () -> runtime.charge("n", 1));
        assertThat(steps)
                .allSatisfy(step -> assertThatThrownBy(step::run)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("only inside the call"));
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
