package researcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static researcher.InterleavingsTest.readsAndThenWrites;
import static researcher.StoryTest.TABLE;

import io.tuplock.lab.Actor;
import io.tuplock.lab.Interleaving;
import io.tuplock.lab.Story;
import io.tuplock.lab.junit.EverySchedule;
import io.tuplock.lab.junit.EveryVariant;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class ExtensionTest {
    private static final String PASSED = "passed";

    @Disabled("some are meant to fail, so ExtensionTest runs them itself")
    static class Samples {
        @BeforeEach
        void makeTheTable(Story story) {
            story.sql(TABLE);
        }

        @EveryVariant(except = "Cats")
        void all(Variant variant, Supplier<Variant> maker) {
            assertEquals(variant.name(), maker.get().name());
        }

        @EveryVariant(except = "cast")
        void misspelt() {}

        @EveryVariant(value = "spin:us=5", types = Forgetful.class)
        void story(Story story) {
            Actor alice = story.begin("alice");
            alice.runs("UPDATE t SET n = n + 10").completes();
            story.session("bob").runs("UPDATE t SET n = n + 1").waitsFor(alice);
            alice.commits();
            assertEquals(22, story.sql("SELECT sum(n) FROM t").longValue());
        }

        @EveryVariant("master")
        void unnoticed(Story story) {
            story.session("alice").runs("SELECT 1 / 0");
        }

        @EverySchedule
        void lostUpdate(Interleaving schedule) {
            schedule.setup(TABLE)
                    .session("alice", readsAndThenWrites(10))
                    .session("bob", readsAndThenWrites(1))
                    .run();
            assertEquals(11, schedule.sql("SELECT sum(n) FROM t").longValue());
        }

        @EverySchedule(preemptions = 1)
        @EveryVariant(value = "combined", types = Forgetful.class)
        void both(Interleaving schedule) {
            InterleavingsTest.twoAdders(schedule);
        }
    }

    @Test
    void everyVariantRunsButThoseLeftOut() {
        assertThat(run("all").keySet())
                .containsExactlyElementsOf(Variants.builtIn().stream()
                        .filter(name -> !name.equals("cats"))
                        .toList());
        assertThat(run("misspelt").values()).singleElement().asString().contains("no variant 'cast'");
    }

    @Test
    void aFailedAssertionShowsTheStoryAndTheStoryIsChecked() {
        Map<String, String> results = run("story");

        assertThat(results).hasSize(2).containsEntry("spin:us=5", PASSED);
        assertThat(results.get("forgetful"))
                .startsWith("expected: <22> but was: <20>")
                .contains("The story, under forgetful:", "=> UPDATE 0");
        assertThat(run("unnoticed").get("master")).contains("division by zero");
    }

    @Test
    void aFailingScheduleIsShownInColumns() {
        assertThat(run("lostUpdate").get("master"))
                .startsWith("expected: <11> but was: <")
                .containsPattern("\nalice +bob +headers and wait queues\n")
                .containsPattern("\n {38}SELECT n FROM t WHERE id = 1\n");
        assertThat(run("both"))
                .containsEntry("combined", PASSED)
                .hasEntrySatisfying("forgetful", message -> assertThat(message).contains("lost update"));
    }

    /** By display name, the message of each failure, or else that the test passed. */
    private static Map<String, String> run(String method) {
        Map<String, String> results = new LinkedHashMap<>();
        TestExecutionListener listener = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest() || result.getThrowable().isPresent()) {
                    results.put(
                            test.getDisplayName(),
                            result.getThrowable().map(Throwable::getMessage).orElse(PASSED));
                }
            }
        };
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(Stream.of(Samples.class.getDeclaredMethods())
                                        .filter(each -> each.getName().equals(method))
                                        .map(each -> selectMethod(Samples.class, each))
                                        .toList())
                                .configurationParameter("junit.jupiter.conditions.deactivate", "*DisabledCondition")
                                .build(),
                        listener);
        return results;
    }
}
