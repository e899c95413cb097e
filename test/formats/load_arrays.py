"""Prints the shape and a digest of every numeric array in each file, as NumPy and SciPy read them."""
import json
import sys

import numpy as np
import scipy.io


def digest(array):
    parts = np.stack([array.real, array.imag], -1) if np.iscomplexobj(array) else array
    bits = (parts.astype("<f4").ravel() + np.float32(0)).view("<u4")
    return int((bits * (2 * np.arange(bits.size, dtype="<u4") + 1)).sum(dtype="<u4"))


def walk(name, value):
    if not isinstance(value, np.ndarray) or value.size == 0:
        return
    if value.dtype.names:
        for index, item in enumerate(value.ravel("F"), 1):
            for field in value.dtype.names:
                yield from walk(f"{name}{f'({index})' if value.size > 1 else ''}.{field}", item[field])
    elif value.dtype == object:
        for index, item in enumerate(value.ravel("F"), 1):
            yield from walk(f"{name}{{{index}}}", item)
    elif value.dtype.kind in "biufc":
        yield name, [value.shape, digest(value)]


def load(path):
    variables = {"": np.load(path)} if path.endswith(".npy") else scipy.io.loadmat(path)
    return dict(entry for name, value in variables.items() for entry in walk(name, value))


print(json.dumps([load(path) for path in sys.argv[1:]]))
