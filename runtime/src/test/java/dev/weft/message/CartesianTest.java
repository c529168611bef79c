package dev.weft.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class CartesianTest {
    @Test
    void gridsAreAsEvenAsPossible() {
        assertThat(Cartesian.balance(72, 0, 0)).containsExactly(9, 8);
        assertThat(Cartesian.balance(7, 0, 0)).containsExactly(7, 1);
        assertThat(Cartesian.balance(6, 0, 3, 0)).containsExactly(2, 3, 1);
        assertThatThrownBy(() -> Cartesian.balance(7, 0, 3, 0)).hasMessageContaining("cannot have 7 ranks");
    }
}
