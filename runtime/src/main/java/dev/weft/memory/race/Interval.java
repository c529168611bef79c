package dev.weft.memory.race;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A thread's accesses since its last synchronisation, and the release or acquire that ends them. */
record Interval(int thread, List<Marks> accesses, Sync sync, boolean releases) {
    byte[] encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(thread);
            out.writeInt(accesses.size());
            for (Marks marks : accesses) {
                marks.write(out);
            }
            out.writeByte(sync.kind().ordinal());
            out.writeLong(sync.first());
            out.writeLong(sync.second());
            out.writeBoolean(releases);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    static Interval decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int thread = in.readInt();
            List<Marks> accesses = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                accesses.add(Marks.read(in));
            }
            Sync sync = new Sync(Sync.Kind.values()[in.readByte()], in.readLong(), in.readLong());
            return new Interval(thread, accesses, sync, in.readBoolean());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
