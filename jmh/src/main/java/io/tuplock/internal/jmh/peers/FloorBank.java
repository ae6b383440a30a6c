package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.jmh.bank.Bank;
import java.util.Arrays;

/** One monitor per row and no transaction: less than any store has to do. */
final class FloorBank implements Bank {
    private final Account[] accounts;

    FloorBank(int rows) {
        accounts = new Account[rows];
        Arrays.setAll(accounts, row -> new Account());
    }

    @Override
    public Client connect() {
        return (tid, delta) -> accounts[tid - 1].add(delta);
    }

    @Override
    public long totalBalance() {
        return Arrays.stream(accounts).mapToLong(account -> account.add(0)).sum();
    }

    @Override
    public void close() {}

    private static final class Account {
        private long balance;

        synchronized long add(int delta) {
            balance += delta;
            return balance;
        }
    }
}
