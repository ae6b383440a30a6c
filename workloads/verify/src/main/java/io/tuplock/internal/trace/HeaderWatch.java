package io.tuplock.internal.trace;

import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.xact.Xid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells how tuple headers have changed since it last looked. It takes no page lock, as no other backend is running. */
public final class HeaderWatch {
    /** Only the pages used last are watched, so that a large table costs no more than a small one. */
    private static final int PAGES_WATCHED = 16;

    private static final List<Map.Entry<Integer, String>> FLAGS = List.of(
            Map.entry(Infomask.XMIN_COMMITTED, "XMIN_COMMITTED"),
            Map.entry(Infomask.XMIN_INVALID, "XMIN_INVALID"),
            Map.entry(Infomask.XMAX_COMMITTED, "XMAX_COMMITTED"),
            Map.entry(Infomask.XMAX_INVALID, "XMAX_INVALID"),
            Map.entry(Infomask.XMAX_IS_MULTI, "IS_MULTI"),
            Map.entry(Infomask.XMAX_LOCK_ONLY, "LOCK_ONLY"),
            Map.entry(Infomask.XMAX_KEYSHR_LOCK, "KEYSHR_LOCK"),
            Map.entry(Infomask.XMAX_EXCL_LOCK, "EXCL_LOCK"),
            Map.entry(Infomask.KEYS_UPDATED, "KEYS_UPDATED"),
            Map.entry(Infomask.HOT_UPDATED, "HOT_UPDATED"),
            Map.entry(Infomask.ONLY_TUPLE, "HEAP_ONLY"),
            Map.entry(Infomask.COMBO_CID, "COMBOCID"));

    private final Storage storage;
    private final Labels labels;
    private final Map<PageId, Map<Integer, Header>> watched = new LinkedHashMap<>();
    private final Map<PageId, byte[]> images = new HashMap<>();
    private final byte[] scratch = new byte[Page.SIZE];

    private record PageId(Relation relation, int block) {
        boolean exists() {
            return Integer.compareUnsigned(block, relation.peekPageCount()) < 0;
        }
    }

    private record Header(int xmin, int xmax, long ctid, int bits) {}

    public HeaderWatch(Storage storage, Labels labels) {
        this.storage = storage;
        this.labels = labels;
    }

    /** Begins to watch a page, or goes on watching it. */
    public void watch(Relation relation, int block) {
        PageId page = new PageId(relation, block);
        Map<Integer, Header> known = watched.remove(page);
        if (known == null) {
            images.remove(page);
        }
        watched.put(page, known != null ? known : read(page));
        if (watched.size() > PAGES_WATCHED) {
            watched.remove(watched.keySet().iterator().next());
        }
    }

    /** One line for each version that changed, came or went. */
    public List<String> changes() {
        watched.keySet().removeIf(page -> !storage.relations().contains(page.relation()));
        images.keySet().retainAll(watched.keySet());
        List<String> changes = new ArrayList<>();
        for (PageId page : List.copyOf(watched.keySet())) {
            if (!hasChanged(page)) {
                continue;
            }
            Map<Integer, Header> now = read(page);
            Map<Integer, Header> before = watched.getOrDefault(page, now);
            watched.replace(page, now);
            before.keySet().stream()
                    .filter(line -> !now.containsKey(line))
                    .forEach(line -> changes.add(name(page, line) + " pruned"));
            now.forEach((line, header) -> {
                Header old = before.get(line);
                if (old == null || old.xmin() != header.xmin()) {
                    changes.add(describeNew(page, line, header));
                } else if (!old.equals(header)) {
                    changes.add(name(page, line) + describeChange(old, header));
                    followToNewPage(page.relation(), header.ctid(), changes);
                }
            });
        }
        return changes;
    }

    /** Comparing a page's bytes takes far less than reading its headers. */
    private boolean hasChanged(PageId page) {
        if (!page.exists()) {
            images.remove(page);
            return true;
        }
        page.relation().buffer(page.block()).page().bytes().getBytes(0, scratch);
        if (Arrays.equals(scratch, images.get(page))) {
            return false;
        }
        images.put(page, scratch.clone());
        return true;
    }

    /** An update may put its new version on a page that nothing has named yet. */
    private void followToNewPage(Relation relation, long ctid, List<String> changes) {
        PageId page = new PageId(relation, Tid.block(ctid));
        if (ctid != Tid.MOVED_PARTITIONS && !watched.containsKey(page)) {
            Map<Integer, Header> headers = read(page);
            watched.put(page, headers);
            Header successor = headers.get(Tid.line(ctid));
            if (successor != null) {
                changes.add(describeNew(page, Tid.line(ctid), successor));
            }
        }
    }

    private String describeNew(PageId page, int line, Header header) {
        String xmax = header.xmax() == Xid.NONE ? "" : " xmax=" + xmax(header);
        return name(page, line) + " new: xmin=" + labels.xid(header.xmin()) + xmax + flags(header.bits(), " ");
    }

    private String describeChange(Header old, Header now) {
        boolean sameXmax = old.xmax() == now.xmax() && !Infomask.has(old.bits() ^ now.bits(), Infomask.XMAX_IS_MULTI);
        String ctid = now.ctid() == Tid.MOVED_PARTITIONS ? "moved" : Tid.toString(now.ctid());
        return (sameXmax ? "" : " xmax=" + xmax(now))
                + (old.ctid() == now.ctid() ? "" : " ctid=" + ctid)
                + flags(now.bits() & ~old.bits(), " +")
                + flags(old.bits() & ~now.bits(), " -");
    }

    private String xmax(Header header) {
        if (!Infomask.has(header.bits(), Infomask.XMAX_IS_MULTI)) {
            return labels.xid(header.xmax());
        }
        Members members = new Members();
        storage.multiXactStore().peek(header.xmax(), members);
        return IntStream.range(0, members.size())
                .mapToObj(i -> labels.xid(members.xid(i)) + " " + members.status(i))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String flags(int bits, String prefix) {
        return FLAGS.stream()
                .filter(flag -> Infomask.has(bits, flag.getKey()))
                .map(flag -> prefix + flag.getValue())
                .collect(Collectors.joining());
    }

    private String name(PageId page, int line) {
        return labels.tid(page.relation(), Tid.of(page.block(), line));
    }

    private static Map<Integer, Header> read(PageId page) {
        Map<Integer, Header> headers = new TreeMap<>();
        Relation relation = page.relation();
        if (page.exists()) {
            HeapTuple tuple = new HeapTuple();
            for (int line = 1; line <= relation.buffer(page.block()).page().lineCount(); line++) {
                if (tuple.wrap(relation.desc(), relation.buffer(page.block()), line)) {
                    headers.put(line, new Header(tuple.rawXmin(), tuple.rawXmax(), tuple.ctid(), tuple.bits()));
                }
            }
        }
        return headers;
    }
}
