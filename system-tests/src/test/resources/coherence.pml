/*
 * The protocol of dev.weft.memory.coherence, for one page of two elements whose home is node 0.
 *
 * The nodes run every program of up to STEPS writes, fetches, evictions, flushes, atomics, lock hand-overs and
 * barriers, under every order of delivery that keeps each pair of nodes first in, first out. A node stands for all its
 * threads: it may write, evict or pass the lock on while it waits for something else.
 *
 * Every UPDATE is acknowledged here, as on the mpi engine. The local engine's shortcut, which takes an UPDATE in its
 * holder's ring as delivered, is not modelled.
 *
 * After every step, check() asserts:
 *   - a node whose copy is present holds each element's latest value, if that write happened before it;
 *   - once all messages are delivered, nothing still waits, and copies agree even after racing writes.
 *
 *   spin -DNODES=3 -DSTEPS=3 -a coherence.pml && gcc -O2 -DSAFETY -DNOREDUCE -o pan pan.c && ./pan
 *
 * With WITHOUT=n in its environment, pan leaves out rule n, and must find an error.
 */

#define RULE_RELEASE_AWAITS_ACKS 1
#define RULE_EMPTY_RELEASE_AWAITS_EARLIER_ONES 2
#define RULE_DIFF_ACK_AWAITS_HOLDERS 3
#define RULE_TOKEN_AWAITS_THIRD_NODES 4
#define RULE_DIFFS_RIDE_ONLY_BETWEEN_TWO 5
#define RULE_LATE_NODE_ACKS_ARRIVAL 6
#define RULE_FETCH_KEEPS_TWIN 7
#define RULE_FETCH_SERVES_TWIN 8
#define RULE_FETCH_TWINS_PAGE_IN_USE 9
#define RULE_TWIN_OUTLIVES_WRITE_RIGHT 10
#define RULE_CHANGES_REACH_TWIN 11
#define RULE_LATER_DIFFS_WIN 12
#define RULE_EVICTION_SENDS_DIFF 13
#define RULE_ATOMIC_UPDATES_CALLER 14
#define RULE_ATOMIC_AWAITS_HOLDERS 15
#define follows(rule) (without != rule)

#define HOME 0
#define NOBODY NODES
#define BIT(i) (1 << (i))
#define link(sender, to) links[(sender) * NODES + (to)]
#define self nodes[me]

mtype = { FETCH, PAGE, DROP, DIFF, UPDATE, ACK, TOKEN, ARRIVE, ATOMIC, REPLY, FLUSHED };

/* Kind, which elements it carries, their values, and a count. */
chan links[NODES * NODES] = [STEPS + 1] of { mtype, byte, byte, byte, byte };

/* What to do once each peer has acknowledged so many changes. */
typedef Wait { mtype then; byte peer; byte count; byte due[NODES] };

typedef Node {
  byte page[2]; byte twin[2];
  bool present; bool fetching; bool twinned;
  bool viewing;                 /* a thread still uses a write right, so withdrawing it has no effect yet */
  bool flushing; bool calling; bool inBarrier; bool announced;
  byte sent[NODES]; byte acked[NODES]; byte received[NODES];    /* DIFFs from a holder, UPDATEs from the home */
  byte lastDiff[2];             /* by element, the number of the latest DIFF that held it */
  byte barriers; byte heard[NODES]; byte sentAtArrival[NODES];
  Wait waits[STEPS]; byte waiting
};

Node nodes[NODES];
byte holders;
byte token;                     /* its node, or NOBODY while it is reserved or on its way */
byte steps;
byte barriersBegun;
byte next;
hidden byte without;

/* The specification. Each entry of known is the set of elements whose latest write has reached that place. */
#define atNode(n) known[n]
#define inFlush(n) known[NODES + (n)]
#define inAtomic(n) known[2 * NODES + (n)]
#define inBarrierOf(number) known[3 * NODES + (number) % 2]
#define PUBLISHED known[3 * NODES + 2]
#define IN_LOCK known[3 * NODES + 3]
#define IN_ATOMICS known[3 * NODES + 4]
#define PLACES (3 * NODES + 5)
byte known[PLACES];
byte latest[2];
byte raced;

/* Scratch within one step. */
hidden byte e, p, w, k, changed, sender, carried, count, peer, covered, delivered, values[2], kind;

