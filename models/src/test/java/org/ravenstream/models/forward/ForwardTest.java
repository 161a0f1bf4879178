package org.ravenstream.models.forward;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.Presets;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;

class ForwardTest {
    private static final Matrix EMPTY = Matrix.rounding(cell -> Matrix.EMPTY);

    @Test
    void noMatricesAreRefused() {
        assertRefused("dit-tiny", List.of(), "give at least one");
    }

    @Test
    void aNetworkOfPicturesEncodesNoMatrices() {
        assertRefused("arii-tiny", List.of(EMPTY), "give it the pixels");
    }

    @Test
    void theSetModelNamesTheMatrixThatItCannotRead() {
        assertRefused("set-model", List.of(EMPTY, Matrix.rounding(cell -> 99)), "matrix 1 has a malformed object");
    }

    private static void assertRefused(String model, List<Matrix> matrices, String cause) {
        Forward forward = Forward.of(Presets.of(model).model());
        assertThatThrownBy(() -> forward.encode(matrices))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }
}
