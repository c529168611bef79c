// The peer for the sweep: a 5-point stencil with hand-written MPI, and MPI_Barrier. Arguments are grid sizes.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 15, WARM = 6 };
static int rank, size;

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_micros(double *seconds) {
  qsort(seconds + WARM, BATCHES - WARM, sizeof *seconds, ascending);
  return 1e6 * seconds[(BATCHES + WARM) / 2];
}

static void relax(const double *restrict from, double *restrict to, int n) {
  for (int j = 1; j < n - 1; j++) to[j] = 0.25 * (from[j - n] + from[j + n] + from[j - 1] + from[j + 1]);
}

static void sweep(int n) {
  int first = 1 + (n - 2) * rank / size, rows = 1 + (n - 2) * (rank + 1) / size - first;
  int up = rank ? rank - 1 : MPI_PROC_NULL, down = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
  int steps = 2 * (1 + 20000000 / n / n);
  double *grid[2], seconds[BATCHES], sum = 0;
  for (int g = 0; g < 2; g++) {
    grid[g] = malloc(sizeof(double) * (rows + 2) * n);
    for (long k = 0; k < (long)(rows + 2) * n; k++) grid[g][k] = ((long)(first - 1) * n + k) * 7919 % 1009;
  }
  for (int batch = 0; batch < BATCHES; batch++) {
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    for (int step = 0; step < steps; step++) {
      double *from = grid[step % 2], *to = grid[1 - step % 2];
      MPI_Request halo[4];
      MPI_Irecv(from, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, halo);
      MPI_Irecv(from + (long)(rows + 1) * n, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, halo + 1);
      MPI_Isend(from + n, n, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, halo + 2);
      MPI_Isend(from + (long)rows * n, n, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, halo + 3);
      MPI_Waitall(4, halo, MPI_STATUSES_IGNORE);
      for (long i = 1; i <= rows; i++) relax(from + i * n, to + i * n, n);
    }
    seconds[batch] = (MPI_Wtime() - start) / steps;
  }
  for (long k = n; k < (long)(rows + 1) * n; k++) sum += grid[0][k] * grid[0][k];
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (!rank) printf("messages%d %g\nmessages%d.sum %.15g\n", n, median_micros(seconds), n, sum);
  free(grid[0]);
  free(grid[1]);
}

static void barrier(void) {
  double seconds[BATCHES];
  for (int batch = 0; batch < BATCHES; batch++) {
    double start = MPI_Wtime();
    for (int i = 0; i < 2000; i++) MPI_Barrier(MPI_COMM_WORLD);
    seconds[batch] = (MPI_Wtime() - start) / 2000;
  }
  if (!rank) printf("barrier %g\n", median_micros(seconds));
}

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int i = 1; i < count; i++) sweep(atoi(arguments[i]));
  barrier();
  return MPI_Finalize();
}
