"""Times matched filter, Doppler FFT and CA-CFAR in SciPy on table 1's radar, 50 CPIs at once, on one thread."""

import timeit

import numpy as np
from scipy.fft import fft, ifft
from scipy.ndimage import uniform_filter1d

CPIS, PULSES, SAMPLES, PULSE_SAMPLES, PADDED = 50, 10, 1000, 100, 1024
WINDOW, GUARD = 361, 41

parts = np.random.default_rng(1).standard_normal((2, CPIS, PULSES, SAMPLES), dtype=np.float32)
recording = parts[0] + 1j * parts[1]
pulse = np.exp(1e-3j * np.pi * (np.arange(PULSE_SAMPLES) - PULSE_SAMPLES / 2) ** 2).astype(np.complex64)
matched = np.conj(fft(pulse, PADDED))


def detect():
    profiles = ifft(fft(recording, PADDED) * matched)[..., : SAMPLES - PULSE_SAMPLES + 1]
    spectra = fft(profiles, 16, axis=1)
    power = np.square(spectra.real) + np.square(spectra.imag)
    training = WINDOW * uniform_filter1d(power, WINDOW) - GUARD * uniform_filter1d(power, GUARD)
    return np.argwhere(power > training * (15 / (WINDOW - GUARD)))


print(f"{1e3 * np.median(timeit.repeat(detect, number=1, repeat=40)) / CPIS:.3f} ms a CPI")
