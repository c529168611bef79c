package dev.weft.catalogue;

import static dev.weft.catalogue.Mistake.withMessages;

import dev.weft.message.Op;
import dev.weft.message.Request;
import dev.weft.message.Span;
import java.util.List;

/** Mistakes with messages, on two ranks. */
final class MessageMistakes {
    private MessageMistakes() {}

    private static Span ints(int count) {
        return Span.of(new int[count]);
    }

    static List<Mistake> deadlocks() {
        return List.of(
                withMessages(
                        "both ranks receive first",
                        "deadlock.*node 0 .* receive from rank 1 .*node 1 .* receive from rank 0",
                        (world, wrong) -> {
                            int other = 1 - world.rank();
                            if (wrong) {
                                world.recv(ints(1), other, 0); // here
                                world.send(ints(1), other, 0);
                            } else {
                                world.sendrecv(ints(1), other, ints(1), other, 0);
                            }
                        }),
                withMessages(
                        "both ranks send synchronously first",
                        "deadlock.*synchronous send to rank 1.*Use sendrecv",
                        (world, wrong) -> {
                            int other = 1 - world.rank();
                            if (wrong || world.rank() == 0) {
                                world.ssend(ints(1), other, 0); // here
                                world.recv(ints(1), other, 0);
                            } else {
                                world.recv(ints(1), other, 0);
                                world.ssend(ints(1), other, 0);
                            }
                        }),
                withMessages("the tags differ", "deadlock.*receive from rank 0 with tag 2", (world, wrong) -> {
                    if (world.rank() == 0) {
                        world.ssend(ints(1), 1, 1);
                    } else {
                        world.recv(ints(1), 0, wrong ? 2 : 1); // here
                    }
                }),
                withMessages(
                        "a rank finishes without sending",
                        "deadlock.*receive from rank 1.*A rank has finished",
                        (world, wrong) -> {
                            if (world.rank() == 0) {
                                world.recv(ints(1), 1, 0); // here
                            } else if (!wrong) {
                                world.send(ints(1), 0, 0);
                            }
                        }),
                withMessages("a rank skips a barrier", "barrier.*finish|finish.*barrier", (world, wrong) -> {
                    if (world.rank() == 0 || !wrong) {
                        world.barrier(); // here
                    }
                }),
                withMessages(
                        "a request waits behind a barrier",
                        "deadlock.*node 0 .*receive from rank 1.*node 1 .*barrier",
                        (world, wrong) -> {
                            if (world.rank() == 0) {
                                Request reply = world.irecv(ints(1), 1, 0);
                                if (wrong) {
                                    reply.await(); // here
                                }
                                world.barrier();
                                reply.await();
                            } else {
                                world.barrier();
                                world.send(ints(1), 0, 0);
                            }
                        }),
                withMessages(
                                "it works only while sends are buffered",
                                "deadlock.*send to rank 1.*buffer",
                                (world, wrong) -> {
                                    int other = 1 - world.rank();
                                    if (wrong) {
                                        world.send(ints(1), other, 0); // here
                                        world.recv(ints(1), other, 0);
                                    } else {
                                        Request sending = world.isend(ints(1), other, 0);
                                        world.recv(ints(1), other, 0);
                                        sending.await();
                                    }
                                })
                        .underCheck());
    }

    static List<Mistake> collectives() {
        return List.of(
                withMessages("the collectives differ", "barrier.*allreduce|allreduce.*barrier", (world, wrong) -> {
                    if (wrong && world.rank() == 0) {
                        world.barrier(); // here
                    } else {
                        world.allreduce(ints(1), Op.SUM); // here
                    }
                }),
                withMessages("each rank takes itself for the root", "bcast.*root", (world, wrong) -> {
                    world.bcast(ints(1), wrong ? world.rank() : 0); // here
                    world.barrier(); // here
                }),
                withMessages("each rank takes the other for the root", "bcast.*root", (world, wrong) -> {
                    world.bcast(ints(1), wrong ? 1 - world.rank() : 0); // here
                }),
                withMessages("the counts differ", "allreduce.* 4 .* 5 |allreduce.* 5 .* 4 ", (world, wrong) -> {
                    Span data = ints(wrong ? 4 + world.rank() : 4);
                    world.allreduce(data, Op.SUM); // here
                }),
                withMessages("the types differ", "int.*float|float.*int", (world, wrong) -> {
                    Span data = wrong && world.rank() == 1 ? Span.of(new float[4]) : ints(4);
                    world.allreduce(data, Op.SUM); // here
                }),
                withMessages("a gather has too little room", "allgather.*4", (world, wrong) -> {
                    world.allgather(ints(2), ints(wrong ? 2 : 4)); // here
                }));
    }

    static List<Mistake> messages() {
        return List.of(
                withMessages("a message is too long", "sent 10 ints.*room for 5 ints", (world, wrong) -> {
                    if (world.rank() == 0) {
                        world.send(ints(10), 1, 0);
                    } else {
                        world.recv(ints(wrong ? 5 : 10), 0, 0); // here
                    }
                }),
                withMessages("a message has another type", "sent 2 doubles.*4 ints", (world, wrong) -> {
                    if (world.rank() == 0) {
                        world.send(wrong ? Span.of(new double[2]) : ints(4), 1, 0);
                    } else {
                        world.recv(ints(4), 0, 0); // here
                    }
                }),
                withMessages("an object has another class", "String where a java.lang.Integer", (world, wrong) -> {
                    if (world.rank() == 0) {
                        world.sendObject(wrong ? "7" : 7, 1, 0);
                    } else {
                        world.recvObject(Integer.class, 0, 0); // here
                    }
                }),
                withMessages("a message is never received", "never received", (world, wrong) -> {
                    if (world.rank() == 0) {
                        world.send(ints(1), 1, 9); // here
                    } else if (!wrong) {
                        world.recv(ints(1), 0, 9);
                    }
                }),
                withMessages("a neighbour is past the last rank", "destination 2 is no rank", (world, wrong) -> {
                    int next = wrong ? world.rank() + 1 : (world.rank() + 1) % world.size();
                    world.sendrecv(ints(1), next, ints(1), 1 - world.rank(), 0); // here
                }),
                withMessages("a pending buffer is changed", "element 2 .*changed while the request", (world, wrong) -> {
                            int[] data = new int[4];
                            if (world.rank() == 0) {
                                Request sending = world.isend(Span.of(data), 1, 0); // here
                                if (!wrong) {
                                    sending.await();
                                }
                                data[2] = 1;
                                sending.await(); // here
                            } else {
                                world.recv(Span.of(data), 0, 0);
                            }
                        })
                        .underCheck(),
                withMessages("a ready send comes before its receive", "ready send", (world, wrong) -> {
                            Request early = world.rank() == 1 && !wrong ? world.irecv(ints(1), 0, 0) : null;
                            world.barrier();
                            if (world.rank() == 0) {
                                world.rsend(ints(1), 1, 0); // here
                            } else if (early != null) {
                                early.await();
                            } else {
                                world.probe(0, 0);
                                world.recv(ints(1), 0, 0); // here
                            }
                        })
                        .underCheck());
    }
}
