"""Decodes a recording, or a video's sound, to 16 kHz mono."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain, groupby

import av
import numpy as np
from numpy.typing import NDArray

from core.texts import Refusal

RATE = 16_000
Samples = NDArray[np.float32]

# FFmpeg also knows playlists, which would have it open other files and addresses.
_CONTAINERS = "aac,aiff,amr,asf,caf,flac,matroska,mov,mp3,ogg,wav"
_MOST_DAMAGE = 0.02  # of the packets; the last one of a file is often cut short


def decode(audio: bytes, minutes: float) -> Samples:
    """The length is counted while decoding, since a header may have none, or a false one."""
    pieces, length = [], 0
    try:
        for piece in _resampled(_frames(audio)):
            pieces.append(piece)
            if (length := length + len(piece)) > 60 * minutes * RATE:
                raise Refusal("speech-too-long", minutes=minutes)
    except av.FFmpegError:
        raise Refusal("speech-unreadable") from None
    if not pieces:
        raise Refusal("speech-unreadable")
    return np.nan_to_num(np.concatenate(pieces), posinf=0, neginf=0)


def _frames(audio: bytes) -> Iterator[av.AudioFrame]:
    options = {"format_whitelist": _CONTAINERS}
    with av.open(BytesIO(audio), "r", options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise Refusal("speech-no-sound")
        packets = damaged = 0
        for packet in container.demux(container.streams.audio[0]):
            packets += 1
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                damaged += 1
    if damaged > 1 + _MOST_DAMAGE * packets:
        raise Refusal("speech-unreadable")


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    """Joined recordings may change their rate on the way, and a resampler takes only one."""
    for _, run in groupby(frames, lambda frame: (frame.format.name, frame.layout.name, frame.sample_rate)):
        resampler = av.AudioResampler("flt", "mono", RATE)
        for frame in chain(run, [None]):
            for made in resampler.resample(frame):
                yield np.asarray(made.to_ndarray()[0], np.float32)
