package org.trefoil;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.Socket;
import java.net.URLConnection;
import org.junit.jupiter.api.Test;
import org.trefoil.emit.TaskNodes;
import org.trefoil.runtime.Task;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.trefoil");

    @Test
    void packagesDependOneWay() {
        slices().matching("org.trefoil.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyLoweringKnowsStockComponentsFromThePlugin() {
        noClasses()
                .that()
                .resideInAPackage("..trefoil.incremental..")
                .and()
                .resideOutsideOfPackages("..incremental.lower..", "..incremental.pipeline..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(TaskNodes.Form.class, Task.class)
                .check(PRODUCT);
    }

    @Test
    void rewritingRunsNothing() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..trefoil.document..",
                        "..trefoil.plan..",
                        "..trefoil.component..",
                        "..trefoil.emit..",
                        "..trefoil.incremental..",
                        "..trefoil.merge..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..trefoil.runner..", "..trefoil.ctl.eval..", "java.sql..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Socket.class, URLConnection.class)
                .check(PRODUCT);
    }

    /** In a stock graph, its class loader sees nothing else. */
    @Test
    void theRuntimeNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("org.trefoil.runtime..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("org.trefoil.runtime..", "java..", "org.jspecify..")
                .check(PRODUCT);
    }
}
