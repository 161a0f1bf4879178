package org.ravenstream.dashboard.print;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Writes a figure as SVG, with the part of the font that it uses. */
final class SvgFile {
    private static final String SUBSET = "'Figure Sans'";

    /** Editors ignore an embedded font. The others have its widths. */
    private static final String FAMILIES = SUBSET + ", 'Liberation Sans', Arial, Helvetica, sans-serif";

    private SvgFile() {}

    /** @param unit of the width and height: {@code pt}, or none for a screen's pixels */
    static void write(Layout layout, String unit, OutputStream out) throws IOException {
        try {
            SVGGeneratorContext context = SVGGeneratorContext.createDefault(
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument());
            context.setComment(null);
            context.setPrecision(2);
            SVGGraphics2D canvas = new SVGGraphics2D(context, false);
            layout.draw(canvas);
            Element root = canvas.getRoot();
            String width = context.doubleString(layout.width());
            String height = context.doubleString(layout.height());
            root.setAttribute("width", width + unit);
            root.setAttribute("height", height + unit);
            root.setAttribute("viewBox", "0 0 " + width + " " + height);
            embedFont(root);
            // Batik's own writer adds a document type, which readers would fetch.
            TransformerFactory.newInstance().newTransformer().transform(new DOMSource(root), new StreamResult(out));
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IOException(e);
        }
    }

    private static void embedFont(Element root) throws IOException {
        NodeList elements = root.getElementsByTagName("*");
        for (int i = elements.getLength() - 1; i >= 0; i--) {
            ((Element) elements.item(i)).removeAttribute("font-family");
        }
        root.setAttribute("font-family", FAMILIES);
        Element style = root.getOwnerDocument().createElementNS(root.getNamespaceURI(), "style");
        style.setTextContent("@font-face { font-family: " + SUBSET + "; src: url(data:font/ttf;base64,"
                + Base64.getEncoder().encodeToString(Typeface.subset(root.getTextContent())) + "); }");
        root.insertBefore(style, root.getFirstChild());
    }
}
