// Rank 1 of the job in OtherLanguagesTest.
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  static double ring[50000];
  MPI_Recv(ring, 50000, MPI_DOUBLE, rank - 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int i = 0; i < 50000; i++) ring[i] += rank;
  MPI_Send(ring, 50000, MPI_DOUBLE, (rank + 1) % size, 7, MPI_COMM_WORLD);

  long sum = rank + 1;
  int word = 0, ranks[3];
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
  MPI_Bcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Allgather(&rank, 1, MPI_INT, ranks, 1, MPI_INT, MPI_COMM_WORLD);
  assert(sum == size * (size + 1) / 2 && word == 42 && ranks[size - 1] == size - 1);

  MPI_Comm reversed;
  MPI_Request barrier;
  float share = rank + 0.5f;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
  MPI_Gather(&share, 1, MPI_FLOAT, NULL, 0, MPI_FLOAT, size - 1, reversed);
  MPI_Ibarrier(reversed, &barrier);
  MPI_Wait(&barrier, MPI_STATUS_IGNORE);
  MPI_Comm_free(&reversed);
  MPI_Finalize();
}
