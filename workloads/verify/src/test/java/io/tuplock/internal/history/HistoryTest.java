package io.tuplock.internal.history;

import static io.tuplock.internal.history.History.INITIAL;
import static io.tuplock.model.Isolation.READ_COMMITTED;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.history.Anomaly.Kind;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HistoryTest {
    private static final long X = 1;
    private static final long Y = 2;

    private final History history = new History();
    private final Recorder alice = history.client("alice");
    private final Recorder bob = history.client("bob");
    private final Recorder carol = history.client("carol");

    private static void commits(Recorder client, Isolation isolation, Consumer<Recorder> body) {
        client.begin(isolation);
        body.accept(client);
        client.commit();
    }

    private static void commits(Recorder client, Consumer<Recorder> body) {
        commits(client, READ_COMMITTED, body);
    }

    private List<Kind> kinds() {
        return history.check().stream().map(Anomaly::kind).toList();
    }

    @Test
    void writesInOppositeOrdersAreG0() {
        commits(alice, t -> {
            t.update(X, INITIAL, 1);
            t.update(Y, 2, 1);
        });
        commits(bob, t -> {
            t.update(X, 1, 2);
            t.update(Y, INITIAL, 2);
        });
        assertThat(kinds()).containsExactly(Kind.G0);
    }

    @Test
    void readingARolledBackWriteIsG1a() {
        alice.begin(READ_COMMITTED);
        alice.update(X, INITIAL, 1);
        alice.rollback();
        commits(bob, t -> t.read(X, 1));
        assertThat(history.check())
                .singleElement()
                .hasToString("G1a (aborted read): alice#1 updated row 1 from version 0 to 1 and rolled that back,"
                        + " yet bob#1 read row 1 at version 1");
    }

    @Test
    void buildingOnAWriteOfARolledBackSavepointIsG1a() {
        commits(alice, t -> {
            int savepoint = t.savepoint();
            t.update(X, INITIAL, 1);
            t.rollbackTo(savepoint);
        });
        commits(bob, t -> t.update(X, 1, 2));
        assertThat(kinds()).containsExactly(Kind.G1A);
    }

    @Test
    void readingAWriteThatItsTransactionReplacedIsG1b() {
        commits(alice, t -> {
            t.update(X, INITIAL, 1);
            t.update(X, 1, 2);
        });
        commits(bob, t -> t.read(X, 1));
        assertThat(kinds()).containsExactly(Kind.G1B);
    }

    @Test
    void readingEachOthersWritesIsG1c() {
        commits(alice, t -> {
            t.update(X, INITIAL, 1);
            t.read(Y, 2);
        });
        commits(bob, t -> {
            t.update(Y, INITIAL, 2);
            t.read(X, 1);
        });
        assertThat(kinds()).containsExactly(Kind.G1C);
    }

    @Test
    void replacingOneVersionTwiceIsALostUpdate() {
        commits(alice, t -> t.update(X, INITIAL, 1));
        commits(bob, t -> t.delete(X, INITIAL));
        assertThat(kinds()).containsExactly(Kind.LOST_UPDATE);
    }

    @ParameterizedTest
    @EnumSource
    void readSkewIsForbiddenOnlyAtRepeatableRead(Isolation isolation) {
        commits(alice, t -> t.update(X, INITIAL, 1));
        commits(bob, t -> {
            t.read(X, 1);
            t.update(Y, INITIAL, 2);
        });
        commits(carol, isolation, t -> {
            t.read(X, INITIAL);
            t.read(Y, 2);
        });
        assertThat(kinds()).isEqualTo(isolation == REPEATABLE_READ ? List.of(Kind.G_SINGLE) : List.of());
    }

    @ParameterizedTest
    @EnumSource
    void anUpdateOfANewerVersionThanWasReadIsForbiddenOnlyAtRepeatableRead(Isolation isolation) {
        commits(alice, t -> t.update(X, INITIAL, 1));
        commits(bob, isolation, t -> {
            t.read(X, INITIAL);
            t.update(X, 1, 2);
        });
        assertThat(kinds()).isEqualTo(isolation == REPEATABLE_READ ? List.of(Kind.G_SINGLE) : List.of());
    }

    @Test
    void aSnapshotThatMissesTheClientsOwnCommitIsGSingleHoweverLongAgo() {
        commits(alice, t -> t.update(X, INITIAL, 1));
        for (int i = 0; i < 100_000; i++) {
            commits(alice, t -> {});
        }
        commits(alice, REPEATABLE_READ, t -> t.read(X, INITIAL));
        assertThat(history.check())
                .extracting(Anomaly::evidence)
                .containsExactly("alice#100002 read row 1 at version 0 -rw-> alice#1 updated row 1 from version 0 to 1;"
                        + " alice#1 -session-> alice#100002");
    }

    @Test
    void writeSkewIsLegal() {
        commits(alice, REPEATABLE_READ, t -> {
            t.read(Y, INITIAL);
            t.update(X, INITIAL, 1);
        });
        commits(bob, REPEATABLE_READ, t -> {
            t.read(X, INITIAL);
            t.update(Y, INITIAL, 2);
        });
        assertThat(kinds()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void onlyAKeyShareLockLetsAnUpdateThrough(RowLockMode mode) {
        commits(alice, t -> {
            t.lock(X, INITIAL, mode);
            t.update(X, 1, 2);
        });
        commits(bob, t -> t.update(X, INITIAL, 1));
        assertThat(kinds()).isEqualTo(mode == RowLockMode.KEY_SHARE ? List.of() : List.of(Kind.BROKEN_LOCK));
    }

    @Test
    void aRolledBackSavepointGivesUpItsLocksAndWrites() {
        commits(alice, t -> {
            t.update(Y, INITIAL, 1);
            int savepoint = t.savepoint();
            t.lock(X, INITIAL, RowLockMode.EXCLUSIVE);
            t.delete(X, INITIAL);
            t.missing(X);
            t.update(Y, 1, 2);
            t.read(Y, 2);
            t.rollbackTo(savepoint);
            t.read(Y, 1);
            t.update(X, 3, 4);
        });
        commits(bob, t -> t.update(X, INITIAL, 3));
        commits(carol, t -> t.update(Y, 1, 5));
        assertThat(kinds()).isEmpty();
    }

    @Test
    void waitingForALockerDoesNotPutItInTheSnapshot() {
        commits(alice, t -> {
            t.lock(X, INITIAL, RowLockMode.SHARE);
            t.update(Y, INITIAL, 1);
        });
        commits(bob, REPEATABLE_READ, t -> {
            t.update(X, INITIAL, 2);
            t.read(Y, INITIAL);
        });
        assertThat(kinds()).isEmpty();
    }

    @Test
    void aSnapshotMayShowADeletedRowBesideItsOwnInsertOfTheSameKey() {
        commits(alice, t -> t.delete(X, INITIAL));
        commits(bob, REPEATABLE_READ, t -> {
            t.insert(X, 1);
            t.read(X, INITIAL);
            t.read(X, 1);
        });
        commits(carol, t -> t.missing(X));
        assertThat(kinds()).isEmpty();
    }

    @Test
    void aRowIsMissingOnlyAfterACommittedDelete() {
        commits(alice, t -> t.delete(X, INITIAL));
        alice.begin(READ_COMMITTED);
        alice.delete(Y, INITIAL);
        commits(bob, t -> {
            t.missing(X);
            t.missing(Y);
        });
        assertThat(history.check()).containsExactly(new Anomaly(Kind.VANISHED, "bob#1 did not find row 2"));
    }

    @Test
    void aTransactionMustSeeItsOwnWriteAndNoInventedOne() {
        commits(alice, t -> {
            t.update(X, INITIAL, 1);
            t.read(X, INITIAL);
            t.read(Y, 99);
        });
        assertThat(kinds()).containsExactly(Kind.INTERNAL, Kind.GARBAGE);
    }

    @Test
    void aVersionNumberUsedTwiceIsTheRecordersMistake() {
        commits(alice, t -> t.update(X, INITIAL, 1));
        commits(bob, t -> t.update(X, 1, 1));
        assertThatThrownBy(history::check).hasMessageContaining("has had before");
    }
}
