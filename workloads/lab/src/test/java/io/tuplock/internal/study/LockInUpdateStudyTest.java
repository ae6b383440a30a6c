package io.tuplock.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.statistics.Estimate;
import org.junit.jupiter.api.Test;

class LockInUpdateStudyTest {
    @Test
    void aWideIntervalDoesNotAgreeWithThePublication() {
        assertThat(LockInUpdateStudy.againstTheGain(new Estimate(2.7, 0.3, 5.1)))
                .contains("cannot confirm");
        assertThat(LockInUpdateStudy.againstTheGain(new Estimate(5.5, 4.5, 6.5)))
                .isEqualTo("we agree");
        assertThat(LockInUpdateStudy.againstTheGain(new Estimate(2, 1, 3))).contains("find less");
        assertThat(LockInUpdateStudy.againstTheGain(new Estimate(3, -1, 7))).contains("cannot say");
    }
}
