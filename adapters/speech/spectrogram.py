"""The log-mel spectrogram that Whisper was trained on."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from adapters.speech.sound import RATE, Samples

_SECONDS = 30
_WINDOW, _HOP = 400, 160


def spectrogram(samples: Samples, bands: int) -> NDArray[np.float32]:
    """A batch of one, filled up with silence."""
    padded = np.pad(np.pad(samples, (0, _SECONDS * RATE - len(samples))), _WINDOW // 2, "reflect")
    frames = sliding_window_view(padded, _WINDOW)[::_HOP][:-1] * np.hanning(_WINDOW + 1)[:-1]
    power = np.abs(np.fft.rfft(frames)) ** 2
    levels = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(levels, levels.max() - 8)[None] + 4) / 4, np.float32)


def _filters(bands: int) -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz, or 15 mels."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float64)
