package io.tuplock.internal.error;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import org.junit.jupiter.api.Test;

class ErrorFieldsTest {
    private final TuplockException error = new TuplockException(SqlState.QUERY_CANCELED, "canceled");

    @Test
    void theInnermostPositionStands() {
        assertThat(ErrorFields.position(error)).isZero();

        assertThat(ErrorFields.position(ErrorFields.withPosition(ErrorFields.withPosition(error, 7), 2)))
                .isEqualTo(7);
    }

    @Test
    void anErrorIsNeitherFatalNorWorthARetryUnlessItSaysSo() {
        assertThat(ErrorFields.isFatal(error)).isFalse();
        assertThat(ErrorFields.isFatal(ErrorFields.asFatal(error))).isTrue();
        assertThat(error.isRetryable()).isFalse();
        assertThat(new TuplockException(SqlState.SERIALIZATION_FAILURE, "").isRetryable())
                .isTrue();
    }
}
