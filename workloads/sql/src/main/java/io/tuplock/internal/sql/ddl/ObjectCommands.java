package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.SchemaDef;
import io.tuplock.internal.sql.catalog.SequenceDef;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TypeDef;
import io.tuplock.internal.sql.catalog.ViewDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Runs the statements about what is neither a table nor an index. It makes schemas, types and views itself. */
final class ObjectCommands {
    private final Workshop shop;

    ObjectCommands(Workshop shop) {
        this.shop = shop;
    }

    static Command commandOf(ObjectDefinition statement) {
        if (statement instanceof ObjectDefinition.CreateRoutine create) {
            return create.isProcedure() ? Command.CREATE_PROCEDURE : Command.CREATE_FUNCTION;
        } else if (statement instanceof ObjectDefinition.DropRoutines drop) {
            return drop.procedures() ? Command.DROP_PROCEDURE : Command.DROP_FUNCTION;
        } else if (statement instanceof ObjectDefinition.CreateSchema) {
            return Command.CREATE_SCHEMA;
        } else if (statement instanceof ObjectDefinition.CreateSequence) {
            return Command.CREATE_SEQUENCE;
        } else if (statement instanceof ObjectDefinition.AlterSequence) {
            return Command.ALTER_SEQUENCE;
        } else if (statement instanceof ObjectDefinition.CreateView) {
            return Command.CREATE_VIEW;
        } else if (statement instanceof ObjectDefinition.CreateTrigger) {
            return Command.CREATE_TRIGGER;
        }
        return statement instanceof ObjectDefinition.DropTrigger ? Command.DROP_TRIGGER : Command.CREATE_TYPE;
    }

    void run(ObjectDefinition statement) {
        if (statement instanceof ObjectDefinition.CreateSchema create) {
            createSchema(create);
        } else if (statement instanceof ObjectDefinition.CreateEnum create) {
            createEnum(create);
        } else if (statement instanceof ObjectDefinition.CreateComposite create) {
            createComposite(create);
        } else if (statement instanceof ObjectDefinition.CreateView create) {
            createView(create);
        } else if (statement instanceof ObjectDefinition.CreateSequence create) {
            new SequenceCommands(shop).create(create);
        } else if (statement instanceof ObjectDefinition.AlterSequence alter) {
            new SequenceCommands(shop).alter(alter);
        } else if (statement instanceof ObjectDefinition.CreateRoutine create) {
            new RoutineCommands(shop).create(create);
        } else if (statement instanceof ObjectDefinition.DropRoutines drop) {
            new RoutineCommands(shop).drop(drop);
        } else if (statement instanceof ObjectDefinition.CreateTrigger create) {
            new TriggerCommands(shop).create(create);
        } else {
            new TriggerCommands(shop).drop((ObjectDefinition.DropTrigger) statement);
        }
    }

    private void createSchema(ObjectDefinition.CreateSchema create) {
        String name = create.name().text();
        String exists = "schema \"" + name + "\" already exists";
        if (name.startsWith("pg_")) {
            throw Errors.error("42939", "unacceptable schema name \"%s\"", name);
        } else if (!shop.current().hasSchema(name)) {
            shop.catalog.claim("schema " + name, catalog -> catalog.hasSchema(name), "pg_namespace_nspname_index");
            shop.catalog.put(new SchemaDef(shop.newOid(), name));
        } else if (create.ifNotExists()) {
            shop.notice("42P06", exists + ", skipping");
        } else {
            throw new TuplockException("42P06", exists);
        }
    }

    private void createEnum(ObjectDefinition.CreateEnum create) {
        if (Set.copyOf(create.labels()).size() < create.labels().size()) {
            throw Errors.error(
                    SqlState.UNIQUE_VIOLATION,
                    "duplicate key value violates unique constraint \"pg_enum_typid_label_index\"");
        }
        createType(create.name(), (oid, name) -> SqlType.enumeration(oid, name, create.labels()));
    }

    private void createComposite(ObjectDefinition.CreateComposite create) {
        List<String> names = Name.texts(create.fields());
        List<SqlType> types = create.types().stream().map(shop.planner::type).toList();
        TableCommands.checkNames(IntStream.range(0, names.size())
                .mapToObj(i -> new TableColumn(names.get(i), types.get(i)))
                .toList());
        IntStream.range(0, names.size()).forEach(i -> Datums.attribute(names.get(i), types.get(i)));
        createType(create.name(), (oid, name) -> SqlType.composite(oid, name, names, types));
    }

