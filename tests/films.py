"""Tiny recordings whose frames show their own numbers."""

from fractions import Fraction

import av
import cv2
import numpy as np

from affectcore import media

WIDTH, HEIGHT = 80, 48
#: The codec and its options for each kind of file. All have a key frame in every 30 or fewer.
X264 = "libx264", {"g": "30", "x264-params": "b-adapt=0:scenecut=0", "preset": "veryfast"}
OPEN_GOP = "libx264", {"g": "30", "x264-params": "b-adapt=0:scenecut=0:open-gop=1"}
X265 = "libx265", {"x265-params": "keyint=30:log-level=none:pools=none", "preset": "ultrafast"}
MPEG2 = "mpeg2video", {"g": "15", "bf": "2", "qmax": "4"}
VP8 = "libvpx", {"g": "30", "deadline": "realtime", "b": "300k"}
KINDS = {
    "a.mp4": X264,
    "a.mkv": X264,
    "a.flv": X264,
    "a.ts": X264,
    "a.avi": X264,
    "a.h264": X264,
    "open.mts": OPEN_GOP,
    "open.avi": OPEN_GOP,
    "hevc.mov": X265,
    "a.webm": VP8,
    "a.vob": MPEG2,
    "a.mxf": MPEG2,
    "xvid.avi": ("mpeg4", {"g": "30", "bf": "2", "qmax": "4"}),
    "mjpeg.avi": ("mjpeg", {"color_range": "pc"}),
    "a.wmv": ("wmv2", {"g": "30", "qmax": "4"}),
}


def picture(number, size=(WIDTH, HEIGHT)):
    """The number as ten bars above, and grain below, so that packets are not tiny."""
    pixels = np.random.default_rng(number).integers(90, 160, (HEIGHT, WIDTH, 1), np.uint8)
    pixels[:32] = np.repeat(number >> np.arange(10) & 1, 8)[:, None] * 255
    return cv2.resize(pixels.repeat(3, 2), size, interpolation=cv2.INTER_AREA)


def number_in(pixels):
    bars = cv2.resize(pixels, (WIDTH, HEIGHT))[16, 4::8, 1]
    return int((bars > 127) @ (1 << np.arange(10)))


def write(path, times=90, *, codec=None, rate=30, sound=None, prepare=None, pictures=None, **muxer):
    """Frames at these times, or so many at `rate`. `sound` is mono at 48 kHz, from 0 s."""
    name, options = codec or KINDS[path.name]
    is_even = isinstance(times, int)
    tick = 1 / Fraction(rate) if is_even else Fraction(1, 3000)
    with av.open(str(path), "w", options=muxer) as output:
        stream = output.add_stream(name, Fraction(rate), dict(options))
        context = stream.codec_context
        context.height, context.width = (pictures or [picture(0)])[0].shape[:2]
        context.time_base, context.thread_count = tick, 1
        if prepare:
            prepare(stream)
        if sound is not None:
            track = output.add_stream("libopus" if path.suffix == ".webm" else "aac", 48_000)
        packets = []
        for number, time in enumerate(range(times) if is_even else times):
            pixels = pictures[number] if pictures else picture(number)
            frame = av.VideoFrame.from_ndarray(pixels, "bgr24")
            frame.pts = time if is_even else round(time / tick)
            packets += stream.encode(frame)
        packets += stream.encode()
        if sound is not None:
            block = av.AudioFrame.from_ndarray(np.float32([sound, sound]), "fltp", "stereo")
            block.sample_rate, block.pts = 48_000, 0
            packets += track.encode(block) + track.encode()
        output.mux(sorted(packets, key=lambda packet: float(packet.dts * packet.time_base)))
    return path


def copy(source, path, change):
    """Copy packets without encoding. `change` may alter each, and says whether to keep it."""
    with av.open(str(source)) as container, av.open(str(path), "w") as output:
        stream = output.add_stream_from_template(container.streams[0], True)
        for index, packet in enumerate(container.demux(video=0)):
            if packet.size and change(index, packet):
                packet.stream = stream
                output.mux(packet)
    return path


def places(path):
    """Where each packet of the picture starts in the file, and its size."""
    with av.open(str(path)) as container:
        return [(packet.pos, packet.size) for packet in container.demux(video=0) if packet.size]


def read(path, sampler=None, threads=1, **options):
    """Each frame's number, its time, and the number that it shows."""
    frames = media.open_recording(path, threads, **options).frames(sampler)
    return [(frame.number, frame.time, number_in(frame.pixels)) for frame in frames]


def read_damaged(path, sampler=None, threads=1):
    """The same, and the error that must follow."""
    frames = []
    try:
        for frame in media.open_recording(path, threads).frames(sampler):
            frames.append((frame.number, frame.time, number_in(frame.pixels)))
    except media.DamageError as error:
        return frames, error
    raise AssertionError(f"{path} was read without an error, and gave {len(frames)} frames")


def write_fields(path, count):
    """H.264 at 25 frames a second with each field coded apart, as camcorders do and x264 cannot."""

    def golomb(*values):
        return "".join(f"{value + 1:0{2 * (value + 1).bit_length() - 1}b}" for value in values)

    def padded(bits):
        bits += "0" * (-len(bits) % 8)
        return int(bits, 2).to_bytes(len(bits) // 8, "big")

    def unit(kind, content):
        return b"\0\0\0\1" + bytes([0x60 | kind]) + content.replace(b"\0\0", b"\0\0\3")

    timing = f"1{0x01010101:032b}{50 * 0x01010101:032b}1"
    sequence = f"{77:08b}{0:08b}{30:08b}{golomb(0, 0, 2, 1)}0{golomb(4, 0)}00101" + "0000" + timing
    stream = unit(7, padded(sequence + "0000" + "1"))
    stream += unit(8, padded(f"{golomb(0, 0)}00{golomb(0, 0, 0)}000{golomb(0, 0, 0)}000" + "1"))
    for number in range(count):
        luma = picture(number, (WIDTH, 32))[..., 0].clip(16, 235)
        for bottom in (0, 1):
            is_key = number % 10 == 0 and not bottom
            bits = f"{golomb(0, 7, 0)}{number % 10:04b}1{bottom}"
            bits += (golomb(number // 10) + "00" if is_key else "0") + golomb(0)
            content = b""
            for block in np.hsplit(luma[bottom::2], 5):  # uncompressed macroblocks
                content += padded(bits + golomb(25)) + block.tobytes() + b"\x80" * 128
                bits = ""
            stream += unit(5 if is_key else 1, content + b"\x80")
    path.write_bytes(stream)
    return path
