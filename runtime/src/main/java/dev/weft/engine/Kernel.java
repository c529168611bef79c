package dev.weft.engine;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;

/** The operating system's calls. Futexes and huge pages are accelerators: without Linux, all else still works. */
public final class Kernel {
    private static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    private static final long FUTEX = futexCallNumber();
    private static final int FUTEX_WAIT = 0;
    private static final int FUTEX_WAKE = 1;
    private static final int READ_WRITE = 3;
    private static final int PRIVATE_ANONYMOUS = LINUX ? 0x4022 : 0x1002;
    private static final int FIXED = 0x10;
    private static final int DONT_NEED = 4;
    private static final int HUGE_PAGES = 14;
    private static final int FIONREAD = 0x541b;
    private static final int STANDARD_ERROR = 2;
    private static final long LONGEST_BLIND_SLEEP = 500_000;

    private static final MemorySegment MMAP = Native.libc("mmap");
    private static final MemorySegment MUNMAP = Native.libc("munmap");
    private static final MemorySegment MADVISE = Native.libc("madvise");
    private static final MemorySegment IOCTL = Native.libc("ioctl");
    private static final MemorySegment POLL = Native.libc("poll");
    private static final MemorySegment SYSCALL = Native.libc("syscall");
    private static final ThreadLocal<MemorySegment> TIMESPEC =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(JAVA_LONG, 2));

    /** The size of the system's own pages. */
    public static final int PAGE_BYTES = (int) Native.call(Native.libc("getpagesize"), 0, 0, 0);

    private Kernel() {}

    private static long futexCallNumber() {
        if (!LINUX || Boolean.getBoolean("weft.portable")) {
            return 0;
        }
        return switch (System.getProperty("os.arch")) {
            case "amd64" -> 202;
            case "aarch64", "riscv64" -> 98;
            default -> 0;
        };
    }

    /** Sleeps while the int at the address holds the value, for at most the given time. It may return early. */
    static void sleepOn(long address, int value, long nanos) {
        if (FUTEX == 0) {
            LockSupport.parkNanos(Math.min(nanos, LONGEST_BLIND_SLEEP));
            return;
        }
        MemorySegment timeout = TIMESPEC.get();
        timeout.setAtIndex(JAVA_LONG, 0, nanos / 1_000_000_000);
        timeout.setAtIndex(JAVA_LONG, 1, nanos % 1_000_000_000);
        Native.call(SYSCALL, FUTEX, address, FUTEX_WAIT, value, timeout.address(), 0);
    }

    static void wakeAll(long address) {
        if (FUTEX != 0) {
            Native.call(SYSCALL, FUTEX, address, FUTEX_WAKE, Integer.MAX_VALUE, 0, 0);
        }
    }

    /** Reserves addresses that read as zero and take memory only once touched. */
    public static long reserve(long bytes) {
        long address = Native.call(MMAP, 0, bytes, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
        if (address == -1) {
            throw new OutOfMemoryError("cannot reserve " + bytes + " bytes of address space");
        }
        return address;
    }

    public static void unreserve(long address, long bytes) {
        Native.call(MUNMAP, address, bytes, 0);
    }

    /** Gives back the memory of the whole system pages in a reserved range, which stays reserved. */
    public static void discard(long address, long bytes) {
        long start = roundUp(address);
        long length = ((address + bytes) & -PAGE_BYTES) - start;
        if (length > 0 && LINUX) {
            Native.call(MADVISE, start, length, DONT_NEED);
        } else if (length > 0) {
            Native.call(MMAP, start, length, READ_WRITE, PRIVATE_ANONYMOUS | FIXED, -1, 0);
        }
    }

    public static void preferHugePages(long address, long bytes) {
        if (LINUX) {
            Native.call(MADVISE, roundUp(address), bytes & -PAGE_BYTES, HUGE_PAGES);
        }
    }

    /** How many bytes wait in the pipe that is standard error: 0 if nobody will read them, or if the system cannot say. */
    public static int unreadErrorOutput() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment unread = arena.allocate(JAVA_INT);
            MemorySegment watched = arena.allocateFrom(JAVA_INT, STANDARD_ERROR, 0);
            // Asked for no events, poll reports only a pipe that has lost its reader.
            if (LINUX && (int) Native.call(POLL, watched.address(), 1, 0) == 0) {
                Native.call(IOCTL, STANDARD_ERROR, FIONREAD, unread.address());
            }
            return unread.get(JAVA_INT, 0);
        }
    }

    public static String hostName() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(256);
            Native.call(Native.libc("gethostname"), name.address(), name.byteSize() - 1, 0);
            return name.getString(0);
        }
    }

    /** All of the host's cores, whichever this process is bound to. */
    public static int cores() {
        return LINUX
                ? (int) Native.call(Native.libc("get_nprocs"), 0, 0, 0)
                : Runtime.getRuntime().availableProcessors();
    }

    private static long roundUp(long address) {
        return (address + PAGE_BYTES - 1) & -PAGE_BYTES;
    }
}