    private void createType(Name written, BiFunction<Integer, String, SqlType> type) {
        Name name = shop.placed(written);
        shop.checkNoType(name);
        shop.catalog.claim(
                name.qualified(),
                catalog -> !catalog.find(name, Catalog::isType).isEmpty(),
                "pg_type_typname_nsp_index");
        int oid = shop.newOid();
        shop.catalog.put(new TypeDef(oid, Workshop.schemaOf(name), name.text(), type.apply(oid, name.text())));
    }

    private void createView(ObjectDefinition.CreateView create) {
        List<ResultColumn> columns = new ArrayList<>();
        Set<Integer> uses = shop.catalog.usesOf(() -> columns.addAll(
                shop.planner.prepare(create.query(), StatementParameters.none()).columns()));
        if (create.columns().size() > columns.size()) {
            throw Errors.error(Errors.SYNTAX_ERROR, "CREATE VIEW specifies more column names than columns");
        }
        for (int i = 0; i < create.columns().size(); i++) {
            columns.set(
                    i,
                    new ResultColumn(
                            create.columns().get(i).text(), columns.get(i).type()));
        }
        columns.stream()
                .filter(column -> columns.stream()
                                .filter(other -> other.name().equals(column.name()))
                                .count()
                        > 1)
                .forEach(column -> {
                    throw Errors.error(
                            Errors.DUPLICATE_COLUMN, "column \"%s\" specified more than once", column.name());
                });
        Name name = shop.placed(create.name());
        CatalogObject old = create.orReplace()
                ? shop.catalog
                        .lockRelation(name, LockMode.ACCESS_EXCLUSIVE, true)
                        .orElse(null)
                : null;
        if (old != null && !(old instanceof ViewDef)) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "\"%s\" is not a view", name);
        } else if (old instanceof ViewDef view && (!view.columns().equals(columns) || uses.contains(view.oid()))) {
            throw Errors.unsupported(
                    name.position(), "replacing a view by one that has other columns, or reads itself,");
        }
        int oid = old == null ? shop.newRelation(name, ViewDef.class) : old.oid();
        shop.catalog.put(new ViewDef(
                oid,
                Workshop.schemaOf(name),
                name.text(),
                create.query(),
                List.copyOf(columns),
                shop.current().path(),
                uses));
    }

    /** DROP of a schema, a type, a sequence or a view. */
    void drop(Definition.Drop drop) {
        String kind = drop.kind().name().toLowerCase(Locale.ROOT);
        List<CatalogObject> found = new ArrayList<>();
        for (Name name : drop.names()) {
            boolean isRelation =
                    drop.kind() == Definition.ObjectKind.SEQUENCE || drop.kind() == Definition.ObjectKind.VIEW;
            CatalogObject object = (isRelation
                            ? shop.catalog.lockRelation(name, LockMode.ACCESS_EXCLUSIVE, true)
                            : find(drop.kind(), name))
                    .orElse(null);
            if (object == null) {
                String state =
                        isRelation ? Errors.UNDEFINED_TABLE : kind.equals("type") ? Errors.UNDEFINED_OBJECT : "3F000";
                shop.missing(
                        drop.ifExists(),
                        name,
                        state,
                        kind + " \"" + (isRelation ? name.text() : name.qualified()) + "\"");
            } else if (isRelation
                    && !(kind.equals("view") ? object instanceof ViewDef : object instanceof SequenceDef)) {
                throw Errors.error(Errors.WRONG_OBJECT_TYPE, "\"%s\" is not a %s", name, kind);
            } else {
                found.add(object);
            }
        }
        new Dependents(shop).drop(found, drop.cascade());
    }

    private Optional<CatalogObject> find(Definition.ObjectKind kind, Name name) {
        if (kind == Definition.ObjectKind.TYPE) {
            return shop.current().find(name, TypeDef.class::isInstance).stream().findFirst();
        } else if (name.text().equals(Catalog.PUBLIC) || name.text().equals(Catalog.BUILT_IN)) {
            throw Errors.unsupported(name.position(), "dropping schema " + name);
        }
        return shop.current().schema(name.qualified());
    }
}
