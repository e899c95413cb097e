"""Writes one recording per case with NumPy and SciPy. Value n of the canonical order is (n % 97 - 48) + (n % 89 - 44)j."""
import io
import json
import os
import sys
import tarfile

import numpy as np
import scipy.io

CANONICAL = ["frame", "tx", "rx", "loop", "sample"]


def stored(case, frames, axes):
    order = [name for name in CANONICAL if name in axes]
    array = frames.transpose([order.index(name) for name in axes])
    if case["dtype"][0] != "c":
        array = np.stack([array.real, array.imag], -1)
    return np.array(array, dtype=case["byteOrder"] + case["dtype"], order=case["order"])


def save(case, stem, array):
    container = case["container"]
    if container == "npy":
        np.save(stem + ".npy", array)
    elif container in ("npz", "npz-compressed"):
        (np.savez if container == "npz" else np.savez_compressed)(stem + ".npz", fs=4e6, adc=array, note="text")
    elif container == "sigmf-archive":
        width = array.itemsize * 8 // (2 if np.iscomplexobj(array) else 1)
        kind = "i" if array.dtype.kind == "i" else "f"
        datatype = f"c{kind}{width}" + ("" if width == 8 else "_le" if case["byteOrder"] == "<" else "_be")
        meta = json.dumps({"global": {"core:datatype": datatype}}).encode()
        with tarfile.open(stem + ".sigmf", "w", format=tarfile.PAX_FORMAT if case["order"] == "C" else tarfile.GNU_FORMAT) as tar:
            for extension, content in ((".sigmf-meta", meta), (".sigmf-data", array.tobytes())):
                member = tarfile.TarInfo("long" * 40 + "/capture" + extension)
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
    else:
        native = array.astype(array.dtype.newbyteorder("="))
        variables = {"fs": 4e6, "capture": {"name": "text", "inner": {"adc": native}}}
        scipy.io.savemat(stem + ".mat", variables, do_compression=container == "mat-compressed")


for number, case in enumerate(json.loads(sys.argv[2])):
    folder = os.path.join(sys.argv[1], str(number))
    os.mkdir(folder)
    shape = [case["lengths"][name] for name in CANONICAL]
    count = np.arange(np.prod(shape)).reshape(shape)
    frames = (count % 97 - 48) + 1j * (count % 89 - 44)
    if case["isSeries"]:
        for index, frame in enumerate(frames):
            axes = [name for name in case["axes"] if name != "frame"]
            save(case, os.path.join(folder, f"frame{index + 9}"), stored(case, frame, axes))
    else:
        save(case, os.path.join(folder, "capture"), stored(case, frames, case["axes"]))
