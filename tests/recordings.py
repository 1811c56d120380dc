"""Recordings as messengers send them.

fixtures/voice.ogg is synthetic: Piper's voice en_US-ljspeech-medium, which Bryce Beattie trained on the
public-domain LJ Speech data set.
"""

from io import BytesIO
from pathlib import Path

VOICE = Path(__file__).with_name("fixtures") / "voice.ogg"
VOICE_WORDS = "Please send me the contract tomorrow morning."


def encoded(samples, container="ogg", codec="libopus", rate=48_000, layout="mono"):
    """`samples` are 16 kHz mono."""
    import av

    frame = av.AudioFrame.from_ndarray(samples.astype("float32")[None], "flt", "mono")
    frame.sample_rate, frame.pts = 16_000, 0
    with av.open(file := BytesIO(), "w", container) as output:
        stream = output.add_stream(codec, rate, layout=layout)
        stream.bit_rate = 32_000
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
