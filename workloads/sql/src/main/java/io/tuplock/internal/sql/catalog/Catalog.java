package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.RegClass;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every definition at one moment, as one search path sees them. It never changes, so a plan holds for as long as its
 * catalog is the current one.
 */
public final class Catalog {
    public static final String PUBLIC = "public";
    public static final String BUILT_IN = "pg_catalog";
    static final List<String> DEFAULT_PATH = List.of(PUBLIC);
    public static final Catalog EMPTY = new Contents().seenBy(DEFAULT_PATH);

    /** What every search path shares. */
    private static final class Contents {
        final LayeredMap<Integer, CatalogObject> byOid;

        // Each list is in the order of its OIDs, and is shared with other catalogs until something in it changes.
        final LayeredMap<String, List<CatalogObject>> byName;
        final LayeredMap<Integer, List<CatalogObject>> byOwner;
        final LayeredMap<Integer, List<TableDef>> byParent;
        final LayeredMap<Integer, List<TableDef>> byInherited;
        List<ForeignKey> foreignKeys = List.of();

        /** Sorted when it is first asked for. */
        volatile @Nullable List<CatalogObject> oldestFirst;

        final Map<Integer, Partitions> partitions = new ConcurrentHashMap<>();
        final Map<List<String>, Catalog> byPath = new ConcurrentHashMap<>();

        Contents() {
            byOid = new LayeredMap<>();
            byName = new LayeredMap<>();
            byOwner = new LayeredMap<>();
            byParent = new LayeredMap<>();
            byInherited = new LayeredMap<>();
        }

        private Contents(Contents other) {
            byOid = other.byOid.copy();
            byName = other.byName.copy();
            byOwner = other.byOwner.copy();
            byParent = other.byParent.copy();
            byInherited = other.byInherited.copy();
            foreignKeys = other.foreignKeys;
            partitions.putAll(other.partitions);
        }

        Contents with(Map<Integer, @Nullable CatalogObject> changes) {
            Contents next = new Contents(this);
            changes.forEach((oid, object) -> {
                CatalogObject old = next.byOid.get(oid);
                next.byOid.put(oid, object);
                if (old != null) {
                    next.index(old, false);
                }
                if (object != null) {
                    next.index(object, true);
                }
            });
            return next;
        }

        private void index(CatalogObject object, boolean present) {
            index(byName, object.name(), object, present);
            if (object instanceof TableDef table) {
                index(byParent, table.ownerOid(), table, present);
                table.inherits().forEach(parent -> index(byInherited, parent, table, present));
                partitions.remove(table.oid());
                partitions.computeIfPresent(
                        table.ownerOid(), (parent, others) -> present ? new Partitions(others, table) : null);
            } else {
                index(byOwner, object.ownerOid(), object, present);
            }
            if (object instanceof ForeignKey key) {
                foreignKeys = edited(foreignKeys, key, present);
            }
        }

        private static <K, V extends CatalogObject> void index(
                LayeredMap<K, List<V>> lists, K key, V object, boolean present) {
            List<V> list = edited(lists.getOrDefault(key, List.of()), object, present);
            lists.put(key, list.isEmpty() ? null : list);
        }

        private static <V extends CatalogObject> List<V> edited(List<V> list, V object, boolean present) {
            List<V> copy = new ArrayList<>(list);
            int place = Collections.binarySearch(copy, object, Comparator.comparingInt(CatalogObject::oid));
            if (present && place < 0) {
                copy.add(-place - 1, object);
            } else if (!present && place >= 0) {
                copy.remove(place);
            }
            return copy;
        }

        Catalog seenBy(List<String> path) {
            return byPath.computeIfAbsent(path, absent -> new Catalog(this, path));
        }
    }

    private final Contents contents;
    private final List<String> path;

    private Catalog(Contents contents, List<String> path) {
        this.contents = contents;
        this.path = path;
    }

    /** The changes go by OID, and null is a removal. */
    Catalog with(Map<Integer, @Nullable CatalogObject> changes) {
        return contents.with(changes).seenBy(DEFAULT_PATH);
    }

    /** The same definitions under another search path. Equal paths give the very same catalog. */
    public Catalog withPath(List<String> schemas) {
        return schemas.equals(path) ? this : contents.seenBy(schemas);
    }

    /** Only the schemas, types and routines. An index keeps this, and so must not keep any table's storage. */
    public Catalog withoutRelations() {
        Map<Integer, @Nullable CatalogObject> kept = new HashMap<>();
        contents.byOwner.getOrDefault(0, List.of()).stream()
                .filter(each -> !isRelation(each))
                .forEach(each -> kept.put(each.oid(), each));
        return EMPTY.with(kept).withPath(path);
    }

    /** Whether the two differ at most in their search paths. */
    public boolean hasContentsOf(Catalog other) {
        return contents == other.contents;
    }

    /** The schemas of the search path that exist. */
    public List<String> path() {
        return path.stream().filter(this::hasSchema).toList();
    }

    public boolean hasSchema(String name) {
        return name.equals(PUBLIC) || name.equals(BUILT_IN) || schema(name).isPresent();
    }

    public Optional<CatalogObject> schema(String name) {
        return called(name).filter(SchemaDef.class::isInstance).findFirst();
    }

