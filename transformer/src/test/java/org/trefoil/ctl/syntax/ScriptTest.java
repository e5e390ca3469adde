package org.trefoil.ctl.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ScriptTest {
    @Test
    void givesTwoFilesWithOneTextNodesOfTheirOwn() {
        Script script = Script.load("import 'a'; import 'b';", url -> "integer x;");
        assertThat(script.units().get(0).program())
                .isNotSameAs(script.units().get(1).program());
    }

    @Test
    void loadsEachFileOnceBeforeItsImporter() {
        Script script = Script.load(
                "import 'a'; import 'b'; import metadata 'm';", url -> url.equals("shared") ? "" : "import 'shared';");
        assertThat(script.units()).map(Script.Unit::url).containsExactly("shared", "a", "b", null);
    }

    @Test
    void anErrorNamesItsFile() {
        assertThatThrownBy(() -> Script.load("import 'a';", url -> "\n)"))
                .hasMessageStartingWith("a, line 2: unexpected ')'");
        assertThatThrownBy(() -> Script.of("\nimport 'a';")).hasMessageStartingWith("line 2: cannot import a");
    }

    @Test
    void refusesRecursion() {
        assertThatThrownBy(() -> Script.load("import 'a';", url -> "import 'a';"))
                .hasMessage("a, line 1: the import of a is recursive");
    }

    @Test
    void refusesImportsWithoutEnd() {
        assertThatThrownBy(() -> Script.load("import 'a';", url -> "import './" + url + "';"))
                .hasMessageContaining("levels of imported");
        Script.Loader tree = url -> url.length() > 20 ? "" : "import '" + url + "0'; import '" + url + "1';";
        assertThatThrownBy(() -> Script.load("import 'a';", tree)).hasMessageContaining("files imported");
    }
}
