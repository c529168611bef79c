/* The ping-pong over locked lists (SR1), written apart from Weft's own model. LOCK picks the lock:
   0 tests and then swaps, 1 swaps and ignores what it finds, 2 never frees the lock. */
byte N[5], LA[2], AV[2], IH[2], IT[2], FH[2], FT[2];
bit L[4]; /* 0 and 1 guard AV; 2 and 3 guard IH and IT */
byte inside[4];

inline take(l) {
#if LOCK == 1
  L[l] = 1;
#else
  do
  :: L[l] == 0 -> atomic { y = L[l]; L[l] = 1 }
     if :: y == 0 -> break :: else fi
  od;
#endif
  atomic { inside[l]++; assert(inside[l] == 1) }
}

inline give(l) {
  inside[l]--;
#if LOCK != 2
  L[l] = 0
#endif
}

inline send() {
  x = LA[p];
  do
  :: x == 0 -> take(p); x = AV[p]; AV[p] = 0; give(p)
  :: else -> break
  od;
  y = N[x]; LA[p] = y; N[x] = 0;
  take(2 + q); y = IT[q];
  if :: y != 0 -> N[y] = x :: else -> IH[q] = x fi;
  IT[q] = x; give(2 + q)
}

inline receive() {
  IH[p] != 0;
  take(2 + p); x = IH[p]; y = N[x]; IH[p] = y;
  if :: y == 0 -> IT[p] = 0 :: else fi;
  give(2 + p); y = FH[p]; N[x] = y;
  if :: y == 0 -> FT[p] = x :: else fi;
  FH[p] = x; take(q); y = AV[q]; N[x] = y; AV[q] = x; give(q); FH[p] = 0
}

proctype processor(byte p, q) {
  byte x, y;
  if :: p == 1 -> receive() :: else fi;
  do :: send(); receive() od
}

init {
  atomic { N[1] = 2; N[3] = 4; AV[0] = 1; AV[1] = 3; run processor(0, 1); run processor(1, 0) }
}
