package io.tuplock.internal.teller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.history.Anomaly;
import io.tuplock.internal.history.History;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.model.Isolation;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryStreamTest {
    private static final int UPDATES = 1000;

    private final HistoryStream stream = new HistoryStream(10 * UPDATES);

    @Test
    void everyBatchOfEveryClientArrivesInItsOrder() {
        List<Witness> clients =
                IntStream.range(0, 4).mapToObj(i -> stream.client("c" + i)).toList();

        IntStream.range(0, 4).parallel().forEach(i -> updates(clients.get(i), i));

        History history = stream.finish();
        assertThat(history.transactions()).isEqualTo(4 * UPDATES);
        assertThat(history.check()).isEmpty();
    }

    @Test
    void anUpdateLostBetweenTheFirstBatchAndAnUnsentOneIsFound() {
        Witness late = stream.client("late");
        updates(stream.client("early"), 7);
        late.begin(Isolation.READ_COMMITTED);
        late.update(7, 3, -1);
        late.end(true);

        assertThat(stream.finish().check()).extracting(Anomaly::kind).contains(Anomaly.Kind.LOST_UPDATE);
    }

    @Test
    void whatTheRecorderRefusesOnTheOtherThreadIsNotLost() {
        Witness client = stream.client("c");
        client.read(1, 0);
        updates(client, 1);

        assertThatThrownBy(stream::finish).hasMessageContaining("c has no open transaction");
    }

    @Test
    void aHistoryThatOutgrowsItsRoomStopsTheClient() {
        assertThatThrownBy(() -> updates(new HistoryStream(UPDATES).client("c"), 1))
                .isInstanceOf(BadInputException.class);
    }

    private static void updates(Witness client, int teller) {
        for (int version = 1; version <= UPDATES; version++) {
            client.begin(Isolation.READ_COMMITTED);
            client.update(teller, version - 1, version);
            client.end(true);
        }
    }
}
