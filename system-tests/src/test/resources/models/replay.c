// Under SimGrid's SMPI: runs the cases in the file PREFIX.RANK, and prints each one's time in microseconds.
// A case is its number of exchanges, then "to sent from received" for each. A negative number instead
// stands for SMPI's own allreduce of so many bytes.
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#define ROOM (128 << 20)

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, steps;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  char name[4096];
  snprintf(name, sizeof name, "%s.%d", argv[1], rank);
  FILE *cases = fopen(name, "r");
  char *out = SMPI_SHARED_MALLOC(ROOM), *in = SMPI_SHARED_MALLOC(ROOM);
  for (int index = 1; fscanf(cases, "%d", &steps) == 1; index++) {
    // All ranks start together, which a barrier would not give.
    double start = 10.0 * index, wait = start - MPI_Wtime();
    struct timespec pause = {(time_t)wait, (long)((wait - (time_t)wait) * 1e9)};
    nanosleep(&pause, NULL);
    if (steps < 0) MPI_Allreduce(out, in, -steps / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    for (int step = 0; step < steps; step++) {
      int to, sent, from, received;
      if (fscanf(cases, "%d %d %d %d", &to, &sent, &from, &received) != 4) return 1;
      MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
      if (from >= 0) MPI_Irecv(in, received, MPI_BYTE, from, 0, MPI_COMM_WORLD, &requests[0]);
      if (to >= 0) MPI_Isend(out, sent, MPI_BYTE, to, 0, MPI_COMM_WORLD, &requests[1]);
      MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    printf("%d %.4f\n", index - 1, (MPI_Wtime() - start) * 1e6);
  }
  MPI_Finalize();
  return 0;
}
