package io.jenkins.plugins.devicebenchmark.core.export;

import java.io.StringWriter;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes an XML document of indented elements into memory. */
final class IndentedXml {
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private final XMLStreamWriter xml;

    /** What is inside a document. */
    @FunctionalInterface
    interface Content {
        void write(IndentedXml xml) throws XMLStreamException;
    }

    private IndentedXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String document(Content content) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            content.write(new IndentedXml(xml));
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("Writing to memory cannot fail", e);
        }
        return text + "\n";
    }

    void open(int depth, String element) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    void close(int depth) throws XMLStreamException {
        closeWith("\n" + "  ".repeat(depth));
    }

    void closeWith(String text) throws XMLStreamException {
        xml.writeCharacters(legal(text));
        xml.writeEndElement();
    }

    void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, legal(value.toString()));
    }

    /** The writer escapes markup, but lets through the characters that no XML document may hold. */
    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("\uFFFD");
    }
}
