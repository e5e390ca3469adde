package org.trefoil.runtime;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 in hexadecimal. */
public final class Digest {
    private Digest() {}

    /** Of a pinned text, whatever its line ends. */
    public static String ofText(String text) {
        return ofFile(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Of a pinned file, whatever its line ends. */
    public static String ofFile(byte[] content) {
        return exact(new String(content, StandardCharsets.ISO_8859_1)
                .replace("\r\n", "\n")
                .replace('\r', '\n'));
    }

    /** Of a text's UTF-8 bytes. */
    public static String exact(String text) {
        return exact(text.getBytes(StandardCharsets.UTF_8));
    }

    public static String exact(byte[] content) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(content);
            return HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
