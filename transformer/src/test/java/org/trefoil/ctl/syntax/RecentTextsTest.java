package org.trefoil.ctl.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecentTextsTest {
    private final List<String> computed = new ArrayList<>();
    private final RecentTexts<Boolean> recent = new RecentTexts<>(4, computed::add);

    @Test
    void forgetsTheTextThatWasUsedLongestAgo() {
        List.of("aa", "bb", "aa", "cc", "aa", "bb").forEach(recent::get);
        assertThat(computed).containsExactly("aa", "bb", "cc", "bb");
    }

    @Test
    void keepsWhatItHasWhenATextIsTooLong() {
        List.of("aa", "longer", "longer", "aa").forEach(recent::get);
        assertThat(computed).containsExactly("aa", "longer", "longer");
    }
}
