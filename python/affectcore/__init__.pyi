from . import c3d as c3d
from . import cfr as cfr
from . import curl as curl
from . import dekf as dekf
from . import elm as elm
from . import errors as errors
from . import metrics as metrics
from . import plot as plot
from . import storage as storage
from .analysis import Stream as Stream
from .analysis import analyze as analyze
from .errors import AnalysisError as AnalysisError
from .errors import InputError as InputError
from .errors import ModelError as ModelError
from .errors import SkippedWarning as SkippedWarning
from .evaluation import evaluate as evaluate
from .model import Model as Model
from .model import load_model as load_model
from .summaries import summarize as summarize
from .training import train as train

__version__: str
