package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.ravenstream.eventlog.wire.Certificates;

/** A certificate for one host that vouches for itself, and its private key, both in PEM. Clients pin it. */
record SelfSigned(String certificate, String key) {
    private static final String ALIAS = "raven";
    private static final String ALGORITHM = "EC";
    private static final String PASSWORD_VARIABLE = "KEYSTORE_PASSWORD";

    /** Java has no API that signs a certificate, but every runtime has keytool. It works in a private folder. */
    static SelfSigned create(String host, Path folder) throws IOException {
        Path file = folder.resolve("new-certificate.p12");
        String password = Keys.newSecret();
        ProcessBuilder keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-J-Xmx64m",
                        "-J-XX:+UseSerialGC",
                        "-genkeypair",
                        "-alias",
                        ALIAS,
                        "-keyalg",
                        ALGORITHM,
                        "-groupname",
                        "secp256r1",
                        "-dname",
                        "CN=RavenStream",
                        "-ext",
                        "SAN=" + (InetAddresses.isInetAddress(host) ? "ip:" : "dns:") + host,
                        // Other hosts' clocks may be behind, and an expiry would only end a study.
                        "-startdate",
                        "-1d",
                        "-validity",
                        "36500",
                        "-storetype",
                        "PKCS12",
                        "-keystore",
                        file.toString(),
                        "-storepass:env",
                        PASSWORD_VARIABLE)
                .redirectErrorStream(true);
        keytool.environment().put(PASSWORD_VARIABLE, password);
        try {
            Files.deleteIfExists(file);
            Process process = keytool.start();
            String said = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException("keytool could not make a certificate for " + host + ": "
                        + said.strip().replaceAll("\\s+", " "));
            }
            KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
            return new SelfSigned(
                    pem("CERTIFICATE", store.getCertificate(ALIAS).getEncoded()),
                    pem(
                            "PRIVATE KEY",
                            store.getKey(ALIAS, password.toCharArray()).getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot read the certificate that keytool made", e);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private static String pem(String label, byte[] content) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----";
    }

    SSLContext serverContext() throws IOException {
        try {
            byte[] encoded = Base64.getMimeDecoder().decode(key.replaceAll("-----[A-Z ]+-----", ""));
            char[] noPassword = {};
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(
                    ALIAS,
                    KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(encoded)),
                    noPassword,
                    Certificates.parse(certificate).toArray(Certificate[]::new));
            KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            managers.init(store, noPassword);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(managers.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot use the broker's certificate", e);
        }
    }

    @Override
    public String toString() {
        return "[hidden]";
    }
}
