package org.trefoil.incremental.database;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a test with each kind of database, and with and without the plan {@code magic}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@CsvSource({"H2,false", "H2,true", "POSTGRESQL,false", "POSTGRESQL,true"})
@interface EachPlan {}
