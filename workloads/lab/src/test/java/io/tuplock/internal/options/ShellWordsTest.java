package io.tuplock.internal.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
    @Property(seed = "1", tries = 200)
    void anyWordsComeBack(@ForAll List<String> words) {
        assertThat(ShellWords.split(ShellWords.join(words))).isEqualTo(words);
    }

    @Test
    void quotesGroupAndNothingIsExpanded() {
        assertThat(ShellWords.split(" -f \"a b\"'$c'\\ d  * ")).containsExactly("-f", "a b$c d", "*");
        assertThatThrownBy(() -> ShellWords.split("-f 'a")).hasMessageContaining("not closed");
    }
}
