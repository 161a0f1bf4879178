package org.ravenstream.dashboard.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Area;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Distances are in CIELAB, where about 2 is just noticeable. */
class PaletteTest {
    private static final double[][] TO_XYZ_OVER_WHITE = {
        {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}
    };

    /** On linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity. */
    enum Vision {
        NORMAL,
        PROTAN,
        DEUTAN,
        TRITAN;

        double[][] matrix() {
            return switch (this) {
                case NORMAL -> new double[][] {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
                case PROTAN -> new double[][] {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}};
                case DEUTAN -> new double[][] {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}};
                case TRITAN -> new double[][] {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}};
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyReaderTellsTheColoursApart(Vision vision) {
        assertThat(nearest(Palette.SERIES, (a, b) -> lab(a, vision).getDistance(lab(b, vision))))
                .isGreaterThan(18);
    }

    @Test
    void aGreyPrinterKeepsThemApartAndOffThePaper() {
        ToDoubleBiFunction<Color, Color> inGrey = (a, b) -> Math.abs(lightness(a) - lightness(b));

        assertThat(nearest(
                        Stream.concat(Palette.SERIES.stream(), Stream.of(Color.WHITE))
                                .toList(),
                        inGrey))
                .isGreaterThan(8);
        assertThat(nearest(Palette.SERIES.subList(0, 3), inGrey)).isGreaterThan(17);
        assertThat(nearest(List.of(Palette.shade(0), Palette.FRAME, Palette.shade(1)), inGrey))
                .isGreaterThan(30);
    }

    @Test
    void aFrameShowsInGreyOnEveryShade() {
        for (int shade = 0; shade <= 20; shade++) {
            Color cell = Palette.shade(shade / 20.0);
            BufferedImage picture = new BufferedImage(40, 40, BufferedImage.TYPE_INT_RGB);
            Graphics2D canvas = picture.createGraphics();
            canvas.setBackground(cell);
            canvas.clearRect(0, 0, 40, 40);
            Legend.Frame.outline(canvas, new Rectangle2D.Double(10, 10, 20, 20), 20);

            assertThat(IntStream.range(0, 40).mapToObj(x -> lightness(new Color(picture.getRGB(x, 20)))))
                    .anyMatch(lightness -> Math.abs(lightness - lightness(cell)) > 18);
        }
    }

    @Test
    void aMapGetsEverDarker() {
        assertThat(IntStream.rangeClosed(0, 20).mapToObj(i -> -lightness(Palette.shade(i / 20.0))))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void noTwoPensDifferInColourAlone() {
        List<Pen> pens =
                Stream.iterate(new Pen(0, 0, false), Pen::next).limit(Pen.COUNT).toList();

        assertThat(pens).doesNotHaveDuplicates();
        assertThat(nearest(pens, (a, b) -> a.stroke(7).equals(b.stroke(7)) ? differenceOfMarkers(a, b) : 1))
                .isGreaterThan(0.05);
    }

    /** The share of the area about a point that only one of two markers covers. */
    private static double differenceOfMarkers(Pen a, Pen b) {
        Area either = new Area(a.marker(100));
        either.exclusiveOr(new Area(b.marker(100)));
        return IntStream.range(0, 70 * 70)
                        .filter(i -> either.contains(i % 70 - 35, Math.floorDiv(i, 70) - 35))
                        .count()
                / (70.0 * 70);
    }

    private static <T> double nearest(List<T> all, ToDoubleBiFunction<T, T> distance) {
        assertThat(all).doesNotHaveDuplicates();
        return IntStream.range(0, all.size())
                .boxed()
                .flatMapToDouble(
                        i -> all.subList(0, i).stream().mapToDouble(other -> distance.applyAsDouble(all.get(i), other)))
                .min()
                .orElseThrow();
    }

    private static double lightness(Color colour) {
        return lab(colour, Vision.NORMAL).getEntry(0);
    }

    private static RealVector lab(Color colour, Vision vision) {
        double[] linear = IntStream.of(colour.getRed(), colour.getGreen(), colour.getBlue())
                .mapToDouble(part -> part / 255.0)
                .map(part -> part > 0.04045 ? Math.pow((part + 0.055) / 1.055, 2.4) : part / 12.92)
                .toArray();
        double[] seen = DoubleStream.of(
                        MatrixUtils.createRealMatrix(vision.matrix()).operate(linear))
                .map(part -> Math.max(0, Math.min(1, part)))
                .toArray();
        double[] f = DoubleStream.of(
                        MatrixUtils.createRealMatrix(TO_XYZ_OVER_WHITE).operate(seen))
                .map(part -> part > 0.008856 ? Math.cbrt(part) : 7.787 * part + 16.0 / 116)
                .toArray();
        return MatrixUtils.createRealVector(new double[] {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])});
    }
}
