package dev.weft.message;

import java.io.ByteArrayOutputStream;
import java.io.ObjectInputFilter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages and collectives of objects, on top of those of bytes. */
record ObjectMessages(Communicator ranks, ObjectInputFilter filter) {
    <T> T receive(Class<T> type, int from, int tag) {
        Message message = ranks.mprobe(from, tag);
        byte[] bytes = new byte[Math.toIntExact(message.status().count())];
        message.recv(Span.of(bytes));
        return ObjectCodec.decode(bytes, 0, bytes.length, type, filter);
    }

    <T> T bcast(@Nullable T value, Class<T> type, int root) {
        byte[] encoded = ranks.rank() == root ? ObjectCodec.encode(value) : new byte[0];
        int[] length = {encoded.length};
        ranks.bcast(Span.of(length), root);
        byte[] bytes = ranks.rank() == root ? encoded : new byte[length[0]];
        ranks.bcast(Span.of(bytes), root);
        return ranks.rank() == root && value != null ? value : ObjectCodec.decode(bytes, 0, bytes.length, type, filter);
    }

    <T> List<T> gather(T value, Class<T> type, int root) {
        byte[] mine = ObjectCodec.encode(value);
        int[] lengths = new int[ranks.rank() == root ? ranks.size() : 0];
        ranks.gather(Span.of(new int[] {mine.length}), Span.of(lengths), root);
        byte[] all = roomFor(lengths);
        ranks.gatherv(Span.of(mine), Span.of(all), lengths, root);
        return ObjectCodec.decodeAll(all, lengths, type, filter);
    }

    <T> List<T> allgather(T value, Class<T> type) {
        byte[] mine = ObjectCodec.encode(value);
        int[] lengths = new int[ranks.size()];
        ranks.allgather(Span.of(new int[] {mine.length}), Span.of(lengths));
        byte[] all = roomFor(lengths);
        ranks.allgatherv(Span.of(mine), Span.of(all), lengths);
        return ObjectCodec.decodeAll(all, lengths, type, filter);
    }

    <T> T scatter(@Nullable List<? extends T> values, Class<T> type, int root) {
        int[] lengths = new int[ranks.size()];
        byte[] all = ranks.rank() == root ? encodeEach(values, lengths) : new byte[0];
        int[] length = new int[1];
        ranks.scatter(Span.of(lengths), Span.of(length), root);
        byte[] mine = new byte[length[0]];
        ranks.scatterv(Span.of(all), lengths, Span.of(mine), root);
        return ObjectCodec.decode(mine, 0, mine.length, type, filter);
    }

    <T> List<T> alltoall(List<? extends T> values, Class<T> type) {
        int[] lengths = new int[ranks.size()];
        byte[] sent = encodeEach(values, lengths);
        int[] intoLengths = new int[ranks.size()];
        ranks.alltoall(Span.of(lengths), Span.of(intoLengths));
        byte[] received = roomFor(intoLengths);
        ranks.alltoallv(Span.of(sent), lengths, Span.of(received), intoLengths);
        return ObjectCodec.decodeAll(received, intoLengths, type, filter);
    }

    private static byte[] encodeEach(@Nullable List<?> values, int[] lengths) {
        if (values == null || values.size() != lengths.length) {
            throw new IllegalArgumentException("needs a value for each of " + lengths.length + " ranks, and got "
                    + (values == null ? 0 : values.size()));
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int rank = 0; rank < lengths.length; rank++) {
            byte[] bytes = ObjectCodec.encode(values.get(rank));
            lengths[rank] = bytes.length;
            all.writeBytes(bytes);
        }
        return all.toByteArray();
    }

    private static byte[] roomFor(int[] lengths) {
        return new byte[Arrays.stream(lengths).reduce(0, Math::addExact)];
    }
}
