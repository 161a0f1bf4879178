package org.ravenstream.puzzles.iraven;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.WritableRaster;
import java.util.IntSummaryStatistics;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.pictures.AreaAverage;
import org.ravenstream.puzzles.pictures.Pictures;

/** One shape in one slot, as the share of each pixel that it covers, so that it can be stamped in any colour. */
final class Stencil {
    /** The side at which I-RAVEN is drawn. Other sides are averaged from it. */
    static final int FULL_SIDE = 160;

    private static final float OUTLINE_WIDTH = 3;
    private static final int CIRCLE = 5;
    private static final int SQUARE = 2;

    private final int side;
    private final int top;
    private final int left;
    private final int width;

    // Both are cut to the box around the shape, in 255ths.
    private final byte[] outline;
    private final byte[] inside;

    private Stencil(int side, byte[] wholeOutline, byte[] wholeInside) {
        IntSummaryStatistics rows = new IntSummaryStatistics();
        IntSummaryStatistics columns = new IntSummaryStatistics();
        IntStream.range(0, wholeOutline.length)
                .filter(pixel -> wholeOutline[pixel] != 0)
                .forEach(pixel -> {
                    rows.accept(pixel / side);
                    columns.accept(pixel % side);
                });
        this.side = side;
        top = rows.getMin();
        left = columns.getMin();
        width = columns.getMax() - left + 1;
        outline = crop(wholeOutline, rows.getMax() - top + 1);
        inside = crop(wholeInside, rows.getMax() - top + 1);
    }

    /** The shape's colour does not matter. */
    static Stencil of(Slot slot, Shape shape, int side) {
        int x = (int) (FULL_SIDE * slot.column());
        int y = (int) (FULL_SIDE * slot.row());
        int radius = (int) (FULL_SIDE / 2.0 * slot.side() * ((4 + shape.size()) / 10.0));
        java.awt.Shape upright = AffineTransform.getTranslateInstance(x + 0.5, y + 0.5)
                .createTransformedShape(figure(shape.type(), radius));
        AffineTransform turn =
                AffineTransform.getRotateInstance(Math.toRadians(135 - 45.0 * shape.angle()), x + 0.5, y + 0.5);
        return new Stencil(
                side,
                layer(pen -> pen.draw(upright), turn, side),
                layer(
                        pen -> {
                            pen.fill(upright);
                            pen.setColor(Color.BLACK);
                            pen.draw(upright);
                        },
                        turn,
                        side));
    }

    /** The line between two halves of a panel. */
    static Stencil divider(boolean upright, int side) {
        int middle = FULL_SIDE / 2;
        Consumer<Graphics2D> line = pen ->
                pen.fill(upright ? new Rectangle(middle, 0, 1, FULL_SIDE) : new Rectangle(0, middle, FULL_SIDE, 1));
        return new Stencil(side, layer(line, new AffineTransform(), side), new byte[side * side]);
    }

    /** Draws a black outline and a grey inside on the panel that starts at a pixel. White is transparent. */
    void stamp(byte[] pixels, int start, int grey) {
        int opacity = grey == Pictures.WHITE ? 0 : 1;
        for (int row = 0; row < outline.length / width; row++) {
            int to = start + (top + row) * side + left;
            int from = row * width;
            for (int column = 0; column < width; column++) {
                int filled = opacity * Byte.toUnsignedInt(inside[from + column]);
                int bare = Math.max(0, 255 - filled - Byte.toUnsignedInt(outline[from + column]));
                pixels[to + column] =
                        (byte) ((bare * Byte.toUnsignedInt(pixels[to + column]) + filled * grey + 127) / 255);
            }
        }
    }

    private byte[] crop(byte[] whole, int height) {
        byte[] box = new byte[width * height];
        for (int row = 0; row < height; row++) {
            System.arraycopy(whole, (top + row) * side + left, box, row * width, width);
        }
        return box;
    }

    /** About the origin, with a vertex up, except that a square lies flat. */
    private static java.awt.Shape figure(int type, int radius) {
        if (type == CIRCLE) {
            return new Ellipse2D.Double(-radius, -radius, 2.0 * radius, 2.0 * radius);
        }
        int corners = type + 2;
        Polygon polygon = new Polygon();
        for (int corner = 0; corner < corners; corner++) {
            double angle = 2 * Math.PI * (corner + (type == SQUARE ? 0.5 : 0)) / corners;
            polygon.addPoint(truncate(radius * StrictMath.sin(angle)), truncate(-radius * StrictMath.cos(angle)));
        }
        return polygon;
    }

    /** Rounding to a float first keeps a whole number from falling just short of itself. */
    private static int truncate(double offset) {
        return (int) (float) offset;
    }

    /** Draws in white on black without anti-aliasing, turns that bilinearly, and resizes it. */
    private static byte[] layer(Consumer<Graphics2D> drawing, AffineTransform turn, int side) {
        BufferedImage upright = new BufferedImage(FULL_SIDE, FULL_SIDE, BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D pen = upright.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        pen.setStroke(new BasicStroke(OUTLINE_WIDTH, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        pen.setColor(Color.WHITE);
        drawing.accept(pen);
        pen.dispose();
        WritableRaster turned = new AffineTransformOp(turn, AffineTransformOp.TYPE_BILINEAR)
                .filter(upright.getRaster(), upright.getRaster().createCompatibleWritableRaster());
        return new AreaAverage(FULL_SIDE, side).of(((DataBufferByte) turned.getDataBuffer()).getData());
    }
}