inline record(element, value, place) {
  raced = raced | (BIT(element) & ~place);
  latest[element] = value;
  for (k : 0 .. PLACES - 1) { known[k] = known[k] & ~BIT(element) };
  place = place | BIT(element)
}

inline ensureTwin() {
  if
  :: !self.twinned -> self.twinned = true; self.twin[0] = self.page[0]; self.twin[1] = self.page[1]
  :: else
  fi
}

inline dropTwin() { self.twinned = false; self.twin[0] = 0; self.twin[1] = 0 }

/* Each node has a value of its own, and puts 0 back on its next write. */
inline write(element, keepsView) {
  steps++;
  if
  :: !self.viewing && (me != HOME || holders != 0) -> ensureTwin()
  :: else
  fi;
  self.viewing = self.viewing || keepsView;
  self.page[element] = (self.page[element] == me + 1 -> 0 : me + 1);
  record(element, self.page[element], atNode(me))
}

/* Leaves the differences from the twin in changed and values. */
inline diff() {
  changed = 0;
  for (e : 0 .. 1) {
    values[e] = 0;
    if
    :: self.twinned && self.page[e] != self.twin[e] ->
      changed = changed | BIT(e); values[e] = self.page[e]; self.twin[e] = self.page[e];
      self.lastDiff[e] = (me == HOME -> 0 : self.sent[HOME] + 1)
    :: else
    fi
  };
  if
  :: self.viewing && follows(RULE_TWIN_OUTLIVES_WRITE_RIGHT)
  :: else -> dropTwin()
  fi
}

#define isTold(n) (changed != 0 && (me == HOME -> (holders & BIT(n)) != 0 : (n) == HOME))

inline sendChanges(except) {
  for (p : 0 .. NODES - 1) {
    if
    :: isTold(p) && p != except ->
      self.sent[p]++; link(me, p) ! (me == HOME -> UPDATE : DIFF), changed, values[0], values[1], self.received[p]
    :: else
    fi
  }
}

inline await(action, about, number, exempt, really) {
  self.waits[self.waiting].then = action; self.waits[self.waiting].peer = about; self.waits[self.waiting].count = number;
  for (p : 0 .. NODES - 1) { self.waits[self.waiting].due[p] = (p != exempt && really -> self.sent[p] : 0) };
  self.waiting++
}

/* Changes.releaseFor: the exempt node handles the changes before whatever follows them. */
inline release(action, exempt, really) {
  steps++;
  diff();
  sendChanges(NOBODY);
  await(action, exempt, 0, exempt,
      really && follows(RULE_RELEASE_AWAITS_ACKS) && (changed != 0 || follows(RULE_EMPTY_RELEASE_AWAITS_EARLIER_ONES)))
}

/* A DIFF at the home, which passes it on, or an UPDATE at a holder. */
inline applyChanges() {
  self.received[sender]++;
  for (e : 0 .. 1) {
    if
    :: (carried & BIT(e)) != 0 && self.present && (self.lastDiff[e] <= count || !follows(RULE_LATER_DIFFS_WIN)) ->
      self.page[e] = values[e];
      self.twin[e] = (self.twinned && follows(RULE_CHANGES_REACH_TWIN) -> values[e] : self.twin[e])
    :: else
    fi
  };
  changed = (me == HOME -> carried : 0);
  sendChanges(sender)
}

inline acknowledge() { await(ACK, sender, self.received[sender], NOBODY, me == HOME && follows(RULE_DIFF_ACK_AWAITS_HOLDERS)) }

inline applyAtomic(caller) {
  changed = BIT(1); values[0] = 0; values[1] = (self.page[1] + 1) % 2;
  self.page[1] = values[1];
  self.twin[1] = (self.twinned -> values[1] : 0);
  IN_ATOMICS = IN_ATOMICS | inAtomic(caller);
  record(1, values[1], IN_ATOMICS);
  inAtomic(caller) = IN_ATOMICS;
  sendChanges((follows(RULE_ATOMIC_UPDATES_CALLER) -> NOBODY : caller));
  await(REPLY, caller, 0, NOBODY, follows(RULE_ATOMIC_AWAITS_HOLDERS))
}

inline endAtomic() { self.calling = false; atNode(me) = atNode(me) | inAtomic(me); inAtomic(me) = 0 }

