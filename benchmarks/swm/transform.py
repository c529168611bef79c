"""Times ducc0's transform there and back, per field, on one thread. Arguments: fields, then truncations."""
import statistics
import sys
import time

import numpy as np
from ducc0 import fft, misc, sht


def measure(fields, truncation):
    columns = 8 * fft.good_size(-(-(3 * truncation + 1) // 8), True)
    rows = columns // 2
    m = np.concatenate([np.full(truncation + 1 - m, m) for m in range(truncation + 1)])
    angle = np.arange(m.size) ** 2 + np.arange(fields)[:, None, None]
    # ducc0's harmonics have norm 1 on the sphere, and the Condon-Shortley sign.
    given = (np.sin(angle) + 1j * np.cos(angle) * (m > 0)) * (-1.0) ** m * np.sqrt(2 * np.pi)
    found = np.empty_like(given)
    maps = np.empty((fields, 1, rows, columns))
    flat = maps.reshape(fields, 1, -1)
    rings = dict(lmax=truncation, spin=0, nthreads=1, theta=misc.GL_thetas(rows), phi0=np.zeros(rows),
                 nphi=np.full(rows, columns, np.uint64), ringstart=np.arange(rows, dtype=np.uint64) * columns)
    weights = misc.GL_weights(rows, columns)

    def singly():
        for i in range(fields):
            sht.synthesis_2d(alm=given[i], map=maps[i], spin=0, lmax=truncation, geometry="GL", nthreads=1)
            sht.analysis_2d(alm=found[i], map=maps[i], spin=0, lmax=truncation, geometry="GL", nthreads=1)

    def together():
        sht.synthesis(alm=given, map=flat, **rings)
        sht.adjoint_synthesis(alm=found, map=flat, ringfactor=weights, **rings)

    def median_seconds(way):
        found[:] = 0
        times = []
        while sum(times) < 0.25 or len(times) < 3:
            start = time.perf_counter()
            way()
            times.append(time.perf_counter() - start)
        assert np.abs(found - given).max() < 1e-9
        return statistics.median(times)

    print(f"T{truncation}", 1e6 * min(median_seconds(singly), median_seconds(together)) / fields)
    print(f"value{truncation}", maps[-1, 0, rows // 3, 5])


for argument in sys.argv[2:]:
    measure(int(sys.argv[1]), int(argument))
