# Deliberately slow: the most steps, each waiting for a go-ahead, one direction at a time.
version=1
allreduce.0=ringsum 1,6
alltoall.0=logtrans 1,6
