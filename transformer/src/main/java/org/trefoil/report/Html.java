package org.trefoil.report;

/** HTML under construction. Only templates, which are constants, can hold tags: every value is escaped. */
final class Html {
    private final StringBuilder html = new StringBuilder();

    /** Appends {@code template} with each {@code {}} replaced by the next value. */
    Html add(String template, Object... values) {
        int start = 0;
        for (Object value : values) {
            int place = template.indexOf("{}", start);
            html.append(template, start, place);
            value.toString().codePoints().forEach(this::escape);
            start = place + 2;
        }
        html.append(template, start, template.length());
        return this;
    }

    private void escape(int letter) {
        if (letter < ' ' || letter > '~' || "<>&\"'".indexOf(letter) >= 0) {
            html.append("&#").append(letter).append(';');
        } else {
            html.append((char) letter);
        }
    }

    @Override
    public String toString() {
        return html.toString();
    }
}
