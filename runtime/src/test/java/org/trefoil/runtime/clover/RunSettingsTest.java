package org.trefoil.runtime.clover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.trefoil.runtime.TaskException;

/** This module's tests have no engine, and so none of its private classes. */
class RunSettingsTest {
    @Test
    void aGraphWithoutARuntimeContextIsInDoubt() {
        assertThat(RunSettings.doubt(new Object())).contains("cannot be read", "getRuntimeContext");
    }

    @Test
    void aMissingDefaultCharsetIsNotGuessed() {
        assertThatThrownBy(RunSettings::defaultCharset)
                .isInstanceOf(TaskException.class)
                .hasMessageContaining("Give the writer one");
    }
}
