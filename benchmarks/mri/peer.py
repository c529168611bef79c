"""The scans of the benchmark, and FINUFFT's times on them.

peer.py prepare FOLDER OCTOPUS   writes each scan with its exact images
peer.py time FOLDER THREADS      prints "case milliseconds"
"""

import itertools
import sys
import time

import finufft
import numpy as np
import scipy.io


def points(scan, real):
    """Angles per pixel along x and y, and times, for the samples of all shots."""
    nx, ny = scan["field"].shape
    samples, shots = scan["k"].shape
    k = scan["k"].T.ravel()
    times = np.tile(scan["first"] + scan["dwell"] * np.arange(samples), shots)
    return (2 * np.pi * k.real / nx).astype(real), (2 * np.pi * k.imag / ny).astype(real), times


def weighted(scan):
    values = scan["kspace"] * scan["density"][:, :, None]
    return values.T.reshape(values.shape[2], -1)


def type3(scan, complex_type, **options):
    """Time is a third axis of k, and the field a third of the image."""
    real = np.zeros(1, complex_type).real.dtype
    x, y, times = points(scan, real)
    field = scan["field"]
    pixels = [axis.ravel().astype(real) for axis in np.indices(field.shape) - np.array(field.shape)[:, None, None] // 2]
    angles, hertz = (2 * np.pi * times).astype(real), field.ravel().astype(real)
    values = np.ascontiguousarray(weighted(scan), complex_type)
    start = time.perf_counter()
    plan = finufft.Plan(3, 3, len(values), isign=1, dtype=complex_type, **options)
    plan.setpts(x, y, angles, *pixels, hertz)
    images = plan.execute(values)
    return time.perf_counter() - start, images.reshape(-1, *field.shape)


def type1(scan, count, linear):
    """Returns a run of one transform for each frequency and coil, of which only FINUFFT's own calls are timed."""
    x, y, times = points(scan, np.float32)
    field = scan["field"]
    middle = (times[0] + times[-1]) / 2
    nodes = np.linspace(field.min(), field.max(), count)
    if linear:
        weights = np.maximum(0, 1 - abs(field.ravel() - nodes[:, None]) / (nodes[1] - nodes[0]))
    else:
        turns = 2j * np.pi * (np.unique(times) - middle)[:, None]
        weights = np.linalg.pinv(np.exp(turns * nodes), 1e-10) @ np.exp(turns * field.ravel())
    weights = (weights * np.exp(2j * np.pi * middle * field.ravel())).reshape(count, *field.shape).astype(np.complex64)
    values = weighted(scan)[:, None, :] * np.exp(2j * np.pi * nodes[:, None] * (times - middle))
    values = np.ascontiguousarray(values.reshape(-1, len(times)), np.complex64)
    out = np.zeros((len(values), *field.shape), np.complex64)

    def run(**options):
        start = time.perf_counter()
        plan = finufft.Plan(1, field.shape, len(values), isign=1, dtype="complex64", **options)
        plan.setpts(x, y)
        plan.execute(values, out)
        return time.perf_counter() - start, (out.reshape(-1, *weights.shape) * weights).sum(1)

    return run


def fastest(run, scan, tolerance, threads):
    """The median of the fastest settings that reach the tolerance."""
    exact = np.moveaxis(scan["exact"], 2, 0)
    medians = []
    for oversampling, fftw in itertools.product((1.25, 2), (64, 0)):  # FFTW_ESTIMATE, and FFTW_MEASURE with its wisdom
        for eps in (1e-2, 3e-3, 1e-3, 3e-4, 1e-4):
            options = dict(eps=eps, upsampfac=oversampling, fftw=fftw, nthreads=threads)
            if np.linalg.norm(run(**options)[1] - exact) <= tolerance * np.linalg.norm(exact):
                medians.append(np.median([run(**options)[0] for _ in range(3)]))
                break
    return 1e3 * min(medians)


def prepare(folder, octopus):
    u = np.linspace(0, 1, 4688)[:, None]
    radius = u / np.sqrt(0.1 + 0.9 * u)
    x = np.arange(256) / 256 - 0.5
    spiral = dict(
        k=128 * radius * np.exp(2j * np.pi * (8 * radius + np.arange(16) / 16)),
        density=np.tile(radius * np.gradient(radius, axis=0), 16),
        kspace=np.random.default_rng(1).normal(size=(4688, 16, 2)).view(complex),
        field=100 * np.outer(np.sin(5 * x), np.cos(4 * x)),
        dwell=4e-6,
        first=0.0,
    )
    measured = dict(
        k=np.load(f"{octopus}/ktraj.npy") * 0.384,
        density=scipy.io.loadmat(f"{octopus}/dcf.mat")["dcf_out"],
        kspace=scipy.io.loadmat(f"{octopus}/rawdata_spiral.mat")["dat"],
        field=np.load(f"{octopus}/fieldmap_hz_prepared.npy"),
        dwell=1e-5,
        first=4.6e-3,
    )
    for name, scan in (("spiral", spiral), ("measured", measured)):
        exact = type3(scan, "complex128", eps=1e-6, upsampfac=1.25)[1]
        np.savez(f"{folder}/{name}.npz", exact=np.moveaxis(exact, 0, 2), **scan)


def measure(folder, threads):
    measured, spiral = (dict(np.load(f"{folder}/{name}.npz")) for name in ("measured", "spiral"))
    print("measured", fastest(type1(measured, 10, False), measured, 1e-3, threads))
    print("spiral", fastest(lambda **options: type3(spiral, "complex64", **options), spiral, 3e-3, threads))
    print("linear", fastest(type1(spiral, 48, True), spiral, 3e-3, threads))


if sys.argv[1] == "prepare":
    prepare(*sys.argv[2:])
else:
    measure(sys.argv[2], int(sys.argv[3]))