    /** Throws if a name has a schema that does not exist. */
    public void checkSchema(Name name) {
        if (name.schema() != null && !hasSchema(name.schema())) {
            throw Errors.at(name.position(), "3F000", "schema \"%s\" does not exist", name.schema());
        }
    }

    /** The schema of a table, for an index its table's. */
    public String schemaOf(CatalogObject object) {
        return object.schema() != null
                ? object.schema()
                : table(object.ownerOid()).schema();
    }

    /** Everything of a kind that a name can mean, in the order of the search path. */
    public List<CatalogObject> find(Name name, Predicate<CatalogObject> kind) {
        return (name.schema() == null ? path : List.of(name.schema()))
                .stream()
                        .flatMap(schema -> called(name.text())
                                .filter(each ->
                                        kind.test(each) && schemaOf(each).equals(schema)))
                        .toList();
    }

    private Stream<CatalogObject> called(String name) {
        return contents.byName.getOrDefault(name, List.of()).stream();
    }

    public static boolean isRelation(CatalogObject object) {
        return object instanceof TableDef
                || object instanceof IndexDef
                || object instanceof SequenceDef
                || object instanceof ViewDef;
    }

    public static boolean isType(CatalogObject object) {
        return object instanceof TableDef || object instanceof TypeDef;
    }

    /** Everything, oldest first. */
    public Collection<CatalogObject> objects() {
        List<CatalogObject> all = contents.oldestFirst;
        if (all == null) {
            all = List.copyOf(new TreeMap<>(contents.byOid.merged()).values());
            contents.oldestFirst = all;
        }
        return all;
    }

    /** The table, index, sequence or view of this name. */
    public Optional<CatalogObject> relation(Name name) {
        return find(name, Catalog::isRelation).stream().findFirst();
    }

    public Optional<CatalogObject> object(int oid) {
        return Optional.ofNullable(contents.byOid.get(oid));
    }

    public TableDef table(int oid) {
        return (TableDef) object(oid).orElseThrow();
    }

    /** A table's own indexes, checks or foreign keys, oldest first. */
    public <T extends CatalogObject> List<T> partsOf(TableDef table, Class<T> kind) {
        List<T> parts = new ArrayList<>();
        for (CatalogObject part : contents.byOwner.getOrDefault(table.oid(), List.of())) {
            if (kind.isInstance(part)) {
                parts.add(kind.cast(part));
            }
        }
        return parts;
    }

    /** A table's direct partitions, oldest first. */
    public List<TableDef> childrenOf(TableDef table) {
        return Collections.unmodifiableList(contents.byParent.getOrDefault(table.oid(), List.of()));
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

    /** The triggers of a table, disabled ones too, in the order of their names. A partition has its parent's row triggers. */
    public List<TriggerDef> triggersOf(TableDef table) {
        return binding(table, TriggerDef.class).stream()
                .filter(trigger -> trigger.spec().forEachRow() || trigger.ownerOid() == table.oid())
                .sorted(Comparator.comparing(TriggerDef::name, SqlType.TEXT::compare))
                .toList();
    }

    /** The foreign keys that refer to a table's rows. */
    public List<ForeignKey> referencing(TableDef table) {
        return contents.foreignKeys.stream()
                .filter(key -> descendsFrom(table, key.parentOid()))
                .toList();
    }

    public Partitions partitions(TableDef parent) {
        return contents.partitions.computeIfAbsent(parent.oid(), oid -> new Partitions(parent, childrenOf(parent)));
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

    /** The tables that inherit directly from one, oldest first. */
    public List<TableDef> heirsOf(TableDef table) {
        return Collections.unmodifiableList(contents.byInherited.getOrDefault(table.oid(), List.of()));
    }

    /** A table with all its partitions or heirs, in the order in which they are locked, and heirs are scanned. */
    public List<TableDef> descendants(TableDef table) {
        List<TableDef> all = family(table);
        for (int i = 0; i < all.size(); i++) {
            heirsOf(all.get(i)).stream().filter(heir -> !all.contains(heir)).forEach(all::add);
        }
        return all;
    }

    /** A relation's name has its schema only if the search path would not find it. */
    public RegClass regClass(long oid) {
        CatalogObject object = contents.byOid.get((int) oid);
        return object != null && isRelation(object) ? new RegClass(oid, shownName(object)) : RegClass.unnamed(oid);
    }

    /** The name of something in a schema, as SQL would have to write it. */
    public String shownName(CatalogObject object) {
        List<CatalogObject> rivals = find(
                new Name(object.name(), 0),
                other -> isRelation(object) ? isRelation(other) : other.getClass() == object.getClass());
        boolean visible = !rivals.isEmpty() && schemaOf(rivals.get(0)).equals(schemaOf(object));
        return (visible ? "" : Texts.identifier(schemaOf(object)) + ".") + Texts.identifier(object.name());
    }

    /** Reads a name as SQL would, or an OID. */
    public RegClass regClass(String text) {
        if (text.matches("\\d{1,10}")) {
            return regClass(Long.parseLong(text));
        }
        Name name = Name.parse(text);
        checkSchema(name);
        return regClass(relation(name).orElseThrow(() -> noSuchRelation(name)).oid());
    }

    static TuplockException noSuchRelation(Name name) {
        return name.text().startsWith("pg_")
                ? Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "system catalog %s is not supported", name)
                : Errors.error(Errors.UNDEFINED_TABLE, "relation \"%s\" does not exist", name.qualified());
    }
}
