"""Pictures and recordings, as upright BGR frames with their own times."""

from .checks import check_file
from .pictures import PICTURE_SUFFIXES, folder_frames, frame_files, from_array, read_picture
from .sampling import ROUNDING, Frame, Numbered, Sampler
from .threads import opencv_limit
from .video import VIDEO_SUFFIXES, Video, is_nameable

__all__ = [
    "PICTURE_SUFFIXES",
    "ROUNDING",
    "VIDEO_SUFFIXES",
    "Frame",
    "Numbered",
    "Sampler",
    "Video",
    "check_file",
    "folder_frames",
    "frame_files",
    "from_array",
    "is_nameable",
    "opencv_limit",
    "read_picture",
]
