import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.function.UnaryOperator;

public final class Main {
    static String sink;

    static double seconds(UnaryOperator<String> f, String[] inputs) {
        long start = System.nanoTime();
        for (String s : inputs) sink = f.apply(s);
        return System.nanoTime() - start;
    }

    static double ratio(UnaryOperator<String> ours, String[] ourInputs, UnaryOperator<String> peer, String[] peerInputs) {
        double[] ratios = new double[21];
        for (int i = -40; i < ratios.length; i++) { // the first rounds are for the compiler
            ratios[Math.max(0, i)] = seconds(peer, peerInputs) / seconds(ours, ourInputs);
        }
        Arrays.sort(ratios);
        return ratios[ratios.length / 2];
    }

    public static void main(String[] args) throws Exception {
        UnaryOperator<String> encode = s -> URLEncoder.encode(s, UTF_8), decode = s -> URLDecoder.decode(s, UTF_8);
        String[] plain = new String(System.in.readAllBytes(), UTF_8).split("\n");
        String[] ours = Arrays.stream(plain).map(Codec::rfc3986Encode).toArray(String[]::new);
        String[] theirs = Arrays.stream(plain).map(encode).toArray(String[]::new);
        for (int i = 0; i < plain.length; i++) {
            if (!plain[i].equals(Codec.rfc3986Decode(ours[i])) || !plain[i].equals(decode.apply(theirs[i]))) throw new AssertionError(plain[i]);
        }
        PercentEscaper guava = new PercentEscaper("-._~", false);
        for (int i = 0; i < plain.length; i++) {
            if (!ours[i].equals(guava.escape(plain[i]))) throw new AssertionError(plain[i]);
        }
        double encoding = Math.min(ratio(Codec::rfc3986Encode, plain, encode, plain), ratio(Codec::rfc3986Encode, plain, guava::escape, plain));
        double decoding = ratio(Codec::rfc3986Decode, ours, decode, theirs);
        String[] faulty = Arrays.stream(ours).map(s -> s + "%FF").toArray(String[]::new);
        System.out.println(encoding + " " + decoding + " " + ratio(Codec::rfc3986Decode, ours, Main::refusal, faulty));
    }

    static String refusal(String s) {
        try {
            throw new AssertionError(Codec.rfc3986Decode(s));
        } catch (Codec.PercentException e) {
            return e.getMessage();
        }
    }
}
