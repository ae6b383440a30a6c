package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.jmh.bank.Bank;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.engine.IsolationLevel;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.tx.Transaction;
import org.h2.mvstore.tx.TransactionMap;
import org.h2.mvstore.tx.TransactionStore;
import org.h2.mvstore.type.LongDataType;
import org.h2.value.VersionedValue;

/** H2's transactional map, below its SQL: primitive-typed keys and values, and the map looked up only once. */
final class H2StoreBank implements Bank {
    private static final int LOCK_TIMEOUT_MILLIS = 60_000;

    private final MVStore store = new MVStore.Builder().open();
    private final TransactionStore transactions = new TransactionStore(store);
    private final AtomicInteger owners = new AtomicInteger();
    private final MVMap<Long, VersionedValue<Long>> balances;

    H2StoreBank(int rows) {
        transactions.init();
        Transaction load = transactions.begin();
        TransactionMap<Long, Long> map = load.openMap("tellers", LongDataType.INSTANCE, LongDataType.INSTANCE);
        for (long tid = 1; tid <= rows; tid++) {
            map.putCommitted(tid, 0L);
        }
        load.commit();
        balances = map.map;
    }

    @Override
    public Client connect() {
        int owner = owners.incrementAndGet();
        return (tid, delta) -> {
            Transaction transaction = transactions.begin(
                    (map, key, existing, restored) -> {}, LOCK_TIMEOUT_MILLIS, owner, IsolationLevel.READ_COMMITTED);
            TransactionMap<Long, Long> map = transaction.openMapX(balances);
            Long key = (long) tid;
            map.put(key, map.lock(key) + delta);
            transaction.commit();
        };
    }

    @Override
    public long totalBalance() {
        return transactions.begin().openMapX(balances).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public void close() {
        store.closeImmediately();
    }
}
