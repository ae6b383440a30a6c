package io.tuplock.internal.cost;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.runtime.Step;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class CostRoundTripTest {
    @Property(seed = "1", tries = 200)
    void aProfileIsReadBackWithAnyCostAndNote(
            @ForAll Step step,
            @ForAll @IntRange(max = 999_999_999) int digits,
            @ForAll @IntRange(max = 99) int decimals,
            @ForAll @Chars({'a', ' ', ',', ';', '"', '#', '=', 'é'}) @StringLength(max = 8) String note) {
        Cost cost = new Cost(step.label(), Double.parseDouble(digits + "e-" + decimals), "set", "a" + note + "z");
        CostProfile profile = CostProfile.postgres().with(List.of(cost));

        assertThat(CostProfile.parse("p", profile.toText(note)).costs()).isEqualTo(profile.costs());
    }
}
