package io.tuplock.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tuplock.internal.plugin.VariantName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest {
    private static String file = "";

    @BeforeAll
    static void writeVariant(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("Mine.java"), """
                        import io.tuplock.variant.*;
                        public class Mine implements Variant {
                            private String got = "";
                            public String name() { return "mine"; }
                            public String description() { return got; }
                            public Policies policies(Parameters given) {
                                got = given.integer("us", 20) + " " + given.decimal("share", 0.5) + " "
                                        + given.flag("rows", true) + " " + given.choice("order", "fifo", "lifo");
                                return Policies.postgres();
                            }
                        }
                        """).toString();
    }

    @Test
    void valuesReachTheVariantAndItsNameHasThemInOneSpelling() {
        Variant variant = Variants.create(file + ": ORDER = Lifo, rows=off ,us=05");

        variant.policies(Parameters.none());

        assertThat(variant.description()).isEqualTo("5 0.5 false lifo");
        assertThat(variant.name()).isEqualTo("mine:us=5,rows=off,order=lifo");
        assertThat(Variants.parameters(variant))
                .isEqualTo(Map.of("us", "5", "share", "0.5", "rows", "off", "order", "lifo"));
        assertThat(Variants.create(file).name()).isEqualTo("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ms=5      | mine: unknown parameter 'ms': choose from us, share, rows, order
            us=-1     | us must be a whole number from 0 to 2147483647, not '-1'
            us=1.5    | us must be a whole number
            share=NaN | share must be a number
            rows=2    | rows must be one of on, off
            us=1,US=2 | US is given twice
            50        | write each parameter as KEY=VALUE, not '50'
            """)
    void aBadParameterIsRefusedByName(String parameters, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Variants.factory(file + ":" + parameters))
                .withMessageContaining(message);
    }

    @Test
    void aVariantWithoutParametersSaysSo() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Variants.factory("master:us=5"))
                .withMessage("master: unknown parameter 'us': it has none");
    }

    @Test
    void aListIsSplitOnlyBetweenVariants() {
        assertThat(VariantName.split("master, a:x=1,y=2,a:x=5,b=c.java,C:\\d.jar#e:x=1,y=2"))
                .containsExactly("master", "a:x=1,y=2", "a:x=5", "b=c.java", "C:\\d.jar#e:x=1,y=2");
        assertThat(VariantName.parse("a:b=c/D.java").parameters()).isEmpty();
        assertThat(VariantName.parse("d.jar#e:x=1,y=2").with("X", "3")).hasToString("d.jar#e:y=2,X=3");
    }

    @Test
    void aValueMayLieAtEitherEndOfItsRange() {
        Variant variant = Variants.create(file + ":us=0,share=0.25");
        variant.policies(Parameters.none());

        assertThat(variant.description()).isEqualTo("0 0.25 true fifo");
        assertThat(Variants.create("spin:us=1000000").name()).isEqualTo("spin:us=1000000");
    }

    @Test
    void listsAreJoinedWithoutTheirEmptyPlaces() {
        assertThat(VariantName.split(List.of("a:x=1,y=2,,B.java", "c.jar#d")).stream()
                        .map(VariantName::parse)
                        .map(VariantName::isFile))
                .containsExactly(false, true, true);
    }
}
