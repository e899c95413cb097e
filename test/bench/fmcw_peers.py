"""fmcw_peers.py FRAMES.c8 TX RX LOOPS SAMPLES: xwr's and OpenRadar's chains on frames of (channel, loop, sample).

Each does Hann windows, both FFTs, its own CA-CFAR and an azimuth for every cell that passes, on a frame that is already in
memory and in its own order. Prints the median milliseconds a frame, and the cells that passed. Neither is told of a device.
"""
import json
import sys
import time

import numpy as np
from mmwave import dsp
from mmwave.dsp.utils import Window
from xwr.rsp import numpy as xwr

AZIMUTH_BINS, RUNS = 128, 60
tx, rx, loops, samples = map(int, sys.argv[2:])
frames = np.fromfile(sys.argv[1], "c8").reshape(-1, tx, rx, loops, samples).transpose(0, 3, 1, 2, 4).copy()
rsp, cfar = xwr.AWR1642Boost(window={"range": True, "doppler": True}), xwr.CACFAR()


def azimuths(snapshots):
    """Quicker than either's own: xwr's forms the whole cube, and OpenRadar's loops over the cells."""
    return np.abs(np.fft.fft(snapshots.reshape(-1, tx * rx), AZIMUTH_BINS)).argmax(1)


def with_xwr(frame):
    spectrum = rsp.doppler_range(frame[None])
    ranges, speeds = np.nonzero(cfar(np.abs(spectrum)).mask[0])
    return azimuths(spectrum[0, speeds, :, :, ranges])


def with_openradar(frame):
    profiles = dsp.range_processing(frame.reshape(loops, tx * rx, samples), Window.HANNING)
    levels, spectrum = dsp.doppler_processing(profiles, tx, interleaved=False, window_type_2d=Window.HANNING)
    # Its map sums the channels' log2 of amplitude, so this is 7 dB, as xwr's threshold is.
    passes = lambda rows: dsp.ca(rows, guard_len=2, noise_len=8, l_bound=tx * rx * np.log2(5) / 2)
    ranges, speeds = np.nonzero(passes(levels) & passes(levels.T).T)
    return azimuths(spectrum[ranges, :, speeds])


def measured(chain):
    cells = float(np.mean([len(chain(frame)) for frame in frames]))
    seconds = []
    for run in range(RUNS):
        start = time.perf_counter()
        chain(frames[run % len(frames)])
        seconds.append(time.perf_counter() - start)
    return {"ms": 1000 * float(np.median(seconds)), "cells": cells}


print(json.dumps({"xwr": measured(with_xwr), "OpenRadar": measured(with_openradar)}))
