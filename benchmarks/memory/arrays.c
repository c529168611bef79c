// The peer for locks and fetches: Global Arrays on two ranks.
#include <ga.h>
#include <macdecls.h>
#include <mpi.h>
#include <stdio.h>

enum { PAGE = 512, PAGES = 256, TURNS = 3000, FETCHES = 6000 };

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  GA_Initialize();
  MA_init(C_DBL, 100000, 100000);
  int rank = GA_Nodeid(), length = 2 * PAGES * PAGE, zero = 0, stride = 1;
  int array = NGA_Create(C_DBL, 1, &length, "array", NULL);
  double value, page[PAGE], start = 0, sum = 0;
  GA_Zero(array);
  GA_Create_mutexes(1);

  for (int pass = 0; pass < 2; pass++) {
    GA_Sync();
    start = MPI_Wtime();
    for (int i = 0; i < TURNS; i++) {
      GA_Lock(0);
      NGA_Get(array, &zero, &zero, &value, &stride);
      value++;
      NGA_Put(array, &zero, &zero, &value, &stride);
      GA_Unlock(0);
    }
    GA_Sync();
  }
  double lock = (MPI_Wtime() - start) / (2 * TURNS);
  NGA_Get(array, &zero, &zero, &value, &stride);
  if (value != 4 * TURNS) GA_Error("lost an increment", 1);
  GA_Sync();

  value = 1;
  GA_Fill(array, &value);
  for (int pass = 0; pass < 2 && !rank; pass++) {
    start = MPI_Wtime();
    for (int i = 0; i < FETCHES; i++) {
      int low = (PAGES + i * 37 % PAGES) * PAGE, high = low + PAGE - 1;
      NGA_Get(array, &low, &high, page, &stride);
      sum += page[i % PAGE];
    }
  }
  double fetch = (MPI_Wtime() - start) / FETCHES;
  if (!rank && sum != 2 * FETCHES) GA_Error("fetched wrong values", 1);
  if (!rank) printf("lock %g\nfetch %g\n", 1e6 * lock, 1e6 * fetch);
  GA_Sync();
  GA_Destroy_mutexes();
  GA_Terminate();
  return MPI_Finalize();
}
