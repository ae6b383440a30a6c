package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.RegClass;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Every definition at one moment. It never changes, so a plan holds for as long as its catalog is the current one. */
public final class Catalog {
    public static final Catalog EMPTY = new Catalog(new TreeMap<>());

    private final SortedMap<Integer, CatalogObject> byOid;
    private final Map<String, CatalogObject> byName = new HashMap<>();
    private final Map<Integer, List<CatalogObject>> byOwner = new HashMap<>();
    private final Map<Integer, List<TableDef>> byParent = new HashMap<>();
    private final List<ForeignKey> foreignKeys = new ArrayList<>();
    private final Map<Integer, Partitions> partitions = new ConcurrentHashMap<>();

    private Catalog(SortedMap<Integer, CatalogObject> byOid) {
        this.byOid = byOid;
        for (CatalogObject object : byOid.values()) {
            if (object instanceof TableDef table) {
                byParent.computeIfAbsent(table.ownerOid(), parent -> new ArrayList<>())
                        .add(table);
            } else {
                byOwner.computeIfAbsent(object.ownerOid(), owner -> new ArrayList<>(2))
                        .add(object);
            }
            if (object instanceof ForeignKey key) {
                foreignKeys.add(key);
            } else if (!(object instanceof Check || object instanceof TableStatistics)) {
                byName.put(object.name(), object);
            }
        }
    }

    Catalog with(Consumer<Map<Integer, CatalogObject>> change) {
        TreeMap<Integer, CatalogObject> changed = new TreeMap<>(byOid);
        change.accept(changed);
        return new Catalog(changed);
    }

    /** Everything, oldest first. */
    public Collection<CatalogObject> objects() {
        return Collections.unmodifiableCollection(byOid.values());
    }

    /** The table or index of this name. */
    public Optional<CatalogObject> relation(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Optional<CatalogObject> object(int oid) {
        return Optional.ofNullable(byOid.get(oid));
    }

    public TableDef table(int oid) {
        return (TableDef) object(oid).orElseThrow();
    }

    /** A table's own indexes, checks or foreign keys, oldest first. */
    public <T extends CatalogObject> List<T> partsOf(TableDef table, Class<T> kind) {
        List<T> parts = new ArrayList<>();
        for (CatalogObject part : byOwner.getOrDefault(table.oid(), List.of())) {
            if (kind.isInstance(part)) {
                parts.add(kind.cast(part));
            }
        }
        return parts;
    }

    /** A table's direct partitions, oldest first. */
    public List<TableDef> childrenOf(TableDef table) {
        return Collections.unmodifiableList(byParent.getOrDefault(table.oid(), List.of()));
    }

    public List<IndexDef> indexesOf(TableDef table) {
        return partsOf(table, IndexDef.class);
    }

    public Optional<IndexDef> primaryKey(TableDef table) {
        return indexesOf(table).stream()
                .filter(index -> index.spec().kind() == IndexDef.Kind.PRIMARY_KEY)
                .findFirst();
    }

    /** The checks or foreign keys of a table and of those that it is a partition of. */
    public <T extends CatalogObject> List<T> binding(TableDef table, Class<T> kind) {
        return lineage(table).stream()
                .flatMap(each -> partsOf(each, kind).stream())
                .toList();
    }

    /** The foreign keys that refer to a table's rows. */
    public List<ForeignKey> referencing(TableDef table) {
        return foreignKeys.stream()
                .filter(key -> descendsFrom(table, key.parentOid()))
                .toList();
    }

    public Partitions partitions(TableDef parent) {
        return partitions.computeIfAbsent(parent.oid(), oid -> new Partitions(parent, childrenOf(parent)));
    }

    /** A table, then its parent, and so on up. */
    public List<TableDef> lineage(TableDef table) {
        List<TableDef> lineage = new ArrayList<>(List.of(table));
        for (int oid = table.ownerOid(); oid != 0; oid = table(oid).ownerOid()) {
            lineage.add(table(oid));
        }
        return lineage;
    }

    /** Whether a table is the one with this OID, or a partition of it at any depth. */
    public boolean descendsFrom(TableDef table, int oid) {
        return table.oid() == oid || (table.ownerOid() != 0 && descendsFrom(table(table.ownerOid()), oid));
    }

    /** A table and all its partitions, level by level and oldest first, which is the order to lock them in. */
    public List<TableDef> family(TableDef table) {
        List<TableDef> family = new ArrayList<>(List.of(table));
        for (int i = 0; i < family.size(); i++) {
            family.addAll(childrenOf(family.get(i)));
        }
        return family;
    }

    public List<TableDef> leaves(TableDef table) {
        return family(table).stream().filter(each -> !each.isPartitioned()).toList();
    }

    public RegClass regClass(long oid) {
        CatalogObject object = byOid.get((int) oid);
        boolean relation = object instanceof TableDef || object instanceof IndexDef;
        return object != null && relation ? new RegClass(oid, quoted(object.name())) : RegClass.unnamed(oid);
    }

    /** Reads a name as SQL would, or an OID. */
    public RegClass regClass(String text) {
        if (text.matches("\\d{1,10}")) {
            return regClass(Long.parseLong(text));
        }
        String written = text.strip().replaceFirst("(?i)^(\"public\"|public)\\.", "");
        String name = written.length() > 2 && written.startsWith("\"") && written.endsWith("\"")
                ? written.substring(1, written.length() - 1).replace("\"\"", "\"")
                : Name.folded(written);
        return regClass(relation(name).orElseThrow(() -> noSuchRelation(name)).oid());
    }

    static TuplockException noSuchRelation(String name) {
        return name.startsWith("pg_")
                ? Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "system catalog %s is not supported", name)
                : Errors.error(Errors.UNDEFINED_TABLE, "relation \"%s\" does not exist", name);
    }

    private static String quoted(String name) {
        return name.matches("[a-z_][a-z_0-9]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