inline arrive() {
  self.inBarrier = true;
  inBarrierOf(self.barriers) = inBarrierOf(self.barriers) | atNode(me);
  if
  :: me != HOME && NODES > 2 && follows(RULE_DIFFS_RIDE_ONLY_BETWEEN_TWO) ->
    diff(); sendChanges(NOBODY); await(ARRIVE, 0, 0, NOBODY, true)
  :: else -> await(ARRIVE, 0, 0, NOBODY, false)
  fi
}

/* What is still to send rides on ARRIVE: the home's UPDATEs, and between two nodes the holder's DIFF. */
inline announce() {
  self.announced = true;
  diff();
  for (p : 0 .. NODES - 1) {
    if
    :: p != me ->
      self.sent[p] = self.sent[p] + isTold(p);
      self.sentAtArrival[p] = (me == HOME || NODES == 2 -> self.sent[p] : 0);
      link(me, p) ! ARRIVE, (isTold(p) -> changed : 0), values[0], values[1], self.received[p]
    :: else
    fi
  }
}

inline serveFetch() {
  holders = holders | BIT(sender);
  if
  :: self.twinned && !follows(RULE_FETCH_KEEPS_TWIN) -> self.twinned = false; ensureTwin()
  :: !self.twinned && self.viewing && follows(RULE_FETCH_TWINS_PAGE_IN_USE) -> ensureTwin()
  :: else
  fi;
  if
  :: self.twinned && follows(RULE_FETCH_SERVES_TWIN) -> link(me, sender) ! PAGE, 0, self.twin[0], self.twin[1], 0
  :: else -> link(me, sender) ! PAGE, 0, self.page[0], self.page[1], 0
  fi
}

inline handle() {
  link(sender, me) ? kind, carried, values[0], values[1], count;
  if
  :: kind == FETCH -> serveFetch()
  :: kind == PAGE -> self.page[0] = values[0]; self.page[1] = values[1]; self.present = true; self.fetching = false
  :: kind == DROP ->
    holders = holders & ~BIT(sender);
    if
    :: holders == 0 -> dropTwin()
    :: else
    fi
  :: kind == DIFF || kind == UPDATE -> applyChanges(); acknowledge()
  :: kind == ACK -> self.acked[sender] = (count > self.acked[sender] -> count : self.acked[sender])
  :: kind == TOKEN -> token = me
  :: kind == ATOMIC -> applyAtomic(sender)
  :: kind == REPLY -> endAtomic()
  :: kind == ARRIVE ->
    self.heard[sender]++;
    if
    :: carried != 0 ->
      applyChanges();
      if
      :: !(self.announced && self.heard[sender] == self.barriers + 1) && follows(RULE_LATE_NODE_ACKS_ARRIVAL) -> acknowledge()
      :: else
      fi
    :: else
    fi
  fi
}

/* A node's own ARRIVE acknowledges in advance whatever rides to it on the others'. */
inline advanceBarrier() {
  covered = self.announced;
  for (p : 0 .. NODES - 1) {
    if
    :: self.announced && p != me && self.heard[p] > self.barriers ->
      self.acked[p] = (self.sentAtArrival[p] > self.acked[p] -> self.sentAtArrival[p] : self.acked[p]);
      self.sentAtArrival[p] = 0
    :: else -> covered = covered && p == me
    fi
  };
  if
  :: covered ->
    atNode(me) = atNode(me) | inBarrierOf(self.barriers);
    self.barriers++; self.inBarrier = false; self.announced = false
  :: else
  fi
}

inline removeWait() {
  self.waiting--;
  for (k : w .. self.waiting) {
    self.waits[k].then = (k < self.waiting -> self.waits[k + 1].then : 0);
    self.waits[k].peer = (k < self.waiting -> self.waits[k + 1].peer : 0);
    self.waits[k].count = (k < self.waiting -> self.waits[k + 1].count : 0);
    for (p : 0 .. NODES - 1) { self.waits[k].due[p] = (k < self.waiting -> self.waits[k + 1].due[p] : 0) }
  }
}

inline runDueWaits() {
  advanceBarrier();
  w = 0;
  do
  :: w < self.waiting ->
    covered = true;
    for (p : 0 .. NODES - 1) { covered = covered && self.acked[p] >= self.waits[w].due[p] };
    if
    :: covered ->
      kind = self.waits[w].then; peer = self.waits[w].peer; count = self.waits[w].count;
      removeWait();
      if
      :: kind == FLUSHED -> PUBLISHED = PUBLISHED | inFlush(me); inFlush(me) = 0; self.flushing = false
      :: kind == ARRIVE -> announce(); advanceBarrier()
      :: kind == ATOMIC && me == HOME -> applyAtomic(me)
      :: kind == REPLY && peer == me -> endAtomic()
      :: else -> link(me, peer) ! kind, 0, 0, 0, count
      fi;
      w = 0
    :: else -> w++
    fi
  :: else -> break
  od
}

