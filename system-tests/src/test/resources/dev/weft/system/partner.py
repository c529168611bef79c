"""Rank 2 of the job in OtherLanguagesTest."""
from array import array

from mpi4py import MPI

world = MPI.COMM_WORLD
rank, size = world.rank, world.size

ring = array("d", [0]) * 50000
world.Recv(ring, rank - 1, 7)
world.Send(array("d", (value + rank for value in ring)), (rank + 1) % size, 7)

total, word, ranks = array("l", [rank + 1]), array("i", [0]), array("i", [0] * size)
world.Allreduce(MPI.IN_PLACE, total)
world.Bcast(word, 0)
world.Allgather(array("i", [rank]), ranks)
assert (total[0], word[0], list(ranks)) == (size * (size + 1) // 2, 42, list(range(size)))

backwards = world.Split(0, -rank)
backwards.Gather(array("f", [rank + 0.5]), None, size - 1)
backwards.Ibarrier().Wait()
backwards.Free()
