package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.jmh.bank.Bank;
import java.nio.ByteBuffer;
import org.rocksdb.CompressionType;
import org.rocksdb.Env;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.Transaction;
import org.rocksdb.TransactionDB;
import org.rocksdb.TransactionDBOptions;
import org.rocksdb.TxnDBWritePolicy;
import org.rocksdb.WriteOptions;

/** RocksDB's pessimistic transactions: files in memory, tuned for point lookups, with transactions and buffers reused. */
final class RocksBank implements Bank {
    private static final int BLOCK_CACHE_MEBIBYTES = 512;
    private static final int LOCK_TIMEOUT_MILLIS = 60_000;

    static {
        RocksDB.loadLibrary();
    }

    private final Options options = new Options()
            .setCreateIfMissing(true)
            .setEnv(new RocksMemEnv(Env.getDefault()))
            .setCompressionType(CompressionType.NO_COMPRESSION)
            .optimizeForPointLookup(BLOCK_CACHE_MEBIBYTES);
    private final TransactionDBOptions locking =
            new TransactionDBOptions().setTransactionLockTimeout(LOCK_TIMEOUT_MILLIS);
    private final WriteOptions noLog = new WriteOptions().setDisableWAL(true);
    private final ReadOptions reading = new ReadOptions().setVerifyChecksums(false);
    private final TransactionDB db;

    /** Unordered writes let commits fill the memtable side by side. They keep snapshots only with the other two. */
    RocksBank(int rows, boolean unordered) throws RocksDBException {
        if (unordered) {
            options.setUnorderedWrite(true).setTwoWriteQueues(true);
            locking.setWritePolicy(TxnDBWritePolicy.WRITE_PREPARED);
        }
        db = TransactionDB.open(options, locking, "/tellers");
        ByteBuffer key = ByteBuffer.allocate(Integer.BYTES);
        for (int tid = 1; tid <= rows; tid++) {
            db.put(noLog, key.putInt(0, tid).array(), new byte[Integer.BYTES]);
        }
    }

    @Override
    public Client connect() {
        byte[] key = new byte[Integer.BYTES];
        byte[] value = new byte[Integer.BYTES];
        ByteBuffer keyView = ByteBuffer.wrap(key);
        ByteBuffer valueView = ByteBuffer.wrap(value);
        Transaction reused = db.beginTransaction(noLog);
        return (tid, delta) -> {
            Transaction transaction = db.beginTransaction(noLog, reused);
            keyView.putInt(0, tid);
            transaction.getForUpdate(reading, key, value, true);
            valueView.putInt(0, valueView.getInt(0) + delta);
            transaction.put(key, value);
            transaction.commit();
        };
    }

    @Override
    public long totalBalance() {
        long total = 0;
        try (RocksIterator rows = db.newIterator()) {
            for (rows.seekToFirst(); rows.isValid(); rows.next()) {
                total += ByteBuffer.wrap(rows.value()).getInt();
            }
        }
        return total;
    }

    @Override
    public void close() {
        db.close();
    }
}
