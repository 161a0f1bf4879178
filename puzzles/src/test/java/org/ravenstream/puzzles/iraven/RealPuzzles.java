package org.ravenstream.puzzles.iraven;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The puzzles that I-RAVEN's own generator made, from the reference data. */
final class RealPuzzles {
    /** The generator's description of a puzzle, and its file of pictures. */
    record Real(SymbolicPuzzle symbolic, PuzzleFile file, int listedTarget, long listedSum) {
        @Override
        public String toString() {
            return file.name();
        }
    }

    private RealPuzzles() {}

    static List<Real> all() throws Exception {
        Path folder = Path.of(System.getProperty("raven.reference"), "i-raven");
        List<Real> all = new ArrayList<>();
        Matcher listed = Pattern.compile("\\| (\\S+)\\.npz \\| (\\d) \\| (\\d+) \\|")
                .matcher(Files.readString(folder.resolve("README.md")));
        while (listed.find()) {
            String name = listed.group(1);
            PuzzleFile file = PuzzleFile.read(name + ".npz", Files.readAllBytes(folder.resolve(name + ".npz")));
            all.add(new Real(
                    parse(
                            folder.resolve(name + ".xml"),
                            Configuration.parse(file.group()),
                            file.puzzle().target()),
                    file,
                    Integer.parseInt(listed.group(2)),
                    Long.parseLong(listed.group(3))));
        }
        assertThat(all).hasSize(14);
        return all;
    }

    private static SymbolicPuzzle parse(Path xml, Configuration configuration, int target) throws Exception {
        Element root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getDocumentElement();
        List<List<Shape>> panels = below(root, "Panel")
                .map(panel -> below(panel, "Component")
                        .flatMap(part ->
                                below(part, "Entity").map(entity -> shape(configuration, number(part, "id"), entity)))
                        .toList())
                .toList();
        List<ComponentRule> rules = below(root, "Rule_Group")
                .flatMap(group -> below(group, "Rule")
                        .map(rule -> new ComponentRule(
                                number(group, "id"),
                                Trait.valueOf(rule.getAttribute("attr")
                                        .replace("Number/Position", "Layout")
                                        .replace("Color", "Colour")
                                        .toUpperCase(Locale.ROOT)),
                                Law.valueOf(rule.getAttribute("name").toUpperCase(Locale.ROOT)))))
                .toList();
        return new SymbolicPuzzle(configuration, panels, target, rules);
    }

    private static Shape shape(Configuration configuration, int component, Element entity) {
        List<Double> box = Splitter.on(CharMatcher.anyOf("[], "))
                .omitEmptyStrings()
                .splitToStream(entity.getAttribute("bbox"))
                .map(Double::valueOf)
                .toList();
        int slot =
                configuration.components().get(component).slots().indexOf(new Slot(box.get(0), box.get(1), box.get(2)));
        return new Shape(
                component,
                slot,
                number(entity, "Type"),
                number(entity, "Size"),
                number(entity, "Color"),
                number(entity, "Angle"));
    }

    private static int number(Element element, String attribute) {
        return Integer.parseInt(element.getAttribute(attribute));
    }

    private static Stream<Element> below(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }
}