#define released(n) (nodes[n].twinned -> nodes[n].twin[e] : nodes[n].page[e])

inline check() {
  delivered = true;
  for (k : 0 .. NODES * NODES - 1) { delivered = delivered && len(links[k]) == 0 };
  for (p : 0 .. NODES - 1) {
    if
    :: !nodes[p].inBarrier ->
      /* Acquiring sends nothing, so a running node may have just flushed, or taken and left a lock whose token it has. */
      atNode(p) = atNode(p) | PUBLISHED | (token == p -> IN_LOCK : 0);
      IN_LOCK = IN_LOCK | (token == p -> atNode(p) : 0)
    :: else
    fi;
    assert(!delivered || nodes[p].waiting == 0);
    for (e : 0 .. 1) {
      assert(nodes[p].inBarrier || !nodes[p].present || (atNode(p) & ~raced & BIT(e)) == 0 || nodes[p].page[e] == latest[e]);
      assert(!delivered || !nodes[p].present || released(p) == released(HOME))
    }
  }
}

#define mayStep (steps < STEPS && !self.inBarrier)
#define mayArrive (!self.inBarrier && !self.viewing && !self.fetching && !self.flushing && !self.calling)
#define receives(distance) d_step { distance < NODES && len(link((me + distance) % NODES, me)) > 0 -> sender = (me + distance) % NODES; handle() }

proctype node(byte me) {
end:
  do
  :: atomic {
    if
    :: d_step { mayStep && self.present -> write(0, false) }
    :: d_step { mayStep && self.present -> write(1, false) }
    :: d_step { mayStep && self.present && !self.viewing -> write(0, true) }
    :: self.viewing -> self.viewing = false
    :: d_step { mayStep && !self.present && !self.fetching -> steps++; self.fetching = true; link(me, HOME) ! FETCH, 0, 0, 0, 0 }
    :: d_step { steps < STEPS && me != HOME && self.present && !self.viewing ->
        steps++;
        diff();
        changed = (follows(RULE_EVICTION_SENDS_DIFF) -> changed : 0);
        sendChanges(NOBODY);
        link(me, HOME) ! DROP, 0, 0, 0, 0;
        self.present = false; self.page[0] = 0; self.page[1] = 0; self.lastDiff[0] = 0; self.lastDiff[1] = 0
      }
    :: d_step { mayStep && !self.flushing -> self.flushing = true; inFlush(me) = atNode(me); release(FLUSHED, NOBODY, true) }
    :: d_step { mayStep && !self.calling -> self.calling = true; inAtomic(me) = atNode(me); release(ATOMIC, HOME, true) }
    :: steps < STEPS && token == me ->
      /* Any other node may be next, so the queue of requests needs no model. */
      if
      :: next = 1
      :: NODES > 2 -> next = 2
      :: NODES > 3 -> next = 3
      fi;
      d_step { token = NOBODY; peer = (me + next) % NODES; next = 0; release(TOKEN, peer, follows(RULE_TOKEN_AWAITS_THIRD_NODES)) }
    :: d_step { mayArrive && (self.barriers < barriersBegun || steps < STEPS) ->
        if
        :: self.barriers == barriersBegun -> steps++; barriersBegun++; inBarrierOf(self.barriers) = 0
        :: else
        fi;
        arrive()
      }
    :: receives(1)
    :: receives(2)
    :: receives(3)
    fi;
    d_step { runDueWaits(); check(); skip }
  }
  od
}

/* Any of the other nodes may hold the page at the start, and any node the token. */
init {
  byte n;
  atomic {
    c_code { without = getenv("WITHOUT") ? atoi(getenv("WITHOUT")) : 0; };
    select (token : 0 .. NODES - 1);
    for (n : 0 .. PLACES - 1) { known[n] = (n < NODES || n >= 3 * NODES + 2 -> 3 : 0) };
    for (n : 0 .. NODES - 1) {
      if
      :: nodes[n].present = true; holders = holders | (n == HOME -> 0 : BIT(n))
      :: n != HOME
      fi;
      run node(n)
    }
  }
}
