package io.tuplock.internal.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.ABSTRACT;
import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.STATIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import io.tuplock.Statement;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.variant.Commit;
import io.tuplock.variant.Granting;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Waiting;
import io.tuplock.variant.Waking;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shapes that let a later release add to the offered packages without breaking a caller. */
class OfferedTypesTest {
    private static final List<JavaClass> TYPES = ArchitectureTest.ALL.stream()
            .filter(resideInAnyPackage(ArchitectureTest.OFFERED))
            .filter(type -> type.getModifiers().contains(PUBLIC))
            .toList();

    private static final List<JavaMember> MEMBERS = TYPES.stream()
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(PUBLIC))
            .toList();

    @Test
    void theseAreAllTheTypes() {
        assertThat(TYPES)
                .map(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder(("Experiment Setup Option Options Outcome Change ArmFigures "
                                + "Story Actor Call Interleavings Interleaving EveryVariant EverySchedule "
                                + "Search SearchOutcome ScenarioOutcome FailingSchedule "
                                + "SqlEngine SqlConnection SqlClient SqlStatement QueryResult "
                                + "RaceFixture Meeting RaceRunner "
                                + "Database Session Table Column Statement Condition Assignments Values"
                                + " Range RowVersion Tids Wait Counter Counters Isolation LockMode Row RowLockMode RowWriter"
                                + " SqlState TmResult TuplockException WaitPolicy Variant Variants VersionCursor Fetched"
                                + " RowChange RowQueue VariantRuntime VariantState Commit Steps"
                                + " Contender LockRequest LockWait Waiting LockQueue Granting Waking Pruning Visit Placement"
                                + " NewVersion Events ForwardingVariant Parameters Policies")
                        .split(" ", -1));
    }

    @Test
    void noSignatureOrSupertypeIsInternalOrAnotherLibrarys() {
        Stream<JavaClass> supertypes = TYPES.stream()
                .flatMap(type ->
                        Stream.concat(type.getAllRawSuperclasses().stream(), type.getAllRawInterfaces().stream()));
        Stream<JavaClass> inSignatures = MEMBERS.stream().flatMap(member -> member.getAllInvolvedRawTypes().stream());

        assertThat(Stream.concat(supertypes, inSignatures).map(JavaClass::getBaseComponentType))
                .isNotEmpty()
                .allMatch(type -> type.isPrimitive() || type.getName().startsWith("java.") || TYPES.contains(type));
    }

    @Test
    void classesCanGainMembers() {
        assertThat(TYPES)
                .noneMatch(JavaClass::isRecord, "is a record, whose constructor and patterns break when it grows")
                .allMatch(type -> type.isInterface() || type.getModifiers().contains(FINAL), "cannot be extended");
        assertThat(MEMBERS)
                .filteredOn(JavaField.class::isInstance)
                .allMatch(field -> field.getModifiers().containsAll(List.of(STATIC, FINAL)), "is a constant");
    }

    @Test
    void whatUsersImplementAsksForOneMethod() {
        for (Class<?> type : List.of(
                Variant.class,
                Waiting.class,
                Granting.class,
                Waking.class,
                Pruning.class,
                Placement.class,
                Commit.class,
                Statement.Condition.class,
                Statement.Assignments.class,
                Statement.Values.class)) {
            assertThat(ArchitectureTest.ALL.get(type).getMethods())
                    .filteredOn(method -> method.getModifiers().contains(ABSTRACT))
                    .hasSize(1);
        }
    }

    /** A switch over an enum breaks on a new constant, so those that may grow are only ever passed in. */
    @Test
    void anEnumIsClosedOrNeverReturned() {
        List<String> growing = List.of(Counter.class.getName(), Isolation.class.getName());

        assertThat(TYPES)
                .filteredOn(type -> type.isEnum() && !growing.contains(type.getName()))
                .map(type ->
                        type.getSimpleName() + " " + type.getEnumConstants().size())
                .containsExactlyInAnyOrder("LockMode 8", "RowLockMode 4", "WaitPolicy 3", "TmResult 7", "Fetched 4");
        assertThat(MEMBERS)
                .filteredOn(member ->
                        member instanceof JavaMethod && !member.getOwner().isEnum())
                .flatMap(method -> ((JavaMethod) method).getReturnType().getAllInvolvedRawTypes())
                .noneMatch(type -> growing.contains(type.getName()));
    }
}
