package dev.weft.apps.mri.files;

import dev.weft.apps.mri.FieldMap;
import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The XML header of an ISMRMRD file. */
final class IsmrmrdHeader {
    private IsmrmrdHeader() {}

    /** The first encoded space, and the echo time. A value of 0 counts as missing. */
    static Geometry parse(String xml, double dwell, int centreSample) throws IOException {
        Element root;
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            root = builder.parse(new InputSource(new StringReader(xml.strip()))).getDocumentElement();
        } catch (ParserConfigurationException | SAXException cause) {
            throw new IOException("its XML header is damaged: " + cause.getMessage(), cause);
        }
        double[] fov = {
            number(root, "encodedSpace", "fieldOfView_mm", "x") / 1e3,
            number(root, "encodedSpace", "fieldOfView_mm", "y") / 1e3
        };
        int[] matrix = {
            (int) number(root, "encodedSpace", "matrixSize", "x"), (int) number(root, "encodedSpace", "matrixSize", "y")
        };
        double thickness = number(root, "encodedSpace", "fieldOfView_mm", "z") / 1e3;
        double firstSample = number(root, "sequenceParameters", "TE") / 1e3 - centreSample * dwell;
        boolean usableMatrix = Arrays.stream(matrix).allMatch(side -> side > 0 && side <= FieldMap.LARGEST_SIDE);
        return new Geometry(
                fov[0] > 0 && fov[1] > 0 ? fov : null,
                usableMatrix ? matrix : null,
                thickness > 0 ? thickness : null,
                dwell > 0 ? dwell : null,
                firstSample > 0 ? firstSample : null);
    }

    private static double number(Element root, String... path) {
        Element element = root;
        for (String name : path) {
            element = (Element) element.getElementsByTagNameNS("*", name).item(0);
            if (element == null) {
                return 0;
            }
        }
        return Double.parseDouble(element.getTextContent().strip());
    }
}
