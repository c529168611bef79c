// The C peer. Each rank reads orders "WORK BYTES REPEATS" from its own pipe; rank 0 answers in microseconds.
#include <mpi.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE = 8, MOST_BYTES = 16 << 20, FLAG_LINES = 256 };
static int rank;
static double *data;
static _Atomic long *flags;

static void require(int right) {
  if (!right) {
    fputs("wrong result in C\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
}

static void pingpong(int count, long repeats) {
  for (long i = 0; i < repeats; i++) {
    if (rank == 1) MPI_Recv(data, count, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int k = 0; k < count; k += LINE) data[k]++;
    MPI_Send(data, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
    if (rank == 0) MPI_Recv(data, count, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  for (int k = 0; k < count; k += LINE) require(data[k] == 2 * repeats);
}

static void allreduce(int count, long repeats) {
  for (long i = 0; i < repeats; i++) {
    for (int k = 0; k < count; k += LINE) data[k] = i + rank;
    MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    require(data[0] == 2 * i + 1);
  }
  for (int k = 0; k < count; k += LINE) require(data[k] == 2 * repeats - 1);
}

// A word that each rank writes and the other watches. Lines differ in how far they travel, so it visits many.
static void flag(long repeats) {
  static long turn;
  for (long i = 0; i < repeats; i++) {
    _Atomic long *ping = flags + 32 * (i * FLAG_LINES / repeats), *pong = ping + 16;
    turn++;
    if (rank == 0) atomic_store_explicit(ping, turn, memory_order_release);
    while (atomic_load_explicit(rank == 0 ? pong : ping, memory_order_acquire) != turn) {}
    if (rank == 1) atomic_store_explicit(pong, turn, memory_order_release);
  }
}

static void share_flags(void) {
  MPI_Win window;
  MPI_Aint bytes;
  int unit;
  MPI_Win_allocate_shared(rank == 0 ? 256 * FLAG_LINES : 0, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &flags, &window);
  MPI_Win_shared_query(window, 0, &bytes, &unit, &flags);
  if (rank == 0) memset(flags, 0, bytes);
}

int main(int argc, char **argv) {
  char path[4096], work[32];
  long bytes, repeats;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  data = aligned_alloc(4096, MOST_BYTES);
  snprintf(path, sizeof path, "%s.%d", argv[1], rank);
  FILE *orders = fopen(path, "r");
  snprintf(path, sizeof path, "%s.answers", argv[1]);
  FILE *answers = fopen(path, "w");
  while (fscanf(orders, "%31s %ld %ld", work, &bytes, &repeats) == 3 && strcmp(work, "end")) {
    int ways = strcmp(work, "pingpong") && strcmp(work, "flag") ? 1 : 2;
    if (!strcmp(work, "flag") && !flags) share_flags();
    memset(data, 0, bytes);
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    if (!strcmp(work, "pingpong")) pingpong(bytes / 8, repeats);
    else if (!strcmp(work, "allreduce")) allreduce(bytes / 8, repeats);
    else if (!strcmp(work, "flag")) flag(repeats);
    else for (long i = 0; i < repeats; i++) MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) fprintf(answers, "%g\n", (MPI_Wtime() - start) * 1e6 / repeats / ways), fflush(answers);
  }
  MPI_Finalize();
}
